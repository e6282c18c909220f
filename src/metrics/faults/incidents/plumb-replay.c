/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/incidents/plumb-replay.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "metrics/faults/incidents/plumb-splice.h"
#include "metrics/faults/incidents/plumb-strays.h"

/* Room for the samples that the start of a row's window is interpolated from. */
#define EXTRA_LEAD_IN_ROWS 16

/* From the folded name to the name, of each metric that @samples lacks. NULL where two fold alike.
 */
static GHashTable *
index_absentees (const PlumbTable *baseline, const PlumbSamples *samples)
{
  GHashTable *absentees = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gboolean *is_present = g_new0 (gboolean, baseline->n_metrics);

  for (guint i = 0; i < samples->series->len; i++)
    {
      guint metric = plumb_table_find (baseline, plumb_samples_get (samples, i)->name);

      if (metric != PLUMB_NO_METRIC)
        is_present[metric] = TRUE;
    }

  for (guint i = 0; i < baseline->n_metrics; i++)
    if (!is_present[i])
      {
        char *folded = g_utf8_casefold (baseline->metrics[i].name, -1);

        g_hash_table_insert (absentees, folded,
                             g_hash_table_contains (absentees, folded) ? NULL
                                                                       : baseline->metrics[i].name);
      }

  return absentees;
}

PlumbSamples *
plumb_replay_match_names (const PlumbTable *baseline, const PlumbSamples *samples)
{
  g_autoptr (GHashTable) absentees = index_absentees (baseline, samples);
  PlumbSamples *renamed = plumb_samples_new_like (samples);

  for (guint i = 0; i < samples->series->len; i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);
      const char *name = NULL;

      if (plumb_table_find (baseline, series->name) == PLUMB_NO_METRIC)
        {
          g_autofree char *folded = g_utf8_casefold (series->name, -1);

          name = g_hash_table_lookup (absentees, folded);
          g_hash_table_remove (absentees, folded);
        }

      plumb_samples_add (renamed, name != NULL ? name : series->name, series->unit, series->kind,
                         series->times, series->values);
    }

  return renamed;
}

PlumbTable *
plumb_replay (const PlumbTable *baseline,
              const PlumbRecipe *recipe,
              const PlumbSamples *samples,
              const PlumbMonitor *monitor,
              GError **error)
{
  g_autofree char *source = plumb_samples_describe_sources (samples);
  g_autoptr (PlumbSamples) trimmed =
      plumb_strays_trim (samples, recipe->step_seconds, &(PlumbStretch){ 0 });
  g_autoptr (PlumbSamples) renamed = plumb_replay_match_names (baseline, trimmed);
  PlumbTable *table;

  if (samples->has_clock != baseline->has_clock)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   samples->has_clock
                       ? _ ("%s has times, but the project was learnt from rows without any")
                       : _ ("%s has no times, but the project was learnt from rows with them"),
                   source);
      return NULL;
    }

  table = plumb_prepare (renamed, recipe, -INFINITY, INFINITY, monitor, error);
  if (table == NULL)
    g_prefix_error (error, "%s: ", source);

  return table;
}

double
plumb_replay_get_lead_in (const PlumbRecipe *recipe)
{
  return (recipe->window_rows + EXTRA_LEAD_IN_ROWS) * recipe->step_seconds;
}
