/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-moments.h"

#include "stats/plumb-design.h"

G_STATIC_ASSERT (PLUMB_MAX_INPUTS + 1 <= PLUMB_MAX_DESIGN_COLUMNS);

/* Each input is shifted by its lag, so that it stands beside the response that it explains. */
static void
line_up (const PlumbTable *table, const PlumbRelationDraft *relation, PlumbDesign *design)
{
  guint max_lag = 0;

  for (guint i = 0; i < relation->n_inputs; i++)
    max_lag = MAX (max_lag, relation->inputs[i].lag);
  max_lag = MIN (max_lag, table->n_rows);

  design->n_columns = relation->n_inputs + 1;
  design->n_rows = table->n_rows - max_lag;
  design->has_gaps = FALSE;

  for (guint i = 0; i < design->n_columns; i++)
    {
      const PlumbTerm term =
          i < relation->n_inputs ? relation->inputs[i] : (PlumbTerm){ relation->response };
      const PlumbMetric *metric = &table->metrics[term.metric];

      design->columns[i] = (PlumbDesignColumn){ metric->values + max_lag - MIN (term.lag, max_lag),
                                                metric->mean, metric->deviation };
      design->has_gaps |= metric->n_gaps > 0;
    }
}

void
plumb_moments_measure (PlumbMoments *self,
                       const PlumbTable *table,
                       const PlumbRelationDraft *relation)
{
  gsize starts[PLUMB_N_FOLDS + 1];
  PlumbDesign design;

  line_up (table, relation, &design);
  plumb_design_cut (&design, PLUMB_N_FOLDS, starts);

  self->n_variables = design.n_columns + 1;
  for (guint block = 0; block < PLUMB_N_FOLDS; block++)
    plumb_design_sum_products (&design, starts[block], starts[block + 1], self->blocks[block]);
}

void
plumb_moments_drop_input (PlumbMoments *self, PlumbRelationDraft *relation, guint input)
{
  guint n = self->n_variables--;

  for (guint block = 0; block < PLUMB_N_FOLDS; block++)
    {
      double *kept = self->blocks[block];

      for (guint i = 0; i < n * n; i++)
        if (i / n != input + 1 && i % n != input + 1)
          *kept++ = self->blocks[block][i];
    }

  for (guint i = input + 1; i < relation->n_inputs; i++)
    relation->inputs[i - 1] = relation->inputs[i];
  relation->n_inputs--;
}
