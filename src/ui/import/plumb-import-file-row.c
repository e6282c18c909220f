/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/import/plumb-import-file-row.h"

#include <glib/gi18n.h>

#include "ui/import/plumb-import-choices.h"

#define MAX_OFFERED_COLUMNS 500

struct _PlumbImportFileRow
{
  AdwExpanderRow parent_instance;

  char *path;
  GtkWidget *rows[PLUMB_N_CHOICES];
  GtkStringList *columns; /* After two entries of its own: automatic, and none. */
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (PlumbImportFileRow, plumb_import_file_row, ADW_TYPE_EXPANDER_ROW)

static guint chosen_signal;

/* What is most often wrong comes first. */
static const PlumbChoice order[] = {
  PLUMB_CHOICE_ZONE,        PLUMB_CHOICE_DATE_ORDER, PLUMB_CHOICE_EPOCH,
  PLUMB_CHOICE_TIME_COLUMN, PLUMB_CHOICE_LABELS,     PLUMB_CHOICE_REPEATS,
  PLUMB_CHOICE_DECIMAL,     PLUMB_CHOICE_SEPARATOR,  PLUMB_CHOICE_ENCODING,
};

static const char *
get_value (PlumbImportFileRow *self, PlumbChoice choice)
{
  guint position;

  if (ADW_IS_ENTRY_ROW (self->rows[choice]))
    return gtk_editable_get_text (GTK_EDITABLE (self->rows[choice]));

  position = adw_combo_row_get_selected (ADW_COMBO_ROW (self->rows[choice]));
  if (choice != PLUMB_CHOICE_TIME_COLUMN)
    return plumb_choice_wordings[choice].values[position];

  return position == 0   ? ""
         : position == 1 ? PLUMB_NO_COLUMN
                         : gtk_string_list_get_string (self->columns, position);
}

static void
on_applied (GtkWidget *row, PlumbImportFileRow *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (order) && !self->is_updating; i++)
    if (self->rows[order[i]] == row)
      g_signal_emit (self, chosen_signal, 0, order[i], get_value (self, order[i]));
}

static void
on_selected (GtkWidget *row, GParamSpec *pspec, PlumbImportFileRow *self)
{
  on_applied (row, self);
}

static GtkWidget *
create_row (PlumbImportFileRow *self, PlumbChoice choice)
{
  const PlumbChoiceWording *wording = &plumb_choice_wordings[choice];
  g_autoptr (GtkStringList) answers = gtk_string_list_new (NULL);
  GtkWidget *row;

  for (guint i = 0; wording->values != NULL && wording->values[i] != NULL; i++)
    gtk_string_list_append (answers, _ (wording->answers[i]));

  if (wording->values != NULL || choice == PLUMB_CHOICE_TIME_COLUMN)
    {
      row = g_object_new (ADW_TYPE_COMBO_ROW, "model",
                          wording->values != NULL ? answers : self->columns, NULL);
      g_signal_connect (row, "notify::selected", G_CALLBACK (on_selected), self);
    }
  else
    {
      row = g_object_new (ADW_TYPE_ENTRY_ROW, "show-apply-button", TRUE, NULL);
      g_signal_connect (row, "apply", G_CALLBACK (on_applied), self);
    }

  g_object_set (row, "title", _ (wording->title), "tooltip-text", _ (wording->tooltip), "visible",
                FALSE, NULL);

  return row;
}

static guint
find_position (PlumbImportFileRow *self, PlumbChoice choice, const char *value)
{
  const char *const *values = plumb_choice_wordings[choice].values;

  if (value == NULL)
    return 0;

  for (guint i = 0; values != NULL && values[i] != NULL; i++)
    if (g_str_equal (values[i], value))
      return i;

  for (guint i = 2; i < g_list_model_get_n_items (G_LIST_MODEL (self->columns)); i++)
    if (g_str_equal (gtk_string_list_get_string (self->columns, i), value))
      return i;

  return g_str_equal (value, PLUMB_NO_COLUMN);
}

static void
show_choice (PlumbImportFileRow *self, PlumbChoice choice, const PlumbReading *reading)
{
  g_autofree char *value = plumb_import_options_get (reading->options, choice);
  GtkWidget *row = self->rows[choice];

  if (choice == PLUMB_CHOICE_ENCODING && value == NULL)
    value = g_strdup (reading->encoding);

  /* A row stays once it is shown, so that the user can take back a wrong choice that made it seem
   * irrelevant. */
  if ((reading->relevant & 1 << choice) != 0)
    gtk_widget_set_visible (row, TRUE);

  if (ADW_IS_COMBO_ROW (row))
    adw_combo_row_set_selected (ADW_COMBO_ROW (row), find_position (self, choice, value));
  else
    {
      adw_entry_row_set_show_apply_button (ADW_ENTRY_ROW (row), FALSE);
      gtk_editable_set_text (GTK_EDITABLE (row), value != NULL ? value : "");
      adw_entry_row_set_show_apply_button (ADW_ENTRY_ROW (row), TRUE);
    }
}

static void
show_columns (PlumbImportFileRow *self, GStrv columns)
{
  g_autoptr (GPtrArray) offered = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; columns != NULL && columns[i] != NULL && i < MAX_OFFERED_COLUMNS; i++)
    g_ptr_array_add (offered, columns[i]);

  gtk_string_list_splice (self->columns, 2,
                          g_list_model_get_n_items (G_LIST_MODEL (self->columns)) - 2,
                          (const char *const *) offered->pdata);
}

static char *
describe (const PlumbReading *reading)
{
  g_autofree char *zone = plumb_import_options_get (reading->options, PLUMB_CHOICE_ZONE);
  guint n_metrics = reading->samples->series->len;
  g_autofree char *count =
      g_strdup_printf (ngettext ("%u metric", "%u metrics", n_metrics), n_metrics);

  if (n_metrics == 0)
    return g_strdup (_ ("Not read"));

  return g_strjoin (" · ", reading->format, count,
                    (reading->relevant & 1 << PLUMB_CHOICE_ZONE) != 0 ? zone : NULL, NULL);
}

static void
plumb_import_file_row_finalize (GObject *object)
{
  PlumbImportFileRow *self = PLUMB_IMPORT_FILE_ROW (object);

  g_free (self->path);
  g_object_unref (self->columns);

  G_OBJECT_CLASS (plumb_import_file_row_parent_class)->finalize (object);
}

static void
plumb_import_file_row_class_init (PlumbImportFileRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plumb_import_file_row_finalize;

  chosen_signal = g_signal_new ("chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_STRING);
}

static void
plumb_import_file_row_init (PlumbImportFileRow *self)
{
  const char *fixed[] = { _ ("Automatic"), _ ("None"), NULL };

  self->columns = gtk_string_list_new (fixed);
  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    {
      self->rows[order[i]] = create_row (self, order[i]);
      adw_expander_row_add_row (ADW_EXPANDER_ROW (self), self->rows[order[i]]);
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
  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    show_choice (self, order[i], reading);
  self->is_updating = FALSE;

  adw_expander_row_set_subtitle (ADW_EXPANDER_ROW (self), subtitle);
  if (reading->question != PLUMB_CHOICE_NONE
      && plumb_choice_wordings[reading->question].values == NULL)
    adw_expander_row_set_expanded (ADW_EXPANDER_ROW (self), TRUE);
}
