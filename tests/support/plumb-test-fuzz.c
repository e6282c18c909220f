/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-safe-text.h"
#include "metrics/services/plumb-expression.h"
#include "support/plumb-test-fuzz.h"

#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>

#include "jobs/agents/plumb-batch.h"
#include "jobs/agents/plumb-roster.h"
#include "jobs/agents/plumb-site-config.h"
#include "jobs/automata/plumb-model-dot.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-merge.h"
#include "jobs/automata/plumb-model-share.h"
#include "jobs/causes/plumb-causes.h"
#include "jobs/logs/plumb-collector.h"
#include "metrics/capacity/plan/plumb-plan-parse.h"
#include "metrics/import/plumb-import.h"
#include "metrics/import/prometheus/plumb-prometheus-kinds.h"
#include "metrics/import/prometheus/plumb-prometheus-query.h"
#include "metrics/import/prometheus/plumb-prometheus-selector.h"
#include "project/plumb-state-file.h"
#include "support/plumb-test-workbook.h"

#define LOG_PATTERN                                                                                \
  "^(?<time>.{15}) runner: build (?<job>\\d+) (?<activity>\\w+)(?: on (?<node>\\w+))?"
#define LOG_WRITTEN_SECONDS 1790000000

static void
assert_text (const char *text)
{
  g_assert_true (text == NULL || g_utf8_validate (text, -1, NULL));
}

/* A failure has a message that can be shown, and a success has none. */
static gboolean
is_accepted (gconstpointer result, const GError *error)
{
  g_assert_true ((result == NULL) == (error != NULL));
  assert_text (error != NULL ? error->message : NULL);

  return result != NULL;
}

static char *
dup_text (GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  return g_utf8_make_valid (size > 0 ? data : "", (gssize) size);
}

static void
assert_series (const PlumbSeries *series)
{
  const double *times = plumb_series_get_times (series);

  g_assert_true (plumb_safe_text_is_name (series->name, -1));
  assert_text (series->unit);
  g_assert_cmpuint (g_bytes_get_size (series->times), ==, g_bytes_get_size (series->values));

  for (gsize i = 0; i < plumb_series_get_length (series); i++)
    {
      g_assert_true (isfinite (times[i]) && (i == 0 || times[i] > times[i - 1]));
      g_assert_false (isinf (plumb_series_get_values (series)[i]));
    }
}

static gboolean
run_metrics (GBytes *bytes)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbSamples) samples = plumb_import_bytes ("file", bytes, NULL, NULL, NULL, &error);

  if (!is_accepted (samples, error))
    return FALSE;

  for (guint i = 0; i < samples->series->len; i++)
    assert_series (plumb_samples_get (samples, i));
  for (guint i = 0; i < samples->notes->len; i++)
    assert_text (samples->notes->pdata[i]);

  return TRUE;
}

/* A changed byte in a zip archive seldom gets past its checksum, so these are a sheet's rows. */
static gboolean
run_workbook (GBytes *bytes)
{
  g_autofree char *rows = dup_text (bytes);
  g_autoptr (GBytes) workbook = plumb_test_workbook (FALSE, (const char *[]){ rows, NULL });

  return run_metrics (workbook);
}

/* Whether any job has a path. */
static gboolean
use_jobs (const PlumbCollector *collector)
{
  g_autoptr (PlumbJobs) jobs = plumb_collector_join (collector, NULL, NULL);
  g_autoptr (PlumbTraces) traces = plumb_jobs_to_traces (jobs, NULL, NULL, NULL);
  g_autoptr (PlumbCauses) causes = plumb_causes_find (jobs, NULL, NULL, NULL);

  for (guint32 job = 0; traces != NULL && job < plumb_traces_get_n_jobs (traces); job++)
    {
      g_autofree char *id = plumb_traces_dup_job_id (traces, job);
      g_autofree char *path =
          plumb_traces_format (traces, plumb_traces_get_job_trace (traces, job), " ");

      assert_text (id);
      assert_text (path);
    }

  return traces != NULL && plumb_traces_get_n_jobs (traces) > 0;
}

/* A form feed starts another log, so that their joining is reached too. */
static gboolean
read_log (GBytes *bytes, const char *pattern)
{
  char *patterns[] = { (char *) pattern, NULL };
  PlumbLogOptions options = { .patterns = patterns, .written_seconds = LOG_WRITTEN_SECONDS };
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();
  PlumbSlice rest = { g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };

  do
    {
      PlumbSlice text = plumb_slice_cut (&rest, '\f');
      g_autoptr (GBytes) log = g_bytes_new (text.data, text.length);
      g_autoptr (GError) error = NULL;
      g_autoptr (PlumbInput) input = plumb_input_new_for_bytes ("log", log, NULL, &error);
      gboolean is_read =
          input != NULL && plumb_collector_read (collector, input, &options, NULL, &error);

      if (!is_accepted (is_read ? input : NULL, error))
        return FALSE;
    }
  while (rest.length > 0);

  return use_jobs (collector);
}

static gboolean
run_logs (GBytes *bytes)
{
  return read_log (bytes, NULL) || read_log (bytes, LOG_PATTERN);
}

static gboolean
run_forecast (GBytes *bytes)
{
  PlumbMetric metric = { (char *) "traffic", (char *) "B/s", PLUMB_KIND_GAUGE, .max = 100 };
  g_auto (PlumbForecast) forecast = plumb_forecast_copy (&plumb_forecast_default);
  g_autofree char *text = dup_text (bytes);
  g_autoptr (GError) error = NULL;

  if (!is_accepted (plumb_forecast_parse (&forecast, &metric, text, &error) ? &forecast : NULL,
                    error))
    return FALSE;

  g_assert_true (isfinite (forecast.amount));
  for (guint i = 0; forecast.dates != NULL && i < forecast.dates->len; i++)
    {
      PlumbDatedValue row = g_array_index (forecast.dates, PlumbDatedValue, i);

      g_assert_true (isfinite (row.seconds) && isfinite (row.value));
    }

  return TRUE;
}

static gboolean
run_formula (GBytes *bytes)
{
  g_autofree char *text = dup_text (bytes);
  g_autofree char *quoted = plumb_expression_quote (text);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) program = plumb_expression_parse (text, &error);
  g_autoptr (GArray) lone_name = plumb_expression_parse (quoted, NULL);

  /* Whatever a metric is called, a formula can name it. */
  if (lone_name != NULL)
    g_assert_cmpstr (g_array_index (lone_name, PlumbInstruction, 0).name, ==, text);

  for (guint i = 0; program != NULL && i < program->len; i++)
    assert_text (g_array_index (program, PlumbInstruction, i).name);

  return is_accepted (program, error);
}

static gboolean
run_model (GBytes *bytes)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbModel) model = plumb_model_from_bytes (bytes, &plumb_model_limits_file, &error);
  g_autoptr (PlumbModel) shared = NULL;
  g_autoptr (PlumbModel) again = NULL;
  g_autoptr (GBytes) written = NULL;
  g_autofree char *dot = NULL;

  if (!is_accepted (model, error))
    return FALSE;

  dot = plumb_model_to_dot (model);
  assert_text (dot);

  written = plumb_model_to_bytes (model);
  again = plumb_model_from_bytes (written, &plumb_model_limits_file, &error);
  g_assert_no_error (error);

  shared = plumb_model_share (model, NULL, NULL, NULL);
  for (PlumbMergeKind kind = 0; kind <= PLUMB_MERGE_COMPLEMENTARY; kind++)
    {
      const PlumbModel *pair[] = { model, shared != NULL ? shared : again };
      g_autoptr (PlumbModel) merged = plumb_model_merge (kind, pair, 2, NULL, NULL, NULL);
    }

  return TRUE;
}

static void
collect (const PlumbEvent *event, gpointer collector)
{
  plumb_collector_add (collector, event);
}

static gboolean
run_batch (GBytes *bytes)
{
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();
  g_auto (PlumbBatchLabel) label = { 0 };
  g_autoptr (GError) error = NULL;
  gboolean is_read = plumb_batch_read (bytes, &label, collect, collector, &error);

  return is_accepted (is_read ? &label : NULL, error) && use_jobs (collector);
}

static gboolean
run_posting (GBytes *bytes)
{
  g_autoptr (PlumbRoster) roster = plumb_roster_new ();
  g_autoptr (PlumbSites) sites = NULL;

  plumb_roster_set_own (roster, "north", bytes);
  sites = plumb_roster_dup_sites (roster);

  return sites->global != NULL;
}

/* A path for those loaders that take nothing else. Each call replaces the content. */
static const char *
get_path_to (gconstpointer data, gsize size, gconstpointer ending, gsize ending_size)
{
  static int fd = -1;
  static char path[32];

  if (fd < 0)
    {
      fd = memfd_create ("input", MFD_CLOEXEC);
      g_snprintf (path, sizeof path, "/proc/self/fd/%d", fd);
    }

  g_assert_no_errno (ftruncate (fd, 0));
  g_assert_cmpint (pwrite (fd, data, size, 0), ==, size);
  g_assert_cmpint (pwrite (fd, ending, ending_size, (off_t) size), ==, ending_size);

  return path;
}

static gboolean
run_site (GBytes *bytes)
{
  g_autofree char *text = dup_text (bytes);
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbSiteConfig) config = NULL;

  /* It would have the fuzzer read whatever file it happens to name. */
  if (strstr (text, "password-file") != NULL)
    return FALSE;

  config = plumb_site_config_load (get_path_to (text, strlen (text), "", 0), &error);

  return is_accepted (config, error);
}

/* What is typed to reach Prometheus, and its metadata. The target "metrics" has its samples. */
static gboolean
run_prometheus (GBytes *bytes)
{
  g_autofree char *text = dup_text (bytes);
  g_autofree char *address = plumb_prometheus_parse_address (text, NULL);
  g_autoptr (PlumbPrometheusKinds) kinds = plumb_prometheus_kinds_new (bytes, NULL, NULL);
  g_autoptr (PlumbPrometheusQuery) query = plumb_prometheus_query_new (NULL);
  gboolean is_time =
      plumb_option_parse (plumb_option_set_find (&plumb_prometheus_option_set, "from"), query, text,
                          &(PlumbTimeFormat){ .epoch_unit = PLUMB_EPOCH_SECONDS }, NULL);

  assert_text (address);
  g_assert_true (!is_time || isfinite (query->from_seconds));
  g_assert_false (address != NULL && plumb_http_address_is_exposed (address)
                  && plumb_http_address_is_loopback (address));

  return plumb_prometheus_is_selector (text) || address != NULL || is_time
         || plumb_prometheus_kinds_get (kinds, "requests_total") == PLUMB_KIND_COUNTER;
}

/* With its checksum repaired, a changed project reaches the manifest and the parts' loaders. */
static PlumbState *
load_repaired (GBytes *bytes, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  gsize length = size - MIN (size, sizeof (guint64));
  guint64 checksum = XXH3_64bits (data, length);

  return plumb_state_load (get_path_to (data, length, &checksum, sizeof checksum), NULL, error);
}

static gboolean
run_project (GBytes *bytes)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbState) state = load_repaired (bytes, &error);

  if (!is_accepted (state, error))
    return FALSE;

  for (const PlumbPart *const *part = plumb_parts; *part != NULL; part++)
    plumb_state_settle (state, *part, NULL, NULL);

  return TRUE;
}

const PlumbFuzzTarget plumb_fuzz_targets[] = {
  { "batch", run_batch },     { "forecast", run_forecast }, { "formula", run_formula },
  { "logs", run_logs },       { "metrics", run_metrics },   { "model", run_model },
  { "posting", run_posting }, { "project", run_project },   { "prometheus", run_prometheus },
  { "site", run_site },       { "workbook", run_workbook }, { NULL },
};
