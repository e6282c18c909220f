/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/formulas/plumb-formula-dialog.h"

#include <glib/gi18n.h>

#include "io/plumb-format.h"
#include "metrics/services/plumb-expression.h"
#include "present/tables/plumb-metric-listings.h"
#include "present/text/plumb-search-words.h"
#include "project/plumb-metric-parts.h"
#include "stats/plumb-sums.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/chart/plumb-chart-view.h"
#include "ui/widgets/plumb-fold-box.h"
#include "ui/widgets/plumb-listing-view.h"
#include "ui/widgets/plumb-naming.h"
#include "ui/widgets/plumb-widget-task.h"
#include "present/chart/plumb-invariant-chart.h"

struct _PlumbFormulaDialog
{
  AdwWindow parent_instance;

  GtkButton *accept_button;
  GtkEditable *search;
  PlumbListingView *metrics;
  GtkEditable *name;
  GtkEditable *formula;
  GtkLabel *message;
  PlumbChartView *chart;

  PlumbTable *table;
  guint edited; /* The formula can use the metrics before this one. Past the last for a new one. */
  PlumbNotes *notes;
  PlumbListing *choices;
  PlumbNaming naming;
  GCancellable *previewing;
};

G_DEFINE_FINAL_TYPE (PlumbFormulaDialog, plumb_formula_dialog, ADW_TYPE_WINDOW)

typedef struct
{
  PlumbTable *table;
  guint edited;
  PlumbNamedFormula formula;
} Request;

typedef struct
{
  PlumbChart *chart; /* NULL unless the formula gives a value. */
  char *message;
  gboolean is_wrong;
} Preview;

static void
request_free (Request *self)
{
  plumb_table_unref (self->table);
  g_free (self->formula.name);
  g_free (self->formula.formula);
  g_free (self);
}

static void
preview_free (Preview *self)
{
  g_clear_pointer (&self->chart, plumb_chart_unref);
  g_free (self->message);
  g_free (self);
}

static void
show_values (Preview *preview, const PlumbTable *table, const PlumbEvaluation *result)
{
  const double *values = g_bytes_get_data (result->values, NULL);
  const PlumbSummary summary = plumb_summarise (values, table->n_rows);
  g_autofree char *lowest = plumb_format_value (summary.min, result->unit);
  g_autofree char *highest = plumb_format_value (summary.max, result->unit);
  PlumbPositions rows;

  if (summary.count == 0)
    {
      preview->message =
          g_strdup (_ ("No row has a value: each has a gap in a metric, or divides by zero"));
      return;
    }

  /* Translators: the lowest and the highest value of a formula, and how many rows have a value. */
  preview->message = g_strdup_printf (ngettext ("From %s to %s, in %'u of %'u row",
                                                "From %s to %s, in %'u of %'u rows", table->n_rows),
                                      lowest, highest, (guint) summary.count, table->n_rows);
  preview->chart = plumb_chart_new_for_table (table, &rows);
  plumb_panel_add_line (plumb_chart_add_panel (preview->chart, NULL, result->unit, 1),
                        _ ("Formula"), PLUMB_INK_ACCENT, PLUMB_STROKE_SOLID, &rows, values);
}

static gpointer
make_preview (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbEvaluation) result =
      plumb_named_formula_evaluate (&request->formula, request->table, request->edited,
                                    &(PlumbMonitor){ .cancellable = cancellable }, &error);
  Preview *preview = g_new0 (Preview, 1);

  if (result != NULL)
    show_values (preview, request->table, result);

  preview->is_wrong =
      result == NULL
      || !plumb_formula_check_name (request->table, request->edited, request->formula.name, &error);
  if (preview->is_wrong)
    {
      g_free (preview->message);
      preview->message = g_strdup (error->message);
    }

  return preview;
}

static void
on_previewed (gpointer owner, gpointer result, gconstpointer data)
{
  PlumbFormulaDialog *self = owner;
  const Request *request = data;
  Preview *preview = result;
  gboolean is_empty = *request->formula.formula == '\0';

  gtk_label_set_text (self->message, is_empty ? "" : preview->message);
  (preview->is_wrong ? gtk_widget_add_css_class
                     : gtk_widget_remove_css_class) (GTK_WIDGET (self->message), "error");
  plumb_chart_view_set_chart (self->chart, preview->chart);
  gtk_widget_set_visible (GTK_WIDGET (self->chart), preview->chart != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.accept",
                                 !preview->is_wrong && *request->formula.name != '\0');
  preview_free (preview);
}

static char *
copy_name (PlumbFormulaDialog *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (self->name)));
}

static void
start_preview (PlumbFormulaDialog *self)
{
  static const PlumbWidgetTask task = { make_preview, on_previewed, (GDestroyNotify) request_free,
                                        (GDestroyNotify) preview_free };
  Request *request = g_new (Request, 1);

  *request = (Request){ plumb_table_ref (self->table),
                        self->edited,
                        { copy_name (self), g_strdup (gtk_editable_get_text (self->formula)) } };
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.accept", FALSE);
  plumb_widget_task_start (&task, request, self, &self->previewing);
}

/* A passing replica is left out, since a formula on it would end with it. */
static void
update_metrics (PlumbFormulaDialog *self)
{
  g_auto (GStrv) words = plumb_search_words_new (gtk_editable_get_text (self->search));
  GArray *rows = plumb_rows_new (0);
  g_autoptr (PlumbListing) listed = NULL;

  for (guint m = 0; m < self->edited; m++)
    if (self->table->metrics[m].status != PLUMB_METRIC_PASSING
        && plumb_search_words_match (
            words, self->table->metrics[m].name,
            plumb_notes_get_title (self->notes, self->table->metrics[m].name)))
      g_array_append_val (rows, m);

  listed = plumb_listing_select (self->choices, rows);
  plumb_listing_view_set_listing (self->metrics, listed);
}

static void
on_metric_activated (PlumbFormulaDialog *self, guint metric)
{
  g_autofree char *spelling = plumb_expression_quote (self->table->metrics[metric].name);
  int position = gtk_editable_get_position (self->formula);

  gtk_editable_insert_text (self->formula, spelling, -1, &position);
  gtk_widget_grab_focus (GTK_WIDGET (self->formula));
  gtk_editable_set_position (self->formula, position);
}

static void
on_accept (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbFormulaDialog *self = PLUMB_FORMULA_DIALOG (widget);
  PlumbProject *project = plumb_shell_get_project (widget);
  PlumbPrepareOptions *options =
      plumb_prepare_options_new (plumb_project_get (project, &plumb_part_prepare_options));
  const gboolean is_new = self->edited == self->table->n_metrics;
  g_autofree char *name = copy_name (self);

  plumb_metric_edits_set_formula (options->edits,
                                  is_new ? NULL : self->table->metrics[self->edited].name, name,
                                  gtk_editable_get_text (self->formula));
  plumb_project_edit (project, is_new ? _ ("Add Formula") : _ ("Edit Formula"),
                      &plumb_part_prepare_options, options);
  plumb_shell_show_metric (widget, name);
  plumb_shell_toast_edit (widget, is_new ? _ ("Formula added") : _ ("Formula changed"));
  gtk_window_close (GTK_WINDOW (self));
}

static void
plumb_formula_dialog_dispose (GObject *object)
{
  plumb_naming_clear (&PLUMB_FORMULA_DIALOG (object)->naming);
  plumb_widget_task_cancel (&PLUMB_FORMULA_DIALOG (object)->previewing);

  G_OBJECT_CLASS (plumb_formula_dialog_parent_class)->dispose (object);
}

static void
plumb_formula_dialog_finalize (GObject *object)
{
  PlumbFormulaDialog *self = PLUMB_FORMULA_DIALOG (object);

  g_clear_pointer (&self->table, plumb_table_unref);
  g_clear_pointer (&self->notes, plumb_notes_unref);
  g_clear_pointer (&self->choices, plumb_listing_unref);

  G_OBJECT_CLASS (plumb_formula_dialog_parent_class)->finalize (object);
}

static void
plumb_formula_dialog_class_init (PlumbFormulaDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_formula_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = plumb_formula_dialog_finalize;

  gtk_widget_class_install_action (widget_class, "dialog.accept", NULL, on_accept);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  g_type_ensure (PLUMB_TYPE_CHART_VIEW);
  g_type_ensure (PLUMB_TYPE_FOLD_BOX);
  g_type_ensure (PLUMB_TYPE_LISTING_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/formulas/plumb-formula-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbFormulaDialog, accept_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbFormulaDialog, search);
  gtk_widget_class_bind_template_child (widget_class, PlumbFormulaDialog, metrics);
  gtk_widget_class_bind_template_child (widget_class, PlumbFormulaDialog, name);
  gtk_widget_class_bind_template_child (widget_class, PlumbFormulaDialog, formula);
  gtk_widget_class_bind_template_child (widget_class, PlumbFormulaDialog, message);
  gtk_widget_class_bind_template_child (widget_class, PlumbFormulaDialog, chart);
  gtk_widget_class_bind_template_callback (widget_class, update_metrics);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_activated);
  gtk_widget_class_bind_template_callback (widget_class, start_preview);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
}

static void
plumb_formula_dialog_init (PlumbFormulaDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.accept", FALSE);
}

static void
on_names_ready (gpointer owner)
{
  PlumbFormulaDialog *self = owner;

  plumb_listing_unref (self->choices);
  self->choices = plumb_listing_of_metrics (self->table, self->notes, self->naming.names);
  update_metrics (self);
}

void
plumb_formula_dialog_present (GtkWidget *parent, PlumbTable *table, guint edited)
{
  PlumbFormulaDialog *self =
      g_object_new (PLUMB_TYPE_FORMULA_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);

  self->table = plumb_table_ref (table);
  self->edited = MIN (edited, table->n_metrics);
  self->notes = plumb_part_value_ref (plumb_shell_get_notes (parent));
  self->choices = plumb_listing_of_metrics (table, self->notes, NULL);
  plumb_naming_start (&self->naming, table, on_names_ready, self);
  update_metrics (self);

  if (edited != PLUMB_NO_METRIC)
    {
      gtk_window_set_title (GTK_WINDOW (self), _ ("Edit Formula"));
      gtk_button_set_label (self->accept_button, _ ("_Apply"));
      gtk_editable_set_text (self->name, table->metrics[edited].name);
      gtk_editable_set_text (self->formula, table->metrics[edited].definition);
      gtk_editable_set_position (self->formula, -1);
    }

  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (edited != PLUMB_NO_METRIC ? self->formula : self->name));
}
