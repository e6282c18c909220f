/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/chart/plumb-plot.h"

#include "present/drawing/plumb-text.h"

/* Lengths are in pixels. */
#define MARGIN 12
#define LINE_HEIGHT 16
#define TITLE_HEIGHT 22
#define LEGEND_ROW_HEIGHT 24
#define LEGEND_GAP 16
#define MAX_LEGEND_LABEL_WIDTH 320
#define MAX_LEGEND_HEIGHT_SHARE 0.3
#define PANEL_GAP 10
#define X_TICK_SPACING 76
#define Y_TICK_SPACING 30
#define MIN_Y_TICK_SPACING 14
#define MIN_Y_LABEL_WIDTH 40
#define Y_LABEL_WIDTH_STEP 8
#define Y_MARGIN_SHARE 0.06

/* Cairo's coordinates overflow at about eight million. */
#define MAX_COORDINATE 1e6

static gboolean
is_in_legend (const PlumbPlot *self, const char *label)
{
  for (guint i = 0; i < self->legend->len; i++)
    if (g_str_equal (g_array_index (self->legend, PlumbLegendEntry, i).layer->label, label))
      return TRUE;

  return FALSE;
}

/* Returns where the legend ends. Entries that would crowd out the panels are left off. */
static double
place_legend (PlumbPlot *self)
{
  double room = MAX (self->width - 2 * MARGIN - self->viewpoint.corner_width, 60);
  PlumbTextStyle style = { .max_width =
                               MIN (MAX_LEGEND_LABEL_WIDTH, room - PLUMB_SWATCH_WIDTH - 6) };
  double x = 0, y = MARGIN / 2.0;

  for (guint i = 0; i < self->n_panels; i++)
    for (guint j = 0; j < self->panels[i].panel->layers->len; j++)
      {
        PlumbLegendEntry entry = { plumb_panel_get_layer (self->panels[i].panel, j) };
        double width;

        if (entry.layer->label == NULL || entry.layer->kind == PLUMB_LAYER_LIMIT
            || is_in_legend (self, entry.layer->label))
          continue;

        width = PLUMB_SWATCH_WIDTH + 6
                + ceil (plumb_text_measure (entry.layer->label, &style).width) + 1;
        if (x > 0 && x + width > room)
          {
            if (y + 2 * LEGEND_ROW_HEIGHT > MAX_LEGEND_HEIGHT_SHARE * self->height)
              continue;
            x = 0;
            y += LEGEND_ROW_HEIGHT;
          }

        entry.box = (cairo_rectangle_t){ MARGIN + x, y, width, LEGEND_ROW_HEIGHT };
        g_array_append_val (self->legend, entry);
        x += width + LEGEND_GAP;
      }

  return self->legend->len > 0 || self->viewpoint.corner_width > 0 ? y + LEGEND_ROW_HEIGHT + 6
                                                                   : MARGIN;
}

static void
widen_by_curve (PlumbRange *range, const PlumbCurve *curve, PlumbRange visible)
{
  PlumbRange extremes;
  gsize first, end;

  if (curve == NULL)
    return;

  plumb_curve_find_visible (curve, visible, &first, &end);
  extremes = plumb_curve_get_extremes (curve, first, end);
  plumb_range_widen (range, extremes.from, extremes.to);
}

static PlumbRange
choose_y_range (const PlumbPlot *self, const PlumbPanel *panel)
{
  PlumbRange range = panel->included;
  double size, margin;

  for (guint i = 0; i < panel->layers->len; i++)
    {
      const PlumbLayer *layer = plumb_panel_get_layer (panel, i);

      if (!plumb_plot_shows_layer (self, layer))
        continue;
      if (layer->kind == PLUMB_LAYER_LIMIT)
        plumb_range_widen (&range, layer->level, layer->level);
      widen_by_curve (&range, layer->values, self->viewpoint.range);
      widen_by_curve (&range, layer->highs, self->viewpoint.range);
    }

  if (plumb_range_is_empty (range))
    return (PlumbRange){ 0, 1 };

  size = fmax (fabs (range.from), fabs (range.to));
  margin = Y_MARGIN_SHARE * range.to - Y_MARGIN_SHARE * range.from;
  if (margin <= DBL_EPSILON * size)
    margin = isnormal (size) ? size / 10 : 1;

  /* The axis does not reach below zero unless the values do. */
  return (PlumbRange){ range.from >= 0 && size > 0 ? fmax (range.from - margin, 0)
                                                   : range.from - margin,
                       range.to + margin };
}

static double
get_header_height (const PlumbPanel *panel, guint index)
{
  gboolean has_title = panel->title != NULL || !plumb_ticks_show_unit (panel->unit);

  return (has_title ? TITLE_HEIGHT : 0) + (index > 0 ? PANEL_GAP : 0);
}

/* A low panel needs its ticks closer, or it would show no scale. */
static void
choose_y_ticks (PlumbPlotPanel *place)
{
  plumb_ticks_choose_numbers (&place->ticks, place->range, place->panel->unit,
                              place->box.height / Y_TICK_SPACING);
  if (place->ticks.length < 3)
    plumb_ticks_choose_numbers (&place->ticks, place->range, place->panel->unit,
                                fmin (place->box.height / MIN_Y_TICK_SPACING, 6));
}

/* Returns the width of the widest label. */
static double
place_panels (PlumbPlot *self, double top, double bottom)
{
  double room = bottom - top, total_weight = 0, label_width = MIN_Y_LABEL_WIDTH;

  for (guint i = 0; i < self->n_panels; i++)
    {
      room -= get_header_height (self->panels[i].panel, i);
      total_weight += self->panels[i].panel->weight;
    }

  for (guint i = 0; i < self->n_panels; i++)
    {
      PlumbPlotPanel *place = &self->panels[i];

      place->box.y = top + get_header_height (place->panel, i);
      place->box.height = fmax (floor (room * place->panel->weight / total_weight), 1);
      top = place->box.y + place->box.height;

      place->range = choose_y_range (self, place->panel);
      choose_y_ticks (place);
      for (guint j = 0; j < place->ticks.length; j++)
        label_width =
            fmax (label_width,
                  plumb_text_measure (place->ticks.ticks[j].label, &(PlumbTextStyle){ 0 }).width);
    }

  self->box.y = self->n_panels > 0 ? self->panels[0].box.y : top;
  self->box.height = top - self->box.y;

  return label_width;
}

PlumbPlot *
plumb_plot_new (const PlumbChart *chart,
                const PlumbViewpoint *viewpoint,
                double width,
                double height)
{
  PlumbPlot *self = g_new (PlumbPlot, 1);
  gboolean has_times = chart->x_kind == PLUMB_AXIS_TIME;
  double axis_height = (1 + has_times + (chart->x_title != NULL)) * LINE_HEIGHT + MARGIN;
  double label_width;

  *self = (PlumbPlot){ chart, *viewpoint, width, height, .n_panels = chart->panels->len };
  self->legend = g_array_new (FALSE, FALSE, sizeof (PlumbLegendEntry));
  self->panels = g_new0 (PlumbPlotPanel, self->n_panels);
  for (guint i = 0; i < self->n_panels; i++)
    self->panels[i].panel = chart->panels->pdata[i];

  /* The labels' width is rounded up in coarse steps, so that the panels do not jump during a
   * pan. */
  label_width = place_panels (self, place_legend (self), height - axis_height);
  self->box.x = MARGIN + 6 + Y_LABEL_WIDTH_STEP * ceil (label_width / Y_LABEL_WIDTH_STEP);
  self->box.width = fmax (floor (width) - MARGIN - self->box.x, 1);
  for (guint i = 0; i < self->n_panels; i++)
    {
      self->panels[i].box.x = self->box.x;
      self->panels[i].box.width = self->box.width;
    }

  if (has_times)
    {
      g_autoptr (GTimeZone) zone = g_time_zone_new_local ();

      plumb_ticks_choose_times (&self->ticks, viewpoint->range, zone,
                                self->box.width / X_TICK_SPACING);
    }
  else
    {
      plumb_ticks_choose_numbers (&self->ticks, viewpoint->range, NULL,
                                  self->box.width / X_TICK_SPACING);
    }

  return self;
}

void
plumb_plot_free (PlumbPlot *self)
{
  g_array_unref (self->legend);
  g_free (self->panels);
  g_free (self);
}

gboolean
plumb_plot_shows_layer (const PlumbPlot *self, const PlumbLayer *layer)
{
  return layer->label == NULL || self->viewpoint.hidden == NULL
         || !g_hash_table_contains (self->viewpoint.hidden, layer->label);
}

const char *
plumb_plot_find_legend_entry (const PlumbPlot *self, double x, double y)
{
  for (guint i = 0; i < self->legend->len; i++)
    {
      const PlumbLegendEntry *entry = &g_array_index (self->legend, PlumbLegendEntry, i);

      if (plumb_rectangle_contains (&entry->box, x, y))
        return entry->layer->label;
    }

  return NULL;
}

double
plumb_plot_x_to_pixel (const PlumbPlot *self, double x)
{
  PlumbRange range = self->viewpoint.range;
  double pixel = self->box.x + (x - range.from) / (range.to - range.from) * self->box.width;

  return CLAMP (pixel, -MAX_COORDINATE, MAX_COORDINATE);
}

double
plumb_plot_x_from_pixel (const PlumbPlot *self, double pixel)
{
  PlumbRange range = self->viewpoint.range;

  return range.from + (pixel - self->box.x) / self->box.width * (range.to - range.from);
}

double
plumb_plot_panel_y_to_pixel (const PlumbPlotPanel *self, double y)
{
  return self->box.y
         + (self->range.to - y) / (self->range.to - self->range.from) * self->box.height;
}
