/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Fits every metric directly on the given ones. Errors pile up along a chain of invariants and an
 * inverted fit is biased, so a plan's numbers come from here and not from its routes. Latencies
 * come second, since they need the fits of the resources that they wait for. */

#include "config.h"

#include "metrics/capacity/plan/plumb-fits.h"

#include <glib/gi18n.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/fit/plumb-filling.h"
#include "metrics/relations/fit/plumb-queue.h"
#include "metrics/relations/fit/plumb-stock.h"
#include "metrics/services/plumb-lifetime.h"

typedef struct
{
  const PlumbBasis *basis;
  const PlumbTable *table;
  const PlumbNetwork *network;
  const PlumbFit *earlier;
  PlumbFit *fits;
  const GArray *latencies;
  const GArray *utilisations;
  PlumbFitter fitters[PLUMB_MAX_THREADS];
} Job;

/* Why @metric is not to be fitted, or else that it is unrelated so far. */
static PlumbOutcome
prejudge (const Job *job, guint metric)
{
  const PlumbMetricStatus status = job->table->metrics[metric].status;

  if (plumb_basis_find_given (job->basis, metric) >= 0)
    return PLUMB_OUTCOME_GIVEN;
  if (plumb_lifetime_has_ended (job->table, metric))
    return PLUMB_OUTCOME_ENDED;
  if (status == PLUMB_METRIC_PASSING || status == PLUMB_METRIC_INGREDIENT)
    return PLUMB_OUTCOME_INDIRECT;
  if (status == PLUMB_METRIC_CONSTANT)
    return PLUMB_OUTCOME_CONSTANT;

  return status == PLUMB_METRIC_SPARSE ? PLUMB_OUTCOME_TOO_FEW : PLUMB_OUTCOME_UNRELATED;
}

/* The edits of @metric. They borrow their strings. */
static GArray *
list_edits (const Job *job, guint metric)
{
  const PlumbRelation *relation = job->earlier != NULL ? job->earlier[metric].relation : NULL;
  GArray *edits;

  if (relation == NULL)
    return plumb_network_list_shift_edits (job->network, job->table, metric);

  edits = g_array_new (FALSE, FALSE, sizeof (PlumbShiftEdit));
  if (plumb_relation_get_earlier (relation) != NULL)
    g_array_append_vals (edits, &(PlumbShiftEdit){ NULL, plumb_relation_get_start (relation) }, 1);

  return edits;
}

static void
fit_metric (gsize metric, guint worker, gpointer user_data)
{
  Job *job = user_data;
  PlumbFitter *fitter = &job->fitters[worker];
  PlumbFit *fit = &job->fits[metric];
  g_autoptr (GArray) edits = NULL;

  plumb_fit_init_empty (fit, &job->table->metrics[metric], prejudge (job, metric));
  if (fit->outcome != PLUMB_OUTCOME_UNRELATED
      || (job->earlier != NULL && job->earlier[metric].outcome != PLUMB_OUTCOME_FOLLOWS))
    return;

  fitter->edits = edits = list_edits (job, metric);
  plumb_fit_init (fit, fitter, metric);
  plumb_fit_try_stock (fit, fitter, metric);
  if (fit->outcome == PLUMB_OUTCOME_FOLLOWS)
    return;

  fit->drift = plumb_filling_measure (job->table, job->table->metrics[metric].values);
  if (fit->drift.is_rising)
    fit->outcome = PLUMB_OUTCOME_FILLS;
}

static void
fit_latency (gsize item, guint worker, gpointer user_data)
{
  Job *job = user_data;
  const guint metric = g_array_index (job->latencies, guint, item);
  g_autoptr (GArray) edits = list_edits (job, metric);

  job->fitters[worker].edits = edits;
  plumb_fit_try_queue (&job->fits[metric], &job->fitters[worker], job->utilisations);
}

static int
compare_explained (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const PlumbFit *fits = user_data;
  double first = fits[*(const guint *) a].explained, second = fits[*(const guint *) b].explained;

  return (first < second) - (first > second);
}

GArray *
plumb_fits_list_followers (const PlumbFit *fits, const PlumbTable *table)
{
  GArray *followers = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint metric = 0; metric < table->n_metrics; metric++)
    if (fits[metric].outcome == PLUMB_OUTCOME_FOLLOWS && table->metrics[metric].twin == metric)
      g_array_append_val (followers, metric);
  g_array_sort_with_data (followers, compare_explained, (gpointer) fits);

  return followers;
}

static gboolean
fit_latencies (Job *job, const PlumbMonitor *monitor, const char *stage, GError **error)
{
  g_autoptr (GArray) latencies = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) utilisations = plumb_queue_candidates_new ();
  g_autoptr (GArray) followers = NULL;
  const PlumbBasis *basis = job->basis;

  for (guint metric = 0; metric < job->table->n_metrics; metric++)
    if (plumb_fit_may_queue (&job->fits[metric], job->table, metric))
      g_array_append_val (latencies, metric);
  if (latencies->len == 0)
    return TRUE;

  for (guint i = 0; i < basis->n_given; i++)
    plumb_queue_candidates_offer (utilisations, job->table, basis->given[i],
                                  &job->fits[basis->given[i]], basis->n_given == 1);

  followers = plumb_fits_list_followers (job->fits, job->table);
  for (guint i = 0; i < followers->len; i++)
    {
      const guint metric = g_array_index (followers, guint, i);

      if (!plumb_fit_may_queue (&job->fits[metric], job->table, metric))
        plumb_queue_candidates_offer (utilisations, job->table, metric, &job->fits[metric], FALSE);
    }

  job->latencies = latencies;
  job->utilisations = utilisations;

  return plumb_parallel_for (latencies->len, fit_latency, job, monitor, stage, error);
}

GArray *
plumb_fits_new (const PlumbBasis *basis,
                const PlumbTable *table,
                const PlumbNetwork *network,
                const PlumbFit *earlier,
                const PlumbMonitor *monitor,
                GError **error)
{
  g_autoptr (GArray) fits = g_array_sized_new (FALSE, TRUE, sizeof (PlumbFit), table->n_metrics);
  const char *stage = earlier != NULL ? _ ("Backtesting") : _ ("Fitting resources to workloads");
  const PlumbMonitor silent = plumb_monitor_silence (monitor);
  Job job = { basis, table, network, earlier };
  gboolean is_done;

  for (guint i = 0; i < plumb_parallel_get_n_threads (); i++)
    job.fitters[i] = (PlumbFitter){ basis, table, monitor, .seeks_no_shifts = earlier != NULL };

  g_array_set_clear_func (fits, (GDestroyNotify) plumb_fit_clear);
  job.fits = (PlumbFit *) g_array_set_size (fits, table->n_metrics)->data;
  is_done = plumb_parallel_for (table->n_metrics, fit_metric, &job, monitor, stage, error)
            && fit_latencies (&job, &silent, stage, error);

  for (guint i = 0; i < plumb_parallel_get_n_threads (); i++)
    plumb_fitter_clear (&job.fitters[i]);

  return is_done ? g_steal_pointer (&fits) : NULL;
}
