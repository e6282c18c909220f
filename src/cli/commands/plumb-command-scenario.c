/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-commands.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "cli/plumb-plan-arguments.h"
#include "present/tables/plumb-plan-export.h"
#include "present/tables/plumb-plan-listings.h"
#include "project/capacity/plumb-capacity-parts.h"

typedef struct
{
  PlumbPlanArguments plan;
  char *save;
  char *remove;
  char *remove_workload;
  char *remove_limit;
  char *remove_pool;
  gboolean as_json;
} Options;

static void
clear_options (Options *self)
{
  plumb_plan_arguments_clear (&self->plan);
  g_free (self->save);
  g_free (self->remove);
  g_free (self->remove_workload);
  g_free (self->remove_limit);
  g_free (self->remove_pool);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

static gboolean
removes (const Options *options)
{
  return options->remove != NULL || options->remove_workload != NULL
         || options->remove_limit != NULL || options->remove_pool != NULL;
}

static gboolean
remove_choices (const Options *options, PlumbState *state, GError **error)
{
  PlumbSetup *setup = plumb_setup_new (plumb_state_get (state, &plumb_part_capacity_setup));
  PlumbPlanning *planning =
      plumb_planning_new (plumb_state_get (state, &plumb_part_capacity_planning));
  const char *missing = NULL;
  guint index;

  if (options->remove != NULL && plumb_planning_find_scenario (planning, options->remove, &index))
    plumb_planning_remove_scenario (planning, index);
  else
    missing = options->remove;

  if (options->remove_workload != NULL
      && !plumb_setup_remove_workload (setup, options->remove_workload))
    missing = options->remove_workload;
  if (options->remove_limit != NULL
      && !plumb_planning_remove_limit (planning, options->remove_limit))
    missing = options->remove_limit;
  if (options->remove_pool != NULL && !plumb_setup_remove_pool (setup, options->remove_pool))
    missing = options->remove_pool;
  if (options->remove_pool != NULL)
    plumb_planning_forget_pool (planning, options->remove_pool);

  plumb_state_take (state, &plumb_part_capacity_setup, setup);
  plumb_state_take (state, &plumb_part_capacity_planning, planning);

  if (missing != NULL)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("There is no “%s” to remove"),
                 missing);

  return missing == NULL;
}

static gboolean
save_scenario (const Options *options, PlumbState *state, GError **error)
{
  gboolean is_first = plumb_state_get (state, &plumb_part_capacity_planning) == NULL;
  g_autoptr (PlumbPlanning) planning = NULL;

  if (!plumb_plan_arguments_apply (&options->plan, state, options->save, error))
    return FALSE;

  planning = plumb_planning_new (plumb_state_get (state, &plumb_part_capacity_planning));
  if (planning->scenarios->len > PLUMB_MAX_SCENARIOS)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                   _ ("A project can have at most %d scenarios"), PLUMB_MAX_SCENARIOS);
      return FALSE;
    }

  /* The default scenario was never the user's. */
  if (is_first && planning->current > 0)
    plumb_planning_remove_scenario (planning, 0);
  plumb_state_take (state, &plumb_part_capacity_planning, g_steal_pointer (&planning));

  return TRUE;
}

/* Empty for a project without workloads. */
static GPtrArray *
plan_all (PlumbState *state, GError **error)
{
  g_autoptr (PlumbPlanning) planning =
      plumb_planning_new (plumb_state_get (state, &plumb_part_capacity_planning));
  PlumbCapacityModel *model;

  if (!plumb_state_settle (state, &plumb_part_capacity_model, plumb_command_get_monitor (), error))
    return NULL;

  model = plumb_state_get (state, &plumb_part_capacity_model);

  return model != NULL ? plumb_plan_all (model, planning, plumb_command_get_monitor (), error)
                       : g_ptr_array_new ();
}

static void
print_json (const GPtrArray *plans)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_json_begin_array (json, "scenarios");
  for (guint i = 0; i < plans->len; i++)
    {
      plumb_json_begin_object (json, NULL);
      plumb_plan_write_json (plans->pdata[i], NULL, json);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

static void
print_text (const GPtrArray *plans)
{
  if (plans->len == 0)
    plumb_command_note (_ ("The project has no workloads. Save some with --save NAME --set …"));
  else
    plumb_command_print_listing (
        plumb_listing_of_scenarios ((const PlumbPlan *const *) plans->pdata, plans->len, NULL));
}

static gboolean
run (const Options *options, const char *path, GError **error)
{
  g_autoptr (PlumbState) state = NULL;
  g_autoptr (GPtrArray) plans = NULL;
  PlumbFileTag tag = plumb_file_tag_of_path (path);

  if (options->save == NULL ? plumb_plan_arguments_make_changes (&options->plan)
                            : *options->save == '\0')
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("Name the scenario to change with --save"));
      return FALSE;
    }

  state = plumb_state_load (path, plumb_command_get_monitor (), error);
  if (state == NULL || (removes (options) && !remove_choices (options, state, error))
      || (options->save != NULL && !save_scenario (options, state, error)))
    return FALSE;

  /* Removing an entry is how the user mends a plan that fails, so it must work without planning. */
  if (options->save == NULL && removes (options))
    return plumb_state_save_version (state, path, &tag, plumb_command_get_monitor (), error);

  plans = plan_all (state, error);
  if (plans == NULL
      || (options->save != NULL
          && !plumb_state_save_version (state, path, &tag, plumb_command_get_monitor (), error)))
    return FALSE;

  if (options->as_json)
    print_json (plans);
  else
    print_text (plans);

  return TRUE;
}

PlumbExit
plumb_command_scenario (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "save", 0, 0, G_OPTION_ARG_STRING, &options.save,
      N_ ("Keep the other options in the project, as this scenario"), N_ ("NAME") },
    { "remove", 0, 0, G_OPTION_ARG_STRING, &options.remove, N_ ("Remove a scenario"), N_ ("NAME") },
    { "remove-workload", 0, 0, G_OPTION_ARG_STRING, &options.remove_workload,
      N_ ("Remove a workload from every scenario"), N_ ("NAME") },
    { "remove-limit", 0, 0, G_OPTION_ARG_STRING, &options.remove_limit, N_ ("Remove a limit"),
      N_ ("NAME") },
    { "remove-pool", 0, 0, G_OPTION_ARG_STRING, &options.remove_pool, N_ ("Remove a pool"),
      N_ ("POOL") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &options.as_json, N_ ("Print JSON"), NULL },
    { NULL },
  };

  plumb_plan_arguments_add (&options.plan, context);

  return plumb_command_parse (context, entries, arguments, 1, 1, error)
                 && run (&options, (*arguments)[0], error)
             ? PLUMB_EXIT_DONE
             : PLUMB_EXIT_FAILED;
}
