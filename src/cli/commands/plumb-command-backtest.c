/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-commands.h"

#include <glib/gi18n.h>

#include "cli/plumb-plan-arguments.h"
#include "present/tables/plumb-plan-export.h"
#include "present/tables/plumb-plan-listings.h"
#include "present/text/plumb-plan-sentences.h"

static void
print_text (const PlumbBacktest *backtest)
{
  g_autofree char *summary = plumb_describe_backtest (backtest);

  if (backtest->n_tested > 0)
    {
      plumb_command_print_listing (plumb_listing_of_backtest (backtest));
      plumb_command_print ("\n");
    }
  plumb_command_print ("%s\n", summary);
}

static void
print_json (const PlumbBacktest *backtest)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_backtest_write_json (backtest, json);
  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

PlumbExit
plumb_command_backtest (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (PlumbPlanArguments) options = { 0 };
  g_autoptr (PlumbState) state = NULL;
  g_autoptr (PlumbPlan) plan = NULL;
  g_autoptr (PlumbBacktest) backtest = NULL;
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    { NULL },
  };

  plumb_plan_arguments_add (&options, context);
  if (!plumb_command_parse (context, entries, arguments, 1, 1, error)
      || (state = plumb_state_load ((*arguments)[0], plumb_command_get_monitor (), error)) == NULL
      || (plan = plumb_plan_arguments_plan (&options, state, error)) == NULL
      || (backtest = plumb_backtest_new (plan->model, plumb_command_get_monitor (), error)) == NULL)
    return PLUMB_EXIT_FAILED;

  if (as_json)
    print_json (backtest);
  else
    print_text (backtest);

  return PLUMB_EXIT_DONE;
}
