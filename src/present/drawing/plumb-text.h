/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <pango/pangocairo.h>

#define PLUMB_TEXT_SIZE_PIXELS 12

/* All zero is one line of the usual size, hanging from its top left corner. */
typedef struct
{
  double size_pixels;
  gboolean is_bold;
  double max_width; /* Longer text loses its middle, or wraps. Zero for no limit. */
  gboolean wraps;
  double x_align; /* Which point of the text is placed: 0 is its left or top, 1 the other end. */
  double y_align;
} PlumbTextStyle;

typedef struct
{
  double width, height;
} PlumbSize;

/* Text is never markup. It has the same size on every surface and at every zoom, so it can be
 * measured without one. These work in any thread. */
PlumbSize plumb_text_measure (const char *text, const PlumbTextStyle *style);

/* Draws with the current source, and returns the size. */
PlumbSize plumb_text_draw (cairo_t *cr,
                           const char *text,
                           double x,
                           double y,
                           const PlumbTextStyle *style);
