/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "cli/plumb-commands.h"
#include "cli/plumb-network-output.h"
#include "cli/plumb-shift-output.h"
#include "metrics/relations/plumb-formula.h"
#include "present/tables/plumb-metric-listings.h"
#include "project/plumb-metric-parts.h"
#include "project/plumb-state-file.h"
#include "metrics/relations/plumb-restatements.h"
#include "present/text/plumb-network-words.h"

/* A network, and what of it is worth reading. */
typedef struct
{
  PlumbNetwork *network;
  const PlumbNotes *notes;
  const gboolean *restates;
  const gboolean *is_shown;
  const PlumbServiceLinks *links;
} Reading;

static void
add_metric (PlumbJsonWriter *json, const PlumbNetwork *network, guint index)
{
  static const char *const status_names[] = { "active", "constant", "duplicate",
                                              "sparse", "passing",  "ingredient" };
  const PlumbMetric *metrics = network->table->metrics;
  const PlumbSubnet *subnet = plumb_network_get_subnet (network, index);

  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "metric", metrics[index].name);
  plumb_json_add_string (json, "kind", plumb_kind_names[metrics[index].kind]);
  plumb_json_add_string (json, "unit", metrics[index].unit);
  plumb_json_add_string (json, "status", status_names[metrics[index].status]);
  if (metrics[index].service != PLUMB_NO_SERVICE)
    plumb_json_add_string (json, "service",
                           plumb_name_owner (network->table, metrics[index].service));
  if (metrics[index].replica != NULL)
    plumb_json_add_string (json, "replica", metrics[index].replica);
  if (metrics[index].definition != NULL)
    plumb_json_add_string (json, "definition", metrics[index].definition);
  if (metrics[index].is_negated)
    plumb_json_add_boolean (json, "negated", TRUE);
  if (metrics[index].twin != index)
    plumb_json_add_string (json, "same_as", metrics[metrics[index].twin].name);
  if (subnet != NULL)
    plumb_json_add_string (json, "representative", metrics[subnet->representative].name);
  plumb_json_end_object (json);
}

/* The metrics of no service have null for its name. */
static void
add_link (PlumbJsonWriter *json, const PlumbTable *table, const PlumbServiceLink *link)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_begin_array (json, "services");
  for (gsize i = 0; i < G_N_ELEMENTS (link->services); i++)
    plumb_json_add_string (json, NULL,
                           link->services[i] < table->services->len
                               ? plumb_name_owner (table, link->services[i])
                               : NULL);
  plumb_json_end_array (json);
  plumb_json_add_boolean (json, "main", link->is_main);
  plumb_json_add_int (json, "invariants", link->n_invariants);
  plumb_json_add_double (json, "fitness", link->best.fitness);
  plumb_json_end_object (json);
}

static void
print_json (const Reading *reading)
{
  const PlumbNetwork *network = reading->network;
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_network_add_summary (network, json);
  plumb_shifts_write (network, NULL, reading->notes, json);

  plumb_json_begin_array (json, "invariants");
  for (guint i = 0; i < network->n_invariants; i++)
    plumb_relation_write_json (network->invariants[i], network->table, json);
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "restatements");
  for (guint i = 0; i < network->n_invariants; i++)
    if (reading->restates[i])
      plumb_json_add_int (json, NULL, i);
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "links");
  for (guint i = 0; i < reading->links->links->len; i++)
    add_link (json, network->table, plumb_service_links_get (reading->links, i));
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "metrics");
  for (guint i = 0; i < network->table->n_metrics; i++)
    add_metric (json, network, i);
  plumb_json_end_array (json);

  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

static void
print_formulas (const Reading *reading, PlumbRelationKind kind)
{
  g_autoptr (PlumbListing) formulas =
      plumb_listing_of_formulas (reading->network, kind, reading->is_shown);

  if (formulas->rows->len == 0)
    return;

  plumb_command_print ("\n");
  plumb_command_print_listing (g_steal_pointer (&formulas));
}

static void
print_folded (const Reading *reading)
{
  g_autofree char *caveat = plumb_explain_few_invariants (reading->network, reading->restates);
  guint n_folded = 0;

  for (guint i = 0; i < reading->network->n_invariants; i++)
    n_folded += !reading->is_shown[i];

  if (n_folded > 0)
    plumb_command_print (
        ngettext ("\n%u invariant only restates a quantity; --restatements lists it too.\n",
                  "\n%u invariants only restate a quantity; --restatements lists them too.\n",
                  n_folded),
        n_folded);
  if (caveat != NULL)
    plumb_command_print ("\n%s\n", caveat);
}

static void
print_text (const Reading *reading)
{
  const PlumbNetwork *network = reading->network;

  plumb_network_print_summary (network);
  print_formulas (reading, PLUMB_RELATION_PAIRWISE);
  print_formulas (reading, PLUMB_RELATION_OVERLAY);
  if (reading->links->n_main > 0 && plumb_table_has_services (network->table))
    {
      plumb_command_print ("\n");
      plumb_command_print_listing (plumb_listing_of_links (reading->links));
    }

  /* They come last, where they stay on the screen. */
  if (network->n_shifts > 0)
    {
      plumb_command_print ("\n%s\n", _ ("Changes"));
      plumb_shifts_print (network, reading->notes);
    }
  print_folded (reading);
}

static void
print_network (const PlumbState *state, gboolean wants_json, gboolean shows_restatements)
{
  PlumbNetwork *network = plumb_state_get (state, &plumb_part_network);
  g_autofree gboolean *restates = plumb_network_find_restatements (network);
  g_autofree gboolean *is_shown = g_new0 (gboolean, network->n_invariants);
  g_autoptr (PlumbServiceLinks) links = NULL;

  for (guint i = 0; i < network->n_invariants; i++)
    is_shown[i] = shows_restatements || !restates[i];
  links = plumb_service_links_new (network, is_shown);

  (wants_json ? print_json : print_text) (
      &(Reading){ network, plumb_state_get (state, &plumb_part_notes), restates, is_shown, links });
}

PlumbExit
plumb_command_show (GOptionContext *context, GStrv *arguments, GError **error)
{
  gboolean wants_json = FALSE, shows_restatements = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print one JSON object") },
    { "restatements", 0, 0, G_OPTION_ARG_NONE, &shows_restatements,
      N_ ("Include the invariants that relate a quantity only to itself") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbState) state = NULL;

  if (!plumb_command_parse (context, entries, arguments, 1, 1, error))
    return PLUMB_EXIT_FAILED;

  state = plumb_state_load ((*arguments)[0], plumb_command_get_monitor (), error);
  if (state == NULL)
    return PLUMB_EXIT_FAILED;

  if (plumb_state_get (state, &plumb_part_learnt_network) == NULL)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                   _ ("%s: The project holds no invariants: it has no metrics, "
                      "or was saved before learning had finished"),
                   (*arguments)[0]);
      return PLUMB_EXIT_FAILED;
    }

  if (!plumb_state_settle (state, &plumb_part_network, NULL, error))
    return PLUMB_EXIT_FAILED;

  print_network (state, wants_json, shows_restatements);

  return PLUMB_EXIT_DONE;
}
