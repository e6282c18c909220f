/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/import/plumb-import-file-row.h"

#include <glib/gi18n.h>

#include "ui/widgets/plumb-option-rows.h"

#define MAX_OFFERED_COLUMNS 500

struct _PlumbImportFileRow
{
  AdwExpanderRow parent_instance;

  char *path;
  PlumbOptionRows *rows;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (PlumbImportFileRow, plumb_import_file_row, ADW_TYPE_EXPANDER_ROW)

static guint chosen_signal;

static void
on_applied (PlumbImportFileRow *self, GtkWidget *row)
{
  g_autofree char *value = plumb_option_row_get_text (row);

  g_signal_emit (self, chosen_signal, 0, plumb_option_row_get_option (row), value);
}

/* An entry has a button to apply its text. */
static void
on_row_changed (PlumbImportFileRow *self, GtkWidget *row)
{
  if (!self->is_updating && !ADW_IS_ENTRY_ROW (row))
    on_applied (self, row);
}

static void
show_option (GtkWidget *row, const PlumbReading *reading)
{
  const PlumbOption *option = plumb_option_row_get_option (row);
  g_autofree char *value = plumb_option_format (option, reading->options);

  if (option == plumb_import_option_get (PLUMB_IMPORT_OPTION_ENCODING) && value == NULL)
    value = g_strdup (reading->encoding);

  /* A row stays once it is shown: a wrong answer must not take its own correction away. */
  if (plumb_import_option_is_among (option, reading->relevant))
    gtk_widget_set_visible (row, TRUE);

  plumb_option_row_show (row, value, TRUE);
}

static void
show_columns (PlumbImportFileRow *self, GStrv columns)
{
  g_autoptr (GPtrArray) offered = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; columns != NULL && columns[i] != NULL && i < MAX_OFFERED_COLUMNS; i++)
    g_ptr_array_add (offered, columns[i]);

  plumb_option_row_offer (plumb_option_rows_get (self->rows, "time-column"),
                          (const char *const *) offered->pdata);
}

static char *
describe (const PlumbReading *reading)
{
  g_autofree char *zone =
      plumb_option_format (plumb_import_option_get (PLUMB_IMPORT_OPTION_ZONE), reading->options);
  guint n_metrics = reading->samples->series->len;
  g_autofree char *count =
      g_strdup_printf (ngettext ("%u metric", "%u metrics", n_metrics), n_metrics);

  if (n_metrics == 0)
    return g_strdup (_ ("Not read"));

  return g_strjoin (" · ", reading->format, count,
                    (reading->relevant & 1 << PLUMB_IMPORT_OPTION_ZONE) != 0 ? zone : NULL, NULL);
}

static void
plumb_import_file_row_finalize (GObject *object)
{
  PlumbImportFileRow *self = PLUMB_IMPORT_FILE_ROW (object);

  g_free (self->path);
  g_object_unref (self->rows);

  G_OBJECT_CLASS (plumb_import_file_row_parent_class)->finalize (object);
}

static void
plumb_import_file_row_class_init (PlumbImportFileRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plumb_import_file_row_finalize;

  chosen_signal = g_signal_new ("chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_STRING);
}

static void
plumb_import_file_row_init (PlumbImportFileRow *self)
{
  self->rows = plumb_option_rows_new (&plumb_import_option_set);
  plumb_option_rows_place (self->rows, NULL, GTK_WIDGET (self));
  g_signal_connect_swapped (self->rows, "changed", G_CALLBACK (on_row_changed), self);

  for (GtkWidget *const *row = plumb_option_rows_get_all (self->rows); *row != NULL; row++)
    {
      gtk_widget_set_visible (*row, FALSE);
      if (ADW_IS_ENTRY_ROW (*row))
        {
          adw_entry_row_set_show_apply_button (ADW_ENTRY_ROW (*row), TRUE);
          g_signal_connect_swapped (*row, "apply", G_CALLBACK (on_applied), self);
        }
    }
}

PlumbImportFileRow *
plumb_import_file_row_new (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *title = g_markup_escape_text (name, -1);
  PlumbImportFileRow *self = g_object_new (PLUMB_TYPE_IMPORT_FILE_ROW, "title", title, NULL);

  self->path = g_strdup (path);

  return self;
}

const char *
plumb_import_file_row_get_path (PlumbImportFileRow *self)
{
  return self->path;
}

void
plumb_import_file_row_show_reading (PlumbImportFileRow *self, const PlumbReading *reading)
{
  g_autofree char *description = describe (reading);
  g_autofree char *subtitle = g_markup_escape_text (description, -1);

  self->is_updating = TRUE;
  show_columns (self, reading->columns);
  for (GtkWidget *const *row = plumb_option_rows_get_all (self->rows); *row != NULL; row++)
    show_option (*row, reading);
  self->is_updating = FALSE;

  adw_expander_row_set_subtitle (ADW_EXPANDER_ROW (self), subtitle);
}

void
plumb_import_file_row_point_at (PlumbImportFileRow *self, const GError *error)
{
  plumb_option_rows_point_at (self->rows, error);
}
