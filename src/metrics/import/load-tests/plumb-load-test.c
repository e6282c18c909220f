/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Requests are sorted by time and cut into runs at long pauses, and each run into whole intervals
 * of one length. An interval's metrics are stamped with its end, as a monitor's averages are, and
 * its percentiles are those of its own requests. The cost is that of the sort. */

#include "config.h"

#include "metrics/import/load-tests/plumb-load-test.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "base/plumb-interner.h"
#include "io/plumb-format.h"
#include "metrics/import/reading/plumb-series-builder.h"
#include "metrics/import/reading/plumb-timeline.h"
#include "metrics/series/plumb-labels.h"
#include "stats/plumb-quantile.h"
#include "stats/plumb-sums.h"

/* After so long without a request, the next belongs to another test. */
#define MAX_PAUSE_SECONDS 300

/* With fewer requests an interval's rate is mostly chance, and its 99th percentile its slowest. But
 * learning needs rows more than it needs that. */
#define WANTED_REQUESTS 100
#define MIN_INTERVALS 100
#define MAX_INTERVALS 5000

/* Beyond this many names, most have ids in them. */
#define MAX_NAMES 50

/* A few lines are lost when a generator is killed. More mean that the columns are misunderstood. */
#define MAX_DAMAGED_LINES 2
#define REQUESTS_PER_DAMAGED_LINE 100

static const double steps_seconds[] = { 1, 2, 5, 10, 15, 30, 60 };

typedef enum
{
  SUMMARY_RATE,
  SUMMARY_MEAN,
  SUMMARY_P50,
  SUMMARY_P95,
  SUMMARY_P99,
  SUMMARY_ERRORS,
  N_SUMMARIES,
} Summary;

static const char *const summary_names[N_SUMMARIES][2] = {
  { "requests", "req/s" }, { "latency_mean", "s" }, { "latency_p50", "s" },
  { "latency_p95", "s" },  { "latency_p99", "s" },  { "error_percent", "%" },
};

static const char *const amount_names[PLUMB_N_LOAD_AMOUNTS][2] = {
  { "users", NULL },      { "received_bytes", "B/s" },    { "sent_bytes", "B/s" },
  { "iterations", "/s" }, { "dropped_iterations", "/s" },
};

typedef struct
{
  double latency_seconds;
  guint32 name;
  guint8 has_failed;
  guint8 is_transaction;
} Request;

/* What was added to each amount within one second. */
typedef struct
{
  gint64 second;
  double sums[PLUMB_N_LOAD_AMOUNTS];
  gsize n_user_counts;
} Tally;

/* All requests, or those of one name, within the current interval. */
typedef struct
{
  guint series[N_SUMMARIES];
  GArray *latencies;
  gsize n_failed;
} Group;

struct _PlumbLoadTest
{
  GArray *times;
  GArray *requests;
  PlumbInterner *names;
  gsize n_transactions;
  GHashTable *tallies;
  Tally *latest_tally;
  gboolean has_amount[PLUMB_N_LOAD_AMOUNTS];
  PlumbOccurrences damage;

  /* While it is summed up. */
  PlumbTimeline *timeline;
  PlumbSeriesBuilder *builder;
  Group groups[1 + MAX_NAMES];
  guint n_groups;
  guint amount_series[PLUMB_N_LOAD_AMOUNTS];
  double step_seconds;
};

PlumbLoadTest *
plumb_load_test_new (void)
{
  PlumbLoadTest *self = g_new0 (PlumbLoadTest, 1);

  self->times = g_array_new (FALSE, FALSE, sizeof (double));
  self->requests = g_array_new (FALSE, FALSE, sizeof (Request));
  self->names = plumb_interner_new ();
  self->tallies = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  self->builder = plumb_series_builder_new ();

  return self;
}

void
plumb_load_test_free (PlumbLoadTest *self)
{
  for (guint i = 0; i < self->n_groups; i++)
    g_array_unref (self->groups[i].latencies);
  g_array_unref (self->times);
  g_array_unref (self->requests);
  plumb_interner_free (self->names);
  g_hash_table_unref (self->tallies);
  g_clear_pointer (&self->timeline, plumb_timeline_free);
  plumb_series_builder_free (self->builder);
  g_free (self);
}

void
plumb_load_test_add_request (PlumbLoadTest *self, const PlumbRequest *request)
{
  Request kept = { request->latency_seconds, 0, request->has_failed, request->is_transaction };

  if (plumb_interner_get_length (self->names) <= MAX_NAMES)
    kept.name = plumb_interner_add (self->names, request->name, strlen (request->name));

  self->n_transactions += request->is_transaction;
  g_array_append_val (self->times, request->seconds);
  g_array_append_val (self->requests, kept);
}

void
plumb_load_test_add_amount (PlumbLoadTest *self,
                            PlumbLoadAmount amount,
                            double seconds,
                            double value)
{
  const gint64 second = (gint64) floor (seconds);
  Tally *tally = self->latest_tally;

  if (isnan (value))
    return;

  if (tally == NULL || tally->second != second)
    tally = g_hash_table_lookup (self->tallies, &second);
  if (tally == NULL)
    {
      tally = g_new0 (Tally, 1);
      tally->second = second;
      g_hash_table_add (self->tallies, tally);
    }

  tally->sums[amount] += value;
  tally->n_user_counts += amount == PLUMB_LOAD_USERS;
  self->has_amount[amount] = TRUE;
  self->latest_tally = tally;
}

void
plumb_load_test_add_damage (PlumbLoadTest *self, gsize line)
{
  plumb_occurrences_add (&self->damage, line);
}

static gsize
get_row (const PlumbLoadTest *self, gsize place)
{
  return plumb_timeline_get_row (self->timeline, place);
}

static double
get_time (const PlumbLoadTest *self, gsize place)
{
  return g_array_index (self->times, double, get_row (self, place));
}

static double
choose_step (const PlumbLoadTest *self)
{
  double busy_seconds = 0;
  gsize choice = 0;

  for (gsize place = 1; place < self->times->len; place++)
    if (get_time (self, place) - get_time (self, place - 1) <= MAX_PAUSE_SECONDS)
      busy_seconds += get_time (self, place) - get_time (self, place - 1);

  while (choice + 1 < G_N_ELEMENTS (steps_seconds)
         && busy_seconds / steps_seconds[choice + 1] >= MIN_INTERVALS
         && (self->times->len * steps_seconds[choice] < WANTED_REQUESTS * busy_seconds
             || busy_seconds / steps_seconds[choice] > MAX_INTERVALS))
    choice++;

  return steps_seconds[choice];
}

/* A single name has only its rate, its 95th percentile and its errors. */
static void
add_group (PlumbLoadTest *self, const char *label)
{
  Group *group = &self->groups[self->n_groups++];

  group->latencies = g_array_new (FALSE, FALSE, sizeof (double));
  for (Summary i = 0; i < N_SUMMARIES; i++)
    {
      g_autoptr (GString) name = g_string_new (summary_names[i][0]);

      if (label != NULL)
        plumb_labels_append (name, "request", label);
      group->series[i] =
          label == NULL || i == SUMMARY_RATE || i == SUMMARY_P95 || i == SUMMARY_ERRORS
              ? plumb_series_builder_declare (self->builder, name->str, summary_names[i][1],
                                              PLUMB_KIND_GAUGE)
              : PLUMB_NO_SERIES;
    }
}

static void
declare_series (PlumbLoadTest *self)
{
  const guint n_names = plumb_interner_get_length (self->names);

  add_group (self, NULL);
  for (PlumbLoadAmount i = 0; i < PLUMB_N_LOAD_AMOUNTS; i++)
    self->amount_series[i] =
        self->has_amount[i] ? plumb_series_builder_declare (self->builder, amount_names[i][0],
                                                            amount_names[i][1], PLUMB_KIND_GAUGE)
                            : PLUMB_NO_SERIES;
  for (guint i = 0; i < n_names && n_names > 1 && n_names <= MAX_NAMES; i++)
    add_group (self, plumb_interner_get (self->names, i));
}

static void
count_in (Group *group, const Request *request)
{
  g_array_append_val (group->latencies, request->latency_seconds);
  group->n_failed += request->has_failed;
}

static void
close_group (PlumbLoadTest *self, Group *group, double end_seconds)
{
  double *latencies = (double *) (gpointer) group->latencies->data;
  const gsize count = group->latencies->len;
  double values[N_SUMMARIES] = { count / self->step_seconds, NAN, NAN, NAN, NAN, NAN };

  if (count > 0)
    {
      values[SUMMARY_MEAN] = plumb_mean (latencies, count);
      values[SUMMARY_P50] = plumb_quantile_in_place (latencies, count, 0.5);
      values[SUMMARY_P95] = plumb_quantile_in_place (latencies, count, 0.95);
      values[SUMMARY_P99] = plumb_quantile_in_place (latencies, count, 0.99);
      values[SUMMARY_ERRORS] = 100.0 * group->n_failed / count;
    }

  plumb_series_builder_add_row (self->builder, group->series, N_SUMMARIES, end_seconds, values);
  g_array_set_size (group->latencies, 0);
  group->n_failed = 0;
}

static void
close_amounts (PlumbLoadTest *self, double end_seconds)
{
  double values[PLUMB_N_LOAD_AMOUNTS] = { 0 };
  gsize n_user_counts = 0;

  for (gint64 second = (gint64) (end_seconds - self->step_seconds); second < end_seconds; second++)
    {
      const Tally *tally = g_hash_table_lookup (self->tallies, &second);

      for (PlumbLoadAmount i = 0; tally != NULL && i < PLUMB_N_LOAD_AMOUNTS; i++)
        values[i] += tally->sums[i];
      n_user_counts += tally != NULL ? tally->n_user_counts : 0;
    }

  for (PlumbLoadAmount i = 0; i < PLUMB_N_LOAD_AMOUNTS; i++)
    values[i] /= i != PLUMB_LOAD_USERS ? self->step_seconds
                 : n_user_counts > 0   ? n_user_counts
                                       : NAN;
  plumb_series_builder_add_row (self->builder, self->amount_series, PLUMB_N_LOAD_AMOUNTS,
                                end_seconds, values);
}

/* The intervals in which a run starts and ends are only partly filled, so they are left out. */
static void
sum_up_run (PlumbLoadTest *self, gsize place, gsize end, const PlumbMonitor *monitor)
{
  const gint64 first = (gint64) floor (get_time (self, place) / self->step_seconds) + 1;
  const gint64 last = (gint64) floor (get_time (self, end - 1) / self->step_seconds);
  const gboolean has_only_transactions = self->n_transactions == self->requests->len;

  while (place < end && get_time (self, place) < first * self->step_seconds)
    place++;

  for (gint64 interval = first; interval < last && !plumb_monitor_is_cancelled (monitor);
       interval++)
    {
      const double end_seconds = (interval + 1) * self->step_seconds;

      for (; place < end && get_time (self, place) < end_seconds; place++)
        {
          const Request *request = &g_array_index (self->requests, Request, get_row (self, place));

          if (!request->is_transaction || has_only_transactions)
            count_in (&self->groups[0], request);
          if (self->n_groups > 1)
            count_in (&self->groups[1 + request->name], request);
        }

      for (guint i = 0; i < self->n_groups; i++)
        close_group (self, &self->groups[i], end_seconds);
      close_amounts (self, end_seconds);
    }
}

static void
add_notes (const PlumbLoadTest *self, PlumbSamples *samples)
{
  g_autofree char *step = plumb_format_duration (self->step_seconds);

  plumb_samples_add_note (samples,
                          ngettext ("%'u request is summed up in intervals of %s.",
                                    "%'u requests are summed up in intervals of %s.",
                                    self->requests->len),
                          self->requests->len, step);
  if (self->n_transactions > 0 && self->n_transactions < self->requests->len)
    plumb_samples_add_note (
        samples, _ ("Transactions span other requests, so they do not count in the totals."));
  if (plumb_interner_get_length (self->names) > MAX_NAMES)
    plumb_samples_add_note (
        samples, _ ("The requests have more than %u names, so there are only totals."), MAX_NAMES);
  if (self->damage.count > 0)
    plumb_samples_add_note (
        samples,
        ngettext ("%zu row has no time or no values, and is left out (line %zu).",
                  "%zu rows have no time or no values, and are left out (such as line %zu).",
                  self->damage.count),
        self->damage.count, self->damage.first_line);
}

static gboolean
check_size (const PlumbLoadTest *self, GError **error)
{
  if (self->damage.count > MAX (MAX_DAMAGED_LINES, self->requests->len / REQUESTS_PER_DAMAGED_LINE))
    g_set_error (
        error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
        _ ("Many requests have no time, duration or result that can be read, starting with line %zu"),
        self->damage.first_line);
  else if (self->requests->len == 0)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                         _ ("This load test has no requests"));
  else
    return TRUE;

  return FALSE;
}

gboolean
plumb_load_test_finish (PlumbLoadTest *self, PlumbReading *reading, GError **error)
{
  const gsize n_requests = self->requests->len;
  gboolean has_interval = FALSE;

  if (!check_size (self, error))
    return FALSE;

  self->timeline = plumb_timeline_new ((const double *) (gpointer) self->times->data, n_requests,
                                       reading->monitor, error);
  if (self->timeline == NULL)
    return FALSE;

  self->step_seconds = choose_step (self);
  declare_series (self);
  for (gsize first = 0, end = 1; end <= n_requests; end++)
    if (end == n_requests || get_time (self, end) - get_time (self, end - 1) > MAX_PAUSE_SECONDS)
      {
        has_interval |= floor (get_time (self, end - 1) / self->step_seconds)
                        > floor (get_time (self, first) / self->step_seconds) + 1;
        sum_up_run (self, first, end, reading->monitor);
        first = end;
      }

  if (!has_interval)
    {
      g_set_error_literal (
          error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
          _ ("This load test is too short, or its requests too far apart, to give rates"));
      return FALSE;
    }

  add_notes (self, reading->samples);

  return plumb_series_builder_finish (self->builder, reading, error);
}
