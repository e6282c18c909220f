/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Ranks the metrics by how likely each is to be where a fault began.
 *
 * A broken relation says that one of its members is wrong, not which. It is laid on the member that
 * best explains it: one that stepped that way at the onset, and whose other relations broke too. A
 * metric answers for the most that is laid on it, and for its own move. An effect downstream has
 * moved as far as its cause, but keeps its relations with the cause, so it ranks below it. Sizes
 * count by their logarithm. What is computed from a suspect makes way for it, and each suspect
 * gains from the others of its service.
 *
 * O(checks + metrics log metrics). */

#include "config.h"

#include "metrics/faults/incidents/plumb-diagnosis.h"

#include <math.h>

/* What was off before the onset still counts for this share. */
#define STANDING_SHARE 0.1

/* Counts for this share: the move of a load, which may be anything, and what a service measures of
 * its calls to others. */
#define WEAK_SHARE 0.5

/* Added to each step, in tolerances, so that a member that stood still can be blamed too. */
#define STILL_STEP 0.1

/* How much it matters that a member's other relations broke too. With less, a surge in load is
 * blamed for a resource that fails to follow it. With more, a fault is blamed on its input. */
#define BREADTH_POWER 2

/* Against a metric's own move. */
#define RELATIONS_WEIGHT 1.5

/* For errors, and for the members of the closest invariant that broke. */
#define TELLING_WEIGHT 1.4

/* A caller's latency contains its callee's, so of two that rose alike the shorter is the cause. */
#define DEPTH_POWER 0.04

/* A suspect leads if it has this share of the first one's score. */
#define LEADING_SHARE 0.5

/* What a suspect gains from each other role in which its service is in trouble. */
#define POOL_SHARE 0.3

/* What broken invariants, and what latency or errors, each add to an incident's weight. */
#define GRAVITY 2

/* The share of the say that they need to raise its severity. A burst of noise in hundreds of
 * metrics takes some latency along. */
#define GRAVE_SHARE 0.2

typedef struct
{
  PlumbSuspect suspect;
  double move;      /* Its own, with its sign. */
  double step;      /* From where it was before the onset, in tolerances. */
  double relations; /* The sum of their sizes. */
  double blame;     /* The most that one of them lays on it. */
  double strongest; /* The size of the suspect's check. */
  gboolean is_broken, breaks_law;
} Case;

static double
compress (double tolerances)
{
  return log (hypot (1, fmin (tolerances, PLUMB_MAX_TOLERANCES)));
}

/* With the sign of the deviation; 0 for a check that was never made. A metric that has done as
 * much before proves less, though still something, since faults recur. */
static double
get_size (const PlumbEvidence *evidence, guint index)
{
  const PlumbCheckTally *tally = &evidence->tallies[index];
  double news, whole;

  if (tally->count == 0)
    return 0;

  news = compress ((fabsf (tally->news) / tally->count + tally->peak) / 2
                   / sqrt (evidence->watch->checks[index].burst));
  whole = compress (fabsf (tally->deviations) / tally->count);

  return copysign (fmax (news, STANDING_SHARE * whole),
                   tally->news + STANDING_SHARE * tally->deviations);
}

static void
accuse (Case *self, double size, guint check, PlumbSymptom symptom)
{
  if (fabs (size) <= self->strongest)
    return;

  self->strongest = fabs (size);
  self->suspect.check = check;
  self->suspect.symptom = symptom;
  self->suspect.is_high = size > 0;
}

static Case
open_case (const PlumbEvidence *evidence, guint metric)
{
  const PlumbWatch *watch = evidence->watch;
  const guint level = plumb_watch_get_check (watch, PLUMB_CHECK_LEVEL, metric);
  const double size = get_size (evidence, level);
  const PlumbWatchCheck *check = &watch->checks[level];
  const gboolean minds = size > 0 ? check->minds_rise : check->minds_fall;
  const PlumbSymptom symptom =
      plumb_watch_get_metric (watch, metric)->status == PLUMB_METRIC_CONSTANT
          ? PLUMB_SYMPTOM_CONSTANT
      : isinf (check->wander) ? PLUMB_SYMPTOM_JUMP
                              : PLUMB_SYMPTOM_LEVEL;
  Case result = { { metric, 0, symptom, size > 0, level }, size * (minds ? 1 : WEAK_SHARE) };

  result.step = evidence->tallies[level].steps / fmax (evidence->tallies[level].count, 1);
  result.is_broken = plumb_evidence_is_broken (evidence, level);
  result.strongest = fabs (result.move);

  return result;
}

static void
hear_relation (const PlumbEvidence *evidence, guint check, Case *cases)
{
  const PlumbWatch *watch = evidence->watch;
  const PlumbMembers members = plumb_watch_get_members (watch, check);
  const gboolean is_broken = plumb_evidence_is_broken (evidence, check);
  const double size = get_size (evidence, check);

  for (guint i = 0; i < members.len; i++)
    {
      Case *member = &cases[members.metrics[i]];
      const double own =
          plumb_watch_get_leverage (watch, check, members.metrics[i]) > 0 ? size : -size;

      member->suspect.n_relations++;
      member->suspect.n_broken += is_broken;
      member->is_broken |= is_broken;
      member->breaks_law |= is_broken && plumb_watch_is_law (watch, check);
      member->relations += fabs (size);

      /* A latency that rose is not too low, even if another rose further. */
      if (own > 0 || member->step <= PLUMB_OUT_TOLERANCES
          || !watch->metrics[members.metrics[i]].is_symptom)
        accuse (member, own, check, PLUMB_SYMPTOM_RELATION);
    }
}

/* How well @member explains a relation by which it is too high, or else too low. Half a relation
 * that holds is added to its own, so that a single broken one proves less than many. */
static double
measure_explanation (const Case *member, gboolean is_high)
{
  const double breadth = member->relations / (member->suspect.n_relations + 0.5);
  const double step = is_high ? member->step : -member->step;

  return pow (breadth, BREADTH_POWER) * (STILL_STEP + fmax (step, 0));
}

/* The member that explains the relation best bears all of it, and the others their proportion. */
static void
lay_blame (const PlumbEvidence *evidence, guint check, Case *cases)
{
  const PlumbMembers members = plumb_watch_get_members (evidence->watch, check);
  const double size = get_size (evidence, check);
  double explanations[G_N_ELEMENTS (members.metrics)], best = 0;

  for (guint i = 0; i < members.len; i++)
    {
      const double leverage = plumb_watch_get_leverage (evidence->watch, check, members.metrics[i]);

      explanations[i] = measure_explanation (&cases[members.metrics[i]], leverage * size > 0);
      best = fmax (best, explanations[i]);
    }

  for (guint i = 0; best > 0 && i < members.len; i++)
    {
      Case *member = &cases[members.metrics[i]];

      member->blame = fmax (member->blame, fabs (size) * explanations[i] / best);
    }
}

/* A series that vanished, a load that stopped and a replica that strayed need no weighing up. */
static void
hear_plain_witness (const PlumbEvidence *evidence, guint check, Case *cases)
{
  const PlumbWatchCheck *own = &evidence->watch->checks[check];
  const gboolean is_presence = own->kind == PLUMB_CHECK_PRESENCE;
  const double size = get_size (evidence, check);
  const guint level = plumb_watch_get_check (evidence->watch, PLUMB_CHECK_LEVEL, own->metric);
  Case *self = &cases[own->metric];

  if (!plumb_evidence_is_broken (evidence, check))
    return;

  self->suspect.score += (is_presence ? 1 : 1 + RELATIONS_WEIGHT) * fabs (size);
  self->is_broken = self->breaks_law = TRUE;
  self->strongest = 0;

  /* A load that stopped still has a level in every row. */
  if (!is_presence)
    accuse (self, size, check, PLUMB_SYMPTOM_SIBLINGS);
  else if (evidence->tallies[level].count >= evidence->tallies[check].count)
    accuse (self, size, check, PLUMB_SYMPTOM_LEVEL);
  else
    accuse (self, size, check, PLUMB_SYMPTOM_VANISHED);
}

static gboolean
is_latency (const PlumbWatchedMetric *metric)
{
  return metric->role == PLUMB_METRIC_ROLE_LATENCY && metric->spread.centre > 0;
}

/* The geometric mean. */
static double
measure_usual_latency (const PlumbWatch *watch)
{
  double sum = 0, count = 0;

  for (guint metric = 0; metric < watch->n_metrics; metric++)
    if (is_latency (&watch->metrics[metric]))
      {
        sum += log (watch->metrics[metric].spread.centre);
        count++;
      }

  return exp (sum / count);
}

static double
weigh_role (const PlumbWatchedMetric *metric, double usual_latency)
{
  if (metric->is_hearsay)
    return WEAK_SHARE;
  if (metric->role == PLUMB_METRIC_ROLE_ERRORS)
    return TELLING_WEIGHT;

  return is_latency (metric) ? pow (usual_latency / metric->spread.centre, DEPTH_POWER) : 1;
}

/* Along a chain, each step adds noise, so the closest invariant that broke spans the cause. */
static void
mark_closest_break (const PlumbEvidence *evidence, Case *cases)
{
  const PlumbWatch *watch = evidence->watch;
  PlumbMembers members = { 0 };
  double best = 0;

  for (guint i = 0; i < watch->n_relations; i++)
    {
      const PlumbRelation *formula = watch->relations[i].formula;

      if (watch->relations[i].is_invariant && plumb_relation_get_fitness (formula) > best
          && plumb_evidence_is_broken (evidence,
                                       plumb_watch_get_check (watch, PLUMB_CHECK_RELATION, i)))
        {
          best = plumb_relation_get_fitness (formula);
          members = plumb_relation_get_members (formula);
        }
    }

  for (guint i = 0; i < members.len; i++)
    cases[members.metrics[i]].blame *= TELLING_WEIGHT;
}

static Case *
hear_checks (const PlumbEvidence *evidence)
{
  const PlumbWatch *watch = evidence->watch;
  const guint first_relation = plumb_watch_get_check (watch, PLUMB_CHECK_RELATION, 0);
  const guint first_sibling = plumb_watch_get_first_sibling_check (watch);
  const double usual_latency = measure_usual_latency (watch);
  Case *cases = g_new0 (Case, watch->n_metrics);

  for (guint metric = 0; metric < watch->n_metrics; metric++)
    cases[metric] = open_case (evidence, metric);

  for (guint check = first_relation; check < first_sibling; check++)
    if (evidence->tallies[check].count > 0)
      hear_relation (evidence, check, cases);
  for (guint check = first_relation; check < first_sibling; check++)
    lay_blame (evidence, check, cases);
  mark_closest_break (evidence, cases);

  for (guint metric = 0; metric < watch->n_metrics; metric++)
    {
      Case *self = &cases[metric];
      const double move = fabs (self->move);

      /* Its own move stands in for half a relation, since many metrics have none. */
      self->suspect.score = move + RELATIONS_WEIGHT * fmax (self->blame, move / 2);
      self->suspect.score *= weigh_role (&watch->metrics[metric], usual_latency);
      hear_plain_witness (evidence, plumb_watch_get_check (watch, PLUMB_CHECK_PRESENCE, metric),
                          cases);
    }

  for (guint check = first_sibling; check < watch->n_checks; check++)
    hear_plain_witness (evidence, check, cases);

  return cases;
}

/* Sources come before what is computed from them, so going backwards hands a score down a chain. */
static void
defer_to_sources (const PlumbWatch *watch, Case *cases)
{
  for (guint metric = watch->n_metrics; metric-- > watch->network->table->n_measured;)
    {
      const PlumbMetric *facts = plumb_watch_get_metric (watch, metric);
      PlumbSuspect *computed = &cases[metric].suspect, *source = NULL;

      for (guint i = 0; i < facts->n_sources; i++)
        if (source == NULL || cases[facts->sources[i]].suspect.score > source->score)
          source = &cases[facts->sources[i]].suspect;

      if (source != NULL && source->score >= LEADING_SHARE * computed->score)
        {
          source->score = fmax (source->score, computed->score);
          computed->score *= LEADING_SHARE;
        }
    }
}

static int
compare_cases (gconstpointer a, gconstpointer b)
{
  const PlumbSuspect *first = &((const Case *) a)->suspect, *second = &((const Case *) b)->suspect;

  return first->score != second->score
             ? (first->score < second->score ? 1 : -1)
             : (first->metric > second->metric) - (first->metric < second->metric);
}

/* A fault shows in several ways where it began, and in one where it merely arrives. So the best of
 * each role counts, and not five percentiles of one latency. */
static void
pool_by_service (const PlumbWatch *watch, Case *cases, guint n_cases)
{
  const gsize n_roles = PLUMB_METRIC_ROLE_OTHER + 1;
  g_autofree double *bests = g_new0 (double, n_roles * watch->network->table->services->len);

  for (guint i = 0; i < n_cases; i++)
    {
      const PlumbSuspect *suspect = &cases[i].suspect;
      const guint service = plumb_watch_get_metric (watch, suspect->metric)->service;
      const gsize place = service * n_roles + watch->metrics[suspect->metric].role;

      if (service != PLUMB_NO_SERVICE)
        bests[place] = fmax (bests[place], suspect->score);
    }

  for (guint i = 0; i < n_cases; i++)
    {
      PlumbSuspect *suspect = &cases[i].suspect;
      const guint service = plumb_watch_get_metric (watch, suspect->metric)->service;
      const double own = suspect->score;

      for (gsize role = 0; service != PLUMB_NO_SERVICE && role < n_roles; role++)
        if (role != watch->metrics[suspect->metric].role)
          suspect->score += POOL_SHARE * fmin (own, bests[service * n_roles + role]);
    }
}

/* Latency and errors are effects. If a resource of the same replica is out too, it goes first. */
static void
prefer_resource (const PlumbWatch *watch, Case *cases, guint n_cases)
{
  const PlumbMetric *effect = plumb_watch_get_metric (watch, cases[0].suspect.metric);

  if (!watch->metrics[cases[0].suspect.metric].is_symptom || effect->service == PLUMB_NO_SERVICE)
    return;

  for (guint i = 1; i < n_cases; i++)
    {
      const PlumbMetric *facts = plumb_watch_get_metric (watch, cases[i].suspect.metric);
      Case cause = cases[i];

      if (plumb_metric_role_is_resource (watch->metrics[cause.suspect.metric].role)
          && cause.is_broken && cause.strongest > compress (PLUMB_OUT_TOLERANCES)
          && cause.suspect.is_high && facts->service == effect->service
          && g_strcmp0 (facts->replica, effect->replica) == 0)
        {
          cause.suspect.score = cases[0].suspect.score;
          memmove (cases + 1, cases, i * sizeof *cases);
          cases[0] = cause;
          return;
        }
    }
}

/* Each of the leading suspects has a say, and the first the most. */
static void
grade (PlumbDiagnosis *diagnosis, const PlumbWatch *watch, const Case *cases, guint n_cases)
{
  double laws = 0, harms = 0, total = 0;

  for (guint i = 0; i < n_cases && cases[i].suspect.score >= LEADING_SHARE * cases[0].suspect.score;
       i++)
    {
      const double say = cases[i].suspect.score / (i + 1);

      total += say;
      laws += say * cases[i].breaks_law;
      harms += say * (cases[i].is_broken && watch->metrics[cases[i].suspect.metric].is_symptom);
    }

  diagnosis->severity = harms > GRAVE_SHARE * total  ? PLUMB_SEVERITY_CRITICAL
                        : laws > GRAVE_SHARE * total ? PLUMB_SEVERITY_WARNING
                                                     : PLUMB_SEVERITY_NOTICE;
  diagnosis->weight = 1 + (total > 0 ? GRAVITY * (laws + harms) / total : 0);
}

PlumbDiagnosis
plumb_diagnose (const PlumbEvidence *evidence, guint max_suspects)
{
  const PlumbWatch *watch = evidence->watch;
  g_autofree Case *cases = hear_checks (evidence);
  PlumbDiagnosis diagnosis = { plumb_suspects_new () };
  guint n_cases = 0;

  defer_to_sources (watch, cases);
  for (guint metric = 0; metric < watch->n_metrics; metric++)
    if (cases[metric].suspect.score > 0)
      cases[n_cases++] = cases[metric];

  pool_by_service (watch, cases, n_cases);
  qsort (cases, n_cases, sizeof *cases, compare_cases);
  grade (&diagnosis, watch, cases, n_cases);
  if (n_cases > 0)
    prefer_resource (watch, cases, n_cases);

  for (guint i = 0; i < MIN (n_cases, max_suspects); i++)
    {
      PlumbSuspect suspect = cases[i].suspect;

      if (suspect.symptom == PLUMB_SYMPTOM_SIBLINGS)
        {
          const guint family = suspect.check - plumb_watch_get_first_sibling_check (watch);

          suspect.series = g_strdup (evidence->series->pdata[family]);
          suspect.replica = g_strdup (evidence->replicas->pdata[family]);
        }

      g_array_append_val (diagnosis.suspects, suspect);
    }

  return diagnosis;
}
