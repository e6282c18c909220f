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

static void
print_json (const PlumbNetwork *network, const PlumbNotes *notes)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_network_add_summary (network, json);
  plumb_shifts_write (network, notes, json);

  plumb_json_begin_array (json, "invariants");
  for (guint i = 0; i < network->n_invariants; i++)
    plumb_relation_write_json (network->invariants[i], network->table, json);
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "metrics");
  for (guint i = 0; i < network->table->n_metrics; i++)
    add_metric (json, network, i);
  plumb_json_end_array (json);

  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

static void
print_formulas (const PlumbNetwork *network, PlumbRelationKind kind)
{
  plumb_command_print ("\n");
  plumb_command_print_listing (plumb_listing_of_formulas ((PlumbNetwork *) network, kind));
}

static void
print_text (const PlumbNetwork *network, const PlumbNotes *notes)
{
  plumb_network_print_summary (network);
  if (network->n_pairwise > 0)
    print_formulas (network, PLUMB_RELATION_PAIRWISE);
  if (network->n_invariants > network->n_pairwise)
    print_formulas (network, PLUMB_RELATION_OVERLAY);

  /* They come last, where they stay on the screen. */
  if (network->n_shifts > 0)
    {
      plumb_command_print ("\n%s\n", _ ("Changes"));
      plumb_shifts_print (network, notes);
    }
}

PlumbExit
plumb_command_show (GOptionContext *context, GStrv *arguments, GError **error)
{
  gboolean wants_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print one JSON object") },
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

  (wants_json ? print_json : print_text) (plumb_state_get (state, &plumb_part_network),
                                          plumb_state_get (state, &plumb_part_notes));

  return PLUMB_EXIT_DONE;
}
