/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-detect-follow.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <stdio.h>

#include "base/plumb-error.h"
#include "cli/plumb-option-arguments.h"

typedef struct
{
  PlumbFeed *feed;
  PlumbFollower *follower;
  const PlumbIncidentOutput *output;
  gboolean has_found, is_stalled, is_over;
} Session;

static void
print_event (Session *self, const char *event, const PlumbIncident *incident)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "event", event);

  if (incident != NULL)
    {
      plumb_json_add_int (json, "incident", incident->number);
      plumb_incident_output_write (self->output, incident, json);
    }
  else
    plumb_json_add_double (json, "time", (double) g_get_real_time () / G_USEC_PER_SEC);

  plumb_json_end_object (json);
  plumb_command_print_json (json);

  self->has_found = TRUE;
  self->is_over |= fflush (stdout) != 0;
}

static void
on_incident (PlumbIncident *incident, gpointer user_data)
{
  print_event (user_data, incident->is_open ? "open" : "close", incident);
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

static void
report_coverage (Session *self)
{
  const PlumbCoverage *coverage = plumb_follower_get_coverage (self->follower);
  g_autofree char *text = plumb_coverage_to_text (coverage);

  plumb_command_note ("%s", text);
  self->has_found |= coverage->missing->len > 0;
}

/* Once data has been checked, one bad batch must not end the watch: its rows count as a gap. */
static gboolean
take_batch (Session *self, GError **error)
{
  gboolean had_begun = plumb_follower_get_coverage (self->follower) != NULL;
  g_autoptr (GError) failure = NULL;
  g_autoptr (PlumbSamples) batch = plumb_feed_read (self->feed, NULL, &failure);
  double step_seconds = self->output->watch->network->table->step_seconds;

  if (self->is_stalled != plumb_feed_is_stalled (self->feed, step_seconds))
    {
      self->is_stalled = !self->is_stalled;
      print_event (self, self->is_stalled ? "stall" : "resume", NULL);
    }

  if (batch != NULL && plumb_follower_push (self->follower, batch, &failure) && !had_begun
      && plumb_follower_get_coverage (self->follower) != NULL)
    report_coverage (self);

  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CLOSED))
    self->is_over = TRUE;
  else if (failure != NULL && had_begun)
    {
      plumb_command_note ("%s", failure->message);
      plumb_option_arguments_advise_on (failure);
    }
  else if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  g_main_context_iteration (NULL, batch == NULL && !self->is_over);

  return TRUE;
}

static gboolean
run (Session *self, GError **error)
{
  guint sources[] = {
    g_unix_signal_add (SIGINT, on_signal, self),
    g_unix_signal_add (SIGTERM, on_signal, self),
    g_timeout_add (plumb_feed_get_interval (self->feed) * 1000, wake_up, NULL),
  };
  gboolean is_sound = TRUE;

  while (is_sound && !self->is_over)
    is_sound = take_batch (self, error);

  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    g_source_remove (sources[i]);

  return is_sound;
}

PlumbExit
plumb_detect_follow (PlumbFeed *feed,
                     PlumbWatch *watch,
                     PlumbRecipe *recipe,
                     const PlumbIncidentOutput *output,
                     GError **error)
{
  Session self = { .feed = feed, .output = output };
  g_autoptr (PlumbFollower) follower = plumb_follower_new (watch, recipe, on_incident, &self);

  self.follower = follower;
  if (!run (&self, error))
    return PLUMB_EXIT_FAILED;

  if (plumb_follower_get_coverage (follower) == NULL)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, _ ("%s gave too few rows to check"),
                   plumb_feed_get_name (feed));
      return PLUMB_EXIT_FAILED;
    }

  plumb_follower_finish (follower);

  return self.has_found ? PLUMB_EXIT_FOUND : PLUMB_EXIT_DONE;
}
