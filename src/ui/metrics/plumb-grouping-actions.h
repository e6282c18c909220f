/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/text/plumb-outline.h"

#include <gtk/gtk.h>

/* The actions grouping.rename, grouping.move, grouping.stand-alone and grouping.corrections, for
 * the service or replica on show. The widget that they are added to owns them. */
typedef struct _PlumbGroupingActions PlumbGroupingActions;

PlumbGroupingActions *plumb_grouping_actions_add (GtkWidget *widget);

/* @outline is borrowed until the next call. It is not looked at if @node is PLUMB_NO_NODE. */
void plumb_grouping_actions_set_subject (PlumbGroupingActions *self,
                                         const PlumbOutline *outline,
                                         guint node);

/* A menu section that has those of the actions that apply. */
GMenuModel *plumb_grouping_menu_new (void);
