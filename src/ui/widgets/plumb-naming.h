/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/text/plumb-row-names.h"

#include <gio/gio.h>

/* The names for a list of metrics, made in a thread. All zero is empty. */
typedef struct
{
  PlumbRowNames *names; /* NULL until they are ready. */

  /*< private >*/
  GCancellable *running;
  void (*on_ready) (gpointer owner);
  gpointer owner;
} PlumbNaming;

/* Forgets the names, and starts on those of @table unless that is NULL. They ignore the
 * user's titles, so that they last as long as the table. */
void plumb_naming_start (PlumbNaming *self,
                         PlumbTable *table,
                         void (*on_ready) (gpointer owner),
                         gpointer owner);

/* For an owner that cannot do without names. Few are made at once. Many stand in full until
 * @on_ready is called. The other arguments are those of plumb_row_names_new(). */
void plumb_naming_require (PlumbNaming *self,
                           PlumbTable *table,
                           guint n_measured,
                           PlumbNotes *notes,
                           void (*on_ready) (gpointer owner),
                           gpointer owner);

/* The owner must call this before it is destroyed. */
void plumb_naming_clear (PlumbNaming *self);
