/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-metric-page.h"

#include "present/chart/plumb-invariant-chart.h"
#include "present/text/plumb-short-names.h"
#include "ui/metrics/plumb-metric-dialog.h"
#include "ui/metrics/plumb-metric-words.h"
#include "ui/metrics/plumb-period-bar.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/chart/plumb-formula-view.h"
#include "ui/widgets/chart/plumb-metric-chart.h"

#include <glib/gi18n.h>
#include <math.h>

struct _PlumbMetricPage
{
  PlumbView parent_instance;

  const PlumbMetricSet *metrics; /* NULL while nothing is shown. */
  guint metric;
  const PlumbRelation *invariant; /* The one in the chart, or NULL. */
  gboolean is_filling;

  GtkBox *chart_card;
  GtkDropDown *chooser;
  GtkLabel *detail_label;
  GtkLabel *explanation_label;
  GtkLabel *facts_label;
  GtkLabel *fitness_label;
  GtkLabel *heading_label;
  GtkLabel *response_label;
  GtkWidget *back_button;
  GtkWidget *invariant_card;
  PlumbChartView *chart_view;
  PlumbFormulaView *formula_view;
};

G_DEFINE_FINAL_TYPE (PlumbMetricPage, plumb_metric_page, PLUMB_TYPE_VIEW)

static PlumbSelection *
get_selection (PlumbMetricPage *self)
{
  return plumb_view_get_selection (PLUMB_VIEW (self));
}

static const PlumbMetric *
get_metric (PlumbMetricPage *self)
{
  return &self->metrics->table->metrics[self->metric];
}

/* The invariant at @position among the metric's own, or NULL. */
static const PlumbRelation *
get_invariant (PlumbMetricPage *self, guint position)
{
  guint n_invariants;
  const guint *indices =
      plumb_metric_set_get_invariants (self->metrics, self->metric, &n_invariants);

  return position < n_invariants ? self->metrics->network->invariants[indices[position]] : NULL;
}

static void
show_invariant (PlumbMetricPage *self, const PlumbRelation *learnt)
{
  PlumbTable *table = self->metrics->table;
  g_autoptr (PlumbRelation) invariant = plumb_relation_solve_for (learnt, get_metric (self)->twin);
  guint response = plumb_relation_get_response (invariant);
  g_autofree char *description = plumb_describe_invariant (learnt);

  gtk_label_set_text (self->fitness_label, description);
  gtk_label_set_text (self->response_label, plumb_metric_set_get_name (self->metrics, response));
  gtk_widget_set_visible (GTK_WIDGET (self->response_label), response != get_metric (self)->twin);
  plumb_formula_view_set_invariant (self->formula_view, table, invariant);
  plumb_chart_view_show_metric (self->chart_view, table, self->metric, invariant);
}

static void
update_chart (PlumbMetricPage *self)
{
  if (self->metrics == NULL)
    return;

  self->invariant = get_invariant (self, gtk_drop_down_get_selected (self->chooser));
  gtk_widget_set_visible (self->invariant_card, self->invariant != NULL);
  if (self->invariant != NULL)
    show_invariant (self, self->invariant);
  else
    plumb_chart_view_show_metric (self->chart_view, self->metrics->table, self->metric, NULL);
}

static guint
find_selected_invariant (PlumbMetricPage *self)
{
  const PlumbNetwork *network = self->metrics->network;
  guint selected = network != NULL ? plumb_selection_find_invariant (get_selection (self), network)
                                   : PLUMB_NO_INVARIANT;

  for (guint i = 0; selected != PLUMB_NO_INVARIANT && get_invariant (self, i) != NULL; i++)
    if (get_invariant (self, i) == network->invariants[selected])
      return i;

  return 0;
}

static void
fill_chooser (PlumbMetricPage *self)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint n_invariants;

  for (n_invariants = 0; get_invariant (self, n_invariants) != NULL; n_invariants++)
    gtk_string_list_take (names,
                          plumb_metric_name_invariant (self->metrics, get_metric (self)->twin,
                                                       get_invariant (self, n_invariants)));

  self->is_filling = TRUE;
  gtk_drop_down_set_model (self->chooser, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->chooser, find_selected_invariant (self));
  gtk_widget_set_visible (GTK_WIDGET (self->chooser), n_invariants > 1);
  self->is_filling = FALSE;
}

static void
select_shown (PlumbMetricPage *self)
{
  const PlumbRelation *invariant = get_invariant (self, gtk_drop_down_get_selected (self->chooser));
  g_auto (GStrv) members =
      invariant != NULL ? plumb_relation_name_members (invariant, self->metrics->table) : NULL;

  plumb_selection_set_metric (get_selection (self),
                              self->metrics->table->metrics[get_metric (self)->twin].name);
  plumb_selection_set_invariant (get_selection (self), (const char *const *) members);
}

static void
on_invariant_chosen (PlumbMetricPage *self)
{
  if (self->is_filling || self->metrics == NULL)
    return;

  update_chart (self);
  select_shown (self);
}

static void
on_setup_choice (PlumbMetricPage *self, GtkListItem *item)
{
  gtk_list_item_set_child (item,
                           g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                         PANGO_ELLIPSIZE_MIDDLE, "width-chars", 36,
                                         "max-width-chars", 80, "single-line-mode", TRUE, NULL));
}

static void
on_bind_choice (PlumbMetricPage *self, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

/* The chooser's button says only which of how many is shown. */
static void
on_bind_position (PlumbMetricPage *self, GtkListItem *item)
{
  g_autofree char *text =
      g_strdup_printf (_ ("%u of %u"), gtk_drop_down_get_selected (self->chooser) + 1,
                       g_list_model_get_n_items (gtk_drop_down_get_model (self->chooser)));

  gtk_list_item_set_child (item, gtk_label_new (text));
}

static void
on_metric_activated (PlumbMetricPage *self, const char *name)
{
  select_shown (self);
  plumb_selection_set_metric (get_selection (self), name);
}

static void
on_network_clicked (PlumbMetricPage *self)
{
  select_shown (self);
  plumb_shell_show_view (GTK_WIDGET (self), "network");
}

static void
on_edit_clicked (PlumbMetricPage *self)
{
  g_autofree char *caption = g_strjoin ("\n", gtk_label_get_text (self->heading_label),
                                        gtk_label_get_text (self->detail_label), NULL);

  plumb_metric_dialog_present (GTK_WIDGET (self), plumb_view_get_project (PLUMB_VIEW (self)),
                               get_metric (self)->name, g_strchomp (caption));
}

static void
plumb_metric_page_constructed (GObject *object)
{
  PlumbMetricPage *self = PLUMB_METRIC_PAGE (object);

  G_OBJECT_CLASS (plumb_metric_page_parent_class)->constructed (object);

  gtk_box_append (self->chart_card,
                  GTK_WIDGET (plumb_period_bar_new (PLUMB_VIEW (self), self->chart_view)));
  plumb_view_watch (PLUMB_VIEW (self), &plumb_part_prepare_options, (PlumbViewFunc) update_chart);
}

static void
plumb_metric_page_class_init (PlumbMetricPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = plumb_metric_page_constructed;

  g_type_ensure (PLUMB_TYPE_CHART_VIEW);
  g_type_ensure (PLUMB_TYPE_FORMULA_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/metrics/plumb-metric-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, back_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, chart_card);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, chart_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, chooser);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, detail_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, explanation_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, facts_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, fitness_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, formula_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, heading_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, invariant_card);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, response_label);
  gtk_widget_class_bind_template_callback (widget_class, on_bind_choice);
  gtk_widget_class_bind_template_callback (widget_class, on_bind_position);
  gtk_widget_class_bind_template_callback (widget_class, on_edit_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_invariant_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_network_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_setup_choice);
}

static void
plumb_metric_page_init (PlumbMetricPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
set_optional_text (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL && *text != '\0');
}

void
plumb_metric_page_show (PlumbMetricPage *self, const PlumbMetricSet *metrics, guint metric)
{
  g_autofree char *heading = NULL, *detail = NULL, *facts = NULL, *explanation = NULL;

  self->metrics = metric != PLUMB_NO_METRIC ? metrics : NULL;
  self->metric = metric;
  if (self->metrics == NULL)
    {
      plumb_chart_view_set_chart (self->chart_view, NULL);
      return;
    }

  plumb_split_name (metrics->table->metrics[metric].name, metrics->notes, &heading, &detail);
  facts = plumb_metric_describe (get_metric (self));
  explanation = plumb_metric_explain (metrics, metric);

  gtk_label_set_text (self->heading_label, heading);
  gtk_label_set_text (self->facts_label, facts);
  set_optional_text (self->detail_label, detail);
  set_optional_text (self->explanation_label, explanation);
  g_object_set (self->chart_view, "title", heading, NULL);

  fill_chooser (self);
  update_chart (self);
}

void
plumb_metric_page_follow_selection (PlumbMetricPage *self)
{
  if (self->metrics != NULL
      && get_invariant (self, find_selected_invariant (self)) != self->invariant)
    {
      self->is_filling = TRUE;
      gtk_drop_down_set_selected (self->chooser, find_selected_invariant (self));
      self->is_filling = FALSE;
      update_chart (self);
    }
}

void
plumb_metric_page_set_folded (PlumbMetricPage *self, gboolean is_folded)
{
  gtk_widget_set_visible (self->back_button, is_folded);
}
