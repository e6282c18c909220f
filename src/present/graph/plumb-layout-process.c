/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-layout-process.h"

#include <errno.h>
#include <gio/gunixoutputstream.h>
#include <sys/mman.h>

#include "base/plumb-error.h"
#include "base/plumb-helper.h"
#include "present/graph/plumb-layout-protocol.h"

typedef struct
{
  GSubprocess *process;
  GAsyncResult *result;
  gboolean is_late;
} Run;

/* The request goes through a file in memory, because writing to the pipe of a program that has
 * crashed would raise SIGPIPE. */
static GSubprocess *
spawn (GVariant *request, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autofree char *program = plumb_helper_get_path ("plumbline-layout");
  g_autoptr (GOutputStream) stream = NULL;
  int input = memfd_create ("layout", MFD_CLOEXEC);

  if (input < 0)
    {
      plumb_error_set_errno (error);
      return NULL;
    }

  g_subprocess_launcher_take_stdin_fd (launcher, input);
  stream = g_unix_output_stream_new (input, FALSE);
  if (g_variant_get_size (request) > 0
      && !g_output_stream_write_all (stream, g_variant_get_data (request),
                                     g_variant_get_size (request), NULL, NULL, error))
    return NULL;

  return g_subprocess_launcher_spawn (launcher, error, program, NULL);
}

static void
on_finished (GObject *source, GAsyncResult *result, gpointer user_data)
{
  ((Run *) user_data)->result = g_object_ref (result);
}

static gboolean
on_deadline (gpointer user_data)
{
  Run *run = user_data;

  run->is_late = TRUE;
  g_subprocess_force_exit (run->process);
  return G_SOURCE_REMOVE;
}

static void
on_cancelled (GCancellable *cancellable, GSubprocess *process)
{
  g_subprocess_force_exit (process);
}

static void
wait_for_end (Run *run, double deadline_seconds, GCancellable *cancellable)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (GSource) deadline = g_timeout_source_new (deadline_seconds * 1000);
  gulong handler = 0;

  if (cancellable != NULL)
    handler = g_cancellable_connect (cancellable, G_CALLBACK (on_cancelled), run->process, NULL);

  g_main_context_push_thread_default (context);
  g_source_set_callback (deadline, on_deadline, run, NULL);
  g_source_attach (deadline, context);
  g_subprocess_communicate_async (run->process, NULL, NULL, on_finished, run);
  while (run->result == NULL)
    g_main_context_iteration (context, TRUE);
  g_source_destroy (deadline);
  g_main_context_pop_thread_default (context);

  g_cancellable_disconnect (cancellable, handler);
}

GVariant *
plumb_layout_process_run (GVariant *request,
                          double deadline_seconds,
                          GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (GSubprocess) process = spawn (request, error);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GBytes) output = NULL;
  Run run = { process };

  if (process == NULL)
    return NULL;

  wait_for_end (&run, deadline_seconds, cancellable);
  result = run.result;
  if (!g_subprocess_communicate_finish (process, result, &output, NULL, error)
      || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  if (run.is_late)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, g_strerror (ETIMEDOUT));
      return NULL;
    }
  if (!g_spawn_check_wait_status (g_subprocess_get_status (process), error))
    return NULL;

  return g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (PLUMB_LAYOUT_REPLY_TYPE), output, FALSE));
}
