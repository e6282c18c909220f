/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/chart/plumb-review-chart.h"

#include <glib/gi18n.h>

#include "present/text/plumb-plan-words.h"

#define MONTHS_BEFORE 2
#define MONTHS_AFTER 2

static void
add_forecast (PlumbPanel *panel, const PlumbReview *review, const PlumbFrozenMetric *metric)
{
  const GArray *months = review->frozen->months;
  g_autofree double *times = g_new (double, months->len);
  PlumbPositions positions = { 0, times };
  double reached = 0;

  while (positions.length < months->len && reached < review->months + MONTHS_AFTER)
    {
      reached = g_array_index (months, double, positions.length);
      times[positions.length++] = review->frozen->start_seconds + reached * PLUMB_SECONDS_PER_MONTH;
    }

  plumb_panel_add_band (panel, _ ("95% range"), PLUMB_INK_ACCENT, &positions,
                        &g_array_index (metric->lows, double, 0),
                        &g_array_index (metric->highs, double, 0));
  plumb_panel_add_line (panel,
                        metric->kind == PLUMB_FROZEN_STOCK ? _ ("Forecast") : _ ("Forecast peak"),
                        PLUMB_INK_ACCENT, PLUMB_STROKE_DASHED, &positions,
                        &g_array_index (metric->values, double, 0));
}

static void
add_observed (PlumbPanel *panel, const PlumbReview *review, const PlumbMetric *metric)
{
  const PlumbTable *table = review->table;
  double from = review->frozen->start_seconds - MONTHS_BEFORE * PLUMB_SECONDS_PER_MONTH;
  double n_before = (from - table->start_seconds) / table->step_seconds;
  guint first = (guint) CLAMP (n_before, 0, table->n_rows - 1);
  PlumbPositions rows = { table->n_rows - first, NULL, plumb_table_get_time (table, first),
                          table->step_seconds };

  plumb_panel_add_line (panel, _ ("Observed"), PLUMB_INK_DIM_TEXT, PLUMB_STROKE_SOLID, &rows,
                        metric->values + first);
}

PlumbChart *
plumb_review_chart_new (const PlumbReview *review, guint position)
{
  guint index = review->misses[position].metric;
  const PlumbMetric *metric = index != PLUMB_NO_METRIC ? &review->table->metrics[index] : NULL;
  PlumbChart *chart = plumb_chart_new (PLUMB_AXIS_TIME, NULL);
  PlumbPanel *panel =
      plumb_chart_add_panel (chart, NULL, metric != NULL ? plumb_word_unit (metric) : NULL, 1);

  if (metric != NULL && review->table->has_clock)
    add_observed (panel, review, metric);
  add_forecast (panel, review, plumb_frozen_plan_get (review->frozen, position));
  plumb_chart_add_period (chart, _ ("Frozen"), PLUMB_INK_DIM_TEXT, review->frozen->start_seconds,
                          review->frozen->start_seconds);

  return chart;
}
