/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/reading/plumb-series-builder.h"

#include <math.h>
#include <xxhash.h>

#include "metrics/import/reading/plumb-timeline.h"

typedef struct
{
  char *name;
  char *unit;
  PlumbKind kind;
  guint times_owner; /* The series whose times this one shares, or itself if it has its own. */
  double *times;     /* NULL while they are borrowed. */
  double *values;
  gsize length, capacity;
  GBytes *finished_times; /* If they needed no sorting. */
} Draft;

struct _PlumbSeriesBuilder
{
  GArray *drafts;
  GHashTable *number_by_name;
  guint latest; /* The series that was last added to. */
};

static Draft *
get_draft (const PlumbSeriesBuilder *self, guint series)
{
  return &g_array_index (self->drafts, Draft, series);
}

static void
clear_draft (Draft *draft)
{
  g_free (draft->name);
  g_free (draft->unit);
  g_free (draft->times);
  g_free (draft->values);
  g_clear_pointer (&draft->finished_times, g_bytes_unref);
}

PlumbSeriesBuilder *
plumb_series_builder_new (void)
{
  PlumbSeriesBuilder *self = g_new0 (PlumbSeriesBuilder, 1);

  self->drafts = g_array_new (FALSE, FALSE, sizeof (Draft));
  g_array_set_clear_func (self->drafts, (GDestroyNotify) clear_draft);
  self->number_by_name = g_hash_table_new (g_str_hash, g_str_equal);

  return self;
}

void
plumb_series_builder_free (PlumbSeriesBuilder *self)
{
  g_hash_table_unref (self->number_by_name);
  g_array_unref (self->drafts);
  g_free (self);
}

guint
plumb_series_builder_declare (PlumbSeriesBuilder *self,
                              const char *name,
                              const char *unit,
                              PlumbKind kind)
{
  gpointer number;
  Draft draft;

  if (g_hash_table_lookup_extended (self->number_by_name, name, NULL, &number))
    return GPOINTER_TO_UINT (number);

  draft = (Draft){ g_strdup (name), g_strdup (unit), kind, .times_owner = self->drafts->len };
  g_hash_table_insert (self->number_by_name, draft.name, GUINT_TO_POINTER (self->drafts->len));
  g_array_append_val (self->drafts, draft);

  return self->drafts->len - 1;
}

const char *
plumb_series_builder_get_unit (const PlumbSeriesBuilder *self, guint series)
{
  return get_draft (self, series)->unit;
}

static void
grow (PlumbSeriesBuilder *self, Draft *draft)
{
  if (draft->length == 0 && get_draft (self, self->latest)->length > 0)
    draft->times_owner = get_draft (self, self->latest)->times_owner;

  draft->capacity = MAX (4, 2 * draft->capacity);
  draft->values = g_renew (double, draft->values, draft->capacity);
  if (get_draft (self, draft->times_owner) == draft)
    draft->times = g_renew (double, draft->times, draft->capacity);
}

static void
stop_borrowing (Draft *draft, const Draft *times_owner, guint series)
{
  draft->times_owner = series;
  draft->times = g_new (double, draft->capacity);
  if (draft->length > 0)
    memcpy (draft->times, times_owner->times, draft->length * sizeof (double));
}

/* Most sources write many series at each time, so one array of times serves them all. */
static inline void
add (PlumbSeriesBuilder *self, guint series, double seconds, double value)
{
  Draft *draft = get_draft (self, series);
  const Draft *times_owner;

  if (G_UNLIKELY (draft->length == draft->capacity))
    grow (self, draft);

  times_owner = get_draft (self, draft->times_owner);
  if (G_UNLIKELY (times_owner != draft
                  && (times_owner->length <= draft->length
                      || times_owner->times[draft->length] != seconds)))
    stop_borrowing (draft, times_owner, series);
  if (draft->times != NULL)
    draft->times[draft->length] = seconds;

  draft->values[draft->length++] = isfinite (value) ? value : NAN;
  self->latest = series;
}

void
plumb_series_builder_add (PlumbSeriesBuilder *self, guint series, double seconds, double value)
{
  g_return_if_fail (series < self->drafts->len);

  if (isfinite (seconds))
    add (self, series, seconds, value);
}

void
plumb_series_builder_add_row (PlumbSeriesBuilder *self,
                              const guint *series,
                              guint n_series,
                              double seconds,
                              const double *values)
{
  if (!isfinite (seconds))
    return;

  for (guint i = 0; i < n_series; i++)
    if (series[i] != PLUMB_NO_SERIES)
      add (self, series[i], seconds, values[i]);
}

gboolean
plumb_series_builder_add_series (PlumbSeriesBuilder *self,
                                 const char *name,
                                 const PlumbSeries *series,
                                 double shift_seconds,
                                 const PlumbMonitor *monitor,
                                 GError **error)
{
  guint number = plumb_series_builder_declare (self, name, series->unit, series->kind);
  const double *times = plumb_series_get_times (series), *values = plumb_series_get_values (series);
  gsize length = plumb_series_get_length (series);

  for (gsize i = 0; i < length && !plumb_monitor_poll (monitor, i); i++)
    add (self, number, times[i] + shift_seconds, values[i]);

  return plumb_monitor_check (monitor, error);
}

static gboolean
has_value (const Draft *draft)
{
  for (gsize i = 0; i < draft->length; i++)
    if (!isnan (draft->values[i]))
      return TRUE;

  return FALSE;
}

static guint
hash_times (gconstpointer times)
{
  gsize size;
  gconstpointer data = g_bytes_get_data ((GBytes *) times, &size);

  return (guint) XXH3_64bits (data, size);
}

static GBytes *
share_times (PlumbTimeline *timeline, GHashTable *known_times)
{
  g_autoptr (GBytes) times =
      g_bytes_new_take (g_steal_pointer (&timeline->times), timeline->n_times * sizeof (double));
  GBytes *known = g_hash_table_lookup (known_times, times);

  if (known == NULL)
    g_hash_table_add (known_times, times);

  return g_bytes_ref (known != NULL ? known : times);
}

static void
hand_over (Draft *draft, GBytes *times, PlumbReading *reading)
{
  gsize size = g_bytes_get_size (times);
  g_autoptr (GBytes) values =
      g_bytes_new_take (g_realloc (g_steal_pointer (&draft->values), size), size);

  plumb_samples_add (reading->samples, draft->name, draft->unit, draft->kind, times, values);
}

static gboolean
finish_draft (Draft *draft,
              Draft *times_owner,
              GHashTable *known_times,
              PlumbReading *reading,
              gsize *n_conflicts,
              GError **error)
{
  g_autoptr (PlumbTimeline) timeline = NULL;
  g_autoptr (GBytes) times = NULL;
  gboolean is_in_order;
  double example = NAN;

  if (times_owner->finished_times != NULL && times_owner->length == draft->length)
    {
      hand_over (draft, times_owner->finished_times, reading);
      return TRUE;
    }

  timeline = plumb_timeline_new (times_owner->times, draft->length, reading->monitor, error);
  if (timeline == NULL)
    return FALSE;
  is_in_order = timeline->rows == NULL && timeline->n_times == draft->length;
  *n_conflicts = plumb_timeline_count_conflicts (timeline, draft->values, &example);
  if (!plumb_timeline_settle (timeline, reading, draft->name, *n_conflicts, example, error))
    return FALSE;

  if (!is_in_order)
    {
      g_autofree double *given = draft->values;

      draft->values = g_new (double, timeline->n_times);
      plumb_timeline_gather (timeline, reading->options->repeats, given, draft->values);
    }

  times = share_times (timeline, known_times);
  if (is_in_order && times_owner->length == draft->length)
    times_owner->finished_times = g_bytes_ref (times);
  hand_over (draft, times, reading);

  return TRUE;
}

gboolean
plumb_series_builder_finish (PlumbSeriesBuilder *self, PlumbReading *reading, GError **error)
{
  g_autoptr (GHashTable) known_times = g_hash_table_new (hash_times, g_bytes_equal);
  GTimeZone *zone = reading->named_zone != NULL ? reading->named_zone : reading->options->time.zone;
  gsize most_conflicts = 0;

  for (guint i = 0; zone != NULL && i < self->drafts->len; i++)
    if (get_draft (self, i)->times != NULL)
      plumb_time_mend_repeated_hour (zone, get_draft (self, i)->times, get_draft (self, i)->length);

  for (guint i = 0; i < self->drafts->len; i++)
    {
      Draft *draft = get_draft (self, i);
      gsize n_conflicts = 0;

      if (!plumb_monitor_check (reading->monitor, error))
        return FALSE;
      if (has_value (draft) && plumb_import_options_wants (reading->options, draft->name)
          && !finish_draft (draft, get_draft (self, draft->times_owner), known_times, reading,
                            &n_conflicts, error))
        return FALSE;

      most_conflicts = MAX (most_conflicts, n_conflicts);
    }

  plumb_timeline_add_note (reading, most_conflicts);

  return TRUE;
}
