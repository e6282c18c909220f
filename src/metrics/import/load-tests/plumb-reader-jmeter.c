/* SPDX-License-Identifier: GPL-3.0-or-later */

/* JMeter's results in CSV (.jtl): a row for each sample, with its time and its milliseconds. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "metrics/import/load-tests/plumb-load-test-readers.h"
#include "metrics/import/load-tests/plumb-request-table.h"
#include "metrics/import/system-tools/plumb-tool-lines.h"

#define HEADER                                                                                     \
  "^(?=.*\\btime[ _]?stamp\\b)(?=.*\\belapsed\\b)"                                                 \
  "(?:.*\\b(?:response[ _]?code|thread[ _]?name)\\b|(?=.*\\blabel\\b).*\\bsuccess\\b)"

/* Up to version 2, JMeter wrote no header by default. */
#define FIRST_ROW "\\A[\\d/:. -]{13,23},\\d+,.*,[^,\\n]* \\d+-\\d+,\\w*,(?:true|false),"

#define TRANSACTION_MESSAGE "Number of samples in transaction"

typedef enum
{
  COLUMN_TIME,
  COLUMN_ELAPSED,
  COLUMN_RECEIVED,
  COLUMN_SENT,
  COLUMN_THREADS,
  COLUMN_COUNT,
  COLUMN_LABEL,
  COLUMN_CODE,
  COLUMN_MESSAGE,
  COLUMN_THREAD,
  COLUMN_SUCCESS,
} Column;

static const char *const headings[] = { "timeStamp",       "elapsed",     "bytes",   "sentBytes",
                                        "allThreads",      "SampleCount", "label",   "responseCode",
                                        "responseMessage", "threadName",  "success", NULL };
static const char *const unheaded[] = { "timeStamp",    "elapsed",         "label",
                                        "responseCode", "responseMessage", "threadName",
                                        "dataType",     "success",         NULL };

typedef struct
{
  GString *parent_label;
  GString *parent_thread;
  double parent_end_seconds;
  gboolean has_parts;
  gboolean has_batches;
  gboolean has_measurements, has_requests;
} Parser;

/* A page's redirects and embedded resources follow it as "home-0" and "home-1-2". Its own row
 * includes their time and their bytes. */
static gboolean
is_part (const Parser *parser, const char *label, const char *thread)
{
  const GString *parent = parser->parent_label;

  return parent->len > 0 && g_str_has_prefix (label, parent->str) && label[parent->len] == '-'
         && g_ascii_isdigit (label[parent->len + 1])
         && label[parent->len + strspn (label + parent->len, "-0123456789")] == '\0'
         && (*thread == '\0' || g_str_equal (thread, parser->parent_thread->str));
}

static gboolean
read_result (const PlumbRequestTable *table, gboolean *has_failed)
{
  const char *success = plumb_request_table_get (table, COLUMN_SUCCESS);

  if (table->places[COLUMN_SUCCESS] == G_MAXUINT)
    {
      *has_failed = table->places[COLUMN_CODE] != G_MAXUINT
                    && !(plumb_request_table_get_number (table, COLUMN_CODE) < 400);
      return TRUE;
    }

  *has_failed = g_ascii_strcasecmp (success, "false") == 0;

  return *has_failed || g_ascii_strcasecmp (success, "true") == 0;
}

static gboolean
read_row (const PlumbRequestTable *table, gpointer user_data)
{
  Parser *parser = user_data;
  const char *thread = plumb_request_table_get (table, COLUMN_THREAD);
  PlumbRequest request = {
    .seconds = table->seconds,
    .latency_seconds = plumb_request_table_get_number (table, COLUMN_ELAPSED) / 1000,
    .name = plumb_request_table_get (table, COLUMN_LABEL),
    .is_transaction =
        g_str_has_prefix (plumb_request_table_get (table, COLUMN_MESSAGE), TRANSACTION_MESSAGE),
  };

  if (isnan (request.latency_seconds) || !read_result (table, &request.has_failed))
    return FALSE;

  /* The PerfMon plug-in writes a server's metrics in the same columns, as if they were durations.
   */
  if (*thread == '\0' && *plumb_request_table_get (table, COLUMN_CODE) == '\0'
      && table->places[COLUMN_THREAD] != G_MAXUINT && table->places[COLUMN_CODE] != G_MAXUINT)
    {
      parser->has_measurements = TRUE;
      return TRUE;
    }

  parser->has_requests = TRUE;
  if (request.seconds < parser->parent_end_seconds && is_part (parser, request.name, thread))
    {
      parser->has_parts = TRUE;
      return TRUE;
    }

  g_string_assign (parser->parent_label, request.is_transaction ? "" : request.name);
  g_string_assign (parser->parent_thread, thread);
  parser->parent_end_seconds = request.seconds + request.latency_seconds;
  plumb_load_test_add_request (table->test, &request);
  plumb_load_test_add_amount (table->test, PLUMB_LOAD_USERS, table->seconds,
                              plumb_request_table_get_number (table, COLUMN_THREADS));
  if (request.is_transaction)
    return TRUE;

  parser->has_batches |= plumb_request_table_get_number (table, COLUMN_COUNT) > 1;
  plumb_load_test_add_amount (table->test, PLUMB_LOAD_RECEIVED_BYTES, table->seconds,
                              plumb_request_table_get_number (table, COLUMN_RECEIVED));
  plumb_load_test_add_amount (table->test, PLUMB_LOAD_SENT_BYTES, table->seconds,
                              plumb_request_table_get_number (table, COLUMN_SENT));

  return TRUE;
}

static gboolean
recognise (const char *text, gsize length)
{
  return (plumb_tool_text_matches (text, length, "elapsed")
          && plumb_tool_text_matches (text, length, HEADER))
         || plumb_tool_text_matches (text, length, FIRST_ROW);
}

static gboolean
read_jmeter (PlumbReading *reading, GError **error)
{
  const gboolean has_header = !plumb_tool_text_matches (reading->text, reading->length, FIRST_ROW);
  const PlumbRequestFormat format = { headings, COLUMN_COUNT, has_header ? NULL : unheaded,
                                      read_row };
  g_autoptr (PlumbLoadTest) test = plumb_load_test_new ();
  g_autoptr (GString) label = g_string_new (NULL);
  g_autoptr (GString) thread = g_string_new (NULL);
  Parser parser = { label, thread };

  if (!plumb_request_table_read (reading, &format, test, &parser, error))
    return FALSE;

  if (parser.has_measurements && !parser.has_requests)
    {
      g_set_error_literal (
          error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
          _ ("These are not requests, but the measurements of a JMeter plug-in such as PerfMon; export its chart to CSV"));
      return FALSE;
    }
  if (parser.has_batches)
    {
      g_set_error_literal (
          error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
          _ ("These rows each sum up several requests; run JMeter with “-Jmode=StrippedBatch”"));
      return FALSE;
    }
  if (parser.has_parts)
    plumb_samples_add_note (
        reading->samples,
        _ ("A page counts as one request, with its redirects and embedded resources."));

  return plumb_load_test_finish (test, reading, error);
}

const PlumbReader plumb_reader_jmeter = { N_ ("JMeter results"), FALSE, recognise, read_jmeter,
                                          .needs_whole_file = TRUE };
