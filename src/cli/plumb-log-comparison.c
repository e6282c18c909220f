/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-log-comparison.h"

#include <glib/gi18n.h>

#include "cli/plumb-command.h"
#include "cli/plumb-comparison-output.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-learn.h"
#include "present/graph/plumb-flow-graph.h"
#include "present/graph/plumb-graph-draw.h"

/* GOption does not tell where an option stood, so --with passes through it as this operand. */
#define DIVIDER "\001"

void
plumb_log_comparison_init (PlumbLogComparison *self, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "split", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->splits,
      N_ ("Compare what came before this time, or “middle”, with the rest. Give it twice to leave out the time between"),
      N_ ("TIME") },
    { "with", 0, 0, G_OPTION_ARG_NONE, &self->has_with,
      N_ ("The files that follow are the logs of the second period") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  plumb_output_arguments_add (&self->output, context,
                              N_ ("Also draw the changes, as SVG, PNG or PDF"), N_ ("FILE"));
  self->logs = plumb_trace_arguments_new (context);
}

void
plumb_log_comparison_clear (PlumbLogComparison *self)
{
  g_clear_pointer (&self->logs, plumb_trace_arguments_free);
  plumb_output_arguments_clear (&self->output);
  g_strfreev (self->splits);
}

gboolean
plumb_log_comparison_parse (PlumbLogComparison *self,
                            GOptionContext *context,
                            const GOptionEntry *entries,
                            GStrv *arguments,
                            GError **error)
{
  guint n_files = 0;

  for (GStrv word = *arguments; *word != NULL && !g_str_equal (*word, "--"); word++)
    if (g_str_equal (*word, "--with"))
      g_strlcpy (*word, DIVIDER, sizeof DIVIDER);
  if (!plumb_command_parse (context, entries, arguments, 1, G_MAXUINT, error))
    return FALSE;

  for (GStrv word = *arguments; *word != NULL; word++)
    if (!g_str_equal (*word, DIVIDER))
      (*arguments)[n_files++] = *word;
    else
      {
        self->n_earlier_files = self->has_with ? self->n_earlier_files : n_files;
        self->has_with = TRUE;
        g_free (*word);
      }
  (*arguments)[n_files] = NULL;

  return TRUE;
}

gboolean
plumb_log_comparison_is_asked_for (const PlumbLogComparison *self)
{
  return self->splits != NULL || self->has_with || self->output.path != NULL;
}

static gboolean
refuse (const char *message, GError **error)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, message);
  return FALSE;
}

static gboolean
check_arguments (PlumbLogComparison *self, const char *const *paths, GError **error)
{
  guint n_files = g_strv_length ((GStrv) paths);

  for (const char *const *path = paths; *path != NULL; path++)
    if (plumb_model_file_recognise (*path))
      return refuse (
          _ ("A model does not say when its jobs ran. To see what changed, compare the logs"),
          error);

  if (self->splits != NULL ? self->has_with || g_strv_length (self->splits) > 2
                           : !self->has_with && n_files != 2)
    return refuse (_ ("Give two files, or divide the logs with either --split or --with"), error);
  if (self->has_with && (self->n_earlier_files == 0 || self->n_earlier_files == n_files))
    return refuse (_ ("Give files both before and after --with"), error);

  return self->output.path == NULL
         || plumb_output_arguments_check (&self->output, PLUMB_OUTPUT_EXPORT, paths, error);
}

static PlumbFlowComparison *
compare_periods (const PlumbLogComparison *self, const char *const *paths, GError **error)
{
  g_autoptr (PlumbTraces) traces = plumb_trace_arguments_read (self->logs, paths, error);
  double times[] = { NAN, NAN };

  if (traces == NULL)
    return NULL;

  for (guint i = 0; self->splits[i] != NULL; i++)
    if (g_str_equal (self->splits[i], "middle"))
      times[i] = plumb_traces_find_middle (traces);
    else if (!plumb_trace_arguments_parse_time (self->logs, self->splits[i], &times[i], error))
      return NULL;

  return plumb_flow_comparison_new_split (
      traces, plumb_trace_arguments_get_path_options (self->logs), fmin (times[0], times[1]),
      fmax (times[0], times[1]), plumb_command_get_monitor (), error);
}

static PlumbFlowComparison *
compare_logs (const PlumbLogComparison *self, const char *const *paths, GError **error)
{
  guint n_earlier = self->has_with ? self->n_earlier_files : 1;
  g_autofree const char **earlier =
      memcpy (g_new0 (const char *, n_earlier + 1), paths, n_earlier * sizeof *paths);
  g_autoptr (PlumbTraces) before = plumb_trace_arguments_read (self->logs, earlier, error);
  g_autoptr (PlumbTraces) after =
      before != NULL ? plumb_trace_arguments_read (self->logs, paths + n_earlier, error) : NULL;

  return after != NULL
             ? plumb_flow_comparison_new (before, after, plumb_command_get_monitor (), error)
             : NULL;
}

static gboolean
draw (PlumbFlowComparison *comparison, PlumbImageFormat format, const char *path, GError **error)
{
  const PlumbMonitor *monitor = plumb_command_get_monitor ();
  g_autoptr (PlumbTraces) traces = plumb_flow_comparison_join (comparison, monitor, error);
  g_autoptr (PlumbModel) model =
      traces != NULL ? plumb_model_learn (traces, NULL, NULL, monitor, error) : NULL;
  g_autoptr (PlumbFlowGraph) flow = NULL;
  g_autoptr (PlumbGraphPicture) picture = NULL;
  PlumbDrawing drawing;

  if (model != NULL)
    flow =
        plumb_flow_graph_new (&(PlumbFlowRequest){ model, .comparison = comparison }, NULL, error);
  if (flow == NULL)
    return FALSE;

  if (flow->notice != NULL)
    plumb_command_note ("%s", flow->notice);
  picture = plumb_graph_picture_new (flow->graph, NULL, NULL);
  drawing = plumb_graph_picture_get_drawing (picture);
  return plumb_drawing_export (&drawing, format, path, monitor, error);
}

gboolean
plumb_log_comparison_run (PlumbLogComparison *self,
                          const char *const *paths,
                          gboolean wants_json,
                          GError **error)
{
  g_autoptr (PlumbFlowComparison) comparison = NULL;
  PlumbImageFormat format = PLUMB_IMAGE_SVG;

  if (!check_arguments (self, paths, error)
      || (self->output.path != NULL
          && !plumb_image_format_from_path (self->output.path, &format, error)))
    return FALSE;

  comparison = (self->splits != NULL ? compare_periods : compare_logs) (self, paths, error);
  if (comparison == NULL
      || (self->output.path != NULL && !draw (comparison, format, self->output.path, error)))
    return FALSE;

  (wants_json ? plumb_comparison_print_json : plumb_comparison_print_text) (comparison);
  return TRUE;
}
