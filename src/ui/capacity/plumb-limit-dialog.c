/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-limit-dialog.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "metrics/capacity/plan/plumb-limits.h"
#include "metrics/capacity/plan/plumb-plan-parse.h"
#include "metrics/capacity/plan/plumb-purchase-parse.h"
#include "metrics/services/plumb-siblings.h"
#include "project/capacity/plumb-limit-kinds.h"
#include "ui/capacity/plumb-gauge-bar.h"
#include "ui/capacity/plumb-match-search.h"
#include "ui/capacity/plumb-service-picker.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-listing-view.h"
#include "ui/widgets/plumb-widget-task.h"

struct _PlumbLimitDialog
{
  AdwMessageDialog parent_instance;

  PlumbPlanner *planner;
  PlumbCapacityModel *model;
  GPtrArray *names; /* The planner's own may change while a worker reads them. */

  PlumbMatches *matches; /* NULL until the first search ends. */
  GCancellable *searching;
  gboolean has_searched_pool;

  /* What the dialog was opened on; either may be NULL. */
  char *old_pattern;
  char *old_pool;

  GtkEditable *capacity_row;
  GtkEditable *lead_row;
  PlumbListingView *match_view;
  GtkEditable *pattern_row;
  PlumbServicePicker *picker;
  GtkEditable *pool_row;
  GtkEditable *price_row;
  GtkLabel *status_label;
  GtkEditable *target_row;
  GtkEditable *unit_row;
};

G_DEFINE_FINAL_TYPE (PlumbLimitDialog, plumb_limit_dialog, ADW_TYPE_MESSAGE_DIALOG)

static gboolean
check_pool (PlumbLimitDialog *self, guint metric, GError **error)
{
  const char *name = gtk_editable_get_text (self->pool_row);

  if (*name == '\0')
    return TRUE;

  if (plumb_capacity_model_get_census (self->model, metric) != NULL)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                         _ ("A pool cannot hold another pool"));
  else if (g_strcmp0 (name, self->old_pool) != 0
           && plumb_table_find (self->model->table, name) != PLUMB_NO_METRIC)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("The name “%s” is taken"), name);
  else
    return TRUE;

  return FALSE;
}

/* @index is the first metric that matches. An empty capacity is left at 0. */
static gboolean
read_form (PlumbLimitDialog *self, guint index, PlumbLimit *limit, GError **error)
{
  const char *capacity = gtk_editable_get_text (self->capacity_row);
  const PlumbMetric *metric = &self->model->table->metrics[index];

  limit->pattern = g_strdup (gtk_editable_get_text (self->pattern_row));

  return plumb_limit_parse_unit (limit, metric, gtk_editable_get_text (self->unit_row), error)
         && (*capacity == '\0'
             || plumb_limit_parse_amount (limit, self->model, index, capacity, error))
         && plumb_limit_parse_target (limit, gtk_editable_get_text (self->target_row), error)
         && plumb_limit_parse_price (limit, gtk_editable_get_text (self->price_row), error)
         && plumb_limit_parse_lead_time (limit, gtk_editable_get_text (self->lead_row), error)
         && plumb_planning_check_currency (plumb_planner_get_planning (self->planner), limit, error)
         && check_pool (self, index, error);
}

/* A pool without a capacity of its own has that of its replicas. */
static gboolean
is_complete (PlumbLimitDialog *self, guint index, const PlumbLimit *limit)
{
  return limit->capacity > 0 || plumb_capacity_model_get_census (self->model, index) != NULL;
}

static gboolean
names_pool (PlumbLimitDialog *self)
{
  return *gtk_editable_get_text (self->pool_row) != '\0';
}

static void
show_status (PlumbLimitDialog *self, const char *text, PlumbTone tone, gboolean can_apply)
{
  gtk_label_set_text (self->status_label, text);
  plumb_widget_set_tone (GTK_WIDGET (self->status_label), tone);
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "apply", can_apply);
}

static void
check (PlumbLimitDialog *self)
{
  g_auto (PlumbLimit) limit = { 0 };
  g_autoptr (GError) error = NULL;

  if (self->matches == NULL || *gtk_editable_get_text (self->pattern_row) == '\0')
    show_status (self, _ ("Name a metric, or match many with * for any text, as in *cpu*app*"),
                 PLUMB_TONE_PLAIN, FALSE);
  else if (self->matches->first == PLUMB_NO_METRIC)
    show_status (self, self->matches->summary, PLUMB_TONE_DANGER, FALSE);
  else if (!read_form (self, self->matches->first, &limit, &error))
    show_status (self, error->message, PLUMB_TONE_DANGER, FALSE);
  else
    show_status (self, self->matches->summary, PLUMB_TONE_PLAIN,
                 is_complete (self, self->matches->first, &limit) || names_pool (self));
}

/* Typing can outrun the workers, which then skip the patterns that are outdated. */
static gpointer
find_matches (gconstpointer request, GCancellable *cancellable)
{
  return g_cancellable_is_cancelled (cancellable) ? NULL : plumb_match_search_run (request);
}

static void
show_matches (gpointer owner, gpointer matches, gconstpointer request)
{
  PlumbLimitDialog *self = owner;

  g_clear_pointer (&self->matches, plumb_matches_free);
  self->matches = matches;
  plumb_listing_view_set_listing (self->match_view, self->matches->listing);
  check (self);
}

static void
search (PlumbLimitDialog *self)
{
  static const PlumbWidgetTask task = { find_matches, show_matches,
                                        (GDestroyNotify) plumb_match_search_free,
                                        (GDestroyNotify) plumb_matches_free };

  self->has_searched_pool = names_pool (self);
  plumb_service_picker_follow (self->picker, gtk_editable_get_text (self->pattern_row));
  plumb_widget_task_start (&task,
                           plumb_match_search_new (self->model, self->names,
                                                   gtk_editable_get_text (self->pattern_row),
                                                   self->has_searched_pool),
                           self, &self->searching);
}

static void
on_pool_changed (PlumbLimitDialog *self)
{
  if (names_pool (self) != self->has_searched_pool)
    search (self);
  check (self);
}

/* A pool that the dialog was opened on keeps its name. */
static void
on_picked (PlumbLimitDialog *self, const char *pattern, const char *pool)
{
  gtk_editable_set_text (self->pattern_row, pattern);
  if (self->old_pool == NULL)
    gtk_editable_set_text (self->pool_row, pool);
}

/* Changing a pool fits the model again, so an unchanged pool is left alone. */
static void
apply_pool (PlumbLimitDialog *self, const char *pattern, PlumbPlanning *planning)
{
  const char *name = gtk_editable_get_text (self->pool_row);
  gboolean keeps_name = g_str_equal (name, self->old_pool != NULL ? self->old_pool : "");
  PlumbSetup *setup;

  if (keeps_name && (*name == '\0' || g_strcmp0 (pattern, self->old_pattern) == 0))
    return;

  setup = plumb_setup_new (plumb_planner_get_setup (self->planner));
  if (self->old_pool != NULL && !keeps_name)
    {
      plumb_setup_remove_pool (setup, self->old_pool);
      plumb_planning_forget_pool (planning, self->old_pool);
    }
  if (*name != '\0')
    plumb_setup_set_pool (setup, name, pattern);
  plumb_planner_edit_setup (self->planner, _ ("Set Limit"), setup);
}

static void
apply_kinds (PlumbLimitDialog *self, const char *pattern)
{
  PlumbProject *project = plumb_planner_get_project (self->planner);
  g_autoptr (PlumbState) state = plumb_project_copy_state (project);
  g_autoptr (GPtrArray) changes = g_ptr_array_new_with_free_func (g_free);
  PlumbPrepareOptions *options = plumb_limit_settle_kinds (
      state, pattern, gtk_editable_get_text (self->capacity_row), changes);

  if (options == NULL)
    return;

  plumb_project_edit (project, _ ("Set Limit"), &plumb_part_prepare_options, options);
  plumb_shell_toast (GTK_WIDGET (self), "%s", (const char *) changes->pdata[0]);
}

static void
plumb_limit_dialog_response (AdwMessageDialog *dialog, const char *response)
{
  PlumbLimitDialog *self = PLUMB_LIMIT_DIALOG (dialog);
  g_auto (PlumbLimit) limit = { 0 };
  g_autoptr (GArray) matches = NULL;
  PlumbPlanning *planning;
  gboolean is_kept;

  if (!g_str_equal (response, "apply"))
    return;

  /* The matches on show may still be those of an earlier pattern. */
  matches = plumb_capacity_model_match (self->model, gtk_editable_get_text (self->pattern_row));
  if (matches->len == 0 || !read_form (self, g_array_index (matches, guint, 0), &limit, NULL))
    return;

  planning = plumb_planning_new (plumb_planner_get_planning (self->planner));
  is_kept = is_complete (self, g_array_index (matches, guint, 0), &limit);

  /* A limit that is only edited keeps its place, so that the later exceptions to it still hold. */
  if (!is_kept || g_strcmp0 (self->old_pattern, limit.pattern) != 0)
    {
      if (self->old_pattern != NULL)
        plumb_planning_remove_limit (planning, self->old_pattern);
      if (is_kept)
        plumb_planning_remove_limit (planning, limit.pattern);
    }
  if (is_kept)
    plumb_planning_set_limit (planning, &limit);

  plumb_project_begin_edits (plumb_planner_get_project (self->planner));
  apply_kinds (self, limit.pattern);
  apply_pool (self, limit.pattern, planning);
  plumb_planner_edit (self->planner, _ ("Set Limit"), NULL, planning);
  plumb_project_end_edits (plumb_planner_get_project (self->planner));
}

static void
fill_form (PlumbLimitDialog *self, guint index)
{
  g_auto (PlumbLimit) limit = plumb_limit_start (plumb_planner_get_planning (self->planner),
                                                 self->model, self->old_pattern, index);
  const PlumbMetric *metric = &self->model->table->metrics[index];
  const GArray *pools = plumb_planner_get_setup (self->planner)->pools;
  g_autofree char *capacity = plumb_format_for_entry (limit.capacity, metric);
  g_autofree char *target = plumb_format_for_entry (100 * limit.target, NULL);
  g_autofree char *size = plumb_format_for_entry (limit.unit_size, metric);
  g_autofree char *unit = g_strjoin (" ", size, limit.unit_name, NULL);
  g_autofree char *price = plumb_limit_format_price (&limit);
  g_autofree char *lead_time = plumb_limit_format_lead_time (&limit);

  for (guint i = 0; i < pools->len && self->old_pool == NULL; i++)
    if (g_str_equal (g_array_index (pools, PlumbReplicaPool, i).pattern, self->old_pattern))
      self->old_pool = g_strdup (g_array_index (pools, PlumbReplicaPool, i).name);

  gtk_editable_set_text (self->capacity_row, limit.capacity > 0 ? capacity : "");
  gtk_editable_set_text (self->target_row, target);
  gtk_editable_set_text (self->unit_row, limit.unit_size > 0 ? unit : "");
  gtk_editable_set_text (self->price_row, price);
  gtk_editable_set_text (self->lead_row, lead_time);
  gtk_editable_set_text (self->pool_row, self->old_pool != NULL ? self->old_pool : "");
}

static void
plumb_limit_dialog_dispose (GObject *object)
{
  plumb_widget_task_cancel (&PLUMB_LIMIT_DIALOG (object)->searching);

  G_OBJECT_CLASS (plumb_limit_dialog_parent_class)->dispose (object);
}

static void
plumb_limit_dialog_finalize (GObject *object)
{
  PlumbLimitDialog *self = PLUMB_LIMIT_DIALOG (object);

  g_clear_object (&self->planner);
  g_clear_pointer (&self->model, plumb_capacity_model_unref);
  g_clear_pointer (&self->names, g_ptr_array_unref);
  g_clear_pointer (&self->matches, plumb_matches_free);
  g_free (self->old_pattern);
  g_free (self->old_pool);

  G_OBJECT_CLASS (plumb_limit_dialog_parent_class)->finalize (object);
}

static void
plumb_limit_dialog_class_init (PlumbLimitDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_limit_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = plumb_limit_dialog_finalize;
  ADW_MESSAGE_DIALOG_CLASS (klass)->response = plumb_limit_dialog_response;

  g_type_ensure (PLUMB_TYPE_LISTING_VIEW);
  g_type_ensure (PLUMB_TYPE_SERVICE_PICKER);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-limit-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbLimitDialog, capacity_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLimitDialog, lead_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLimitDialog, match_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbLimitDialog, pattern_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLimitDialog, picker);
  gtk_widget_class_bind_template_child (widget_class, PlumbLimitDialog, pool_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLimitDialog, price_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLimitDialog, status_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbLimitDialog, target_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLimitDialog, unit_row);
  gtk_widget_class_bind_template_callback (widget_class, check);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_pool_changed);
  gtk_widget_class_bind_template_callback (widget_class, search);
}

static void
plumb_limit_dialog_init (PlumbLimitDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* A total that is planned as a pool takes its capacity from its replicas, and so follows their
 * number, unless the user has given it a limit of its own. */
static char *
choose_pattern (PlumbLimitDialog *self, const char *pattern)
{
  const PlumbTable *table = self->model->table;
  const guint metric = pattern != NULL ? plumb_table_find (table, pattern) : PLUMB_NO_METRIC;

  if (metric < self->model->first_pool
      && plumb_capacity_model_get_census (self->model, metric) != NULL
      && plumb_planning_find_limit (plumb_planner_get_planning (self->planner), pattern) == NULL)
    return g_strconcat (PLUMB_EACH_REPLICA, pattern, NULL);

  return g_strdup (pattern);
}

void
plumb_limit_dialog_present (GtkWidget *parent, PlumbPlanner *planner, const char *pattern)
{
  PlumbLimitDialog *self =
      g_object_new (PLUMB_TYPE_LIMIT_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);
  g_autoptr (GArray) matches = NULL;

  self->planner = g_object_ref (planner);
  self->model = plumb_capacity_model_ref (plumb_planner_get_model (planner));
  self->names = g_ptr_array_new_full (self->model->table->n_metrics, g_free);
  for (guint i = 0; i < self->model->table->n_metrics; i++)
    g_ptr_array_add (self->names, g_strdup (plumb_planner_get_names (planner)[i]));
  self->old_pattern = choose_pattern (self, pattern);
  plumb_service_picker_set_table (self->picker, self->model->table);
  gtk_editable_set_text (self->target_row, "100");

  if (pattern != NULL)
    {
      matches = plumb_capacity_model_match (self->model, self->old_pattern);
      gtk_editable_set_text (self->pattern_row, self->old_pattern);
      if (matches->len > 0)
        fill_form (self, g_array_index (matches, guint, 0));
    }

  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (pattern != NULL ? self->capacity_row : self->pattern_row));
}
