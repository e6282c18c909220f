/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-shift.h"

#include <math.h>

#include "metrics/relations/plumb-relation-private.h"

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
