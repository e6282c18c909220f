/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-commands.h"

#include <glib/gi18n.h>

#include "cli/plumb-plan-arguments.h"
#include "present/tables/plumb-budget-listings.h"
#include "present/tables/plumb-plan-export.h"
#include "present/tables/plumb-plan-listings.h"
#include "present/text/plumb-budget-words.h"
#include "present/text/plumb-plan-sentences.h"
#include "present/text/plumb-plan-words.h"

#define FIRST_ESTIMATES 15

/* A disk has no estimate by load, but as a resource it has a need by the horizon. */
static gboolean
has_need (const PlumbPlan *plan, guint metric)
{
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);

  return resource != NULL && !isnan (resource->need.value);
}

static void
print_reason (const PlumbPlan *plan, PlumbOutcome outcome, gboolean with_names)
{
  const PlumbTable *table = plan->model->table;
  g_autoptr (GString) names = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; i < table->n_metrics; i++)
    if (plan->estimates[i].outcome == outcome && !has_need (plan, i))
      {
        g_string_append_printf (names, "  %s\n", table->metrics[i].name);
        count++;
      }

  if (count == 0)
    return;

  /* Translators: %s is the reason, such as “Has too few values”. */
  plumb_command_print (
      ngettext ("No estimate for %u metric: %s.", "No estimate for %u metrics: %s.", count), count,
      plumb_word_reason (outcome));
  plumb_command_print ("\n%s", with_names ? names->str : "");
}

static void
print_estimates (const PlumbPlan *plan, const PlumbBacktest *backtest, gboolean in_full)
{
  g_autoptr (PlumbListing) all = plumb_listing_of_estimates (plan, backtest, NULL);
  PlumbListing *listing = plumb_listing_head (all, in_full ? G_MAXUINT : FIRST_ESTIMATES);
  guint n_omitted = listing->n_omitted;

  plumb_command_print_section (listing);
  if (n_omitted > 0)
    plumb_command_print (_ ("These are %d of %u estimates; --all lists every metric.\n"),
                         FIRST_ESTIMATES, FIRST_ESTIMATES + n_omitted);

  for (PlumbOutcome outcome = PLUMB_OUTCOME_BEYOND_BEND; outcome <= PLUMB_OUTCOME_ENDED; outcome++)
    print_reason (plan, outcome, in_full);
  plumb_command_print ("\n");
}

/* The estimates have this caveat too, but they leave out a pool that has no estimate. */
static void
print_repeats (const PlumbCapacityModel *model)
{
  for (guint pool = model->first_pool; pool < model->table->n_metrics; pool++)
    {
      g_autofree char *repeats =
          plumb_describe_repeats (model->table, plumb_capacity_model_get_census (model, pool));

      if (*repeats != '\0')
        plumb_command_print ("%s: %s\n", model->table->metrics[pool].name, repeats);
    }
}

static void
print_objectives (const PlumbPlan *plan)
{
  for (guint i = 0; i < plan->resources->len; i++)
    {
      const PlumbResource *resource = &g_array_index (plan->resources, PlumbResource, i);
      g_autofree char *sentence =
          resource->is_objective ? plumb_describe_objective (plan, NULL, resource) : NULL;

      if (sentence != NULL)
        plumb_command_print ("%s\n", sentence);
    }
}

/* What matters most comes last, where it stays on the screen. */
static void
print_plan (const PlumbPlan *plan, const PlumbBacktest *backtest, gboolean in_full)
{
  g_autofree char *headline = plumb_describe_headline (plan, NULL);
  g_autofree char *reach = plumb_describe_reach (plan);
  g_autofree char *window = plumb_describe_window (plan->model->table);
  g_autoptr (PlumbBudget) budget = plumb_budget_new (plan);
  g_autofree char *cost = plumb_describe_budget (budget);

  print_estimates (plan, backtest, in_full);
  plumb_command_print_section (plumb_listing_of_workloads (plan, NULL));
  plumb_command_print_section (plumb_listing_of_resources (plan, NULL));
  plumb_command_print_section (plumb_listing_of_purchases (plan, NULL));
  print_repeats (plan->model);
  plumb_command_print ("%s %s\n", window, reach);
  print_objectives (plan);
  plumb_command_print ("%s%s%s\n", cost, *cost != '\0' ? "\n" : "", headline);
}

static void
print_json (const PlumbPlan *plan, const PlumbBacktest *backtest)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_plan_write_json (plan, backtest, json);
  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

PlumbExit
plumb_command_plan (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (PlumbPlanArguments) options = { 0 };
  g_autoptr (PlumbState) state = NULL;
  g_autoptr (PlumbPlan) plan = NULL;
  g_autoptr (PlumbBacktest) backtest = NULL;
  g_autofree char *csv = NULL;
  gboolean as_json = FALSE, as_csv = FALSE, with_backtest = FALSE, in_full = FALSE;
  const GOptionEntry entries[] = {
    { "all", 0, 0, G_OPTION_ARG_NONE, &in_full,
      N_ ("List every metric, with or without an estimate"), NULL },
    { "backtest", 0, 0, G_OPTION_ARG_NONE, &with_backtest,
      N_ ("Show each estimate’s error in a backtest"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &as_csv, N_ ("Print CSV"), NULL },
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    { NULL },
  };

  plumb_plan_arguments_add (&options, context);
  if (!plumb_command_parse (context, entries, arguments, 1, 1, error)
      || (state = plumb_state_load ((*arguments)[0], plumb_command_get_monitor (), error)) == NULL
      || (plan = plumb_plan_arguments_plan (&options, state, error)) == NULL)
    return PLUMB_EXIT_FAILED;

  if (with_backtest
      && (backtest = plumb_backtest_new (plan->model, plumb_command_get_monitor (), error)) == NULL)
    return PLUMB_EXIT_FAILED;

  if (as_json)
    print_json (plan, backtest);
  else if (as_csv)
    plumb_command_print ("%s", csv = plumb_plan_to_csv (plan, backtest));
  else
    print_plan (plan, backtest, in_full);

  return PLUMB_EXIT_DONE;
}
