/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "project/flows/plumb-flow-parts.h"

/* Whether the file is a model, by its content. For a worker. */

/* Merges the models into the project's overview across sites, as one edit. */
void plumb_model_files_open (GtkWidget *parent, PlumbProject *project, const char *const *paths);

/* Each asks for its files first. */
void plumb_model_files_choose (GtkWidget *parent, PlumbMergeKind kind);
void plumb_model_files_choose_checked_logs (GtkWidget *parent, const char *title);
void plumb_model_files_export_dot (GtkWidget *parent, const PlumbModel *model);

/* Writes a model that is learnt anew from what may leave a site, never @model itself. */
void plumb_model_files_export_shareable (GtkWidget *parent, const PlumbModel *model);
