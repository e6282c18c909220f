/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/report/plumb-gauge.h"

#include <math.h>

#define TICK_OVERHANG_PIXELS 2
#define TICK_WIDTH_PIXELS 1.5
#define CAUTIOUS_OPACITY 0.3

static void
fill_bar (cairo_t *cr, const cairo_rectangle_t *box, double share)
{
  cairo_rectangle_t bar = { box->x, box->y + TICK_OVERHANG_PIXELS, box->width * share,
                            box->height - 2 * TICK_OVERHANG_PIXELS };

  plumb_add_rounded_rectangle (cr, &bar, fmin (bar.height, bar.width) / 2);
  cairo_fill (cr);
}

PlumbGaugeMarks
plumb_gauge_get_marks (const PlumbGauge *self)
{
  /* A cautious need without bound fills a bar that still shows the rest. */
  double length = isinf (self->cautious) ? 2 * fmax (self->expected, 1) : fmax (self->cautious, 1);

  return (PlumbGaugeMarks){ CLAMP (self->expected / length, 0, 1),
                            CLAMP (self->cautious / length, 0, 1), self->target / length,
                            1 / length };
}

void
plumb_gauge_draw (const PlumbGauge *self,
                  cairo_t *cr,
                  const cairo_rectangle_t *box,
                  const PlumbTheme *theme)
{
  PlumbGaugeMarks marks = plumb_gauge_get_marks (self);

  plumb_theme_use (theme, cr, PLUMB_INK_TEXT, 0.12);
  fill_bar (cr, box, marks.capacity);
  plumb_theme_use (theme, cr, plumb_ink_for_tone (self->tone), CAUTIOUS_OPACITY);
  fill_bar (cr, box, marks.cautious);
  plumb_theme_use (theme, cr, plumb_ink_for_tone (self->tone), 1);
  fill_bar (cr, box, marks.expected);

  plumb_theme_use (theme, cr, PLUMB_INK_TEXT, 1);
  cairo_rectangle (cr, box->x + (box->width - TICK_WIDTH_PIXELS) * marks.target, box->y,
                   TICK_WIDTH_PIXELS, box->height);
  cairo_fill (cr);
}

PlumbInk
plumb_ink_for_tone (PlumbTone tone)
{
  static const PlumbInk inks[] = { PLUMB_INK_TEXT, PLUMB_INK_GOOD, PLUMB_INK_WARNING,
                                   PLUMB_INK_DANGER };

  return inks[tone];
}
