/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each row is the exact mean over the step up to its time. An interval adds its two ragged ends to
 * their rows, and the rows between to a running sum, so a long job costs no more than a short one.
 * Takes O(bookings + their nodes + rows × queues) time. */

#include "config.h"

#include "metrics/cluster/plumb-cluster-samples.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-format.h"
#include "metrics/cluster/plumb-log-cover.h"
#include "metrics/cluster/plumb-placement.h"
#include "metrics/series/plumb-labels.h"

#define HOUR_SECONDS 3600
#define ENOUGH_ROWS 200
#define MAX_QUEUES 32
#define MIN_KNOWN_SHARE 0.9
#define QUEUE_LABEL "queue"

const char *const plumb_cluster_metric_names[] = {
  "jobs_submitted_per_hour",
  "cores_in_use",
  "nodes_in_use",
  "gpus_in_use",
  "jobs_running",
  "jobs_waiting",
  "wait_time",
};

static const char *const units[PLUMB_N_CLUSTER_METRICS] = {
  [PLUMB_CLUSTER_CORES] = "cores",
  [PLUMB_CLUSTER_WAIT] = "s",
};

static const double steps_seconds[] = { HOUR_SECONDS, 900, 300, 60, 10, 1 };

typedef struct
{
  double start_seconds, step_seconds; /* The start is that of the first row's step. */
  guint n_rows;
} Grid;

/* What one row holds of one metric, in amounts times seconds. */
typedef struct
{
  double own;
  double change; /* Of what lasts through this row and the following ones. */
} Cell;

/* The sums of the whole cluster, or of one queue. */
typedef struct
{
  Cell *cells[PLUMB_N_CLUSTER_METRICS];
  double *n_starts;
  double *busy_until; /* For each node. */
} Tally;

/* How many of the bookings within the rows lack something. */
typedef struct
{
  guint n_bookings, n_unqueued;
  guint n_started, n_untimed, n_coreless, n_unplaced;
  gboolean has_gpus;
} Lacks;

static Grid
choose_grid (const GArray *periods)
{
  const double from = g_array_index (periods, PlumbPeriod, 0).from_seconds;
  const double to = g_array_index (periods, PlumbPeriod, periods->len - 1).to_seconds;
  gsize choice = 0;
  double step;

  while (choice + 1 < G_N_ELEMENTS (steps_seconds)
         && to - from < ENOUGH_ROWS * steps_seconds[choice])
    choice++;
  step = steps_seconds[choice];

  return (Grid){ ceil (from / step) * step, step,
                 (guint) fmax (floor (to / step) - ceil (from / step), 0) };
}

static Tally
start_tally (const Grid *grid, guint n_nodes)
{
  Tally tally = { .n_starts = g_new0 (double, grid->n_rows),
                  .busy_until = g_new (double, n_nodes) };

  for (guint i = 0; i < PLUMB_N_CLUSTER_METRICS; i++)
    tally.cells[i] = g_new0 (Cell, grid->n_rows + 1);
  for (guint node = 0; node < n_nodes; node++)
    tally.busy_until[node] = -INFINITY;

  return tally;
}

static void
clear_tally (Tally *self)
{
  for (guint i = 0; i < PLUMB_N_CLUSTER_METRICS; i++)
    g_free (self->cells[i]);
  g_free (self->n_starts);
  g_free (self->busy_until);
}

static void
add_interval (Cell *cells, const Grid *grid, double from, double to, double amount)
{
  const double step = grid->step_seconds, end = grid->n_rows * step;
  const double bounds[] = { CLAMP (from - grid->start_seconds, 0, end),
                            CLAMP (to - grid->start_seconds, 0, end) };

  for (guint i = 0; i < 2 && bounds[0] < bounds[1]; i++)
    {
      const guint row = (guint) (bounds[i] / step);
      const double signed_amount = i == 0 ? amount : -amount;

      cells[row].own -= signed_amount * (bounds[i] - row * step);
      cells[row].change += signed_amount * step;
    }
}

static gboolean
find_row (const Grid *grid, double time, guint *row)
{
  const double position = (time - grid->start_seconds) / grid->step_seconds;
  const gboolean is_inside = position >= 0 && position < grid->n_rows;

  *row = is_inside ? (guint) position : 0;

  return is_inside;
}

/* The bookings come by their start, so a node's busy time grows only at its end. */
static void
add_booking (Tally *self,
             const Grid *grid,
             const PlumbPlacement *placement,
             const PlumbBooking *booking)
{
  guint row;

  if (!booking->is_repeat && find_row (grid, booking->queued, &row))
    self->cells[PLUMB_CLUSTER_SUBMITTED][row].own += HOUR_SECONDS;
  if (!isnan (booking->started))
    add_interval (self->cells[PLUMB_CLUSTER_WAITING], grid, booking->queued,
                  isinf (booking->started) ? booking->ended : booking->started, 1);
  if (booking->queued <= booking->started && find_row (grid, booking->started, &row))
    {
      self->cells[PLUMB_CLUSTER_WAIT][row].own += booking->started - booking->queued;
      self->n_starts[row]++;
    }
  if (!plumb_booking_has_run (booking))
    return;

  add_interval (self->cells[PLUMB_CLUSTER_RUNNING], grid, booking->started, booking->ended, 1);
  add_interval (self->cells[PLUMB_CLUSTER_CORES], grid, booking->started, booking->ended,
                plumb_booking_get_cores (booking));
  add_interval (self->cells[PLUMB_CLUSTER_GPUS], grid, booking->started, booking->ended,
                booking->gpus);
  for (guint i = 0; i < plumb_placement_count (placement, booking); i++)
    {
      double *until = &self->busy_until[plumb_placement_get (placement, booking, i)];

      add_interval (self->cells[PLUMB_CLUSTER_NODES], grid, MAX (booking->started, *until),
                    booking->ended, 1);
      *until = MAX (*until, booking->ended);
    }
}

static Lacks
count_lacks (const PlumbLedger *ledger, const Grid *grid, const PlumbPlacement *placement)
{
  const double end = grid->start_seconds + grid->n_rows * grid->step_seconds;
  Lacks lacks = { 0 };

  for (const PlumbBooking *booking = ledger->all; booking < ledger->all + ledger->length; booking++)
    {
      const gboolean has_run = plumb_booking_has_run (booking);

      if (booking->ended < grid->start_seconds || plumb_booking_get_arrival (booking) > end)
        continue;

      lacks.n_bookings++;
      lacks.n_unqueued += isnan (booking->queued);
      lacks.n_started += booking->started != INFINITY;
      lacks.n_untimed += booking->started != INFINITY && !has_run;
      lacks.n_coreless += has_run && booking->cores == 0;
      lacks.n_unplaced += has_run && plumb_placement_count (placement, booking) == 0;
      lacks.has_gpus |= has_run && booking->gpus > 0;
    }

  return lacks;
}

static gboolean
is_known (const Lacks *lacks, PlumbClusterMetric metric)
{
  const double tolerated = (1 - MIN_KNOWN_SHARE) * lacks->n_started;
  const gboolean has_runs = lacks->n_untimed < tolerated;
  const gboolean has_arrivals = lacks->n_unqueued < (1 - MIN_KNOWN_SHARE) * lacks->n_bookings;

  switch (metric)
    {
    case PLUMB_CLUSTER_SUBMITTED:
      return has_arrivals;
    case PLUMB_CLUSTER_WAITING:
    case PLUMB_CLUSTER_WAIT:
      return has_arrivals && has_runs;
    case PLUMB_CLUSTER_NODES:
      return has_runs && lacks->n_unplaced < tolerated;
    case PLUMB_CLUSTER_GPUS:
      return has_runs && lacks->has_gpus;
    default:
      return has_runs;
    }
}

static GBytes *
finish_values (const Tally *tally,
               PlumbClusterMetric metric,
               const Grid *grid,
               const GArray *periods)
{
  const PlumbPeriod *period = &g_array_index (periods, PlumbPeriod, 0);
  double *values = g_new (double, grid->n_rows), lasting = 0;

  for (guint row = 0; row < grid->n_rows; row++)
    {
      const double from = grid->start_seconds + row * grid->step_seconds;
      const double divisor =
          metric == PLUMB_CLUSTER_WAIT ? tally->n_starts[row] : grid->step_seconds;

      while (from + grid->step_seconds > period->to_seconds
             && period < &g_array_index (periods, PlumbPeriod, periods->len - 1))
        period++;
      lasting += tally->cells[metric][row].change;
      values[row] = from >= period->from_seconds && divisor > 0
                        ? fmax (lasting + tally->cells[metric][row].own, 0) / divisor
                        : NAN;
    }

  return g_bytes_new_take (values, grid->n_rows * sizeof (double));
}

static GBytes *
list_times (const Grid *grid)
{
  double *times = g_new (double, grid->n_rows);

  for (guint row = 0; row < grid->n_rows; row++)
    times[row] = grid->start_seconds + (row + 1) * grid->step_seconds;

  return g_bytes_new_take (times, grid->n_rows * sizeof (double));
}

static int
compare_counts (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const guint *counts = user_data;
  const guint first = counts[*(const guint *) a], second = counts[*(const guint *) b];

  return (first < second) - (first > second);
}

/* The named queues that have jobs, the busiest first. */
static GArray *
list_queues (const PlumbLedger *ledger)
{
  g_autofree guint *counts = g_new0 (guint, ledger->queues->len);
  GArray *queues = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < ledger->length; i++)
    counts[ledger->all[i].queue]++;
  for (guint queue = 0; queue < ledger->queues->len; queue++)
    if (counts[queue] > 0 && *(const char *) ledger->queues->pdata[queue] != '\0')
      g_array_append_val (queues, queue);
  g_array_sort_with_data (queues, compare_counts, counts);

  return queues;
}

static void
add_notes (PlumbSamples *samples, const PlumbLogCover *cover, const Lacks *lacks, guint n_queues)
{
  g_autofree char *stay = plumb_format_duration (cover->stay_seconds);

  if (cover->is_short)
    /* Translators: %s is a duration, such as “7 d”. */
    plumb_samples_add_note (samples,
                            _ ("Jobs stay for up to %s, which is too long for this log to show all "
                               "of them. The cluster’s real load may have been higher."),
                            stay);
  if (lacks->n_untimed > 0)
    plumb_samples_add_note (samples,
                            ngettext ("The log does not say when %u job ran.",
                                      "The log does not say when %u jobs ran.", lacks->n_untimed),
                            lacks->n_untimed);
  if (lacks->n_coreless > 0)
    plumb_samples_add_note (
        samples,
        ngettext ("The log names no cores for %u job, which counts as one core.",
                  "The log names no cores for %u jobs, which count as one core each.",
                  lacks->n_coreless),
        lacks->n_coreless);
  if (n_queues > MAX_QUEUES)
    plumb_samples_add_note (samples, _ ("Only the %d busiest queues have metrics of their own."),
                            MAX_QUEUES);
}

/* The first tally is that of the whole, and the others those of the @queues in turn. */
static GArray *
tally_ledger (const PlumbLedger *ledger,
              const Grid *grid,
              const PlumbPlacement *placement,
              const GArray *queues,
              const PlumbMonitor *monitor)
{
  GArray *tallies = g_array_new (FALSE, FALSE, sizeof (Tally));
  g_autofree guint *tally_of_queue = g_new0 (guint, ledger->queues->len);
  const guint n_own = queues->len > 1 ? MIN (queues->len, MAX_QUEUES) : 0;
  Tally *all;

  g_array_set_clear_func (tallies, (GDestroyNotify) clear_tally);
  all = (Tally *) g_array_set_size (tallies, 1 + n_own)->data;
  for (guint i = 0; i <= n_own; i++)
    all[i] = start_tally (grid, placement->n_nodes);
  for (guint i = 0; i < n_own; i++)
    tally_of_queue[g_array_index (queues, guint, i)] = 1 + i;

  for (guint i = 0; i < ledger->length && !plumb_monitor_poll (monitor, i); i++)
    {
      const guint own = tally_of_queue[ledger->all[i].queue];

      add_booking (all, grid, placement, &ledger->all[i]);
      if (own > 0)
        add_booking (&all[own], grid, placement, &ledger->all[i]);
    }

  return tallies;
}

static void
add_series (PlumbSamples *samples,
            const PlumbLedger *ledger,
            const PlumbLogCover *cover,
            const Grid *grid,
            const PlumbMonitor *monitor)
{
  g_autoptr (PlumbPlacement) placement = plumb_placement_new (ledger);
  g_autoptr (GArray) queues = list_queues (ledger);
  g_autoptr (GArray) tallies = tally_ledger (ledger, grid, placement, queues, monitor);
  g_autoptr (GBytes) times = list_times (grid);
  const Lacks lacks = count_lacks (ledger, grid, placement);

  for (guint i = 0; i < tallies->len; i++)
    for (PlumbClusterMetric metric = 0; metric < PLUMB_N_CLUSTER_METRICS; metric++)
      {
        g_autoptr (GString) name = g_string_new (plumb_cluster_metric_names[metric]);
        g_autoptr (GBytes) values =
            finish_values (&g_array_index (tallies, Tally, i), metric, grid, cover->periods);

        if (i > 0)
          plumb_labels_append (name, QUEUE_LABEL,
                               ledger->queues->pdata[g_array_index (queues, guint, i - 1)]);
        if (is_known (&lacks, metric))
          plumb_samples_add (samples, name->str, units[metric], PLUMB_KIND_GAUGE, times, values);
      }

  add_notes (samples, cover, &lacks, queues->len);
}

PlumbSamples *
plumb_cluster_samples_new (const PlumbLedger *ledger, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbSamples) samples = plumb_samples_new (TRUE);
  g_auto (PlumbLogCover) cover = { 0 };
  Grid grid = { 0 };

  plumb_log_cover_init (&cover, ledger);
  if (cover.periods->len > 0)
    grid = choose_grid (cover.periods);
  if (grid.n_rows < 2)
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                           _ ("The log is too short to show a cluster’s load: it must go on from "
                              "the end of one job to the submission of later ones"));
      return NULL;
    }

  add_series (samples, ledger, &cover, &grid, monitor);
  if (samples->series->len == 0)
    {
      g_set_error_literal (
          error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
          _ ("The log does not say when most jobs were submitted or when they ran"));
      return NULL;
    }

  return plumb_monitor_check (monitor, error) ? g_steal_pointer (&samples) : NULL;
}

gboolean
plumb_cluster_has_metric (const char *name)
{
  for (guint i = 0; i < PLUMB_N_CLUSTER_METRICS; i++)
    if (g_str_has_prefix (name, plumb_cluster_metric_names[i]))
      {
        const char *rest = name + strlen (plumb_cluster_metric_names[i]);

        return *rest == '\0' || g_str_has_prefix (rest, "{" QUEUE_LABEL "=");
      }

  return FALSE;
}
