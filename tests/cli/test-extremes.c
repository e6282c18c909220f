/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Numbers and names at their extremes, through every command. */

#include "config.h"

#include <math.h>
#include <string.h>

#include "io/plumb-csv.h"
#include "io/plumb-json-reader.h"
#include "support/plumb-test-cli.h"

#define N_ROWS 120
#define START_SECONDS 1773489600
#define DAY_SECONDS 86400
#define STEP_SECONDS 300

/* The metrics are load, cpu = 2 × load + 10, other, and both = load + other, all exact, and
 * errors = 0. Each value is written as offset + scale × value. */
typedef struct
{
  const char *name;
  double offset;
  double load_scale, cpu_scale;
  const char *quirk; /* Stands in some cells. */
  guint n_rows;
  guint n_unrelated;
  const char *refusal;
} Shape;

typedef enum
{
  DAY_BASELINE,
  DAY_HEALTHY,
  DAY_MORE_CPU, /* Each fault lasts for the second half of its day. */
  DAY_ERRORS,
} Day;

static const Shape shapes[] = {
  { "collinear", 0, 1, 1, NULL, N_ROWS },
  { "large-offset", 1e15, 1, 1, NULL, N_ROWS },
  { "tiny", 0, 1e-15, 1e-15, NULL, N_ROWS },
  { "far-apart", 0, 1e-95, 1e95, NULL, N_ROWS },
  { "more-metrics-than-rows", 0, 1, 1, NULL, 24, 60 },
  { "infinities", 0, 1, 1, "-Infinity", N_ROWS },
  { "overflows", 0, 1, 1, "1e999", N_ROWS },
  { "sentinels", 0, 1, 1, "1.7976931348623157e308", N_ROWS },
  { "huge", 0, 1e297, 1e297, NULL, N_ROWS, 0, "beyond ±1e100" },
  { "three-rows", 0, 1, 1, NULL, 3, 0, "There are 3 rows" },
};

static const char *const names[] = {
  "<b>a&amp;</b>", "=SUM(A1)+\"q\"", "שלום abc", "back\\N 'x' {a|b}", "two\nlines", "%s%n ]]> -->",
};

/* A name is one line once it has been read. */
static const char *
get_read_name (guint index)
{
  return strchr (names[index], '\n') != NULL ? "two lines" : names[index];
}

static double
get_load (GRand *generator, guint row)
{
  return round (1000 + 400 * sin (row / 9.0) + g_rand_double_range (generator, -100, 100));
}

static char *
write_table (const Shape *shape, Day day)
{
  g_autoptr (GRand) generator = g_rand_new_with_seed (1 + day);
  g_autofree char *name = g_strdup_printf ("day-%d.csv", day);
  g_autoptr (GString) text = g_string_new ("time,load,cpu,other,both,errors");

  for (guint i = 0; i < shape->n_unrelated; i++)
    g_string_append_printf (text, ",x%u", i);

  for (guint row = 0; row < shape->n_rows; row++)
    {
      double load = get_load (generator, row), other = g_rand_int_range (generator, 100, 900);
      Day now = 2 * row >= shape->n_rows ? day : DAY_HEALTHY;
      double values[] = { load, 2 * load + (now == DAY_MORE_CPU ? 900 : 10), other, load + other };

      g_string_append_printf (text, "\n%u", START_SECONDS + DAY_SECONDS * day + STEP_SECONDS * row);
      for (guint i = 0; i < G_N_ELEMENTS (values); i++)
        if (shape->quirk != NULL && row % 17 == i)
          g_string_append_printf (text, ",%s", shape->quirk);
        else
          g_string_append_printf (
              text, ",%.17g",
              shape->offset + values[i] * (i == 1 ? shape->cpu_scale : shape->load_scale));
      g_string_append_printf (text, ",%.17g", now == DAY_ERRORS ? 1000 * shape->cpu_scale : 0);
      for (guint i = 0; i < shape->n_unrelated; i++)
        g_string_append_printf (text, ",%d", g_rand_int_range (generator, 0, 1000));
    }

  return plumb_test_file (name, g_string_append_c (text, '\n')->str);
}

static void
assert_finite (const char *text)
{
  g_assert_false (g_regex_match_simple ("\\b(nan|inf)\\b", text, G_REGEX_CASELESS, 0));
}

/* Frees @run, and returns its output. */
static char *
expect (int status, PlumbTestRun *run)
{
  g_autoptr (PlumbTestRun) owned = run;

  g_assert_cmpint (owned->status, ==, status);
  assert_finite (owned->output);

  return g_steal_pointer (&owned->output);
}

static JsonObject *
expect_json (int status, PlumbTestRun *run)
{
  g_autofree char *output = expect (status, run);

  return plumb_json_parse (output, strlen (output), NULL);
}

static char *
expect_file (const char *path, PlumbTestRun *run)
{
  char *content;

  g_free (expect (0, run));
  g_assert_true (g_file_get_contents (path, &content, NULL, NULL));
  assert_finite (content);

  return content;
}

static JsonObject *
get_element (JsonObject *object, const char *key, guint index)
{
  return json_array_get_object_element (json_object_get_array_member (object, key), index);
}

static JsonObject *
find_estimate (JsonObject *plan, const char *metric)
{
  for (guint i = 0;; i++)
    if (g_str_equal (json_object_get_string_member (get_element (plan, "estimates", i), "metric"),
                     metric))
      return get_element (plan, "estimates", i);
}

static double
get_number (JsonObject *object, const char *key)
{
  g_assert_true (JSON_NODE_HOLDS_VALUE (json_object_get_member (object, key)));

  return json_object_get_double_member (object, key);
}

static guint
count_elements (JsonObject *object, const char *key)
{
  return json_array_get_length (json_object_get_array_member (object, key));
}

/* With all members on one side, the formula must give nothing for a row that it has never seen. */
static double
evaluate (const Shape *shape, JsonObject *invariant)
{
  static const char *const metrics[] = { "load", "cpu", "other", "both" };
  const double values[] = { 5000, 10010, -700, 4300 };
  const char *response = json_object_get_string_member (invariant, "response");
  double sum = get_number (invariant, "intercept"), unit = NAN;

  for (guint i = 0; i < G_N_ELEMENTS (metrics); i++)
    {
      double scale = i == 1 ? shape->cpu_scale : shape->load_scale;
      double weight = g_str_equal (response, metrics[i]) ? -1 : 0;

      unit = weight != 0 ? scale : unit;
      for (guint j = 0; j < count_elements (invariant, "inputs"); j++)
        if (g_str_equal (
                json_object_get_string_member (get_element (invariant, "inputs", j), "metric"),
                metrics[i]))
          weight += get_number (get_element (invariant, "inputs", j), "weight");

      sum += weight * (shape->offset + scale * values[i]);
    }

  return sum / unit;
}

static void
assert_invariants (const Shape *shape, const char *project)
{
  g_autoptr (JsonObject) shown = expect_json (0, plumb_test_cli ("show", project, "--json", NULL));

  g_assert_cmpuint (count_elements (shown, "invariants"), ==, 2);
  for (guint i = 0; i < 2; i++)
    {
      JsonObject *invariant = get_element (shown, "invariants", i);

      g_assert_cmpuint (count_elements (invariant, "inputs"), ==, i + 1);
      g_assert_cmpfloat_with_epsilon (get_number (invariant, "fitness"), 1, 1e-3);
      g_assert_cmpfloat_with_epsilon (evaluate (shape, invariant), 0, 1);
    }
}

/* @culprit is NULL for a healthy day. */
static void
assert_faults (const Shape *shape, const char *project, Day day, const char *culprit)
{
  g_autofree char *table = write_table (shape, day);
  g_autoptr (JsonObject) found =
      expect_json (culprit != NULL, plumb_test_cli ("detect", project, table, "--json", NULL));
  const guint first_faulty_row = shape->n_rows / 2;
  JsonObject *incident, *suspect;

  g_assert_cmpuint (count_elements (found, "points"), ==, shape->n_rows);
  for (guint row = 0; row < shape->n_rows; row++)
    g_assert_cmpfloat (get_number (get_element (found, "points", row), "score"), >=, 0);

  g_assert_cmpuint (count_elements (found, "incidents"), ==, culprit != NULL);
  if (culprit == NULL)
    return;

  incident = get_element (found, "incidents", 0);
  suspect = get_element (incident, "suspects", 0);
  g_assert_cmpfloat (get_number (incident, "start"), ==,
                     START_SECONDS + DAY_SECONDS * day + STEP_SECONDS * first_faulty_row);
  g_assert_cmpstr (json_object_get_string_member (suspect, "metric"), ==, culprit);
  g_assert_cmpstr (json_object_get_string_member (suspect, "direction"), ==, "high");
  g_assert_cmpfloat (get_number (suspect, "score"), >, 0);
}

static void
assert_answers (const Shape *shape, const char *project)
{
  g_autofree char *faulty = write_table (shape, DAY_MORE_CPU);
  g_autofree char *page = plumb_test_file ("plan.html", NULL);
  g_autofree char *load =
      g_strdup_printf ("--set=load=%.17g", shape->offset + 1200 * shape->load_scale);
  g_autoptr (JsonObject) plan =
      expect_json (0, plumb_test_cli ("plan", project, load, "--json", NULL));
  double cpu = json_object_get_double_member (find_estimate (plan, "cpu"), "value");

  g_assert_cmpfloat_with_epsilon ((cpu - shape->offset) / shape->cpu_scale, 2410, 1);
  assert_invariants (shape, project);
  assert_faults (shape, project, DAY_HEALTHY, NULL);
  assert_faults (shape, project, DAY_MORE_CPU, "cpu");
  assert_faults (shape, project, DAY_ERRORS, "errors");

  g_free (expect (0, plumb_test_cli ("show", project, NULL)));
  g_free (expect (0, plumb_test_cli ("changes", project, faulty, NULL)));
  g_free (expect_file (page, plumb_test_cli ("report", project, load, "-o", page, NULL)));
}

static void
test_numbers (gconstpointer data)
{
  const Shape *shape = data;
  g_autofree char *healthy = write_table (shape, DAY_BASELINE);
  g_autofree char *project = plumb_test_file ("a.plumb", NULL);
  g_autoptr (PlumbTestRun) learn = plumb_test_cli ("learn", healthy, "-o", project, NULL);

  g_free (expect (0, plumb_test_cli ("table", healthy, NULL)));
  assert_finite (learn->output);

  if (shape->refusal != NULL)
    g_assert_nonnull (strstr (learn->errors, shape->refusal));
  else
    assert_answers (shape, project);
}

static void
test_three_new_rows (void)
{
  const Shape brief = { "", 0, 1, 1, NULL, 3 };
  g_autofree char *healthy = write_table (&shapes[0], DAY_BASELINE);
  g_autofree char *project = plumb_test_file ("a.plumb", NULL);

  g_free (expect (0, plumb_test_cli ("learn", healthy, "-o", project, NULL)));
  assert_faults (&brief, project, DAY_HEALTHY, NULL);
}

/* A table's headings are put on one line, so these series are written as `fetch` saves them. */
static char *
write_named_series (void)
{
  g_autoptr (GString) text = g_string_new ("{\"plumbline_samples\":1}\n{\"series\":[");

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GRand) generator = g_rand_new_with_seed (1);
      g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), names[i]);
      g_autofree char *name = json_to_string (node, FALSE);

      g_string_append_printf (text, "%s{\"name\":%s,\"kind\":\"gauge\",\"times\":[",
                              i > 0 ? "," : "", name);
      for (guint row = 0; row < N_ROWS; row++)
        g_string_append_printf (text, "%s%u", row > 0 ? "," : "",
                                START_SECONDS + STEP_SECONDS * row);
      g_string_append (text, "],\"values\":[");
      for (guint row = 0; row < N_ROWS; row++)
        g_string_append_printf (text, "%s%.0f", row > 0 ? "," : "",
                                (i + 1) * get_load (generator, row));
      g_string_append (text, "]}");
    }

  return plumb_test_file ("named.json", g_string_append (text, "]}\n")->str);
}

/* A spreadsheet takes an apostrophe in front to mean text, and does not show it. */
static void
assert_names_in_csv (const char *text, guint first)
{
  g_autoptr (PlumbCsvReader) reader = plumb_csv_reader_new (text, strlen (text), ',');
  g_autoptr (GHashTable) cells = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const PlumbCsvRecord *record;

  while ((record = plumb_csv_reader_next (reader, NULL)) != NULL)
    for (guint i = 0; i < record->n_fields; i++)
      {
        const char *cell = record->fields[i].text;

        g_assert_false (*cell == '=');
        g_hash_table_add (cells, g_strdup (cell + (*cell == '\'')));
      }

  for (guint i = first; i < G_N_ELEMENTS (names); i++)
    g_assert_true (g_hash_table_contains (cells, get_read_name (i)));
}

static void
assert_names_in_markup (const char *text)
{
  g_assert_null (strstr (text, names[0]));

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *escaped = g_markup_escape_text (get_read_name (i), -1);

      g_assert_nonnull (strstr (text, escaped));
    }
}

static void
test_metric_names (void)
{
  g_autofree char *source = write_named_series ();
  g_autofree char *project = plumb_test_file ("a.plumb", NULL);
  g_autofree char *page = plumb_test_file ("plan.html", NULL);
  g_autofree char *graph = plumb_test_file ("network.graphml", NULL);
  g_autofree char *load = g_strconcat ("--set=", names[0], "=2x", NULL);
  g_autofree char *summary = expect (0, plumb_test_cli ("learn", source, "-o", project, NULL));
  g_autofree char *table = expect (0, plumb_test_cli ("table", source, NULL));
  g_autofree char *list = expect (0, plumb_test_cli ("show", project, NULL));
  g_autofree char *sheet = expect (0, plumb_test_cli ("plan", project, load, "--csv", NULL));
  g_autoptr (JsonObject) plan =
      expect_json (0, plumb_test_cli ("plan", project, load, "--json", NULL));
  g_autofree char *html =
      expect_file (page, plumb_test_cli ("report", project, load, "-o", page, NULL));
  g_autofree char *xml =
      expect_file (graph, plumb_test_cli ("network", project, "-o", graph, NULL));

  assert_names_in_csv (table, 0);
  assert_names_in_csv (sheet, 1);
  assert_names_in_markup (html);
  assert_names_in_markup (xml);

  for (guint i = 1; i < G_N_ELEMENTS (names); i++)
    {
      g_assert_nonnull (strstr (list, get_read_name (i)));
      g_assert_nonnull (find_estimate (plan, get_read_name (i)));
    }
}

static void
test_symbols (void)
{
  g_autoptr (GString) text = g_string_new ("case,activity\n");
  g_autofree char *model = plumb_test_file ("model.json", NULL);
  g_autofree char *events = NULL, *shown = NULL, *dot = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GString) cell = g_string_new (names[i]);

      g_string_replace (cell, "\"", "\"\"", 0);
      g_string_append_printf (text, "1,\"%s\"\n", cell->str);
    }

  events = plumb_test_file ("events.csv", text->str);
  g_free (expect (0, plumb_test_cli ("dfa", "learn", events, "-o", model, NULL)));
  g_free (expect (0, plumb_test_cli ("dfa", "check", model, events, NULL)));
  shown = expect (0, plumb_test_cli ("dfa", "show", model, NULL));
  dot = expect (0, plumb_test_cli ("dfa", "show", model, "--dot", NULL));

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_nonnull (strstr (shown, get_read_name (i)));

  /* Graphviz reads entities and backslashes in a label. */
  g_assert_nonnull (strstr (dot, "\"<b>a&amp;amp;</b>\\n"));
  g_assert_nonnull (strstr (dot, "\"=SUM(A1)+\\\"q\\\"\\n"));
  g_assert_nonnull (strstr (dot, "\"back\\\\N 'x' {a|b}\\n"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_autofree char *path = g_strconcat ("/extremes/numbers/", shapes[i].name, NULL);

      g_test_add_data_func (path, &shapes[i], test_numbers);
    }
  g_test_add_func ("/extremes/three-new-rows", test_three_new_rows);
  g_test_add_func ("/extremes/metric-names", test_metric_names);
  g_test_add_func ("/extremes/symbols", test_symbols);

  return g_test_run ();
}
