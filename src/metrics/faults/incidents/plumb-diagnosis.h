/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-watch.h"

typedef enum
{
  PLUMB_SYMPTOM_RELATION, /* It no longer agrees with other metrics. */
  PLUMB_SYMPTOM_LEVEL,    /* It left its usual level. */
  PLUMB_SYMPTOM_JUMP,     /* It drifts, but not this fast. */
  PLUMB_SYMPTOM_CONSTANT, /* It had never moved. */
  PLUMB_SYMPTOM_VANISHED,
} PlumbSymptom;

typedef struct
{
  guint metric;
  double score;
  PlumbSymptom symptom;
  gboolean is_high; /* Whether it is above what was expected. */
  guint check;      /* The one that speaks against it most. */
  guint n_relations, n_broken;

  /* For a replica that parted from its siblings, @metric is their total, since the baseline may
   * never have seen the replica. These name its series and itself. Otherwise they are NULL. */
  char *series;
  char *replica;
} PlumbSuspect;

extern const char *const plumb_symptom_names[];

/* How each check fared over some rows. */
typedef struct _PlumbEvidence PlumbEvidence;

/* @before has each check's mean deviation before those rows, which is no news. */
PlumbEvidence *plumb_evidence_new (const PlumbWatch *watch, const double *before);
void plumb_evidence_free (PlumbEvidence *self);

PlumbEvidence *plumb_evidence_copy (const PlumbEvidence *self);

/* Makes all of a check's deviation count, however slowly it had built up. */
void plumb_evidence_take_as_news (PlumbEvidence *self, guint check);

/* @deviations has a value for each check, or NaN. */
void plumb_evidence_add (PlumbEvidence *self, const double *deviations);

/* @jumps are the scorer's, from the row in which the first check broke. */
void plumb_evidence_set_onset (PlumbEvidence *self, const double *jumps);
guint plumb_evidence_get_n_rows (const PlumbEvidence *self);

/* Up to @max_suspects of the metrics that moved, as PlumbSuspect, the likeliest cause first. */
GArray *plumb_evidence_diagnose (const PlumbEvidence *self, guint max_suspects);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbEvidence, plumb_evidence_free)
