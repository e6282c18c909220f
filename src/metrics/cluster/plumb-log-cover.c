/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A log may hold the jobs that were submitted in a period, those that ended in it, or all that were
 * there, and does not say which. Each kind lacks jobs near one end or both, where the load seems to
 * climb or to fall. One rule suits all three:
 *
 * - It is complete from its first end on, once the jobs from before its first submission are gone.
 * - It is complete up to its last submission. Unless it shows jobs that still run, that holds only
 *   while the jobs of the moment could end before its last end.
 *
 * Days of silence in a busy log are missing data, and each side of them is a log of its own. Takes
 * O(bookings) time. */

#include "config.h"

#include "metrics/cluster/plumb-log-cover.h"

#include "stats/plumb-quantile.h"

#define DAY_SECONDS 86400.0
#define MAX_DAYS_FROM_MIDDLE 7305
#define MAX_MISSING_SHARE 0.02
#define N_HALVINGS 20
#define MIN_KEPT_SHARE 0.5
#define MIN_SILENT_DAYS 3
#define MANY_EVENTS 100

typedef struct
{
  PlumbPeriod arrivals,
      ends; /* From the first to the last. A job that ends here arrived no sooner. */
  double n_events;
} Stretch;

static const Stretch empty_stretch = { { INFINITY, -INFINITY }, { INFINITY, -INFINITY } };

static void
widen (PlumbPeriod *self, PlumbPeriod other)
{
  self->from_seconds = MIN (self->from_seconds, other.from_seconds);
  self->to_seconds = MAX (self->to_seconds, other.to_seconds);
}

/* The core-seconds that are used more than @seconds after their job's submission. */
static double
sum_late_work (const PlumbLedger *ledger, double seconds)
{
  double work = 0;

  for (const PlumbBooking *booking = ledger->all; booking < ledger->all + ledger->length; booking++)
    if (plumb_booking_has_run (booking) && isfinite (booking->ended))
      work += plumb_booking_get_cores (booking)
              * CLAMP (booking->ended - plumb_booking_get_arrival (booking) - seconds, 0,
                       booking->ended - booking->started);

  return work;
}

static double
measure_stay (const PlumbLedger *ledger)
{
  const double allowed = MAX_MISSING_SHARE * sum_late_work (ledger, 0);
  double low = 1, high = MAX_DAYS_FROM_MIDDLE * DAY_SECONDS;

  for (guint i = 0; i < N_HALVINGS; i++)
    {
      const double middle = sqrt (low * high);

      *(sum_late_work (ledger, middle) > allowed ? &low : &high) = middle;
    }

  return floor (high);
}

static double
find_middle (const PlumbLedger *ledger)
{
  g_autofree double *times = g_new (double, ledger->length);

  for (guint i = 0; i < ledger->length; i++)
    times[i] = isfinite (ledger->all[i].ended) ? ledger->all[i].ended : NAN;

  return plumb_quantile_in_place (times, ledger->length, 0.5);
}

static Stretch *
count_days (const PlumbLedger *ledger, guint n_days)
{
  const double origin = find_middle (ledger) - MAX_DAYS_FROM_MIDDLE * DAY_SECONDS;
  Stretch *days = g_new (Stretch, n_days);

  for (guint day = 0; day < n_days; day++)
    days[day] = empty_stretch;

  for (const PlumbBooking *booking = ledger->all; booking < ledger->all + ledger->length; booking++)
    for (guint is_end = 0; is_end <= 1; is_end++)
      {
        const double time = is_end ? booking->ended : plumb_booking_get_arrival (booking);
        const double day = (time - origin) / DAY_SECONDS;

        if (day >= 0 && day < n_days)
          {
            Stretch *own = &days[(guint) day];

            widen (is_end ? &own->ends : &own->arrivals, (PlumbPeriod){ time, time });
            own->arrivals.from_seconds =
                fmin (own->arrivals.from_seconds, plumb_booking_get_arrival (booking));
            own->n_events++;
          }
      }

  return days;
}

/* A few stray times make no stretch. */
static GArray *
list_stretches (const PlumbLedger *ledger)
{
  const guint n_days = 2 * MAX_DAYS_FROM_MIDDLE;
  g_autofree Stretch *days = count_days (ledger, n_days);
  GArray *stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));
  Stretch stretch = empty_stretch;
  double n_events = 0, n_active = 0, n_silent = 0;

  for (guint day = 0; day < n_days; day++)
    {
      n_events += days[day].n_events;
      n_active += days[day].n_events > 0;
    }

  for (guint day = 0; day < n_days; day++)
    {
      widen (&stretch.arrivals, days[day].arrivals);
      widen (&stretch.ends, days[day].ends);
      stretch.n_events += days[day].n_events;
      n_silent = days[day].n_events > 0 ? 0 : n_silent + 1;
      if (day + 1 < n_days
          && (n_silent < MIN_SILENT_DAYS || n_silent * n_events < MANY_EVENTS * n_active))
        continue;

      if (stretch.n_events > MIN (MANY_EVENTS, n_events / 2))
        g_array_append_val (stretches, stretch);
      stretch = empty_stretch;
    }

  return stretches;
}

static void
add_period (PlumbLogCover *self, const Stretch *stretch, gboolean is_open)
{
  PlumbPeriod period = { stretch->ends.from_seconds, stretch->arrivals.to_seconds };
  const double length = period.to_seconds - period.from_seconds;
  const double head =
      fmax (stretch->arrivals.from_seconds + self->stay_seconds - period.from_seconds, 0);
  const double tail =
      is_open ? 0 : fmax (period.to_seconds - (stretch->ends.to_seconds - self->stay_seconds), 0);
  const double share = fmin ((1 - MIN_KEPT_SHARE) * length / (head + tail), 1);

  if (!(length > 0))
    return;

  self->is_short |= share < 1 || self->stay_seconds > length;
  period.from_seconds += share * head;
  period.to_seconds -= share * tail;
  g_array_append_val (self->periods, period);
}

void
plumb_log_cover_init (PlumbLogCover *self, const PlumbLedger *ledger)
{
  g_autoptr (GArray) stretches = list_stretches (ledger);

  *self =
      (PlumbLogCover){ g_array_new (FALSE, FALSE, sizeof (PlumbPeriod)), measure_stay (ledger) };
  for (guint i = 0; i < ledger->length; i++)
    self->is_open |= plumb_booking_has_run (&ledger->all[i]) && isinf (ledger->all[i].ended);

  for (guint i = 0; i < stretches->len; i++)
    add_period (self, &g_array_index (stretches, Stretch, i),
                self->is_open && i + 1 == stretches->len);
}

void
plumb_log_cover_clear (PlumbLogCover *self)
{
  g_clear_pointer (&self->periods, g_array_unref);
}
