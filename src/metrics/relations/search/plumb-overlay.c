/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/search/plumb-overlay.h"

#include <glib/gi18n.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/search/plumb-response-search.h"
#include "metrics/relations/search/plumb-shortlists.h"
#include "stats/plumb-blocks.h"

/* Without a matrix, one product gives the rows of a whole batch, or one scan its shortlists. */
#define RESPONSES_PER_BATCH 16
#define RESPONSES_PER_BATCH_WITHOUT_MATRIX 96

typedef struct
{
  PlumbOverlayContext context;
  const PlumbShortlists *shortlists; /* NULL if every candidate is tried. */
  guint n_responses;
  guint batch_size;
  GArray **found; /* By response. */
} Search;

/* Tries every column of @context's correlations on a run of responses. */
static void
search_responses (const PlumbOverlayContext *context,
                  guint first,
                  guint n_responses,
                  GArray **found)
{
  const gsize n = context->correlations->n_columns;
  g_autofree float *buffer =
      context->correlations->matrix == NULL ? g_new (float, n_responses *n) : NULL;
  const float *rows =
      plumb_correlations_get_rows (context->correlations, first, n_responses, buffer);

  for (guint i = 0; i < n_responses && !plumb_monitor_is_cancelled (context->monitor); i++)
    found[i] = plumb_response_search (context, first + i, rows + i * n);
}

static void
search_shortlists (const Search *search, guint first, guint n_responses)
{
  g_autofree PlumbShortlist *lists = g_new (PlumbShortlist, n_responses);
  PlumbOverlayContext context = search->context;

  plumb_shortlists_draw_up (search->shortlists, first, n_responses, lists);

  for (guint i = 0; i < n_responses && !plumb_monitor_is_cancelled (context.monitor); i++)
    {
      guint metrics[PLUMB_MAX_SHORTLIST];
      g_autoptr (PlumbCorrelations) listed = plumb_correlations_new_subset (
          search->context.correlations, lists[i].candidates, lists[i].len, metrics);

      context.correlations = listed;
      search_responses (&context, lists[i].response, 1, &search->found[first + i]);
    }
}

static void
search_batch (gsize batch, guint worker, gpointer user_data)
{
  const Search *search = user_data;
  const guint first = batch * search->batch_size;
  const guint n_responses = MIN (search->batch_size, search->n_responses - first);

  if (search->shortlists != NULL)
    search_shortlists (search, first, n_responses);
  else
    search_responses (&search->context, first, n_responses, &search->found[first]);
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

GPtrArray *
plumb_overlay_search (const PlumbVerifier *verifier,
                      const PlumbOverlayCandidates *candidates,
                      const PlumbLearnOptions *options,
                      const PlumbMonitor *monitor,
                      GError **error)
{
  const PlumbTable *table = verifier->table;
  const guint n_rows = options->method == PLUMB_METHOD_AUTO
                           ? table->n_rows
                           : plumb_block_start (PLUMB_N_FOLDS - 1, PLUMB_N_FOLDS, table->n_rows);
  g_autoptr (PlumbCorrelations) correlations = NULL;
  GPtrArray *invariants = NULL;
  g_autofree GArray **found = g_new0 (GArray *, candidates->n_responses);
  g_autoptr (PlumbShortlists) shortlists = NULL;
  Search search;

  if (candidates->n_metrics < 2)
    return plumb_relation_array_new ();

  correlations =
      plumb_correlations_new (table, candidates->metrics, candidates->n_metrics, options->max_lag,
                              n_rows, candidates->max_held_columns, monitor, error);
  if (correlations == NULL)
    return NULL;

  search = (Search){
    .context = { options, verifier, correlations,
                 plumb_verifier_get_needed_gain (
                     verifier, MIN (correlations->n_rows, n_rows / table->window_rows)),
                 monitor },
    .n_responses = candidates->n_responses,
    .batch_size =
        correlations->matrix != NULL ? RESPONSES_PER_BATCH : RESPONSES_PER_BATCH_WITHOUT_MATRIX,
    .found = found,
  };

  if (correlations->matrix == NULL && options->method == PLUMB_METHOD_AUTO)
    {
      search.shortlists = shortlists = plumb_shortlists_new (&search.context, error);
      if (shortlists == NULL)
        return NULL;
    }

  if (plumb_parallel_for ((search.n_responses + search.batch_size - 1) / search.batch_size,
                          search_batch, &search, monitor, _ ("Searching overlays"), error))
    invariants = collect_distinct (found, search.n_responses);

  for (guint response = 0; response < search.n_responses; response++)
    g_clear_pointer (&found[response], g_array_unref);

  return invariants;
}
