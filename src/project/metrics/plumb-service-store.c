/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/metrics/plumb-service-store.h"

void
plumb_service_rules_save (const GArray *rules, PlumbJsonWriter *json)
{
  plumb_json_begin_array (json, "service_rules");
  for (guint i = 0; i < rules->len; i++)
    {
      const PlumbServiceRule *rule = &g_array_index (rules, PlumbServiceRule, i);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "pattern", rule->pattern);
      plumb_json_add_string (json, "service", rule->service);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

void
plumb_service_rules_load (GArray *rules, JsonObject *object, GError **error)
{
  JsonArray *array = plumb_json_get_array (object, "service_rules", error);

  for (guint i = 0; i < plumb_json_get_length (array) && *error == NULL; i++)
    {
      JsonObject *rule = plumb_json_object_at (array, i, error);
      const char *pattern = plumb_json_get_string (rule, "pattern", error);

      plumb_service_rules_add (rules, pattern,
                               plumb_json_get_optional_string (rule, "service", error));
    }
}

void
plumb_recipe_save_services (const PlumbRecipe *recipe, PlumbJsonWriter *json)
{
  g_autoptr (GList) names =
      g_list_sort (g_hash_table_get_keys (recipe->services), (GCompareFunc) g_strcmp0);

  plumb_service_rules_save (recipe->service_rules, json);
  plumb_json_add_boolean (json, "predates_services", recipe->predates_services);

  plumb_json_begin_array (json, "services");
  for (const GList *link = names; link != NULL; link = link->next)
    {
      const PlumbKnownService *service = g_hash_table_lookup (recipe->services, link->data);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "name", link->data);
      plumb_json_add_boolean (json, "turnover", service->has_turnover);
      plumb_json_add_boolean (json, "replaceable", service->is_replaceable);
      plumb_json_add_int (json, "name_length", service->name_length);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

void
plumb_recipe_load_services (PlumbRecipe *recipe, JsonObject *object, GError **error)
{
  JsonArray *services = plumb_json_get_array (object, "services", error);

  plumb_service_rules_load (recipe->service_rules, object, error);
  recipe->predates_services = plumb_json_get_boolean (object, "predates_services", error);

  for (guint i = 0; i < plumb_json_get_length (services) && *error == NULL; i++)
    {
      JsonObject *entry = plumb_json_object_at (services, i, error);
      PlumbKnownService *service = g_new (PlumbKnownService, 1);

      service->has_turnover = plumb_json_get_boolean (entry, "turnover", error);
      service->is_replaceable = plumb_json_get_boolean (entry, "replaceable", error);
      service->name_length = plumb_json_get_int (entry, "name_length", 0, G_MAXINT, error);
      g_hash_table_insert (recipe->services,
                           g_strdup (plumb_json_get_string (entry, "name", error)), service);
    }
}
