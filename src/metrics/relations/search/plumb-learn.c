/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/search/plumb-learn.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "metrics/relations/search/plumb-correlations.h"
#include "metrics/relations/search/plumb-overlay.h"
#include "metrics/relations/search/plumb-pairwise.h"

const PlumbLearnOptions plumb_learn_defaults = { .threshold = 0.9, .max_inputs = 4, .runs = 10 };
const char *const plumb_method_names[] = { "auto", "mrlr", "lar", NULL };
const char *const plumb_keep_names[] = { "best", "all", NULL };

static gboolean
check_range (const char *option, double value, double min, double max, GError **error)
{
  if (value >= min && value <= max)
    return TRUE;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("%s must be between %g and %g"), option,
               min, max);

  return FALSE;
}

PlumbLearnOptions *
plumb_learn_options_new (const PlumbLearnOptions *original)
{
  PlumbLearnOptions *self = g_atomic_rc_box_new (PlumbLearnOptions);

  *self = original != NULL ? *original : plumb_learn_defaults;

  return self;
}

gboolean
plumb_learn_options_check (const PlumbLearnOptions *self, GError **error)
{
  return check_range ("--threshold", self->threshold, PLUMB_MIN_THRESHOLD, PLUMB_MAX_THRESHOLD,
                      error)
         && check_range ("--max-inputs", self->max_inputs, 1, PLUMB_MAX_INPUTS, error)
         && check_range ("--runs", self->runs, 1, PLUMB_MAX_RUNS, error)
         && check_range ("--lag", self->max_lag, 0, PLUMB_MAX_LAG, error);
}

PlumbNetwork *
plumb_learn (PlumbTable *table,
             const PlumbLearnOptions *options,
             const PlumbMonitor *monitor,
             GError **error)
{
  g_autofree guint *representatives = g_new (guint, table->n_metrics);
  PlumbOverlayCandidates candidates = { .metrics = representatives,
                                        .max_held_columns = PLUMB_MAX_HELD_COLUMNS };
  g_autoptr (PlumbVerifier) verifier = NULL;
  g_autoptr (PlumbPairs) pairs = NULL;
  GPtrArray *overlays;
  guint min_rows = PLUMB_MIN_ROWS + 2 * options->max_lag;

  if (!plumb_learn_options_check (options, error))
    return NULL;

  if (table->n_rows < min_rows)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                   ngettext ("There is %u row to learn from, and at least %u are needed",
                             "There are %u rows to learn from, and at least %u are needed",
                             table->n_rows),
                   table->n_rows, min_rows);
      return NULL;
    }

  verifier = plumb_verifier_new (table, options->threshold, monitor, error);
  if (verifier == NULL)
    return NULL;

  pairs = plumb_pairwise_search (verifier, monitor, error);
  if (pairs == NULL)
    return NULL;

  for (guint metric = 0; metric < table->n_metrics; metric++)
    if (pairs->is_representative[metric])
      representatives[candidates.n_metrics++] = metric;
  candidates.n_responses = candidates.n_metrics;

  overlays = plumb_overlay_search (verifier, &candidates, options, monitor, error);
  if (overlays == NULL)
    return NULL;

  g_ptr_array_extend_and_steal (pairs->invariants, overlays);

  return plumb_network_new (table, pairs->invariants, pairs->degrees, pairs->is_representative);
}
