/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-event-edit.h"

void
plumb_event_edit_clear (PlumbEventEdit *self)
{
  g_clear_pointer (&self->name, g_free);
}

GArray *
plumb_event_edits_new (const GArray *original)
{
  GArray *edits = g_array_new (FALSE, FALSE, sizeof (PlumbEventEdit));

  g_array_set_clear_func (edits, (GDestroyNotify) plumb_event_edit_clear);
  for (guint i = 0; original != NULL && i < original->len; i++)
    plumb_event_edits_set (edits, -1, &g_array_index (original, PlumbEventEdit, i));

  return edits;
}

void
plumb_event_edits_set (GArray *edits, int index, const PlumbEventEdit *edit)
{
  PlumbEventEdit copy = *edit;

  copy.name = g_strdup (edit->name);
  if (index >= 0)
    g_array_remove_index (edits, index);
  g_array_insert_val (edits, index >= 0 ? (guint) index : edits->len, copy);
}

int
plumb_event_edits_find (const GArray *edits, const char *name)
{
  for (guint i = 0; i < edits->len; i++)
    if (g_str_equal (g_array_index (edits, PlumbEventEdit, i).name, name))
      return (int) i;

  return -1;
}
