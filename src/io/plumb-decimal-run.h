/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_DECIMAL_MAX_RUN 256

/* Reads up to @count cells at @text that are each a plain number or empty, which gives NaN, and are
 * followed by @separator. Moves @text past them, and returns how many they were. It stops somewhat
 * before @limit. The eight bytes before @text must be readable. */
guint plumb_decimal_read_run (const char **text,
                              const char *limit,
                              char separator,
                              char mark,
                              double *values,
                              guint count);
