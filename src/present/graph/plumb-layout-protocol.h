/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What plumbline-layout reads and writes: one serialised GVariant each way, with sizes and numbers
 * only. Lengths are in points, and y grows downwards. */

#pragma once

/* For each graph: its PlumbLayoutStyle, each node's width and height, and each edge's tail, head
 * and weight. */
#define PLUMB_LAYOUT_REQUEST_TYPE "a(ua(dd)a(uuu))"

/* For each graph: each node's centre, and the control points of each edge's curve. */
#define PLUMB_LAYOUT_REPLY_TYPE "a(a(dd)aa(dd))"

typedef enum
{
  PLUMB_LAYOUT_LAYERS,  /* From left to right, without overlaps, and with curves for the edges. */
  PLUMB_LAYOUT_SPRINGS, /* Linked nodes near each other, at any scale and whatever their size. */
} PlumbLayoutStyle;
