/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/flows/plumb-flow-traffic.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "project/logs/plumb-log-parts.h"
#include "project/plumb-metric-parts.h"

static void
copy_strings (GPtrArray *to, const GPtrArray *from)
{
  for (guint i = 0; i < from->len; i++)
    g_ptr_array_add (to, g_strdup (from->pdata[i]));
}

/* All of @samples, which may be NULL, but the series called @name. */
static PlumbSamples *
copy_others (const PlumbSamples *samples, const char *name)
{
  PlumbSamples *copy = plumb_samples_new (TRUE);

  if (samples == NULL)
    return copy;

  copy->zone = samples->zone;
  copy_strings (copy->sources, samples->sources);
  copy_strings (copy->notes, samples->notes);
  for (guint i = 0; i < samples->series->len; i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);

      if (!g_str_equal (series->name, name))
        plumb_samples_add (copy, series->name, series->unit, series->kind, series->times,
                           series->values);
    }

  return copy;
}

static void
add_rate (PlumbSamples *samples, const char *name, const PlumbTraffic *traffic)
{
  double *times = g_new (double, traffic->n_intervals);
  double *rates = g_new (double, traffic->n_intervals);
  g_autoptr (GBytes) time_bytes = NULL;
  g_autoptr (GBytes) rate_bytes = NULL;

  for (gsize i = 0; i < traffic->n_intervals; i++)
    {
      times[i] = plumb_traffic_get_end (traffic, i);
      rates[i] = traffic->counts[i] / traffic->interval;
    }

  time_bytes = g_bytes_new_take (times, traffic->n_intervals * sizeof *times);
  rate_bytes = g_bytes_new_take (rates, traffic->n_intervals * sizeof *rates);
  plumb_samples_add (samples, name, "/s", PLUMB_KIND_GAUGE, time_bytes, rate_bytes);
}

/* A metric from another period would only lengthen the table, and share no row with the others. */
static gboolean
shares_time (const PlumbSamples *samples, const PlumbTraffic *traffic)
{
  for (guint i = 0; samples->has_clock && i < samples->series->len; i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);
      const double *times = plumb_series_get_times (series);
      gsize length = plumb_series_get_length (series);

      if (length > 0 && times[0] <= plumb_traffic_get_end (traffic, traffic->n_intervals - 1)
          && times[length - 1] >= traffic->start)
        return TRUE;
    }

  return samples->series->len == 0;
}

char *
plumb_flows_add_traffic (PlumbProject *project,
                         const PlumbModel *model,
                         const GArray *edges,
                         GError **error)
{
  const PlumbTraces *traces = plumb_project_get (project, &plumb_part_traces);
  const PlumbSamples *samples = plumb_project_get (project, &plumb_part_samples);
  g_autoptr (PlumbTraffic) traffic = NULL;
  PlumbSamples *extended;
  char *name;

  g_return_val_if_fail (edges->len > 0, NULL);

  if (traces == NULL)
    {
      g_set_error_literal (
          error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
          _ ("A model does not say when jobs ran. Add the logs that it was learnt from"));
      return NULL;
    }

  traffic = plumb_model_count_traffic (model, traces, edges, 0, error);
  if (traffic == NULL)
    return NULL;

  if (samples != NULL && !shares_time (samples, traffic))
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                           _ ("The logs and the project’s metrics have no time in common"));
      return NULL;
    }

  name = plumb_model_dup_traffic_name (model, edges);
  extended = copy_others (samples, name);
  add_rate (extended, name, traffic);
  plumb_project_edit (project, _ ("Add Traffic as a Metric"), &plumb_part_samples, extended);

  return name;
}
