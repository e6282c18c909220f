/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/scoring/plumb-mutes.h"

#include <stdlib.h>
#include <string.h>

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static GStrv
copy_sorted (const char *const *names)
{
  GStrv copy = g_strdupv ((GStrv) names);

  qsort (copy, g_strv_length (copy), sizeof *copy, compare_names);

  return copy;
}

static guint
hash_names (gconstpointer key)
{
  guint hash = 0;

  for (const char *const *name = key; *name != NULL; name++)
    hash += g_str_hash (*name);

  return hash;
}

static void
clear_mutes (PlumbMutes *self)
{
  g_hash_table_unref (self->index);
  g_ptr_array_unref (self->patterns);
  g_ptr_array_unref (self->mutes);
}

static gboolean
contains (const PlumbMutes *self, const char *const *names)
{
  g_auto (GStrv) sorted = NULL;

  if (self == NULL || self->mutes->len == 0)
    return FALSE;

  sorted = copy_sorted (names);

  return g_hash_table_contains (self->index, sorted);
}

PlumbMutes *
plumb_mutes_new (const GPtrArray *mutes)
{
  PlumbMutes *self = g_atomic_rc_box_new0 (PlumbMutes);

  self->mutes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  self->patterns = g_ptr_array_new_with_free_func ((GDestroyNotify) g_pattern_spec_free);
  self->index = g_hash_table_new (hash_names, (GEqualFunc) g_strv_equal);

  for (guint i = 0; i < mutes->len; i++)
    if (!contains (self, mutes->pdata[i]))
      {
        GStrv names = copy_sorted (mutes->pdata[i]);

        g_ptr_array_add (self->mutes, names);
        g_hash_table_add (self->index, names);
        if (g_strv_length (names) == 1 && strpbrk (names[0], "*?") != NULL)
          g_ptr_array_add (self->patterns, g_pattern_spec_new (names[0]));
      }

  return self;
}

void
plumb_mutes_unref (PlumbMutes *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_mutes);
}

PlumbMutes *
plumb_mutes_change (const PlumbMutes *self, const char *const *names, gboolean muted)
{
  g_autoptr (GPtrArray) mutes = g_ptr_array_new ();
  g_auto (GStrv) sorted = copy_sorted (names);

  for (guint i = 0; self != NULL && i < self->mutes->len; i++)
    if (!g_strv_equal (self->mutes->pdata[i], (const char *const *) sorted))
      g_ptr_array_add (mutes, self->mutes->pdata[i]);

  if (muted)
    g_ptr_array_add (mutes, sorted);

  return plumb_mutes_new (mutes);
}

gboolean
plumb_mutes_cover_metric (const PlumbMutes *self, const char *name)
{
  const char *names[] = { name, NULL };

  for (guint i = 0; self != NULL && i < self->patterns->len; i++)
    if (g_pattern_spec_match_string (self->patterns->pdata[i], name))
      return TRUE;

  return self != NULL && g_hash_table_contains (self->index, names);
}

guint
plumb_mutes_count_matches (const char *pattern, const PlumbTable *table)
{
  g_autoptr (GPatternSpec) spec = g_pattern_spec_new (pattern);
  guint count = 0;

  for (guint i = 0; i < table->n_metrics; i++)
    count += g_pattern_spec_match_string (spec, table->metrics[i].name);

  return count;
}

gboolean
plumb_mutes_cover_relation (const PlumbMutes *self,
                            const PlumbRelation *relation,
                            const PlumbTable *table)
{
  const PlumbMembers members = plumb_relation_get_members (relation);
  const char *names[PLUMB_MAX_MEMBERS + 1] = { NULL };

  if (self == NULL || self->mutes->len == 0)
    return FALSE;

  for (guint i = 0; i < members.len; i++)
    {
      names[i] = table->metrics[members.metrics[i]].name;
      if (plumb_mutes_cover_metric (self, names[i]))
        return TRUE;
    }

  return contains (self, names);
}
