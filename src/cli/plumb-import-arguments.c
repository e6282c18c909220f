/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-import-arguments.h"

#include <glib/gi18n.h>

#include "cli/plumb-command.h"

/* FILE=VALUE is for one file. A column's name may hold "=" too, so the file has to exist. */
static gboolean
parse_choice (const char *option, const char *value, gpointer user_data, GError **error)
{
  const char *sign = strrchr (value, '=');
  g_autofree char *path = sign != NULL ? g_strndup (value, sign - value) : NULL;
  PlumbChoice choice = PLUMB_CHOICE_ENCODING;

  while (!g_str_equal (option + strlen ("--"), plumb_choice_names[choice]))
    choice++;

  if (path != NULL && (g_str_equal (path, "-") || g_file_test (path, G_FILE_TEST_EXISTS)))
    value = sign + 1;
  else
    g_clear_pointer (&path, g_free);

  if (plumb_import_options_set (user_data, path, choice, value, error))
    return TRUE;

  g_prefix_error (error, "%s: ", option);
  return FALSE;
}

static gboolean
parse_pattern (const char *option, const char *value, gpointer user_data, GError **error)
{
  PlumbImportOptions *options = user_data;

  g_ptr_array_add (g_str_equal (option, "--include") ? options->included : options->excluded,
                   g_utf8_make_valid (value, -1));
  return TRUE;
}

static gboolean
parse_unit (const char *option, const char *value, gpointer user_data, GError **error)
{
  PlumbImportOptions *options = user_data;
  const char *unit;
  char *name = plumb_command_split_assignment (value, &unit, error);

  if (name != NULL)
    g_hash_table_insert (options->units, name, g_utf8_make_valid (unit, -1));

  return name != NULL;
}

/* As file names, values arrive unconverted: like the names in a file, they are UTF-8 in any locale.
 */
#define CALLBACK(parse) 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, parse

/* clang-format off */
static const GOptionEntry entries[] = {
  { "include", CALLBACK (parse_pattern),
    N_("Read only metrics that match, with * and ?"), N_("PATTERN") },
  { "exclude", CALLBACK (parse_pattern), N_("Leave out metrics that match"), N_("PATTERN") },
  { "unit", CALLBACK (parse_unit), N_("The unit that a metric’s values are in"), N_("NAME=UNIT") },
  { "zone", CALLBACK (parse_choice), N_("The zone of times that name none"), N_("ZONE") },
  { "date-order", CALLBACK (parse_choice), N_("The order of day, month and year"), "dmy|mdy|ymd" },
  { "epoch", CALLBACK (parse_choice), N_("What a time that is a number counts"),
    "s|ms|us|ns|days" },
  { "decimal", CALLBACK (parse_choice), N_("The decimal mark"), "point|comma" },
  { "separator", CALLBACK (parse_choice), N_("comma, semicolon, tab, bar or space"), N_("NAME") },
  { "encoding", CALLBACK (parse_choice), N_("The text encoding, such as UTF-8"), N_("NAME") },
  { "time-column", CALLBACK (parse_choice), N_("The column of times, or “none”"), N_("COLUMN") },
  { "labels", CALLBACK (parse_choice),
    N_("The columns that tell series apart, or “none”"), N_("COLUMN,…") },
  { "repeats", CALLBACK (parse_choice),
    N_("What to do with several values at one time"), "spread|mean|last" },
  G_OPTION_ENTRY_NULL,
};
/* clang-format on */

GOptionGroup *
plumb_import_arguments_new_group (PlumbImportOptions *options)
{
  GOptionGroup *group = g_option_group_new (
      "reading", _ ("Reading Options (FILE=VALUE applies a value to one file):"),
      _ ("Show the options for reading files"), options, NULL);

  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_group_add_entries (group, entries);

  return group;
}

PlumbSamples *
plumb_import_arguments_read (const char *const *paths,
                             const PlumbImportOptions *options,
                             GError **error)
{
  PlumbSamples *samples = plumb_import (paths, options, plumb_command_get_monitor (), error);

  for (guint i = 0; samples != NULL && i < samples->notes->len; i++)
    plumb_command_note ("%s", (const char *) samples->notes->pdata[i]);

  return samples;
}
