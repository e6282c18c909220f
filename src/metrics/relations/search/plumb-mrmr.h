/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-correlations.h"

/* Chooses subsets of candidates for one response. */
typedef struct _PlumbMrmr PlumbMrmr;

/* The candidates are the other metrics at lag 0. @row has the response's correlations with them. */
PlumbMrmr *plumb_mrmr_new (const PlumbCorrelations *correlations, guint response, const float *row);
void plumb_mrmr_free (PlumbMrmr *self);

/* Writes up to @size columns, and returns how many. */
guint plumb_mrmr_select (PlumbMrmr *self, guint size, guint *subset);

/* Takes a column out of the candidates. */
void plumb_mrmr_exclude (PlumbMrmr *self, guint column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbMrmr, plumb_mrmr_free)
