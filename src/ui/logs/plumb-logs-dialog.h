/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "project/plumb-project.h"

/* Lists the project's logs. It emits "add-requested" when the user asks to add more. */
#define PLUMB_TYPE_LOGS_DIALOG (plumb_logs_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbLogsDialog, plumb_logs_dialog, PLUMB, LOGS_DIALOG, AdwWindow)

PlumbLogsDialog *plumb_logs_dialog_new (PlumbProject *project);
