/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A selector without a step is fetched as its scraped samples, through range selectors: a range
 * query would move them onto its steps and repeat the last one for five minutes, which reads as a
 * counter that stands still. With a step, last_over_time() leaves a gap where it has no sample.
 * Other expressions, and totals, can only be evaluated at steps.
 *
 * Times are whole milliseconds, as the server's are, so that chunks meet exactly. */

#include "config.h"

#include "metrics/import/prometheus/plumb-prometheus-feed.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "io/plumb-format.h"
#include "io/plumb-json-reader.h"
#include "io/plumb-secret.h"
#include "metrics/import/prometheus/plumb-prometheus-answer.h"
#include "metrics/import/prometheus/plumb-prometheus-client.h"
#include "metrics/import/prometheus/plumb-prometheus-selector.h"
#include "metrics/import/prometheus/plumb-prometheus-totals.h"
#include "options/plumb-option-types.h"

#define MAX_CHUNK_STEPS 11000
#define FIRST_CHUNK_STEPS 1000
#define MAX_CHUNK_MSEC (G_GINT64_CONSTANT (24) * 3600 * 1000)
#define FIRST_CHUNK_MSEC (G_GINT64_CONSTANT (15) * 60 * 1000)
#define CHUNK_SAMPLES 1000000
#define MAX_CHUNK_GROWTH 8
#define CHUNK_SHRINKAGE 4
#define MAX_SHRINKS 5
#define MAX_TIME_ANSWER_BYTES (64 << 10)

#define EXPRESSION_STEP_MSEC 15000
#define EXPRESSION_STEPS 6000

/* The result of these functions is never a counter. */
#define MAKES_GAUGE "\\b(?:i?rate|increase|i?delta|deriv|histogram_quantile)\\s*\\("

/* How far one expression has been fetched. For scraped samples, its step is one millisecond. */
typedef struct
{
  const char *expression;
  gboolean is_selector;
  gint64 step_msec;
  gint64 next_msec;
  gint64 chunk_steps;
  gint64 max_chunk_steps;
  PlumbPrometheusTotals *totals;     /* NULL unless the server totals the selector. */
  const PlumbPrometheusTotal *total; /* The one of them that is being fetched. */
  double progress_before;            /* The share of the whole reading that comes before it, */
  double progress_share;             /* and its own. */
} Cursor;

struct _PlumbPrometheusFeed
{
  PlumbPrometheusQuery *query;
  PlumbPrometheusClient *client;
  PlumbPrometheusKinds *kinds;
  double delay_seconds;
  GArray *cursors;   /* Cursor; empty until the range has been read. */
  GPtrArray *totals; /* Owns those of the cursors. */
};

static gint64
to_msec (double seconds)
{
  return llround (seconds * 1000);
}

static gboolean
is_scraped (const Cursor *cursor)
{
  return cursor->step_msec == 1;
}

/* Prometheus gives a scalar. VictoriaMetrics gives a vector, whose value is earlier than its time
 * by as long as the server holds new samples back. */
static double
read_time (JsonObject *root)
{
  JsonArray *result =
      plumb_json_get_array (plumb_json_get_object (root, "data", NULL), "result", NULL);
  JsonArray *sample = plumb_json_get_array (plumb_json_object_at (result, 0, NULL), "value", NULL);
  const char *value = plumb_json_string_at (sample != NULL ? sample : result, 1, NULL);

  return value != NULL ? g_ascii_strtod (value, NULL) : NAN;
}

static gboolean
ask_time (PlumbPrometheusFeed *self, GCancellable *cancellable, double *seconds, GError **error)
{
  g_autoptr (GBytes) answer =
      plumb_prometheus_client_ask (self->client, "query", "query=time()", cancellable, error);
  g_autoptr (JsonObject) root = NULL;

  if (answer == NULL)
    return FALSE;

  if (g_bytes_get_size (answer) <= MAX_TIME_ANSWER_BYTES)
    root = plumb_json_parse (g_bytes_get_data (answer, NULL), g_bytes_get_size (answer), NULL);
  *seconds = read_time (root);
  if (*seconds > 0 && *seconds < PLUMB_PROMETHEUS_MAX_SECONDS)
    return TRUE;

  g_set_error_literal (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_REFUSED,
                       _ ("The server does not answer as Prometheus does"));

  return FALSE;
}

/* Servers that implement only part of Prometheus's API may have no metadata. */
static void
ask_kinds (PlumbPrometheusFeed *self, PlumbPrometheusAnswers *answers, GCancellable *cancellable)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) answer =
      plumb_prometheus_client_ask (self->client, "metadata", NULL, cancellable, &cause);

  g_clear_pointer (&self->kinds, plumb_prometheus_kinds_free);
  if (answer == NULL
      || (self->kinds = plumb_prometheus_kinds_new (answer, &(PlumbMonitor){ cancellable }, &cause))
             == NULL)
    plumb_prometheus_answers_add_note (
        answers,
        _ ("The server gave no metadata, so counters are told by their names and shapes."));
}

static GBytes *
ask_chunk (PlumbPrometheusFeed *self,
           const Cursor *cursor,
           gint64 last_msec,
           GCancellable *cancellable,
           GError **error)
{
  g_autofree char *promql = NULL;

  /* A range includes its start before Prometheus 3, and excludes it since. The extra sample is
   * dropped when the answer is read. */
  if (is_scraped (cursor))
    {
      promql = g_strdup_printf ("%s[%" G_GINT64_FORMAT "ms]", cursor->expression,
                                last_msec - cursor->next_msec + 1);

      return plumb_prometheus_client_ask_at (self->client, promql, last_msec, cancellable, error);
    }

  if (cursor->total != NULL)
    promql = g_strdup (cursor->total->promql);
  else if (cursor->is_selector)
    promql = g_strdup_printf ("last_over_time(%s[%" G_GINT64_FORMAT "ms])", cursor->expression,
                              cursor->step_msec - 1);
  else
    promql = g_strdup (cursor->expression);

  return plumb_prometheus_client_ask_range (self->client, promql, cursor->next_msec, last_msec,
                                            cursor->step_msec, cancellable, error);
}

static gboolean
add_chunk (PlumbPrometheusFeed *self,
           const Cursor *cursor,
           GBytes *chunk,
           PlumbPrometheusAnswers *answers,
           const PlumbMonitor *monitor,
           GError **error)
{
  const PlumbMonitor silent = plumb_monitor_silence (monitor);
  g_autoptr (PlumbJsonCursor) json =
      plumb_json_cursor_new (g_bytes_get_data (chunk, NULL), g_bytes_get_size (chunk), &silent);
  gboolean makes_gauge =
      !cursor->is_selector && g_regex_match_simple (MAKES_GAUGE, cursor->expression, 0, 0);
  PlumbPrometheusOrigin origin = {
    .title = cursor->expression,
    .is_computed = !cursor->is_selector,
    .kind = makes_gauge ? PLUMB_KIND_GAUGE : PLUMB_KIND_UNKNOWN,
    .kinds = self->kinds,
  };

  if (cursor->total != NULL)
    origin = (PlumbPrometheusOrigin){ .title = cursor->total->name,
                                      .is_computed = TRUE,
                                      .kind = PLUMB_KIND_GAUGE,
                                      .unit = cursor->total->unit,
                                      .labels = cursor->total->labels };

  origin.from_seconds = ((double) cursor->next_msec - 0.5) / 1000;

  if (!plumb_prometheus_answers_read (answers, json, &origin, error))
    return FALSE;

  if (plumb_prometheus_answers_count_samples (answers) <= PLUMB_PROMETHEUS_MAX_SAMPLES)
    return TRUE;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
               _ ("There are more than %d million samples; choose a shorter range, fewer "
                  "metrics or a longer step"),
               PLUMB_PROMETHEUS_MAX_SAMPLES / 1000000);

  return plumb_error_add_option (error, "step", NULL);
}

/* After a silence, only a server that still tells the time is worth asking again. */
static gboolean
may_answer_less (PlumbPrometheusFeed *self, const GError *cause, GCancellable *cancellable)
{
  double seconds;

  return g_error_matches (cause, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_TOO_MUCH)
         || (g_error_matches (cause, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_TIMED_OUT)
             && ask_time (self, cancellable, &seconds, NULL));
}

/* Chunks grow towards a size that is quick for the server, and shrink when it fails at one. They
 * may grow again in the next reading, since a server can be slow for a while. */
static gboolean
advance (PlumbPrometheusFeed *self,
         Cursor *cursor,
         gint64 end_msec,
         PlumbPrometheusAnswers *answers,
         const PlumbMonitor *monitor,
         GError **error)
{
  GCancellable *cancellable = monitor != NULL ? monitor->cancellable : NULL;
  gint64 start_msec = cursor->next_msec;
  gint64 max_steps = cursor->max_chunk_steps;
  guint n_shrinks = 0;

  while (cursor->next_msec <= end_msec)
    {
      gint64 n_steps =
          MIN (cursor->chunk_steps, (end_msec - cursor->next_msec) / cursor->step_msec + 1);
      gint64 last_msec = cursor->next_msec + (n_steps - 1) * cursor->step_msec;
      gsize n_before = plumb_prometheus_answers_count_samples (answers);
      double share =
          (double) (cursor->next_msec - start_msec) / (double) (end_msec - start_msec + 1);
      g_autoptr (GError) cause = NULL;
      g_autoptr (GBytes) chunk = NULL;
      double growth;

      if (!plumb_monitor_step (monitor, _ ("Fetching from Prometheus"),
                               cursor->progress_before + share * cursor->progress_share, error))
        return FALSE;

      chunk = ask_chunk (self, cursor, last_msec, cancellable, &cause);
      if (chunk == NULL && n_steps >= CHUNK_SHRINKAGE && n_shrinks++ < MAX_SHRINKS
          && may_answer_less (self, cause, cancellable))
        {
          cursor->chunk_steps = max_steps = n_steps / CHUNK_SHRINKAGE;
          continue;
        }

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;

      if (chunk == NULL || !add_chunk (self, cursor, chunk, answers, monitor, &cause))
        {
          g_propagate_prefixed_error (error, g_steal_pointer (&cause),
                                      "“%s”: ", cursor->expression);
          return FALSE;
        }

      growth = CHUNK_SAMPLES
               / (double) (plumb_prometheus_answers_count_samples (answers) - n_before + 1);
      if (n_steps == cursor->chunk_steps)
        cursor->chunk_steps =
            CLAMP (llround ((double) n_steps * MIN (growth, MAX_CHUNK_GROWTH)), 1, max_steps);
      cursor->next_msec = last_msec + cursor->step_msec;
    }

  return TRUE;
}

/* The metrics are listed anew each time, since a release may bring new ones. */
static gboolean
advance_totals (PlumbPrometheusFeed *self,
                Cursor *cursor,
                gint64 end_msec,
                PlumbPrometheusAnswers *answers,
                const PlumbMonitor *monitor,
                GError **error)
{
  const PlumbPrometheusProbe probe = { self->client, cursor->next_msec, end_msec,
                                       monitor != NULL ? monitor->cancellable : NULL, answers };
  g_autoptr (GArray) totals = NULL;

  if (cursor->next_msec > end_msec)
    return TRUE;

  if (!plumb_monitor_step (monitor, _ ("Fetching from Prometheus"), cursor->progress_before, error))
    return FALSE;

  totals = plumb_prometheus_totals_list (cursor->totals, &probe, self->kinds, error);
  if (totals == NULL)
    {
      g_prefix_error (error, "“%s”: ", cursor->expression);
      return FALSE;
    }

  for (guint i = 0; i < totals->len; i++)
    {
      Cursor part = *cursor;

      part.total = &g_array_index (totals, PlumbPrometheusTotal, i);
      part.progress_share /= totals->len;
      part.progress_before += i * part.progress_share;
      if (!advance (self, &part, end_msec, answers, monitor, error))
        return FALSE;
    }

  cursor->next_msec += ((end_msec - cursor->next_msec) / cursor->step_msec + 1) * cursor->step_msec;

  return TRUE;
}

static gboolean
read_expression (PlumbPrometheusFeed *self,
                 guint index,
                 double end_seconds,
                 PlumbPrometheusAnswers *answers,
                 const PlumbMonitor *monitor,
                 GError **error)
{
  Cursor *cursor = &g_array_index (self->cursors, Cursor, index);

  cursor->progress_share = 1.0 / self->cursors->len;
  cursor->progress_before = index * cursor->progress_share;

  return (cursor->totals != NULL ? advance_totals : advance) (self, cursor, to_msec (end_seconds),
                                                              answers, monitor, error);
}

static void
start_cursors (PlumbPrometheusFeed *self,
               gint64 start_msec,
               gint64 end_msec,
               PlumbPrometheusAnswers *answers)
{
  const PlumbPrometheusQuery *query = self->query;
  gint64 chosen_step_msec =
      EXPRESSION_STEP_MSEC
      * ((end_msec - start_msec) / EXPRESSION_STEP_MSEC / EXPRESSION_STEPS + 1);
  g_autofree char *chosen_step = plumb_format_duration ((double) chosen_step_msec / 1000);

  g_ptr_array_set_size (self->totals, 0);
  for (char **expression = query->expressions; *expression != NULL; expression++)
    {
      Cursor cursor = { *expression,
                        plumb_prometheus_is_selector (*expression),
                        to_msec (query->step_seconds),
                        start_msec,
                        FIRST_CHUNK_STEPS,
                        MAX_CHUNK_STEPS };

      if (cursor.step_msec == 0 && cursor.is_selector && !query->totals)
        cursor = (Cursor){ *expression, TRUE, 1, start_msec, FIRST_CHUNK_MSEC, MAX_CHUNK_MSEC };
      else if (cursor.step_msec == 0)
        {
          cursor.step_msec = chosen_step_msec;
          plumb_prometheus_answers_add_note (answers,
                                             cursor.is_selector
                                                 ? _ ("Totals were taken every %s.")
                                                 : _ ("Expressions were evaluated every %s."),
                                             chosen_step);
        }

      if (cursor.is_selector && query->totals)
        {
          cursor.totals =
              plumb_prometheus_totals_new (*expression, query->replica_labels, cursor.step_msec);
          g_ptr_array_add (self->totals, cursor.totals);
        }

      /* Thanos, and at times Mimir and VictoriaMetrics, would move any other range back to whole
       * steps. They also keep the times the same from one fetch to the next. */
      cursor.next_msec += (cursor.step_msec - start_msec % cursor.step_msec) % cursor.step_msec;

      g_array_append_val (self->cursors, cursor);
    }
}

static gboolean
read_range (PlumbPrometheusFeed *self,
            double now_seconds,
            PlumbPrometheusAnswers *answers,
            const PlumbMonitor *monitor,
            GError **error)
{
  const PlumbPrometheusQuery *query = self->query;
  double end_seconds = fmin (query->to_seconds, now_seconds);
  double start_seconds = isnan (query->from_seconds) ? MAX (end_seconds - query->last_seconds, 0)
                                                     : query->from_seconds;
  g_autofree char *start = plumb_format_time (start_seconds);
  g_autofree char *end = plumb_format_time (end_seconds);

  ask_kinds (self, answers, monitor != NULL ? monitor->cancellable : NULL);
  start_cursors (self, to_msec (start_seconds), to_msec (MAX (start_seconds, end_seconds)),
                 answers);

  for (guint i = 0; i < self->cursors->len; i++)
    {
      const Cursor *cursor = &g_array_index (self->cursors, Cursor, i);
      gsize n_before = plumb_prometheus_answers_count_samples (answers);

      if (!read_expression (self, i, end_seconds, answers, monitor, error))
        return FALSE;

      if (plumb_prometheus_answers_count_samples (answers) == n_before)
        plumb_prometheus_answers_add_note (answers, _ ("“%s” has no samples from %s to %s."),
                                           cursor->expression, start, end);
    }

  return TRUE;
}

static gboolean
read_since (PlumbPrometheusFeed *self,
            double now_seconds,
            PlumbPrometheusAnswers *answers,
            const PlumbMonitor *monitor,
            GError **error)
{
  for (guint i = 0; i < self->cursors->len; i++)
    if (!read_expression (self, i, now_seconds, answers, monitor, error))
      return FALSE;

  return TRUE;
}

PlumbPrometheusFeed *
plumb_prometheus_feed_new (const PlumbPrometheusQuery *query,
                           const char *secret,
                           double delay_seconds,
                           GError **error)
{
  PlumbPrometheusClient *client = plumb_prometheus_client_new (query, secret, error);
  PlumbPrometheusFeed *self;

  if (client == NULL)
    return NULL;

  self = g_new0 (PlumbPrometheusFeed, 1);
  self->query = plumb_prometheus_query_new (query);
  self->client = client;
  self->totals = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_prometheus_totals_free);

  /* A total would lack the replicas whose scrapes are still under way. */
  self->delay_seconds =
      MAX (delay_seconds, query->totals ? PLUMB_PROMETHEUS_DEFAULT_DELAY_SECONDS : 0);
  self->cursors = g_array_new (FALSE, FALSE, sizeof (Cursor));

  return self;
}

void
plumb_prometheus_feed_free (PlumbPrometheusFeed *self)
{
  g_array_unref (self->cursors);
  g_ptr_array_unref (self->totals);
  g_clear_pointer (&self->kinds, plumb_prometheus_kinds_free);
  plumb_prometheus_client_free (self->client);
  plumb_prometheus_query_unref (self->query);
  g_free (self);
}

PlumbSamples *
plumb_prometheus_feed_read (PlumbPrometheusFeed *self, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbReading) reading = plumb_reading_new (NULL, self->query->address);
  const char *const *secrets = plumb_prometheus_client_get_secrets (self->client);
  g_autoptr (PlumbPrometheusAnswers) answers = plumb_prometheus_answers_new (reading, secrets);
  g_autoptr (GArray) cursors_before = g_array_copy (self->cursors);
  g_autoptr (GError) cause = NULL;
  gboolean is_first = self->cursors->len == 0;
  PlumbSamples *samples = NULL;
  double now_seconds;

  reading->monitor = monitor;
  if (ask_time (self, monitor != NULL ? monitor->cancellable : NULL, &now_seconds, &cause)
      && (is_first ? read_range : read_since) (self, MAX (now_seconds - self->delay_seconds, 0),
                                               answers, monitor, &cause)
      && plumb_prometheus_answers_finish (answers, !is_first, &cause))
    samples = plumb_samples_ref (reading->samples);

  if (samples == NULL)
    {
      /* All cursors go back together, so that no batch holds only some of the expressions. */
      g_array_append_vals (g_array_set_size (self->cursors, 0), cursors_before->data,
                           cursors_before->len);
      plumb_secrets_hide_in_place (secrets, &cause->message);
      g_propagate_prefixed_error (error, g_steal_pointer (&cause), "%s: ", self->query->address);
      return NULL;
    }

  g_ptr_array_add (samples->sources, g_strdup (self->query->address));

  return samples;
}

static const PlumbOption polling_options[] = {
  {
      PLUMB_OPTION ("interval", duration, PlumbPrometheusPolling, interval_seconds),
      .initial = G_STRINGIFY (PLUMB_PROMETHEUS_DEFAULT_INTERVAL_SECONDS) "s",
      .min = 0.1,
      .max = 86400,
      .help = N_ ("How often to ask when following"),
  },
  {
      PLUMB_OPTION ("delay", duration, PlumbPrometheusPolling, delay_seconds),
      .initial = G_STRINGIFY (PLUMB_PROMETHEUS_DEFAULT_DELAY_SECONDS) "s",
      .help = N_ ("How long to wait for scrapes to finish when following"),
  },
  { NULL },
};

const PlumbOptionSet plumb_prometheus_polling_set = { polling_options,
                                                      sizeof (PlumbPrometheusPolling) };
