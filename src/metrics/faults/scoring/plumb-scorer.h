/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-alarm.h"
#include "metrics/faults/scoring/plumb-habit.h"
#include "metrics/faults/scoring/plumb-routine.h"
#include "metrics/faults/scoring/plumb-standings.h"

/* Beyond this, a size says more about how still a metric was than about the fault. */
#define PLUMB_MAX_TOLERANCES 30

/* A healthy metric may drift by this share of its value in a week. */
#define PLUMB_WEEKLY_DRIFT 0.05

/* Each kind of witness has a limit of its own, so that noisy ones do not drown the exact ones. */
typedef enum
{
  PLUMB_WITNESS_ALL,  /* Levels and relations of any grade. */
  PLUMB_WITNESS_LAWS, /* Invariants and siblings. */
  PLUMB_WITNESS_PRESENCE,
  PLUMB_WITNESS_RARE,   /* Resources, latency and errors far beyond their own bursts. */
  PLUMB_WITNESS_SUDDEN, /* The same as the first, but it need not last. */
  PLUMB_N_WITNESSES,
} PlumbWitness;

/* Plain memory. */
typedef struct
{
  guint64 n_rows;
  double seconds;
  double score; /* How unusual the latest rows are, against the baseline. */
  PlumbAlarm alarms[PLUMB_N_WITNESSES];
} PlumbScorerState;

/* Holds rows against a watch, one after another, using nothing but the rows so far. */
typedef struct
{
  const PlumbWatch *watch;
  PlumbComparison *row;
  PlumbStandings standings;
  PlumbRoutine routine;
  PlumbScorerState state;
  gboolean is_known; /* Whether any check could be made of the latest row. */

  /*< private >*/
  gboolean is_arriving;
  GTimeZone *zone;
  float *bounds[2];                    /* For each check, the news that counts below and above. */
  float *weights, *steadiness;         /* For each check, in the score. */
  float *shares[PLUMB_N_WITNESSES];    /* For each metric, of each of its relations. */
  float *surprises[PLUMB_N_WITNESSES]; /* For each metric. */
  PlumbHabit *habits;                  /* For each metric, of its level. */
  GArray *surprised;
  guint8 *marks;
} PlumbScorer;

/* It goes on from the watch's experience, if that is there yet. @watch must outlive it. */
PlumbScorer *plumb_scorer_new (const PlumbWatch *watch);
void plumb_scorer_free (PlumbScorer *self);

/* As plumb_comparison_step(). */
void plumb_scorer_step (PlumbScorer *self, const PlumbTable *table, guint row, double seconds);

/* The greatest of the witnesses' surprises over their limits: in the latest row alone, or as far as
 * it has lasted. */
double plumb_scorer_get_excess (const PlumbScorer *self);
double plumb_scorer_get_lasting_excess (const PlumbScorer *self);

/* For how many rows before the latest the lasting excess had to wait. */
guint plumb_scorer_count_waited_rows (const PlumbScorer *self);

/* By how much the tolerance of @check is widened at present: by its past, by the routine, and by
 * how far a change has taken its @standing. */
double plumb_scorer_get_allowance (const PlumbScorer *self, guint check, float standing);

/* Whether the latest news of @check is beyond its tolerance, in a direction that it minds. */
static inline gboolean
plumb_scorer_counts_news (const PlumbScorer *self, guint check)
{
  return self->marks[check];
}

#define PLUMB_SCORER_TYPE "(ayayay" PLUMB_ROUTINE_TYPE "ay)"
GVariant *plumb_scorer_save (const PlumbScorer *self);
void plumb_scorer_restore (PlumbScorer *self, GVariant *saved);

/* The rows of each block in which peaks are taken. */
guint plumb_watch_get_block_rows (const PlumbWatch *watch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbScorer, plumb_scorer_free)
