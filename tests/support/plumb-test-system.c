/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/plumb-test-system.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "metrics/relations/plumb-prediction.h"

#define START_SECONDS 1767225600
#define STEP_SECONDS 60

static double *
add_column (PlumbTestSystem *self)
{
  double *values = g_new0 (double, self->n_rows);

  g_ptr_array_add (self->columns, values);

  return values;
}

static GBytes *
copy_column (const PlumbTestSystem *self, guint metric)
{
  return g_bytes_new (self->columns->pdata[metric], self->n_rows * sizeof (double));
}

PlumbTestSystem *
plumb_test_system_new (guint32 seed, guint n_rows)
{
  PlumbTestSystem *self = g_new (PlumbTestSystem, 1);

  *self = (PlumbTestSystem){ g_rand_new_with_seed (seed), n_rows,
                             g_ptr_array_new_with_free_func (g_free) };

  return self;
}

void
plumb_test_system_free (PlumbTestSystem *self)
{
  g_rand_free (self->rand);
  g_ptr_array_unref (self->columns);
  g_free (self);
}

double
plumb_test_system_draw_normal (PlumbTestSystem *self)
{
  return gsl_cdf_ugaussian_Pinv (g_rand_double_range (self->rand, 1e-12, 1));
}

double *
plumb_test_system_get (const PlumbTestSystem *self, guint metric)
{
  return self->columns->pdata[metric];
}

guint
plumb_test_system_add_wander (PlumbTestSystem *self, double mean, double memory)
{
  double *values = add_column (self);
  double level = plumb_test_system_draw_normal (self);

  for (guint row = 0; row < self->n_rows; row++)
    {
      level =
          memory * level
          + (memory < 1 ? sqrt (1 - memory * memory) : 1) * plumb_test_system_draw_normal (self);
      values[row] = mean + level;
    }

  return self->columns->len - 1;
}

guint
plumb_test_system_add_sum (PlumbTestSystem *self,
                           const PlumbTerm *terms,
                           guint n_terms,
                           double noise_share)
{
  double *values = add_column (self);
  double noise;

  for (guint i = 0; i < n_terms; i++)
    for (guint row = 0; row < self->n_rows; row++)
      values[row] += terms[i].weight
                     * plumb_test_system_get (self, terms[i].metric)[row - MIN (row, terms[i].lag)];

  noise = noise_share * gsl_stats_sd (values, 1, self->n_rows);
  for (guint row = 0; row < self->n_rows; row++)
    values[row] += noise * plumb_test_system_draw_normal (self);

  return self->columns->len - 1;
}

void
plumb_test_system_add_paper_set (PlumbTestSystem *self,
                                 double correlation,
                                 PlumbMembers sums[PLUMB_TEST_N_SUMS])
{
  g_autofree double *common =
      g_ptr_array_steal_index (self->columns, plumb_test_system_add_wander (self, 0, 0));
  guint next_input = 0;

  for (guint i = 0; i < PLUMB_TEST_N_BASE; i++)
    {
      double *values = plumb_test_system_get (self, plumb_test_system_add_wander (self, 0, 0));

      for (guint row = 0; row < self->n_rows; row++)
        values[row] = 10 + sqrt (correlation) * common[row] + sqrt (1 - correlation) * values[row];
    }

  for (guint i = 0; i < PLUMB_TEST_N_SUMS; i++)
    {
      PlumbTerm terms[PLUMB_MAX_INPUTS];
      guint n_terms = 2 + i / 10;

      sums[i].len = 1;
      for (guint j = 0; j < n_terms; j++)
        {
          terms[j] = (PlumbTerm){ next_input, 0, 1 };
          sums[i].metrics[sums[i].len++] = next_input++;
        }
      sums[i].metrics[0] = plumb_test_system_add_sum (self, terms, n_terms, 0);
    }
}

guint
plumb_test_count_correct (const PlumbRelation *const *found,
                          guint n_found,
                          const PlumbMembers sums[PLUMB_TEST_N_SUMS])
{
  guint n_correct = 0;

  for (guint i = 0; i < n_found; i++)
    {
      const PlumbMembers members = plumb_relation_get_members (found[i]);

      for (guint j = 0; j < PLUMB_TEST_N_SUMS; j++)
        n_correct += plumb_members_equal (&members, &sums[j]);
    }

  return n_correct;
}

PlumbTable *
plumb_test_system_to_table (const PlumbTestSystem *self)
{
  PlumbTable *table =
      plumb_table_new (self->columns->len, self->n_rows, START_SECONDS, STEP_SECONDS);

  for (guint i = 0; i < self->columns->len; i++)
    {
      g_autofree char *name = g_strdup_printf ("m%u", i);
      g_autoptr (GBytes) values = copy_column (self, i);

      plumb_table_set_metric (table, i, name, NULL, PLUMB_KIND_GAUGE, values);
    }
  plumb_table_finish (table);

  return table;
}

PlumbSamples *
plumb_test_system_to_samples (const PlumbTestSystem *self)
{
  PlumbSamples *samples = plumb_samples_new (TRUE);
  double *seconds = g_new (double, self->n_rows);
  g_autoptr (GBytes) times = g_bytes_new_take (seconds, self->n_rows * sizeof (double));

  for (guint row = 0; row < self->n_rows; row++)
    seconds[row] = START_SECONDS + (double) row * STEP_SECONDS;

  for (guint i = 0; i < self->columns->len; i++)
    {
      g_autofree char *name = g_strdup_printf ("m%u", i);
      g_autoptr (GBytes) values = copy_column (self, i);

      plumb_samples_add (samples, name, NULL, PLUMB_KIND_UNKNOWN, times, values);
    }

  return samples;
}

double
plumb_test_measure_fitness (const PlumbRelation *invariant, const PlumbTable *table)
{
  const double *real = table->metrics[invariant->response].values;
  g_autofree double *predicted = g_new (double, table->n_rows);
  double mean = 0, variation = 0, error = 0;
  guint count = 0;

  plumb_relation_predict (invariant, table, predicted);

  for (guint row = 0; row < table->n_rows; row++)
    {
      double residual = real[row] - predicted[row];
      double offset = real[row] - mean;

      if (isnan (residual))
        continue;

      mean += offset / ++count;
      variation += offset * (real[row] - mean);
      error += residual * residual;
    }

  return variation > 0 ? 1 - sqrt (error / variation) : NAN;
}
