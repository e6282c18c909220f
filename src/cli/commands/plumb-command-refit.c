/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "cli/plumb-commands.h"
#include "cli/plumb-fault-arguments.h"
#include "metrics/relations/plumb-formula.h"
#include "metrics/relations/plumb-refit.h"
#include "present/text/plumb-fitness.h"
#include "project/metrics/plumb-period-edits-part.h"

/* One name stands for that metric's fittest invariant. Several name the members of any relation. */
static PlumbRelation *
find_relation (const PlumbNetwork *network, const char *const *names, GError **error)
{
  const PlumbTable *table = network->table;
  guint index = plumb_network_find_named (network, names);

  if (index != PLUMB_NO_INVARIANT)
    return plumb_relation_ref (network->invariants[index]);
  if (names[1] != NULL)
    return plumb_relation_fit_names (table, names, error);

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               _ ("“%s” is in no invariant; give --metric for each of its inputs too"), names[0]);

  return NULL;
}

static void
print_relation (const char *heading, const PlumbRelation *relation, const PlumbTable *table)
{
  g_autofree char *formula = plumb_relation_to_string (relation, table);
  g_autofree char *fitness = plumb_format_fitness (plumb_relation_get_fitness (relation));

  plumb_command_print (_ ("%s, fitness %s:\n  %s\n"), heading, fitness, formula);
}

static void
print_json (const PlumbRelation *fitted, const PlumbTable *table)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_json_begin_array (json, "invariants");
  plumb_relation_write_json (fitted, table, json);
  plumb_json_end_array (json);
  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

/* A relation that is no invariant is added to the network first. */
static gboolean
save (PlumbFaultArguments *input, const PlumbRelation *relation, PlumbPeriod period, GError **error)
{
  const PlumbNetwork *network = plumb_state_get (input->state, &plumb_part_network);
  g_auto (GStrv) names = plumb_relation_name_members (relation, network->table);
  const char *const *members = (const char *const *) names;
  PlumbPeriodEdits *edits =
      plumb_period_edits_new (plumb_state_get (input->state, &plumb_part_period_edits));

  plumb_period_edits_set_refit (edits, members, period.from_seconds, period.to_seconds);

  if (plumb_network_find_named (network, members) == PLUMB_NO_INVARIANT)
    {
      PlumbNetworkEdits *added =
          plumb_network_edits_new (plumb_state_get (input->state, &plumb_part_network_edits));

      plumb_network_edits_add (added, network->table, relation);
      plumb_state_take (input->state, &plumb_part_network_edits, added);
    }
  plumb_state_take (input->state, &plumb_part_period_edits, edits);

  return plumb_fault_arguments_save (input, error);
}

PlumbExit
plumb_command_refit (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (GStrv) names = NULL;
  g_autofree char *range = NULL;
  gboolean saves = FALSE, wants_json = FALSE;
  const GOptionEntry entries[] = {
    { "metric", 0, 0, G_OPTION_ARG_STRING_ARRAY, &names,
      N_ ("The relation’s response, and then each input; one alone for its fittest invariant"),
      N_ ("NAME") },
    { "period", 0, 0, G_OPTION_ARG_STRING, &range, N_ ("The rows to fit it to (default: all)"),
      N_ ("FROM..TO") },
    { "save", 0, 0, G_OPTION_ARG_NONE, &saves, N_ ("Use this fit in the project from now on") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print one JSON object") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbFaultArguments) input =
      plumb_fault_arguments_open (context, entries, arguments, error);
  g_autoptr (PlumbNetwork) network = plumb_part_value_ref (
      input != NULL ? plumb_fault_arguments_settle (input, &plumb_part_network, error) : NULL);
  g_autoptr (PlumbRelation) relation = NULL, fitted = NULL;
  PlumbPeriod period;

  if (network == NULL)
    return PLUMB_EXIT_FAILED;
  if (names == NULL)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("Name the relation’s metrics with --metric"));
      return PLUMB_EXIT_FAILED;
    }

  if (!plumb_fault_arguments_parse_period (input, "--period", range != NULL ? range : "", &period,
                                           error)
      || (relation = find_relation (network, (const char *const *) names, error)) == NULL
      || (fitted = plumb_relation_refit (relation, network->table, period.from_seconds,
                                         period.to_seconds, error))
             == NULL
      || (saves && !save (input, relation, period, error)))
    return PLUMB_EXIT_FAILED;

  if (wants_json)
    print_json (fitted, network->table);
  else
    {
      print_relation (_ ("So far"), relation, network->table);
      print_relation (_ ("On this period"), fitted, network->table);
    }

  return PLUMB_EXIT_DONE;
}
