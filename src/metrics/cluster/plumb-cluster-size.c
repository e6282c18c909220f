/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A node has the most cores that its jobs ever held at once, and at least as many as the median
 * node of its partition, since it may never have been full. Takes O(bookings × log bookings + their
 * nodes) time. */

#include "config.h"

#include "metrics/cluster/plumb-cluster-size.h"

#include "metrics/cluster/plumb-placement.h"
#include "stats/plumb-quantile.h"

#define NO_QUEUE G_MAXUINT

typedef struct
{
  PlumbRoom used, peak;
} Gauge;

static GPtrArray *
list_runs (const PlumbLedger *ledger, PlumbPeriod period)
{
  GPtrArray *runs = g_ptr_array_new ();

  for (const PlumbBooking *booking = ledger->all; booking < ledger->all + ledger->length; booking++)
    if (plumb_booking_has_run (booking)
        && booking->ended > MAX (period.from_seconds, booking->started)
        && plumb_booking_get_arrival (booking) < period.to_seconds)
      g_ptr_array_add (runs, (gpointer) booking);

  return runs;
}

static guint
find_root (guint *parents, guint queue)
{
  while (parents[queue] != queue)
    queue = parents[queue] = parents[parents[queue]];

  return queue;
}

/* Also writes a queue of each node. Queues that name no nodes count as sharing them. */
static void
find_partitions (PlumbClusterSize *self,
                 const GPtrArray *runs,
                 const PlumbPlacement *placement,
                 guint n_queues,
                 guint *queue_of_node)
{
  g_autofree guint *parents = g_new (guint, n_queues);
  g_autofree gboolean *is_placed = g_new0 (gboolean, n_queues);
  guint n_partitions = 0, unplaced = NO_QUEUE;

  for (guint queue = 0; queue < n_queues; queue++)
    parents[queue] = queue;
  for (guint node = 0; node < placement->n_nodes; node++)
    queue_of_node[node] = NO_QUEUE;

  for (guint i = 0; i < runs->len; i++)
    for (guint j = 0; j < plumb_placement_count (placement, runs->pdata[i]); j++)
      {
        const PlumbBooking *booking = runs->pdata[i];
        guint *other = &queue_of_node[plumb_placement_get (placement, booking, j)];

        *other = *other != NO_QUEUE ? *other : booking->queue;
        parents[find_root (parents, booking->queue)] = find_root (parents, *other);
        is_placed[booking->queue] = TRUE;
      }

  for (guint queue = 0; queue < n_queues; queue++)
    if (!is_placed[queue])
      parents[queue] = unplaced = MIN (unplaced, queue);

  for (guint queue = 0; queue < n_queues; queue++)
    if (parents[queue] == queue)
      self->partition_of_queue[queue] = n_partitions++ % PLUMB_MAX_PARTITIONS;
  for (guint queue = 0; queue < n_queues; queue++)
    self->partition_of_queue[queue] = self->partition_of_queue[find_root (parents, queue)];
  g_array_set_size (self->partitions, MIN (n_partitions, PLUMB_MAX_PARTITIONS));
}

static void
move_gauge (Gauge *self, const PlumbBooking *booking, double share)
{
  self->used.cores += share * plumb_booking_get_cores (booking);
  self->used.gpus += share * booking->gpus;
  self->peak.cores = MAX (self->peak.cores, self->used.cores);
  self->peak.gpus = MAX (self->peak.gpus, self->used.gpus);
}

static int
compare_ends (gconstpointer a, gconstpointer b)
{
  const double first = (*(const PlumbBooking *const *) a)->ended;
  const double second = (*(const PlumbBooking *const *) b)->ended;

  return (first > second) - (first < second);
}

static void
measure_peaks (const PlumbClusterSize *self,
               GPtrArray *runs,
               const PlumbPlacement *placement,
               Gauge *partitions,
               Gauge *nodes)
{
  g_autoptr (GPtrArray) by_end = g_ptr_array_copy (runs, NULL, NULL);

  g_ptr_array_sort (by_end, compare_ends);
  for (guint n_started = 0, n_ended = 0; n_started < runs->len;)
    {
      const PlumbBooking *starting = runs->pdata[n_started], *ending = by_end->pdata[n_ended];
      const gboolean is_end = ending->ended <= starting->started;
      const PlumbBooking *booking = is_end ? ending : starting;
      const guint n_nodes = plumb_placement_count (placement, booking);
      const double sign = is_end ? -1 : 1;

      move_gauge (&partitions[self->partition_of_queue[booking->queue]], booking, sign);
      for (guint i = 0; i < n_nodes; i++)
        move_gauge (&nodes[plumb_placement_get (placement, booking, i)], booking, sign / n_nodes);
      n_ended += is_end;
      n_started += !is_end;
    }
}

/* @nodes are those of one partition. */
static PlumbRoom
add_up_nodes (const GArray *nodes)
{
  g_autofree double *cores = g_new (double, nodes->len + 1);
  PlumbRoom sum = { 0 };
  double usual;

  for (guint i = 0; i < nodes->len; i++)
    cores[i] = round (g_array_index (nodes, PlumbRoom, i).cores);
  usual = plumb_quantile (cores, nodes->len, 0.5);

  for (guint i = 0; i < nodes->len; i++)
    {
      sum.cores += fmax (cores[i], usual);
      sum.gpus += round (g_array_index (nodes, PlumbRoom, i).gpus);
    }

  return sum;
}

PlumbClusterSize *
plumb_cluster_size_new (const PlumbLedger *ledger, PlumbPeriod period)
{
  PlumbClusterSize *self = g_new0 (PlumbClusterSize, 1);
  g_autoptr (PlumbPlacement) placement = plumb_placement_new (ledger);
  g_autoptr (GPtrArray) runs = list_runs (ledger, period);
  g_autofree guint *queue_of_node = g_new (guint, placement->n_nodes);
  g_autofree Gauge *nodes = g_new0 (Gauge, placement->n_nodes);
  Gauge gauges[PLUMB_MAX_PARTITIONS] = { 0 };

  self->partitions = g_array_new (FALSE, TRUE, sizeof (PlumbPartition));
  self->partition_of_queue = g_new0 (guint, ledger->queues->len);
  find_partitions (self, runs, placement, ledger->queues->len, queue_of_node);
  measure_peaks (self, runs, placement, gauges, nodes);

  for (guint i = 0; i < self->partitions->len; i++)
    {
      g_autoptr (GArray) own = g_array_new (FALSE, FALSE, sizeof (PlumbRoom));
      PlumbRoom size;

      for (guint node = 0; node < placement->n_nodes; node++)
        if (queue_of_node[node] != NO_QUEUE && self->partition_of_queue[queue_of_node[node]] == i)
          g_array_append_val (own, nodes[node].peak);

      size = add_up_nodes (own);
      size = (PlumbRoom){ fmax (size.cores, gauges[i].peak.cores),
                          fmax (size.gpus, gauges[i].peak.gpus) };
      g_array_index (self->partitions, PlumbPartition, i) =
          (PlumbPartition){ size, gauges[i].peak.cores, own->len };
      self->size.cores += size.cores;
      self->size.gpus += size.gpus;
      self->n_nodes += own->len;
    }

  return self;
}

void
plumb_cluster_size_free (PlumbClusterSize *self)
{
  g_array_unref (self->partitions);
  g_free (self->partition_of_queue);
  g_free (self);
}
