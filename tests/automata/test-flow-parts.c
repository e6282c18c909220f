/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gstdio.h>

#include "project/flows/plumb-flow-parts.h"
#include "project/flows/plumb-flow-traffic.h"
#include "project/flows/plumb-imported-models.h"
#include "project/logs/plumb-log-parts.h"
#include "project/plumb-metric-parts.h"
#include "project/plumb-state-file.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-flows.h"
#include "support/plumb-test-grid.h"

#define N_GRID_JOBS 600

static PlumbLogs *
load_log (const char *name, const char *content)
{
  g_autofree char *path = plumb_test_file (name, content);

  return plumb_logs_load ((const char *[]){ path, NULL }, NULL, NULL);
}

static gconstpointer
settle (PlumbState *state, const PlumbPart *part)
{
  g_autoptr (GError) error = NULL;

  plumb_state_settle (state, part, NULL, &error);
  g_assert_no_error (error);
  return plumb_state_get (state, part);
}

static void
import (PlumbState *state, PlumbMergeKind kind, const char *text, const char *name, gint64 revision)
{
  g_autoptr (PlumbModel) model = plumb_test_learn (text, name, revision);
  const PlumbImportedModels *old = plumb_state_get (state, &plumb_part_imported_models);
  PlumbImportedModels *added = plumb_imported_models_add (old, name, kind, model);

  if (added != NULL)
    plumb_state_take (state, &plumb_part_imported_models, added);
}

static void
test_saved_choices (void)
{
  g_autoptr (PlumbState) state = plumb_state_new ();
  g_autofree char *path = plumb_test_file ("flows.plumb", NULL);
  g_autoptr (PlumbState) loaded = NULL;
  g_autoptr (PlumbModelEdits) named = NULL;
  g_autoptr (PlumbModelEdits) moved = NULL;
  const PlumbModel *model;
  const PlumbCheck *check;

  plumb_state_take (state, &plumb_part_logs, load_log ("own", "in q\nin wrong\n"));
  plumb_state_take (state, &plumb_part_checked_logs, load_log ("new", "in q\nin wrong\n"));
  g_assert_null (settle (state, &plumb_part_global_model));
  g_assert_null (settle (state, &plumb_part_resubmitted_model));

  /* Only models of one kind replace each other. */
  import (state, PLUMB_MERGE_COMPLEMENTARY, "q ok", "south", 1);
  import (state, PLUMB_MERGE_CONGRUENT, "old", "south", 1);
  import (state, PLUMB_MERGE_CONGRUENT, "new", "south", 3);
  import (state, PLUMB_MERGE_CONGRUENT, "late", "south", 2);

  model = settle (state, &plumb_part_local_model);
  named = plumb_model_edits_rename (NULL, model, 1, "Gateway");
  moved = plumb_model_edits_move (named, model, 1, 10, 20);
  plumb_state_take (state, &plumb_part_model_edits,
                    plumb_model_edits_remove_edges (
                        moved, model, &(guint32){ plumb_test_find_edge (model, "in wrong") }, 1));

  g_assert_true (plumb_state_save (state, path, NULL, NULL));
  loaded = plumb_state_load (path, NULL, NULL);
  model = settle (loaded, &plumb_part_global_model);
  g_assert_true (plumb_test_accepts (model, "in q ok") && plumb_test_accepts (model, "new"));
  g_assert_cmpuint (model->n_symbols, ==, 4);
  g_assert_cmpstr (model->labels[1].name, ==, "Gateway");
  g_assert_cmpfloat (model->labels[1].y, ==, 20);

  check = settle (loaded, &plumb_part_deviations);
  g_assert_cmpuint (check->n_jobs[PLUMB_VERDICT_ACCEPTED], ==, 1);
  g_assert_cmpstr (plumb_check_get_leaving_symbol (check, 1), ==, "wrong");
}

static PlumbLogs *
load_grid (guint *n_resubmitted)
{
  g_autofree char *folder = plumb_test_file ("grid", NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  g_mkdir (folder, 0700);
  *n_resubmitted = plumb_test_grid_write (folder, N_GRID_JOBS, 1);
  for (guint i = 0; i < PLUMB_TEST_GRID_N_LOGS; i++)
    g_ptr_array_add (paths, g_build_filename (folder, plumb_test_grid_log_names[i], NULL));

  return plumb_logs_load ((const char *const *) paths->pdata, NULL, NULL);
}

static void
test_grid (void)
{
  g_autoptr (PlumbProject) project = plumb_project_new ();
  g_autoptr (GArray) edges = NULL;
  g_autofree char *name = NULL;
  const PlumbModel *model;
  const PlumbSeries *series;
  guint n_resubmitted;
  double n_jobs = 0;

  plumb_project_edit (project, "Add", &plumb_part_logs, load_grid (&n_resubmitted));
  plumb_project_require (project, &plumb_part_local_model);
  plumb_project_require (project, &plumb_part_resubmitted_model);
  while (plumb_project_is_busy (project))
    g_main_context_iteration (NULL, TRUE);

  model = plumb_project_get (project, &plumb_part_local_model);
  g_assert_cmpfloat (plumb_model_get_n_jobs (model), ==, N_GRID_JOBS);
  g_assert_cmpfloat (
      plumb_model_get_n_jobs (plumb_project_get (project, &plumb_part_resubmitted_model)), ==,
      n_resubmitted);

  edges = plumb_model_find_edges (model, model->symbols[model->dfa->edges[0].symbol]);
  name = plumb_flows_add_traffic (project, model, edges, NULL);
  series = plumb_samples_get (plumb_project_get (project, &plumb_part_samples), 0);
  g_assert_cmpstr (series->name, ==, name);
  for (gsize i = 0; i < plumb_series_get_length (series); i++)
    n_jobs += plumb_series_get_values (series)[i]
              * (plumb_series_get_times (series)[1] - plumb_series_get_times (series)[0]);
  g_assert_cmpfloat_with_epsilon (n_jobs, model->dfa->edges[0].count, 1e-6);

  plumb_project_undo (project);
  g_assert_null (plumb_project_get (project, &plumb_part_samples));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/flow-parts/saved-choices", test_saved_choices);
  g_test_add_func ("/flow-parts/grid", test_grid);

  return g_test_run ();
}
