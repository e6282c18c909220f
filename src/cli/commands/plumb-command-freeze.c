/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-commands.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "cli/plumb-plan-arguments.h"
#include "present/text/plumb-plan-words.h"
#include "project/capacity/plumb-review-parts.h"

static gboolean
may_replace (const PlumbFrozenPlan *earlier, gboolean is_forced, GError **error)
{
  g_autofree char *day = NULL;

  if (earlier == NULL || is_forced)
    return TRUE;

  day = plumb_word_day (earlier->start_seconds);
  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_FAILED,
               _ ("The project holds the plan “%s”, frozen on %s. Use --force to replace it."),
               earlier->scenario, day);
  return FALSE;
}

/* Choosing the scenario in a copy leaves the project's current one as it is. */
static PlumbFrozenPlan *
freeze (const PlumbPlanArguments *options, const PlumbState *state, GError **error)
{
  g_autoptr (PlumbState) copy = plumb_state_copy (state);
  g_autoptr (PlumbPlan) plan = plumb_plan_arguments_plan (options, copy, error);

  return plan != NULL ? plumb_plan_freeze (plan, error) : NULL;
}

PlumbExit
plumb_command_freeze (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (PlumbPlanArguments) options = { 0 };
  g_autoptr (PlumbState) state = NULL;
  PlumbFrozenPlan *frozen = NULL;
  gboolean is_forced = FALSE, removes = FALSE;
  PlumbFileTag tag;
  const GOptionEntry entries[] = {
    { "scenario", 0, 0, G_OPTION_ARG_STRING, &options.scenario,
      N_ ("The scenario to freeze (default: the current one)"), N_ ("NAME") },
    { "force", 0, 0, G_OPTION_ARG_NONE, &is_forced, N_ ("Replace an earlier frozen plan"), NULL },
    { "remove", 0, 0, G_OPTION_ARG_NONE, &removes, N_ ("Remove the frozen plan"), NULL },
    { NULL },
  };

  if (!plumb_command_parse (context, entries, arguments, 1, 1, error))
    return PLUMB_EXIT_FAILED;

  tag = plumb_file_tag_of_path ((*arguments)[0]);
  state = plumb_state_load ((*arguments)[0], plumb_command_get_monitor (), error);
  if (state == NULL
      || !may_replace (plumb_state_get (state, &plumb_part_frozen_plan), is_forced || removes,
                       error)
      || (!removes && (frozen = freeze (&options, state, error)) == NULL))
    return PLUMB_EXIT_FAILED;

  plumb_state_take (state, &plumb_part_frozen_plan, frozen);
  if (!plumb_state_save_version (state, (*arguments)[0], &tag, plumb_command_get_monitor (), error))
    return PLUMB_EXIT_FAILED;

  if (frozen != NULL)
    plumb_command_note (_ ("Froze the plan “%s”. After “update” has added newer data, “review” "
                           "holds it against that."),
                        frozen->scenario);

  return PLUMB_EXIT_DONE;
}
