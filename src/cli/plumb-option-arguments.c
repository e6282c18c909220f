/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-option-arguments.h"

#include <glib/gi18n.h>

#include "cli/plumb-command.h"
#include "options/plumb-option-types.h"

typedef struct
{
  GStrv texts;
  gboolean is_flagged;
} Typed;

struct _PlumbOptionArguments
{
  const PlumbOptionSet *set;
  guint n_options;
  Typed *typed; /* One for each option of the set. */
  GOptionEntry *entries;
  GPtrArray *strings; /* Those that the entries point to. */
};

/* The sets of the one command that this process runs. Advice is given after the command has
 * returned, when its arguments are gone. */
static GSList *offered_sets;

static char *
describe_value (const PlumbOption *option)
{
  const PlumbOptionType *type = option->type;

  if (option->placeholder != NULL)
    return g_strdup (_ (option->placeholder));

  /* The first choice of an option that starts open is no answer. */
  if (type == &plumb_option_type_choice)
    return g_strjoinv ("|", (GStrv) option->choices + (option->initial == NULL));

  if (option->initial != NULL
      && (type == &plumb_option_type_count || type == &plumb_option_type_number))
    return g_strdup (option->initial);

  return type->placeholder != NULL ? g_strdup (_ (type->placeholder)) : NULL;
}

static char *
describe (const PlumbOption *option)
{
  if (option->type == &plumb_option_type_duration && option->initial != NULL)
    return g_strdup_printf (_ ("%s (default: %s)"), _ (option->help), option->initial);

  return g_strdup (_ (option->help));
}

/* As file names, values arrive unconverted: like the names in a file, they are UTF-8 in any
 * locale. */
static GOptionEntry
make_entry (PlumbOptionArguments *self, const PlumbOption *option, Typed *typed)
{
  gboolean is_flag = option->type == &plumb_option_type_flag;
  char *description = describe (option);
  char *value = describe_value (option);

  g_ptr_array_add (self->strings, description);
  g_ptr_array_add (self->strings, value);

  return (GOptionEntry){
    .long_name = option->key,
    .short_name = option->short_name,
    .arg = is_flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
    .arg_data = is_flag ? (gpointer) &typed->is_flagged : &typed->texts,
    .description = description,
    .arg_description = value,
  };
}

PlumbOptionArguments *
plumb_option_arguments_new (const PlumbOptionSet *set)
{
  PlumbOptionArguments *self = g_new0 (PlumbOptionArguments, 1);
  guint n_entries = 0;

  while (set->options[self->n_options].key != NULL)
    self->n_options++;

  self->set = set;
  self->typed = g_new0 (Typed, self->n_options + 1);
  self->entries = g_new0 (GOptionEntry, self->n_options + 1);
  self->strings = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->n_options; i++)
    if (set->options[i].help != NULL)
      self->entries[n_entries++] = make_entry (self, &set->options[i], &self->typed[i]);

  offered_sets = g_slist_prepend (offered_sets, (gpointer) set);

  return self;
}

PlumbOptionArguments *
plumb_option_arguments_add (GOptionContext *context, const PlumbOptionSet *set)
{
  PlumbOptionArguments *self = plumb_option_arguments_new (set);

  g_option_context_add_main_entries (context, self->entries, GETTEXT_PACKAGE);

  return self;
}

void
plumb_option_arguments_free (PlumbOptionArguments *self)
{
  for (guint i = 0; i < self->n_options; i++)
    g_strfreev (self->typed[i].texts);

  g_free (self->typed);
  g_free (self->entries);
  g_ptr_array_unref (self->strings);
  g_free (self);
}

const GOptionEntry *
plumb_option_arguments_get_entries (const PlumbOptionArguments *self)
{
  return self->entries;
}

const char *const *
plumb_option_arguments_get (const PlumbOptionArguments *self, const char *key)
{
  static const char *const flagged[] = { "true", NULL };
  const PlumbOption *option = plumb_option_set_find (self->set, key);
  const Typed *typed;

  g_return_val_if_fail (option != NULL, NULL);

  typed = &self->typed[option - self->set->options];

  return typed->is_flagged ? flagged : (const char *const *) typed->texts;
}

gboolean
plumb_option_arguments_apply (const PlumbOptionArguments *self,
                              gpointer values,
                              const PlumbTimeFormat *clock,
                              GError **error)
{
  for (const PlumbOption *option = self->set->options; option->key != NULL; option++)
    {
      const char *const *texts = plumb_option_arguments_get (self, option->key);

      if (texts == NULL || option->is_per_file)
        continue;

      /* A list that is typed replaces a stored one. */
      plumb_option_parse (option, values, NULL, NULL, NULL);

      for (; *texts != NULL; texts++)
        {
          /* A path that is stored must also hold in another working directory. */
          g_autofree char *text = option->type == &plumb_option_type_path
                                      ? g_canonicalize_filename (*texts, NULL)
                                      : g_strdup (*texts);

          if (!plumb_option_parse (option, values, text, clock, error))
            return plumb_option_arguments_refuse (option->key, error);
        }
    }

  return self->set->check == NULL || self->set->check (values, error);
}

gboolean
plumb_option_arguments_refuse (const char *key, GError **error)
{
  g_autoptr (GError) cause = error != NULL ? g_steal_pointer (error) : NULL;

  if (cause != NULL)
    {
      g_autofree char *message = g_utf8_make_valid (cause->message, -1);

      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "--%s: %s", key, message);
    }

  return FALSE;
}

void
plumb_option_arguments_advise (const PlumbErrorOption *option, gboolean is_alternative)
{
  const PlumbOption *offered = NULL;
  g_autofree char *value = NULL;
  g_autofree char *usage = NULL;

  for (const GSList *set = offered_sets; set != NULL && offered == NULL; set = set->next)
    offered = plumb_option_set_find (set->data, option->key);
  if (offered == NULL || offered->help == NULL)
    return;

  value = option->value != NULL ? g_strdup (option->value) : describe_value (offered);
  usage = g_strconcat ("--", option->key, value != NULL ? "=" : NULL, value, NULL);

  /* Translators: advice that follows an error, as in "Use --zone=ZONE." */
  plumb_command_note (is_alternative ? _ ("Or use %s.") : _ ("Use %s."), usage);
}

void
plumb_option_arguments_advise_on (const GError *error)
{
  const PlumbErrorOption *option;

  for (guint i = 0; (option = plumb_error_get_option (error, i)) != NULL; i++)
    plumb_option_arguments_advise (option, i > 0);
}
