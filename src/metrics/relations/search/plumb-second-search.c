/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Gives the full fit to one proposal for each subnet that moves with another. In a large network
 * in which everything is joined by invariants or moves by itself, there is nothing to fit. */

#include "config.h"

#include "metrics/relations/search/plumb-second-search.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/fit/plumb-queue.h"
#include "metrics/relations/fit/plumb-stock.h"
#include "metrics/relations/search/plumb-partners.h"
#include "metrics/relations/search/plumb-verify-fit.h"
#include "metrics/services/plumb-role.h"
#include "stats/plumb-robust.h"

#define STORM_RANGES 3

typedef struct
{
  const PlumbPartners *partners;
  PlumbMembers members;
  PlumbFit fit;
  PlumbMembers other_members; /* To try instead, if there are any. */
  PlumbRelation *invariant;
} Trial;

typedef struct
{
  const PlumbVerifier *verifier;
  const PlumbTable *table;
  const PlumbMonitor *monitor;
  GArray *trials;
  GArray *utilisations;
} Search;

static void
clear_trial (Trial *self)
{
  plumb_fit_clear (&self->fit);
  g_clear_pointer (&self->invariant, plumb_relation_unref);
}

static Trial *
get_trial (const Search *search, gsize index)
{
  return &g_array_index (search->trials, Trial, index);
}

/* A storm in an input would pull the line to itself, so its rows sit out. */
static PlumbBasis *
make_basis (const Search *search, const PlumbMembers *members)
{
  const PlumbTable *table = search->table;
  g_autofree gboolean *is_usable = g_new (gboolean, table->n_rows);

  for (guint i = 1; i < members->len; i++)
    {
      const double *values = table->metrics[members->metrics[i]].values;
      const PlumbSpread spread = plumb_robust_measure_spread (values, table->n_rows);
      const double reach = STORM_RANGES * (spread.high - spread.low);

      for (guint row = 0; row < table->n_rows; row++)
        is_usable[row] = (i == 1 || is_usable[row]) && fabs (values[row] - spread.centre) <= reach;
    }

  return members->len > 1 ? plumb_basis_new (table, &members->metrics[1], members->len - 1,
                                             is_usable, NULL, NULL)
                          : NULL;
}

static void
fit_members (const Search *search, const PlumbMembers *members, PlumbFit *fit)
{
  const guint response = members->metrics[0];
  g_autoptr (PlumbBasis) basis = make_basis (search, members);
  g_auto (PlumbFitter) fitter = { basis, search->table, search->monitor };

  plumb_fit_init_empty (fit, &search->table->metrics[response], PLUMB_OUTCOME_TOO_FEW);
  if (basis == NULL)
    return;

  plumb_fit_init (fit, &fitter, response);
  plumb_fit_try_stock (fit, &fitter, response);
}

static void
fit_trial (gsize index, guint worker, gpointer user_data)
{
  Trial *trial = get_trial (user_data, index);
  const PlumbTable *table = ((const Search *) user_data)->table;
  PlumbMembers needed = { 1, { trial->members.metrics[0] } };
  const PlumbRelation *relation;

  fit_members (user_data, &trial->members, &trial->fit);
  relation = trial->fit.relation;

  /* An input that only stood in for a shift is lost in the scatter once that is fitted. */
  for (guint i = 1; relation != NULL && i < trial->members.len; i++)
    {
      const guint input = trial->members.metrics[i];

      if (fabs (plumb_relation_get_sensitivity (relation, input)) * table->metrics[input].deviation
          > plumb_relation_get_residual_deviation (relation) / 2)
        plumb_members_add (&needed, input);
    }
  if (needed.len == 1 || needed.len == trial->members.len)
    return;

  plumb_fit_clear (&trial->fit);
  trial->members = needed;
  fit_members (user_data, &trial->members, &trial->fit);
}

static guint
count_shifts (const PlumbFit *fit)
{
  guint count = 0;

  for (const PlumbRelation *period = fit->relation;
       period != NULL && plumb_relation_get_earlier (period) != NULL;
       period = plumb_relation_get_earlier (period))
    count++;

  return count;
}

/* An input that shifted makes a steady metric seem to shift the other way. The input's own inputs
 * tell whether it did. */
static void
pass_over_shifted_inputs (Search *search)
{
  g_autofree const Trial **trial_of_metric = g_new0 (const Trial *, search->table->n_metrics);

  for (guint i = 0; i < search->trials->len; i++)
    trial_of_metric[get_trial (search, i)->members.metrics[0]] = get_trial (search, i);

  for (guint i = 0; i < search->trials->len; i++)
    {
      Trial *trial = get_trial (search, i);
      const Trial *input =
          count_shifts (&trial->fit) > 0 ? trial_of_metric[trial->members.metrics[1]] : NULL;

      if (input != NULL && count_shifts (&input->fit) > 0
          && !plumb_members_contain (&input->members, trial->members.metrics[0]))
        {
          trial->other_members = input->members;
          trial->other_members.metrics[0] = trial->members.metrics[0];
        }
    }
}

static void
retry (gsize index, guint worker, gpointer user_data)
{
  Trial *trial = get_trial (user_data, index);
  PlumbFit fit;

  if (trial->other_members.len == 0)
    return;

  fit_members (user_data, &trial->other_members, &fit);
  if (fit.relation == NULL || count_shifts (&fit) > count_shifts (&trial->fit))
    {
      plumb_fit_clear (&fit);
      return;
    }

  plumb_fit_clear (&trial->fit);
  trial->fit = fit;
  trial->members = trial->other_members;
}

static gboolean
may_queue (const Search *search, const Trial *trial)
{
  return plumb_fit_may_queue (&trial->fit, search->table, trial->members.metrics[0]);
}

static void
list_utilisations (Search *search)
{
  gboolean has_latency = FALSE;

  for (guint i = 0; i < search->trials->len; i++)
    has_latency |= may_queue (search, get_trial (search, i));

  for (guint i = 0; i < search->trials->len && has_latency; i++)
    if (get_trial (search, i)->fit.outcome == PLUMB_OUTCOME_FOLLOWS
        && !may_queue (search, get_trial (search, i)))
      plumb_queue_candidates_offer (search->utilisations, search->table,
                                    get_trial (search, i)->members.metrics[0],
                                    &get_trial (search, i)->fit, FALSE);
}

static void
try_queue (const Search *search, Trial *trial)
{
  g_autoptr (PlumbBasis) basis = make_basis (search, &trial->members);
  g_autoptr (GArray) own = plumb_queue_candidates_new ();
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (PlumbQueueCandidate));

  plumb_queue_candidates_offer (own, search->table, trial->members.metrics[1], NULL, TRUE);
  g_array_append_vals (candidates, own->data, own->len);
  g_array_append_vals (candidates, search->utilisations->data, search->utilisations->len);
  plumb_fit_try_queue (&trial->fit, &(PlumbFitter){ basis, search->table, search->monitor },
                       candidates);
}

/* The load may be too noisy for an invariant where another partner is not. That one serves unless
 * it shows more shifts, which would then be its own. */
static PlumbRelation *
try_closest (const Search *search, const Trial *trial)
{
  const PlumbMembers pair = { 2, { trial->members.metrics[0], trial->partners->closest } };
  g_auto (PlumbFit) fit = { 0 };

  if (!trial->partners->is_close || plumb_members_equal (&pair, &trial->members))
    return NULL;

  fit_members (search, &pair, &fit);

  return count_shifts (&fit) == count_shifts (&trial->fit)
             ? plumb_verify_fit (search->verifier, &fit)
             : NULL;
}

static void
judge (gsize index, guint worker, gpointer user_data)
{
  const Search *search = user_data;
  Trial *trial = get_trial (search, index);
  const guint pair[] = { trial->members.metrics[0], trial->partners->closest };

  if (may_queue (search, trial))
    try_queue (search, trial);

  trial->invariant = plumb_verify_fit (search->verifier, &trial->fit);
  if (trial->invariant == NULL)
    trial->invariant = try_closest (search, trial);
  for (guint i = 0; i < 2 && pair[1] != PLUMB_NO_METRIC && trial->invariant == NULL; i++)
    trial->invariant = plumb_verify_own_past (search->verifier, pair[i], pair[1 - i]);
}

/* Nothing is a cost of a latency or of errors. */
static gboolean
is_cost (const Search *search, const Trial *trial)
{
  return !plumb_metric_role_is_symptom (
      plumb_metric_role_judge (search->table, trial->members.metrics[1], NULL));
}

/* Returns whether they are new. */
static gboolean
add_members (GHashTable *set, const PlumbRelation *relation)
{
  const PlumbMembers members = plumb_relation_get_members (relation);

  return g_hash_table_add (set, g_memdup2 (&members, sizeof members));
}

static GPtrArray *
collect (const Search *search, GPtrArray *invariants)
{
  g_autoptr (GHashTable) known =
      g_hash_table_new_full (plumb_members_hash, plumb_members_equal, g_free, NULL);
  GPtrArray *weaker = plumb_relation_array_new ();

  for (guint i = 0; i < invariants->len && search->trials->len > 0; i++)
    if (plumb_relation_get_kind (invariants->pdata[i]) == PLUMB_RELATION_OVERLAY)
      add_members (known, invariants->pdata[i]);

  for (guint i = 0; i < search->trials->len; i++)
    {
      Trial *trial = get_trial (search, i);

      if (trial->invariant != NULL && add_members (known, trial->invariant))
        g_ptr_array_add (invariants, g_steal_pointer (&trial->invariant));
      else if (count_shifts (&trial->fit) > 0 && is_cost (search, trial))
        g_ptr_array_add (weaker, plumb_relation_ref (trial->fit.relation));
    }

  return weaker;
}

GPtrArray *
plumb_second_search (const PlumbVerifier *verifier,
                     GPtrArray *invariants,
                     const gboolean *is_representative,
                     guint max_inputs,
                     const PlumbMonitor *monitor,
                     GError **error)
{
  const PlumbMonitor silent = plumb_monitor_silence (monitor);
  g_autoptr (GArray) proposals = plumb_partners_propose (
      verifier->table, invariants, is_representative, max_inputs, monitor, error);
  g_autoptr (GArray) trials = g_array_new (FALSE, TRUE, sizeof (Trial));
  g_autoptr (GArray) utilisations = plumb_queue_candidates_new ();
  Search search = { verifier, verifier->table, monitor, trials, utilisations };

  if (proposals == NULL)
    return NULL;

  g_array_set_clear_func (trials, (GDestroyNotify) clear_trial);
  g_array_set_size (trials, proposals->len);
  for (guint i = 0; i < proposals->len; i++)
    {
      get_trial (&search, i)->partners = &g_array_index (proposals, PlumbPartners, i);
      get_trial (&search, i)->members = get_trial (&search, i)->partners->members;
    }

  if (!plumb_parallel_for (trials->len, fit_trial, &search, monitor, _ ("Searching shifts"), error))
    return NULL;

  pass_over_shifted_inputs (&search);
  if (!plumb_parallel_for (trials->len, retry, &search, &silent, NULL, error))
    return NULL;

  list_utilisations (&search);

  return plumb_parallel_for (trials->len, judge, &search, &silent, NULL, error)
             ? collect (&search, invariants)
             : NULL;
}
