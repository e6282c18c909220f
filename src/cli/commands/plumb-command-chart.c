/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-error.h"
#include "cli/plumb-commands.h"
#include "cli/plumb-output-arguments.h"
#include "metrics/services/plumb-siblings.h"
#include "present/chart/plumb-invariant-chart.h"
#include "present/chart/plumb-shift-charts.h"
#include "present/chart/plumb-sibling-chart.h"
#include "present/drawing/plumb-export.h"
#include "project/plumb-metric-parts.h"
#include "project/plumb-state-file.h"

#include <glib/gi18n.h>

static PlumbChart *
create_chart (const PlumbNetwork *network,
              const PlumbNotes *notes,
              const char *name,
              int rank,
              gboolean by_replica,
              GError **error)
{
  const PlumbTable *table = network->table;
  guint metric = plumb_table_find (table, name);
  g_autoptr (PlumbRelation) invariant = NULL;
  g_autoptr (GArray) siblings = NULL;
  const guint *indices;
  guint n_invariants;

  if (metric == PLUMB_NO_METRIC)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("The project has no metric called “%s”"), name);
      return NULL;
    }

  indices = plumb_network_get_invariants_of (network, table->metrics[metric].twin, &n_invariants);
  siblings = plumb_siblings_list (table, metric);
  if (by_replica && siblings->len == 0)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("--replicas: “%s” is neither a service’s total nor a part of one"), name);
      return NULL;
    }

  if (by_replica
      || (n_invariants == 0 && rank == 1 && table->metrics[metric].total != PLUMB_NO_METRIC))
    return plumb_chart_new_for_siblings (table, metric, siblings, NULL, notes);
  if (n_invariants == 0 && rank == 1)
    return plumb_chart_new_for_metric (table, metric, notes);

  if (rank < 1 || (guint) rank > n_invariants)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   ngettext ("--invariant: “%s” has %u invariant",
                             "--invariant: “%s” has %u invariants", n_invariants),
                   name, n_invariants);
      return NULL;
    }

  invariant = plumb_relation_solve_for (network->invariants[indices[rank - 1]],
                                        table->metrics[metric].twin);
  return plumb_chart_new_for_invariant (table, invariant, notes);
}

static PlumbChart *
load_chart (const char *path, const char *metric, int rank, gboolean by_replica, GError **error)
{
  const PlumbMonitor *monitor = plumb_command_get_monitor ();
  g_autoptr (PlumbState) state = plumb_state_load (path, monitor, error);
  const PlumbNetwork *network;
  PlumbChart *chart;

  if (state == NULL || !plumb_state_settle (state, &plumb_part_network, monitor, error))
    return NULL;

  if (plumb_state_get (state, &plumb_part_network) == NULL)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, _ ("%s: The project has no metrics"),
                   path);
      return NULL;
    }

  chart =
      create_chart (plumb_state_get (state, &plumb_part_network),
                    plumb_state_get (state, &plumb_part_notes), metric, rank, by_replica, error);
  if (chart == NULL)
    return NULL;

  network = plumb_state_get (state, &plumb_part_network);
  plumb_chart_mark_shifts (chart, network, plumb_table_find (network->table, metric));
  plumb_chart_mark_choices (chart, plumb_state_get (state, &plumb_part_notes),
                            plumb_state_get (state, &plumb_part_prepare_options));

  return chart;
}

PlumbExit
plumb_command_chart (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_autofree char *metric = NULL;
  g_auto (PlumbOutputArguments) output = { NULL };
  int rank = 1;
  gboolean by_replica = FALSE;
  const GOptionEntry entries[] = {
    { "metric", 0, 0, G_OPTION_ARG_FILENAME, &metric, N_ ("The metric to draw"), N_ ("NAME") },
    { "invariant", 0, 0, G_OPTION_ARG_INT, &rank,
      N_ ("Which of its invariants, the fittest being 1"), "N" },
    { "replicas", 0, 0, G_OPTION_ARG_NONE, &by_replica,
      N_ ("Draw a total’s replicas, or a replica among its siblings") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbChart) chart = NULL;
  PlumbImageFormat format;

  plumb_output_arguments_add (&output, context, N_ ("The picture: .svg, .png or .pdf"),
                              N_ ("FILE"));
  if (!plumb_command_parse (context, entries, arguments, 1, 1, error)
      || !plumb_output_arguments_check (&output, PLUMB_OUTPUT_EXPORT,
                                        (const char *const *) *arguments, error)
      || !plumb_image_format_from_path (output.path, &format, error))
    return PLUMB_EXIT_FAILED;

  if (metric == NULL)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("Name the metric to draw with --metric"));
      return PLUMB_EXIT_FAILED;
    }

  chart = load_chart ((*arguments)[0], metric, rank, by_replica, error);
  if (chart == NULL
      || !plumb_drawing_export (&(PlumbDrawing){ PLUMB_CHART_EXPORT_WIDTH,
                                                 PLUMB_CHART_EXPORT_HEIGHT, plumb_chart_draw,
                                                 chart },
                                format, output.path, plumb_command_get_monitor (), error))
    return PLUMB_EXIT_FAILED;

  return PLUMB_EXIT_DONE;
}
