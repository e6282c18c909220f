/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/automata/plumb-model-private.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/plumb-error.h"
#include "jobs/automata/plumb-waits.h"

/* A count that was divided among paths and summed again is within this share of the original. */
#define RELATIVE_ROUNDING 1e-9

static void
clear_source (gpointer data)
{
  PlumbSource *source = data;

  g_free (source->id);
  g_clear_pointer (&source->traces, plumb_traces_unref);
}

static void
clear_open_end (gpointer data)
{
  PlumbOpenEnd *end = data;

  g_free (end->symbol);
}

static void
clear_model (gpointer data)
{
  PlumbModel *self = data;

  for (guint32 state = 0; state < self->dfa->n_states; state++)
    g_free (self->labels[state].name);
  g_free (self->labels);
  plumb_dfa_free (self->dfa);
  g_strfreev (self->symbols);
  g_array_unref (self->sources);
  g_array_unref (self->tallies);
  g_array_unref (self->open_ends);
}

static void
keep_used_symbols (PlumbModel *self, const char *const *symbols, guint32 n_symbols)
{
  g_autofree guint32 *numbers = plumb_dfa_new_map (n_symbols);
  PlumbDfa *dfa = self->dfa;

  for (guint32 i = 0; i < dfa->n_edges; i++)
    numbers[dfa->edges[i].symbol] = 0;

  self->symbols = g_new0 (char *, (gsize) n_symbols + 1);
  for (guint32 symbol = 0; symbol < n_symbols; symbol++)
    if (numbers[symbol] != PLUMB_DFA_NONE)
      {
        numbers[symbol] = self->n_symbols;
        self->symbols[self->n_symbols++] = g_strdup (symbols[symbol]);
      }

  for (guint32 i = 0; i < dfa->n_edges; i++)
    dfa->edges[i].symbol = numbers[dfa->edges[i].symbol];
}

PlumbModel *
plumb_model_new (PlumbDfa *dfa, const char *const *symbols, guint32 n_symbols)
{
  PlumbModel *self = g_atomic_rc_box_new0 (PlumbModel);

  self->dfa = dfa;
  self->sources = g_array_new (FALSE, FALSE, sizeof (PlumbSource));
  self->tallies = g_array_new (FALSE, FALSE, sizeof (PlumbTally));
  self->labels = g_new0 (PlumbStateLabel, dfa->n_states);
  self->open_ends = g_array_new (FALSE, FALSE, sizeof (PlumbOpenEnd));
  g_array_set_clear_func (self->sources, clear_source);
  g_array_set_clear_func (self->open_ends, clear_open_end);
  keep_used_symbols (self, symbols, n_symbols);

  return self;
}

PlumbModel *
plumb_model_new_like (const PlumbModel *self, PlumbDfa *dfa)
{
  PlumbModel *like = plumb_model_new (dfa, (const char *const *) self->symbols, self->n_symbols);

  for (guint i = 0; i < self->sources->len; i++)
    plumb_model_add_source (like, plumb_model_get_source (self, i));
  for (guint i = 0; i < self->open_ends->len; i++)
    plumb_model_add_open_end (like, &g_array_index (self->open_ends, PlumbOpenEnd, i));
  like->score = self->score;
  like->removed_bits = self->removed_bits;
  like->sample = self->sample;
  like->prefix_tree_bits = self->prefix_tree_bits;

  return like;
}

PlumbModel *
plumb_model_copy (const PlumbModel *self)
{
  const PlumbDfa *dfa = self->dfa;
  PlumbModel *copy = plumb_model_new_like (
      self, plumb_dfa_new (dfa->n_states, dfa->ends, dfa->cuts, dfa->n_edges, dfa->edges));

  g_array_append_vals (copy->tallies, self->tallies->data, self->tallies->len);
  copy->bits = self->bits;

  return copy;
}

PlumbModel *
plumb_model_ref (const PlumbModel *self)
{
  return g_atomic_rc_box_acquire ((PlumbModel *) self);
}

void
plumb_model_unref (PlumbModel *self)
{
  g_atomic_rc_box_release_full (self, clear_model);
}

gboolean
plumb_model_check_n_sources (guint n_sources, GError **error)
{
  if (n_sources > PLUMB_MODEL_MAX_SOURCES)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE, _ ("A model can have at most %d sites"),
                 PLUMB_MODEL_MAX_SOURCES);
  return n_sources <= PLUMB_MODEL_MAX_SOURCES;
}

void
plumb_model_add_source (PlumbModel *self, const PlumbSource *source)
{
  PlumbSource copy = *source;

  copy.id = g_strdup (source->id);
  copy.traces = source->traces != NULL ? plumb_traces_ref (source->traces) : NULL;
  g_array_append_val (self->sources, copy);
}

void
plumb_model_add_open_end (PlumbModel *self, const PlumbOpenEnd *end)
{
  PlumbOpenEnd copy = *end;

  copy.symbol = g_strdup (end->symbol);
  g_array_append_val (self->open_ends, copy);
}

void
plumb_model_add_label (PlumbModel *self, guint32 state, const PlumbStateLabel *label)
{
  PlumbStateLabel *own = &self->labels[state];

  if (own->name == NULL)
    own->name = g_strdup (label->name);
  if (!own->is_placed)
    *own = (PlumbStateLabel){ own->name, label->is_placed, label->x, label->y };
}

static int
compare_tallies (const void *a, const void *b)
{
  const PlumbTally *first = a;
  const PlumbTally *second = b;

  if (first->slot != second->slot)
    return first->slot < second->slot ? -1 : 1;

  return first->source != second->source ? first->source - second->source
                                         : first->wait - second->wait;
}

static double
mend_rounding (double count)
{
  return fabs (count - round (count)) < count * RELATIVE_ROUNDING ? round (count) : count;
}

static void
sort_tallies (GArray *tallies)
{
  for (guint i = 1; i < tallies->len; i++)
    if (compare_tallies (&g_array_index (tallies, PlumbTally, i - 1),
                         &g_array_index (tallies, PlumbTally, i))
        > 0)
      {
        g_array_sort (tallies, compare_tallies);
        return;
      }
}

static void
sum_equal_tallies (GArray *tallies)
{
  guint n_kept = 0;

  for (guint i = 0; i < tallies->len;)
    {
      PlumbTally sum = g_array_index (tallies, PlumbTally, i++);

      for (;
           i < tallies->len && compare_tallies (&sum, &g_array_index (tallies, PlumbTally, i)) == 0;
           i++)
        sum.count += g_array_index (tallies, PlumbTally, i).count;
      sum.count = mend_rounding (sum.count);
      g_array_index (tallies, PlumbTally, n_kept++) = sum;
    }

  g_array_set_size (tallies, n_kept);
}

static double *
sum_by_slot (const PlumbModel *self)
{
  double *counts = g_new0 (double, plumb_dfa_get_n_slots (self->dfa));

  for (guint i = 0; i < self->tallies->len; i++)
    {
      const PlumbTally *tally = &g_array_index (self->tallies, PlumbTally, i);

      counts[tally->slot] += tally->count;
    }

  return counts;
}

void
plumb_model_finish (PlumbModel *self)
{
  PlumbDfa *dfa = self->dfa;
  g_autofree double *counts = NULL;

  sort_tallies (self->tallies);
  sum_equal_tallies (self->tallies);

  counts = sum_by_slot (self);
  for (guint32 slot = 0; slot < plumb_dfa_get_n_slots (dfa); slot++)
    *plumb_dfa_find_count (dfa, slot) = mend_rounding (counts[slot]);

  self->bits =
      plumb_code_length (dfa, self->n_symbols, self->score, self->sample) + self->removed_bits;
}

static int
compare_texts (const void *a, const void *b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

void
plumb_symbols_sort (GPtrArray *symbols)
{
  guint n_kept = 0;

  g_ptr_array_sort (symbols, compare_texts);
  for (guint i = 0; i < symbols->len; i++)
    if (n_kept == 0 || !g_str_equal (symbols->pdata[n_kept - 1], symbols->pdata[i]))
      symbols->pdata[n_kept++] = symbols->pdata[i];
  g_ptr_array_set_size (symbols, (int) n_kept);
}

guint32
plumb_symbols_find (const char *const *symbols, guint32 n_symbols, const char *text)
{
  const char *const *found =
      n_symbols > 0 ? bsearch (&text, symbols, n_symbols, sizeof *symbols, compare_texts) : NULL;

  return found != NULL ? (guint32) (found - symbols) : PLUMB_DFA_NONE;
}

guint32
plumb_model_find_symbol (const PlumbModel *self, const char *text)
{
  return plumb_symbols_find ((const char *const *) self->symbols, self->n_symbols, text);
}

GArray *
plumb_model_find_edges (const PlumbModel *self, const char *symbol)
{
  guint32 number = plumb_model_find_symbol (self, symbol);
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 i = 0; i < self->dfa->n_edges; i++)
    if (self->dfa->edges[i].symbol == number)
      g_array_append_val (edges, i);

  return edges;
}

guint32
plumb_model_follow (const PlumbModel *self, const char *const *path)
{
  guint32 state = 0;

  for (; *path != NULL; path++)
    {
      guint32 edge = plumb_dfa_find_edge (self->dfa, state, plumb_model_find_symbol (self, *path));

      if (edge == PLUMB_DFA_NONE)
        return PLUMB_DFA_NONE;
      state = self->dfa->edges[edge].to;
    }

  return state;
}

GStrv
plumb_model_dup_path (const PlumbModel *self, guint32 state)
{
  g_autoptr (GArray) edges = NULL;
  GStrv path;

  g_return_val_if_fail (state < self->dfa->n_states, NULL);

  edges = plumb_dfa_find_path (self->dfa, state);
  path = g_new0 (char *, edges->len + 1);
  for (guint i = 0; i < edges->len; i++)
    path[i] = g_strdup (self->symbols[self->dfa->edges[g_array_index (edges, guint32, i)].symbol]);

  return path;
}

double
plumb_model_get_n_jobs (const PlumbModel *self)
{
  double n_jobs = 0;

  for (guint i = 0; i < self->sources->len; i++)
    n_jobs += plumb_model_get_source (self, i)->n_jobs;

  return n_jobs;
}

double
plumb_model_get_n_cut_off (const PlumbModel *self)
{
  double n_jobs = 0;

  for (guint i = 0; i < self->sources->len; i++)
    n_jobs += plumb_model_get_source (self, i)->n_cut_off;

  return n_jobs;
}

gboolean
plumb_model_has_all_traces (const PlumbModel *self)
{
  for (guint i = 0; i < self->sources->len; i++)
    if (plumb_model_get_source (self, i)->traces == NULL)
      return FALSE;

  return TRUE;
}

guint64
plumb_model_count_private_jobs (const PlumbModel *self)
{
  guint64 n_jobs = 0;

  for (guint i = 0; i < self->sources->len; i++)
    {
      const PlumbTraces *traces = plumb_model_get_source (self, i)->traces;

      if (traces != NULL)
        n_jobs += plumb_traces_get_n_jobs (traces)
                  - plumb_traces_count_jobs (traces, PLUMB_TRACE_NOT_EXAMPLE);
    }

  return n_jobs;
}

static guint
find_first_tally (const GArray *tallies, guint32 slot)
{
  guint low = 0;
  guint high = tallies->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (tallies, PlumbTally, middle).slot < slot)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

const PlumbTally *
plumb_model_get_tallies (const PlumbModel *self, guint32 slot, guint *n_tallies)
{
  guint first = find_first_tally (self->tallies, slot);

  *n_tallies = find_first_tally (self->tallies, slot + 1) - first;
  return &g_array_index (self->tallies, PlumbTally, first);
}

double *
plumb_model_count_by_source (const PlumbModel *self, const guint32 *edges, guint n_edges)
{
  double *counts = g_new0 (double, self->sources->len);

  for (guint i = 0; i < n_edges; i++)
    {
      guint n_tallies;
      const PlumbTally *tallies = plumb_model_get_tallies (self, edges[i], &n_tallies);

      for (guint j = 0; j < n_tallies; j++)
        counts[tallies[j].source] += tallies[j].count;
    }

  for (guint source = 0; source < self->sources->len; source++)
    counts[source] = counts[source] > 0 ? mend_rounding (counts[source]) : 0;

  return counts;
}

double
plumb_model_get_typical_wait (const PlumbModel *self, const guint32 *edges, guint n_edges)
{
  double counts[PLUMB_N_WAITS] = { 0 };

  for (guint i = 0; i < n_edges; i++)
    {
      guint n_tallies;
      const PlumbTally *tallies = plumb_model_get_tallies (self, edges[i], &n_tallies);

      for (guint j = 0; j < n_tallies; j++)
        counts[tallies[j].wait] += tallies[j].count;
    }

  return plumb_waits_get_median (counts);
}

double
plumb_model_count_edges (const PlumbModel *self, const GArray *edges)
{
  double count = 0;

  for (guint i = 0; i < edges->len; i++)
    count += self->dfa->edges[g_array_index (edges, guint32, i)].count;

  return count;
}
