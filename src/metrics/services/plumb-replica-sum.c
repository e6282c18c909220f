/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A replica without a value either did not run, and adds nothing, or ran unobserved.
 *
 * It did not run before its first value or after its last. It ran during a gap within the grace. A
 * longer gap is judged by the habit of the whole: if most rows have one, the replicas come and go,
 * as under an autoscaler. Otherwise it may as well be an exporter's outage, and there are enough
 * rows to do without it.
 *
 * What ran unobserved is guessed from the values on either side. A row that would rest on more than
 * a little guessing has no sum. Takes O(rows + lifetimes) time. */

#include "config.h"

#include "metrics/services/plumb-replica-sum.h"

#include <math.h>

#include "metrics/services/plumb-lifetime.h"

#define MAX_GUESSED_SHARE 0.05

/* For each row, what is guessed of one kind of gap, and whether there is such a gap. */
typedef struct
{
  double amount;
  gboolean has_gap;
} Guess;

typedef struct
{
  Guess *missed;
  Guess *paused;
} Guesses;

/* Draws a line from @before to @after through the rows @from to @to − 1. */
static void
bridge (Guess *guesses, guint from, guint to, double before, double after)
{
  for (guint row = from; row < to; row++)
    {
      guesses[row].amount += before + (after - before) * (row - from + 1) / (to - from + 1);
      guesses[row].has_gap = TRUE;
    }
}

/* A counter has run for a whole window before it has a rate. */
static guint
count_unrated_rows (const PlumbTable *table, const PlumbMetric *metric, guint n_silent)
{
  return metric->kind == PLUMB_KIND_COUNTER ? MIN (n_silent, table->window_rows) : 0;
}

static void
add_life (PlumbReplicaSum *self,
          Guesses *guesses,
          const PlumbTable *table,
          const PlumbMetric *metric,
          PlumbLifetime life)
{
  const PlumbSpan *span = &metric->span;
  const guint grace = plumb_lifetime_get_grace_rows (table);
  guint gap = life.first;

  for (guint row = life.first; row < life.end; row++)
    {
      gboolean is_missed = row - gap <= grace;
      double value = plumb_span_get (span, row);

      if (isnan (value))
        continue;

      if (gap < row && is_missed)
        bridge (guesses->missed, gap, row, plumb_span_get (span, gap - 1), value);
      else if (gap < row)
        {
          const guint resumed = row - count_unrated_rows (table, metric, row - gap);

          bridge (guesses->paused, gap, resumed, plumb_span_get (span, gap - 1), value);
          bridge (guesses->missed, resumed, row, value, value);
        }
      for (guint running = is_missed ? gap : row; running <= row; running++)
        self->n_running[running]++;
      self->n_reporting[row]++;
      self->values[row] += value;
      gap = row + 1;
    }
}

/* The very first and last scrapes can be missed too. */
static void
guess_edges (const PlumbReplicaSum *self,
             Guess *missed,
             const PlumbTable *table,
             const PlumbMetric *metric,
             PlumbLifetime life)
{
  guint grace = plumb_lifetime_get_grace_rows (table), early = life.first - self->first;
  double first = plumb_span_get (&metric->span, life.first),
         last = plumb_span_get (&metric->span, life.end - 1);

  if (early > grace)
    early = count_unrated_rows (table, metric, early);
  bridge (missed, life.first - early, life.first, first, first);
  if (self->end - life.end <= grace)
    bridge (missed, life.end, self->end, last, last);
}

static gboolean
come_and_go (const PlumbReplicaSum *self, const Guess *paused)
{
  guint n_rows = 0, n_paused = 0;

  for (guint row = self->first; row < self->end; row++)
    if (self->n_reporting[row] > 0)
      {
        n_rows++;
        n_paused += paused[row].has_gap;
      }

  return n_paused > n_rows / 2;
}

static void
settle (PlumbReplicaSum *self, const Guesses *guesses, guint n_rows)
{
  gboolean pauses_are_real = come_and_go (self, guesses->paused);

  for (guint row = 0; row < n_rows; row++)
    {
      double guess =
          guesses->missed[row].amount + (pauses_are_real ? 0 : guesses->paused[row].amount);

      self->values[row] += guess;
      if (self->n_reporting[row] == 0
          || fabs (guess) > MAX_GUESSED_SHARE * fabs (self->values[row]))
        self->values[row] = NAN;
    }
}

PlumbReplicaSum
plumb_replica_sum_compute (const PlumbTable *table, const guint *metrics, guint n_metrics)
{
  guint n_rows = table->n_rows;
  PlumbReplicaSum self = { g_new0 (double, n_rows), g_new0 (guint, n_rows), g_new0 (guint, n_rows),
                           .first = n_rows };
  g_autofree PlumbLifetime *lives = g_new (PlumbLifetime, n_metrics);
  g_autofree Guess *missed = g_new0 (Guess, n_rows);
  g_autofree Guess *paused = g_new0 (Guess, n_rows);
  Guesses guesses = { missed, paused };

  for (guint i = 0; i < n_metrics; i++)
    {
      lives[i] = plumb_lifetime_measure (table, metrics[i]);
      if (lives[i].end > 0)
        self.first = MIN (self.first, lives[i].first);
      self.end = MAX (self.end, lives[i].end);
    }

  for (guint i = 0; i < n_metrics; i++)
    if (lives[i].end > 0)
      {
        const PlumbMetric *metric = &table->metrics[metrics[i]];

        add_life (&self, &guesses, table, metric, lives[i]);
        guess_edges (&self, missed, table, metric, lives[i]);
      }
  settle (&self, &guesses, n_rows);

  return self;
}

void
plumb_replica_sum_clear (PlumbReplicaSum *self)
{
  g_clear_pointer (&self->values, g_free);
  g_clear_pointer (&self->n_reporting, g_free);
  g_clear_pointer (&self->n_running, g_free);
}

GBytes *
plumb_replica_mean_compute (const PlumbTable *table, const guint *metrics, guint n_metrics)
{
  double *means = g_new0 (double, table->n_rows);
  g_autofree guint *counts = g_new0 (guint, table->n_rows);

  /* A running mean keeps a constant exactly that constant. */
  for (guint i = 0; i < n_metrics; i++)
    {
      const PlumbSpan *span = &table->metrics[metrics[i]].span;

      for (guint j = 0, row = span->first_row; j < span->n_rows; j++, row++)
        if (!isnan (span->values[j]))
          means[row] += (span->values[j] - means[row]) / ++counts[row];
    }

  for (guint row = 0; row < table->n_rows; row++)
    means[row] = counts[row] > 0 ? means[row] : NAN;

  return g_bytes_new_take (means, table->n_rows * sizeof (double));
}
