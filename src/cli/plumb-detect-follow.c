/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-detect-follow.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

#include "base/plumb-error.h"
#include "cli/plumb-incident-alerts.h"
#include "cli/plumb-option-arguments.h"
#include "metrics/faults/following/plumb-checkpoint.h"
#include "project/plumb-state-file.h"

#define PASSWORD_VARIABLE "PLUMBLINE_ALERTMANAGER_PASSWORD"
#define TOKEN_VARIABLE "PLUMBLINE_ALERTMANAGER_TOKEN"

/* The state is also saved after each event. A crash only costs reading this much again. */
#define SAVE_INTERVAL_USEC (5 * G_TIME_SPAN_MINUTE)

typedef struct
{
  const PlumbFollowRequest *request;
  PlumbFeed *feed;
  PlumbFollower *follower;
  PlumbIncidentAlerts alerts;
  PlumbFileTag state_tag;
  gint64 next_save_usec;
  gboolean has_read, has_found, is_stalled, is_over;
} Session;

static void
clear_session (Session *self)
{
  g_clear_pointer (&self->feed, plumb_feed_unref);
  plumb_follower_free (self->follower);
  plumb_outbox_free (self->alerts.outbox);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Session, clear_session)

static void
print_event (Session *self, const char *event, const PlumbIncident *incident)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "event", event);

  if (incident != NULL)
    {
      plumb_json_add_int (json, "incident", incident->number);
      plumb_incident_output_write (self->request->output, incident, json);
    }
  else
    plumb_json_add_double (json, "time", (double) g_get_real_time () / G_USEC_PER_SEC);

  plumb_json_end_object (json);
  plumb_command_print_json (json);

  self->has_found = TRUE;
  self->next_save_usec = 0;
  self->is_over |= fflush (stdout) != 0;
}

static void
on_incident (PlumbIncident *incident, gpointer user_data)
{
  Session *self = user_data;

  print_event (self, incident->is_open ? "open" : "close", incident);
  if (self->request->sender != NULL)
    plumb_incident_alerts_report (&self->alerts, incident);
}

static void
on_delivery (const GError *problem)
{
  if (problem != NULL)
    plumb_command_note (_ ("Alertmanager: %s. Alerts are kept until it takes them."),
                        problem->message);
  else
    plumb_command_note (_ ("Alertmanager takes alerts again."));

  plumb_option_arguments_advise_on (problem);
}

static gboolean
on_signal (gpointer user_data)
{
  ((Session *) user_data)->is_over = TRUE;

  return G_SOURCE_CONTINUE;
}

static gboolean
wake_up (gpointer user_data)
{
  return G_SOURCE_CONTINUE;
}

static gboolean
save (Session *self, GError **error)
{
  const char *path = self->request->options->state_path;

  self->next_save_usec = g_get_monotonic_time () + SAVE_INTERVAL_USEC;

  return path == NULL
         || plumb_checkpoint_write (path, &self->state_tag, self->feed, self->follower,
                                    self->alerts.outbox, error);
}

static gboolean
restore (Session *self, const PlumbCheckpoint *checkpoint, GError **error)
{
  g_autoptr (GError) failure = NULL;

  /* A project that was learnt again must not keep its service from starting. */
  if (!plumb_tracker_restore (plumb_follower_get_tracker (self->follower), checkpoint->tracker,
                              &failure))
    plumb_command_note (_ ("%s: %s. Following keeps its place, and learns afresh."),
                        self->request->options->state_path, failure->message);

  if (!plumb_follower_restore (self->follower, checkpoint->follower, error)
      || (self->request->sender != NULL
          && !plumb_outbox_restore (self->alerts.outbox, checkpoint->alerts, error)))
    {
      g_prefix_error (error, "%s: ", self->request->options->state_path);
      return FALSE;
    }

  return TRUE;
}

/* The first save shows at once whether the state can be kept. */
static gboolean
begin (Session *self, GError **error)
{
  const PlumbFollowRequest *request = self->request;
  const char *path = request->options->state_path;
  g_autoptr (PlumbCheckpoint) checkpoint = NULL;
  GError *failure = NULL;

  if (path != NULL)
    {
      self->state_tag = plumb_file_tag_of_path (path);
      checkpoint = plumb_checkpoint_read (path, &failure);
    }

  if (!plumb_json_check (failure, error)
      || (checkpoint != NULL && !restore (self, checkpoint, error)))
    return FALSE;

  self->feed = plumb_feed_resume_file (request->input->files[0], request->input->options,
                                       checkpoint != NULL ? checkpoint->place : NULL, error);
  if (self->feed == NULL)
    return FALSE;

  plumb_feed_set_patience (self->feed, request->options->stall_seconds);
  if (isnan (plumb_follower_get_time (self->follower)))
    plumb_outbox_begin_history (self->alerts.outbox);

  return save (self, error);
}

static void
report_strays (Session *self)
{
  const PlumbStretch strays = plumb_follower_take_strays (self->follower);
  g_autofree char *text = plumb_strays_describe (&strays);

  if (text != NULL)
    plumb_command_note ("%s: %s", plumb_feed_get_name (self->feed), text);
}

static void
report_coverage (Session *self)
{
  const PlumbCoverage *coverage = plumb_follower_get_coverage (self->follower);
  g_autofree char *text = plumb_coverage_to_text (coverage);

  plumb_command_note ("%s", text);
  self->has_found |= coverage->missing->len > 0 || plumb_coverage_is_poor (coverage);
}

/* Open incidents gain suspects and severity without an event. */
static void
review (Session *self)
{
  g_autoptr (GPtrArray) incidents =
      plumb_tracker_list_open (plumb_follower_get_tracker (self->follower));
  const PlumbCoverage *coverage = plumb_follower_get_coverage (self->follower);

  self->has_found |= incidents->len > 0;
  if (self->request->sender == NULL)
    return;

  plumb_incident_alerts_set_open (&self->alerts, incidents);
  if (coverage != NULL)
    plumb_incident_alerts_set_coverage (&self->alerts, coverage);
}

static void
watch_for_stall (Session *self, gboolean has_news)
{
  double step_seconds = self->request->output->watch->network->table->step_seconds;

  if (self->is_stalled != plumb_feed_is_stalled (self->feed, step_seconds))
    {
      self->is_stalled = !self->is_stalled;
      print_event (self, self->is_stalled ? "stall" : "resume", NULL);
    }

  /* A stall from before a restart lasts until there is news. */
  if (self->request->sender != NULL && (self->is_stalled || has_news))
    plumb_incident_alerts_set_stalled (&self->alerts, plumb_feed_get_name (self->feed),
                                       self->is_stalled);
}

/* Once data has been checked, one bad batch must not end the watch: its rows count as a gap. */
static gboolean
take_batch (Session *self, gboolean *is_idle, GError **error)
{
  gboolean had_begun = !isnan (plumb_follower_get_time (self->follower));
  gboolean had_coverage = plumb_follower_get_coverage (self->follower) != NULL;
  g_autoptr (GError) failure = NULL;
  g_autoptr (PlumbSamples) batch = plumb_feed_read (self->feed, NULL, &failure);

  *is_idle = batch == NULL;
  self->has_read |= batch != NULL;
  watch_for_stall (self, batch != NULL);

  if (batch != NULL && plumb_follower_push (self->follower, batch, &failure))
    {
      if (!had_coverage && plumb_follower_get_coverage (self->follower) != NULL)
        report_coverage (self);
      report_strays (self);
      review (self);
    }

  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CLOSED))
    self->is_over = TRUE;
  else if (failure != NULL && (had_begun || had_coverage))
    {
      plumb_command_note ("%s", failure->message);
      plumb_option_arguments_advise_on (failure);
    }
  else if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  return TRUE;
}

/* A full disk must not stop the checking. */
static void
save_if_due (Session *self)
{
  g_autoptr (GError) failure = NULL;

  if (g_get_monotonic_time () >= self->next_save_usec && !save (self, &failure))
    plumb_command_note ("%s", failure->message);
}

static gboolean
run (Session *self, GError **error)
{
  guint sources[] = {
    g_unix_signal_add (SIGINT, on_signal, self),
    g_unix_signal_add (SIGTERM, on_signal, self),
    g_timeout_add (plumb_feed_get_interval (self->feed) * 1000, wake_up, NULL),
  };
  gboolean is_sound = TRUE, is_idle;

  review (self);
  while (!self->is_over && (is_sound = take_batch (self, &is_idle, error)))
    {
      save_if_due (self);
      if (is_idle && (self->has_read || self->is_stalled))
        plumb_outbox_flush (self->alerts.outbox);
      g_main_context_iteration (NULL, is_idle && !self->is_over);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    g_source_remove (sources[i]);

  /* With a state, the rows that wait for slower series are left for the next run. */
  if (is_sound && self->request->options->state_path == NULL)
    {
      plumb_follower_finish (self->follower);
      report_strays (self);
    }

  return is_sound;
}

static gboolean
run_and_alert (Session *self, GError **error)
{
  const PlumbFollowRequest *request = self->request;
  const PlumbAlertOptions *options = request->alert_options;
  PlumbHttpAuth auth = plumb_alert_options_get_server (options).auth;
  g_autofree char *secret = NULL;
  PlumbAlertmanager *alertmanager;
  gboolean is_sound;

  if (auth == PLUMB_HTTP_AUTH_BASIC
          ? !plumb_command_read_secret (options->password_file, PASSWORD_VARIABLE, &secret, error)
          : !plumb_command_read_secret (options->token_file, TOKEN_VARIABLE, &secret, error))
    return FALSE;

  alertmanager = request->sender->start (options, secret, self->alerts.outbox, on_delivery, error);
  if (alertmanager == NULL)
    return FALSE;

  is_sound = run (self, error);
  request->sender->stop (alertmanager);

  return is_sound;
}

static PlumbExit
conclude (Session *self, GError **error)
{
  guint n_lost = self->request->options->state_path == NULL
                     ? plumb_outbox_count_undelivered (self->alerts.outbox)
                     : 0;

  if (!save (self, error))
    return PLUMB_EXIT_FAILED;

  if (isnan (plumb_follower_get_time (self->follower)))
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, _ ("%s gave too few rows to check"),
                 plumb_feed_get_name (self->feed));
  else if (n_lost > 0)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_FAILED,
                   ngettext ("%u alert was not delivered, and is not kept",
                             "%u alerts were not delivered, and are not kept", n_lost),
                   n_lost);
      plumb_error_add_option (error, "state", NULL);
    }
  else
    return self->has_found ? PLUMB_EXIT_FOUND : PLUMB_EXIT_DONE;

  return PLUMB_EXIT_FAILED;
}

PlumbExit
plumb_detect_follow (const PlumbFollowRequest *request, GError **error)
{
  const PlumbState *state = request->input->state;
  g_autofree char *project_name = plumb_state_file_get_name (request->input->path);
  g_auto (Session) self = {
    request,
    .alerts = { plumb_outbox_new (), request->output, project_name,
                (const char *const *) request->alert_options->labels },
  };

  self.follower =
      plumb_follower_new (plumb_state_get (state, &plumb_part_watch),
                          plumb_state_get (state, &plumb_part_recipe), on_incident, &self);
  if (!begin (&self, error) || !(request->sender != NULL ? run_and_alert : run) (&self, error))
    return PLUMB_EXIT_FAILED;

  return conclude (&self, error);
}
