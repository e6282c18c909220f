/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/search/plumb-learn.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "metrics/relations/search/plumb-correlations.h"
#include "metrics/relations/search/plumb-outage-search.h"
#include "metrics/relations/search/plumb-pairwise.h"
#include "metrics/relations/search/plumb-second-search.h"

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
  g_autoptr (GPtrArray) weaker = NULL;
  PlumbNetwork *network;
  GPtrArray *overlays;
  guint min_rows = PLUMB_MIN_ROWS + 2 * options->max_lag;

  if (!plumb_options_check (&plumb_learn_option_set, options, error))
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

  pairs = plumb_pairwise_search (verifier, PLUMB_MAX_SCREENED_PAIRS, monitor, error);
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

  /* The paper's methods find just what the paper does. */
  if (options->method == PLUMB_METHOD_AUTO)
    {
      if (!plumb_outage_search (verifier, &candidates, options, pairs->invariants, monitor, error))
        return NULL;

      weaker = plumb_second_search (verifier, pairs->invariants, pairs->is_representative,
                                    options->max_inputs, monitor, error);
      if (weaker == NULL)
        return NULL;
    }

  network = plumb_network_new (table, pairs->invariants, pairs->degrees, pairs->is_representative);
  plumb_network_set_shifts (network, weaker, NULL);

  return network;
}
