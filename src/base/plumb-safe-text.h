/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Makes text from outside harmless to terminals, XML and Cairo. Bytes that are not UTF-8, control
 * characters and noncharacters become U+FFFD, and marks that steer the direction of writing are
 * dropped. Line feeds and tabs stay. @length may be -1. */
char *plumb_safe_text_dup (const char *text, gssize length);

/* The same for a name, in which line ends and tabs become spaces. */
char *plumb_safe_text_dup_name (const char *text, gssize length);

/* Whether plumb_safe_text_dup_name() would change nothing. */
gboolean plumb_safe_text_is_name (const char *text, gssize length);
