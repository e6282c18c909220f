/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Saved answers of Prometheus's query API: one, or several one after another. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "metrics/import/prometheus/plumb-prometheus-answer.h"
#include "metrics/import/prometheus/plumb-reader-prometheus.h"

static gboolean
recognise (const char *text, gsize length)
{
  return plumb_json_mentions (text, length, "resultType")
         || plumb_json_mentions (text, length, "errorType")
         || (plumb_json_mentions (text, length, "result")
             && plumb_json_mentions (text, length, "metric"));
}

static gboolean
read_answers (PlumbReading *reading, GError **error)
{
  g_autoptr (PlumbJsonCursor) json =
      plumb_json_cursor_new (reading->text, reading->length, reading->monitor);
  g_autoptr (PlumbPrometheusAnswers) answers = plumb_prometheus_answers_new (reading, NULL);
  g_autofree char *stem = g_path_get_basename (reading->input->name);

  /* The answer to rate() or sum() does not say of what; only the file's name may. */
  PlumbPrometheusOrigin origin = { .title = stem, .from_seconds = -INFINITY };

  stem[strcspn (stem + 1, ".") + 1] = '\0';
  while (plumb_json_cursor_peek (json) != PLUMB_JSON_END)
    if (!plumb_prometheus_answers_read (answers, json, &origin, error))
      return FALSE;

  return plumb_prometheus_answers_finish (answers, FALSE, error);
}

const PlumbReader plumb_reader_prometheus = { N_ ("Prometheus answer"), FALSE, recognise,
                                              read_answers };
