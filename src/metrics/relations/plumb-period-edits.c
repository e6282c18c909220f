/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-period-edits.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "metrics/relations/plumb-refit.h"
#include "stats/plumb-sums.h"

/* A line through fewer values on one side of a shift says nothing. */
#define MIN_SIDE_VALUES 3

static void
clear_refit (PlumbRefit *refit)
{
  g_strfreev (refit->members);
}

static void
clear_edits (PlumbPeriodEdits *self)
{
  g_array_unref (self->shifts);
  g_array_unref (self->refits);
}

/* Takes back what was said about @metric within @reach_seconds of a time. */
static void
remove_shifts (PlumbPeriodEdits *self, const char *metric, double seconds, double reach_seconds)
{
  for (guint i = self->shifts->len; i-- > 0;)
    {
      const PlumbShiftEdit *edit = &g_array_index (self->shifts, PlumbShiftEdit, i);

      if (g_str_equal (edit->metric, metric) && fabs (edit->seconds - seconds) <= reach_seconds)
        g_array_remove_index (self->shifts, i);
    }
}

static gboolean
have_same_names (const char *const *a, const char *const *b)
{
  for (guint i = 0; a[i] != NULL; i++)
    if (!g_strv_contains (b, a[i]))
      return FALSE;

  return g_strv_length ((GStrv) a) == g_strv_length ((GStrv) b);
}

guint
plumb_network_find_named (const PlumbNetwork *network, const char *const *names)
{
  PlumbMembers members;
  const guint *indices;
  guint n_invariants;

  if (!plumb_members_find (&members, network->table, names))
    return PLUMB_NO_INVARIANT;
  if (members.len != 1)
    return plumb_network_find_invariant (network, &members);

  indices = plumb_network_get_invariants_of (
      network, network->table->metrics[members.metrics[0]].twin, &n_invariants);

  return n_invariants > 0 ? indices[0] : PLUMB_NO_INVARIANT;
}

/* A plan fits each metric on its workloads, and for the system as it is now. So it cannot take a
 * refit's weights, nor its end, but it leaves out what came before. */
static void
add_starts (GArray *edits, const PlumbRefit *refit, const PlumbTable *table)
{
  for (GStrv member = refit->members; *member != NULL; member++)
    {
      const PlumbShiftEdit edit = { g_strdup (*member),
                                    fmax (refit->from_seconds, table->start_seconds),
                                    .is_refit = TRUE };

      g_array_append_val (edits, edit);
    }
}

static void
copy_shift_edits (GArray *edits, const GArray *originals)
{
  for (guint i = 0; i < originals->len; i++)
    {
      PlumbShiftEdit edit = g_array_index (originals, PlumbShiftEdit, i);

      edit.metric = g_strdup (edit.metric);
      g_array_append_val (edits, edit);
    }
}

static PlumbNetwork *
apply_refits (const GArray *refits, const PlumbNetwork *network)
{
  g_autoptr (GPtrArray) invariants = plumb_relation_array_new ();
  g_autoptr (GPtrArray) weaker = plumb_relation_array_new ();
  g_autofree gboolean *is_representative = g_new0 (gboolean, network->table->n_metrics);
  g_autoptr (GArray) shift_edits = plumb_shift_edits_new ();
  PlumbNetwork *edited;

  copy_shift_edits (shift_edits, network->shift_edits);
  for (guint i = 0; i < network->n_invariants; i++)
    g_ptr_array_add (invariants, plumb_relation_ref (network->invariants[i]));
  for (guint i = 0; i < network->weaker->len; i++)
    g_ptr_array_add (weaker, plumb_relation_ref (network->weaker->pdata[i]));
  for (guint i = 0; i < network->n_subnets; i++)
    is_representative[network->subnets[i].representative] = TRUE;

  for (guint i = 0; i < refits->len; i++)
    {
      const PlumbRefit *refit = &g_array_index (refits, PlumbRefit, i);
      guint index = plumb_network_find_named (network, (const char *const *) refit->members);
      PlumbRelation *fitted =
          index == PLUMB_NO_INVARIANT
              ? NULL
              : plumb_relation_refit (network->invariants[index], network->table,
                                      refit->from_seconds, refit->to_seconds, NULL);

      if (fitted == NULL)
        continue;

      /* Its shifts have happened all the same, and stay listed. */
      if (plumb_relation_get_earlier (invariants->pdata[index]) != NULL)
        g_ptr_array_add (weaker, plumb_relation_ref (invariants->pdata[index]));
      plumb_relation_unref (invariants->pdata[index]);
      invariants->pdata[index] = fitted;
      add_starts (shift_edits, refit, network->table);
    }

  edited = plumb_network_new (network->table, invariants, network->degrees, is_representative);
  plumb_network_set_shifts (edited, weaker, shift_edits);

  return edited;
}

PlumbPeriodEdits *
plumb_period_edits_new (const PlumbPeriodEdits *original)
{
  PlumbPeriodEdits *self = g_atomic_rc_box_new (PlumbPeriodEdits);

  self->shifts = plumb_shift_edits_new ();
  self->refits = g_array_new (FALSE, FALSE, sizeof (PlumbRefit));
  g_array_set_clear_func (self->refits, (GDestroyNotify) clear_refit);

  if (original != NULL)
    copy_shift_edits (self->shifts, original->shifts);

  for (guint i = 0; original != NULL && i < original->refits->len; i++)
    {
      PlumbRefit refit = g_array_index (original->refits, PlumbRefit, i);

      refit.members = g_strdupv (refit.members);
      g_array_append_val (self->refits, refit);
    }

  return self;
}

void
plumb_period_edits_unref (PlumbPeriodEdits *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_edits);
}

void
plumb_period_edits_set_shift (PlumbPeriodEdits *self,
                              const char *metric,
                              double seconds,
                              gboolean is_dismissed)
{
  const PlumbShiftEdit edit = { g_strdup (metric), seconds, is_dismissed };

  remove_shifts (self, edit.metric, seconds, 0);
  g_array_append_val (self->shifts, edit);
}

void
plumb_period_edits_dismiss (PlumbPeriodEdits *self,
                            const PlumbTable *table,
                            const PlumbShift *shift)
{
  const char *metric = table->metrics[shift->metric].name;

  /* The shift is at the first row from the time that was given. */
  if (shift->is_added)
    remove_shifts (self, metric, shift->seconds, nextafter (table->step_seconds, 0));
  else
    plumb_period_edits_set_shift (self, metric, shift->seconds, TRUE);
}

const PlumbRefit *
plumb_period_edits_find_refit (const PlumbPeriodEdits *self, const char *const *members)
{
  for (guint i = 0; self != NULL && i < self->refits->len; i++)
    if (have_same_names ((const char *const *) g_array_index (self->refits, PlumbRefit, i).members,
                         members))
      return &g_array_index (self->refits, PlumbRefit, i);

  return NULL;
}

void
plumb_period_edits_set_refit (PlumbPeriodEdits *self,
                              const char *const *members,
                              double from_seconds,
                              double to_seconds)
{
  const PlumbRefit *old = plumb_period_edits_find_refit (self, members);

  if (old != NULL)
    g_array_remove_index (self->refits, old - &g_array_index (self->refits, PlumbRefit, 0));
  if (isfinite (from_seconds) || isfinite (to_seconds))
    g_array_append_val (self->refits,
                        ((PlumbRefit){ g_strdupv ((GStrv) members), from_seconds, to_seconds }));
}

PlumbNetwork *
plumb_period_edits_apply (const PlumbPeriodEdits *self, PlumbNetwork *network)
{
  g_autoptr (PlumbNetwork) shifted = self->shifts->len > 0
                                         ? plumb_network_apply_shift_edits (network, self->shifts)
                                         : plumb_network_ref (network);

  return self->refits->len > 0 ? apply_refits (self->refits, shifted) : g_steal_pointer (&shifted);
}

gboolean
plumb_shift_check_time (const PlumbTable *table, guint metric, double seconds, GError **error)
{
  const double *values = table->metrics[metric].values;
  const guint row =
      CLAMP (ceil ((seconds - table->start_seconds) / table->step_seconds), 0, table->n_rows);

  if (plumb_sum (values, row, 0).count >= MIN_SIDE_VALUES
      && plumb_sum (values + row, table->n_rows - row, 0).count >= MIN_SIDE_VALUES)
    return TRUE;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
               _ ("“%s” needs values both before and after that time"),
               table->metrics[metric].name);

  return FALSE;
}

const PlumbShift *
plumb_shift_find_added (const PlumbNetwork *network, const PlumbShiftEdit *edit, GError **error)
{
  const guint metric = plumb_table_find (network->table, edit->metric);

  for (guint i = 0; i < network->n_shifts; i++)
    if (network->shifts[i].metric == metric
        && fabs (network->shifts[i].seconds - edit->seconds) < network->table->step_seconds)
      return &network->shifts[i];

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
               _ ("“%s” follows no other metric closely enough for a change to be measured"),
               edit->metric);

  return NULL;
}
