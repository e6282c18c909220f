/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Forward selection among a few candidates, without the changes that all of them together explain
 * worst, which are those across a shift or into an outage. */

#include "config.h"

#include "metrics/relations/search/plumb-input-choice.h"

#include <math.h>

#include "metrics/relations/search/plumb-changes-sample.h"
#include "stats/plumb-quantile.h"
#include "stats/plumb-sweep.h"
#include "stats/plumb-vector.h"

#define N PLUMB_N_SAMPLED_CHANGES
#define MAX_VARIABLES (PLUMB_MAX_CHOICES + 1)
#define KEPT_SHARE 0.85
#define MIN_OWN_SQUARES 1e-4

/* These are shares of the response's squares that are left unexplained. */
#define MAX_ERROR 0.4
#define MAX_SUM_ERROR 0.1
#define EXACT_ERROR 1e-3

/* A further input must leave at most this share of the error. A second noisy copy of the same load
 * leaves three quarters. */
#define MAX_ERROR_RATIO 0.6

/* The more load-like input is taken unless it leaves this many times the error, or this much more.
 */
#define TOLERATED_FACTOR 4
#define TOLERATED_ERROR 0.15

/* The candidates and then the response. */
typedef struct
{
  gsize n;
  double products[MAX_VARIABLES * MAX_VARIABLES];
} Moments;

static void
multiply (Moments *self, const double *columns)
{
  for (gsize i = 0; i < self->n; i++)
    for (gsize j = 0; j <= i; j++)
      self->products[i * self->n + j] = self->products[j * self->n + i] =
          plumb_dot (&columns[i * N], &columns[j * N], N);
}

static void
measure (Moments *self, const PlumbInputChoice *choice)
{
  const gsize n = self->n = choice->n_candidates + 1;
  double columns[MAX_VARIABLES * N] = { 0 }, weights[MAX_VARIABLES], errors[N], bound;
  gboolean is_in[MAX_VARIABLES];

  for (gsize j = 0; j < n; j++)
    for (gsize i = 0; i < N; i++)
      columns[j * N + i] = (j + 1 < n ? choice->candidates[j] : choice->response)[i];

  multiply (self, columns);
  for (gsize j = 0; j + 1 < n; j++)
    is_in[j] = plumb_sweep_in (self->products, n, j, MIN_OWN_SQUARES);
  for (gsize j = 0; j < n; j++)
    weights[j] = j + 1 == n ? -1 : is_in[j] ? plumb_sweep_get_weight (self->products, n, j) : 0;

  plumb_combine (columns, weights, n, N, errors);
  for (gsize i = 0; i < N; i++)
    errors[i] = fabs (errors[i]);
  bound = plumb_quantile (errors, N, KEPT_SHARE);

  for (gsize j = 0; j < n; j++)
    for (gsize i = 0; i < N; i++)
      columns[j * N + i] *= errors[i] <= bound;
  multiply (self, columns);
}

/* The squares that would be left with one more input. */
static double
try_input (const Moments *self, guint input)
{
  const double error = plumb_sweep_get_error (self->products, self->n);

  return self->products[input * self->n + input] > MIN_OWN_SQUARES
             ? fmax (error - plumb_sweep_get_loss (self->products, self->n, input), 0)
             : error;
}

static guint
find_best (const Moments *self, guint n_candidates, guint taken)
{
  guint best = 0;

  for (guint i = 1; i < n_candidates; i++)
    if (!(taken >> i & 1) && ((taken >> best & 1) || try_input (self, i) < try_input (self, best)))
      best = i;

  return best;
}

/* Goes on from @chosen[0] for as long as inputs add to each other. Sets @error to the share left.
 */
static guint
select_sum (Moments moments, guint n_candidates, guint max_inputs, guint *chosen, double *error)
{
  const gsize n = moments.n;
  const double squares = plumb_sweep_get_error (moments.products, n);
  double least = try_input (&moments, find_best (&moments, n_candidates, 0));
  guint n_chosen = 1, taken = 1U << chosen[0];

  *error = try_input (&moments, chosen[0]) / squares;
  if (!plumb_sweep_in (moments.products, n, chosen[0], MIN_OWN_SQUARES))
    return n_chosen;

  for (guint length = 1; length < MIN (max_inputs, n_candidates) && *error > EXACT_ERROR; length++)
    {
      const guint next = chosen[length] = find_best (&moments, n_candidates, taken);
      const double left = try_input (&moments, next);
      gboolean is_sum = plumb_sweep_in (moments.products, n, next, MIN_OWN_SQUARES);

      for (guint i = 0; i <= length; i++)
        is_sum &= plumb_sweep_get_weight (moments.products, n, chosen[i]) > 0;
      if (!is_sum)
        break;

      /* The second of four equal inputs gains little, so the last one decides. */
      taken |= 1U << next;
      if (left < MAX_ERROR_RATIO * least)
        {
          n_chosen = length + 1;
          *error = left / squares;
        }
      least = fmin (least, left);
    }

  return n_chosen;
}

guint
plumb_input_choice_make (const PlumbInputChoice *self, guint *chosen, PlumbClosestInput *closest)
{
  double squares, least, *error = &closest->sum_error;
  Moments moments;
  guint n_chosen;

  measure (&moments, self);
  squares = plumb_sweep_get_error (moments.products, moments.n);

  closest->index = find_best (&moments, self->n_higher, 0);
  least = self->n_higher > 0 ? try_input (&moments, closest->index) : INFINITY;
  closest->error = least / squares;

  chosen[0] = find_best (&moments, self->n_candidates, 0);
  n_chosen = select_sum (moments, self->n_candidates, self->max_inputs, chosen, error);
  if (n_chosen > 1 && *error < MAX_SUM_ERROR)
    return n_chosen;

  *error = INFINITY;
  if (self->n_higher == 0)
    return 0;

  least =
      fmin (TOLERATED_FACTOR * least + EXACT_ERROR * squares, least + TOLERATED_ERROR * squares);
  chosen[0] = 0;
  while (try_input (&moments, chosen[0]) > least)
    chosen[0]++;
  n_chosen = select_sum (moments, self->n_higher, self->max_inputs, chosen, error);

  return *error < MAX_ERROR ? n_chosen : 0;
}
