/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/chart/plumb-sibling-chart.h"

#include <glib/gi18n.h>

#include "present/chart/plumb-invariant-chart.h"
#include "present/text/plumb-plan-words.h"

#define MAX_LINES 6

/* How much is shown before and after a replica's life, as a share of that life. */
#define CONTEXT_SHARE 0.2
#define MIN_CONTEXT_ROWS 10

typedef struct
{
  const PlumbTable *table;
  PlumbPanel *panel;
  guint first_row, end_row;
} Canvas;

static PlumbPositions
place_rows (const PlumbTable *table, guint first_row, guint end_row)
{
  return (PlumbPositions){ end_row - first_row, NULL, plumb_table_get_time (table, first_row),
                           table->step_seconds };
}

static void
narrow_to_life (Canvas *self, const PlumbSpan *life)
{
  guint context = MAX ((guint) (CONTEXT_SHARE * life->n_rows), MIN_CONTEXT_ROWS);

  self->first_row = life->first_row - MIN (context, life->first_row);
  self->end_row = MIN (life->first_row + life->n_rows + context, self->table->n_rows);
}

/* The part of the metric's span that is on the canvas. */
static PlumbSpan
clip (const Canvas *self, guint metric)
{
  const PlumbSpan *span = &self->table->metrics[metric].span;
  guint first = MAX (span->first_row, self->first_row);
  guint end = MIN (span->first_row + span->n_rows, self->end_row);

  return first < end ? (PlumbSpan){ first, end - first, span->values + (first - span->first_row) }
                     : (PlumbSpan){ 0 };
}

static void
add_line (const Canvas *self, guint metric, const char *label, PlumbInk ink)
{
  const PlumbSpan span = clip (self, metric);
  const PlumbPositions rows =
      place_rows (self->table, span.first_row, span.first_row + span.n_rows);

  plumb_panel_add_line (self->panel, label != NULL ? label : self->table->metrics[metric].replica,
                        ink, PLUMB_STROKE_SOLID, &rows, span.values);
}

static void
add_spread (const Canvas *self, const GArray *metrics, guint subject, gboolean has_subject)
{
  const PlumbPositions rows = place_rows (self->table, self->first_row, self->end_row);
  const PlumbInk ink = has_subject ? PLUMB_INK_DIM_TEXT : plumb_ink_for_series (0);
  g_autofree double *lows = g_new (double, rows.length);
  g_autofree double *highs = g_new (double, rows.length);
  g_autofree double *means = g_new0 (double, rows.length);
  g_autofree guint *counts = g_new0 (guint, rows.length);

  for (gsize row = 0; row < rows.length; row++)
    lows[row] = highs[row] = NAN;

  for (guint i = 0; i < metrics->len; i++)
    {
      const guint metric = g_array_index (metrics, guint, i);
      const PlumbSpan span = clip (self, metric);

      for (guint j = 0; j < span.n_rows && metric != subject; j++)
        if (!isnan (span.values[j]))
          {
            guint row = span.first_row + j - self->first_row;

            lows[row] = fmin (lows[row], span.values[j]);
            highs[row] = fmax (highs[row], span.values[j]);
            means[row] += span.values[j];
            counts[row]++;
          }
    }

  for (gsize row = 0; row < rows.length; row++)
    means[row] = counts[row] > 0 ? means[row] / counts[row] : NAN;

  plumb_panel_add_line (self->panel, has_subject ? _ ("Mean of the others") : _ ("Mean replica"),
                        ink, PLUMB_STROKE_SOLID, &rows, means);
  plumb_panel_add_band (self->panel, _ ("Lowest to highest"), ink, &rows, lows, highs);
}

PlumbChart *
plumb_chart_new_for_siblings (const PlumbTable *table,
                              guint subject,
                              const GArray *metrics,
                              const char *const *labels,
                              const PlumbNotes *notes)
{
  const PlumbMetric *facts = &table->metrics[subject];
  const gboolean has_subject = facts->replica != NULL;
  PlumbPositions rows;
  PlumbChart *chart = plumb_chart_new_for_table (table, &rows);
  Canvas canvas = { table, plumb_chart_add_panel (chart, NULL, plumb_word_unit (facts), 1), 0,
                    table->n_rows };
  g_autoptr (GArray) shown = g_array_new (FALSE, FALSE, sizeof (guint));

  plumb_chart_set_heading (chart, plumb_notes_get_name (notes, facts->name));
  if (has_subject)
    narrow_to_life (&canvas, &facts->span);

  for (guint i = 0; i < metrics->len; i++)
    if (clip (&canvas, g_array_index (metrics, guint, i)).n_rows > 0)
      g_array_append_val (shown, i);

  /* The subject is drawn last, on top. This puts it first in the legend, which may be cut short. */
  if (has_subject)
    plumb_panel_add_line (canvas.panel, facts->replica, plumb_ink_for_series (0),
                          PLUMB_STROKE_SOLID, &(PlumbPositions){ 0 }, NULL);

  if (shown->len > MAX_LINES)
    add_spread (&canvas, metrics, subject, has_subject);

  for (guint i = 0; shown->len <= MAX_LINES && i < shown->len; i++)
    {
      const guint position = g_array_index (shown, guint, i);
      const guint metric = g_array_index (metrics, guint, position);

      if (!has_subject || metric != subject)
        add_line (&canvas, metric, labels != NULL ? labels[position] : NULL,
                  has_subject ? PLUMB_INK_BORDER : plumb_ink_for_series (i));
    }

  if (has_subject)
    add_line (&canvas, subject, NULL, plumb_ink_for_series (0));

  return chart;
}
