/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-flow-deviations.h"

#include <glib/gi18n.h>

#include "present/text/plumb-flow-words.h"

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const PlumbDeviation *left = a, *right = b;

  if (left->state != right->state)
    return left->state < right->state ? -1 : 1;

  return g_strcmp0 (left->symbol, right->symbol);
}

static int
compare_counts (gconstpointer a, gconstpointer b)
{
  const PlumbDeviation *left = a, *right = b;

  return (left->n_jobs < right->n_jobs) - (left->n_jobs > right->n_jobs);
}

/* Returns FALSE for a trace that the model accepts. */
static gboolean
get_deviation (const PlumbCheck *check, guint32 trace, PlumbDeviation *deviation)
{
  if (check->findings[trace].verdict == PLUMB_VERDICT_ACCEPTED)
    return FALSE;

  *deviation =
      (PlumbDeviation){ check->findings[trace].state, plumb_check_get_leaving_symbol (check, trace),
                        plumb_traces_get_distinct (check->traces, trace)->count };
  return TRUE;
}

GArray *
plumb_deviations_find (const PlumbCheck *check)
{
  GArray *deviations = g_array_new (FALSE, FALSE, sizeof (PlumbDeviation));
  PlumbDeviation deviation, *items;
  guint n_distinct = 0;

  for (guint32 trace = 0; trace < plumb_traces_get_n_distinct (check->traces); trace++)
    if (get_deviation (check, trace, &deviation))
      g_array_append_val (deviations, deviation);

  g_array_sort (deviations, compare_places);
  items = (PlumbDeviation *) deviations->data;
  for (guint i = 0; i < deviations->len; i++)
    if (n_distinct > 0 && compare_places (&items[n_distinct - 1], &items[i]) == 0)
      items[n_distinct - 1].n_jobs += items[i].n_jobs;
    else
      items[n_distinct++] = items[i];

  g_array_set_size (deviations, n_distinct);
  g_array_sort (deviations, compare_counts);
  return deviations;
}

GArray *
plumb_deviation_find_jobs (const PlumbDeviation *self, const PlumbCheck *check)
{
  GArray *jobs = g_array_new (FALSE, FALSE, sizeof (guint32));
  PlumbDeviation other;

  for (guint32 job = 0; job < plumb_traces_get_n_jobs (check->traces); job++)
    if (get_deviation (check, plumb_traces_get_job_trace (check->traces, job), &other)
        && compare_places (self, &other) == 0)
      g_array_append_val (jobs, job);

  return jobs;
}

char *
plumb_deviation_describe (const PlumbDeviation *self)
{
  return self->symbol != NULL ? plumb_flow_describe_symbol (self->symbol)
                              : g_strdup (_ ("Ends early"));
}
