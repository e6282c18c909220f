/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/series/plumb-labels.h"

#include <string.h>

static const char *const host_labels[] = { "pod",        "host",   "hostname", "node", "instance",
                                           "InstanceId", "server", "file",     NULL };

/* Keys and values by turns, of a name such as family{key="value",other="a \" b"}. */
static GStrv
split_labels (const char *name)
{
  g_autoptr (GStrvBuilder) labels = g_strv_builder_new ();
  const char *next = strchr (name, '{');

  while (next != NULL && (*next == '{' || *next == ','))
    {
      const char *equals = strstr (next, "=\"");
      g_autofree char *key = NULL;
      g_autoptr (GString) value = g_string_new (NULL);

      if (equals == NULL)
        break;

      key = g_strstrip (g_strndup (next + 1, equals - next - 1));
      for (next = equals + 2; *next != '\0' && *next != '"'; next++)
        {
          next += next[0] == '\\' && next[1] != '\0';
          g_string_append_c (value, *next);
        }

      next += *next == '"';
      g_strv_builder_add_many (labels, key, value->str, NULL);
    }

  return g_strv_builder_end (labels);
}

static char *
copy_value (GStrv labels, const char *key)
{
  for (guint i = 0; labels[i] != NULL; i += 2)
    if (g_str_equal (labels[i], key))
      return g_strdup (labels[i + 1]);

  return NULL;
}

char *
plumb_labels_get_family (const char *metric)
{
  const char *labels = strchr (metric, '{');

  return labels != NULL ? g_strndup (metric, labels - metric) : NULL;
}

char *
plumb_labels_get_group (const char *metric, const char *label)
{
  g_auto (GStrv) labels = split_labels (metric);
  gsize prefix = strcspn (metric, "/:");
  char *host = NULL;

  if (label != NULL)
    return copy_value (labels, label);

  for (guint i = 0; host == NULL && host_labels[i] != NULL; i++)
    host = copy_value (labels, host_labels[i]);

  /* The exporters on one host differ in their ports. */
  if (host != NULL && g_regex_match_simple ("^([^:]+|\\[.*\\]):[0-9]+$", host, 0, 0))
    *strrchr (host, ':') = '\0';

  /* In "tx/s", what follows the slash is a unit and not a metric. */
  if (labels[0] == NULL && prefix > 0 && strlen (metric + prefix) > strlen ("/s"))
    host = g_strndup (metric, prefix);

  return host;
}

void
plumb_labels_collect_keys (const char *metric, GPtrArray *keys)
{
  g_auto (GStrv) labels = split_labels (metric);

  for (guint i = 0; labels[i] != NULL; i += 2)
    if (!g_ptr_array_find_with_equal_func (keys, labels[i], g_str_equal, NULL))
      g_ptr_array_add (keys, g_strdup (labels[i]));
}
