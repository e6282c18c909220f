/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-init.h"
#include "metrics/services/plumb-replica-match.h"
#include "metrics/services/plumb-siblings.h"
#include "present/chart/plumb-plot.h"
#include "present/chart/plumb-sibling-chart.h"
#include "present/tables/plumb-listing.h"
#include "present/text/plumb-folds.h"
#include "present/text/plumb-outline-lookup.h"
#include "present/text/plumb-service-words.h"
#include "support/plumb-test-series.h"

#define N_ROWS 60

/* Adds a series that is @level plus the row's number from @first up to @end, and absent elsewhere.
 */
static void
add (GPtrArray *series, const char *name, int level, int first, int end)
{
  GString *text = g_string_new (name);

  g_string_append (text, " =");
  for (int row = 0; row < N_ROWS; row++)
    g_string_append_printf (text, " %g",
                            row >= first && row < end ? level + row - row % 2 * 2.0 : NAN);
  g_ptr_array_add (series, g_string_free (text, FALSE));
}

static PlumbOutline *
outline_series (GPtrArray *series)
{
  g_autoptr (PlumbTable) table = NULL;

  g_ptr_array_add (series, NULL);
  table = plumb_test_prepare ((const char *const *) series->pdata, NULL);

  return plumb_outline_new (table);
}

/* Two hosts that stay, and @n_pods at a time that are all replaced every 20 rows. */
static PlumbOutline *
outline_system (int n_pods)
{
  static const char *const measures[] = { "threads", "memory", "latency", "cpu", "requests" };
  g_autoptr (GPtrArray) series = g_ptr_array_new_with_free_func (g_free);

  add (series, "temperature", 7, 0, N_ROWS);
  for (int i = 0; i < 10; i++)
    {
      g_autofree char *name = g_strdup_printf ("web%d/%s", 10 - i % 2, measures[i / 2]);

      add (series, name, 100 + i, 0, N_ROWS);
    }
  for (int i = 0; i < 3 * n_pods; i++)
    {
      g_autofree char *name = g_strdup_printf ("pod_cpu{pod=\"api-7c9d6b5f4%c-xk2q%c\"}",
                                               "bcd"[i / n_pods], "bcdfghjk"[i % n_pods]);

      add (series, name, 1000 * (i % n_pods + 1), i / n_pods * 20, i / n_pods * 20 + 20);
    }

  return outline_series (series);
}

static guint
find_node (const PlumbOutline *outline, const char *metric)
{
  return outline->node_of_metric[plumb_table_find (outline->table, metric)];
}

static char *
name_nodes (const PlumbOutline *outline, GArray *nodes)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < nodes->len; i++)
    {
      const guint index = g_array_index (nodes, guint, i);
      const PlumbOutlineNode *node = plumb_outline_get (outline, index);

      g_string_append (text, i > 0 ? ", " : "");
      g_string_append (text,
                       node->kind == PLUMB_OUTLINE_METRIC
                           ? plumb_row_names_get (outline->names, node->metric, PLUMB_NAME_MEASURE)
                           : plumb_word_node_title (outline, index));
    }
  g_array_unref (nodes);

  return g_string_free (text, FALSE);
}

#define assert_text(made, expected)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *text = made;                                                                  \
    g_assert_cmpstr (text, ==, expected);                                                          \
  }                                                                                                \
  G_STMT_END

#define assert_listed(outline, folds, expected)                                                    \
  assert_text (name_nodes (outline, plumb_folds_list (folds)), expected)

static void
filter (PlumbFolds *folds, const PlumbTable *table, const char *part)
{
  g_autoptr (GArray) metrics = plumb_rows_new (0);

  for (guint i = 0; i < table->n_metrics; i++)
    if (strstr (table->metrics[i].name, part) != NULL)
      plumb_rows_add (metrics, i);
  plumb_folds_filter (folds, metrics);
}

static void
test_order (void)
{
  g_autoptr (PlumbOutline) outline = outline_system (2);
  g_autoptr (PlumbFolds) folds = plumb_folds_new (outline, NULL);
  const guint web = plumb_outline_suggest_service (outline);
  const guint oldest = find_node (outline, "pod_cpu{pod=\"api-7c9d6b5f4b-xk2qb\"}");

  plumb_folds_reveal (folds, oldest);
  plumb_folds_reveal (folds, find_node (outline, "web10/cpu"));
  assert_listed (
      outline, folds,
      "api, pod_cpu, live_replicas, Replicas, api-7c9d6b5f4d-xk2qb, api-7c9d6b5f4d-xk2qc, "
      "api-7c9d6b5f4c-xk2qb, api-7c9d6b5f4c-xk2qc, api-7c9d6b5f4b-xk2qb, api-7c9d6b5f4b-xk2qc, "
      "web, requests, latency, cpu, memory, threads, live_replicas, Replicas, web9, "
      "web10, requests, latency, cpu, memory, threads, Other Metrics, temperature");
  assert_text (name_nodes (outline, plumb_outline_list_key_nodes (outline, web)),
               "requests, latency, cpu, memory");

  assert_text (plumb_word_node_summary (outline, 0), "2 replicas alive, 6 seen");
  assert_text (plumb_word_node_summary (outline, web), "2 replicas alive");
  assert_text (plumb_word_qualifier (outline, plumb_table_find (outline->table, "web9/cpu")), "");
  assert_text (plumb_word_origin (outline, plumb_table_find (outline->table, "web/requests")),
               "The sum over 2 replicas of web.");
  assert_text (plumb_word_origin (outline, plumb_table_find (outline->table, "web/latency")),
               "The mean over 2 replicas of web.");
  g_assert_cmpuint (plumb_outline_get (outline, oldest)->end_row, ==, 20);
}

static void
test_more (void)
{
  g_autoptr (GPtrArray) series = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (PlumbOutline) outline = NULL;
  g_autoptr (PlumbFolds) folds = NULL;

  for (int i = 0; i < 12; i++)
    {
      g_autofree char *name =
          g_strdup_printf ("%s{job=\"db\",part=\"%c\"}", i < 8 ? "memory" : "queries", 'a' + i);

      add (series, name, 10 * i, 0, N_ROWS);
    }
  outline = outline_series (series);
  folds = plumb_folds_new (outline, NULL);

  assert_listed (outline, folds, "db, queries, queries, queries, memory, memory, More Metrics");
  assert_text (plumb_word_qualifier (outline, plumb_outline_get (outline, 0)->metric), "l");
  filter (folds, outline->table, "queries");
  assert_listed (outline, folds, "db, queries, queries, queries, queries");
}

static void
test_filter (void)
{
  g_autoptr (PlumbOutline) outline = outline_system (2);
  g_autoptr (PlumbFolds) folds = plumb_folds_new (outline, NULL);

  for (guint node = 0; node < outline->nodes->len; node++)
    plumb_folds_set_open (folds, node, FALSE);

  filter (folds, outline->table, "cpu");
  assert_listed (outline, folds, "api, pod_cpu, Replicas, web, cpu, Replicas");
  filter (folds, outline->table, "web9/l");
  assert_listed (outline, folds, "web, Replicas, web9, latency");
  filter (folds, outline->table, "");
  assert_listed (outline, folds, "api, web, Other Metrics");
}

static void
test_follow (void)
{
  g_autoptr (PlumbOutline) earlier = outline_system (2), later = outline_system (8);
  g_autoptr (PlumbFolds) earlier_folds = plumb_folds_new (earlier, NULL), later_folds = NULL;
  const guint host = plumb_outline_get (later, find_node (later, "web9/cpu"))->parent;

  plumb_folds_reveal (earlier_folds, find_node (earlier, "web9/cpu"));
  later_folds = plumb_folds_new (later, earlier_folds);
  g_assert_true (plumb_folds_is_open (later_folds, host));
  g_assert_false (plumb_folds_is_open (later_folds, plumb_outline_get (later, host)->end));

  /* A pod that is gone leaves the fold that it was in. */
  g_assert_cmpstr (
      plumb_word_node_title (
          earlier, plumb_outline_follow (
                       earlier, later, find_node (later, "pod_cpu{pod=\"api-7c9d6b5f4b-xk2qk\"}"))),
      ==, "Replicas");
}

static void
test_without_services (void)
{
  g_autoptr (PlumbTable) table =
      plumb_test_prepare ((const char *[]){ "m2 = 1 3 2", "m1 = 4 1 2", NULL }, NULL);
  g_autoptr (PlumbOutline) outline = plumb_outline_new (table);
  g_autoptr (PlumbFolds) folds = plumb_folds_new (outline, NULL);

  assert_listed (outline, folds, "m2, m1");
  g_assert_cmpuint (plumb_outline_suggest_service (outline), ==, PLUMB_NO_NODE);
}

static char *
read_chart (int n_pods, guint row)
{
  g_autoptr (PlumbOutline) outline = outline_system (n_pods);
  const PlumbTable *table = outline->table;
  const guint pod = plumb_table_find (table, "pod_cpu{pod=\"api-7c9d6b5f4d-xk2qb\"}");
  g_autoptr (GArray) siblings = plumb_siblings_list (table, pod);
  g_autoptr (PlumbChart) chart = plumb_chart_new_for_siblings (table, pod, siblings, NULL, NULL);
  const PlumbViewpoint viewpoint = { plumb_chart_get_extent (chart) };
  g_autoptr (PlumbPlot) plot = plumb_plot_new (chart, &viewpoint, 800, 400);
  g_autofree char *readout = plumb_plot_describe (plot, plumb_table_get_time (table, row));

  g_assert_cmpfloat (viewpoint.range.from, ==, plumb_table_get_time (table, 30));

  return g_strdup (strchr (readout, '\n') + 1);
}

static void
test_sibling_chart (void)
{
  assert_text (read_chart (2, 50), "api-7c9d6b5f4d-xk2qc: 2.05k\napi-7c9d6b5f4d-xk2qb: 1.05k");
  assert_text (read_chart (8, 50), "Mean of the others: 5.05k\nLowest to highest: 2.05k to 8.05k\n"
                                   "api-7c9d6b5f4d-xk2qb: 1.05k");
}

static void
test_each_replica (void)
{
  g_autoptr (PlumbOutline) outline = outline_system (2);
  const PlumbTable *table = outline->table;
  g_autoptr (GArray) hosts = plumb_match_replicas (table, table->n_metrics, "each:web/cpu");
  g_autoptr (GArray) none = plumb_match_replicas (table, table->n_metrics, "each:temperature");
  const guint expected[] = { plumb_table_find (table, "web10/cpu"),
                             plumb_table_find (table, "web9/cpu") };

  g_assert_cmpmem (hosts->data, hosts->len * sizeof (guint), expected, sizeof expected);
  g_assert_cmpuint (none->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/outline/order", test_order);
  g_test_add_func ("/outline/more", test_more);
  g_test_add_func ("/outline/filter", test_filter);
  g_test_add_func ("/outline/follow", test_follow);
  g_test_add_func ("/outline/without-services", test_without_services);
  g_test_add_func ("/outline/sibling-chart", test_sibling_chart);
  g_test_add_func ("/outline/each-replica", test_each_replica);

  return g_test_run ();
}
