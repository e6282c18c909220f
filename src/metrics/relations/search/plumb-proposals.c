/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/search/plumb-proposals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The correlations may rest on summed rows, on which a relation can look somewhat worse. */
#define RESIDUAL_SLACK 3

/* Residuals below this share are the rounding of the data, and all equally good. */
#define EXACT_SHARE 1e-10

static int
compare_columns (const void *a, const void *b)
{
  return (int) *(const guint *) a - (int) *(const guint *) b;
}

static gboolean
note_if_new (PlumbProposals *self, const PlumbPath *path)
{
  for (guint i = 0; i < self->tried->len; i++)
    {
      const PlumbPath *other = &g_array_index (self->tried, PlumbPath, i);

      if (other->length == path->length
          && memcmp (other->columns, path->columns, path->length * sizeof (guint)) == 0)
        return FALSE;
    }

  g_array_append_vals (self->tried, path, 1);

  return TRUE;
}

/* Lower is better. The paper's methods keep the highest fitness, and the default method also
 * charges for each input. */
static double
measure_cost (const PlumbOverlayContext *context, const PlumbRelationDraft *invariant)
{
  double residual = 1 - invariant->fitness;
  double price = context->options->method == PLUMB_METHOD_AUTO ? context->needed_gain : 0;

  return log (residual * residual + EXACT_SHARE) + price * invariant->n_inputs;
}

static double
get_gap_share (const PlumbCorrelations *correlations, guint column)
{
  const PlumbTable *table = correlations->table;

  return (double) table->metrics[plumb_correlations_get_term (correlations, column).metric].n_gaps
         / table->n_rows;
}

void
plumb_proposals_init (PlumbProposals *self, const PlumbOverlayContext *context)
{
  self->context = context;
  self->tried = g_array_new (FALSE, FALSE, sizeof (PlumbPath));
  self->verified = g_array_new (FALSE, FALSE, sizeof (PlumbRelationDraft));
}

void
plumb_proposals_clear (PlumbProposals *self)
{
  g_clear_pointer (&self->tried, g_array_unref);
  g_clear_pointer (&self->verified, g_array_unref);
}

gboolean
plumb_proposals_is_promising (const PlumbProposals *self, const PlumbPath *path)
{
  const PlumbCorrelations *correlations = self->context->correlations;
  double bridged_share = get_gap_share (correlations, path->response);

  /* The lines that bridge gaps follow no relation, so their share of the rows is forgiven. */
  for (guint i = 0; i < path->length; i++)
    bridged_share += get_gap_share (correlations, path->columns[i]);

  return path->residual_share
         < RESIDUAL_SLACK * self->context->verifier->max_residual_share + fmin (bridged_share, 0.5);
}

gboolean
plumb_proposals_offer (PlumbProposals *self, const PlumbPath *path)
{
  const PlumbOverlayContext *context = self->context;
  PlumbRelationDraft invariant = {
    .response = plumb_correlations_get_term (context->correlations, path->response).metric,
    .n_inputs = path->length
  };
  PlumbPath sorted = *path;

  g_return_val_if_fail (path->length <= PLUMB_MAX_INPUTS, FALSE);

  qsort (sorted.columns, sorted.length, sizeof (guint), compare_columns);
  if (!plumb_proposals_is_promising (self, path) || !note_if_new (self, &sorted))
    return FALSE;

  for (guint i = 0; i < sorted.length; i++)
    invariant.inputs[i] = plumb_correlations_get_term (context->correlations, sorted.columns[i]);

  if (plumb_verifier_knows_by_definition (context->verifier, invariant.response, invariant.inputs,
                                          invariant.n_inputs)
      || !plumb_verify_overlay (context->verifier,
                                context->options->method == PLUMB_METHOD_AUTO
                                    ? PLUMB_TEST_CROSS_VALIDATION
                                    : PLUMB_TEST_PAPER,
                                &invariant))
    return FALSE;

  if (context->options->keep == PLUMB_KEEP_ALL || self->verified->len == 0)
    g_array_append_val (self->verified, invariant);
  else if (measure_cost (context, &invariant)
           < measure_cost (context, &g_array_index (self->verified, PlumbRelationDraft, 0)))
    g_array_index (self->verified, PlumbRelationDraft, 0) = invariant;

  return TRUE;
}
