/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What plumbline-layout reads and writes: one serialised GVariant each way, with sizes and numbers
 * only. Lengths are in points, and y grows downwards. */

#pragma once

/* Each node's width and height, and each edge's tail, head and weight. */
#define PLUMB_LAYOUT_REQUEST_TYPE "(a(dd)a(uuu))"

/* Each node's centre, and the control points of each edge's curve. */
#define PLUMB_LAYOUT_REPLY_TYPE "(a(dd)aa(dd))"
