/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-evidence.h"
#include "metrics/faults/incidents/plumb-suspect.h"

typedef struct
{
  GArray *suspects; /* PlumbSuspect, the likeliest cause first. */
  PlumbSeverity severity;
  double weight; /* From 1, for unexplained noise, up. */
} PlumbDiagnosis;

/* Ranks up to @max_suspects of the metrics that moved. The caller owns the suspects. */
PlumbDiagnosis plumb_diagnose (const PlumbEvidence *evidence, guint max_suspects);
