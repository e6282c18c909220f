/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Relations that are no one straight line, as the network and plans see them. */

#include "config.h"

#include <math.h>

#include "base/plumb-init.h"
#include "metrics/import/plumb-import.h"
#include "metrics/relations/plumb-formula.h"
#include "metrics/relations/plumb-prediction.h"
#include "metrics/relations/plumb-refit.h"
#include "metrics/relations/plumb-relation-store.h"
#include "metrics/relations/search/plumb-learn.h"
#include "present/text/plumb-plan-sentences.h"
#include "support/plumb-test-service.h"

#define DAY PLUMB_TEST_DAY_ROWS
#define N_ROWS (28 * DAY)
#define RELEASE_ROW (19 * DAY + 100)

typedef struct
{
  PlumbTestService *service;
  const double *load;
  PlumbTable *table;
  PlumbNetwork *network;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->service = plumb_test_service_new (1, N_ROWS);
  self->load = plumb_test_service_add_workload (self->service, "requests", 100);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_clear_pointer (&self->network, plumb_network_unref);
  g_clear_pointer (&self->table, plumb_table_unref);
  plumb_test_service_free (self->service);
}

/* A metric that is @weight × the load, and @factor times that from @row on. */
static double *
add_cost (Fixture *self, const char *name, double weight, guint row, double factor)
{
  double *values =
      plumb_test_service_add_resource (self->service, name, self->load, 0, weight, weight / 2);

  for (; row < N_ROWS; row++)
    values[row] *= factor;

  return values;
}

static void
learn_by (Fixture *self, PlumbMethod method)
{
  PlumbLearnOptions options = *plumb_learn_options_get_defaults ();

  options.method = method;
  if (self->table == NULL)
    self->table = plumb_test_service_make_table (self->service);
  g_clear_pointer (&self->network, plumb_network_unref);
  self->network = plumb_learn (self->table, &options, NULL, NULL);
}

static const PlumbRelation *
get_invariant (const Fixture *self, const char *name)
{
  guint n_invariants;
  const guint *indices = plumb_network_get_invariants_of (
      self->network, plumb_table_find (self->table, name), &n_invariants);

  g_assert_cmpuint (n_invariants, ==, 1);

  return self->network->invariants[indices[0]];
}

static void
assert_formula_has (const Fixture *self, const char *name, const char *part)
{
  g_autofree char *text = plumb_relation_to_string (get_invariant (self, name), self->table);

  if (strstr (text, part) == NULL)
    g_error ("“%s” lacks “%s”", text, part);
}

static PlumbEstimate
estimate_at (Fixture *self, const char *name, double load)
{
  g_autoptr (PlumbPlan) plan = NULL;

  plumb_test_service_set_value (self->service, "requests", load);
  plan = plumb_test_service_plan (self->service);

  return *plumb_test_plan_get_estimate (plan, name);
}

static const PlumbFit *
get_fit (Fixture *self, const char *name)
{
  const PlumbCapacityModel *model = plumb_test_service_get_model (self->service);

  return &model->fits[plumb_table_find (model->table, name)];
}

static void
test_release (Fixture *self, gconstpointer data)
{
  const PlumbShift *shift;

  add_cost (self, "cpu", 0.2, RELEASE_ROW, 1.6);
  add_cost (self, "memory", 3, 0, 1);
  learn_by (self, PLUMB_METHOD_AUTO);

  g_assert_cmpuint (self->network->n_shifts, ==, 1);
  shift = self->network->shifts;
  g_assert_cmpstr (self->table->metrics[shift->metric].name, ==, "cpu");
  g_assert_cmpstr (self->table->metrics[shift->input].name, ==, "requests");
  g_assert_cmpfloat (shift->seconds, ==, plumb_table_get_time (self->table, RELEASE_ROW));
  g_assert_cmpfloat_with_epsilon (shift->factor, 1.6, 0.01);
  g_assert_false (shift->is_gradual || shift->is_brief);
  g_assert_true (shift->relation == get_invariant (self, "cpu"));
  g_assert_cmpfloat_with_epsilon (estimate_at (self, "cpu", 300).value, 96, 0.3);

  learn_by (self, PLUMB_METHOD_MRLR);
  g_assert_cmpuint (self->network->n_shifts, ==, 0);
}

static void
test_upgrade_forgets_peak (Fixture *self, gconstpointer data)
{
  add_cost (self, "cpu", 0.4, RELEASE_ROW, 0.5);

  g_assert_cmpuint (get_fit (self, "cpu")->first_row, ==, RELEASE_ROW);
  g_assert_cmpfloat (get_fit (self, "cpu")->peak, <,
                     0.55 * self->service->model->table->metrics[1].max);
}

static void
test_recent_shift (Fixture *self, gconstpointer data)
{
  g_autoptr (PlumbPlan) plan = NULL;
  g_auto (GStrv) caveats = NULL;
  PlumbEstimate estimate;

  add_cost (self, "cpu", 0.2, N_ROWS - DAY, 1.6);
  estimate = estimate_at (self, "cpu", 300);
  plan = plumb_test_service_plan (self->service);
  caveats = plumb_describe_caveats (plan, 1);

  g_assert_cmpfloat_with_epsilon (estimate.value, 96, 1);
  g_assert_cmpfloat (estimate.low, <, 60);
  g_assert_true (g_str_has_prefix (caveats[1], "There is little data since that shift"));
}

static void
test_shift_may_pass (Fixture *self, gconstpointer data)
{
  add_cost (self, "recent", 0.2, N_ROWS - 14 * DAY, 1.6);
  add_cost (self, "proven", 0.2, N_ROWS - 21 * DAY, 1.6);

  g_assert_cmpfloat (estimate_at (self, "recent", 300).low, <, 60);
  g_assert_cmpfloat (estimate_at (self, "proven", 300).low, >, 85);
}

static void
test_drift_is_one_shift (Fixture *self, gconstpointer data)
{
  double *cpu = add_cost (self, "cpu", 0.2, 0, 1);

  for (guint row = 0; row < N_ROWS; row++)
    cpu[row] *= pow (0.95, row / (7.0 * DAY));
  learn_by (self, PLUMB_METHOD_AUTO);

  g_assert_cmpuint (self->network->n_shifts, ==, 1);
  g_assert_true (self->network->shifts[0].is_gradual);
}

/* The sum held for a long time, but has not for the last four days. */
static void
test_lasting_break_is_no_outage (Fixture *self, gconstpointer data)
{
  const double *searches = plumb_test_service_add_workload (self->service, "searches", 100);
  double *cpu = add_cost (self, "cpu", 0.2, 0, 1);

  for (guint row = 0; row < N_ROWS; row++)
    cpu[row] = (cpu[row] + 0.2 * searches[row]) * (row < N_ROWS - 4 * DAY ? 1 : 1.6);
  learn_by (self, PLUMB_METHOD_AUTO);

  g_assert_nonnull (plumb_relation_get_earlier (get_invariant (self, "cpu")));
}

static void
test_outage (Fixture *self, gconstpointer data)
{
  double *cpu = add_cost (self, "cpu", 0.2, 0, 1);

  for (guint row = RELEASE_ROW; row < RELEASE_ROW + DAY; row++)
    cpu[row] = 100;
  learn_by (self, PLUMB_METHOD_AUTO);

  g_assert_cmpuint (self->network->n_shifts, ==, 0);
  g_assert_cmpfloat_with_epsilon (plumb_relation_get_sensitivity (get_invariant (self, "cpu"), 0),
                                  0.2, 0.001);
}

static void
test_edits (Fixture *self, gconstpointer data)
{
  g_autoptr (GArray) edits = plumb_shift_edits_new ();
  g_autoptr (PlumbNetwork) edited = NULL;
  g_autoptr (PlumbRelation) before = NULL;
  double release;

  add_cost (self, "cpu", 0.2, RELEASE_ROW, 1.6);
  add_cost (self, "memory", 3, 5 * DAY, 1.02);
  learn_by (self, PLUMB_METHOD_AUTO);
  release = self->network->shifts[0].seconds;

  before =
      plumb_relation_refit (get_invariant (self, "cpu"), self->table, -INFINITY, release - 1, NULL);
  g_assert_cmpfloat_with_epsilon (plumb_relation_get_sensitivity (before, 0), 0.2, 0.001);

  g_array_append_vals (edits, &(PlumbShiftEdit){ g_strdup ("cpu"), release, TRUE }, 1);
  g_array_append_vals (
      edits, &(PlumbShiftEdit){ g_strdup ("memory"), plumb_table_get_time (self->table, 5 * DAY) },
      1);
  edited = plumb_network_apply_shift_edits (self->network, edits);

  g_assert_cmpuint (edited->n_shifts, ==, 1);
  g_assert_true (edited->shifts[0].is_added);
  g_assert_cmpstr (self->table->metrics[edited->shifts[0].metric].name, ==, "memory");
  g_assert_cmpfloat_with_epsilon (edited->shifts[0].factor, 1.02, 0.005);
}

/* The table starts on 16 March 2026, and Berlin's clocks go forward on the 29th. */
static void
test_backup_in_summer_time (Fixture *self, gconstpointer data)
{
  g_autoptr (GTimeZone) zone = g_time_zone_new_identifier ("Europe/Berlin");
  g_autoptr (PlumbCapacityModel) model = NULL;
  const double start = 1773619200;
  double *reads = add_cost (self, "reads", 1, 0, 1), night = 0, day = 0;
  PlumbLoad load;

  for (guint row = 0; row < N_ROWS; row++)
    {
      g_autoptr (GDateTime) utc =
          g_date_time_new_from_unix_utc ((gint64) start + 300 * (gint64) row);
      g_autoptr (GDateTime) local = g_date_time_to_timezone (utc, zone);
      gboolean is_running = g_date_time_get_hour (local) == 19;

      reads[row] += 400 * is_running;
      night += is_running * self->load[row] / (N_ROWS / 24.0);
      day = fmax (day, self->load[row]);
    }

  self->table = plumb_test_service_make_table (self->service);
  self->table->start_seconds = start;
  self->table->zone = "Europe/Berlin";
  learn_by (self, PLUMB_METHOD_AUTO);
  assert_formula_has (self, "reads", " [daily 19:00–20:00]");

  model = plumb_capacity_model_new (self->network, self->service->setup, NULL, NULL, NULL);
  plumb_basis_locate (model->basis, &day, &load);
  g_assert_cmpuint (model->fits[1].n_spikes, ==, 0);
  g_assert_cmpfloat (plumb_fit_estimate (&model->fits[1], model->basis, &load).cautious, >,
                     night + 400);
  g_assert_cmpfloat (plumb_fit_estimate (&model->fits[1], model->basis, &load).cautious, <,
                     0.8 * day + 400);
}

static void
test_zone_from_offsets (void)
{
  g_autoptr (GTimeZone) zone = g_time_zone_new_identifier ("America/Chicago");
  g_autoptr (GString) text = g_string_new ("time,cpu\n");
  g_autoptr (PlumbSamples) samples = NULL;
  g_autoptr (GBytes) bytes = NULL;

  for (gint64 row = 0; row < 600; row++)
    {
      g_autoptr (GDateTime) utc = g_date_time_new_from_unix_utc (1733000000 + row * 21600);
      g_autoptr (GDateTime) local = g_date_time_to_timezone (utc, zone);
      g_autofree char *time = g_date_time_format (local, "%FT%T%:z");

      g_string_append_printf (text, "%s,%d\n", time, (int) row % 7);
    }

  bytes = g_bytes_new (text->str, text->len);
  samples = plumb_import_bytes ("offsets.csv", bytes, NULL, NULL, NULL, NULL);
  g_assert_cmpstr (samples->zone, ==, "America/Chicago");
}

static void
test_weekdays (void)
{
  static const struct
  {
    guint weekdays;
    const char *text;
  } cases[] = { { 0x1f, "Mon–Fri 23:00–01:00" },
                { 0x60, "Sat, Sun 23:00–01:00" },
                { 0x5d, "Mon, Wed–Fri, Sun 23:00–01:00" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const PlumbCalendarTerm term = { cases[i].weekdays, 23 * 3600, 2 * 3600 };
      g_autofree char *text = plumb_calendar_term_to_string (&term);

      g_assert_cmpstr (text, ==, cases[i].text);
      g_assert_cmpint (plumb_calendar_term_covers (&term, 1800, 0), ==, term.weekdays >> 6);
    }
}

static double *
add_latency (Fixture *self, const double *busy, double full)
{
  double *latency = plumb_test_service_add (self->service, "latency_ms");

  plumb_test_service_disturb (self->service, latency, 0.01, 0);
  for (guint row = 0; row < N_ROWS; row++)
    latency[row] = (15 + 40 / (1 - busy[row] / full)) * (1 + latency[row]);

  return latency;
}

/* The latency follows the CPU more closely than the counted requests do. */
static void
test_latency_hides_no_shift (Fixture *self, gconstpointer data)
{
  add_latency (self, add_cost (self, "web_cpu_percent", 0.25, RELEASE_ROW, 1.6), 400);
  plumb_test_service_disturb (self->service, self->service->columns->pdata[0], 1.5, 0);
  learn_by (self, PLUMB_METHOD_AUTO);

  g_assert_cmpuint (self->network->n_shifts, >=, 1);
  for (guint i = 0; i < self->network->n_shifts; i++)
    if (self->network->shifts[i].metric == plumb_table_find (self->table, "web_cpu_percent"))
      return;
  g_assert_not_reached ();
}

static void
test_queue (Fixture *self, gconstpointer data)
{
  add_cost (self, "db_cpu_percent", 0.15, 0, 1);
  add_latency (self, add_cost (self, "web_cpu_percent", 0.25, RELEASE_ROW, 1.6), 100);
  learn_by (self, PLUMB_METHOD_AUTO);

  g_assert_cmpuint (self->network->n_shifts, ==, 1);
  assert_formula_has (self, "latency_ms", " / (1 − web_cpu_percent / ");

  g_assert_cmpuint (get_fit (self, "latency_ms")->utilisation, ==, 2);
  g_assert_cmpfloat_with_epsilon (estimate_at (self, "latency_ms", 220).value, 348, 15);
  g_assert_cmpint (estimate_at (self, "latency_ms", 260).outcome, ==, PLUMB_OUTCOME_OVERLOADED);
  g_assert_cmpfloat_with_epsilon (plumb_fit_find_utilisation (get_fit (self, "latency_ms"), 215),
                                  80, 0.5);
}

/* Eight cores are never half busy, so the curve is slight, and nothing says how many there are. */
static void
test_queue_shown_by_release (Fixture *self, gconstpointer data)
{
  double *latency =
      add_latency (self, add_cost (self, "api_cpu_cores", 0.011, RELEASE_ROW, 1.4), 8);

  plumb_test_service_disturb (self->service, latency, 1, 0);
  learn_by (self, PLUMB_METHOD_AUTO);

  g_assert_cmpuint (self->network->n_shifts, ==, 1);
  g_assert_cmpuint (self->network->shifts[0].metric, ==, 1);
  g_assert_cmpuint (get_fit (self, "latency_ms")->utilisation, ==, 1);
  g_assert_cmpfloat_with_epsilon (estimate_at (self, "latency_ms", 260).value, 95, 4);
}

/* Among the idle rows the line turns, which says nothing of the busy ones. */
static void
test_idle_rows_make_no_shift (Fixture *self, gconstpointer data)
{
  double *load = self->service->columns->pdata[0],
         *reads = plumb_test_service_add (self->service, "reads");

  plumb_test_service_disturb (self->service, reads, 0.2, 0);
  for (guint row = 0; row < N_ROWS; row++)
    {
      const gboolean is_busy = gsl_rng_uniform (self->service->random) < 0.3;
      const double share = gsl_rng_uniform (self->service->random);

      load[row] = is_busy ? 100 + 500 * share : 40 + 20 * share;
      reads[row] += is_busy || row < RELEASE_ROW ? load[row] : 45 + 1.5 * (load[row] - 50);
    }

  g_assert_cmpuint (get_fit (self, "reads")->first_row, ==, 0);
}

static void
test_stopped_service (Fixture *self, gconstpointer data)
{
  double *load = self->service->columns->pdata[0];
  double *calls = plumb_test_service_add_resource (self->service, "calls", load, 60, 1, 10);

  for (guint row = 0; row < N_ROWS; row++)
    if (row >= RELEASE_ROW)
      load[row] = calls[row] = 0;
    else if (row % 10 == 0)
      {
        calls[row] -= load[row];
        load[row] = 0;
      }
  learn_by (self, PLUMB_METHOD_AUTO);

  g_assert_cmpuint (self->network->n_shifts, ==, 0);
}

/* The few busiest rows scatter most, and must not pass for a bend. */
static void
test_scatter_is_no_bend (void)
{
  for (guint seed = 1; seed <= 40; seed++)
    {
      g_autoptr (PlumbTestService) service = plumb_test_service_new (seed, 2 * DAY);
      double *load = plumb_test_service_add_workload (service, "requests", 100);
      double *cpu = plumb_test_service_add (service, "cpu");

      plumb_test_service_disturb (service, cpu, 0.08, 0);
      for (guint row = 0; row < 2 * DAY; row++)
        {
          load[row] = exp (load[row] / 30);
          cpu[row] = load[row] * (1 + cpu[row]);
        }

      g_assert_false (plumb_fit_is_bent (&plumb_test_service_get_model (service)->fits[1]));
    }
}

/* The processor is far from full where the latency has its pole. */
static void
test_queue_for_unknown_resource (Fixture *self, gconstpointer data)
{
  g_autoptr (PlumbPlan) plan = NULL;

  add_cost (self, "cpu_percent", 0.1, 0, 1);
  add_latency (self, self->load, 250);
  plumb_test_service_limit (self->service, "latency_ms",
                            (PlumbLimit){ .capacity = 415, .target = 1 });
  plumb_test_service_set_value (self->service, "requests", 300);
  plan = plumb_test_service_plan (self->service);

  g_assert_cmpuint (get_fit (self, "latency_ms")->utilisation, ==, PLUMB_NO_METRIC);
  g_assert_cmpint (plumb_test_plan_get_resource (plan, "latency_ms")->verdict, ==,
                   PLUMB_VERDICT_SHORT);
  g_assert_cmpfloat_with_epsilon (
      plumb_test_plan_get_resource (plan, "latency_ms")->factor.expected, 0.75, 0.01);
}

static void
test_own_past (Fixture *self, gconstpointer data)
{
  double *heat = add_cost (self, "heat", 0.1, 0, 1), *disk = add_cost (self, "disk", 0.01, 0, 1);

  heat[0] *= 10;
  for (guint row = 1; row < N_ROWS; row++)
    {
      heat[row] += 0.9 * heat[row - 1];
      disk[row] += disk[row - 1] - (row % 3000 == 0 ? 1000 : 0);
    }
  learn_by (self, PLUMB_METHOD_AUTO);

  assert_formula_has (self, "heat", " × heat[t−1]");
  g_assert_cmpfloat_with_epsilon (plumb_relation_get_sensitivity (get_invariant (self, "heat"), 0),
                                  1, 0.01);
  assert_formula_has (self, "disk", "0.01 × requests + 1 × disk[t−1]");
  g_assert_cmpuint (get_fit (self, "disk")->stock.n_clean_ups, ==, 2);
}

static void
test_load_test (void)
{
  Fixture self = { plumb_test_service_new (2, 1200) };
  double *load = plumb_test_service_add (self.service, "requests"), *served;

  for (guint row = 0; row < 1200; row++)
    load[row] = 50 * (1 + floor (row / 200.0));
  plumb_setup_add_workload (self.service->setup, "requests");
  plumb_test_service_add_resource (self.service, "cpu", load, 2, 0.2, 6);
  plumb_test_service_disturb (self.service, plumb_test_service_add (self.service, "walk"), 1, 1);
  served = plumb_test_service_add_resource (self.service, "served", load, 0, 0, 4);
  for (guint row = 0; row < 1200; row++)
    served[row] += fmin (load[row], 180);

  g_assert_cmpfloat_with_epsilon (estimate_at (&self, "cpu", 400).value, 82, 2);
  g_assert_true (isnan (estimate_at (&self, "walk", 400).value));
  g_assert_cmpint (get_fit (&self, "served")->shape, ==, PLUMB_SHAPE_SATURATING);
  g_assert_cmpfloat_with_epsilon (get_fit (&self, "served")->knee_load, 180, 10);
  g_assert_cmpfloat_with_epsilon (
      plumb_relation_evaluate (get_fit (&self, "served")->relation, &(double){ 280 }),
      estimate_at (&self, "served", 280).value, 1e-6);
  tear_down (&self, NULL);
}

static void
test_stored_and_solved (Fixture *self, gconstpointer data)
{
  double *cpu = add_cost (self, "cpu", 0.2, RELEASE_ROW, 1.6);
  g_autofree double *residuals = g_new (double, N_ROWS);
  g_auto (PlumbStoredRelations) stored = { NULL };
  g_autoptr (PlumbRelation) solved = NULL;
  g_autoptr (GPtrArray) loaded = NULL;

  for (guint row = 0; row < N_ROWS; row++)
    cpu[row] += 30 * (row % DAY < 12);
  learn_by (self, PLUMB_METHOD_AUTO);
  stored = plumb_relations_store (self->network->invariants, self->network->n_invariants);
  loaded = plumb_relations_load (&stored, self->table);

  solved = plumb_relation_solve_for (loaded->pdata[0], 0);
  g_assert_cmpuint (plumb_relation_get_response (solved), ==, 0);
  plumb_relation_find_residuals (solved, self->table, residuals);
  for (guint row = 0; row < N_ROWS; row++)
    g_assert_cmpfloat (fabs (residuals[row]), <, 3);

  g_clear_pointer (&stored.parts, g_bytes_unref);
  g_assert_null (plumb_relations_load (&stored, self->table));
}

static void
add (const char *name, void (*test) (Fixture *, gconstpointer))
{
  g_autofree char *path = g_strconcat ("/changing-system/", name, NULL);

  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  add ("release", test_release);
  add ("upgrade-forgets-peak", test_upgrade_forgets_peak);
  add ("recent-shift", test_recent_shift);
  add ("shift-may-pass", test_shift_may_pass);
  add ("drift-is-one-shift", test_drift_is_one_shift);
  add ("outage", test_outage);
  add ("lasting-break-is-no-outage", test_lasting_break_is_no_outage);
  add ("latency-hides-no-shift", test_latency_hides_no_shift);
  add ("edits", test_edits);
  add ("backup-in-summer-time", test_backup_in_summer_time);
  add ("queue", test_queue);
  add ("queue-for-unknown-resource", test_queue_for_unknown_resource);
  add ("queue-shown-by-release", test_queue_shown_by_release);
  add ("idle-rows-make-no-shift", test_idle_rows_make_no_shift);
  add ("stopped-service", test_stopped_service);
  add ("own-past", test_own_past);
  add ("stored-and-solved", test_stored_and_solved);
  g_test_add_func ("/changing-system/zone-from-offsets", test_zone_from_offsets);
  g_test_add_func ("/changing-system/scatter-is-no-bend", test_scatter_is_no_bend);
  g_test_add_func ("/changing-system/weekdays", test_weekdays);
  g_test_add_func ("/changing-system/load-test", test_load_test);

  return g_test_run ();
}
