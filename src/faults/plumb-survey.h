/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "faults/plumb-score.h"
#include "faults/plumb-scorer.h"

/* All the work on a row that does not depend on incidents, done a batch ahead and on all cores. */
typedef struct _PlumbSurvey PlumbSurvey;

/* Returns whether it wants to see @check in the next row, however quiet it is then. */
typedef gboolean (*PlumbCheckFunc) (guint check, gpointer user_data);

/* @watch must outlive it. */
PlumbSurvey *plumb_survey_new (const PlumbWatch *watch);
void plumb_survey_free (PlumbSurvey *self);

/* Goes on to @row. The rows from there to @end_row must be the next that are asked for. Until then,
 * the caller may change its deviations. */
const PlumbCheckedRow *plumb_survey_advance (PlumbSurvey *self,
                                             const PlumbRows *rows,
                                             guint row,
                                             guint end_row);

/* Calls @func, in their order, for the checks that are beyond their limits or were asked for. */
void plumb_survey_visit_restless (PlumbSurvey *self, PlumbCheckFunc func, gpointer user_data);

/* The row's score; to be asked once for each. */
double plumb_survey_score (PlumbSurvey *self, guint n_vanished);

/* The share of the expected metrics that the row has. */
double plumb_survey_get_checked_share (const PlumbSurvey *self);

/* As plumb_scorer_measure_jumps(). */
double *plumb_survey_measure_jumps (const PlumbSurvey *self);

/* Each check's mean deviation of late, before this row. The caller may change it. */
double *plumb_survey_get_standing (PlumbSurvey *self);
