/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/import/plumb-import-draft.h"

/* These two add metrics files to the project as one edit, and tell the user how that went. */

/* Shows what was understood, for the user to correct or confirm. */
void plumb_import_review_files (GtkWidget *parent, PlumbProject *project, const char *const *paths);

/* Shows that dialog only if the files leave a question or are very large. */
void plumb_import_open_files (GtkWidget *parent, PlumbProject *project, const char *const *paths);

/* Reads files for some other use, and leaves the project as it is. The dialog shows only for as
 * long as they leave a question. */
void plumb_import_files (GtkWidget *parent,
                         PlumbProject *project,
                         const char *const *paths,
                         PlumbSamplesFunc take);
