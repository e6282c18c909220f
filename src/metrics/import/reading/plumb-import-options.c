/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/reading/plumb-import-options.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "io/plumb-csv.h"

#define OPEN_VALUE "auto"

typedef struct
{
  char *path;
  PlumbChoice choice;
  char *value;
} FileChoice;

const char *const plumb_choice_names[] = {
  "",      "encoding",    "separator", "decimal", "zone", "date-order",
  "epoch", "time-column", "labels",    "repeats", NULL,
};
const char *const plumb_separator_names[] = { OPEN_VALUE, "comma", "semicolon", "tab",
                                              "bar",      "space", NULL };
const char *const plumb_repeats_names[] = { OPEN_VALUE, "spread", "mean", "last", NULL };

/* By plumb_separator_names. */
static const char separators[] = { 0, ',', ';', '\t', '|', ' ' };

static void
clear_file_choice (FileChoice *choice)
{
  g_free (choice->path);
  g_free (choice->value);
}

static void
add_file_choice (PlumbImportOptions *self, const char *path, PlumbChoice choice, const char *value)
{
  FileChoice entry = { g_strdup (path), choice, g_strdup (value) };

  g_array_append_val (self->file_choices, entry);
}

static void
copy_selection (PlumbImportOptions *self, const PlumbImportOptions *original)
{
  GHashTableIter iter;
  gpointer name, unit;

  for (guint i = 0; i < original->included->len; i++)
    g_ptr_array_add (self->included, g_strdup (original->included->pdata[i]));
  for (guint i = 0; i < original->excluded->len; i++)
    g_ptr_array_add (self->excluded, g_strdup (original->excluded->pdata[i]));

  g_hash_table_iter_init (&iter, original->left_out);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    g_hash_table_add (self->left_out, g_strdup (name));

  g_hash_table_iter_init (&iter, original->units);
  while (g_hash_table_iter_next (&iter, &name, &unit))
    g_hash_table_insert (self->units, g_strdup (name), g_strdup (unit));
}

PlumbImportOptions *
plumb_import_options_new (const PlumbImportOptions *original)
{
  PlumbImportOptions *self = g_new0 (PlumbImportOptions, 1);

  if (original != NULL)
    *self = *original;

  self->encoding = g_strdup (self->encoding);
  self->time_column = g_strdup (self->time_column);
  self->labels = g_strdupv (self->labels);
  if (self->time.zone != NULL)
    g_time_zone_ref (self->time.zone);

  self->included = g_ptr_array_new_with_free_func (g_free);
  self->excluded = g_ptr_array_new_with_free_func (g_free);
  self->left_out = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->units = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->file_choices = g_array_new (FALSE, FALSE, sizeof (FileChoice));
  g_array_set_clear_func (self->file_choices, (GDestroyNotify) clear_file_choice);

  if (original == NULL)
    return self;

  copy_selection (self, original);
  for (guint i = 0; i < original->file_choices->len; i++)
    {
      const FileChoice *entry = &g_array_index (original->file_choices, FileChoice, i);

      add_file_choice (self, entry->path, entry->choice, entry->value);
    }

  return self;
}

PlumbImportOptions *
plumb_import_options_new_for_file (const PlumbImportOptions *original, const char *path)
{
  PlumbImportOptions *self = plumb_import_options_new (original);

  for (guint i = 0; i < self->file_choices->len; i++)
    {
      const FileChoice *entry = &g_array_index (self->file_choices, FileChoice, i);
      g_autofree char *chosen = g_canonicalize_filename (entry->path, NULL);
      g_autofree char *given = g_canonicalize_filename (path, NULL);

      if (g_str_equal (chosen, given))
        plumb_import_options_set (self, NULL, entry->choice, entry->value, NULL);
    }

  return self;
}

void
plumb_import_options_free (PlumbImportOptions *self)
{
  g_free (self->encoding);
  g_free (self->time_column);
  g_strfreev (self->labels);
  g_clear_pointer (&self->time.zone, g_time_zone_unref);
  g_ptr_array_unref (self->included);
  g_ptr_array_unref (self->excluded);
  g_hash_table_unref (self->left_out);
  g_hash_table_unref (self->units);
  g_array_unref (self->file_choices);
  g_free (self);
}

static gboolean
find_name (const char *const *names, const char *value, guint *index, GError **error)
{
  g_autofree char *list = NULL;

  for (guint i = 0; names[i] != NULL; i++)
    if (g_ascii_strcasecmp (names[i], value) == 0)
      {
        *index = i;
        return TRUE;
      }

  list = g_strjoinv (", ", (GStrv) names);
  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("“%s” is not one of %s"), value, list);
  return FALSE;
}

static gboolean
set_separator (PlumbImportOptions *self, const char *value, GError **error)
{
  guint index;

  if (strlen (value) == 1 && memchr (separators, *value, sizeof separators) != NULL)
    self->separator = *value;
  else if (find_name (plumb_separator_names, value, &index, error))
    self->separator = separators[index];
  else
    return FALSE;

  return TRUE;
}

static GStrv
split_labels (const char *value)
{
  g_autoptr (PlumbCsvReader) reader = plumb_csv_reader_new (value, strlen (value), ',');
  const PlumbCsvRecord *record = plumb_csv_reader_next (reader, NULL);
  g_autoptr (GStrvBuilder) labels = g_strv_builder_new ();

  if (record != NULL && !g_str_equal (value, PLUMB_NO_COLUMN))
    for (guint i = 0; i < record->n_fields; i++)
      g_strv_builder_add (labels, record->fields[i].text);

  return g_strv_builder_end (labels);
}

static gboolean
set_choice (PlumbImportOptions *self, PlumbChoice choice, const char *value, GError **error)
{
  gboolean is_open = *value == '\0' || g_str_equal (value, OPEN_VALUE);

  switch (choice)
    {
    case PLUMB_CHOICE_ENCODING:
      g_free (self->encoding);
      self->encoding = is_open ? NULL : g_strdup (value);
      return TRUE;
    case PLUMB_CHOICE_SEPARATOR:
      return set_separator (self, value, error);
    case PLUMB_CHOICE_DECIMAL:
      return find_name (plumb_decimal_mark_names, value, &self->decimal_mark, error);
    case PLUMB_CHOICE_ZONE:
      g_clear_pointer (&self->time.zone, g_time_zone_unref);
      return is_open || (self->time.zone = plumb_time_zone_parse (value, error)) != NULL;
    case PLUMB_CHOICE_DATE_ORDER:
      return find_name (plumb_date_order_names, value, &self->time.date_order, error);
    case PLUMB_CHOICE_EPOCH:
      return find_name (plumb_epoch_unit_names, value, &self->time.epoch_unit, error);
    case PLUMB_CHOICE_TIME_COLUMN:
      g_free (self->time_column);
      self->time_column = is_open ? NULL : g_strdup (value);
      return TRUE;
    case PLUMB_CHOICE_LABELS:
      g_strfreev (self->labels);
      self->labels = is_open ? NULL : split_labels (value);
      return TRUE;
    case PLUMB_CHOICE_REPEATS:
      return find_name (plumb_repeats_names, value, &self->repeats, error);
    default:
      g_return_val_if_reached (FALSE);
    }
}

gboolean
plumb_import_options_set (PlumbImportOptions *self,
                          const char *path,
                          PlumbChoice choice,
                          const char *value,
                          GError **error)
{
  g_autoptr (PlumbImportOptions) trial = plumb_import_options_new (NULL);

  if (!set_choice (trial, choice, value, error))
    return FALSE;

  if (path != NULL)
    add_file_choice (self, path, choice, value);
  else
    set_choice (self, choice, value, NULL);

  return TRUE;
}

static char *
get_name (const char *const *names, guint index)
{
  return index > 0 ? g_strdup (names[index]) : NULL;
}

char *
plumb_import_options_get (const PlumbImportOptions *self, PlumbChoice choice)
{
  const char *separator = memchr (separators, self->separator, sizeof separators);

  switch (choice)
    {
    case PLUMB_CHOICE_ENCODING:
      return g_strdup (self->encoding);
    case PLUMB_CHOICE_SEPARATOR:
      return separator != NULL ? get_name (plumb_separator_names, separator - separators) : NULL;
    case PLUMB_CHOICE_DECIMAL:
      return get_name (plumb_decimal_mark_names, self->decimal_mark);
    case PLUMB_CHOICE_ZONE:
      return self->time.zone != NULL ? g_strdup (g_time_zone_get_identifier (self->time.zone))
                                     : NULL;
    case PLUMB_CHOICE_DATE_ORDER:
      return get_name (plumb_date_order_names, self->time.date_order);
    case PLUMB_CHOICE_EPOCH:
      return get_name (plumb_epoch_unit_names, self->time.epoch_unit);
    case PLUMB_CHOICE_TIME_COLUMN:
      return g_strdup (self->time_column);
    case PLUMB_CHOICE_LABELS:
      if (self->labels == NULL)
        return NULL;
      return *self->labels != NULL ? g_strjoinv (",", self->labels) : g_strdup (PLUMB_NO_COLUMN);
    case PLUMB_CHOICE_REPEATS:
      return get_name (plumb_repeats_names, self->repeats);
    default:
      g_return_val_if_reached (NULL);
    }
}

static gboolean
matches_any (const GPtrArray *patterns, const char *metric)
{
  for (guint i = 0; i < patterns->len; i++)
    if (g_pattern_match_simple (patterns->pdata[i], metric))
      return TRUE;

  return FALSE;
}

gboolean
plumb_import_options_wants (const PlumbImportOptions *self, const char *metric)
{
  return (self->included->len == 0 || matches_any (self->included, metric))
         && !matches_any (self->excluded, metric)
         && (g_hash_table_size (self->left_out) == 0
             || !g_hash_table_contains (self->left_out, metric));
}
