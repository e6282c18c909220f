/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "base/plumb-parallel.h"
#include "cli/plumb-commands.h"
#include "cli/plumb-import-arguments.h"
#include "cli/plumb-network-output.h"
#include "cli/plumb-prepare-arguments.h"
#include "project/cluster/plumb-cluster-parts.h"
#include "project/plumb-metric-parts.h"
#include "project/plumb-state-file.h"
#include "cli/plumb-option-arguments.h"
#include "cli/plumb-dropped-parts.h"
#include "cli/plumb-output-arguments.h"

typedef struct
{
  PlumbOutputArguments output;
  gboolean wants_json;
  int n_threads;
  PlumbOptionArguments *typed;
  PlumbLearnOptions *learn;
  PlumbImportOptions *import;
  PlumbPrepareArguments *prepare;
} Request;

static void
request_clear (Request *request)
{
  plumb_output_arguments_clear (&request->output);
  plumb_option_arguments_free (request->typed);
  plumb_learn_options_unref (request->learn);
  plumb_import_options_free (request->import);
  plumb_prepare_arguments_free (request->prepare);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
parse_request (Request *request, GOptionContext *context, GStrv *arguments, GError **error)
{
  const GOptionEntry entries[] = {
    { "threads", 0, 0, G_OPTION_ARG_INT, &request->n_threads,
      N_ ("Use this many cores, rather than all"), "N" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &request->wants_json, N_ ("Print one JSON object") },
    G_OPTION_ENTRY_NULL,
  };

  plumb_output_arguments_add (
      &request->output, context,
      N_ ("The project to write; replacing one drops its scenarios, notes and edits"), N_ ("FILE"));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  request->typed = plumb_option_arguments_add (context, &plumb_learn_option_set);
  request->learn = plumb_learn_options_new (NULL);
  request->prepare = plumb_prepare_arguments_new (context);
  request->import = plumb_import_options_new (NULL);
  g_option_context_add_group (context, plumb_import_arguments_new_group (request->import));

  return plumb_command_parse (context, NULL, arguments, 1, G_MAXUINT, error)
         && plumb_option_arguments_apply (request->typed, request->learn, NULL, error)
         && plumb_output_arguments_check (&request->output, PLUMB_OUTPUT_DOCUMENT,
                                          (const char *const *) *arguments, error);
}

static PlumbState *
read_inputs (const Request *request, const char *const *paths, GError **error)
{
  g_auto (PlumbImported) imported = { 0 };
  PlumbPrepareOptions *prepare = NULL;
  PlumbState *state;

  if (plumb_import_arguments_add_to (&imported, &(PlumbImported){ 0 }, paths, request->import,
                                     error))
    prepare = plumb_prepare_arguments_apply (request->prepare, NULL, imported.samples,
                                             request->import, error);
  if (prepare == NULL)
    return NULL;

  state = plumb_state_new ();
  plumb_state_take (state, &plumb_part_samples, g_steal_pointer (&imported.samples));
  plumb_state_take (state, &plumb_part_ledger, g_steal_pointer (&imported.ledger));
  plumb_state_take (state, &plumb_part_prepare_options, prepare);
  plumb_state_take (state, &plumb_part_learn_options, plumb_learn_options_new (request->learn));

  return state;
}

/* A mistyped formula is reported before the long work of learning. */
static gboolean
prepare_table (PlumbState *state, GError **error)
{
  const PlumbPrepareOptions *options = plumb_state_get (state, &plumb_part_prepare_options);

  /* Otherwise the samples can be written while the table is prepared. */
  if (plumb_metric_edits_are_empty (options->edits))
    return TRUE;

  return plumb_state_settle (state, &plumb_part_table, plumb_command_get_monitor (), error)
         && plumb_metric_edits_check (options->edits, plumb_state_get (state, &plumb_part_table),
                                      error);
}

PlumbExit
plumb_command_learn (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (Request) request = { 0 };
  g_autoptr (PlumbState) state = NULL;

  if (!parse_request (&request, context, arguments, error))
    return PLUMB_EXIT_FAILED;

  /* Before the work, while the user can still interrupt it. */
  plumb_note_dropped_parts (request.output.path);

  plumb_parallel_set_n_threads (MAX (request.n_threads, 0));
  state = read_inputs (&request, (const char *const *) *arguments, error);
  if (state == NULL)
    return PLUMB_EXIT_FAILED;

  if (!prepare_table (state, error)
      || !plumb_state_settle_and_save (state, &plumb_part_learnt_network, request.output.path,
                                       &request.output.tag, plumb_command_get_monitor (), error))
    {
      g_autofree char *inputs = g_strjoinv (", ", *arguments);

      if ((*error)->domain == PLUMB_ERROR)
        g_prefix_error (error, "%s: ", inputs);
      return PLUMB_EXIT_FAILED;
    }

  plumb_network_report_learning (plumb_state_get (state, &plumb_part_learnt_network),
                                 request.wants_json);
  if (plumb_state_get (state, &plumb_part_ledger) != NULL)
    plumb_command_note (
        _ ("To size the cluster for more jobs: plumbline-cli plan %s --scale +50%%"),
        request.output.path);

  return PLUMB_EXIT_DONE;
}
