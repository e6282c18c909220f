/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gstdio.h>

#include "base/plumb-init.h"
#include "jobs/automata/plumb-model-edits.h"
#include "jobs/automata/plumb-model-file.h"
#include "present/graph/plumb-flow-graph.h"
#include "present/text/plumb-flow-words.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-flows.h"

static void
repeat (GString *text, guint count, const char *line)
{
  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "%s\n", line);
}

/* 100 jobs: 96 run on six node groups, of which 24 fail, and 4 are cancelled in a queue of their
 * own. */
static PlumbModel *
learn_site (const char *name)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint group = 0; group < 6; group++)
    for (guint job = 0; job < 16; job++)
      g_string_append_printf (text, "queue:long@0 node-group:c%u0*@256 outcome:%s@432256\n",
                              group + 1, job < 12 ? "ok" : "failed");
  repeat (text, 4, "queue:<b>rare outcome:cancelled");
  return plumb_test_learn (text->str, name, 1);
}

static const PlumbGraphNode *
find_card (const PlumbFlowGraph *flow, const char *label)
{
  for (guint n = 0; n < flow->graph->nodes->len; n++)
    if (g_strcmp0 (plumb_graph_get_node (flow->graph, n)->label, label) == 0)
      return plumb_graph_get_node (flow->graph, n);

  return NULL;
}

static const PlumbGraphEdge *
find_edge_into (const PlumbFlowGraph *flow, const char *label)
{
  for (guint e = 0; e < flow->graph->edges->len; e++)
    if (plumb_graph_get_node (flow->graph, plumb_graph_get_edge (flow->graph, e)->head)
        == find_card (flow, label))
      return plumb_graph_get_edge (flow->graph, e);

  g_assert_not_reached ();
}

static void
assert_tidy (const PlumbGraph *graph)
{
  for (guint n = 0; n < graph->nodes->len; n++)
    for (guint other = 0; other < n; other++)
      g_assert_false (
          plumb_box_overlaps (plumb_graph_node_get_box (plumb_graph_get_node (graph, n)),
                              plumb_graph_node_get_box (plumb_graph_get_node (graph, other))));

  for (guint e = 0; e < graph->edges->len; e++)
    {
      const PlumbGraphEdge *edge = plumb_graph_get_edge (graph, e);
      const PlumbPoint *route = &g_array_index (graph->points, PlumbPoint, edge->first_point);
      PlumbBox tail = plumb_graph_node_get_box (plumb_graph_get_node (graph, edge->tail));
      PlumbBox head = plumb_graph_node_get_box (plumb_graph_get_node (graph, edge->head));

      g_assert_true (plumb_box_contains (plumb_box_grow (tail, 0.01), route[0]));
      g_assert_true (plumb_box_contains (plumb_box_grow (head, 0.01), route[edge->n_points - 1]));
      g_assert_true (edge->has_arrow || tail.right < head.left);
    }
}

static void
test_cards (void)
{
  g_autoptr (PlumbModel) model = learn_site (NULL);
  g_autoptr (PlumbFlowGraph) flow = plumb_flow_graph_new (&(PlumbFlowRequest){ model }, NULL, NULL);

  assert_tidy (flow->graph);
  g_assert_cmpfloat (flow->outline->share, ==, 1);
  g_assert_cmpstr (find_card (flow, "6 node groups")->detail, ==, "96 jobs · run time 5 d");
  g_assert_cmpstr (find_card (flow, "long")->detail, ==, "96 jobs · wait 4 min");
  g_assert_true (find_card (flow, "6 node groups")->is_stack);
  g_assert_cmpfloat (find_card (flow, "long")->centre.x, <,
                     find_card (flow, "6 node groups")->centre.x);
  g_assert_cmpfloat (find_card (flow, "6 node groups")->centre.x, <,
                     find_card (flow, "Failed")->centre.x);

  g_assert_cmpint (find_card (flow, "Failed")->badge, ==, PLUMB_BADGE_CROSS);
  g_assert_cmpint (find_edge_into (flow, "Failed")->line, ==, PLUMB_LINE_DASHED);
  g_assert_cmpint (find_edge_into (flow, "Completed")->line, ==, PLUMB_LINE_SOLID);
  g_assert_cmpfloat (find_edge_into (flow, "Completed")->width, >,
                     find_edge_into (flow, "Failed")->width);
}

/* Each node group has 16 jobs, but their bundle has 96, so it stays while the 24 failures go. */
static void
test_threshold (void)
{
  static const struct
  {
    double min_count, share;
    guint n_steps;
  } cases[] = { { 4, 1, 6 }, { 5, 0.96, 4 }, { 25, 0.72, 3 }, { 1000, 0.72, 3 } };
  g_autoptr (PlumbModel) model = learn_site (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlumbFlowOutline) outline =
          plumb_flow_outline_new (model, &(PlumbFlowOptions){ cases[i].min_count }, NULL);
      g_autoptr (GPtrArray) steps = plumb_flow_outline_list_steps (outline);

      g_assert_cmpfloat_with_epsilon (outline->share, cases[i].share, 1e-12);
      g_assert_cmpuint (steps->len, ==, cases[i].n_steps);
    }
}

static void
test_unfolding (void)
{
  g_autoptr (PlumbModel) model = learn_site (NULL);
  g_autoptr (PlumbFlowOutline) outline =
      plumb_flow_outline_new (model, &(PlumbFlowOptions){ 0 }, NULL);
  g_autofree char *key = plumb_flow_outline_dup_bundle_key (
      outline, plumb_test_find_edge (model, "queue:long node-group:c30*"));
  PlumbCauses holes = { g_array_new (FALSE, FALSE, sizeof (PlumbCause)) };
  g_autoptr (PlumbFlowGraph) flow = NULL;

  g_array_append_vals (holes.causes, (&(PlumbCause){ { PLUMB_FIELD_NODE, "c3015" } }), 1);
  flow = plumb_flow_graph_new (
      &(PlumbFlowRequest){ model, { 25, (char *[]){ key, NULL } }, .causes = &holes }, NULL, NULL);
  g_array_unref (holes.causes);

  g_assert_null (find_card (flow, "6 node groups"));
  g_assert_cmpstr (find_card (flow, "c20*")->caption, ==, "Node Group");
  g_assert_cmpstr (find_card (flow, "c30*")->caption, ==, "1 black hole");
}

static void
test_sites (void)
{
  g_autoptr (PlumbModel) north = learn_site ("north");
  g_autoptr (PlumbModel) south =
      plumb_test_learn ("queue:long node-group:c10* outcome:ok\n", "south", 1);
  g_autoptr (PlumbModel) both = plumb_test_merge (PLUMB_MERGE_CONGRUENT, north, south);
  g_autoptr (PlumbFlowGraph) flow =
      plumb_flow_graph_new (&(PlumbFlowRequest){ both, .shows_sites = TRUE }, NULL, NULL);
  g_autoptr (PlumbModel) unnamed = learn_site (NULL);
  g_autoptr (PlumbFlowGraph) alone =
      plumb_flow_graph_new (&(PlumbFlowRequest){ unnamed, .shows_sites = TRUE }, NULL, NULL);
  g_autofree char *sum = NULL;

  g_assert_cmpstr (find_card (flow, "long")->detail, ==, "north: 96\nsouth: 1");
  g_assert_cmpstr (find_card (flow, "<b>rare")->detail, ==, "north: 4");
  g_assert_cmpstr (find_card (alone, "long")->detail, ==, "Site A: 96");

  sum = plumb_flow_list_sites (
      both,
      plumb_flow_graph_get_item (
          flow, (PlumbHit){ PLUMB_HIT_NODE,
                            find_card (flow, "long") - plumb_graph_get_node (flow->graph, 0) })
          .edges,
      "\n", 1, NULL);
  g_assert_cmpstr (sum, ==, "2 more sites: 97");
}

static void
test_deviations (void)
{
  g_autoptr (PlumbModel) model = learn_site (NULL);
  g_autoptr (PlumbTraces) traces = plumb_test_traces ("queue:long node-group:c10* outcome:ok\n"
                                                      "queue:<b>rare gateway:x\n"
                                                      "queue:long\n"
                                                      "queue:<b>rare gateway:x outcome:ok\n");
  g_autoptr (PlumbCheck) check = plumb_model_check (model, traces, NULL, NULL);
  g_autoptr (PlumbFlowGraph) flow =
      plumb_flow_graph_new (&(PlumbFlowRequest){ model, { 25 }, .check = check }, NULL, NULL);
  g_autoptr (GArray) jobs =
      plumb_deviation_find_jobs (&g_array_index (flow->deviations, PlumbDeviation, 0), check);

  assert_tidy (flow->graph);
  g_assert_cmpstr (find_card (flow, "Gateway x")->detail, ==, "2 jobs");
  g_assert_cmpstr (find_card (flow, "Ends early")->detail, ==, "1 job");
  g_assert_cmpmem (jobs->data, jobs->len * sizeof (guint32), ((guint32[]){ 1, 3 }),
                   2 * sizeof (guint32));

  /* The way to a deviation is drawn, though the threshold would hide it. */
  g_assert_cmpuint (find_card (flow, "Gateway x")->owner, ==, find_card (flow, "<b>rare")->owner);
}

static void
test_moved_state (void)
{
  g_autoptr (PlumbModel) model = learn_site (NULL);
  g_autoptr (PlumbModelEdits) edits = plumb_model_edits_move (
      NULL, model, plumb_model_follow (model, (const char *[]){ "queue:long", NULL }), 150, 900);
  g_autoptr (PlumbModel) edited = plumb_model_edits_apply (edits, model, NULL, NULL);
  g_autoptr (PlumbFlowGraph) flow =
      plumb_flow_graph_new (&(PlumbFlowRequest){ edited }, NULL, NULL);

  g_assert_cmpfloat_with_epsilon (
      plumb_graph_get_node (flow->graph, find_card (flow, "long")->owner)->centre.y, 900, 1e-9);
  g_assert_cmpfloat_with_epsilon (find_card (flow, "long")->centre.y, 900, 20);
  assert_tidy (flow->graph);
}

static void
test_loops (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autofree char *jobs = plumb_test_jobs (random, 2000, 0, 2);
  g_autoptr (PlumbModel) model = plumb_test_learn (jobs, NULL, 0);
  g_autoptr (PlumbFlowGraph) flow =
      plumb_flow_graph_new (&(PlumbFlowRequest){ model, { G_MINDOUBLE } }, NULL, NULL);
  gboolean has_repeats = FALSE;

  assert_tidy (flow->graph);
  for (guint n = 0; n < flow->graph->nodes->len; n++)
    has_repeats |= plumb_graph_get_node (flow->graph, n)->detail != NULL
                   && strstr (plumb_graph_get_node (flow->graph, n)->detail, " times") != NULL;
  g_assert_true (has_repeats);
}

static void
test_limit (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (PlumbFlowOutline) outline = NULL;
  g_autoptr (PlumbModel) model = NULL;
  g_autoptr (GPtrArray) steps = NULL;

  for (guint i = 0; i <= PLUMB_FLOW_MAX_DRAWN_STEPS; i++)
    g_string_append_printf (text, "outcome:kind%u\n", i);
  model = plumb_test_learn (text->str, NULL, 0);
  outline = plumb_flow_outline_new (model, &(PlumbFlowOptions){ 0 }, NULL);
  steps = plumb_flow_outline_list_steps (outline);

  g_assert_true (outline->is_cut_short);
  g_assert_cmpuint (steps->len, ==, PLUMB_FLOW_MAX_DRAWN_STEPS);
}

static void
assert_draws (const char *model, const char *name, const char *signature)
{
  g_autofree char *path = plumb_test_file (name, NULL);
  g_autoptr (PlumbTestRun) run =
      plumb_test_cli ("dfa", "draw", model, "--min-jobs", "5", "-o", path, NULL);
  g_autofree char *content = NULL;

  g_assert_cmpint (run->status, ==, signature != NULL ? 0 : 2);
  g_assert_true (g_file_get_contents (path, &content, NULL, NULL) == (signature != NULL));
  if (signature != NULL)
    {
      g_assert_true (g_str_has_prefix (content, signature));
      g_assert_nonnull (strstr (run->errors, "96.0% of 100 jobs"));
    }
}

static void
test_command (void)
{
  g_autoptr (PlumbModel) model = learn_site (NULL);
  g_autofree char *path = plumb_test_file ("model.json", NULL);

  g_assert_true (plumb_model_save (model, path, NULL, NULL));
  assert_draws (path, "flow.svg", "<?xml");
  assert_draws (path, "flow.png", "\x89PNG");
  assert_draws (path, "flow.pdf", "%PDF");
  assert_draws (path, "flow.gif", NULL);
  g_unlink (path);
  assert_draws (path, "other.svg", NULL);
}

/* Three queues with outcomes of their own, and one in common. */
static void
test_counted_lines (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (PlumbModel) model = NULL;
  g_autoptr (PlumbFlowGraph) flow = NULL;
  g_autoptr (GArray) ports = g_array_new (FALSE, FALSE, sizeof (double));

  repeat (text, 500, "queue:a outcome:failed\nqueue:b outcome:killed\nqueue:c outcome:timeout");
  repeat (text, 100, "queue:a outcome:ok\nqueue:b outcome:ok\nqueue:c outcome:ok");
  model = plumb_test_learn (text->str, NULL, 0);
  flow = plumb_flow_graph_new (&(PlumbFlowRequest){ model }, NULL, NULL);
  assert_tidy (flow->graph);

  for (guint e = 0; e < flow->graph->edges->len; e++)
    {
      const PlumbGraphEdge *edge = plumb_graph_get_edge (flow->graph, e);
      const PlumbPoint *end =
          &g_array_index (flow->graph->points, PlumbPoint, edge->first_point + edge->n_points - 1);

      if (edge->label == NULL)
        continue;

      g_assert_cmpstr (edge->label, ==, "100");
      g_assert_cmpfloat (end[-3].y, ==, end->y);
      for (guint i = 0; i < ports->len; i++)
        g_assert_cmpfloat (fabs (g_array_index (ports, double, i) - end->y), >, 16);
      g_array_append_val (ports, end->y);
    }

  g_assert_cmpuint (ports->len, ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/flow-graph/cards", test_cards);
  g_test_add_func ("/flow-graph/counted-lines", test_counted_lines);
  g_test_add_func ("/flow-graph/threshold", test_threshold);
  g_test_add_func ("/flow-graph/unfolding", test_unfolding);
  g_test_add_func ("/flow-graph/sites", test_sites);
  g_test_add_func ("/flow-graph/deviations", test_deviations);
  g_test_add_func ("/flow-graph/moved-state", test_moved_state);
  g_test_add_func ("/flow-graph/loops", test_loops);
  g_test_add_func ("/flow-graph/limit", test_limit);
  g_test_add_func ("/flow-graph/command", test_command);
  return g_test_run ();
}
