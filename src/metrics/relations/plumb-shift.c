/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-shift.h"

#include <math.h>

#include "metrics/relations/plumb-relation-private.h"
#include "metrics/services/plumb-role.h"

/* Shifts within this share of the data's length came at the same time. */
#define ECHO_SHARE 0.01

static gboolean
continues_drift (const PlumbShift *shift, const PlumbOnset *onset)
{
  return shift->is_gradual && onset->is_gradual
         && (shift->after > shift->before) == (onset->after > onset->before);
}

static void
list_shifts (const PlumbRelation *whole, const PlumbRelation *period, GArray *shifts, guint first)
{
  const PlumbRelationParts *parts = plumb_relation_get_parts (period);
  const PlumbOnset *onset = &parts->onset;
  PlumbShift *last;

  if (parts->earlier == NULL)
    return;

  list_shifts (whole, parts->earlier, shifts, first);
  last = shifts->len > first ? &g_array_index (shifts, PlumbShift, shifts->len - 1) : NULL;
  if (last != NULL && continues_drift (last, onset))
    {
      last->after = onset->before > 0 ? last->after * onset->after / onset->before
                                      : last->after + onset->after - onset->before;
    }
  else
    {
      PlumbShift shift = { .seconds = onset->seconds,
                           .metric = whole->response,
                           .input = whole->inputs[0].metric,
                           .load = onset->load,
                           .before = onset->before,
                           .after = onset->after,
                           .is_gradual = onset->is_gradual,
                           .is_brief = onset->is_brief,
                           .is_added = onset->is_added,
                           .relation = whole };

      g_array_append_val (shifts, shift);
      last = &g_array_index (shifts, PlumbShift, shifts->len - 1);
    }

  last->factor = last->before > 0 && last->after > 0 ? last->after / last->before : NAN;
}

void
plumb_relation_list_shifts (const PlumbRelation *self, GArray *shifts)
{
  list_shifts (self, self, shifts, shifts->len);
}

/* Such as a histogram's sum, from which a mean latency is derived. */
static gboolean
is_total_duration (const PlumbTable *table, guint metric)
{
  if (plumb_metric_role_judge (table, metric, NULL) != PLUMB_METRIC_ROLE_OTHER)
    return FALSE;

  for (guint i = MAX (metric + 1, table->n_measured); i < table->n_metrics; i++)
    if (table->metrics[i].origin == PLUMB_ORIGIN_DERIVED && table->metrics[i].n_sources > 0
        && table->metrics[i].sources[0] == metric)
      return plumb_metric_role_judge (table, i, NULL) == PLUMB_METRIC_ROLE_LATENCY;

  return FALSE;
}

static gboolean
is_count (const PlumbTable *table, guint metric)
{
  return table->metrics[metric].origin == PLUMB_ORIGIN_LIVE_COUNT;
}

static gboolean
has_cause_among (const PlumbShift *shift, const GArray *shifts, const PlumbTable *table)
{
  const double reach = fmax (ECHO_SHARE * table->n_rows, 1) * table->step_seconds;

  for (guint i = 0; i < shifts->len; i++)
    {
      const PlumbShift *other = &g_array_index (shifts, PlumbShift, i);
      PlumbMetricRole role;

      if (other->metric == shift->metric || fabs (other->seconds - shift->seconds) > reach
          || table->metrics[other->metric].service != table->metrics[shift->metric].service)
        continue;

      role = plumb_metric_role_judge (table, other->metric, NULL);
      if (plumb_metric_role_is_resource (role)
          || (role == PLUMB_METRIC_ROLE_LATENCY && !is_count (table, shift->metric)))
        return TRUE;
    }

  return FALSE;
}

void
plumb_shifts_drop_echoes (GArray *shifts, const PlumbTable *table)
{
  for (guint i = shifts->len; i-- > 0;)
    {
      const PlumbShift *shift = &g_array_index (shifts, PlumbShift, i);

      if (!shift->is_added
          && (is_count (table, shift->metric) || is_total_duration (table, shift->metric))
          && has_cause_among (shift, shifts, table))
        g_array_remove_index (shifts, i);
    }
}

static void
clear_edit (PlumbShiftEdit *edit)
{
  g_free (edit->metric);
}

GArray *
plumb_shift_edits_new (void)
{
  GArray *edits = g_array_new (FALSE, FALSE, sizeof (PlumbShiftEdit));

  g_array_set_clear_func (edits, (GDestroyNotify) clear_edit);

  return edits;
}
