/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-naming.h"

#include "ui/widgets/plumb-widget-task.h"

static gpointer
make_names (gconstpointer request, GCancellable *cancellable)
{
  const PlumbTable *table = request;

  return plumb_row_names_new (table, table->n_metrics, NULL);
}

static void
on_names_made (gpointer owner, gpointer names, gconstpointer request)
{
  PlumbNaming *self = owner;

  self->names = names;
  self->on_ready (self->owner);
}

void
plumb_naming_start (PlumbNaming *self,
                    PlumbTable *table,
                    void (*on_ready) (gpointer owner),
                    gpointer owner)
{
  static const PlumbWidgetTask task = { make_names, on_names_made,
                                        (GDestroyNotify) plumb_table_unref,
                                        (GDestroyNotify) plumb_row_names_unref };

  plumb_naming_clear (self);
  self->on_ready = on_ready;
  self->owner = owner;
  if (table != NULL)
    plumb_widget_task_start (&task, plumb_table_ref (table), self, &self->running);
}

void
plumb_naming_clear (PlumbNaming *self)
{
  plumb_widget_task_cancel (&self->running);
  g_clear_pointer (&self->names, plumb_row_names_unref);
}
