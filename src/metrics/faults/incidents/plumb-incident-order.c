/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/incidents/plumb-incident-order.h"

static int
compare_peaks (gconstpointer a, gconstpointer b)
{
  double first = (*(const PlumbIncident *const *) a)->peak_score;
  double second = (*(const PlumbIncident *const *) b)->peak_score;

  return (first < second) - (first > second);
}

GPtrArray *
plumb_incidents_sort_worst_first (const GPtrArray *incidents)
{
  GPtrArray *sorted = g_ptr_array_sized_new (incidents->len);

  g_ptr_array_extend (sorted, (GPtrArray *) incidents, NULL, NULL);
  g_ptr_array_sort (sorted, compare_peaks);

  return sorted;
}
