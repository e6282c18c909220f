/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/flows/plumb-comparison-bar.h"
#include "ui/flows/plumb-flow-tables.h"
#include "ui/flows/plumb-flows-view.h"
#include "ui/widgets/graph/plumb-graph-view.h"

/* The positions in the drop-down. */
typedef enum
{
  PLUMB_OVERVIEW_ALL,
  PLUMB_OVERVIEW_RESUBMITTED,
  PLUMB_OVERVIEW_SITES,
  PLUMB_OVERVIEW_CHANGES,
} PlumbOverview;

struct _PlumbFlowsView
{
  PlumbView parent_instance;

  GtkStack *pages;
  GtkStack *overview_pages;
  AdwStatusPage *failure_page;
  GtkDropDown *overview;
  PlumbComparisonBar *comparison_bar;
  GtkRange *detail;
  GtkMenuButton *menu_button;
  GtkLabel *share;
  GtkLabel *short_share; /* For a narrow window. */
  GtkLabel *summary;
  GtkLabel *length;
  GtkLabel *notice;
  GtkWidget *selection_bar;
  GtkWidget *edit_button;
  GtkLabel *selection_label;
  GtkWidget *merge_bar;
  GtkLabel *merge_label;
  PlumbGraphView *view;
  PlumbFlowTables *tables;
  GMenuModel *selection_menu;
  GSimpleActionGroup *actions;

  PlumbFlowGraph *flow; /* What is on show. */
  PlumbFlowItem selected;
  guint32 merging_state; /* The first of two, while the user chooses the second. */

  double min_count;
  GPtrArray *open_bundles; /* NULL-terminated. */
  GCancellable *layout;    /* Of the drawing that is under way. */
  guint redraw_source;
  gboolean
      starts_over; /* The next drawing is too unlike this one to keep the view or to compare. */
  gboolean had_imports;
  gboolean is_moving_slider; /* By the program, not the user. */
};

static inline PlumbProject *
plumb_flows_view_get_project (PlumbFlowsView *self)
{
  return plumb_view_get_project (PLUMB_VIEW (self));
}

/* plumb-flows-view-drawing.c */
void plumb_flows_view_queue_redraw (PlumbFlowsView *self);
void plumb_flows_view_stop_drawing (PlumbFlowsView *self);

/* plumb-flows-view-status.c */
void plumb_flows_view_update_status (PlumbFlowsView *self, const PlumbFlowGraph *previous);
char *plumb_flows_view_describe (PlumbFlowsView *self,
                                 const PlumbFlowItem *item,
                                 const char *separator);

/* plumb-flows-view-actions.c */
void plumb_flows_view_add_actions (PlumbFlowsView *self);
void plumb_flows_view_update_actions (PlumbFlowsView *self);

/* plumb-flows-view-edits.c */
void plumb_flows_view_add_edit_actions (PlumbFlowsView *self);
void plumb_flows_view_update_edit_actions (PlumbFlowsView *self);
void plumb_flows_view_move_node (PlumbFlowsView *self, guint node);
void plumb_flows_view_open_selected (PlumbFlowsView *self);

/* plumb-flows-view.c */
void plumb_flows_view_select (PlumbFlowsView *self, const PlumbFlowItem *item, gboolean shows_jobs);
void plumb_flows_view_enable (PlumbFlowsView *self, const char *action, gboolean is_enabled);
