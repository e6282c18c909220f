/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-learning-dialog.h"

#include "io/plumb-format.h"
#include "io/plumb-time.h"
#include "ui/metrics/plumb-metric-words.h"
#include "ui/shell/plumb-shell.h"

#include <glib/gi18n.h>
#include <math.h>

struct _PlumbLearningDialog
{
  AdwWindow parent_instance;

  PlumbProject *project;
  gboolean has_clock;

  AdwComboRow *keep_row;   /* In the order of PlumbKeep. */
  AdwComboRow *method_row; /* In the order of PlumbMethod. */
  GtkEditable *from_row;
  GtkEditable *step_row;
  GtkEditable *to_row;
  GtkEditable *window_row;
  GtkLabel *problem_label;
  GtkSpinButton *inputs_button;
  GtkSpinButton *lag_button;
  GtkSpinButton *runs_button;
  GtkSpinButton *threshold_button;
  GtkWidget *apply_button;
};

G_DEFINE_FINAL_TYPE (PlumbLearningDialog, plumb_learning_dialog, ADW_TYPE_WINDOW)

static const PlumbLearnOptions *
get_learn_options (PlumbLearningDialog *self)
{
  const PlumbLearnOptions *options = plumb_project_get (self->project, &plumb_part_learn_options);

  return options != NULL ? options : &plumb_learn_defaults;
}

static PlumbPrepareOptions *
copy_prepare_options (PlumbLearningDialog *self)
{
  return plumb_prepare_options_new (plumb_project_get (self->project, &plumb_part_prepare_options));
}

static char *
format_length (PlumbLearningDialog *self, double seconds)
{
  return seconds > 0 ? g_strdup_printf ("%g%s", seconds, self->has_clock ? "s" : "")
                     : g_strdup ("");
}

static char *
format_bound (PlumbLearningDialog *self, double seconds)
{
  return isfinite (seconds) ? plumb_format_position (self->has_clock, seconds) : g_strdup ("");
}

static void
take_text (GtkEditable *row, char *text)
{
  gtk_editable_set_text (row, text);
  g_free (text);
}

static void
show_options (PlumbLearningDialog *self,
              const PlumbLearnOptions *learn,
              const PlumbPrepareOptions *prepare)
{
  adw_combo_row_set_selected (self->method_row, learn->method);
  adw_combo_row_set_selected (self->keep_row, learn->keep);
  gtk_spin_button_set_value (self->threshold_button, 100 * learn->threshold);
  gtk_spin_button_set_value (self->inputs_button, learn->max_inputs);
  gtk_spin_button_set_value (self->lag_button, learn->max_lag);
  gtk_spin_button_set_value (self->runs_button, learn->runs);

  take_text (self->step_row, format_length (self, prepare->step_seconds));
  take_text (self->window_row, format_length (self, prepare->window_seconds));
  take_text (self->from_row, format_bound (self, prepare->from_seconds));
  take_text (self->to_row, format_bound (self, prepare->to_seconds));
}

/* Each reader leaves a value alone unless its text was changed, since the text is rounded. It
 * returns the problem, if there is one. */
static const char *
read_length (PlumbLearningDialog *self, GtkEditable *row, double *seconds)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (row)));
  g_autofree char *unchanged = format_length (self, *seconds);

  if (*text == '\0')
    *seconds = 0;
  else if (!g_str_equal (text, unchanged) && !plumb_duration_parse (text, seconds, NULL))
    return _ ("Write a duration like 15s, 5m or 2h.");

  return NULL;
}

static const char *
read_bound (PlumbLearningDialog *self, GtkEditable *row, double none, double *seconds)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (row)));
  g_autofree char *unchanged = format_bound (self, *seconds);
  guint64 number;

  if (g_str_equal (text, unchanged))
    return NULL;

  *seconds = *text == '\0' ? none : NAN;
  if (*text == '\0')
    return NULL;
  if (self->has_clock)
    return plumb_time_parse (&(PlumbTimeFormat){ 0 }, text, -1, seconds)
               ? NULL
               : _ ("Write a time like 2024-03-05 15:30.");
  if (!g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT, &number, NULL))
    return _ ("These metrics have no clock, so write the number of a row.");

  *seconds = number;
  return NULL;
}

static const char *
read_prepare_options (PlumbLearningDialog *self, PlumbPrepareOptions *options)
{
  GtkEditable *rows[] = { self->step_row, self->window_row, self->from_row, self->to_row };
  const char *problems[] = {
    read_length (self, self->step_row, &options->step_seconds),
    read_length (self, self->window_row, &options->window_seconds),
    read_bound (self, self->from_row, -INFINITY, &options->from_seconds),
    read_bound (self, self->to_row, INFINITY, &options->to_seconds),
  };
  const char *problem = options->from_seconds >= options->to_seconds
                            ? _ ("The end must come after the start.")
                            : NULL;

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    if (problems[i] == NULL)
      {
        gtk_widget_remove_css_class (GTK_WIDGET (rows[i]), "error");
      }
    else
      {
        gtk_widget_add_css_class (GTK_WIDGET (rows[i]), "error");
        problem = problems[i];
      }

  return problem;
}

static void
on_text_changed (PlumbLearningDialog *self)
{
  g_autoptr (PlumbPrepareOptions) options = copy_prepare_options (self);
  const char *problem = read_prepare_options (self, options);

  gtk_label_set_text (self->problem_label, problem != NULL ? problem : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem_label), problem != NULL);
  gtk_widget_set_sensitive (self->apply_button, problem == NULL);
}

static double
read_number (GtkSpinButton *button)
{
  gtk_spin_button_update (button);

  return gtk_spin_button_get_value (button);
}

static void
apply_learn_options (PlumbLearningDialog *self)
{
  const PlumbLearnOptions *old = get_learn_options (self);
  PlumbLearnOptions options = *old;

  options.threshold = read_number (self->threshold_button) / 100;
  options.max_inputs = read_number (self->inputs_button);
  options.runs = read_number (self->runs_button);
  options.max_lag = read_number (self->lag_button);
  options.keep = adw_combo_row_get_selected (self->keep_row);
  options.method = adw_combo_row_get_selected (self->method_row);

  if (fabs (options.threshold - old->threshold) > 1e-9 || options.max_inputs != old->max_inputs
      || options.runs != old->runs || options.max_lag != old->max_lag || options.keep != old->keep
      || options.method != old->method)
    plumb_project_edit (self->project, _ ("Change Learning Parameters"), &plumb_part_learn_options,
                        g_atomic_rc_box_dup (sizeof options, &options));
}

static void
apply_prepare_options (PlumbLearningDialog *self)
{
  g_autoptr (PlumbPrepareOptions) old = copy_prepare_options (self);
  g_autoptr (PlumbPrepareOptions) options = copy_prepare_options (self);

  if (read_prepare_options (self, options) == NULL
      && (options->step_seconds != old->step_seconds
          || options->window_seconds != old->window_seconds
          || options->from_seconds != old->from_seconds || options->to_seconds != old->to_seconds))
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
  g_autoptr (PlumbPrepareOptions) defaults = plumb_prepare_options_new (NULL);

  show_options (self, &plumb_learn_defaults, defaults);
}

static void
plumb_learning_dialog_finalize (GObject *object)
{
  g_clear_object (&PLUMB_LEARNING_DIALOG (object)->project);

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
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, from_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, inputs_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, keep_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, lag_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, method_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, problem_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, runs_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, step_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, threshold_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, to_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLearningDialog, window_row);
  gtk_widget_class_bind_template_callback (widget_class, on_apply_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_defaults_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_text_changed);
}

static void
plumb_learning_dialog_init (PlumbLearningDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  gtk_spin_button_set_range (self->inputs_button, 1, PLUMB_MAX_INPUTS);
  gtk_spin_button_set_range (self->lag_button, 0, PLUMB_MAX_LAG);
  gtk_spin_button_set_range (self->runs_button, 1, PLUMB_MAX_RUNS);
}

void
plumb_learning_dialog_present (GtkWindow *parent, PlumbProject *project)
{
  PlumbLearningDialog *self =
      g_object_new (PLUMB_TYPE_LEARNING_DIALOG, "transient-for", parent, NULL);
  const PlumbSamples *samples = plumb_project_get (project, &plumb_part_samples);
  g_autoptr (PlumbPrepareOptions) options = NULL;

  self->project = g_object_ref (project);
  self->has_clock = samples == NULL || samples->has_clock;

  options = copy_prepare_options (self);
  show_options (self, get_learn_options (self), options);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->threshold_button));
}
