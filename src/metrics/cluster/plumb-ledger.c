/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/cluster/plumb-ledger.h"

#include <string.h>

#include "base/plumb-interner.h"

/* The year 10000. */
#define MAX_SECONDS 253402300800.0

G_STATIC_ASSERT (sizeof (PlumbBooking) == 48);

static void
clear_ledger (PlumbLedger *self)
{
  g_clear_pointer (&self->storage, g_bytes_unref);
  g_ptr_array_unref (self->queues);
  g_ptr_array_unref (self->places);
}

PlumbLedger *
plumb_ledger_new (void)
{
  PlumbLedger *self = g_atomic_rc_box_new0 (PlumbLedger);

  self->queues = g_ptr_array_new_with_free_func (g_free);
  self->places = g_ptr_array_new_with_free_func (g_free);

  return self;
}

PlumbLedger *
plumb_ledger_ref (const PlumbLedger *self)
{
  return g_atomic_rc_box_acquire ((PlumbLedger *) self);
}

void
plumb_ledger_unref (PlumbLedger *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_ledger);
}

static int
compare_times (double a, double b)
{
  a = isnan (a) ? INFINITY : a;
  b = isnan (b) ? INFINITY : b;

  return (a > b) - (a < b);
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  return compare_times (((const PlumbBooking *) a)->started, ((const PlumbBooking *) b)->started);
}

static void
keep_storage (PlumbLedger *self, GBytes *storage)
{
  self->storage = g_bytes_ref (storage);
  self->all = g_bytes_get_data (storage, NULL);
  self->length = g_bytes_get_size (storage) / sizeof (PlumbBooking);
}

void
plumb_ledger_take_array (PlumbLedger *self, GArray *bookings)
{
  const gsize size = bookings->len * sizeof (PlumbBooking);
  g_autoptr (GBytes) storage = NULL;

  g_array_sort (bookings, compare_starts);
  storage = g_bytes_new_take (g_array_free (bookings, FALSE), size);
  keep_storage (self, storage);
}

static gboolean
is_time (double seconds)
{
  return fabs (seconds) <= MAX_SECONDS || seconds == INFINITY || isnan (seconds);
}

gboolean
plumb_ledger_set_storage (PlumbLedger *self, GBytes *storage)
{
  keep_storage (self, storage);
  for (const PlumbBooking *booking = self->all; booking < self->all + self->length; booking++)
    if (booking->queue >= self->queues->len || booking->place >= self->places->len
        || !is_time (booking->queued) || !is_time (booking->started) || !is_time (booking->ended)
        || (booking > self->all && compare_starts (booking - 1, booking) > 0))
      return FALSE;

  return g_bytes_get_size (storage) == self->length * sizeof (PlumbBooking);
}

/* Adds the @names that @all lacks, and returns the position of each. */
static guint32 *
add_names (GPtrArray *all, PlumbInterner *known, const GPtrArray *names)
{
  guint32 *positions = g_new (guint32, names->len);

  for (guint i = 0; i < names->len; i++)
    {
      positions[i] = plumb_interner_add (known, names->pdata[i], strlen (names->pdata[i]));
      if (positions[i] == all->len)
        g_ptr_array_add (all, g_strdup (names->pdata[i]));
    }

  return positions;
}

static int
compare_jobs (gconstpointer a, gconstpointer b)
{
  const PlumbBooking *first = a, *second = b;
  int order = (first->job > second->job) - (first->job < second->job);

  if (order == 0)
    order =
        compare_times (fmin (first->started, first->ended), fmin (second->started, second->ended));

  return order;
}

/* Whether two bookings of one job, of which @later comes no sooner, are one that two logs tell of.
 * A job runs once at a time, so an end without a start belongs to the start without an end. */
static gboolean
are_one (const PlumbBooking *earlier, const PlumbBooking *later)
{
  if (later->started == INFINITY && later->ended == INFINITY)
    return !(later->queued > earlier->queued) && !(later->queued >= earlier->ended);
  if (isfinite (earlier->started) && isfinite (later->started))
    return earlier->started == later->started;

  return earlier->ended == later->ended || (earlier->ended == INFINITY && isnan (later->started));
}

static double
choose_time (double time, double other)
{
  return isfinite (time) || other == INFINITY ? time : other;
}

static void
complete (PlumbBooking *self, const PlumbBooking *other)
{
  self->is_repeat = isfinite (self->queued) ? self->is_repeat : other->is_repeat;
  self->queued = choose_time (self->queued, other->queued);
  self->started = choose_time (self->started, other->started);
  self->ended = choose_time (self->ended, other->ended);
  self->cores = MAX (self->cores, other->cores);
  self->gpus = MAX (self->gpus, other->gpus);
}

/* Returns whether @later has become part of @self. If not, @self is over by the time it comes. */
static gboolean
absorb (PlumbBooking *self, const PlumbBooking *later)
{
  const double next = fmin (later->started, later->ended);

  if (are_one (self, later))
    {
      complete (self, later);
      return TRUE;
    }

  if (self->ended == INFINITY)
    self->ended = later->queued >= self->started ? fmin (later->queued, next) : next;

  return FALSE;
}

PlumbLedger *
plumb_ledger_merge (const PlumbLedger *self, const PlumbLedger *other)
{
  const PlumbLedger *const sources[] = { self, other };
  PlumbLedger *merged = plumb_ledger_new ();
  GArray *array =
      g_array_sized_new (FALSE, FALSE, sizeof (PlumbBooking), self->length + other->length);
  g_autoptr (PlumbInterner) known_queues = plumb_interner_new ();
  g_autoptr (PlumbInterner) known_places = plumb_interner_new ();
  PlumbBooking *all;
  guint n_kept = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      g_autofree guint32 *queues = add_names (merged->queues, known_queues, sources[i]->queues);
      g_autofree guint32 *places = add_names (merged->places, known_places, sources[i]->places);

      for (guint j = 0; j < sources[i]->length; j++)
        {
          PlumbBooking booking = sources[i]->all[j];

          booking.queue = queues[booking.queue];
          booking.place = places[booking.place];
          g_array_append_val (array, booking);
        }
    }

  g_array_sort (array, compare_jobs);
  all = (PlumbBooking *) array->data;
  for (guint i = 0; i < array->len; i++)
    if (n_kept == 0 || all[n_kept - 1].job != all[i].job || !absorb (&all[n_kept - 1], &all[i]))
      all[n_kept++] = all[i];
  plumb_ledger_take_array (merged, g_array_set_size (array, n_kept));

  return merged;
}
