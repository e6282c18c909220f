/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"

/* The name of the encoding that uchardet sees in @bytes, whose first @ascii_length are ASCII. */
char *plumb_encoding_detect (GBytes *bytes, gsize ascii_length, GError **error);

/* @bytes, which are in @encoding, as valid UTF-8. Neither may exceed @max_bytes. Half a character
 * at the end is dropped. */
GBytes *plumb_encoding_convert (GBytes *bytes,
                                const char *encoding,
                                gsize max_bytes,
                                const PlumbMonitor *monitor,
                                GError **error);

/* Unlike g_utf8_validate_len(), it leaves a NUL for the readers to judge. */
gboolean plumb_encoding_is_utf8 (const char *text, gsize length);

/* Sets the error for bytes that are no text in any known encoding. */
void plumb_encoding_fail (GError **error);
