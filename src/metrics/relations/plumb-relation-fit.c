/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-relation-fit.h"

void
plumb_relation_fit_apply (const PlumbTable *table,
                          const PlumbRelationFit *fit,
                          PlumbRelationDraft *relation)
{
  const PlumbMetric *response = &table->metrics[relation->response];
  gsize n = relation->n_inputs + 2;

  relation->intercept =
      response->mean + plumb_sweep_get_weight (fit->swept, n, 0) * response->deviation;
  for (guint i = 0; i < relation->n_inputs; i++)
    {
      const PlumbMetric *input = &table->metrics[relation->inputs[i].metric];

      relation->inputs[i].weight =
          plumb_sweep_get_weight (fit->swept, n, i + 1) * response->deviation / input->deviation;
      relation->intercept -= relation->inputs[i].weight * input->mean;
    }

  relation->fitness = 1 - sqrt (fit->error / fit->variation);
  relation->residual_deviation = response->deviation * sqrt (fit->error / (fit->n_rows - (n - 1)));
}

gboolean
plumb_relation_draft_fit (const PlumbTable *table, PlumbRelationDraft *relation)
{
  PlumbMoments moments;
  PlumbRelationFit whole;

  plumb_moments_measure (&moments, table, relation);
  if (!plumb_relation_fit_without (&moments, moments.n_variables, PLUMB_NO_FOLD, &whole))
    return FALSE;

  plumb_relation_fit_apply (table, &whole, relation);

  return TRUE;
}
