/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-metric-page.h"

#include "metrics/services/plumb-siblings.h"
#include "present/chart/plumb-invariant-chart.h"
#include "present/tables/plumb-sibling-listing.h"
#include "present/text/plumb-service-words.h"
#include "present/text/plumb-short-names.h"
#include "ui/formulas/plumb-formula-actions.h"
#include "ui/metrics/plumb-grouping-actions.h"
#include "ui/metrics/plumb-metric-dialog.h"
#include "ui/metrics/plumb-metric-words.h"
#include "ui/metrics/plumb-page-header.h"
#include "ui/metrics/plumb-period-bar.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/chart/plumb-formula-view.h"
#include "ui/widgets/chart/plumb-metric-chart.h"
#include "ui/widgets/plumb-listing-view.h"

#include <glib/gi18n.h>
#include <math.h>

struct _PlumbMetricPage
{
  PlumbView parent_instance;

  const PlumbMetricSet *metrics; /* NULL while nothing is shown. */
  guint metric;
  char *name;                     /* Of that metric, which outlasts the table. */
  const PlumbRelation *invariant; /* The one in the chart, or NULL. */
  gboolean is_filling;
  GMenu *formula_section;

  GArray *siblings; /* Empty unless the metric is a total, or is part of one. */
  guint listed_total;
  const PlumbOutline *listed_outline; /* The listing holds a reference. */

  GtkBox *chart_card;
  GtkDropDown *chooser;
  GtkLabel *explanation_label;
  GtkLabel *fitness_label;
  GtkLabel *origin_label;
  GtkLabel *response_label;
  GtkMenuButton *menu_button;
  GtkToggleButton *own_button;
  GtkToggleButton *replicas_button;
  GtkWidget *sibling_card;
  GtkWidget *switcher;
  GtkWidget *invariant_card;
  PlumbChartView *chart_view;
  PlumbFormulaView *formula_view;
  PlumbListingView *sibling_view;
  PlumbPageHeader *header;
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

/* Going from one replica to the next keeps the listing, and so its order and its place. */
static void
show_siblings (PlumbMetricPage *self)
{
  const guint total = get_metric (self)->replica != NULL ? get_metric (self)->total : self->metric;

  if (self->listed_outline != self->metrics->outline || self->listed_total != total)
    {
      g_autoptr (PlumbListing) listing =
          plumb_listing_of_siblings (self->metrics->outline, self->siblings);

      plumb_listing_view_set_listing (self->sibling_view, listing);
      self->listed_outline = self->metrics->outline;
      self->listed_total = total;
    }

  plumb_listing_view_select (self->sibling_view, self->metric);
  plumb_chart_view_show_siblings (self->chart_view, self->metrics->table, self->metric,
                                  self->siblings, NULL);
}

static void
update_chart (PlumbMetricPage *self)
{
  gboolean shows_siblings;

  if (self->metrics == NULL || self->is_filling)
    return;

  shows_siblings = gtk_toggle_button_get_active (self->replicas_button);
  self->invariant = get_invariant (self, gtk_drop_down_get_selected (self->chooser));
  gtk_widget_set_visible (self->invariant_card, self->invariant != NULL && !shows_siblings);
  gtk_widget_set_visible (self->sibling_card, shows_siblings);
  if (shows_siblings)
    show_siblings (self);
  else if (self->invariant != NULL)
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

/* A replica is shown among its siblings, unless the user came for one of its invariants. */
static void
fill_switcher (PlumbMetricPage *self, gboolean is_same_metric)
{
  const gboolean is_replica = get_metric (self)->replica != NULL;
  const gboolean has_choice =
      self->siblings->len > 0 && (!is_replica || get_invariant (self, 0) != NULL);
  gboolean shows_siblings = self->siblings->len > 0 && is_replica;

  if (has_choice && is_same_metric)
    shows_siblings = gtk_toggle_button_get_active (self->replicas_button);
  else if (has_choice && plumb_selection_get_invariant (get_selection (self)) != NULL)
    shows_siblings = FALSE;

  self->is_filling = TRUE;
  gtk_button_set_label (GTK_BUTTON (self->own_button), is_replica ? _ ("Prediction") : _ ("Total"));
  gtk_toggle_button_set_active (shows_siblings ? self->replicas_button : self->own_button, TRUE);
  gtk_widget_set_visible (self->switcher, has_choice);
  self->is_filling = FALSE;
}

static void
on_sibling_chosen (PlumbMetricPage *self, guint metric)
{
  plumb_selection_set_metric (get_selection (self),
                              self->listed_outline->table->metrics[metric].name);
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
  g_autofree char *heading = NULL, *detail = NULL, *caption = NULL;

  plumb_split_name (get_metric (self)->name, self->metrics->notes, &heading, &detail);
  caption = g_strjoin ("\n", heading, detail, NULL);
  plumb_metric_dialog_present (GTK_WIDGET (self), plumb_view_get_project (PLUMB_VIEW (self)),
                               get_metric (self), g_strchomp (caption));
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
plumb_metric_page_finalize (GObject *object)
{
  g_clear_pointer (&PLUMB_METRIC_PAGE (object)->siblings, g_array_unref);
  g_free (PLUMB_METRIC_PAGE (object)->name);
  g_object_unref (PLUMB_METRIC_PAGE (object)->formula_section);

  G_OBJECT_CLASS (plumb_metric_page_parent_class)->finalize (object);
}

static void
plumb_metric_page_class_init (PlumbMetricPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = plumb_metric_page_constructed;
  G_OBJECT_CLASS (klass)->finalize = plumb_metric_page_finalize;

  g_type_ensure (PLUMB_TYPE_CHART_VIEW);
  g_type_ensure (PLUMB_TYPE_FORMULA_VIEW);
  g_type_ensure (PLUMB_TYPE_LISTING_VIEW);
  g_type_ensure (PLUMB_TYPE_PAGE_HEADER);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/metrics/plumb-metric-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, chart_card);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, chart_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, chooser);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, explanation_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, fitness_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, formula_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, header);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, invariant_card);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, menu_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, origin_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, own_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, replicas_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, response_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, sibling_card);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, sibling_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricPage, switcher);
  gtk_widget_class_bind_template_callback (widget_class, on_bind_choice);
  gtk_widget_class_bind_template_callback (widget_class, on_bind_position);
  gtk_widget_class_bind_template_callback (widget_class, on_edit_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_invariant_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_network_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_setup_choice);
  gtk_widget_class_bind_template_callback (widget_class, on_sibling_chosen);
  gtk_widget_class_bind_template_callback (widget_class, update_chart);
}

static void
plumb_metric_page_init (PlumbMetricPage *self)
{
  g_autoptr (GMenuModel) grouping = plumb_grouping_menu_new ();
  g_autoptr (GMenu) menu = g_menu_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->formula_section = g_menu_new ();
  g_menu_append_section (menu, NULL, G_MENU_MODEL (self->formula_section));
  g_menu_append_section (menu, NULL, grouping);
  gtk_menu_button_set_menu_model (self->menu_button, G_MENU_MODEL (menu));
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
  g_autofree char *heading = NULL, *detail = NULL, *facts = NULL, *explanation = NULL,
                  *origin = NULL;
  g_autofree char *earlier_name = g_steal_pointer (&self->name);

  self->metrics = metric != PLUMB_NO_METRIC ? metrics : NULL;
  self->metric = metric;
  if (self->metrics == NULL)
    {
      plumb_chart_view_set_chart (self->chart_view, NULL);
      return;
    }

  plumb_split_name (metrics->table->metrics[metric].name, metrics->notes, &heading, &detail);
  facts = plumb_metric_describe (metrics->table, get_metric (self));
  explanation = plumb_metric_explain (metrics, metric);
  origin = plumb_word_origin (metrics->outline, metric);
  self->name = g_strdup (get_metric (self)->name);
  g_clear_pointer (&self->siblings, g_array_unref);
  self->siblings = plumb_siblings_list (metrics->table, metric);

  plumb_page_header_set_place (self->header, metrics->outline,
                               metrics->outline->node_of_metric[metric]);
  plumb_page_header_set_text (self->header, heading, detail, facts);
  set_optional_text (self->origin_label, origin);
  set_optional_text (self->explanation_label, explanation);
  g_object_set (self->chart_view, "title", heading, NULL);

  plumb_formula_actions_fill_menu (self->formula_section, get_metric (self));
  fill_chooser (self);
  fill_switcher (self, g_strcmp0 (earlier_name, self->name) == 0);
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
