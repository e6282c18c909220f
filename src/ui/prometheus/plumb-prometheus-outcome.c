/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/prometheus/plumb-prometheus-outcome.h"

#include <glib/gi18n.h>

#include "ui/shell/plumb-shell.h"

#define MAX_NOTES_SHOWN 4

/* A server answers with success even when part of its data was out of reach. */
static void
show_notes (GtkWidget *window, const PlumbPrometheusJob *job)
{
  const GPtrArray *notes = job->fetched->notes;
  g_autoptr (GString) body = g_string_new (NULL);
  GtkWidget *dialog;

  for (guint i = 0; i < MIN (notes->len, MAX_NOTES_SHOWN); i++)
    g_string_append_printf (body, "%s\n\n", (const char *) g_ptr_array_index (notes, i));
  if (notes->len > MAX_NOTES_SHOWN)
    g_string_append_printf (body,
                            ngettext ("There is %u more note.\n\n", "There are %u more notes.\n\n",
                                      notes->len - MAX_NOTES_SHOWN),
                            notes->len - MAX_NOTES_SHOWN);
  if (job->keyring_error != NULL)
    g_string_append_printf (body, _ ("The password or token could not be kept in the keyring: %s"),
                            job->keyring_error->message);

  if (body->len == 0)
    return;

  dialog = adw_message_dialog_new (GTK_WINDOW (window), _ ("Fetched With Notes"),
                                   g_strchomp (body->str));
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

void
plumb_prometheus_outcome_show (GtkWidget *window, PlumbPrometheusJob *job)
{
  PlumbProject *project = plumb_shell_get_project (window);
  guint n_metrics = job->fetched->series->len;

  if (project == NULL)
    return;

  plumb_prometheus_job_apply (job, project);
  plumb_shell_show_view (window, job->purpose == PLUMB_PROMETHEUS_LEARN ? "metrics" : "faults");
  plumb_shell_toast_edit (window, ngettext ("Fetched %u metric", "Fetched %u metrics", n_metrics),
                          n_metrics);
  show_notes (window, job);
}
