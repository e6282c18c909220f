/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/reading/plumb-import-option-types.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "io/plumb-csv.h"

/* In the order of the option's choices. */
static const char separators[] = { 0, ',', ';', '\t', '|', ' ' };

static gboolean
parse_separator (const PlumbOption *option,
                 const char *text,
                 const PlumbTimeFormat *clock,
                 gpointer member,
                 GError **error)
{
  guint index = 0;

  if (text != NULL && strlen (text) == 1 && memchr (separators, *text, sizeof separators) != NULL)
    *(char *) member = *text;
  else if (text == NULL || plumb_option_find_choice (option->choices, text, &index, error))
    *(char *) member = separators[index];
  else
    return FALSE;

  return TRUE;
}

static char *
format_separator (const PlumbOption *option, gconstpointer member)
{
  const char *found = memchr (separators, *(const char *) member, sizeof separators);

  return found != NULL && found != separators ? g_strdup (option->choices[found - separators])
                                              : NULL;
}

static gboolean
parse_zone (const PlumbOption *option,
            const char *text,
            const PlumbTimeFormat *clock,
            gpointer member,
            GError **error)
{
  GTimeZone **zone = member;
  GTimeZone *parsed = text != NULL ? plumb_time_zone_parse (text, error) : NULL;

  if (text != NULL && parsed == NULL)
    return FALSE;

  g_clear_pointer (zone, g_time_zone_unref);
  *zone = parsed;
  return TRUE;
}

static char *
format_zone (const PlumbOption *option, gconstpointer member)
{
  GTimeZone *zone = *(GTimeZone *const *) member;

  return zone != NULL ? g_strdup (g_time_zone_get_identifier (zone)) : NULL;
}

static GStrv
split_columns (const char *text)
{
  g_autoptr (PlumbCsvReader) reader = plumb_csv_reader_new (text, strlen (text), ',');
  const PlumbCsvRecord *record = plumb_csv_reader_next (reader, NULL);
  g_autoptr (GStrvBuilder) columns = g_strv_builder_new ();

  if (record != NULL && !g_str_equal (text, PLUMB_NO_COLUMN))
    for (guint i = 0; i < record->n_fields; i++)
      g_strv_builder_add (columns, record->fields[i].text);

  return g_strv_builder_end (columns);
}

static gboolean
parse_columns (const PlumbOption *option,
               const char *text,
               const PlumbTimeFormat *clock,
               gpointer member,
               GError **error)
{
  GStrv *columns = member;

  g_strfreev (*columns);
  *columns = text != NULL ? split_columns (text) : NULL;
  return TRUE;
}

static char *
format_columns (const PlumbOption *option, gconstpointer member)
{
  GStrv columns = *(const GStrv *) member;

  if (columns == NULL)
    return NULL;

  return *columns != NULL ? g_strjoinv (",", columns) : g_strdup (PLUMB_NO_COLUMN);
}

/* A NULL @original gives an empty table. Both its keys and its values are strings. */
static GHashTable *
copy_table (GHashTable *original)
{
  GHashTable *table = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  GHashTableIter iter;
  gpointer name, value;

  if (original == NULL)
    return table;

  g_hash_table_iter_init (&iter, original);
  while (g_hash_table_iter_next (&iter, &name, &value))
    g_hash_table_insert (table, g_strdup (name), g_strdup (value));

  return table;
}

/* NAME=UNIT is split at the last "=", since names can hold one. */
static gboolean
parse_unit (const PlumbOption *option,
            const char *text,
            const PlumbTimeFormat *clock,
            gpointer member,
            GError **error)
{
  GHashTable **units = member;
  const char *sign = text != NULL ? strrchr (text, '=') : NULL;

  if (text != NULL && (sign == NULL || sign == text))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("“%s” is not of the form NAME=VALUE"), text);
      return FALSE;
    }

  if (*units == NULL)
    *units = copy_table (NULL);

  if (sign == NULL)
    g_hash_table_remove_all (*units);
  else
    g_hash_table_insert (*units, g_strndup (text, sign - text), g_utf8_make_valid (sign + 1, -1));

  return TRUE;
}

static char *
format_units (const PlumbOption *option, gconstpointer member)
{
  GHashTable *units = *(GHashTable *const *) member;
  g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (units), (GCompareFunc) strcmp);
  GString *text = g_string_new (NULL);

  for (const GList *name = names; name != NULL; name = name->next)
    g_string_append_printf (text, "%s%s=%s", name != names ? "\n" : "", (const char *) name->data,
                            (const char *) g_hash_table_lookup (units, name->data));

  return g_string_free (text, names == NULL);
}

const PlumbOptionType plumb_option_type_separator = {
  .placeholder = N_ ("NAME"),
  .parse = parse_separator,
  .format = format_separator,
};

const PlumbOptionType plumb_option_type_zone = {
  .parse = parse_zone,
  .format = format_zone,
  .copy = (GBoxedCopyFunc) g_time_zone_ref,
  .free = (GDestroyNotify) g_time_zone_unref,
};

const PlumbOptionType plumb_option_type_columns = {
  .placeholder = N_ ("COLUMN,…"),
  .parse = parse_columns,
  .format = format_columns,
  .copy = (GBoxedCopyFunc) g_strdupv,
  .free = (GDestroyNotify) g_strfreev,
};

const PlumbOptionType plumb_option_type_units = {
  .placeholder = N_ ("NAME=UNIT"),
  .is_repeatable = TRUE,
  .parse = parse_unit,
  .format = format_units,
  .copy = (GBoxedCopyFunc) copy_table,
  .free = (GDestroyNotify) g_hash_table_unref,
};
