/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-planner.h"

#include "project/notes/plumb-notes.h"
#include "project/plumb-metric-parts.h"

struct _PlumbPlanner
{
  GObject parent_instance;

  PlumbProject *project;
  PlumbSetup *default_setup;
  PlumbPlanning *default_planning;

  PlumbTable *table;
  PlumbNotes *notes;
  PlumbRowNames *names;

  PlumbCapacityModel *model;
  PlumbPlan *plan;
  GError *error;
};

G_DEFINE_FINAL_TYPE (PlumbPlanner, plumb_planner, G_TYPE_OBJECT)

static guint changed_signal;

static void
forget_names (PlumbPlanner *self)
{
  g_clear_pointer (&self->table, plumb_table_unref);
  g_clear_pointer (&self->notes, plumb_part_notes.unref);
  g_clear_pointer (&self->names, plumb_row_names_unref);
}

static void
forget_plan (PlumbPlanner *self)
{
  g_clear_pointer (&self->model, plumb_capacity_model_unref);
  g_clear_pointer (&self->plan, plumb_plan_unref);
  g_clear_error (&self->error);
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
    self->names = plumb_row_names_new (
        table, self->model != NULL ? self->model->first_pool : table->n_metrics, notes);
}

static void
refresh_plan (PlumbPlanner *self)
{
  PlumbCapacityModel *model = plumb_project_get (self->project, &plumb_part_capacity_model);
  PlumbPartStatus status = plumb_project_get_status (self->project, &plumb_part_capacity_model);
  PlumbPlanning *planning = plumb_planner_get_planning (self);

  if (status != PLUMB_PART_FAILED && self->plan != NULL && self->model == model
      && self->plan->planning == planning)
    return;

  forget_plan (self);
  if (status == PLUMB_PART_FAILED)
    {
      self->error =
          g_error_copy (plumb_project_get_error (self->project, &plumb_part_capacity_model));
      return;
    }

  /* The model may be outdated, and lack a pool that the planning already refers to. */
  self->model = plumb_part_value_ref (model);
  if (model != NULL)
    self->plan = plumb_plan_new (model, planning, planning->current,
                                 status == PLUMB_PART_READY ? &self->error : NULL);
}

static void
plumb_planner_finalize (GObject *object)
{
  PlumbPlanner *self = PLUMB_PLANNER (object);

  forget_names (self);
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
  return self->names != NULL ? (const char *const *) self->names->short_names : NULL;
}

PlumbRowNames *
plumb_planner_get_row_names (PlumbPlanner *self)
{
  return self->names;
}

const char *
plumb_planner_shorten (PlumbPlanner *self, const char *name)
{
  guint metric = self->table != NULL ? plumb_table_find (self->table, name) : PLUMB_NO_METRIC;

  return metric != PLUMB_NO_METRIC ? self->names->short_names[metric] : name;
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
