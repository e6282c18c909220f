/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/faults/plumb-fault-actions.h"

#include <glib/gi18n.h>

#include "metrics/faults/incidents/plumb-replay.h"
#include "metrics/faults/scoring/plumb-validation.h"
#include "present/text/plumb-incident-words.h"
#include "project/faults/plumb-fault-parts.h"
#include "project/faults/plumb-following.h"
#include "ui/import/plumb-import-actions.h"
#include "ui/shell/plumb-file-dialog.h"
#include "ui/shell/plumb-shell.h"

typedef struct
{
  PlumbState *state;
  PlumbSamples *samples;
} Request;

static void
check_samples (GtkWidget *widget, PlumbSamples *samples)
{
  plumb_project_edit (plumb_shell_get_project (widget), _ ("Check New Data"),
                      &plumb_part_checked_samples, plumb_samples_ref (samples));
}

static void
on_checked_files_chosen (GtkWidget *widget, const char *const *paths, gpointer user_data)
{
  plumb_import_files (widget, plumb_shell_get_project (widget), paths, check_samples);
}

void
plumb_fault_actions_check (GtkWidget *widget)
{
  plumb_file_dialog_open (widget, _ ("Check New Data"), PLUMB_CHOOSE_FILES, on_checked_files_chosen,
                          NULL, NULL);
}

static void
on_followed_file_chosen (GtkWidget *widget, const char *const *paths, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbFeed) feed = plumb_feed_new_for_file (paths[0], NULL, &error);

  if (feed != NULL)
    plumb_following_start (plumb_following_get (plumb_shell_get_project (widget)), feed);
  else
    plumb_shell_show_error (widget, _ ("Cannot Follow the File"), error);
}

void
plumb_fault_actions_follow (GtkWidget *widget)
{
  plumb_file_dialog_open (widget, _ ("Follow a File"), PLUMB_CHOOSE_FILE, on_followed_file_chosen,
                          NULL, NULL);
}

static void
request_free (gpointer data)
{
  Request *request = data;

  plumb_state_free (request->state);
  plumb_samples_unref (request->samples);
  g_free (request);
}

static gpointer
validate (gpointer data, const PlumbMonitor *monitor, GError **error)
{
  const Request *request = data;
  g_autoptr (PlumbTable) table = NULL;
  PlumbNetwork *network;

  if (!plumb_state_settle (request->state, &plumb_part_network, monitor, error))
    return NULL;

  network = plumb_state_get (request->state, &plumb_part_network);
  table = plumb_replay (network->table, plumb_state_get (request->state, &plumb_part_recipe),
                        request->samples, monitor, error);
  if (table == NULL)
    return NULL;

  return plumb_validate (
      network, table, plumb_state_get (request->state, &plumb_part_learn_options), monitor, error);
}

static void
on_validated (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PlumbProject *project = PLUMB_PROJECT (source);
  g_autoptr (GtkWidget) widget = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbValidation) validation = plumb_project_run_finish (project, result, &error);
  g_autofree char *summary = NULL;

  if (validation == NULL)
    {
      plumb_shell_show_error (widget, _ ("Cannot Validate the Invariants"), error);
      return;
    }

  summary = plumb_validation_describe (validation);
  if (validation->failed->len == 0)
    {
      plumb_shell_toast (widget, "%s", summary);
      return;
    }

  plumb_project_edit (
      project, _ ("Retire Invariants"), &plumb_part_network_edits,
      plumb_validation_retire (validation, plumb_project_get (project, &plumb_part_network_edits)));
  plumb_shell_toast_edit (widget, "%s", summary);
}

static void
validate_samples (GtkWidget *widget, PlumbSamples *samples)
{
  PlumbProject *project = plumb_shell_get_project (widget);
  Request *request;

  if (plumb_project_get (project, &plumb_part_samples) == NULL)
    return;

  request = g_new (Request, 1);
  *request = (Request){ plumb_project_copy_state (project), plumb_samples_ref (samples) };
  plumb_project_run_async (project, validate, request, request_free,
                           (GDestroyNotify) plumb_validation_free, on_validated,
                           g_object_ref (widget));
}

static void
on_healthy_files_chosen (GtkWidget *widget, const char *const *paths, gpointer user_data)
{
  plumb_import_files (widget, plumb_shell_get_project (widget), paths, validate_samples);
}

void
plumb_fault_actions_validate (GtkWidget *widget)
{
  plumb_file_dialog_open (widget, _ ("Validate With Healthy Data"), PLUMB_CHOOSE_FILES,
                          on_healthy_files_chosen, NULL, NULL);
}

void
plumb_fault_actions_notify (GtkWidget *widget,
                            const PlumbDetection *detection,
                            const PlumbIncident *incident)
{
  g_autofree char *title = g_strdup_printf (_ ("Incident in %s"), detection->source);
  g_autofree char *symptom = plumb_suspect_describe (plumb_incident_get_suspect (incident, 0));
  const char *name = plumb_incident_get_suspect_name (incident, detection->watch, 0);
  g_autofree char *body = g_strdup_printf (
      "%s\n%s", plumb_notes_get_name (plumb_shell_get_notes (widget), name), symptom);
  g_autoptr (GNotification) notification = g_notification_new (title);

  g_notification_set_body (notification, body);
  g_notification_set_priority (notification, G_NOTIFICATION_PRIORITY_HIGH);

  /* With the same id, each notification replaces the one before, so that they do not pile up. */
  g_application_send_notification (g_application_get_default (), "incident", notification);
  plumb_shell_toast (widget, "%s", title);
}
