/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How often the ranking names the culprit, beside the n-sigma ranking, which orders metrics by
 * |shift of the mean| / (σ + 0.05 |mean|).
 *
 *   bench-diagnosis [FOLDER]
 *
 * Generated faults come first. FOLDER adds real servers with labelled culprits, in the layout of
 * the SMD and ASD data sets: NAME_train.csv.gz, NAME_test.csv.gz and NAME_interpretation.txt. Both
 * rankings are given each fault's true period. */

#include "config.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/plumb-init.h"
#include "io/plumb-input.h"
#include "support/plumb-test-chains.h"
#include "support/plumb-test-table.h"

#define N_SYSTEMS 4
#define N_FAULTS 25
#define FAULT_ROWS 10
#define ROWS_BETWEEN_FAULTS 40

typedef struct
{
  double n_faults, first, top_three, precision;
} Tally;

typedef struct
{
  const char *name;
  PlumbTestChains system; /* Its rows are the baseline's. */
  gboolean hits_lone_metrics;
  double factor;
} Scenario;

static const Scenario scenarios[] = {
  { "spreads downstream, +50%", { 20, 6, 40, 864, 0.01, 0.35 }, FALSE, 1.5 },
  { "spreads downstream, +15%", { 20, 6, 40, 864, 0.01, 0.35 }, FALSE, 1.15 },
  { "spreads, noisy relations", { 20, 6, 40, 864, 0.05, 0.35 }, FALSE, 1.5 },
  { "spreads, steady load", { 20, 6, 40, 864, 0.01, 0 }, FALSE, 1.5 },
  { "no invariant", { 20, 6, 40, 864, 0.01, 0.35 }, TRUE, 1.5 },
  { "170 × 1,300, spreads", { 150, 6, 400, 170, 0.01, 0.35 }, FALSE, 1.5 },
  { "170 × 1,300, steady load", { 150, 6, 400, 170, 0.01, 0 }, FALSE, 1.5 },
  { "170 × 1,300, no invariant", { 150, 6, 400, 170, 0.01, 0.35 }, TRUE, 1.5 },
};

static int
compare_by_score (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *scores = data;
  double first = scores[*(const guint *) a], second = scores[*(const guint *) b];

  return (first < second) - (first > second);
}

/* The precision is that of as many leading metrics as there are culprits. */
static void
judge (Tally *tally, double *scores, const gboolean *is_culprit, guint n_metrics)
{
  g_autofree guint *order = g_new0 (guint, MAX (n_metrics, 3));
  guint n_culprits = 0, n_named = 0;

  for (guint i = 0; i < n_metrics; i++)
    {
      order[i] = i;
      n_culprits += is_culprit[i];
    }

  g_qsort_with_data (order, n_metrics, sizeof *order, compare_by_score, scores);
  for (guint i = 0; i < n_culprits; i++)
    n_named += is_culprit[order[i]];

  tally->n_faults++;
  tally->first += is_culprit[order[0]];
  tally->top_three += is_culprit[order[0]] || is_culprit[order[1]] || is_culprit[order[2]];
  tally->precision += (double) n_named / n_culprits;
}

static void
compare (PlumbWatch *watch,
         const PlumbTable *table,
         guint first_row,
         guint n_rows,
         const gboolean *is_culprit,
         Tally tallies[2])
{
  g_autoptr (PlumbTable) period = plumb_test_table_slice (table, first_row, n_rows);
  g_autoptr (PlumbIncident) changes = plumb_explain_period (
      watch, table, period->start_seconds, plumb_table_get_time (period, n_rows - 1), NULL, NULL);
  g_autofree double *scores = g_new0 (double, table->n_metrics);

  for (guint rank = 0; rank < changes->suspects->len; rank++)
    scores[plumb_incident_get_suspect (changes, rank)->metric] =
        plumb_incident_get_suspect (changes, rank)->score;
  judge (&tallies[0], scores, is_culprit, table->n_metrics);

  for (guint i = 0; i < table->n_metrics; i++)
    {
      const PlumbMetric *usual = plumb_watch_get_metric (watch, i);

      scores[i] = fabs (period->metrics[i].mean - usual->mean)
                  / (usual->deviation + 0.05 * fabs (usual->mean) + 1e-9);
    }
  judge (&tallies[1], scores, is_culprit, table->n_metrics);
}

static void
report (const char *name, const Tally tallies[2])
{
  printf ("%6.0f", tallies[0].n_faults);
  for (const Tally *tally = tallies; tally < tallies + 2; tally++)
    printf (" | %5.2f %5.2f %9.2f", tally->first / tally->n_faults,
            tally->top_three / tally->n_faults, tally->precision / tally->n_faults);
  printf (" | %s\n", name);
}

static void
run_system (const Scenario *scenario, guint32 seed, Tally tallies[2])
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  PlumbTestChains system = scenario->system;
  PlumbTestFault faults[N_FAULTS];
  g_autoptr (PlumbTable) table = NULL;
  g_autoptr (PlumbWatch) watch = NULL;

  for (guint i = 0; i < N_FAULTS; i++)
    {
      guint lone =
          system.n_services * system.chain_length + g_rand_int_range (rand, 0, system.n_lone);
      guint service = g_rand_int_range (rand, 0, system.n_services);
      guint link =
          service * system.chain_length + g_rand_int_range (rand, 1, system.chain_length - 1);

      faults[i] = (PlumbTestFault){ scenario->hits_lone_metrics ? lone : link,
                                    system.n_rows + (i + 1) * ROWS_BETWEEN_FAULTS - FAULT_ROWS,
                                    FAULT_ROWS, scenario->factor };
    }

  system.seed = seed;
  system.n_rows += N_FAULTS * ROWS_BETWEEN_FAULTS;
  table = plumb_test_chains_run (&system, faults, N_FAULTS);
  watch = plumb_test_watch (table, scenario->system.n_rows);

  for (guint i = 0; i < N_FAULTS; i++)
    {
      g_autofree gboolean *is_culprit = g_new0 (gboolean, table->n_metrics);

      is_culprit[faults[i].metric] = TRUE;
      compare (watch, table, faults[i].first_row, FAULT_ROWS, is_culprit, tallies);
    }
}

static GStrv
read_lines (const char *stem, const char *suffix)
{
  g_autofree char *path = g_strconcat (stem, suffix, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = plumb_input_read_text (path, NULL, &error);
  g_autofree char *text = NULL;

  g_assert_no_error (error);
  text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  return g_strsplit (g_strstrip (text), "\n", -1);
}

/* The training rows, then the test rows. The files have no times: ASD's "omi" servers were sampled
 * every five minutes, and the others every minute. */
static PlumbTable *
read_server (const char *stem, guint *n_training_rows)
{
  g_auto (GStrv) training = read_lines (stem, "_train.csv.gz");
  g_auto (GStrv) test = read_lines (stem, "_test.csv.gz");
  g_auto (GStrv) first_cells = g_strsplit (training[0], ",", -1);
  guint n_rows = g_strv_length (training) + g_strv_length (test);
  PlumbTable *table = plumb_table_new (g_strv_length (first_cells), n_rows, 0,
                                       strstr (stem, "omi-") != NULL ? 300 : 60);
  g_autofree char **cursors = g_new (char *, n_rows);

  *n_training_rows = g_strv_length (training);
  for (guint row = 0; row < n_rows; row++)
    cursors[row] = row < *n_training_rows ? training[row] : test[row - *n_training_rows];

  for (guint i = 0; i < table->n_metrics; i++)
    {
      double *values = g_new (double, n_rows);
      g_autoptr (GBytes) bytes = g_bytes_new_take (values, n_rows * sizeof *values);
      g_autofree char *name = g_strdup_printf ("m%u", i);

      for (guint row = 0; row < n_rows; row++)
        values[row] = g_ascii_strtod (cursors[row] + (*cursors[row] == ','), &cursors[row]);

      plumb_table_set_metric (table, i, name, NULL, PLUMB_KIND_GAUGE, bytes);
    }

  plumb_table_finish (table);

  return table;
}

/* A label is "FIRST-END:METRIC,METRIC", with the metrics counted from 1. */
static void
run_server (const char *stem, Tally tallies[2])
{
  guint n_training_rows;
  g_autoptr (PlumbTable) table = read_server (stem, &n_training_rows);
  g_autoptr (PlumbWatch) watch = plumb_test_watch (table, n_training_rows);
  g_auto (GStrv) labels = read_lines (stem, "_interpretation.txt");

  for (char **label = labels; *label != NULL; label++)
    {
      g_autofree gboolean *is_culprit = g_new0 (gboolean, table->n_metrics);
      char *next;
      guint first = n_training_rows + strtoul (*label, &next, 10);
      guint end = n_training_rows + strtoul (next + 1, &next, 10);

      while (*next == ':' || *next == ',')
        {
          guint metric = strtoul (next + 1, &next, 10) - 1;

          g_assert_cmpuint (metric, <, table->n_metrics);
          is_culprit[metric] = TRUE;
        }

      if (first < table->n_rows)
        compare (watch, table, first, CLAMP (end, first + 1, table->n_rows) - first, is_culprit,
                 tallies);
    }
}

static void
run_servers (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  Tally tallies[2] = { 0 };
  const char *name;

  g_assert_nonnull (dir);
  while ((name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (name, "_interpretation.txt"))
      {
        g_autofree char *stem = g_build_filename (folder, name, NULL);

        *strrchr (stem, '_') = '\0';
        run_server (stem, tallies);
      }

  report ("real servers", tallies);
}

int
main (int argc, char **argv)
{
  plumb_init ();
  printf ("%6s | %-21s | %-21s |\n", "", "Plumbline", "n-sigma");
  printf ("faults | first top 3 precision | first top 3 precision |\n");

  for (gsize i = 0; i < G_N_ELEMENTS (scenarios); i++)
    {
      Tally tallies[2] = { 0 };

      for (guint32 seed = 1; seed <= N_SYSTEMS; seed++)
        run_system (&scenarios[i], seed, tallies);

      report (scenarios[i].name, tallies);
    }

  if (argc > 1)
    run_servers (argv[1]);

  return EXIT_SUCCESS;
}
