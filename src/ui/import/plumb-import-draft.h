/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/plumb-import-preview.h"
#include "project/plumb-project.h"

#include <gtk/gtk.h>

/* Takes over the reference to @samples. */
typedef void (*PlumbSamplesFunc) (GtkWidget *parent, PlumbSamples *samples);

/* An import that is not yet made: the files, and all that the user has chosen so far. */
typedef struct
{
  PlumbProject *project;
  GStrv paths;
  PlumbImportOptions *options;
  PlumbPrepareOptions *prepare_options;
  gboolean replaces;  /* Whether the files replace the project's metrics. */
  PlumbSamples *base; /* What the project had at the latest request; may be NULL. */

  /* Unless NULL, it gets the samples in place of the project, as soon as they can be read. */
  PlumbSamplesFunc take;
  GtkWidget *parent;
} PlumbImportDraft;

PlumbImportDraft *plumb_import_draft_new (GtkWidget *parent,
                                          PlumbProject *project,
                                          const char *const *paths);
void plumb_import_draft_free (PlumbImportDraft *self);

/* A copy of the draft for a worker, which plumb_import_request_run() turns into a
 * PlumbImportPreview. That has every metric, and perhaps only the first rows, unless it @is_final.
 */
gpointer plumb_import_draft_request (PlumbImportDraft *self, gboolean is_final);
gpointer plumb_import_request_run (gpointer request, const PlumbMonitor *monitor, GError **error);
void plumb_import_request_free (gpointer request);

/* Whether the project's metrics are still those of the latest request. */
gboolean plumb_import_draft_is_current (const PlumbImportDraft *self);

gboolean plumb_import_draft_has_metric (const PlumbImportDraft *self, const char *name);
void plumb_import_draft_set_has_metric (PlumbImportDraft *self,
                                        const char *name,
                                        gboolean has_metric);

/* The kind that the user chose for a metric of the preview, or else the detected one. */
PlumbKind plumb_import_draft_get_kind (const PlumbImportDraft *self, const PlumbMetric *metric);

/* Adds the samples to the project, with a toast, or hands them to the draft's take function. */
void plumb_import_draft_commit (PlumbImportDraft *self, const PlumbImportPreview *preview);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbImportDraft, plumb_import_draft_free)
