/* SPDX-License-Identifier: GPL-3.0-or-later */

/* All knowledge of earlier formats of the project file is here, so that the parts' loaders need to
 * know only the newest. A step spells out the names and values of its own time, and uses no
 * constant or function of a part, because those change while old files do not. */

#include "config.h"

#include "project/plumb-migrations.h"

static JsonObject *
find_object (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

/* NULL unless @node is an object whose member @key is an array. */
static JsonArray *
find_array (JsonNode *node, const char *key)
{
  JsonObject *object = find_object (node);
  JsonNode *member = object != NULL ? json_object_get_member (object, key) : NULL;

  return member != NULL && JSON_NODE_HOLDS_ARRAY (member) ? json_node_get_array (member) : NULL;
}

/* @names are pairs of an old key and its new one, and end with NULL. */
static void
rename_members (JsonNode *node, const char *const *names)
{
  JsonObject *object = find_object (node);

  for (; object != NULL && *names != NULL; names += 2)
    if (json_object_has_member (object, names[0]))
      {
        json_object_set_member (object, names[1], json_object_dup_member (object, names[0]));
        json_object_remove_member (object, names[0]);
      }
}

static void
rename_log_options (JsonNode *part)
{
  static const char *const names[] = { "patterns", "pattern", "date_order", "date-order", NULL };
  JsonArray *array = find_array (part, "logs");

  for (guint i = 0; array != NULL && i < json_array_get_length (array); i++)
    rename_members (json_array_get_element (array, i), names);
}

/* Format 2 stores each option under its name on the command line. */
static void
rename_options (JsonObject *manifest)
{
  static const char *const learn[] = { "max_inputs", "max-inputs", NULL };
  static const char *const model[] = { "all_pairs", "all-pairs", NULL };
  static const char *const paths[] = { "filters", "filter", "open_groups", "open", NULL };
  static const char *const source[] = { "ca_file", "ca-file", "credentials_file",
                                        "credentials-file", NULL };
  static const char *const query[] = { "ca_file",
                                       "ca-file",
                                       "allow_unencrypted",
                                       "allow-unencrypted",
                                       "timeout_seconds",
                                       "timeout",
                                       "from_seconds",
                                       "from",
                                       "to_seconds",
                                       "to",
                                       "last_seconds",
                                       "last",
                                       "step_seconds",
                                       "step",
                                       "expressions",
                                       "query",
                                       NULL };

  rename_members (json_object_get_member (manifest, "learn-options"), learn);
  rename_members (json_object_get_member (manifest, "model-options"), model);
  rename_members (json_object_get_member (manifest, "path-options"), paths);
  rename_members (json_object_get_member (manifest, "site-source"), source);
  rename_members (json_object_get_member (manifest, "prometheus-query"), query);
  rename_members (json_object_get_member (manifest, "prometheus-check-query"), query);
  rename_log_options (json_object_get_member (manifest, "logs"));
  rename_log_options (json_object_get_member (manifest, "checked-logs"));
}

/* @defaults is a JSON object. */
static void
add_members (JsonNode *node, const char *defaults)
{
  g_autoptr (JsonNode) parsed = json_from_string (defaults, NULL);
  JsonObject *object = find_object (node);
  JsonObjectIter iter;
  const char *key;
  JsonNode *value;

  json_object_iter_init (&iter, json_node_get_object (parsed));
  while (object != NULL && json_object_iter_next (&iter, &key, &value))
    json_object_set_member (object, key, json_node_copy (value));
}

static void
add_services (JsonObject *manifest)
{
  add_members (json_object_get_member (manifest, "prepare-options"), "{\"service_rules\": []}");
  add_members (json_object_get_member (manifest, "recipe"),
               "{\"service_rules\": [], \"services\": [], \"predates_services\": true}");
}

static void
add_planning (JsonObject *manifest)
{
  JsonNode *part = json_object_get_member (manifest, "capacity-planning");
  JsonArray *scenarios = find_array (part, "scenarios"), *limits = find_array (part, "limits");

  for (guint i = 0; scenarios != NULL && i < json_array_get_length (scenarios); i++)
    add_members (json_array_get_element (scenarios, i),
                 "{\"scale\": 1, \"events\": [], \"capacities\": []}");
  for (guint i = 0; limits != NULL && i < json_array_get_length (limits); i++)
    add_members (json_array_get_element (limits, i),
                 "{\"price\": 0, \"price_is_monthly\": false, \"lead_days\": 0}");
}

static void
migrate_from_1 (JsonObject *manifest)
{
  rename_options (manifest);
  add_services (manifest);
  add_members (json_object_get_member (manifest, "recipe"), "{\"coarse\": []}");
  add_planning (manifest);
}

/* Appending a step raises the format that is written. A released step never changes. */
const PlumbMigration plumb_migrations[] = {
  migrate_from_1,
  NULL,
};

guint
plumb_migrations_get_format (const PlumbMigration *steps)
{
  guint format = 1;

  while (steps[format - 1] != NULL)
    format++;

  return format;
}

void
plumb_migrations_apply (const PlumbMigration *steps, guint format, JsonObject *manifest)
{
  g_return_if_fail (format >= 1 && format <= plumb_migrations_get_format (steps));

  for (const PlumbMigration *step = &steps[format - 1]; *step != NULL; step++)
    (*step) (manifest);
}
