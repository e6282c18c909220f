/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-refit.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"
#include "metrics/relations/fit/plumb-own-past.h"
#include "metrics/relations/fit/plumb-queue.h"
#include "metrics/relations/fit/plumb-stock.h"
#include "metrics/relations/plumb-excerpt.h"
#include "metrics/relations/plumb-relation-fit.h"
#include "metrics/relations/search/plumb-partners.h"

/* The weight of the response's own past, or 0. */
static double
get_memory (const PlumbRelation *self)
{
  const PlumbTerm *last = &self->inputs[self->n_inputs - 1];

  return last->metric == self->response ? last->weight : 0;
}

/* The full fit of the first of @members on the rest. NULL if it finds no relation. */
static PlumbRelation *
fit_members (const PlumbMembers *members,
             const PlumbTable *table,
             const GArray *edits,
             gboolean queues)
{
  const guint response = members->metrics[0];
  g_autoptr (PlumbBasis) basis =
      plumb_basis_new (table, &members->metrics[1], members->len - 1, NULL, NULL, NULL);
  g_auto (PlumbFitter) fitter = { basis, table, NULL, edits, .seeks_no_shifts = edits == NULL };
  g_autoptr (GArray) candidates = plumb_queue_candidates_new ();
  g_auto (PlumbFit) fit = { 0 };

  if (basis == NULL || table->metrics[response].status != PLUMB_METRIC_ACTIVE)
    return NULL;

  plumb_fit_init (&fit, &fitter, response);
  plumb_fit_try_stock (&fit, &fitter, response);
  if (queues && fit.outcome == PLUMB_OUTCOME_FOLLOWS)
    {
      plumb_queue_candidates_offer (candidates, table, members->metrics[1], NULL, TRUE);
      plumb_fit_try_queue (&fit, &fitter, candidates);
    }

  return g_steal_pointer (&fit.relation);
}

/* Falls back on a plain fit where the rows do not bear out the further terms. */
static PlumbRelation *
fit_like (const PlumbRelation *self, const PlumbTable *table)
{
  const PlumbRelationParts *parts = plumb_relation_get_parts (self);
  const PlumbMembers members = plumb_relation_get_members (self);
  PlumbRelationDraft draft = { self->kind, self->response, MIN (self->n_inputs, PLUMB_MAX_INPUTS) };
  g_autofree double *simulated = g_new (double, table->n_rows);
  PlumbRelation *fitted = NULL;

  if (parts->pole != 0 || parts->n_calendar_terms > 0 || get_memory (self) == 1)
    fitted = fit_members (&members, table, NULL, parts->pole != 0);
  else if (get_memory (self) != 0)
    fitted = plumb_own_past_fit (table, self->response, self->inputs[0].metric, 0, simulated);
  if (fitted != NULL)
    return fitted;

  memcpy (draft.inputs, self->inputs, draft.n_inputs * sizeof (PlumbTerm));

  return plumb_relation_draft_fit (table, &draft) ? plumb_relation_new (&draft) : NULL;
}

/* The @members alone, in the rows from @first to before @end. NULL if one does not vary there. */
static PlumbTable *
cut_out (const PlumbTable *table, const PlumbMembers *members, gsize first, gsize end)
{
  g_autoptr (PlumbTable) part =
      plumb_table_new_excerpt (table, members->metrics, members->len, first, end);

  for (guint i = 0; i < members->len; i++)
    if (part->metrics[i].status != PLUMB_METRIC_ACTIVE)
      return NULL;

  return g_steal_pointer (&part);
}

PlumbRelation *
plumb_relation_refit (const PlumbRelation *self,
                      const PlumbTable *table,
                      double from_seconds,
                      double to_seconds,
                      GError **error)
{
  const PlumbMembers members = plumb_relation_get_members (self);
  const double first = fmax (ceil ((from_seconds - table->start_seconds) / table->step_seconds), 0);
  const double end =
      fmin (floor ((to_seconds - table->start_seconds) / table->step_seconds) + 1, table->n_rows);
  g_autoptr (PlumbTable) part = first < end ? cut_out (table, &members, first, end) : NULL;
  g_autoptr (PlumbRelation) local =
      part != NULL ? plumb_relation_renumber (self, table, part) : NULL;
  g_autoptr (PlumbRelation) fitted = local != NULL ? fit_like (local, part) : NULL;

  if (fitted != NULL)
    return plumb_relation_renumber (fitted, part, table);

  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                       _ ("These metrics cannot be fitted: one of them repeats the others, "
                          "or they have too few rows in common"));

  return NULL;
}

/* Adds @relation to @relations as the edits leave it. Marks its response as seen to. */
static void
obey (const PlumbNetwork *network,
      const PlumbRelation *relation,
      GPtrArray *relations,
      GArray *edited)
{
  const PlumbMembers members = plumb_relation_get_members (relation);
  g_autoptr (GArray) edits = NULL;
  PlumbRelation *fitted;

  if (plumb_relation_get_earlier (relation) != NULL)
    edits = plumb_network_list_shift_edits (network, network->table, relation->response);
  if (edits == NULL || edits->len == 0)
    {
      g_ptr_array_add (relations, plumb_relation_ref (relation));
      return;
    }

  fitted = fit_members (&members, network->table, edits, relation->parts->pole != 0);
  if (fitted == NULL)
    return;

  g_ptr_array_add (relations, fitted);
  g_array_append_val (edited, relation->response);
}

/* A metric that never shifted has no relation to its load yet. */
static void
add_relation (const PlumbNetwork *network,
              const PlumbShiftEdit *edit,
              GPtrArray *weaker,
              GArray *edited)
{
  const PlumbTable *table = network->table;
  const guint named = plumb_table_find (table, edit->metric);
  g_autoptr (GArray) edits = NULL;
  PlumbMembers members = { 2 };
  PlumbRelation *fitted;

  if (edit->is_dismissed || named == PLUMB_NO_METRIC
      || plumb_network_get_subnet (network, named) == NULL)
    return;

  for (guint i = 0; i < edited->len; i++)
    if (plumb_network_shift_together (network, named, g_array_index (edited, guint, i)))
      return;

  members.metrics[0] = table->metrics[named].twin;
  members.metrics[1] = plumb_partners_choose_load (table, members.metrics[0]);
  edits = plumb_network_list_shift_edits (network, table, named);
  fitted =
      members.metrics[1] != PLUMB_NO_METRIC ? fit_members (&members, table, edits, FALSE) : NULL;
  if (fitted != NULL)
    g_ptr_array_add (weaker, fitted);
  g_array_append_val (edited, named);
}

PlumbNetwork *
plumb_network_apply_shift_edits (const PlumbNetwork *self, GArray *edits)
{
  g_autoptr (GPtrArray) invariants = plumb_relation_array_new ();
  g_autoptr (GPtrArray) weaker = plumb_relation_array_new ();
  g_autoptr (GArray) edited = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree gboolean *is_representative = g_new0 (gboolean, self->table->n_metrics);
  PlumbNetwork ruled = *self, *result;

  ruled.shift_edits = edits;
  for (guint i = 0; i < self->n_invariants; i++)
    obey (&ruled, self->invariants[i], invariants, edited);
  for (guint i = 0; i < self->weaker->len; i++)
    obey (&ruled, self->weaker->pdata[i], weaker, edited);
  for (guint i = 0; i < edits->len; i++)
    add_relation (&ruled, &g_array_index (edits, PlumbShiftEdit, i), weaker, edited);

  for (guint i = 0; i < self->n_subnets; i++)
    is_representative[self->subnets[i].representative] = TRUE;
  result = plumb_network_new (self->table, invariants, self->degrees, is_representative);
  plumb_network_set_shifts (result, weaker, edits);

  return result;
}
