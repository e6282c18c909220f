/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-planner.h"

#include "project/notes/plumb-notes.h"
#include "project/plumb-metric-parts.h"
#include "ui/widgets/plumb-naming.h"
#include "ui/widgets/plumb-widget-task.h"

typedef struct
{
  PlumbCapacityModel *model;
  PlumbPlanning *planning;
  gboolean is_model_current;
} Request;

typedef struct
{
  PlumbPlan *plan;
  GError *error;
} Result;

struct _PlumbPlanner
{
  GObject parent_instance;

  PlumbProject *project;
  PlumbSetup *default_setup;
  PlumbPlanning *default_planning;

  PlumbTable *table;
  PlumbNotes *notes;
  PlumbNaming naming;

  Request request; /* The latest, which the plan may have yet to answer. */
  GCancellable *running;

  PlumbCapacityModel *model;
  PlumbPlan *plan;
  GError *error;
};

G_DEFINE_FINAL_TYPE (PlumbPlanner, plumb_planner, G_TYPE_OBJECT)

static guint changed_signal, outdated_signal;

static void
forget_names (PlumbPlanner *self)
{
  g_clear_pointer (&self->table, plumb_table_unref);
  g_clear_pointer (&self->notes, plumb_part_notes.unref);
  plumb_naming_clear (&self->naming);
}

static void
forget_plan (PlumbPlanner *self)
{
  plumb_widget_task_discard (g_steal_pointer (&self->model),
                             (GDestroyNotify) plumb_capacity_model_unref);
  g_clear_pointer (&self->plan, plumb_plan_unref);
  g_clear_error (&self->error);
}

static void
on_names_ready (gpointer self)
{
  g_signal_emit (self, outdated_signal, 0);
}

static void
refresh_names (PlumbPlanner *self)
{
  PlumbTable *table = self->model != NULL ? self->model->table
                                          : plumb_project_get (self->project, &plumb_part_table);
  PlumbNotes *notes = plumb_project_get (self->project, &plumb_part_notes);

  if (table == self->table && notes == self->notes)
    return;

  forget_names (self);
  self->table = plumb_part_value_ref (table);
  self->notes = plumb_part_value_ref (notes);
  if (table != NULL)
    plumb_naming_require (&self->naming, table,
                          self->model != NULL ? self->model->first_pool : table->n_metrics, notes,
                          on_names_ready, self);
}

static void
request_free (Request *self)
{
  plumb_capacity_model_unref (self->model);
  plumb_planning_unref (self->planning);
  g_free (self);
}

static void
result_free (Result *self)
{
  g_clear_pointer (&self->plan, plumb_plan_unref);
  g_clear_error (&self->error);
  g_free (self);
}

static gpointer
make_plan (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  Result *result = g_new0 (Result, 1);

  /* An outdated model may lack a pool that the planning already refers to, which is no error. */
  result->plan = plumb_plan_new (request->model, request->planning, request->planning->current,
                                 request->is_model_current ? &result->error : NULL);

  return result;
}

static void
take_result (PlumbPlanner *self, Result *result)
{
  forget_plan (self);
  self->model = plumb_capacity_model_ref (self->request.model);
  self->plan = g_steal_pointer (&result->plan);
  self->error = g_steal_pointer (&result->error);
  result_free (result);
}

static void
on_plan_made (gpointer self, gpointer result, gconstpointer request)
{
  take_result (self, result);
  g_signal_emit (self, outdated_signal, 0);
}

static void
forget_request (PlumbPlanner *self)
{
  plumb_widget_task_cancel (&self->running);
  g_clear_pointer (&self->request.model, plumb_capacity_model_unref);
  g_clear_pointer (&self->request.planning, plumb_planning_unref);
}

static Request
copy_request (const Request *request)
{
  return (Request){ plumb_capacity_model_ref (request->model),
                    plumb_planning_ref (request->planning), request->is_model_current };
}

static void
start_plan (PlumbPlanner *self)
{
  static const PlumbWidgetTask task = { make_plan, on_plan_made, (GDestroyNotify) request_free,
                                        (GDestroyNotify) result_free };
  Request *request = g_new (Request, 1);

  *request = copy_request (&self->request);
  plumb_widget_task_start (&task, request, self, &self->running);
}

static void
refresh_plan (PlumbPlanner *self)
{
  const PlumbPartStatus status =
      plumb_project_get_status (self->project, &plumb_part_capacity_model);
  const Request wanted = { plumb_project_get (self->project, &plumb_part_capacity_model),
                           plumb_planner_get_planning (self), status == PLUMB_PART_READY };

  if (status == PLUMB_PART_FAILED || wanted.model == NULL)
    {
      forget_request (self);
      forget_plan (self);
      if (status == PLUMB_PART_FAILED)
        self->error =
            g_error_copy (plumb_project_get_error (self->project, &plumb_part_capacity_model));
      return;
    }

  if (wanted.model == self->request.model && wanted.planning == self->request.planning
      && (wanted.is_model_current == self->request.is_model_current
          || (self->plan != NULL && self->running == NULL)))
    return;

  forget_request (self);
  self->request = copy_request (&wanted);
  if (wanted.model->table->n_metrics <= PLUMB_FEW_METRICS)
    take_result (self, make_plan (&wanted, NULL));
  else
    start_plan (self);
}

static void
plumb_planner_finalize (GObject *object)
{
  PlumbPlanner *self = PLUMB_PLANNER (object);

  forget_names (self);
  forget_request (self);
  forget_plan (self);
  plumb_planning_unref (self->default_planning);
  plumb_setup_unref (self->default_setup);
  g_object_unref (self->project);

  G_OBJECT_CLASS (plumb_planner_parent_class)->finalize (object);
}

static void
plumb_planner_class_init (PlumbPlannerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plumb_planner_finalize;

  changed_signal = g_signal_new ("changed", PLUMB_TYPE_PLANNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  outdated_signal = g_signal_new ("outdated", PLUMB_TYPE_PLANNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void
plumb_planner_init (PlumbPlanner *self)
{
  self->default_setup = plumb_setup_new (NULL);
  self->default_planning = plumb_planning_new (NULL);
}

PlumbPlanner *
plumb_planner_new (PlumbProject *project)
{
  PlumbPlanner *self = g_object_new (PLUMB_TYPE_PLANNER, NULL);

  self->project = g_object_ref (project);

  return self;
}

void
plumb_planner_refresh (PlumbPlanner *self)
{
  refresh_plan (self);
  refresh_names (self);
  g_signal_emit (self, changed_signal, 0);
}

gboolean
plumb_planner_is_behind (PlumbPlanner *self)
{
  return self->running != NULL;
}

PlumbProject *
plumb_planner_get_project (PlumbPlanner *self)
{
  return self->project;
}

const PlumbSetup *
plumb_planner_get_setup (PlumbPlanner *self)
{
  const PlumbSetup *setup = plumb_project_get (self->project, &plumb_part_capacity_setup);

  return setup != NULL ? setup : self->default_setup;
}

PlumbPlanning *
plumb_planner_get_planning (PlumbPlanner *self)
{
  PlumbPlanning *planning = plumb_project_get (self->project, &plumb_part_capacity_planning);

  return planning != NULL ? planning : self->default_planning;
}

PlumbTable *
plumb_planner_get_table (PlumbPlanner *self)
{
  return self->table;
}

const char *const *
plumb_planner_get_names (PlumbPlanner *self)
{
  return self->naming.names != NULL ? (const char *const *) self->naming.names->short_names : NULL;
}

PlumbRowNames *
plumb_planner_get_row_names (PlumbPlanner *self)
{
  return self->naming.names;
}

const char *
plumb_planner_shorten (PlumbPlanner *self, const char *name)
{
  guint metric = self->table != NULL ? plumb_table_find (self->table, name) : PLUMB_NO_METRIC;

  return metric != PLUMB_NO_METRIC ? self->naming.names->short_names[metric] : name;
}

PlumbCapacityModel *
plumb_planner_get_model (PlumbPlanner *self)
{
  return self->model;
}

PlumbPlan *
plumb_planner_get_plan (PlumbPlanner *self)
{
  return self->plan;
}

const PlumbBacktest *
plumb_planner_get_backtest (PlumbPlanner *self)
{
  const PlumbBacktest *backtest = plumb_project_get (self->project, &plumb_part_backtest);

  return backtest != NULL && backtest->model == self->model ? backtest : NULL;
}

const GError *
plumb_planner_get_error (PlumbPlanner *self)
{
  return self->error;
}

void
plumb_planner_edit_setup (PlumbPlanner *self, const char *label, PlumbSetup *setup)
{
  plumb_project_edit (self->project, label, &plumb_part_capacity_setup, setup);
}

void
plumb_planner_edit (PlumbPlanner *self,
                    const char *label,
                    const char *field,
                    PlumbPlanning *planning)
{
  if (field != NULL)
    plumb_project_edit_typed (self->project, label, field, &plumb_part_capacity_planning, planning);
  else
    plumb_project_edit (self->project, label, &plumb_part_capacity_planning, planning);
}
