/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-commands.h"
#include "cli/plumb-output-arguments.h"

#include <glib/gi18n.h>

#include "jobs/automata/plumb-model-file.h"
#include "present/graph/plumb-flow-graph.h"
#include "present/graph/plumb-graph-draw.h"
#include "present/text/plumb-flow-words.h"

static void
tell_what_is_hidden (const PlumbFlowGraph *flow)
{
  const PlumbFlowOutline *outline = flow->outline;
  g_autofree char *jobs = plumb_flow_describe_sample (flow->model);

  if (flow->notice != NULL)
    plumb_command_note ("%s", flow->notice);
  if (outline->level > 0 && !outline->is_cut_short)
    plumb_command_note (_ ("Steps of fewer than %.0f jobs are hidden, "
                           "which leaves %.1f%% of %s. See --min-jobs."),
                        g_array_index (outline->levels, double, outline->level),
                        floor (1000 * outline->share) / 10, jobs);
}

PlumbExit
plumb_command_dfa_draw (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_autoptr (PlumbGraphPicture) picture = NULL;
  g_autoptr (PlumbFlowGraph) flow = NULL;
  g_autoptr (PlumbModel) model = NULL;
  g_auto (PlumbOutputArguments) output = { NULL };
  PlumbFlowRequest request = { 0 };
  PlumbImageFormat format;
  PlumbDrawing drawing;
  int min_jobs = 0;
  const GOptionEntry entries[] = {
    { "min-jobs", 0, 0, G_OPTION_ARG_INT, &min_jobs,
      N_ ("Hide the steps that fewer jobs took (default: as many as keep it readable)"), "N" },
    { "unfold", 0, 0, G_OPTION_ARG_NONE, &request.options.opens_all,
      N_ ("Draw each of many parallel steps, such as node groups, by itself") },
    { "sites", 0, 0, G_OPTION_ARG_NONE, &request.shows_sites,
      N_ ("Count each step’s jobs by site") },
    G_OPTION_ENTRY_NULL,
  };

  plumb_output_arguments_add (&output, context, N_ ("The SVG, PNG or PDF file to write"),
                              N_ ("FILE"));
  if (!plumb_command_parse (context, entries, arguments, 1, 1, error)
      || !plumb_output_arguments_check (&output, PLUMB_OUTPUT_EXPORT,
                                        (const char *const *) *arguments, error)
      || !plumb_image_format_from_path (output.path, &format, error)
      || (model = plumb_model_load ((*arguments)[0], error)) == NULL)
    return PLUMB_EXIT_FAILED;

  if (min_jobs < 0)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                           _ ("--min-jobs cannot be negative"));
      return PLUMB_EXIT_FAILED;
    }

  /* Estimated counts can be below one, so a minimum of one job means that every step is shown. */
  request.options.min_count = min_jobs == 1 ? G_MINDOUBLE : min_jobs;
  request.model = model;
  flow = plumb_flow_graph_new (&request, NULL, error);
  if (flow == NULL)
    return PLUMB_EXIT_FAILED;

  tell_what_is_hidden (flow);
  picture = plumb_graph_picture_new (flow->graph, NULL, NULL);
  drawing = plumb_graph_picture_get_drawing (picture);
  return plumb_drawing_export (&drawing, format, output.path, plumb_command_get_monitor (), error)
             ? PLUMB_EXIT_DONE
             : PLUMB_EXIT_FAILED;
}
