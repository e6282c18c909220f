/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/chart/plumb-plot.h"

#include "io/plumb-format.h"
#include "present/drawing/plumb-text.h"

#include <glib/gi18n.h>

#define MAX_READINGS 12
#define ROW_HEIGHT 19
#define PADDING 9
#define CROSSHAIR_GAP 14
#define MAX_LABEL_WIDTH 240
#define REACH_PIXELS 4

typedef struct
{
  const PlumbPlotPanel *place;
  const PlumbLayer *layer;
  const char *label;
  double x, y;
  char *text;
} Reading;

typedef struct
{
  double x; /* Of the point nearest to the place asked for. */
  char *heading;
  guint n_readings;
  Reading readings[MAX_READINGS];
} Readout;

static void
clear_readout (Readout *readout)
{
  g_free (readout->heading);
  for (guint i = 0; i < readout->n_readings; i++)
    g_free (readout->readings[i].text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Readout, clear_readout)

/* Fails where @x lies beyond the curve's ends. */
static gboolean
find_nearest (const PlumbPlot *self, const PlumbCurve *curve, double x, gsize *nearest)
{
  gsize after = plumb_curve_search (curve, x);
  double to_before = after > 0 ? x - plumb_curve_get_x (curve, after - 1) : INFINITY;
  double to_after = after < curve->length ? plumb_curve_get_x (curve, after) - x : INFINITY;
  double reach =
      REACH_PIXELS * (self->viewpoint.range.to - self->viewpoint.range.from) / self->box.width;

  *nearest = to_before < to_after ? after - 1 : after;

  return isfinite (to_before + to_after) || fmin (to_before, to_after) <= reach;
}

static char *
format_reading (const PlumbLayer *layer, gsize index, const char *unit)
{
  g_autofree char *value = plumb_format_value (layer->values->y[index], unit);
  g_autofree char *high = NULL;

  if (layer->highs == NULL || isnan (layer->values->y[index]))
    return g_steal_pointer (&value);

  high = plumb_format_value (layer->highs->y[index], unit);
  /* Translators: a range of values. */
  return g_strdup_printf (_ ("%s to %s"), value, high);
}

static void
read_panel (const PlumbPlot *self, const PlumbPlotPanel *place, double x, Readout *readout)
{
  for (guint i = 0; i < place->panel->layers->len && readout->n_readings < MAX_READINGS; i++)
    {
      const PlumbLayer *layer = plumb_panel_get_layer (place->panel, i);
      const char *label =
          layer->label != NULL || layer->highs != NULL ? layer->label : place->panel->title;
      gsize index;

      /* A band without a name only repeats another panel's, so it is not listed. */
      if (layer->values == NULL || (label == NULL && layer->highs != NULL)
          || !plumb_plot_shows_layer (self, layer)
          || !find_nearest (self, layer->values, x, &index))
        continue;

      readout->readings[readout->n_readings++] =
          (Reading){ place,
                     layer,
                     label != NULL ? label : _ ("Value"),
                     plumb_curve_get_x (layer->values, index),
                     layer->values->y[index],
                     format_reading (layer, index, place->panel->unit) };
    }
}

static void
read_plot (const PlumbPlot *self, double x, Readout *readout)
{
  double distance = INFINITY;

  readout->x = x;
  for (guint i = 0; i < self->n_panels; i++)
    read_panel (self, &self->panels[i], x, readout);

  for (guint i = 0; i < readout->n_readings; i++)
    if (fabs (readout->readings[i].x - x) < distance)
      {
        distance = fabs (readout->readings[i].x - x);
        readout->x = readout->readings[i].x;
      }

  if (self->chart->x_kind == PLUMB_AXIS_TIME)
    readout->heading = plumb_format_time (readout->x);
  else if (readout->x == floor (readout->x) && fabs (readout->x) < 1e9)
    readout->heading = g_strdup_printf ("%.0f", readout->x);
  else
    readout->heading = plumb_format_value (readout->x, NULL);
}

static void
draw_markers (const PlumbPlot *self, cairo_t *cr, const PlumbTheme *theme, const Readout *readout)
{
  for (guint i = 0; i < readout->n_readings; i++)
    {
      const Reading *reading = &readout->readings[i];
      double x = plumb_plot_x_to_pixel (self, reading->x);
      double y = plumb_plot_panel_y_to_pixel (reading->place, reading->y);

      if (reading->layer->kind != PLUMB_LAYER_LINE || !plumb_rectangle_contains (&self->box, x, y))
        continue;

      cairo_arc (cr, x, y, 4, 0, 2 * G_PI);
      plumb_theme_use (theme, cr, reading->layer->ink, 1);
      cairo_fill_preserve (cr);
      plumb_theme_use (theme, cr, PLUMB_INK_BACKGROUND, 1);
      cairo_stroke (cr);
    }
}

static void
draw_card (const PlumbPlot *self,
           cairo_t *cr,
           const PlumbTheme *theme,
           const Readout *readout,
           double pixel)
{
  const PlumbTextStyle label_style = { .max_width = fmin (MAX_LABEL_WIDTH, self->width / 3),
                                       .y_align = 0.5 };
  const PlumbTextStyle value_style = { .is_bold = TRUE, .x_align = 1, .y_align = 0.5 };
  const PlumbTextStyle heading_style = { .y_align = 0.5 };
  cairo_rectangle_t card = { 0, 0, plumb_text_measure (readout->heading, &heading_style).width,
                             (readout->n_readings + 1) * ROW_HEIGHT + PADDING };
  double y;

  for (guint i = 0; i < readout->n_readings; i++)
    card.width =
        fmax (card.width, PLUMB_SWATCH_WIDTH + 24
                              + plumb_text_measure (readout->readings[i].label, &label_style).width
                              + plumb_text_measure (readout->readings[i].text, &value_style).width);
  card.width = ceil (card.width) + 2 * PADDING;
  card.x = pixel + CROSSHAIR_GAP + card.width < self->width
               ? pixel + CROSSHAIR_GAP
               : fmax (pixel - CROSSHAIR_GAP - card.width, 0);
  card.x += 0.5;
  card.y = fmax (fmin (self->box.y + 4, self->height - card.height - 1), 0) + 0.5;

  plumb_add_rounded_rectangle (cr, &card, 8);
  plumb_theme_use (theme, cr, PLUMB_INK_SURFACE, 0.96);
  cairo_fill_preserve (cr);
  plumb_theme_use (theme, cr, PLUMB_INK_BORDER, theme->is_high_contrast ? 1 : 0.6);
  cairo_stroke (cr);

  y = card.y + (PADDING + ROW_HEIGHT) / 2.0;
  plumb_theme_use (theme, cr, PLUMB_INK_DIM_TEXT, 1);
  plumb_text_draw (cr, readout->heading, card.x + PADDING, y, &heading_style);

  plumb_theme_use (theme, cr, PLUMB_INK_TEXT, 1);
  for (guint i = 0; i < readout->n_readings; i++)
    {
      const Reading *reading = &readout->readings[i];

      y += ROW_HEIGHT;
      plumb_layer_draw_swatch (reading->layer, cr, theme, card.x + PADDING, y);
      plumb_text_draw (cr, reading->label, card.x + PADDING + PLUMB_SWATCH_WIDTH + 6, y,
                       &label_style);
      plumb_text_draw (cr, reading->text, card.x + card.width - PADDING, y, &value_style);
    }
}

static void
draw_at (const PlumbPlot *self, cairo_t *cr, const PlumbTheme *theme, double x, gboolean has_card)
{
  g_auto (Readout) readout = { 0 };
  double pixel;

  read_plot (self, x, &readout);
  pixel = floor (plumb_plot_x_to_pixel (
      self, CLAMP (readout.x, self->viewpoint.range.from, self->viewpoint.range.to)));

  cairo_save (cr);
  cairo_set_line_width (cr, 1);
  plumb_theme_use (theme, cr, PLUMB_INK_DIM_TEXT, 0.8);
  cairo_rectangle (cr, pixel, self->box.y, 1, self->box.height);
  cairo_fill (cr);

  draw_markers (self, cr, theme, &readout);
  if (has_card)
    draw_card (self, cr, theme, &readout, pixel);
  cairo_restore (cr);
}

void
plumb_plot_draw_crosshair (const PlumbPlot *self, cairo_t *cr, const PlumbTheme *theme, double x)
{
  draw_at (self, cr, theme, x, FALSE);
}

void
plumb_plot_draw_readout (const PlumbPlot *self, cairo_t *cr, const PlumbTheme *theme, double x)
{
  draw_at (self, cr, theme, x, TRUE);
}

char *
plumb_plot_describe (const PlumbPlot *self, double x)
{
  g_auto (Readout) readout = { 0 };
  GString *text;

  read_plot (self, x, &readout);
  text = g_string_new (readout.heading);
  for (guint i = 0; i < readout.n_readings; i++)
    g_string_append_printf (text, "\n%s: %s", readout.readings[i].label, readout.readings[i].text);

  return g_string_free (text, FALSE);
}
