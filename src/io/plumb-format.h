/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* For people, in their locale, to about three digits: "1.5 GiB/s", "250 ms", "45%", "12.3k". @unit
 * may be NULL, or a multiple such as "GB", which stays decimal. A value that is not finite is a
 * dash. */
char *plumb_format_value (double value, const char *unit);

/* The two largest units: "250 ms", "45 s", "2 min 30 s", "3 h", "2 d 4 h". */
char *plumb_format_duration (double seconds);

/* On this computer's clock, with its zone: "2024-03-05 15:38:15 CET". */
char *plumb_format_time (double seconds);

/* The same without the zone, for an entry that reads it back on that clock. */
char *plumb_format_clock (double seconds);

/* For files: in UTC, with as many decimals as the time has, up to six. */
char *plumb_format_rfc3339 (double seconds);

/* For files: a finite @value with a decimal point and the fewest digits that read back the same.
 * The result lies within @buffer. */
#define PLUMB_FORMAT_EXACT_BYTES G_ASCII_DTOSTR_BUF_SIZE
const char *plumb_format_exact (char buffer[PLUMB_FORMAT_EXACT_BYTES], double value);

/* Reads "90", "15s", "5 min", "1h30m", "7d" or "2w" as seconds. */
gboolean plumb_duration_parse (const char *text, double *seconds, GError **error);
