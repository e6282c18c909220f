/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/plumb-test-prometheus.h"

#include <libsoup/soup.h>
#include <signal.h>
#include <sys/prctl.h>

static void
die_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

static GSubprocess *
spawn (const PlumbTestPrometheus *self, const char *command)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_auto (GStrv) words = g_strsplit (command, " ", -1);
  g_autoptr (GError) error = NULL;
  GSubprocess *process;

  g_subprocess_launcher_set_cwd (launcher, self->folder);
  g_subprocess_launcher_set_child_setup (launcher, die_with_parent, NULL, NULL);
  process = g_subprocess_launcher_spawnv (launcher, (const char *const *) words, &error);
  g_assert_no_error (error);

  return process;
}

static GDataInputStream *
open_log (const PlumbTestPrometheus *self)
{
  GDataInputStream *log = g_data_input_stream_new (g_subprocess_get_stdout_pipe (self->process));

  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (log), FALSE);

  return log;
}

/* VictoriaMetrics does not say which port it got, so it is given one. The socket keeps others from
 * being given the same, yet lets the server bind it, since it does not listen. */
static GSocket *
reserve_port (guint *port)
{
  GSocket *socket = g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
  g_autoptr (GSocketAddress) any = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) bound = NULL;

  g_assert_true (g_socket_bind (socket, any, TRUE, NULL));
  bound = g_socket_get_local_address (socket, NULL);
  *port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound));

  return socket;
}

static gboolean
post (const PlumbTestPrometheus *self, const char *path, const char *text)
{
  g_autoptr (SoupSession) session = soup_session_new_with_options ("proxy-resolver", NULL, NULL);
  g_autofree char *address = g_strdup_printf ("http://127.0.0.1:%u%s", self->port, path);
  g_autoptr (SoupMessage) message = soup_message_new ("POST", address);
  g_autoptr (GBytes) body = g_bytes_new (text, strlen (text));
  g_autoptr (GBytes) answer = NULL;

  soup_message_set_request_body_from_bytes (message, "text/plain", body);
  answer = soup_session_send_and_read (session, message, NULL, NULL);

  return answer != NULL && SOUP_STATUS_IS_SUCCESSFUL (soup_message_get_status (message));
}

static void
wait_for_post (const PlumbTestPrometheus *self, const char *path)
{
  while (!post (self, path, ""))
    {
      g_assert_nonnull (g_subprocess_get_identifier (self->process));
      g_usleep (G_USEC_PER_SEC / 100);
    }
}

PlumbTestPrometheus *
plumb_test_prometheus_new (void)
{
  PlumbTestPrometheus *self = g_new0 (PlumbTestPrometheus, 1);

  self->folder = g_dir_make_tmp ("plumbline-prometheus-XXXXXX", NULL);
  g_assert_nonnull (self->folder);

  return self;
}

void
plumb_test_prometheus_stop (PlumbTestPrometheus *self)
{
  if (self->process == NULL)
    return;

  g_subprocess_force_exit (self->process);
  g_subprocess_wait (self->process, NULL, NULL);
  g_clear_object (&self->process);
}

void
plumb_test_prometheus_free (PlumbTestPrometheus *self)
{
  g_autofree char *removal = g_strconcat ("rm -r ../", strrchr (self->folder, '/') + 1, NULL);

  plumb_test_prometheus_stop (self);
  g_clear_object (&self->reservation);
  plumb_test_prometheus_run (self, removal);
  g_free (self->folder);
  g_free (self);
}

void
plumb_test_prometheus_write (PlumbTestPrometheus *self, const char *name, const char *content)
{
  g_autofree char *path = g_build_filename (self->folder, name, NULL);

  g_assert_true (g_file_set_contents (path, content, -1, NULL));
}

void
plumb_test_prometheus_run (PlumbTestPrometheus *self, const char *command)
{
  g_autoptr (GSubprocess) process = spawn (self, command);
  g_autofree char *output = NULL;

  if (!g_subprocess_communicate_utf8 (process, NULL, NULL, &output, NULL, NULL)
      || !g_subprocess_get_successful (process))
    g_error ("%s: %s", command, output);
}

void
plumb_test_prometheus_start (PlumbTestPrometheus *self, const char *samples, const char *flags)
{
  g_autofree char *text = g_strconcat (samples, "# EOF\n", NULL);
  g_autofree char *command =
      g_strjoin (" ",
                 "prometheus --config.file=prometheus.yml --web.listen-address=127.0.0.1:0 "
                 "--storage.tsdb.path=data --storage.tsdb.retention.time=100y",
                 flags, NULL);
  g_autoptr (GDataInputStream) log = NULL;
  gboolean is_ready = FALSE;

  plumb_test_prometheus_write (self, "prometheus.yml", "");
  plumb_test_prometheus_write (self, "metrics.txt", text);
  plumb_test_prometheus_run (self, "promtool tsdb create-blocks-from openmetrics metrics.txt data");
  self->process = spawn (self, command);
  log = open_log (self);

  while (self->port == 0 || !is_ready)
    {
      g_autofree char *line = g_data_input_stream_read_line (log, NULL, NULL, NULL);

      g_assert_nonnull (line);
      is_ready |= strstr (line, "Server is ready") != NULL;
      if (strstr (line, "Listening on") != NULL)
        self->port = g_ascii_strtoull (strrchr (line, ':') + 1, NULL, 10);
    }
}

void
plumb_test_prometheus_start_victoria (PlumbTestPrometheus *self, const char *samples)
{
  g_autoptr (GSocket) reservation = reserve_port (&self->port);
  g_autofree char *command = g_strdup_printf (
      "victoria-metrics -httpListenAddr=127.0.0.1:%u -storageDataPath=data -loggerLevel=ERROR",
      self->port);

  self->process = spawn (self, command);
  wait_for_post (self, "/health");

  g_assert_true (post (self, "/api/v1/import/prometheus", samples));
  g_assert_true (post (self, "/internal/force_flush", ""));
}

void
plumb_test_prometheus_start_alertmanager (PlumbTestPrometheus *self, const char *receiver)
{
  g_autofree char *config = g_strdup_printf (
      "route: {receiver: test, group_by: ['...'], group_wait: 1ms, group_interval: 50ms}\n"
      "receivers: [{name: test, webhook_configs: [{url: '%s'}]}]\n",
      receiver);
  g_autofree char *command = NULL;

  if (self->reservation == NULL)
    self->reservation = reserve_port (&self->port);

  /* Without an empty address for the cluster, it would listen on every interface. */
  command = g_strdup_printf (
      "prometheus-alertmanager --config.file=alertmanager.yml --storage.path=data "
      "--web.listen-address=127.0.0.1:%u --cluster.listen-address= --log.level=error",
      self->port);
  plumb_test_prometheus_write (self, "alertmanager.yml", config);
  self->process = spawn (self, command);
  wait_for_post (self, "/-/reload");
}
