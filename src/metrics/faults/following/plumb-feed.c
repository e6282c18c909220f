/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/following/plumb-feed.h"

#define STALLED_STEPS 5

/* Writers buffer their output. */
#define MIN_STALLED_SECONDS 60

struct _PlumbFeed
{
  char *name;
  double interval_seconds;
  PlumbFeedFunc read;
  gpointer data;
  GDestroyNotify free_data;
  gint64 last_news_microseconds;
  double patience_seconds;
  PlumbFeedPlaceFunc save_place;
};

static void
clear_feed (PlumbFeed *self)
{
  g_free (self->name);
  if (self->free_data != NULL)
    self->free_data (self->data);
}

PlumbFeed *
plumb_feed_new (const char *name,
                double interval_seconds,
                PlumbFeedFunc read,
                gpointer data,
                GDestroyNotify free_data)
{
  PlumbFeed *self = g_atomic_rc_box_new (PlumbFeed);

  *self = (PlumbFeed){
    g_strdup (name), interval_seconds, read, data, free_data, g_get_monotonic_time (),
  };

  return self;
}

PlumbFeed *
plumb_feed_ref (PlumbFeed *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_feed_unref (PlumbFeed *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_feed);
}

const char *
plumb_feed_get_name (const PlumbFeed *self)
{
  return self->name;
}

double
plumb_feed_get_interval (const PlumbFeed *self)
{
  return self->interval_seconds;
}

PlumbSamples *
plumb_feed_read (PlumbFeed *self, const PlumbMonitor *monitor, GError **error)
{
  PlumbSamples *samples = self->read (self->data, monitor, error);

  if (samples != NULL)
    self->last_news_microseconds = g_get_monotonic_time ();

  return samples;
}

void
plumb_feed_set_patience (PlumbFeed *self, double seconds)
{
  self->patience_seconds = seconds;
}

gboolean
plumb_feed_is_stalled (const PlumbFeed *self, double step_seconds)
{
  double silence =
      (double) (g_get_monotonic_time () - self->last_news_microseconds) / G_USEC_PER_SEC;

  if (self->patience_seconds > 0)
    return silence > self->patience_seconds;

  return silence
         > MAX (MIN_STALLED_SECONDS, STALLED_STEPS * MAX (step_seconds, self->interval_seconds));
}

void
plumb_feed_set_place_func (PlumbFeed *self, PlumbFeedPlaceFunc func)
{
  self->save_place = func;
}

void
plumb_feed_save_place (const PlumbFeed *self, PlumbJsonWriter *json)
{
  if (self->save_place != NULL)
    self->save_place (self->data, json);
}
