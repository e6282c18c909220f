/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/reading/plumb-names.h"

struct _PlumbNames
{
  GHashTable *last_number; /* By name. */
};

PlumbNames *
plumb_names_new (void)
{
  PlumbNames *self = g_new (PlumbNames, 1);

  self->last_number = g_hash_table_new (g_str_hash, g_str_equal);

  return self;
}

void
plumb_names_free (PlumbNames *self)
{
  g_hash_table_unref (self->last_number);
  g_free (self);
}

char *
plumb_names_claim (PlumbNames *self, char *name)
{
  gpointer first, last;

  if (g_hash_table_lookup_extended (self->last_number, name, &first, &last))
    {
      guint number = GPOINTER_TO_UINT (last);

      do
        {
          g_free (name);
          name = g_strdup_printf ("%s (%u)", (const char *) first, ++number);
        }
      while (g_hash_table_contains (self->last_number, name));

      g_hash_table_insert (self->last_number, first, GUINT_TO_POINTER (number));
    }

  g_hash_table_insert (self->last_number, name, GUINT_TO_POINTER (1));

  return name;
}
