/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/search/plumb-overlay.h"

#include <glib/gi18n.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/search/plumb-response-search.h"
#include "stats/plumb-blocks.h"

/* Where the correlation matrix is held, responses are searched one at a time, which stays in the
 * cache. Otherwise many searches advance together, so that one matrix product gives the rows of
 * all. */
#define RESPONSES_PER_BATCH 16
#define SEARCHES_IN_STEP 96
#define RESPONSES_PER_BATCH_IN_STEP 1024

typedef struct
{
  PlumbResponseSearch *searches[SEARCHES_IN_STEP];
  float *rows;
} Scratch;

typedef struct
{
  PlumbOverlayContext context;
  guint n_responses;
  guint batch_size;
  guint n_in_step;
  Scratch *scratch; /* By worker. */
  GArray **found;   /* By response. */
} Search;

static Scratch *
get_scratch (const Search *search, guint worker)
{
  const PlumbCorrelations *correlations = search->context.correlations;
  Scratch *scratch = &search->scratch[worker];

  if (scratch->rows == NULL)
    {
      scratch->rows = g_new (float, (gsize) search->n_in_step * correlations->n_columns);
      for (guint i = 0; i < search->n_in_step; i++)
        scratch->searches[i] = plumb_response_search_new (&search->context);
    }

  return scratch;
}

static void
search_batch (gsize batch, guint worker, gpointer user_data)
{
  const Search *search = user_data;
  Scratch *scratch = get_scratch (search, worker);
  PlumbResponseSearch **searches = scratch->searches;
  guint next = batch * search->batch_size;
  const guint end = MIN (next + search->batch_size, search->n_responses);
  guint n_running = 0;

  while ((next < end || n_running > 0) && !plumb_monitor_is_cancelled (search->context.monitor))
    {
      guint wanted[SEARCHES_IN_STEP];
      const float *rows[SEARCHES_IN_STEP];

      for (; n_running < search->n_in_step && next < end; n_running++)
        plumb_response_search_start (searches[n_running], next++);

      for (guint i = 0; i < n_running; i++)
        wanted[i] = plumb_response_search_get_wanted (searches[i]);
      plumb_correlations_get_rows (search->context.correlations, wanted, n_running, scratch->rows,
                                   rows);

      for (guint i = n_running; i-- > 0 && !plumb_monitor_is_cancelled (search->context.monitor);)
        {
          PlumbResponseSearch *current = searches[i];
          GArray *invariants = plumb_response_search_advance (current, rows[i]);

          if (invariants == NULL)
            continue;

          search->found[plumb_response_search_get_response (current)] = invariants;
          searches[i] = searches[--n_running];
          searches[n_running] = current;
        }
    }
}

static guint
count_negative_weights (const PlumbRelation *invariant)
{
  guint count = 0;

  for (guint i = 0; i < invariant->n_inputs; i++)
    count += invariant->inputs[i].weight < 0;

  return count;
}

/* A relation can be solved for any member. People expect the form that is a sum, so the one with
 * the fewest negative weights wins. */
static gboolean
reads_better (const PlumbRelation *a, const PlumbRelation *b)
{
  guint a_negatives = count_negative_weights (a), b_negatives = count_negative_weights (b);

  return a_negatives != b_negatives ? a_negatives < b_negatives : a->fitness > b->fitness;
}

static GPtrArray *
collect_distinct (GArray *const *found, guint n_responses)
{
  g_autoptr (GHashTable) place_of_members =
      g_hash_table_new_full (plumb_members_hash, plumb_members_equal, g_free, NULL);
  GPtrArray *distinct = plumb_relation_array_new ();

  for (guint response = 0; response < n_responses; response++)
    for (guint i = 0; i < found[response]->len; i++)
      {
        g_autoptr (PlumbRelation) invariant =
            plumb_relation_new (&g_array_index (found[response], PlumbRelationDraft, i));
        const PlumbMembers members = plumb_relation_get_members (invariant);
        gpointer place;

        if (!g_hash_table_lookup_extended (place_of_members, &members, NULL, &place))
          {
            g_hash_table_insert (place_of_members, g_memdup2 (&members, sizeof members),
                                 GUINT_TO_POINTER (distinct->len));
            g_ptr_array_add (distinct, g_steal_pointer (&invariant));
          }
        else if (reads_better (invariant, distinct->pdata[GPOINTER_TO_UINT (place)]))
          {
            plumb_relation_unref (distinct->pdata[GPOINTER_TO_UINT (place)]);
            distinct->pdata[GPOINTER_TO_UINT (place)] = g_steal_pointer (&invariant);
          }
      }

  return distinct;
}

static void
clear_search (Search *search, guint n_workers)
{
  for (guint worker = 0; worker < n_workers; worker++)
    {
      g_free (search->scratch[worker].rows);
      for (guint i = 0; i < search->n_in_step; i++)
        g_clear_pointer (&search->scratch[worker].searches[i], plumb_response_search_free);
    }

  for (guint response = 0; response < search->n_responses; response++)
    g_clear_pointer (&search->found[response], g_array_unref);

  g_free (search->scratch);
  g_free (search->found);
}

GPtrArray *
plumb_overlay_search (const PlumbVerifier *verifier,
                      const PlumbOverlayCandidates *candidates,
                      const PlumbLearnOptions *options,
                      const PlumbMonitor *monitor,
                      GError **error)
{
  const PlumbTable *table = verifier->table;
  const guint n_workers = plumb_parallel_get_n_threads ();
  const guint n_rows = options->method == PLUMB_METHOD_AUTO
                           ? table->n_rows
                           : plumb_block_start (PLUMB_N_FOLDS - 1, PLUMB_N_FOLDS, table->n_rows);
  g_autoptr (PlumbCorrelations) correlations = NULL;
  GPtrArray *invariants = NULL;
  gboolean in_step;
  Search search;

  if (candidates->n_metrics < 2)
    return plumb_relation_array_new ();

  correlations =
      plumb_correlations_new (table, candidates->metrics, candidates->n_metrics, options->max_lag,
                              n_rows, candidates->max_held_columns, monitor, error);
  if (correlations == NULL)
    return NULL;

  in_step = correlations->matrix == NULL;
  search = (Search){
    .context = { options, verifier, correlations,
                 plumb_verifier_get_needed_gain (
                     verifier, MIN (correlations->n_rows, n_rows / table->window_rows)),
                 monitor },
    .n_responses = candidates->n_responses,
    .batch_size = in_step ? RESPONSES_PER_BATCH_IN_STEP : RESPONSES_PER_BATCH,
    .n_in_step = in_step ? SEARCHES_IN_STEP : 1,
    .scratch = g_new0 (Scratch, n_workers),
    .found = g_new0 (GArray *, candidates->n_responses),
  };

  if (plumb_parallel_for ((search.n_responses + search.batch_size - 1) / search.batch_size,
                          search_batch, &search, monitor, _ ("Searching overlays"), error))
    invariants = collect_distinct (search.found, search.n_responses);

  clear_search (&search, n_workers);

  return invariants;
}
