/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/series/plumb-samples.h"

#include <math.h>

#include "stats/plumb-vector.h"

const char *const plumb_kind_names[] = { "unknown", "gauge", "counter", NULL };

static void
clear_series (PlumbSeries *series)
{
  g_free (series->name);
  g_free (series->unit);
  g_bytes_unref (series->times);
  g_bytes_unref (series->values);
}

static void
clear_samples (PlumbSamples *self)
{
  g_array_unref (self->series);
  g_ptr_array_unref (self->sources);
  g_ptr_array_unref (self->notes);
}

PlumbSamples *
plumb_samples_new (gboolean has_clock)
{
  PlumbSamples *self = g_atomic_rc_box_new0 (PlumbSamples);

  self->series = g_array_new (FALSE, FALSE, sizeof (PlumbSeries));
  g_array_set_clear_func (self->series, (GDestroyNotify) clear_series);
  self->sources = g_ptr_array_new_with_free_func (g_free);
  self->notes = g_ptr_array_new_with_free_func (g_free);
  self->has_clock = has_clock;

  return self;
}

PlumbSamples *
plumb_samples_ref (PlumbSamples *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_samples_unref (PlumbSamples *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_samples);
}

void
plumb_samples_add (PlumbSamples *self,
                   const char *name,
                   const char *unit,
                   PlumbKind kind,
                   GBytes *times,
                   GBytes *values)
{
  PlumbSeries series;

  g_return_if_fail (g_bytes_get_size (times) == g_bytes_get_size (values));

  series = (PlumbSeries){ g_strdup (name), g_strdup (unit), kind, g_bytes_ref (times),
                          g_bytes_ref (values) };
  g_array_append_val (self->series, series);
}

void
plumb_samples_add_note (PlumbSamples *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (self->notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

gboolean
plumb_series_find_lifetime (const PlumbSeries *self, gsize *first, gsize *end)
{
  const double *values = plumb_series_get_values (self);

  *end = plumb_series_get_length (self);
  *first = plumb_skip_gaps (values, 0, *end);
  while (*end > *first && isnan (values[*end - 1]))
    --*end;

  return *first < *end;
}
