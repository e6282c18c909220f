/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/incidents/plumb-evidence.h"

#include <math.h>

#include "metrics/faults/scoring/plumb-packing.h"

static GPtrArray *
new_names (const PlumbWatch *watch)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = plumb_watch_get_first_sibling_check (watch); i < watch->n_checks; i++)
    g_ptr_array_add (names, g_strdup (""));

  return names;
}

PlumbEvidence *
plumb_evidence_new (const PlumbWatch *watch, const float *before)
{
  PlumbEvidence *self = g_new (PlumbEvidence, 1);

  *self = (PlumbEvidence){ watch, g_new0 (PlumbCheckTally, watch->n_checks), new_names (watch),
                           new_names (watch) };
  for (guint check = 0; before != NULL && check < watch->n_checks; check++)
    self->tallies[check].before = isnan (before[check]) ? 0 : before[check];

  return self;
}

void
plumb_evidence_free (PlumbEvidence *self)
{
  g_free (self->tallies);
  g_ptr_array_unref (self->series);
  g_ptr_array_unref (self->replicas);
  g_free (self);
}

double
plumb_scorer_measure_change (const PlumbScorer *scorer, guint check, float before)
{
  const PlumbWatchCheck *own = &scorer->watch->checks[check];

  return plumb_measure_news (scorer->row->deviations[check], before, own->least, own->most)
         / plumb_scorer_get_allowance (scorer, check, before);
}

static void
set_name (GPtrArray *names, guint index, const char *name)
{
  g_free (names->pdata[index]);
  names->pdata[index] = g_strdup (name);
}

static void
note_outlier (PlumbEvidence *self, const PlumbScorer *scorer, guint check)
{
  const PlumbMetric *outlier = plumb_comparison_get_outlier (scorer->row, check);
  const guint index = check - plumb_watch_get_first_sibling_check (self->watch);

  set_name (self->series, index, outlier->name);
  set_name (self->replicas, index, outlier->replica);
}

void
plumb_evidence_add (PlumbEvidence *self, const PlumbScorer *scorer)
{
  const PlumbComparison *row = scorer->row;

  for (guint i = 0; i < self->watch->n_checks; i++)
    {
      const PlumbWatchCheck *check = &self->watch->checks[i];
      PlumbCheckTally *tally = &self->tallies[i];
      float news, whole;

      if (isnan (row->deviations[i]))
        continue;

      news = plumb_scorer_measure_change (scorer, i, tally->before);
      whole = isinf (check->wander) ? news : plumb_scorer_measure_change (scorer, i, 0);
      tally->count++;
      tally->news += news;
      tally->deviations += whole;
      tally->steps += row->deviations[i] - tally->before;

      if (fabsf (news) > tally->peak && check->kind == PLUMB_CHECK_SIBLINGS)
        note_outlier (self, scorer, i);
      tally->peak = MAX (tally->peak, fabsf (news));

      if ((whole > 0 ? check->minds_rise : check->minds_fall)
          && fabsf (whole) > PLUMB_OUT_TOLERANCES
          && (fabsf (news) > PLUMB_OUT_TOLERANCES || plumb_scorer_counts_news (scorer, i)))
        {
          if (tally->n_out++ == 0)
            tally->first_out_seconds = row->seconds;
          tally->last_out_seconds = row->seconds;
        }
    }
}

void
plumb_evidence_prolong (PlumbEvidence *self, const PlumbScorer *scorer)
{
  for (guint i = 0; i < self->watch->n_checks; i++)
    {
      PlumbCheckTally *tally = &self->tallies[i];

      if (tally->n_out > 0
          && fabs (plumb_scorer_measure_change (scorer, i, tally->before)) > PLUMB_OUT_TOLERANCES)
        tally->last_out_seconds = scorer->row->seconds;
    }
}

gboolean
plumb_evidence_is_broken (const PlumbEvidence *self, guint check)
{
  const PlumbCheckTally *tally = &self->tallies[check];

  return tally->n_out > self->watch->window_rows
         || (tally->n_out > 0 && tally->n_out == tally->count);
}

GVariant *
plumb_evidence_save (const PlumbEvidence *self)
{
  return g_variant_new (
      "(@ay@aay@aay)", plumb_pack (self->tallies, self->watch->n_checks * sizeof (PlumbCheckTally)),
      g_variant_new_bytestring_array ((const char **) self->series->pdata, self->series->len),
      g_variant_new_bytestring_array ((const char **) self->replicas->pdata, self->replicas->len));
}

PlumbEvidence *
plumb_evidence_restore (const PlumbWatch *watch, GVariant *saved)
{
  PlumbEvidence *self = plumb_evidence_new (watch, NULL);
  g_autofree const char **series = NULL, **replicas = NULL;

  plumb_unpack (saved, 0, self->tallies, watch->n_checks * sizeof (PlumbCheckTally));
  g_variant_get (saved, "(ay^a&ay^a&ay)", NULL, &series, &replicas);
  for (guint i = 0; i < self->series->len; i++)
    {
      set_name (self->series, i, series[i]);
      set_name (self->replicas, i, replicas[i]);
    }

  return self;
}
