/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a real server cannot be made to do on demand: fail, stall, warn, redirect, and keep time. */

#include "config.h"

#include "base/plumb-helper.h"
#include "io/plumb-secret.h"
#include "metrics/import/plumb-import.h"
#include "metrics/import/prometheus/plumb-prometheus-client.h"
#include "metrics/import/prometheus/plumb-prometheus-feed.h"
#include "project/plumb-state-file.h"
#include "project/prometheus/plumb-prometheus-part.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-series.h"
#include "support/plumb-test-server.h"

#define NOON 1773489600
#define TOKEN "t0ken"

#define METADATA                                                                                   \
  "{\"data\":{\"accepted\":[{\"type\":\"counter\"}],"                                              \
  "\"free_total\":[{\"type\":\"gauge\"}],"                                                         \
  "\"wait\":[{\"type\":\"histogram\"}],\"sent\":[{\"type\":\"counter\"}],"                         \
  "\"load\":[{\"type\":\"gauge\"}],"                                                               \
  "\"mixed\":[{\"type\":\"gauge\"},{\"type\":\"counter\"}]}}"

/* The server's thread reads these and the test's writes them, but never during a request. */
typedef struct
{
  PlumbTestServer *server;
  _Atomic int n_requests;
  int n_failures_left;
  guint failure_status;
  const char *failure_body;
  const char *location;
  GCancellable *cancel_on_request;
  gboolean is_silent;
  _Atomic gboolean needs_token;
  int now;
  const char *answer;       /* To every query but the time, or NULL. */
  int max_steps;            /* A longer range query times out, unless this is 0. */
  const char *timeout_body; /* What it answers then; NULL for nothing at all. */
} Mock;

static void
answer_samples (Mock *mock, SoupServerMessage *message, GHashTable *form)
{
  const char *query = g_hash_table_lookup (form, "query");
  g_autoptr (GString) body =
      g_string_new ("{\"warnings\":[\"a store is away\"],\"data\":{\"result\":[");
  int end = (int) g_ascii_strtod (g_hash_table_lookup (form, "time"), NULL);

  /* It gives one sample too early, as servers before version 3 can. */
  g_string_append_printf (body, "{\"metric\":{\"__name__\":\"%.*s\"},\"values\":[",
                          (int) strcspn (query, "["), query);
  for (int time = end - (int) (g_ascii_strtod (strchr (query, '[') + 1, NULL) / 1000); time <= end;
       time++)
    if (time % 10 == 0)
      g_string_append_printf (body, "%s[%d,\"%d\"]", body->str[body->len - 1] == ']' ? "," : "",
                              time, time - NOON);

  plumb_test_server_reply (message, SOUP_STATUS_OK, g_string_append (body, "]}]}}")->str);
}

/* Thanos's query frontend moves both ends back to whole steps. */
static void
answer_range (Mock *mock, SoupServerMessage *message, GHashTable *form)
{
  int step = (int) g_ascii_strtod (g_hash_table_lookup (form, "step"), NULL);
  int start = (int) g_ascii_strtod (g_hash_table_lookup (form, "start"), NULL) / step * step;
  int end = (int) g_ascii_strtod (g_hash_table_lookup (form, "end"), NULL) / step * step;
  g_autoptr (GString) body = g_string_new ("{\"data\":{\"result\":[{\"metric\":{},\"values\":[");

  for (int time = start; time <= end; time += step)
    g_string_append_printf (body, "%s[%d,\"%d\"]", time > start ? "," : "", time, time - NOON);

  if (mock->max_steps == 0 || (end - start) / step < mock->max_steps)
    plumb_test_server_reply (message, SOUP_STATUS_OK, g_string_append (body, "]}]}}")->str);
  else if (mock->timeout_body == NULL)
    soup_server_message_pause (message);
  else
    {
      g_assert_cmpfloat (g_ascii_strtod (g_hash_table_lookup (form, "timeout"), NULL), <, 1);
      plumb_test_server_reply (message,
                               strstr (mock->timeout_body, "error") != NULL
                                   ? SOUP_STATUS_SERVICE_UNAVAILABLE
                                   : SOUP_STATUS_OK,
                               mock->timeout_body);
    }
}

static void
answer_query (Mock *mock, SoupServerMessage *message)
{
  g_autoptr (GHashTable) form =
      soup_form_decode (soup_server_message_get_request_body (message)->data);
  g_autofree char *time = NULL;

  if (!g_str_equal (g_hash_table_lookup (form, "query"), "time()"))
    {
      if (mock->answer != NULL)
        plumb_test_server_reply (message, SOUP_STATUS_OK, mock->answer);
      else
        (g_hash_table_contains (form, "step") ? answer_range : answer_samples) (mock, message,
                                                                                form);
      return;
    }

  mock->now += 20;
  time = g_strdup_printf ("{\"data\":{\"result\":[%d,\"%d\"]}}", mock->now, mock->now);
  plumb_test_server_reply (message, SOUP_STATUS_OK, time);
}

static void
serve (SoupServer *server,
       SoupServerMessage *message,
       const char *path,
       GHashTable *query,
       gpointer user_data)
{
  Mock *mock = user_data;
  SoupMessageHeaders *headers = soup_server_message_get_request_headers (message);

  mock->n_requests++;
  g_cancellable_cancel (mock->cancel_on_request);

  if (mock->is_silent)
    soup_server_message_pause (message);
  else if (mock->n_failures_left-- > 0)
    {
      soup_message_headers_append (soup_server_message_get_response_headers (message),
                                   "Retry-After", "0");
      plumb_test_server_reply (message, mock->failure_status, mock->failure_body);
    }
  else if (mock->location != NULL && !g_str_has_prefix (path, "/moved"))
    {
      g_autofree char *location = g_strconcat (mock->location, path, NULL);

      soup_server_message_set_redirect (message, SOUP_STATUS_FOUND, location);
    }
  else if (mock->needs_token
           && (g_strcmp0 (soup_message_headers_get_one (headers, "Authorization"), "Bearer " TOKEN)
                   != 0
               || g_strcmp0 (soup_message_headers_get_one (headers, "X-Scope-OrgID"), "shop") != 0))
    plumb_test_server_reply (message, SOUP_STATUS_UNAUTHORIZED, "Who?");
  else if (g_str_has_suffix (path, "/metadata"))
    plumb_test_server_reply (message, SOUP_STATUS_OK, METADATA);
  else
    answer_query (mock, message);
}

static void
start_mock (Mock *mock, gconstpointer data)
{
  *mock = (Mock){ .now = NOON };
  mock->server = plumb_test_server_new (serve, mock);
}

static void
stop_mock (Mock *mock, gconstpointer data)
{
  plumb_test_server_free (mock->server);
  g_clear_object (&mock->cancel_on_request);
}

static PlumbPrometheusFeed *
new_feed (const Mock *mock, const char *expressions, const char *token)
{
  g_autoptr (PlumbPrometheusQuery) query = plumb_prometheus_query_new (NULL);

  query->address = g_strdup (plumb_test_server_get_address (mock->server));
  query->auth = PLUMB_HTTP_AUTH_BEARER;
  query->tenant = g_strdup ("shop");
  g_strfreev (query->expressions);
  query->expressions = g_strsplit (expressions, " ", -1);
  query->last_seconds = 20;
  if (mock->is_silent && mock->cancel_on_request == NULL)
    query->timeout_seconds = 1;

  return plumb_prometheus_feed_new (query, token, 0, NULL);
}

static void
assert_fails (const Mock *mock, const char *cause)
{
  g_autoptr (PlumbPrometheusFeed) feed = new_feed (mock, "load", TOKEN);
  g_autoptr (GError) error = NULL;
  PlumbMonitor monitor = { mock->cancel_on_request };

  g_assert_null (plumb_prometheus_feed_read (feed, &monitor, &error));
  plumb_test_assert_message (error, cause);
  g_assert_null (strstr (error->message, TOKEN));
}

static void
assert_works (const Mock *mock)
{
  g_autoptr (PlumbPrometheusFeed) feed = new_feed (mock, "load", TOKEN);
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbSamples) samples = plumb_prometheus_feed_read (feed, NULL, &error);

  g_assert_no_error (error);
  plumb_test_assert_series (samples, "load", "2026-03-14T12:00:00Z=0 +10=10 +10=20");
}

static void
fail_next (Mock *mock, int n_times, guint status, const char *body)
{
  mock->n_requests = 0;
  mock->n_failures_left = n_times;
  mock->failure_status = status;
  mock->failure_body = body;
}

static void
test_kinds_and_warnings (Mock *mock, gconstpointer data)
{
  static const PlumbKind kinds[] = { PLUMB_KIND_COUNTER, PLUMB_KIND_COUNTER, PLUMB_KIND_COUNTER,
                                     PLUMB_KIND_GAUGE,   PLUMB_KIND_UNKNOWN, PLUMB_KIND_UNKNOWN,
                                     PLUMB_KIND_UNKNOWN };
  g_autoptr (PlumbPrometheusFeed) feed =
      new_feed (mock, "accepted wait_bucket sent_total load free_total mixed up", TOKEN);
  g_autoptr (PlumbSamples) samples = plumb_prometheus_feed_read (feed, NULL, NULL);

  g_assert_cmpuint (samples->series->len, ==, G_N_ELEMENTS (kinds));
  for (guint i = 0; i < samples->series->len; i++)
    g_assert_cmpint (plumb_samples_get (samples, i)->kind, ==, kinds[i]);

  g_assert_cmpuint (samples->notes->len, ==, 1);
  plumb_test_assert_note (samples, "a store is away");
}

static void
test_retries (Mock *mock, gconstpointer data)
{
  fail_next (mock, PLUMB_PROMETHEUS_MAX_RETRIES, 429, "Slow down");
  assert_works (mock);

  fail_next (mock, 100, SOUP_STATUS_BAD_GATEWAY, "<html>");
  assert_fails (mock, "Bad Gateway (HTTP 502)");
  g_assert_cmpint (mock->n_requests, ==, PLUMB_PROMETHEUS_MAX_RETRIES + 1);

  fail_next (mock, 100, SOUP_STATUS_FORBIDDEN, "{\"error\":\"Bearer " TOKEN " has expired\"}");
  assert_fails (mock, "has expired");
  g_assert_cmpint (mock->n_requests, ==, 1);

  fail_next (mock, 100, SOUP_STATUS_OK, "<html>Sign in</html>");
  assert_fails (mock, "sign-in page");

  fail_next (mock, 100, SOUP_STATUS_OK, "{\"hello\":1}");
  assert_fails (mock, "does not answer as Prometheus");
}

/* The limits on an answer's size and on a fetch's samples take too long to pass here. */
static void
test_query_limits (Mock *mock, gconstpointer data)
{
  g_autoptr (PlumbPrometheusQuery) query = plumb_prometheus_query_new (NULL);
  g_autoptr (GError) error = NULL;

  query->address = g_strdup (plumb_test_server_get_address (mock->server));
  g_strfreev (query->expressions);
  query->expressions = g_new0 (char *, PLUMB_PROMETHEUS_MAX_EXPRESSIONS + 2);
  for (int i = 0; i < PLUMB_PROMETHEUS_MAX_EXPRESSIONS; i++)
    query->expressions[i] = g_strdup ("up");
  query->timeout_seconds = PLUMB_HTTP_MAX_TIMEOUT_SECONDS;
  g_assert_true (plumb_prometheus_query_check (query, NULL));

  query->timeout_seconds++;
  g_assert_null (plumb_prometheus_feed_new (query, NULL, 0, &error));
  plumb_test_assert_message (error, "and 1 h");
  g_clear_error (&error);

  query->timeout_seconds--;
  query->expressions[PLUMB_PROMETHEUS_MAX_EXPRESSIONS] = g_strdup ("up");
  g_assert_null (plumb_prometheus_feed_new (query, NULL, 0, &error));
  plumb_test_assert_message (error, "1,000 selectors");
  g_assert_cmpint (mock->n_requests, ==, 0);
}

static void
test_timeout (Mock *mock, gconstpointer data)
{
  mock->is_silent = TRUE;
  assert_fails (mock, "did not answer within 1 s");
}

static PlumbPrometheusFeed *
new_stepped_feed (const Mock *mock, int from)
{
  g_autoptr (PlumbPrometheusQuery) query = plumb_prometheus_query_new (NULL);

  query->address = g_strdup (plumb_test_server_get_address (mock->server));
  g_strfreev (query->expressions);
  query->expressions = g_strsplit ("load", " ", -1);
  query->from_seconds = NOON + from;
  query->step_seconds = 10;
  query->timeout_seconds = mock->max_steps > 0 ? 1 : 60;

  return plumb_prometheus_feed_new (query, NULL, 0, NULL);
}

static void
assert_steps (PlumbPrometheusFeed *feed, int first, int last)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbSamples) samples = plumb_prometheus_feed_read (feed, NULL, &error);
  const PlumbSeries *series;

  g_assert_no_error (error);
  series = plumb_test_series_find (samples, "load");
  g_assert_cmpuint (plumb_series_get_length (series), ==, (last - first) / 10 + 1);
  for (int i = 0; first + 10 * i <= last; i++)
    g_assert_cmpfloat (plumb_series_get_times (series)[i], ==, NOON + first + 10 * i);
}

static void
test_whole_steps (Mock *mock, gconstpointer data)
{
  g_autoptr (PlumbPrometheusFeed) feed = new_stepped_feed (mock, -25003);

  assert_steps (feed, -25000, 20);
  assert_steps (feed, 30, 40);
  assert_steps (feed, 50, 60);
}

static void
test_slow_chunks (Mock *mock, gconstpointer body)
{
  g_autoptr (PlumbPrometheusFeed) feed = NULL;

  mock->max_steps = 300;
  mock->timeout_body = body;
  feed = new_stepped_feed (mock, -20000);
  assert_steps (feed, -20000, 20);
}

static void
test_partial_answer (Mock *mock, gconstpointer data)
{
  for (guint is_partial = 0; is_partial <= 1; is_partial++)
    {
      g_autoptr (PlumbPrometheusFeed) feed = new_feed (mock, "load", TOKEN);
      g_autofree char *answer = g_strdup_printf (
          "{\"isPartial\":%s,\"data\":{\"result\":[{\"metric\":{},\"value\":[%d,\"1\"]}]}}",
          is_partial ? "true" : "false", NOON + 20);
      g_autoptr (PlumbSamples) samples = NULL;

      mock->answer = answer;
      samples = plumb_prometheus_feed_read (feed, NULL, NULL);
      g_assert_cmpuint (samples->notes->len, ==, is_partial);
      if (is_partial)
        plumb_test_assert_note (samples, "series may be missing");
    }
}

static void
assert_silent (const Mock *mock, int status, const char *expected)
{
  g_autofree char *password = plumb_test_file ("password", "S3 \"c/r&é\n");
  g_autoptr (PlumbTestRun) run =
      plumb_test_cli ("fetch", plumb_test_server_get_address (mock->server), "-q", "load",
                      "--user=ann", "--password-file", password, NULL);
  g_autofree char *said = g_strconcat (run->output, run->errors, NULL);

  g_assert_cmpint (run->status, ==, status);
  if (strstr (said, "S3") != NULL || strstr (said, "YW5u") != NULL
      || strstr (said, expected) == NULL)
    g_error ("%s", said);
}

/* As it is, in a URL, in JSON within JSON, and in the header. */
#define ECHOES                                                                                     \
  "S3 \\\"c/r&é S3+%22c%2fr%26%C3%A9 S3 \\\\\\\"c\\\\/r\\\\u0026\\\\u00e9 Basic YW5uOlMzICJjL3Imw6k"

static void
test_echoed_secrets (Mock *mock, gconstpointer data)
{
  g_autoptr (GString) name = g_string_new ("node_load1{job=\"node\"}");

  mock->answer =
      "{\"warnings\":[\"" ECHOES
      "\"],\"data\":{\"result\":[{\"metric\":{\"sent\":\"S3 \\\"c/r&é\",\"all\":\"" ECHOES
      "\",\"header\":\"Basic YW5uOlMzICJjL3Imw6k=\"},\"value\":[1773489620,\"1\"]}]}}";
  assert_silent (mock, 0, "warns: … … … Basic …");

  mock->answer = "{\"error\":\"" ECHOES "\"}";
  assert_silent (mock, 2, "error: … … … Basic …");

  fail_next (mock, 1, SOUP_STATUS_BAD_REQUEST, mock->answer);
  assert_silent (mock, 2, "… … … Basic … (HTTP 400)");

  fail_next (mock, 1, SOUP_STATUS_BAD_REQUEST, "S3 &quot;c&#x2F;r&amp;&#233; is wrong");
  assert_silent (mock, 2, "… is wrong");

  mock->location = "http://YW5uOlMzICJjL3Imw6k.localhost";
  assert_silent (mock, 2, "http://….localhost");

  g_assert_true (plumb_secrets_hide_in_name (PLUMB_STRINGS ("node"), name));
  g_assert_cmpstr (name->str, ==, "node_load1{job=\"…\"}");
}

static void
test_cancel (Mock *mock, gconstpointer data)
{
  mock->is_silent = TRUE;
  mock->cancel_on_request = g_cancellable_new ();
  assert_fails (mock, "cancelled");
}

static void
test_redirects (Mock *mock, gconstpointer data)
{
  Mock other;

  mock->needs_token = TRUE;
  mock->location = "/moved";
  assert_works (mock);

  mock->location = "";
  assert_fails (mock, "circle");

  start_mock (&other, NULL);
  mock->location = plumb_test_server_get_address (other.server);
  assert_fails (mock, mock->location);
  g_assert_cmpint (other.n_requests, ==, 0);
  stop_mock (&other, NULL);
}

static void
test_catching_up (Mock *mock, gconstpointer data)
{
  g_autoptr (PlumbPrometheusFeed) feed = new_feed (mock, "load", TOKEN);
  g_autoptr (PlumbSamples) first = plumb_prometheus_feed_read (feed, NULL, NULL);
  g_autoptr (PlumbSamples) later = NULL;

  fail_next (mock, PLUMB_PROMETHEUS_MAX_RETRIES + 1, SOUP_STATUS_SERVICE_UNAVAILABLE, "");
  g_assert_null (plumb_prometheus_feed_read (feed, NULL, NULL));
  mock->now += 20;

  later = plumb_prometheus_feed_read (feed, NULL, NULL);
  plumb_test_assert_series (first, "load", "2026-03-14T12:00:00Z=0 +10=10 +10=20");
  plumb_test_assert_series (later, "load", "2026-03-14T12:00:30Z=30 +10=40 +10=50 +10=60");
}

static void
test_follow_command (Mock *mock, gconstpointer data)
{
  g_autofree char *program = plumb_helper_get_path ("plumbline-cli");
  g_autoptr (GSubprocess) process =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                        program, "fetch", plumb_test_server_get_address (mock->server), "-q",
                        "accepted", "--follow", "--last=10s", "--interval=100ms", NULL);
  g_autoptr (GDataInputStream) output =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (process));
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (PlumbSamples) samples = NULL;

  for (int i = 0; i < 3; i++)
    {
      g_autofree char *line = g_data_input_stream_read_line (output, NULL, NULL, NULL);

      g_string_append_printf (text, "%s\n", line);
    }

  /* It must end by itself once nobody reads. */
  g_input_stream_close (G_INPUT_STREAM (output), NULL, NULL);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));

  bytes = g_bytes_new (text->str, text->len);
  samples = plumb_import_bytes ("-", bytes, NULL, NULL, NULL, NULL);
  plumb_test_assert_series (samples, "accepted", "2026-03-14T12:00:00Z=0 +10=10 +10=20 +10=30");
  g_assert_cmpint (plumb_samples_get (samples, 0)->kind, ==, PLUMB_KIND_COUNTER);
  plumb_test_assert_note (samples, "a store is away");
}

static void
assert_run (PlumbTestRun *run, int status, const char *message)
{
  if (run->status != status || strstr (run->errors, message) == NULL)
    g_error ("Status %d: %s", run->status, run->errors);

  plumb_test_run_free (run);
}

static void
test_missing_tenant (Mock *mock, gconstpointer data)
{
  fail_next (mock, 1, SOUP_STATUS_UNAUTHORIZED, "no org id\n");
  assert_run (
      plumb_test_cli ("fetch", plumb_test_server_get_address (mock->server), "-q", "load", NULL), 2,
      "Use --tenant=ID");
}

static void
test_remembered_query (Mock *mock, gconstpointer data)
{
  const char *address = plumb_test_server_get_address (mock->server);
  g_autofree char *project = plumb_test_file ("shop.plumb", NULL);
  g_autofree char *output = plumb_test_file ("out.jsonl", NULL);
  g_autoptr (PlumbState) empty = plumb_state_new ();
  g_autoptr (PlumbState) state = NULL;
  const PlumbPrometheusQuery *query;
  g_autofree char *stored = NULL;
  gsize size;

  mock->needs_token = TRUE;
  g_assert_true (plumb_state_save (empty, project, NULL, NULL));
  assert_run (plumb_test_cli ("fetch", address, "-q", "load", "--tenant=shop", NULL), 2,
              "asks for a password");
  assert_run (plumb_test_cli ("fetch", address, "-q", "load", "-o", project, NULL), 2, "--force");
  assert_run (plumb_test_cli ("fetch", address, "-q", "load", "--bearer", "--tenant=shop",
                              "--last=1m", "-o", output, "--remember", project, NULL),
              0, "Fetched 1 metric");

  mock->n_requests = 0;
  state = plumb_state_load (project, NULL, NULL);
  query = plumb_state_get (state, &plumb_part_prometheus_query);
  g_assert_cmpstr (query->address, ==, address);
  g_assert_cmpfloat (query->last_seconds, ==, 60);
  g_assert_true (g_file_get_contents (project, &stored, &size, NULL));
  g_assert_null (memmem (stored, size, TOKEN, strlen (TOKEN)));

  /* The environment's token does not go to an address that only the project names. */
  assert_run (plumb_test_cli ("fetch", "--project", project, NULL), 2,
              "also give the server’s URL");
  g_assert_cmpint (mock->n_requests, ==, 0);
  assert_run (plumb_test_cli ("fetch", address, "--project", project, "-o", output, NULL), 0,
              "Fetched 1 metric");
}

int
main (int argc, char **argv)
{
  g_setenv ("PLUMBLINE_PROMETHEUS_TOKEN", TOKEN, TRUE);

  /* Keeps the test away from the user's keyring. */
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_test_init (&argc, &argv, NULL);

  g_test_add ("/client/kinds-and-warnings", Mock, NULL, start_mock, test_kinds_and_warnings,
              stop_mock);
  g_test_add ("/client/retries", Mock, NULL, start_mock, test_retries, stop_mock);
  g_test_add ("/client/query-limits", Mock, NULL, start_mock, test_query_limits, stop_mock);
  g_test_add ("/client/timeout", Mock, NULL, start_mock, test_timeout, stop_mock);
  g_test_add ("/client/whole-steps", Mock, NULL, start_mock, test_whole_steps, stop_mock);
  g_test_add ("/client/slow-chunks/silent", Mock, NULL, start_mock, test_slow_chunks, stop_mock);
  g_test_add ("/client/slow-chunks/refused", Mock, "{\"errorType\":\"timeout\"}", start_mock,
              test_slow_chunks, stop_mock);
  g_test_add ("/client/large-chunks/refused", Mock,
              "{\"error\":\"failed to send samples: limit 300 violated (got 360)\"}", start_mock,
              test_slow_chunks, stop_mock);
  g_test_add ("/client/large-chunks/left-out", Mock,
              "{\"data\":{\"result\":[]},\"warnings\":[\"a store exceeded chunks limit\"]}",
              start_mock, test_slow_chunks, stop_mock);
  g_test_add ("/client/partial-answer", Mock, NULL, start_mock, test_partial_answer, stop_mock);
  g_test_add ("/client/echoed-secrets", Mock, NULL, start_mock, test_echoed_secrets, stop_mock);
  g_test_add ("/client/missing-tenant", Mock, NULL, start_mock, test_missing_tenant, stop_mock);
  g_test_add ("/client/cancel", Mock, NULL, start_mock, test_cancel, stop_mock);
  g_test_add ("/client/redirects", Mock, NULL, start_mock, test_redirects, stop_mock);
  g_test_add ("/client/catching-up", Mock, NULL, start_mock, test_catching_up, stop_mock);
  g_test_add ("/client/follow-command", Mock, NULL, start_mock, test_follow_command, stop_mock);
  g_test_add ("/client/remembered-query", Mock, NULL, start_mock, test_remembered_query, stop_mock);

  return g_test_run ();
}
