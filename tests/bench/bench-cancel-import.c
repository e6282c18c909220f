/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times how long importing and preparing take to return once they are cancelled. The arguments are
 * the files to import together, or a Prometheus server's URL and a selector. Each job is run whole,
 * and then cancelled at evenly spaced moments. */

#include "config.h"

#include "base/plumb-init.h"
#include "metrics/import/plumb-import.h"
#include "metrics/import/prometheus/plumb-prometheus-feed.h"
#include "metrics/prepare/plumb-prepare.h"

#define N_MOMENTS 8

typedef struct
{
  GStrv arguments;
  PlumbSamples *samples; /* From the first whole run. */
} Inputs;

typedef gpointer (*Job) (const Inputs *inputs, const PlumbMonitor *monitor, GError **error);

typedef struct
{
  GCancellable *cancellable;
  gint64 delay_usec, cancelled_usec;
} Alarm;

static gpointer
import (const Inputs *inputs, const PlumbMonitor *monitor, GError **error)
{
  return plumb_import ((const char *const *) inputs->arguments, NULL, monitor, error);
}

static gpointer
fetch (const Inputs *inputs, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbPrometheusQuery) query = plumb_prometheus_query_new (NULL);
  g_autoptr (PlumbPrometheusFeed) feed = NULL;

  query->address = g_strdup (inputs->arguments[0]);
  g_strfreev (query->expressions);
  query->expressions = g_strdupv (inputs->arguments + 1);
  feed = plumb_prometheus_feed_new (query, NULL, 0, error);

  return feed != NULL ? plumb_prometheus_feed_read (feed, monitor, error) : NULL;
}

static gpointer
prepare (const Inputs *inputs, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbRecipe) recipe = plumb_recipe_choose (inputs->samples, NULL, monitor, error);

  return recipe != NULL ? plumb_prepare_baseline (inputs->samples, recipe, NULL, monitor, error)
                        : NULL;
}

static gpointer
ring (gpointer data)
{
  Alarm *alarm = data;

  g_usleep (alarm->delay_usec);
  alarm->cancelled_usec = g_get_monotonic_time ();
  g_cancellable_cancel (alarm->cancellable);

  return NULL;
}

/* Returns the result of the whole run. */
static gpointer
measure (const char *name, Job job, GDestroyNotify free_result, const Inputs *inputs)
{
  gint64 whole_usec = G_MAXINT64;
  gpointer whole = NULL;

  /* The first run also pays for reading the disk. */
  for (int run = 0; run < 2; run++)
    {
      g_autoptr (GError) error = NULL;
      gint64 start_usec;

      g_clear_pointer (&whole, free_result);
      start_usec = g_get_monotonic_time ();
      whole = job (inputs, NULL, &error);
      whole_usec = MIN (whole_usec, g_get_monotonic_time () - start_usec);
      g_assert_no_error (error);
    }

  g_print ("%-8s %6.2f s; ms until it returns:", name, (double) whole_usec / G_USEC_PER_SEC);

  for (int moment = 0; moment < N_MOMENTS; moment++)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      Alarm alarm = { cancellable, whole_usec * (2 * moment + 1) / (2 * N_MOMENTS) };
      GThread *thread = g_thread_new ("alarm", ring, &alarm);
      gpointer result = job (inputs, &(PlumbMonitor){ cancellable }, NULL);
      gint64 returned_usec = g_get_monotonic_time ();

      g_thread_join (thread);
      g_clear_pointer (&result, free_result);
      g_print (" %4d", (int) (MAX (returned_usec - alarm.cancelled_usec, 0) / 1000));
    }
  g_print ("\n");

  return whole;
}

int
main (int argc, char **argv)
{
  Inputs inputs = { argv + 1 };
  gboolean is_server = argc > 1 && g_uri_peek_scheme (argv[1]) != NULL;

  plumb_init ();
  if (argc == 1)
    {
      g_print ("Name large files of metrics, or a Prometheus server and a selector.\n");
      return 0;
    }

  inputs.samples = measure (is_server ? "fetch" : "import", is_server ? fetch : import,
                            (GDestroyNotify) plumb_samples_unref, &inputs);
  plumb_table_unref (measure ("prepare", prepare, (GDestroyNotify) plumb_table_unref, &inputs));
  plumb_samples_unref (inputs.samples);

  return 0;
}
