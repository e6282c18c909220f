/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/text/plumb-outline.h"

/* Which nodes of an outline are on show: those that a filter lets through, in folds that are open.
 */
typedef struct _PlumbFolds PlumbFolds;

/* What was open in @earlier, which may be NULL, stays open. A short outline begins with its
 * services open. */
PlumbFolds *plumb_folds_new (PlumbOutline *outline, const PlumbFolds *earlier);
void plumb_folds_free (PlumbFolds *self);

/* Lets only @metrics through, and takes a reference. An outline without services lists them in this
 * order. If any are missing, the folds open to show the rest, and go back to how they were when all
 * are let through again. Replicas stay folded where the service itself has a match. */
void plumb_folds_filter (PlumbFolds *self, GArray *metrics);

gboolean plumb_folds_is_open (const PlumbFolds *self, guint node);
void plumb_folds_set_open (PlumbFolds *self, guint node, gboolean is_open);

/* Opens the folds around @node. Returns whether any was closed. */
gboolean plumb_folds_reveal (PlumbFolds *self, guint node);

/* The nodes on show, from the top. */
GArray *plumb_folds_list (const PlumbFolds *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbFolds, plumb_folds_free)
