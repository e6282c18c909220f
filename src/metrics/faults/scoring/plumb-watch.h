/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/faults/scoring/plumb-mutes.h"
#include "metrics/faults/scoring/plumb-profile.h"
#include "metrics/relations/plumb-network.h"
#include "metrics/services/plumb-role.h"
#include "stats/plumb-robust.h"

#define PLUMB_NO_CHECK G_MAXUINT
#define PLUMB_MAX_LOAD_METRICS 31
#define PLUMB_STINT_WINDOWS 6

/* A check is out beyond this many tolerances. */
#define PLUMB_OUT_TOLERANCES 1.5

typedef enum
{
  PLUMB_CHECK_PRESENCE, /* Whether a metric is still reported, and a load has not stopped. */
  PLUMB_CHECK_LEVEL,    /* A metric against its usual level at that time of day. */
  PLUMB_CHECK_RELATION, /* A metric against others. */
  PLUMB_CHECK_SIBLINGS, /* Of a total: the replica that is farthest from the others, against them.
                         */
} PlumbCheckKind;

/* One expectation. Its deviation is the metric's value less the expected one, in tolerances. */
typedef struct
{
  PlumbCheckKind kind;
  guint metric;
  double tolerance; /* In the metric's unit, at its usual level. NaN if the check is not made. */
  gboolean minds_rise, minds_fall; /* Whether a move that way can open an incident. */

  /* In tolerances: */
  double wander;      /* How far its standing strayed in the baseline; infinite if it drifts. */
  double least, most; /* The deviations that are normal: zero, and those that the user accepted. */
  double burst;       /* The news that it brought twice in the baseline; 1 at least. */
} PlumbWatchCheck;

typedef struct
{
  PlumbRelation *formula;
  gboolean is_invariant; /* One of the network's, rather than a weaker relation. */
  guint invariant;       /* If so, its index there. */
} PlumbWatchedRelation;

typedef struct
{
  PlumbMetricRole role;
  gboolean is_watched; /* It is not muted, has enough values, and will outlast a rollout. */
  gboolean is_load;    /* It moves with many others, so that more of it is no fault. */
  gboolean is_symptom; /* It shows latency or errors. */
  gboolean is_hearsay; /* It shows those of calls to another service. */
  gboolean is_stock;   /* It builds up while a process runs, as memory does. */
  guint usual_gap;     /* For how many rows on end it may be absent. */
  PlumbSpread spread;
  PlumbProfile *profile; /* NULL without three days of baseline. */
} PlumbWatchedMetric;

/* Everything that is expected of new data. Immutable. Metrics are numbered as in the network's
 * table. The checks are each metric's presence, then each one's level, then the relations in their
 * order, and then the siblings. */
typedef struct
{
  PlumbNetwork *network;
  PlumbMutes *mutes; /* May be NULL. */
  guint window_rows;
  double false_incidents; /* To accept in a month. */

  guint n_metrics;
  PlumbWatchedMetric *metrics;
  guint n_relations;
  PlumbWatchedRelation *relations;
  guint n_checks;
  PlumbWatchCheck *checks;

  GArray *load_metrics; /* guint: a sample of the metrics that show how busy the system is. */
  GBytes *experience;   /* What a scorer had learnt by the end of the baseline. */
} PlumbWatch;

PlumbWatch *plumb_watch_ref (PlumbWatch *self);
void plumb_watch_unref (PlumbWatch *self);

/* The metrics that @check reads, its own first. */
PlumbMembers plumb_watch_get_members (const PlumbWatch *self, guint check);

/* The check of one of the network's invariants; PLUMB_NO_CHECK if it is not watched. */
guint plumb_watch_find_invariant (const PlumbWatch *self, guint invariant);

/* For each watched metric, its values in @table, or NULL where it has none. */
const double **plumb_watch_find_columns (const PlumbWatch *self, const PlumbTable *table);

/* By how much the residual of @check rises when @metric, one of its members, rises by one. */
double plumb_watch_get_leverage (const PlumbWatch *self, guint check, guint metric);

/* @index is a metric's, or for PLUMB_CHECK_RELATION a relation's. Not for siblings. */
static inline guint
plumb_watch_get_check (const PlumbWatch *self, PlumbCheckKind kind, guint index)
{
  return kind * self->n_metrics + index;
}

static inline guint
plumb_watch_get_first_sibling_check (const PlumbWatch *self)
{
  return plumb_watch_get_check (self, PLUMB_CHECK_RELATION, self->n_relations);
}

/* NULL for a check of another kind. */
static inline const PlumbWatchedRelation *
plumb_watch_get_relation (const PlumbWatch *self, guint check)
{
  guint index = check - plumb_watch_get_check (self, PLUMB_CHECK_RELATION, 0);

  return index < self->n_relations ? &self->relations[index] : NULL;
}

/* Whether @check is of something that holds exactly: an invariant, or that replicas are alike. */
static inline gboolean
plumb_watch_is_law (const PlumbWatch *self, guint check)
{
  const PlumbWatchedRelation *relation = plumb_watch_get_relation (self, check);

  return relation != NULL ? relation->is_invariant
                          : self->checks[check].kind == PLUMB_CHECK_SIBLINGS;
}

static inline const PlumbMetric *
plumb_watch_get_metric (const PlumbWatch *self, guint metric)
{
  return &self->network->table->metrics[metric];
}

/* Whether it is a finding for @metric to be absent. */
static inline gboolean
plumb_watch_expects (const PlumbWatch *self, guint metric)
{
  return self->checks[plumb_watch_get_check (self, PLUMB_CHECK_PRESENCE, metric)].minds_fall;
}

/* For how many rows something must be quiet to be over. */
static inline guint
plumb_watch_get_recovery_rows (const PlumbWatch *self)
{
  return 2 * self->window_rows + 4;
}

/* A check's standing is the median of its means in the last three stints of this many rows. */
static inline guint
plumb_watch_get_stint_rows (const PlumbWatch *self)
{
  return PLUMB_STINT_WINDOWS * self->window_rows;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbWatch, plumb_watch_unref)
