/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-host-list.h"

#include <string.h>

#define MAX_DIGITS 18
#define MAX_BRACKETS 8

typedef struct
{
  GString *host;
  guint n_left;
  PlumbHostFunc func;
  gpointer user_data;
} Walk;

/* Reads "7" or "07-12", and the comma or bracket after it. */
static gboolean
read_range (const char **text, guint64 *first, guint64 *last, int *width)
{
  char *end;

  *width = (int) strspn (*text, "0123456789");
  if (*width == 0 || *width > MAX_DIGITS)
    return FALSE;

  *first = *last = g_ascii_strtoull (*text, &end, 10);
  if (*end == '-' && g_ascii_isdigit (end[1]))
    *last = g_ascii_strtoull (end + 1, &end, 10);
  *text = end + 1;

  return (*end == ',' || *end == ']') && *first <= *last;
}

/* What follows the ranges in the brackets at @open, or NULL if they hold anything else. */
static const char *
skip_ranges (const char *open)
{
  const char *text = open + 1;
  guint64 first, last;
  int width;

  while (text[-1] != ']')
    if (!read_range (&text, &first, &last, &width))
      return NULL;

  return text;
}

static void
expand (Walk *walk, const char *text, const char *end, guint depth)
{
  const char *open = depth < MAX_BRACKETS ? memchr (text, '[', end - text) : NULL;
  const char *rest = open != NULL ? skip_ranges (open) : NULL;
  guint64 first, last;
  gsize stem;
  int width;

  stem = g_string_append_len (walk->host, text, (rest != NULL ? open : end) - text)->len;
  if (rest == NULL)
    {
      walk->func (walk->host->str, walk->user_data);
      walk->n_left--;
      return;
    }

  for (text = open + 1; text < rest && read_range (&text, &first, &last, &width);)
    for (guint64 number = first; number <= last && walk->n_left > 0; number++)
      {
        g_string_append_printf (g_string_truncate (walk->host, stem), "%0*" G_GUINT64_FORMAT, width,
                                number);
        expand (walk, rest, end, depth + 1);
      }
}

void
plumb_host_list_foreach (const char *list, PlumbHostFunc func, gpointer user_data)
{
  g_autoptr (GString) host = g_string_new (NULL);
  Walk walk = { host, PLUMB_HOST_LIST_MAX_HOSTS, func, user_data };

  while (*list != '\0' && walk.n_left > 0)
    {
      const char *end = list;

      for (gboolean is_inside = FALSE; *end != '\0' && (*end != ',' || is_inside); end++)
        is_inside = *end == '[' || (is_inside && *end != ']');

      g_string_truncate (host, 0);
      if (end > list)
        expand (&walk, list, end, 0);
      list = end + (*end == ',');
    }
}
