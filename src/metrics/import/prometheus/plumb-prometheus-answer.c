/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/prometheus/plumb-prometheus-answer.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "io/plumb-secret.h"
#include "metrics/import/prometheus/plumb-prometheus-query.h"
#include "metrics/import/prometheus/plumb-prometheus-selector.h"
#include "metrics/import/reading/plumb-series-builder.h"

#define MAX_NOTES 50

struct _PlumbPrometheusAnswers
{
  PlumbReading *reading;
  PlumbSeriesBuilder *builder;
  const char *const *secrets;
  gsize n_samples;
};

static int
compare_labels (gconstpointer a, gconstpointer b)
{
  const char *x = *(char *const *) a, *y = *(char *const *) b;

  while (*x == *y && *x != '=')
    x++, y++;

  return (*x == '=' ? 0 : (guchar) *x) - (*y == '=' ? 0 : (guchar) *y);
}

static char *
format_label (const char *name, const char *value)
{
  g_autofree char *quoted = plumb_prometheus_quote (value);

  return g_strconcat (name, "=", quoted, NULL);
}

/* A series is named as PromQL would select it, with its labels in order. */
static guint
declare_series (PlumbPrometheusAnswers *self,
                PlumbJsonCursor *json,
                const PlumbPrometheusOrigin *origin)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) name = NULL;
  g_autofree char *metric = NULL;
  PlumbKind kind = PLUMB_KIND_UNKNOWN;
  const char *key;

  plumb_json_cursor_enter (json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (json)) != NULL)
    if (metric == NULL && !origin->is_computed && g_str_equal (key, "__name__"))
      metric = g_strdup (plumb_json_cursor_read_string (json));
    else
      g_ptr_array_add (labels, format_label (key, plumb_json_cursor_read_string (json)));

  for (char **label = origin->labels; label != NULL && *label != NULL; label += 2)
    g_ptr_array_add (labels, format_label (label[0], label[1]));

  g_ptr_array_sort (labels, compare_labels);
  name = g_string_new (metric != NULL ? metric : origin->title);
  for (guint i = 0; i < labels->len; i++)
    g_string_append (g_string_append_c (name, i == 0 ? '{' : ','), g_ptr_array_index (labels, i));
  if (labels->len > 0)
    g_string_append_c (name, '}');

  if (plumb_secrets_hide_in_name (self->secrets, name))
    plumb_prometheus_answers_add_note (
        self, _ ("The password or token occurs in names or labels, and is shown as “…” there."));

  if (metric != NULL)
    kind = plumb_prometheus_kinds_get (origin->kinds, metric);

  return plumb_series_builder_declare (self->builder, name->str, origin->unit,
                                       kind != PLUMB_KIND_UNKNOWN ? kind : origin->kind);
}

static double
read_next_number (PlumbJsonCursor *json)
{
  if (!plumb_json_cursor_next_element (json))
    plumb_json_cursor_fail (json);

  return plumb_json_cursor_read_number (json);
}

static void
read_sample (PlumbPrometheusAnswers *self, PlumbJsonCursor *json, guint series, double from_seconds)
{
  double seconds, value;

  plumb_json_cursor_enter (json, PLUMB_JSON_ARRAY);
  seconds = read_next_number (json);
  value = read_next_number (json);

  if (!isless (fabs (seconds), PLUMB_PROMETHEUS_MAX_SECONDS)
      || plumb_json_cursor_next_element (json))
    plumb_json_cursor_fail (json);
  else if (seconds >= from_seconds)
    {
      plumb_series_builder_add (self->builder, series, seconds, value);
      self->n_samples++;
    }
}

static void
read_series (PlumbPrometheusAnswers *self,
             PlumbJsonCursor *json,
             const PlumbPrometheusOrigin *origin)
{
  static const char *const labels_key[] = { "metric", NULL };
  PlumbJsonMark mark;
  const char *key;
  guint series;

  if (!plumb_json_cursor_seek (json, labels_key, &mark))
    {
      plumb_json_cursor_fail (json);
      return;
    }

  series = declare_series (self, json, origin);
  plumb_json_cursor_go_back (json, &mark);

  plumb_json_cursor_enter (json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (json)) != NULL)
    if (g_str_equal (key, "values"))
      for (plumb_json_cursor_enter (json, PLUMB_JSON_ARRAY); plumb_json_cursor_next_element (json);)
        read_sample (self, json, series, origin->from_seconds);
    else if (g_str_equal (key, "value"))
      read_sample (self, json, series, origin->from_seconds);
    else
      {
        if (g_str_has_prefix (key, "histogram"))
          plumb_prometheus_answers_add_note (self,
                                             _ ("Native histograms were left out; ask for "
                                                "histogram_count() or histogram_sum() of them."));
        plumb_json_cursor_skip (json);
      }
}

static void
read_data (PlumbPrometheusAnswers *self, PlumbJsonCursor *json, const PlumbPrometheusOrigin *origin)
{
  const char *key;

  plumb_json_cursor_enter (json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (json)) != NULL)
    if (g_str_equal (key, "result") && plumb_json_cursor_peek (json) == PLUMB_JSON_ARRAY)
      for (plumb_json_cursor_enter (json, PLUMB_JSON_ARRAY); plumb_json_cursor_next_element (json);)
        read_series (self, json, origin);
    else
      plumb_json_cursor_skip (json);
}

PlumbPrometheusAnswers *
plumb_prometheus_answers_new (PlumbReading *reading, const char *const *secrets)
{
  PlumbPrometheusAnswers *self = g_new0 (PlumbPrometheusAnswers, 1);

  self->reading = reading;
  self->secrets = secrets;
  self->builder = plumb_series_builder_new ();

  return self;
}

void
plumb_prometheus_answers_free (PlumbPrometheusAnswers *self)
{
  plumb_series_builder_free (self->builder);
  g_free (self);
}

/* Thanos and Mimir warn of a store that did not answer, and VictoriaMetrics sets a flag. */
void
plumb_prometheus_answers_read_remark (PlumbPrometheusAnswers *self,
                                      PlumbJsonCursor *json,
                                      const char *key)
{
  PlumbJsonType type = plumb_json_cursor_peek (json);

  if (type == PLUMB_JSON_ARRAY && (g_str_equal (key, "warnings") || g_str_equal (key, "infos")))
    for (plumb_json_cursor_enter (json, type); plumb_json_cursor_next_element (json);)
      plumb_prometheus_answers_add_note (self, _ ("Prometheus warns: %s"),
                                         plumb_json_cursor_read_string (json));
  else if (type != PLUMB_JSON_WORD || !g_str_equal (key, "isPartial"))
    plumb_json_cursor_skip (json);
  else if (g_str_equal (plumb_json_cursor_read_string (json), "true"))
    plumb_prometheus_answers_add_note (
        self,
        _ ("The server could not reach all of its storage, so series may be missing and totals too low."));
}

gboolean
plumb_prometheus_answers_read (PlumbPrometheusAnswers *self,
                               PlumbJsonCursor *json,
                               const PlumbPrometheusOrigin *origin,
                               GError **error)
{
  const char *key;

  plumb_json_cursor_enter (json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (json)) != NULL)
    {
      PlumbJsonType type = plumb_json_cursor_peek (json);

      if (type == PLUMB_JSON_OBJECT && g_str_equal (key, "data"))
        read_data (self, json, origin);
      else if (type == PLUMB_JSON_STRING && g_str_equal (key, "error"))
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("Prometheus answered with an error: %s"),
                       plumb_json_cursor_read_string (json));
          return FALSE;
        }
      else
        plumb_prometheus_answers_read_remark (self, json, key);
    }

  return plumb_json_cursor_check (json, error);
}

gsize
plumb_prometheus_answers_count_samples (const PlumbPrometheusAnswers *self)
{
  return self->n_samples;
}

void
plumb_prometheus_answers_add_note (PlumbPrometheusAnswers *self, const char *format, ...)
{
  GPtrArray *notes = self->reading->samples->notes;
  g_autofree char *note = NULL;
  va_list arguments;

  va_start (arguments, format);
  note = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  plumb_secrets_hide_in_place (self->secrets, &note);
  if (notes->len < MAX_NOTES && !g_ptr_array_find_with_equal_func (notes, note, g_str_equal, NULL))
    g_ptr_array_add (notes, g_steal_pointer (&note));
}

/* An empty answer's only clue may be a warning, so the notes go into the error. */
gboolean
plumb_prometheus_answers_finish (PlumbPrometheusAnswers *self,
                                 gboolean may_be_empty,
                                 GError **error)
{
  const PlumbSamples *samples = self->reading->samples;
  g_autoptr (GString) message = g_string_new (_ ("Prometheus found no values."));

  if (!plumb_series_builder_finish (self->builder, self->reading, error))
    return FALSE;

  if (samples->series->len > 0 || may_be_empty)
    return TRUE;

  for (guint i = 0; i < samples->notes->len; i++)
    g_string_append_printf (message, " %s", (const char *) g_ptr_array_index (samples->notes, i));
  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, message->str);

  return FALSE;
}
