/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A standing follows any change that takes some hours, so a leak is never news. Each check
 * therefore also has an origin, which follows only as fast as a healthy system drifts. The way from
 * there is its creep. O(checks) for each stint. */

#include "config.h"

#include "metrics/faults/incidents/plumb-creep.h"

#include <math.h>

#include "metrics/faults/incidents/plumb-evidence.h"
#include "metrics/relations/plumb-calendar.h"

#define CREEP_TOLERANCES 4

/* What has been off for less than either may only be a burst. */
#define LEAST_SECONDS 7200
#define LEAST_STINTS 4

static void
drift (const PlumbScorer *scorer, guint check, double weeks, float *origin)
{
  const PlumbComparison *row = scorer->row;
  const float standing = scorer->standings.standings[check];
  const double size =
      fmax (fabs (row->expected[check]), fabs (row->values[scorer->watch->checks[check].metric]));
  const double reach =
      fmax (PLUMB_WEEKLY_DRIFT * weeks * size / plumb_comparison_get_tolerance (row, check), 0);

  *origin = isnan (*origin) ? standing : CLAMP (standing, *origin - reach, *origin + reach);
}

/* Other levels, and weaker relations, wander off in healthy systems too. */
static gboolean
should_hold (const PlumbWatch *watch, guint check)
{
  const PlumbWatchedMetric *metric = &watch->metrics[watch->checks[check].metric];

  return watch->checks[check].kind == PLUMB_CHECK_LEVEL ? metric->is_symptom || metric->is_stock
                                                        : plumb_watch_is_law (watch, check);
}

/* A creep that goes on is told again when it has doubled. */
static gboolean
has_crept (const PlumbScorer *scorer, guint index, float origin)
{
  const PlumbWatchCheck *check = &scorer->watch->checks[index];
  const double creep = plumb_scorer_measure_change (scorer, index, origin);

  return (creep > 0 ? check->minds_rise : check->minds_fall)
         && fabs (creep) > fmax (CREEP_TOLERANCES + check->wander, fabsf (origin));
}

gboolean
plumb_creep_follow (const PlumbScorer *scorer, float *origins, float *durations)
{
  const PlumbWatch *watch = scorer->watch;
  const double seconds = plumb_watch_get_stint_rows (watch) * watch->network->table->step_seconds;
  gboolean has_found = FALSE;

  for (guint check = watch->n_metrics; check < watch->n_checks; check++)
    if (should_hold (watch, check) && isfinite (watch->checks[check].wander))
      {
        drift (scorer, check, seconds / PLUMB_WEEK_SECONDS, &origins[check]);
        durations[check] =
            has_crept (scorer, check, origins[check]) ? durations[check] + seconds : 0;
        has_found |= durations[check] > fmax (LEAST_SECONDS, LEAST_STINTS * seconds);
      }
    else
      {
        origins[check] = scorer->standings.standings[check];
      }

  return has_found;
}
