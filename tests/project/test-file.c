/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "base/plumb-init.h"
#include "project/plumb-metric-parts.h"
#include "project/plumb-migrations.h"
#include "project/plumb-project.h"
#include "project/plumb-state-file.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-system.h"

#define VERSION_OFFSET 12

static PlumbSamples *
make_samples (void)
{
  g_autoptr (PlumbTestSystem) system = plumb_test_system_new (1, 60);

  plumb_test_system_add_wander (system, 10, 0.5);
  plumb_test_system_add_wander (system, 10, 0.5);
  plumb_test_system_add_sum (system, (PlumbTerm[]){ { 0, 0, 1 }, { 1, 0, 2 } }, 2, 0.001);
  plumb_test_system_add_sum (system, &(PlumbTerm){ 0, 0, 5 }, 1, 0.01);
  plumb_test_system_get (system, 3)[7] = NAN;

  return plumb_test_system_to_samples (system);
}

static GBytes *
read_file (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_load_bytes (file, NULL, NULL, NULL);
}

static char *
save_example (void)
{
  g_autoptr (PlumbState) state = plumb_state_new ();
  PlumbPrepareOptions *options = plumb_prepare_options_new (NULL);
  PlumbNetworkEdits *edits = plumb_network_edits_new (NULL);
  char *path = plumb_test_file ("example.plumb", NULL);

  g_hash_table_insert (options->kinds, g_strdup ("m1"), GUINT_TO_POINTER (PLUMB_KIND_GAUGE));
  g_array_append_val (options->cuts, ((PlumbPeriod){ 1767225600.5, 1767225700 }));
  g_ptr_array_add (edits->disabled, g_strsplit ("m0 m3", " ", -1));
  plumb_network_edits_choose_representative (edits, "a \"name\"\n");

  plumb_state_take (state, &plumb_part_samples, make_samples ());
  plumb_state_take (state, &plumb_part_prepare_options, options);
  plumb_state_take (state, &plumb_part_learn_options, plumb_learn_options_new (NULL));
  plumb_state_take (state, &plumb_part_network_edits, edits);
  g_assert_true (plumb_state_settle_and_save (state, &plumb_part_network, path, NULL, NULL, NULL));

  return path;
}

static void
assert_refused (gconstpointer content, gsize size, PlumbError code)
{
  g_autofree char *path = plumb_test_file ("bad.plumb", NULL);
  g_autoptr (GError) error = NULL;

  g_unlink (path);
  g_assert_true (g_file_set_contents (path, content, size, NULL));
  g_assert_null (plumb_state_load (path, NULL, &error));
  g_assert_error (error, PLUMB_ERROR, (int) code);
  g_assert_nonnull (strstr (error->message, "bad.plumb"));
}

static void
test_round_trip (void)
{
  g_autofree char *path = save_example ();
  g_autoptr (PlumbState) state = plumb_state_load (path, NULL, NULL);
  g_autoptr (PlumbSamples) expected = make_samples ();
  const PlumbSamples *samples = plumb_state_get (state, &plumb_part_samples);
  const PlumbPrepareOptions *options = plumb_state_get (state, &plumb_part_prepare_options);
  const PlumbNetworkEdits *edits = plumb_state_get (state, &plumb_part_network_edits);
  const PlumbNetwork *network = plumb_state_get (state, &plumb_part_learnt_network);

  for (guint i = 0; i < expected->series->len; i++)
    g_assert_true (g_bytes_equal (plumb_samples_get (samples, i)->values,
                                  plumb_samples_get (expected, i)->values));
  g_assert_true (plumb_samples_get (samples, 0)->times == plumb_samples_get (samples, 3)->times);

  g_assert_true (options->from_seconds == -INFINITY && options->to_seconds == INFINITY);
  g_assert_cmpfloat (g_array_index (options->cuts, PlumbPeriod, 0).from_seconds, ==, 1767225600.5);
  g_assert_cmpuint (g_hash_table_size (options->kinds), ==, 1);
  g_assert_cmpstr (edits->representatives->pdata[0], ==, "a \"name\"\n");

  g_assert_cmpuint (network->n_invariants, ==, 2);
  g_assert_cmpfloat_with_epsilon (network->invariants[1]->inputs[1].weight, 2, 0.01);
  g_assert_cmpfloat_with_epsilon (
      network->invariants[1]->fitness,
      plumb_test_measure_fitness (network->invariants[1], network->table), 1e-9);

  g_assert_true (plumb_state_settle (state, &plumb_part_network, NULL, NULL));
  network = plumb_state_get (state, &plumb_part_network);
  g_assert_cmpuint (network->n_invariants, ==, 1);
}

static void
test_damage_anywhere (void)
{
  g_autofree char *path = save_example ();
  gsize size;
  g_autofree guint8 *content = g_bytes_unref_to_data (read_file (path), &size);

  for (gsize at = 0; at < size; at += 37)
    {
      assert_refused (content, at, PLUMB_ERROR_INVALID);
      content[at] ^= 0x10;
      assert_refused (content, size, PLUMB_ERROR_INVALID);
      content[at] ^= 0x10;
    }

  content[VERSION_OFFSET] = plumb_migrations_get_format (plumb_migrations) + 1;
  assert_refused (content, size, PLUMB_ERROR_NEWER_VERSION);
  content[VERSION_OFFSET] = 0;
  assert_refused (content, size, PLUMB_ERROR_INVALID);
}

/* The checksum is right, as it would be after a faulty or a later writer. */
static void
assert_part_refused (const char *name, PlumbError code)
{
  g_autofree char *path = plumb_test_file ("written.plumb", NULL);
  g_autoptr (PlumbArchiveWriter) writer = plumb_archive_writer_new (path, NULL, NULL, NULL);
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();
  g_autoptr (GBytes) content = NULL;

  plumb_json_begin_object (json, NULL);
  plumb_json_add_int (json, name, 7);
  plumb_json_end_object (json);
  g_assert_true (plumb_archive_writer_commit (writer, json, NULL));

  content = read_file (path);
  assert_refused (g_bytes_get_data (content, NULL), g_bytes_get_size (content), code);
}

static void
test_wrong_parts (void)
{
  assert_part_refused ("from-the-future", PLUMB_ERROR_NEWER_VERSION);

  for (const PlumbPart *const *part = plumb_parts; *part != NULL; part++)
    if ((*part)->load != NULL)
      assert_part_refused ((*part)->name, PLUMB_ERROR_INVALID);
}

static void
on_saved (GObject *project, GAsyncResult *result, gpointer n_pending)
{
  g_assert_true (plumb_project_save_finish (PLUMB_PROJECT (project), result, NULL));
  --*(guint *) n_pending;
}

static void
on_loaded (GObject *project, GAsyncResult *result, gpointer n_pending)
{
  g_assert_true (plumb_project_load_finish (PLUMB_PROJECT (project), result, NULL));
  --*(guint *) n_pending;
}

static void
edit_runs (PlumbProject *project, guint runs)
{
  PlumbLearnOptions *options = plumb_learn_options_new (NULL);

  options->runs = runs;
  plumb_project_edit_typed (project, "Runs", "runs", &plumb_part_learn_options, options);
}

static void
test_editing_while_saving (void)
{
  g_autofree char *path = plumb_test_file ("saved.plumb", NULL);
  g_autoptr (PlumbProject) project = plumb_project_new ();
  guint n_pending = 0;

  plumb_project_set_file (project, path, &(PlumbFileTag){ "" });
  for (; n_pending < 5; n_pending++)
    {
      edit_runs (project, 1 + n_pending);
      /* Each save to the project's own file expects what the one before it wrote. */
      plumb_project_save_async (project, n_pending == 0 ? path : NULL, on_saved, &n_pending);
    }
  edit_runs (project, 50);
  while (n_pending > 0)
    g_main_context_iteration (NULL, TRUE);

  g_assert_cmpstr (plumb_project_get_path (project), ==, path);
  g_assert_true (plumb_project_is_modified (project));
  plumb_project_undo (project);
  g_assert_false (plumb_project_is_modified (project));
  plumb_project_redo (project);

  n_pending++;
  plumb_project_load_async (project, path, on_loaded, &n_pending);
  while (n_pending > 0)
    g_main_context_iteration (NULL, TRUE);

  g_assert_cmpuint (
      ((const PlumbLearnOptions *) plumb_project_get (project, &plumb_part_learn_options))->runs,
      ==, 5);
  g_assert_false (plumb_project_is_modified (project));
  g_assert_null (plumb_project_get_undo_label (project));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/file/round-trip", test_round_trip);
  g_test_add_func ("/file/damage-anywhere", test_damage_anywhere);
  g_test_add_func ("/file/wrong-parts", test_wrong_parts);
  g_test_add_func ("/file/editing-while-saving", test_editing_while_saving);

  return g_test_run ();
}
