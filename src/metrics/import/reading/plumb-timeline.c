/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/reading/plumb-timeline.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-format.h"
#include "base/plumb-error.h"

/* Up to one repeated time in this many rows is a collector's glitch. More mean several series, or
 * times that have lost digits. */
#define ROWS_PER_REPEAT 10

static gsize
find_run_end (const guint32 *rows,
              gsize start,
              gsize n_rows,
              const double *times,
              const PlumbMonitor *monitor)
{
  gsize end = MIN (start + 1, n_rows);

  while (end < n_rows && times[rows[end - 1]] <= times[rows[end]]
         && !plumb_monitor_poll (monitor, end))
    end++;

  return end;
}

/* A stable merge sort of the runs that are there already, such as one series after another. Unlike
 * GLib's sort, it stops when cancelled. */
static void
sort_rows (PlumbTimeline *self, const double *times, const PlumbMonitor *monitor)
{
  g_autofree guint32 *merged = g_new (guint32, self->n_rows);

  for (gsize n_merges = G_MAXSIZE; n_merges > 1;)
    {
      guint32 *rows = self->rows;

      n_merges = 0;
      for (gsize at = 0; at < self->n_rows; n_merges++)
        {
          gsize middle = find_run_end (rows, at, self->n_rows, times, monitor);
          gsize end = find_run_end (rows, middle, self->n_rows, times, monitor);

          for (gsize left = at, right = middle; at < end; at++)
            {
              if (plumb_monitor_poll (monitor, at))
                return;

              merged[at] =
                  right == end || (left < middle && times[rows[left]] <= times[rows[right]])
                      ? rows[left++]
                      : rows[right++];
            }
        }

      self->rows = merged;
      merged = rows;
    }
}

static void
order_rows (PlumbTimeline *self, const double *times, gsize n_rows, const PlumbMonitor *monitor)
{
  gboolean has_rise = FALSE, has_fall = FALSE;
  double previous = NAN;
  gsize end = 0, n_listed = 0;

  for (gsize i = 0; i < n_rows && !plumb_monitor_poll (monitor, i); i++)
    if (!isnan (times[i]))
      {
        has_rise |= times[i] > previous;
        has_fall |= times[i] < previous;
        previous = times[i];
        self->n_rows++;
        end = i + 1;
      }

  self->was_monotonic = !has_rise || !has_fall;
  if (!has_fall && end == self->n_rows)
    return;

  self->rows = g_new0 (guint32, self->n_rows);
  for (gsize i = 0; i < n_rows && !plumb_monitor_poll (monitor, i); i++)
    {
      gsize row = has_fall && !has_rise ? n_rows - 1 - i : i;

      if (!isnan (times[row]))
        self->rows[n_listed++] = row;
    }

  if (!self->was_monotonic)
    sort_rows (self, times, monitor);
}

PlumbTimeline *
plumb_timeline_new (const double *times, gsize n_rows, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbTimeline) self = g_new0 (PlumbTimeline, 1);

  order_rows (self, times, n_rows, monitor);
  self->times = g_new (double, self->n_rows);
  self->starts = g_new (guint32, self->n_rows + 1);

  for (gsize i = 0; i < self->n_rows && !plumb_monitor_poll (monitor, i); i++)
    {
      double time = times[plumb_timeline_get_row (self, i)];

      if (i == 0 || time != self->times[self->n_times - 1])
        {
          self->starts[self->n_times] = i;
          self->times[self->n_times++] = time;
        }
    }

  self->starts[self->n_times] = self->n_rows;
  if (self->n_times == self->n_rows)
    g_clear_pointer (&self->starts, g_free);

  return plumb_monitor_check (monitor, error) ? g_steal_pointer (&self) : NULL;
}

void
plumb_timeline_free (PlumbTimeline *self)
{
  g_free (self->times);
  g_free (self->rows);
  g_free (self->starts);
  g_free (self);
}

gsize
plumb_timeline_count_conflicts (const PlumbTimeline *self, const double *values, double *example)
{
  gsize n_conflicts = 0;

  for (gsize i = 0; self->starts != NULL && i < self->n_times; i++)
    {
      double earlier = NAN;

      for (gsize place = self->starts[i]; place < self->starts[i + 1]; place++)
        {
          double value = values[plumb_timeline_get_row (self, place)];

          if (islessgreater (value, earlier) && n_conflicts++ == 0)
            *example = self->times[i];
          if (isnan (earlier))
            earlier = value;
        }
    }

  return n_conflicts;
}

/* Spreads repeated times over the shortest step, so that no row is moved into a gap. */
static void
spread (PlumbTimeline *self)
{
  double *times = g_new (double, self->n_rows);
  double step = self->n_times > 1 ? INFINITY : 60;

  for (gsize i = 1; i < self->n_times; i++)
    step = fmin (step, self->times[i] - self->times[i - 1]);

  for (gsize i = 0; i < self->n_times; i++)
    {
      gsize first = self->starts[i], n_rows = self->starts[i + 1] - first;

      for (gsize j = 0; j < n_rows; j++)
        times[first + j] = self->times[i] + step * j / n_rows;
    }

  g_free (self->times);
  g_clear_pointer (&self->starts, g_free);
  self->times = times;
  self->n_times = self->n_rows;
}

gboolean
plumb_timeline_settle (PlumbTimeline *self,
                       PlumbReading *reading,
                       const char *metric,
                       gsize n_conflicts,
                       double example,
                       GError **error)
{
  PlumbRepeats repeats = reading->options->repeats;
  g_autofree char *time = NULL;

  if (n_conflicts > 0 && repeats == PLUMB_REPEATS_SPREAD)
    spread (self);
  if (repeats != PLUMB_REPEATS_UNKNOWN || n_conflicts <= MAX (1, self->n_rows / ROWS_PER_REPEAT))
    return TRUE;

  time = plumb_format_time (example);

  plumb_reading_ask (
      reading, PLUMB_IMPORT_OPTION_REPEATS, error,
      _ ("“%s” repeats a time with another value in %zu of %zu rows, such as at %s. "
         "Say what to do with such values, or name the columns that tell series apart"),
      metric, n_conflicts, self->n_rows, time);

  return plumb_error_add_option (error, "labels", NULL);
}

void
plumb_timeline_add_note (PlumbReading *reading, gsize n_conflicts)
{
  const char *remedy = _ ("The last value of each time is kept.");

  if (n_conflicts == 0)
    return;

  if (reading->options->repeats == PLUMB_REPEATS_SPREAD)
    remedy = _ ("The rows of each time are spread evenly up to the next.");
  else if (reading->options->repeats == PLUMB_REPEATS_MEAN)
    remedy = _ ("The values of each time are averaged.");

  reading->relevant |= 1 << PLUMB_IMPORT_OPTION_REPEATS;
  plumb_samples_add_note (reading->samples,
                          ngettext ("%zu row repeats a time with another value. %s",
                                    "%zu rows repeat a time with another value. %s", n_conflicts),
                          n_conflicts, remedy);
}

void
plumb_timeline_gather (const PlumbTimeline *self,
                       PlumbRepeats repeats,
                       const double *values,
                       double *result)
{
  for (gsize i = 0; i < self->n_times; i++)
    {
      gsize end = self->starts != NULL ? self->starts[i + 1] : i + 1;
      gsize n_values = 0;

      result[i] = NAN;
      for (gsize place = self->starts != NULL ? self->starts[i] : i; place < end; place++)
        {
          double value = values[plumb_timeline_get_row (self, place)];

          if (isnan (value))
            continue;

          if (n_values++ > 0 && repeats == PLUMB_REPEATS_MEAN)
            result[i] += value / n_values - result[i] / n_values;
          else
            result[i] = value;
        }
    }
}
