/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Cutting and joining raw samples. Neighbouring series that share their times go on sharing them.
 * Both take O(samples). */

#include "config.h"

#include "metrics/faults/incidents/plumb-splice.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/series/plumb-spacing.h"

/* Some samples of a series, which is NULL for none. */
typedef struct
{
  const PlumbSeries *series;
  gsize first, length;
  double shift_seconds;
} Piece;

typedef struct
{
  PlumbSamples *samples;
  GBytes *last_times;
} Joiner;

static Piece
choose_piece (const PlumbSeries *series, double from_seconds, double to_seconds)
{
  const double *times = plumb_series_get_times (series);
  gsize first = 0, end = plumb_series_get_length (series);

  while (first < end && times[first] < from_seconds)
    first++;
  while (first < end && times[end - 1] > to_seconds)
    end--;

  return (Piece){ series, first, end - first };
}

static void
copy_piece (const Piece *piece, double *times, double *values)
{
  for (gsize i = 0; i < piece->length; i++)
    {
      times[i] = plumb_series_get_times (piece->series)[piece->first + i] + piece->shift_seconds;
      values[i] = plumb_series_get_values (piece->series)[piece->first + i];
    }
}

static void
add_series (Joiner *joiner, Piece head, Piece tail)
{
  const PlumbSeries *model = head.series != NULL ? head.series : tail.series;
  gsize size = (head.length + tail.length) * sizeof (double);
  g_autoptr (GBytes) time_bytes = NULL;
  g_autoptr (GBytes) value_bytes = NULL;
  double *times, *values;

  if (size == 0 || model == NULL)
    return;

  times = g_malloc (size);
  values = g_malloc (size);
  copy_piece (&head, times, values);
  copy_piece (&tail, times + head.length, values + head.length);
  time_bytes = g_bytes_new_take (times, size);
  value_bytes = g_bytes_new_take (values, size);

  if (joiner->last_times == NULL || !g_bytes_equal (joiner->last_times, time_bytes))
    joiner->last_times = time_bytes;

  plumb_samples_add (joiner->samples, model->name, model->unit, model->kind, joiner->last_times,
                     value_bytes);
}

PlumbSamples *
plumb_samples_new_like (const PlumbSamples *model)
{
  PlumbSamples *self = plumb_samples_new (model->has_clock);

  self->zone = model->zone;
  for (guint i = 0; i < model->sources->len; i++)
    g_ptr_array_add (self->sources, g_strdup (model->sources->pdata[i]));

  return self;
}

PlumbSamples *
plumb_samples_excerpt (const PlumbSamples *self, double from_seconds, double to_seconds)
{
  Joiner joiner = { plumb_samples_new_like (self) };

  for (guint i = 0; i < self->series->len; i++)
    add_series (&joiner, choose_piece (plumb_samples_get (self, i), from_seconds, to_seconds),
                (Piece){ NULL });

  return joiner.samples;
}

static double
choose_shift (const PlumbSamples *earlier, const PlumbSamples *later)
{
  double first, last, next, ignored;

  if (earlier->has_clock)
    return 0;

  plumb_spacing_get_span (earlier, &first, &last);
  plumb_spacing_get_span (later, &next, &ignored);

  return isfinite (last + next) ? last + 1 - next : 0;
}

static Piece
choose_sequel (const PlumbSeries *series, const Piece *head, double shift_seconds)
{
  double last =
      head->length > 0 ? plumb_series_get_times (head->series)[head->length - 1] : -INFINITY;
  Piece piece = choose_piece (series, nextafter (last - shift_seconds, INFINITY), INFINITY);

  piece.shift_seconds = shift_seconds;

  return piece;
}

PlumbSamples *
plumb_samples_splice (const PlumbSamples *earlier, const PlumbSamples *later)
{
  g_autoptr (GHashTable) sequels = g_hash_table_new (g_str_hash, g_str_equal);
  double shift_seconds = choose_shift (earlier, later);
  Joiner joiner = { plumb_samples_new_like (later) };
  const Piece none = { NULL };

  for (guint i = 0; i < later->series->len; i++)
    g_hash_table_insert (sequels, plumb_samples_get (later, i)->name,
                         (gpointer) plumb_samples_get (later, i));

  for (guint i = 0; i < earlier->series->len; i++)
    {
      Piece head = choose_piece (plumb_samples_get (earlier, i), -INFINITY, INFINITY);
      const PlumbSeries *sequel = g_hash_table_lookup (sequels, head.series->name);

      add_series (&joiner, head,
                  sequel != NULL ? choose_sequel (sequel, &head, shift_seconds) : none);
      g_hash_table_remove (sequels, head.series->name);
    }

  for (guint i = 0; i < later->series->len; i++)
    if (g_hash_table_contains (sequels, plumb_samples_get (later, i)->name))
      add_series (&joiner, none,
                  choose_sequel (plumb_samples_get (later, i), &none, shift_seconds));

  return joiner.samples;
}

char *
plumb_samples_describe_sources (const PlumbSamples *self)
{
  guint n_sources = self->sources->len;

  if (n_sources <= 1)
    return g_strdup (n_sources == 1 ? self->sources->pdata[0] : _ ("The data"));

  return g_strdup_printf (ngettext ("%s with %u more file", "%s with %u more files", n_sources - 1),
                          (const char *) self->sources->pdata[0], n_sources - 1);
}
