/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-limit-arguments.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "cli/plumb-command.h"
#include "metrics/capacity/plan/plumb-budget.h"
#include "metrics/capacity/plan/plumb-lookup.h"
#include "metrics/capacity/plan/plumb-plan-parse.h"
#include "metrics/capacity/plan/plumb-purchase-parse.h"
#include "project/capacity/plumb-limit-kinds.h"
#include "project/plumb-metric-parts.h"

typedef enum
{
  LIMIT_CAPACITY,
  LIMIT_TARGET,
  LIMIT_UNIT,
  LIMIT_PRICE,
  LIMIT_LEAD_TIME,
} LimitField;

static gboolean
parse_field (PlumbLimit *limit,
             const PlumbCapacityModel *model,
             guint metric,
             LimitField field,
             const char *text,
             GError **error)
{
  switch (field)
    {
    case LIMIT_CAPACITY:
      return plumb_limit_parse_amount (limit, model, metric, text, error);
    case LIMIT_TARGET:
      return plumb_limit_parse_target (limit, text, error);
    case LIMIT_UNIT:
      return plumb_limit_parse_unit (limit, &model->table->metrics[metric], text, error);
    case LIMIT_PRICE:
      return plumb_limit_parse_price (limit, text, error);
    case LIMIT_LEAD_TIME:
      return plumb_limit_parse_lead_time (limit, text, error);
    }

  g_assert_not_reached ();
}

static gboolean
set_field (PlumbPlanning *planning,
           const PlumbCapacityModel *model,
           PlumbLimit *limit,
           LimitField field,
           const char *text,
           GError **error)
{
  g_autoptr (GArray) matches = plumb_capacity_model_match (model, limit->pattern);

  if (!parse_field (limit, model, g_array_index (matches, guint, 0), field, text, error)
      || !plumb_planning_check_currency (planning, limit, error))
    return FALSE;

  /* The capacity that is given last beats the earlier patterns. */
  if (field == LIMIT_CAPACITY)
    plumb_planning_remove_limit (planning, limit->pattern);
  plumb_planning_set_limit (planning, limit);

  return TRUE;
}

static GArray *
start_limits (const PlumbPlanning *planning,
              const PlumbCapacityModel *model,
              LimitField field,
              const char *pattern,
              const GArray *matches)
{
  GArray *limits;
  PlumbLimit limit;

  if (field != LIMIT_CAPACITY)
    return plumb_limits_start_for_matches (planning, model, pattern, matches);

  limit = plumb_limit_start (planning, model, pattern, g_array_index (matches, guint, 0));
  limits = g_array_new (FALSE, FALSE, sizeof limit);
  g_array_set_clear_func (limits, (GDestroyNotify) plumb_limit_clear);

  return g_array_append_val (limits, limit);
}

static gboolean
edit_limit (PlumbPlanning *planning,
            const PlumbCapacityModel *model,
            LimitField field,
            const char *assignment,
            GError **error)
{
  const char *text;
  g_autofree char *pattern = plumb_command_split_assignment (assignment, &text, error);
  g_autoptr (GArray) matches = NULL;
  g_autoptr (GArray) limits = NULL;

  if (pattern == NULL
      || (matches = plumb_lookup_require (model->table, model->first_pool, pattern, error)) == NULL)
    return FALSE;

  limits = start_limits (planning, model, field, pattern, matches);
  if (limits->len == 0)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("“%s” has no capacity; give it one with --limit"), pattern);
      return FALSE;
    }

  for (guint i = 0; i < limits->len; i++)
    if (!set_field (planning, model, &g_array_index (limits, PlumbLimit, i), field, text, error))
      {
        g_prefix_error (error, "%s: ", pattern);
        return FALSE;
      }

  return TRUE;
}

static gboolean
edit_limits (const PlumbLimitArguments *self,
             PlumbPlanning *planning,
             const PlumbCapacityModel *model,
             GError **error)
{
  const GStrv assignments[] = { self->limits, self->targets, self->units, self->prices,
                                self->lead_times };

  for (LimitField field = LIMIT_CAPACITY; field <= LIMIT_LEAD_TIME; field++)
    for (GStrv each = assignments[field]; each != NULL && *each != NULL; each++)
      if (!edit_limit (planning, model, field, *each, error))
        return FALSE;

  return TRUE;
}

/* A pattern matches a service's pods, but a number of replicas can only be meant for their pool. */
static gboolean
parse_capacity (PlumbPlanning *planning,
                const PlumbCapacityModel *model,
                guint metric,
                const char *text,
                GError **error)
{
  const guint total = model->table->metrics[metric].total;

  if (total == PLUMB_NO_METRIC || plumb_capacity_model_get_census (model, total) == NULL)
    return plumb_planning_parse_capacity (planning, model, metric, text, error);

  return plumb_planning_parse_capacity (planning, model, metric, text, NULL)
         || plumb_planning_parse_capacity (planning, model, total, text, error);
}

static gboolean
set_capacity (PlumbPlanning *planning,
              const PlumbCapacityModel *model,
              const char *assignment,
              GError **error)
{
  const char *text;
  g_autofree char *pattern = plumb_command_split_assignment (assignment, &text, error);
  g_autoptr (GArray) matches =
      pattern != NULL ? plumb_lookup_require (model->table, model->first_pool, pattern, error)
                      : NULL;

  for (guint i = 0; matches != NULL && i < matches->len; i++)
    if (!parse_capacity (planning, model, g_array_index (matches, guint, i), text, error))
      {
        g_prefix_error (error, "--capacity %s: ", pattern);
        return FALSE;
      }

  return matches != NULL;
}

static gboolean
edit_capacities (const PlumbLimitArguments *self,
                 PlumbPlanning *planning,
                 PlumbCapacityModel *model,
                 GError **error)
{
  g_autoptr (PlumbPlan) plan = NULL;
  g_autoptr (PlumbBudget) budget = NULL;

  for (GStrv each = self->capacities; each != NULL && *each != NULL; each++)
    if (!set_capacity (planning, model, *each, error))
      return FALSE;

  if (!self->buys)
    return TRUE;

  plan = plumb_plan_new (model, planning, planning->current, error);
  if (plan == NULL)
    return FALSE;

  budget = plumb_budget_new (plan);
  plumb_budget_apply (budget, plumb_planning_get_current (planning));

  return TRUE;
}

void
plumb_limit_arguments_add (PlumbLimitArguments *self, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "limit", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->limits,
      N_ ("The capacity of a resource; any NAME may hold * and ?"), N_ ("NAME=VALUE") },
    { "target", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->targets,
      N_ ("How much of the capacity may be used (default: 100)"), N_ ("NAME=PERCENT") },
    { "unit", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->units,
      N_ ("How much is bought at a time: 16GiB or “4 cores”"), N_ ("NAME=SIZE") },
    { "price", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->prices,
      N_ ("What one unit costs: €1200 or “40 USD/month”"), N_ ("NAME=PRICE") },
    { "lead-time", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->lead_times,
      N_ ("How long it takes from order to use: 10d, 6w or 3mo"), N_ ("NAME=TIME") },
    { "capacity", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->capacities,
      N_ ("A capacity for this scenario alone: 4TiB, +1TiB, 1.5x or “5 replicas”"),
      N_ ("NAME=SIZE") },
    { "buy", 0, 0, G_OPTION_ARG_NONE, &self->buys,
      N_ ("Give this scenario all that its purchase list asks for"), NULL },
    { NULL },
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

void
plumb_limit_arguments_clear (PlumbLimitArguments *self)
{
  g_strfreev (self->limits);
  g_strfreev (self->targets);
  g_strfreev (self->units);
  g_strfreev (self->prices);
  g_strfreev (self->lead_times);
  g_strfreev (self->capacities);
}

gboolean
plumb_limit_arguments_make_changes (const PlumbLimitArguments *self)
{
  return self->limits != NULL || self->targets != NULL || self->units != NULL
         || self->prices != NULL || self->lead_times != NULL || self->capacities != NULL
         || self->buys;
}

gboolean
plumb_limit_arguments_settle_kinds (const PlumbLimitArguments *self,
                                    PlumbState *state,
                                    GError **error)
{
  for (GStrv limit = self->limits; limit != NULL && *limit != NULL; limit++)
    {
      const char *capacity;
      g_autofree char *pattern = plumb_command_split_assignment (*limit, &capacity, error);
      g_autoptr (GPtrArray) changes = g_ptr_array_new_with_free_func (g_free);
      PlumbPrepareOptions *options;

      if (pattern == NULL
          || !plumb_state_settle (state, &plumb_part_table, plumb_command_get_monitor (), error))
        return FALSE;

      options = plumb_limit_settle_kinds (state, pattern, capacity, changes);
      if (options != NULL)
        plumb_state_take (state, &plumb_part_prepare_options, options);
      for (guint i = 0; i < changes->len; i++)
        plumb_command_note ("%s.", (const char *) changes->pdata[i]);
    }

  return TRUE;
}

gboolean
plumb_limit_arguments_apply (const PlumbLimitArguments *self,
                             PlumbPlanning *planning,
                             PlumbCapacityModel *model,
                             GError **error)
{
  return edit_limits (self, planning, model, error)
         && edit_capacities (self, planning, model, error);
}
