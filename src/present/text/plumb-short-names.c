/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-short-names.h"

#include <string.h>

/* Stands among the dropped labels when the instances need no port to tell them apart. */
#define PORTS ":"

/* A name of the form family{key="value",…}. */
typedef struct
{
  guint index;
  GPtrArray *keys;
  GPtrArray *values;
} Series;

static void
series_free (Series *self)
{
  g_ptr_array_unref (self->keys);
  g_ptr_array_unref (self->values);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Series, series_free)

/* @labels follows the opening brace. NULL if it is not a list of labels. */
static Series *
series_parse (guint index, const char *labels)
{
  g_autoptr (Series) self = g_new (Series, 1);

  *self = (Series){ index, g_ptr_array_new_with_free_func (g_free),
                    g_ptr_array_new_with_free_func (g_free) };
  while (!g_str_equal (labels, "}"))
    {
      const char *equals = strstr (labels, "=\"");
      const char *end;

      if (equals == NULL)
        return NULL;
      for (end = equals + 2; *end != '"'; end += end[0] == '\\' && end[1] != '\0' ? 2 : 1)
        if (*end == '\0')
          return NULL;

      g_ptr_array_add (self->keys, g_strndup (labels, equals - labels));
      g_ptr_array_add (self->values, g_strndup (equals + 2, end - equals - 2));
      labels = end + 1 + strspn (end + 1, ", ");
    }

  return g_steal_pointer (&self);
}

/* Appends the labels that are not @dropped. A bare number would mean nothing, so it keeps its key.
 */
static char *
series_describe (const Series *self, const char *stem, GHashTable *dropped)
{
  GString *text = g_string_new (stem);

  for (guint i = 0; i < self->keys->len; i++)
    {
      const char *key = self->keys->pdata[i];
      const char *value = self->values->pdata[i];
      const char *port = g_str_equal (key, "instance") && g_hash_table_contains (dropped, PORTS)
                             ? strrchr (value, ':')
                             : NULL;

      if (g_hash_table_contains (dropped, key))
        continue;
      if (text->len > 0)
        g_string_append (text, PLUMB_SHORT_NAME_SEPARATOR);
      if (g_ascii_isalpha (*value) || *value == '/' || (guchar) *value >= 0x80
          || strchr (value, ':'))
        g_string_append_len (text, value, port != NULL ? port - value : -1);
      else
        g_string_append_printf (text, "%s=%s", key, value);
    }

  return g_string_free (text, FALSE);
}

static gboolean
are_distinct (const GPtrArray *family, GHashTable *dropped)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < family->len; i++)
    if (!g_hash_table_add (seen, series_describe (family->pdata[i], "", dropped)))
      return FALSE;

  return TRUE;
}

static void
drop_if_needless (const GPtrArray *family, GHashTable *dropped, const char *key)
{
  if (g_hash_table_add (dropped, (gpointer) key) && !are_distinct (family, dropped))
    g_hash_table_remove (dropped, key);
}

static void
shorten_family (const char *name, const GPtrArray *family, GStrv short_names)
{
  g_autoptr (GHashTable) dropped = g_hash_table_new (g_str_hash, g_str_equal);
  const Series *first = family->pdata[0];
  gsize suffix_length = g_str_has_suffix (name, "_total") ? strlen ("_total") : 0;
  g_autofree char *stem = g_strndup (name, strlen (name) - suffix_length);

  /* Of two labels that say the same, the exporter's own is more telling than Prometheus's. */
  drop_if_needless (family, dropped, "job");
  drop_if_needless (family, dropped, "instance");
  for (guint i = 0; i < first->keys->len; i++)
    drop_if_needless (family, dropped, first->keys->pdata[i]);
  drop_if_needless (family, dropped, PORTS);

  for (guint i = 0; i < family->len; i++)
    {
      const Series *series = family->pdata[i];

      short_names[series->index] = series_describe (series, stem, dropped);
    }
}

/* Takes from the names without labels the start that all share, such as the path of their host. */
static void
drop_common_start (const char *const *names, guint n_names, GStrv short_names)
{
  const char *first = NULL;
  gsize length = G_MAXSIZE;

  for (guint i = 0; i < n_names; i++)
    if (short_names[i] == NULL)
      {
        gsize shared = 0;

        first = first != NULL ? first : names[i];
        while (shared < length && first[shared] != '\0' && first[shared] == names[i][shared])
          shared++;
        length = shared;
      }

  while (first != NULL && length > 0 && strchr ("/\\.:- ", first[length - 1]) == NULL)
    length--;
  for (guint i = 0; i < n_names; i++)
    if (short_names[i] == NULL)
      short_names[i] = g_strdup (names[i] + length);
}

/* Gives the full name back to each that would be mistaken for another. */
static void
restore_ambiguous (const char *const *names, guint n_names, GStrv short_names)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) ambiguous = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < n_names; i++)
    g_hash_table_add (seen, g_strdup (names[i]));
  for (guint i = 0; i < n_names; i++)
    if (!g_hash_table_add (seen, g_strdup (short_names[i])))
      g_hash_table_add (ambiguous, g_strdup (short_names[i]));

  for (guint i = 0; i < n_names; i++)
    if (*short_names[i] == '\0' || g_hash_table_contains (ambiguous, short_names[i]))
      {
        g_free (short_names[i]);
        short_names[i] = g_strdup (names[i]);
      }
}

GStrv
plumb_shorten_names (const char *const *names, guint n_names)
{
  g_autoptr (GHashTable) families =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  GStrv short_names = g_new0 (char *, n_names + 1);
  GHashTableIter iter;
  gpointer name, family;

  for (guint i = 0; i < n_names; i++)
    {
      const char *brace = strchr (names[i], '{');
      Series *series = brace != NULL ? series_parse (i, brace + 1) : NULL;
      g_autofree char *family_name = NULL;

      if (series == NULL)
        continue;

      family_name = g_strndup (names[i], brace - names[i]);
      family = g_hash_table_lookup (families, family_name);
      if (family == NULL)
        {
          family = g_ptr_array_new_with_free_func ((GDestroyNotify) series_free);
          g_hash_table_insert (families, g_steal_pointer (&family_name), family);
        }
      g_ptr_array_add (family, series);
    }

  g_hash_table_iter_init (&iter, families);
  while (g_hash_table_iter_next (&iter, &name, &family))
    shorten_family (name, family, short_names);

  drop_common_start (names, n_names, short_names);
  restore_ambiguous (names, n_names, short_names);
  return short_names;
}

GStrv
plumb_name_metrics (const PlumbTable *table, guint n_measured, const PlumbNotes *notes)
{
  g_autofree const char **full_names = g_new (const char *, table->n_metrics);
  GStrv names;

  for (guint m = 0; m < table->n_metrics; m++)
    full_names[m] = table->metrics[m].name;
  names = plumb_shorten_names (full_names, table->n_metrics);

  for (guint m = 0; m < table->n_metrics; m++)
    if (m >= n_measured || plumb_notes_get_title (notes, full_names[m]) != NULL)
      {
        g_free (names[m]);
        names[m] = g_strdup (plumb_notes_get_name (notes, full_names[m]));
      }

  return names;
}

/* Turns `a="1",b="2"}` into `a=1  b=2`. */
static char *
tidy_labels (const char *labels)
{
  GString *text = g_string_new (NULL);
  gboolean is_quoted = FALSE;

  for (const char *at = labels; at[1] != '\0'; at++)
    if (is_quoted && *at == '\\' && at[2] != '\0')
      g_string_append_c (text, *++at);
    else if (*at == '"')
      is_quoted = !is_quoted;
    else if (*at == ',' && !is_quoted)
      g_string_append (text, "  ");
    else
      g_string_append_c (text, *at);

  return g_string_free (text, FALSE);
}

void
plumb_split_name (const char *name, const PlumbNotes *notes, char **heading, char **detail)
{
  const char *title = plumb_notes_get_title (notes, name);
  const char *brace = strchr (name, '{');

  if (title == NULL && brace != NULL && brace > name && g_str_has_suffix (name, "}"))
    {
      *heading = g_strndup (name, brace - name);
      *detail = tidy_labels (brace + 1);
    }
  else
    {
      *heading = g_strdup (title != NULL ? title : name);
      *detail = g_strdup (title != NULL ? name : "");
    }
}
