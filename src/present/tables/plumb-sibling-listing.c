/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-sibling-listing.h"

#include <glib/gi18n.h>

#include "io/plumb-format.h"
#include "present/text/plumb-plan-words.h"
#include "present/text/plumb-service-words.h"

enum
{
  REPLICA,
  STATE,
  MEAN,
  PEAK,
};

static double
get_number (gconstpointer data, guint row, guint id)
{
  const PlumbMetric *metric = &((const PlumbOutline *) data)->table->metrics[row];

  return id == MEAN ? metric->mean : metric->max;
}

static PlumbCell
get_cell (gconstpointer data, guint row, guint id)
{
  const PlumbOutline *outline = data;
  const PlumbMetric *metric = &outline->table->metrics[row];

  if (id == REPLICA)
    return (PlumbCell){ g_strdup (metric->replica) };
  if (id == STATE)
    return (PlumbCell){ plumb_word_replica_state (outline, outline->node_of_metric[row]) };

  return (PlumbCell){ plumb_format_value (get_number (data, row, id), plumb_word_unit (metric)) };
}

static int
compare_nodes (gconstpointer a, gconstpointer b, gpointer outline)
{
  const guint *nodes = ((const PlumbOutline *) outline)->node_of_metric;

  return (int) nodes[*(const guint *) a] - (int) nodes[*(const guint *) b];
}

PlumbListing *
plumb_listing_of_siblings (PlumbOutline *outline, const GArray *metrics)
{
  static const PlumbListingSource source = { get_cell, get_number,
                                             (GDestroyNotify) plumb_outline_unref };
  const PlumbColumn columns[] = {
    { REPLICA, _ ("Replica"), "replica" },
    { STATE, C_ ("replica", "State"), "state" },
    { MEAN, _ ("Mean"), "mean", PLUMB_COLUMN_NUMBER },
    { PEAK, _ ("Peak"), "peak", PLUMB_COLUMN_NUMBER },
  };
  GArray *rows = g_array_append_vals (plumb_rows_new (0), metrics->data, metrics->len);

  g_array_sort_with_data (rows, compare_nodes, outline);

  return plumb_listing_new (&source, plumb_outline_ref (outline), columns, G_N_ELEMENTS (columns),
                            rows);
}
