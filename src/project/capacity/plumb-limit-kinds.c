/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/capacity/plumb-limit-kinds.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/capacity/plan/plumb-lookup.h"
#include "metrics/capacity/plan/plumb-quantity.h"
#include "metrics/series/plumb-kind.h"
#include "stats/plumb-sums.h"

/* A level may have overrun its limit, but hardly by more than this factor. */
#define MAX_OVERRUN 2

static PlumbKind
judge_by_limit (const PlumbSeries *series, const PlumbMetric *metric, const char *text)
{
  const gsize length = plumb_series_get_length (series);
  const double *times = plumb_series_get_times (series);
  const PlumbExtremes levels = plumb_find_extremes (plumb_series_get_values (series), length);
  const double rate = (levels.max - levels.min) / (times[length - 1] - times[0]);
  const char *unit = NULL;
  double capacity;

  if (!plumb_number_parse_typed (text, &capacity, &unit, NULL))
    return PLUMB_KIND_UNKNOWN;
  if (unit != NULL && g_str_has_suffix (unit, "/s"))
    return PLUMB_KIND_COUNTER;
  if (!plumb_metric_parse_quantity (metric, text, &capacity, NULL) || capacity <= 0)
    return PLUMB_KIND_UNKNOWN;
  if (capacity * MAX_OVERRUN >= levels.max)
    return PLUMB_KIND_GAUGE;

  return capacity < sqrt (rate * levels.max) ? PLUMB_KIND_COUNTER : PLUMB_KIND_UNKNOWN;
}

PlumbPrepareOptions *
plumb_limit_settle_kinds (const PlumbState *state,
                          const char *pattern,
                          const char *capacity,
                          GPtrArray *changes)
{
  const PlumbSamples *samples = plumb_state_get (state, &plumb_part_samples);
  const PlumbTable *table = plumb_state_get (state, &plumb_part_table);
  g_autoptr (PlumbPrepareOptions) options =
      plumb_prepare_options_new (plumb_state_get (state, &plumb_part_prepare_options));
  g_autoptr (GArray) matches = NULL;
  gboolean has_changed = FALSE;

  if (table == NULL)
    return NULL;

  /* The table begins with the measured series, in their order. */
  matches = plumb_lookup_match (table, samples->series->len, pattern);
  for (guint i = 0; i < matches->len; i++)
    {
      const guint index = g_array_index (matches, guint, i);
      const PlumbMetric *metric = &table->metrics[index];
      PlumbKind kind;

      if (index >= samples->series->len || g_hash_table_contains (options->kinds, metric->name)
          || !plumb_kind_is_in_doubt (plumb_samples_get (samples, index)))
        continue;

      kind = judge_by_limit (plumb_samples_get (samples, index), metric, capacity);
      if (kind == PLUMB_KIND_UNKNOWN || kind == metric->kind)
        continue;

      g_hash_table_insert (options->kinds, g_strdup (metric->name), GUINT_TO_POINTER (kind));
      g_ptr_array_add (changes,
                       g_strdup_printf (kind == PLUMB_KIND_GAUGE
                                            ? _ ("By its limit, “%s” is a level and not a counter")
                                            : _ ("By its limit, “%s” is a counter and not a level"),
                                        metric->name));
      has_changed = TRUE;
    }

  return has_changed ? g_steal_pointer (&options) : NULL;
}
