/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/report/plumb-listing-layout.h"

#include <math.h>

#include "present/drawing/plumb-text.h"
#include "present/report/plumb-gauge.h"

#define TEXT_PIXELS 11.5
#define DETAIL_PIXELS 10
#define COLUMN_GAP_PIXELS 14
#define INLINE_GAP_PIXELS 7
#define PADDING_PIXELS 4.5
#define COMPACT_PADDING_PIXELS 3
#define GAUGE_WIDTH_PIXELS 96
#define GAUGE_HEIGHT_PIXELS 10
#define RULE_PIXELS 0.7

struct _PlumbListingLayout
{
  GArray *cells; /* PlumbCell, line by line. */
  guint n_columns;
  gboolean has_headings;
  gboolean is_compact;
  double width;
  double *widths; /* Of the columns, each with its gap. */
};

static const PlumbCell *
get_cell (const PlumbListingLayout *self, guint line, guint column)
{
  return &g_array_index (self->cells, PlumbCell, line * self->n_columns + column);
}

static gboolean
is_heading (const PlumbListingLayout *self, guint line)
{
  return self->has_headings && line == 0;
}

static PlumbTextStyle
get_text_style (const PlumbCell *cell, gboolean is_in_heading, double width)
{
  return (PlumbTextStyle){ .size_pixels = is_in_heading ? DETAIL_PIXELS : TEXT_PIXELS,
                           .is_bold = is_in_heading || cell->tone != PLUMB_TONE_PLAIN,
                           .max_width = width,
                           .wraps = width > 0 };
}

static double
measure_cell (const PlumbListingLayout *self, guint line, guint column)
{
  const PlumbCell *cell = get_cell (self, line, column);
  PlumbTextStyle style = get_text_style (cell, is_heading (self, line), 0);
  double text = plumb_text_measure (cell->text, &style).width;
  double rest = cell->has_gauge ? GAUGE_WIDTH_PIXELS : 0;

  if (cell->detail != NULL)
    rest = fmax (rest, plumb_text_measure (cell->detail, &(PlumbTextStyle){ DETAIL_PIXELS }).width);

  return ceil (self->is_compact ? text + INLINE_GAP_PIXELS + rest : fmax (text, rest)) + 1;
}

/* Shares out spare room evenly. Where room is short, the widest columns are narrowed and wrap. */
static void
size_columns (PlumbListingLayout *self)
{
  guint n = self->n_columns;
  double cap = self->width / n, total = 0;

  for (guint pass = 0; pass < n; pass++)
    {
      double room = self->width;
      guint n_wide = 0;

      for (guint i = 0; i < n; i++)
        if (self->widths[i] > cap)
          n_wide++;
        else
          room -= self->widths[i];
      if (n_wide > 0)
        cap = room / n_wide;
    }

  for (guint i = 0; i < n; i++)
    total += self->widths[i] = fmin (self->widths[i], cap);
  for (guint i = 0; i < n; i++)
    self->widths[i] += (self->width - total) / n;
}

static PlumbSize
put_text (cairo_t *cr,
          const char *text,
          PlumbInk ink,
          double x,
          double y,
          const PlumbTextStyle *style)
{
  if (cr == NULL)
    return plumb_text_measure (text, style);

  plumb_theme_use (plumb_theme_get_print (), cr, ink, 1);

  return plumb_text_draw (cr, text, x, y, style);
}

/* Returns the height. */
static double
draw_cell (const PlumbListingLayout *self,
           cairo_t *cr,
           guint line,
           guint column,
           double x,
           double y)
{
  const PlumbCell *cell = get_cell (self, line, column);
  double width = fmax (self->widths[column] - COLUMN_GAP_PIXELS, 1);
  PlumbTextStyle style = get_text_style (cell, is_heading (self, line), width);
  PlumbSize size = put_text (
      cr, cell->text,
      is_heading (self, line) ? PLUMB_INK_DIM_TEXT : plumb_ink_for_tone (cell->tone), x, y, &style);
  gboolean is_inline = self->is_compact && size.width < 0.7 * width;
  double left = is_inline ? size.width + INLINE_GAP_PIXELS : 0;
  double top = is_inline ? TEXT_PIXELS - DETAIL_PIXELS : size.height;

  if (cell->has_gauge)
    {
      cairo_rectangle_t box = { x + left, y + top + 1, fmin (width - left, GAUGE_WIDTH_PIXELS),
                                GAUGE_HEIGHT_PIXELS };

      if (cr != NULL)
        plumb_gauge_draw (&cell->gauge, cr, &box, plumb_theme_get_print ());
      top += GAUGE_HEIGHT_PIXELS + 2;
    }

  if (cell->detail != NULL)
    top += put_text (cr, cell->detail, PLUMB_INK_DIM_TEXT, x + left, y + top,
                     &(PlumbTextStyle){ DETAIL_PIXELS, .max_width = width - left, .wraps = TRUE })
               .height;

  return fmax (top, size.height);
}

PlumbListingLayout *
plumb_listing_layout_new (const PlumbListing *listing, double width, gboolean is_compact)
{
  PlumbListingLayout *self = g_new0 (PlumbListingLayout, 1);

  *self = (PlumbListingLayout){ plumb_listing_dup_cells (listing),
                                listing->columns->len,
                                plumb_listing_has_headings (listing),
                                is_compact,
                                width,
                                g_new0 (double, listing->columns->len) };
  for (guint line = 0; line < plumb_listing_layout_get_n_lines (self); line++)
    for (guint column = 0; column < self->n_columns; column++)
      self->widths[column] =
          fmax (self->widths[column], measure_cell (self, line, column) + COLUMN_GAP_PIXELS);
  size_columns (self);

  return self;
}

void
plumb_listing_layout_free (PlumbListingLayout *self)
{
  g_array_unref (self->cells);
  g_free (self->widths);
  g_free (self);
}

guint
plumb_listing_layout_get_n_lines (const PlumbListingLayout *self)
{
  return self->cells->len / self->n_columns;
}

double
plumb_listing_layout_draw_line (const PlumbListingLayout *self,
                                cairo_t *cr,
                                guint line,
                                double x,
                                double y)
{
  double padding = self->is_compact ? COMPACT_PADDING_PIXELS : PADDING_PIXELS;
  double height = 0, left = x;

  for (guint column = 0; column < self->n_columns; column++)
    {
      height = fmax (height, draw_cell (self, cr, line, column, left, y + padding) + 2 * padding);
      left += self->widths[column];
    }

  if (cr != NULL)
    {
      plumb_theme_use (plumb_theme_get_print (), cr,
                       is_heading (self, line) ? PLUMB_INK_BORDER : PLUMB_INK_GRIDLINE, 1);
      cairo_rectangle (cr, x, y + height - RULE_PIXELS, self->width, RULE_PIXELS);
      cairo_fill (cr);
    }

  return height;
}
