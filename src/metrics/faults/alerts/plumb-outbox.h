/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-reader.h"
#include "io/plumb-json-writer.h"

/* The alerts that Alertmanager has yet to hear the end of. One thread fills it while another sends
 * it, so a slow server never holds up the checking. */
typedef struct _PlumbOutbox PlumbOutbox;

typedef struct
{
  const char *subject;       /* What it is about, such as one incident. */
  guint rank;                /* Higher is more severe. */
  const char *const *labels; /* Names and values by turns, as are the annotations. */
  const char *const *annotations;
  double start_seconds; /* NaN for now. */
} PlumbAlert;

PlumbOutbox *plumb_outbox_new (void);
void plumb_outbox_free (PlumbOutbox *self);

/* Alertmanager knows an alert by its labels, so those never change. If the subject is firing, this
 * only updates its annotations, and adds an alert beside it if the rank has risen. */
void plumb_outbox_fire (PlumbOutbox *self, const PlumbAlert *alert);

/* Ends the alerts about @subject, now if @end_seconds is NaN. */
void plumb_outbox_resolve (PlumbOutbox *self, const char *subject, double end_seconds);
GStrv plumb_outbox_list_firing (PlumbOutbox *self);

/* Until the next flush nothing is sent, and what ends meanwhile is history that wakes nobody. */
void plumb_outbox_begin_history (PlumbOutbox *self);

/* Has any change sent at once. */
void plumb_outbox_flush (PlumbOutbox *self);

/* The alerts whose start or end the server has not been told. */
guint plumb_outbox_count_undelivered (PlumbOutbox *self);

void plumb_outbox_save (PlumbOutbox *self, PlumbJsonWriter *json, const char *key);
gboolean plumb_outbox_restore (PlumbOutbox *self, JsonArray *entries, GError **error);

/* For the sender. Waits for a flush or for @seconds, and returns FALSE once the outbox is closed.
 */
gboolean plumb_outbox_wait (PlumbOutbox *self, double seconds);
void plumb_outbox_close (PlumbOutbox *self);

/* The alerts as Alertmanager's API v2 takes them. */
char *plumb_outbox_compose (PlumbOutbox *self);

/* Records that the server has accepted what was last composed. An alert that ended before the
 * server heard of it goes on firing for @hold_seconds, since Alertmanager notifies nobody of one
 * that it only ever saw resolved. */
void plumb_outbox_confirm (PlumbOutbox *self, double hold_seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbOutbox, plumb_outbox_free)
