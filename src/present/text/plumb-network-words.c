/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-network-words.h"

#include <glib/gi18n.h>

#include "io/plumb-format.h"
#include "metrics/relations/plumb-steady-load.h"
#include "metrics/services/plumb-census.h"
#include "present/text/plumb-fitness.h"

const char *
plumb_name_owner (const PlumbTable *table, guint owner)
{
  return owner < table->services->len ? plumb_table_get_service (table, owner)->name
                                      : _ ("Other metrics");
}

guint
plumb_find_owner (const PlumbTable *table, const char *name)
{
  for (guint owner = 0; name != NULL && owner <= table->services->len; owner++)
    if (g_str_equal (plumb_name_owner (table, owner), name))
      return owner;

  return PLUMB_NO_SERVICE;
}

char *
plumb_describe_owner (const PlumbServiceLinks *links, guint owner)
{
  const PlumbTable *table = links->network->table;
  const guint n_invariants = links->n_invariants[owner];
  const guint n_alive =
      owner < table->services->len ? fmax (plumb_service_count_alive (table, owner), 0) : 0;
  GString *text = g_string_new (NULL);

  if (n_alive > 0)
    {
      g_string_printf (text, ngettext ("%'u replica", "%'u replicas", n_alive), n_alive);
      g_string_append (text, " · ");
    }

  if (n_invariants > 0)
    g_string_append_printf (text, ngettext ("%'u invariant", "%'u invariants", n_invariants),
                            n_invariants);
  else
    g_string_append_printf (text, ngettext ("%'u metric", "%'u metrics", links->n_metrics[owner]),
                            links->n_metrics[owner]);

  return g_string_free (text, FALSE);
}

char *
plumb_name_link (const PlumbServiceLinks *links, guint link)
{
  const guint *owners = plumb_service_links_get (links, link)->services;

  /* Translators: two services whose metrics move together. */
  return g_strdup_printf (C_ ("services", "%s and %s"),
                          plumb_name_owner (links->network->table, owners[0]),
                          plumb_name_owner (links->network->table, owners[1]));
}

char *
plumb_describe_link (const PlumbServiceLinks *links, guint link)
{
  const PlumbServiceLink *facts = plumb_service_links_get (links, link);
  g_autofree char *fitness = plumb_format_fitness (facts->best.fitness);

  if (facts->best.invariant == PLUMB_NO_INVARIANT)
    return g_strdup (_ ("Their loads are the same in every row"));

  return g_strdup_printf (
      ngettext ("They share %'u invariant. This one has a fitness of %s:",
                "They share %'u invariants. This one has a fitness of %s:", facts->n_invariants),
      facts->n_invariants, fitness);
}

char *
plumb_explain_few_invariants (const PlumbNetwork *network, const gboolean *restates)
{
  const guint load = plumb_network_find_steady_load (network, restates);
  g_autofree char *mean = NULL;

  if (load == PLUMB_NO_METRIC)
    return NULL;

  mean =
      plumb_format_value (network->table->metrics[load].mean, network->table->metrics[load].unit);

  return g_strdup_printf (
      _ ("The load hardly varied, so few relations can be seen: apart from noise, “%s” stayed "
         "near %s. Data with quiet and busy times would show more."),
      network->table->metrics[load].name, mean);
}
