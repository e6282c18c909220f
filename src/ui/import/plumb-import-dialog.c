/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/import/plumb-import-dialog.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "io/plumb-format.h"
#include "ui/import/plumb-import-file-row.h"
#include "ui/import/plumb-import-metric-list.h"
#include "ui/shell/plumb-shell.h"
#include "ui/shell/plumb-toasts.h"
#include "ui/widgets/plumb-widget-task.h"
#include "ui/widgets/plumb-option-rows.h"
#include "options/plumb-option-types.h"

struct _PlumbImportDialog
{
  AdwWindow parent_instance;

  AdwWindowTitle *title;
  GtkWidget *import_button;
  GtkSpinner *spinner;
  AdwToastOverlay *toasts;
  GtkListBox *files;
  GtkWidget *replace_group;
  GtkWidget *time_group;
  PlumbOptionRows *prepare_rows;
  GtkWidget *notes_group;
  GtkListBox *notes;
  GtkStack *outcome;
  AdwStatusPage *problem;
  GtkBox *answers;
  PlumbImportMetricList *metrics;

  PlumbImportDraft *draft;
  PlumbImportPreview *preview;
  GCancellable *cancellable; /* Set while a preview is being computed. */
  gboolean commits_when_ready;
};

G_DEFINE_FINAL_TYPE (PlumbImportDialog, plumb_import_dialog, ADW_TYPE_WINDOW)

static void refresh (PlumbImportDialog *self, gboolean is_final);

static const PlumbReading *
get_reading (PlumbImportDialog *self, guint file)
{
  return self->preview->readings->pdata[file];
}

static PlumbImportFileRow *
get_file_row (PlumbImportDialog *self, guint file)
{
  return PLUMB_IMPORT_FILE_ROW (gtk_list_box_get_row_at_index (self->files, (int) file));
}

static void
update_count (PlumbImportDialog *self)
{
  const PlumbTable *table = self->preview != NULL ? self->preview->table : NULL;
  g_autofree char *metrics = NULL, *counters = NULL, *subtitle = NULL;
  guint n_taken = 0, n_counters = 0;

  for (guint i = 0; table != NULL && i < table->n_measured; i++)
    if (plumb_import_draft_has_metric (self->draft, table->metrics[i].name))
      {
        n_taken++;
        n_counters +=
            plumb_import_draft_get_kind (self->draft, &table->metrics[i]) == PLUMB_KIND_COUNTER;
      }

  if (table != NULL)
    {
      metrics =
          g_strdup_printf (ngettext ("%u of %u metric", "%u of %u metrics", table->n_measured),
                           n_taken, table->n_measured);
      counters = g_strdup_printf (ngettext ("%u counter", "%u counters", n_counters), n_counters);
      subtitle = g_strjoin (" · ", metrics, n_counters > 0 ? counters : NULL, NULL);
    }

  adw_window_title_set_subtitle (self->title, subtitle != NULL ? subtitle : "");
  gtk_widget_set_sensitive (self->import_button, n_taken > 0 && self->cancellable == NULL);
}

static void
show_duration (PlumbImportDialog *self, const char *key, double seconds)
{
  AdwEntryRow *row = ADW_ENTRY_ROW (plumb_option_rows_get (self->prepare_rows, key));
  g_autofree char *text = plumb_format_duration (seconds);

  adw_entry_row_set_show_apply_button (row, FALSE);
  gtk_editable_set_text (GTK_EDITABLE (row), text);
  adw_entry_row_set_show_apply_button (row, TRUE);
}

static void
show_times (PlumbImportDialog *self)
{
  const PlumbSamples *samples = self->preview->samples;
  const PlumbRecipe *recipe = self->preview->recipe;

  gtk_widget_set_visible (self->time_group, samples != NULL && samples->has_clock);
  plumb_option_rows_point_at (self->prepare_rows, self->preview->error);
  if (recipe == NULL)
    return;

  show_duration (self, "step", recipe->step_seconds);
  show_duration (self, "window", recipe->step_seconds * recipe->window_rows);
}

static void
add_note (PlumbImportDialog *self, const char *note)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", note, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL);

  gtk_list_box_append (self->notes, g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", label,
                                                  "activatable", FALSE, NULL));
}

static void
show_notes (PlumbImportDialog *self)
{
  const PlumbImportPreview *preview = self->preview;
  g_auto (GStrv) summary = preview->table != NULL ? plumb_prepare_summarise (preview->table) : NULL;
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->notes, 0)) != NULL)
    gtk_list_box_remove (self->notes, GTK_WIDGET (row));

  if (preview->is_truncated)
    add_note (self, _ ("The file is large, so this preview is of its "
                       "first rows. Only the chosen metrics will be loaded."));
  for (guint i = 0; preview->samples != NULL && i < preview->samples->notes->len; i++)
    add_note (self, preview->samples->notes->pdata[i]);
  for (guint i = 0; summary != NULL && summary[i] != NULL; i++)
    add_note (self, summary[i]);

  gtk_widget_set_visible (self->notes_group,
                          gtk_list_box_get_row_at_index (self->notes, 0) != NULL);
}

static void
on_answer (GtkWidget *widget, const char *action, GVariant *value)
{
  PlumbImportDialog *self = PLUMB_IMPORT_DIALOG (widget);
  const PlumbOption *question = plumb_import_option_find_question (self->preview->error);

  for (guint i = 0; question != NULL && i < self->preview->readings->len; i++)
    if (get_reading (self, i)->question == question)
      plumb_import_options_set (self->draft->options, self->draft->paths[i], question,
                                g_variant_get_string (value, NULL), NULL);

  refresh (self, FALSE);
}

/* Whether a few buttons can give every answer. */
static gboolean
has_answers (const PlumbOption *question)
{
  return question != NULL && question->choices != NULL && question->type != &plumb_option_type_text;
}

static void
show_answers (PlumbImportDialog *self, const PlumbOption *question)
{
  GtkWidget *button;

  while ((button = gtk_widget_get_first_child (GTK_WIDGET (self->answers))) != NULL)
    gtk_box_remove (self->answers, button);

  for (guint i = 1; has_answers (question) && question->choices[i] != NULL; i++)
    {
      button = gtk_button_new_with_label (_ (question->choice_labels[i]));
      gtk_widget_add_css_class (button, "pill");
      gtk_widget_set_tooltip_text (button, _ (question->tooltip));
      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", question->choices[i]);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "import.answer");
      gtk_box_append (self->answers, button);
    }
}

/* The message names files without their folders, since the files are listed beside it. */
static char *
describe_problem (PlumbImportDialog *self)
{
  g_autoptr (GString) text = g_string_new (self->preview->error->message);

  if (!g_str_has_suffix (text->str, "."))
    g_string_append_c (text, '.');

  for (guint i = 0; self->draft->paths[i] != NULL; i++)
    {
      g_autofree char *path = g_filename_display_name (self->draft->paths[i]);
      g_autofree char *name = g_filename_display_basename (self->draft->paths[i]);

      g_string_replace (text, path, name, 0);
    }

  return g_markup_escape_text (text->str, -1);
}

static void
show_problem (PlumbImportDialog *self)
{
  const PlumbOption *question = plumb_import_option_find_question (self->preview->error);
  g_autofree char *description = describe_problem (self);

  adw_status_page_set_icon_name (self->problem, question != NULL ? "dialog-question-symbolic"
                                                                 : "dialog-warning-symbolic");
  adw_status_page_set_title (self->problem,
                             question != NULL ? _ (question->question) : _ ("Cannot Import"));
  adw_status_page_set_description (self->problem, description);
  show_answers (self, question);
}

/* A question that has no buttons is answered in the rows of the files that it is about. */
static void
point_at_rows (PlumbImportDialog *self)
{
  const PlumbImportPreview *preview = self->preview;
  const PlumbOption *question = plumb_import_option_find_question (preview->error);

  for (guint i = 0; i < preview->readings->len; i++)
    {
      const PlumbReading *reading = get_reading (self, i);
      gboolean is_asked = question != NULL && !has_answers (question)
                          && (preview->failed_file >= 0
                                  ? reading->question == question
                                  : plumb_import_option_is_among (question, reading->relevant));

      plumb_import_file_row_point_at (get_file_row (self, i), is_asked ? preview->error : NULL);
    }
}

static void
show_preview (PlumbImportDialog *self)
{
  gboolean is_sound = self->preview->error == NULL;

  for (guint i = 0; i < self->preview->readings->len; i++)
    plumb_import_file_row_show_reading (get_file_row (self, i), get_reading (self, i));

  if (is_sound)
    plumb_import_metric_list_show (self->metrics, self->draft, self->preview);
  else
    show_problem (self);

  gtk_stack_set_visible_child_name (self->outcome, is_sound ? "metrics" : "problem");
  point_at_rows (self);
  show_times (self);
  show_notes (self);
  update_count (self);

  if (is_sound)
    gtk_widget_grab_focus (self->import_button);
}

static void
commit (PlumbImportDialog *self)
{
  plumb_import_draft_commit (self->draft, self->preview);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
on_previewed (gpointer owner, gpointer result, gconstpointer request)
{
  PlumbImportDialog *self = owner;
  PlumbImportPreview *preview = result;

  plumb_import_metric_list_show (self->metrics, NULL, NULL);
  plumb_widget_task_discard (self->preview, (GDestroyNotify) plumb_import_preview_unref);
  self->preview = preview;
  gtk_spinner_stop (self->spinner);

  if (self->commits_when_ready && preview->error == NULL)
    commit (self);
  else
    show_preview (self);
}

static gpointer
run_request (gconstpointer request, GCancellable *cancellable)
{
  return plumb_import_request_run ((gpointer) request, &(PlumbMonitor){ cancellable }, NULL);
}

static void
refresh (PlumbImportDialog *self, gboolean is_final)
{
  static const PlumbWidgetTask task = { run_request, on_previewed, plumb_import_request_free,
                                        (GDestroyNotify) plumb_import_preview_unref };

  self->commits_when_ready = is_final || self->draft->take != NULL;

  plumb_widget_task_start (&task, plumb_import_draft_request (self->draft, is_final), self,
                           &self->cancellable);

  gtk_spinner_start (self->spinner);
  update_count (self);
}

static void
on_chosen (PlumbImportDialog *self,
           const PlumbOption *option,
           const char *value,
           PlumbImportFileRow *row)
{
  g_autoptr (GError) error = NULL;

  if (plumb_import_options_set (self->draft->options, plumb_import_file_row_get_path (row), option,
                                value, &error))
    refresh (self, FALSE);
  else
    plumb_toasts_show (self->toasts, error->message, NULL);
}

static void
on_duration_applied (PlumbImportDialog *self, GtkWidget *row)
{
  g_autofree char *text = plumb_option_row_get_text (row);
  g_autoptr (GError) error = NULL;

  if (plumb_option_parse (plumb_option_row_get_option (row), self->draft->prepare_options, text,
                          NULL, &error))
    refresh (self, FALSE);
  else
    plumb_toasts_show (self->toasts, error->message, NULL);
}

static void
add_duration_row (PlumbImportDialog *self, const char *key)
{
  GtkWidget *row = plumb_option_rows_get (self->prepare_rows, key);

  adw_entry_row_set_show_apply_button (ADW_ENTRY_ROW (row), TRUE);
  g_signal_connect_swapped (row, "apply", G_CALLBACK (on_duration_applied), self);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self->time_group), row);
}

static void
on_replace_changed (PlumbImportDialog *self, GParamSpec *pspec, GtkSwitch *control)
{
  self->draft->replaces = gtk_switch_get_active (control);
  refresh (self, FALSE);
}

static void
on_import (PlumbImportDialog *self)
{
  if (!plumb_import_draft_is_current (self->draft))
    refresh (self, FALSE);
  else if (self->preview->is_truncated)
    refresh (self, TRUE);
  else
    commit (self);
}

static void
plumb_import_dialog_unrealize (GtkWidget *widget)
{
  PlumbImportDialog *self = PLUMB_IMPORT_DIALOG (widget);

  plumb_widget_task_cancel (&self->cancellable);
  plumb_import_metric_list_show (self->metrics, NULL, NULL);

  GTK_WIDGET_CLASS (plumb_import_dialog_parent_class)->unrealize (widget);
}

static void
plumb_import_dialog_finalize (GObject *object)
{
  PlumbImportDialog *self = PLUMB_IMPORT_DIALOG (object);

  plumb_widget_task_discard (self->preview, (GDestroyNotify) plumb_import_preview_unref);
  g_clear_pointer (&self->draft, plumb_import_draft_free);

  g_clear_object (&PLUMB_IMPORT_DIALOG (object)->prepare_rows);

  G_OBJECT_CLASS (plumb_import_dialog_parent_class)->finalize (object);
}

static void
plumb_import_dialog_class_init (PlumbImportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_import_dialog_finalize;
  widget_class->unrealize = plumb_import_dialog_unrealize;

  g_type_ensure (PLUMB_TYPE_IMPORT_METRIC_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/import/plumb-import-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbImportDialog, title);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportDialog, import_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportDialog, toasts);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportDialog, files);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportDialog, replace_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportDialog, time_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportDialog, notes_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportDialog, notes);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportDialog, outcome);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportDialog, answers);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportDialog, metrics);
  gtk_widget_class_bind_template_callback (widget_class, on_import);
  gtk_widget_class_bind_template_callback (widget_class, on_replace_changed);
  gtk_widget_class_bind_template_callback (widget_class, update_count);

  gtk_widget_class_install_action (widget_class, "import.answer", "s", on_answer);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
plumb_import_dialog_init (PlumbImportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->prepare_rows = plumb_option_rows_new (&plumb_prepare_option_set);
  add_duration_row (self, "step");
  add_duration_row (self, "window");
}

void
plumb_import_dialog_present (PlumbImportDraft *draft)
{
  PlumbImportDialog *self = g_object_new (PLUMB_TYPE_IMPORT_DIALOG, "transient-for",
                                          gtk_widget_get_root (draft->parent), NULL);

  self->draft = draft;
  for (guint i = 0; draft->paths[i] != NULL; i++)
    {
      PlumbImportFileRow *row = plumb_import_file_row_new (draft->paths[i]);

      g_signal_connect_object (row, "chosen", G_CALLBACK (on_chosen), self, G_CONNECT_SWAPPED);
      gtk_list_box_append (self->files, GTK_WIDGET (row));
    }

  refresh (self, FALSE);
  gtk_widget_set_visible (self->replace_group, draft->base != NULL);
  gtk_window_present (GTK_WINDOW (self));
}
