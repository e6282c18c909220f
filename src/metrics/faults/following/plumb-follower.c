/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/following/plumb-follower.h"

#include <math.h>

#include "metrics/faults/incidents/plumb-replay.h"
#include "metrics/faults/incidents/plumb-splice.h"
#include "metrics/series/plumb-spacing.h"

/* Series are scraped one after another, so the newest rows may yet be filled in. */
#define MAX_WAITING_ROWS 2

/* A longer silence is not stepped through row by row. */
#define MAX_SILENT_ROWS 1000

struct _PlumbFollower
{
  PlumbWatch *watch;
  PlumbRecipe *recipe;
  PlumbTracker *tracker;
  PlumbCoverage *coverage;
  PlumbSamples *tail;
  PlumbTable *table;   /* The latest that was prepared. */
  double last_seconds; /* Of the last row checked. */
};

PlumbFollower *
plumb_follower_new (PlumbWatch *watch,
                    PlumbRecipe *recipe,
                    PlumbIncidentFunc func,
                    gpointer user_data)
{
  PlumbFollower *self = g_new0 (PlumbFollower, 1);

  self->watch = plumb_watch_ref (watch);
  self->recipe = plumb_recipe_ref (recipe);
  self->tracker = plumb_tracker_new (watch, func, user_data);
  self->last_seconds = NAN;

  return self;
}

void
plumb_follower_free (PlumbFollower *self)
{
  plumb_tracker_free (self->tracker);
  g_clear_pointer (&self->coverage, plumb_coverage_free);
  g_clear_pointer (&self->tail, plumb_samples_unref);
  g_clear_pointer (&self->table, plumb_table_unref);
  plumb_recipe_unref (self->recipe);
  plumb_watch_unref (self->watch);
  g_free (self);
}

static guint
count_waiting_rows (const PlumbTable *table)
{
  guint n_waiting = 0;

  for (guint i = 0; i < table->n_metrics; i++)
    {
      guint n_gaps = 0;

      while (n_gaps <= MAX_WAITING_ROWS && n_gaps < table->n_rows
             && isnan (plumb_span_get (&table->metrics[i].span, table->n_rows - 1 - n_gaps)))
        n_gaps++;

      if (n_gaps <= MAX_WAITING_ROWS)
        n_waiting = MAX (n_waiting, n_gaps);
    }

  return n_waiting;
}

static void
track (PlumbFollower *self, const PlumbRows *rows, guint first_row, guint end_row)
{
  for (guint row = first_row; row < end_row; row++)
    plumb_tracker_step (self->tracker, rows, row, end_row);
}

static void
pass_silence (PlumbFollower *self, double until_seconds)
{
  double step = self->recipe->step_seconds;
  double n_rows = round ((until_seconds - self->last_seconds) / step) - 1;
  g_autofree const double **nothing = NULL;

  if (!(n_rows > 0))
    return;

  nothing = g_new0 (const double *, self->watch->n_metrics);
  track (self, &(PlumbRows){ nothing, self->last_seconds, step }, 1, MIN (n_rows, MAX_SILENT_ROWS));
  track (self, &(PlumbRows){ nothing, until_seconds - step, step }, 0, 1);
}

static void
check_new_rows (PlumbFollower *self, guint end_row)
{
  const PlumbTable *table = self->table;
  g_autofree const double **columns = plumb_watch_find_columns (self->watch, table);
  guint row = 0;

  while (row < end_row
         && plumb_table_get_time (table, row) < self->last_seconds + table->step_seconds / 2)
    row++;
  if (row == end_row)
    return;

  pass_silence (self, plumb_table_get_time (table, row));
  track (self, &(PlumbRows){ columns, table->start_seconds, table->step_seconds }, row, end_row);
  self->last_seconds = plumb_table_get_time (table, end_row - 1);
}

static void
replace_tail (PlumbFollower *self, PlumbSamples *tail)
{
  g_clear_pointer (&self->tail, plumb_samples_unref);
  self->tail = tail;
}

static void
extend_tail (PlumbFollower *self, const PlumbSamples *batch)
{
  double first, last, lead_in = plumb_replay_get_lead_in (self->recipe);

  plumb_spacing_get_span (batch, &first, &last);

  if (self->tail == NULL
      || (batch->has_clock
          && first > self->last_seconds + lead_in + MAX_SILENT_ROWS * self->recipe->step_seconds))
    replace_tail (self, plumb_samples_excerpt (batch, -INFINITY, INFINITY));
  else
    replace_tail (self, plumb_samples_splice (self->tail, batch));
}

/* Leaves the follower without a table while the samples are too few to tell what they lack. */
static gboolean
prepare_first_rows (PlumbFollower *self, GError **error)
{
  g_autofree char *source = plumb_samples_describe_sources (self->tail);
  g_autoptr (PlumbTable) table = NULL;
  double first, last;

  plumb_spacing_get_span (self->tail, &first, &last);
  if (last - first < (self->recipe->window_rows + MAX_WAITING_ROWS) * self->recipe->step_seconds)
    return TRUE;

  table = plumb_replay (self->watch->network->table, self->recipe, self->tail, NULL, error);
  if (table == NULL)
    return FALSE;

  self->coverage = plumb_coverage_new (self->watch, table, source, error);
  if (self->coverage == NULL)
    return FALSE;

  self->table = g_steal_pointer (&table);
  self->last_seconds = self->table->start_seconds - self->table->step_seconds;

  return TRUE;
}

/* A few rows that were checked already come first, to show which series have only just paused. */
static gboolean
prepare_next_rows (PlumbFollower *self, GError **error)
{
  double step = self->recipe->step_seconds, first, last, n_skipped;

  plumb_spacing_get_span (self->tail, &first, &last);
  if (last <= self->last_seconds)
    return TRUE;

  n_skipped = fmax (floor ((first - self->last_seconds) / step), -MAX_WAITING_ROWS);
  self->table = plumb_prepare_continue (self->tail, self->recipe,
                                        self->last_seconds + n_skipped * step, NULL, error);

  return self->table != NULL;
}

gboolean
plumb_follower_push (PlumbFollower *self, const PlumbSamples *batch, GError **error)
{
  g_autoptr (PlumbSamples) renamed = plumb_replay_match_names (self->watch->network->table, batch);
  double keep_from;

  g_clear_pointer (&self->table, plumb_table_unref);
  extend_tail (self, renamed);

  if (!(self->coverage == NULL ? prepare_first_rows (self, error)
                               : prepare_next_rows (self, error)))
    {
      replace_tail (self, NULL);
      return FALSE;
    }

  if (self->table == NULL)
    return TRUE;

  check_new_rows (self, self->table->n_rows - count_waiting_rows (self->table));
  keep_from = self->last_seconds - plumb_replay_get_lead_in (self->recipe);
  replace_tail (self, plumb_samples_excerpt (self->tail, keep_from, INFINITY));

  return TRUE;
}

void
plumb_follower_finish (PlumbFollower *self)
{
  if (self->table != NULL)
    check_new_rows (self, self->table->n_rows);
}

const PlumbCoverage *
plumb_follower_get_coverage (const PlumbFollower *self)
{
  return self->coverage;
}
