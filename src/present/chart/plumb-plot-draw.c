/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/chart/plumb-plot.h"

#include "present/drawing/plumb-text.h"

#define HEADING_MARGIN 12
#define LINE_HEIGHT 16
#define MAX_LABEL_LANES 4
#define MAX_ANNOTATION_WIDTH 200

static void
draw_legend (const PlumbPlot *self, cairo_t *cr, const PlumbTheme *theme)
{
  for (guint i = 0; i < self->legend->len; i++)
    {
      const PlumbLegendEntry *entry = &g_array_index (self->legend, PlumbLegendEntry, i);
      gboolean is_shown = plumb_plot_shows_layer (self, entry->layer);
      double middle = entry->box.y + entry->box.height / 2;
      double indent = PLUMB_SWATCH_WIDTH + 6;

      if (is_shown)
        plumb_layer_draw_swatch (entry->layer, cr, theme, entry->box.x, middle);

      plumb_theme_use (theme, cr, is_shown ? PLUMB_INK_TEXT : PLUMB_INK_DIM_TEXT, 1);
      plumb_text_draw (cr, entry->layer->label, entry->box.x + indent, middle,
                       &(PlumbTextStyle){ .max_width = entry->box.width - indent, .y_align = 0.5 });

      if (!is_shown)
        {
          cairo_rectangle (cr, entry->box.x, round (middle), entry->box.width, 1);
          cairo_fill (cr);
        }
    }
}

/* Centred on @x, or as near to that as the edge allows. */
static void
draw_x_label (const PlumbPlot *self, cairo_t *cr, const char *text, double x, double y)
{
  PlumbTextStyle style = { .x_align = 0.5, .max_width = self->width };
  double half = plumb_text_measure (text, &style).width / 2;

  plumb_text_draw (cr, text, fmin (x, self->width - half - 2), y, &style);
}

/* A date and its zone can be wider than the room between two ticks. The later one then stays. */
static gboolean
has_room_for_context (const PlumbPlot *self, guint index)
{
  const PlumbTick *tick = &self->ticks.ticks[index];

  if (index + 1 == self->ticks.length || tick[1].context[0] == '\0')
    return TRUE;

  return plumb_plot_x_to_pixel (self, tick[1].value) - plumb_plot_x_to_pixel (self, tick->value)
         > plumb_text_measure (tick->context, &(PlumbTextStyle){ 0 }).width;
}

static void
draw_x_axis (const PlumbPlot *self, cairo_t *cr, const PlumbTheme *theme)
{
  double top = self->box.y + self->box.height + 5;

  plumb_theme_use (theme, cr, PLUMB_INK_DIM_TEXT, 1);
  for (guint i = 0; i < self->ticks.length; i++)
    {
      const PlumbTick *tick = &self->ticks.ticks[i];
      double x = plumb_plot_x_to_pixel (self, tick->value);

      draw_x_label (self, cr, tick->label, x, top);
      if (tick->context[0] != '\0' && has_room_for_context (self, i))
        draw_x_label (self, cr, tick->context, x, top + LINE_HEIGHT);
    }

  if (self->chart->x_title != NULL)
    draw_x_label (self, cr, self->chart->x_title, self->box.x + self->box.width / 2,
                  top + LINE_HEIGHT * (self->chart->x_kind == PLUMB_AXIS_TIME ? 2 : 1));
}

static void
draw_title (const PlumbPlotPanel *place, cairo_t *cr)
{
  const PlumbPanel *panel = place->panel;
  const char *unit = plumb_ticks_show_unit (panel->unit) ? NULL : panel->unit;
  g_autofree char *title = panel->title != NULL && unit != NULL
                               ? g_strdup_printf ("%s (%s)", panel->title, unit)
                               : g_strdup (unit != NULL ? unit : panel->title);

  if (title != NULL)
    plumb_text_draw (
        cr, title, place->box.x, place->box.y - 4,
        &(PlumbTextStyle){ .is_bold = TRUE, .max_width = place->box.width, .y_align = 1 });
}

static void
draw_frame (const PlumbPlot *self,
            cairo_t *cr,
            const PlumbTheme *theme,
            const PlumbPlotPanel *place)
{
  const cairo_rectangle_t *box = &place->box;

  plumb_theme_use (theme, cr, PLUMB_INK_GRIDLINE, 1);
  for (guint i = 0; i < self->ticks.length; i++)
    {
      cairo_rectangle (cr, floor (plumb_plot_x_to_pixel (self, self->ticks.ticks[i].value)), box->y,
                       1, box->height);
      cairo_fill (cr);
    }
  for (guint i = 0; i < place->ticks.length; i++)
    {
      cairo_rectangle (cr, box->x,
                       floor (plumb_plot_panel_y_to_pixel (place, place->ticks.ticks[i].value)),
                       box->width, 1);
      cairo_fill (cr);
    }

  plumb_theme_use (theme, cr, PLUMB_INK_BORDER, 1);
  cairo_rectangle (cr, box->x, box->y + box->height, box->width, 1);
  cairo_fill (cr);

  plumb_theme_use (theme, cr, PLUMB_INK_DIM_TEXT, 1);
  draw_title (place, cr);
  for (guint i = 0; i < place->ticks.length; i++)
    plumb_text_draw (cr, place->ticks.ticks[i].label, box->x - 6,
                     plumb_plot_panel_y_to_pixel (place, place->ticks.ticks[i].value),
                     &(PlumbTextStyle){ .x_align = 1, .y_align = 0.5 });
}

static void
draw_layers (const PlumbPlot *self,
             cairo_t *cr,
             const PlumbTheme *theme,
             const PlumbPlotPanel *place)
{
  for (PlumbLayerKind kind = PLUMB_LAYER_BAND; kind <= PLUMB_LAYER_LIMIT; kind++)
    for (guint i = 0; i < place->panel->layers->len; i++)
      {
        const PlumbLayer *layer = plumb_panel_get_layer (place->panel, i);

        if (layer->kind == kind && plumb_plot_shows_layer (self, layer))
          plumb_plot_draw_layer (self, cr, theme, place, layer);
      }
}

/* The pixels that @period covers: at least one if it is in sight, else an empty range. */
static PlumbRange
place_period (const PlumbPlot *self, PlumbRange period)
{
  PlumbRange shown = { fmax (period.from, self->viewpoint.range.from),
                       fmin (period.to, self->viewpoint.range.to) };
  double left = floor (plumb_plot_x_to_pixel (self, shown.from));

  if (plumb_range_is_empty (period) || plumb_range_is_empty (shown))
    return PLUMB_EMPTY_RANGE;

  return (PlumbRange){ left, fmax (ceil (plumb_plot_x_to_pixel (self, shown.to)), left + 1) };
}

/* The pixels that a period and its label take up in one line of labels. */
typedef struct
{
  guint lane;
  PlumbRange pixels;
} Claim;

static gboolean
is_free (const GArray *claims, const Claim *claim)
{
  for (guint i = 0; i < claims->len; i++)
    {
      const Claim *other = &g_array_index (claims, Claim, i);

      if (other->lane == claim->lane && claim->pixels.from < other->pixels.to
          && other->pixels.from < claim->pixels.to)
        return FALSE;
    }

  return TRUE;
}

static gboolean
overlaps_another (const GArray *periods, const PlumbChartPeriod *period)
{
  for (guint i = 0; i < periods->len; i++)
    {
      const PlumbChartPeriod *other = &g_array_index (periods, PlumbChartPeriod, i);

      if (other != period && other->range.from < period->range.to
          && period->range.from < other->range.to)
        return TRUE;
    }

  return FALSE;
}

/* A label that would run into an earlier one goes below it, or is left out if there is
 * no room. Where shadings overlap, a line from the label shows how far its period goes. */
static void
draw_period_labels (const PlumbPlot *self, cairo_t *cr, const PlumbTheme *theme)
{
  g_autoptr (GArray) claims = g_array_new (FALSE, FALSE, sizeof (Claim));
  double right = self->box.x + self->box.width;

  for (guint i = 0; i < self->chart->periods->len; i++)
    {
      const PlumbChartPeriod *period = &g_array_index (self->chart->periods, PlumbChartPeriod, i);
      const PlumbRange pixels = place_period (self, period->range);
      PlumbTextStyle style = { .max_width =
                                   fmax (MAX_ANNOTATION_WIDTH, pixels.to - pixels.from - 12) };
      cairo_rectangle_t box;
      PlumbSize size;
      Claim claim;
      guint n_lanes;

      if (period->label == NULL || plumb_range_is_empty (pixels))
        continue;

      size = plumb_text_measure (period->label, &style);
      box = (cairo_rectangle_t){ fmin (pixels.from + 3, right - size.width - 8), self->box.y + 3,
                                 size.width + 8, size.height + 2 };
      claim = (Claim){ 0, { box.x, fmax (box.x + box.width, pixels.to) } };
      n_lanes = CLAMP (floor (self->box.height / box.height), 1, MAX_LABEL_LANES);
      while (claim.lane < n_lanes && !is_free (claims, &claim))
        claim.lane++;
      if (claim.lane == n_lanes)
        continue;

      g_array_append_val (claims, claim);
      box.y += claim.lane * box.height;
      plumb_theme_use (theme, cr, PLUMB_INK_BACKGROUND, 0.85);
      plumb_add_rounded_rectangle (cr, &box, 4);
      cairo_fill (cr);
      plumb_theme_use (theme, cr, period->ink, 1);
      plumb_text_draw (cr, period->label, box.x + 4, box.y + 1, &style);

      if (pixels.to > box.x + box.width && overlaps_another (self->chart->periods, period))
        {
          cairo_new_path (cr);
          cairo_rectangle (cr, box.x + box.width, round (box.y + box.height / 2) - 1,
                           pixels.to - box.x - box.width, 2);
          cairo_fill (cr);
        }
    }
}

void
plumb_plot_draw_period (const PlumbPlot *self,
                        cairo_t *cr,
                        const PlumbTheme *theme,
                        PlumbInk ink,
                        PlumbRange period)
{
  PlumbRange pixels = place_period (self, period);

  for (guint i = 0; i < self->n_panels && !plumb_range_is_empty (pixels); i++)
    {
      const cairo_rectangle_t *box = &self->panels[i].box;

      plumb_theme_use (theme, cr, ink, theme->is_high_contrast ? 0.22 : 0.13);
      cairo_rectangle (cr, pixels.from, box->y, pixels.to - pixels.from, box->height);
      cairo_fill (cr);

      plumb_theme_use (theme, cr, ink, period.from == period.to ? 1 : 0.6);
      if (period.from >= self->viewpoint.range.from)
        cairo_rectangle (cr, pixels.from, box->y, 1, box->height);
      if (period.to <= self->viewpoint.range.to)
        cairo_rectangle (cr, pixels.to - 1, box->y, 1, box->height);
      cairo_fill (cr);
    }
}

void
plumb_plot_draw (const PlumbPlot *self, cairo_t *cr, const PlumbTheme *theme)
{
  cairo_save (cr);
  cairo_new_path (cr);

  draw_legend (self, cr, theme);
  draw_x_axis (self, cr, theme);
  for (guint i = 0; i < self->n_panels; i++)
    draw_frame (self, cr, theme, &self->panels[i]);

  for (guint i = 0; i < self->chart->periods->len; i++)
    {
      const PlumbChartPeriod *period = &g_array_index (self->chart->periods, PlumbChartPeriod, i);

      plumb_plot_draw_period (self, cr, theme, period->ink, period->range);
    }

  for (guint i = 0; i < self->n_panels; i++)
    draw_layers (self, cr, theme, &self->panels[i]);
  draw_period_labels (self, cr, theme);

  cairo_restore (cr);
}

void
plumb_chart_draw_alone (const PlumbChart *chart,
                        const PlumbViewpoint *viewpoint,
                        cairo_t *cr,
                        double width,
                        double height,
                        const PlumbTheme *theme)
{
  const PlumbTextStyle style = {
    .size_pixels = 13, .is_bold = TRUE, .max_width = width - 2 * HEADING_MARGIN, .wraps = TRUE
  };
  g_autoptr (PlumbPlot) plot = NULL;
  double top = 0;

  cairo_save (cr);
  plumb_theme_use (theme, cr, PLUMB_INK_TEXT, 1);
  if (chart->heading != NULL)
    top = HEADING_MARGIN
          + ceil (
              plumb_text_draw (cr, chart->heading, HEADING_MARGIN, HEADING_MARGIN, &style).height);

  cairo_translate (cr, 0, top);
  plot = plumb_plot_new (chart, viewpoint, width, height - top);
  plumb_plot_draw (plot, cr, theme);
  cairo_restore (cr);
}

void
plumb_chart_draw (cairo_t *cr,
                  double width,
                  double height,
                  const PlumbTheme *theme,
                  gconstpointer chart)
{
  const PlumbRange focus = ((const PlumbChart *) chart)->focus;
  const PlumbViewpoint viewpoint = { focus.from < focus.to ? focus
                                                           : plumb_chart_get_extent (chart) };

  plumb_chart_draw_alone (chart, &viewpoint, cr, width, height, theme);
}
