/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/faults/plumb-incident-details.h"

#include <adwaita.h>

/* The checks that involve one metric, each as real against predicted. */
#define PLUMB_TYPE_EVIDENCE_VIEW (plumb_evidence_view_get_type ())
G_DECLARE_FINAL_TYPE (PlumbEvidenceView, plumb_evidence_view, PLUMB, EVIDENCE_VIEW, AdwBin)

/* For another incident, it shows nothing until it is given a metric. */
void plumb_evidence_view_set_details (PlumbEvidenceView *self, PlumbIncidentDetails *details);

/* Each shows one chart, and offers the others of the same metric. */
void plumb_evidence_view_show_suspect (PlumbEvidenceView *self, guint rank);
void plumb_evidence_view_show_check (PlumbEvidenceView *self, guint check);
