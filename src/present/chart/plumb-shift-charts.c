/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/chart/plumb-shift-charts.h"

#include <glib/gi18n.h>

#include "metrics/relations/plumb-prediction.h"
#include "present/chart/plumb-invariant-chart.h"
#include "present/text/plumb-plan-words.h"
#include "present/text/plumb-shift-words.h"
#include "stats/plumb-quantile.h"

#define AFTER_INK plumb_ink_for_series (0)
#define BEFORE_INK plumb_ink_for_series (1)
#define DIFFERENCE_INK plumb_ink_for_series (2)

/* On each side of a shift. More rows would run together. */
#define SURROUNDING_ROWS 336
#define MIN_SURROUNDING_SECONDS (3 * 86400)
#define BLOCKS_PER_SIDE 14
#define MAX_DOTS_PER_SIDE 600

/* From the metric's shift before this one to the one after it, or the ends of the data. */
static PlumbRange
find_neighbours (const PlumbNetwork *network, const PlumbShift *shift)
{
  const PlumbTable *table = network->table;
  PlumbRange range = { table->start_seconds, plumb_table_get_time (table, table->n_rows) };

  for (guint i = 0; i < network->n_shifts; i++)
    {
      const PlumbShift *other = &network->shifts[i];

      if (other->metric == shift->metric && other->seconds < shift->seconds)
        range.from = fmax (range.from, other->seconds);
      else if (other->metric == shift->metric && other->seconds > shift->seconds)
        range.to = fmin (range.to, other->seconds);
    }

  return range;
}

static guint
find_row (const PlumbTable *table, double seconds)
{
  return CLAMP (round ((seconds - table->start_seconds) / table->step_seconds), 0, table->n_rows);
}

/* The medians of blocks of rows, one of which begins at the shift, so that the step stays sharp. */
static void
add_medians (PlumbPanel *panel,
             const PlumbTable *table,
             const double *values,
             guint shift_row,
             guint size)
{
  const guint first = shift_row % size, n_blocks = (table->n_rows - first + size - 1) / size;
  g_autofree double *times = g_new (double, 2 * (gsize) n_blocks);
  g_autofree double *medians = g_new (double, 2 * (gsize) n_blocks);

  for (gsize block = 0; block < n_blocks; block++)
    {
      const guint row = first + block * size, length = MIN (size, table->n_rows - row);

      times[2 * block] = plumb_table_get_time (table, row);
      times[2 * block + 1] = plumb_table_get_time (table, row + length - 1);
      medians[2 * block] = medians[2 * block + 1] = plumb_quantile (values + row, length, 0.5);
    }

  plumb_panel_add_line (panel, NULL, DIFFERENCE_INK, PLUMB_STROKE_SOLID,
                        &(PlumbPositions){ 2 * (gsize) n_blocks, times }, medians);
}

static double
count_surrounding_rows (const PlumbTable *table)
{
  return fmin (fmax (SURROUNDING_ROWS, MIN_SURROUNDING_SECONDS / table->step_seconds),
               table->n_rows);
}

PlumbRange
plumb_shift_find_surroundings (const PlumbNetwork *network, const PlumbShift *shift)
{
  const PlumbRange range = find_neighbours (network, shift);
  const double reach = count_surrounding_rows (network->table) * network->table->step_seconds;

  if (shift->is_gradual)
    return range;

  return (PlumbRange){ fmax (range.from, shift->seconds - reach),
                       fmin (range.to, shift->seconds + reach) };
}

PlumbChart *
plumb_chart_new_for_shift (const PlumbNetwork *network,
                           const PlumbShift *shift,
                           const PlumbNotes *notes)
{
  const PlumbTable *table = network->table;
  const PlumbMetric *metric = &table->metrics[shift->metric];
  const guint shift_row = find_row (table, shift->seconds);
  const gboolean is_relative = !isnan (shift->factor);
  g_autoptr (PlumbRelation) before =
      plumb_relation_dup_period (shift->relation, shift->seconds - table->step_seconds);
  g_autofree double *predicted = g_new (double, table->n_rows);
  g_autofree double *differences = g_new (double, table->n_rows);
  PlumbPositions rows;
  PlumbChart *chart = plumb_chart_new_for_table (table, &rows);
  PlumbPanel *panel = plumb_chart_add_panel (chart, NULL, plumb_word_unit (metric), 2);

  plumb_relation_predict (before, table, predicted);
  for (guint row = 0; row < table->n_rows; row++)
    {
      differences[row] = metric->values[row] - predicted[row];
      if (is_relative)
        differences[row] *= predicted[row] > 0 ? 100 / predicted[row] : NAN;
      if (row < shift_row)
        predicted[row] = NAN;
    }

  plumb_chart_set_heading (chart, plumb_notes_get_name (notes, metric->name));
  plumb_panel_add_line (panel, _ ("Real"), AFTER_INK, PLUMB_STROKE_SOLID, &rows, metric->values);
  plumb_panel_add_line (panel, _ ("Without the change"), BEFORE_INK, PLUMB_STROKE_DASHED, &rows,
                        predicted);

  panel = plumb_chart_add_panel (chart, _ ("Difference"),
                                 is_relative ? "%" : plumb_word_unit (metric), 1);
  plumb_panel_include (panel, 0);
  add_medians (panel, table, differences, shift_row,
               MAX (count_surrounding_rows (table) / BLOCKS_PER_SIDE, 1));
  plumb_chart_mark_shifts (chart, network, shift->metric);

  return chart;
}

static void
add_dots (PlumbPanel *panel,
          const char *label,
          PlumbInk ink,
          const PlumbTable *table,
          const PlumbShift *shift,
          PlumbRange period)
{
  const guint first = find_row (table, period.from), n_rows = find_row (table, period.to) - first;
  const guint n_dots = MIN (n_rows, MAX_DOTS_PER_SIDE);
  double loads[MAX_DOTS_PER_SIDE], values[MAX_DOTS_PER_SIDE];

  for (guint i = 0; i < n_dots; i++)
    {
      const guint row = first + (guint64) i * n_rows / n_dots;

      loads[i] = table->metrics[shift->input].values[row];
      values[i] = table->metrics[shift->metric].values[row];
    }

  plumb_panel_add_line (panel, label, ink, PLUMB_STROKE_DOTS, &(PlumbPositions){ n_dots, loads },
                        values);
}

PlumbChart *
plumb_chart_new_for_shift_scatter (const PlumbNetwork *network,
                                   const PlumbShift *shift,
                                   const PlumbNotes *notes)
{
  const PlumbTable *table = network->table;
  const PlumbMetric *metric = &table->metrics[shift->metric];
  const PlumbRange range = plumb_shift_find_surroundings (network, shift);
  PlumbChart *chart = plumb_chart_new (
      PLUMB_AXIS_NUMBER, plumb_notes_get_name (notes, table->metrics[shift->input].name));
  PlumbPanel *panel = plumb_chart_add_panel (chart, NULL, plumb_word_unit (metric), 1);

  plumb_chart_set_heading (chart, plumb_notes_get_name (notes, metric->name));
  add_dots (panel, _ ("Before"), BEFORE_INK, table, shift,
            (PlumbRange){ range.from, shift->seconds });
  add_dots (panel, _ ("After"), AFTER_INK, table, shift, (PlumbRange){ shift->seconds, range.to });

  return chart;
}

void
plumb_chart_mark_shifts (PlumbChart *chart, const PlumbNetwork *network, guint metric)
{
  const PlumbTable *table = network->table;

  metric = table->metrics[metric].twin;
  for (guint i = 0; i < network->n_shifts; i++)
    {
      const PlumbShift *shift = &network->shifts[i];
      g_autofree char *label = NULL;

      if (!plumb_network_shift_together (network, metric, shift->metric))
        continue;

      /* The values are those of the metric that the shift is listed under. */
      label = shift->metric == metric ? plumb_shift_format_values (shift, table)
                                      : g_strdup (_ ("Change"));
      plumb_chart_add_period (chart, label, PLUMB_INK_TEXT, shift->seconds, shift->seconds);
    }
}
