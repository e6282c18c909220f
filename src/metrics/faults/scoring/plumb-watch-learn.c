/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Turns a baseline into checks (Shan, Jiang and Yoshihira, section IV-A, with tolerances that are
 * learnt).
 *
 * Each check's scale is the usual size of its residuals, and never below a floor, since a metric
 * that happened to be very still need not stay so. Its limit is what the largest of very many
 * normal deviations reaches, or half as much again as the residuals kept up in the baseline.
 *
 * Metrics that relations join into a large group are taken to show the load. Their level may be
 * anything. A pair that only agrees with itself, such as one quantity in two units, explains
 * nothing, and is judged by its history like a metric on its own. O(rows × checks). */

#include "config.h"

#include "metrics/faults/scoring/plumb-watch-learn.h"

#include <math.h>

#include "base/plumb-partition.h"
#include "metrics/faults/scoring/plumb-relations.h"
#include "metrics/faults/scoring/plumb-variants.h"
#include "metrics/faults/scoring/plumb-watch-histories.h"
#include "metrics/faults/scoring/plumb-watch-private.h"
#include "stats/plumb-quantile.h"

/* Normal noise may carry one metric past the limit about once in this many rows. */
#define ROWS_BETWEEN_EXCURSIONS 3e4
#define NOISY_BLOCK_RANK 0.7
#define MAX_NOISE_FACTOR 3.0

#define WEEK_DAYS 7
#define MIN_LOAD_GROUP 5
#define MAX_LOAD_METRICS 128

static void
add_relations (PlumbWatch *self, GArray *relations)
{
  self->n_relations = relations->len;
  self->relations = g_array_steal (relations, NULL);
  self->n_checks += self->n_relations;
  self->checks = g_renew (PlumbWatchCheck, self->checks, self->n_checks);

  for (guint i = 0; i < self->n_relations; i++)
    {
      const PlumbWatchedRelation *relation = &self->relations[i];
      guint index = plumb_watch_get_check (self, PLUMB_CHECK_RELATION, i);
      guint metric = plumb_relation_get_response (relation->formula);
      const PlumbMetric *response = plumb_watch_get_metric (self, metric);
      double least =
          PLUMB_FLOOR_OF_LEVEL * fmin (fabs (response->mean), response->max - response->min);

      self->checks[index] = (PlumbWatchCheck){ PLUMB_CHECK_RELATION, metric, .alarms = TRUE };
      plumb_watch_set_check (
          self, index,
          hypot (relation->scale, fmax (least / 2, PLUMB_FLOOR_OF_SPREAD * response->deviation)),
          relation->peak, 0);
    }
}

static void
find_load (PlumbWatch *self)
{
  g_autofree guint *parents = plumb_partition_new (self->n_metrics);
  g_autofree guint *sizes = g_new0 (guint, self->n_metrics);
  guint n_moving = 0;

  for (guint i = 0; i < self->n_relations; i++)
    {
      const PlumbMembers members = plumb_relation_get_members (self->relations[i].formula);

      for (guint j = 1; j < members.len; j++)
        plumb_partition_join (parents, members.metrics[0], members.metrics[j]);
    }

  for (guint metric = 0; metric < self->n_metrics; metric++)
    if (self->metrics[metric].role != PLUMB_METRIC_ROLE_UNWATCHED
        && plumb_watch_get_metric (self, metric)->status == PLUMB_METRIC_ACTIVE)
      {
        sizes[plumb_partition_find (parents, metric)]++;
        n_moving++;
      }

  for (guint metric = 0; metric < self->n_metrics; metric++)
    {
      PlumbWatchedMetric *watched = &self->metrics[metric];
      guint size = sizes[plumb_partition_find (parents, metric)];

      if (size >= MIN_LOAD_GROUP || (size > 1 && 3 * size >= n_moving))
        watched->role = PLUMB_METRIC_ROLE_LOAD;

      if (size > 1 && watched->spread.centre > 0)
        g_array_append_val (self->load_metrics, metric);
    }
}

static void
thin_load_metrics (PlumbWatch *self)
{
  GArray *metrics = self->load_metrics;

  if (metrics->len <= MAX_LOAD_METRICS)
    return;

  for (gsize i = 0; i < MAX_LOAD_METRICS; i++)
    g_array_index (metrics, guint, i) =
        g_array_index (metrics, guint, i * metrics->len / MAX_LOAD_METRICS);

  g_array_set_size (metrics, MAX_LOAD_METRICS);
}

/* A scheduler adds replicas for a rollout and for load, so only too few can be a finding, and only
 * where their number was fixed. */
static gboolean
counts_scheduled_replicas (const PlumbWatch *self, guint metric)
{
  const PlumbMetric *facts = plumb_watch_get_metric (self, metric);
  const PlumbService *service = facts->service != PLUMB_NO_SERVICE
                                    ? plumb_table_get_service (self->network->table, facts->service)
                                    : NULL;

  return service != NULL && service->live_count == metric
         && (service->is_replaceable || service->has_turnover);
}

static void
arm_own_checks (PlumbWatch *self)
{
  for (guint metric = 0; metric < self->n_metrics; metric++)
    {
      PlumbWatchedMetric *watched = &self->metrics[metric];
      PlumbMetricRole role = watched->role;
      PlumbWatchCheck *level =
          &self->checks[plumb_watch_get_check (self, PLUMB_CHECK_LEVEL, metric)];

      if (counts_scheduled_replicas (self, metric))
        {
          watched->keeps_schedule = role == PLUMB_METRIC_ROLE_CONSTANT;
          continue;
        }

      level->alarms = role == PLUMB_METRIC_ROLE_STEADY || role == PLUMB_METRIC_ROLE_CONSTANT;
      watched->keeps_schedule = role == PLUMB_METRIC_ROLE_LOAD && watched->profile != NULL
                                && !watched->spread.drifts
                                && plumb_profile_count_days (self->network->table) >= WEEK_DAYS;

      /* Only a shortfall can raise an incident, so the baseline's surges excuse nothing. */
      if (watched->keeps_schedule)
        level->limit = fmin (level->limit, fmax (self->limit, PLUMB_PEAK_MARGIN * watched->shortfall
                                                                  / level->scale));

      if (role != PLUMB_METRIC_ROLE_DRIFTING)
        continue;

      level->scale = NAN;
      self->checks[plumb_watch_get_check (self, PLUMB_CHECK_CHANGE, metric)].alarms = TRUE;
    }
}

/* Each check may call its own worst moment an outage. If some check does in most blocks of the
 * baseline, the system is restless rather than broken, and its weaker witnesses must speak louder.
 */
static void
raise_limits_for_noise (PlumbWatch *self,
                        gboolean (*is_meant) (const PlumbWatch *self, guint check))
{
  double worst[PLUMB_N_TIME_BLOCKS] = { 0 }, factor;

  for (guint i = 0; i < self->n_checks; i++)
    if (is_meant (self, i))
      {
        const PlumbWatchCheck *check = &self->checks[i];

        worst[check->peak.block] =
            fmax (worst[check->peak.block], check->peak.highest / (check->limit * check->scale));
      }

  factor = plumb_quantile_in_place (worst, PLUMB_N_TIME_BLOCKS, NOISY_BLOCK_RANK);

  for (guint i = 0; i < self->n_checks; i++)
    if (is_meant (self, i))
      self->checks[i].limit =
          fmax (self->checks[i].limit, self->limit * fmin (factor, MAX_NOISE_FACTOR));
}

static gboolean
is_history (const PlumbWatch *self, guint check)
{
  const PlumbWatchCheck *own = &self->checks[check];

  return own->alarms && own->kind <= PLUMB_CHECK_CHANGE
         && self->metrics[own->metric].role != PLUMB_METRIC_ROLE_CONSTANT;
}

static gboolean
is_weak_relation (const PlumbWatch *self, guint check)
{
  const PlumbWatchedRelation *relation = plumb_watch_get_relation (self, check);

  return relation != NULL && !relation->is_invariant;
}

/* A scale that was taken from few independent rows may be too small. */
static double
choose_limit (const PlumbTable *table)
{
  double n_independent = MAX ((double) table->n_rows / table->window_rows, 1);

  return sqrt (2 * log (MAX (table->n_metrics, 1) * ROWS_BETWEEN_EXCURSIONS))
         * (1 + 5 / n_independent);
}

PlumbWatch *
plumb_watch_learn (PlumbNetwork *network,
                   const PlumbMutes *mutes,
                   const GPtrArray *accepted,
                   const PlumbMonitor *monitor,
                   GError **error)
{
  g_autoptr (PlumbWatch) self = g_atomic_rc_box_new0 (PlumbWatch);
  g_autoptr (GArray) relations = NULL;

  self->network = plumb_network_ref (network);
  self->window_rows = network->table->window_rows;
  self->limit = choose_limit (network->table);
  self->n_metrics = network->table->n_metrics;
  self->metrics = g_new0 (PlumbWatchedMetric, self->n_metrics);
  self->load_metrics = g_array_new (FALSE, FALSE, sizeof (guint));
  self->variants = g_array_new (FALSE, FALSE, sizeof (PlumbVariant));

  if (!plumb_watch_learn_histories (self, mutes, monitor, error))
    return NULL;

  relations = plumb_relations_find (network, self->metrics, mutes, monitor, error);
  if (relations == NULL)
    return NULL;

  add_relations (self, relations);
  find_load (self);
  thin_load_metrics (self);
  arm_own_checks (self);
  raise_limits_for_noise (self, is_history);
  raise_limits_for_noise (self, is_weak_relation);

  for (guint i = 0; accepted != NULL && i < accepted->len; i++)
    if (!plumb_variants_learn (self, accepted->pdata[i], monitor, error))
      return NULL;

  return g_steal_pointer (&self);
}
