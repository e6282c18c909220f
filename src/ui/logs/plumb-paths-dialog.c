/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/logs/plumb-paths-dialog.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-format.h"
#include "project/logs/plumb-log-parts.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-option-rows.h"

#define EXAMPLE_VALUES 3
#define SAMPLED_STEPS 100000

struct _PlumbPathsDialog
{
  AdwWindow parent_instance;

  PlumbProject *project;
  PlumbFields offered_fields;
  PlumbFields default_fields;
  GtkCheckButton *checks[PLUMB_N_FIELDS];
  PlumbOptionRows *rows;
  GPtrArray *filter_rows; /* AdwActionRow, whose name is its filter. */

  GtkWidget *apply_button;
  AdwPreferencesGroup *fields_group;
  AdwPreferencesGroup *time_group;
  GtkLabel *problem_label;
  AdwPreferencesGroup *filters_group;
  AdwComboRow *field_row;
  GtkStringList *field_titles;
  AdwComboRow *relation_row;
  GtkEditable *value_row;
};

G_DEFINE_FINAL_TYPE (PlumbPathsDialog, plumb_paths_dialog, ADW_TYPE_WINDOW)

static PlumbFields
get_fields (PlumbPathsDialog *self)
{
  PlumbFields fields = 0;

  for (PlumbField field = 0; field < PLUMB_N_FIELDS; field++)
    if (self->checks[field] != NULL && gtk_check_button_get_active (self->checks[field]))
      fields |= PLUMB_FIELD_BIT (field);

  return fields;
}

static void
check_choices (PlumbPathsDialog *self)
{
  g_autoptr (PlumbPathOptions) options = plumb_path_options_copy (NULL);
  g_autoptr (GError) error = NULL;
  gboolean is_sound = plumb_option_rows_read (self->rows, options, &error);

  gtk_label_set_text (self->problem_label, is_sound ? "" : error->message);
  gtk_widget_set_visible (GTK_WIDGET (self->problem_label), !is_sound);
  gtk_widget_set_sensitive (self->apply_button, is_sound && get_fields (self) != 0);
}

static void
on_remove_filter_clicked (PlumbPathsDialog *self, GtkWidget *button)
{
  GtkWidget *row = gtk_widget_get_ancestor (button, ADW_TYPE_ACTION_ROW);

  g_ptr_array_remove (self->filter_rows, row);
  adw_preferences_group_remove (self->filters_group, row);
}

static void
add_filter_row (PlumbPathsDialog *self, const char *text)
{
  g_autofree char *title = NULL;
  GtkWidget *row, *button;
  PlumbFilter filter;

  if (!plumb_filter_parse (&filter, text, NULL))
    return;

  /* Translators: a filter, as in "Queue is long". */
  title = g_strdup_printf (filter.is_wanted ? _ ("%s is %s") : _ ("%s is not %s"),
                           plumb_field_get_title (filter.field), filter.value);
  row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "name", text, NULL);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);

  button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "valign", GTK_ALIGN_CENTER,
                    "has-frame", FALSE, "tooltip-text", _ ("Remove Filter"), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Remove Filter"), -1);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_remove_filter_clicked), self);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  adw_preferences_group_add (self->filters_group, row);
  g_ptr_array_add (self->filter_rows, row);
}

static void
add_typed_filter (PlumbPathsDialog *self)
{
  g_autofree char *value = g_strstrip (g_strdup (gtk_editable_get_text (self->value_row)));
  guint position = adw_combo_row_get_selected (self->field_row);
  g_autofree char *text = NULL;
  int field = -1;

  if (*value == '\0' || position == GTK_INVALID_LIST_POSITION)
    return;

  for (guint i = 0; i <= position; i++)
    field = g_bit_nth_lsf (self->offered_fields, field);

  text =
      g_strconcat (plumb_field_get_name (field),
                   adw_combo_row_get_selected (self->relation_row) == 0 ? "=" : "!=", value, NULL);
  add_filter_row (self, text);
  gtk_editable_set_text (self->value_row, "");
}

static void
on_apply_clicked (PlumbPathsDialog *self)
{
  PlumbPathOptions *options =
      plumb_path_options_copy (plumb_project_get (self->project, &plumb_part_path_options));
  g_autoptr (GStrvBuilder) filters = g_strv_builder_new ();

  /* Default fields are not stored, so that they adapt to logs that are added later. */
  options->fields = get_fields (self) != self->default_fields ? get_fields (self) : 0;
  plumb_option_rows_read (self->rows, options, NULL);

  add_typed_filter (self);
  for (guint i = 0; i < self->filter_rows->len; i++)
    g_strv_builder_add (filters, gtk_widget_get_name (self->filter_rows->pdata[i]));
  g_strfreev (options->filters);
  options->filters = g_strv_builder_end (filters);

  plumb_project_edit (self->project, _ ("Change Paths"), &plumb_part_path_options, options);
  gtk_window_close (GTK_WINDOW (self));
}

static char *
list_some_values (const PlumbJobs *jobs, PlumbField field)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  gboolean is_group = field == PLUMB_FIELD_NODE_GROUP;

  for (guint i = 0; i < MIN (jobs->steps->len, SAMPLED_STEPS) && values->len <= EXAMPLE_VALUES; i++)
    {
      PlumbStep step = g_array_index (jobs->steps, PlumbStep, i);
      const char *text = plumb_jobs_get_value (jobs, step.value);
      g_autofree char *value = NULL;

      if (step.field != (is_group ? PLUMB_FIELD_NODE : field))
        continue;

      value = is_group ? plumb_node_get_group (text) : g_strdup (text);
      if (!g_ptr_array_find_with_equal_func (values, value, g_str_equal, NULL))
        g_ptr_array_add (values,
                         values->len < EXAMPLE_VALUES ? g_steal_pointer (&value) : g_strdup ("…"));
    }

  return values->len > 0 ? g_strjoinv (", ", (GStrv) values->pdata) : g_strdup ("");
}

static void
add_field_row (PlumbPathsDialog *self, const PlumbJobs *jobs, PlumbField field, gboolean is_chosen)
{
  const char *title = plumb_field_get_title (field);
  g_autofree char *values = list_some_values (jobs, field);
  g_autofree char *subtitle = g_markup_escape_text (values, -1);
  GtkWidget *check =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "active", is_chosen, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                 "subtitle-lines", 1, NULL);

  adw_action_row_add_prefix (ADW_ACTION_ROW (row), check);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), check);
  gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  g_signal_connect_swapped (check, "toggled", G_CALLBACK (check_choices), self);

  adw_preferences_group_add (self->fields_group, row);
  if (gtk_string_list_get_string (self->field_titles, 0) == NULL)
    gtk_widget_grab_focus (check);

  gtk_string_list_append (self->field_titles, title);
  self->checks[field] = GTK_CHECK_BUTTON (check);
}

static void
show_span (PlumbPathsDialog *self, const PlumbJobs *jobs)
{
  g_autofree char *first = plumb_format_time (floor ((double) jobs->first_time / G_USEC_PER_SEC));
  g_autofree char *last = plumb_format_time (ceil ((double) jobs->last_time / G_USEC_PER_SEC));
  g_autofree char *text = g_strdup_printf (_ ("The logs run from %s to %s."), first, last);

  adw_preferences_group_set_description (self->time_group, text);
}

static void
show_choices (PlumbPathsDialog *self, const PlumbJobs *jobs, const PlumbPathOptions *options)
{
  PlumbFields chosen = options->fields != 0 ? options->fields : jobs->default_fields;

  self->offered_fields = jobs->fields;
  self->default_fields = jobs->default_fields;
  for (PlumbField field = 0; field < PLUMB_N_FIELDS; field++)
    if (jobs->fields & PLUMB_FIELD_BIT (field))
      add_field_row (self, jobs, field, (chosen & PLUMB_FIELD_BIT (field)) != 0);

  gtk_widget_set_visible (GTK_WIDGET (self->time_group), jobs->first_time != PLUMB_STEP_NO_TIME);
  if (jobs->first_time != PLUMB_STEP_NO_TIME)
    show_span (self, jobs);
  plumb_option_rows_show (self->rows, options, TRUE);

  for (char **text = options->filters; *text != NULL; text++)
    add_filter_row (self, *text);
}

/* The dialog may open before the logs are read. */
static void
on_jobs_changed (PlumbPathsDialog *self)
{
  const PlumbJobs *jobs = plumb_project_get (self->project, &plumb_part_jobs);
  g_autoptr (PlumbPathOptions) options =
      plumb_path_options_copy (plumb_project_get (self->project, &plumb_part_path_options));

  if (self->offered_fields == 0 && jobs != NULL && jobs->fields != 0)
    show_choices (self, jobs, options);
  check_choices (self);
}

static void
plumb_paths_dialog_finalize (GObject *object)
{
  PlumbPathsDialog *self = PLUMB_PATHS_DIALOG (object);

  g_clear_object (&self->project);
  g_clear_object (&self->rows);
  g_ptr_array_unref (self->filter_rows);

  G_OBJECT_CLASS (plumb_paths_dialog_parent_class)->finalize (object);
}

static void
plumb_paths_dialog_class_init (PlumbPathsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_paths_dialog_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/logs/plumb-paths-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbPathsDialog, apply_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbPathsDialog, fields_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbPathsDialog, time_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbPathsDialog, problem_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbPathsDialog, filters_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbPathsDialog, field_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPathsDialog, field_titles);
  gtk_widget_class_bind_template_child (widget_class, PlumbPathsDialog, relation_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPathsDialog, value_row);
  gtk_widget_class_bind_template_callback (widget_class, add_typed_filter);
  gtk_widget_class_bind_template_callback (widget_class, on_apply_clicked);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
plumb_paths_dialog_init (PlumbPathsDialog *self)
{
  self->filter_rows = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));

  self->rows = plumb_option_rows_new (&plumb_path_option_set);
  plumb_option_rows_place (self->rows, NULL, GTK_WIDGET (self->time_group));
  g_signal_connect_object (self->rows, "changed", G_CALLBACK (check_choices), self,
                           G_CONNECT_SWAPPED);
}

PlumbPathsDialog *
plumb_paths_dialog_new (PlumbProject *project)
{
  PlumbPathsDialog *self = g_object_new (PLUMB_TYPE_PATHS_DIALOG, NULL);

  self->project = g_object_ref (project);
  g_signal_connect_object (project, "changed::jobs", G_CALLBACK (on_jobs_changed), self,
                           G_CONNECT_SWAPPED);
  plumb_project_require (project, &plumb_part_jobs);
  on_jobs_changed (self);
  return self;
}
