/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "options/plumb-option.h"

/* The row that suits @option: a list of its choices, a switch, a spin button or an entry. */
GtkWidget *plumb_option_row_new (const PlumbOption *option);

/* Calls @func with @object and the row whenever the row's value changes. */
typedef void (*PlumbOptionRowFunc) (gpointer object, GtkWidget *row);
void plumb_option_row_watch (GtkWidget *row, PlumbOptionRowFunc func, gpointer object);

const PlumbOption *plumb_option_row_get_option (GtkWidget *row);

/* Shows a value as plumb_option_format() gives it. Without a clock, times are row numbers. */
void plumb_option_row_show (GtkWidget *row, const char *value, gboolean has_clock);

/* Makes a list offer @values, which may be NULL, after the option's own choices. */
void plumb_option_row_offer (GtkWidget *row, const char *const *values);

/* What the row holds now, as it would be typed; NULL for the default. */
char *plumb_option_row_get_text (GtkWidget *row);

/* Sets the option's member of @values. A row shows a rounded value, so one that was left alone
 * gives the exact value back. */
gboolean plumb_option_row_read (GtkWidget *row, gpointer values, GError **error);
