/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The same fleet, with the same known answers, on Prometheus and on VictoriaMetrics. Neither has
 * metadata or staleness markers here, which is the harder case. */

#include "config.h"

#include <math.h>

#include "metrics/import/plumb-import.h"
#include "metrics/import/prometheus/plumb-prometheus-client.h"
#include "metrics/import/prometheus/plumb-prometheus-feed.h"
#include "metrics/series/plumb-kind.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-prometheus.h"
#include "support/plumb-test-series.h"

/* In seconds since the fleet started. Its samples go on past the present, to be followed. */
#define FROM 300
#define RESET 600
#define ROLLOUT 1200
#define SCALE_UP 1800
#define TO 2400
#define PRESENT 3600
#define END 4800

#define SHOP "{job=\"shop\"}"
#define ODD_PATH "path=\"C:\\\\\\\"é}\\\"\""

typedef struct
{
  PlumbTestPrometheus *process;
  char *address;
} Server;

static gint64 origin_seconds;

static void
add_sample (GString *text, const char *name, const char *labels, double value, int seconds)
{
  g_string_append_printf (text, "%s%s} %.12g %" G_GINT64_FORMAT "\n", name, labels, value,
                          origin_seconds + seconds);
}

/* Each pod serves two requests a second. It is first scraped after @born, and restarts at @reset.
 */
static void
add_pod (GString *text, const char *pod, int born, int reset, int gone, double ratio)
{
  g_autofree char *labels =
      g_strdup_printf ("job=\"shop\",pod=\"%s\",instance=\"%s:80\"", pod, pod);

  for (int t = born + 15; t < gone; t += 15)
    {
      int age = t - (t > reset ? reset : born);

      add_sample (text, "requests_total{", labels, 2 * age, t);
      add_sample (text, "connections_accepted{", labels, age, t);
      add_sample (text, "sent_bytes_total{" ODD_PATH ",", labels, 100 * age, t);
      add_sample (text, "wait_seconds_bucket{le=\"1\",", labels, age, t);
      add_sample (text, "wait_seconds_bucket{le=\"+Inf\",", labels, 2 * age, t);
      add_sample (text, "memory_bytes{", labels, 100, t);
      add_sample (text, "cache_hit_ratio{", labels, ratio, t);
      add_sample (text, "reply_bytes{quantile=\"0.5\",", labels, 40, t);
      add_sample (text, "process_start_time_seconds{", labels, (double) origin_seconds, t);
      add_sample (text, "up{", labels, 1, t);
    }
}

static char *
make_fleet (void)
{
  GString *text = g_string_new (NULL);

  add_pod (text, "a", 1, RESET + 1, END, 0.25);
  add_pod (text, "b", 6, END, ROLLOUT, 0.75);
  add_pod (text, "c", ROLLOUT - 9, END, END, 0.75);
  add_pod (text, "d", SCALE_UP - 5, END, END, 0.5);

  for (int t = 3; t < END; t += 15)
    add_sample (text, "up{", "job=\"shop\",pod=\"down\"", 0, t);

  /* Scraped seldom, and told apart by a label that is not among the usual ones. */
  for (int t = 7; t < END; t += 90)
    {
      add_sample (text, "jobs_total{", "job=\"batch\",worker=\"1\"", t, t);
      add_sample (text, "jobs_total{", "job=\"batch\",worker=\"2\"", 2 * t, t);
    }

  /* Scraped so often that following soon gets a new sample. */
  for (int t = PRESENT - 60; t < END; t++)
    add_sample (text, "dense{", "job=\"clock\"", t, t);

  /* An idle replica has no quantiles. */
  for (int t = 3; t < ROLLOUT / 2; t += 15)
    add_sample (text, "reply_bytes{quantile=\"0.5\",", "job=\"idle\",pod=\"a\"", NAN, t);
  for (int t = 3; t < ROLLOUT / 2; t += 15)
    add_sample (text, "reply_bytes{quantile=\"0.5\",", "job=\"idle\",pod=\"b\"", 9, t);

  /* A release brings this metric, at first on one pod. */
  for (int t = SCALE_UP + 10; t < END; t += 15)
    add_sample (text, "queue_length{", "job=\"shop\",pod=\"d\",instance=\"d:80\"", 7, t);

  return g_string_free (text, FALSE);
}

static PlumbPrometheusQuery *
new_query (const Server *server, const char *expressions, double step_seconds)
{
  PlumbPrometheusQuery *query = plumb_prometheus_query_new (NULL);

  query->address = g_strdup (server->address);
  g_strfreev (query->expressions);
  query->expressions = g_strsplit (expressions, ";", -1);
  query->from_seconds = (double) origin_seconds + FROM;
  query->to_seconds = (double) origin_seconds + TO;
  query->step_seconds = step_seconds;
  query->totals = TRUE;

  return query;
}

static PlumbSamples *
read_feed (PlumbPrometheusFeed *feed)
{
  g_autoptr (GError) error = NULL;
  PlumbSamples *samples = plumb_prometheus_feed_read (feed, NULL, &error);

  g_assert_no_error (error);

  return samples;
}

static PlumbSamples *
fetch (PlumbPrometheusQuery *query)
{
  g_autoptr (PlumbPrometheusFeed) feed = plumb_prometheus_feed_new (query, NULL, 0, NULL);

  plumb_prometheus_query_unref (query);

  return read_feed (feed);
}

/* Asserts that there is a value within @tolerance of @expected every 15 s from @from to @to. */
static void
assert_level (const PlumbSamples *samples,
              const char *name,
              int from,
              int to,
              double expected,
              double tolerance)
{
  const PlumbSeries *series = plumb_test_series_find (samples, name);
  int next = from;

  for (gsize i = 0; i < plumb_series_get_length (series) && next <= to; i++)
    if (plumb_series_get_times (series)[i] == (double) (origin_seconds + next))
      {
        double value = plumb_series_get_values (series)[i];

        if (!(fabs (value - expected) <= tolerance + 1e-9))
          g_error ("%s is %g at %d s, not %g", name, value, next, expected);
        next += 15;
      }

  g_assert_cmpint (next, >, to);
}

static void
test_fleet (gconstpointer server)
{
  g_autoptr (PlumbSamples) samples = fetch (new_query (server, SHOP, 0));

  /* The reset leaves no trace. In the rollout, Prometheus guesses when the old pod stopped. */
  assert_level (samples, "requests_total" SHOP, FROM, ROLLOUT - 15, 4, 0);
  assert_level (samples, "requests_total" SHOP, ROLLOUT, ROLLOUT + 60, 4, 0.7);
  assert_level (samples, "requests_total" SHOP, ROLLOUT + 75, SCALE_UP, 4, 0);
  assert_level (samples, "requests_total" SHOP, SCALE_UP + 75, TO, 6, 0);
  assert_level (samples, "connections_accepted" SHOP, FROM, ROLLOUT - 15, 2, 0);
  assert_level (samples, "wait_seconds_bucket{job=\"shop\",le=\"1\"}", FROM, ROLLOUT - 15, 2, 0);
  assert_level (samples, "wait_seconds_bucket{job=\"shop\",le=\"+Inf\"}", FROM, ROLLOUT - 15, 4, 0);

  /* Neither the pod that left nor the one that is down is counted. */
  assert_level (samples, "memory_bytes" SHOP, FROM, SCALE_UP, 200, 0);
  assert_level (samples, "memory_bytes" SHOP, SCALE_UP + 15, TO, 300, 0);
  assert_level (samples, "live_replicas" SHOP, FROM, SCALE_UP, 2, 0);
  assert_level (samples, "live_replicas" SHOP, SCALE_UP + 15, TO, 3, 0);
  assert_level (samples, "queue_length" SHOP, SCALE_UP + 15, TO, 7, 0);

  assert_level (samples, "cache_hit_ratio" SHOP, FROM, TO, 0.5, 0);
  assert_level (samples, "reply_bytes{job=\"shop\",quantile=\"0.5\"}", FROM, TO, 40, 0);
  plumb_test_assert_note (samples, "mean nothing: cache_hit_ratio, reply_bytes.");
  plumb_test_assert_note (samples, "timestamps: process_start_time_seconds.");
  g_assert_cmpuint (samples->series->len, ==, 11);
}

/* With a long step, the rollout is a small part of one range. */
static void
test_long_step (gconstpointer server)
{
  g_autoptr (PlumbSamples) samples = fetch (new_query (server, "requests_total;memory_bytes", 300));

  for (int t = RESET; t <= SCALE_UP; t += 300)
    {
      assert_level (samples, "requests_total" SHOP, t, t, 4, 0.15);
      assert_level (samples, "memory_bytes" SHOP, t, t, 200, 0);
    }
}

static void
test_slow_scrapes (gconstpointer server)
{
  PlumbPrometheusQuery *query = new_query (server, "{job='batch',}", 0);
  g_autoptr (PlumbSamples) samples = NULL;

  query->replica_labels = g_strdup ("shard, worker");
  samples = fetch (query);
  assert_level (samples, "jobs_total{job=\"batch\"}", RESET, TO, 3, 0);
  assert_level (samples, "live_replicas{job=\"batch\"}", FROM, TO, 2, 0);
}

static void
test_selectors (gconstpointer server)
{
  g_autoptr (PlumbSamples) samples = fetch (new_query (
      server, "memory_bytes{pod=\"a\"};memory_bytes{pod!~`a`};sum(up);{job=\"idle\"}", 0));

  assert_level (samples, "memory_bytes{job=\"shop\",pod=\"a\"}", FROM, TO, 100, 0);
  assert_level (samples, "memory_bytes{job=\"shop\",pod=\"!a\"}", SCALE_UP + 15, TO, 200, 0);
  assert_level (samples, "live_replicas{job=\"shop\",metric=\"memory_bytes\",pod=\"!a\"}",
                SCALE_UP + 15, TO, 2, 0);
  assert_level (samples, "reply_bytes{job=\"idle\",quantile=\"0.5\"}", FROM, RESET, 9, 0);
  assert_level (samples, "sum(up)", FROM, RESET, 2, 0);
}

static void
test_following (gconstpointer server)
{
  g_autoptr (PlumbPrometheusQuery) query = new_query (server, "requests_total", 0.25);
  g_autoptr (PlumbPrometheusFeed) feed = NULL;
  double last_seconds = NAN;

  query->from_seconds = query->to_seconds = NAN;
  query->last_seconds = 5;
  feed = plumb_prometheus_feed_new (query, NULL, 0, NULL);

  for (int n_batches = 0; n_batches < 3; plumb_prometheus_wait (0.05, NULL, NULL))
    {
      g_autoptr (PlumbSamples) samples = read_feed (feed);
      const PlumbSeries *series;

      if (samples->series->len == 0)
        continue;

      series = plumb_test_series_find (samples, "requests_total" SHOP);
      for (gsize i = 0; i < plumb_series_get_length (series); i++)
        {
          g_assert_true (isnan (last_seconds)
                         || plumb_series_get_times (series)[i] == last_seconds + 0.25);
          g_assert_cmpfloat_with_epsilon (plumb_series_get_values (series)[i], 6, 1e-9);
          last_seconds = plumb_series_get_times (series)[i];
        }
      n_batches++;
    }
}

static void
test_following_scrapes (gconstpointer server)
{
  g_autoptr (PlumbPrometheusQuery) query = new_query (server, "dense", 0);
  g_autoptr (PlumbPrometheusFeed) feed = NULL;
  double last_value = NAN;

  query->totals = FALSE;
  query->from_seconds = query->to_seconds = NAN;
  query->last_seconds = 5;
  feed = plumb_prometheus_feed_new (query, NULL, 0, NULL);

  for (int n_batches = 0; n_batches < 2; plumb_prometheus_wait (0.05, NULL, NULL))
    {
      g_autoptr (PlumbSamples) samples = read_feed (feed);
      const PlumbSeries *series;

      if (samples->series->len == 0)
        continue;

      series = plumb_test_series_find (samples, "dense{job=\"clock\"}");
      for (gsize i = 0; i < plumb_series_get_length (series); i++)
        {
          double value = plumb_series_get_values (series)[i];

          g_assert_true (isnan (last_value) || value == last_value + 1);
          g_assert_cmpfloat (plumb_series_get_times (series)[i], ==,
                             (double) origin_seconds + value);
          last_value = value;
        }
      n_batches++;
    }
}

static void
test_command (gconstpointer data)
{
  const Server *server = data;
  g_autofree char *output = g_build_filename (server->process->folder, "totals.jsonl", NULL);
  g_autoptr (PlumbTestRun) done =
      plumb_test_cli ("fetch", server->address, "-q", "sent_bytes_total{" ODD_PATH "}", "--totals",
                      "--last", "10m", "-o", output, NULL);
  g_autoptr (PlumbSamples) samples = NULL;
  const PlumbSeries *series;

  g_assert_cmpint (done->status, ==, 0);
  samples = plumb_import ((const char *[]){ output, NULL }, NULL, NULL, NULL);
  series = plumb_test_series_find (samples, "sent_bytes_total{job=\"shop\"," ODD_PATH "}");
  g_assert_cmpstr (series->unit, ==, "B/s");
  g_assert_cmpint (plumb_kind_judge (series), ==, PLUMB_KIND_GAUGE);
  g_assert_cmpfloat_with_epsilon (plumb_series_get_values (series)[0], 300, 1e-9);
}

/* The range takes two chunks, and does not start at a whole step. */
static void
test_without_totals (gconstpointer server)
{
  for (int step_seconds = 0; step_seconds <= 2; step_seconds += 2)
    {
      PlumbPrometheusQuery *query = new_query (server, "requests_total{pod=\"a\"}", step_seconds);
      g_autoptr (PlumbSamples) samples = NULL;
      const PlumbSeries *series;

      query->totals = FALSE;
      query->from_seconds += 0.5;
      query->to_seconds += 300;
      samples = fetch (query);
      series = plumb_test_series_find (samples,
                                       "requests_total{instance=\"a:80\",job=\"shop\",pod=\"a\"}");
      g_assert_cmpuint (plumb_series_get_length (series), ==, (TO + 300 - FROM) / 15);
      g_assert_cmpfloat (plumb_series_get_values (series)[0], ==, 2 * FROM);
    }
}

static void
add_tests (const char *name, Server *server)
{
  static const struct
  {
    const char *name;
    GTestDataFunc func;
  } tests[] = {
    { "fleet", test_fleet },
    { "long-step", test_long_step },
    { "slow-scrapes", test_slow_scrapes },
    { "selectors", test_selectors },
    { "following", test_following },
    { "following-scrapes", test_following_scrapes },
    { "command", test_command },
    { "without-totals", test_without_totals },
  };

  server->address = g_strdup_printf ("http://127.0.0.1:%u", server->process->port);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    {
      g_autofree char *path = g_strdup_printf ("/totals/%s/%s", name, tests[i].name);

      g_test_add_data_func (path, server, tests[i].func);
    }
}

int
main (int argc, char **argv)
{
  static Server servers[2];
  g_autoptr (PlumbTestPrometheus) prometheus = NULL;
  g_autoptr (PlumbTestPrometheus) victoria = NULL;
  g_autofree char *fleet = NULL;

  g_test_init (&argc, &argv, NULL);
  origin_seconds = (g_get_real_time () / G_USEC_PER_SEC - PRESENT) / 300 * 300;
  fleet = make_fleet ();

  servers[0].process = prometheus = plumb_test_prometheus_new ();
  plumb_test_prometheus_start (prometheus, fleet, NULL);
  add_tests ("prometheus", &servers[0]);

  servers[1].process = victoria = plumb_test_prometheus_new ();
  plumb_test_prometheus_start_victoria (victoria, fleet);
  add_tests ("victoria-metrics", &servers[1]);

  return g_test_run ();
}
