/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-reader.h"
#include "metrics/prepare/plumb-prepare.h"

/* What importing some files would give, file by file, so that the user can correct it first. */
typedef struct
{
  GPtrArray *readings; /* A PlumbReading for each path, whether or not it could be read. */
  GError *error;       /* The first problem. Then the members below may be NULL. */
  int failed_file;     /* Where that is; -1 if in no single file. */
  gboolean is_truncated;

  PlumbSamples *samples;
  PlumbRecipe *recipe;
  PlumbTable *table;
} PlumbImportPreview;

/* @base, which the files are added to, and @options may be NULL. Without @prepare_options,
 * there is no recipe and no table. Fails only when cancelled. */
PlumbImportPreview *plumb_import_preview_new (const char *const *paths,
                                              const PlumbSamples *base,
                                              const PlumbImportOptions *options,
                                              const PlumbPrepareOptions *prepare_options,
                                              const PlumbMonitor *monitor,
                                              GError **error);
void plumb_import_preview_unref (PlumbImportPreview *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbImportPreview, plumb_import_preview_unref)
