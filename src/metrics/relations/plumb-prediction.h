/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-relation.h"

/* Fills @predicted with a value for each row of @table, by the period that the row lies in: NaN
 * where an input has a gap, or lies before the first row. */
void plumb_relation_predict (const PlumbRelation *self, const PlumbTable *table, double *predicted);

/* Likewise, the response less its prediction. */
void plumb_relation_find_residuals (const PlumbRelation *self,
                                    const PlumbTable *table,
                                    double *residuals);

/* The prediction of the latest period outside its calendar terms, from a value for each input. */
double plumb_relation_evaluate (const PlumbRelation *self, const double *values);

/* For a relation with one input and no knee, the value of it that gives @response in that way. NaN
 * if there is none. */
double plumb_relation_invert (const PlumbRelation *self, double response);

/* Evaluates many relations on one row at a time, as data arrives. Immutable. */
typedef struct _PlumbRowPredictor PlumbRowPredictor;

PlumbRowPredictor *plumb_row_predictor_new (const PlumbRelation *const *relations,
                                            guint n_relations);
void plumb_row_predictor_free (PlumbRowPredictor *self);

/* How many earlier rows a prediction needs: at most PLUMB_MAX_LAG. */
guint plumb_row_predictor_get_max_lag (const PlumbRowPredictor *self);

/* Sets @predicted[i] for each relation i. @rows[lag] has the value of every
 * metric, that many rows before the one at @seconds. */
void plumb_row_predictor_predict (const PlumbRowPredictor *self,
                                  const double *const *rows,
                                  double seconds,
                                  double *predicted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbRowPredictor, plumb_row_predictor_free)
