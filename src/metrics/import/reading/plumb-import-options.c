/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/reading/plumb-import-options.h"

#include <glib/gi18n.h>

#include "options/plumb-option-types.h"
#include "base/plumb-error.h"

#define OPEN_VALUE "auto"

typedef struct
{
  char *path;
  const PlumbOption *option;
  char *value;
} FileChoice;

static const PlumbOption options[PLUMB_N_IMPORT_OPTIONS + 1] = {
  [PLUMB_IMPORT_OPTION_INCLUDE] = {
    PLUMB_OPTION ("include", texts, PlumbImportOptions, included),
    .help = N_ ("Read only metrics that match, with * and ?"),
  },
  [PLUMB_IMPORT_OPTION_EXCLUDE] = {
    PLUMB_OPTION ("exclude", texts, PlumbImportOptions, excluded),
    .help = N_ ("Leave out metrics that match"),
  },
  [PLUMB_IMPORT_OPTION_UNIT] = {
    PLUMB_OPTION ("unit", units, PlumbImportOptions, units),
    .help = N_ ("The unit that a metric’s values are in"),
  },
  [PLUMB_IMPORT_OPTION_ZONE] = {
    PLUMB_OPTION ("zone", zone, PlumbImportOptions, time.zone),
    .help = N_ ("The zone of times that name none"),
    .placeholder = N_ ("[FILE=]ZONE"),
    .is_per_file = TRUE,
    .label = N_ ("Time Zone"),
    .tooltip = N_ ("Such as UTC, +05:30 or Europe/Berlin"),
    .question = N_ ("Which Time Zone Is It In?"),
  },
  [PLUMB_IMPORT_OPTION_DATE_ORDER] = {
    PLUMB_OPTION ("date-order", choice, PlumbImportOptions, time.date_order),
    .choices = plumb_date_order_names,
    .choice_labels = PLUMB_STRINGS (N_ ("Automatic"), N_ ("Day First"), N_ ("Month First"), N_ ("Year First")),
    .help = N_ ("The order of day, month and year"),
    .is_per_file = TRUE,
    .label = N_ ("Date Order"),
    .tooltip = N_ ("The order of day, month and year"),
    .question = N_ ("Which Comes First in Its Dates?"),
  },
  [PLUMB_IMPORT_OPTION_EPOCH] = {
    PLUMB_OPTION ("epoch", choice, PlumbImportOptions, time.epoch_unit),
    .choices = plumb_epoch_unit_names,
    .choice_labels = PLUMB_STRINGS (N_ ("Automatic"), N_ ("Seconds"), N_ ("Milliseconds"), N_ ("Microseconds"), N_ ("Nanoseconds"), N_ ("Days")),
    .help = N_ ("What a time that is a number counts"),
    .is_per_file = TRUE,
    .label = N_ ("Unit of Times"),
    .tooltip = N_ ("The unit of times that are plain numbers"),
    .question = N_ ("What Do Its Times Count?"),
  },
  [PLUMB_IMPORT_OPTION_TIME_COLUMN] = {
    PLUMB_OPTION ("time-column", text, PlumbImportOptions, time_column),
    .choices = PLUMB_STRINGS ("", PLUMB_NO_COLUMN),
    .choice_labels = PLUMB_STRINGS (N_ ("Automatic"), N_ ("None")),
    .help = N_ ("The column of times, or “none”"),
    .placeholder = N_ ("COLUMN"),
    .is_per_file = TRUE,
    .label = N_ ("Time Column"),
    .tooltip = N_ ("Without one, the rows are taken as evenly spaced"),
    .question = N_ ("Which Column Has the Times?"),
  },
  [PLUMB_IMPORT_OPTION_LABELS] = {
    PLUMB_OPTION ("labels", columns, PlumbImportOptions, labels),
    .help = N_ ("The columns that tell series apart, or “none”"),
    .is_per_file = TRUE,
    .label = N_ ("Label Columns"),
    .tooltip = N_ ("The columns that tell series apart, with commas between them, or “none”"),
    .question = N_ ("Which Columns Tell Series Apart?"),
  },
  [PLUMB_IMPORT_OPTION_REPEATS] = {
    PLUMB_OPTION ("repeats", choice, PlumbImportOptions, repeats),
    .choices = PLUMB_STRINGS (OPEN_VALUE, "spread", "mean", "last"),
    .choice_labels = PLUMB_STRINGS (N_ ("Automatic"), N_ ("Spread Evenly"), N_ ("Average"), N_ ("Keep the Last")),
    .help = N_ ("What to do with several values at one time"),
    .is_per_file = TRUE,
    .label = N_ ("Repeated Times"),
    .tooltip = N_ ("What to do where a metric has several values at one time"),
    .question = N_ ("What Should Become of Repeated Times?"),
  },
  [PLUMB_IMPORT_OPTION_DECIMAL] = {
    PLUMB_OPTION ("decimal", choice, PlumbImportOptions, decimal_mark),
    .choices = plumb_decimal_mark_names,
    .choice_labels = PLUMB_STRINGS (N_ ("Automatic"), N_ ("Point (1,234.5)"), N_ ("Comma (1.234,5)")),
    .help = N_ ("The decimal mark"),
    .is_per_file = TRUE,
    .label = N_ ("Decimal Mark"),
    .tooltip = N_ ("The other mark is taken to set off thousands"),
    .question = N_ ("Which Is the Decimal Mark?"),
  },
  [PLUMB_IMPORT_OPTION_SEPARATOR] = {
    PLUMB_OPTION ("separator", separator, PlumbImportOptions, separator),
    .choices = PLUMB_STRINGS (OPEN_VALUE, "comma", "semicolon", "tab", "bar", "space"),
    .choice_labels = PLUMB_STRINGS (N_ ("Automatic"), N_ ("Comma"), N_ ("Semicolon"), N_ ("Tab"), N_ ("Bar"), N_ ("Spaces")),
    .help = N_ ("comma, semicolon, tab, bar or space"),
    .is_per_file = TRUE,
    .label = N_ ("Separator"),
    .tooltip = N_ ("The character between cells"),
    .question = N_ ("What Separates the Cells?"),
  },
  [PLUMB_IMPORT_OPTION_ENCODING] = {
    PLUMB_OPTION ("encoding", text, PlumbImportOptions, encoding),
    .help = N_ ("The text encoding, such as UTF-8"),
    .is_per_file = TRUE,
    .label = N_ ("Text Encoding"),
    .tooltip = N_ ("Such as UTF-8, UTF-16LE or WINDOWS-1252"),
    .question = N_ ("Which Text Encoding Does It Have?"),
  },
};

const PlumbOptionSet plumb_import_option_set = { options, sizeof (PlumbImportOptions) };

const PlumbOption *
plumb_import_option_find_question (const GError *error)
{
  const PlumbErrorOption *carried = plumb_error_get_option (error, 0);
  const PlumbOption *option =
      carried != NULL ? plumb_option_set_find (&plumb_import_option_set, carried->key) : NULL;

  return option != NULL && option->question != NULL ? option : NULL;
}

static void
clear_file_choice (FileChoice *choice)
{
  g_free (choice->path);
  g_free (choice->value);
}

static void
add_file_choice (PlumbImportOptions *self,
                 const char *path,
                 const PlumbOption *option,
                 const char *value)
{
  FileChoice entry = { g_strdup (path), option, g_strdup (value) };

  g_array_append_val (self->file_choices, entry);
}

PlumbImportOptions *
plumb_import_options_new (const PlumbImportOptions *original)
{
  PlumbImportOptions *self = g_new (PlumbImportOptions, 1);
  GHashTableIter iter;
  gpointer name;

  plumb_options_init (&plumb_import_option_set, self, original);
  self->left_out = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->file_choices = g_array_new (FALSE, FALSE, sizeof (FileChoice));
  g_array_set_clear_func (self->file_choices, (GDestroyNotify) clear_file_choice);

  if (original == NULL)
    return self;

  g_hash_table_iter_init (&iter, original->left_out);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    g_hash_table_add (self->left_out, g_strdup (name));

  for (guint i = 0; i < original->file_choices->len; i++)
    {
      const FileChoice *entry = &g_array_index (original->file_choices, FileChoice, i);

      add_file_choice (self, entry->path, entry->option, entry->value);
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
        plumb_import_options_set (self, NULL, entry->option, entry->value, NULL);
    }

  return self;
}

void
plumb_import_options_free (PlumbImportOptions *self)
{
  plumb_options_clear (&plumb_import_option_set, self);
  g_hash_table_unref (self->left_out);
  g_array_unref (self->file_choices);
  g_free (self);
}

gboolean
plumb_import_options_set (PlumbImportOptions *self,
                          const char *path,
                          const PlumbOption *option,
                          const char *value,
                          GError **error)
{
  /* A value for one file is only tried for now. */
  g_autoptr (PlumbImportOptions) trial = path != NULL ? plumb_import_options_new (NULL) : NULL;
  gboolean is_open = value == NULL || *value == '\0' || g_str_equal (value, OPEN_VALUE);

  if (!plumb_option_parse (option, trial != NULL ? trial : self, is_open ? NULL : value, NULL,
                           error))
    return FALSE;

  if (path != NULL)
    add_file_choice (self, path, option, value);

  return TRUE;
}

static gboolean
matches_any (GStrv patterns, const char *metric)
{
  for (guint i = 0; patterns[i] != NULL; i++)
    if (g_pattern_match_simple (patterns[i], metric))
      return TRUE;

  return FALSE;
}

gboolean
plumb_import_options_wants (const PlumbImportOptions *self, const char *metric)
{
  return (*self->included == NULL || matches_any (self->included, metric))
         && !matches_any (self->excluded, metric)
         && (g_hash_table_size (self->left_out) == 0
             || !g_hash_table_contains (self->left_out, metric));
}
