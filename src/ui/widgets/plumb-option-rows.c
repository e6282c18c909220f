/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-option-rows.h"

#include "base/plumb-error.h"

struct _PlumbOptionRows
{
  GObject parent_instance;

  const PlumbOptionSet *set;
  GPtrArray *rows;
  gboolean is_showing;
};

G_DEFINE_FINAL_TYPE (PlumbOptionRows, plumb_option_rows, G_TYPE_OBJECT)

static guint changed_signal;

static void
on_row_changed (gpointer object, GtkWidget *row)
{
  PlumbOptionRows *self = object;

  if (!self->is_showing)
    g_signal_emit (self, changed_signal, 0, row);
}

static void
plumb_option_rows_finalize (GObject *object)
{
  g_ptr_array_unref (PLUMB_OPTION_ROWS (object)->rows);

  G_OBJECT_CLASS (plumb_option_rows_parent_class)->finalize (object);
}

static void
plumb_option_rows_class_init (PlumbOptionRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plumb_option_rows_finalize;

  changed_signal = g_signal_new ("changed", PLUMB_TYPE_OPTION_ROWS, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, GTK_TYPE_WIDGET);
}

static void
plumb_option_rows_init (PlumbOptionRows *self)
{
  self->rows = g_ptr_array_new_null_terminated (1, g_object_unref, TRUE);
}

PlumbOptionRows *
plumb_option_rows_new (const PlumbOptionSet *set)
{
  PlumbOptionRows *self = g_object_new (PLUMB_TYPE_OPTION_ROWS, NULL);

  self->set = set;
  for (const PlumbOption *option = set->options; option->key != NULL; option++)
    if (option->label != NULL)
      {
        GtkWidget *row = plumb_option_row_new (option);

        plumb_option_row_watch (row, on_row_changed, self);
        g_ptr_array_add (self->rows, g_object_ref_sink (row));
      }

  return self;
}

GtkWidget *const *
plumb_option_rows_get_all (PlumbOptionRows *self)
{
  return (GtkWidget *const *) self->rows->pdata;
}

void
plumb_option_rows_place (PlumbOptionRows *self, const char *section, GtkWidget *container)
{
  for (GtkWidget *const *row = plumb_option_rows_get_all (self); *row != NULL; row++)
    {
      if (g_strcmp0 (plumb_option_row_get_option (*row)->section, section) != 0)
        continue;

      if (ADW_IS_EXPANDER_ROW (container))
        adw_expander_row_add_row (ADW_EXPANDER_ROW (container), *row);
      else
        adw_preferences_group_add (ADW_PREFERENCES_GROUP (container), *row);
    }
}

GtkWidget *
plumb_option_rows_get (PlumbOptionRows *self, const char *key)
{
  for (GtkWidget *const *row = plumb_option_rows_get_all (self); *row != NULL; row++)
    if (g_str_equal (plumb_option_row_get_option (*row)->key, key))
      return *row;

  return NULL;
}

void
plumb_option_rows_show (PlumbOptionRows *self, gconstpointer values, gboolean has_clock)
{
  g_autofree gpointer shown = g_malloc (self->set->size);

  plumb_options_init (self->set, shown, values);

  self->is_showing = TRUE;
  for (GtkWidget *const *row = plumb_option_rows_get_all (self); *row != NULL; row++)
    {
      g_autofree char *value = plumb_option_format (plumb_option_row_get_option (*row), shown);

      plumb_option_row_show (*row, value, has_clock);
    }
  self->is_showing = FALSE;

  plumb_options_clear (self->set, shown);
}

gboolean
plumb_option_rows_read (PlumbOptionRows *self, gpointer values, GError **error)
{
  GError *failure = NULL;

  for (GtkWidget *const *row = plumb_option_rows_get_all (self); *row != NULL && failure == NULL;
       row++)
    if (gtk_widget_get_visible (*row))
      plumb_option_row_read (*row, values, &failure);

  if (failure == NULL)
    plumb_options_check (self->set, values, &failure);

  plumb_option_rows_point_at (self, failure);
  if (failure != NULL)
    g_propagate_error (error, failure);

  return failure == NULL;
}

GtkWidget *
plumb_option_rows_point_at (PlumbOptionRows *self, const GError *error)
{
  const PlumbErrorOption *option;
  GtkWidget *first = NULL;

  for (GtkWidget *const *row = plumb_option_rows_get_all (self); *row != NULL; row++)
    gtk_widget_remove_css_class (*row, "error");

  for (guint i = 0; (option = plumb_error_get_option (error, i)) != NULL; i++)
    {
      GtkWidget *row = plumb_option_rows_get (self, option->key);
      GtkWidget *expander;

      if (row == NULL)
        continue;

      gtk_widget_set_visible (row, TRUE);
      gtk_widget_add_css_class (row, "error");
      expander = gtk_widget_get_ancestor (row, ADW_TYPE_EXPANDER_ROW);
      if (expander != NULL)
        adw_expander_row_set_expanded (ADW_EXPANDER_ROW (expander), TRUE);
      if (first == NULL)
        first = row;
    }

  return first;
}
