/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/search/plumb-moments.h"

#include <math.h>
#include <string.h>

#include "base/plumb-parallel.h"

/* Small enough that all variables stay in the first-level cache. */
#define CHUNK_ROWS 256

typedef struct
{
  guint n_members;
  const PlumbMetric *metrics[PLUMB_MAX_VARIABLES];
  const double *values[PLUMB_MAX_VARIABLES]; /* Shifted by their lags, to line up. */
  guint n_rows;
  gboolean has_gaps;
} Members;

static Members
line_up (const PlumbTable *table, const PlumbRelationDraft *relation)
{
  Members members = { .n_members = relation->n_inputs + 1 };
  guint max_lag = 0;

  for (guint i = 0; i < relation->n_inputs; i++)
    max_lag = MAX (max_lag, relation->inputs[i].lag);
  max_lag = MIN (max_lag, table->n_rows);
  members.n_rows = table->n_rows - max_lag;

  for (guint i = 0; i < members.n_members; i++)
    {
      const PlumbTerm term =
          i < relation->n_inputs ? relation->inputs[i] : (PlumbTerm){ relation->response };

      members.metrics[i] = &table->metrics[term.metric];
      members.values[i] = members.metrics[i]->values + max_lag - MIN (term.lag, max_lag);
      members.has_gaps |= members.metrics[i]->n_gaps > 0;
    }

  return members;
}

PLUMB_VECTORISED static guint
count_complete (const Members *members, gsize first_row, gsize n_rows)
{
  const gsize last = members->n_members - 1;
  const double *earlier = members->values[0] + first_row,
               *values = members->values[last] + first_row;
  double sums[CHUNK_ROWS];
  gsize count = 0;

  for (gsize i = 1; i < last; i++, earlier = sums)
    {
#pragma omp simd
      for (gsize row = 0; row < n_rows; row++)
        sums[row] = earlier[row] + members->values[i][first_row + row];
    }

#pragma omp simd reduction(+ : count)
  for (gsize row = 0; row < n_rows; row++)
    count += !isnan (earlier[row] + values[row]);

  return count;
}

/* The row after the next @n_complete complete ones from @row on, of which there must be so many. */
static guint
skip_complete (const Members *members, guint row, guint n_complete)
{
  while (n_complete > 0 && members->has_gaps)
    {
      guint n_rows = MIN (n_complete, CHUNK_ROWS);

      n_complete -= count_complete (members, row, n_rows);
      row += n_rows;
    }

  return row + n_complete;
}

/* The blocks divide the complete rows evenly, so that a metric that exists for only part of the
 * time is still validated on five of them. */
static void
find_block_starts (const Members *members, guint starts[PLUMB_N_FOLDS + 1])
{
  guint n_complete = members->has_gaps ? 0 : members->n_rows;

  for (guint row = 0; members->has_gaps && row < members->n_rows; row += CHUNK_ROWS)
    n_complete += count_complete (members, row, MIN (CHUNK_ROWS, members->n_rows - row));

  starts[0] = 0;
  for (guint block = 1; block <= PLUMB_N_FOLDS; block++)
    starts[block] = skip_complete (members, starts[block - 1],
                                   plumb_block_start (block, n_complete)
                                       - plumb_block_start (block - 1, n_complete));
}

PLUMB_VECTORISED static void
add_chunk (const Members *members, gsize first_row, gsize n_rows, double *sums)
{
  const gsize n = members->n_members + 1;
  _Alignas(64) double chunk[PLUMB_MAX_VARIABLES][CHUNK_ROWS];

#pragma omp simd
  for (gsize row = 0; row < n_rows; row++)
    chunk[0][row] = 1;

  for (gsize i = 0; members->has_gaps && i < members->n_members; i++)
    {
      const double *values = members->values[i] + first_row;

#pragma omp simd
      for (gsize row = 0; row < n_rows; row++)
        chunk[0][row] = isnan (values[row]) ? 0 : chunk[0][row];
    }

  for (gsize i = 0; i < members->n_members; i++)
    {
      const double *values = members->values[i] + first_row;
      double mean = members->metrics[i]->mean;
      double scale = 1 / members->metrics[i]->deviation;

#pragma omp simd
      for (gsize row = 0; row < n_rows; row++)
        {
          double standardised = (values[row] - mean) * scale;

          chunk[i + 1][row] = chunk[0][row] != 0 ? standardised : 0;
        }
    }

  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j <= i; j++)
      {
        double sum = 0;

#pragma omp simd reduction(+ : sum) simdlen(16)
        for (gsize row = 0; row < n_rows; row++)
          sum += chunk[i][row] * chunk[j][row];

        sums[j * n + i] = sums[i * n + j] += sum;
      }
}

/* Most relations are pairs, whose sums all fit in registers. */
PLUMB_VECTORISED static void
measure_pair (const Members *members, gsize first_row, gsize end_row, double *sums)
{
  const double *inputs = members->values[0], *responses = members->values[1];
  const double x_mean = members->metrics[0]->mean, x_scale = 1 / members->metrics[0]->deviation;
  const double y_mean = members->metrics[1]->mean, y_scale = 1 / members->metrics[1]->deviation;
  double count = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;

#pragma omp simd reduction(+ : count, x, y, xx, xy, yy)
  for (gsize row = first_row; row < end_row; row++)
    {
      double u = (inputs[row] - x_mean) * x_scale, v = (responses[row] - y_mean) * y_scale;
      double both = u + v;

      u = isnan (both) ? 0 : u;
      v = isnan (both) ? 0 : v;
      count += isnan (both) ? 0.0 : 1.0;
      x += u;
      y += v;
      xx += u * u;
      xy += u * v;
      yy += v * v;
    }

  memcpy (sums, (double[]){ count, x, y, x, xx, xy, y, xy, yy }, 9 * sizeof (double));
}

static void
measure_rows (const Members *members, gsize first_row, gsize end_row, double *sums)
{
  const gsize n = members->n_members + 1;

  memset (sums, 0, n * n * sizeof (double));
  for (gsize row = first_row; row < end_row; row += CHUNK_ROWS)
    add_chunk (members, row, MIN (CHUNK_ROWS, end_row - row), sums);
}

void
plumb_moments_measure (PlumbMoments *self,
                       const PlumbTable *table,
                       const PlumbRelationDraft *relation)
{
  const Members members = line_up (table, relation);
  guint starts[PLUMB_N_FOLDS + 1];

  self->n_variables = members.n_members + 1;
  find_block_starts (&members, starts);

  for (guint block = 0; block < PLUMB_N_FOLDS; block++)
    (members.n_members == 2 ? measure_pair : measure_rows) (&members, starts[block],
                                                            starts[block + 1], self->blocks[block]);
}

void
plumb_moments_drop_input (PlumbMoments *self, PlumbRelationDraft *relation, guint input)
{
  guint n = self->n_variables--;

  for (guint block = 0; block < PLUMB_N_FOLDS; block++)
    {
      double *kept = self->blocks[block];

      for (guint i = 0; i < n * n; i++)
        if (i / n != input + 1 && i % n != input + 1)
          *kept++ = self->blocks[block][i];
    }

  for (guint i = input + 1; i < relation->n_inputs; i++)
    relation->inputs[i - 1] = relation->inputs[i];
  relation->n_inputs--;
}
