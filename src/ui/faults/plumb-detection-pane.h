/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-detection.h"
#include "metrics/faults/incidents/plumb-incident-notes.h"
#include "project/notes/plumb-notes.h"
#include "ui/shell/plumb-selection.h"

#include <adwaita.h>

/* A detection: its incidents and timeline, over the incident or the period that is selected. */
#define PLUMB_TYPE_DETECTION_PANE (plumb_detection_pane_get_type ())
G_DECLARE_FINAL_TYPE (PlumbDetectionPane, plumb_detection_pane, PLUMB, DETECTION_PANE, AdwBin)

/* The invariants that broke in what is selected become @selection's highlight. */
void plumb_detection_pane_set_selection (PlumbDetectionPane *self, PlumbSelection *selection);

/* Any may be NULL. @notes has the names that the user gave to metrics. */
void plumb_detection_pane_show (PlumbDetectionPane *self,
                                PlumbDetection *detection,
                                PlumbIncidentNotes *remedies,
                                PlumbNotes *notes);

/* Asks what changed in a period, of this detection and those that follow. */
void plumb_detection_pane_select_period (PlumbDetectionPane *self,
                                         double from_seconds,
                                         double to_seconds);
