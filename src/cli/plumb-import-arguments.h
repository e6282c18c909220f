/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/plumb-import.h"
#include "project/cluster/plumb-cluster-import.h"

/* The options that say how to read metrics. Add the group to a command's context; parsing fills in
 * @options, which start as plumb_import_options_new (NULL). */
GOptionGroup *plumb_import_arguments_new_group (PlumbImportOptions *options);

/* Imports with progress, and prints the samples' notes to standard error. */
PlumbSamples *plumb_import_arguments_read (const char *const *paths,
                                           const PlumbImportOptions *options,
                                           GError **error);

/* The same, joined to a project's samples and jobs, of which @base may have neither. */
gboolean plumb_import_arguments_add_to (PlumbImported *imported,
                                        const PlumbImported *base,
                                        const char *const *paths,
                                        const PlumbImportOptions *options,
                                        GError **error);
