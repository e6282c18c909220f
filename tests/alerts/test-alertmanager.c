/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Against Alertmanager itself, whose notifications come back to a webhook. */

#include "config.h"

#include <signal.h>
#include <sys/prctl.h>

#include "base/plumb-helper.h"
#include "io/plumb-json-reader.h"
#include "support/plumb-test-chains.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-growth.h"
#include "support/plumb-test-prometheus.h"
#include "support/plumb-test-server.h"

#define BASELINE_ROWS 576
#define N_ROWS 1300
#define TEAM "\"ops\" <b>{{ .Größe }}</b>\\\n=1"

static const PlumbTestFault faults[] = { { 4, 620, 15, 2 },
                                         { 9, 760, 15, 2 },
                                         { 4, 900, 15, 2 },
                                         { 9, 1040, 15, 2 } };

typedef struct
{
  PlumbTable *table;
  guint n_written;
  char *project, *live, *state;

  GAsyncQueue *notified; /* A JsonObject for each alert that the webhook was told of. */
  PlumbTestServer *webhook;
  PlumbTestPrometheus *server;

  GSubprocess *follower;
  GDataInputStream *events;
} Fixture;

static void
on_notification (SoupServer *server,
                 SoupServerMessage *message,
                 const char *path,
                 GHashTable *query,
                 gpointer notified)
{
  const SoupMessageBody *body = soup_server_message_get_request_body (message);
  g_autoptr (JsonObject) json = plumb_json_parse (body->data, body->length, NULL);
  JsonArray *alerts = json_object_get_array_member (json, "alerts");
  JsonObject *alert = json_object_ref (json_array_get_object_element (alerts, 0));

  g_assert_cmpuint (json_array_get_length (alerts), ==, 1);
  g_clear_pointer (&json, json_object_unref);
  g_async_queue_push (notified, alert);
  plumb_test_server_reply (message, SOUP_STATUS_OK, "{}");
}

static void
write_until (Fixture *self, guint end_row)
{
  g_autofree char *text =
      plumb_test_table_to_csv (self->table, self->n_written, end_row - self->n_written, FALSE);

  plumb_test_append (self->live, text);
  self->n_written = end_row;
}

static void
start_server (Fixture *self)
{
  plumb_test_prometheus_start_alertmanager (self->server,
                                            plumb_test_server_get_address (self->webhook));
}

static void
set_up (Fixture *self, gconstpointer data)
{
  g_autofree char *text = NULL, *header = NULL, *baseline = NULL;
  g_autoptr (PlumbTestRun) run = NULL;

  self->table = plumb_test_chains_run (&(PlumbTestChains){ 2, 5, 2, N_ROWS, 0.01, 0.35, 1 }, faults,
                                       G_N_ELEMENTS (faults));
  text = plumb_test_table_to_csv (self->table, 0, BASELINE_ROWS, TRUE);
  header = plumb_test_table_to_csv (self->table, 0, 0, TRUE);
  baseline = plumb_test_file ("baseline.csv", text);
  self->project = plumb_test_file ("shop.plumb", NULL);
  self->live = plumb_test_file ("live.csv", header);
  self->state = plumb_test_file ("shop.state", NULL);
  self->n_written = BASELINE_ROWS;
  run = plumb_test_cli ("learn", baseline, "-o", self->project, NULL);
  g_assert_cmpint (run->status, ==, 0);

  self->notified = g_async_queue_new_full ((GDestroyNotify) json_object_unref);
  self->webhook = plumb_test_server_new (on_notification, self->notified);
  self->server = plumb_test_prometheus_new ();
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  plumb_test_prometheus_free (self->server);
  plumb_test_server_free (self->webhook);
  g_async_queue_unref (self->notified);
  plumb_table_unref (self->table);
  g_free (self->project);
  g_free (self->live);
  g_free (self->state);
}

static void
die_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

static void
start_follower (Fixture *self, const char *option)
{
  g_autofree char *program = plumb_helper_get_path ("plumbline-cli");
  g_autofree char *address = g_strdup_printf ("http://127.0.0.1:%u/#/alerts", self->server->port);
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);

  g_subprocess_launcher_set_child_setup (launcher, die_with_parent, NULL, NULL);
  self->follower = g_subprocess_launcher_spawn (launcher, NULL, program, "detect", "--follow",
                                                self->project, self->live, "--state", self->state,
                                                "--alertmanager", address, "--alert-interval=250ms",
                                                "--alert-label=team=" TEAM, option, NULL);
  self->events = g_data_input_stream_new (g_subprocess_get_stdout_pipe (self->follower));
}

/* No event may be left unread. */
static void
stop_follower (Fixture *self, int status)
{
  g_subprocess_send_signal (self->follower, SIGTERM);
  g_assert_null (g_data_input_stream_read_line (self->events, NULL, NULL, NULL));
  g_assert_true (g_subprocess_wait (self->follower, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_exit_status (self->follower), ==, status);
  g_clear_object (&self->events);
  g_clear_object (&self->follower);
}

static void
expect_event (Fixture *self, const char *event, guint number)
{
  g_autofree char *line = g_data_input_stream_read_line (self->events, NULL, NULL, NULL);
  g_autoptr (JsonObject) json = plumb_json_parse (line, strlen (line), NULL);

  g_assert_cmpstr (json_object_get_string_member (json, "event"), ==, event);
  g_assert_cmpint (json_object_get_int_member_with_default (json, "incident", 0), ==, number);
}

/* Returns the fingerprint of its labels. */
static char *
expect_alert (Fixture *self, const char *status, const char *label, const char *value)
{
  g_autoptr (JsonObject) alert = g_async_queue_pop (self->notified);
  JsonObject *labels = json_object_get_object_member (alert, "labels");

  g_assert_cmpstr (json_object_get_string_member (alert, "status"), ==, status);
  g_assert_cmpstr (json_object_get_string_member (labels, label), ==, value);
  g_assert_cmpstr (json_object_get_string_member (labels, "project"), ==, "shop");
  g_assert_cmpstr (json_object_get_string_member (labels, "team"), ==, TEAM);

  return g_strdup (json_object_get_string_member (alert, "fingerprint"));
}

static void
expect_again (Fixture *self, const char *status, const char *number, const char *fingerprint)
{
  g_autofree char *again = expect_alert (self, status, "incident", number);

  g_assert_cmpstr (again, ==, fingerprint);
}

static void
test_restarts (Fixture *self, gconstpointer data)
{
  g_autofree char *second = NULL, *third = NULL, *fourth = NULL;

  /* What was over before following began wakes nobody. */
  start_server (self);
  write_until (self, 772);
  start_follower (self, NULL);
  expect_event (self, "open", 1);
  expect_event (self, "close", 1);
  expect_event (self, "open", 2);
  second = expect_alert (self, "firing", "incident", "2");

  /* A server that has forgotten the alert learns of it again. */
  plumb_test_prometheus_stop (self->server);
  start_server (self);
  expect_again (self, "firing", "2", second);
  write_until (self, 880);
  expect_event (self, "close", 2);
  expect_again (self, "resolved", "2", second);
  write_until (self, 912);
  expect_event (self, "open", 3);
  third = expect_alert (self, "firing", "incident", "3");

  /* A follower that starts again ends the alert that its last run began. */
  stop_follower (self, 1);
  write_until (self, 1000);
  start_follower (self, NULL);
  expect_event (self, "close", 3);
  expect_again (self, "resolved", "3", third);

  /* An incident that passes while the server is down is told later, and by a later run. */
  plumb_test_prometheus_stop (self->server);
  write_until (self, 1200);
  expect_event (self, "open", 4);
  expect_event (self, "close", 4);
  stop_follower (self, 1);
  start_server (self);
  start_follower (self, NULL);
  fourth = expect_alert (self, "firing", "incident", "4");
  expect_again (self, "resolved", "4", fourth);
  stop_follower (self, 0);

  /* A stall outlasts a restart, until there is news. */
  start_follower (self, "--stall-after=1");
  expect_event (self, "stall", 0);
  g_free (expect_alert (self, "firing", "alertname", "PlumblineStalled"));
  stop_follower (self, 1);
  write_until (self, N_ROWS);
  start_follower (self, NULL);
  g_free (expect_alert (self, "resolved", "alertname", "PlumblineStalled"));
  stop_follower (self, 0);
}

static void
expect_refusal (PlumbTestRun *run, const char *text)
{
  g_assert_cmpint (run->status, ==, 2);
  if (strstr (run->errors, text) == NULL)
    g_error ("Expected “%s” in: %s", text, run->errors);

  plumb_test_run_free (run);
}

/* Each is refused before any server is contacted. */
static void
test_refusals (Fixture *self, gconstpointer data)
{
  const char *address = plumb_test_server_get_address (self->webhook);

  expect_refusal (
      plumb_test_cli ("detect", "-f", self->project, self->live, "--alert-label=a=b", NULL),
      "no default address");
  expect_refusal (plumb_test_cli ("detect", self->project, "--alertmanager", address, NULL),
                  "go with --follow");
  expect_refusal (plumb_test_cli ("detect", "-f", self->project, self->live, "--alertmanager",
                                  address, "--user=ann", NULL),
                  "password or token is missing");
  expect_refusal (
      plumb_test_cli ("detect", "-f", self->project, self->live, "--state", self->project, NULL),
      "is not a state");
  g_assert_cmpint (g_async_queue_length (self->notified), ==, 0);
}

static void
on_echo (SoupServer *server,
         SoupServerMessage *message,
         const char *path,
         GHashTable *query,
         gpointer unused)
{
  const char *header = soup_message_headers_get_one (
      soup_server_message_get_request_headers (message), "Authorization");
  g_autofree char *escaped = g_uri_escape_string (header, NULL, FALSE);
  g_autofree char *body = g_strdup_printf ("no org id for %s at ?%s", header, escaped);

  plumb_test_server_reply (message, SOUP_STATUS_UNAUTHORIZED, body);
}

static void
test_echoed_token (Fixture *self, gconstpointer data)
{
  g_autoptr (PlumbTestServer) server = plumb_test_server_new (on_echo, NULL);
  g_autofree char *token = plumb_test_file ("token", "t0k/en+\n");
  g_autofree char *program = plumb_helper_get_path ("plumbline-cli");
  g_autoptr (GSubprocess) follower = g_subprocess_new (
      G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL, program, "detect", "--follow", self->project, "-",
      "--alertmanager", plumb_test_server_get_address (server), "--token-file", token, NULL);
  g_autofree char *errors = NULL;

  g_assert_true (g_subprocess_communicate_utf8 (follower, NULL, NULL, NULL, &errors, NULL));
  g_assert_nonnull (strstr (errors, "at ?Bearer%20"));
  g_assert_nonnull (strstr (errors, "--tenant"));
  g_assert_null (strstr (errors, "t0k"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/alertmanager/restarts", Fixture, NULL, set_up, test_restarts, tear_down);
  g_test_add ("/alertmanager/refusals", Fixture, NULL, set_up, test_refusals, tear_down);
  g_test_add ("/alertmanager/echoed-token", Fixture, NULL, set_up, test_echoed_token, tear_down);

  return g_test_run ();
}
