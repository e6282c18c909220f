/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/chart/plumb-invariant-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/relations/plumb-prediction.h"
#include "present/text/plumb-plan-words.h"

#define REAL_INK plumb_ink_for_series (0)
#define PREDICTED_INK plumb_ink_for_series (1)
#define RESIDUAL_INK plumb_ink_for_series (2)

/* A residual below this share of the response's spread is only rounding. */
#define ROUNDING_SHARE 1e-6

PlumbChart *
plumb_chart_new_for_table (const PlumbTable *table, PlumbPositions *rows)
{
  *rows = (PlumbPositions){ table->n_rows, NULL, table->start_seconds, table->step_seconds };

  return table->has_clock ? plumb_chart_new (PLUMB_AXIS_TIME, NULL)
                          : plumb_chart_new (PLUMB_AXIS_NUMBER, _ ("Row"));
}

PlumbChart *
plumb_chart_new_for_metric (const PlumbTable *table, guint metric, const PlumbNotes *notes)
{
  g_autoptr (GBytes) values = plumb_table_dup_values (table, metric);
  PlumbPositions rows;
  PlumbChart *chart = plumb_chart_new_for_table (table, &rows);

  plumb_chart_set_heading (chart, plumb_notes_get_name (notes, table->metrics[metric].name));
  plumb_panel_add_line (
      plumb_chart_add_panel (chart, NULL, plumb_word_unit (&table->metrics[metric]), 1), _ ("Real"),
      REAL_INK, PLUMB_STROKE_SOLID, &rows, g_bytes_get_data (values, NULL));

  return chart;
}

PlumbChart *
plumb_chart_new_for_invariant (const PlumbTable *table,
                               const PlumbRelation *invariant,
                               const PlumbNotes *notes)
{
  const PlumbMetric *response = &table->metrics[plumb_relation_get_response (invariant)];
  double tolerance = PLUMB_TOLERANCE_DEVIATIONS * plumb_relation_get_residual_deviation (invariant);
  gboolean is_exact = TRUE;
  g_autofree char *formula = plumb_notes_format_relation (notes, invariant, table);
  g_autofree double *predicted = g_new (double, table->n_rows);
  g_autofree double *lows = g_new (double, table->n_rows);
  g_autofree double *highs = g_new (double, table->n_rows);
  g_autofree double *residuals = g_new (double, table->n_rows);
  PlumbPositions rows;
  PlumbChart *chart = plumb_chart_new_for_table (table, &rows);
  PlumbPositions ends = { 2, NULL, rows.start, rows.step * (table->n_rows - 1.0) };
  PlumbPanel *panel;

  plumb_relation_predict (invariant, table, predicted);
  for (guint row = 0; row < table->n_rows; row++)
    {
      lows[row] = predicted[row] - tolerance;
      highs[row] = predicted[row] + tolerance;
      residuals[row] = response->values[row] - predicted[row];
      is_exact &= !(fabs (residuals[row]) > ROUNDING_SHARE * response->deviation);
    }

  plumb_chart_set_heading (chart, formula);
  panel = plumb_chart_add_panel (chart, NULL, plumb_word_unit (response), 3);
  plumb_panel_add_line (panel, _ ("Real"), REAL_INK, PLUMB_STROKE_SOLID, &rows, response->values);
  plumb_panel_add_line (panel, _ ("Predicted"), PREDICTED_INK, PLUMB_STROKE_DASHED, &rows,
                        predicted);
  if (is_exact)
    return chart;

  plumb_panel_add_band (panel, _ ("Tolerance"), PREDICTED_INK, &rows, lows, highs);

  panel = plumb_chart_add_panel (chart, _ ("Residual"), plumb_word_unit (response), 1);
  plumb_panel_add_band (panel, NULL, PREDICTED_INK, &ends, (double[]){ -tolerance, -tolerance },
                        (double[]){ tolerance, tolerance });
  plumb_panel_add_line (panel, NULL, RESIDUAL_INK, PLUMB_STROKE_SOLID, &rows, residuals);

  return chart;
}

void
plumb_chart_mark_choices (PlumbChart *chart,
                          const PlumbNotes *notes,
                          const PlumbPrepareOptions *options)
{
  for (guint i = 0; notes != NULL && i < notes->annotations->len; i++)
    {
      const PlumbAnnotation *annotation = &g_array_index (notes->annotations, PlumbAnnotation, i);

      plumb_chart_add_period (chart, annotation->text, PLUMB_INK_WARNING, annotation->from_seconds,
                              annotation->to_seconds);
    }

  for (guint i = 0; options != NULL && i < options->cuts->len; i++)
    {
      const PlumbPeriod *cut = &g_array_index (options->cuts, PlumbPeriod, i);

      plumb_chart_add_period (chart, _ ("Left out"), PLUMB_INK_DIM_TEXT, cut->from_seconds,
                              cut->to_seconds);
    }
}
