/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Matching pursuit on whitened columns. In each step an index names the columns that resemble what
 * is left of the response, and the closest of them join the list. The one on the list that explains
 * most is then taken out of the response, until none does better than chance. A small input thus
 * shows once the large ones are gone.
 *
 * A step is one query, and O(list × dimensions). */

#include "config.h"

#include "metrics/relations/search/plumb-shortlists.h"

#include <math.h>
#include <string.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/search/plumb-argmax.h"
#include "metrics/relations/search/plumb-sign-index.h"
#include "metrics/relations/search/plumb-whitening.h"

/* So many columns join a list in its first step, and in each later one. */
#define N_FIRST_JOINING 24
#define N_LATER_JOINING 8

#define STEPS_PER_INPUT 2

/* The luckiest of n unrelated columns lowers ln(RSS) by about 2 ln n / rows. A step must
 * do somewhat better. */
#define CHANCE_FACTOR 2.4

#define MIN_VARIANCE 1e-4f
#define CACHE_LINE_FLOATS 16

struct _PlumbShortlists
{
  const PlumbCorrelations *correlations;
  guint max_steps;
  double min_share; /* Of what is left, that a step must explain. */
  guint n_dimensions;
  float *vectors;
  PlumbSignIndex *index;
};

typedef struct
{
  guint response;
  guint n_steps;
  float *residual;
  float *basis; /* Orthonormal: a vector for each step. */

  guint n_listed;
  guint listed[PLUMB_MAX_SHORTLIST];    /* Columns. */
  float variances[PLUMB_MAX_SHORTLIST]; /* What the basis leaves of each. */
  float covariances[PLUMB_MAX_SHORTLIST];
} Pursuit;

static inline const float *
get_vector (const PlumbShortlists *self, gsize column)
{
  return self->vectors + column * self->n_dimensions;
}

PLUMB_VECTORISED static float
multiply (const float *a, const float *b, gsize n)
{
  float sum = 0;

#pragma omp simd reduction(+ : sum)
  for (gsize i = 0; i < n; i++)
    sum += a[i] * b[i];

  return sum;
}

PLUMB_VECTORISED static void
subtract (float *from, float weight, const float *vector, gsize n)
{
#pragma omp simd
  for (gsize i = 0; i < n; i++)
    from[i] -= weight * vector[i];
}

static gboolean
is_new (const PlumbShortlists *self, const Pursuit *pursuit, guint column)
{
  int n_equal = column % self->correlations->n_metrics == pursuit->response;

#pragma omp simd reduction(+ : n_equal)
  for (gsize i = 0; i < pursuit->n_listed; i++)
    n_equal += pursuit->listed[i] == column;

  return n_equal == 0;
}

static void
list_closest (const PlumbShortlists *self, Pursuit *pursuit, const PlumbMatches *matches)
{
  const gsize n = self->n_dimensions;
  const guint n_joining = pursuit->n_steps == 0 ? N_FIRST_JOINING : N_LATER_JOINING;
  const guint end = MIN (pursuit->n_listed + n_joining, PLUMB_MAX_SHORTLIST - 1);
  float covariances[PLUMB_N_MATCHES], sizes[PLUMB_N_MATCHES];

  for (guint i = 0; i < matches->len; i++)
    {
      const guint column = matches->vectors[i];

      for (gsize j = 0; i + 2 < matches->len && j < n; j += CACHE_LINE_FLOATS)
        __builtin_prefetch (get_vector (self, matches->vectors[i + 2]) + j);

      covariances[i] = is_new (self, pursuit, column)
                           ? multiply (pursuit->residual, get_vector (self, column), n)
                           : 0;
      sizes[i] = fabsf (covariances[i]);
    }

  for (; pursuit->n_listed < end && matches->len > 0; pursuit->n_listed++)
    {
      const guint best = plumb_argmax (sizes, matches->len), column = matches->vectors[best];
      float variance = 1;

      if (sizes[best] == 0)
        break;

      for (gsize step = 0; step < pursuit->n_steps; step++)
        variance -= powf (multiply (pursuit->basis + step * n, get_vector (self, column), n), 2);

      sizes[best] = 0;
      pursuit->listed[pursuit->n_listed] = column;
      pursuit->variances[pursuit->n_listed] = variance;
      pursuit->covariances[pursuit->n_listed] = covariances[best];
    }
}

static void
take_out (const PlumbShortlists *self, Pursuit *pursuit, guint place)
{
  const gsize n = self->n_dimensions;
  float *direction = pursuit->basis + pursuit->n_steps++ * n;
  const float scale = 1 / sqrtf (pursuit->variances[place]);
  const float explained = pursuit->covariances[place] * scale;

  memset (direction, 0, n * sizeof (float));
  subtract (direction, -scale, get_vector (self, pursuit->listed[place]), n);
  for (const float *earlier = pursuit->basis; earlier < direction; earlier += n)
    subtract (direction, multiply (direction, earlier, n), earlier, n);
  subtract (pursuit->residual, explained, direction, n);

  for (guint i = 0; i < pursuit->n_listed; i++)
    {
      const float overlap = multiply (direction, get_vector (self, pursuit->listed[i]), n);

      pursuit->variances[i] -= overlap * overlap;
      pursuit->covariances[i] -= explained * overlap;
    }
}

/* Returns whether another query is wanted. */
static gboolean
take_step (const PlumbShortlists *self, Pursuit *pursuit)
{
  const float left = multiply (pursuit->residual, pursuit->residual, self->n_dimensions);
  float scores[PLUMB_MAX_SHORTLIST];
  guint best;

  if (pursuit->n_listed == 0 || pursuit->n_steps == self->max_steps)
    return FALSE;

  for (guint i = 0; i < pursuit->n_listed; i++)
    scores[i] = pursuit->variances[i] > MIN_VARIANCE
                    ? pursuit->covariances[i] * pursuit->covariances[i] / pursuit->variances[i]
                    : 0;

  best = plumb_argmax (scores, pursuit->n_listed);
  if (!(scores[best] > self->min_share * left))
    return FALSE;

  take_out (self, pursuit, best);

  return left - scores[best] > PLUMB_ROUNDING_SHARE;
}

static void
insert (PlumbShortlist *list, guint candidate)
{
  guint place = 0;

  for (guint i = 0; i < list->len; i++)
    place += list->candidates[i] < candidate;
  if (place < list->len && list->candidates[place] == candidate)
    return;

  memmove (&list->candidates[place + 1], &list->candidates[place],
           (list->len++ - place) * sizeof (guint));
  list->candidates[place] = candidate;
  list->response += place <= list->response;
}

static void
write_list (const PlumbShortlists *self, const Pursuit *pursuit, PlumbShortlist *list)
{
  list->len = 1;
  list->candidates[list->response = 0] = pursuit->response;
  for (guint i = 0; i < pursuit->n_listed; i++)
    insert (list, pursuit->listed[i] % self->correlations->n_metrics);
}

PlumbShortlists *
plumb_shortlists_new (const PlumbOverlayContext *context, GError **error)
{
  g_autoptr (PlumbShortlists) self = g_new0 (PlumbShortlists, 1);
  const PlumbCorrelations *correlations = context->correlations;

  self->correlations = correlations;
  self->max_steps = STEPS_PER_INPUT * context->options->max_inputs;
  self->min_share = -expm1 (-CHANCE_FACTOR * log (correlations->n_columns) / correlations->n_rows);
  self->vectors =
      plumb_whiten (correlations, context->verifier->max_residual_share,
                    PLUMB_SIGN_INDEX_MIN_DIMENSIONS, &self->n_dimensions, context->monitor, error);
  if (self->vectors != NULL)
    self->index = plumb_sign_index_new (self->vectors, correlations->n_columns, self->n_dimensions,
                                        context->monitor, error);

  return self->index != NULL ? g_steal_pointer (&self) : NULL;
}

void
plumb_shortlists_free (PlumbShortlists *self)
{
  g_clear_pointer (&self->index, plumb_sign_index_free);
  g_free (self->vectors);
  g_free (self);
}

void
plumb_shortlists_draw_up (const PlumbShortlists *self,
                          guint first_response,
                          guint n_responses,
                          PlumbShortlist *lists)
{
  const gsize n = self->n_dimensions, n_floats = (self->max_steps + 1) * n;
  g_autofree float *space = g_new (float, n_responses *n_floats);
  g_autofree Pursuit *pursuits = g_new (Pursuit, n_responses);
  g_autofree const float **queries = g_new (const float *, n_responses);
  g_autofree PlumbMatches *matches = g_new (PlumbMatches, n_responses);

  for (guint i = 0; i < n_responses; i++)
    {
      pursuits[i] =
          (Pursuit){ first_response + i, 0, &space[i * n_floats], &space[i * n_floats + n] };
      memcpy (pursuits[i].residual, get_vector (self, first_response + i), n * sizeof (float));
    }

  for (guint n_running = n_responses; n_running > 0;)
    {
      for (guint i = 0; i < n_running; i++)
        queries[i] = pursuits[i].residual;
      plumb_sign_index_match (self->index, queries, n_running, matches);

      for (guint i = n_running; i-- > 0;)
        {
          list_closest (self, &pursuits[i], &matches[i]);
          if (take_step (self, &pursuits[i]))
            continue;

          write_list (self, &pursuits[i], &lists[pursuits[i].response - first_response]);
          pursuits[i] = pursuits[--n_running];
        }
    }
}
