/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-fault-arguments.h"
#include "cli/plumb-service-arguments.h"
#include "metrics/services/plumb-census.h"
#include "present/tables/plumb-service-listing.h"
#include "project/metrics/plumb-regrouping.h"
#include "project/metrics/plumb-service-store.h"

static gboolean
forget_rules (GArray *rules, GStrv patterns, GError **error)
{
  for (guint i = 0; patterns != NULL && patterns[i] != NULL; i++)
    if (!plumb_service_rules_remove (rules, patterns[i]))
      {
        g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                     _ ("No correction has the pattern “%s”"), patterns[i]);
        return FALSE;
      }

  return TRUE;
}

static gboolean
correct (PlumbFaultArguments *input,
         const PlumbServiceArguments *rules,
         GStrv forgets,
         GError **error)
{
  g_autoptr (PlumbPrepareOptions) options =
      plumb_prepare_options_new (plumb_state_get (input->state, &plumb_part_prepare_options));

  if (rules->joins == NULL && rules->loners == NULL && forgets == NULL)
    return TRUE;

  if (!forget_rules (options->service_rules, forgets, error)
      || !plumb_service_arguments_apply (
          rules, options, plumb_state_get (input->state, &plumb_part_samples), error))
    return FALSE;

  return plumb_state_regroup (input->state, g_steal_pointer (&options),
                              plumb_command_get_monitor (), error)
         && plumb_fault_arguments_settle (input, &plumb_part_network, error) != NULL
         && plumb_fault_arguments_save (input, error);
}

static void
add_service (PlumbJsonWriter *json, const PlumbTable *table, guint index, const GPtrArray *metrics)
{
  const PlumbService *service = plumb_table_get_service (table, index);

  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "service", service->name);
  plumb_json_add_double (json, "alive", plumb_service_count_alive (table, index));
  plumb_json_add_boolean (json, "turnover", service->has_turnover);
  plumb_json_add_strings (json, "replicas", (const char *const *) service->replicas->pdata,
                          service->replicas->len);
  plumb_json_add_strings (json, "metrics", (const char *const *) metrics->pdata, metrics->len);
  plumb_json_end_object (json);
}

static void
print_json (const PlumbTable *table, const GArray *rules)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();
  g_autoptr (GPtrArray) metrics =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < table->services->len; i++)
    g_ptr_array_add (metrics, g_ptr_array_new ());
  for (const PlumbMetric *metric = table->metrics; metric < table->metrics + table->n_metrics;
       metric++)
    if (metric->service != PLUMB_NO_SERVICE && metric->replica == NULL)
      g_ptr_array_add (metrics->pdata[metric->service], metric->name);

  plumb_json_begin_object (json, NULL);
  plumb_json_begin_array (json, "services");
  for (guint i = 0; i < table->services->len; i++)
    add_service (json, table, i, metrics->pdata[i]);
  plumb_json_end_array (json);
  plumb_service_rules_save (rules, json);
  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

static void
print_text (PlumbTable *table, const GArray *rules)
{
  if (table->services->len > 0)
    plumb_command_print_listing (plumb_listing_of_services (table));
  else
    plumb_command_print (_ ("The metrics’ names show no services.\n"));

  if (rules->len > 0)
    plumb_command_print ("\n%s\n", _ ("Corrections, in their order:"));
  for (guint i = 0; i < rules->len; i++)
    {
      const PlumbServiceRule *rule = &g_array_index (rules, PlumbServiceRule, i);

      if (rule->service != NULL)
        plumb_command_print (_ ("  “%s” belongs to “%s”\n"), rule->pattern, rule->service);
      else
        plumb_command_print (_ ("  “%s” stands alone\n"), rule->pattern);
    }
}

PlumbExit
plumb_command_services (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (PlumbServiceArguments) rules = { NULL };
  g_auto (GStrv) forgets = NULL;
  gboolean wants_json = FALSE;
  const GOptionEntry entries[] = {
    { "forget", 0, 0, G_OPTION_ARG_STRING_ARRAY, &forgets,
      N_ ("Take back the correction with this pattern"), N_ ("PATTERN") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print one JSON object") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbFaultArguments) input = NULL;
  const PlumbRecipe *recipe;
  PlumbTable *table;

  plumb_service_arguments_add (&rules, context);
  input = plumb_fault_arguments_open (context, entries, arguments, error);
  if (input == NULL || !correct (input, &rules, forgets, error)
      || (table = plumb_fault_arguments_settle (input, &plumb_part_table, error)) == NULL)
    return PLUMB_EXIT_FAILED;

  recipe = plumb_state_get (input->state, &plumb_part_recipe);
  if (wants_json)
    print_json (table, recipe->service_rules);
  else
    print_text (table, recipe->service_rules);

  return PLUMB_EXIT_DONE;
}
