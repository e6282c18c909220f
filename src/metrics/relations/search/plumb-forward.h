/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-path.h"

/* Forward selection, one input at a time. The caller supplies each chosen column's correlations,
 * so that it can compute those of many selections at once. */
typedef struct _PlumbForward PlumbForward;

PlumbForward *plumb_forward_new (const PlumbCorrelations *correlations, guint max_length);
void plumb_forward_free (PlumbForward *self);

/* @row has the response's correlations with every column. */
void plumb_forward_set_response (PlumbForward *self, guint response, const float *row);

/* Empties the path. Its first input will differ from that of each earlier path of this response. */
void plumb_forward_restart (PlumbForward *self);

/* Finds the column that would lower the residual most, and by how much it would lower ln(RSS).
 * Fails if the path is full or no column is left. */
gboolean plumb_forward_choose (PlumbForward *self, guint *column, double *gain);
void plumb_forward_add (PlumbForward *self, guint column, const float *row);

const PlumbPath *plumb_forward_get_path (const PlumbForward *self);
const float *plumb_forward_get_response_row (const PlumbForward *self);
