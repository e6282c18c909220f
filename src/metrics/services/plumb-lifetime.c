/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/services/plumb-lifetime.h"

#include <math.h>

/* Prometheus, too, calls a series stale after five minutes. A short recording gets less. */
#define GRACE_SECONDS 300
#define MAX_GRACE_SHARE 0.05
#define MIN_GRACE_ROWS 2

/* Exports that are read together seldom end together, so a series that ran for long is given this
 * share of its life, up to a day, before it counts as ended. */
#define PATIENCE_SHARE 0.1
#define MAX_PATIENCE_SECONDS 86400

static double
count_rows (const PlumbTable *table, double seconds, double without_clock)
{
  return table->has_clock ? seconds / table->step_seconds : without_clock;
}

guint
plumb_lifetime_get_grace_rows (const PlumbTable *table)
{
  return (guint) fmax (fmin (count_rows (table, GRACE_SECONDS, 0), MAX_GRACE_SHARE * table->n_rows),
                       MIN_GRACE_ROWS);
}

PlumbLifetime
plumb_lifetime_measure (const PlumbTable *table, guint metric)
{
  const PlumbSpan *span = &table->metrics[metric].span;
  guint grace = plumb_lifetime_get_grace_rows (table);
  PlumbLifetime life = { 0 };

  if (table->metrics[metric].n_gaps == 0)
    return (PlumbLifetime){ .end = table->n_rows };

  for (guint row = span->first_row; row < span->first_row + span->n_rows; row++)
    {
      if (isnan (plumb_span_get (span, row)))
        continue;

      if (life.end == 0)
        life.first = life.resumed = life.end = row;
      if (row - life.end > grace)
        life.resumed = row;
      life.longest_gap_rows = MAX (life.longest_gap_rows, row - life.end);
      life.end = row + 1;
    }

  return life;
}

gboolean
plumb_lifetime_has_ended (const PlumbTable *table, guint metric)
{
  PlumbLifetime life;
  double patience;

  if (!isnan (plumb_span_get (&table->metrics[metric].span, table->n_rows - 1)))
    return FALSE;

  life = plumb_lifetime_measure (table, metric);
  patience = fmin (PATIENCE_SHARE * (life.end - life.first),
                   count_rows (table, MAX_PATIENCE_SECONDS, INFINITY));

  /* What came back after a pause this long before, such as a nightly job, may do so again. */
  return life.end > 0
         && table->n_rows - life.end
                > fmax (patience, life.longest_gap_rows + plumb_lifetime_get_grace_rows (table));
}
