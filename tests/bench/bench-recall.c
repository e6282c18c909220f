/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the indexes for large inputs find, beside the searches that try every candidate.
 *
 *   bench-recall [METRICS [FILE...]]
 *
 * Without files it generates systems of several kinds. Files are cut into stretches of 288 rows,
 * which are set side by side until there are enough metrics. An overlay that joins two stretches
 * is a coincidence, and is counted apart. */

#include "config.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

#include "base/plumb-init.h"
#include "metrics/import/plumb-import.h"
#include "metrics/prepare/plumb-prepare.h"
#include "metrics/relations/search/plumb-overlay.h"
#include "metrics/relations/search/plumb-pairwise.h"
#include "support/plumb-test-system.h"

#define DAY_ROWS 288
#define SIBLINGS 50

typedef struct
{
  const char *name;
  guint n_rows;
  double memory; /* Of a load's own movement. */
  double daily;  /* The size of the cycle that all loads share, where their own movement is 1. */
  double common; /* Likewise of what a load shares with its siblings, which are then summed. */
  double noise;  /* Up to this share of each metric's deviation. */
  double gaps;
  gboolean is_spiky;
  guint max_lag;
} Shape;

static const Shape shapes[] = {
  { "A day", DAY_ROWS, 0.9, 2.3, 0, 0.02 },
  { "A day, noisy", DAY_ROWS, 0.9, 2.3, 0, 0.1 },
  { "A smooth week", 2016, 0.99, 2.3, 0, 0.06 },
  { "125 rough rows", 125, 0, 0, 0, 0.04 },
  { "Siblings", 533, 0.9, 1, 2, 0.02 },
  { "Spikes", 533, 0.5, 0, 0, 0.04, 0, TRUE },
  { "10% gaps", 533, 0.9, 2.3, 0, 0.06, 0.1 },
  { "Rough, 4% gaps", DAY_ROWS, 0, 0, 0, 0.1, 0.04 },
  { "Spikes, 2% gaps", DAY_ROWS, 0.5, 0, 0, 0.04, 0.02, TRUE },
  { "Short, 5% gaps", 60, 0.7, 0, 0, 0.04, 0.05 },
  { "Lags", DAY_ROWS, 0.7, 1, 0, 0.04, 0, FALSE, 1 },
};

static void
add_loads (PlumbTestSystem *system, const Shape *shape, guint n_loads)
{
  g_autoptr (PlumbTestSystem) common = plumb_test_system_new (2, shape->n_rows);

  for (guint i = 0; i < n_loads; i++)
    {
      double *load =
          plumb_test_system_get (system, plumb_test_system_add_wander (system, 0, shape->memory));

      if (i % SIBLINGS == 0)
        plumb_test_system_add_wander (common, 0, shape->memory);

      for (guint row = 0; row < shape->n_rows; row++)
        load[row] = (shape->is_spiky ? exp (1.5 * load[row]) : load[row])
                    + shape->daily * sin (2 * G_PI * row / DAY_ROWS)
                    + shape->common * plumb_test_system_get (common, i / SIBLINGS)[row];
    }
}

/* A sixth of the metrics are loads, a third follow one, a sixth are sums, and the rest are noise.
 */
static PlumbTable *
generate (const Shape *shape, guint n_metrics)
{
  g_autoptr (PlumbTestSystem) system = plumb_test_system_new (1, shape->n_rows);
  const guint n_loads = n_metrics / 6 / SIBLINGS * SIBLINGS;
  GRand *rand = system->rand;

  add_loads (system, shape, n_loads);
  for (guint i = 0; i < 3 * n_loads; i++)
    {
      const guint n_terms = i % 3 == 0 ? g_rand_int_range (rand, 2, 5) : 1;
      const guint n_choices = shape->common > 0 ? SIBLINGS : n_loads;
      const guint first = g_rand_int_range (rand, 0, n_loads / n_choices) * n_choices;
      PlumbTerm terms[4];

      for (guint j = 0; j < n_terms; j++)
        terms[j] = (PlumbTerm){ first + g_rand_int_range (rand, 0, n_choices),
                                j > 0 ? g_rand_int_range (rand, 0, shape->max_lag + 1) : 0,
                                g_rand_double_range (rand, 1, 5) };
      plumb_test_system_add_sum (system, terms, n_terms, shape->noise * g_rand_double (rand));
    }

  while (system->columns->len < n_metrics)
    plumb_test_system_add_wander (system, 0, 0.5);

  for (guint i = 0; i < n_metrics && shape->gaps > 0; i++)
    for (guint row = 0; row < shape->n_rows; row++)
      if (g_rand_double (rand) < shape->gaps)
        plumb_test_system_get (system, i)[row] = NAN;

  return plumb_test_system_to_table (system);
}

static PlumbTable *
cut_up (char *const *paths, guint n_paths, guint n_metrics, guint *stretches)
{
  g_autoptr (PlumbTestSystem) system = plumb_test_system_new (1, DAY_ROWS);

  for (guint i = 0; i < n_paths; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PlumbSamples) samples =
          plumb_import ((const char *[]){ paths[i], NULL }, NULL, NULL, &error);
      g_autoptr (PlumbRecipe) recipe =
          samples != NULL ? plumb_recipe_choose (samples, NULL, NULL, &error) : NULL;
      g_autoptr (PlumbTable) table =
          recipe != NULL ? plumb_prepare (samples, recipe, -INFINITY, INFINITY, NULL, &error)
                         : NULL;

      if (table == NULL)
        g_error ("%s", error->message);

      for (guint first = 0; first + DAY_ROWS <= table->n_rows; first += DAY_ROWS)
        for (guint j = 0; j < table->n_measured && system->columns->len < n_metrics; j++)
          {
            stretches[system->columns->len] = system->columns->len - j;
            g_ptr_array_add (system->columns, g_memdup2 (table->metrics[j].values + first,
                                                         DAY_ROWS * sizeof (double)));
          }
    }

  return plumb_test_system_to_table (system);
}

static double
count_pairs (const PlumbPairs *pairs, guint n_metrics)
{
  double count = 0;

  for (guint i = 0; i < n_metrics; i++)
    count += pairs->degrees[i] / 2.0;

  return count;
}

/* Returns how many there were. */
static guint
remove_coincidences (GPtrArray *overlays, const guint *stretches)
{
  const guint n_overlays = overlays->len;

  for (guint i = n_overlays; i-- > 0;)
    {
      const PlumbMembers members = plumb_relation_get_members (overlays->pdata[i]);
      gboolean joins_two = FALSE;

      for (guint j = 1; j < members.len; j++)
        joins_two |= stretches[members.metrics[j]] != stretches[members.metrics[0]];
      if (joins_two)
        g_ptr_array_remove_index_fast (overlays, i);
    }

  return n_overlays - overlays->len;
}

/* For each metric, the fitness of the best of @overlays that it is in. */
static double *
find_best (const GPtrArray *overlays, guint n_metrics)
{
  double *best = g_new0 (double, n_metrics);

  for (guint i = 0; i < overlays->len; i++)
    {
      const PlumbMembers members = plumb_relation_get_members (overlays->pdata[i]);

      for (guint j = 0; j < members.len; j++)
        best[members.metrics[j]] =
            fmax (best[members.metrics[j]], plumb_relation_get_fitness (overlays->pdata[i]));
    }

  return best;
}

/* The second search matches the first on a metric if it leaves at most 10% more residual. */
static void
print_overlays (const GPtrArray *exact, const GPtrArray *indexed, guint n_metrics)
{
  g_autofree double *first = find_best (exact, n_metrics);
  g_autofree double *second = find_best (indexed, n_metrics);
  guint n_covered = 0, n_matched = 0, n_lost = 0, n_gained = 0;

  for (guint i = 0; i < n_metrics; i++)
    {
      n_covered += first[i] > 0;
      n_matched += first[i] > 0 && 1 - second[i] <= 1.1 * (1 - first[i]) + 1e-6;
      n_lost += first[i] > 0 && second[i] == 0;
      n_gained += first[i] == 0 && second[i] > 0;
    }

  printf (" %8u %7.2f%% %5u %6u\n", n_covered, 100.0 * n_matched / n_covered, n_lost, n_gained);
}

static void
compare (const char *name, const PlumbTable *table, guint max_lag, const guint *stretches)
{
  PlumbLearnOptions options = *plumb_learn_options_get_defaults ();
  g_autoptr (PlumbVerifier) verifier = plumb_verifier_new (table, options.threshold, NULL, NULL);
  g_autoptr (PlumbPairs) all = plumb_pairwise_search (verifier, INFINITY, NULL, NULL);
  g_autoptr (PlumbPairs) grouped = plumb_pairwise_search (verifier, 0, NULL, NULL);
  g_autofree guint *metrics = g_new (guint, table->n_metrics);
  PlumbOverlayCandidates candidates = { metrics };
  g_autoptr (GPtrArray) exact = NULL;
  g_autoptr (GPtrArray) indexed = NULL;
  clock_t start, middle;

  for (guint i = 0; i < table->n_metrics; i++)
    if (all->is_representative[i])
      metrics[candidates.n_metrics++] = i;
  candidates.n_responses = candidates.n_metrics;
  options.max_lag = max_lag;

  start = clock ();
  indexed = plumb_overlay_search (verifier, &candidates, &options, NULL, NULL);
  middle = clock ();
  candidates.max_held_columns = G_MAXUINT;
  exact = plumb_overlay_search (verifier, &candidates, &options, NULL, NULL);

  printf ("%-15s %7u %8.0f %7.3f%%", name, table->n_metrics, count_pairs (all, table->n_metrics),
          100 * count_pairs (grouped, table->n_metrics) / count_pairs (all, table->n_metrics));
  printf (" %6.1f %6.1f", (double) (clock () - middle) / CLOCKS_PER_SEC,
          (double) (middle - start) / CLOCKS_PER_SEC);
  printf (" %6u", remove_coincidences (exact, stretches));
  printf (" %6u", remove_coincidences (indexed, stretches));
  print_overlays (exact, indexed, table->n_metrics);
  fflush (stdout);
}

int
main (int argc, char **argv)
{
  const guint n_metrics = argc > 1 ? g_ascii_strtoull (argv[1], NULL, 10) : 20000;
  g_autofree guint *stretches = g_new0 (guint, n_metrics);

  plumb_init ();
  printf (
      "%42s   CPU seconds  coincidences  metrics in overlays\n"
      "%15s metrics    pairs    found    all  index    all  index      all  matched  lost gained\n",
      "", "");

  if (argc > 2)
    {
      g_autoptr (PlumbTable) table = cut_up (argv + 2, argc - 2, n_metrics, stretches);

      compare ("Files", table, 0, stretches);
    }

  for (gsize i = 0; argc <= 2 && i < G_N_ELEMENTS (shapes); i++)
    {
      g_autoptr (PlumbTable) table = generate (&shapes[i], n_metrics / (shapes[i].max_lag + 1));

      compare (shapes[i].name, table, shapes[i].max_lag, stretches);
    }

  return 0;
}
