/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times learning, the model file and merging. A case's name as the argument runs it alone, which
 * makes the peak memory its own. */

#include "config.h"

#include <sys/resource.h>

#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-share.h"
#include "support/plumb-test-flows.h"

#define N_SITES 100
#define N_PROBES 5000

static double
lap (GTimer *timer)
{
  double seconds = g_timer_elapsed (timer, NULL);

  g_timer_start (timer);
  return seconds;
}

static void
time_learning (PlumbTraces *input)
{
  g_autoptr (PlumbTraces) traces = input;
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (PlumbModel) model = plumb_model_learn (traces, NULL, NULL, NULL, NULL);
  double learning = lap (timer);
  g_autoptr (GBytes) bytes = plumb_model_to_bytes (model);
  double writing = lap (timer);
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  plumb_model_unref (plumb_model_from_bytes (bytes, &plumb_model_limits_file, NULL));
  g_print (
      "%u jobs, %u paths, %u symbols: %u states; learnt in %.3f s and %ld MiB; %zu kB written in %.3f s, read in %.3f s\n",
      plumb_traces_get_n_jobs (traces), plumb_traces_get_n_distinct (traces), model->n_symbols,
      model->dfa->n_states, learning, usage.ru_maxrss / 1024, g_bytes_get_size (bytes) / 1000,
      writing, lap (timer));
}

static PlumbTraces *
make_jobs (GRand *rand, guint n_jobs, guint n_sites)
{
  g_autofree char *text = plumb_test_jobs (rand, n_jobs, 0, n_sites);

  return plumb_test_traces (text);
}

/* Walks in which each symbol has @n_successors possible successors. */
static PlumbTraces *
make_walks (GRand *rand, guint n_jobs, guint length, guint n_symbols, int n_successors)
{
  PlumbTracesBuilder *builder = plumb_traces_builder_new ();

  for (guint i = 0; i < n_symbols; i++)
    {
      g_autofree char *text = g_strdup_printf ("s%u", i);

      plumb_traces_builder_intern (builder, PLUMB_FIELD_ACTIVITY, text, -1);
    }

  for (guint job = 0; job < n_jobs; job++)
    {
      for (guint step = 0, symbol = 0; step < length; step++)
        {
          symbol = (symbol * 7 + g_rand_int_range (rand, 0, n_successors)) % n_symbols;
          plumb_traces_builder_add_step (builder, symbol, PLUMB_STEP_NO_TIME);
        }
      plumb_traces_builder_end_job (builder, NULL);
    }

  return plumb_traces_builder_finish (builder);
}

static double
find_agreement (GRand *rand,
                const PlumbModel *merged,
                const PlumbModel *single,
                guint n_names,
                gboolean corrupt)
{
  guint n_agreed = 0;

  for (guint i = 0; i < N_PROBES; i++)
    {
      g_autofree char *job = g_strchomp (plumb_test_jobs (rand, 1, 0, n_names));
      g_autofree char *other = g_strchomp (plumb_test_jobs (rand, 1, 0, n_names));
      g_autofree char *probe = corrupt ? plumb_test_corrupt (rand, job, other) : g_strdup (job);

      n_agreed += plumb_test_accepts (merged, probe) == plumb_test_accepts (single, probe);
    }

  return 100.0 * n_agreed / N_PROBES;
}

/* The sites share @n_names sets of gateways, queues and nodes among them. */
static void
time_merging (GRand *rand, guint n_jobs, guint n_names)
{
  static const PlumbSharePolicy everything = { PLUMB_FIELDS_ALL, 1 };
  g_autoptr (GPtrArray) models =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_model_unref);
  g_autoptr (GString) all = g_string_new (NULL);
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (PlumbModel) merged = NULL;
  g_autoptr (PlumbModel) single = NULL;
  double reading = 0;
  double merging;
  gsize n_bytes = 0;

  for (guint site = 0; site < N_SITES; site++)
    {
      g_autofree char *text = plumb_test_jobs (rand, n_jobs, site % n_names, 1);
      g_autoptr (PlumbTraces) traces = plumb_test_traces (text);
      g_autoptr (PlumbModel) model = plumb_model_learn_shareable (
          traces, plumb_traces_get_public_names (traces), &everything, NULL, NULL, NULL, NULL);
      g_autoptr (GBytes) bytes = plumb_model_to_bytes (model);

      g_string_append (all, text);
      n_bytes += g_bytes_get_size (bytes);
      lap (timer);
      g_ptr_array_add (models, plumb_model_from_bytes (bytes, &plumb_model_limits_received, NULL));
      reading += lap (timer);
    }

  merged = plumb_model_merge (PLUMB_MERGE_CONGRUENT, (const PlumbModel *const *) models->pdata,
                              models->len, NULL, NULL, NULL);
  merging = lap (timer);
  single = plumb_test_learn (all->str, NULL, 0);
  g_print (
      "%d sites of %u jobs, %zu kB: read in %.3f s, merged in %.3f s; %u states (single learner: %u); agreement %.2f%% on fresh jobs, %.2f%% on corrupted ones\n",
      N_SITES, n_jobs, n_bytes / 1000, reading, merging, merged->dfa->n_states,
      single->dfa->n_states, find_agreement (rand, merged, single, n_names, FALSE),
      find_agreement (rand, merged, single, n_names, TRUE));
}

static gboolean
begin_case (const char *wanted, const char *name)
{
  if (wanted != NULL && !g_str_equal (wanted, name))
    return FALSE;

  g_print ("%s: ", name);
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  if (begin_case (argv[1], "small"))
    time_learning (make_jobs (rand, 3000, 2));
  if (begin_case (argv[1], "distinct-sites"))
    time_merging (rand, 2000, N_SITES);
  if (begin_case (argv[1], "alike-sites"))
    time_merging (rand, 2000, 3);
  if (begin_case (argv[1], "small-sites"))
    time_merging (rand, 200, N_SITES);
  if (begin_case (argv[1], "small-alike-sites"))
    time_merging (rand, 200, 3);
  if (begin_case (argv[1], "long-traces"))
    time_learning (make_walks (rand, 100, 10000, 30, 3));
  if (begin_case (argv[1], "many-symbols"))
    time_learning (make_walks (rand, 100000, 12, 5000, 4));
  if (begin_case (argv[1], "noise"))
    time_learning (make_walks (rand, 20000, 10, 5000, 5000));
  if (begin_case (argv[1], "million"))
    time_learning (make_jobs (rand, 1000000, 20));

  return 0;
}
