/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-flow-outline.h"

#include <math.h>

#include "jobs/automata/plumb-model-traffic.h"

#define MIN_BUNDLE_SIZE 4

/* The default shows few steps, but more where that would leave out many of the jobs. */
#define READABLE_STEPS 24
#define TOLERABLE_STEPS 70
#define WANTED_SHARE 0.8

typedef struct
{
  guint size;
  double count;
} Bundle;

static PlumbField
get_field (const PlumbModel *model, guint32 edge)
{
  return plumb_symbol_get_field (model->symbols[model->dfa->edges[edge].symbol]);
}

/* Outcomes are what users look for, so they are never bundled. Fills in the weights by which the
 * transitions are hidden. */
static void
find_bundles (PlumbFlowOutline *self, PlumbEdge *weighted)
{
  const PlumbDfa *dfa = self->model->dfa;
  g_autofree Bundle *bundles = g_new0 (Bundle, (gsize) dfa->n_states * PLUMB_N_FIELDS);
  g_autofree Bundle **bundle_of = g_new (Bundle *, dfa->n_edges);

  for (guint32 state = 0; state < dfa->n_states; state++)
    {
      guint32 first = dfa->first_edge[state], end = dfa->first_edge[state + 1];

      for (guint32 e = first; e < end; e++)
        {
          bundle_of[e] =
              &bundles[(gsize) dfa->edges[e].to * PLUMB_N_FIELDS + get_field (self->model, e)];
          bundle_of[e]->size++;
          bundle_of[e]->count += dfa->edges[e].count;
        }
      for (guint32 e = first; e < end; e++)
        {
          self->is_bundled[e] = bundle_of[e]->size >= MIN_BUNDLE_SIZE
                                && get_field (self->model, e) != PLUMB_FIELD_OUTCOME;
          self->is_folded[e] = self->is_bundled[e];
          if (self->is_bundled[e])
            weighted[e].count = bundle_of[e]->count;
        }
      for (guint32 e = first; e < end; e++)
        *bundle_of[e] = (Bundle){ 0 };
    }
}

/* A key has a line for the field and for each symbol of the path, which is escaped. */
static GStrv
split_key (const char *key)
{
  GStrv words = g_strsplit (key, "\n", -1);

  for (char **word = words; *word != NULL; word++)
    {
      g_autofree char *escaped = *word;

      *word = g_strcompress (escaped);
    }

  return words;
}

static void
open_bundles (PlumbFlowOutline *self, const PlumbFlowOptions *options)
{
  const PlumbDfa *dfa = self->model->dfa;

  if (options->opens_all)
    memset (self->is_folded, 0, dfa->n_edges * sizeof (gboolean));

  for (guint i = 0; options->open_bundles != NULL && options->open_bundles[i] != NULL; i++)
    {
      g_auto (GStrv) words = split_key (options->open_bundles[i]);
      guint32 state = plumb_model_follow (self->model, (const char *const *) words + 1);

      for (guint32 e = 0; e < dfa->n_edges; e++)
        if (dfa->edges[e].to == state
            && g_str_equal (plumb_field_get_name (get_field (self->model, e)), words[0]))
          self->is_folded[e] = FALSE;
    }
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
find_levels (PlumbFlowOutline *self, const PlumbDfa *weighted)
{
  g_autofree double *counts = g_new0 (double, weighted->n_edges + 1);

  for (guint32 e = 0; e < weighted->n_edges; e++)
    counts[e] = weighted->edges[e].count;
  qsort (counts, weighted->n_edges, sizeof *counts, compare_doubles);

  for (guint32 e = 0; e < MAX (weighted->n_edges, 1); e++)
    if (e == 0 || round (counts[e]) != round (counts[e - 1]))
      g_array_append_val (self->levels, counts[e]);
}

/* Returns the number of steps that are left. */
static guint
use_level (PlumbFlowOutline *self, const PlumbModel *weighted, guint level)
{
  g_autoptr (GPtrArray) steps = NULL;

  g_free (self->is_shown);
  self->level = level;
  self->is_shown =
      plumb_model_find_common_edges (weighted, g_array_index (self->levels, double, level));
  steps = plumb_flow_outline_list_steps (self);
  return steps->len;
}

/* The lowest level that leaves at most @max_steps, or the number of levels. */
static guint
search_level (PlumbFlowOutline *self,
              const PlumbModel *weighted,
              guint max_steps,
              GCancellable *cancellable)
{
  guint low = 0, high = self->levels->len;

  while (low < high && !g_cancellable_is_cancelled (cancellable))
    {
      guint middle = low + (high - low) / 2;

      if (use_level (self, weighted, middle) <= max_steps)
        high = middle;
      else
        low = middle + 1;
    }

  return low;
}

/* Keeps the steps nearest the start, where the numbers of the transitions are lowest. */
static void
cut_short (PlumbFlowOutline *self)
{
  guint n_kept = 0;

  for (guint32 e = 0; e < self->model->dfa->n_edges; e++)
    self->is_shown[e] = self->is_shown[e] && n_kept++ < PLUMB_FLOW_MAX_DRAWN_STEPS;
  self->is_cut_short = TRUE;
}

static void
choose_level (PlumbFlowOutline *self,
              const PlumbModel *weighted,
              const PlumbFlowOptions *options,
              GCancellable *cancellable)
{
  guint level = search_level (self, weighted, READABLE_STEPS, cancellable);
  guint last = MAX (search_level (self, weighted, 0, cancellable), 1) - 1;

  level = MIN (level, last);
  use_level (self, weighted, level);
  if (plumb_model_measure_share (self->model, self->is_shown) < WANTED_SHARE)
    level = search_level (self, weighted, TOLERABLE_STEPS, cancellable);

  /* Opening a bundle adds steps. The thresholds are limited first, so that this hides no others. */
  g_array_set_size (self->levels, last + 1);
  open_bundles (self, options);

  if (options->min_count > 0)
    for (level = 0;
         level < last && g_array_index (self->levels, double, level) < options->min_count;)
      level++;

  level = MIN (MAX (level, search_level (self, weighted, PLUMB_FLOW_MAX_DRAWN_STEPS, cancellable)),
               last);
  if (use_level (self, weighted, level) > PLUMB_FLOW_MAX_DRAWN_STEPS)
    cut_short (self);
  else
    self->share = plumb_model_measure_share (self->model, self->is_shown);
}

PlumbFlowOutline *
plumb_flow_outline_new (const PlumbModel *model,
                        const PlumbFlowOptions *options,
                        GCancellable *cancellable)
{
  PlumbFlowOutline *self = g_new0 (PlumbFlowOutline, 1);
  g_autofree PlumbEdge *edges =
      g_memdup2 (model->dfa->edges, model->dfa->n_edges * sizeof (PlumbEdge));
  PlumbModel weighted = *model;
  PlumbDfa dfa = *model->dfa;

  self->model = plumb_model_ref (model);
  self->is_bundled = g_new0 (gboolean, dfa.n_edges + 1);
  self->is_folded = g_new0 (gboolean, dfa.n_edges + 1);
  self->levels = g_array_new (FALSE, FALSE, sizeof (double));

  dfa.edges = edges;
  weighted.dfa = &dfa;
  find_bundles (self, edges);

  find_levels (self, &dfa);
  choose_level (self, &weighted, options, cancellable);
  return self;
}

void
plumb_flow_outline_free (PlumbFlowOutline *self)
{
  plumb_model_unref (self->model);
  g_free (self->is_shown);
  g_free (self->is_bundled);
  g_free (self->is_folded);
  g_array_unref (self->levels);
  g_free (self);
}

void
plumb_flow_outline_show_state (PlumbFlowOutline *self, guint32 state)
{
  g_autoptr (GArray) path = NULL;

  for (guint32 e = 0; e < self->model->dfa->n_edges; e++)
    if (self->is_shown[e] && self->model->dfa->edges[e].to == state)
      return;

  path = plumb_dfa_find_path (self->model->dfa, state);
  for (guint i = 0; i < path->len; i++)
    self->is_shown[g_array_index (path, guint32, i)] = TRUE;
}

void
plumb_flow_outline_show_edge (PlumbFlowOutline *self, guint32 edge)
{
  const PlumbDfa *dfa = self->model->dfa;

  if (!self->is_shown[edge])
    plumb_flow_outline_show_state (self, dfa->edges[edge].from);

  for (guint n_added = 0; !self->is_shown[edge] && n_added < READABLE_STEPS; n_added++)
    {
      guint32 state = dfa->edges[edge].to;

      self->is_shown[edge] = TRUE;
      if (dfa->ends[state] > 0 || plumb_dfa_get_degree (dfa, state) == 0)
        return;

      edge = dfa->first_edge[state];
      for (guint32 e = edge; e < dfa->first_edge[state + 1]; e++)
        edge = dfa->edges[e].count > dfa->edges[edge].count ? e : edge;
    }
}

static int
compare_steps (gconstpointer a, gconstpointer b, gpointer model)
{
  double counts[] = { plumb_model_count_edges (model, *(GArray *const *) a),
                      plumb_model_count_edges (model, *(GArray *const *) b) };

  return compare_doubles (&counts[1], &counts[0]);
}

GPtrArray *
plumb_flow_outline_list_steps (const PlumbFlowOutline *self)
{
  const PlumbDfa *dfa = self->model->dfa;
  GPtrArray *steps = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) by_key = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autofree guint64 *keys = g_new (guint64, dfa->n_edges);

  for (guint32 e = 0; e < dfa->n_edges; e++)
    {
      GArray *step;

      if (!self->is_shown[e])
        continue;

      keys[e] = (guint64) dfa->edges[e].to * (self->model->n_symbols + PLUMB_N_FIELDS)
                + (self->is_folded[e] ? self->model->n_symbols + get_field (self->model, e)
                                      : dfa->edges[e].symbol);
      step = g_hash_table_lookup (by_key, &keys[e]);
      if (step == NULL)
        {
          step = g_array_new (FALSE, FALSE, sizeof (guint32));
          g_hash_table_insert (by_key, &keys[e], step);
          g_ptr_array_add (steps, step);
        }
      g_array_append_val (step, e);
    }

  g_ptr_array_sort_with_data (steps, compare_steps, self->model);
  return steps;
}

char *
plumb_flow_outline_dup_bundle_key (const PlumbFlowOutline *self, guint32 edge)
{
  g_auto (GStrv) path = plumb_model_dup_path (self->model, self->model->dfa->edges[edge].to);
  GString *key = g_string_new (plumb_field_get_name (get_field (self->model, edge)));

  for (char **symbol = path; *symbol != NULL; symbol++)
    {
      g_autofree char *escaped = g_strescape (*symbol, NULL);

      g_string_append (g_string_append_c (key, '\n'), escaped);
    }

  return g_string_free (key, FALSE);
}
