/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/flows/plumb-flow-tables.h"

#include <glib/gi18n.h>

#include "present/tables/plumb-cause-listings.h"
#include "present/tables/plumb-flow-change-listing.h"
#include "present/tables/plumb-flow-listings.h"
#include "present/tables/plumb-job-listings.h"
#include "present/text/plumb-flow-change-words.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-widget-task.h"

struct _PlumbFlowTables
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkMenuButton *table_button; /* Takes the place of the tabs in a narrow window. */
  GtkEditable *search;
  PlumbListingView *changes;
  PlumbListingView *transitions;
  PlumbListingView *jobs;
  PlumbListingView *resubmitted;
  PlumbListingView *causes;
  PlumbListingView *queues;
  PlumbListingView *deviations;

  PlumbFlowGraph *flow;
  PlumbCauses *found;
  PlumbJobTimes *times;
  GCancellable *finding_jobs; /* Set while the selection's jobs are being found. */
};

typedef struct
{
  PlumbFlowGraph *flow;
  PlumbFlowItem item;
  gboolean comes_forward;
} JobRequest;

G_DEFINE_FINAL_TYPE (PlumbFlowTables, plumb_flow_tables, ADW_TYPE_BIN)

static void
on_search_changed (PlumbFlowTables *self)
{
  for (GtkWidget *table = gtk_widget_get_first_child (GTK_WIDGET (self->stack)); table != NULL;
       table = gtk_widget_get_next_sibling (table))
    plumb_listing_view_set_filter (PLUMB_LISTING_VIEW (table),
                                   gtk_editable_get_text (self->search));
}

static void
update_table_button (PlumbFlowTables *self)
{
  GtkWidget *table = self->stack != NULL ? gtk_stack_get_visible_child (self->stack) : NULL;

  if (table != NULL)
    gtk_menu_button_set_label (self->table_button,
                               gtk_stack_page_get_title (gtk_stack_get_page (self->stack, table)));
}

static void
create_table_menu (GtkMenuButton *button, gpointer stack)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (GtkWidget *table = gtk_widget_get_first_child (stack); table != NULL;
       table = gtk_widget_get_next_sibling (table))
    {
      GtkStackPage *page = gtk_stack_get_page (stack, table);
      g_autofree char *action = g_strconcat ("tables.show::", gtk_stack_page_get_name (page), NULL);

      if (gtk_stack_page_get_visible (page))
        g_menu_append (menu, gtk_stack_page_get_title (page), action);
    }

  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
show_page (PlumbFlowTables *self, PlumbListingView *table)
{
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (table));
}

/* Takes @listing. A table without one is hidden, except those of the transitions and the jobs. */
static void
fill (PlumbFlowTables *self, PlumbListingView *table, const char *title, PlumbListing *listing)
{
  GtkStackPage *page = gtk_stack_get_page (self->stack, GTK_WIDGET (table));
  g_autofree char *counted =
      g_strdup_printf ("%s (%'u)", title, listing != NULL ? listing->rows->len : 0);

  plumb_listing_view_set_listing (table, listing);
  gtk_stack_page_set_title (page, counted);
  gtk_stack_page_set_visible (page,
                              listing != NULL || table == self->transitions || table == self->jobs);
  update_table_button (self);
  g_clear_pointer (&listing, plumb_listing_unref);
}

static void
free_request (gpointer data)
{
  JobRequest *request = data;

  plumb_flow_graph_unref (request->flow);
  g_clear_pointer (&request->item.edges, g_array_unref);
  g_free (request);
}

static gpointer
list_jobs (gconstpointer data, GCancellable *cancellable)
{
  const JobRequest *request = data;
  const PlumbFlowGraph *flow = request->flow;
  const PlumbFlowItem *item = &request->item;

  switch (item->kind)
    {
    case PLUMB_FLOW_STATE:
      return plumb_listing_of_jobs_in_state (flow->model, item->index);
    case PLUMB_FLOW_TRANSITIONS:
      return plumb_listing_of_jobs_on_edges (flow->model, item->edges);
    case PLUMB_FLOW_CHOSEN:
      return plumb_listing_of_traced_jobs (flow->chosen);
    case PLUMB_FLOW_CUTS:
      return plumb_listing_of_cut_jobs (flow->stays, item->index);
    case PLUMB_FLOW_DEVIATION:
      return plumb_listing_of_deviating_jobs (
          flow->check, &g_array_index (flow->deviations, PlumbDeviation, item->index));
    default:
      return plumb_listing_of_jobs (flow->model);
    }
}

static void
show_jobs (gpointer owner, gpointer result, gconstpointer data)
{
  PlumbFlowTables *self = owner;
  g_autoptr (PlumbListing) jobs = result;
  const JobRequest *request = data;

  fill (self, self->jobs, _ ("Jobs"), plumb_listing_ref (jobs));
  if (request->comes_forward && jobs->rows->len > 0)
    show_page (self, self->jobs);
}

static void
start_finding_jobs (PlumbFlowTables *self, const PlumbFlowItem *item, gboolean comes_forward)
{
  static const PlumbWidgetTask task = { list_jobs, show_jobs, free_request,
                                        (GDestroyNotify) plumb_listing_unref };
  JobRequest *request = g_new (JobRequest, 1);

  *request = (JobRequest){ plumb_flow_graph_ref (self->flow), *item, comes_forward };
  if (item->edges != NULL)
    g_array_ref (item->edges);
  plumb_widget_task_start (&task, request, self, &self->finding_jobs);
}

static void
choose_edges (PlumbFlowTables *self, GArray *edges)
{
  PlumbFlowItem item = { edges->len > 0 ? PLUMB_FLOW_TRANSITIONS : PLUMB_FLOW_NOTHING, 0,
                         edges->len > 0 ? edges : NULL };

  g_signal_emit_by_name (self, "item-chosen", &item);
}

static void
on_change_chosen (PlumbFlowTables *self, guint row)
{
  g_autoptr (GArray) edges = plumb_flow_change_find_edges (
      plumb_flow_comparison_get_change (self->flow->comparison, row), self->flow->model);

  choose_edges (self, edges);
}

static void
on_transition_chosen (PlumbFlowTables *self, guint row)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (guint32));

  choose_edges (self, g_array_append_val (edges, row));
}

static void
on_cause_chosen (PlumbFlowTables *self, guint row)
{
  const PlumbParty *party = &plumb_causes_get (self->found, row)->party;

  plumb_listing_view_select (self->queues, PLUMB_NO_ROW);
  g_signal_emit_by_name (self, "jobs-chosen", party->field, party->value);
}

static void
on_queue_chosen (PlumbFlowTables *self, guint row)
{
  const char *queue = g_array_index (self->times->waits, PlumbDurations, row).name;

  plumb_listing_view_select (self->causes, PLUMB_NO_ROW);
  if (*queue != '\0')
    g_signal_emit_by_name (self, "jobs-chosen", PLUMB_FIELD_QUEUE, queue);
}

static void
on_deviation_chosen (PlumbFlowTables *self, guint row)
{
  g_signal_emit_by_name (self, "item-chosen", &(PlumbFlowItem){ PLUMB_FLOW_DEVIATION, row });
}

static void
plumb_flow_tables_dispose (GObject *object)
{
  plumb_widget_task_cancel (&PLUMB_FLOW_TABLES (object)->finding_jobs);

  G_OBJECT_CLASS (plumb_flow_tables_parent_class)->dispose (object);
}

static void
plumb_flow_tables_finalize (GObject *object)
{
  PlumbFlowTables *self = PLUMB_FLOW_TABLES (object);

  g_clear_pointer (&self->flow, plumb_flow_graph_unref);
  g_clear_pointer (&self->found, plumb_causes_unref);
  g_clear_pointer (&self->times, plumb_job_times_unref);

  G_OBJECT_CLASS (plumb_flow_tables_parent_class)->finalize (object);
}

static void
plumb_flow_tables_class_init (PlumbFlowTablesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_flow_tables_dispose;
  G_OBJECT_CLASS (klass)->finalize = plumb_flow_tables_finalize;
  g_signal_new ("item-chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_POINTER);
  g_signal_new ("jobs-chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_STRING);

  g_type_ensure (PLUMB_TYPE_LISTING_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/flows/plumb-flow-tables.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowTables, stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowTables, table_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowTables, search);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowTables, changes);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowTables, transitions);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowTables, jobs);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowTables, resubmitted);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowTables, causes);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowTables, queues);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowTables, deviations);
  gtk_widget_class_bind_template_callback (widget_class, update_table_button);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_change_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_transition_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_cause_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_queue_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_deviation_chosen);
}

static void
plumb_flow_tables_init (PlumbFlowTables *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GPropertyAction) show = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  show = g_property_action_new ("show", self->stack, "visible-child-name");
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (show));
  gtk_widget_insert_action_group (GTK_WIDGET (self->table_button), "tables",
                                  G_ACTION_GROUP (actions));
  gtk_menu_button_set_create_popup_func (self->table_button, create_table_menu, self->stack, NULL);
}

static const PlumbFlowComparison *
get_comparison (const PlumbFlowGraph *flow)
{
  return flow != NULL ? flow->comparison : NULL;
}

static void
show_changes (PlumbFlowTables *self, const PlumbFlowComparison *comparison)
{
  g_autofree char *summary =
      comparison != NULL ? plumb_flow_comparison_summarise (comparison) : NULL;

  fill (self, self->changes, _ ("Changes"),
        comparison != NULL ? plumb_listing_of_flow_changes (comparison) : NULL);
  if (comparison == NULL)
    return;

  g_object_set (self->changes, "placeholder", summary, NULL);
  show_page (self, self->changes);
}

void
plumb_flow_tables_set_content (PlumbFlowTables *self,
                               const PlumbFlowGraph *flow,
                               const PlumbCauses *causes,
                               const PlumbJobTimes *times,
                               const PlumbTraces *traces)
{
  g_autoptr (PlumbFlowGraph) old_flow = self->flow;
  g_autoptr (PlumbCauses) old_causes = self->found;
  g_autoptr (PlumbJobTimes) old_times = self->times;
  PlumbListing *resubmitted = traces != NULL ? plumb_listing_of_resubmitted_jobs (traces) : NULL;
  gboolean has_check = flow != NULL && flow->check != NULL;

  self->flow = flow != NULL ? plumb_flow_graph_ref (flow) : NULL;
  self->found = causes != NULL && causes->n_starts > 0 ? plumb_causes_ref (causes) : NULL;
  self->times = times != NULL && times->waits->len > 0 ? plumb_job_times_ref (times) : NULL;

  if (resubmitted != NULL && resubmitted->rows->len == 0)
    g_clear_pointer (&resubmitted, plumb_listing_unref);

  /* A table whose content is the same keeps its selection. */
  if (flow != old_flow || flow == NULL)
    {
      fill (self, self->transitions, _ ("Transitions"),
            flow != NULL ? plumb_listing_of_transitions (flow->stays) : NULL);
      fill (self, self->deviations, _ ("Deviations"),
            has_check ? plumb_listing_of_deviations (flow->check, flow->deviations) : NULL);
    }
  if (self->found != old_causes || self->found == NULL)
    fill (self, self->causes, _ ("Causes"),
          self->found != NULL ? plumb_listing_of_causes (causes) : NULL);
  if (self->times != old_times || self->times == NULL)
    fill (self, self->queues, _ ("Queues"),
          self->times != NULL ? plumb_listing_of_waits (times) : NULL);
  fill (self, self->resubmitted, _ ("Resubmitted"), resubmitted);

  if (get_comparison (flow) != get_comparison (old_flow))
    show_changes (self, get_comparison (flow));
  if (get_comparison (flow) != NULL)
    return;

  if (has_check && (old_flow == NULL || old_flow->check == NULL))
    show_page (self, self->deviations);
  else if (old_causes == NULL && self->found != NULL && causes->causes->len > 0)
    show_page (self, self->causes);
}

void
plumb_flow_tables_select (PlumbFlowTables *self, const PlumbFlowItem *item, gboolean comes_forward)
{
  gboolean is_one_edge = item->edges != NULL && item->edges->len == 1;

  plumb_widget_task_cancel (&self->finding_jobs);
  if (self->flow != NULL)
    start_finding_jobs (self, item, comes_forward);
  else
    fill (self, self->jobs, _ ("Jobs"), NULL);

  plumb_listing_view_select (self->transitions,
                             is_one_edge ? g_array_index (item->edges, guint32, 0) : PLUMB_NO_ROW);
  plumb_listing_view_select (self->deviations,
                             item->kind == PLUMB_FLOW_DEVIATION ? item->index : PLUMB_NO_ROW);
  if (comes_forward || item->kind == PLUMB_FLOW_NOTHING)
    {
      plumb_listing_view_select (self->changes, PLUMB_NO_ROW);
      plumb_listing_view_select (self->causes, PLUMB_NO_ROW);
      plumb_listing_view_select (self->queues, PLUMB_NO_ROW);
    }
}

PlumbListingView *
plumb_flow_tables_get_current (PlumbFlowTables *self)
{
  return PLUMB_LISTING_VIEW (gtk_stack_get_visible_child (self->stack));
}

void
plumb_flow_tables_start_search (PlumbFlowTables *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}
