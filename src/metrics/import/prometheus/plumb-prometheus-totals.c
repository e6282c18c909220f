/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each metric has a query of its own, since functions drop the name and would leave series that
 * cannot be told apart.
 *
 * A counter's rate is its increase divided by the range. On Prometheus that is rate(), but
 * VictoriaMetrics's rate() gives a replica that ran for part of the range its full rate, and so
 * counts the old and the new replicas of a rollout both.
 *
 * A plain selector repeats the last sample of a departed replica for five minutes, unless the
 * series was marked as stale. So a replica counts only until its next scrape is overdue. */

#include "config.h"

#include "metrics/import/prometheus/plumb-prometheus-totals.h"

#include <glib/gi18n.h>
#include <string.h>

#include "metrics/import/prometheus/plumb-prometheus-selector.h"
#include "metrics/services/plumb-combining.h"
#include "metrics/services/plumb-identity.h"

/* Replicas are counted by these labels, and by any other that the server's targets have. */
#define GROUP_LABELS "job,cluster,namespace,service,deployment,app,container"

/* The server itself writes some series, also for a target that is down. Of a histogram, one bucket
 * shows as much as all. */
#define SIGNS_OF_LIFE "__name__!~\"up|scrape_.+|ALERTS.*\",le=~\"|.Inf\""

#define LABEL_NAME "\\A[A-Za-z_][A-Za-z0-9_]*\\z"

/* A rate needs two scrapes, and four leave room for a late and a missed one. */
#define SCRAPES_PER_RATE 4

/* Prometheus's default, which stands in until a metric's own interval can be measured. */
#define ASSUMED_INTERVAL_MSEC 60000

typedef struct
{
  PlumbCombining combining;
  gint64 interval_msec; /* 0 until it is known. */
} Metric;

struct _PlumbPrometheusTotals
{
  char *selector;
  char *replica_labels; /* With commas between them, as are the next. */
  char *group_labels;   /* NULL until the server has been asked. */
  gint64 step_msec;
  GHashTable *metrics; /* From the name to a Metric. */
};

/* What one call of plumb_prometheus_totals_list() works with. */
typedef struct
{
  const PlumbPrometheusProbe *probe;
  const PlumbPrometheusKinds *kinds;
  GStrv names;
  GStrv with_quantiles; /* NULL until a new metric needs them. */
  GString *averaged;
  GString *left_out;
} Search;

static void
clear_search (Search *search)
{
  g_strfreev (search->names);
  g_strfreev (search->with_quantiles);
  g_string_free (search->averaged, TRUE);
  g_string_free (search->left_out, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, clear_search)

static void
clear_total (gpointer data)
{
  PlumbPrometheusTotal *total = data;

  g_free (total->promql);
  g_free (total->name);
  g_free (total->unit);
  g_strfreev (total->labels);
}

static gboolean
is_listed (const char *list, const char *label)
{
  g_auto (GStrv) labels = g_strsplit (list, ",", -1);

  return g_strv_contains ((const char *const *) labels, label);
}

static char *
select_metric (const PlumbPrometheusTotals *self, const char *name)
{
  g_autofree char *quoted = plumb_prometheus_quote (name);
  g_autofree char *matcher = g_strconcat ("__name__=", quoted, NULL);

  return plumb_prometheus_selector_narrow (self->selector, matcher);
}

/* A scrape is overdue when it is a quarter of the interval late. */
static char *
select_live (const char *selector, gint64 interval_msec)
{
  return g_strdup_printf ("%s and last_over_time(%s[%" G_GINT64_FORMAT "ms])", selector, selector,
                          interval_msec + interval_msec / 4);
}

/* Selectors that differ only in a label that the server sums over would give their series the same
 * names, so what they ask of such a label goes into the names. */
static GStrv
label_lost_matchers (const PlumbPrometheusTotals *self, gboolean is_count)
{
  g_auto (GStrv) matchers = plumb_prometheus_selector_get_matchers (self->selector);
  g_autoptr (GStrvBuilder) labels = g_strv_builder_new ();

  for (char **key = matchers; *key != NULL; key += 2)
    if (is_count ? !is_listed (self->group_labels, *key) : is_listed (self->replica_labels, *key))
      g_strv_builder_add_many (labels, g_str_equal (*key, "__name__") ? "metric" : *key, key[1],
                               NULL);

  return g_strv_builder_end (labels);
}

static gboolean
counts_observations (const Search *search, const char *name)
{
  g_autoptr (GString) sum = g_string_new (name);

  if (!g_str_has_suffix (name, "_count"))
    return FALSE;

  g_string_append (g_string_truncate (sum, sum->len - strlen ("count")), "sum");

  return g_strv_contains ((const char *const *) search->names, sum->str);
}

/* Whether a declared gauge would be taken for a counter if it only rose. Its sum would be too, and
 * the rate of a sum jumps whenever a replica comes or goes. */
static gboolean
may_be_mistyped (const PlumbSeries *series)
{
  static const PlumbSeriesShape rising = { .n_rises = G_MAXINT };

  return series->kind == PLUMB_KIND_GAUGE
         && plumb_kind_judge_shape (series, &rising) == PLUMB_KIND_COUNTER;
}

static gboolean
choose_combining (const PlumbPrometheusTotals *self,
                  Search *search,
                  const char *name,
                  PlumbCombining *combining,
                  GError **error)
{
  PlumbKind kind = plumb_prometheus_kinds_get (search->kinds, name);
  const PlumbSeries series = { .name = (char *) name, .kind = kind };
  gboolean is_guessed = kind == PLUMB_KIND_UNKNOWN || may_be_mistyped (&series);

  if (search->with_quantiles == NULL)
    {
      g_autofree char *selector =
          plumb_prometheus_selector_narrow (self->selector, "quantile!=\"\"");

      search->with_quantiles = plumb_prometheus_probe_metrics (search->probe, selector, error);
      if (search->with_quantiles == NULL)
        return FALSE;
    }

  if (g_strv_contains ((const char *const *) search->with_quantiles, name))
    {
      *combining = PLUMB_COMBINE_MEAN;
      return TRUE;
    }

  if (kind == PLUMB_KIND_UNKNOWN && counts_observations (search, name))
    kind = PLUMB_KIND_COUNTER;
  else if (is_guessed)
    {
      g_autofree char *selector = select_metric (self, name);
      PlumbSeriesShape shape;

      if (!plumb_prometheus_probe_shape (search->probe, selector, &shape, error))
        return FALSE;

      kind = plumb_kind_judge_shape (&series, &shape);
    }

  *combining = plumb_combining_choose (name, NULL, kind, is_guessed);

  return TRUE;
}

static const Metric *
find_metric (PlumbPrometheusTotals *self, Search *search, const char *name, GError **error)
{
  Metric *metric = g_hash_table_lookup (self->metrics, name);
  g_autofree char *selector = select_metric (self, name);

  if (metric == NULL)
    {
      Metric found = { 0 };
      GString *noted;

      if (!choose_combining (self, search, name, &found.combining, error))
        return NULL;

      metric = g_memdup2 (&found, sizeof found);
      g_hash_table_insert (self->metrics, g_strdup (name), metric);

      noted = found.combining == PLUMB_COMBINE_MEAN      ? search->averaged
              : found.combining == PLUMB_COMBINE_NOTHING ? search->left_out
                                                         : NULL;
      if (noted != NULL)
        g_string_append_printf (noted, "%s%s", noted->len > 0 ? ", " : "", name);
    }

  if (metric->interval_msec == 0 && metric->combining != PLUMB_COMBINE_NOTHING
      && !plumb_prometheus_probe_interval (search->probe, selector, self->replica_labels,
                                           &metric->interval_msec, error))
    return NULL;

  return metric;
}

static PlumbPrometheusTotal
total_metric (const PlumbPrometheusTotals *self, const char *name, const Metric *metric)
{
  gint64 interval_msec = metric->interval_msec > 0 ? metric->interval_msec : ASSUMED_INTERVAL_MSEC;
  g_autofree char *selector = select_metric (self, name);
  g_autofree char *live = select_live (selector, interval_msec);
  PlumbPrometheusTotal total = { .name = g_strdup (name),
                                 .labels = label_lost_matchers (self, FALSE) };

  if (metric->combining == PLUMB_COMBINE_RATES)
    {
      /* VictoriaMetrics does not extrapolate, so the range holds a whole number of scrapes. */
      gint64 range_msec =
          interval_msec * MAX ((self->step_msec - 1) / interval_msec + 1, SCRAPES_PER_RATE);
      g_autofree char *range_seconds = plumb_prometheus_format_msec (range_msec);

      total.promql = g_strdup_printf ("sum without(%s) (increase(%s[%" G_GINT64_FORMAT "ms])) / %s",
                                      self->replica_labels, selector, range_msec, range_seconds);
      total.unit = plumb_kind_get_unit (&(PlumbSeries){ .name = total.name }, PLUMB_KIND_COUNTER);
    }
  else if (metric->combining == PLUMB_COMBINE_SUM)
    total.promql = g_strdup_printf ("sum without(%s) (%s)", self->replica_labels, live);
  else
    /* The comparison drops NaN, which an idle replica gives for its quantiles. */
    total.promql = g_strdup_printf ("avg without(%s) ((%s) > -Inf)", self->replica_labels, live);

  return total;
}

static gboolean
find_group_labels (PlumbPrometheusTotals *self, const PlumbPrometheusProbe *probe, GError **error)
{
  g_auto (GStrv) of_targets = plumb_prometheus_probe_labels (probe, "up", error);
  g_auto (GStrv) usual = g_strsplit (GROUP_LABELS, ",", -1);
  const GStrv lists[] = { usual, of_targets };
  GString *labels;

  if (of_targets == NULL)
    return FALSE;

  labels = g_string_new (NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (char **label = lists[i]; *label != NULL; label++)
      if (g_regex_match_simple (LABEL_NAME, *label, 0, 0) && !g_str_equal (*label, "__name__")
          && !is_listed (self->replica_labels, *label) && !is_listed (labels->str, *label))
        g_string_append_printf (labels, "%s,", *label);

  self->group_labels = g_string_free (labels, FALSE);

  return TRUE;
}

static PlumbPrometheusTotal
count_replicas (const PlumbPrometheusTotals *self, gint64 interval_msec)
{
  g_autofree char *selector = plumb_prometheus_selector_narrow (self->selector, SIGNS_OF_LIFE);
  g_autofree char *live =
      select_live (selector, interval_msec > 0 ? interval_msec : ASSUMED_INTERVAL_MSEC);

  return (PlumbPrometheusTotal){
    .promql = g_strdup_printf ("count without(%s) (count by(%s%s) (%s))", self->replica_labels,
                               self->group_labels, self->replica_labels, live),
    .name = g_strdup (PLUMB_LIVE_COUNT_FAMILY),
    .labels = label_lost_matchers (self, TRUE),
  };
}

PlumbPrometheusTotals *
plumb_prometheus_totals_new (const char *selector, const char *more_labels, gint64 step_msec)
{
  PlumbPrometheusTotals *self = g_new0 (PlumbPrometheusTotals, 1);
  g_auto (GStrv) more = g_strsplit_set (more_labels != NULL ? more_labels : "", ", ", -1);
  g_autofree char *usual = g_strjoinv (",", (GStrv) plumb_replica_labels);
  GString *labels = g_string_new (usual);

  for (char **label = more; *label != NULL; label++)
    if (**label != '\0' && !is_listed (labels->str, *label))
      g_string_append_printf (labels, ",%s", *label);

  self->selector = g_strdup (selector);
  self->replica_labels = g_string_free (labels, FALSE);
  self->step_msec = step_msec;
  self->metrics = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  return self;
}

void
plumb_prometheus_totals_free (PlumbPrometheusTotals *self)
{
  g_free (self->selector);
  g_free (self->replica_labels);
  g_free (self->group_labels);
  g_hash_table_unref (self->metrics);
  g_free (self);
}

GArray *
plumb_prometheus_totals_list (PlumbPrometheusTotals *self,
                              const PlumbPrometheusProbe *probe,
                              const PlumbPrometheusKinds *kinds,
                              GError **error)
{
  g_autoptr (GArray) totals = g_array_new (FALSE, FALSE, sizeof (PlumbPrometheusTotal));
  g_auto (Search) search = { probe, kinds, .averaged = g_string_new (NULL),
                             .left_out = g_string_new (NULL) };
  gint64 longest_interval_msec = 0;
  PlumbPrometheusTotal total;

  g_array_set_clear_func (totals, clear_total);
  search.names = plumb_prometheus_probe_metrics (probe, self->selector, error);
  if (search.names == NULL
      || (self->group_labels == NULL && !find_group_labels (self, probe, error)))
    return NULL;

  for (char **name = search.names; *name != NULL; name++)
    {
      const Metric *metric = find_metric (self, &search, *name, error);

      if (metric == NULL)
        return NULL;
      if (metric->combining == PLUMB_COMBINE_NOTHING)
        continue;

      total = total_metric (self, *name, metric);
      g_array_append_val (totals, total);
      longest_interval_msec = MAX (longest_interval_msec, metric->interval_msec);
    }

  if (totals->len > 0)
    {
      total = count_replicas (self, longest_interval_msec);
      g_array_append_val (totals, total);
    }

  if (search.averaged->len > 0)
    plumb_prometheus_answers_add_note (
        probe->answers, _ ("Averaged over the replicas, since a sum would mean nothing: %s."),
        search.averaged->str);
  if (search.left_out->len > 0)
    plumb_prometheus_answers_add_note (probe->answers,
                                       _ ("Left out of the totals, as likely timestamps: %s."),
                                       search.left_out->str);

  return g_steal_pointer (&totals);
}
