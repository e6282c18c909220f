/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "present/text/plumb-row-names.h"

/* A metric's name in a row: what is measured, over whom it is of. It makes do with any width. */
#define PLUMB_TYPE_NAME_LABEL (plumb_name_label_get_type ())
G_DECLARE_FINAL_TYPE (PlumbNameLabel, plumb_name_label, PLUMB, NAME_LABEL, GtkWidget)

void plumb_name_label_set_metric (PlumbNameLabel *self, PlumbRowNames *names, guint metric);

/* Shows one line of plain text instead, for a name that is not among any PlumbRowNames. */
void plumb_name_label_set_text (PlumbNameLabel *self, const char *text);
