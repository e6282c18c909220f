/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Ranks the metrics by how likely each is to be where a fault began.
 *
 * A broken relation says that one of its members is wrong, not which. Its size is laid on the
 * member most of whose relations broke and that itself jumped the way the residual did; the others
 * get their proportion. A metric that nothing explains answers for its own deviation. To that blame
 * comes a part of each metric's own move. An effect downstream has moved as far as its cause, but
 * keeps its relations with the cause, so it ranks below it. Sizes beyond the limit count by their
 * logarithm: they say more about how still a metric was than about the fault.
 *
 * O(checks) for each row added, and O(checks + metrics log metrics) to rank. */

#include "config.h"

#include "metrics/faults/incidents/plumb-diagnosis.h"

#include <math.h>

#include "stats/plumb-quantile.h"

/* Deviations up to this are noise. */
#define NOISE 2.0

/* What was off before the period still counts for this share. */
#define STANDING_SHARE 0.2

#define OWN_MOVE_SHARE 0.5
#define JUMP_WEIGHT 2.0
#define HISTORY_GAIN 0.5

/* However briefly a series vanished, that comes before nearly any broken relation. */
#define VANISHED_BLAME_LIMITS 6.0

typedef struct
{
  double count, sum, squares;
  double before;
} Tally;

struct _PlumbEvidence
{
  const PlumbWatch *watch;
  guint n_rows;
  Tally *tallies;
  double *jumps; /* Each metric's, at the onset. */
};

typedef struct
{
  PlumbSuspect suspect;
  double move; /* Its own deviation, with its sign. */
  double lean; /* Which way, and how clearly, it moved as the trouble began. */
  double brokenness;
  double blame;
} Case;

const char *const plumb_symptom_names[] = { "relation", "level",    "jump",
                                            "constant", "vanished", NULL };

/* Puts all checks on one scale. A metric's history is a weaker witness than a relation, so far
 * beyond the limit it gains less. */
static inline double
weigh (const PlumbWatch *watch, guint index, double deviation)
{
  const PlumbWatchCheck *check = &watch->checks[index];
  double limits = fabs (deviation) / check->limit;
  gboolean is_history = check->kind == PLUMB_CHECK_LEVEL || check->kind == PLUMB_CHECK_CHANGE;

  if (limits > 1)
    limits = 1 + (is_history ? HISTORY_GAIN : 1) * log (limits);

  return copysign (limits * watch->limit, deviation);
}

PlumbEvidence *
plumb_evidence_new (const PlumbWatch *watch, const double *before)
{
  PlumbEvidence *self = g_new0 (PlumbEvidence, 1);

  self->watch = watch;
  self->jumps = g_new0 (double, watch->n_metrics);
  self->tallies = g_new (Tally, watch->n_checks);
  for (guint i = 0; i < watch->n_checks; i++)
    self->tallies[i] = (Tally){ .before = weigh (watch, i, before[i]) };

  return self;
}

void
plumb_evidence_free (PlumbEvidence *self)
{
  g_free (self->tallies);
  g_free (self->jumps);
  g_free (self);
}

PlumbEvidence *
plumb_evidence_copy (const PlumbEvidence *self)
{
  PlumbEvidence *copy = g_memdup2 (self, sizeof *self);

  copy->tallies = g_memdup2 (self->tallies, self->watch->n_checks * sizeof (Tally));
  copy->jumps = g_memdup2 (self->jumps, self->watch->n_metrics * sizeof (double));

  return copy;
}

void
plumb_evidence_take_as_news (PlumbEvidence *self, guint check)
{
  self->tallies[check].before = 0;
}

void
plumb_evidence_add (PlumbEvidence *self, const double *deviations)
{
  self->n_rows++;

  for (guint i = 0; i < self->watch->n_checks; i++)
    if (!isnan (deviations[i]))
      {
        double size = weigh (self->watch, i, deviations[i]);

        self->tallies[i].count++;
        self->tallies[i].sum += size;
        self->tallies[i].squares += size * size;
      }
}

void
plumb_evidence_set_onset (PlumbEvidence *self, const double *jumps)
{
  for (guint metric = 0; metric < self->watch->n_metrics; metric++)
    self->jumps[metric] = isfinite (jumps[metric]) ? jumps[metric] : 0;
}

guint
plumb_evidence_get_n_rows (const PlumbEvidence *self)
{
  return self->n_rows;
}

/* The root mean square deviation of a check, with the sign of the mean; 0 for one that was never
 * made. */
static double
get_size (const PlumbEvidence *self, guint check)
{
  const Tally *tally = &self->tallies[check];
  double mean, whole, news;

  if (tally->count == 0)
    return 0;

  mean = tally->sum / tally->count;
  whole = sqrt (tally->squares / tally->count);
  news = sqrt (fabs (whole * whole - 2 * tally->before * mean + tally->before * tally->before));

  return copysign (CLAMP (news, STANDING_SHARE * whole, whole), mean);
}

static void
accuse (Case *self, double blame, guint check, PlumbSymptom symptom, gboolean is_high)
{
  if (blame <= self->blame)
    return;

  self->blame = blame;
  self->suspect.check = check;
  self->suspect.symptom = symptom;
  self->suspect.is_high = is_high;
}

static Case
open_case (const PlumbEvidence *self, guint metric)
{
  const PlumbWatch *watch = self->watch;
  PlumbMetricRole role = watch->metrics[metric].role;
  gboolean drifts = role == PLUMB_METRIC_ROLE_DRIFTING;
  guint own =
      plumb_watch_get_check (watch, drifts ? PLUMB_CHECK_CHANGE : PLUMB_CHECK_LEVEL, metric);
  guint presence = plumb_watch_get_check (watch, PLUMB_CHECK_PRESENCE, metric);
  const Tally *change = &self->tallies[plumb_watch_get_check (watch, PLUMB_CHECK_CHANGE, metric)];
  Case result = { .suspect = { .metric = metric, .check = own }, .move = get_size (self, own) };

  result.lean = JUMP_WEIGHT * self->jumps[metric] + change->sum / MAX (change->count, 1)
                + OWN_MOVE_SHARE * result.move;
  result.suspect.is_high = result.move > 0;
  result.suspect.symptom = role == PLUMB_METRIC_ROLE_CONSTANT ? PLUMB_SYMPTOM_CONSTANT
                           : drifts                           ? PLUMB_SYMPTOM_JUMP
                                                              : PLUMB_SYMPTOM_LEVEL;

  /* Load may be anything, so its move is half an accusation at most. */
  result.blame = fabs (result.move) * (role == PLUMB_METRIC_ROLE_LOAD ? 0.5 : 1);
  if (self->tallies[presence].sum < 0)
    accuse (&result, VANISHED_BLAME_LIMITS * watch->limit, presence, PLUMB_SYMPTOM_VANISHED, FALSE);

  return result;
}

static void
count_relation (const PlumbEvidence *self, guint check, double size, Case *cases)
{
  const PlumbMembers members = plumb_watch_get_members (self->watch, check);
  double brokenness = (fabs (size) - NOISE) / (self->watch->limit - NOISE);

  for (guint i = 0; i < members.len; i++)
    {
      cases[members.metrics[i]].suspect.n_relations++;
      cases[members.metrics[i]].suspect.n_broken += brokenness > 0.5;
      cases[members.metrics[i]].brokenness += CLAMP (brokenness, 0, 1);
    }
}

/* Whether a residual of @size means that @metric is too high, if it is the one at fault. */
static gboolean
would_be_high (const PlumbRelation *formula, guint metric, double size)
{
  double weight = (metric == plumb_relation_get_response (formula))
                  - plumb_relation_get_sensitivity (formula, metric);

  return (weight > 0) == (size > 0);
}

static void
share_blame (const PlumbEvidence *self, guint check, double size, Case *cases)
{
  const PlumbRelation *formula = plumb_watch_get_relation (self->watch, check)->formula;
  const PlumbMembers members = plumb_relation_get_members (formula);
  double shares[PLUMB_MAX_MEMBERS], largest = 0;

  for (guint i = 0; i < members.len; i++)
    {
      const Case *member = &cases[members.metrics[i]];
      double breadth = (member->brokenness + 0.5) / (member->suspect.n_relations + 1);
      double sign = would_be_high (formula, members.metrics[i], size) ? 1 : -1;

      shares[i] = pow (breadth * (1 + fmax (sign * member->lean, 0)), 2);
      largest = MAX (largest, shares[i]);
    }

  for (guint i = 0; i < members.len; i++)
    accuse (&cases[members.metrics[i]], fabs (size) * shares[i] / largest, check,
            PLUMB_SYMPTOM_RELATION, would_be_high (formula, members.metrics[i], size));
}

static int
compare_suspects (gconstpointer a, gconstpointer b)
{
  const PlumbSuspect *first = a, *second = b;

  return (first->score < second->score) - (first->score > second->score);
}

static GArray *
rank_cases (const Case *cases, guint n_cases, guint max_suspects)
{
  GArray *suspects = g_array_new (FALSE, FALSE, sizeof (PlumbSuspect));
  g_autofree double *scores = g_new (double, n_cases);
  double least = 0;

  for (guint i = 0; i < n_cases; i++)
    scores[i] = cases[i].suspect.score;
  if (max_suspects < n_cases)
    least = plumb_quantile_in_place (scores, n_cases, 1 - (double) max_suspects / n_cases);

  for (guint i = 0; i < n_cases; i++)
    if (cases[i].suspect.score > 0 && cases[i].suspect.score >= least)
      g_array_append_val (suspects, cases[i].suspect);

  g_array_sort (suspects, compare_suspects);

  return g_array_set_size (suspects, MIN (suspects->len, max_suspects));
}

GArray *
plumb_evidence_diagnose (const PlumbEvidence *self, guint max_suspects)
{
  const PlumbWatch *watch = self->watch;
  guint first_relation = plumb_watch_get_check (watch, PLUMB_CHECK_RELATION, 0);
  g_autofree Case *cases = g_new0 (Case, watch->n_metrics);
  g_autofree double *sizes = g_new (double, watch->n_checks);

  for (guint metric = 0; metric < watch->n_metrics; metric++)
    cases[metric] = open_case (self, metric);

  for (guint check = first_relation; check < watch->n_checks; check++)
    if (self->tallies[check].count > 0)
      {
        sizes[check] = get_size (self, check);
        count_relation (self, check, sizes[check], cases);
      }

  for (guint check = first_relation; check < watch->n_checks; check++)
    if (self->tallies[check].count > 0)
      share_blame (self, check, sizes[check], cases);

  for (guint metric = 0; metric < watch->n_metrics; metric++)
    cases[metric].suspect.score = cases[metric].blame + OWN_MOVE_SHARE * fabs (cases[metric].move);

  return rank_cases (cases, watch->n_metrics, max_suspects);
}
