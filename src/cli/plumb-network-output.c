/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-network-output.h"

#include <glib/gi18n.h>

#include "cli/plumb-command.h"
#include "metrics/prepare/plumb-prepare.h"

typedef struct
{
  guint n_subnets; /* Of more than one metric. */
  guint64 n_pairs;
  guint n_covered;
} Totals;

static Totals
add_up (const PlumbNetwork *network)
{
  Totals totals = { 0 };

  for (guint i = 0; i < network->n_subnets; i++)
    {
      const PlumbSubnet *subnet = &network->subnets[i];
      guint n_invariants;

      plumb_network_get_invariants_of (network, subnet->representative, &n_invariants);
      totals.n_subnets += subnet->n_members > 1;
      totals.n_pairs += subnet->n_pairs;
      totals.n_covered += n_invariants > 0 ? subnet->n_members : 0;
    }

  return totals;
}

void
plumb_network_print_summary (const PlumbNetwork *network)
{
  const Totals totals = add_up (network);

  plumb_command_print (_ ("Pairwise invariants: %u kept of %.0f\n"
                          "Subnets: %u\n"
                          "Overlay invariants: %u\n"
                          "Metrics in an invariant: %u\n"
                          "Metrics in the largest connected part: %u\n"),
                       network->n_pairwise, (double) totals.n_pairs, totals.n_subnets,
                       network->n_invariants - network->n_pairwise, totals.n_covered,
                       plumb_network_measure_largest_part (network));
}

void
plumb_network_add_summary (const PlumbNetwork *network, PlumbJsonWriter *json)
{
  const PlumbTable *table = network->table;
  const Totals totals = add_up (network);

  plumb_json_begin_object (json, "summary");
  plumb_json_add_int (json, "metrics", table->n_metrics);
  plumb_json_add_int (json, "rows", table->n_rows);
  plumb_json_add_double (json, "start", table->start_seconds);
  plumb_json_add_double (json, "step", table->step_seconds);
  plumb_json_add_double (json, "window", table->step_seconds * table->window_rows);
  plumb_json_add_int (json, "pairs", totals.n_pairs);
  plumb_json_add_int (json, "pairs_kept", network->n_pairwise);
  plumb_json_add_int (json, "subnets", totals.n_subnets);
  plumb_json_add_int (json, "overlays", network->n_invariants - network->n_pairwise);
  plumb_json_add_int (json, "covered_metrics", totals.n_covered);
  plumb_json_add_int (json, "largest_part", plumb_network_measure_largest_part (network));
  plumb_json_end_object (json);
}

void
plumb_network_report_learning (const PlumbNetwork *network, gboolean wants_json)
{
  g_auto (GStrv) sentences = plumb_prepare_summarise (network->table);
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  for (guint i = 0; sentences[i] != NULL; i++)
    plumb_command_note ("%s", sentences[i]);

  if (!wants_json)
    {
      plumb_network_print_summary (network);
      return;
    }

  plumb_json_begin_object (json, NULL);
  plumb_network_add_summary (network, json);
  plumb_json_end_object (json);
  plumb_command_print_json (json);
}
