/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/scoring/plumb-watch-private.h"

#include <math.h>

#define SPIKE_SHARE 0.01

static void
clear_watch (PlumbWatch *self)
{
  for (guint i = 0; i < self->n_metrics; i++)
    g_free (self->metrics[i].profile);
  for (guint i = 0; i < self->n_relations; i++)
    plumb_relation_unref (self->relations[i].formula);

  g_free (self->metrics);
  g_free (self->relations);
  g_free (self->checks);
  g_array_unref (self->load_metrics);
  g_array_unref (self->variants);
  plumb_network_unref (self->network);
}

void
plumb_watch_set_check (PlumbWatch *self,
                       guint index,
                       double scale,
                       PlumbExcursion peak,
                       double least_move)
{
  PlumbWatchCheck *check = &self->checks[index];
  const PlumbMetric *metric = plumb_watch_get_metric (self, check->metric);

  check->scale = scale;
  check->peak = peak;
  check->weight = metric->status == PLUMB_METRIC_CONSTANT
                      ? 1
                      : scale / hypot (scale, SPIKE_SHARE * (metric->max - metric->min));
  check->limit = fmax (self->limit, fmax (PLUMB_PEAK_MARGIN * peak.usual, least_move) / scale);

  /* A metric may rest for good at a level that is tolerated, which must not bury the faults. */
  if (check->kind == PLUMB_CHECK_LEVEL)
    check->weight = fmin (check->weight, self->limit / check->limit);

  /* One odd sample stays in a window's worth of rows. History is a weaker witness than a
   * relation, and must hold out against two. */
  check->patience = (check->kind == PLUMB_CHECK_RELATION ? 1 : 2) * self->window_rows + 1;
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
      guint found = plumb_table_find (table, plumb_watch_get_metric (self, i)->name);

      if (found != PLUMB_NO_METRIC && table->metrics[found].n_gaps < table->n_rows)
        columns[i] = table->metrics[found].values;
    }

  return columns;
}
