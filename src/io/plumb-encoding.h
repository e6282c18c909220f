/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* How many bytes at the start of @text are ASCII, or valid UTF-8. A NUL counts as both, and is left
 * for the readers to judge. */
gsize plumb_encoding_measure_ascii (const char *text, gsize length);
gsize plumb_encoding_measure_utf8 (const char *text, gsize length);

/* The name of the encoding that uchardet sees in @bytes, whose first @ascii_length are ASCII. */
char *plumb_encoding_detect (GBytes *bytes, gsize ascii_length, GError **error);

/* @bytes, which are in @encoding, as valid UTF-8. Neither may exceed @max_bytes. Half a character
 * at the end is dropped. */
GBytes *plumb_encoding_convert (GBytes *bytes,
                                const char *encoding,
                                gsize max_bytes,
                                GError **error);

/* Sets the error for bytes that are no text in any known encoding. */
void plumb_encoding_fail (GError **error);
