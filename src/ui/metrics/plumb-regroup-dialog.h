/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

#include <adwaita.h>

/* Asks which service some replicas, or a whole service, belong to, and adds that to the rules. */
#define PLUMB_TYPE_REGROUP_DIALOG (plumb_regroup_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbRegroupDialog,
                      plumb_regroup_dialog,
                      PLUMB,
                      REGROUP_DIALOG,
                      AdwMessageDialog)

void plumb_regroup_dialog_present_rename (GtkWidget *parent,
                                          PlumbTable *table,
                                          const char *service);

/* The user may change @pattern, which matches the names of replicas. */
void plumb_regroup_dialog_present_move (GtkWidget *parent, PlumbTable *table, const char *pattern);

/* Adds the rule as an edit of @widget's project, with a toast. Without a @service, each replica
 * stands alone. */
void plumb_regroup (GtkWidget *widget, const char *pattern, const char *service);
