/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Algorithm 2 of the overlay paper (see plumb-mrmr.c), and the plain LAR that it is compared with.
 * After each run the first input on the path leaves the candidates, which forces another path. */

#include "config.h"

#include "metrics/relations/search/plumb-mrlr.h"

#include "metrics/relations/search/plumb-lar.h"
#include "metrics/relations/search/plumb-mrmr.h"

#define MAX_SUBSET (2 * PLUMB_MAX_INPUTS)

static gboolean
has_run (const PlumbOverlayContext *context, guint run)
{
  return run < context->options->runs && !plumb_monitor_is_cancelled (context->monitor);
}

/* Returns the lag-0 column of the first input, or the response's if there is none. */
static guint
run_lar (PlumbProposals *proposals, guint response, const guint *subset, guint subset_size)
{
  const PlumbOverlayContext *context = proposals->context;
  const PlumbCorrelations *correlations = context->correlations;
  const guint n_candidates = subset_size * correlations->n_lags;
  g_autofree guint *candidates = g_new (guint, n_candidates);
  PlumbPath path = { .response = response };
  guint first;

  for (guint i = 0; i < n_candidates; i++)
    candidates[i] = i / subset_size * correlations->n_metrics + subset[i % subset_size];

  plumb_lar (correlations, candidates, n_candidates, context->options->max_inputs, &path, NULL);
  if (path.length == 0)
    return response;

  first = path.columns[0] % correlations->n_metrics;
  plumb_path_trim (&path, correlations, context->needed_gain);
  plumb_proposals_offer (proposals, &path);

  return first;
}

void
plumb_propose_by_mrlr (PlumbProposals *proposals, guint response, const float *row)
{
  const PlumbLearnOptions *options = proposals->context->options;
  g_autoptr (PlumbMrmr) mrmr = plumb_mrmr_new (proposals->context->correlations, response, row);
  guint subset[MAX_SUBSET];

  for (guint run = 0; has_run (proposals->context, run); run++)
    {
      guint size = plumb_mrmr_select (mrmr, 2 * options->max_inputs, subset);

      plumb_mrmr_exclude (mrmr, run_lar (proposals, response, subset, size));
    }
}

void
plumb_propose_by_lar (PlumbProposals *proposals, guint response)
{
  const guint n_metrics = proposals->context->correlations->n_metrics;
  g_autofree guint *subset = g_new (guint, n_metrics);
  guint size = n_metrics, excluded = response;

  for (guint i = 0; i < n_metrics; i++)
    subset[i] = i;

  for (guint run = 0; has_run (proposals->context, run); run++)
    {
      guint n_kept = 0;

      for (guint i = 0; i < size; i++)
        if (subset[i] != excluded)
          subset[n_kept++] = subset[i];
      size = n_kept;

      excluded = run_lar (proposals, response, subset, size);
    }
}
