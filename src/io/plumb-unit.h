/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A unit as it follows a number. It multiplies by factor × 10^power, which keeps 1.2k exact. */
typedef struct
{
  const char *base; /* A static string; NULL for a bare multiple such as "K". */
  double factor;
  int power;
} PlumbUnit;

/* "KiB", "Mb/s", "ms", "%", "K req/s" and their like. A lone "m" has too many meanings to read. */
gboolean plumb_unit_parse (const char *text, gsize length, PlumbUnit *unit);

/* Whether @text is a multiple of bytes, bits or seconds, such as "GiB", "Mb/s" or "ms". */
gboolean plumb_unit_parse_multiple (const char *text, PlumbUnit *unit);
