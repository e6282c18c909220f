/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/prometheus/plumb-prometheus-probe.h"

#include <gsl/gsl_sort_double.h>
#include <libsoup/soup.h>
#include <math.h>

/* A query sees samples from this long before its time, unless the server is set up otherwise. */
#define LOOKBACK_MSEC 300000

/* The span for a metric that has not been there for the lookback time. */
#define SHORT_SPAN_MSEC 20000

#define INTERVAL_PROBES 30
#define INTERVAL_PRECISION_MSEC 100

/* Missed scrapes lengthen a few of the measured intervals, so the longest are passed over. */
#define INTERVAL_QUANTILE 0.9

#define SHAPE_PROBES 6
#define SHAPE_SPAN_MSEC 3600000

static GStrv
ask_strings (const PlumbPrometheusProbe *self,
             const char *endpoint,
             const char *selector,
             GError **error)
{
  g_autofree char *start = plumb_prometheus_format_msec (MAX (self->start_msec - LOOKBACK_MSEC, 0));
  g_autofree char *end = plumb_prometheus_format_msec (self->end_msec);
  g_autofree char *form = soup_form_encode ("match[]", selector, "start", start, "end", end, NULL);

  /* A label's values cannot be asked for with POST. */
  g_autofree char *request = g_strconcat (endpoint, "?", form, NULL);
  g_autoptr (GBytes) answer =
      plumb_prometheus_client_ask (self->client, request, NULL, self->cancellable, error);
  const PlumbMonitor monitor = { self->cancellable };
  g_autoptr (GStrvBuilder) strings = g_strv_builder_new ();
  g_autoptr (PlumbJsonCursor) json = NULL;
  const char *key;

  if (answer == NULL)
    return NULL;

  json =
      plumb_json_cursor_new (g_bytes_get_data (answer, NULL), g_bytes_get_size (answer), &monitor);
  plumb_json_cursor_enter (json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (json)) != NULL)
    if (g_str_equal (key, "data") && plumb_json_cursor_peek (json) == PLUMB_JSON_ARRAY)
      for (plumb_json_cursor_enter (json, PLUMB_JSON_ARRAY); plumb_json_cursor_next_element (json);)
        g_strv_builder_add (strings, plumb_json_cursor_read_string (json));
    else
      plumb_prometheus_answers_read_remark (self->answers, json, key);

  return plumb_json_cursor_check (json, error) ? g_strv_builder_end (strings) : NULL;
}

/* Evaluates @promql, which gives one series, at the range's end and at up to @max_times - 1 times
 * before it that are at least @span_msec apart. Returns the @quantile of its values, or 0. */
static gboolean
ask_quantile (const PlumbPrometheusProbe *self,
              const char *promql,
              gint64 span_msec,
              guint max_times,
              double quantile,
              double *result,
              GError **error)
{
  gint64 length_msec = self->end_msec - self->start_msec;
  gint64 step_msec = MAX (span_msec, length_msec / max_times + 1);
  g_autoptr (GBytes) answer = plumb_prometheus_client_ask_range (
      self->client, promql, self->start_msec + length_msec % step_msec, self->end_msec, step_msec,
      self->cancellable, error);
  g_autoptr (PlumbReading) reading = plumb_reading_new (NULL, promql);
  g_autoptr (PlumbPrometheusAnswers) answers = plumb_prometheus_answers_new (reading, NULL);
  g_autoptr (PlumbJsonCursor) json = NULL;
  g_autofree double *values = NULL;
  const PlumbSeries *series;
  gsize length;

  if (answer == NULL)
    return FALSE;

  json = plumb_json_cursor_new (g_bytes_get_data (answer, NULL), g_bytes_get_size (answer), NULL);
  if (!plumb_prometheus_answers_read (answers, json, &(PlumbPrometheusOrigin){ promql }, error)
      || !plumb_prometheus_answers_finish (answers, TRUE, error))
    return FALSE;

  *result = 0;
  if (reading->samples->series->len == 0)
    return TRUE;

  series = plumb_samples_get (reading->samples, 0);
  length = plumb_series_get_length (series);
  values = g_new (double, length);
  for (gsize i = 0; i < length; i++)
    values[i] = fmin (fmax (plumb_series_get_values (series)[i], 0), G_MAXINT);

  gsl_sort (values, 1, length);
  *result = values[(gsize) (quantile * (double) (length - 1))];

  return TRUE;
}

GStrv
plumb_prometheus_probe_metrics (const PlumbPrometheusProbe *self,
                                const char *selector,
                                GError **error)
{
  return ask_strings (self, "label/__name__/values", selector, error);
}

GStrv
plumb_prometheus_probe_labels (const PlumbPrometheusProbe *self,
                               const char *selector,
                               GError **error)
{
  return ask_strings (self, "labels", selector, error);
}

/* The time from the last sample before a span to the last one in it, divided by the samples in it,
 * is the interval exactly, however the span lies among the scrapes. */
gboolean
plumb_prometheus_probe_interval (const PlumbPrometheusProbe *self,
                                 const char *selector,
                                 const char *replica_labels,
                                 gint64 *interval_msec,
                                 GError **error)
{
  static const int spans_msec[] = { LOOKBACK_MSEC, SHORT_SPAN_MSEC };
  double seconds = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (spans_msec) && seconds == 0; i++)
    {
      /* A range includes its start before Prometheus 3, so it is made a little shorter. */
      g_autofree char *promql = g_strdup_printf (
          "max(min without(%s) ((timestamp(%s) - timestamp(%s offset %dms)) / "
          "count_over_time(%s[%dms])))",
          replica_labels, selector, selector, spans_msec[i], selector, spans_msec[i] - 1);

      if (!ask_quantile (self, promql, spans_msec[i], INTERVAL_PROBES, INTERVAL_QUANTILE, &seconds,
                         error))
        return FALSE;
    }

  *interval_msec = seconds > 0 ? MAX (llround (seconds * 1000 / INTERVAL_PRECISION_MSEC), 1)
                                     * INTERVAL_PRECISION_MSEC
                               : 0;

  return TRUE;
}

gboolean
plumb_prometheus_probe_shape (const PlumbPrometheusProbe *self,
                              const char *selector,
                              PlumbSeriesShape *shape,
                              GError **error)
{
  g_autofree char *changes = g_strdup_printf ("max(changes(%s[%dms]))", selector, SHAPE_SPAN_MSEC);
  g_autofree char *falls = g_strdup_printf ("max(resets(%s[%dms]))", selector, SHAPE_SPAN_MSEC);
  double n_changes, n_falls;

  if (!ask_quantile (self, changes, SHAPE_SPAN_MSEC, SHAPE_PROBES, 1, &n_changes, error)
      || !ask_quantile (self, falls, SHAPE_SPAN_MSEC, SHAPE_PROBES, 1, &n_falls, error))
    return FALSE;

  /* The server does not say how deep a fall was, so each may be a reset. */
  *shape = (PlumbSeriesShape){ .n_rises = (gsize) MAX (n_changes - n_falls, 0),
                               .n_falls = (gsize) n_falls,
                               .n_resets = (gsize) n_falls };

  return TRUE;
}
