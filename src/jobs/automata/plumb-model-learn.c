/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From traces to a model: the prefix tree, blue-fringe, and a replay of the jobs that gives each
 * edge its counts and waiting times by site. */

#include "config.h"

#include "jobs/automata/plumb-model-learn.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "jobs/automata/plumb-generalise.h"
#include "jobs/automata/plumb-model-private.h"
#include "jobs/automata/plumb-prefix-tree.h"
#include "jobs/automata/plumb-sample.h"
#include "jobs/automata/plumb-sentences.h"
#include "jobs/automata/plumb-split.h"
#include "jobs/automata/plumb-waits.h"
#include "jobs/automata/plumb-walks.h"

#define HASH_DIGITS 16

/* Of the sentences that @tree accepts. Its states are in order of their depth. */
static PlumbSampleSize
measure_sample (const PlumbDfa *tree)
{
  guint32 n_sentences = 0;
  guint32 deepest = 0;
  guint32 max_length = 0;

  for (guint32 state = 0; state < tree->n_states; state++)
    if (tree->ends[state] > 0)
      {
        n_sentences++;
        deepest = state;
      }

  for (; deepest > 0; deepest = tree->edges[deepest - 1].from)
    max_length++;

  return (PlumbSampleSize){ log2 (MAX (n_sentences, 1)), max_length };
}

static GPtrArray *
list_symbols (const PlumbTraces *traces, const GPtrArray *sample)
{
  g_autofree gboolean *is_used = g_new0 (gboolean, plumb_traces_get_n_symbols (traces) + 1);
  GPtrArray *symbols = g_ptr_array_new ();

  for (guint i = 0; i < sample->len; i++)
    {
      const PlumbTrace *trace = sample->pdata[i];

      for (guint32 step = 0; step < trace->length; step++)
        is_used[trace->symbols[step]] = TRUE;
    }

  for (guint32 symbol = 0; symbol < plumb_traces_get_n_symbols (traces); symbol++)
    if (is_used[symbol])
      g_ptr_array_add (symbols, (gpointer) plumb_traces_get_symbol (traces, symbol));

  plumb_symbols_sort (symbols);
  return symbols;
}

static PlumbModel *
learn_shape (const PlumbTraces *traces,
             const PlumbModelOptions *options,
             const PlumbMonitor *monitor,
             GError **error)
{
  g_autoptr (GPtrArray) sample = plumb_sample_choose (traces);
  g_autoptr (GPtrArray) list = list_symbols (traces, sample);
  const char *const *symbols = (const char *const *) list->pdata;
  g_autofree guint32 *numbers = plumb_dfa_new_map (plumb_traces_get_n_symbols (traces));
  PlumbSearch search = { options->score, options->all_pairs, list->len };
  g_autoptr (PlumbDfa) tree = NULL;
  PlumbModel *model;
  PlumbDfa *dfa;

  for (guint32 symbol = 0; symbol < plumb_traces_get_n_symbols (traces); symbol++)
    numbers[symbol] =
        plumb_symbols_find (symbols, list->len, plumb_traces_get_symbol (traces, symbol));

  tree = plumb_prefix_tree_new (sample, numbers, monitor, error);
  if (tree == NULL)
    return NULL;
  if (plumb_dfa_get_visits (tree, 0) == 0)
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                           _ ("There is no job to learn from whose first steps are in the logs"));
      return NULL;
    }

  search.sample = measure_sample (tree);
  dfa = plumb_generalise_tree (tree, &search, monitor, error);
  dfa = dfa != NULL ? plumb_split_states (dfa, tree, &search, monitor, error) : NULL;
  if (dfa == NULL)
    return NULL;

  model = plumb_model_new (dfa, symbols, list->len);
  model->score = options->score;
  model->sample = search.sample;
  model->prefix_tree_bits = plumb_code_length (tree, list->len, options->score, search.sample);
  return model;
}

typedef struct
{
  const PlumbDfa *dfa;
  const PlumbTraces *traces;
  const PlumbWalks *walks;
  guint32 *counts;      /* For each slot, the crossings whose wait is unknown. */
  guint32 **histograms; /* By edge, NULL until it has a known wait. */
} Replay;

/* @job is PLUMB_DFA_NONE for jobs without times. */
static void
replay_trace (Replay *self, guint32 index, guint32 job, guint32 n_jobs)
{
  const PlumbTrace *trace = plumb_traces_get_distinct (self->traces, index);
  const PlumbWalk *walk = plumb_walks_get (self->walks, index);

  if (!plumb_trace_is_example (trace))
    return;

  for (guint32 step = 0; step < walk->n_steps; step++)
    {
      guint32 edge = walk->edges[step];
      gboolean follows_gap =
          step > 0 && self->dfa->edges[walk->edges[step - 1]].to != self->dfa->edges[edge].from;
      guint8 wait =
          job == PLUMB_DFA_NONE || follows_gap
              ? PLUMB_WAIT_UNKNOWN
              : plumb_wait_from_seconds (plumb_traces_get_job_wait (self->traces, job, step));

      if (wait != PLUMB_WAIT_UNKNOWN && self->histograms[edge] == NULL)
        self->histograms[edge] = g_new0 (guint32, PLUMB_N_WAITS);

      if (wait == PLUMB_WAIT_UNKNOWN)
        self->counts[edge] += n_jobs;
      else
        self->histograms[edge][wait] += n_jobs;
    }

  if (walk->is_accepted && (trace->flags & PLUMB_TRACE_CUT_TAIL))
    self->counts[plumb_dfa_get_cut_slot (self->dfa, walk->state)] += n_jobs;
  else if (walk->is_accepted && self->dfa->ends[walk->state] > 0)
    self->counts[plumb_dfa_get_end_slot (self->dfa, walk->state)] += n_jobs;
}

static void
replay_jobs (Replay *self, const PlumbMonitor *monitor)
{
  guint32 n_distinct = plumb_traces_get_n_distinct (self->traces);
  g_autofree guint32 *n_untimed = g_new0 (guint32, n_distinct);

  for (guint32 job = 0;
       job < plumb_traces_get_n_jobs (self->traces) && !plumb_monitor_is_cancelled (monitor); job++)
    {
      guint32 index = plumb_traces_get_job_trace (self->traces, job);

      if (plumb_traces_get_job_times (self->traces, job) == NULL)
        n_untimed[index]++;
      else
        replay_trace (self, index, job, 1);
    }

  for (guint32 i = 0; i < n_distinct && !plumb_monitor_is_cancelled (monitor); i++)
    if (n_untimed[i] > 0)
      replay_trace (self, i, PLUMB_DFA_NONE, n_untimed[i]);
}

static void
add_tally (GArray *tallies, PlumbTally tally)
{
  if (tally.count > 0)
    g_array_append_val (tallies, tally);
}

/* Once cancelled, it adds only some. */
static void
add_tallies (PlumbModel *model,
             const PlumbTraces *traces,
             guint16 source,
             const PlumbMonitor *monitor)
{
  guint32 n_slots = plumb_dfa_get_n_slots (model->dfa);
  g_autoptr (PlumbWalks) walks = plumb_walks_new (model, traces);
  g_autofree guint32 *counts = g_new0 (guint32, n_slots);
  g_autofree guint32 **histograms = g_new0 (guint32 *, n_slots);

  replay_jobs (&(Replay){ model->dfa, traces, walks, counts, histograms }, monitor);

  for (guint32 slot = 0; slot < n_slots; slot++)
    {
      add_tally (model->tallies, (PlumbTally){ slot, source, PLUMB_WAIT_UNKNOWN, counts[slot] });
      for (guint8 wait = PLUMB_WAIT_NONE; histograms[slot] != NULL && wait < PLUMB_N_WAITS; wait++)
        add_tally (model->tallies, (PlumbTally){ slot, source, wait, histograms[slot][wait] });
      g_free (histograms[slot]);
    }
}

static void
hash_number (GChecksum *checksum, guint64 number)
{
  guint64 bytes = GUINT64_TO_LE (number);

  g_checksum_update (checksum, (const guchar *) &bytes, sizeof bytes);
}

/* Hashes only what a model file shows outside its private part, so that the hash reveals nothing
 * more. */
static char *
hash_content (const PlumbModel *model)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  for (guint32 i = 0; i < model->n_symbols; i++)
    g_checksum_update (checksum, (const guchar *) model->symbols[i],
                       (gssize) strlen (model->symbols[i]) + 1);

  for (guint32 i = 0; i < model->dfa->n_edges; i++)
    {
      hash_number (checksum, model->dfa->edges[i].from);
      hash_number (checksum, (guint64) model->dfa->edges[i].symbol << 32 | model->dfa->edges[i].to);
    }

  for (guint i = 0; i < model->tallies->len; i++)
    {
      const PlumbTally *tally = &g_array_index (model->tallies, PlumbTally, i);

      hash_number (checksum, (guint64) tally->slot << 8 | tally->wait);
      hash_number (checksum, (guint64) tally->count);
    }

  return g_strndup (g_checksum_get_string (checksum), HASH_DIGITS);
}

static const char *
get_site_id (const PlumbTraces *traces, guint32 site, const char *default_id)
{
  const char *id = plumb_traces_get_site (traces, site);

  return *id != '\0' ? id : default_id;
}

/* For each of the sorted @ids, a GArray of the numbers of its jobs. */
static GPtrArray *
divide_jobs (const PlumbTraces *traces, const GPtrArray *ids, const char *default_id)
{
  GPtrArray *lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autofree guint32 *places = g_new0 (guint32, plumb_traces_get_n_sites (traces));

  for (guint i = 0; i < ids->len; i++)
    g_ptr_array_add (lists, g_array_new (FALSE, FALSE, sizeof (guint32)));
  for (guint32 site = 0; site < plumb_traces_get_n_sites (traces); site++)
    places[site] = plumb_symbols_find ((const char *const *) ids->pdata, ids->len,
                                       get_site_id (traces, site, default_id));
  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    g_array_append_val (lists->pdata[places[plumb_traces_get_job_site (traces, job)]], job);

  return lists;
}

static void
count_jobs (PlumbSource *source)
{
  for (guint32 i = 0; i < plumb_traces_get_n_distinct (source->traces); i++)
    {
      const PlumbTrace *trace = plumb_traces_get_distinct (source->traces, i);

      if (!plumb_trace_is_example (trace))
        continue;

      source->n_jobs += trace->count;
      source->n_cut_off += trace->flags & PLUMB_TRACE_CUT_OFF ? trace->count : 0;
      if (!(trace->flags & PLUMB_TRACE_CUT_TAIL))
        source->max_length = MAX (source->max_length, trace->length);
    }
}

static void
add_source (PlumbModel *model,
            PlumbTraces *traces,
            const char *id,
            gint64 revision,
            double lg_density,
            const PlumbMonitor *monitor)
{
  PlumbSource source = { .is_named = *id != '\0', .lg_density = lg_density, .traces = traces };
  g_autofree char *own_id = NULL;

  count_jobs (&source);
  if (source.n_jobs == 0)
    return;

  add_tallies (model, traces, model->sources->len, monitor);
  source.id = own_id = source.is_named ? g_strdup (id) : hash_content (model);
  source.revision = source.is_named ? revision : 0;
  plumb_model_add_source (model, &source);
}

static int
compare_sources (gconstpointer a, gconstpointer b)
{
  return strcmp (((const PlumbSource *) a)->id, ((const PlumbSource *) b)->id);
}

/* An unnamed source is learnt first, but its id is a hash, which may sort anywhere among the
 * names. */
static void
sort_sources (PlumbModel *model)
{
  const char *first_id = plumb_model_get_source (model, 0)->id;
  guint16 place = 0;

  g_array_sort (model->sources, compare_sources);
  while (plumb_model_get_source (model, place)->id != first_id)
    place++;

  for (guint i = 0; i < model->tallies->len; i++)
    {
      PlumbTally *tally = &g_array_index (model->tallies, PlumbTally, i);

      if (tally->source <= place)
        tally->source = tally->source == 0 ? place : tally->source - 1;
    }
}

static gboolean
add_sources (PlumbModel *model,
             const PlumbTraces *traces,
             const PlumbSourceName *name,
             const PlumbMonitor *monitor,
             GError **error)
{
  const char *default_id = name->name != NULL ? name->name : "";
  double lg_density =
      model->sample.lg_sentences - plumb_sentences_count (model->dfa, model->sample.max_length);
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();
  g_autoptr (GPtrArray) jobs = NULL;

  for (guint32 site = 0; site < plumb_traces_get_n_sites (traces); site++)
    g_ptr_array_add (ids, (gpointer) get_site_id (traces, site, default_id));
  plumb_symbols_sort (ids);

  jobs = ids->len > 1 ? divide_jobs (traces, ids, default_id) : NULL;
  for (guint i = 0; i < ids->len; i++)
    {
      g_autoptr (PlumbTraces) own =
          jobs != NULL
              ? plumb_traces_select (traces, PLUMB_FIELDS_ALL, jobs->pdata[i], monitor, error)
              : plumb_traces_ref (traces);

      if (own == NULL)
        return FALSE;
      add_source (model, own, ids->pdata[i], name->revision, isinf (lg_density) ? NAN : lg_density,
                  monitor);
    }

  sort_sources (model);
  return plumb_monitor_check (monitor, error);
}

PlumbModel *
plumb_model_learn (const PlumbTraces *traces,
                   const PlumbModelOptions *options,
                   const PlumbSourceName *name,
                   const PlumbMonitor *monitor,
                   GError **error)
{
  static const PlumbModelOptions default_options;
  static const PlumbSourceName no_name;
  g_autoptr (PlumbModel) model = NULL;

  if (!plumb_model_check_n_sources (plumb_traces_get_n_sites (traces), error))
    return NULL;

  model = learn_shape (traces, options != NULL ? options : &default_options, monitor, error);
  if (model == NULL || !add_sources (model, traces, name != NULL ? name : &no_name, monitor, error))
    return NULL;

  plumb_model_finish (model);
  return g_steal_pointer (&model);
}
