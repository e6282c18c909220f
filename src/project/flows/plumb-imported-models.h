/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-merge.h"

typedef struct
{
  char *name;          /* For the user, such as the name of its file. */
  PlumbMergeKind kind; /* A complementary model goes on where the project's own paths end. */
  PlumbModel *model;
} PlumbImportedModel;

/* Models that were learnt elsewhere. Immutable; NULL is the empty list. */
typedef struct
{
  GArray *items; /* PlumbImportedModel */
} PlumbImportedModels;

void plumb_imported_models_unref (PlumbImportedModels *self);

/* A new list, in which @model takes the place of one that has the same sources. Returns NULL if
 * that is a newer revision. */
PlumbImportedModels *plumb_imported_models_add (const PlumbImportedModels *self,
                                                const char *name,
                                                PlumbMergeKind kind,
                                                const PlumbModel *model);

/* A new list, or NULL once the last has gone. */
PlumbImportedModels *plumb_imported_models_remove (const PlumbImportedModels *self, guint index);

/* Stitches the complementary models to @own, which may be NULL, and merges the others with that. */
PlumbModel *plumb_imported_models_merge (const PlumbImportedModels *self,
                                         const PlumbModel *own,
                                         const PlumbModelOptions *options,
                                         const PlumbMonitor *monitor,
                                         GError **error);

void plumb_imported_models_write (const PlumbImportedModels *self, PlumbJsonWriter *json);
PlumbImportedModels *plumb_imported_models_read (JsonObject *object, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbImportedModels, plumb_imported_models_unref)
