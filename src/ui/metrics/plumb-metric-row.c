/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A GtkListView keeps two hundred rows at hand and refills them all at each key of a search. The
 * row therefore has no child widgets, and lays out its text only when it comes into sight. */

#include "config.h"

#include "ui/metrics/plumb-metric-row.h"

#include "present/text/plumb-fitness.h"
#include "present/text/plumb-short-names.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-accessibility.h"
#include "ui/widgets/plumb-row-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define N_SKETCH_POINTS 44
#define MAX_VALUES_PER_POINT 64
#define SKETCH_WIDTH 44
#define GAP 10

struct _PlumbMetricRow
{
  GtkWidget parent_instance;

  PlumbTable *table;
  guint metric;
  PlumbRowNames *names; /* If NULL, the heading and the detail are shown. */
  char *heading;
  char *detail;
  char *badge;
};

G_DEFINE_FINAL_TYPE (PlumbMetricRow, plumb_metric_row, GTK_TYPE_WIDGET)

static char *
create_badge (const PlumbMetricSet *metrics, guint metric)
{
  static const char *const status_words[] = {
    [PLUMB_METRIC_CONSTANT] = N_ ("Constant"), [PLUMB_METRIC_DUPLICATE] = N_ ("Duplicate"),
    [PLUMB_METRIC_SPARSE] = N_ ("Sparse"),     [PLUMB_METRIC_PASSING] = NULL,
    [PLUMB_METRIC_INGREDIENT] = NULL,
  };
  PlumbMetricStatus status = metrics->table->metrics[metric].status;
  guint n_invariants;
  const guint *indices = plumb_metric_set_get_invariants (metrics, metric, &n_invariants);

  if (status != PLUMB_METRIC_ACTIVE)
    return g_strdup (_ (status_words[status]));

  return n_invariants > 0 ? plumb_format_fitness (
             plumb_relation_get_fitness (metrics->network->invariants[indices[0]]))
                          : g_strdup ("");
}

/* The mean of the rows that @point covers, estimated from a few evenly spaced ones. */
static double
get_point_mean (const PlumbMetricRow *self, guint point, guint n_points)
{
  const double *values = self->table->metrics[self->metric].values;
  gsize first = (gsize) self->table->n_rows * point / n_points,
        end = (gsize) self->table->n_rows * (point + 1) / n_points;
  double sum = 0;
  guint count = 0;

  for (gsize row = first; row < end; row += 1 + (end - first) / MAX_VALUES_PER_POINT)
    if (!isnan (values[row]))
      {
        sum += values[row];
        count++;
      }

  return count > 0 ? sum / count : NAN;
}

static void
draw_sketch (const PlumbMetricRow *self, GtkSnapshot *snapshot, const graphene_rect_t *bounds)
{
  const PlumbMetric *metric = &self->table->metrics[self->metric];
  guint n_points = MIN (N_SKETCH_POINTS, self->table->n_rows);
  g_autoptr (cairo_t) cr = gtk_snapshot_append_cairo (snapshot, bounds);

  for (guint i = 0; i < n_points; i++)
    {
      double value = get_point_mean (self, i, n_points);
      double share = metric->status != PLUMB_METRIC_CONSTANT && metric->max > metric->min
                         ? (value - metric->min) / (metric->max - metric->min)
                         : 0.5;

      if (isnan (value))
        cairo_new_sub_path (cr);
      else
        cairo_line_to (cr, bounds->origin.x + (i + 0.5) / n_points * bounds->size.width,
                       bounds->origin.y + 2 + (1 - share) * (bounds->size.height - 4));
    }

  plumb_theme_use (plumb_shell_get_theme (), cr,
                   metric->status == PLUMB_METRIC_ACTIVE ? PLUMB_INK_ACCENT : PLUMB_INK_DIM_TEXT,
                   1);
  cairo_set_line_width (cr, 1.2);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke (cr);
}

static PangoLayout *
create_line (PlumbMetricRow *self, PlumbNamePart part, int width)
{
  GtkWidget *widget = GTK_WIDGET (self);

  if (self->names != NULL)
    return plumb_row_text_new_for_name (widget, self->names, self->metric, part, width);

  return part == PLUMB_NAME_MEASURE
             ? plumb_row_text_new (widget, self->heading, 1, width)
             : plumb_row_text_new (widget, self->detail, PANGO_SCALE_SMALL, width);
}

static void
plumb_metric_row_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlumbMetricRow *self = PLUMB_METRIC_ROW (widget);
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  g_autoptr (PangoLayout) badge =
      plumb_row_text_new (widget, self->badge, PANGO_SCALE_SMALL, width / 2);
  g_autoptr (PangoLayout) heading =
      create_line (self, PLUMB_NAME_MEASURE, width - SKETCH_WIDTH - GAP);
  g_autoptr (PangoLayout) detail = NULL;
  int badge_width, small_height, heading_height;

  pango_layout_get_pixel_size (badge, &badge_width, &small_height);
  pango_layout_get_pixel_size (heading, NULL, &heading_height);
  detail = create_line (self, PLUMB_NAME_OWNER, width - badge_width - GAP);

  plumb_row_text_draw (
      widget, snapshot, heading, 0,
      pango_layout_get_character_count (detail) > 0 ? 0 : (height - heading_height) / 2, FALSE);
  plumb_row_text_draw (widget, snapshot, detail, 0, height - small_height, TRUE);
  plumb_row_text_draw (widget, snapshot, badge, width - badge_width, height - small_height, TRUE);
  draw_sketch (self, snapshot,
               &GRAPHENE_RECT_INIT (width - SKETCH_WIDTH, 0, SKETCH_WIDTH, height - small_height));
}

static gboolean
plumb_metric_row_query_tooltip (GtkWidget *widget,
                                int x,
                                int y,
                                gboolean by_keyboard,
                                GtkTooltip *tooltip)
{
  PlumbMetricRow *self = PLUMB_METRIC_ROW (widget);

  gtk_tooltip_set_text (tooltip, self->table->metrics[self->metric].name);

  return TRUE;
}

static void
clear_row (PlumbMetricRow *self)
{
  g_clear_pointer (&self->table, plumb_table_unref);
  g_clear_pointer (&self->names, plumb_row_names_unref);
  g_clear_pointer (&self->heading, g_free);
  g_clear_pointer (&self->detail, g_free);
  g_free (self->badge);
}

static void
plumb_metric_row_finalize (GObject *object)
{
  clear_row (PLUMB_METRIC_ROW (object));

  G_OBJECT_CLASS (plumb_metric_row_parent_class)->finalize (object);
}

static void
plumb_metric_row_class_init (PlumbMetricRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_metric_row_finalize;
  widget_class->snapshot = plumb_metric_row_snapshot;
  widget_class->query_tooltip = plumb_metric_row_query_tooltip;

  gtk_widget_class_set_css_name (widget_class, "metric");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_CELL);
}

static void
plumb_metric_row_init (PlumbMetricRow *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  plumb_shell_follow_theme (GTK_WIDGET (self));
}

void
plumb_metric_row_set_metric (PlumbMetricRow *self,
                             const PlumbMetricSet *metrics,
                             PlumbRowNames *names,
                             guint metric)
{
  const char *name = metrics->table->metrics[metric].name;

  clear_row (self);
  self->table = plumb_table_ref (metrics->table);
  self->metric = metric;
  self->badge = create_badge (metrics, metric);
  if (names != NULL && plumb_notes_get_title (metrics->notes, name) == NULL)
    self->names = plumb_row_names_ref (names);
  else
    plumb_split_name (name, metrics->notes, &self->heading, &self->detail);

  plumb_accessibility_name_row (GTK_WIDGET (self), plumb_metric_set_get_name (metrics, metric),
                                self->badge);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
