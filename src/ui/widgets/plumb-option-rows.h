/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "options/plumb-option-set.h"
#include "ui/widgets/plumb-option-row.h"

/* A row for each option of a set that has a label.
 *
 * Signal: changed (GtkWidget *row), when the user has changed one. */
#define PLUMB_TYPE_OPTION_ROWS (plumb_option_rows_get_type ())
G_DECLARE_FINAL_TYPE (PlumbOptionRows, plumb_option_rows, PLUMB, OPTION_ROWS, GObject)

PlumbOptionRows *plumb_option_rows_new (const PlumbOptionSet *set);

/* Appends the rows of @section to an AdwPreferencesGroup or an AdwExpanderRow. */
void plumb_option_rows_place (PlumbOptionRows *self, const char *section, GtkWidget *container);

/* All the rows, NULL-terminated, and the one for @key, or NULL. */
GtkWidget *const *plumb_option_rows_get_all (PlumbOptionRows *self);
GtkWidget *plumb_option_rows_get (PlumbOptionRows *self, const char *key);

/* NULL @values show the defaults. */
void plumb_option_rows_show (PlumbOptionRows *self, gconstpointer values, gboolean has_clock);

/* Sets the members of @values whose rows are visible, checks them, and marks what is wrong. */
gboolean plumb_option_rows_read (PlumbOptionRows *self, gpointer values, GError **error);

/* The window's advice: shows and marks the rows of the options that @error carries, and no others.
 * Returns the first of them, or NULL. @error may be NULL. */
GtkWidget *plumb_option_rows_point_at (PlumbOptionRows *self, const GError *error);
