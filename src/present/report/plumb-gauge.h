/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/drawing/plumb-theme.h"
#include "present/tables/plumb-listing.h"

/* Where the marks of a utilisation bar lie, as shares of its length. Demand over the capacity
 * shrinks the scale, and is never cut off. */
typedef struct
{
  double expected, cautious, target, capacity;
} PlumbGaugeMarks;

PlumbGaugeMarks plumb_gauge_get_marks (const PlumbGauge *self);
void plumb_gauge_draw (const PlumbGauge *self,
                       cairo_t *cr,
                       const cairo_rectangle_t *box,
                       const PlumbTheme *theme);

PlumbInk plumb_ink_for_tone (PlumbTone tone);
