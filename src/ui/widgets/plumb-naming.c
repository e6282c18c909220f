/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-naming.h"

#include "ui/widgets/plumb-widget-task.h"

typedef struct
{
  PlumbTable *table;
  guint n_measured;
  PlumbNotes *notes;
} Request;

static void
request_free (Request *self)
{
  plumb_table_unref (self->table);
  g_clear_pointer (&self->notes, plumb_notes_unref);
  g_free (self);
}

static gpointer
make_names (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;

  return plumb_row_names_new (request->table, request->n_measured, request->notes);
}

static void
on_names_made (gpointer owner, gpointer names, gconstpointer request)
{
  PlumbNaming *self = owner;

  plumb_naming_clear (self);
  self->names = names;
  self->on_ready (self->owner);
}

static void
start (PlumbNaming *self, PlumbTable *table, guint n_measured, PlumbNotes *notes)
{
  static const PlumbWidgetTask task = { make_names, on_names_made, (GDestroyNotify) request_free,
                                        (GDestroyNotify) plumb_row_names_unref };
  Request *request = g_new (Request, 1);

  *request = (Request){ plumb_table_ref (table), n_measured, plumb_part_value_ref (notes) };
  plumb_widget_task_start (&task, request, self, &self->running);
}

void
plumb_naming_start (PlumbNaming *self,
                    PlumbTable *table,
                    void (*on_ready) (gpointer owner),
                    gpointer owner)
{
  plumb_naming_clear (self);
  self->on_ready = on_ready;
  self->owner = owner;
  if (table != NULL)
    start (self, table, table->n_metrics, NULL);
}

void
plumb_naming_require (PlumbNaming *self,
                      PlumbTable *table,
                      guint n_measured,
                      PlumbNotes *notes,
                      void (*on_ready) (gpointer owner),
                      gpointer owner)
{
  plumb_naming_start (self, NULL, on_ready, owner);
  if (table->n_metrics <= PLUMB_FEW_METRICS)
    {
      self->names = plumb_row_names_new (table, n_measured, notes);
      return;
    }

  self->names = plumb_row_names_new_whole (table, notes);
  start (self, table, n_measured, notes);
}

void
plumb_naming_clear (PlumbNaming *self)
{
  plumb_widget_task_cancel (&self->running);
  plumb_widget_task_discard (g_steal_pointer (&self->names),
                             (GDestroyNotify) plumb_row_names_unref);
}
