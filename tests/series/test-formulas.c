/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/services/plumb-evaluation.h"
#include "metrics/services/plumb-expression.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-series.h"

static const char *const series[] = { "a = 1 2 3",
                                      "b = 4 0 nan",
                                      "disk/used (MB) = 10 20 30",
                                      "in_bytes{if=\"x\"} = 1 2 3",
                                      "in_bytes{if=\"y\"} = nan 4 1",
                                      "sent = -1 0 -3",
                                      "say \"`hi`\" = 7 8 9",
                                      NULL };

static void
assert_formula (const char *formula, const char *expected, const char *unit)
{
  g_autoptr (PlumbMetricEdits) edits = plumb_metric_edits_new (NULL);
  g_autoptr (PlumbTable) table = NULL;
  g_autoptr (GError) error = NULL;

  plumb_metric_edits_set_formula (edits, NULL, "result", formula);
  table = plumb_test_prepare (series, edits);
  plumb_metric_edits_check (edits, table, &error);
  g_assert_no_error (error);
  plumb_test_assert_metric (table, "result", expected);
  g_assert_cmpstr (table->metrics[table->n_metrics - 1].unit, ==, unit);
}

static void
test_values (void)
{
  assert_formula ("1 + a * 2 - 6 / 3 / 2", "2 4 6", NULL);
  assert_formula ("-(a − 5) × --2e1", "80 60 40", NULL);
  assert_formula ("1 / (a / b)", "4 nan nan", NULL);
  assert_formula ("max(a, b, 2.5) + abs(sent)", "5 2.5 nan", NULL);
  assert_formula ("mean(a, 'disk/used (MB)')", "5.5 11 16.5", NULL);
  assert_formula ("in_bytes{if=\"x\"} + 1", "2 3 4", "B");
  assert_formula ("8 * in_bytes{if=\"x\"}", "8 16 24", NULL);
  assert_formula ("mean(\"in_*\")", "1 3 2", "B");
  assert_formula ("min(in_bytes{if=\"*\"})", "1 2 1", "B");

  /* The second series missed its first scrape, and is too large a part of the sum to guess. */
  assert_formula ("sum(\"in_*\")", "nan 6 4", "B");
}

static void
test_every_name_can_be_spelt (void)
{
  g_autoptr (PlumbTable) table = plumb_test_prepare (series, NULL);

  for (guint i = 0; i < table->n_metrics; i++)
    {
      g_autofree char *spelling = plumb_expression_quote (table->metrics[i].name);
      g_autoptr (PlumbEvaluation) result =
          plumb_evaluation_new (spelling, table, table->n_metrics, NULL, NULL);

      g_assert_cmpuint (g_array_index (result->sources, guint, 0), ==, i);
    }
}

static void
test_errors (void)
{
  g_autoptr (PlumbTable) table = plumb_test_prepare (series, NULL);
  g_autofree char *brackets = g_strnfill (PLUMB_MAX_FORMULA_NESTING + 1, '(');
  g_autofree char *letters = g_strnfill (PLUMB_MAX_FORMULA_CHARS + 1, 'a');
  const char *const cases[][2] = {
    { "", "Character 1: A metric or a number is missing" },
    { "a × ", "Character 5: A metric or a number is missing" },
    { "a b", "Character 3: One of + - * / is missing" },
    { "2 * (a + b", "Character 5: This bracket is never closed" },
    { "a)", "Character 2: This bracket was never opened" },
    { "a + 'b", "Character 5: This quote is never closed" },
    { "x{y=\"}", "Character 2: This bracket is never closed" },
    { "abs(a, b)", "Character 6: One of" },
    { "a * 1e999", "Character 5: This number is too large" },
    { "log(a)", "Character 1: “log” is none of the functions" },
    { "a + disk", "Character 5: No metric is called “disk”. Did you mean \"disk/used (MB)\"?" },
    { "1 + 2", "uses no metric" },
    { "a\xff", "UTF-8" },
    { brackets, "at most 32 deep" },
    { letters, "at most 4000 characters" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (plumb_evaluation_new (cases[i][0], table, table->n_metrics, NULL, &error));
      plumb_test_assert_message (error, cases[i][1]);
    }
}

static void
test_order (void)
{
  g_autoptr (PlumbMetricEdits) edits = plumb_metric_edits_new (NULL);
  g_autoptr (PlumbTable) table = NULL;
  g_autoptr (GError) error = NULL;

  plumb_metric_edits_set_formula (edits, NULL, "first", "a");
  plumb_metric_edits_set_formula (edits, NULL, "second", "twice + 1");
  plumb_metric_edits_set_formula (edits, NULL, "loop", "loop + 1");
  plumb_metric_edits_set_formula (edits, "first", "twice", "2 * a");
  table = plumb_test_prepare (series, edits);

  plumb_test_assert_metric (table, "second", "3 5 7");
  plumb_test_assert_metric (table, "loop", "nan nan nan");
  g_assert_false (plumb_metric_edits_check (edits, table, &error));
  plumb_test_assert_message (error, "“loop” is this formula or a later one");
}

static PlumbTable *
turn_sign (PlumbMetricEdits *edits, const char *const *written, const char *name)
{
  g_autoptr (PlumbTable) before = plumb_test_prepare (written, edits);

  plumb_metric_edits_turn_sign (edits, before, plumb_table_find (before, name));

  return plumb_test_prepare (written, edits);
}

static void
test_sign_of_service (void)
{
  const char *const *hosts = PLUMB_STRINGS ("web1/sent = -1 -2 -3", "web2/sent = -4 -5 -7");
  g_autoptr (PlumbMetricEdits) edits = plumb_metric_edits_new (NULL);
  g_autoptr (PlumbTable) turned = turn_sign (edits, hosts, "web/sent");
  g_autoptr (PlumbTable) later =
      plumb_test_prepare (PLUMB_STRINGS ("web3/sent = -1 -1 -2", "web4/sent = -1 -2 -2"), edits);
  g_autoptr (PlumbTable) mixed = turn_sign (edits, hosts, "web2/sent");

  plumb_test_assert_metric (turned, "web/sent", "5 7 10");
  plumb_test_assert_metric (turned, "web1/sent", "1 2 3");
  plumb_test_assert_metric (later, "web/sent", "2 3 4");
  plumb_test_assert_metric (mixed, "web/sent", "-3 -3 -4");
}

static void
test_signs (void)
{
  g_autoptr (PlumbMetricEdits) edits = plumb_metric_edits_new (NULL);
  g_autoptr (PlumbTable) table = NULL;

  g_ptr_array_add (edits->negated, g_strdup ("in_*"));
  plumb_metric_edits_set_formula (edits, NULL, "more", "sent + 1");
  plumb_table_unref (turn_sign (edits, series, "sent"));
  table = turn_sign (edits, series, "in_bytes{if=\"x\"}");

  plumb_test_assert_metric (table, "sent", "1 0 3");
  plumb_test_assert_metric (table, "more", "2 1 4");
  plumb_test_assert_metric (table, "in_bytes{if=\"x\"}", "1 2 3");
  plumb_test_assert_metric (table, "in_bytes{if=\"y\"}", "nan -4 -1");
}

static char *
write_traffic (const char *name, guint first_row, gboolean is_faulty)
{
  g_autoptr (GString) csv = g_string_new ("time,requests,received,sent\n");

  for (guint row = first_row; row < first_row + 300; row++)
    {
      double requests = 100 + 50 * sin (row / 9.0) + 20 * sin (row * row);

      g_string_append_printf (csv, "%u,%g,%g,%g\n", 1700000000 + 60 * row, requests,
                              2 * requests + sin (7.0 * row),
                              -requests * (is_faulty && row % 300 > 200 ? 9 : 5) + sin (5.0 * row));
    }

  return plumb_test_file (name, csv->str);
}

static void
test_commands (void)
{
  g_autofree char *baseline = write_traffic ("baseline.csv", 0, FALSE);
  g_autofree char *later = write_traffic ("later.csv", 300, TRUE);
  g_autofree char *project = plumb_test_file ("traffic.plumb", NULL);
  g_autoptr (PlumbTestRun) mistyped =
      plumb_test_cli ("learn", baseline, "-o", project, "--formula", "both=received + snt", NULL);
  g_autoptr (PlumbTestRun) learnt =
      plumb_test_cli ("learn", baseline, "-o", project, "--negate", "sent", "--formula",
                      "both{way=\"all\"} = received + sent", NULL);
  g_autoptr (PlumbTestRun) planned = plumb_test_cli ("plan", project, "--set", "requests=200",
                                                     "--limit", "both*=1000", "--json", NULL);
  g_autoptr (PlumbTestRun) checked = plumb_test_cli ("detect", project, later, NULL);
  g_autoptr (PlumbTestRun) refused =
      plumb_test_cli ("formulas", project, "--formula", "sent=2*requests", NULL);
  g_autoptr (PlumbTestRun) edited = plumb_test_cli (
      "formulas", project, "--forget", "both{way=\"all\"}", "--formula", "twice=2*sent", NULL);
  g_autoptr (PlumbTestRun) listed = plumb_test_cli ("formulas", project, NULL);
  g_autoptr (JsonObject) plan = plumb_test_run_get_json (planned);
  JsonObject *resource =
      json_array_get_object_element (json_object_get_array_member (plan, "resources"), 0);

  g_assert_cmpint (mistyped->status, ==, 2);
  g_assert_nonnull (strstr (mistyped->errors, "“both”: Character 12: No metric is called “snt”"));
  g_assert_cmpint (learnt->status, ==, 0);
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (resource, "value"), 1400, 5);
  g_assert_nonnull (strstr (refused->errors, "There is a metric called “sent” already"));
  g_assert_cmpint (edited->status, ==, 0);
  g_assert_cmpstr (listed->output, ==, "twice = 2*sent\nTurned round: sent\n");
  g_assert_cmpint (checked->status, ==, 1);
  g_assert_nonnull (strstr (checked->output, "Checked 4 of 4 metrics"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/formulas/values", test_values);
  g_test_add_func ("/formulas/every-name-can-be-spelt", test_every_name_can_be_spelt);
  g_test_add_func ("/formulas/errors", test_errors);
  g_test_add_func ("/formulas/order", test_order);
  g_test_add_func ("/formulas/signs", test_signs);
  g_test_add_func ("/formulas/sign-of-service", test_sign_of_service);
  g_test_add_func ("/formulas/commands", test_commands);

  return g_test_run ();
}
