/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/plumb-test-service.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#include "metrics/capacity/plan/plumb-plan-parse.h"
#include "metrics/services/plumb-derive.h"

#define START_SECONDS 1767225600.0
#define STEP_SECONDS 300
#define N_TRIAL_WORKLOADS 3
#define N_TRIAL_RESOURCES 10

const char *const plumb_trial_names[] = {
  "plain",          "long-memory", "noisy-workloads", "collinear", "noisy-and-collinear",
  "drifting-costs", "gaps",        "short",
};

PlumbTestService *
plumb_test_service_new (guint seed, guint n_rows)
{
  PlumbTestService *self = g_new0 (PlumbTestService, 1);

  self->random = gsl_rng_alloc (gsl_rng_taus2);
  gsl_rng_set (self->random, seed + 1);
  self->n_rows = n_rows;
  self->step_seconds = STEP_SECONDS;
  self->names = g_ptr_array_new_with_free_func (g_free);
  self->columns = g_ptr_array_new_with_free_func (g_free);
  self->setup = plumb_setup_new (NULL);
  self->planning = plumb_planning_new (NULL);

  return self;
}

void
plumb_test_service_free (PlumbTestService *self)
{
  g_clear_pointer (&self->model, plumb_capacity_model_unref);
  plumb_planning_unref (self->planning);
  plumb_setup_unref (self->setup);
  g_ptr_array_unref (self->columns);
  g_ptr_array_unref (self->names);
  gsl_rng_free (self->random);
  g_free (self);
}

double *
plumb_test_service_add (PlumbTestService *self, const char *name)
{
  double *values = g_new0 (double, self->n_rows);

  g_ptr_array_add (self->names,
                   name != NULL ? g_strdup (name) : g_strdup_printf ("m%u", self->names->len));
  g_ptr_array_add (self->columns, values);

  return values;
}

double *
plumb_test_service_add_workload (PlumbTestService *self, const char *name, double level)
{
  double *values = plumb_test_service_add (self, name);

  for (guint row = 0; row < self->n_rows; row++)
    values[row] = level * (1 + 0.35 * sin (2 * G_PI * row / PLUMB_TEST_DAY_ROWS));
  plumb_test_service_disturb (self, values, 0.12 * level, 0.9);
  plumb_setup_add_workload (self->setup, self->names->pdata[self->names->len - 1]);

  return values;
}

double *
plumb_test_service_add_resource (PlumbTestService *self,
                                 const char *name,
                                 const double *load,
                                 double idle,
                                 double weight,
                                 double deviation)
{
  double *values = plumb_test_service_add (self, name);

  for (guint row = 0; row < self->n_rows; row++)
    values[row] = idle + weight * load[row];
  plumb_test_service_disturb (self, values, deviation, 0);

  return values;
}

void
plumb_test_service_disturb (PlumbTestService *self, double *values, double deviation, double memory)
{
  double noise = gsl_ran_gaussian_ziggurat (self->random, 1);
  double fresh = memory < 1 ? sqrt (1 - memory * memory) : 1;

  for (guint row = 0; row < self->n_rows; row++)
    {
      noise = memory * noise + gsl_ran_gaussian_ziggurat (self->random, fresh);
      values[row] += deviation * noise;
    }
}

PlumbTable *
plumb_test_service_make_table (const PlumbTestService *self)
{
  PlumbTable *table =
      plumb_table_new (self->names->len, self->n_rows, START_SECONDS, self->step_seconds);

  for (guint i = 0; i < self->names->len; i++)
    {
      g_autoptr (GBytes) bytes =
          g_bytes_new (self->columns->pdata[i], self->n_rows * sizeof (double));

      plumb_table_set_metric (table, i, self->names->pdata[i], NULL, PLUMB_KIND_GAUGE, bytes);
    }
  plumb_table_index (table);
  g_assert_true (plumb_derive (table, 0, FALSE, NULL, NULL));
  plumb_table_finish (table);

  return table;
}

PlumbCapacityModel *
plumb_test_service_get_model (PlumbTestService *self)
{
  if (self->model == NULL)
    {
      g_autoptr (PlumbTable) table = plumb_test_service_make_table (self);
      g_autoptr (GPtrArray) invariants = plumb_relation_array_new ();
      g_autoptr (PlumbNetwork) network = plumb_network_new (table, invariants, NULL, NULL);
      g_autoptr (GError) error = NULL;

      self->model = plumb_capacity_model_new (network, self->setup, NULL, NULL, &error);
      g_assert_no_error (error);
    }

  return self->model;
}

void
plumb_test_service_forecast (PlumbTestService *self, const char *name, const char *text)
{
  const PlumbTable *table = plumb_test_service_get_model (self)->table;
  g_auto (PlumbForecast) forecast = { 0 };
  g_autoptr (GError) error = NULL;

  plumb_forecast_parse (&forecast, &table->metrics[plumb_table_find (table, name)], text, &error);
  g_assert_no_error (error);
  plumb_scenario_set_forecast (plumb_planning_get_current (self->planning), name, &forecast);
}

void
plumb_test_service_set_value (PlumbTestService *self, const char *name, double value)
{
  plumb_scenario_set_forecast (plumb_planning_get_current (self->planning), name,
                               &(PlumbForecast){ PLUMB_FORECAST_VALUE, value });
}

void
plumb_test_service_limit (PlumbTestService *self, const char *pattern, PlumbLimit limit)
{
  g_autofree char *copy = g_strdup (pattern);

  limit.pattern = copy;
  plumb_planning_set_limit (self->planning, &limit);
}

PlumbPlan *
plumb_test_service_plan (PlumbTestService *self)
{
  g_autoptr (PlumbPlanning) planning = plumb_planning_new (self->planning);
  g_autoptr (GError) error = NULL;
  PlumbPlan *plan =
      plumb_plan_new (plumb_test_service_get_model (self), planning, planning->current, &error);

  g_assert_no_error (error);

  return plan;
}

const PlumbEstimate *
plumb_test_plan_get_estimate (const PlumbPlan *plan, const char *name)
{
  return &plan->estimates[plumb_table_find (plan->model->table, name)];
}

const PlumbResource *
plumb_test_plan_get_resource (const PlumbPlan *plan, const char *name)
{
  return plumb_plan_get_resource (plan, plumb_table_find (plan->model->table, name));
}

static void
add_trial_resource (PlumbTestService *service, PlumbTrialKind kind, guint number, double *weights)
{
  double *values = plumb_test_service_add (service, NULL);
  g_autofree double *drift = g_new0 (double, service->n_rows);
  double usual = 0;

  if (kind == PLUMB_TRIAL_DRIFTING_COSTS)
    plumb_test_service_disturb (service, drift, 0.03, 0.99);

  for (guint i = 0; i <= N_TRIAL_WORKLOADS; i++)
    {
      const double *load = i < N_TRIAL_WORKLOADS ? service->columns->pdata[i] : NULL;

      weights[i] = gsl_ran_flat (service->random, 0.2, 5) * (load != NULL ? 1 : 20);
      usual += 100 * weights[i] * (load != NULL);
      for (guint row = 0; row < service->n_rows; row++)
        values[row] += weights[i] * (load != NULL ? load[row] * (1 + drift[row]) : 1);
    }

  plumb_test_service_disturb (service, values, usual * (number % 2 == 0 ? 0.003 : 0.05),
                              kind == PLUMB_TRIAL_LONG_MEMORY ? 0.98 : 0);
  for (guint row = 0; kind == PLUMB_TRIAL_GAPS && row < service->n_rows; row++)
    if (row / 100 == number || gsl_rng_uniform (service->random) < 0.2)
      values[row] = NAN;
}

static void
tally (PlumbTrialCounts *self, const PlumbEstimate *estimate, double truth)
{
  self->n_asked++;
  if (isnan (estimate->value))
    return;

  self->n_answered++;
  self->n_inside += estimate->low <= truth && truth <= estimate->high;
  self->width_sum += (estimate->high - estimate->low) / truth;
  self->error_sum += fabs (estimate->value / truth - 1);
}

void
plumb_trial_run (PlumbTrialKind kind, guint seed, PlumbTrialCounts tallies[2])
{
  gboolean is_collinear = kind == PLUMB_TRIAL_COLLINEAR || kind == PLUMB_TRIAL_NOISY_AND_COLLINEAR;
  gboolean is_noisy =
      kind == PLUMB_TRIAL_NOISY_WORKLOADS || kind == PLUMB_TRIAL_NOISY_AND_COLLINEAR;
  g_autoptr (PlumbTestService) service =
      plumb_test_service_new (seed, kind == PLUMB_TRIAL_SHORT ? 120 : 4 * PLUMB_TEST_DAY_ROWS);
  double *loads[N_TRIAL_WORKLOADS], weights[N_TRIAL_RESOURCES][N_TRIAL_WORKLOADS + 1];

  for (guint i = 0; i < N_TRIAL_WORKLOADS; i++)
    loads[i] = plumb_test_service_add_workload (service, NULL, 100);
  for (guint row = 0; is_collinear && row < service->n_rows; row++)
    loads[1][row] = 0.85 * loads[0][row] + 0.15 * loads[1][row];
  for (guint r = 0; r < N_TRIAL_RESOURCES; r++)
    add_trial_resource (service, kind, r, weights[r]);
  for (guint i = 0; is_noisy && i < N_TRIAL_WORKLOADS; i++)
    plumb_test_service_disturb (service, loads[i], is_collinear ? 2 : 6, 0);

  for (guint pass = 0; pass < 2; pass++)
    {
      double given[N_TRIAL_WORKLOADS + 1] = { [N_TRIAL_WORKLOADS] = 1 };
      g_autoptr (PlumbPlan) plan = NULL;

      for (guint i = 0; i < N_TRIAL_WORKLOADS; i++)
        {
          given[i] = (pass == 0 ? 1 : 4) * 160 * gsl_ran_flat (service->random, 0.7, 1);
          plumb_test_service_set_value (service, service->names->pdata[i], given[i]);
        }

      plan = plumb_test_service_plan (service);
      for (guint r = 0; r < N_TRIAL_RESOURCES; r++)
        {
          double truth = 0;

          for (guint i = 0; i <= N_TRIAL_WORKLOADS; i++)
            truth += weights[r][i] * given[i];
          tally (&tallies[pass], &plan->estimates[N_TRIAL_WORKLOADS + r], truth);
        }
    }
}

static void
add_unrelated (PlumbTestService *service)
{
  static const double memories[] = { 0, 0.9, 0.995, 1 };
  guint period = 40 + gsl_rng_uniform_int (service->random, service->n_rows / 2);
  double *sawtooth = plumb_test_service_add (service, NULL);
  double *daily_sawtooth = plumb_test_service_add (service, NULL);
  double *spikes = plumb_test_service_add (service, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (memories); i++)
    plumb_test_service_disturb (service, plumb_test_service_add (service, NULL), 1, memories[i]);

  for (guint row = 0; row < service->n_rows; row++)
    {
      sawtooth[row] = row % period;
      daily_sawtooth[row] = (row + period) % MIN (PLUMB_TEST_DAY_ROWS, service->n_rows / 2);
      spikes[row] = gsl_rng_uniform (service->random) < 0.01;
    }
  plumb_test_service_disturb (service, sawtooth, 5, 0);
  plumb_test_service_disturb (service, daily_sawtooth, 2, 0);
}

guint
plumb_trial_count_inventions (guint seed, guint n_rows, guint n_each)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (seed, n_rows);
  const PlumbCapacityModel *model;
  guint n_invented = 0;

  for (guint i = 0; i <= seed % N_TRIAL_WORKLOADS; i++)
    plumb_test_service_add_workload (service, NULL, 100);
  for (guint i = 0; i < n_each; i++)
    add_unrelated (service);

  model = plumb_test_service_get_model (service);
  for (guint i = 0; i < model->table->n_metrics; i++)
    n_invented += model->fits[i].outcome == PLUMB_OUTCOME_FOLLOWS || model->fits[i].drift.is_rising;

  return n_invented;
}
