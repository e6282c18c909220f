/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where many metrics move alike, the inputs of an exact overlay need not be those nearest to its
 * response, and only the overlay search finds them. One outage misleads that search, so it is run
 * again on each third of the rows. That is worth its time only among few candidates. */

#include "config.h"

#include "metrics/relations/search/plumb-outage-search.h"

#include <math.h>

#include "metrics/relations/plumb-excerpt.h"
#include "metrics/relations/search/plumb-verify-fit.h"
#include "stats/plumb-blocks.h"

#define N_PARTS 3
#define MAX_CANDIDATES 256
#define MIN_PART_WINDOWS 40
#define MAX_PART_ROWS 2048

/* The residual must be less than this share of that of the metric's best invariant so far. */
#define MAX_RESIDUAL_SHARE 0.25
#define EXACT_FITNESS 0.9999

/* Appends what holds in one part, and in all rows but for an outage, to @found. */
static gboolean
search_part (const PlumbVerifier *verifier,
             const PlumbOverlayCandidates *candidates,
             const PlumbLearnOptions *options,
             guint index,
             GPtrArray *found,
             const PlumbMonitor *monitor,
             GError **error)
{
  const PlumbTable *table = verifier->table;
  const gsize first = plumb_block_start (index, N_PARTS, table->n_rows);
  const gsize length = MIN (table->n_rows / N_PARTS, (gsize) MAX_PART_ROWS * table->window_rows);
  g_autoptr (PlumbTable) part = plumb_table_new_excerpt (
      table, candidates->metrics, candidates->n_metrics, first, first + length);
  g_autoptr (PlumbVerifier) own = plumb_verifier_new (part, options->threshold, monitor, error);
  g_autoptr (GPtrArray) overlays = NULL;
  guint active[MAX_CANDIDATES];
  PlumbOverlayCandidates varying = { active, .max_held_columns = candidates->max_held_columns };

  if (own == NULL)
    return FALSE;

  for (guint i = 0; i < part->n_metrics; i++)
    if (part->metrics[i].status == PLUMB_METRIC_ACTIVE)
      active[varying.n_metrics++] = i;
  varying.n_responses = varying.n_metrics;

  overlays = plumb_overlay_search (own, &varying, options, monitor, error);
  for (guint i = 0; overlays != NULL && i < overlays->len; i++)
    {
      g_autoptr (PlumbRelation) relation =
          plumb_relation_renumber (overlays->pdata[i], part, table);
      PlumbRelation *verified = plumb_verify_despite_outage (verifier, relation);

      if (verified != NULL)
        g_ptr_array_add (found, verified);
    }

  return overlays != NULL;
}

static int
compare_fitness (gconstpointer a, gconstpointer b)
{
  const double first = plumb_relation_get_fitness (*(PlumbRelation *const *) a);
  const double second = plumb_relation_get_fitness (*(PlumbRelation *const *) b);

  return (first < second) - (first > second);
}

/* Raises the members' @best fitness to that of @invariant. Returns whether one gained much. */
static gboolean
raise_best (double *best, const PlumbRelation *invariant)
{
  const PlumbMembers members = plumb_relation_get_members (invariant);
  const double fitness = fmin (plumb_relation_get_fitness (invariant), EXACT_FITNESS);
  gboolean has_gained = FALSE;

  for (guint i = 0; i < members.len; i++)
    has_gained |= 1 - fitness < MAX_RESIDUAL_SHARE * (1 - best[members.metrics[i]]);
  for (guint i = 0; i < members.len; i++)
    best[members.metrics[i]] = fmax (best[members.metrics[i]], fitness);

  return has_gained;
}

/* An overlay with the same members is the same one, fitted through the outage. */
static void
replace_or_add (GPtrArray *invariants, const PlumbRelation *overlay)
{
  const PlumbMembers members = plumb_relation_get_members (overlay);

  for (guint i = invariants->len; i-- > 0;)
    {
      const PlumbMembers others = plumb_relation_get_members (invariants->pdata[i]);

      if (plumb_members_equal (&members, &others))
        g_ptr_array_remove_index (invariants, i);
    }

  g_ptr_array_add (invariants, plumb_relation_ref (overlay));
}

gboolean
plumb_outage_search (const PlumbVerifier *verifier,
                     const PlumbOverlayCandidates *candidates,
                     const PlumbLearnOptions *options,
                     GPtrArray *invariants,
                     const PlumbMonitor *monitor,
                     GError **error)
{
  const PlumbTable *table = verifier->table;
  const PlumbMonitor silent = plumb_monitor_silence (monitor);
  g_autoptr (GPtrArray) found = plumb_relation_array_new ();
  g_autofree double *best = NULL;

  if (candidates->n_metrics > MAX_CANDIDATES
      || table->n_rows < N_PARTS * MIN_PART_WINDOWS * table->window_rows)
    return TRUE;

  for (guint part = 0; part < N_PARTS; part++)
    if (!search_part (verifier, candidates, options, part, found, &silent, error))
      return FALSE;

  best = g_new0 (double, table->n_metrics);
  for (guint i = 0; i < invariants->len; i++)
    raise_best (best, invariants->pdata[i]);

  g_ptr_array_sort (found, compare_fitness);
  for (guint i = 0; i < found->len; i++)
    if (raise_best (best, found->pdata[i]))
      replace_or_add (invariants, found->pdata[i]);

  return TRUE;
}
