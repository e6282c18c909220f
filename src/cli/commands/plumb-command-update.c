/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-fault-arguments.h"
#include "cli/plumb-import-arguments.h"
#include "cli/plumb-network-output.h"
#include "io/plumb-format.h"
#include "metrics/series/plumb-spacing.h"
#include "project/cluster/plumb-cluster-parts.h"
#include "project/metrics/plumb-update.h"

static void
note_growth (const PlumbSamples *old, const PlumbSamples *grown)
{
  const guint n_added = grown->series->len - MIN (old->series->len, grown->series->len);
  double first, old_last, last;

  plumb_spacing_get_span (old, &first, &old_last);
  plumb_spacing_get_span (grown, &first, &last);

  if (n_added > 0)
    plumb_command_note (ngettext ("%u metric is new.", "%u metrics are new.", n_added), n_added);

  if (last <= old_last)
    plumb_command_note (_ ("The files end no later than the project does."));
  else if (grown->has_clock)
    {
      g_autofree char *duration = plumb_format_duration (last - old_last);

      /* Translators: %s is a duration, such as “7 d”. */
      plumb_command_note (_ ("The data now goes on for another %s."), duration);
    }
}

static void
note_left_out (const PlumbPrepareOptions *options)
{
  const guint n_cuts = options->cuts->len;

  if (isfinite (options->from_seconds) || isfinite (options->to_seconds))
    plumb_command_note (_ ("The old rows outside the period chosen for learning stay left out."));
  if (n_cuts > 0)
    plumb_command_note (ngettext ("%u earlier period stays left out; “baseline” lists it.",
                                  "%u earlier periods stay left out; “baseline” lists them.",
                                  n_cuts),
                        n_cuts);
}

static void
note_coarse_rest (const PlumbRecipe *recipe, const PlumbSamples *samples)
{
  double first, last;

  plumb_spacing_get_span (samples, &first, &last);
  if (last > plumb_recipe_get_span (recipe, samples).to_seconds)
    plumb_command_note (
        _ ("The rows end with the finer metrics. The later values of the coarser ones "
           "are kept until those catch up."));
}

PlumbExit
plumb_command_update (GOptionContext *context, GStrv *arguments, GError **error)
{
  gboolean wants_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print one JSON object") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbFaultArguments) input =
      plumb_fault_arguments_new (context, entries, arguments, TRUE, error);
  const PlumbNetwork *network;
  g_auto (PlumbImported) imported = { 0 };
  PlumbSamples *old;
  PlumbPrepareOptions *options;
  PlumbSamples *grown;

  if (input == NULL || !plumb_fault_arguments_load (input, error))
    return PLUMB_EXIT_FAILED;

  old = plumb_state_get (input->state, &plumb_part_samples);
  if (!plumb_import_arguments_add_to (
          &imported, &(PlumbImported){ old, plumb_state_get (input->state, &plumb_part_ledger) },
          input->files, input->options, error))
    return PLUMB_EXIT_FAILED;

  grown = g_steal_pointer (&imported.samples);
  options = plumb_update_options (plumb_state_get (input->state, &plumb_part_prepare_options), old,
                                  grown);
  note_growth (old, grown);
  note_left_out (options);
  plumb_state_take (input->state, &plumb_part_prepare_options, options);
  plumb_state_take (input->state, &plumb_part_samples, grown);
  plumb_state_take (input->state, &plumb_part_ledger, g_steal_pointer (&imported.ledger));

  network = plumb_fault_arguments_settle (input, &plumb_part_network, error);
  if (network == NULL || !plumb_fault_arguments_save (input, error))
    return PLUMB_EXIT_FAILED;

  note_coarse_rest (plumb_state_get (input->state, &plumb_part_recipe), grown);
  plumb_network_report_learning (network, wants_json);

  return PLUMB_EXIT_DONE;
}
