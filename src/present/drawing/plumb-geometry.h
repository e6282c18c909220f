/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <math.h>

/* Successive turns by this angle spread points evenly around a centre. */
#define PLUMB_GOLDEN_ANGLE 2.399963229728653

typedef struct
{
  double x, y;
} PlumbPoint;

typedef struct
{
  double left, top, right, bottom;
} PlumbBox;

#define PLUMB_EMPTY_BOX ((PlumbBox){ INFINITY, INFINITY, -INFINITY, -INFINITY })

static inline double
plumb_point_distance (PlumbPoint a, PlumbPoint b)
{
  return sqrt ((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline PlumbPoint
plumb_point_add (PlumbPoint a, PlumbPoint b)
{
  return (PlumbPoint){ a.x + b.x, a.y + b.y };
}

static inline PlumbPoint
plumb_point_between (PlumbPoint a, PlumbPoint b, double fraction)
{
  return (PlumbPoint){ a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction };
}

static inline PlumbPoint
plumb_point_around (PlumbPoint centre, double radius, double angle)
{
  return (PlumbPoint){ centre.x + radius * cos (angle), centre.y + radius * sin (angle) };
}

static inline PlumbBox
plumb_box_around (PlumbPoint centre, double width, double height)
{
  return (PlumbBox){ centre.x - width / 2, centre.y - height / 2, centre.x + width / 2,
                     centre.y + height / 2 };
}

static inline PlumbPoint
plumb_box_get_centre (PlumbBox self)
{
  return (PlumbPoint){ (self.left + self.right) / 2, (self.top + self.bottom) / 2 };
}

static inline PlumbBox
plumb_box_grow (PlumbBox self, double margin)
{
  return (PlumbBox){ self.left - margin, self.top - margin, self.right + margin,
                     self.bottom + margin };
}

static inline PlumbBox
plumb_box_union (PlumbBox a, PlumbBox b)
{
  return (PlumbBox){ MIN (a.left, b.left), MIN (a.top, b.top), MAX (a.right, b.right),
                     MAX (a.bottom, b.bottom) };
}

static inline gboolean
plumb_box_overlaps (PlumbBox a, PlumbBox b)
{
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline gboolean
plumb_box_contains (PlumbBox self, PlumbPoint point)
{
  return plumb_box_overlaps (self, plumb_box_around (point, 0, 0));
}
