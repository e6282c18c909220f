/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "stats/plumb-robust.h"
#include "metrics/faults/scoring/plumb-mutes.h"
#include "metrics/faults/scoring/plumb-profile.h"
#include "metrics/relations/plumb-network.h"

#define PLUMB_NO_CHECK G_MAXUINT
#define PLUMB_MAX_DEVIATION 1e6

typedef enum
{
  PLUMB_CHECK_LEVEL,    /* A metric against its usual level at that time of day. */
  PLUMB_CHECK_CHANGE,   /* A metric against its own last few rows. */
  PLUMB_CHECK_PRESENCE, /* Whether a metric is still reported. */
  PLUMB_CHECK_RELATION, /* A metric against others. */
} PlumbCheckKind;

/* What stands behind a metric, which decides the checks that can raise an incident for it. */
typedef enum
{
  PLUMB_METRIC_ROLE_UNWATCHED, /* Muted, or with too few values. */
  PLUMB_METRIC_ROLE_LOAD,      /* Moves with many others. Its relations judge it, not its level. */
  PLUMB_METRIC_ROLE_STEADY,    /* Keeps to a level. */
  PLUMB_METRIC_ROLE_DRIFTING,  /* Keeps to no level, but moves slowly. */
  PLUMB_METRIC_ROLE_CONSTANT,
} PlumbMetricRole;

/* One expectation. Its residual is the metric's value less the expected one, and its deviation is
 * the residual in units of the scale, which grows with load. */
typedef struct
{
  PlumbCheckKind kind;
  guint metric;
  double scale;        /* NaN for a check that is not made. */
  double limit;        /* The deviation beyond which a row is out. */
  double weight;       /* In a row's score: below 1 for a metric that is given to spikes. */
  guint patience;      /* The rows out that break the check. */
  gboolean alarms;     /* Whether breaking raises an incident, or only adds to scores. */
  PlumbExcursion peak; /* Of its residuals in the baseline. */
} PlumbWatchCheck;

typedef struct
{
  PlumbRelation *formula;
  gboolean is_invariant; /* One of the network's, rather than a weaker relation. */
  guint invariant;       /* If so, its index there. */
  double scale;          /* Of its residuals in the baseline. */
  PlumbExcursion peak;
  double low, high; /* What it predicted there. */
  double slack;     /* The scale grows by this share of a prediction's way beyond that. */
} PlumbWatchedRelation;

typedef struct
{
  PlumbMetricRole role;
  PlumbSpread spread;
  PlumbProfile *profile;   /* NULL where the time of day explains nothing. */
  double shortfall;        /* How far it usually stays below that profile at worst. */
  gboolean keeps_schedule; /* Load whose week is known, so that too little of it is a finding. */
} PlumbWatchedMetric;

/* A second right answer for a check, from a period that the user accepted as normal. */
typedef struct
{
  guint check;
  double gain, offset; /* Applied to the check's expected value. */
  double scale;
} PlumbVariant;

/* Everything that is expected of new data. Immutable. Metrics are numbered as in the network's
 * table. The checks are each metric's level, then each one's change, then each one's presence, and
 * then the relations in their order. */
typedef struct
{
  PlumbNetwork *network;
  guint window_rows;
  double limit; /* The least of any check. */

  guint n_metrics;
  PlumbWatchedMetric *metrics;
  guint n_relations;
  PlumbWatchedRelation *relations;
  guint n_checks;
  PlumbWatchCheck *checks;

  GArray *load_metrics; /* guint: a sample of the metrics that show how busy the system is. */
  GArray *variants;     /* PlumbVariant */
} PlumbWatch;

PlumbWatch *plumb_watch_ref (PlumbWatch *self);
void plumb_watch_unref (PlumbWatch *self);

/* The metrics that @check reads, its own first. */
PlumbMembers plumb_watch_get_members (const PlumbWatch *self, guint check);

/* The check of one of the network's invariants; PLUMB_NO_CHECK if it is muted. */
guint plumb_watch_find_invariant (const PlumbWatch *self, guint invariant);

/* For each watched metric, its values in @table, or NULL where it has none. */
const double **plumb_watch_find_columns (const PlumbWatch *self, const PlumbTable *table);

/* @index is a metric's, or for PLUMB_CHECK_RELATION a relation's. */
static inline guint
plumb_watch_get_check (const PlumbWatch *self, PlumbCheckKind kind, guint index)
{
  return kind * self->n_metrics + index;
}

/* NULL for a check of another kind. */
static inline const PlumbWatchedRelation *
plumb_watch_get_relation (const PlumbWatch *self, guint check)
{
  guint first = plumb_watch_get_check (self, PLUMB_CHECK_RELATION, 0);

  return check >= first ? &self->relations[check - first] : NULL;
}

static inline const PlumbMetric *
plumb_watch_get_metric (const PlumbWatch *self, guint metric)
{
  return &self->network->table->metrics[metric];
}

/* Below this, a metric that shows the load, and was never idle in the baseline, has all but
 * stopped. */
static inline double
plumb_watched_metric_get_stop (const PlumbWatchedMetric *self)
{
  gboolean is_never_idle = self->spread.low > 0 && self->spread.low > self->spread.centre / 4;

  return self->role == PLUMB_METRIC_ROLE_LOAD && is_never_idle ? self->spread.low / 20
                                                               : -G_MAXDOUBLE;
}

/* Whether it is a finding for @metric to be absent. */
static inline gboolean
plumb_watch_expects (const PlumbWatch *self, guint metric)
{
  return self->checks[plumb_watch_get_check (self, PLUMB_CHECK_PRESENCE, metric)].alarms;
}

/* For how many rows a broken check must be quiet to have mended. */
static inline guint
plumb_watch_get_recovery_rows (const PlumbWatch *self)
{
  return 2 * self->window_rows + 4;
}

/* The share of each new row in the recent level that a change is measured from. */
static inline double
plumb_watch_get_change_rate (const PlumbWatch *self)
{
  return 1 / (4.0 * self->window_rows + 8);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbWatch, plumb_watch_unref)
