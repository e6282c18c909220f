/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/plumb-sequel.h"

#include <glib-object.h>
#include <glib/gi18n.h>
#include <math.h>

#include "metrics/series/plumb-spacing.h"

/* Exports of several machines, made one after the other, end a little apart too. A newer export
 * goes on for at least this share of its length. */
#define MIN_NEWER_SHARE 0.01

typedef struct
{
  gsize n_equal, n_different; /* Of the samples at times that both have. */
  gsize n_strays;             /* The file's samples at other times, before the project's end. */
} Overlap;

static const PlumbSeries *
find_earlier (GHashTable *known, const char *name, const char *stem)
{
  g_autofree char *prefixed =
      plumb_name_is_anonymous (name) ? g_strdup (stem) : g_strconcat (stem, "/", name, NULL);
  const PlumbSeries *series = g_hash_table_lookup (known, prefixed);

  return series != NULL ? series : g_hash_table_lookup (known, name);
}

/* Returns how many of @later's samples are no later than the last of @earlier. */
static gsize
compare (const PlumbSeries *earlier, const PlumbSeries *later, Overlap *overlap)
{
  const double *a = plumb_series_get_times (earlier), *b = plumb_series_get_times (later);
  gsize i = 0, j = 0;

  while (i < plumb_series_get_length (earlier) && j < plumb_series_get_length (later))
    if (a[i] < b[j])
      i++;
    else if (a[i] > b[j])
      {
        overlap->n_strays++;
        j++;
      }
    else
      {
        double x = plumb_series_get_values (earlier)[i++];
        double y = plumb_series_get_values (later)[j++];

        /* Idle metrics are zero on every machine. */
        overlap->n_equal += x == y && x != 0;
        overlap->n_different += islessgreater (x, y);
      }

  return j;
}

static gboolean
is_newer (const PlumbSamples *file, const PlumbSamples *base)
{
  double first, last, base_first, base_last;

  plumb_spacing_get_span (file, &first, &last);
  plumb_spacing_get_span (base, &base_first, &base_last);

  return file->has_clock && base->has_clock && first > base_first
         && last - base_last > MIN_NEWER_SHARE * (last - first);
}

static void
drop_first (GBytes **numbers, gsize count)
{
  g_autoptr (GBytes) all = *numbers;
  gsize offset = count * sizeof (double);

  *numbers = g_bytes_new_from_bytes (all, offset, g_bytes_get_size (all) - offset);
}

PlumbSamples *
plumb_sequel_new (const PlumbSamples *base, const PlumbSamples *file, const char *stem)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree gsize *n_repeated = g_new0 (gsize, file->series->len);
  PlumbSamples *sequel = plumb_samples_new (file->has_clock);
  Overlap overlap = { 0 };

  sequel->zone = file->zone;
  g_ptr_array_extend (sequel->sources, file->sources, (GCopyFunc) (GCallback) g_strdup, NULL);
  g_ptr_array_extend (sequel->notes, file->notes, (GCopyFunc) (GCallback) g_strdup, NULL);
  for (guint i = 0; i < base->series->len; i++)
    g_hash_table_insert (known, plumb_samples_get (base, i)->name,
                         (gpointer) plumb_samples_get (base, i));

  for (guint i = 0; i < file->series->len; i++)
    {
      const PlumbSeries *series = plumb_samples_get (file, i);
      const PlumbSeries *earlier = find_earlier (known, series->name, stem);

      plumb_samples_add (sequel, earlier != NULL ? earlier->name : series->name, series->unit,
                         series->kind, series->times, series->values);
      if (earlier != NULL)
        n_repeated[i] = compare (earlier, series, &overlap);
    }

  /* An exact repetition merges as it is, and mostly different values are another machine's. */
  if (overlap.n_different + overlap.n_strays == 0 || overlap.n_different > overlap.n_equal
      || !is_newer (file, base))
    return sequel;

  for (guint i = 0; i < sequel->series->len; i++)
    if (n_repeated[i] > 0)
      {
        drop_first (&g_array_index (sequel->series, PlumbSeries, i).times, n_repeated[i]);
        drop_first (&g_array_index (sequel->series, PlumbSeries, i).values, n_repeated[i]);
      }
  plumb_samples_add_note (sequel,
                          _ ("Where the file overlaps the project, the project’s values stay."));

  return sequel;
}
