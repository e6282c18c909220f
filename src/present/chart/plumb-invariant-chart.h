/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/prepare/plumb-recipe.h"
#include "metrics/relations/plumb-relation.h"
#include "present/chart/plumb-chart.h"
#include "project/notes/plumb-notes.h"

/* The band around a prediction reaches this many standard deviations of the residual. */
#define PLUMB_TOLERANCE_DEVIATIONS 3

/* A chart without panels whose axis suits @table, and where the table's rows lie on it. */
PlumbChart *plumb_chart_new_for_table (const PlumbTable *table, PlumbPositions *rows);

/* The values of one metric. @notes, which may be NULL, has the names that the user gave. */
PlumbChart *plumb_chart_new_for_metric (const PlumbTable *table,
                                        guint metric,
                                        const PlumbNotes *notes);

/* The response's real values against those predicted, with their tolerance, over the residual.
 * An exact law has neither of those. */
PlumbChart *plumb_chart_new_for_invariant (const PlumbTable *table,
                                           const PlumbRelation *invariant,
                                           const PlumbNotes *notes);

/* Adds the annotations, and the periods left out of learning. Either may be NULL. */
void plumb_chart_mark_choices (PlumbChart *chart,
                               const PlumbNotes *notes,
                               const PlumbPrepareOptions *options);
