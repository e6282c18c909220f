/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <string.h>

#include "io/plumb-json-cursor.h"
#include "metrics/series/plumb-samples-json.h"
#include "support/plumb-test-series.h"

#define MATRIX(results) "{'status':'success','data':{'resultType':'matrix','result':[" results "]}}"

/* The documents here are written with apostrophes for quotes. */
static char *
quote (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

static PlumbSamples *
import (const char *text)
{
  g_autofree char *json = quote (text);

  return plumb_test_import (json, "Asia/Tokyo");
}

static void
assert_refused (const char *text, const char *cause)
{
  g_autofree char *json = quote (text);

  plumb_test_assert_import_fails (json, -1, cause);
}

static void
test_prometheus (void)
{
  /* clang-format off */
  static const char text[] =
      MATRIX ("{'metric':{'a1':'\\u00e9\\'','__name__':'up','a':'x'},"
              "'values':[[1773489600.5,'1e-09'],[1773489660.5,'+Inf']]},"
              "{'values':[[1773489600,'2']],'metric':{}},"
              "{'metric':{'__name__':'wait'},'histograms':[[1773489600,{'count':'1'}]]}")
      "\n{'data':{'result':[{'metric':{'__name__':'up','a':'x','a1':'é\\''},"
      "'value':[1773489720.5,'3']}]},'warnings':['partial']}";
  /* clang-format on */
  g_autoptr (PlumbSamples) samples = import (text);

  plumb_test_assert_series (samples, "up{a=\"x\",a1=\"é\\\"\"}",
                            "2026-03-14T12:00:00.500Z=1e-09 +60=nan +60=3");
  plumb_test_assert_series (samples, "export", "2026-03-14T12:00:00Z=2");
  plumb_test_assert_note (samples, "partial");
  plumb_test_assert_note (samples, "histograms");

  assert_refused ("{'status':'error','errorType':'bad_data','error':'parse error'}", "parse error");
  assert_refused ("{'data':{'resultType':'matrix','result':[]},'warnings':['store is away']}",
                  "store is away");
  assert_refused (MATRIX ("{'metric':{},'values':[[1773489600,'many']]}"), "Line 1, column");
  assert_refused (MATRIX ("{'metric':{},'values':[[null,'1']]}"), "damaged");
  assert_refused ("[{'time':1773489600,\n'cpu':5}]", "The JSON that can be read");
}

static void
test_cloudwatch (void)
{
  g_autoptr (PlumbSamples) statistics =
      import ("{'Datapoints':[{'Timestamp':'2026-03-14T12:01:00Z',"
              "'Sum':3,'ExtendedStatistics':{'p99':9},'Unit':'Bytes'},"
              "{'Sum':5,'Unit':'Bytes','Timestamp':1773489600.0}],'Label':'NetworkIn'}");
  g_autoptr (PlumbSamples) pages =
      import ("{'MetricDataResults':[{'Id':'a','Label':'CPU',"
              "'Timestamps':['2026-03-14T13:02:00+01:00'],'Values':[4]},"
              "{'Id':'b','Label':'CPU','Timestamps':['2026-03-14 "
              "12:02:00'],'Values':[7]}],'NextToken':'x'}\n"
              "{'MetricDataResults':[{'Id':'a','Label':'CPU','Values':[3],"
              "'Timestamps':['2026-03-14T12:01:00Z']}],'NextToken':'y'}");

  plumb_test_assert_series (statistics, "NetworkIn Sum", "2026-03-14T12:00:00Z=5 +60=3");
  plumb_test_assert_series (statistics, "NetworkIn p99", "2026-03-14T12:01:00Z=9");
  g_assert_cmpstr (plumb_samples_get (statistics, 0)->unit, ==, "B");
  plumb_test_assert_series (pages, "CPU", "2026-03-14T12:01:00Z=3 +60=4");
  plumb_test_assert_series (pages, "CPU (b)", "2026-03-14T12:02:00Z=7");
  plumb_test_assert_note (pages, "incomplete");

  assert_refused (
      "{'MetricDataResults':[{'Id':'a','Timestamps':['2026-03-14T12:01:00Z'],'Values':[1,2]}]}",
      "damaged");
}

static void
test_fetched (void)
{
  g_autoptr (PlumbSamples) samples =
      import ("{'plumbline_samples':1}\n"
              "{'series':[{'name':'a','kind':'counter','times':[10,20.5],'values':[0.1,null]},"
              "{'name':'b🛒\\'','kind':'gauge','values':[-3,1e300]}],'notes':['n']}\n"
              "{'series':[{'name':'a','kind':'counter','times':[30],'values':[12");
  g_autoptr (GString) text = g_string_new (PLUMB_SAMPLES_JSON_HEADER);
  g_autoptr (PlumbSamples) copy = NULL;

  plumb_samples_json_append (text, samples);
  copy = plumb_test_import (text->str, NULL);
  plumb_test_assert_series (copy, "a", "1970-01-01T00:00:10Z=0.1 +10.5=nan");
  plumb_test_assert_series (copy, "b🛒\"", "1970-01-01T00:00:10Z=-3 +10.5=1e+300");
  g_assert_cmpint (plumb_samples_get (copy, 0)->kind, ==, PLUMB_KIND_COUNTER);
  plumb_test_assert_note (copy, "cut off");

  assert_refused ("{'plumbline_samples':2}\n", "later release");
  assert_refused ("{'plumbline_samples':1}\n{'series':[{'name':'a','times':[1],'values':[1]},",
                  "cut off");
}

static gboolean
is_valid (const char *text, gsize length)
{
  g_autofree char *exact = g_memdup2 (text, length);
  g_autoptr (PlumbJsonCursor) json = plumb_json_cursor_new (exact, length, NULL);

  plumb_json_cursor_skip (json);

  return plumb_json_cursor_check (json, NULL);
}

static void
test_cursor (void)
{
  static const char *const damaged[] = {
    "[1 2]", "[1,]", "[,1]", "{\"a\" 1}", "{\"a\":1,}", "[1}"
  };
  g_autofree char *whole = quote ("{'a\\\\':[1,-2.5e3,true,null,{},[]], 'b':{'c':'\\'}'}}");
  g_autofree char *deep = g_strnfill (100000, '[');

  g_assert_true (is_valid (whole, strlen (whole)));
  for (gsize length = 0; length < strlen (whole); length++)
    g_assert_false (is_valid (whole, length));
  for (gsize i = 0; i < G_N_ELEMENTS (damaged); i++)
    g_assert_false (is_valid (damaged[i], strlen (damaged[i])));
  g_assert_false (is_valid (deep, strlen (deep)));
}

#define POINT(minute, value)                                                                       \
  "{\"Timestamp\": \"2026-03-14T12:" minute ":00Z\", \"Average\": " value "}"
#define ANSWER(first, second) "{\"Label\": \"CPU\", \"Datapoints\": [" first "," second "]}\n"

static void
test_cloudwatch_instances (void)
{
  /* clang-format off */
  static const char answers[] =
      ANSWER (POINT ("05", "2"), POINT ("00", "1"))
      ANSWER (POINT ("00", "7"), POINT ("05", "8"))
      ANSWER (POINT ("10", "3"), POINT ("15", "4"))
      ANSWER (POINT ("10", "9"), POINT ("15", "6"))
      ANSWER (POINT ("05", "2"), POINT ("10", "3"));
  /* clang-format on */
  g_autoptr (PlumbSamples) samples = plumb_test_import (answers, NULL);
  g_autoptr (PlumbSamples) searched = plumb_test_import (
      "{\"MetricDataResults\": [{\"Id\": \"e\", \"Timestamps\": [1773489600], \"Values\": [1]},"
      " {\"Id\": \"e\", \"Timestamps\": [1773489600], \"Values\": [2]}],"
      " \"Messages\": [{\"Code\": \"MaxMetricsExceeded\", \"Value\": \"\"}]}",
      NULL);

  plumb_test_assert_series (samples, "CPU Average", "2026-03-14T12:00:00Z=1 +300=2 +300=3 +300=4");
  plumb_test_assert_series (samples, "CPU Average (2)",
                            "2026-03-14T12:00:00Z=7 +300=8 +300=9 +300=6");
  g_assert_cmpuint (samples->series->len, ==, 2);
  plumb_test_assert_series (searched, "e (2)", "2026-03-14T12:00:00Z=2");
  plumb_test_assert_note (searched, "some are missing");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json-answers/prometheus", test_prometheus);
  g_test_add_func ("/json-answers/cloudwatch", test_cloudwatch);
  g_test_add_func ("/json-answers/fetched", test_fetched);
  g_test_add_func ("/json-answers/cursor", test_cursor);
  g_test_add_func ("/json-answers/cloudwatch/instances", test_cloudwatch_instances);

  return g_test_run ();
}
