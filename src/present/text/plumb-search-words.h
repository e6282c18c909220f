/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The words that the user searches for, or NULL if there are none. */
GStrv plumb_search_words_new (const char *query);

/* Whether each word is in @text or in @other_text, which may be NULL, in any case. No words match
 * everything. */
gboolean plumb_search_words_match (GStrv words, const char *text, const char *other_text);
