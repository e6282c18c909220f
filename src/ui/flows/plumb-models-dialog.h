/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "project/plumb-project.h"

/* Lists the models that were merged into a project, each with a button that removes it. */
#define PLUMB_TYPE_MODELS_DIALOG (plumb_models_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbModelsDialog, plumb_models_dialog, PLUMB, MODELS_DIALOG, AdwWindow)

void plumb_models_dialog_present (GtkWidget *parent, PlumbProject *project);
