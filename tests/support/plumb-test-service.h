/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gsl/gsl_rng.h>

#include "metrics/capacity/plan/plumb-plan.h"

#define PLUMB_TEST_DAY_ROWS 288

/* A made-up service whose true needs are known, sampled every five minutes. */
typedef struct
{
  gsl_rng *random;
  guint n_rows;
  double step_seconds; /* May be changed before the table is made. */
  GPtrArray *names;
  GPtrArray *columns;
  PlumbSetup *setup;
  PlumbPlanning *planning;
  PlumbCapacityModel *model;
} PlumbTestService;

PlumbTestService *plumb_test_service_new (guint seed, guint n_rows);
void plumb_test_service_free (PlumbTestService *self);

/* A new metric of zeros to fill in, owned by the service. A NULL @name is made up. */
double *plumb_test_service_add (PlumbTestService *self, const char *name);

/* A workload around @level, with a daily cycle and moves of its own. */
double *plumb_test_service_add_workload (PlumbTestService *self, const char *name, double level);

/* A metric that is @idle + @weight × @load, with white noise of @deviation. */
double *plumb_test_service_add_resource (PlumbTestService *self,
                                         const char *name,
                                         const double *load,
                                         double idle,
                                         double weight,
                                         double deviation);

/* Adds noise of which each row keeps the share @memory from the one before; 1 makes a random walk
 * with steps of @deviation. */
void plumb_test_service_disturb (PlumbTestService *self,
                                 double *values,
                                 double deviation,
                                 double memory);

PlumbTable *plumb_test_service_make_table (const PlumbTestService *self);

/* Fits when first called, with no invariants. */
PlumbCapacityModel *plumb_test_service_get_model (PlumbTestService *self);

void plumb_test_service_forecast (PlumbTestService *self, const char *name, const char *text);
void plumb_test_service_set_value (PlumbTestService *self, const char *name, double value);
void plumb_test_service_limit (PlumbTestService *self, const char *pattern, PlumbLimit limit);
PlumbPlan *plumb_test_service_plan (PlumbTestService *self);

const PlumbEstimate *plumb_test_plan_get_estimate (const PlumbPlan *plan, const char *name);
const PlumbResource *plumb_test_plan_get_resource (const PlumbPlan *plan, const char *name);

/* Kinds of service on which the honesty of ranges is measured. */
typedef enum
{
  PLUMB_TRIAL_PLAIN,
  PLUMB_TRIAL_LONG_MEMORY,
  PLUMB_TRIAL_NOISY_WORKLOADS,
  PLUMB_TRIAL_COLLINEAR,
  PLUMB_TRIAL_NOISY_AND_COLLINEAR,
  PLUMB_TRIAL_DRIFTING_COSTS,
  PLUMB_TRIAL_GAPS,
  PLUMB_TRIAL_SHORT,
  PLUMB_N_TRIALS,
} PlumbTrialKind;

typedef struct
{
  guint n_asked, n_answered, n_inside;
  double width_sum, error_sum; /* As shares of the truth. */
} PlumbTrialCounts;

extern const char *const plumb_trial_names[];

/* Asks one seeded service for its needs at 1 and at 4 times its peak, in a new mix. */
void plumb_trial_run (PlumbTrialKind kind, guint seed, PlumbTrialCounts tallies[2]);

/* Of random walks, slow and fast noise, sawtooths and rare spikes, @n_each of each kind: how many
 * get an estimate or a date. */
guint plumb_trial_count_inventions (guint seed, guint n_rows, guint n_each);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbTestService, plumb_test_service_free)
