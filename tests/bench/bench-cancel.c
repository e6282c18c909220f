/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How long learning and checking go on once they are cancelled, at worst: each is cancelled at
 * moments spread over its whole run, from another thread.
 *
 * Usage: bench-cancel [SHAPE] */

#include "config.h"

#include <math.h>

#include "base/plumb-init.h"
#include "metrics/faults/incidents/plumb-detection.h"
#include "metrics/faults/scoring/plumb-validation.h"
#include "metrics/faults/scoring/plumb-watch-learn.h"
#include "support/plumb-test-system.h"

#define N_MOMENTS 8
#define YEAR_ROWS 525600
#define STORM_ROWS 100

typedef struct
{
  const char *name;
  guint n_metrics, n_loads, n_rows;
  double gap_share;
  PlumbMethod method;
} Shape;

typedef struct
{
  PlumbLearnOptions options;
  PlumbTable *table;
  PlumbNetwork *network;
  PlumbWatch *watch;
  GCancellable *cancellable;
  gulong delay_microseconds;
  gint64 cancelled_microseconds;
} Trial;

typedef void (*Work) (Trial *trial, const PlumbMonitor *monitor);

static const Shape shapes[] = {
  { "wide", 50000, 4000, 1440 },    { "one-subnet", 10000, 1, 1440 },
  { "gaps", 5000, 400, 1440, 0.2 }, { "lar", 2000, 400, 1440, 0, PLUMB_METHOD_LAR },
  { "year", 20, 3, YEAR_ROWS },     { "wide-year", 260, 2, YEAR_ROWS },
};

/* Loads, and metrics that follow one of them or, every fourth, two. */
static PlumbTable *
make_table (const Shape *shape, guint32 seed, guint n_rows)
{
  g_autoptr (PlumbTestSystem) system = plumb_test_system_new (seed, n_rows);

  for (guint i = 0; i < shape->n_loads; i++)
    plumb_test_system_add_wander (system, 10, 0.9);

  for (guint i = shape->n_loads; i < shape->n_metrics; i++)
    {
      const PlumbTerm terms[] = { { g_rand_int_range (system->rand, 0, shape->n_loads), 0, 2 },
                                  { g_rand_int_range (system->rand, 0, shape->n_loads), 0, 3 } };

      plumb_test_system_add_sum (system, terms, i % 4 == 0 ? 2 : 1, 0.02);
    }

  for (guint i = 0; shape->gap_share > 0 && i < shape->n_metrics; i++)
    for (guint row = 0; row < n_rows; row++)
      if (g_rand_double (system->rand) < shape->gap_share)
        plumb_test_system_get (system, i)[row] = NAN;

  return plumb_test_system_to_table (system);
}

static void
learn (Trial *trial, const PlumbMonitor *monitor)
{
  g_autoptr (PlumbNetwork) network = plumb_learn (trial->table, &trial->options, monitor, NULL);

  if (trial->network == NULL)
    trial->network = g_steal_pointer (&network);
}

static void
watch (Trial *trial, const PlumbMonitor *monitor)
{
  g_autoptr (PlumbWatch) made = plumb_watch_learn (trial->network, NULL, NULL, NULL, monitor, NULL);

  if (trial->watch == NULL)
    trial->watch = g_steal_pointer (&made);
}

static void
accept_period (Trial *trial, const PlumbMonitor *monitor)
{
  g_autoptr (GPtrArray) accepted = g_ptr_array_new ();
  PlumbWatch *made;

  g_ptr_array_add (accepted, trial->table);
  made = plumb_watch_learn (trial->network, NULL, NULL, accepted, monitor, NULL);
  g_clear_pointer (&made, plumb_watch_unref);
}

static void
detect (Trial *trial, const PlumbMonitor *monitor)
{
  PlumbDetection *detection = plumb_detect (trial->watch, trial->table, "", monitor, NULL);

  g_clear_pointer (&detection, plumb_detection_unref);
}

static void
explain (Trial *trial, const PlumbMonitor *monitor)
{
  PlumbIncident *changes =
      plumb_explain_period (trial->watch, trial->table, -INFINITY, INFINITY, monitor, NULL);

  g_clear_pointer (&changes, plumb_incident_unref);
}

static void
trace (Trial *trial, const PlumbMonitor *monitor)
{
  const gsize n = trial->table->n_rows;
  g_autofree double *lines = g_new (double, 3 * n);

  plumb_trace_check (trial->watch, trial->table, 0, lines, lines + n, lines + 2 * n, monitor);
}

static void
validate (Trial *trial, const PlumbMonitor *monitor)
{
  PlumbValidation *validation = plumb_validate (trial->network, trial->table, NULL, monitor, NULL);

  g_clear_pointer (&validation, plumb_validation_free);
}

static gpointer
cancel_later (gpointer data)
{
  Trial *trial = data;

  g_usleep (trial->delay_microseconds);
  trial->cancelled_microseconds = g_get_monotonic_time ();
  g_cancellable_cancel (trial->cancellable);

  return NULL;
}

static gint64
measure_lateness (Trial *trial, Work work, gulong delay_microseconds)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  GThread *thread;
  gint64 end;

  trial->cancellable = cancellable;
  trial->delay_microseconds = delay_microseconds;
  thread = g_thread_new ("cancel", cancel_later, trial);
  work (trial, &(PlumbMonitor){ cancellable });
  end = g_get_monotonic_time ();
  g_thread_join (thread);

  return end - trial->cancelled_microseconds;
}

/* The moments lie closer together at the start, where the stages are many and short. */
static void
measure (const Shape *shape, Trial *trial, const char *name, Work work)
{
  gint64 start = g_get_monotonic_time (), length, worst = 0;

  work (trial, NULL);
  length = g_get_monotonic_time () - start;

  for (guint i = 0; i < N_MOMENTS; i++)
    {
      gint64 lateness = measure_lateness (trial, work, length * pow ((i + 0.5) / N_MOMENTS, 3));

      worst = MAX (worst, lateness);
    }

  g_print ("%-12s %-9s takes %7.0f ms, and stops within %4.0f ms\n", shape->name, name,
           length / 1e3, worst / 1e3);
}

int
main (int argc, char **argv)
{
  plumb_init ();

  for (const Shape *shape = shapes; shape < shapes + G_N_ELEMENTS (shapes); shape++)
    {
      Trial trial = { *plumb_learn_options_get_defaults () };

      if (argc > 1 && !g_str_equal (argv[1], shape->name))
        continue;

      trial.options.method = shape->method;
      trial.table = make_table (shape, 1, shape->n_rows);
      measure (shape, &trial, "learn", learn);
      measure (shape, &trial, "watch", watch);
      measure (shape, &trial, "accept", accept_period);
      measure (shape, &trial, "detect", detect);
      measure (shape, &trial, "explain", explain);
      measure (shape, &trial, "trace", trace);
      measure (shape, &trial, "validate", validate);

      /* In another system, nearly every relation is broken. */
      plumb_table_unref (trial.table);
      trial.table = make_table (shape, 2, STORM_ROWS);
      measure (shape, &trial, "storm", detect);

      plumb_watch_unref (trial.watch);
      plumb_network_unref (trial.network);
      plumb_table_unref (trial.table);
    }

  return 0;
}
