/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The prefix tree acceptor has one state for each prefix of a trace.
 *
 * It is built level by level, so that its states come out in breadth-first order: a state is a run
 * of the traces that share its prefix, and sorting the run by the next symbol gives its children.
 * Time is O(L log T) for T distinct traces with L symbols in all; repeats cost nothing. */

#include "config.h"

#include "jobs/automata/plumb-prefix-tree.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "base/plumb-error.h"

typedef struct
{
  guint32 state;
  guint32 symbol;
  const PlumbTrace *trace;
} Cursor;

static int
compare_cursors (const void *a, const void *b)
{
  const Cursor *first = a;
  const Cursor *second = b;

  return (first->symbol > second->symbol) - (first->symbol < second->symbol);
}

static void
sort_runs (Cursor *cursors, guint32 n_cursors)
{
  for (guint32 start = 0, end; start < n_cursors; start = end)
    {
      gboolean is_sorted = TRUE;

      for (end = start + 1; end < n_cursors && cursors[end].state == cursors[start].state; end++)
        is_sorted &= cursors[end - 1].symbol <= cursors[end].symbol;
      if (!is_sorted)
        qsort (cursors + start, end - start, sizeof *cursors, compare_cursors);
    }
}

/* Ends the traces that have @depth symbols, reads the next symbol of the others and counts them. */
static guint32
read_level (Cursor *cursors,
            guint32 n_cursors,
            guint32 depth,
            const guint32 *numbers,
            GArray *ends,
            GArray *cuts)
{
  guint32 n_kept = 0;

  for (guint32 i = 0; i < n_cursors; i++)
    {
      const PlumbTrace *trace = cursors[i].trace;

      if (trace->length == depth)
        g_array_index (trace->flags & PLUMB_TRACE_CUT_TAIL ? cuts : ends, double,
                       cursors[i].state) += trace->count;
      else
        cursors[n_kept++] = (Cursor){ cursors[i].state, numbers[trace->symbols[depth]], trace };
    }

  return n_kept;
}

static void
grow_level (Cursor *cursors, guint32 n_cursors, GArray *edges)
{
  PlumbEdge *edge = NULL;

  for (guint32 i = 0; i < n_cursors; i++)
    {
      if (edge == NULL || edge->from != cursors[i].state || edge->symbol != cursors[i].symbol)
        {
          PlumbEdge added = { cursors[i].state, cursors[i].symbol, edges->len + 1, 0 };

          g_array_append_val (edges, added);
          edge = &g_array_index (edges, PlumbEdge, edges->len - 1);
        }
      edge->count += cursors[i].trace->count;
      cursors[i].state = edge->to;
    }
}

static PlumbDfa *
finish_tree (GArray *edges, GArray *ends, GArray *cuts)
{
  PlumbDfa *tree = g_new0 (PlumbDfa, 1);

  tree->n_states = ends->len;
  tree->n_edges = edges->len;
  tree->edges = g_array_steal (edges, NULL);
  tree->ends = g_array_steal (ends, NULL);
  tree->cuts = g_array_steal (cuts, NULL);
  tree->first_edge = g_new0 (guint32, tree->n_states + 1);

  for (guint32 i = 0; i < tree->n_edges; i++)
    tree->first_edge[tree->edges[i].from + 1]++;
  for (guint32 state = 0; state < tree->n_states; state++)
    tree->first_edge[state + 1] += tree->first_edge[state];

  return tree;
}

PlumbDfa *
plumb_prefix_tree_new (const GPtrArray *sample,
                       const guint32 *numbers,
                       const PlumbMonitor *monitor,
                       GError **error)
{
  g_autofree Cursor *cursors = g_new (Cursor, sample->len);
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (PlumbEdge));
  g_autoptr (GArray) ends = g_array_new (FALSE, TRUE, sizeof (double));
  g_autoptr (GArray) cuts = g_array_new (FALSE, TRUE, sizeof (double));
  const char *stage = _ ("Gathering paths");
  guint32 n_cursors = sample->len, max_length = 0;

  for (guint32 i = 0; i < n_cursors; i++)
    {
      cursors[i] = (Cursor){ 0, 0, sample->pdata[i] };
      max_length = MAX (max_length, cursors[i].trace->length);
    }

  g_array_set_size (ends, 1);
  g_array_set_size (cuts, 1);
  for (guint32 depth = 0; n_cursors > 0; depth++)
    {
      if (!plumb_monitor_count (monitor, stage, depth, max_length + 1, error))
        return NULL;

      n_cursors = read_level (cursors, n_cursors, depth, numbers, ends, cuts);
      sort_runs (cursors, n_cursors);
      grow_level (cursors, n_cursors, edges);
      g_array_set_size (ends, edges->len + 1);
      g_array_set_size (cuts, edges->len + 1);

      if (ends->len > PLUMB_PREFIX_TREE_MAX_STATES)
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                       _ ("The paths have more than %d different beginnings. "
                          "Choose fewer fields or a shorter time"),
                       PLUMB_PREFIX_TREE_MAX_STATES);
          return NULL;
        }
    }

  return finish_tree (edges, ends, cuts);
}
