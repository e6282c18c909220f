/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What "k6 run --out csv" and "--out json" write: a line for each value of each metric. A request
 * gives about nine, and the one with its duration stands for it. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-json-cursor.h"
#include "metrics/import/load-tests/plumb-load-test-readers.h"
#include "metrics/import/load-tests/plumb-request-table.h"
#include "metrics/import/system-tools/plumb-tool-lines.h"

#define HEADER                                                                                     \
  "^(?=.*\\bmetric[ _]?name\\b)(?=.*\\btimestamp\\b)(?=.*\\bmetric[ _]?value\\b)"                  \
  ".*\\bextra[ _]?tags\\b"
#define JSON_LINE                                                                                  \
  "\\A\\s*\\{(?=.*\"type\": ?\"(?:Metric|Point)\")(?=.*\"data\": ?\\{).*\"metric\": ?\""

typedef enum
{
  COLUMN_TIME,
  COLUMN_VALUE,
  COLUMN_METRIC,
  COLUMN_NAME,
  COLUMN_EXPECTED,
  COLUMN_STATUS,
} Column;

static const char *const headings[] = { "timestamp",         "metric_value", "metric_name", "name",
                                        "expected_response", "status",       NULL };

static const char *const amount_metrics[PLUMB_N_LOAD_AMOUNTS] = {
  [PLUMB_LOAD_USERS] = "vus",
  [PLUMB_LOAD_RECEIVED_BYTES] = "data_received",
  [PLUMB_LOAD_SENT_BYTES] = "data_sent",
  [PLUMB_LOAD_ITERATIONS] = "iterations",
  [PLUMB_LOAD_DROPPED_ITERATIONS] = "dropped_iterations",
};

static gboolean
is_request (const char *metric)
{
  return g_str_equal (metric, "http_req_duration") || g_str_equal (metric, "grpc_req_duration");
}

static PlumbLoadAmount
find_amount (const char *metric)
{
  PlumbLoadAmount amount = 0;

  while (amount < PLUMB_N_LOAD_AMOUNTS && !g_str_equal (metric, amount_metrics[amount]))
    amount++;

  return amount;
}

/* The script says which responses it expects. Without that, HTTP's status 0 is no answer at all,
 * while gRPC's is success. */
static gboolean
has_failed (const char *metric, const char *expected, const char *status)
{
  double code;

  if (expected != NULL && *expected != '\0')
    return g_ascii_strcasecmp (expected, "false") == 0;
  if (status == NULL
      || plumb_number_parse (status, -1, PLUMB_DECIMAL_POINT, &code, NULL) != PLUMB_CELL_NUMBER)
    return FALSE;

  return g_str_has_prefix (metric, "grpc") ? code != 0 : code == 0 || code >= 400;
}

static gboolean
read_row (const PlumbRequestTable *table, gpointer user_data)
{
  const char *metric = plumb_request_table_get (table, COLUMN_METRIC);
  const PlumbLoadAmount amount = find_amount (metric);
  double value;

  if (amount == PLUMB_N_LOAD_AMOUNTS && !is_request (metric))
    return TRUE;

  value = plumb_request_table_get_number (table, COLUMN_VALUE);
  if (isnan (value))
    return FALSE;

  if (amount < PLUMB_N_LOAD_AMOUNTS)
    plumb_load_test_add_amount (table->test, amount, table->seconds, value);
  else
    plumb_load_test_add_request (
        table->test,
        &(PlumbRequest){ table->seconds, value / 1000, plumb_request_table_get (table, COLUMN_NAME),
                         has_failed (metric, plumb_request_table_get (table, COLUMN_EXPECTED),
                                     plumb_request_table_get (table, COLUMN_STATUS)) });

  return TRUE;
}

static gboolean
recognise (const char *text, gsize length)
{
  return plumb_tool_text_matches (text, length, "extra")
         && plumb_tool_text_matches (text, length, HEADER);
}

static gboolean
read_k6 (PlumbReading *reading, GError **error)
{
  static const PlumbRequestFormat format = { headings, 1, NULL, read_row };
  g_autoptr (PlumbLoadTest) test = plumb_load_test_new ();

  return plumb_request_table_read (reading, &format, test, NULL, error)
         && plumb_load_test_finish (test, reading, error);
}

static void
read_point (PlumbJsonCursor *json, const char *metric, PlumbLoadTest *test)
{
  static const PlumbTimeFormat format = { 0 };
  g_autofree char *name = NULL;
  g_autofree char *expected = NULL;
  g_autofree char *status = NULL;
  double seconds = NAN, value = NAN;
  const char *key;

  plumb_json_cursor_enter (json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (json)) != NULL)
    if (g_str_equal (key, "time"))
      plumb_time_parse (&format, plumb_json_cursor_read_string (json), -1, &seconds);
    else if (g_str_equal (key, "value"))
      value = plumb_json_cursor_read_number (json);
    else
      {
        if (name == NULL && expected == NULL && status == NULL && g_str_equal (key, "tags")
            && is_request (metric) && plumb_json_cursor_peek (json) == PLUMB_JSON_OBJECT)
          {
            name = plumb_json_cursor_look_up (json, "name");
            expected = plumb_json_cursor_look_up (json, "expected_response");
            status = plumb_json_cursor_look_up (json, "status");
          }
        plumb_json_cursor_skip (json);
      }

  /* The line that declares a metric has neither. */
  if (isnan (seconds) != isnan (value))
    plumb_json_cursor_fail (json);
  else if (!isnan (value) && is_request (metric))
    plumb_load_test_add_request (test,
                                 &(PlumbRequest){ seconds, value / 1000, name != NULL ? name : "",
                                                  has_failed (metric, expected, status) });
  else if (!isnan (value))
    plumb_load_test_add_amount (test, find_amount (metric), seconds, value);
}

static void
read_json_line (PlumbJsonCursor *json, PlumbLoadTest *test)
{
  g_autofree char *metric = plumb_json_cursor_look_up (json, "metric");
  const gboolean is_wanted =
      metric != NULL && (is_request (metric) || find_amount (metric) < PLUMB_N_LOAD_AMOUNTS);
  const char *key;

  plumb_json_cursor_enter (json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (json)) != NULL)
    if (is_wanted && g_str_equal (key, "data"))
      read_point (json, metric, test);
    else
      plumb_json_cursor_skip (json);
}

static gboolean
recognise_json (const char *text, gsize length)
{
  return plumb_tool_text_matches (text, length, JSON_LINE);
}

static gboolean
read_k6_json (PlumbReading *reading, GError **error)
{
  g_autoptr (PlumbJsonCursor) json =
      plumb_json_cursor_new (reading->text, reading->length, reading->monitor);
  g_autoptr (PlumbLoadTest) test = plumb_load_test_new ();

  while (plumb_json_cursor_peek (json) != PLUMB_JSON_END)
    read_json_line (json, test);

  if (plumb_json_cursor_is_cut (json))
    plumb_samples_add_note (reading->samples, _ ("The last line is cut off, and was left out."));
  else if (!plumb_json_cursor_check (json, error))
    return FALSE;

  return plumb_load_test_finish (test, reading, error);
}

const PlumbReader plumb_reader_k6 = { N_ ("k6 results"), FALSE, recognise, read_k6,
                                      .needs_whole_file = TRUE };
const PlumbReader plumb_reader_k6_json = { N_ ("k6 results"), FALSE, recognise_json, read_k6_json,
                                           .needs_whole_file = TRUE };
