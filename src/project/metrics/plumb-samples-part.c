/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Series are stored in runs that share their times, unit and kind. A wide table is then one entry
 * of the manifest and a list of names, which parses far faster than an entry for each series.
 *
 * Series with times of their own, such as those of passing pods, form runs too. Those have the
 * times of each series one after the other, and a block of their lengths. */

#include "config.h"

#include "project/plumb-metric-parts.h"

#include <math.h>

static void
save_strings (PlumbJsonWriter *json, const char *key, const GPtrArray *strings)
{
  plumb_json_add_strings (json, key, (const char *const *) strings->pdata, strings->len);
}

static gboolean
times_rise (GBytes *times)
{
  const double *seconds = g_bytes_get_data (times, NULL);

  for (gsize i = 0; i < g_bytes_get_size (times) / sizeof (double); i++)
    if (!isfinite (seconds[i]) || (i > 0 && seconds[i] <= seconds[i - 1]))
      return FALSE;

  return g_bytes_get_size (times) % sizeof (double) == 0;
}

static gboolean
has_infinity (GBytes *values)
{
  const double *numbers = g_bytes_get_data (values, NULL);
  const gsize length = g_bytes_get_size (values) / sizeof (double);
  double count = 0;

#pragma omp simd reduction(+ : count)
  for (gsize i = 0; i < length; i++)
    count += fabs (numbers[i]) == INFINITY ? 1.0 : 0.0;

  return count > 0;
}

typedef struct
{
  const PlumbSamples *samples;
  GHashTable *n_users; /* Of each array of times. */
  PlumbJsonWriter *json;
  PlumbArchiveWriter *archive;
} Saver;

/* Whether most of the series lies outside its lifetime, which is then in @first and @end. */
static gboolean
is_mostly_absent (const PlumbSeries *series, gsize *first, gsize *end)
{
  return plumb_series_find_lifetime (series, first, end)
         && 2 * (*end - *first + 2) < plumb_series_get_length (series);
}

static gboolean
has_own_times (const Saver *saver, const PlumbSeries *series)
{
  gsize first, end;

  return GPOINTER_TO_UINT (g_hash_table_lookup (saver->n_users, series->times)) == 1
         || is_mostly_absent (series, &first, &end);
}

static gboolean
share_run (const Saver *saver, const PlumbSeries *a, const PlumbSeries *b, gboolean are_own)
{
  return has_own_times (saver, b) == are_own && (are_own || a->times == b->times)
         && a->kind == b->kind && g_strcmp0 (a->unit, b->unit) == 0;
}

static guint64
add_slice (GPtrArray *times, GPtrArray *values, const PlumbSeries *series, gsize first, gsize end)
{
  const gsize offset = first * sizeof (double), size = (end - first) * sizeof (double);

  g_ptr_array_add (times, g_bytes_new_from_bytes (series->times, offset, size));
  g_ptr_array_add (values, g_bytes_new_from_bytes (series->values, offset, size));

  return end - first;
}

/* The very first and last gaps stay, since the rows of a table are counted from them. */
static guint64
add_lifetime (GPtrArray *times, GPtrArray *values, const PlumbSeries *series)
{
  const gsize length = plumb_series_get_length (series);
  gsize first, end, n_kept;

  if (!is_mostly_absent (series, &first, &end))
    return add_slice (times, values, series, 0, length);

  n_kept = add_slice (times, values, series, 0, MIN (first, 1));
  n_kept += add_slice (times, values, series, first, end);

  return n_kept + add_slice (times, values, series, MAX (end, length - 1), length);
}

/* Returns the index of the series after the run. */
static guint
save_run (const Saver *saver, guint first)
{
  const PlumbSamples *samples = saver->samples;
  const PlumbSeries *leader = plumb_samples_get (samples, first);
  const gboolean are_own = has_own_times (saver, leader);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GPtrArray) times = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GPtrArray) values = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GByteArray) lengths = g_byte_array_new ();

  for (guint i = first; i < samples->series->len
                        && share_run (saver, leader, plumb_samples_get (samples, i), are_own);
       i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);

      g_ptr_array_add (names, series->name);
      if (are_own)
        g_byte_array_append (lengths,
                             (const guint8 *) &(guint64){ add_lifetime (times, values, series) },
                             sizeof (guint64));
      else
        g_ptr_array_add (values, g_bytes_ref (series->values));
    }

  plumb_json_begin_object (saver->json, NULL);
  save_strings (saver->json, "names", names);
  plumb_json_add_string (saver->json, "unit", leader->unit);
  plumb_json_add_string (saver->json, "kind", plumb_kind_names[leader->kind]);
  if (are_own)
    {
      g_autoptr (GBytes) block = g_byte_array_free_to_bytes (g_steal_pointer (&lengths));

      plumb_archive_writer_add_block (saver->archive, saver->json, "lengths", block);
      plumb_archive_writer_add_joined (saver->archive, saver->json, "times",
                                       (GBytes *const *) times->pdata, times->len);
    }
  else
    {
      plumb_archive_writer_add_block (saver->archive, saver->json, "times", leader->times);
    }
  plumb_archive_writer_add_joined (saver->archive, saver->json, "values",
                                   (GBytes *const *) values->pdata, values->len);
  plumb_json_end_object (saver->json);

  return first + names->len;
}

/* Whether @lengths, of @n_series, divide @times among them. */
static gboolean
lengths_fit (GBytes *lengths, guint n_series, GBytes *times)
{
  const guint64 *counts = g_bytes_get_data (lengths, NULL);
  gsize n_left = g_bytes_get_size (times) / sizeof (double);

  if (g_bytes_get_size (lengths) != n_series * sizeof (guint64))
    return FALSE;

  for (guint i = 0; i < n_series; n_left -= counts[i++])
    if (counts[i] > n_left)
      return FALSE;

  return n_left == 0;
}

/* @known_names and @checked_times hold what the runs before this one had. */
static void
load_run (PlumbSamples *samples,
          JsonObject *object,
          const PlumbArchive *archive,
          GHashTable *known_names,
          GHashTable *checked_times,
          GError **error)
{
  JsonArray *names = plumb_json_get_array (object, "names", error);
  const guint n_series = plumb_json_get_length (names);
  const char *unit = plumb_json_get_optional_string (object, "unit", error);
  PlumbKind kind = plumb_json_get_choice (object, "kind", plumb_kind_names, error);
  GBytes *times = plumb_archive_get_block (archive, object, "times", error);
  GBytes *values = plumb_archive_get_block (archive, object, "values", error);
  GBytes *lengths = *error == NULL && json_object_has_member (object, "lengths")
                        ? plumb_archive_get_block (archive, object, "lengths", error)
                        : NULL;
  gsize offset = 0;

  plumb_json_expect (lengths == NULL || lengths_fit (lengths, n_series, times), "lengths", error);
  plumb_json_expect (g_bytes_get_size (values)
                             == g_bytes_get_size (times) * (lengths != NULL ? 1 : n_series)
                         && !has_infinity (values),
                     "values", error);

  for (guint i = 0; *error == NULL && i < n_series; i++)
    {
      const char *name = plumb_json_string_at (names, i, error);
      const gsize size = lengths != NULL ? ((const guint64 *) g_bytes_get_data (lengths, NULL))[i]
                                               * sizeof (double)
                                         : g_bytes_get_size (times);
      g_autoptr (GBytes) own_times =
          lengths != NULL ? g_bytes_new_from_bytes (times, offset, size) : g_bytes_ref (times);
      g_autoptr (GBytes) own_values = g_bytes_new_from_bytes (values, offset, size);

      plumb_json_expect ((lengths == NULL && !g_hash_table_add (checked_times, times))
                             || times_rise (own_times),
                         "times", error);
      if (plumb_json_expect (g_hash_table_add (known_names, (gpointer) name), "names", error))
        plumb_samples_add (samples, name, unit, kind, own_times, own_values);
      offset += size;
    }
}

void
plumb_samples_part_save (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  const PlumbSamples *samples = value;
  g_autoptr (GHashTable) n_users = g_hash_table_new (NULL, NULL);
  const Saver saver = { samples, n_users, json, archive };

  for (guint i = 0; i < samples->series->len; i++)
    {
      GBytes *times = plumb_samples_get (samples, i)->times;

      g_hash_table_insert (
          n_users, times,
          GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (n_users, times)) + 1));
    }

  plumb_json_add_boolean (json, "has_clock", samples->has_clock);
  if (samples->zone != NULL)
    plumb_json_add_string (json, "zone", samples->zone);
  save_strings (json, "sources", samples->sources);
  save_strings (json, "notes", samples->notes);

  plumb_json_begin_array (json, "runs");
  for (guint next = 0; next < samples->series->len;)
    next = save_run (&saver, next);
  plumb_json_end_array (json);
}

gpointer
plumb_samples_part_load (JsonObject *object,
                         const PlumbArchive *archive,
                         const PlumbState *inputs,
                         GError **error)
{
  GError *failure = NULL;
  g_autoptr (PlumbSamples) samples =
      plumb_samples_new (plumb_json_get_boolean (object, "has_clock", &failure));
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) checked_times = g_hash_table_new (NULL, NULL);
  JsonArray *runs = plumb_json_get_array (object, "runs", &failure);

  samples->zone = g_intern_string (plumb_json_get_optional_string (object, "zone", &failure));
  plumb_json_copy_strings (plumb_json_get_array (object, "sources", &failure), samples->sources,
                           &failure);
  plumb_json_copy_strings (plumb_json_get_array (object, "notes", &failure), samples->notes,
                           &failure);

  for (guint i = 0; i < plumb_json_get_length (runs) && failure == NULL; i++)
    load_run (samples, plumb_json_object_at (runs, i, &failure), archive, names, checked_times,
              &failure);

  return plumb_json_check (failure, error) ? g_steal_pointer (&samples) : NULL;
}

const PlumbPart plumb_part_samples = {
  .name = "samples",
  .unref = (GDestroyNotify) plumb_samples_unref,
  .save = plumb_samples_part_save,
  .load = plumb_samples_part_load,
};
