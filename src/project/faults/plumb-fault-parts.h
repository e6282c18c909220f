/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-detection.h"
#include "metrics/faults/incidents/plumb-incident-notes.h"
#include "metrics/faults/scoring/plumb-watch-options.h"
#include "project/plumb-metric-parts.h"
#include "project/plumb-state.h"

typedef struct
{
  PlumbPeriod period;
  PlumbSamples *samples; /* Its own copy, which outlasts the data that was being checked. */
} PlumbAcceptedPeriod;

/* What the user has accepted as normal, in that order. Immutable once handed on. */
typedef struct
{
  GArray *periods; /* PlumbAcceptedPeriod */
} PlumbAccepted;

extern const PlumbPart plumb_part_checked_samples; /* PlumbSamples: the new data. */
extern const PlumbPart plumb_part_mutes;           /* PlumbMutes */
extern const PlumbPart plumb_part_accepted;        /* PlumbAccepted */
extern const PlumbPart plumb_part_incident_notes;  /* PlumbIncidentNotes */
extern const PlumbPart plumb_part_watch_options;   /* PlumbWatchOptions */
extern const PlumbPart plumb_part_watch;           /* PlumbWatch, computed */
extern const PlumbPart plumb_part_detection;       /* PlumbDetection, computed */

/* PlumbDetection, computed: the project's own samples, checked to show the outages in them. */
extern const PlumbPart plumb_part_baseline_review;

PlumbAccepted *plumb_accepted_new (void);
void plumb_accepted_unref (PlumbAccepted *self);

/* Takes over the reference to @samples. */
void plumb_accepted_add (PlumbAccepted *self, PlumbPeriod period, PlumbSamples *samples);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbAccepted, plumb_accepted_unref)
