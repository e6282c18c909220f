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

struct _PlumbResponseSearch
{
  const PlumbOverlayContext *context;
  PlumbForward *forward;
  PlumbProposals proposals;

  guint response;
  guint wanted;
  guint n_starts; /* 0 until the response's own row has come. */
  gboolean came_close;
};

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
is_worth_a_step (const PlumbResponseSearch *self, const PlumbPath *path, double gain)
{
  const PlumbOverlayContext *context = self->context;
  guint steps_left = PLUMB_OVERSHOOT * context->options->max_inputs - path->length;
  gboolean is_spared =
      path->length < SPARED_STEPS && !(path->length == 0 && is_guess (context->correlations, gain));
  PlumbPath at_best = *path;

  if (path->residual_share < context->verifier->max_residual_share)
    return gain >= context->needed_gain / 2;

  at_best.residual_share /= 1 + GAIN_OPTIMISM * gain * steps_left;

  return is_spared || gain >= context->needed_gain / 4
         || plumb_proposals_is_promising (&self->proposals, &at_best);
}

static gboolean
choose_next (PlumbResponseSearch *self)
{
  double gain;

  return plumb_forward_choose (self->forward, &self->wanted, &gain)
         && is_worth_a_step (self, plumb_forward_get_path (self->forward), gain);
}

/* Returns whether another start could do better. */
static gboolean
offer_path (PlumbResponseSearch *self)
{
  const PlumbOverlayContext *context = self->context;
  PlumbPath path = *plumb_forward_get_path (self->forward);
  gboolean is_whole, holds;

  if (!plumb_proposals_is_promising (&self->proposals, &path))
    return FALSE;

  self->came_close = TRUE;
  is_whole = plumb_path_eliminate (&path, context->correlations, context->needed_gain,
                                   context->options->max_inputs);
  holds = plumb_proposals_offer (&self->proposals, &path);

  return !is_whole || !holds || context->options->keep == PLUMB_KEEP_ALL;
}

/* Returns whether a row is wanted. */
static gboolean
advance_stepwise (PlumbResponseSearch *self, const float *row)
{
  const PlumbLearnOptions *options = self->context->options;

  if (self->n_starts == 0)
    {
      plumb_forward_set_response (self->forward, self->response, row);
      self->n_starts++;
    }
  else
    {
      plumb_forward_add (self->forward, self->wanted, row);
    }

  if (choose_next (self))
    return TRUE;

  if (offer_path (self) && self->n_starts++ < MIN (MAX_STARTS, options->runs))
    {
      plumb_forward_restart (self->forward);
      if (choose_next (self))
        return TRUE;
    }

  if (self->came_close && (self->proposals.verified->len == 0 || options->keep == PLUMB_KEEP_ALL))
    plumb_propose_by_mrlr (&self->proposals, self->response,
                           plumb_forward_get_response_row (self->forward));

  return FALSE;
}

PlumbResponseSearch *
plumb_response_search_new (const PlumbOverlayContext *context)
{
  PlumbResponseSearch *self = g_new0 (PlumbResponseSearch, 1);

  self->context = context;
  self->forward =
      plumb_forward_new (context->correlations, PLUMB_OVERSHOOT * context->options->max_inputs);

  return self;
}

void
plumb_response_search_free (PlumbResponseSearch *self)
{
  plumb_proposals_clear (&self->proposals);
  plumb_forward_free (self->forward);
  g_free (self);
}

void
plumb_response_search_start (PlumbResponseSearch *self, guint response)
{
  plumb_proposals_clear (&self->proposals);
  plumb_proposals_init (&self->proposals, self->context);

  self->response = self->wanted = response;
  self->n_starts = 0;
  self->came_close = FALSE;
}

guint
plumb_response_search_get_response (const PlumbResponseSearch *self)
{
  return self->response;
}

guint
plumb_response_search_get_wanted (const PlumbResponseSearch *self)
{
  return self->wanted;
}

GArray *
plumb_response_search_advance (PlumbResponseSearch *self, const float *row)
{
  switch (self->context->options->method)
    {
    case PLUMB_METHOD_AUTO:
      if (advance_stepwise (self, row))
        return NULL;
      break;
    case PLUMB_METHOD_MRLR:
      plumb_propose_by_mrlr (&self->proposals, self->response, row);
      break;
    case PLUMB_METHOD_LAR:
      plumb_propose_by_lar (&self->proposals, self->response);
      break;
    }

  return g_steal_pointer (&self->proposals.verified);
}
