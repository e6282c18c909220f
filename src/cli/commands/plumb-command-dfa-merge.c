/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-model-arguments.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-merge.h"

static void
note_replaced (const PlumbModel *merged, const PlumbModel *model, const char *path)
{
  guint kept = 0;

  for (guint i = 0; i < model->sources->len; i++)
    {
      const PlumbSource *source = plumb_model_get_source (model, i);

      while (!g_str_equal (plumb_model_get_source (merged, kept)->id, source->id))
        kept++;

      if (plumb_model_get_source (merged, kept)->revision != source->revision
          || plumb_model_get_source (merged, kept)->n_jobs != source->n_jobs)
        plumb_command_note (_ ("%s: Left out the source “%s”, "
                               "since another model has a newer or fuller one of that name"),
                            path, source->id);
    }
}

static PlumbModel *
merge_files (PlumbMergeKind kind, GStrv paths, const PlumbModelOptions *options, GError **error)
{
  g_autoptr (GPtrArray) models =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_model_unref);
  PlumbModel *merged;

  for (guint i = 0; paths[i] != NULL; i++)
    {
      PlumbModel *model = plumb_model_load (paths[i], error);

      if (model == NULL)
        return NULL;
      g_ptr_array_add (models, model);
    }

  merged = plumb_model_merge (kind, (const PlumbModel *const *) models->pdata, models->len, options,
                              plumb_command_get_monitor (), error);
  for (guint i = 0; merged != NULL && kind == PLUMB_MERGE_CONGRUENT && i < models->len; i++)
    note_replaced (merged, models->pdata[i], paths[i]);

  return merged;
}

PlumbExit
plumb_command_dfa_merge (GOptionContext *context, GStrv *arguments, GError **error)
{
  gboolean is_congruent = FALSE;
  gboolean is_complementary = FALSE;
  g_autofree char *site = NULL;
  const GOptionEntry entries[] = {
    { "congruent", 0, 0, G_OPTION_ARG_NONE, &is_congruent,
      N_ ("The models describe the same stages, for different jobs") },
    { "complementary", 0, 0, G_OPTION_ARG_NONE, &is_complementary,
      N_ ("Each model goes on where the one before it ends") },
    { "site", 0, 0, G_OPTION_ARG_STRING, &site, N_ ("Count all jobs under this one name"),
      N_ ("NAME") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (PlumbModelArguments) given = { NULL };
  g_autoptr (PlumbModel) merged = NULL;
  g_autoptr (PlumbModel) named = NULL;

  plumb_model_arguments_init (&given, context, TRUE);
  if (!plumb_command_parse (context, entries, arguments, 1, G_MAXUINT, error)
      || !plumb_model_arguments_check (&given, (const char *const *) *arguments, error))
    return PLUMB_EXIT_FAILED;

  if (is_congruent == is_complementary)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("Give either --congruent or --complementary"));
      return PLUMB_EXIT_FAILED;
    }

  merged = merge_files (is_congruent ? PLUMB_MERGE_CONGRUENT : PLUMB_MERGE_COMPLEMENTARY,
                        *arguments, &given.options, error);
  if (merged != NULL && site != NULL && *site != '\0')
    named = plumb_model_new_named (merged, &(PlumbSourceName){ site, given.revision });

  return plumb_model_arguments_write (&given, named != NULL ? named : merged, error);
}
