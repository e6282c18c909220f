/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/causes/plumb-job-times.h"

#include "jobs/logs/plumb-seconds.h"
#include "stats/plumb-quantile.h"

#define LONG_SHARE 0.9

typedef struct
{
  char *name;
  guint32 site;
  GArray *seconds;
} Place;

/* Collects durations by queue or by node group. */
typedef struct
{
  const PlumbJobs *jobs;
  char *(*name_place) (const char *value);
  GHashTable *places; /* From the site's value and the name to a Place. */
  Place **latest;     /* By value. */
} Sorter;

static void
free_place (gpointer data)
{
  Place *self = data;

  g_free (self->name);
  g_array_unref (self->seconds);
  g_free (self);
}

static Sorter
make_sorter (const PlumbJobs *jobs, char *(*name_place) (const char *value))
{
  return (Sorter){ jobs, name_place,
                   g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_place),
                   g_new0 (Place *, plumb_interner_get_length (jobs->values)) };
}

static Place *
find_place (Sorter *self, guint32 site, guint32 value)
{
  g_autofree char *name = self->name_place (plumb_jobs_get_value (self->jobs, value));
  g_autofree char *key = g_strdup_printf ("%u %s", site, name);
  Place *place = g_hash_table_lookup (self->places, key);

  if (place == NULL)
    {
      place = g_new (Place, 1);
      *place =
          (Place){ g_steal_pointer (&name), site, g_array_new (FALSE, FALSE, sizeof (double)) };
      g_hash_table_insert (self->places, g_steal_pointer (&key), place);
    }

  return place;
}

static GArray *
get_seconds (Sorter *self, guint32 site, guint32 value)
{
  if (self->latest[value] == NULL || self->latest[value]->site != site)
    self->latest[value] = find_place (self, site, value);

  return self->latest[value]->seconds;
}

static void
clear_durations (gpointer data)
{
  PlumbDurations *self = data;

  g_free (self->name);
  g_free (self->site);
}

static int
compare_durations (gconstpointer a, gconstpointer b)
{
  const PlumbDurations *left = a, *right = b;

  if (left->count != right->count)
    return left->count > right->count ? -1 : 1;
  return strcmp (left->site, right->site) != 0 ? strcmp (left->site, right->site)
                                               : strcmp (left->name, right->name);
}

/* Frees the members of @self. */
static GArray *
finish_sorter (Sorter *self)
{
  GArray *stays = g_array_new (FALSE, FALSE, sizeof (PlumbDurations));
  GHashTableIter iter;
  Place *place;

  g_array_set_clear_func (stays, clear_durations);
  g_hash_table_iter_init (&iter, self->places);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &place))
    if (place->seconds->len > 0)
      {
        PlumbDurations stay = { g_steal_pointer (&place->name),
                                g_strdup (plumb_jobs_get_value (self->jobs, place->site)),
                                place->seconds->len };

        stay.median_seconds = plumb_seconds_get_median (place->seconds);
        stay.long_seconds =
            plumb_quantile_in_place ((double *) place->seconds->data, stay.count, LONG_SHARE);
        g_array_append_val (stays, stay);
      }

  g_array_sort (stays, compare_durations);
  g_hash_table_unref (self->places);
  g_free (self->latest);
  return stays;
}

PlumbJobTimes *
plumb_job_times_measure (const PlumbJobs *jobs,
                         const PlumbPathOptions *options,
                         const PlumbMonitor *monitor,
                         GError **error)
{
  g_autofree guint8 *selected = plumb_jobs_select (jobs, options, error);
  g_autoptr (PlumbJobTimes) self = NULL;
  Sorter queues, node_groups;

  if (selected == NULL)
    return NULL;

  queues = make_sorter (jobs, g_strdup);
  node_groups = make_sorter (jobs, plumb_node_get_group);
  for (guint32 i = 0; i < jobs->attempts->len && !plumb_monitor_poll (monitor, i); i++)
    {
      const PlumbAttempt *attempt = plumb_jobs_get_attempt (jobs, i);

      if (selected[attempt->job] && attempt->is_first && attempt->is_start_logged)
        plumb_seconds_add (get_seconds (&queues, attempt->site, attempt->queue),
                           attempt->queue_time, attempt->start_time);
      if (selected[attempt->job] && attempt->node != 0)
        plumb_seconds_add (get_seconds (&node_groups, attempt->site, attempt->node),
                           attempt->start_time, attempt->end_time);
    }

  self = g_atomic_rc_box_new (PlumbJobTimes);
  *self = (PlumbJobTimes){ finish_sorter (&queues), finish_sorter (&node_groups) };

  return plumb_monitor_check (monitor, error) ? g_steal_pointer (&self) : NULL;
}

PlumbJobTimes *
plumb_job_times_ref (const PlumbJobTimes *self)
{
  return g_atomic_rc_box_acquire ((PlumbJobTimes *) self);
}

static void
clear_times (gpointer data)
{
  PlumbJobTimes *self = data;

  g_array_unref (self->waits);
  g_array_unref (self->runs);
}

void
plumb_job_times_unref (PlumbJobTimes *self)
{
  g_atomic_rc_box_release_full (self, clear_times);
}
