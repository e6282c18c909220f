/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/incidents/plumb-settlements.h"

#include <math.h>

#include "metrics/relations/plumb-shift.h"

/* A change has settled once it has lasted for both of these. */
#define SETTLING_HOURS 6
#define SETTLING_STINTS 4

#define MAX_SHIFTS 256

/* A series that is gone, or a replica that is unlike the others, is no new normal. */
static gboolean
has_settled (const PlumbWatch *watch, const PlumbCourse *course)
{
  const PlumbCheckKind kind = watch->checks[course->lead.check].kind;

  return (kind == PLUMB_CHECK_LEVEL || kind == PLUMB_CHECK_RELATION) && course->n_quiet_rows == 0
         && !course->lacks_data
         && course->end_seconds - course->start_seconds >= SETTLING_HOURS * 3600
         && course->n_rows >= SETTLING_STINTS * plumb_watch_get_stint_rows (watch);
}

gboolean
plumb_settlements_try_add (GArray *self, const PlumbWatch *watch, const PlumbCourse *course)
{
  const PlumbSettlement settlement = { course->start_seconds, course->lead };

  if (!has_settled (watch, course))
    return FALSE;

  if (self->len == MAX_SHIFTS)
    g_array_remove_index (self, 0);
  g_array_append_val (self, settlement);

  return TRUE;
}

guint
plumb_settlements_pop_returned (GArray *self, const PlumbScorer *scorer)
{
  for (guint i = 0; i < self->len; i++)
    {
      const PlumbLead lead = g_array_index (self, PlumbSettlement, i).lead;
      const float standing = scorer->standings.standings[lead.check];

      if (copysign (1, lead.size) * (standing - lead.before) < fabsf (lead.size) / 4)
        {
          g_array_remove_index (self, i);
          return lead.metric;
        }
    }

  return PLUMB_NO_METRIC;
}

/* Where two changes overlap in one relation, the end of either takes it to where it has never been.
 * So a metric that steps back by about the factor of its shift has mended, whatever its relations
 * say. */
gboolean
plumb_settlements_try_undo (GArray *self,
                            const PlumbScorer *scorer,
                            const float *calm,
                            guint metric)
{
  const PlumbComparison *row = scorer->row;
  const guint level = plumb_watch_get_check (scorer->watch, PLUMB_CHECK_LEVEL, metric);
  const double step =
      (row->deviations[level] - calm[level]) * plumb_comparison_get_tolerance (row, level);
  const double fall = log (1 - step / row->values[metric]);

  for (guint i = 0; i < self->len; i++)
    {
      const PlumbLead *lead = &g_array_index (self, PlumbSettlement, i).lead;
      const double rise = log (lead->values / (lead->values - lead->changes));

      if (lead->metric == metric && fabs (fall - rise) < fabs (rise) / 2)
        {
          g_array_remove_index (self, i);
          return TRUE;
        }
    }

  return FALSE;
}

GArray *
plumb_settlements_to_shifts (const GArray *self, const PlumbWatch *watch)
{
  GArray *shifts = g_array_new (FALSE, FALSE, sizeof (PlumbShift));

  for (guint i = 0; i < self->len; i++)
    {
      const PlumbSettlement *settlement = &g_array_index (self, PlumbSettlement, i);
      const PlumbLead *lead = &settlement->lead;
      const PlumbMembers members = plumb_watch_get_members (watch, lead->check);
      const double after = lead->values / lead->count, before = after - lead->changes / lead->count;
      const PlumbShift shift = {
        .seconds = settlement->seconds,
        .metric = lead->metric,
        .input =
            members.len > 1 ? members.metrics[members.metrics[0] == lead->metric] : PLUMB_NO_METRIC,
        .factor = before > 0 && after > 0 ? after / before : NAN,
        .load = members.len > 1 ? lead->loads / lead->count : NAN,
        .before = before,
        .after = after,
      };

      g_array_append_val (shifts, shift);
    }

  return shifts;
}
