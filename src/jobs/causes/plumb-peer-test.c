/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tests each party's starts against the other starts of the same strata, exactly, and corrects by
 * Holm's method. Within a coarse stratum, the fine ones are used if most of the party's starts
 * have peers there.
 *
 * The strongest party is named first, and its starts then leave the test. So one black hole does
 * not hide a smaller one, and nobody is named for the failures of another. A round takes time
 * linear in the starts, and there is another as long as someone is named. */

#include "config.h"

#include <math.h>

#include "base/plumb-memory.h"
#include "jobs/causes/plumb-causes-private.h"
#include "stats/plumb-exact-test.h"

/* Among a million starts, 5% is significantly more than 4%, but nothing to act on. */
#define MIN_ODDS_RATIO 2
#define MAX_ROUNDS 8
#define PREFETCHED_STARTS 16

/* Chance mostly singles out parties that are only a little worse, so those need stronger evidence.
 * The share is of the starts that were expected to succeed, and failed. */
#define MAX_MILD_SHARE 0.5
#define MILD_SIGNIFICANCE 0.0001

typedef struct
{
  guint32 starts;
  guint32 failures;

  /* Of the party under test. */
  guint32 own_starts;
  guint32 own_failures;
  guint32 own_starts_with_peers;
} Stratum;

/* All that a test reads of a start, packed because the starts are read in no order. */
typedef struct
{
  guint32 fine : 30;
  guint32 has_failed : 1;
  guint32 is_out : 1;
} Trial;

typedef struct
{
  const PlumbPeerTest *test;
  Trial *trials; /* By start. */
  Stratum *fine;
  Stratum *coarse;
  guint32 *own_strata; /* The fine ones. */
  PlumbContingency *tables;
  GArray *culprits;
  guint8 *is_named; /* By party. */
  guint n_tests;
  guint n_own_strata;
  guint n_tables;
} Tester;

typedef struct
{
  guint32 party;
  double log_p;
} Candidate;

static Stratum *
get_parent (const Tester *self, guint32 fine)
{
  return &self->coarse[g_array_index (self->test->strata->parents, guint32, fine)];
}

static void
set_out (Tester *self, guint32 start, gboolean is_out)
{
  Trial *trial = &self->trials[start];
  guint32 fine = trial->fine;
  int change = trial->is_out - is_out;
  int failures = change * trial->has_failed;

  trial->is_out = is_out;
  self->fine[fine].starts += change;
  self->fine[fine].failures += failures;
  get_parent (self, fine)->starts += change;
  get_parent (self, fine)->failures += failures;
}

static void
set_party_out (Tester *self, guint32 party, gboolean is_out)
{
  guint32 length;
  const guint32 *starts = plumb_lists_get (&self->test->starts->starts_of_party, party, &length);

  for (guint32 i = 0; i < length; i++)
    set_out (self, starts[i], is_out || self->test->is_left_out[starts[i]]);
}

static void
count_own_starts (Tester *self, guint32 party)
{
  guint32 length;
  const guint32 *starts = plumb_lists_get (&self->test->starts->starts_of_party, party, &length);

  self->n_own_strata = 0;
  for (guint32 i = 0; i < length; i++)
    {
      Trial trial = self->trials[starts[i]];

      __builtin_prefetch (&self->trials[starts[MIN (i + PREFETCHED_STARTS, length - 1)]]);
      if (trial.is_out)
        continue;

      /* Whether a stratum is new cannot be predicted, so this does without a branch. */
      self->own_strata[self->n_own_strata] = trial.fine;
      self->n_own_strata += self->fine[trial.fine].own_starts++ == 0;
      self->fine[trial.fine].own_failures += trial.has_failed;
    }

  for (guint i = 0; i < self->n_own_strata; i++)
    {
      guint32 index = self->own_strata[i];
      const Stratum *fine = &self->fine[index];
      Stratum *coarse = get_parent (self, index);

      coarse->own_starts += fine->own_starts;
      coarse->own_failures += fine->own_failures;
      coarse->own_starts_with_peers += fine->own_starts < fine->starts ? fine->own_starts : 0;
    }
}

static void
forget_own_starts (Stratum *stratum)
{
  *stratum = (Stratum){ stratum->starts, stratum->failures };
}

static void
tabulate (Tester *self, guint32 party)
{
  count_own_starts (self, party);
  self->n_tables = 0;

  for (guint i = 0; i < self->n_own_strata; i++)
    {
      guint32 index = self->own_strata[i];
      Stratum *coarse = get_parent (self, index);
      Stratum *used =
          coarse->own_starts_with_peers > coarse->own_starts / 2 ? &self->fine[index] : coarse;
      PlumbContingency table = { used->own_starts, used->own_failures,
                                 used->starts - used->own_starts,
                                 used->failures - used->own_failures };

      if (table.trials > 0 && table.other_trials > 0)
        self->tables[self->n_tables++] = table;
      forget_own_starts (used);
      forget_own_starts (&self->fine[index]);
    }

  for (guint i = 0; i < self->n_own_strata; i++)
    forget_own_starts (get_parent (self, self->own_strata[i]));
}

static double
test_party (Tester *self, guint32 party)
{
  tabulate (self, party);

  return plumb_common_odds_ratio (self->tables, self->n_tables) >= MIN_ODDS_RATIO
             ? plumb_exact_test (self->tables, self->n_tables)
             : 0;
}

/* From the tables of the latest test. NaN if there are none. */
static double
get_expected_rate (const Tester *self)
{
  double starts = 0, failures = 0;

  for (guint i = 0; i < self->n_tables; i++)
    {
      const PlumbContingency *table = &self->tables[i];

      starts += table->trials;
      failures += (double) table->trials * table->other_hits / table->other_trials;
    }

  return starts > 0 ? failures / starts : NAN;
}

static gboolean
is_mild (const Tester *self)
{
  double starts = 0, successes = 0;

  for (guint i = 0; i < self->n_tables; i++)
    {
      const PlumbContingency *table = &self->tables[i];

      starts += table->trials;
      successes += table->trials - table->hits;
    }

  return successes > (1 - MAX_MILD_SHARE) * starts * (1 - get_expected_rate (self));
}

static gboolean
is_in_family (const PlumbPeerTest *test, guint32 party)
{
  return (test->fields & PLUMB_FIELD_BIT (test->starts->parties[party].field)) != 0;
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const Candidate *left = a, *right = b;

  return (left->log_p > right->log_p) - (left->log_p < right->log_p);
}

static GArray *
find_candidates (Tester *self)
{
  const PlumbPeerTest *test = self->test;
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));

  for (guint32 party = 0;
       party < test->starts->n_parties && !plumb_monitor_is_cancelled (test->monitor); party++)
    if (is_in_family (test, party) && !self->is_named[party]
        && (test->is_eligible == NULL || test->is_eligible[party]))
      {
        Candidate candidate = { party, test_party (self, party) };

        if (candidate.log_p <= log (PLUMB_CAUSE_SIGNIFICANCE))
          g_array_append_val (candidates, candidate);
      }

  g_array_sort (candidates, compare_candidates);
  return candidates;
}

/* Returns whether it named anyone. */
static gboolean
run_round (Tester *self)
{
  g_autoptr (GArray) candidates = find_candidates (self);
  guint n_before = self->culprits->len;

  for (guint i = 0; i < candidates->len && !plumb_monitor_is_cancelled (self->test->monitor); i++)
    {
      PlumbCulprit culprit = { g_array_index (candidates, Candidate, i).party };

      /* The evidence grows as others leave the test, so no value is raised to the one before. */
      culprit.p_value = plumb_holm_correct (test_party (self, culprit.party), self->culprits->len,
                                            self->n_tests, 0);
      if (culprit.p_value > (is_mild (self) ? MILD_SIGNIFICANCE : PLUMB_CAUSE_SIGNIFICANCE))
        continue;

      culprit.expected_rate = get_expected_rate (self);
      g_array_append_val (self->culprits, culprit);
      self->is_named[culprit.party] = TRUE;
      set_party_out (self, culprit.party, TRUE);
    }

  return self->culprits->len > n_before;
}

/* Those that were named early had the others among their peers. */
static void
revise_expected_rate (Tester *self, PlumbCulprit *culprit)
{
  set_party_out (self, culprit->party, FALSE);
  tabulate (self, culprit->party);
  set_party_out (self, culprit->party, TRUE);
  if (self->n_tables > 0)
    culprit->expected_rate = get_expected_rate (self);
}

GArray *
plumb_peer_test_run (const PlumbPeerTest *self)
{
  guint32 n_starts = self->starts->n_starts;
  g_autofree Trial *trials = plumb_alloc_large (n_starts, sizeof (Trial));
  g_autofree guint8 *is_named = g_new0 (guint8, self->starts->n_parties);
  g_autofree Stratum *fine = g_new0 (Stratum, self->strata->parents->len);
  g_autofree Stratum *coarse = g_new0 (Stratum, self->strata->n_coarse);
  g_autofree guint32 *own_strata = g_new (guint32, self->strata->parents->len + 1);
  g_autofree PlumbContingency *tables = g_new (PlumbContingency, self->strata->parents->len);
  Tester tester = { self,
                    trials,
                    fine,
                    coarse,
                    own_strata,
                    tables,
                    g_array_new (FALSE, FALSE, sizeof (PlumbCulprit)),
                    is_named };
  guint n_rounds = 0;

  for (guint32 start = 0; start < n_starts; start++)
    {
      trials[start] =
          (Trial){ self->strata->fine[start], self->starts->starts[start].has_failed, TRUE };
      set_out (&tester, start, self->is_left_out[start]);
    }
  for (guint32 party = 0; party < self->starts->n_parties; party++)
    tester.n_tests += is_in_family (self, party);

  while (n_rounds < MAX_ROUNDS && run_round (&tester))
    n_rounds++;
  for (guint i = 0; i < tester.culprits->len; i++)
    revise_expected_rate (&tester, &g_array_index (tester.culprits, PlumbCulprit, i));

  return tester.culprits;
}
