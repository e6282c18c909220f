/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-json-reader.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"

/* json-glib recurses without a limit, so the depth is counted first. It also accepts comments and
 * single quotes, which could hide brackets from the count, and several values in a row, of which it
 * uses the first and leaks the others. All of these are refused. */
static gboolean
check_nesting (const char *text, gsize length, GError **error)
{
  gboolean in_string = FALSE, has_begun = FALSE;
  int depth = 0;

  for (gsize i = 0; i < length; i++)
    {
      char c = text[i];

      if (depth == 0 && !g_ascii_isspace (c))
        {
          if (has_begun || c != '{')
            {
              g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                                   has_begun ? _ ("Not valid JSON: more follows the object")
                                             : _ ("Not a JSON object"));
              return FALSE;
            }
          has_begun = TRUE;
        }

      if (in_string)
        {
          i += c == '\\';
          in_string = c != '"';
        }
      else if (c == '"')
        in_string = TRUE;
      else if (c == '[' || c == '{')
        depth++;
      else if (c == ']' || c == '}')
        depth--;

      if (depth > PLUMB_JSON_MAX_DEPTH)
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                       _ ("The JSON is nested more than %d levels deep"), PLUMB_JSON_MAX_DEPTH);
          return FALSE;
        }

      if (!in_string && (c == '\'' || c == '/' || c == '#'))
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("Not valid JSON: unexpected “%c”"), c);
          return FALSE;
        }
    }

  return TRUE;
}

gboolean
plumb_json_expect (gboolean is_valid, const char *key, GError **error)
{
  if (is_valid || error == NULL || *error != NULL)
    return is_valid;

  if (key != NULL)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                 _ ("“%s” is missing or has a wrong value"), key);
  else
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                         _ ("A list has a missing or wrong element"));

  return FALSE;
}

static JsonNode *
member (JsonObject *object, const char *key)
{
  return object != NULL ? json_object_get_member (object, key) : NULL;
}

static JsonNode *
element (JsonArray *array, guint index)
{
  return index < plumb_json_get_length (array) ? json_array_get_element (array, index) : NULL;
}

static gboolean
has_type (JsonNode *node, GType type)
{
  return node != NULL && json_node_get_value_type (node) == type;
}

static const char *
as_string (JsonNode *node, const char *key, GError **error)
{
  return plumb_json_expect (has_type (node, G_TYPE_STRING), key, error)
             ? json_node_get_string (node)
             : "";
}

static gint64
as_int (JsonNode *node, const char *key, gint64 min, gint64 max, GError **error)
{
  gboolean valid = has_type (node, G_TYPE_INT64) && json_node_get_int (node) >= min
                   && json_node_get_int (node) <= max;

  return plumb_json_expect (valid, key, error) ? json_node_get_int (node) : min;
}

static double
as_double (JsonNode *node, const char *key, GError **error)
{
  if (has_type (node, G_TYPE_DOUBLE) || has_type (node, G_TYPE_INT64))
    return json_node_get_double (node);

  plumb_json_expect (node != NULL && JSON_NODE_HOLDS_NULL (node), key, error);

  return NAN;
}

static JsonObject *
as_object (JsonNode *node, const char *key, GError **error)
{
  return plumb_json_expect (has_type (node, JSON_TYPE_OBJECT), key, error)
             ? json_node_get_object (node)
             : NULL;
}

static JsonArray *
as_array (JsonNode *node, const char *key, GError **error)
{
  return plumb_json_expect (has_type (node, JSON_TYPE_ARRAY), key, error)
             ? json_node_get_array (node)
             : NULL;
}

JsonObject *
plumb_json_parse (const char *text, gsize length, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) cause = NULL;

  if (!check_nesting (text, length, error))
    return NULL;

  if (length > 0 && !json_parser_load_from_data (parser, text, length, &cause))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("Not valid JSON: %s"),
                   cause->message);
      return NULL;
    }

  if (!has_type (json_parser_get_root (parser), JSON_TYPE_OBJECT))
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("Not a JSON object"));
      return NULL;
    }

  return json_node_dup_object (json_parser_get_root (parser));
}

const char *
plumb_json_get_string (JsonObject *object, const char *key, GError **error)
{
  return as_string (member (object, key), key, error);
}

const char *
plumb_json_get_optional_string (JsonObject *object, const char *key, GError **error)
{
  JsonNode *node = member (object, key);

  return node == NULL || JSON_NODE_HOLDS_NULL (node) ? NULL : as_string (node, key, error);
}

guint
plumb_json_get_choice (JsonObject *object,
                       const char *key,
                       const char *const *choices,
                       GError **error)
{
  const char *value = plumb_json_get_string (object, key, error);

  for (guint i = 0; choices[i] != NULL; i++)
    if (g_str_equal (choices[i], value))
      return i;

  plumb_json_expect (FALSE, key, error);

  return 0;
}

gint64
plumb_json_get_int (JsonObject *object, const char *key, gint64 min, gint64 max, GError **error)
{
  return as_int (member (object, key), key, min, max, error);
}

double
plumb_json_get_double (JsonObject *object, const char *key, GError **error)
{
  return as_double (member (object, key), key, error);
}

gboolean
plumb_json_get_boolean (JsonObject *object, const char *key, GError **error)
{
  JsonNode *node = member (object, key);

  return plumb_json_expect (has_type (node, G_TYPE_BOOLEAN), key, error)
         && json_node_get_boolean (node);
}

JsonObject *
plumb_json_get_object (JsonObject *object, const char *key, GError **error)
{
  return as_object (member (object, key), key, error);
}

JsonArray *
plumb_json_get_array (JsonObject *object, const char *key, GError **error)
{
  return as_array (member (object, key), key, error);
}

guint
plumb_json_get_length (JsonArray *array)
{
  return array != NULL ? json_array_get_length (array) : 0;
}

const char *
plumb_json_string_at (JsonArray *array, guint index, GError **error)
{
  return as_string (element (array, index), NULL, error);
}

gint64
plumb_json_int_at (JsonArray *array, guint index, gint64 min, gint64 max, GError **error)
{
  return as_int (element (array, index), NULL, min, max, error);
}

double
plumb_json_double_at (JsonArray *array, guint index, GError **error)
{
  return as_double (element (array, index), NULL, error);
}

JsonObject *
plumb_json_object_at (JsonArray *array, guint index, GError **error)
{
  return as_object (element (array, index), NULL, error);
}

JsonArray *
plumb_json_array_at (JsonArray *array, guint index, GError **error)
{
  return as_array (element (array, index), NULL, error);
}

void
plumb_json_copy_strings (JsonArray *array, GPtrArray *strings, GError **error)
{
  for (guint i = 0; i < plumb_json_get_length (array); i++)
    g_ptr_array_add (strings, g_strdup (plumb_json_string_at (array, i, error)));
}

gboolean
plumb_json_check (GError *failure, GError **error)
{
  if (failure != NULL)
    g_propagate_error (error, failure);

  return failure == NULL;
}
