/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/flows/plumb-flow-parts.h"
#include "project/flows/plumb-flow-queries.h"
#include "project/logs/plumb-log-parts.h"
#include "ui/flows/plumb-flows-view-private.h"
#include "ui/shell/plumb-shell.h"

#define MIN_OVERVIEW_CHARS 7

G_DEFINE_FINAL_TYPE (PlumbFlowsView, plumb_flows_view, PLUMB_TYPE_VIEW)

static void
on_overview_changed (PlumbFlowsView *self)
{
  plumb_flows_choose_jobs (plumb_flows_view_get_project (self), NULL);
  self->min_count = 0;
  self->starts_over = TRUE;
  plumb_flows_view_queue_redraw (self);
}

/* Further right shows more, which is a lower threshold. */
static void
on_detail_changed (PlumbFlowsView *self)
{
  const GArray *levels = self->flow != NULL ? self->flow->outline->levels : NULL;
  guint level;

  if (self->is_moving_slider || levels == NULL)
    return;

  level = CLAMP (levels->len - 1 - round (gtk_range_get_value (self->detail)), 0, levels->len - 1);
  self->min_count = level > 0 ? g_array_index (levels, double, level) : G_MINDOUBLE;
  plumb_flows_view_queue_redraw (self);
}

static void
on_deselect (PlumbFlowsView *self)
{
  plumb_flows_choose_jobs (plumb_flows_view_get_project (self), NULL);
  plumb_flows_view_select (self, &(PlumbFlowItem){ PLUMB_FLOW_NOTHING }, FALSE);
}

static void
on_picked (PlumbFlowsView *self, const PlumbHit *hit)
{
  PlumbFlowItem item = plumb_flow_graph_get_item (self->flow, *hit);

  if (item.kind == PLUMB_FLOW_NOTHING)
    on_deselect (self);
  else
    plumb_flows_view_select (self, &item, TRUE);
}

static void
on_item_chosen (PlumbFlowsView *self, const PlumbFlowItem *item)
{
  plumb_flows_view_select (self, item, FALSE);
  plumb_graph_view_reveal_cursor (self->view);
}

/* They are counted among all jobs, whichever overview was on show. */
static void
on_jobs_chosen (PlumbFlowsView *self, PlumbField field, const char *value)
{
  g_autofree char *symbol = g_strconcat (plumb_field_get_name (field), ":", value, NULL);

  gtk_drop_down_set_selected (self->overview, PLUMB_OVERVIEW_ALL);
  plumb_flows_choose_jobs (plumb_flows_view_get_project (self), NULL);
  plumb_flows_choose_jobs (plumb_flows_view_get_project (self), symbol);
}

static GMenuModel *
on_menu (PlumbFlowsView *self, const PlumbHit *hit)
{
  gboolean is_editable =
      self->selected.kind == PLUMB_FLOW_STATE || self->selected.kind == PLUMB_FLOW_TRANSITIONS;

  return is_editable ? g_object_ref (self->selection_menu) : NULL;
}

static char *
on_describe (PlumbFlowsView *self, const PlumbHit *hit)
{
  PlumbFlowItem item = plumb_flow_graph_get_item (self->flow, *hit);

  return plumb_flows_view_describe (self, &item, "\n");
}

static void
on_part_changed (PlumbView *view)
{
  plumb_flows_view_queue_redraw (PLUMB_FLOWS_VIEW (view));
}

static void
plumb_flows_view_find (PlumbView *view)
{
  plumb_flow_tables_start_search (PLUMB_FLOWS_VIEW (view)->tables);
}

static void
plumb_flows_view_constructed (GObject *object)
{
  static const PlumbPart *const parts[] = {
    &plumb_part_logs,
    &plumb_part_imported_models,
    &plumb_part_local_model,
    &plumb_part_causes,
    &plumb_part_job_times,
    &plumb_part_global_model,
    &plumb_part_resubmitted_model,
    &plumb_part_deviations,
    &plumb_part_chosen_traces,
    &plumb_part_compared_model,
  };

  G_OBJECT_CLASS (plumb_flows_view_parent_class)->constructed (object);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    plumb_view_watch (PLUMB_VIEW (object), parts[i], on_part_changed);
}

static void
plumb_flows_view_dispose (GObject *object)
{
  G_OBJECT_CLASS (plumb_flows_view_parent_class)->dispose (object);

  plumb_flows_view_stop_drawing (PLUMB_FLOWS_VIEW (object));
}

static void
plumb_flows_view_finalize (GObject *object)
{
  PlumbFlowsView *self = PLUMB_FLOWS_VIEW (object);

  g_clear_pointer (&self->flow, plumb_flow_graph_unref);
  g_clear_pointer (&self->selected.edges, g_array_unref);
  g_ptr_array_unref (self->open_bundles);
  g_object_unref (self->actions);

  G_OBJECT_CLASS (plumb_flows_view_parent_class)->finalize (object);
}

static void
plumb_flows_view_class_init (PlumbFlowsViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = plumb_flows_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = plumb_flows_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = plumb_flows_view_finalize;
  PLUMB_VIEW_CLASS (klass)->find = plumb_flows_view_find;

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F2, 0, "flows.rename", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "flows.remove", NULL);

  g_type_ensure (PLUMB_TYPE_COMPARISON_BAR);
  g_type_ensure (PLUMB_TYPE_FLOW_TABLES);
  g_type_ensure (PLUMB_TYPE_GRAPH_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLUMB_RESOURCE_PATH "/ui/flows/plumb-flows-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, pages);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, overview_pages);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, failure_page);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, overview);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, comparison_bar);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, detail);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, menu_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, share);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, short_share);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, summary);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, length);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, notice);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, selection_bar);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, edit_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, selection_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, merge_bar);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, merge_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, view);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, tables);
  gtk_widget_class_bind_template_child (widget_class, PlumbFlowsView, selection_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_overview_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_detail_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_item_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_jobs_chosen);
  gtk_widget_class_bind_template_callback (widget_class, plumb_flows_view_queue_redraw);
  gtk_widget_class_bind_template_callback (widget_class, on_deselect);
  gtk_widget_class_bind_template_callback (widget_class, on_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_describe);
  gtk_widget_class_bind_template_callback (widget_class, plumb_flows_view_open_selected);
  gtk_widget_class_bind_template_callback (widget_class, plumb_flows_view_move_node);
}

static void
on_overview_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars",
                                   MIN_OVERVIEW_CHARS, NULL);
  GtkExpression *chosen = gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item");

  gtk_expression_bind (gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, chosen, "string"),
                       label, "label", item);
  gtk_list_item_set_child (item, label);
}

/* A long choice would otherwise make a narrow window grow. The list keeps its usual rows. */
static void
let_overview_shrink (PlumbFlowsView *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (on_overview_setup), NULL);
  gtk_drop_down_set_list_factory (self->overview, gtk_drop_down_get_factory (self->overview));
  gtk_drop_down_set_factory (self->overview, factory);
}

static void
plumb_flows_view_init (PlumbFlowsView *self)
{
  self->merging_state = PLUMB_DFA_NONE;
  self->open_bundles = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  self->actions = g_simple_action_group_new ();
  plumb_flows_view_add_actions (self);
  plumb_flows_view_add_edit_actions (self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "flows", G_ACTION_GROUP (self->actions));

  gtk_widget_init_template (GTK_WIDGET (self));
  plumb_graph_view_set_can_move_nodes (self->view, TRUE);
  let_overview_shrink (self);

  /* After a submenu, GTK 4.8 leaves the focus in the closed menu, where no key has any effect. */
  g_signal_connect_swapped (gtk_menu_button_get_popover (self->menu_button), "closed",
                            G_CALLBACK (gtk_widget_grab_focus), self->menu_button);
}

void
plumb_flows_view_select (PlumbFlowsView *self, const PlumbFlowItem *item, gboolean shows_jobs)
{
  g_autoptr (GArray) previous = self->selected.edges;
  g_autofree char *description = plumb_flows_view_describe (self, item, " · ");

  self->selected = *item;
  if (self->selected.edges != NULL)
    g_array_ref (self->selected.edges);

  if (self->flow != NULL)
    {
      g_autoptr (PlumbGraphMarks) marks = plumb_graph_marks_new (self->flow->graph);

      plumb_flow_graph_mark (self->flow, marks, &self->selected);
      plumb_graph_view_set_marks (self->view, marks);
    }

  gtk_label_set_text (self->selection_label, description);
  plumb_flow_tables_select (self->tables, &self->selected, shows_jobs);
  plumb_flows_view_update_edit_actions (self);
}

void
plumb_flows_view_enable (PlumbFlowsView *self, const char *action, gboolean is_enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), action)),
      is_enabled);
}
