/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Sums up a row. A check's surprise is the logarithm of its news, where that is beyond its
 * tolerance: sizes say more about how still a metric was than about the fault. A metric's surprise
 * is that of its level plus the mean of its relations', so the one at fault, all of whose relations
 * break, has more than its partners. A witness's is the sum of the few greatest.
 *
 * The score is apart from that: it goes by the baseline, and so does not forget a long fault.
 * O(checks) for each row. */

#include "config.h"

#include "metrics/faults/scoring/plumb-scorer.h"

#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/faults/scoring/plumb-packing.h"
#include "metrics/relations/plumb-calendar.h"

#define MONTH_DAYS 30.4375

#define N_SUMMED_METRICS 10
#define SHIFT_SLACK 0.25

/* All load dips together, so a dip that is slight in each metric would add up to much. */
#define DIP_TOLERANCES 1.3

/* What the surprise of an invariant, and that of latency or errors, is multiplied by. */
#define GRAVITY 2

/* In the score: */
#define WANDER_DISCOUNT 2
#define EXCESS_SHARE 0.6
#define SMOOTHING_RATE 0.3

guint
plumb_watch_get_block_rows (const PlumbWatch *watch)
{
  const PlumbTable *table = watch->network->table;
  const double rows =
      MIN ((double) table->n_rows / PLUMB_N_TIME_BLOCKS, PLUMB_DAY_SECONDS / table->step_seconds);

  return MAX (rows, watch->window_rows + 1);
}

static double
get_days_between_false_alarms (const PlumbWatch *watch)
{
  return MONTH_DAYS / watch->false_incidents;
}

static void
share_out_relations (PlumbScorer *self)
{
  const PlumbWatch *watch = self->watch;

  for (guint check = plumb_watch_get_check (watch, PLUMB_CHECK_RELATION, 0);
       check < plumb_watch_get_first_sibling_check (watch); check++)
    {
      const PlumbMembers members = plumb_watch_get_members (watch, check);

      for (guint i = 0; i < members.len; i++)
        {
          self->shares[PLUMB_WITNESS_ALL][members.metrics[i]]++;
          self->shares[PLUMB_WITNESS_LAWS][members.metrics[i]] += plumb_watch_is_law (watch, check);
        }
    }

  for (guint witness = 0; witness < PLUMB_N_WITNESSES; witness++)
    for (guint metric = 0; metric < watch->n_metrics; metric++)
      self->shares[witness][metric] = 1 / MAX (self->shares[witness][metric], 1);
}

static void
weigh_checks (PlumbScorer *self)
{
  for (guint i = 0; i < self->watch->n_checks; i++)
    {
      const PlumbWatchCheck *check = &self->watch->checks[i];

      self->bounds[0][i] = check->minds_fall ? -1 : -INFINITY;
      self->bounds[1][i] = check->minds_rise ? 1 : INFINITY;
      self->weights[i] =
          check->kind == PLUMB_CHECK_RELATION ? self->shares[PLUMB_WITNESS_ALL][check->metric] : 1;
      self->steadiness[i] = 1 / (1 + WANDER_DISCOUNT * check->wander);
    }
}

PlumbScorer *
plumb_scorer_new (const PlumbWatch *watch)
{
  PlumbScorer *self = g_new0 (PlumbScorer, 1);
  const char *zone = watch->network->table->zone;

  self->watch = watch;
  self->row = plumb_comparison_new (watch, 0, watch->n_checks);
  self->zone = zone != NULL ? g_time_zone_new_identifier (zone) : NULL;
  self->bounds[0] = g_new (float, watch->n_checks);
  self->bounds[1] = g_new (float, watch->n_checks);
  self->weights = g_new (float, watch->n_checks);
  self->steadiness = g_new (float, watch->n_checks);
  self->marks = g_new (guint8, watch->n_checks);
  self->habits = g_new0 (PlumbHabit, watch->n_metrics);
  self->surprised = g_array_new (FALSE, FALSE, sizeof (guint));
  plumb_standings_init (&self->standings, watch);
  plumb_routine_init (&self->routine, watch->n_metrics);

  for (guint witness = 0; witness < PLUMB_N_WITNESSES; witness++)
    {
      self->shares[witness] = g_new0 (float, watch->n_metrics);
      self->surprises[witness] = g_new0 (float, watch->n_metrics);
      plumb_alarm_init (&self->state.alarms[witness],
                        watch->window_rows + (witness != PLUMB_WITNESS_SUDDEN),
                        plumb_watch_get_block_rows (watch),
                        PLUMB_DAY_SECONDS / watch->network->table->step_seconds,
                        witness != PLUMB_WITNESS_LAWS && witness != PLUMB_WITNESS_PRESENCE);
      plumb_alarm_calibrate (&self->state.alarms[witness], get_days_between_false_alarms (watch));
    }

  share_out_relations (self);
  weigh_checks (self);

  if (watch->experience != NULL)
    {
      g_autoptr (GVariant) saved = g_variant_ref_sink (
          g_variant_new_from_bytes (G_VARIANT_TYPE (PLUMB_SCORER_TYPE), watch->experience, TRUE));

      plumb_scorer_restore (self, saved);
      self->is_arriving = TRUE;

      /* What the data never had is missing from its coverage, and has not vanished. */
      memset (plumb_comparison_get_absences (self->row), -1, watch->n_metrics * sizeof (gint32));
    }

  return self;
}

void
plumb_scorer_free (PlumbScorer *self)
{
  for (guint witness = 0; witness < PLUMB_N_WITNESSES; witness++)
    {
      g_free (self->shares[witness]);
      g_free (self->surprises[witness]);
    }

  plumb_comparison_free (self->row);
  plumb_standings_clear (&self->standings);
  plumb_routine_clear (&self->routine);
  g_clear_pointer (&self->zone, g_time_zone_unref);
  g_free (self->bounds[0]);
  g_free (self->bounds[1]);
  g_free (self->weights);
  g_free (self->steadiness);
  g_free (self->marks);
  g_free (self->habits);
  g_array_unref (self->surprised);
  g_free (self);
}

/* At the first row after the baseline, each check may have strayed as it did there, and drifted
 * since. The baseline itself is checked from scratch. */
static void
arrive (PlumbScorer *self)
{
  const PlumbComparison *row = self->row;
  const double weeks = (row->seconds - self->state.seconds) / PLUMB_WEEK_SECONDS;
  const PlumbTable *baseline = self->watch->network->table;
  const gboolean is_baseline = baseline->has_clock && row->seconds == baseline->start_seconds;

  for (guint i = 0; i < self->watch->n_checks; i++)
    {
      const PlumbWatchCheck *check = &self->watch->checks[i];
      const double standing = weeks > 0 ? self->standings.standings[i] : 0;
      const double drift = PLUMB_WEEKLY_DRIFT * fmax (weeks, 0) * fabs (row->expected[i])
                           / plumb_comparison_get_tolerance (row, i);
      const double reach = is_baseline ? INFINITY : check->wander + fmax (drift, 0);

      if (check->kind == PLUMB_CHECK_PRESENCE)
        plumb_standings_set (&self->standings, i, 0);
      else
        plumb_standings_set (&self->standings, i,
                             isnan (row->deviations[i]) && isfinite (reach)
                                 ? standing
                                 : CLAMP (row->deviations[i], standing - reach, standing + reach));
    }

  self->is_arriving = FALSE;
  self->state.n_rows = 0;
  self->state.score = NAN;
  for (guint witness = 0; witness < PLUMB_N_WITNESSES; witness++)
    memset (self->state.alarms[witness].recent, 0, sizeof self->state.alarms[witness].recent);
}

static void
restart_stocks (PlumbScorer *self)
{
  const GArray *stocks = self->row->restarted;

  for (guint check = self->watch->n_metrics; stocks->len > 0 && check < self->watch->n_checks;
       check++)
    {
      const PlumbMembers members = plumb_watch_get_members (self->watch, check);

      for (guint i = 0; i < stocks->len; i++)
        if (plumb_members_contain (&members, g_array_index (stocks, guint, i)))
          plumb_standings_set (&self->standings, check, NAN);
    }
}

static void
follow_routine (PlumbScorer *self, double seconds)
{
  const PlumbTable *table = self->watch->network->table;
  const int interval = self->zone != NULL
                           ? g_time_zone_find_interval (self->zone, G_TIME_TYPE_UNIVERSAL, seconds)
                           : 0;

  if (table->has_clock && table->step_seconds < PLUMB_DAY_SECONDS)
    plumb_routine_advance (
        &self->routine,
        seconds + (self->zone != NULL ? g_time_zone_get_offset (self->zone, interval) : 0));
}

static double
get_routine_allowance (const PlumbScorer *self, guint check)
{
  return MAX (self->routine.usual[self->watch->checks[check].metric], 1);
}

/* A changed cost leaves a deviation that swings with the load, until the gain has caught up. */
static double
get_shift_allowance (const PlumbScorer *self, guint check, float standing)
{
  const double shift = fabsf (standing - self->standings.anchors[check]);

  return self->watch->checks[check].kind == PLUMB_CHECK_RELATION ? fmax (SHIFT_SLACK * shift, 1)
                                                                 : 1;
}

double
plumb_scorer_get_allowance (const PlumbScorer *self, guint check, float standing)
{
  return self->standings.gains[check] * get_routine_allowance (self, check)
         * get_shift_allowance (self, check, standing);
}

static void
blame (PlumbScorer *self, PlumbWitness witness, guint check, guint metric, float surprise)
{
  const gboolean is_shared = self->watch->checks[check].kind == PLUMB_CHECK_RELATION;

  self->surprises[witness][metric] += surprise * (is_shared ? self->shares[witness][metric] : 1);
}

/* Among a thousand metrics some always burst, which drowns a steady one that does so at last. */
static void
add_rarity (PlumbScorer *self, guint index, float tolerances)
{
  const PlumbWatchCheck *check = &self->watch->checks[index];
  const PlumbWatchedMetric *metric = &self->watch->metrics[check->metric];
  const double pause_seconds =
      plumb_watch_get_recovery_rows (self->watch) * self->watch->network->table->step_seconds;
  double burst;

  if (check->kind != PLUMB_CHECK_LEVEL
      || !(metric->is_symptom || plumb_metric_role_is_resource (metric->role)))
    return;

  burst = fmax (check->burst, plumb_habit_add (&self->habits[check->metric], self->row->seconds,
                                               tolerances, pause_seconds));
  blame (self, PLUMB_WITNESS_RARE, index, check->metric,
         log (CLAMP (tolerances / burst, 1, PLUMB_MAX_TOLERANCES)));
}

static void
add_surprise (PlumbScorer *self, guint check)
{
  const PlumbWatch *watch = self->watch;
  const float news = fabsf (self->standings.news[check]);
  const gboolean is_dip = watch->checks[check].kind == PLUMB_CHECK_LEVEL
                          && watch->metrics[watch->checks[check].metric].is_load;
  const float allowance = get_routine_allowance (self, check)
                          * get_shift_allowance (self, check, self->standings.standings[check])
                          * (is_dip ? DIP_TOLERANCES : 1);
  const float surprise = logf (MIN (news / allowance, PLUMB_MAX_TOLERANCES));
  float *greatest = &self->routine.current[watch->checks[check].metric];
  PlumbMembers members;

  *greatest = MAX (*greatest, news);
  if (surprise <= 0)
    return;

  add_rarity (self, check, news / allowance);
  members = plumb_watch_get_members (watch, check);
  g_array_append_vals (self->surprised, members.metrics, members.len);
  for (guint i = 0; i < members.len; i++)
    {
      const guint metric = members.metrics[i];

      if (watch->checks[check].kind == PLUMB_CHECK_PRESENCE)
        blame (self, PLUMB_WITNESS_PRESENCE, check, metric, surprise);
      else
        blame (self, PLUMB_WITNESS_ALL, check, metric,
               surprise * (watch->metrics[metric].is_symptom ? GRAVITY : 1));

      if (plumb_watch_is_law (watch, check))
        blame (self, PLUMB_WITNESS_LAWS, check, metric, GRAVITY * surprise);
    }
}

/* Leaves the surprises at zero for the next row. */
static double
sum_greatest (PlumbScorer *self, PlumbWitness witness)
{
  float greatest[N_SUMMED_METRICS + 1] = { 0 };
  double sum = 0;

  for (guint i = 0; i < self->surprised->len; i++)
    {
      float *surprise = &self->surprises[witness][g_array_index (self->surprised, guint, i)];

      for (guint place = N_SUMMED_METRICS; place > 0 && *surprise > greatest[place - 1]; place--)
        {
          greatest[place] = greatest[place - 1];
          greatest[place - 1] = *surprise;
        }

      *surprise = 0;
    }

  for (guint i = 0; i < N_SUMMED_METRICS; i++)
    sum += greatest[i];

  return sum;
}

/* Marks the checks whose news counts, and returns the mean square of all that could be made. */
PLUMB_VECTORISED static double
survey_checks (PlumbScorer *self)
{
  const gsize n_checks = self->watch->n_checks, first = self->watch->n_metrics;
  const float *news = self->standings.news, *deviations = self->row->deviations;
  const float *least = self->standings.least, *most = self->standings.most;
  const float *below = self->bounds[0], *above = self->bounds[1];
  const float *weights = self->weights, *steadiness = self->steadiness;
  const float cap = PLUMB_MAX_TOLERANCES;
  guint8 *marks = self->marks;
  float squares = 0, total = 0;

#pragma omp simd
  for (gsize i = 0; i < n_checks; i++)
    marks[i] = (news[i] < below[i]) | (news[i] > above[i]);

#pragma omp simd reduction(+ : squares, total)
  for (gsize i = first; i < n_checks; i++)
    {
      const float lasting =
          steadiness[i] * plumb_measure_news (deviations[i], 0, least[i], most[i]);
      const float square = lasting * lasting + news[i] * news[i];

      squares += weights[i] * square / (1 + square / (cap * cap));
      total += isnan (deviations[i]) ? 0 : weights[i];
    }

  return squares / total;
}

static void
judge_row (PlumbScorer *self)
{
  const PlumbWatch *watch = self->watch;
  double score = sqrt (survey_checks (self));
  PlumbAlarm *alarms = self->state.alarms;
  const guint8 *mark = self->marks, *end = self->marks + watch->n_checks;

  g_array_set_size (self->surprised, 0);
  for (; (mark = memchr (mark, TRUE, end - mark)) != NULL; mark++)
    add_surprise (self, mark - self->marks);

  for (guint witness = 0; witness < PLUMB_WITNESS_SUDDEN; witness++)
    plumb_alarm_step (&alarms[witness], sum_greatest (self, witness));
  plumb_alarm_step (&alarms[PLUMB_WITNESS_SUDDEN], alarms[PLUMB_WITNESS_ALL].surprise);

  self->is_known = !isnan (score);
  if (!self->is_known)
    return;

  score += EXCESS_SHARE * log1p (plumb_scorer_get_excess (self));
  self->state.score = isnan (self->state.score)
                          ? score
                          : self->state.score + SMOOTHING_RATE * (score - self->state.score);
}

void
plumb_scorer_step (PlumbScorer *self, const PlumbTable *table, guint row, double seconds)
{
  plumb_comparison_step (self->row, table, row, seconds);
  if (self->is_arriving)
    arrive (self);

  /* The stint and the block are closed late, so that callers see what the row was held against. */
  if (self->state.n_rows > 0 && self->state.n_rows % plumb_watch_get_stint_rows (self->watch) == 0)
    plumb_standings_end_stint (&self->standings, self->row);
  if (self->state.n_rows > 0 && self->state.n_rows % plumb_watch_get_block_rows (self->watch) == 0)
    plumb_standings_end_block (&self->standings, plumb_watch_get_block_rows (self->watch));

  restart_stocks (self);
  plumb_standings_step (&self->standings, self->row);
  follow_routine (self, seconds);
  judge_row (self);
  self->state.n_rows++;
  self->state.seconds = seconds;
}

static double
get_greatest_excess (const PlumbScorer *self, gboolean must_last)
{
  double excess = 0;

  for (guint witness = 0; witness < PLUMB_N_WITNESSES; witness++)
    {
      const PlumbAlarm *alarm = &self->state.alarms[witness];

      excess = fmax (excess, (must_last ? alarm->held : alarm->surprise) / alarm->limit);
    }

  return excess;
}

double
plumb_scorer_get_excess (const PlumbScorer *self)
{
  return get_greatest_excess (self, FALSE);
}

double
plumb_scorer_get_lasting_excess (const PlumbScorer *self)
{
  return get_greatest_excess (self, TRUE);
}

guint
plumb_scorer_count_waited_rows (const PlumbScorer *self)
{
  guint n_rows = 0;

  for (guint witness = 0; witness < PLUMB_N_WITNESSES; witness++)
    if (self->state.alarms[witness].held > self->state.alarms[witness].limit)
      n_rows = MAX (n_rows, self->state.alarms[witness].patience - 1);

  return n_rows;
}

GVariant *
plumb_scorer_save (const PlumbScorer *self)
{
  gsize size;
  gconstpointer standings = plumb_standings_get_memory (&self->standings, &size);

  return g_variant_new ("(@ay@ay@ay@" PLUMB_ROUTINE_TYPE "@ay)",
                        plumb_pack (&self->state, sizeof self->state), plumb_pack (standings, size),
                        plumb_pack (plumb_comparison_get_absences (self->row),
                                    self->watch->n_metrics * sizeof (gint32)),
                        plumb_routine_save (&self->routine),
                        plumb_pack (self->habits, self->watch->n_metrics * sizeof *self->habits));
}

void
plumb_scorer_restore (PlumbScorer *self, GVariant *saved)
{
  g_autoptr (GVariant) routine = g_variant_get_child_value (saved, 3);
  gsize size;
  gpointer standings = plumb_standings_get_memory (&self->standings, &size);

  plumb_unpack (saved, 0, &self->state, sizeof self->state);
  plumb_unpack (saved, 1, standings, size);
  plumb_unpack (saved, 2, plumb_comparison_get_absences (self->row),
                self->watch->n_metrics * sizeof (gint32));
  plumb_routine_restore (&self->routine, routine);
  plumb_unpack (saved, 4, self->habits, self->watch->n_metrics * sizeof *self->habits);
  for (guint witness = 0; witness < PLUMB_N_WITNESSES; witness++)
    plumb_alarm_calibrate (&self->state.alarms[witness],
                           get_days_between_false_alarms (self->watch));

  self->is_arriving = FALSE;
}
