/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/plumb-join.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "io/plumb-format.h"
#include "metrics/import/plumb-sequel.h"
#include "metrics/import/reading/plumb-names.h"
#include "metrics/import/reading/plumb-series-builder.h"
#include "metrics/series/plumb-spacing.h"

/* Zones differ by whole half hours, with few exceptions, and by little over a day. */
#define ZONE_STEP_SECONDS 1800.0
#define MAX_ZONE_SECONDS (26 * 3600.0)

/* Exports of adjoining periods may share an edge, whose values were averaged differently. */
#define MAX_EDGE_SAMPLES 1
#define MIN_EDGED_SAMPLES 10

typedef struct
{
  const PlumbSamples *samples;
  const char *name;
  char *prefix; /* NULL for the base. */
  double first_seconds, last_seconds;
  double shift_rows;
  gboolean is_linked; /* It shares a metric with another file. */
} Part;

typedef struct
{
  Part *part;
  const PlumbSeries *series;
} Member;

static char *
get_stem (const char *path, gboolean with_folder)
{
  static const char *const packings[] = { ".gz", ".xz", ".bz2", ".zst", ".lz4", ".zip", NULL };
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *parent = g_path_get_basename (folder);
  g_autofree char *stem = g_path_get_basename (path);
  char *dot;

  /* Up to two endings, as in .csv.gz; the dots of system.cpu and of an address stay. */
  for (int i = 0; i < 2 && (dot = strrchr (stem, '.')) != NULL && dot > stem; i++)
    {
      gboolean is_packing = g_strv_contains (packings, dot);

      *dot = '\0';
      if (!is_packing)
        break;
    }

  return with_folder ? g_strconcat (parent, "/", stem, NULL) : g_steal_pointer (&stem);
}

static void
clear_part (Part *part)
{
  g_free (part->prefix);
}

static GArray *
describe_parts (const PlumbSamples *base, const GPtrArray *samples)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (Part));
  g_autoptr (GHashTable) stems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_array_set_clear_func (parts, (GDestroyNotify) clear_part);
  for (int i = base != NULL ? -1 : 0; i < (int) samples->len; i++)
    {
      const PlumbSamples *own = i < 0 ? base : samples->pdata[i];
      const char *name = i < 0 ? _ ("The project") : own->sources->pdata[0];
      Part part = { own, name };

      plumb_spacing_get_span (own, &part.first_seconds, &part.last_seconds);
      g_hash_table_add (stems, get_stem (part.name, FALSE));
      g_array_append_val (parts, part);
    }

  for (guint i = base != NULL; i < parts->len; i++)
    {
      Part *part = &g_array_index (parts, Part, i);

      part->prefix = get_stem (part->name, g_hash_table_size (stems) < parts->len);
    }

  return parts;
}

static gboolean
have_same_names (const PlumbSamples *a, const PlumbSamples *b)
{
  if (a->series->len != b->series->len)
    return FALSE;

  for (guint i = 0; i < a->series->len; i++)
    if (!g_str_equal (plumb_samples_get (a, i)->name, plumb_samples_get (b, i)->name))
      return FALSE;

  return TRUE;
}

static void
place_rows (Part *parts, guint n_parts, PlumbSamples *joined)
{
  for (guint i = 1; i < n_parts; i++)
    if (!have_same_names (parts[0].samples, parts[i].samples))
      {
        plumb_samples_add_note (joined, _ ("The files have no times, and are joined row by row."));
        return;
      }

  for (guint i = 1; i < n_parts; i++)
    parts[i].shift_rows = parts[i - 1].shift_rows + parts[i - 1].last_seconds + 1;
}

/* Whether the two can be one series: where both have samples, those are the same. */
static gboolean
can_merge (const Member *first, const Member *second)
{
  const double *a = plumb_series_get_times (first->series);
  const double *b = plumb_series_get_times (second->series);
  gsize n_a = plumb_series_get_length (first->series);
  gsize n_b = plumb_series_get_length (second->series);
  gsize n_different = 0, i = 0, j = 0;

  if (first->series->unit != NULL && second->series->unit != NULL
      && !g_str_equal (first->series->unit, second->series->unit))
    return FALSE;
  if (first->part->shift_rows != second->part->shift_rows || n_a == 0 || n_b == 0
      || a[n_a - 1] < b[0] || b[n_b - 1] < a[0])
    return TRUE;

  while (i < n_a && j < n_b && n_different <= MAX_EDGE_SAMPLES)
    if (a[i] == b[j])
      {
        double x = plumb_series_get_values (first->series)[i++];
        double y = plumb_series_get_values (second->series)[j++];

        n_different += islessgreater (x, y);
      }
    else if (a[i] < b[j])
      n_different += a[i++] > b[0];
    else
      n_different += b[j++] > a[0];

  return n_different == 0
         || (n_different <= MAX_EDGE_SAMPLES && MIN (n_a, n_b) > MIN_EDGED_SAMPLES);
}

static gboolean
can_merge_all (const GArray *members)
{
  for (guint i = 0; i < members->len; i++)
    for (guint j = 0; j < i; j++)
      if (!can_merge (&g_array_index (members, Member, j), &g_array_index (members, Member, i)))
        return FALSE;

  return TRUE;
}

/* For each name, in order of appearance, the Members that have it. */
static GPtrArray *
group_by_name (Part *parts, guint n_parts)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < n_parts; i++)
    for (guint j = 0; j < parts[i].samples->series->len; j++)
      {
        Member member = { &parts[i], plumb_samples_get (parts[i].samples, j) };
        GArray *members = g_hash_table_lookup (by_name, member.series->name);

        if (members == NULL)
          {
            members = g_array_new (FALSE, FALSE, sizeof (Member));
            g_ptr_array_add (groups, members);
            g_hash_table_insert (by_name, member.series->name, members);
          }
        g_array_append_val (members, member);
      }

  return groups;
}

static gboolean
merge (const GArray *members,
       PlumbSeriesBuilder *builder,
       const PlumbMonitor *monitor,
       GError **error)
{
  for (guint i = 0; i < members->len; i++)
    {
      const Member *member = &g_array_index (members, Member, i);

      member->part->is_linked = TRUE;
      if (!plumb_series_builder_add_series (builder, member->series->name, member->series,
                                            member->part->shift_rows, monitor, error))
        return FALSE;
    }

  return TRUE;
}

static void
keep_apart (const GArray *members, gboolean with_prefix, PlumbSamples *joined)
{
  for (guint i = 0; i < members->len; i++)
    {
      const Member *member = &g_array_index (members, Member, i);
      const PlumbSeries *series = member->series;
      g_autofree char *name = NULL;

      if (plumb_name_is_anonymous (series->name))
        name = g_strdup (member->part->prefix);
      else if (with_prefix && member->part->prefix != NULL)
        name = g_strconcat (member->part->prefix, "/", series->name, NULL);

      plumb_samples_add (joined, name != NULL ? name : series->name, series->unit, series->kind,
                         series->times, series->values);
    }
}

/* Two files describe different sources if any shared metric differs between them. A constant metric
 * alone would make them look like one. */
static gboolean
is_one_history (const GArray *members, GHashTable *rivals)
{
  for (guint i = 0; i < members->len; i++)
    if (g_hash_table_contains (rivals, g_array_index (members, Member, i).part))
      return FALSE;

  return members->len > 1;
}

static gboolean
add_series (Part *parts, guint n_parts, PlumbReading *reading, GError **error)
{
  g_autoptr (GPtrArray) groups = group_by_name (parts, n_parts);
  g_autoptr (PlumbSeriesBuilder) builder = plumb_series_builder_new ();
  g_autoptr (GHashTable) rivals = g_hash_table_new (NULL, NULL);
  guint n_merged = 0, n_renamed = 0;

  for (guint i = 0; i < groups->len; i++)
    {
      const GArray *members = groups->pdata[i];

      if (!plumb_monitor_check (reading->monitor, error))
        return FALSE;
      if (!can_merge_all (members))
        for (guint j = 0; j < members->len; j++)
          g_hash_table_add (rivals, g_array_index (members, Member, j).part);
    }

  for (guint i = 0; i < groups->len; i++)
    {
      const GArray *members = groups->pdata[i];
      gboolean is_one = is_one_history (members, rivals);

      if (!is_one)
        keep_apart (members, members->len > 1, reading->samples);
      else if (!plumb_monitor_step (reading->monitor, _ ("Joining"), (double) i / groups->len,
                                    error)
               || !merge (members, builder, reading->monitor, error))
        return FALSE;

      n_merged += is_one;
      n_renamed += !is_one && members->len > 1 ? members->len : 0;
    }

  reading->options->repeats = PLUMB_REPEATS_LAST;
  if (!plumb_series_builder_finish (builder, reading, error))
    return FALSE;

  if (n_merged > 0)
    plumb_samples_add_note (reading->samples,
                            ngettext ("%u metric continues from one file to another.",
                                      "%u metrics continue from one file to another.", n_merged),
                            n_merged);
  if (n_renamed > 0)
    plumb_samples_add_note (reading->samples,
                            _ ("Metrics of the same name are told apart by their files’ names."));

  return TRUE;
}

static gboolean
overlap (const Part *a, const Part *b)
{
  return a->first_seconds <= b->last_seconds && b->first_seconds <= a->last_seconds;
}

/* How far @part lies after @other, if a wrong zone could explain that; else 0. */
static double
guess_zone_shift (const Part *part, const Part *other)
{
  double shift = (part->first_seconds + part->last_seconds) / 2
                 - (other->first_seconds + other->last_seconds) / 2;

  return fabs (shift) <= MAX_ZONE_SECONDS ? round (shift / ZONE_STEP_SECONDS) * ZONE_STEP_SECONDS
                                          : 0;
}

static gboolean
fail_apart (const Part *part, const Part *other, GError **error)
{
  g_autofree char *from = plumb_format_time (part->first_seconds);
  g_autofree char *to = plumb_format_time (part->last_seconds);
  g_autofree char *other_from = plumb_format_time (other->first_seconds);
  g_autofree char *other_to = plumb_format_time (other->last_seconds);
  double shift = guess_zone_shift (part, other);
  g_autofree char *amount = plumb_format_duration (fabs (shift));
  g_autofree char *advice = NULL;

  if (shift != 0)
    advice = g_strdup_printf (_ ("They are about %s apart, so a time zone is probably wrong; "
                                 "give each file its own"),
                              amount);

  g_set_error (error, PLUMB_ERROR, shift != 0 ? PLUMB_ERROR_AMBIGUOUS : PLUMB_ERROR_INVALID,
               _ ("%s (%s to %s) and %s (%s to %s) do not overlap in time. %s"), part->name, from,
               to, other->name, other_from, other_to,
               advice != NULL ? advice : _ ("Export the same period from both"));

  return shift != 0 && plumb_error_add_option (error, "zone", NULL);
}

/* Exports of one period that both start and end the same number of hours apart. */
static void
warn_of_shift (const Part *part, const Part *other, PlumbSamples *joined)
{
  double shift = guess_zone_shift (part, other);
  g_autofree char *amount = plumb_format_duration (fabs (shift));

  if (shift != 0
      && fabs (part->first_seconds - other->first_seconds - shift) < ZONE_STEP_SECONDS / 6
      && fabs (part->last_seconds - other->last_seconds - shift) < ZONE_STEP_SECONDS / 6)
    {
      plumb_samples_add_note (
          joined,
          _ ("%s and %s start and end %s apart. If they show the same period, a "
             "time zone is wrong."),
          other->name, part->name, amount);
      joined->doubted_option = "zone";
    }
}

static gboolean
check_overlap (const Part *parts, guint n_parts, PlumbSamples *joined, GError **error)
{
  for (guint i = 0; i < n_parts; i++)
    {
      gboolean has_company = parts[i].is_linked;

      for (guint j = 0; j < n_parts && !has_company; j++)
        has_company = j != i && overlap (&parts[i], &parts[j]);

      if (!has_company)
        return fail_apart (&parts[i], &parts[i == 0], error);
      if (i > 0 && !parts[i].is_linked)
        warn_of_shift (&parts[i], &parts[0], joined);
    }

  return TRUE;
}

static gboolean
has_note (const PlumbSamples *samples, const char *note)
{
  return g_ptr_array_find_with_equal_func (samples->notes, note, g_str_equal, NULL);
}

/* What holds for every file is said once. */
static void
add_note (const Part *parts,
          guint n_parts,
          const Part *part,
          const char *note,
          PlumbSamples *joined)
{
  gboolean is_general = TRUE;

  for (guint i = 0; i < n_parts && is_general; i++)
    is_general = has_note (parts[i].samples, note);

  if (!is_general && part->prefix != NULL)
    plumb_samples_add_note (joined, "%s: %s", part->prefix, note);
  else if (!has_note (joined, note))
    plumb_samples_add_note (joined, "%s", note);
}

static gboolean
add_sources (const Part *parts, guint n_parts, PlumbSamples *joined, GError **error)
{
  for (guint i = 0; i < n_parts; i++)
    {
      const PlumbSamples *samples = parts[i].samples;

      if (samples->has_clock != joined->has_clock)
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("%s has no times, so it cannot be joined with %s"),
                       parts[samples->has_clock ? 0 : i].name,
                       parts[samples->has_clock ? i : 0].name);
          return FALSE;
        }

      for (guint j = 0; j < samples->sources->len; j++)
        g_ptr_array_add (joined->sources, g_strdup (samples->sources->pdata[j]));
      for (guint j = 0; j < samples->notes->len; j++)
        add_note (parts, n_parts, &parts[i], samples->notes->pdata[j], joined);
    }

  return TRUE;
}

static GPtrArray *
make_sequels (const PlumbSamples *base, const GPtrArray *files)
{
  GPtrArray *sequels = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_samples_unref);

  for (guint i = 0; i < files->len; i++)
    {
      const PlumbSamples *file = files->pdata[i];
      g_autofree char *stem = get_stem (file->sources->pdata[0], FALSE);

      g_ptr_array_add (sequels, plumb_sequel_new (base, file, stem));
    }

  return sequels;
}

PlumbSamples *
plumb_join (const PlumbSamples *base,
            const GPtrArray *parts,
            const PlumbMonitor *monitor,
            GError **error)
{
  g_autoptr (PlumbReading) reading = NULL;
  g_autoptr (PlumbNames) names = NULL;
  g_autoptr (GPtrArray) sequels = NULL;
  g_autoptr (GArray) described = NULL;
  PlumbSamples *joined;
  Part *all;

  g_return_val_if_fail (parts->len > 0, NULL);

  if (base == NULL && parts->len == 1)
    return plumb_samples_ref (parts->pdata[0]);

  if (base != NULL)
    parts = sequels = make_sequels (base, parts);

  described = describe_parts (base, parts);
  all = &g_array_index (described, Part, 0);
  reading = plumb_reading_new (NULL, "");
  reading->monitor = monitor;
  joined = reading->samples;
  joined->has_clock = all->samples->has_clock;
  for (guint i = 0; i < described->len && joined->zone == NULL; i++)
    joined->zone = all[i].samples->zone;

  if (!add_sources (all, described->len, joined, error))
    return NULL;
  if (!joined->has_clock)
    place_rows (all, described->len, joined);

  if (!add_series (all, described->len, reading, error)
      || (joined->has_clock && !check_overlap (all, described->len, joined, error)))
    return NULL;

  names = plumb_names_new ();
  for (guint i = 0; i < joined->series->len; i++)
    {
      PlumbSeries *series = &g_array_index (joined->series, PlumbSeries, i);

      series->name = plumb_names_claim (names, series->name);
    }

  return plumb_samples_ref (joined);
}
