/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-import-arguments.h"

#include <glib/gi18n.h>

#include "cli/plumb-command.h"
#include "cli/plumb-option-arguments.h"

typedef struct
{
  PlumbOptionArguments *typed;
  PlumbImportOptions *options;
} Group;

static void
group_free (Group *self)
{
  plumb_option_arguments_free (self->typed);
  g_free (self);
}

/* FILE=VALUE is for one file. A column's name may hold "=" too, so the file has to exist. */
static gboolean
apply_value (PlumbImportOptions *options,
             const PlumbOption *option,
             const char *value,
             GError **error)
{
  const char *sign = strrchr (value, '=');
  g_autofree char *path = sign != NULL ? g_strndup (value, sign - value) : NULL;

  if (path != NULL && (g_str_equal (path, "-") || g_file_test (path, G_FILE_TEST_EXISTS)))
    value = sign + 1;
  else
    g_clear_pointer (&path, g_free);

  return plumb_import_options_set (options, path, option, value, error)
         || plumb_option_arguments_refuse (option->key, error);
}

static gboolean
on_parsed (GOptionContext *context, GOptionGroup *group, gpointer user_data, GError **error)
{
  const Group *self = user_data;

  for (const PlumbOption *option = plumb_import_option_set.options; option->key != NULL; option++)
    {
      const char *const *values = plumb_option_arguments_get (self->typed, option->key);

      for (; option->is_per_file && values != NULL && *values != NULL; values++)
        if (!apply_value (self->options, option, *values, error))
          return FALSE;
    }

  return plumb_option_arguments_apply (self->typed, self->options, NULL, error);
}

GOptionGroup *
plumb_import_arguments_new_group (PlumbImportOptions *options)
{
  Group *self = g_new (Group, 1);
  GOptionGroup *group = g_option_group_new (
      "reading", _ ("Reading Options (FILE=VALUE applies a value to one file):"),
      _ ("Show the options for reading files"), self, (GDestroyNotify) group_free);

  *self = (Group){ plumb_option_arguments_new (&plumb_import_option_set), options };
  g_option_group_set_parse_hooks (group, NULL, on_parsed);
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_group_add_entries (group, plumb_option_arguments_get_entries (self->typed));

  return group;
}

/* Leaves out what was said when @base, which may be NULL, was read. */
static void
print_notes (const PlumbSamples *samples, const PlumbSamples *base)
{
  for (guint i = 0; i < samples->notes->len; i++)
    if (base == NULL
        || !g_ptr_array_find_with_equal_func (base->notes, samples->notes->pdata[i], g_str_equal,
                                              NULL))
      plumb_command_note ("%s", (const char *) samples->notes->pdata[i]);

  if (samples->doubted_option != NULL)
    plumb_option_arguments_advise (&(PlumbErrorOption){ samples->doubted_option }, FALSE);
}

gboolean
plumb_import_arguments_add_to (PlumbImported *imported,
                               const PlumbImported *base,
                               const char *const *paths,
                               const PlumbImportOptions *options,
                               GError **error)
{
  if (!plumb_cluster_import (imported, base, paths, options, plumb_command_get_monitor (), error))
    return FALSE;

  print_notes (imported->samples, base->samples);

  return TRUE;
}

PlumbSamples *
plumb_import_arguments_read (const char *const *paths,
                             const PlumbImportOptions *options,
                             GError **error)
{
  g_auto (PlumbImported) imported = { 0 };

  plumb_import_arguments_add_to (&imported, &(PlumbImported){ 0 }, paths, options, error);

  return g_steal_pointer (&imported.samples);
}
