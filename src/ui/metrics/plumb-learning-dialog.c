/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-learning-dialog.h"

#include "ui/shell/plumb-shell.h"
#include "project/plumb-metric-parts.h"
#include "ui/widgets/plumb-option-rows.h"

#include <glib/gi18n.h>

struct _PlumbLearningDialog
{
  AdwWindow parent_instance;

  PlumbProject *project;
  gboolean has_clock;

  PlumbOptionRows *learn_rows;
  PlumbOptionRows *prepare_rows;

  GtkLabel *problem_label;
  GtkWidget *learn_group;
  GtkWidget *range_group;
  GtkWidget *prepare_group;
  GtkWidget *search_group;
  GtkWidget *apply_button;
};

G_DEFINE_FINAL_TYPE (PlumbLearningDialog, plumb_learning_dialog, ADW_TYPE_WINDOW)

static void
show_problem (PlumbLearningDialog *self, const GError *problem)
{
  gtk_label_set_text (self->problem_label, problem != NULL ? problem->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem_label), problem != NULL);
}

static void
check_rows (PlumbLearningDialog *self)
{
  g_autoptr (PlumbLearnOptions) learn = plumb_learn_options_new (NULL);
  g_autoptr (PlumbPrepareOptions) prepare = plumb_prepare_options_new (NULL);
  g_autoptr (GError) error = NULL;

  gtk_widget_set_sensitive (self->apply_button,
                            plumb_option_rows_read (self->learn_rows, learn, &error)
                                && plumb_option_rows_read (self->prepare_rows, prepare, &error));
  show_problem (self, error);
}

static void
apply_learn_options (PlumbLearningDialog *self)
{
  g_autoptr (PlumbLearnOptions) old =
      plumb_learn_options_new (plumb_project_get (self->project, &plumb_part_learn_options));
  g_autoptr (PlumbLearnOptions) options = plumb_learn_options_new (old);

  if (plumb_option_rows_read (self->learn_rows, options, NULL)
      && !plumb_options_equal (&plumb_learn_option_set, options, old))
    plumb_project_edit (self->project, _ ("Change Learning Parameters"), &plumb_part_learn_options,
                        g_steal_pointer (&options));
}

static void
apply_prepare_options (PlumbLearningDialog *self)
{
  g_autoptr (PlumbPrepareOptions) old =
      plumb_prepare_options_new (plumb_project_get (self->project, &plumb_part_prepare_options));
  g_autoptr (PlumbPrepareOptions) options = plumb_prepare_options_new (old);

  if (plumb_option_rows_read (self->prepare_rows, options, NULL)
      && !plumb_options_equal (&plumb_prepare_option_set, options, old))
    plumb_project_edit (self->project, _ ("Change Learning Parameters"),
                        &plumb_part_prepare_options, g_steal_pointer (&options));
}

static void
on_apply_clicked (PlumbLearningDialog *self)
{
  plumb_project_begin_edits (self->project);
  apply_learn_options (self);
  apply_prepare_options (self);
  plumb_project_end_edits (self->project);

  gtk_window_close (GTK_WINDOW (self));
}

static void
on_defaults_clicked (PlumbLearningDialog *self)
{
  plumb_option_rows_show (self->learn_rows, NULL, self->has_clock);
  plumb_option_rows_show (self->prepare_rows, NULL, self->has_clock);
  check_rows (self);
}

static void
plumb_learning_dialog_finalize (GObject *object)
{
  PlumbLearningDialog *self = PLUMB_LEARNING_DIALOG (object);

  g_clear_object (&self->project);
  g_clear_object (&self->learn_rows);
  g_clear_object (&self->prepare_rows);

  G_OBJECT_CLASS (plumb_learning_dialog_parent_class)->finalize (object);
}

static void
plumb_learning_dialog_class_init (PlumbLearningDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_learning_dialog_finalize;

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/metrics/plumb-learning-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, apply_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, problem_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, learn_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, range_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, prepare_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, search_group);
  gtk_widget_class_bind_template_callback (widget_class, on_apply_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_defaults_clicked);
}

static PlumbOptionRows *
create_rows (PlumbLearningDialog *self, const PlumbOptionSet *set)
{
  PlumbOptionRows *rows = plumb_option_rows_new (set);

  g_signal_connect_object (rows, "changed", G_CALLBACK (check_rows), self, G_CONNECT_SWAPPED);
  for (GtkWidget *const *row = plumb_option_rows_get_all (rows); *row != NULL; row++)
    if (ADW_IS_ENTRY_ROW (*row))
      adw_entry_row_set_activates_default (ADW_ENTRY_ROW (*row), TRUE);

  return rows;
}

static void
plumb_learning_dialog_init (PlumbLearningDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->learn_rows = create_rows (self, &plumb_learn_option_set);
  plumb_option_rows_place (self->learn_rows, NULL, self->learn_group);
  plumb_option_rows_place (self->learn_rows, "search", self->search_group);

  self->prepare_rows = create_rows (self, &plumb_prepare_option_set);
  plumb_option_rows_place (self->prepare_rows, NULL, self->prepare_group);
  plumb_option_rows_place (self->prepare_rows, "range", self->range_group);
}

void
plumb_learning_dialog_present (GtkWindow *parent, PlumbProject *project)
{
  PlumbLearningDialog *self =
      g_object_new (PLUMB_TYPE_LEARNING_DIALOG, "transient-for", parent, NULL);
  const PlumbSamples *samples = plumb_project_get (project, &plumb_part_samples);
  const GError *failure = plumb_project_get_error (project, &plumb_part_table);
  GtkWidget *first;

  self->project = g_object_ref (project);
  self->has_clock = samples == NULL || samples->has_clock;

  plumb_option_rows_show (self->learn_rows, plumb_project_get (project, &plumb_part_learn_options),
                          self->has_clock);
  plumb_option_rows_show (self->prepare_rows,
                          plumb_project_get (project, &plumb_part_prepare_options),
                          self->has_clock);

  first = plumb_option_rows_point_at (self->prepare_rows, failure);
  show_problem (self, first != NULL ? failure : NULL);
  if (first == NULL)
    first = adw_action_row_get_activatable_widget (
        ADW_ACTION_ROW (plumb_option_rows_get (self->learn_rows, "threshold")));

  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (first);
}
