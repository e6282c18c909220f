/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Congruent and complementary merging: section 2.4 of Mulder, Jacobs and van Someren.
 *
 * The models are taken apart into their sources, which are laid side by side or stitched, made
 * deterministic and handed to the general learner. Sources go in order of their ids, so the order
 * of the models cannot matter, and a source that is given twice is taken once.
 *
 * The samples are gone, so the size of the merged sample is estimated: the mean of the sources'
 * densities, times the number of sentences accepted up to the longest length (the greatest of the
 * lengths, or for a stitch their sum less one). The paper's score is taken with that size. The
 * frequency score needs no estimate, since models carry their counts. */

#include "config.h"

#include "jobs/automata/plumb-model-merge-private.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "jobs/automata/plumb-generalise.h"
#include "jobs/automata/plumb-model-private.h"
#include "jobs/automata/plumb-sentences.h"

/* This much search takes a second or two. Pairs of states that have not been tried by then stay
 * apart. */
#define MAX_SEARCH_STEPS 50000000
#define MAX_TALLIES 16000000

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

const char *const plumb_merge_kind_names[] = { "congruent", "complementary", NULL };

static const PlumbSource *
get_picked (const PlumbPickedSource *pick)
{
  return plumb_model_get_source (pick->model, pick->source);
}

/* Any order will do, as long as it goes by content. */
static int
compare_contents (const PlumbModel *a, const PlumbModel *b)
{
  int order = COMPARE (a->dfa->n_edges, b->dfa->n_edges);

  order = order != 0 ? order : COMPARE (a->tallies->len, b->tallies->len);
  for (guint32 i = 0; order == 0 && i < a->dfa->n_edges; i++)
    {
      const PlumbEdge *first = &a->dfa->edges[i];
      const PlumbEdge *second = &b->dfa->edges[i];

      order = strcmp (a->symbols[first->symbol], b->symbols[second->symbol]);
      order = order != 0 ? order : COMPARE (first->from, second->from);
      order = order != 0 ? order : COMPARE (first->to, second->to);
    }

  for (guint i = 0; order == 0 && i < a->tallies->len; i++)
    {
      const PlumbTally *first = &g_array_index (a->tallies, PlumbTally, i);
      const PlumbTally *second = &g_array_index (b->tallies, PlumbTally, i);

      order = COMPARE (first->count, second->count);
      order = order != 0 ? order : COMPARE (first->slot, second->slot);
      order = order != 0 ? order : first->wait - second->wait;
    }

  return order;
}

/* By id, and then the one to keep first: the newest, the fullest, the least merged. */
static int
compare_picks (gconstpointer a, gconstpointer b)
{
  const PlumbPickedSource *first = a;
  const PlumbPickedSource *second = b;
  int order = strcmp (get_picked (first)->id, get_picked (second)->id);

  order =
      order != 0 ? order : COMPARE (get_picked (second)->revision, get_picked (first)->revision);
  order = order != 0
              ? order
              : COMPARE (get_picked (second)->traces != NULL, get_picked (first)->traces != NULL);
  order = order != 0 ? order : COMPARE (get_picked (second)->n_jobs, get_picked (first)->n_jobs);
  order = order != 0 ? order : COMPARE (first->model->sources->len, second->model->sources->len);

  return order != 0 || first->model == second->model
             ? order
             : compare_contents (first->model, second->model);
}

static void
add_picks (GArray *picks, const PlumbModel *model)
{
  for (PlumbPickedSource pick = { model, 0 }; pick.source < model->sources->len; pick.source++)
    g_array_append_val (picks, pick);
}

static void
keep_newest (GArray *picks)
{
  PlumbPickedSource *items = (PlumbPickedSource *) picks->data;
  guint n_kept = 0;

  g_array_sort (picks, compare_picks);
  for (guint i = 0; i < picks->len; i++)
    if (n_kept == 0
        || !g_str_equal (get_picked (&items[n_kept - 1])->id, get_picked (&items[i])->id))
      items[n_kept++] = items[i];
  g_array_set_size (picks, n_kept);
}

static GPtrArray *
list_symbols (const GPtrArray *models)
{
  GPtrArray *symbols = g_ptr_array_new ();

  for (guint i = 0; i < models->len; i++)
    for (GStrv symbol = ((const PlumbModel *) models->pdata[i])->symbols; *symbol != NULL; symbol++)
      g_ptr_array_add (symbols, *symbol);

  plumb_symbols_sort (symbols);
  return symbols;
}

/* Combines several sources into one, whose id is left for the caller to set. */
static PlumbSource
sum_sources (const GArray *sources)
{
  PlumbSource sum = { .is_named = TRUE, .is_shareable = TRUE, .is_screened = TRUE };
  double densest = -G_MAXDOUBLE;
  double density = 0;

  for (guint i = 0; i < sources->len; i++)
    densest = fmax (densest, g_array_index (sources, PlumbSource, i).lg_density);

  for (guint i = 0; i < sources->len; i++)
    {
      const PlumbSource *source = &g_array_index (sources, PlumbSource, i);

      sum.revision = MIN (sum.revision + source->revision, PLUMB_MODEL_MAX_REVISION);
      sum.is_named &= source->is_named;
      sum.is_shareable &= source->is_shareable;
      sum.is_screened &= source->is_screened;
      sum.n_jobs += source->n_jobs;
      sum.n_cut_off += source->n_cut_off;
      sum.max_length = MAX (sum.max_length, source->max_length);
      density += exp2 (source->lg_density - densest) / sources->len;
    }

  sum.lg_density = densest + log2 (density);
  return sum;
}

static gboolean
add_tallies (PlumbModel *model, const PlumbNfa *nfa, const GArray *pieces, GError **error)
{
  g_auto (PlumbIndex) by_slot = plumb_index_by (pieces->data, pieces->len, PlumbPiece, slot,
                                                plumb_dfa_get_n_slots (model->dfa));

  for (guint i = 0; i < pieces->len; i++)
    {
      const PlumbPiece *piece = &g_array_index (pieces, PlumbPiece, by_slot.items[i]);
      const PlumbArc *arc = plumb_nfa_get_arc (nfa, piece->arc);
      double total = 0;

      if (model->tallies->len > MAX_TALLIES)
        {
          plumb_nfa_set_too_large (error);
          return FALSE;
        }

      for (guint j = 0; j < arc->n_tallies; j++)
        total += arc->tallies[j].count;

      for (guint j = 0; j < arc->n_tallies; j++)
        {
          PlumbTally tally = { piece->slot, piece->layer, arc->tallies[j].wait,
                               MAX (piece->count * (arc->tallies[j].count / total), G_MINFLOAT) };

          g_array_append_val (model->tallies, tally);
        }
    }

  return TRUE;
}

/* @sources has one PlumbSource for each layer. */
static PlumbModel *
learn_from_layers (const PlumbNfa *nfa,
                   const GArray *sources,
                   const GPtrArray *symbols,
                   const PlumbModelOptions *options,
                   const PlumbMonitor *monitor,
                   GError **error)
{
  g_autoptr (PlumbDfa) joined = plumb_nfa_determinise (nfa, PLUMB_MERGE_MAX_STATES, monitor, error);
  PlumbSource all = sum_sources (sources);
  PlumbSearch search = {
    options->score, options->all_pairs, symbols->len, { NAN, all.max_length }, MAX_SEARCH_STEPS
  };
  g_autoptr (PlumbModel) model = NULL;
  g_autoptr (GArray) pieces = NULL;
  PlumbDfa *dfa;

  if (joined == NULL)
    return NULL;

  if (plumb_dfa_get_visits (joined, 0) == 0)
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                           _ ("The merged model would have no whole path"));
      return NULL;
    }

  search.sample.lg_sentences = all.lg_density + plumb_sentences_count (joined, all.max_length);
  if (search.sample.lg_sentences < 0)
    search.sample.lg_sentences = 0;

  dfa = plumb_generalise (joined, &search, monitor, error);
  if (dfa == NULL)
    return NULL;

  pieces = plumb_nfa_spread (nfa, dfa, monitor);
  model = plumb_model_new (dfa, (const char *const *) symbols->pdata, symbols->len);
  model->score = options->score;
  model->sample = search.sample;
  model->prefix_tree_bits =
      plumb_code_length (joined, model->n_symbols, model->score, model->sample);
  for (guint i = 0; i < sources->len; i++)
    plumb_model_add_source (model, &g_array_index (sources, PlumbSource, i));

  if (!plumb_monitor_check (monitor, error) || !add_tallies (model, nfa, pieces, error))
    return NULL;

  plumb_model_finish (model);
  return g_steal_pointer (&model);
}

static void
inherit_open_ends (PlumbModel *merged, const GPtrArray *models)
{
  for (guint i = 0; i < models->len; i++)
    {
      const GArray *ends = ((const PlumbModel *) models->pdata[i])->open_ends;

      for (guint j = 0; j < ends->len; j++)
        plumb_model_add_open_end (merged, &g_array_index (ends, PlumbOpenEnd, j));
    }
}

static gboolean
has_all_jobs (const GArray *sources)
{
  for (guint i = 0; i < sources->len; i++)
    {
      const PlumbTraces *traces = g_array_index (sources, PlumbSource, i).traces;

      if (traces == NULL
          || plumb_traces_count_jobs (traces, PLUMB_TRACE_NOT_EXAMPLE)
                 == plumb_traces_get_n_jobs (traces))
        return FALSE;
    }

  return TRUE;
}

/* Learns again from the sources' traces. Determinising models with many loops multiplies their
 * sizes, whereas their traces only add up. */
static PlumbModel *
learn_from_private_parts (const GArray *sources,
                          const PlumbModelOptions *options,
                          const PlumbMonitor *monitor,
                          GError **error)
{
  g_autoptr (PlumbTracesBuilder) builder = plumb_traces_builder_new ();
  g_autoptr (PlumbTraces) traces = NULL;
  PlumbModel *model;

  for (guint i = 0; i < sources->len; i++)
    {
      const PlumbSource *source = &g_array_index (sources, PlumbSource, i);

      if (!plumb_traces_builder_copy_jobs (builder, source->traces, PLUMB_FIELDS_ALL, NULL,
                                           source->id, monitor, error))
        return NULL;
    }
  traces = plumb_traces_builder_finish (g_steal_pointer (&builder));

  model = plumb_model_learn (traces, options, NULL, monitor, error);
  if (model == NULL)
    return NULL;

  /* They are the same sources in the same order, but without their revisions. */
  g_array_set_size (model->sources, 0);
  for (guint i = 0; i < sources->len; i++)
    plumb_model_add_source (model, &g_array_index (sources, PlumbSource, i));

  return model;
}

PlumbModel *
plumb_model_merge_picks (GArray *picks,
                         const PlumbModelOptions *options,
                         const PlumbMonitor *monitor,
                         GError **error)
{
  g_autoptr (GArray) sources = g_array_new (FALSE, FALSE, sizeof (PlumbSource));
  g_autoptr (GPtrArray) models = g_ptr_array_new ();
  g_autoptr (GPtrArray) symbols = NULL;
  g_autoptr (PlumbNfa) nfa = NULL;
  g_autoptr (GError) failure = NULL;
  const PlumbModel *first;
  PlumbModel *merged;

  keep_newest (picks);
  if (!plumb_model_check_n_sources (picks->len, error))
    return NULL;

  for (guint i = 0; i < picks->len; i++)
    {
      const PlumbPickedSource *pick = &g_array_index (picks, PlumbPickedSource, i);

      g_array_append_vals (sources, get_picked (pick), 1);
      if (!g_ptr_array_find (models, pick->model, NULL))
        g_ptr_array_add (models, (gpointer) pick->model);
    }

  first = models->pdata[0];
  if (models->len == 1 && picks->len == first->sources->len && first->score == options->score)
    return plumb_model_copy (first);

  symbols = list_symbols (models);
  nfa = plumb_layers_side_by_side ((const PlumbPickedSource *) picks->data, picks->len, symbols);
  merged = learn_from_layers (nfa, sources, symbols, options, monitor, &failure);
  if (g_error_matches (failure, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE) && has_all_jobs (sources))
    return learn_from_private_parts (sources, options, monitor, error);

  if (merged != NULL)
    inherit_open_ends (merged, models);
  else
    g_propagate_error (error, g_steal_pointer (&failure));

  return merged;
}

static char *
make_stitched_id (const char *id, const PlumbModel *later)
{
  GString *joined = g_string_new (id);

  for (guint i = 0; i < later->sources->len; i++)
    g_string_append_printf (joined, "+%s", plumb_model_get_source (later, i)->id);

  return g_string_free (joined, FALSE);
}

static int
compare_stitched_ids (gconstpointer a, gconstpointer b, gpointer later)
{
  g_autofree char *first = make_stitched_id (get_picked (a)->id, later);
  g_autofree char *second = make_stitched_id (get_picked (b)->id, later);

  return strcmp (first, second);
}

/* Its id is for the caller to set. */
static PlumbSource
stitch_sources (const PlumbSource *earlier, const PlumbSource *later)
{
  g_autoptr (GArray) both = g_array_new (FALSE, FALSE, sizeof (PlumbSource));
  PlumbSource stitched;

  g_array_append_vals (both, earlier, 1);
  g_array_append_vals (both, later, 1);
  stitched = sum_sources (both);
  stitched.n_jobs = earlier->n_jobs;
  stitched.n_cut_off = earlier->n_cut_off;
  stitched.max_length = CLAMP ((gint64) earlier->max_length + later->max_length - 1, 0, G_MAXINT32);

  return stitched;
}

static PlumbModel *
stitch (const PlumbModel *earlier,
        const PlumbModel *later,
        const PlumbModelOptions *options,
        const PlumbMonitor *monitor,
        GError **error)
{
  g_autoptr (GArray) picks = g_array_new (FALSE, FALSE, sizeof (PlumbPickedSource));
  g_autoptr (GArray) sources = g_array_new (FALSE, FALSE, sizeof (PlumbSource));
  g_autoptr (GPtrArray) ids = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) models = g_ptr_array_new ();
  g_autoptr (GPtrArray) symbols = NULL;
  g_autoptr (PlumbNfa) nfa = NULL;
  PlumbSource rest = sum_sources (later->sources);
  PlumbModel *stitched;

  add_picks (picks, earlier);
  g_array_sort_with_data (picks, compare_stitched_ids, (gpointer) later);
  for (guint i = 0; i < picks->len; i++)
    {
      const PlumbSource *own = get_picked (&g_array_index (picks, PlumbPickedSource, i));
      PlumbSource source = stitch_sources (own, &rest);

      source.id = make_stitched_id (own->id, later);
      g_ptr_array_add (ids, source.id);
      g_array_append_val (sources, source);
    }

  g_ptr_array_add (models, (gpointer) earlier);
  g_ptr_array_add (models, (gpointer) later);
  symbols = list_symbols (models);
  nfa = plumb_layers_stitched ((const PlumbPickedSource *) picks->data, picks->len, later, symbols,
                               error);
  stitched =
      nfa != NULL ? learn_from_layers (nfa, sources, symbols, options, monitor, error) : NULL;
  if (stitched == NULL)
    return NULL;

  inherit_open_ends (stitched, models);
  plumb_layers_add_open_ends (stitched, earlier, later);
  return stitched;
}

PlumbModel *
plumb_model_merge (PlumbMergeKind kind,
                   const PlumbModel *const *models,
                   guint n_models,
                   const PlumbModelOptions *options,
                   const PlumbMonitor *monitor,
                   GError **error)
{
  static const PlumbModelOptions default_options;
  g_autoptr (GArray) picks = g_array_new (FALSE, FALSE, sizeof (PlumbPickedSource));
  PlumbModel *merged;

  g_return_val_if_fail (n_models > 0, NULL);

  if (options == NULL)
    options = &default_options;

  if (kind == PLUMB_MERGE_CONGRUENT)
    {
      for (guint i = 0; i < n_models; i++)
        add_picks (picks, models[i]);
      return plumb_model_merge_picks (picks, options, monitor, error);
    }

  merged = plumb_model_ref (models[0]);
  for (guint i = 1; i < n_models && merged != NULL; i++)
    {
      g_autoptr (PlumbModel) earlier = merged;

      merged = stitch (earlier, models[i], options, monitor, error);
    }

  return merged;
}

PlumbModel *
plumb_model_new_named (const PlumbModel *self, const PlumbSourceName *name)
{
  g_autofree char *id = g_strdup (name->name);
  PlumbSource source = sum_sources (self->sources);
  PlumbModel *named;

  g_return_val_if_fail (id != NULL && *id != '\0', NULL);

  source.id = id;
  source.is_named = TRUE;
  source.revision = name->revision;
  source.traces = self->sources->len == 1 ? plumb_model_get_source (self, 0)->traces : NULL;

  named = plumb_model_copy (self);
  g_array_set_size (named->sources, 0);
  plumb_model_add_source (named, &source);
  for (guint i = 0; i < named->tallies->len; i++)
    g_array_index (named->tallies, PlumbTally, i).source = 0;
  plumb_model_finish (named);

  return named;
}
