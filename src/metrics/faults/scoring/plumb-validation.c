/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Sequential validation (Shan, Jiang and Yoshihira): an invariant stays only while it
 * keeps its fitness on new windows of data.
 *
 * Fitness compares the residual with the response's variation, so under steady load even an exact
 * law would fail. The variation taken is therefore the larger of the new data's and the baseline's.
 * O(invariants × rows). */

#include "config.h"

#include "metrics/faults/scoring/plumb-validation.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "base/plumb-parallel.h"
#include "metrics/relations/plumb-prediction.h"
#include "stats/plumb-sums.h"

#define MIN_INDEPENDENT_ROWS 5

typedef struct
{
  const PlumbNetwork *network;
  const PlumbTable *table;
  double *fitnesses;
  double *scratch; /* A column for each worker. */
} Trial;

/* NaN where it cannot be told. */
static double
measure_fitness (const PlumbRelation *learnt,
                 const PlumbTable *baseline,
                 const PlumbTable *table,
                 double *residuals)
{
  g_autoptr (PlumbRelation) invariant = plumb_relation_renumber (learnt, baseline, table);
  const PlumbMetric *response;
  PlumbSums sums;

  if (invariant == NULL)
    return NAN;

  response = &table->metrics[plumb_relation_get_response (invariant)];
  plumb_relation_find_residuals (invariant, table, residuals);

  sums = plumb_sum (residuals, table->n_rows, 0);
  if (sums.count < MIN_INDEPENDENT_ROWS * table->window_rows)
    return NAN;

  return 1
         - sqrt (sums.squares / sums.count)
               / MAX (response->deviation,
                      baseline->metrics[plumb_relation_get_response (learnt)].deviation);
}

static void
try_invariant (gsize item, guint worker, gpointer user_data)
{
  const Trial *trial = user_data;

  trial->fitnesses[item] =
      measure_fitness (trial->network->invariants[item], trial->network->table, trial->table,
                       &trial->scratch[(gsize) worker * trial->table->n_rows]);
}

PlumbValidation *
plumb_validate (PlumbNetwork *network,
                const PlumbTable *table,
                const PlumbLearnOptions *options,
                const PlumbMonitor *monitor,
                GError **error)
{
  g_autoptr (PlumbValidation) self = g_new0 (PlumbValidation, 1);
  g_autofree double *fitnesses = g_new (double, network->n_invariants);
  g_autofree double *scratch =
      g_new (double, (gsize) plumb_parallel_get_n_threads () * table->n_rows);
  Trial trial = { network, table, fitnesses, scratch };
  double threshold = (options != NULL ? options : plumb_learn_options_get_defaults ())->threshold;

  self->network = plumb_network_ref (network);
  self->failed = g_array_new (FALSE, FALSE, sizeof (guint));

  if (!plumb_parallel_for (network->n_invariants, try_invariant, &trial, monitor,
                           _ ("Validating the invariants"), error))
    return NULL;

  for (guint i = 0; i < network->n_invariants; i++)
    if (isnan (fitnesses[i]))
      self->n_untested++;
    else if (fitnesses[i] >= threshold)
      self->n_held++;
    else
      g_array_append_val (self->failed, i);

  if (self->n_untested == network->n_invariants)
    {
      g_set_error_literal (
          error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
          network->n_invariants == 0
              ? _ ("The project has no invariants to validate")
              : _ ("No invariant has enough rows of all its metrics in this data"));
      return NULL;
    }

  return g_steal_pointer (&self);
}

void
plumb_validation_free (PlumbValidation *self)
{
  plumb_network_unref (self->network);
  g_array_unref (self->failed);
  g_free (self);
}

PlumbNetworkEdits *
plumb_validation_retire (const PlumbValidation *self, const PlumbNetworkEdits *edits)
{
  PlumbNetworkEdits *changed = plumb_network_edits_new (edits);

  for (guint i = 0; i < self->failed->len; i++)
    plumb_network_edits_disable (changed, self->network->table,
                                 self->network->invariants[g_array_index (self->failed, guint, i)]);

  return changed;
}

char *
plumb_validation_describe (const PlumbValidation *self)
{
  return g_strdup_printf (_ ("Invariants: %u held, %u failed, %u untested"), self->n_held,
                          self->failed->len, self->n_untested);
}
