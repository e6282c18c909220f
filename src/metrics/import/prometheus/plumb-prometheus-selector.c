/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/prometheus/plumb-prometheus-selector.h"

#include <string.h>

#define QUOTED "\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'|`[^`]*+`"
#define SELECTOR                                                                                   \
  "^\\s*(?=\\S)(?:[A-Za-z_:][A-Za-z0-9_:]*+)?\\s*(?:\\{(?:[^{}\"'`#]|" QUOTED ")*+\\})?\\s*$"

/* Since Prometheus 3, a label's name may be quoted, and a string alone is the metric's name. */
#define MATCHER "(?:(\\w++|" QUOTED ")\\s*(=~?|![=~])\\s*)?(" QUOTED ")"

static char *
unquote (const char *text)
{
  return strchr ("\"'`", *text) != NULL ? g_strndup (text + 1, strlen (text) - 2) : g_strdup (text);
}

/* What is between the braces, with the metric's name as one more matcher. A name before the braces
 * would forbid any other matcher of the name. */
static char *
list_matchers (const char *selector)
{
  const char *brace = strchr (selector, '{');
  g_autofree char *name = g_strstrip (g_strndup (selector, strcspn (selector, "{")));
  g_autofree char *inside =
      brace != NULL ? g_strstrip (g_strndup (brace + 1, strrchr (brace, '}') - brace - 1))
                    : g_strdup ("");

  if (*name == '\0')
    return g_steal_pointer (&inside);

  return g_strdup_printf ("__name__=\"%s\"%s%s", name, *inside != '\0' ? "," : "", inside);
}

gboolean
plumb_prometheus_is_selector (const char *expression)
{
  return g_regex_match_simple (SELECTOR, expression, 0, 0);
}

char *
plumb_prometheus_quote (const char *text)
{
  GString *quoted = g_string_new (text);

  g_string_replace (quoted, "\\", "\\\\", 0);
  g_string_replace (quoted, "\"", "\\\"", 0);
  g_string_replace (quoted, "\n", "\\n", 0);

  return g_string_free (g_string_append_c (g_string_prepend_c (quoted, '"'), '"'), FALSE);
}

char *
plumb_prometheus_selector_narrow (const char *selector, const char *matchers)
{
  g_autofree char *own = list_matchers (selector);

  /* The selector's own matchers come last, since they may end in a comma. */
  return g_strdup_printf ("{%s,%s}", matchers, own);
}

GStrv
plumb_prometheus_selector_get_matchers (const char *selector)
{
  g_autoptr (GStrvBuilder) matchers = g_strv_builder_new ();
  g_autoptr (GRegex) regex = g_regex_new (MATCHER, 0, 0, NULL);
  g_autofree char *text = list_matchers (selector);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_auto (GStrv) parts = g_match_info_fetch_all (match);
      g_autofree char *key = unquote (*parts[1] != '\0' ? parts[1] : "__name__");
      g_autofree char *value = unquote (parts[3]);
      g_autofree char *marked = g_strconcat (*parts[2] == '!' ? "!" : "", value, NULL);

      g_strv_builder_add_many (matchers, key, marked, NULL);
    }

  return g_strv_builder_end (matchers);
}
