/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A counter falls for one of four reasons. It ran over its 32 bits; a collector wrote a wrong
 * sample, mostly a zero; its process restarted; or it is a sum that lost a term. Each is told from
 * the others by whether the rise that it implies is in keeping with the counter's other rises.
 * Every step is one or two passes over the samples. */

#include "config.h"

#include "metrics/series/plumb-counter.h"

#include <math.h>

#include "base/plumb-parallel.h"

/* A rise is believed up to this multiple of the fastest other. */
#define MAX_RISE 3

/* A wrap of over half the range is believed only where the counter rose nearly as far before. */
#define MAX_LONG_WRAP 1.5

/* A counter that restarted does regain its old height in the end, so the longer it stayed below,
 * the more sudden its return must be, up to this multiple of its fastest rise. */
#define MAX_RETURN 10

/* No fall shows that a first sample of zero is wrong, so that takes a far greater leap. */
#define MIN_FIRST_LEAP 100

gboolean
plumb_counter_wraps (double previous, double value, double last_rise, double largest_rise)
{
  double rise = PLUMB_COUNTER_RANGE - previous + value;

  return rise <= (rise < PLUMB_COUNTER_RANGE / 2 ? MAX_RISE * largest_rise
                                                 : MAX_LONG_WRAP * last_rise)
         && previous < PLUMB_COUNTER_RANGE && value > 0 && value == floor (value);
}

PLUMB_VECTORISED gboolean
plumb_counter_is_signed (const double *values, gsize length)
{
  gboolean is_deep = FALSE;

#pragma omp simd reduction(| : is_deep)
  for (gsize i = 0; i < length; i++)
    is_deep |= values[i] < -PLUMB_COUNTER_RANGE / 4;

  for (gsize i = 0; is_deep && i < length; i++)
    if (values[i] < G_MININT32 || values[i] > G_MAXINT32 || values[i] > floor (values[i]))
      return FALSE;

  return is_deep;
}

void
plumb_counter_drop_sign (double *values, gsize length)
{
  for (gsize i = 0; i < length; i++)
    values[i] += values[i] < 0 ? PLUMB_COUNTER_RANGE : 0;
}

static double
get_rate (const double *times, const double *values, gsize from, gsize to)
{
  return (values[to] - values[from]) / (times[to] - times[from]);
}

static void
unwrap (const double *times, double *values, gsize length)
{
  double fastest = 0, last_rate = 0, offset = 0, previous = values[0];

  for (gsize i = 1; i < length; i++)
    {
      if (values[i] >= PLUMB_COUNTER_RANGE)
        return;
      if (values[i - 1] > 0)
        fastest = fmax (fastest, get_rate (times, values, i - 1, i));
    }

  for (gsize i = 1; i < length; i++)
    {
      double value = values[i], seconds = times[i] - times[i - 1];

      if (value < previous
          && plumb_counter_wraps (previous, value, (last_rate > 0 ? last_rate : fastest) * seconds,
                                  fastest * seconds))
        offset += PLUMB_COUNTER_RANGE;

      values[i] += offset;
      previous = value;
      if (values[i] >= values[i - 1])
        last_rate = get_rate (times, values, i - 1, i);
    }
}

/* Whether the counter would go on rising if it were not for this one high sample. */
static gboolean
is_peak (const double *values, gsize length, gsize i)
{
  return i + 1 < length && values[i] > values[i + 1] && values[i + 1] >= values[i - 1]
         && values[i - 1] > 0;
}

/* The fastest rise, apart from those that a wrong sample would explain. */
static double
find_fastest_sound_rise (const double *times, const double *values, gsize length)
{
  double fastest = 0, height = NAN;

  for (gsize i = values[0] == 0 ? 2 : 1; i < length; i++)
    if (values[i] < values[i - 1])
      height = values[i - 1];
    else if (values[i] >= height)
      height = NAN;
    else if (!is_peak (values, length, i))
      fastest = fmax (fastest, get_rate (times, values, i - 1, i));

  return fastest;
}

static gsize
drop_strays (double *times, double *values, gsize length)
{
  const double fastest = find_fastest_sound_rise (times, values, length);
  gsize n_kept = 1, n_before_fall = 0;

  if (values[0] == 0 && fastest > 0 && get_rate (times, values, 0, 1) > MIN_FIRST_LEAP * fastest)
    n_kept = 0;

  for (gsize i = 1; i < length; i++)
    {
      double rate = n_kept > 0 ? get_rate (times, values, n_kept - 1, i) : 0;

      if (rate < 0)
        n_before_fall = n_kept;
      else if (n_before_fall > 0 && values[i] >= values[n_before_fall - 1])
        {
          gsize n_low = n_kept - n_before_fall;

          if (rate > MIN (n_low, MAX_RETURN) * fastest && (fastest > 0 || n_low == 1))
            n_kept = n_before_fall;
          n_before_fall = 0;
        }
      else if (rate > MAX_RISE * fastest && is_peak (values, length, i))
        continue;

      times[n_kept] = times[i];
      values[n_kept++] = values[i];
    }

  /* Only the next sample could tell whether a last fall to zero is a restart. */
  return n_kept - (n_before_fall > 0 && n_before_fall + 1 == n_kept && values[n_kept - 1] == 0);
}

PLUMB_VECTORISED static gboolean
has_fall (const double *values, gsize length)
{
  gsize n_falls = 0;

#pragma omp simd reduction(+ : n_falls)
  for (gsize i = 1; i < length; i++)
    n_falls += values[i] < values[i - 1];

  return n_falls > 0;
}

gsize
plumb_counter_mend (double *times, double *values, gsize length)
{
  if (length < 2 || (values[0] != 0 && !has_fall (values, length)))
    return length;

  if (plumb_counter_is_signed (values, length))
    plumb_counter_drop_sign (values, length);
  unwrap (times, values, length);

  return drop_strays (times, values, length);
}

guint
plumb_counter_undo_resets (const double *times, double *values, gsize length, double *breaks)
{
  double fastest = 0, previous = length > 0 ? values[0] : 0;
  double offset = -previous, n_breaks = 0;
  guint n_resets = 0;

  if (has_fall (values, length))
    for (gsize i = 1; i < length; i++)
      fastest = fmax (fastest, get_rate (times, values, i - 1, i));

  for (gsize i = 0; i < length; i++)
    {
      double value = values[i];

      if (value < previous)
        {
          gboolean restarted =
              value < previous / 2 && value <= MAX_RISE * fastest * (times[i] - times[i - 1]);

          offset += restarted ? previous : previous - value;
          n_breaks += !restarted;
          n_resets++;
        }

      previous = value;
      values[i] = value + offset;
      breaks[i] = n_breaks;
    }

  return n_resets;
}
