/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-sparkline.h"

#include "ui/shell/plumb-shell.h"

#define MAX_POINTS 44
#define MAX_VALUES_PER_POINT 64

/* The mean of the rows around @point, estimated from a few evenly spaced ones. It reaches halfway
 * into its neighbours, or weeks of daily cycles would zigzag into a blot. */
static double
get_point_mean (const PlumbSpan *span, guint point, guint n_points)
{
  const gsize overlap = span->n_rows / n_points / 2;
  gsize first = (gsize) span->n_rows * point / n_points,
        end = MIN ((gsize) span->n_rows * (point + 1) / n_points + overlap, span->n_rows);
  double sum = 0;
  guint count = 0;

  first -= MIN (overlap, first);
  for (gsize row = first; row < end; row += 1 + (end - first) / MAX_VALUES_PER_POINT)
    if (!isnan (span->values[row]))
      {
        sum += span->values[row];
        count++;
      }

  return count > 0 ? sum / count : NAN;
}

void
plumb_sparkline_draw (GtkSnapshot *snapshot,
                      const PlumbMetric *metric,
                      const graphene_rect_t *bounds)
{
  const guint n_points = MIN (MAX_POINTS, metric->span.n_rows);
  const gboolean counts =
      metric->status == PLUMB_METRIC_ACTIVE || metric->status == PLUMB_METRIC_PASSING;
  g_autoptr (cairo_t) cr = gtk_snapshot_append_cairo (snapshot, bounds);
  double values[MAX_POINTS];

  /* One spike would flatten a line that is scaled to the extremes, and scaling to the points alone
   * would make waves of the slightest noise. */
  double low = fmax (metric->mean - metric->deviation, metric->min);
  double high = fmin (metric->mean + metric->deviation, metric->max);

  for (guint i = 0; i < n_points; i++)
    {
      values[i] = get_point_mean (&metric->span, i, n_points);
      low = fmin (low, values[i]);
      high = fmax (high, values[i]);
    }

  for (guint i = 0; i < n_points; i++)
    {
      double share = metric->status != PLUMB_METRIC_CONSTANT && high > low
                         ? (values[i] - low) / (high - low)
                         : 0.5;

      if (isnan (values[i]))
        cairo_new_sub_path (cr);
      else
        cairo_line_to (cr, bounds->origin.x + (i + 0.5) / n_points * bounds->size.width,
                       bounds->origin.y + 2 + (1 - share) * (bounds->size.height - 4));
    }

  plumb_theme_use (plumb_shell_get_theme (), cr, counts ? PLUMB_INK_ACCENT : PLUMB_INK_DIM_TEXT, 1);
  cairo_set_line_width (cr, 1.2);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke (cr);
}
