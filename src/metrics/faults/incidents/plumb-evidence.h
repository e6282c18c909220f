/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-scorer.h"

/* How one check fared over some rows. Sizes are in tolerances. */
typedef struct
{
  float before; /* Its deviation before those rows, which is no news. */
  float count;
  float news, deviations; /* Sums, of either sign. */
  float steps;            /* The sum of its distances from @before, even towards normal. */
  float peak;             /* Its greatest news. */
  guint n_out;
  double first_out_seconds, last_out_seconds;
} PlumbCheckTally;

typedef struct
{
  const PlumbWatch *watch;
  PlumbCheckTally *tallies;

  /* For each check of siblings, the names of the series and the replica that strayed most. */
  GPtrArray *series, *replicas;
} PlumbEvidence;

/* @before has a deviation for each check, or NaN. */
PlumbEvidence *plumb_evidence_new (const PlumbWatch *watch, const float *before);
void plumb_evidence_free (PlumbEvidence *self);

/* Adds the scorer's latest row. */
void plumb_evidence_add (PlumbEvidence *self, const PlumbScorer *scorer);

/* Lets the checks that were out last until the scorer's latest row, if they still are. Their sizes
 * stay as they were. */
void plumb_evidence_prolong (PlumbEvidence *self, const PlumbScorer *scorer);

/* Whether @check was out for long enough that one odd sample cannot be the reason, or always. */
gboolean plumb_evidence_is_broken (const PlumbEvidence *self, guint check);

/* How far the latest deviation of @check is from normal and from @before, in its tolerances of the
 * moment. */
double plumb_scorer_measure_change (const PlumbScorer *scorer, guint check, float before);

#define PLUMB_EVIDENCE_TYPE "(ayaayaay)"
GVariant *plumb_evidence_save (const PlumbEvidence *self);
PlumbEvidence *plumb_evidence_restore (const PlumbWatch *watch, GVariant *saved);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbEvidence, plumb_evidence_free)
