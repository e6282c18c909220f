/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-log-comparison.h"
#include "cli/plumb-model-output.h"
#include "jobs/automata/plumb-model-compare.h"
#include "jobs/automata/plumb-model-file.h"

typedef struct
{
  const char *path;
  PlumbModel *model;
  PlumbModelCoverage coverage; /* By the other one. */
} Side;

static void
side_clear (Side *self)
{
  g_clear_pointer (&self->model, plumb_model_unref);
  plumb_model_coverage_clear (&self->coverage);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Side, side_clear)

static void
add_side (PlumbJsonWriter *json, const Side *side)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "file", side->path);
  plumb_json_add_int (json, "states", side->model->dfa->n_states);
  plumb_json_add_int (json, "transitions", side->model->dfa->n_edges);
  plumb_json_add_string (json, "score", plumb_model_score_names[side->model->score]);
  plumb_json_add_double (json, "bits", side->model->bits);
  plumb_json_add_double (json, "accepted_by_other", side->coverage.share);
  if (side->coverage.example != NULL)
    plumb_json_add_strings (json, "only_here", (const char *const *) side->coverage.example,
                            g_strv_length (side->coverage.example));
  plumb_model_write_open_ends (side->model, json);
  plumb_json_end_object (json);
}

static void
print_json (const Side *first, const Side *second, gboolean is_same)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_json_add_boolean (json, "same_paths", is_same);
  plumb_json_begin_array (json, "models");
  add_side (json, first);
  add_side (json, second);
  plumb_json_end_array (json);
  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

static void
print_side (const Side *side)
{
  plumb_command_print ("%s\n", side->path);
  plumb_model_print_summary (side->model);

  if (side->coverage.example != NULL)
    {
      g_autofree char *example = g_strjoinv (" ", side->coverage.example);

      plumb_command_print (_ ("The other model accepts about %.2f%% of such jobs, but not: %s\n"),
                           100 * side->coverage.share, example);
    }
  plumb_command_print ("\n");
}

static PlumbExit
compare_models (const char *const *paths, gboolean wants_json, GError **error)
{
  g_auto (Side) first = { NULL };
  g_auto (Side) second = { NULL };
  gboolean is_same;

  first.path = paths[0];
  second.path = paths[1];
  first.model = plumb_model_load (first.path, error);
  second.model = first.model != NULL ? plumb_model_load (second.path, error) : NULL;
  if (second.model == NULL
      || !plumb_model_find_coverage (first.model, second.model, &first.coverage, error)
      || !plumb_model_find_coverage (second.model, first.model, &second.coverage, error))
    return PLUMB_EXIT_FAILED;

  is_same = first.coverage.example == NULL && second.coverage.example == NULL;
  if (wants_json)
    {
      print_json (&first, &second, is_same);
    }
  else
    {
      print_side (&first);
      print_side (&second);
      plumb_command_print ("%s\n", is_same ? _ ("The models accept the same paths.")
                                           : _ ("The models accept different paths."));
    }

  return PLUMB_EXIT_DONE;
}

/* A pipe cannot be looked into, so it holds a model unless the other file is a log. */
static gboolean
are_models (const char *const *paths)
{
  if (paths[1] == NULL || paths[2] != NULL)
    return FALSE;

  return plumb_model_file_recognise (paths[0]) || plumb_model_file_recognise (paths[1])
         || !(g_file_test (paths[0], G_FILE_TEST_IS_REGULAR)
              || g_file_test (paths[1], G_FILE_TEST_IS_REGULAR));
}

PlumbExit
plumb_command_dfa_compare (GOptionContext *context, GStrv *arguments, GError **error)
{
  gboolean wants_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print the result as JSON") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (PlumbLogComparison) logs = { NULL };
  const char *const *paths;

  plumb_log_comparison_init (&logs, context);
  if (!plumb_log_comparison_parse (&logs, context, entries, arguments, error))
    return PLUMB_EXIT_FAILED;

  paths = (const char *const *) *arguments;
  if (!plumb_log_comparison_is_asked_for (&logs) && are_models (paths))
    return compare_models (paths, wants_json, error);

  return plumb_log_comparison_run (&logs, paths, wants_json, error) ? PLUMB_EXIT_DONE
                                                                    : PLUMB_EXIT_FAILED;
}
