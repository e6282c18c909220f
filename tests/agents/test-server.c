/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a real server passes on, keeps and refuses. */

#include "config.h"

#include "jobs/agents/plumb-event-stream.h"
#include "jobs/agents/plumb-exchange.h"
#include "jobs/agents/plumb-nats.h"
#include "jobs/logs/plumb-log-reader.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-grid.h"
#include "support/plumb-test-site.h"

static char *
strip_revision (const char *posting)
{
  g_autoptr (GRegex) revision = g_regex_new ("\"revision\":\\d+|\\n", 0, 0, NULL);

  return g_regex_replace_literal (revision, posting, -1, 0, "", 0, NULL);
}

/* No user, certificate name or id that the readers find is in @text. */
static void
assert_anonymous (const PlumbEvent *event, gpointer text)
{
  const PlumbSlice secrets[] = { event->job, event->alias, event->grid_job,
                                 event->values[PLUMB_FIELD_USER] };

  for (gsize i = 0; i < G_N_ELEMENTS (secrets); i++)
    if (secrets[i].length > 0)
      g_assert_null (memmem (text, strlen (text), secrets[i].data, secrets[i].length));
}

static void
test_privacy (void)
{
  g_autoptr (PlumbTestNats) server = plumb_test_nats_new (NULL);
  g_autofree char *config = plumb_test_site_write_config ("north", server, "");
  g_auto (PlumbNats) listener = { NULL };
  g_autoptr (natsMsg) message = NULL, other = NULL;
  g_autofree char *preview = NULL, *expected = NULL, *seen = NULL;
  natsSubscription *subscription;

  g_assert_true (plumb_nats_open (&listener, &(PlumbServer){ server->address }, NULL));
  g_assert_cmpint (natsConnection_SubscribeSync (&subscription, listener.connection, "$KV.>"), ==,
                   NATS_OK);
  g_assert_cmpint (natsConnection_Flush (listener.connection), ==, NATS_OK);

  plumb_test_site_write_logs ("logs", 4);
  g_free (plumb_test_site_run ("sentinel", config, "--once"));
  preview = plumb_test_site_run ("preview", config, "--json");
  g_free (plumb_test_site_run ("manager", config, "--once"));

  g_assert_cmpint (natsSubscription_NextMsg (&message, subscription, 60000), ==, NATS_OK);
  g_assert_cmpint (natsSubscription_NextMsg (&other, subscription, 100), ==, NATS_TIMEOUT);
  natsSubscription_Destroy (subscription);

  expected = strip_revision (preview);
  seen = strip_revision (natsMsg_GetData (message));
  g_assert_cmpstr (seen, ==, expected);
  g_assert_nonnull (strstr (seen, "queue:long"));
  g_assert_null (strstr (seen, "\"private\""));

  for (guint i = 0; i < PLUMB_TEST_GRID_N_LOGS; i++)
    {
      g_autofree char *path = plumb_test_site_path ("logs", plumb_test_grid_log_names[i]);
      g_autoptr (PlumbInput) input = plumb_input_open (path, NULL, NULL);
      g_autoptr (PlumbLogSummary) summary = plumb_log_read (
          input, &(PlumbLogOptions){ NULL }, assert_anonymous, seen, NULL, NULL, NULL);

      g_assert_cmpuint (summary->n_events, >, 0);
    }
}

static PlumbServer
log_in (const PlumbTestNats *server, const char *user)
{
  return (PlumbServer){ g_strdup (server->address), g_strdup (user),
                        g_strconcat ("secret-of-", user, NULL) };
}

static void
test_rights (void)
{
  g_autoptr (PlumbTestNats) server = plumb_test_site_start_server ();
  g_autofree char *north = plumb_test_site_write_config ("north", server, "");
  g_autofree char *south = plumb_test_site_write_config ("south", server, "");
  g_auto (PlumbServer) as_north = log_in (server, "north");
  g_auto (PlumbServer) as_viewer = log_in (server, "viewer");
  g_autoptr (PlumbExchange) peer = plumb_nats_models_open (&as_north, NULL);
  g_autoptr (PlumbExchange) viewer = plumb_nats_models_open (&as_viewer, NULL);
  g_autoptr (GBytes) other = g_bytes_new_static ("{}", 2);
  g_autoptr (GBytes) before = NULL, after = NULL;
  g_auto (PlumbNats) nats = { NULL };
  jsOptions imported = { .Prefix = "plumbline.models" };
  g_autoptr (natsMsg) events = NULL;

  plumb_test_site_write_logs ("logs", 5);
  g_free (plumb_test_site_run ("sentinel", south, "--once"));
  g_free (plumb_test_site_run ("manager", south, "--once"));
  before = peer->read (peer, "south", NULL);
  g_assert_cmpuint (g_bytes_get_size (before), >, 1000);

  g_assert_true (peer->publish (peer, "north", other, NULL));
  g_assert_false (peer->publish (peer, "south", other, NULL));
  g_assert_false (viewer->publish (viewer, "south", other, NULL));
  plumb_test_site_assert_fails ("manager", north, "--dismiss=south", "south: ");

  g_assert_true (plumb_nats_open (&nats, &as_north, NULL));
  for (guint i = 0; i < 2; i++)
    {
      jsOptions *api = i == 0 ? NULL : &imported;

      g_assert_cmpint (js_PurgeStream (nats.context, "KV_plumbline-south", api, NULL), !=, NATS_OK);
      g_assert_cmpint (js_DeleteStream (nats.context, "KV_plumbline-south", api, NULL), !=,
                       NATS_OK);
      g_assert_cmpint (js_GetMsg (&events, nats.context, "plumbline-events-south", 1, api, NULL),
                       !=, NATS_OK);
    }

  after = viewer->read (viewer, "south", NULL);
  g_assert_true (g_bytes_equal (before, after));

  g_free (plumb_test_file ("north", "a wrong password"));
  plumb_test_site_assert_fails ("sentinel", north, NULL, "refused the credentials");
  plumb_test_site_assert_fails ("manager", north, NULL, "refused the credentials");
}

static void
test_tls (void)
{
  g_autofree char *folder = plumb_test_file ("", NULL);
  g_autofree char *text = g_strdup_printf (
      "listen: $PLUMBLINE_LISTEN\njetstream { store_dir: $PLUMBLINE_STORE }\n"
      "tls { cert_file: \"%s/crt\", key_file: \"%s/key\", ca_file: \"%s/crt\", verify: true, timeout: 30 }\n",
      folder, folder, folder);
  g_autofree char *configuration = plumb_test_file ("tls.conf", text);
  g_auto (GStrv) argv = g_strsplit (
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=DNS:localhost -keyout key -out crt",
      " ", -1);
  g_autoptr (PlumbTestNats) server = NULL;
  static const struct
  {
    const char *host;
    const char *keys;
    int status;
  } cases[] = {
    { "localhost", "ca-file=crt\ncertificate-file=crt\nkey-file=key", 0 },
    { "127.0.0.1", "ca-file=crt\ncertificate-file=crt\nkey-file=key", 2 },
    { "localhost", "certificate-file=crt\nkey-file=key", 2 },
    { "localhost", "ca-file=crt", 2 },
  };

  g_assert_true (g_spawn_sync (folder, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                               NULL, NULL, NULL, NULL, NULL, NULL));
  server = plumb_test_nats_new (configuration);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *models = g_strdup_printf ("[Models]\nserver=tls://%s:%d\n%s\n",
                                                 cases[i].host, server->port, cases[i].keys);
      g_autofree char *config = plumb_test_site_write_config ("west", NULL, models);
      g_autoptr (PlumbTestRun) run =
          plumb_test_cli ("agent", "manager", "--once", "--config", config, NULL);

      g_assert_cmpint (run->status, ==, cases[i].status);
    }
}

static gboolean
is_empty (PlumbEventStream *stream)
{
  guint64 first, last;

  g_assert_true (stream->get_range (stream, &first, &last, NULL));
  return first > last;
}

static void
test_stream (void)
{
  g_autoptr (PlumbTestNats) server = plumb_test_site_start_server ();
  g_auto (PlumbServer) as_north = log_in (server, "north");
  g_autoptr (PlumbEventStream) sender =
      plumb_nats_events_open (&as_north, "north", 3600, PLUMB_STREAM_SEND, NULL);
  g_autoptr (PlumbEventStream) manager = NULL;
  g_autoptr (GBytes) batch = g_bytes_new_static ("{}", 2);
  guint64 number = 0;

  /* A batch that is sent again, because its answer was lost, is not stored again. */
  for (guint64 i = 0; i < 2; i++)
    {
      g_assert_true (sender->append (sender, "log", batch, &number, NULL));
      g_assert_false (sender->append (sender, "log", batch, &(guint64){ i }, NULL));
    }
  g_assert_cmpuint (number, ==, 2);
  g_assert_false (is_empty (sender));

  manager = plumb_nats_events_open (&as_north, "north", 1, PLUMB_STREAM_MANAGE, NULL);
  plumb_test_wait_until (is_empty (manager));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/server/privacy", test_privacy);
  g_test_add_func ("/server/rights", test_rights);
  g_test_add_func ("/server/tls", test_tls);
  g_test_add_func ("/server/stream", test_stream);

  return g_test_run ();
}
