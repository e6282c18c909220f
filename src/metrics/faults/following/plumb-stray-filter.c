/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/following/plumb-stray-filter.h"

#include "metrics/faults/incidents/plumb-splice.h"
#include "metrics/series/plumb-spacing.h"

void
plumb_stray_filter_clear (PlumbStrayFilter *self)
{
  g_clear_pointer (&self->held, plumb_samples_unref);
  self->n_held_batches = 0;
}

/* Adds the short stretches of @samples that end between the two times to @strays. */
static void
count_strays (const PlumbSamples *samples,
              double after_seconds,
              double before_seconds,
              double jump_seconds,
              PlumbStretch *strays)
{
  g_autoptr (GArray) stretches =
      plumb_samples_list_stretches (samples, after_seconds, jump_seconds);

  for (guint i = 0; i < stretches->len; i++)
    {
      const PlumbStretch *stretch = &g_array_index (stretches, PlumbStretch, i);

      if (stretch->n_rows < PLUMB_MIN_CREDIBLE_ROWS && stretch->last_seconds < before_seconds)
        plumb_strays_add (strays, stretch);
    }
}

PlumbFiltered
plumb_stray_filter_finish (PlumbStrayFilter *self, double step_seconds)
{
  double limit = self->newest_seconds + PLUMB_MIN_FINAL_JUMP_SECONDS;
  PlumbFiltered result = { NULL };

  if (self->held != NULL && isfinite (limit))
    {
      result.samples = plumb_samples_excerpt (self->held, self->newest_seconds, limit);
      count_strays (self->held, limit, INFINITY, plumb_strays_get_jump (step_seconds),
                    &result.strays);
    }

  plumb_stray_filter_clear (self);

  return result;
}

/* Whether @news goes on from well before the held rows, or returns from a jump back. */
static gboolean
contradicts_held (const PlumbStrayFilter *self, const PlumbStretch *news, double jump_seconds)
{
  double first, last;

  plumb_spacing_get_span (self->held, &first, &last);

  return news->first_seconds < last - jump_seconds
         || (last < self->newest_seconds && news->last_seconds > self->newest_seconds);
}

/* The time after which @batch is news. It is before the latest jump if the batch ends within that.
 */
static double
find_frontier (const PlumbStrayFilter *self, const PlumbSamples *batch, double jump_seconds)
{
  double first, last;

  plumb_spacing_get_span (batch, &first, &last);

  return last > self->jump_from_seconds && last < self->jump_to_seconds - jump_seconds
             ? self->jump_from_seconds
             : self->newest_seconds;
}

/* The number of @stretches up to the last that is long enough or continues the stream. A source
 * whose rows are all far apart is believed once they have kept coming. */
static guint
count_credible (const PlumbStrayFilter *self, const GArray *stretches, double jump_seconds)
{
  guint n_credible = self->n_held_batches >= PLUMB_MIN_CREDIBLE_ROWS ? 1 : 0;

  for (guint i = 0; i < stretches->len; i++)
    {
      const PlumbStretch *stretch = &g_array_index (stretches, PlumbStretch, i);

      if (stretch->n_rows >= PLUMB_MIN_CREDIBLE_ROWS
          || fabs (stretch->first_seconds - self->newest_seconds) <= jump_seconds)
        n_credible = i + 1;
    }

  return n_credible;
}

/* Samples shortly before the frontier pass too, since some series are scraped after others. */
static void
let_through (PlumbStrayFilter *self,
             const PlumbSamples *pending,
             double frontier,
             const PlumbStretch *last,
             double step_seconds,
             PlumbFiltered *result)
{
  g_autoptr (PlumbSamples) credible =
      plumb_samples_excerpt (pending, -INFINITY, last->last_seconds);

  result->samples = isfinite (frontier)
                        ? g_steal_pointer (&credible)
                        : plumb_strays_trim (credible, step_seconds, &result->strays);
  result->goes_back = frontier < self->newest_seconds;

  if (result->goes_back || last->first_seconds - frontier > plumb_strays_get_jump (step_seconds))
    {
      self->jump_from_seconds = frontier;
      self->jump_to_seconds = last->first_seconds;
    }

  self->newest_seconds = last->last_seconds;
}

PlumbFiltered
plumb_stray_filter_pass (PlumbStrayFilter *self, const PlumbSamples *batch, double step_seconds)
{
  double jump = plumb_strays_get_jump (step_seconds);
  double frontier = find_frontier (self, batch, jump);
  g_autoptr (GArray) news = plumb_samples_list_stretches (batch, frontier, jump);
  g_autoptr (GArray) stretches = NULL;
  g_autoptr (PlumbSamples) pending = NULL;
  PlumbFiltered result = { NULL };
  guint n_credible;

  if (batch->has_clock)
    count_strays (batch, -INFINITY, frontier - jump, jump, &result.strays);

  if (!batch->has_clock || news->len == 0)
    {
      result.samples = plumb_samples_ref ((PlumbSamples *) batch);
      return result;
    }

  if (self->held != NULL && contradicts_held (self, &g_array_index (news, PlumbStretch, 0), jump))
    {
      count_strays (self->held, -INFINITY, INFINITY, jump, &result.strays);
      plumb_stray_filter_clear (self);
    }

  pending = self->held != NULL ? plumb_samples_splice (self->held, batch)
                               : plumb_samples_ref ((PlumbSamples *) batch);
  stretches = plumb_samples_list_stretches (pending, frontier, jump);
  n_credible = MIN (count_credible (self, stretches, jump), stretches->len);
  if (n_credible > 0)
    let_through (self, pending, frontier, &g_array_index (stretches, PlumbStretch, n_credible - 1),
                 step_seconds, &result);

  g_clear_pointer (&self->held, plumb_samples_unref);
  if (n_credible < stretches->len)
    self->held = plumb_samples_excerpt (
        pending, g_array_index (stretches, PlumbStretch, n_credible).first_seconds, INFINITY);
  self->n_held_batches = self->held != NULL ? self->n_held_batches + 1 : 0;

  return result;
}
