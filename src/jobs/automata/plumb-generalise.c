/* SPDX-License-Identifier: GPL-3.0-or-later */

/* State merging under minimum description length: sections 2.2 and 2.4 of Mulder, Jacobs and van
 * Someren, with the blue-fringe order of Lang, Pearlmutter and Price (1998).
 *
 * Red states are settled, and blue ones are their other successors. The most frequent blue state is
 * merged with the red one that shortens the description most, or becomes red if none does. A sweep
 * ends when all are red, having tried each state against all that came before it. On a tree one
 * sweep is blue-fringe; on any other DFA, sweeps repeat until one changes nothing.
 *
 * Description length alone makes false merges, since any merge that folds a subtree saves many
 * states. So the frequency score tries a pair only if the two have a way out in common, combining
 * their own counts costs no more than describing the blue state's edges, the red one is not the
 * start, and both or neither are dead ends. Outside a tree, a rare pair can force busy ones
 * together, so there each forced pair must pass the test of combining too. The paper's score tries
 * every pair.
 *
 * A frequency trial takes time in proportion to the states it folds. Paths without a pattern leave
 * thousands of red states to try for each blue one, so after much work on a tree only the busiest
 * few are tried. A trial of the paper's score counts sentences over the whole automaton, but only
 * where the saving in the model could win. */

#include "config.h"

#include "jobs/automata/plumb-generalise.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "jobs/automata/plumb-folding.h"
#include "jobs/automata/plumb-minimise.h"
#include "jobs/automata/plumb-sentences.h"

#define ROUNDING_BITS 1e-9
#define STEPS_BETWEEN_REPORTS 100000

#define THOROUGH_STEPS 20000000
#define THOROUGH_STEPS_PER_STATE 20
#define HASTY_REDS_PER_SYMBOL 16

typedef struct
{
  guint32 red;
  guint32 blue;
  double gain;      /* In bits. */
  double data_bits; /* Of the paper's score, after the merge. */
} Merge;

typedef struct
{
  const PlumbSearch *search;
  const PlumbMonitor *monitor;
  PlumbFolding *folding;
  GTree *blues;       /* Pointers into @priorities, highest first. */
  double *priorities; /* Zero for a state that is not blue. */
  GArray **reds;      /* Red states: a list for each symbol, then the accepting ones, then all. */
  guint32 *last_seen; /* For each red state, the search in which it last was a candidate. */
  guint32 n_searches;
  guint32 n_reds;
  GArray *candidates; /* Merge */
  double data_bits;
} Sweep;

static int
compare_priorities (gconstpointer a, gconstpointer b)
{
  const double *first = a;
  const double *second = b;

  if (*first != *second)
    return *first > *second ? -1 : 1;

  return (first > second) - (first < second);
}

static gboolean
remove_blue (Sweep *self, guint32 state)
{
  if (self->priorities[state] == 0)
    return FALSE;

  g_tree_remove (self->blues, &self->priorities[state]);
  self->priorities[state] = 0;
  return TRUE;
}

/* A state that no job was seen to leave comes last, since other merges may yet tell what it is. */
static void
add_blue (Sweep *self, guint32 state)
{
  double priority;

  state = plumb_folding_find (self->folding, state);
  priority = MAX (self->folding->states[state].visits, G_MINDOUBLE);
  if (self->folding->states[state].is_red || self->priorities[state] == priority)
    return;

  remove_blue (self, state);
  self->priorities[state] = priority;
  g_tree_insert (self->blues, &self->priorities[state], NULL);
}

static guint32
get_blue (const Sweep *self, GTreeNode *node)
{
  return (const double *) g_tree_node_key (node) - self->priorities;
}

static void
list_red (Sweep *self, guint32 key, guint32 red)
{
  if (self->reds[key] == NULL)
    self->reds[key] = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_array_append_val (self->reds[key], red);
}

static void
add_red_arc (Sweep *self, const PlumbFoldArc *arc)
{
  list_red (self, arc->symbol, arc->from);
  add_blue (self, arc->to);
}

static void
promote (Sweep *self, guint32 blue)
{
  PlumbFoldState *state = &self->folding->states[blue];

  remove_blue (self, blue);
  state->is_red = TRUE;
  self->n_reds++;

  list_red (self, self->search->n_symbols + 1, blue);
  if (state->ends > 0)
    list_red (self, self->search->n_symbols, blue);
  for (guint32 i = state->first_arc; i != PLUMB_DFA_NONE;
       i = plumb_folding_get_arc (self->folding, i)->next)
    add_red_arc (self, plumb_folding_get_arc (self->folding, i));
}

static void
apply (Sweep *self, const Merge *merge)
{
  PlumbFolding *folding = self->folding;

  plumb_folding_force_merge (folding, merge->red, merge->blue);
  self->data_bits = merge->data_bits;

  for (guint i = 0; i < folding->joins->len && !plumb_monitor_is_cancelled (self->monitor); i++)
    {
      const PlumbJoin *join = &g_array_index (folding->joins, PlumbJoin, i);
      const PlumbFoldState *kept = &folding->states[join->kept];

      if (remove_blue (self, join->gone) || self->priorities[join->kept] > 0)
        add_blue (self, join->kept);
      if (kept->is_red && join->kept_ends == 0 && folding->states[join->gone].ends > 0)
        list_red (self, self->search->n_symbols, join->kept);
    }

  for (guint i = folding->first_new_arc; i < folding->arcs->len; i++)
    if (folding->states[plumb_folding_get_arc (folding, i)->from].is_red)
      add_red_arc (self, plumb_folding_get_arc (folding, i));

  plumb_folding_commit (folding);
}

static double
get_edge_bits (const Sweep *self)
{
  return log2 ((double) self->search->n_symbols * self->folding->n_states);
}

static gboolean
is_plausible (Sweep *self, guint32 red, guint32 blue)
{
  PlumbFolding *folding = self->folding;
  guint32 degree = folding->states[blue].degree;

  return red != 0 && (degree == 0) == (folding->states[red].degree == 0)
         && (degree == 0
             || plumb_folding_get_combining_cost (folding, red, blue)
                    <= degree * get_edge_bits (self));
}

static double
get_model_bits (const Sweep *self)
{
  return plumb_code_model (self->folding->n_states, self->search->n_symbols,
                           self->folding->n_edges);
}

/* For the paper's score, the gain is only that of the model, which bounds the whole. */
static void
add_candidates (Sweep *self, guint32 key, guint32 blue)
{
  gboolean by_frequency = self->search->score == PLUMB_MODEL_SCORE_FREQUENCY;
  gboolean is_tree = self->folding->dfa->n_edges < self->folding->dfa->n_states;
  const GArray *reds = self->reds[key];
  guint n_reds = reds != NULL ? reds->len : 0;

  if (by_frequency && is_tree && !self->search->all_pairs
      && self->folding->n_steps
             > THOROUGH_STEPS + (guint64) THOROUGH_STEPS_PER_STATE * self->folding->dfa->n_states)
    n_reds = MIN (n_reds, HASTY_REDS_PER_SYMBOL);

  for (guint i = 0; i < n_reds && !plumb_monitor_is_cancelled (self->monitor); i++)
    {
      Merge merge = { g_array_index (reds, guint32, i), blue };
      double combining_bits;

      self->folding->n_steps++;
      if (self->last_seen[merge.red] == self->n_searches
          || self->folding->states[merge.red].parent != merge.red)
        continue;

      self->last_seen[merge.red] = self->n_searches;
      if (by_frequency && !is_plausible (self, merge.red, blue))
        continue;

      merge.gain = get_model_bits (self);
      combining_bits =
          plumb_folding_merge (self->folding, merge.red, blue,
                               by_frequency && !is_tree ? get_edge_bits (self) : INFINITY);
      merge.gain -= get_model_bits (self) + (by_frequency ? combining_bits : 0);
      plumb_folding_undo (self->folding);
      g_array_append_val (self->candidates, merge);
    }
}

static void
find_candidates (Sweep *self, guint32 blue)
{
  const PlumbFoldState *state = &self->folding->states[blue];

  self->n_searches++;
  if (self->search->score == PLUMB_MODEL_SCORE_PAPER)
    {
      add_candidates (self, self->search->n_symbols + 1, blue);
      return;
    }

  if (state->ends > 0)
    add_candidates (self, self->search->n_symbols, blue);
  for (guint32 i = state->first_arc; i != PLUMB_DFA_NONE;
       i = plumb_folding_get_arc (self->folding, i)->next)
    add_candidates (self, plumb_folding_get_arc (self->folding, i)->symbol, blue);
}

static double
code_sample (const PlumbDfa *dfa, const PlumbSearch *search)
{
  return plumb_code_subset (plumb_sentences_count (dfa, search->sample.max_length),
                            search->sample.lg_sentences);
}

static void
charge_sample (Sweep *self, Merge *merge)
{
  g_autoptr (PlumbDfa) merged = NULL;

  plumb_folding_force_merge (self->folding, merge->red, merge->blue);
  merged = plumb_folding_to_dfa (self->folding);
  plumb_folding_undo (self->folding);

  self->folding->n_steps += (guint64) merged->n_edges * (1 + self->search->sample.max_length / 8);
  merge->data_bits = code_sample (merged, self->search);
  merge->gain -= merge->data_bits - self->data_bits;
}

static int
compare_gains (gconstpointer a, gconstpointer b)
{
  const Merge *first = a;
  const Merge *second = b;

  if (first->gain != second->gain)
    return first->gain > second->gain ? -1 : 1;

  return (first->red > second->red) - (first->red < second->red);
}

static gboolean
has_stopped (const Sweep *self)
{
  return (self->search->max_steps > 0 && self->folding->n_steps > self->search->max_steps)
         || plumb_monitor_is_cancelled (self->monitor);
}

static void
improve_best (Sweep *self, guint32 blue, Merge *best)
{
  g_array_set_size (self->candidates, 0);
  find_candidates (self, blue);
  g_array_sort (self->candidates, compare_gains);

  for (guint i = 0; i < self->candidates->len && !has_stopped (self); i++)
    {
      Merge *merge = &g_array_index (self->candidates, Merge, i);

      if (merge->gain <= best->gain)
        break;

      if (self->search->score == PLUMB_MODEL_SCORE_PAPER)
        charge_sample (self, merge);
      if (merge->gain > best->gain)
        *best = *merge;
    }
}

static void
take_step (Sweep *self)
{
  GTreeNode *first = g_tree_node_first (self->blues);
  Merge best = { PLUMB_DFA_NONE, get_blue (self, first), -ROUNDING_BITS };

  for (GTreeNode *node = first; node != NULL && !has_stopped (self);
       node = self->search->all_pairs ? g_tree_node_next (node) : NULL)
    improve_best (self, get_blue (self, node), &best);

  if (best.red == PLUMB_DFA_NONE)
    promote (self, best.blue);
  else
    apply (self, &best);
}

static void
sweep_clear (Sweep *self)
{
  for (guint32 key = 0; key < self->search->n_symbols + 2; key++)
    g_clear_pointer (&self->reds[key], g_array_unref);
  g_free (self->reds);
  g_tree_unref (self->blues);
  g_free (self->priorities);
  g_free (self->last_seen);
  g_array_unref (self->candidates);
  plumb_folding_free (self->folding);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sweep, sweep_clear)

static PlumbDfa *
sweep (const PlumbDfa *dfa,
       const PlumbSearch *search,
       guint64 *n_steps,
       const PlumbMonitor *monitor,
       GError **error)
{
  g_autoptr (PlumbDfa) merged = NULL;
  guint64 next_report = 0;
  g_auto (Sweep) self = {
    .search = search,
    .monitor = monitor,
    .folding = plumb_folding_new (dfa, monitor),
    .blues = g_tree_new (compare_priorities),
    .priorities = g_new0 (double, dfa->n_states),
    .reds = g_new0 (GArray *, search->n_symbols + 2),
    .last_seen = g_new0 (guint32, dfa->n_states),
    .candidates = g_array_new (FALSE, FALSE, sizeof (Merge)),
    .data_bits = search->score == PLUMB_MODEL_SCORE_PAPER ? code_sample (dfa, search) : 0,
  };

  if (!isfinite (self.data_bits))
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                           _ ("The paths are too long for the paper’s score to count them. "
                              "Use the frequency score"));
      return NULL;
    }

  self.folding->n_steps = *n_steps;
  promote (&self, 0);
  while (g_tree_nnodes (self.blues) > 0 && !has_stopped (&self))
    {
      if (self.folding->n_steps >= next_report)
        {
          double n_settled = dfa->n_states - self.folding->n_states + self.n_reds;

          next_report = self.folding->n_steps + STEPS_BETWEEN_REPORTS;
          if (!plumb_monitor_step (monitor, _ ("Merging states"),
                                   MIN (n_settled / dfa->n_states, 1), error))
            return NULL;
        }
      take_step (&self);
    }

  if (!plumb_monitor_step (monitor, _ ("Merging states"), 1, error))
    return NULL;

  *n_steps = self.folding->n_steps + dfa->n_edges;
  merged = plumb_folding_to_dfa (self.folding);
  return plumb_dfa_minimise (merged, search->score == PLUMB_MODEL_SCORE_FREQUENCY);
}

PlumbDfa *
plumb_generalise_tree (const PlumbDfa *tree,
                       const PlumbSearch *search,
                       const PlumbMonitor *monitor,
                       GError **error)
{
  guint64 n_steps = 0;

  return sweep (tree, search, &n_steps, monitor, error);
}

PlumbDfa *
plumb_generalise (const PlumbDfa *dfa,
                  const PlumbSearch *search,
                  const PlumbMonitor *monitor,
                  GError **error)
{
  g_autoptr (PlumbDfa) current =
      plumb_dfa_minimise (dfa, search->score == PLUMB_MODEL_SCORE_FREQUENCY);
  guint64 n_steps = 0;

  for (;;)
    {
      PlumbDfa *next = sweep (current, search, &n_steps, monitor, error);

      if (next == NULL || next->n_states == current->n_states)
        return next;

      plumb_dfa_free (current);
      current = next;
    }
}
