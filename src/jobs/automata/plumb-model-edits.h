/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "io/plumb-json-reader.h"
#include "io/plumb-json-writer.h"
#include "jobs/automata/plumb-model.h"

/* The user's changes to a model, in order. Each names its states by paths, so that it outlasts
 * learning. Immutable; NULL is the empty list. */
typedef struct _PlumbModelEdits PlumbModelEdits;

void plumb_model_edits_unref (PlumbModelEdits *self);

/* Each returns a new list with one more change to @shown, the model that the user sees. An empty
 * @name takes the name away. Merging two states also merges those that equal paths lead on to. */
PlumbModelEdits *plumb_model_edits_rename (const PlumbModelEdits *self,
                                           const PlumbModel *shown,
                                           guint32 state,
                                           const char *name);
PlumbModelEdits *plumb_model_edits_move (const PlumbModelEdits *self,
                                         const PlumbModel *shown,
                                         guint32 state,
                                         double x,
                                         double y);
PlumbModelEdits *plumb_model_edits_merge (const PlumbModelEdits *self,
                                          const PlumbModel *shown,
                                          guint32 state,
                                          guint32 other);
PlumbModelEdits *plumb_model_edits_remove_edges (const PlumbModelEdits *self,
                                                 const PlumbModel *shown,
                                                 const guint32 *edges,
                                                 guint n_edges);

/* The list without its moves. */
PlumbModelEdits *plumb_model_edits_forget_moves (const PlumbModelEdits *self);

/* Skips the changes whose paths @model lacks, and a removal that would leave no path at all. */
PlumbModel *plumb_model_edits_apply (const PlumbModelEdits *self,
                                     const PlumbModel *model,
                                     const PlumbMonitor *monitor,
                                     GError **error);

void plumb_model_edits_write (const PlumbModelEdits *self, PlumbJsonWriter *json);
PlumbModelEdits *plumb_model_edits_read (JsonObject *object, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbModelEdits, plumb_model_edits_unref)
