/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/chart/plumb-invariant-view.h"

#include "ui/shell/plumb-shell.h"
#include "ui/widgets/chart/plumb-formula-view.h"
#include "ui/widgets/chart/plumb-metric-chart.h"

struct _PlumbInvariantView
{
  AdwBin parent_instance;

  GtkWidget *content;
  GtkLabel *response_label;
  GtkLabel *fitness_label;
  PlumbFormulaView *formula_view;
  PlumbChartView *chart_view;
};

G_DEFINE_FINAL_TYPE (PlumbInvariantView, plumb_invariant_view, ADW_TYPE_BIN)

static void
on_metric_activated (PlumbInvariantView *self, const char *name)
{
  plumb_shell_show_metric (GTK_WIDGET (self), name);
}

static void
plumb_invariant_view_class_init (PlumbInvariantViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (PLUMB_TYPE_CHART_VIEW);
  g_type_ensure (PLUMB_TYPE_FORMULA_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/widgets/chart/plumb-invariant-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbInvariantView, chart_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbInvariantView, content);
  gtk_widget_class_bind_template_child (widget_class, PlumbInvariantView, fitness_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbInvariantView, formula_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbInvariantView, response_label);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_activated);
}

static void
plumb_invariant_view_init (PlumbInvariantView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_invariant_view_set_invariant (PlumbInvariantView *self,
                                    PlumbTable *table,
                                    const PlumbRelation *invariant)
{
  gtk_widget_set_visible (self->content, invariant != NULL);
  if (invariant != NULL)
    {
      const PlumbNotes *notes = plumb_shell_get_notes (GTK_WIDGET (self));
      g_autofree char *description = plumb_describe_invariant (invariant);
      guint response = plumb_relation_get_response (invariant);

      plumb_chart_view_show_metric (self->chart_view, table, response, invariant);
      gtk_label_set_text (self->response_label,
                          plumb_notes_get_name (notes, table->metrics[response].name));
      gtk_label_set_text (self->fitness_label, description);
      plumb_formula_view_set_invariant (self->formula_view, table, invariant);
    }
  else
    {
      plumb_chart_view_set_chart (self->chart_view, NULL);
    }
}
