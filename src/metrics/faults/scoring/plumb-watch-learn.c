/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Turns a baseline into checks (Shan, Jiang and Yoshihira, section IV-A, with tolerances that are
 * learnt).
 *
 * Metrics that relations join into a large group are taken to show the load, and may rise to any
 * level. A pair that only agrees with itself, such as one quantity in two units, explains nothing,
 * and is judged by its level like a metric on its own. So are latency and errors. */

#include "config.h"

#include "metrics/faults/scoring/plumb-watch-learn.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-parallel.h"
#include "base/plumb-partition.h"
#include "metrics/faults/scoring/plumb-relations.h"
#include "metrics/faults/scoring/plumb-tolerances.h"
#include "metrics/series/plumb-kind.h"

/* Each tolerance starts from these shares: a metric that happened to be still need not stay so. */
#define FLOOR_OF_LEVEL 0.03
#define FLOOR_OF_RANGE 0.025
#define FLOOR_OF_EXTREMES 0.01
#define LEAST_TOLERANCE 1e-15

/* A level this many times its range is an offset, such as a date, and says nothing of noise. */
#define OFFSET_RANGES 1e9

/* Extremes count up to this multiple of the usual values, lest one outage hide all later ones. */
#define MAX_EXTREMES 3

/* A success rate is near its maximum, which says nothing of its noise, so errors keep only this
 * share of the floor of their level. */
#define ERRORS_FLOOR_SHARE 0.05

#define MIN_LOAD_GROUP 5
#define MIN_SCHEDULE_DAYS 7

/* A metric is expected if it has values in this share of the rows. */
#define EXPECTED_SHARE 0.9

typedef struct
{
  PlumbWatch *watch;
  const PlumbMutes *mutes;
  guint8 *bins; /* Of each row, if there are enough days for profiles. */
} Description;

static gboolean
is_scheduled (const PlumbTable *table, guint metric)
{
  const guint index = table->metrics[metric].service;
  const PlumbService *service =
      index != PLUMB_NO_SERVICE ? plumb_table_get_service (table, index) : NULL;

  return service != NULL && (service->is_replaceable || service->has_turnover);
}

static gboolean
can_watch (const PlumbTable *table, guint metric, const PlumbMutes *mutes)
{
  const PlumbMetric *facts = &table->metrics[metric];

  return facts->status <= PLUMB_METRIC_DUPLICATE
         && !(facts->total != PLUMB_NO_METRIC && is_scheduled (table, metric))
         && !plumb_mutes_cover_metric (mutes, facts->name);
}

/* The longest gap that is not a single outage: the second longest. */
static guint
measure_usual_gap (const PlumbMetric *metric, guint n_rows)
{
  guint longest = 0, second = 0, length = 0;

  for (guint row = 0; metric->n_gaps > 0 && row < n_rows; row++)
    if (isnan (metric->values[row]))
      {
        length++;
      }
    else if (length > 0)
      {
        second = MAX (second, MIN (longest, length));
        longest = MAX (longest, length);
        length = 0;
      }

  return second;
}

static PlumbProfile *
learn_profile (const Description *description, guint metric)
{
  const PlumbTable *table = description->watch->network->table;
  const PlumbSpread *spread = &description->watch->metrics[metric].spread;
  PlumbProfile *profile = g_new (PlumbProfile, 1);
  g_autofree double *residuals = g_new (double, table->n_rows);

  for (guint row = 0; row < table->n_rows; row++)
    residuals[row] = table->metrics[metric].values[row] - spread->centre;

  plumb_profile_extract (profile, table, description->bins, residuals);

  return profile;
}

static gboolean
has_word (const char *name, const char *const *words)
{
  g_autofree char *family = g_strndup (name, strcspn (name, "{"));
  g_auto (GStrv) own = plumb_kind_split_words (family);

  for (guint i = 0; own[i] != NULL; i++)
    if (g_strv_contains (words, own[i]))
      return TRUE;

  return FALSE;
}

/* Whether it is from the caller's side of a call, as "http_client_duration" is, or of a service
 * that only passes calls on. */
static gboolean
is_about_calls (const PlumbTable *table, const PlumbMetric *metric)
{
  static const char *const sides[] = { "client", "remote", "upstream", "outbound", NULL };
  static const char *const forwarders[] = { "gateway", "ingress", "proxy", NULL };

  return has_word (metric->name, sides)
         || (metric->service != PLUMB_NO_SERVICE
             && has_word (plumb_table_get_service (table, metric->service)->name, forwarders));
}

static void
describe_metric (gsize metric, guint worker, gpointer user_data)
{
  const Description *description = user_data;
  const PlumbTable *table = description->watch->network->table;
  PlumbWatchedMetric *watched = &description->watch->metrics[metric];
  PlumbMetricRole role;

  if (!can_watch (table, metric, description->mutes))
    return;

  role = plumb_metric_role_judge (table, metric, NULL);
  watched->spread = plumb_robust_measure_spread (table->metrics[metric].values, table->n_rows);
  watched->is_watched = !isnan (watched->spread.centre);
  watched->is_symptom = plumb_metric_role_is_symptom (role);
  watched->role = role;
  watched->is_hearsay = watched->is_symptom && is_about_calls (table, &table->metrics[metric]);
  watched->is_stock = role == PLUMB_METRIC_ROLE_MEMORY;
  watched->usual_gap = measure_usual_gap (&table->metrics[metric], table->n_rows);
  if (description->bins != NULL && watched->spread.deviation > 0)
    watched->profile = learn_profile (description, metric);
}

static gboolean
describe_metrics (PlumbWatch *self,
                  const PlumbMutes *mutes,
                  const PlumbMonitor *monitor,
                  GError **error)
{
  const PlumbTable *table = self->network->table;
  g_autofree guint8 *bins = plumb_profile_count_days (table) > 0 ? g_malloc (table->n_rows) : NULL;

  for (guint row = 0; bins != NULL && row < table->n_rows; row++)
    bins[row] = plumb_profile_get_bin (plumb_table_get_time (table, row));

  return plumb_parallel_for (self->n_metrics, describe_metric, &(Description){ self, mutes, bins },
                             monitor, _ ("Measuring the relations"), error);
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
    if (self->metrics[metric].is_watched
        && plumb_watch_get_metric (self, metric)->status == PLUMB_METRIC_ACTIVE)
      {
        sizes[plumb_partition_find (parents, metric)]++;
        n_moving++;
      }

  for (guint metric = 0; metric < self->n_metrics; metric++)
    {
      PlumbWatchedMetric *watched = &self->metrics[metric];
      const guint size = sizes[plumb_partition_find (parents, metric)];

      watched->is_load =
          !watched->is_symptom && (size >= MIN_LOAD_GROUP || (size > 1 && 3 * size >= n_moving));
      if (watched->is_load && watched->spread.high > watched->spread.low)
        g_array_append_val (self->load_metrics, metric);
    }
}

static void
thin_load_metrics (GArray *metrics)
{
  if (metrics->len <= PLUMB_MAX_LOAD_METRICS)
    return;

  for (gsize i = 0; i < PLUMB_MAX_LOAD_METRICS; i++)
    g_array_index (metrics, guint, i) =
        g_array_index (metrics, guint, i * metrics->len / PLUMB_MAX_LOAD_METRICS);

  g_array_set_size (metrics, PLUMB_MAX_LOAD_METRICS);
}

static PlumbWatchCheck
make_check (const PlumbWatch *self, PlumbCheckKind kind, guint metric)
{
  const PlumbWatchedMetric *watched = &self->metrics[metric];
  const PlumbSpread *spread = &watched->spread;
  const PlumbMetric *facts = plumb_watch_get_metric (self, metric);
  const double range = spread->high - spread->low;
  const double level =
      range > 0 && fabs (spread->centre) > OFFSET_RANGES * range ? 0 : fabs (spread->centre);
  const double extremes =
      fmin (facts->max - facts->min, level + range > 0 ? MAX_EXTREMES * (level + range) : INFINITY);
  const double share = watched->role == PLUMB_METRIC_ROLE_ERRORS ? ERRORS_FLOOR_SHARE : 1;
  const double least =
      share * FLOOR_OF_LEVEL * level + FLOOR_OF_RANGE * range + FLOOR_OF_EXTREMES * extremes;

  return (PlumbWatchCheck){ kind,
                            metric,
                            watched->is_watched ? (least > 0 ? least : LEAST_TOLERANCE) : NAN,
                            watched->is_watched,
                            watched->is_watched,
                            .burst = 1 };
}

static PlumbWatchCheck
make_presence_check (const PlumbWatch *self, guint metric)
{
  const PlumbTable *table = self->network->table;
  const gboolean is_expected =
      self->metrics[metric].is_watched && !plumb_table_is_replaceable (table, metric)
      && table->metrics[metric].n_gaps <= (1 - EXPECTED_SHARE) * table->n_rows;

  return (PlumbWatchCheck){ PLUMB_CHECK_PRESENCE, metric,    is_expected ? 1 : NAN, FALSE,
                            is_expected,          .burst = 1 };
}

static PlumbWatchCheck
make_level_check (const PlumbWatch *self, guint metric)
{
  const PlumbTable *table = self->network->table;
  const PlumbWatchedMetric *watched = &self->metrics[metric];
  PlumbWatchCheck check = make_check (self, PLUMB_CHECK_LEVEL, metric);

  check.wander = watched->spread.drifts ? INFINITY : 0;

  /* A scheduler adds replicas for a rollout and for load, so only too few can be a finding, and
   * only where their number was fixed. */
  if (table->metrics[metric].origin == PLUMB_ORIGIN_LIVE_COUNT && is_scheduled (table, metric))
    {
      check.minds_rise = FALSE;
      check.minds_fall &= watched->spread.low == watched->spread.high;
    }
  else if (watched->is_load)
    {
      check.minds_rise = FALSE;
      check.minds_fall = plumb_profile_count_days (table) >= MIN_SCHEDULE_DAYS;
    }

  return check;
}

static PlumbWatchCheck
make_sibling_check (const PlumbWatch *self, guint total)
{
  const PlumbTable *table = self->network->table;
  const guint count = plumb_table_get_service (table, table->metrics[total].service)->live_count;
  PlumbWatchCheck check = make_check (self, PLUMB_CHECK_SIBLINGS, total);

  if (table->metrics[total].origin == PLUMB_ORIGIN_SUM && count != PLUMB_NO_METRIC)
    check.tolerance /= fmax (table->metrics[count].mean, 1);

  return check;
}

static void
make_checks (PlumbWatch *self)
{
  const PlumbTable *table = self->network->table;
  g_autoptr (GArray) checks = g_array_new (FALSE, FALSE, sizeof (PlumbWatchCheck));
  PlumbWatchCheck *check;

  g_array_set_size (checks, plumb_watch_get_first_sibling_check (self));
  check = (PlumbWatchCheck *) checks->data;
  for (guint metric = 0; metric < self->n_metrics; metric++)
    *check++ = make_presence_check (self, metric);
  for (guint metric = 0; metric < self->n_metrics; metric++)
    *check++ = make_level_check (self, metric);
  for (guint i = 0; i < self->n_relations; i++)
    *check++ = make_check (self, PLUMB_CHECK_RELATION,
                           plumb_relation_get_response (self->relations[i].formula));

  for (guint metric = 0; metric < self->n_metrics; metric++)
    if (self->metrics[metric].is_watched && plumb_table_is_total (table, metric)
        && table->metrics[metric].origin != PLUMB_ORIGIN_LIVE_COUNT && is_scheduled (table, metric))
      {
        const PlumbWatchCheck siblings = make_sibling_check (self, metric);

        g_array_append_val (checks, siblings);
      }

  self->n_checks = checks->len;
  self->checks = g_array_steal (checks, NULL);
}

PlumbWatch *
plumb_watch_learn (PlumbNetwork *network,
                   const PlumbWatchOptions *options,
                   const PlumbMutes *mutes,
                   const GPtrArray *accepted,
                   const PlumbMonitor *monitor,
                   GError **error)
{
  g_autoptr (PlumbWatch) self = g_atomic_rc_box_new0 (PlumbWatch);
  g_autoptr (PlumbWatchOptions) chosen = plumb_watch_options_new (options);
  g_autoptr (GArray) relations = NULL;

  self->network = plumb_network_ref (network);
  self->mutes = mutes != NULL ? plumb_mutes_new (mutes->mutes) : NULL;
  self->window_rows = network->table->window_rows;
  self->false_incidents = chosen->false_incidents;
  self->n_metrics = network->table->n_metrics;
  self->metrics = g_new0 (PlumbWatchedMetric, self->n_metrics);
  self->load_metrics = g_array_new (FALSE, FALSE, sizeof (guint));

  if (!describe_metrics (self, mutes, monitor, error))
    return NULL;

  relations = plumb_relations_find (self, mutes, monitor, error);
  if (relations == NULL)
    return NULL;

  self->n_relations = relations->len;
  self->relations = g_array_steal (relations, NULL);
  find_load (self);
  thin_load_metrics (self->load_metrics);
  make_checks (self);
  if (!plumb_watch_learn_tolerances (self, monitor, error))
    return NULL;

  for (guint i = 0; accepted != NULL && i < accepted->len; i++)
    if (!plumb_watch_accept (self, accepted->pdata[i], monitor, error))
      return NULL;

  return plumb_watch_gain_experience (self, monitor, error) ? g_steal_pointer (&self) : NULL;
}
