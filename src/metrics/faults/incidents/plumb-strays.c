/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/incidents/plumb-strays.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-format.h"
#include "metrics/faults/incidents/plumb-splice.h"

#define JUMP_STEPS 5

double
plumb_strays_get_jump (double step_seconds)
{
  return JUMP_STEPS * step_seconds;
}

static void
add_stretches (GArray *stretches,
               const PlumbSeries *series,
               double after_seconds,
               double jump_seconds)
{
  const double *times = plumb_series_get_times (series);
  gsize length = plumb_series_get_length (series), first = 0;

  while (first < length && times[first] <= after_seconds)
    first++;

  for (gsize end = first + 1; end <= length; end++)
    if (end == length || times[end] - times[end - 1] > jump_seconds)
      {
        const PlumbStretch stretch = { times[first], times[end - 1], end - first };

        g_array_append_val (stretches, stretch);
        first = end;
      }
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  double first = ((const PlumbStretch *) a)->first_seconds;
  double second = ((const PlumbStretch *) b)->first_seconds;

  return (first > second) - (first < second);
}

GArray *
plumb_samples_list_stretches (const PlumbSamples *samples,
                              double after_seconds,
                              double jump_seconds)
{
  GArray *stretches = g_array_new (FALSE, FALSE, sizeof (PlumbStretch));
  PlumbStretch *all;
  guint n_joined = 0;

  for (guint i = 0; i < samples->series->len; i++)
    if (i == 0
        || plumb_samples_get (samples, i)->times != plumb_samples_get (samples, i - 1)->times)
      add_stretches (stretches, plumb_samples_get (samples, i), after_seconds, jump_seconds);

  g_array_sort (stretches, compare_starts);
  all = (PlumbStretch *) (gpointer) stretches->data;

  for (guint i = 0; i < stretches->len; i++)
    if (i == 0 || all[i].first_seconds - all[n_joined - 1].last_seconds > jump_seconds)
      all[n_joined++] = all[i];
    else
      {
        all[n_joined - 1].last_seconds = fmax (all[n_joined - 1].last_seconds, all[i].last_seconds);
        all[n_joined - 1].n_rows = MAX (all[n_joined - 1].n_rows, all[i].n_rows);
      }

  return g_array_set_size (stretches, n_joined);
}

void
plumb_strays_add (PlumbStretch *strays, const PlumbStretch *stretch)
{
  if (strays->n_rows == 0)
    *strays = *stretch;
  else
    *strays = (PlumbStretch){ fmin (strays->first_seconds, stretch->first_seconds),
                              fmax (strays->last_seconds, stretch->last_seconds),
                              strays->n_rows + stretch->n_rows };
}

PlumbSamples *
plumb_strays_trim (const PlumbSamples *samples, double step_seconds, PlumbStretch *strays)
{
  g_autoptr (GArray) stretches = plumb_samples_list_stretches (
      samples, -INFINITY,
      fmax (plumb_strays_get_jump (step_seconds), PLUMB_MIN_FINAL_JUMP_SECONDS));
  const PlumbStretch *all = (const PlumbStretch *) (gpointer) stretches->data;
  guint first = 0, end = stretches->len;

  while (first < end && all[first].n_rows < PLUMB_MIN_CREDIBLE_ROWS)
    first++;
  while (first < end && all[end - 1].n_rows < PLUMB_MIN_CREDIBLE_ROWS)
    end--;

  if (!samples->has_clock || first == end || end - first == stretches->len)
    return plumb_samples_ref ((PlumbSamples *) samples);

  for (guint i = 0; i < stretches->len; i++)
    if (i < first || i >= end)
      plumb_strays_add (strays, &all[i]);

  return plumb_samples_excerpt (samples, all[first].first_seconds, all[end - 1].last_seconds);
}

char *
plumb_strays_describe (const PlumbStretch *strays)
{
  g_autofree char *time = NULL;

  if (strays->n_rows == 0)
    return NULL;

  time = plumb_format_time (strays->first_seconds);

  return g_strdup_printf (ngettext ("%lu row has a stray time, %s, and was set aside.",
                                    "%lu rows have stray times, such as %s, and were set aside.",
                                    strays->n_rows),
                          (gulong) strays->n_rows, time);
}
