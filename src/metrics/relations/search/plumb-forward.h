/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-path.h"

/* Forward selection of the inputs of one response, one at a time. */
typedef struct _PlumbForward PlumbForward;

/* @row has the response's correlations with every column, and must outlive the result. */
PlumbForward *plumb_forward_new (const PlumbCorrelations *correlations,
                                 guint response,
                                 const float *row,
                                 guint max_length);
void plumb_forward_free (PlumbForward *self);

/* Starts an empty path. Its first input will differ from that of each earlier path. */
void plumb_forward_start (PlumbForward *self);

/* Finds the column that would lower the residual most, and by how much it would lower ln(RSS).
 * Fails if the path is full or no column is left. */
gboolean plumb_forward_choose (PlumbForward *self, guint *column, double *gain);
void plumb_forward_add (PlumbForward *self, guint column);

const PlumbPath *plumb_forward_get_path (const PlumbForward *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbForward, plumb_forward_free)
