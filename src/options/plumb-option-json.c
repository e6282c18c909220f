/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "options/plumb-option-json.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"

static void
save_option (const PlumbOption *option, gconstpointer values, PlumbJsonWriter *json)
{
  g_autofree char *text = plumb_option_format (option, values);
  GStrv items;

  switch (text != NULL ? option->type->stored_as : PLUMB_STORED_AS_STRING)
    {
    case PLUMB_STORED_AS_BOOLEAN:
      plumb_json_add_boolean (json, option->key, g_str_equal (text, "true"));
      break;
    case PLUMB_STORED_AS_INTEGER:
      plumb_json_add_int (json, option->key, g_ascii_strtoll (text, NULL, 10));
      break;
    case PLUMB_STORED_AS_NUMBER:
      plumb_json_add_double (json, option->key, g_ascii_strtod (text, NULL));
      break;
    case PLUMB_STORED_AS_STRINGS:
      items = G_STRUCT_MEMBER (GStrv, values, option->offset);
      plumb_json_add_strings (json, option->key, (const char *const *) items,
                              g_strv_length (items));
      break;
    case PLUMB_STORED_AS_STRING:
    default:
      plumb_json_add_string (json, option->key, text);
    }
}

void
plumb_options_save (const PlumbOptionSet *set, gconstpointer values, PlumbJsonWriter *json)
{
  for (const PlumbOption *option = set->options; option->key != NULL; option++)
    save_option (option, values, json);
}

/* The member of @object as it would be typed: one text, or one for each item of a list. */
static GPtrArray *
read_texts (const PlumbOption *option, JsonObject *object, GError **error)
{
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);
  const char *key = option->key;
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  switch (option->type->stored_as)
    {
    case PLUMB_STORED_AS_BOOLEAN:
      g_ptr_array_add (texts,
                       g_strdup (plumb_json_get_boolean (object, key, error) ? "true" : "false"));
      break;
    case PLUMB_STORED_AS_INTEGER:
    case PLUMB_STORED_AS_NUMBER:
      g_ascii_dtostr (number, sizeof number, plumb_json_get_double (object, key, error));
      g_ptr_array_add (texts, g_strdup (number));
      break;
    case PLUMB_STORED_AS_STRINGS:
      plumb_json_copy_strings (plumb_json_get_array (object, key, error), texts, error);
      break;
    case PLUMB_STORED_AS_STRING:
    default:
      g_ptr_array_add (texts, g_strdup (plumb_json_get_string (object, key, error)));
    }

  return texts;
}

static gboolean
load_option (const PlumbOption *option, gpointer values, JsonObject *object, GError **error)
{
  JsonNode *node = json_object_get_member (object, option->key);
  g_autoptr (GPtrArray) texts = NULL;
  GError *failure = NULL;

  if (node == NULL || JSON_NODE_HOLDS_NULL (node))
    return TRUE;

  texts = read_texts (option, object, &failure);
  for (guint i = 0; i < texts->len && failure == NULL; i++)
    if (!plumb_option_parse (option, values, texts->pdata[i], NULL, &failure))
      g_prefix_error (&failure, "%s: ", option->key);

  return plumb_json_check (failure, error);
}

static gboolean
check_keys (const PlumbOptionSet *set,
            JsonObject *object,
            const char *const *other_keys,
            GError **error)
{
  g_autoptr (GList) keys = json_object_get_members (object);

  for (const GList *key = keys; key != NULL; key = key->next)
    if (plumb_option_set_find (set, key->data) == NULL
        && (other_keys == NULL || !g_strv_contains (other_keys, key->data)))
      {
        g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_NEWER_VERSION,
                     _ ("The option “%.60s” needs a newer Plumbline"), (const char *) key->data);
        return FALSE;
      }

  return TRUE;
}

gboolean
plumb_options_load (const PlumbOptionSet *set,
                    gpointer values,
                    JsonObject *object,
                    const char *const *other_keys,
                    GError **error)
{
  g_autoptr (GError) cause = NULL;
  gboolean is_sound = check_keys (set, object, other_keys, &cause);

  for (const PlumbOption *option = set->options; is_sound && option->key != NULL; option++)
    is_sound = load_option (option, values, object, &cause);

  if (is_sound)
    return TRUE;

  /* The new error carries no option, since none that the user could give would mend the file. */
  g_set_error_literal (error, cause->domain, cause->code, cause->message);

  return FALSE;
}
