/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-error.h"
#include "base/plumb-init.h"
#include "metrics/faults/incidents/plumb-detection.h"
#include "metrics/faults/incidents/plumb-incident-notes.h"
#include "metrics/faults/incidents/plumb-suspect-groups.h"
#include "metrics/faults/incidents/plumb-tracker.h"
#include "metrics/faults/scoring/plumb-comparison.h"
#include "metrics/faults/scoring/plumb-validation.h"
#include "metrics/faults/scoring/plumb-watch-learn.h"
#include "support/plumb-test-chains.h"
#include "support/plumb-test-table.h"

#define BASELINE_ROWS 576
#define N_ROWS 1000
#define N_SERVICES 3
#define CHAIN_LENGTH 5
#define FIRST_LONE (N_SERVICES * CHAIN_LENGTH)
#define DAY_ROWS 288
#define N_SEEDS 8

static PlumbTable *
run (guint32 seed, const PlumbTestFault *faults, guint n_faults)
{
  const PlumbTestChains chains = { N_SERVICES, CHAIN_LENGTH, 4, N_ROWS, 0.01, 0.35, seed };

  return plumb_test_chains_run (&chains, faults, n_faults);
}

static PlumbDetection *
detect_with (PlumbWatch *watch, const PlumbTable *table, guint end_row)
{
  g_autoptr (PlumbTable) later =
      plumb_test_table_slice (table, BASELINE_ROWS, end_row - BASELINE_ROWS);
  g_autoptr (GError) error = NULL;
  PlumbDetection *detection = plumb_detect (watch, later, "later", NULL, &error);

  g_assert_no_error (error);

  return detection;
}

static PlumbDetection *
detect (guint32 seed, const PlumbTestFault *faults, guint n_faults)
{
  g_autoptr (PlumbTable) table = run (seed, faults, n_faults);
  g_autoptr (PlumbWatch) watch = plumb_test_watch (table, BASELINE_ROWS);

  return detect_with (watch, table, N_ROWS);
}

static void
assert_found (const PlumbDetection *detection,
              guint index,
              const PlumbTestFault *fault,
              PlumbSymptom symptom)
{
  const PlumbIncident *incident = detection->incidents->pdata[index];

  g_assert_cmpfloat (incident->start_seconds, ==, plumb_test_time (fault->first_row));
  g_assert_cmpfloat (incident->end_seconds, ==,
                     plumb_test_time (fault->first_row + fault->n_rows - 1));
  g_assert_cmpint (incident->is_open, ==, fault->first_row + fault->n_rows == N_ROWS);
  g_assert_cmpuint (plumb_incident_get_suspect (incident, 0)->metric, ==, fault->metric);
  g_assert_cmpint (plumb_incident_get_suspect (incident, 0)->symptom, ==, symptom);
  g_assert_cmpint (plumb_incident_get_suspect (incident, 0)->is_high, ==, fault->factor > 1);
}

static void
assert_only_finding (const PlumbTestFault *faults, guint n_faults, PlumbSymptom symptom)
{
  for (guint32 seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (PlumbDetection) detection = detect (seed, faults, n_faults);

      g_assert_cmpuint (detection->incidents->len, ==, 1);
      assert_found (detection, 0, &faults[n_faults - 1], symptom);
    }
}

static void
test_load_is_no_fault (void)
{
  const double factors[] = { 1, 0.5, 3 };

  for (guint32 seed = 1; seed <= 3 * N_SEEDS; seed++)
    {
      double factor = factors[seed % 3];
      const PlumbTestFault loads[] = {
        { 0, 700, 200, factor },
        { CHAIN_LENGTH, 700, 200, factor },
        { 2 * CHAIN_LENGTH, 750, 200, factor },
      };
      g_autoptr (PlumbDetection) detection = detect (seed, loads, G_N_ELEMENTS (loads));

      g_assert_cmpuint (detection->incidents->len, ==, 0);
    }
}

static void
test_cause_ranks_above_effects (void)
{
  assert_only_finding (&(PlumbTestFault){ CHAIN_LENGTH + 2, 700, 20, 2 }, 1,
                       PLUMB_SYMPTOM_RELATION);
}

/* At night the fault only lifts the culprit towards its usual level, and the culprit's relations
 * with its effects still hold. Its input, which stood still, is not to blame. The load wanders too,
 * so a few misses are allowed. */
static void
test_fault_spreads_at_night (void)
{
  const PlumbTestFault fault = { CHAIN_LENGTH + 2, 800, 10, 1.5 };
  guint n_named = 0;

  for (guint32 seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (PlumbTable) table = run (seed, &fault, 1);
      g_autoptr (PlumbWatch) watch = plumb_test_watch (table, BASELINE_ROWS);
      g_autoptr (PlumbIncident) changes = plumb_explain_period (watch, table, plumb_test_time (800),
                                                                plumb_test_time (809), NULL, NULL);

      n_named += plumb_incident_get_suspect (changes, 0)->metric == fault.metric;
    }

  g_assert_cmpuint (n_named, >, N_SEEDS / 2);
}

static void
test_metric_without_invariant (void)
{
  assert_only_finding (&(PlumbTestFault){ FIRST_LONE, 700, 20, 2 }, 1, PLUMB_SYMPTOM_LEVEL);
}

static void
test_series_vanishes (void)
{
  const PlumbTestFault faults[] = { { 4, 650, 1, NAN }, { 3, 900, 100, NAN } };

  assert_only_finding (faults, G_N_ELEMENTS (faults), PLUMB_SYMPTOM_VANISHED);
}

static void
test_outage_in_baseline (void)
{
  const PlumbTestFault related[] = { { 4, 100, 30, 1.6 }, { 4, 700, 30, 1.6 } };
  const PlumbTestFault lone[] = { { FIRST_LONE, 100, 30, 1000 }, { FIRST_LONE, 700, 30, 2 } };

  assert_only_finding (related, G_N_ELEMENTS (related), PLUMB_SYMPTOM_RELATION);
  assert_only_finding (lone, G_N_ELEMENTS (lone), PLUMB_SYMPTOM_LEVEL);
}

static void
test_load_stops (void)
{
  g_autoptr (PlumbDetection) detection = detect (1, &(PlumbTestFault){ 0, 700, 20, 0 }, 1);
  const PlumbIncident *incident;

  g_assert_cmpuint (detection->incidents->len, ==, 1);
  incident = detection->incidents->pdata[0];
  g_assert_cmpuint (plumb_incident_get_suspect (incident, 0)->metric, <, CHAIN_LENGTH);
  g_assert_false (plumb_incident_get_suspect (incident, 0)->is_high);
}

static void
test_lasting_fault_hides_no_other (void)
{
  const PlumbTestFault faults[] = { { 4, 600, 60, 3 }, { 9, 630, 20, 1.5 } };
  g_autoptr (PlumbDetection) detection = detect (1, faults, G_N_ELEMENTS (faults));

  g_assert_cmpuint (detection->incidents->len, ==, 2);
  assert_found (detection, 0, &faults[0], PLUMB_SYMPTOM_RELATION);
  assert_found (detection, 1, &faults[1], PLUMB_SYMPTOM_RELATION);
}

static void
test_lasting_change_becomes_a_shift (void)
{
  const PlumbTestFault faults[] = { { 4, 600, 400, 1.6 }, { 4, 800, 20, 2 } };
  g_autoptr (PlumbDetection) lasting = detect (1, faults, G_N_ELEMENTS (faults));
  g_autoptr (PlumbDetection) undone = detect (1, &(PlumbTestFault){ 4, 600, 200, 1.6 }, 1);
  const PlumbShift *shift = &g_array_index (lasting->shifts, PlumbShift, 0);

  g_assert_cmpuint (lasting->incidents->len, ==, 2);
  g_assert_true (((PlumbIncident *) lasting->incidents->pdata[0])->is_settled);
  assert_found (lasting, 1, &faults[1], PLUMB_SYMPTOM_RELATION);
  g_assert_cmpuint (lasting->shifts->len, ==, 1);
  g_assert_cmpuint (shift->metric, ==, 4);
  g_assert_cmpfloat (shift->seconds, ==, plumb_test_time (600));
  g_assert_cmpfloat_with_epsilon (shift->factor, 1.6, 0.03);

  g_assert_cmpuint (undone->incidents->len, ==, 1);
  g_assert_cmpuint (undone->shifts->len, ==, 0);
}

/* Each step of these ramps is far within the tolerance. */
static void
test_creep_is_a_fault_and_drift_is_not (void)
{
  PlumbTestFault steep[100], gentle[G_N_ELEMENTS (steep)];

  for (guint i = 0; i < G_N_ELEMENTS (steep); i++)
    {
      steep[i] = gentle[i] = (PlumbTestFault){ 4, 600 + 3 * i, N_ROWS - 600 - 3 * i, 1.006 };
      gentle[i].factor = pow (1.05, 3.0 / (7 * DAY_ROWS));
    }

  for (guint32 seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (PlumbDetection) leak = detect (seed, steep, G_N_ELEMENTS (steep));
      g_autoptr (PlumbDetection) drift = detect (seed, gentle, G_N_ELEMENTS (gentle));

      g_assert_cmpuint (leak->incidents->len, ==, 1);
      g_assert_cmpuint (plumb_incident_get_suspect (leak->incidents->pdata[0], 0)->metric, ==, 4);
      g_assert_cmpuint (drift->incidents->len, ==, 0);
    }
}

static void
test_relapse_is_the_same_incident (void)
{
  const PlumbTestFault faults[] = { { 4, 700, 5, 1.6 }, { 4, 717, 5, 1.6 }, { 4, 760, 5, 1.6 } };
  g_autoptr (PlumbDetection) detection = detect (1, faults, G_N_ELEMENTS (faults));

  g_assert_cmpuint (detection->incidents->len, ==, 2);
  assert_found (detection, 0, &(PlumbTestFault){ 4, 700, 22, 1.6 }, PLUMB_SYMPTOM_RELATION);
  assert_found (detection, 1, &faults[2], PLUMB_SYMPTOM_RELATION);
}

/* Both have become shifts when the second ends, which takes their relation somewhere new. */
static void
test_end_of_overlapping_changes_is_no_fault (void)
{
  const PlumbTestFault faults[] = { { 4, 600, 400, 2.5 }, { 3, 640, 140, 2.5 } };

  for (guint32 seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (PlumbDetection) detection = detect (seed, faults, G_N_ELEMENTS (faults));

      g_assert_cmpuint (detection->incidents->len, ==, 2);
      g_assert_cmpuint (detection->shifts->len, ==, 1);
    }
}

static void
test_broken_invariant_outranks_noise (void)
{
  const PlumbTestFault faults[] = { { FIRST_LONE, 650, 20, 4 }, { 4, 800, 20, 1.5 } };
  g_autoptr (PlumbDetection) detection = detect (1, faults, G_N_ELEMENTS (faults));
  PlumbIncident **incidents = (PlumbIncident **) detection->incidents->pdata;

  g_assert_cmpuint (detection->incidents->len, ==, 2);
  g_assert_cmpint (incidents[0]->severity, ==, PLUMB_SEVERITY_NOTICE);
  g_assert_cmpint (incidents[1]->severity, ==, PLUMB_SEVERITY_WARNING);
  g_assert_cmpfloat (incidents[1]->peak_score, >, incidents[0]->peak_score);
}

static void
log_incident (PlumbIncident *incident, gpointer log)
{
  g_string_append_printf (log, "%u %.0f-%.0f %u %g; ", incident->number, incident->start_seconds,
                          incident->end_seconds, plumb_incident_get_suspect (incident, 0)->metric,
                          incident->peak_score);
}

/* Restarts every @interval rows. */
static char *
track_with_restarts (PlumbWatch *watch, const PlumbTable *table, guint interval)
{
  GString *log = g_string_new (NULL);
  g_autoptr (PlumbTracker) tracker = plumb_tracker_new (watch, log_incident, log);
  g_autoptr (GArray) shifts = NULL;

  for (guint row = BASELINE_ROWS; row < N_ROWS; row++)
    {
      g_string_append_printf (log, "%g ", plumb_tracker_step (tracker, table, row).score);
      if (row % interval == 0)
        {
          g_autoptr (GBytes) saved = plumb_tracker_save (tracker);
          g_autoptr (GBytes) cut = g_bytes_new_from_bytes (saved, 0, g_bytes_get_size (saved) - 1);

          plumb_tracker_free (tracker);
          tracker = plumb_tracker_new (watch, log_incident, log);
          g_assert_false (plumb_tracker_restore (tracker, cut, NULL));
          g_assert_true (plumb_tracker_restore (tracker, saved, NULL));
        }
    }

  shifts = plumb_tracker_list_shifts (tracker);
  g_assert_cmpuint (shifts->len, ==, 1);

  return g_string_free (log, FALSE);
}

static void
test_restarts_make_no_difference (void)
{
  const PlumbTestFault faults[] = { { 4, 600, 400, 3 }, { 9, 800, 30, 2 }, { 3, 900, 30, NAN } };
  g_autoptr (PlumbTable) table = run (1, faults, G_N_ELEMENTS (faults));
  g_autoptr (PlumbWatch) watch = plumb_test_watch (table, BASELINE_ROWS);
  g_autofree char *straight = track_with_restarts (watch, table, N_ROWS);
  g_autofree char *restarted = track_with_restarts (watch, table, 11);

  g_assert_cmpstr (restarted, ==, straight);
}

typedef double (*ValueFunc) (guint metric, guint row, GRand *random);

static PlumbTable *
tabulate (guint n_metrics, guint n_rows, ValueFunc func)
{
  PlumbTable *table = plumb_table_new (n_metrics, n_rows, plumb_test_time (0),
                                       plumb_test_time (1) - plumb_test_time (0));
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint metric = 0; metric < n_metrics; metric++)
    {
      double *values = g_new (double, n_rows);
      g_autoptr (GBytes) bytes = g_bytes_new_take (values, n_rows * sizeof *values);
      g_autofree char *name = g_strdup_printf ("m%u", metric);

      for (guint row = 0; row < n_rows; row++)
        values[row] = func (metric, row, random);

      plumb_table_set_metric (table, metric, name, NULL, PLUMB_KIND_GAUGE, bytes);
    }

  plumb_table_finish (table);

  return table;
}

static guint
count_incidents (guint n_metrics, guint n_days, guint n_baseline_days, ValueFunc func)
{
  g_autoptr (PlumbTable) table = tabulate (n_metrics, n_days * DAY_ROWS, func);
  g_autoptr (PlumbWatch) watch = plumb_test_watch (table, n_baseline_days * DAY_ROWS);
  g_autoptr (PlumbTable) later = plumb_test_table_slice (table, n_baseline_days * DAY_ROWS,
                                                         (n_days - n_baseline_days) * DAY_ROWS);
  g_autoptr (PlumbDetection) detection = plumb_detect (watch, later, "later", NULL, NULL);

  return detection->incidents->len;
}

/* Two of them share a ripple, and one of those climbs by 5% a week once the baseline is over. */
static double
drift_apart (guint metric, guint row, GRand *random)
{
  const double weeks = metric == 0 ? fmax (row / (7.0 * DAY_ROWS) - 0.5, 0) : 0;

  return (100 + 30 * sin (row / 5.0) + g_rand_double (random)) * pow (1.05, weeks);
}

/* A job runs for two hours each week, and a nightly one is added on the twentieth day. */
static double
run_jobs (guint metric, guint row, GRand *random)
{
  const guint day = row / DAY_ROWS, hour = row % DAY_ROWS * 24 / DAY_ROWS;
  const gboolean runs = metric == 0 ? day % 7 == 3 && hour / 2 == 1 : day >= 20 && hour == 22;

  return (runs ? 1000 : 100) * g_rand_double_range (random, 0.97, 1.03);
}

static void
test_routine (void)
{
  g_assert_cmpuint (count_incidents (2, 30, 3, drift_apart), ==, 0);
  g_assert_cmpuint (count_incidents (1, 30, 15, run_jobs), ==, 0);

  /* The new job is news on its first three nights. */
  g_assert_cmpuint (count_incidents (2, 30, 15, run_jobs), ==, 3);
}

/* Ten days with a surge at another hour of each, and an hour at half the load on the ninth. */
static double
surge_daily (guint metric, guint row, GRand *random)
{
  guint day = row / DAY_ROWS, hour = row % DAY_ROWS * 24 / DAY_ROWS;
  double load = 100 + 40 * sin (2 * G_PI * row / DAY_ROWS);

  load *= hour == 10 + day && row % 12 < 3 ? 2 : day == 8 && hour == 6 ? 0.5 : 1;

  return (metric + 1) * load * g_rand_double_range (random, 0.99, 1.01);
}

static void
test_surges_excuse_no_lost_load (void)
{
  g_autoptr (PlumbTable) table = tabulate (5, 10 * DAY_ROWS, surge_daily);
  g_autoptr (PlumbWatch) watch = plumb_test_watch (table, 8 * DAY_ROWS);
  g_autoptr (PlumbDetection) detection = detect_with (watch, table, table->n_rows);
  const PlumbIncident *incident;

  g_assert_cmpuint (detection->incidents->len, ==, 1);
  incident = detection->incidents->pdata[0];
  g_assert_cmpfloat (incident->start_seconds, ==, plumb_test_time (8 * DAY_ROWS + DAY_ROWS / 4));
  g_assert_false (plumb_incident_get_suspect (incident, 0)->is_high);
}

/* Each metric spikes now and then, and most spikes are small. */
static double
spike (guint metric, guint row, GRand *random)
{
  return 100 + 2 * pow (g_rand_double (random), -0.4);
}

static void
test_sensitivity (void)
{
  const double wishes[] = { 0.5, 5, 50 };
  g_autoptr (PlumbTable) table = tabulate (8, 40 * DAY_ROWS, spike);
  g_autoptr (PlumbWatch) usual = plumb_test_watch (table, 10 * DAY_ROWS);
  g_autoptr (PlumbTable) month = plumb_test_table_slice (table, 10 * DAY_ROWS, 30 * DAY_ROWS);

  for (gsize i = 0; i < G_N_ELEMENTS (wishes); i++)
    {
      g_autoptr (PlumbWatch) watch = plumb_watch_learn (
          usual->network, &(PlumbWatchOptions){ wishes[i] }, NULL, NULL, NULL, NULL);
      g_autoptr (PlumbDetection) detection = plumb_detect (watch, month, "month", NULL, NULL);

      g_test_message ("%g: %u", wishes[i], detection->incidents->len);
      g_assert_cmpfloat (detection->incidents->len, >=, floor (wishes[i] / 3));
      g_assert_cmpfloat (detection->incidents->len, <=, ceil (wishes[i] * 3));
    }
}

static void
test_scores_use_only_the_past (void)
{
  g_autoptr (PlumbTable) table = run (1, &(PlumbTestFault){ 4, 700, 50, 2 }, 1);
  g_autoptr (PlumbWatch) watch = plumb_test_watch (table, BASELINE_ROWS);
  g_autoptr (PlumbDetection) whole = detect_with (watch, table, N_ROWS);
  g_autoptr (PlumbDetection) part = detect_with (watch, table, 720);
  gsize size = part->table->n_rows * sizeof (double);

  g_assert_cmpmem (part->scores, size, whole->scores, size);
  g_assert_cmpfloat (whole->scores[710 - BASELINE_ROWS], >, 2 * whole->scores[690 - BASELINE_ROWS]);
}

static void
test_what_changed (void)
{
  const PlumbTestFault faults[] = { { 4, 600, 400, 3 }, { FIRST_LONE + 1, 900, 20, 1.4 } };
  g_autoptr (PlumbTable) table = run (1, faults, G_N_ELEMENTS (faults));
  g_autoptr (PlumbWatch) watch = plumb_test_watch (table, BASELINE_ROWS);
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbIncident) changes = plumb_explain_period (watch, table, plumb_test_time (898),
                                                            plumb_test_time (921), NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (plumb_incident_get_suspect_name (changes, watch, 0), ==, "lone/m1");

  g_assert_null (plumb_explain_period (watch, table, 0, 1000, NULL, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE);
}

static void
test_trace_shows_the_break (void)
{
  g_autoptr (PlumbDetection) detection = detect (1, &(PlumbTestFault){ 4, 700, 20, 2 }, 1);
  guint check = plumb_incident_get_suspect (detection->incidents->pdata[0], 0)->check;
  const double *real = detection->table->metrics[detection->watch->checks[check].metric].values;
  double expected[N_ROWS], lows[N_ROWS], highs[N_ROWS];

  plumb_trace_check (detection->watch, detection->table, check, expected, lows, highs, NULL);

  for (guint row = 0; row < detection->table->n_rows; row++)
    g_assert_cmpint (real[row] < lows[row] || real[row] > highs[row], ==,
                     row + BASELINE_ROWS >= 700 && row + BASELINE_ROWS < 720);
}

static void
test_new_normal (void)
{
  const PlumbTestFault faults[] = { { 4, 600, 300, 2 },
                                    { FIRST_LONE, 600, 300, 2 },
                                    { 4, 800, 20, 2 } };
  g_autoptr (PlumbTable) table = run (1, faults, G_N_ELEMENTS (faults));
  g_autoptr (PlumbWatch) before = plumb_test_watch (table, BASELINE_ROWS);
  g_autoptr (PlumbTable) period = plumb_test_table_slice (table, 590, 100);
  g_autoptr (GPtrArray) accepted = g_ptr_array_new ();
  g_autoptr (PlumbWatch) after = NULL;
  g_autoptr (PlumbDetection) detection = NULL;

  g_ptr_array_add (accepted, period);
  after = plumb_watch_learn (before->network, NULL, NULL, accepted, NULL, NULL);
  detection = detect_with (after, table, N_ROWS);

  g_assert_cmpuint (detection->incidents->len, ==, 1);
  assert_found (detection, 0, &faults[2], PLUMB_SYMPTOM_RELATION);
}

static void
test_many_metrics (void)
{
  const PlumbTestChains chains = { 130, CHAIN_LENGTH, 4, N_ROWS, 0.01, 0.35, 1 };
  const PlumbTestFault faults[] = {
    { 649, 600, 400, 2 }, { 259, 703, 21, 2 }, { 512, 801, 20, NAN }, { 652, 900, 20, 2 }
  };
  g_autoptr (PlumbTable) table = plumb_test_chains_run (&chains, faults, G_N_ELEMENTS (faults));
  g_autoptr (PlumbWatch) before = plumb_test_watch (table, BASELINE_ROWS);
  g_autoptr (PlumbTable) period = plumb_test_table_slice (table, 590, 100);
  g_autoptr (GPtrArray) accepted = g_ptr_array_new ();
  g_autoptr (PlumbWatch) after = NULL;
  g_autoptr (PlumbDetection) detection = NULL;

  g_ptr_array_add (accepted, period);
  after = plumb_watch_learn (before->network, NULL, NULL, accepted, NULL, NULL);
  detection = detect_with (after, table, N_ROWS);

  g_assert_cmpuint (detection->incidents->len, ==, 3);
  assert_found (detection, 0, &faults[1], PLUMB_SYMPTOM_RELATION);
  assert_found (detection, 1, &faults[2], PLUMB_SYMPTOM_VANISHED);
  assert_found (detection, 2, &faults[3], PLUMB_SYMPTOM_LEVEL);
}

static void
test_mutes (void)
{
  const PlumbTestFault faults[] = { { 4, 700, 20, 2 }, { 9, 800, 20, 2 } };
  g_autoptr (PlumbTable) table = run (1, faults, G_N_ELEMENTS (faults));
  g_autoptr (PlumbWatch) before = plumb_test_watch (table, BASELINE_ROWS);
  g_autoptr (PlumbMutes) metric =
      plumb_mutes_change (NULL, (const char *[]){ "s0/m4", NULL }, TRUE);
  g_autoptr (PlumbMutes) both =
      plumb_mutes_change (metric, (const char *[]){ "s1/m4", "s1/m3", NULL }, TRUE);
  g_autoptr (PlumbMutes) undone =
      plumb_mutes_change (both, (const char *[]){ "s1/m3", "s1/m4", NULL }, FALSE);
  g_autoptr (PlumbWatch) after = plumb_watch_learn (before->network, NULL, both, NULL, NULL, NULL);
  g_autoptr (PlumbDetection) detection = detect_with (after, table, N_ROWS);
  const PlumbMembers muted = { 2, { 8, 9 } };

  g_assert_cmpuint (undone->mutes->len, ==, 1);
  g_assert_cmpuint (detection->incidents->len, ==, 1);
  assert_found (detection, 0, &faults[1], PLUMB_SYMPTOM_RELATION);

  for (guint check = 0; check < after->n_checks; check++)
    {
      const PlumbMembers members = plumb_watch_get_members (after, check);

      g_assert_false (plumb_members_equal (&members, &muted));
    }
}

static void
test_notes_are_recalled (void)
{
  const PlumbTestFault faults[] = {
    { 2, 620, 20, 2 }, { 9, 700, 20, 2 }, { 2, 800, 10, 3 }, { 2, 900, 20, 0.5 }
  };
  g_autoptr (PlumbDetection) detection = detect (1, faults, G_N_ELEMENTS (faults));
  const PlumbWatch *watch = detection->watch;
  PlumbIncident **incidents = (PlumbIncident **) detection->incidents->pdata;
  g_autoptr (PlumbIncidentNotes) draft =
      plumb_incident_notes_write (NULL, watch, incidents[0], "?", "");
  g_autoptr (PlumbIncidentNotes) notes =
      plumb_incident_notes_write (draft, watch, incidents[0], "Cache", "Flush");
  g_autoptr (PlumbIncidentNotes) erased =
      plumb_incident_notes_write (notes, watch, incidents[0], "", "");
  const PlumbIncidentNote *note;

  g_assert_cmpuint (detection->incidents->len, ==, 4);
  g_assert_cmpuint (notes->notes->len, ==, 1);
  g_assert_cmpuint (erased->notes->len, ==, 0);

  note = plumb_incident_notes_find (notes, watch, incidents[2]);
  g_assert_cmpstr (note->cause, ==, "Cache");
  g_assert_true (plumb_incident_note_is_about (note, incidents[0]));
  g_assert_false (plumb_incident_note_is_about (note, incidents[2]));
  g_assert_null (plumb_incident_notes_find (notes, watch, incidents[1]));
  g_assert_null (plumb_incident_notes_find (notes, watch, incidents[3]));
}

static void
test_groups (void)
{
  const char *names[] = { "a{job=\"x\",instance=\"h,\\\"1\"}", "db/reads",
                          "b{instance=\"h,\\\"1\"}", "tx/s" };
  g_autoptr (PlumbTable) table = plumb_table_new (G_N_ELEMENTS (names), 1, 0, 1);
  g_autoptr (PlumbIncident) incident =
      plumb_incident_new (g_array_new (FALSE, FALSE, sizeof (PlumbSuspect)),
                          g_array_new (FALSE, FALSE, sizeof (PlumbBreak)));
  const PlumbWatch watch = { .network = &(PlumbNetwork){ .table = table } };
  g_autoptr (GArray) hosts = NULL, jobs = NULL;
  g_auto (GStrv) labels = NULL;

  for (guint i = 0; i < table->n_metrics; i++)
    {
      table->metrics[i].name = g_strdup (names[i]);
      g_array_append_vals (incident->suspects, &(PlumbSuspect){ .metric = i }, 1);
    }

  hosts = plumb_group_suspects (&watch, incident, NULL);
  g_assert_cmpuint (hosts->len, ==, 3);
  g_assert_cmpstr (g_array_index (hosts, PlumbSuspectGroup, 0).name, ==, "h,\"1");
  g_assert_cmpuint (g_array_index (hosts, PlumbSuspectGroup, 0).ranks->len, ==, 2);
  g_assert_cmpstr (g_array_index (hosts, PlumbSuspectGroup, 1).name, ==, "db");
  g_assert_null (g_array_index (hosts, PlumbSuspectGroup, 2).name);

  jobs = plumb_group_suspects (&watch, incident, "job");
  g_assert_cmpuint (jobs->len, ==, 2);

  labels = plumb_list_suspect_labels (&watch, incident);
  g_assert_cmpstrv (labels, ((const char *[]){ "job", "instance", NULL }));
}

static void
test_validation (void)
{
  const PlumbTestFault faults[] = { { 4, BASELINE_ROWS, 400, 1.3 },
                                    { 9, BASELINE_ROWS, 400, NAN } };
  g_autoptr (PlumbTable) table = run (1, faults, G_N_ELEMENTS (faults));
  g_autoptr (PlumbWatch) watch = plumb_test_watch (table, BASELINE_ROWS);

  /* Over so few rows the load hardly varies, which must not fail the invariants that hold. */
  g_autoptr (PlumbTable) later = plumb_test_table_slice (table, BASELINE_ROWS, 20);
  g_autoptr (PlumbValidation) validation = plumb_validate (watch->network, later, NULL, NULL, NULL);
  g_autoptr (PlumbNetworkEdits) edits = plumb_validation_retire (validation, NULL);
  g_autoptr (PlumbNetwork) rest = plumb_network_edits_apply (edits, watch->network);
  guint n_changed, n_absent, n_left;

  plumb_network_get_invariants_of (watch->network, 4, &n_changed);
  plumb_network_get_invariants_of (watch->network, 9, &n_absent);
  plumb_network_get_invariants_of (rest, 4, &n_left);

  g_assert_cmpuint (n_changed, >, 0);
  g_assert_cmpuint (validation->failed->len, ==, n_changed);
  g_assert_cmpuint (validation->n_untested, ==, n_absent);
  g_assert_cmpuint (n_left, ==, 0);
}

/* Tolerances are learnt in parts, so a check must not depend on which others are made. */
static void
test_parts (void)
{
  g_autoptr (PlumbTable) table = run (1, NULL, 0);
  g_autoptr (PlumbWatch) watch = plumb_test_watch (table, BASELINE_ROWS);

  for (guint first = watch->n_metrics; first < watch->n_checks; first += 7)
    {
      const guint end = MIN (first + 7, watch->n_checks);
      g_autoptr (PlumbComparison) whole = plumb_comparison_new (watch, 0, watch->n_checks);
      g_autoptr (PlumbComparison) part = plumb_comparison_new (watch, first, end);

      /* The last rows, which are fewer than are read ahead. */
      for (guint row = N_ROWS - 21; row < N_ROWS; row++)
        {
          plumb_comparison_step (whole, table, row, plumb_test_time (row));
          plumb_comparison_step (part, table, row, plumb_test_time (row));
          for (guint metric = 0; metric < watch->n_metrics; metric++)
            g_assert_cmpfloat (whole->values[metric], ==, table->metrics[metric].values[row]);
          for (guint check = first; check < end; check++)
            g_assert_cmpfloat_with_epsilon (part->deviations[check], whole->deviations[check],
                                            1e-5);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();
  g_test_add_func ("/detection/load-is-no-fault", test_load_is_no_fault);
  g_test_add_func ("/detection/cause-ranks-above-effects", test_cause_ranks_above_effects);
  g_test_add_func ("/detection/fault-spreads-at-night", test_fault_spreads_at_night);
  g_test_add_func ("/detection/metric-without-invariant", test_metric_without_invariant);
  g_test_add_func ("/detection/series-vanishes", test_series_vanishes);
  g_test_add_func ("/detection/outage-in-baseline", test_outage_in_baseline);
  g_test_add_func ("/detection/load-stops", test_load_stops);
  g_test_add_func ("/detection/lasting-fault-hides-no-other", test_lasting_fault_hides_no_other);
  g_test_add_func ("/detection/lasting-change-becomes-a-shift",
                   test_lasting_change_becomes_a_shift);
  g_test_add_func ("/detection/creep-is-a-fault-and-drift-is-not",
                   test_creep_is_a_fault_and_drift_is_not);
  g_test_add_func ("/detection/relapse-is-the-same-incident", test_relapse_is_the_same_incident);
  g_test_add_func ("/detection/end-of-overlapping-changes-is-no-fault",
                   test_end_of_overlapping_changes_is_no_fault);
  g_test_add_func ("/detection/broken-invariant-outranks-noise",
                   test_broken_invariant_outranks_noise);
  g_test_add_func ("/detection/restarts-make-no-difference", test_restarts_make_no_difference);
  g_test_add_func ("/detection/routine", test_routine);
  g_test_add_func ("/detection/sensitivity", test_sensitivity);
  g_test_add_func ("/detection/surges-excuse-no-lost-load", test_surges_excuse_no_lost_load);
  g_test_add_func ("/detection/scores-use-only-the-past", test_scores_use_only_the_past);
  g_test_add_func ("/detection/what-changed", test_what_changed);
  g_test_add_func ("/detection/trace-shows-the-break", test_trace_shows_the_break);
  g_test_add_func ("/detection/new-normal", test_new_normal);
  g_test_add_func ("/detection/many-metrics", test_many_metrics);
  g_test_add_func ("/detection/mutes", test_mutes);
  g_test_add_func ("/detection/notes-are-recalled", test_notes_are_recalled);
  g_test_add_func ("/detection/groups", test_groups);
  g_test_add_func ("/detection/validation", test_validation);
  g_test_add_func ("/detection/parts", test_parts);

  return g_test_run ();
}
