/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/series/plumb-labels.h"

#include <string.h>

static const char *const host_labels[] = { "pod",        "host",   "hostname", "node", "instance",
                                           "InstanceId", "server", "file",     NULL };

GStrv
plumb_labels_split (const char *metric)
{
  g_autoptr (GStrvBuilder) labels = g_strv_builder_new ();
  const char *next = strchr (metric, '{');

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

const char *
plumb_labels_find (const char *const *labels, const char *key)
{
  for (guint i = 0; labels[i] != NULL; i += 2)
    if (g_ascii_strcasecmp (labels[i], key) == 0)
      return labels[i + 1];

  return NULL;
}

void
plumb_labels_append (GString *name, const char *key, const char *value)
{
  if (g_str_has_suffix (name->str, "\"}"))
    name->str[name->len - 1] = ',';
  else
    g_string_append_c (name, '{');

  g_string_append (name, key);
  g_string_append (name, "=\"");
  for (const char *c = value; *c != '\0'; c++)
    {
      if (*c == '"' || *c == '\\')
        g_string_append_c (name, '\\');
      g_string_append_c (name, *c);
    }
  g_string_append (name, "\"}");
}

char *
plumb_labels_drop_port (const char *address)
{
  const char *colon = strrchr (address, ':');
  gboolean has_port = colon != NULL && colon > address && colon[1] != '\0'
                      && colon[1 + strspn (colon + 1, "0123456789")] == '\0'
                      && (colon[-1] == ']' || strchr (address, ':') == colon);

  return has_port ? g_strndup (address, colon - address) : g_strdup (address);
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
  g_auto (GStrv) labels = plumb_labels_split (metric);
  gsize prefix = strcspn (metric, "/:");
  const char *host = NULL;

  if (label != NULL)
    return g_strdup (plumb_labels_find ((const char *const *) labels, label));

  for (guint i = 0; host == NULL && host_labels[i] != NULL; i++)
    host = plumb_labels_find ((const char *const *) labels, host_labels[i]);

  /* The exporters on one host differ in their ports. */
  if (host != NULL)
    return plumb_labels_drop_port (host);

  /* In "tx/s", what follows the slash is a unit and not a metric. */
  return labels[0] == NULL && prefix > 0 && strlen (metric + prefix) > strlen ("/s")
             ? g_strndup (metric, prefix)
             : NULL;
}

void
plumb_labels_collect_keys (const char *metric, GPtrArray *keys)
{
  g_auto (GStrv) labels = plumb_labels_split (metric);

  for (guint i = 0; labels[i] != NULL; i += 2)
    if (!g_ptr_array_find_with_equal_func (keys, labels[i], g_str_equal, NULL))
      g_ptr_array_add (keys, g_strdup (labels[i]));
}
