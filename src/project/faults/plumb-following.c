/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/faults/plumb-following.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/faults/following/plumb-stray-filter.h"
#include "metrics/faults/incidents/plumb-splice.h"
#include "metrics/series/plumb-spacing.h"
#include "project/faults/plumb-baseline-edits.h"

/* All that is kept is checked again after each batch, which must stay quick. */
#define MAX_KEPT_ROWS 20000
#define MIN_KEPT_ROWS 500
#define MAX_KEPT_CELLS 2e6
#define RECENT_ROWS 10

#define MIN_INTERVAL_SECONDS 0.5

struct _PlumbFollowing
{
  GObject parent_instance;

  PlumbProject *project; /* Owns this. */
  PlumbFeed *feed;
  GCancellable *cancellable;
  guint timeout_id;
  char *problem;
  gboolean has_failed; /* The problem is an error, which says more than a stall does. */

  PlumbStrayFilter filter; /* A poll has it while one is under way. */
  PlumbStretch strays;
  PlumbSamples *samples;    /* What the project was last given. */
  double announced_seconds; /* The last row that has been looked at for news, or NaN. */
};

typedef struct
{
  PlumbFeed *feed;
  PlumbSamples *earlier;
  double step_seconds;
  PlumbStrayFilter filter;
  PlumbStretch strays;
} Poll;

enum
{
  CHANGED,
  INCIDENT_OPENED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (PlumbFollowing, plumb_following, G_TYPE_OBJECT)

static void schedule_poll (PlumbFollowing *self, double delay_seconds);

static void
poll_free (gpointer data)
{
  Poll *poll = data;

  plumb_feed_unref (poll->feed);
  g_clear_pointer (&poll->earlier, plumb_samples_unref);
  plumb_stray_filter_clear (&poll->filter);
  g_free (poll);
}

static void
forget_oldest (PlumbSamples **samples, double step_seconds)
{
  g_autoptr (PlumbSamples) all = *samples;
  g_autoptr (PlumbSamples) recent = NULL;
  double first, last, n_rows;

  /* Pods that have departed add nothing to a new row, so they do not shorten what is kept. */
  plumb_spacing_get_span (all, &first, &last);
  recent = plumb_samples_excerpt (all, last - RECENT_ROWS * step_seconds, INFINITY);
  n_rows = CLAMP (floor (MAX_KEPT_CELLS / recent->series->len), MIN_KEPT_ROWS, MAX_KEPT_ROWS);
  *samples = plumb_samples_excerpt (all, last - n_rows * step_seconds, INFINITY);
}

/* The earlier samples and what is credible of @batch, or NULL if that is nothing. */
static PlumbSamples *
add_batch (Poll *poll, const PlumbSamples *batch)
{
  const PlumbFiltered filtered = plumb_stray_filter_pass (&poll->filter, batch, poll->step_seconds);
  g_autoptr (PlumbSamples) news = filtered.samples;
  g_autoptr (PlumbSamples) earlier = NULL;
  PlumbSamples *samples;

  if (filtered.strays.n_rows > 0)
    plumb_strays_add (&poll->strays, &filtered.strays);
  if (news == NULL)
    return NULL;

  if (poll->earlier != NULL)
    earlier = filtered.goes_back
                  ? plumb_samples_excerpt (poll->earlier, -INFINITY, poll->filter.jump_from_seconds)
                  : plumb_samples_ref (poll->earlier);
  samples = earlier != NULL ? plumb_samples_splice (earlier, news) : plumb_samples_ref (news);
  forget_oldest (&samples, poll->step_seconds);

  return samples;
}

static void
poll_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Poll *poll = data;
  const PlumbMonitor monitor = { cancellable };
  GError *error = NULL;
  g_autoptr (PlumbSamples) batch = plumb_feed_read (poll->feed, &monitor, &error);
  PlumbSamples *samples = NULL;

  if (error != NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  if (batch != NULL)
    samples = add_batch (poll, batch);

  g_task_return_pointer (task, samples,
                         samples != NULL ? (GDestroyNotify) plumb_samples_unref : NULL);
}

static void
set_problem (PlumbFollowing *self, const char *problem)
{
  if (g_strcmp0 (self->problem, problem) == 0)
    return;

  g_free (self->problem);
  self->problem = g_strdup (problem);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
hand_over (PlumbFollowing *self, PlumbSamples *samples)
{
  g_autoptr (PlumbSamples) earlier = self->samples;

  self->samples = plumb_samples_ref (samples);

  /* The first batch replaces the data that was checked before, so it must be undoable. */
  if (earlier == NULL)
    plumb_project_edit (self->project, _ ("Follow Data"), &plumb_part_checked_samples,
                        plumb_samples_ref (samples));
  else
    plumb_project_feed (self->project, &plumb_part_checked_samples, plumb_samples_ref (samples));
}

static void
on_polled (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PlumbFollowing *self = PLUMB_FOLLOWING (source);
  Poll *poll = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbSamples) samples = g_task_propagate_pointer (G_TASK (result), &error);

  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CLOSED))
    {
      plumb_following_stop (self);
      return;
    }

  self->filter = poll->filter;
  self->strays = poll->strays;
  poll->filter.held = NULL;
  schedule_poll (self, MAX (plumb_feed_get_interval (self->feed), MIN_INTERVAL_SECONDS));

  self->has_failed = samples == NULL && (self->has_failed || error != NULL);
  if (samples != NULL)
    {
      g_autofree char *strays = plumb_strays_describe (&self->strays);

      set_problem (self, strays);
      hand_over (self, samples);
    }
  else if (error != NULL)
    set_problem (self, error->message);
  else if (!self->has_failed && plumb_feed_is_stalled (self->feed, poll->step_seconds))
    set_problem (self, _ ("No new samples are arriving"));
}

static gboolean
start_poll (gpointer user_data)
{
  PlumbFollowing *self = user_data;
  const PlumbRecipe *recipe = plumb_project_get (self->project, &plumb_part_recipe);
  g_autoptr (GTask) task = NULL;
  Poll *poll;

  /* Feeding faster than the project can check would outdate every result. */
  if (recipe == NULL
      || plumb_project_get_status (self->project, &plumb_part_detection) == PLUMB_PART_PENDING)
    {
      schedule_poll (self, MIN_INTERVAL_SECONDS);
      return G_SOURCE_REMOVE;
    }

  poll = g_new (Poll, 1);
  poll->feed = plumb_feed_ref (self->feed);
  poll->earlier = self->samples != NULL ? plumb_samples_ref (self->samples) : NULL;
  poll->step_seconds = recipe->step_seconds;
  poll->filter = self->filter;
  poll->strays = self->strays;
  self->filter.held = NULL;

  self->timeout_id = 0;
  task = g_task_new (self, self->cancellable, on_polled, NULL);
  g_task_set_task_data (task, poll, poll_free);
  g_task_run_in_thread (task, poll_in_thread);

  return G_SOURCE_REMOVE;
}

static void
schedule_poll (PlumbFollowing *self, double delay_seconds)
{
  self->timeout_id = g_timeout_add (delay_seconds * 1000, start_poll, self);
}

static void
on_samples_changed (PlumbFollowing *self)
{
  if (self->samples != NULL
      && plumb_project_get (self->project, &plumb_part_checked_samples) != self->samples)
    plumb_following_stop (self);
}

/* Of what was there before following began, only the incidents that still last are news. */
static void
on_detection_changed (PlumbFollowing *self)
{
  PlumbDetection *detection = plumb_project_get (self->project, &plumb_part_detection);
  double since = self->announced_seconds;
  const PlumbIncident *latest = NULL;

  if (self->samples == NULL || detection == NULL
      || plumb_project_get_status (self->project, &plumb_part_detection) != PLUMB_PART_READY)
    return;

  self->announced_seconds = plumb_period_of_table (detection->table).to_seconds;

  for (guint i = 0; i < detection->incidents->len; i++)
    {
      const PlumbIncident *incident = detection->incidents->pdata[i];

      if (isnan (since) ? incident->is_open : incident->opened_seconds > since)
        latest = incident;
    }

  if (latest != NULL)
    g_signal_emit (self, signals[INCIDENT_OPENED], 0, detection, latest);
}

static void
end_feed (PlumbFollowing *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->timeout_id, g_source_remove);
  g_clear_pointer (&self->feed, plumb_feed_unref);
  g_clear_pointer (&self->samples, plumb_samples_unref);
  g_clear_pointer (&self->problem, g_free);
  plumb_stray_filter_clear (&self->filter);
}

/* A poll in flight may keep the object alive for a moment longer. */
static void
leave_project (gpointer data)
{
  end_feed (data);
  g_object_unref (data);
}

static void
plumb_following_class_init (PlumbFollowingClass *klass)
{
  signals[CHANGED] = g_signal_new ("changed", PLUMB_TYPE_FOLLOWING, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  signals[INCIDENT_OPENED] =
      g_signal_new ("incident-opened", PLUMB_TYPE_FOLLOWING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
}

static void
plumb_following_init (PlumbFollowing *self)
{
}

PlumbFollowing *
plumb_following_get (PlumbProject *project)
{
  PlumbFollowing *self = g_object_get_data (G_OBJECT (project), "plumb-following");

  if (self != NULL)
    return self;

  self = g_object_new (PLUMB_TYPE_FOLLOWING, NULL);
  self->project = project;
  g_object_set_data_full (G_OBJECT (project), "plumb-following", self, leave_project);
  g_signal_connect_object (project, "changed::checked-samples", G_CALLBACK (on_samples_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (project, "changed::detection", G_CALLBACK (on_detection_changed), self,
                           G_CONNECT_SWAPPED);

  return self;
}

void
plumb_following_start (PlumbFollowing *self, PlumbFeed *feed)
{
  g_return_if_fail (PLUMB_IS_FOLLOWING (self));

  end_feed (self);
  self->feed = plumb_feed_ref (feed);
  self->cancellable = g_cancellable_new ();
  self->announced_seconds = NAN;
  self->filter = PLUMB_STRAY_FILTER_INIT;
  self->strays.n_rows = 0;
  self->has_failed = FALSE;

  plumb_project_require (self->project, &plumb_part_detection);
  schedule_poll (self, 0);
  g_signal_emit (self, signals[CHANGED], 0);
}

void
plumb_following_stop (PlumbFollowing *self)
{
  g_return_if_fail (PLUMB_IS_FOLLOWING (self));

  end_feed (self);
  g_signal_emit (self, signals[CHANGED], 0);
}

const char *
plumb_following_get_name (PlumbFollowing *self)
{
  return self->feed != NULL ? plumb_feed_get_name (self->feed) : NULL;
}

const char *
plumb_following_get_problem (PlumbFollowing *self)
{
  return self->problem;
}
