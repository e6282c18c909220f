/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-option-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-format.h"
#include "options/plumb-option-types.h"

#define BINDING_KEY "plumb-option-row"

/* The rows are of libadwaita's own types, so what ties one to its option is attached to it. */
typedef struct
{
  const PlumbOption *option;
  GtkWidget *control; /* The row itself, or its switch or spin button. */
  GPtrArray *values;  /* Of a list: the value of each item. */
  gboolean has_clock;
  char *exact_value;
  char *shown_text;
  PlumbOptionRowFunc changed;
} Binding;

static void
binding_free (Binding *self)
{
  g_ptr_array_unref (self->values);
  g_free (self->exact_value);
  g_free (self->shown_text);
  g_free (self);
}

static Binding *
get_binding (GtkWidget *row)
{
  return g_object_get_data (G_OBJECT (row), BINDING_KEY);
}

static double
get_scale (const PlumbOption *option)
{
  return option->is_percentage ? 100 : 1;
}

static GtkWidget *
create_spin_button (const PlumbOption *option)
{
  gboolean is_count = option->type == &plumb_option_type_count;
  int digits = is_count ? 0 : option->is_percentage ? 1 : 2;
  double scale = get_scale (option), precision = pow (10, digits);

  /* The upper limit is rounded down, so that the highest number on show is allowed. */
  GtkWidget *button = gtk_spin_button_new_with_range (
      option->min * scale, floor (option->max * scale * precision) / precision,
      digits < 2 ? 1 : 0.1);

  gtk_spin_button_set_digits (GTK_SPIN_BUTTON (button), digits);

  return button;
}

static GtkWidget *
create_action_row (GtkWidget *control, const PlumbOption *option)
{
  GtkWidget *row = adw_action_row_new ();

  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  gtk_widget_set_tooltip_text (control, _ (option->label));
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), control);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), control);
  gtk_accessible_update_property (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (option->label), -1);

  return row;
}

/* A value without a @label is shown as it is, or as a duration. */
static void
append_item (Binding *self, const char *value, const char *label)
{
  GtkStringList *labels = GTK_STRING_LIST (adw_combo_row_get_model (ADW_COMBO_ROW (self->control)));

  g_ptr_array_add (self->values, g_strdup (value));
  if (label == NULL && self->option->type == &plumb_option_type_duration)
    gtk_string_list_take (labels, plumb_format_duration (g_ascii_strtod (value, NULL)));
  else
    gtk_string_list_append (labels, label != NULL ? _ (label) : value);
}

static void
fill_list (Binding *self)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  const char *const *label = self->option->choice_labels;

  adw_combo_row_set_model (ADW_COMBO_ROW (self->control), G_LIST_MODEL (labels));
  for (const char *const *choice = self->option->choices; *choice != NULL; choice++)
    append_item (self, *choice, label != NULL && *label != NULL ? *label++ : NULL);
}

GtkWidget *
plumb_option_row_new (const PlumbOption *option)
{
  const PlumbOptionType *type = option->type;
  Binding *self = g_new0 (Binding, 1);
  GtkWidget *row;

  self->option = option;
  self->values = g_ptr_array_new_with_free_func (g_free);

  if (option->choices != NULL)
    self->control = adw_combo_row_new ();
  else if (type == &plumb_option_type_flag)
    self->control = gtk_switch_new ();
  else if ((type == &plumb_option_type_count || type == &plumb_option_type_number)
           && option->initial != NULL && option->min < option->max)
    self->control = create_spin_button (option);
  else
    self->control = adw_entry_row_new ();

  row = ADW_IS_PREFERENCES_ROW (self->control) ? self->control
                                               : create_action_row (self->control, option);
  g_object_set_data_full (G_OBJECT (row), BINDING_KEY, self, (GDestroyNotify) binding_free);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), _ (option->label));
  if (option->subtitle != NULL && ADW_IS_ACTION_ROW (row))
    adw_action_row_set_subtitle (ADW_ACTION_ROW (row), _ (option->subtitle));
  if (option->tooltip != NULL)
    gtk_widget_set_tooltip_text (self->control, _ (option->tooltip));
  if (option->choices != NULL)
    fill_list (self);

  return row;
}

static void
on_changed (GtkWidget *control, GParamSpec *pspec, gpointer object)
{
  GtkWidget *row = gtk_widget_get_ancestor (control, ADW_TYPE_PREFERENCES_ROW);

  if (row != NULL)
    get_binding (row)->changed (object, row);
}

void
plumb_option_row_watch (GtkWidget *row, PlumbOptionRowFunc func, gpointer object)
{
  Binding *self = get_binding (row);
  const char *signal = ADW_IS_COMBO_ROW (row)          ? "notify::selected"
                       : ADW_IS_ENTRY_ROW (row)        ? "notify::text"
                       : GTK_IS_SWITCH (self->control) ? "notify::active"
                                                       : "notify::value";

  self->changed = func;
  g_signal_connect_object (self->control, signal, G_CALLBACK (on_changed), object, 0);
}

const PlumbOption *
plumb_option_row_get_option (GtkWidget *row)
{
  return get_binding (row)->option;
}

/* A value that the list lacks, such as one from the command line, is added to it. */
static void
select_item (Binding *self, const char *value)
{
  guint position = 0;

  if (value != NULL
      && !g_ptr_array_find_with_equal_func (self->values, value, g_str_equal, &position))
    {
      position = self->values->len;
      append_item (self, value, NULL);
    }

  adw_combo_row_set_selected (ADW_COMBO_ROW (self->control), position);
}

static char *
format_for_entry (const Binding *self, const char *value)
{
  double number = g_ascii_strtod (value, NULL);

  if (self->option->type == &plumb_option_type_time && self->has_clock)
    return plumb_format_clock (number);
  if (self->option->type == &plumb_option_type_duration)
    return g_strdup_printf ("%g%s", number, self->has_clock ? "s" : "");

  return g_utf8_make_valid (value, -1);
}

static void
show_text (Binding *self, const char *value)
{
  AdwEntryRow *row = ADW_ENTRY_ROW (self->control);
  g_autofree char *text = value != NULL ? format_for_entry (self, value) : g_strdup ("");
  gboolean has_button = adw_entry_row_get_show_apply_button (row);

  /* The row would take the new text for an edit, and offer to apply it. */
  adw_entry_row_set_show_apply_button (row, FALSE);
  gtk_editable_set_text (GTK_EDITABLE (row), text);
  adw_entry_row_set_show_apply_button (row, has_button);
}

void
plumb_option_row_show (GtkWidget *row, const char *value, gboolean has_clock)
{
  Binding *self = get_binding (row);

  self->has_clock = has_clock;

  if (ADW_IS_COMBO_ROW (row))
    select_item (self, value);
  else if (ADW_IS_ENTRY_ROW (row))
    show_text (self, value);
  else if (GTK_IS_SWITCH (self->control))
    gtk_switch_set_active (GTK_SWITCH (self->control), g_strcmp0 (value, "true") == 0);
  else
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->control),
                               g_ascii_strtod (value, NULL) * get_scale (self->option));

  g_free (self->exact_value);
  g_free (self->shown_text);
  self->exact_value = value != NULL && *value != '\0' ? g_strdup (value) : NULL;
  self->shown_text = plumb_option_row_get_text (row);
}

void
plumb_option_row_offer (GtkWidget *row, const char *const *values)
{
  Binding *self = get_binding (row);
  GtkStringList *labels = GTK_STRING_LIST (adw_combo_row_get_model (ADW_COMBO_ROW (row)));
  guint n_own = g_strv_length ((GStrv) self->option->choices);
  guint n_others = self->values->len - n_own;

  g_ptr_array_remove_range (self->values, n_own, n_others);
  for (guint i = 0; values != NULL && values[i] != NULL; i++)
    g_ptr_array_add (self->values, g_strdup (values[i]));

  gtk_string_list_splice (labels, n_own, n_others, values);
}

char *
plumb_option_row_get_text (GtkWidget *row)
{
  const Binding *self = get_binding (row);
  g_autofree char *text = NULL;

  if (ADW_IS_COMBO_ROW (row))
    {
      guint position = adw_combo_row_get_selected (ADW_COMBO_ROW (row));

      text = g_strdup (position < self->values->len ? self->values->pdata[position] : "");
    }
  else if (ADW_IS_ENTRY_ROW (row))
    text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (row))));
  else if (GTK_IS_SWITCH (self->control))
    text = g_strdup (gtk_switch_get_active (GTK_SWITCH (self->control)) ? "true" : "false");
  else
    {
      GtkSpinButton *button = GTK_SPIN_BUTTON (self->control);

      gtk_spin_button_update (button);
      text =
          g_strdup_printf ("%.10g", gtk_spin_button_get_value (button) / get_scale (self->option));
    }

  return *text != '\0' ? g_steal_pointer (&text) : NULL;
}

gboolean
plumb_option_row_read (GtkWidget *row, gpointer values, GError **error)
{
  static const PlumbTimeFormat clock = { .epoch_unit = PLUMB_EPOCH_SECONDS };
  const Binding *self = get_binding (row);
  g_autofree char *text = plumb_option_row_get_text (row);

  if (g_strcmp0 (text, self->shown_text) == 0)
    return plumb_option_parse (self->option, values, self->exact_value, NULL, error);

  return plumb_option_parse (self->option, values, text, self->has_clock ? &clock : NULL, error);
}
