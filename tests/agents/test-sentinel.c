/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "jobs/agents/plumb-batch.h"
#include "jobs/agents/plumb-sentinel.h"
#include "jobs/agents/plumb-squad.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-nats.h"

#define PATTERN "pattern=^(?<time>\\S+) job (?<job>\\d+) (?<outcome>\\w+)$\n"
#define LINE(job) "2024-03-05T10:00:00Z job " #job " ok\n"

typedef struct
{
  PlumbSiteConfig *config;
  PlumbEventStream *stream;
  PlumbSentinel *sentinel;
} Fixture;

static void
append (const char *name, const char *mode, const char *text)
{
  g_autofree char *path = plumb_test_file (name, NULL);
  FILE *file = g_fopen (path, mode);

  g_assert_cmpint (fputs (text, file), >=, 0);
  g_assert_cmpint (fclose (file), ==, 0);
}

static void
stop (Fixture *self)
{
  g_clear_pointer (&self->sentinel, plumb_sentinel_free);
  g_clear_pointer (&self->stream, plumb_event_stream_free);
}

static void
clear_fixture (Fixture *self)
{
  stop (self);
  plumb_site_config_free (self->config);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Fixture, clear_fixture)

static Fixture
make_fixture (const char *site_keys, const char *log_keys)
{
  g_autofree char *text = g_strdup_printf ("[Site]\nname=here\nstate-folder=state\n%s\n[Log a]\n%s",
                                           site_keys, log_keys);
  g_autofree char *path = plumb_test_file ("site.conf", text);
  g_autoptr (GError) error = NULL;
  Fixture self = { plumb_site_config_load (path, &error) };

  g_assert_no_error (error);
  return self;
}

static void
open_stream (Fixture *self)
{
  if (self->stream == NULL)
    self->stream = plumb_journal_open (self->config->state_folder, self->config->window_seconds,
                                       PLUMB_STREAM_MANAGE, NULL);
}

static void
catch_up (Fixture *self)
{
  g_autoptr (GError) error = NULL;

  open_stream (self);
  if (self->sentinel == NULL)
    self->sentinel =
        plumb_sentinel_new ((PlumbLogConfig *) self->config->logs->data, 60, self->stream, &error);
  for (gboolean has_more = TRUE; has_more && error == NULL;)
    plumb_sentinel_step (self->sentinel, &has_more, &error);
  g_assert_no_error (error);
}

static void
add_id (const PlumbEvent *event, gpointer text)
{
  g_string_append_printf (text, "%.*s ", (int) event->job.length, event->job.data);
}

static void
assert_jobs (Fixture *self, const char *expected)
{
  g_autoptr (GString) ids = g_string_new (NULL);
  guint64 first, last;

  catch_up (self);
  g_assert_true (self->stream->get_range (self->stream, &first, &last, NULL));
  for (guint64 number = first; number <= last; number++)
    {
      g_auto (PlumbBatchLabel) label = { NULL };
      g_autoptr (GBytes) batch = NULL;

      g_assert_true (self->stream->read (self->stream, number, &batch, NULL));
      g_assert_cmpuint (g_bytes_get_size (batch), <, 1 << 20);
      g_assert_true (plumb_batch_read (batch, &label, add_id, ids, NULL));
    }

  g_assert_cmpstr (ids->str, ==, expected);
}

static void
test_rotation (gconstpointer restarts)
{
  g_auto (Fixture) self = make_fixture ("", "path=log\n" PATTERN);
  g_autofree char *path = plumb_test_file ("log", "");
  g_autofree char *rotated = plumb_test_file ("log.1", NULL);
  static const char *const expected[] = { "", "1 ", "1 2 ", "1 2 3 4 ", "1 2 3 4 5 6 " };

  for (guint step = 0; step < G_N_ELEMENTS (expected); step++)
    {
      if (step == 1)
        append ("log", "ae", LINE (1) "2024-03-05T10:00:00Z job 2 o");
      if (step == 2)
        append ("log", "ae", "k\n");
      if (step == 3)
        {
          append ("log", "ae", LINE (3));
          g_assert_cmpint (g_rename (path, rotated), ==, 0);
          append ("log", "we", LINE (4));
        }
      if (step == 4)
        append ("log", "we", LINE (5) LINE (6));

      assert_jobs (&self, expected[step]);
      if (GPOINTER_TO_INT (restarts))
        stop (&self);
    }
}

static void
append_jobs (GString *ids, guint n_jobs)
{
  static guint job;

  for (guint i = 0; i < n_jobs; i++)
    {
      g_autofree char *line = g_strdup_printf ("%u,start\n", ++job);

      append ("log", "ae", line);
      g_string_append_printf (ids, "%u ", job);
    }
}

/* Rotations are further apart than a tick of the file system's clock. */
static void
wait_for_tick (void)
{
  g_autofree char *path = plumb_test_file ("tick", NULL);
  GStatBuf before, after;

  append ("tick", "we", "");
  g_assert_cmpint (g_stat (path, &before), ==, 0);
  do
    append ("tick", "we", "");
  while (g_stat (path, &after) == 0 && after.st_mtim.tv_nsec == before.st_mtim.tv_nsec);
}

#define SHIFT(suffix)                                                                              \
  "for n in 3 2 1; do [ ! -e log.$n" suffix " ] || mv log.$n" suffix " log.$((n+1))" suffix        \
  "; done; "

/* The @script gets the @number as $1. */
static void
rotate (const char *script, guint number)
{
  g_autofree char *folder = plumb_test_file (".", NULL);
  g_autofree char *argument = g_strdup_printf ("%02u", number);
  const char *argv[] = { "/bin/sh", "-ec", script, "sh", argument, NULL };
  int status;

  wait_for_tick ();
  g_assert_true (
      g_spawn_sync (folder, (char **) argv, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

/* Writing, rotating, reading and stopping take turns at random. */
static void
test_rotated_copies (gconstpointer script)
{
  g_auto (Fixture) self = make_fixture ("", "path=log\n");
  g_autoptr (GRand) rand = g_rand_new_with_seed (g_str_hash (script));
  g_autoptr (GString) ids = g_string_new (NULL);
  guint n_rotations = 0;

  append ("log", "we", "case,activity\n");
  append_jobs (ids, 1);
  for (guint round = 0; round < 10; round++)
    {
      assert_jobs (&self, ids->str);
      g_assert_null (plumb_sentinel_take_remark (self.sentinel));
      if (g_rand_boolean (rand))
        stop (&self);

      for (int n = g_rand_int_range (rand, 0, 4); n > 0; n--)
        {
          append_jobs (ids, g_rand_boolean (rand) ? 3 : 150);
          rotate (script, ++n_rotations);
          append ("log", "ae", "case,activity\n");
        }
      append_jobs (ids, g_rand_int_range (rand, 0, 2) * 120);
    }
}

static void
test_loss (gconstpointer restarts)
{
  g_auto (Fixture) self = make_fixture ("", "path=log\n" PATTERN);
  g_autoptr (PlumbSquad) squad = plumb_squad_new (self.config);
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();
  g_autofree char *remark = NULL;
  gsize length;

  /* The copy ends before the last line that was read, and must not be read again. */
  append ("log", "we", LINE (1) LINE (2));
  assert_jobs (&self, "1 2 ");
  if (GPOINTER_TO_INT (restarts))
    stop (&self);
  rotate ("head -n 1 log >log.1; : >log", 1);
  append ("log", "ae", LINE (4));
  assert_jobs (&self, "1 2 4 ");

  remark = plumb_sentinel_take_remark (self.sentinel);
  g_assert_nonnull (strstr (remark, "may have been lost"));
  g_assert_true (plumb_squad_receive (squad, self.stream, NULL));
  plumb_json_begin_object (json, NULL);
  plumb_squad_write_status (squad, json);
  plumb_json_end_object (json);
  g_assert_nonnull (strstr (plumb_json_writer_get_text (json, &length), "\"gaps\":1,"));
}

static void
test_series (void)
{
  g_auto (Fixture) self = make_fixture ("", "path=2024*[0-9]\n");

  append ("20240305", "we", "case,activity\n1,start\n");
  append ("20240306", "we", "activity,case\nstart,2\n");
  assert_jobs (&self, "1 2 ");
  stop (&self);

  append ("20240306", "ae", "start,3\n");
  append ("20240307", "we", "case,activity\n4,start\n");
  append ("20240308", "we", "case,activity\n5,start\n");
  assert_jobs (&self, "1 2 3 4 5 ");
  stop (&self);

  append ("20240308", "ae", "6,start\n");
  rotate ("gzip 20240308", 1);
  append ("20240309", "we", "case,activity\n7,start\n");
  assert_jobs (&self, "1 2 3 4 5 6 7 ");
}

static void
test_name_in_use (void)
{
  g_auto (Fixture) self = make_fixture ("", "path=log\n" PATTERN);
  g_auto (Fixture) twin = make_fixture ("", "path=other\n" PATTERN);
  g_autoptr (GError) error = NULL;

  append ("log", "we", LINE (1));
  append ("other", "we", LINE (2));
  assert_jobs (&self, "1 ");

  g_assert_null (
      plumb_sentinel_new ((PlumbLogConfig *) twin.config->logs->data, 60, self.stream, &error));
  g_assert_nonnull (strstr (error->message, "name of its own"));
}

static void
test_restart_inside_record (void)
{
  g_auto (Fixture) self = make_fixture ("", "path=log\n");

  append ("log", "we", "case,activity\n1,start\n2,\"two\n");
  assert_jobs (&self, "1 ");
  stop (&self);

  append ("log", "ae", "lines\"\n3,start\n");
  assert_jobs (&self, "1 2 3 ");
}

/* A crash can cut the journal anywhere, also between the batches of one reading. */
static void
test_cut_journal (void)
{
  g_auto (Fixture) self = make_fixture ("", "path=log\n");
  g_autoptr (GString) lines = g_string_new ("case,activity\n");
  g_autoptr (GString) ids = g_string_new (NULL);
  g_autoptr (GDir) dir = NULL;
  g_autofree char *segment = NULL;
  GStatBuf status;

  for (guint job = 0; job < 9000; job++)
    {
      g_string_append_printf (lines, "%u,start\n", job);
      g_string_append_printf (ids, "%u ", job);
    }
  append ("log", "we", lines->str);
  assert_jobs (&self, ids->str);

  dir = g_dir_open (self.config->state_folder, 0, NULL);
  segment = g_build_filename (self.config->state_folder, g_dir_read_name (dir), NULL);
  for (guint fifths = 0; fifths < 5; fifths++)
    {
      stop (&self);
      g_assert_cmpint (g_stat (segment, &status), ==, 0);
      g_assert_cmpint (truncate (segment, status.st_size * fifths / 5), ==, 0);
      assert_jobs (&self, ids->str);
    }
}

static guint32
count_jobs (Fixture *self, PlumbSquad *squad)
{
  g_auto (PlumbSquadModels) models = { 0 };

  g_assert_true (plumb_squad_receive (squad, self->stream, NULL));
  g_assert_true (plumb_squad_learn (squad, &models, NULL));
  return models.n_jobs;
}

static void
test_window (void)
{
  g_auto (Fixture) self = make_fixture ("window=2d", "path=log\n" PATTERN);
  g_autoptr (PlumbSquad) squad = plumb_squad_new (self.config);
  g_autoptr (GBytes) nonsense = g_bytes_new_static ("[1", 2);
  guint64 number = 0;

  append ("log", "we", LINE (1) LINE (2) "2024-03-06T10:00:00Z job 3 ok\n");
  catch_up (&self);
  g_assert_cmpuint (count_jobs (&self, squad), ==, 3);

  g_assert_true (self.stream->append (self.stream, "other", nonsense, &number, NULL));
  append ("log", "ae", "2024-03-07T11:00:00Z job 4 ok\n");
  catch_up (&self);
  g_assert_cmpuint (count_jobs (&self, squad), ==, 2);
}

static void
test_window_with_strays (void)
{
  g_auto (Fixture) self = make_fixture ("window=2d", "path=log\n" PATTERN);
  g_autoptr (PlumbSquad) squad = plumb_squad_new (self.config);

  append ("log", "we", "2025-03-05T10:00:00Z job 0 ok\n" LINE (1) LINE (2) LINE (3));
  append ("log", "ae", "2099-03-05T10:00:00Z job 4 ok\n");
  catch_up (&self);
  g_assert_cmpuint (count_jobs (&self, squad), ==, 5);

  for (guint job = 10; job < 20; job++)
    {
      g_autofree char *line = g_strdup_printf ("2024-04-05T10:00:00Z job %u ok\n", job);

      append ("log", "ae", line);
    }
  catch_up (&self);
  g_assert_cmpuint (count_jobs (&self, squad), ==, 12);
}

static void
test_window_without_times (void)
{
  g_auto (Fixture) self = make_fixture ("window=2s\ninterval=1s", "path=log\n");
  g_autoptr (PlumbSquad) squad = plumb_squad_new (self.config);

  append ("log", "we", "a b\na c\n");
  catch_up (&self);
  plumb_test_wait_until (count_jobs (&self, squad) == 0);
}

static void
test_array (gconstpointer site_keys)
{
  g_auto (Fixture) self = make_fixture (site_keys, "path=log\n");
  g_autoptr (PlumbSquad) squad = plumb_squad_new (self.config);

  append ("log", "we",
          "03/05/2024 10:00:00;Q;7[].s;queue=q\n"
          "03/05/2024 10:00:01;S;7[1].s;queue=q qtime=1709632800 start=1709632801 exec_host=n1/0\n"
          "03/05/2024 10:00:02;E;7[1].s;queue=q exec_host=n1/0 Exit_status=0\n"
          "03/05/2024 10:00:02;E;7[].s;queue=q Exit_status=0\n");
  catch_up (&self);
  g_assert_cmpuint (count_jobs (&self, squad), ==, 1);
}

static gboolean
shares (const char *site_keys, const char *symbol)
{
  g_auto (Fixture) self = make_fixture (
      site_keys,
      "path=log\npattern=^(?<job>\\d+) (?<organisation>\\w+) (?<queue>\\w+) (?<node>\\w+) (?<outcome>\\w+)\n");
  g_autoptr (PlumbSquad) squad = plumb_squad_new (self.config);
  g_auto (PlumbSquadModels) models = { 0 };

  catch_up (&self);
  g_assert_true (plumb_squad_receive (squad, self.stream, NULL));
  g_assert_true (plumb_squad_learn (squad, &models, NULL));
  g_assert_cmpuint (plumb_model_find_symbol (models.local, symbol), !=, PLUMB_DFA_NONE);

  return models.shareable != NULL
         && plumb_model_find_symbol (models.shareable, symbol) != PLUMB_DFA_NONE;
}

static void
test_pattern_fields (void)
{
  static const char *const symbols[] = { "organisation:ann", "queue:bob", "node-group:cy",
                                         "outcome:ok" };
  g_autofree char *log = plumb_test_file (
      "log",
      "1 ann bob cy ok\n2 ann bob cy ok\n3 ann bob cy ok\n4 ann bob cy ok\n5 ann bob cy ok\n6 ann rare cy ok\n");
  g_autofree char *model = plumb_test_file ("model.json", NULL);
  g_autofree char *shared = plumb_test_file ("shared.json", NULL);
  g_autoptr (PlumbTestRun) learning = plumb_test_cli ("dfa", "learn", log, "-o", model, "--pattern",
                                                      "^(?<job>\\d+) (?<queue>\\w+)", NULL);
  g_autoptr (PlumbTestRun) refusal = plumb_test_cli ("dfa", "share", model, "-o", shared, NULL);
  g_autoptr (PlumbTestRun) consent =
      plumb_test_cli ("dfa", "share", model, "-o", shared, "--fields", "other", NULL);

  g_assert_cmpint (learning->status, ==, 0);
  g_assert_nonnull (strstr (refusal->errors, "Nothing is left to share"));
  g_assert_cmpint (consent->status, ==, 0);

  for (gsize i = 0; i < G_N_ELEMENTS (symbols); i++)
    {
      g_assert_false (shares ("", symbols[i]));
      g_assert_true (
          shares ("[Sharing]\nfields=organisation,queue,node-group,outcome,other", symbols[i]));
    }
  g_assert_false (shares ("[Sharing]\nfields=queue,other", "queue:rare"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_data_func ("/sentinel/rotation", GINT_TO_POINTER (FALSE), test_rotation);
  g_test_add_data_func ("/sentinel/rotation-while-stopped", GINT_TO_POINTER (TRUE), test_rotation);
  g_test_add_data_func ("/sentinel/copies/numbered", SHIFT ("") "cp log log.1; : >log",
                        test_rotated_copies);
  g_test_add_data_func ("/sentinel/copies/compressed",
                        SHIFT (".gz") "cp log log.1; : >log; gzip log.1", test_rotated_copies);
  g_test_add_data_func ("/sentinel/copies/dated", "cp log log-202403$1; : >log",
                        test_rotated_copies);
  g_test_add_data_func (
      "/sentinel/copies/renamed",
      SHIFT (".gz") "[ ! -e log.1 ] || { mv log.1 log.2; gzip log.2; }; mv log log.1",
      test_rotated_copies);
  g_test_add_data_func ("/sentinel/loss", GINT_TO_POINTER (FALSE), test_loss);
  g_test_add_data_func ("/sentinel/loss-while-stopped", GINT_TO_POINTER (TRUE), test_loss);
  g_test_add_func ("/sentinel/series", test_series);
  g_test_add_func ("/sentinel/name-in-use", test_name_in_use);
  g_test_add_func ("/sentinel/restart-inside-record", test_restart_inside_record);
  g_test_add_func ("/sentinel/cut-journal", test_cut_journal);
  g_test_add_func ("/squad/window", test_window);
  g_test_add_func ("/squad/window-with-strays", test_window_with_strays);
  g_test_add_func ("/squad/window-without-times", test_window_without_times);
  g_test_add_data_func ("/squad/array", "", test_array);
  g_test_add_data_func ("/squad/array-in-stitched-models", "stitch=models", test_array);
  g_test_add_func ("/squad/pattern-fields", test_pattern_fields);

  return g_test_run ();
}
