/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-search-words.h"

#include <string.h>

static gboolean
holds_word (const char *text, const char *word)
{
  g_autofree char *folded = NULL;

  if (text == NULL)
    return FALSE;
  if (g_str_is_ascii (text))
    return strcasestr (text, word) != NULL;

  folded = g_utf8_casefold (text, -1);
  return strstr (folded, word) != NULL;
}

/* Labels are shown without their quotes, so job=web has to find job="web". */
GStrv
plumb_search_words_new (const char *query)
{
  g_autofree char *folded = g_strstrip (g_utf8_casefold (query, -1));

  return *folded != '\0' ? g_strsplit_set (folded, " =\"", -1) : NULL;
}

gboolean
plumb_search_words_match (GStrv words, const char *text, const char *other_text)
{
  for (guint i = 0; words != NULL && words[i] != NULL; i++)
    if (!holds_word (text, words[i]) && !holds_word (other_text, words[i]))
      return FALSE;

  return TRUE;
}
