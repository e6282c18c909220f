/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Every stored part, as an earlier release wrote it and as this one writes it again. */

#include "config.h"

#include <math.h>

#include "base/plumb-init.h"
#include "jobs/automata/plumb-model-edits.h"
#include "project/capacity/plumb-capacity-parts.h"
#include "project/capacity/plumb-review-parts.h"
#include "project/cluster/plumb-cluster-parts.h"
#include "project/faults/plumb-fault-parts.h"
#include "project/flows/plumb-flow-parts.h"
#include "project/flows/plumb-imported-models.h"
#include "project/logs/plumb-log-parts.h"
#include "project/metrics/plumb-period-edits-part.h"
#include "project/network/plumb-network-look.h"
#include "project/network/plumb-network-pins.h"
#include "project/notes/plumb-notes.h"
#include "project/plumb-metric-parts.h"
#include "project/plumb-state-file.h"
#include "project/prometheus/plumb-prometheus-part.h"
#include "project/sites/plumb-site-parts.h"
#include "support/plumb-test-cli.h"

#define START_SECONDS 1767225600.0

/* @expected has "|" between the strings. */
static void
assert_strv (gconstpointer strings, const char *expected)
{
  g_autofree char *joined = g_strjoinv ("|", (GStrv) strings);

  g_assert_cmpstr (joined, ==, expected);
}

static void
assert_strings (const GPtrArray *strings, const char *expected)
{
  g_autofree const char **terminated = g_new0 (const char *, strings->len + 1);

  for (guint i = 0; i < strings->len; i++)
    terminated[i] = strings->pdata[i];
  assert_strv (terminated, expected);
}

static void
assert_period (double from_seconds, double to_seconds, double from_minutes, double to_minutes)
{
  g_assert_cmpfloat (from_seconds, ==, START_SECONDS + 60 * from_minutes);
  g_assert_cmpfloat (to_seconds, ==, START_SECONDS + 60 * to_minutes);
}

static void
assert_kinds (GHashTable *kinds, guint n_kinds)
{
  g_assert_cmpuint (g_hash_table_size (kinds), ==, n_kinds);
  g_assert_cmpuint (GPOINTER_TO_UINT (g_hash_table_lookup (kinds, "jobs")), ==, PLUMB_KIND_GAUGE);
  g_assert_cmpuint (GPOINTER_TO_UINT (g_hash_table_lookup (kinds, "sent_total")), ==,
                    PLUMB_KIND_COUNTER);
}

static void
check_samples (gconstpointer value)
{
  static const char *const names[] = { "web", "jobs", "cpu", "queue", "sent_total", "größe" };
  static const double second_row[] = { 86.82, 11.05, 26.805, 260.5, 105230, 2.87 };
  const PlumbSamples *samples = value;

  g_assert_true (samples->has_clock);
  assert_strings (samples->sources, "normal.csv");
  g_assert_cmpuint (samples->series->len, ==, G_N_ELEMENTS (names));
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);

      g_assert_cmpstr (series->name, ==, names[i]);
      g_assert_cmpstr (series->unit, ==, i == 2 ? "%" : NULL);
      g_assert_cmpuint (plumb_series_get_length (series), ==, 160);
      assert_period (plumb_series_get_times (series)[0], plumb_series_get_times (series)[159], 0,
                     159);
      g_assert_cmpfloat (plumb_series_get_values (series)[1], ==, second_row[i]);
      g_assert_cmpint (!!isnan (plumb_series_get_values (series)[7]), ==, i == 3);
    }
}

static void
check_checked_samples (gconstpointer value)
{
  const PlumbSamples *samples = value;
  const PlumbSeries *series = plumb_samples_get (samples, 0);

  g_assert_false (samples->has_clock);
  assert_strings (samples->notes, "The rows have no times.");
  g_assert_cmpstr (series->unit, ==, "req/s");
  g_assert_cmpint (series->kind, ==, PLUMB_KIND_COUNTER);
  g_assert_cmpfloat (plumb_series_get_values (series)[2], ==, -3);
}

static void
check_prepare_options (gconstpointer value)
{
  const PlumbPrepareOptions *options = value;
  const PlumbPeriod *cut = &g_array_index (options->cuts, PlumbPeriod, 0);

  g_assert_cmpfloat (options->step_seconds, ==, 60);
  g_assert_cmpfloat (options->window_seconds, ==, 120);
  assert_period (options->from_seconds, options->to_seconds, 2, 155);
  assert_kinds (options->kinds, 2);
  g_assert_cmpuint (options->cuts->len, ==, 1);
  assert_period (cut->from_seconds, cut->to_seconds, 60, 65);
}

static void
check_recipe (gconstpointer value)
{
  const PlumbRecipe *recipe = value;

  g_assert_cmpfloat (recipe->step_seconds, ==, 60);
  g_assert_cmpuint (recipe->window_rows, ==, 2);
  assert_kinds (recipe->kinds, 6);
}

static void
check_learn_options (gconstpointer value)
{
  const PlumbLearnOptions *options = value;

  g_assert_cmpfloat (options->threshold, ==, 0.85);
  g_assert_cmpuint (options->max_inputs, ==, 3);
  g_assert_cmpuint (options->runs, ==, 7);
  g_assert_cmpuint (options->max_lag, ==, 1);
  g_assert_cmpint (options->keep, ==, PLUMB_KEEP_ALL);
  g_assert_cmpint (options->method, ==, PLUMB_METHOD_MRLR);
}

/* test-fixtures.c has the formulas. */
static void
check_learnt_network (gconstpointer value)
{
  static const guint degrees[] = { 1, 0, 0, 0, 1, 0 };
  const PlumbNetwork *network = value;

  g_assert_cmpuint (network->n_invariants, ==, 5);
  g_assert_cmpmem (network->degrees, network->table->n_metrics * sizeof (guint), degrees,
                   sizeof degrees);
  g_assert_cmpuint (plumb_network_get_subnet (network, 4)->representative, ==, 0);
}

static void
check_network_edits (gconstpointer value)
{
  const PlumbNetworkEdits *edits = value;

  assert_strv (edits->disabled->pdata[0], "queue|web");
  assert_strv (edits->added->pdata[0], "größe|jobs");
  assert_strings (edits->representatives, "sent_total");
}

static void
check_network_look (gconstpointer value)
{
  const PlumbNetworkLook *look = value;

  g_assert_cmpstr (look->grouping, ==, "label:pod");
  g_assert_true (look->hides_lone_pairs);
}

static void
check_network_pins (gconstpointer value)
{
  const PlumbNetworkPins *pins = value;
  const PlumbPin *pin = &g_array_index (pins->items, PlumbPin, 0);

  g_assert_cmpstr (pin->key, ==, "cpu");
  g_assert_true (pin->x == 12.5 && pin->y == -40);
}

static void
check_notes (gconstpointer value)
{
  const PlumbNotes *notes = value;
  const PlumbAnnotation *annotation = &g_array_index (notes->annotations, PlumbAnnotation, 0);

  g_assert_cmpstr (annotation->text, ==, "Sale <b>\"50%\"</b>\nday one");
  assert_period (annotation->from_seconds, annotation->to_seconds, 10, 20);
  g_assert_cmpstr (plumb_notes_get_title (notes, "größe"), ==, "Größe 📦");
}

static void
check_capacity_setup (gconstpointer value)
{
  const PlumbSetup *setup = value;

  assert_strings (setup->workloads, "web|jobs");
  g_assert_cmpstr (plumb_setup_find_pool (setup, "processors")->pattern, ==, "cp*");
}

static const PlumbForecast *
assert_forecast (const PlumbScenario *scenario, const char *metric, PlumbForecast expected)
{
  const PlumbForecast *forecast = plumb_scenario_get_forecast (scenario, metric);

  g_assert_cmpint (forecast->kind, ==, expected.kind);
  g_assert_cmpfloat (forecast->amount, ==, expected.amount);
  g_assert_cmpint (forecast->peak, ==, expected.peak);

  return forecast;
}

static void
check_capacity_planning (gconstpointer value)
{
  const PlumbPlanning *planning = value;
  const PlumbScenario *launch = planning->scenarios->pdata[0];
  const PlumbScenario *outage = plumb_planning_get_current (planning);
  const PlumbLimit *limit = plumb_planning_find_limit (planning, "cpu");
  const GArray *dates =
      assert_forecast (outage, "jobs", (PlumbForecast){ PLUMB_FORECAST_TABLE })->dates;

  g_assert_cmpuint (planning->scenarios->len, ==, 3);
  g_assert_cmpstr (launch->name, ==, "Launch");
  assert_forecast (launch, "web", (PlumbForecast){ PLUMB_FORECAST_MULTIPLE, 3, PLUMB_PEAK_P99 });
  assert_forecast (launch, "jobs", (PlumbForecast){ PLUMB_FORECAST_VALUE, 120, PLUMB_PEAK_MAX });
  assert_forecast (outage, "web", (PlumbForecast){ PLUMB_FORECAST_GROWTH, 5 });
  assert_forecast (planning->scenarios->pdata[2], "web", (PlumbForecast){ PLUMB_FORECAST_TREND });
  g_assert_cmpfloat (g_array_index (dates, PlumbDatedValue, 0).seconds, ==, START_SECONDS + 86400);
  g_assert_cmpfloat (g_array_index (dates, PlumbDatedValue, 1).value, ==, 90);

  g_assert_cmpstr (outage->name, ==, "Outage");
  g_assert_cmpfloat (outage->horizon_months, ==, 24);
  g_assert_cmpstr (outage->lost_pool, ==, "processors");
  g_assert_cmpuint (outage->n_lost, ==, 1);
  g_assert_true (limit->capacity == 400 && limit->target == 0.8 && limit->unit_size == 100);
  g_assert_cmpstr (limit->unit_name, ==, "cores");
}

static void
check_frozen_plan (gconstpointer value)
{
  const PlumbFrozenPlan *frozen = value;
  const PlumbFrozenMetric *web = plumb_frozen_plan_get (frozen, 0);

  g_assert_cmpstr (frozen->scenario, ==, "Launch");
  g_assert_cmpuint (frozen->n_workloads, ==, 1);
  g_assert_cmpint (web->peak, ==, PLUMB_PEAK_P99);
  g_assert_cmpfloat (g_array_index (web->means, double, 1), ==, 70);
  g_assert_true (isnan (g_array_index (web->highs, double, 1)));
  g_assert_cmpfloat (g_array_index (plumb_frozen_plan_get (frozen, 1)->costs, double, 2), ==, 525);
  g_assert_cmpint (plumb_frozen_plan_get (frozen, 2)->kind, ==, PLUMB_FROZEN_STOCK);
}

static void
check_mutes (gconstpointer value)
{
  const PlumbMutes *mutes = value;

  assert_strv (mutes->mutes->pdata[0], "größe");
  assert_strv (mutes->mutes->pdata[1], "sent_total|web");
}

static void
check_accepted (gconstpointer value)
{
  const PlumbAccepted *accepted = value;
  const PlumbAcceptedPeriod *item = &g_array_index (accepted->periods, PlumbAcceptedPeriod, 0);

  assert_period (item->period.from_seconds, item->period.to_seconds, 205, 225);
  g_assert_cmpuint (item->samples->series->len, ==, 6);
  g_assert_cmpfloat (plumb_series_get_values (plumb_samples_get (item->samples, 2))[3], ==, 18.173);
}

static void
check_incident_notes (gconstpointer value)
{
  const PlumbIncidentNotes *notes = value;
  const PlumbIncidentNote *note = notes->notes->pdata[0];
  const PlumbPatternWeight *second = &g_array_index (note->pattern, PlumbPatternWeight, 1);

  assert_period (note->start_seconds, note->end_seconds, 205, 210);
  g_assert_cmpstr (note->cause, ==, "Full disk");
  g_assert_cmpstr (note->remedy, ==, "Rotate the logs");
  g_assert_cmpstr (second->metric, ==, "queue");
  g_assert_cmpfloat (second->weight, ==, -0.25);
}

static void
check_query (gconstpointer value)
{
  const PlumbPrometheusQuery *query = value;

  g_assert_cmpstr (query->address, ==, "https://prometheus.example.org");
  g_assert_cmpint (query->auth, ==, PLUMB_HTTP_AUTH_BASIC);
  g_assert_cmpstr (query->user, ==, "ann");
  g_assert_cmpstr (query->tenant, ==, "shop");
  g_assert_cmpstr (query->ca_file, ==, "/etc/ssl/shop.pem");
  g_assert_true (query->allow_unencrypted);
  g_assert_cmpuint (query->timeout_seconds, ==, 30);
  assert_period (query->from_seconds, query->to_seconds, 0, 160);
  g_assert_cmpfloat (query->step_seconds, ==, 60);
  assert_strv (query->expressions, "{job=\"web\"}|rate(sent_total[5m])");
}

static void
check_check_query (gconstpointer value)
{
  const PlumbPrometheusQuery *query = value;

  g_assert_cmpint (query->auth, ==, PLUMB_HTTP_AUTH_BEARER);
  g_assert_true (isnan (query->from_seconds) && isnan (query->to_seconds));
  g_assert_cmpfloat (query->last_seconds, ==, 900);
  assert_strv (query->expressions, "up");
}

static void
check_ledger (gconstpointer value)
{
  const PlumbLedger *ledger = value;
  const PlumbBooking *running = &ledger->all[1];

  g_assert_cmpuint (ledger->length, ==, 3);
  g_assert_true (running->queued == START_SECONDS + 2 && running->started == START_SECONDS + 5);
  g_assert_true (isinf (running->ended) && running->cores == 16 && running->gpus == 2);
  g_assert_cmpstr (ledger->queues->pdata[running->queue], ==, "gpu");
  g_assert_cmpstr (ledger->places->pdata[running->place], ==, "cn[01-02]");
}

static void
check_logs (gconstpointer value)
{
  const PlumbLog *log = plumb_logs_get (value, 0);
  g_autoptr (PlumbInput) compressed = plumb_log_open (plumb_logs_get (value, 1), NULL, NULL);

  g_assert_cmpstr (log->name, ==, "jobs.csv");
  g_assert_cmpuint (g_bytes_get_size (log->packed), ==, 1743);
  g_assert_cmpstr (log->options.site, ==, "south");
  g_assert_cmpstr (log->options.gateway, ==, "gate1");
  g_assert_cmpstr (log->options.zone, ==, "Europe/Berlin");
  g_assert_cmpstr (log->options.encoding, ==, "ISO-8859-1");
  g_assert_cmpstr (log->options.columns, ==, "case,activity,when");
  g_assert_cmpint (log->options.date_order, ==, PLUMB_DATE_ORDER_DMY);
  g_assert_cmpint (log->options.written_seconds, ==, 1772704800);
  g_assert_cmpuint (g_bytes_get_size (compressed->bytes), ==, 4200 * strlen ("submit run done\n"));
}

static void
check_checked_logs (gconstpointer value)
{
  const PlumbLog *log = plumb_logs_get (value, 0);

  g_assert_cmpmem (g_bytes_get_data (log->packed, NULL), g_bytes_get_size (log->packed),
                   "7 submit\n7 fail\n", 16);
  assert_strv (log->options.patterns, "(?<job>\\d+) (?<activity>\\w+)");
  g_assert_cmpint (log->options.epoch_unit, ==, PLUMB_EPOCH_MILLISECONDS);
}

static void
check_path_options (gconstpointer value)
{
  const PlumbPathOptions *options = value;

  g_assert_cmpuint (options->fields, ==,
                    1 << PLUMB_FIELD_USER | 1 << PLUMB_FIELD_QUEUE | 1 << PLUMB_FIELD_ACTIVITY);
  g_assert_true (options->from_seconds == 1772600000 && options->to_seconds == 1772900000);
  assert_strv (options->filters, "user!=test*");
  assert_strv (options->open_groups, "wn");
}

static void
check_model_options (gconstpointer value)
{
  const PlumbModelOptions *options = value;

  g_assert_cmpint (options->score, ==, PLUMB_MODEL_SCORE_PAPER);
  g_assert_true (options->all_pairs);
}

static void
check_imported_models (gconstpointer value)
{
  const PlumbImportedModels *models = value;
  const PlumbImportedModel *item = &g_array_index (models->items, PlumbImportedModel, 0);

  g_assert_cmpstr (item->name, ==, "north.json");
  g_assert_cmpint (item->kind, ==, PLUMB_MERGE_COMPLEMENTARY);
  g_assert_cmpfloat (plumb_model_get_n_jobs (item->model), ==, 18);
  g_assert_nonnull (plumb_model_get_source (item->model, 0)->traces);
}

/* The type is opaque, so its JSON stands in for it. */
static void
check_model_edits (gconstpointer value)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_model_edits_write (value, json);
  plumb_json_end_object (json);
  g_assert_cmpstr (
      plumb_json_writer_get_text (json, NULL), ==,
      "{\"edits\":[{\"kind\":\"rename\",\"path\":[\"submit\"],\"name\":\"Waiting\"},"
      "{\"kind\":\"move\",\"path\":[\"submit\"],\"x\":30,\"y\":-7.5},"
      "{\"kind\":\"merge\",\"path\":[\"submit\"],\"other_path\":[\"submit\",\"hold\"]},"
      "{\"kind\":\"remove-edge\",\"path\":[\"submit\"],\"symbol\":\"hold\"}]}");
}

static void
check_site_source (gconstpointer value)
{
  const PlumbSiteSource *source = value;

  g_assert_cmpstr (source->place, ==, "tls://nats.example.org:4222");
  g_assert_cmpstr (source->user, ==, "south");
  g_assert_cmpstr (source->ca_file, ==, "/etc/ssl/grid.pem");
  g_assert_cmpstr (source->credentials_file, ==, "/etc/plumbline/south.creds");
}

static void
check_own_site (gconstpointer value)
{
  g_assert_cmpstr (value, ==, "south");
}

static void
check_period_edits (gconstpointer value)
{
  const PlumbPeriodEdits *edits = value;
  const PlumbRefit *refit =
      plumb_period_edits_find_refit (edits, (const char *[]){ "requests", "queries", NULL });

  g_assert_cmpuint (edits->shifts->len, ==, 1);
  g_assert_cmpstr (g_array_index (edits->shifts, PlumbShiftEdit, 0).metric, ==, "cpu");
  g_assert_cmpfloat (g_array_index (edits->shifts, PlumbShiftEdit, 0).seconds, ==, START_SECONDS);
  g_assert_true (g_array_index (edits->shifts, PlumbShiftEdit, 0).is_dismissed);
  g_assert_cmpfloat (refit->from_seconds, ==, START_SECONDS + 3600);
  g_assert_cmpfloat (refit->to_seconds, ==, INFINITY);
}

typedef struct
{
  const char *file;
  const PlumbPart *part;
  void (*check) (gconstpointer value);
} Fixture;

static void
check_watch_options (gconstpointer value)
{
  g_assert_cmpfloat (((const PlumbWatchOptions *) value)->false_incidents, ==, 0.5);
}

static const Fixture fixtures[] = {
  { "format-1/metrics.plumb", &plumb_part_samples, check_samples },
  { "format-1/metrics.plumb", &plumb_part_checked_samples, check_checked_samples },
  { "format-1/metrics.plumb", &plumb_part_prepare_options, check_prepare_options },
  { "format-1/metrics.plumb", &plumb_part_recipe, check_recipe },
  { "format-1/metrics.plumb", &plumb_part_learn_options, check_learn_options },
  { "format-1/metrics.plumb", &plumb_part_learnt_network, check_learnt_network },
  { "format-1/metrics.plumb", &plumb_part_network_edits, check_network_edits },
  { "format-1/metrics.plumb", &plumb_part_network_look, check_network_look },
  { "format-1/metrics.plumb", &plumb_part_network_pins, check_network_pins },
  { "format-1/metrics.plumb", &plumb_part_notes, check_notes },
  { "format-1/metrics.plumb", &plumb_part_capacity_setup, check_capacity_setup },
  { "format-1/metrics.plumb", &plumb_part_capacity_planning, check_capacity_planning },
  { "format-1/metrics.plumb", &plumb_part_mutes, check_mutes },
  { "format-1/metrics.plumb", &plumb_part_accepted, check_accepted },
  { "format-1/metrics.plumb", &plumb_part_incident_notes, check_incident_notes },
  { "format-1/metrics.plumb", &plumb_part_prometheus_query, check_query },
  { "format-1/metrics.plumb", &plumb_part_prometheus_check_query, check_check_query },
  { "format-2/frozen-plan.plumb", &plumb_part_frozen_plan, check_frozen_plan },
  { "format-1/flows.plumb", &plumb_part_logs, check_logs },
  { "format-1/flows.plumb", &plumb_part_checked_logs, check_checked_logs },
  { "format-1/flows.plumb", &plumb_part_path_options, check_path_options },
  { "format-1/flows.plumb", &plumb_part_model_options, check_model_options },
  { "format-1/flows.plumb", &plumb_part_imported_models, check_imported_models },
  { "format-1/flows.plumb", &plumb_part_model_edits, check_model_edits },
  { "format-1/flows.plumb", &plumb_part_site_source, check_site_source },
  { "format-1/flows.plumb", &plumb_part_own_site, check_own_site },
  { "format-2/cluster-jobs.plumb", &plumb_part_ledger, check_ledger },
  { "format-2/period-edits.plumb", &plumb_part_period_edits, check_period_edits },
  { "format-2/watch-options.plumb", &plumb_part_watch_options, check_watch_options },
};

static PlumbState *
load_and_check (const Fixture *fixture, const char *path)
{
  g_autoptr (GError) error = NULL;
  PlumbState *state = plumb_state_load (path, NULL, &error);

  g_assert_no_error (error);
  g_assert_nonnull (plumb_state_get (state, fixture->part));
  fixture->check (plumb_state_get (state, fixture->part));

  return state;
}

static void
test_part (gconstpointer data)
{
  const PlumbPart *part = data;
  g_autofree char *copy = plumb_test_file ("copy.plumb", NULL);
  guint n_fixtures = 0;

  for (const Fixture *fixture = fixtures; fixture < fixtures + G_N_ELEMENTS (fixtures); fixture++)
    if (fixture->part == part)
      {
        g_autoptr (PlumbState) state = load_and_check (
            fixture, g_test_get_filename (G_TEST_DIST, "project", "fixtures", fixture->file, NULL));

        g_assert_true (plumb_state_save (state, copy, NULL, NULL));
        plumb_state_free (load_and_check (fixture, copy));
        n_fixtures++;
      }

  if (n_fixtures == 0)
    g_test_fail_printf ("No fixture holds the part “%s”; see docs/project-file.md", part->name);
}

static void
test_parts_are_documented (void)
{
  g_autofree char *page = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "..", "docs", "project-file.md", NULL), &page, NULL, NULL));

  for (const PlumbPart *const *part = plumb_parts; *part != NULL; part++)
    {
      g_autofree char *quoted = g_strdup_printf ("`%s`", (*part)->name);

      if ((*part)->load != NULL && strstr (page, quoted) == NULL)
        g_test_fail_printf ("docs/project-file.md lacks the part %s", quoted);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  for (const PlumbPart *const *part = plumb_parts; *part != NULL; part++)
    {
      g_autofree char *name = g_strconcat ("/fixture-parts/", (*part)->name, NULL);

      if ((*part)->load != NULL)
        g_test_add_data_func (name, *part, test_part);
    }
  g_test_add_func ("/fixture-parts/are-documented", test_parts_are_documented);

  return g_test_run ();
}
