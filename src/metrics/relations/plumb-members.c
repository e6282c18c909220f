/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-members.h"

gboolean
plumb_members_contain (const PlumbMembers *self, guint metric)
{
  for (guint i = 0; i < self->len; i++)
    if (self->metrics[i] == metric)
      return TRUE;

  return FALSE;
}

void
plumb_members_add (PlumbMembers *self, guint metric)
{
  if (plumb_members_contain (self, metric))
    return;

  g_return_if_fail (self->len < PLUMB_MAX_MEMBERS);

  self->metrics[self->len++] = metric;
}

gboolean
plumb_members_find (PlumbMembers *self, const PlumbTable *table, const char *const *names)
{
  self->len = 0;
  for (guint i = 0; names[i] != NULL; i++)
    {
      guint metric = plumb_table_find (table, names[i]);

      if (metric == PLUMB_NO_METRIC || i == PLUMB_MAX_MEMBERS)
        return FALSE;
      plumb_members_add (self, metric);
    }

  return self->len > 0;
}

GStrv
plumb_members_get_names (const PlumbMembers *self, const PlumbTable *table)
{
  GStrv names = g_new0 (char *, self->len + 1);

  for (guint i = 0; i < self->len; i++)
    names[i] = g_strdup (table->metrics[self->metrics[i]].name);

  return names;
}

guint
plumb_members_hash (gconstpointer self)
{
  const PlumbMembers *members = self;
  guint hash = 0;

  /* A sum does not depend on the order. */
  for (guint i = 0; i < members->len; i++)
    hash += (members->metrics[i] + 1) * (members->metrics[i] * 0x9e3779b1U + 1);

  return hash;
}

gboolean
plumb_members_equal (gconstpointer a, gconstpointer b)
{
  const PlumbMembers *first = a, *second = b;

  for (guint i = 0; i < first->len; i++)
    if (!plumb_members_contain (second, first->metrics[i]))
      return FALSE;

  return first->len == second->len;
}
