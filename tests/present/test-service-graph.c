/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <libxml/parser.h>

#include "base/plumb-init.h"
#include "metrics/relations/plumb-restatements.h"
#include "present/graph/plumb-network-formats.h"
#include "present/graph/plumb-network-graph.h"
#include "present/text/plumb-network-words.h"
#include "support/plumb-test-series.h"

typedef struct
{
  const char *response, *input;
  double fitness;
} Pair;

static PlumbNetwork *
make_network (const char *const *series, const Pair *pairs, gsize n_pairs)
{
  g_autoptr (PlumbTable) table = plumb_test_prepare (series, NULL);
  g_autoptr (GPtrArray) invariants = plumb_relation_array_new ();

  for (const Pair *pair = pairs; pair < pairs + n_pairs; pair++)
    {
      PlumbMembers members;
      PlumbRelation *line;

      g_assert_true (
          plumb_members_find (&members, table, PLUMB_STRINGS (pair->response, pair->input)));
      line = plumb_relation_new_line (members.metrics[0], members.metrics[1], 0, 1);
      plumb_relation_set_quality (line, pair->fitness, 1);
      g_ptr_array_add (invariants, line);
    }

  return plumb_network_new (table, invariants, NULL, NULL);
}

static gboolean
restates (const char *const *series, const char *a, const char *b)
{
  g_autoptr (PlumbNetwork) network = make_network (series, &(Pair){ a, b, 1 }, 1);
  g_autofree gboolean *found = plumb_network_find_restatements (network);

  return found[0];
}

static gboolean
names_restate (const char *a, const char *b)
{
  g_autofree char *first = g_strconcat (a, " = 1 3 2", NULL);
  g_autofree char *second = g_strconcat (b, " = 2 7 4", NULL);

  return restates (PLUMB_STRINGS (first, second), a, b);
}

static void
test_restated_names (void)
{
  g_assert_true (names_restate ("cart/CpuUsage(m)", "cart/CpuUsageRate(%)"));
  g_assert_true (names_restate ("cart/LatencyP90(s)", "cart/LatencyP99(s)"));
  g_assert_true (names_restate ("site/latency Average", "site/latency p50"));
  g_assert_true (names_restate ("memory/kbmemused", "memory/%memused"));
  g_assert_true (
      names_restate ("wait{path=\"/\",quantile=\"0.5\"}", "wait{path=\"/\",quantile=\"0.9\"}"));

  g_assert_false (names_restate ("cart/CpuUsage(m)", "shop/CpuUsage(m)"));
  g_assert_false (names_restate ("cart/ClientLatencyP90(s)", "cart/ServerLatencyP90(s)"));
  g_assert_false (names_restate ("request_bytes_total", "request_total"));
  g_assert_false (names_restate ("wait{path=\"/a\"}", "wait{path=\"/b\"}"));
  g_assert_false (names_restate ("m17", "m18"));
  g_assert_false (names_restate ("p17", "p18"));
  g_assert_false (names_restate ("Größe", "Grüße"));
}

static void
test_restated_sources (void)
{
  const char *const *series =
      PLUMB_STRINGS ("web1/request_seconds_sum += 1 3 2", "web2/request_seconds_sum += 2 7 4",
                     "web1/request_seconds_count += 9 8 4", "web2/request_seconds_count += 5 6 9");

  g_assert_true (restates (series, "web/request_seconds_sum", "web1/request_seconds_sum"));
  g_assert_true (restates (series, "web/request_seconds_mean", "web2/request_seconds_mean"));
  g_assert_false (restates (series, "web1/request_seconds_sum", "web2/request_seconds_sum"));
  g_assert_false (restates (series, "web/request_seconds_mean", "web/request_seconds_count"));
}

/* The fittest invariant joins the proxy to the store, but the loads say what lies between them. */
static PlumbNetwork *
make_shop (void)
{
  static const Pair pairs[] = {
    { "requests{job=\"proxy\"}", "socket_reads{job=\"store\"}", 0.99 },
    { "requests{job=\"proxy\"}", "requests{job=\"<app>\"}", 0.95 },
    { "commands{job=\"store\"}", "queries{job=\"<app>\"}", 0.92 },
    { "cpu_percent{job=\"store\"}", "cpu_seconds{job=\"store\"}", 1 },
  };

  return make_network (
      PLUMB_STRINGS (
          "requests{job=\"proxy\"} = 1 2 3 4", "requests{job=\"<app>\"} = 1 2 3 5",
          "queries{job=\"<app>\"} = 2 4 6 9", "commands{job=\"store\"} = 2 4 7 9",
          "socket_reads{job=\"store\"} = 1 2 4 5", "cpu_percent{job=\"store\"} = 5 1 3 2",
          "cpu_seconds{job=\"store\"} = 50 10 30 20", "requests{job=\"mirror\"} = 1 2 3 4",
          "memory{job=\"mail\"} = 3 1 4 1", "memory{job=\"cron\"} = 3 1 4 1"),
      pairs, G_N_ELEMENTS (pairs));
}

static void
test_overview (void)
{
  g_autoptr (PlumbNetwork) network = make_shop ();
  g_autoptr (PlumbNetworkGraph) map =
      plumb_network_graph_new (&(PlumbNetworkRequest){ network }, NULL, NULL);
  g_autoptr (GString) links = g_string_new (NULL);
  g_autofree char *graphml = plumb_service_links_to_graphml (map->links);
  xmlDoc *document = xmlReadMemory (graphml, (int) strlen (graphml), NULL, NULL, 0);

  for (guint i = 0; i < map->links->links->len; i++)
    {
      g_autofree char *name = plumb_name_link (map->links, i);

      g_string_append_printf (links, i < map->links->n_main ? "%s; " : "(%s)", name);
    }
  g_assert_cmpstr (links->str, ==,
                   "mirror and proxy; <app> and proxy; <app> and store; (proxy and store)");
  g_assert_cmpuint (map->n_restatements, ==, 1);
  g_assert_cmpuint (map->graph->nodes->len, ==, 6);

  for (guint a = 0; a < map->graph->nodes->len; a++)
    for (guint b = 0; b < a; b++)
      g_assert_false (
          plumb_box_overlaps (plumb_graph_node_get_box (plumb_graph_get_node (map->graph, a)),
                              plumb_graph_node_get_box (plumb_graph_get_node (map->graph, b))));

  g_assert_nonnull (document);
  xmlFreeDoc (document);
}

static guint
count_metrics_drawn (PlumbNetworkRequest request)
{
  g_autoptr (PlumbNetworkGraph) map = plumb_network_graph_new (&request, NULL, NULL);

  return map->n_metrics_drawn;
}

static void
test_opened (void)
{
  g_autoptr (PlumbNetwork) network = make_shop ();
  PlumbNetworkLook unfolded = { PLUMB_GROUP_BY_SERVICE, .shows_restatements = TRUE };

  g_assert_cmpuint (count_metrics_drawn ((PlumbNetworkRequest){ network, .service = "store" }), ==,
                    4);
  g_assert_cmpuint (
      count_metrics_drawn ((PlumbNetworkRequest){ network, .look = &unfolded, .service = "store" }),
      ==, 6);
  g_assert_cmpuint (count_metrics_drawn ((PlumbNetworkRequest){ network, .service = "mail" }), ==,
                    0);
  g_assert_cmpuint (count_metrics_drawn ((PlumbNetworkRequest){ network, .is_whole = TRUE }), ==,
                    7);
}

static gboolean
has_caveat (const char *load)
{
  g_autoptr (PlumbNetwork) network = make_network (PLUMB_STRINGS (load), NULL, 0);
  g_autofree char *caveat = plumb_explain_few_invariants (network, NULL);

  return caveat != NULL;
}

static void
test_steady_load (void)
{
  g_assert_true (has_caveat ("requests = 9 11 10 8 12 9 11 10 12 8"));
  g_assert_true (has_caveat ("requests = 100 101 102 103 104 105 106 107 108 109"));
  g_assert_false (has_caveat ("requests = 1 2 3 4 5 6 7 8 9 10"));
  g_assert_false (has_caveat ("temperature = 9 11 10 8 12 9 11 10 12 8"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/service-graph/restated-names", test_restated_names);
  g_test_add_func ("/service-graph/restated-sources", test_restated_sources);
  g_test_add_func ("/service-graph/overview", test_overview);
  g_test_add_func ("/service-graph/opened", test_opened);
  g_test_add_func ("/service-graph/steady-load", test_steady_load);

  return g_test_run ();
}
