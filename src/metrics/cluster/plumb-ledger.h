/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <math.h>

/* Beyond this many, partitions are taken together. */
#define PLUMB_MAX_PARTITIONS 32

/* One stay of a job in a queue and then on its nodes. Times are Unix seconds: infinite for what has
 * not happened, and NaN for what happened at an unknown time. Projects store this layout. */
typedef struct
{
  double queued, started, ended;
  guint64 job; /* A hash of its site and id. */
  guint32 queue;
  guint32 place;
  guint32 cores; /* 0 where the log does not say. */
  guint16 gpus;
  guint16 is_repeat; /* The job was put back into the queue, and not submitted. */
} PlumbBooking;

/* What a scheduler's log says about a cluster's load. Immutable once handed on. */
typedef struct
{
  GBytes *storage;
  const PlumbBooking *all; /* By their start, with those that have none last. */
  guint length;

  GPtrArray *queues; /* Names. */
  GPtrArray *places; /* Host lists, after their site and a slash if they have one. May be empty. */
} PlumbLedger;

PlumbLedger *plumb_ledger_new (void);
PlumbLedger *plumb_ledger_ref (const PlumbLedger *self);
void plumb_ledger_unref (PlumbLedger *self);

/* Sorts an array of PlumbBooking, and takes it. */
void plumb_ledger_take_array (PlumbLedger *self, GArray *bookings);

/* Keeps a reference to @storage. FALSE if it holds anything but sorted bookings with known names.
 */
gboolean plumb_ledger_set_storage (PlumbLedger *self, GBytes *storage);

/* The bookings of both. Of one that both have, the account that knows more is kept. */
PlumbLedger *plumb_ledger_merge (const PlumbLedger *self, const PlumbLedger *other);

static inline gboolean
plumb_booking_has_run (const PlumbBooking *self)
{
  return isfinite (self->started) && self->ended >= self->started;
}

static inline double
plumb_booking_get_cores (const PlumbBooking *self)
{
  return MAX (self->cores, 1);
}

/* Since when the job was there, as far as the log says. */
static inline double
plumb_booking_get_arrival (const PlumbBooking *self)
{
  return isfinite (self->queued) && !(self->started < self->queued) ? self->queued : self->started;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbLedger, plumb_ledger_unref)
