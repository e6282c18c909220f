/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/following/plumb-follower.h"

#include <math.h>
#include <string.h>

#include "metrics/faults/following/plumb-stray-filter.h"
#include "metrics/faults/incidents/plumb-replay.h"
#include "metrics/faults/incidents/plumb-splice.h"
#include "metrics/import/plumb-import.h"
#include "metrics/series/plumb-samples-json.h"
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
  PlumbStrayFilter filter;
  PlumbStretch strays;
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
  self->filter = PLUMB_STRAY_FILTER_INIT;
  self->last_seconds = NAN;

  return self;
}

void
plumb_follower_free (PlumbFollower *self)
{
  plumb_tracker_free (self->tracker);
  plumb_stray_filter_clear (&self->filter);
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
pass_silence (PlumbFollower *self, double until_seconds)
{
  double step = self->recipe->step_seconds;
  double n_rows = round ((until_seconds - self->last_seconds) / step) - 1;

  if (!(n_rows > 0))
    return;

  for (guint row = 1; row < MIN (n_rows, MAX_SILENT_ROWS); row++)
    plumb_tracker_step_gap (self->tracker, self->last_seconds + row * step);

  plumb_tracker_step_gap (self->tracker, until_seconds - step);
}

static void
check_new_rows (PlumbFollower *self, guint end_row)
{
  const PlumbTable *table = self->table;
  guint row = 0;

  while (row < end_row
         && plumb_table_get_time (table, row) < self->last_seconds + table->step_seconds / 2)
    row++;
  if (row == end_row)
    return;

  pass_silence (self, plumb_table_get_time (table, row));
  for (; row < end_row; row++)
    plumb_tracker_step (self->tracker, table, row);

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
  double first, last;

  plumb_spacing_get_span (self->tail, &first, &last);
  if (last - first < (self->recipe->window_rows + MAX_WAITING_ROWS) * self->recipe->step_seconds)
    return TRUE;

  self->table = plumb_replay (self->watch->network->table, self->recipe, self->tail, NULL, error);
  if (self->table == NULL)
    return FALSE;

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

static gboolean
measure_coverage (PlumbFollower *self, GError **error)
{
  g_autofree char *source = NULL;
  PlumbCoverage *coverage;

  if (self->table == NULL || (self->coverage != NULL && !plumb_coverage_is_poor (self->coverage)))
    return TRUE;

  source = plumb_samples_describe_sources (self->tail);
  coverage =
      plumb_coverage_new (self->watch, self->table, source, self->coverage == NULL ? error : NULL);
  if (coverage != NULL)
    {
      g_clear_pointer (&self->coverage, plumb_coverage_free);
      self->coverage = coverage;
    }

  return self->coverage != NULL;
}

static gboolean
take_filtered (PlumbFollower *self, PlumbFiltered filtered, GError **error)
{
  g_autoptr (PlumbSamples) samples = filtered.samples;
  double keep_from;

  if (filtered.strays.n_rows > 0)
    plumb_strays_add (&self->strays, &filtered.strays);
  if (samples == NULL || samples->series->len == 0)
    return TRUE;

  if (filtered.goes_back)
    {
      replace_tail (self, NULL);
      self->last_seconds = NAN;
    }

  g_clear_pointer (&self->table, plumb_table_unref);
  extend_tail (self, samples);

  if (!(isnan (self->last_seconds) ? prepare_first_rows : prepare_next_rows) (self, error)
      || !measure_coverage (self, error))
    {
      g_clear_pointer (&self->table, plumb_table_unref);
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

gboolean
plumb_follower_push (PlumbFollower *self, const PlumbSamples *batch, GError **error)
{
  g_autoptr (PlumbSamples) renamed = plumb_replay_match_names (self->watch->network->table, batch);

  return take_filtered (
      self, plumb_stray_filter_pass (&self->filter, renamed, self->recipe->step_seconds), error);
}

PlumbStretch
plumb_follower_take_strays (PlumbFollower *self)
{
  const PlumbStretch strays = self->strays;

  self->strays.n_rows = 0;

  return strays;
}

void
plumb_follower_finish (PlumbFollower *self)
{
  take_filtered (self, plumb_stray_filter_finish (&self->filter, self->recipe->step_seconds), NULL);
  if (self->table != NULL)
    check_new_rows (self, self->table->n_rows);
}

const PlumbCoverage *
plumb_follower_get_coverage (const PlumbFollower *self)
{
  return self->coverage;
}

double
plumb_follower_get_time (const PlumbFollower *self)
{
  return self->last_seconds;
}

PlumbTracker *
plumb_follower_get_tracker (const PlumbFollower *self)
{
  return self->tracker;
}

static void
save_samples (const PlumbSamples *samples, const char *key, PlumbJsonWriter *json)
{
  g_autoptr (GString) text = g_string_new (PLUMB_SAMPLES_JSON_HEADER);

  if (samples == NULL || samples->series->len == 0)
    return;

  plumb_samples_json_append (text, samples);
  plumb_json_add_string (json, key, text->str);
}

void
plumb_follower_save (const PlumbFollower *self, PlumbJsonWriter *json)
{
  plumb_json_add_double (json, "checked", self->last_seconds);
  plumb_json_add_double (json, "newest", self->filter.newest_seconds);
  plumb_json_add_double (json, "jump_from", self->filter.jump_from_seconds);
  plumb_json_add_double (json, "jump_to", self->filter.jump_to_seconds);
  save_samples (self->tail, "tail", json);
  save_samples (self->filter.held, "held", json);
}

/* Samples that are all gaps do not load, and nothing is lost with them. */
static PlumbSamples *
load_samples (const PlumbFollower *self, JsonObject *object, const char *key, GError **error)
{
  const char *text = plumb_json_get_optional_string (object, key, error);
  g_autoptr (GBytes) bytes = text != NULL ? g_bytes_new (text, strlen (text)) : NULL;
  PlumbSamples *samples =
      bytes != NULL ? plumb_import_bytes (key, bytes, NULL, NULL, NULL, NULL) : NULL;

  if (samples != NULL)
    samples->has_clock = self->watch->network->table->has_clock;

  return samples;
}

gboolean
plumb_follower_restore (PlumbFollower *self, JsonObject *object, GError **error)
{
  GError *failure = NULL;

  self->last_seconds = plumb_json_get_double (object, "checked", &failure);
  self->filter.newest_seconds =
      fmax (plumb_json_get_double (object, "newest", &failure), -INFINITY);
  self->filter.jump_from_seconds = plumb_json_get_double (object, "jump_from", &failure);
  self->filter.jump_to_seconds = plumb_json_get_double (object, "jump_to", &failure);
  self->filter.held = load_samples (self, object, "held", &failure);
  self->tail = load_samples (self, object, "tail", &failure);

  return plumb_json_check (failure, error);
}
