/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The method "auto". Where other sums of the same inputs are among the candidates, they look the
 * most relevant, and mislead mRLR. Forward selection is misled at first too, but recovers if it
 * takes more inputs than it may keep, and the needless ones are eliminated afterwards. In real data
 * mRLR finds some relations that forward selection misses, so it also runs for each response that
 * came close. */

#include "config.h"

#include "metrics/relations/search/plumb-response-search.h"

#include <math.h>

#include "metrics/relations/search/plumb-forward.h"
#include "metrics/relations/search/plumb-mrlr.h"

#define MAX_STARTS 3

/* A path is given up when even this multiple of its present gain, in each step that is left, would
 * not make it fit. The first steps are spared: a difference of two inputs shows only with both. */
#define GAIN_OPTIMISM 4
#define SPARED_STEPS 2

/* The luckiest of n unrelated columns lowers ln(RSS) by about 2 ln n / rows, so a first input that
 * gains no more may be chance, and the search stops. If the response is a small difference of two
 * metrics, their own searches still find that. They do not find that it is the change of one
 * metric, so with lags the search goes on. */
static gboolean
is_guess (const PlumbCorrelations *correlations, double gain)
{
  return correlations->n_lags == 1
         && gain * correlations->n_rows < 2 * log (correlations->n_columns);
}

static gboolean
is_worth_a_step (const PlumbProposals *proposals, const PlumbPath *path, double gain)
{
  const PlumbOverlayContext *context = proposals->context;
  guint steps_left = PLUMB_OVERSHOOT * context->options->max_inputs - path->length;
  gboolean is_spared =
      path->length < SPARED_STEPS && !(path->length == 0 && is_guess (context->correlations, gain));
  PlumbPath at_best = *path;

  if (path->residual_share < context->verifier->max_residual_share)
    return gain >= context->needed_gain / 2;

  at_best.residual_share /= 1 + GAIN_OPTIMISM * gain * steps_left;

  return is_spared || gain >= context->needed_gain / 4
         || plumb_proposals_is_promising (proposals, &at_best);
}

static void
extend_path (const PlumbProposals *proposals, PlumbForward *forward)
{
  guint column;
  double gain;

  while (plumb_forward_choose (forward, &column, &gain)
         && is_worth_a_step (proposals, plumb_forward_get_path (forward), gain))
    plumb_forward_add (forward, column);
}

/* Returns whether another start could do better. */
static gboolean
offer_path (PlumbProposals *proposals, PlumbPath path)
{
  const PlumbOverlayContext *context = proposals->context;
  const gboolean is_whole = plumb_path_eliminate (
      &path, context->correlations, context->needed_gain, context->options->max_inputs);
  const gboolean holds = plumb_proposals_offer (proposals, &path);

  return !is_whole || !holds || context->options->keep == PLUMB_KEEP_ALL;
}

static void
propose_stepwise (PlumbProposals *proposals, guint response, const float *row)
{
  const PlumbLearnOptions *options = proposals->context->options;
  g_autoptr (PlumbForward) forward = plumb_forward_new (proposals->context->correlations, response,
                                                        row, PLUMB_OVERSHOOT * options->max_inputs);
  const PlumbPath *path = plumb_forward_get_path (forward);
  gboolean came_close = FALSE;

  for (guint start = 0; start < MIN (MAX_STARTS, options->runs); start++)
    {
      plumb_forward_start (forward);
      extend_path (proposals, forward);
      if ((start > 0 && path->length == 0) || !plumb_proposals_is_promising (proposals, path))
        break;

      came_close = TRUE;
      if (!offer_path (proposals, *path))
        break;
    }

  if (came_close && (proposals->verified->len == 0 || options->keep == PLUMB_KEEP_ALL))
    plumb_propose_by_mrlr (proposals, response, row);
}

GArray *
plumb_response_search (const PlumbOverlayContext *context, guint response, const float *row)
{
  PlumbProposals proposals;
  GArray *invariants;

  plumb_proposals_init (&proposals, context);

  switch (context->options->method)
    {
    case PLUMB_METHOD_AUTO:
      propose_stepwise (&proposals, response, row);
      break;
    case PLUMB_METHOD_MRLR:
      plumb_propose_by_mrlr (&proposals, response, row);
      break;
    case PLUMB_METHOD_LAR:
      plumb_propose_by_lar (&proposals, response);
      break;
    }

  invariants = g_steal_pointer (&proposals.verified);
  plumb_proposals_clear (&proposals);

  return invariants;
}
