/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/plumb-test-chains.h"

#include <math.h>

#include "metrics/faults/scoring/plumb-watch-learn.h"
#include "metrics/relations/search/plumb-learn.h"
#include "support/plumb-test-table.h"

#define ROWS_A_DAY 288
#define MEMORY 0.8

static double
draw_normal (GRand *rand)
{
  return sqrt (-2 * log (1 - g_rand_double (rand))) * cos (2 * G_PI * g_rand_double (rand));
}

static void
wander (GRand *rand, double swing, double daily_swing, double *values, guint n_rows)
{
  double level = g_rand_double_range (rand, 50, 500), state = draw_normal (rand);

  for (guint row = 0; row < n_rows; row++)
    {
      state = MEMORY * state + sqrt (1 - MEMORY * MEMORY) * draw_normal (rand);
      values[row] = level * (1 + daily_swing * sin (2 * G_PI * row / ROWS_A_DAY) + swing * state);
    }
}

static void
apply_faults (const PlumbTestFault *faults,
              guint n_faults,
              guint metric,
              gboolean gaps,
              double *values)
{
  for (guint i = 0; i < n_faults; i++)
    if (faults[i].metric == metric && !isnan (faults[i].factor) == !gaps)
      for (guint row = 0; row < faults[i].n_rows; row++)
        values[faults[i].first_row + row] *= faults[i].factor;
}

PlumbTable *
plumb_test_chains_run (const PlumbTestChains *self, const PlumbTestFault *faults, guint n_faults)
{
  guint n_chained = self->n_services * self->chain_length;
  PlumbTable *table = plumb_table_new (n_chained + self->n_lone, self->n_rows,
                                       PLUMB_TEST_START_SECONDS, PLUMB_TEST_STEP_SECONDS);
  g_autoptr (GRand) rand = g_rand_new_with_seed (self->seed);
  g_autofree double *values = g_new0 (double, self->n_rows);

  for (guint metric = 0; metric < table->n_metrics; metric++)
    {
      g_autofree char *name = metric < n_chained
                                  ? g_strdup_printf ("s%u/m%u", metric / self->chain_length,
                                                     metric % self->chain_length)
                                  : g_strdup_printf ("lone/m%u", metric - n_chained);
      double weight = g_rand_double_range (rand, 0.5, 3), *reported;
      g_autoptr (GBytes) bytes = NULL;

      if (metric >= n_chained)
        wander (rand, 0.05, 0, values, self->n_rows);
      else if (metric % self->chain_length == 0)
        wander (rand, 0.01 + 0.35 * self->load_swing, self->load_swing, values, self->n_rows);
      else
        for (guint row = 0; row < self->n_rows; row++)
          values[row] *= weight * (1 + self->noise * draw_normal (rand));

      apply_faults (faults, n_faults, metric, FALSE, values);
      reported = g_memdup2 (values, self->n_rows * sizeof *values);
      apply_faults (faults, n_faults, metric, TRUE, reported);

      bytes = g_bytes_new_take (reported, self->n_rows * sizeof *values);
      plumb_table_set_metric (table, metric, name, NULL, PLUMB_KIND_GAUGE, bytes);
    }

  plumb_table_finish (table);

  return table;
}

PlumbWatch *
plumb_test_watch (const PlumbTable *table, guint n_rows)
{
  g_autoptr (PlumbTable) baseline = plumb_test_table_slice (table, 0, n_rows);
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbNetwork) network =
      plumb_learn (baseline, plumb_learn_options_get_defaults (), NULL, &error);

  g_assert_no_error (error);

  return plumb_watch_learn (network, NULL, NULL, NULL, NULL, NULL);
}

char *
plumb_test_table_to_csv (const PlumbTable *table,
                         guint first_row,
                         guint n_rows,
                         gboolean with_header)
{
  GString *text = g_string_new (with_header ? "time" : "");
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; with_header && i < table->n_metrics; i++)
    g_string_append_printf (text, ",%s%s", table->metrics[i].name,
                            i + 1 == table->n_metrics ? "\n" : "");

  for (guint row = first_row; row < first_row + n_rows; row++)
    {
      g_string_append_printf (text, "%.0f", plumb_table_get_time (table, row));
      for (guint i = 0; i < table->n_metrics; i++)
        {
          double value = table->metrics[i].values[row];

          g_string_append_printf (
              text, ",%s",
              isnan (value) ? "" : g_ascii_formatd (number, sizeof number, "%.7g", value));
        }
      g_string_append_c (text, '\n');
    }

  return g_string_free (text, FALSE);
}
