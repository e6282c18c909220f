/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/scoring/plumb-watch.h"

static void
clear_watch (PlumbWatch *self)
{
  for (guint i = 0; i < self->n_metrics; i++)
    g_free (self->metrics[i].profile);
  for (guint i = 0; i < self->n_relations; i++)
    plumb_relation_unref (self->relations[i].formula);

  g_clear_pointer (&self->mutes, plumb_mutes_unref);
  g_free (self->metrics);
  g_free (self->relations);
  g_free (self->checks);
  g_array_unref (self->load_metrics);
  g_clear_pointer (&self->experience, g_bytes_unref);
  plumb_network_unref (self->network);
}

PlumbWatch *
plumb_watch_ref (PlumbWatch *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_watch_unref (PlumbWatch *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_watch);
}

PlumbMembers
plumb_watch_get_members (const PlumbWatch *self, guint check)
{
  const PlumbWatchedRelation *relation = plumb_watch_get_relation (self, check);

  return relation != NULL ? plumb_relation_get_members (relation->formula)
                          : (PlumbMembers){ 1, { self->checks[check].metric } };
}

guint
plumb_watch_find_invariant (const PlumbWatch *self, guint invariant)
{
  for (guint i = 0; i < self->n_relations; i++)
    if (self->relations[i].is_invariant && self->relations[i].invariant == invariant)
      return plumb_watch_get_check (self, PLUMB_CHECK_RELATION, i);

  return PLUMB_NO_CHECK;
}

const double **
plumb_watch_find_columns (const PlumbWatch *self, const PlumbTable *table)
{
  const double **columns = g_new0 (const double *, self->n_metrics);

  for (guint i = 0; i < self->n_metrics; i++)
    {
      guint found = table == self->network->table
                        ? i
                        : plumb_table_find (table, plumb_watch_get_metric (self, i)->name);

      if (found != PLUMB_NO_METRIC && table->metrics[found].n_gaps < table->n_rows)
        columns[i] = table->metrics[found].values;
    }

  return columns;
}

double
plumb_watch_get_leverage (const PlumbWatch *self, guint check, guint metric)
{
  const PlumbWatchedRelation *relation = plumb_watch_get_relation (self, check);

  return metric == self->checks[check].metric
             ? 1
             : -plumb_relation_get_sensitivity (relation->formula, metric);
}
