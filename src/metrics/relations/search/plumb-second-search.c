/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Gives the full fit to one proposal for each subnet that moves with another part of the network.
 * Where everything is joined by invariants or moves by itself, there is nothing to fit. */

#include "config.h"

#include "metrics/relations/search/plumb-second-search.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/fit/plumb-queue.h"
#include "metrics/relations/fit/plumb-stock.h"
#include "metrics/relations/search/plumb-partners.h"
#include "metrics/relations/search/plumb-verify-fit.h"

typedef struct
{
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

static PlumbBasis *
make_basis (const Search *search, const PlumbMembers *members)
{
  return plumb_basis_new (search->table, &members->metrics[1], members->len - 1, NULL, NULL, NULL);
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
      const Trial *input = trial_of_metric[trial->members.metrics[1]];

      if (input != NULL && count_shifts (&trial->fit) > 0 && count_shifts (&input->fit) > 0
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

static void
judge (gsize index, guint worker, gpointer user_data)
{
  const Search *search = user_data;
  Trial *trial = get_trial (search, index);
  const guint *metrics = trial->members.metrics;

  if (may_queue (search, trial))
    try_queue (search, trial);

  trial->invariant = plumb_verify_fit (search->verifier, &trial->fit);
  for (guint i = 0; i < 2 && trial->members.len == 2 && trial->invariant == NULL; i++)
    trial->invariant = plumb_verify_own_past (search->verifier, metrics[i], metrics[1 - i]);
}

static GPtrArray *
collect (const Search *search, GPtrArray *invariants)
{
  GPtrArray *weaker = plumb_relation_array_new ();

  for (guint i = 0; i < search->trials->len; i++)
    {
      Trial *trial = get_trial (search, i);

      if (trial->invariant != NULL)
        g_ptr_array_add (invariants, g_steal_pointer (&trial->invariant));
      else if (count_shifts (&trial->fit) > 0)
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
    get_trial (&search, i)->members = g_array_index (proposals, PlumbMembers, i);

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
