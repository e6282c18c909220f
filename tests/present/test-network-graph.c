/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <libxml/parser.h>

#include "base/plumb-init.h"
#include "metrics/relations/plumb-network-edits.h"
#include "present/graph/plumb-graph-draw.h"
#include "present/graph/plumb-network-formats.h"
#include "present/graph/plumb-network-graph.h"
#include "present/text/plumb-short-names.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-fleet.h"

static PlumbNetworkGraph *
lay_out (guint n_subnets, guint subnet_size, guint n_overlays, gboolean hides_lone_pairs)
{
  g_autoptr (PlumbNetwork) network = plumb_test_fleet (n_subnets, subnet_size, n_overlays);
  PlumbNetworkLook look = { PLUMB_GROUP_BY_SUBNET, hides_lone_pairs };

  return plumb_network_graph_new (&(PlumbNetworkRequest){ network, NULL, &look }, NULL, NULL);
}

static PlumbCamera
look_at_all (const PlumbGraph *graph)
{
  PlumbCamera camera = { 1200, 900 };

  plumb_camera_frame (&camera, graph, plumb_graph_get_bounds (graph));
  return camera;
}

static guint
count_marks (const guint8 *marks, guint length, PlumbMark mark)
{
  guint count = 0;

  for (guint i = 0; i < length; i++)
    count += marks[i] == mark;

  return count;
}

static void
assert_short_names (const char *names, const char *expected)
{
  g_auto (GStrv) list = g_strsplit (names, "|", -1);
  g_auto (GStrv) short_names =
      plumb_shorten_names ((const char *const *) list, g_strv_length (list));
  g_autofree char *joined = g_strjoinv ("|", short_names);

  g_assert_cmpstr (joined, ==, expected);
}

static void
test_short_names (void)
{
  assert_short_names (
      "hits_total{instance=\"a:80\",job=\"web\"}|hits_total{instance=\"b:80\",job=\"web\"}|"
      "up{job=\"web\"}",
      "hits · a|hits · b|up");
  assert_short_names ("up{instance=\"a:80\"}|up{instance=\"a:81\"}", "up · a:80|up · a:81");
  assert_short_names (
      "cpu{cpu=\"0\",mode=\"idle\"}|cpu{cpu=\"1\",mode=\"idle\"}|cpu{cpu=\"1\",mode=\"user\"}",
      "cpu · cpu=0 · idle|cpu · cpu=1 · idle|cpu · cpu=1 · user");
  assert_short_names ("x{a=\"p\\\"}\"}|x{a=\"q\"}", "x · p\\\"}|x · q");
  assert_short_names ("ts-auth/Cpu|ts-api/Cpu", "auth/Cpu|api/Cpu");
  assert_short_names ("hits_total{a=\"b\"}|hits|odd{|odd{a=\"b",
                      "hits_total{a=\"b\"}|hits|odd{|odd{a=\"b");
}

static void
test_placement (void)
{
  g_autoptr (PlumbNetworkGraph) map = lay_out (12, 9, 6, FALSE);
  g_autoptr (PlumbNetworkGraph) again = lay_out (12, 9, 6, FALSE);
  const PlumbGraph *graph = map->graph;

  g_assert_cmpuint (graph->groups->len, ==, 12);
  g_assert_cmpuint (map->n_metrics_drawn, ==, 12 * 9 + 6);
  g_assert_cmpuint (graph->nodes->len, ==, map->n_metrics_drawn + 6);
  g_assert_cmpuint (graph->edges->len, ==, 12 * 8 + 6 * 4);
  g_assert_cmpuint (map->node_of_metric[map->n_metrics_drawn], ==, PLUMB_GRAPH_NONE);

  for (guint n = 0; n < graph->nodes->len; n++)
    {
      const PlumbGraphNode *node = plumb_graph_get_node (graph, n);

      g_assert_cmpfloat (
          plumb_point_distance (node->centre, plumb_graph_get_node (again->graph, n)->centre), ==,
          0);
      g_assert_true ((node->shape == PLUMB_SHAPE_RINGED_DOT) == (n < 12 && node->item % 9 == 0));
      for (guint other = 0; other < n; other++)
        g_assert_cmpfloat (
            plumb_point_distance (node->centre, plumb_graph_get_node (graph, other)->centre), >,
            39);
      for (guint g = 0; g < graph->groups->len; g++)
        {
          const PlumbGraphGroup *group = plumb_graph_get_group (graph, g);

          g_assert_true ((node->group == g)
                         == (plumb_point_distance (
                                 node->centre, plumb_graph_get_node (graph, group->anchor)->centre)
                             < group->radius));
        }
    }
}

/* Too large for all its bridges to be drawn in full. */
static void
test_large (void)
{
  g_autoptr (PlumbNetworkGraph) map = lay_out (200, 5, 400, FALSE);
  g_autoptr (GArray) curve = g_array_new (FALSE, FALSE, sizeof (PlumbPoint));
  const PlumbGraph *graph = map->graph;
  PlumbCamera camera = look_at_all (graph);
  double linked = 0, unlinked = 0;
  guint n_abridged = 0;

  camera.width = camera.height = 1e6;
  camera.zoom = 1;
  for (guint n = 0; n < graph->nodes->len; n++)
    for (guint other = 0; other < n; other++)
      g_assert_cmpfloat (plumb_point_distance (plumb_graph_get_node (graph, n)->centre,
                                               plumb_graph_get_node (graph, other)->centre),
                         >, 39);

  for (guint e = map->first_edges[map->network->n_pairwise]; e < graph->edges->len; e++)
    {
      const PlumbGraphEdge *edge = plumb_graph_get_edge (graph, e);
      PlumbPoint diamond = plumb_graph_get_node (graph, edge->head)->centre;
      gboolean is_abridged = plumb_graph_is_abridged (graph, e);

      linked += plumb_point_distance (diamond, plumb_graph_get_node (graph, edge->tail)->centre);
      unlinked += plumb_point_distance (diamond, plumb_graph_get_node (graph, e % 200)->centre);
      n_abridged += is_abridged;
      g_assert_true (plumb_camera_locate_edge (&camera, graph, e, TRUE, curve));
      g_assert_true (plumb_camera_locate_edge (&camera, graph, e, FALSE, curve) != is_abridged);
    }
  g_assert_cmpfloat (2 * linked, <, unlinked);
  g_assert_cmpuint (n_abridged, >, 0);

  /* What is not drawn cannot be picked. */
  camera.focus = plumb_graph_get_node (graph, map->n_metrics_drawn)->centre;
  for (guint is_far = FALSE; is_far <= TRUE; is_far++)
    {
      camera.zoom = is_far ? 0.05 : 1;
      g_assert_true (
          plumb_hit_equal (
              plumb_camera_pick (&camera, graph, plumb_camera_project (&camera, camera.focus)),
              (PlumbHit){ PLUMB_HIT_NODE, map->n_metrics_drawn })
          != (gboolean) is_far);
    }
}

static void
test_lone_pairs (void)
{
  g_autoptr (PlumbNetworkGraph) map = lay_out (8, 2, 1, TRUE);
  g_autoptr (PlumbNetworkGraph) empty = lay_out (8, 2, 0, TRUE);

  g_assert_cmpuint (map->graph->groups->len, ==, 3);
  g_assert_cmpuint (map->graph->edges->len, ==, 3 + 4);
  g_assert_cmpuint (empty->graph->nodes->len, ==, 0);
}

static void
test_one_group (void)
{
  g_autoptr (PlumbNetwork) network = plumb_test_fleet (12, 4, 2);
  PlumbNetworkLook look = { PLUMB_GROUP_BY_LABEL "absent" };
  g_autoptr (PlumbNetworkGraph) by_subnet = lay_out (12, 4, 2, FALSE);
  g_autoptr (PlumbNetworkGraph) map =
      plumb_network_graph_new (&(PlumbNetworkRequest){ network, NULL, &look }, NULL, NULL);
  const char *key = by_subnet->keys[0];
  g_autoptr (PlumbNetworkPins) pins = plumb_network_pins_add (NULL, key, 9999, 9999);
  g_autoptr (PlumbGraph) graph = plumb_network_places_apply_pins (map->places, pins);

  g_assert_cmpuint (map->n_subnets_drawn, ==, 12);
  g_assert_cmpuint (graph->groups->len, ==, 1);
  g_assert_cmpstr (plumb_graph_get_group (graph, 0)->label, ==, "No “absent”");
  g_assert_cmpuint (plumb_graph_get_group (graph, 0)->n_members, ==, map->n_metrics_drawn);

  /* The diamonds are inside too, and the pin of another grouping moves nothing. */
  g_assert_cmpuint (graph->nodes->len, ==, map->n_metrics_drawn + 2);
  for (guint n = 0; n < graph->nodes->len; n++)
    g_assert_cmpfloat (plumb_point_distance (plumb_graph_get_node (graph, n)->centre,
                                             plumb_graph_get_node (map->graph, 0)->centre),
                       <, plumb_graph_get_group (graph, 0)->radius);
}

static void
test_picking (void)
{
  g_autoptr (PlumbNetworkGraph) map = lay_out (6, 4, 2, FALSE);
  g_autoptr (GArray) curve = g_array_new (FALSE, FALSE, sizeof (PlumbPoint));
  const PlumbGraph *graph = map->graph;
  PlumbCamera camera = look_at_all (graph);
  PlumbPoint member =
      plumb_camera_project (&camera, plumb_graph_get_node (graph, map->node_of_metric[1])->centre);

  for (guint n = 0; n < graph->nodes->len; n++)
    g_assert_true (plumb_hit_equal (
        plumb_camera_pick (&camera, graph,
                           plumb_camera_project (&camera, plumb_graph_get_node (graph, n)->centre)),
        (PlumbHit){ PLUMB_HIT_NODE, n }));
  g_assert_cmpint (plumb_camera_pick (&camera, graph, (PlumbPoint){ 1, 1 }).kind, ==,
                   PLUMB_HIT_NOTHING);

  g_assert_true (plumb_camera_locate_edge (&camera, graph, 0, FALSE, curve));
  g_assert_true (
      plumb_hit_equal (plumb_camera_pick (&camera, graph, plumb_curve_get_point (curve, 0.5)),
                       (PlumbHit){ PLUMB_HIT_EDGE, 0 }));

  plumb_camera_zoom_at (&camera, 3 * camera.zoom, member);
  g_assert_cmpuint (plumb_camera_pick (&camera, graph, member).index, ==, map->node_of_metric[1]);

  camera.collapses_groups = TRUE;
  g_assert_cmpint (plumb_camera_pick (&camera, graph, member).kind, ==, PLUMB_HIT_GROUP);
  g_assert_false (plumb_camera_locate_edge (&camera, graph, 0, TRUE, curve));
}

static void
test_marks (void)
{
  g_autoptr (PlumbNetworkGraph) map = lay_out (6, 4, 1, FALSE);
  g_autoptr (PlumbGraphMarks) around = plumb_graph_marks_new (map->graph);
  g_autoptr (PlumbGraphMarks) broken = plumb_graph_marks_new (map->graph);
  guint n_nodes = map->graph->nodes->len, n_edges = map->graph->edges->len;

  plumb_network_graph_mark_neighbours (map, around, 24);
  g_assert_cmpint (around->nodes[map->node_of_metric[24]], ==, PLUMB_MARK_SELECTED);
  g_assert_cmpuint (count_marks (around->nodes, n_nodes, PLUMB_MARK_LIT), ==, 3 + 1);
  g_assert_cmpuint (count_marks (around->edges, n_edges, PLUMB_MARK_LIT), ==, 4);

  /* The first is an invariant of the network, turned round; the second is not one. */
  plumb_network_graph_mark_like (map, broken, &(PlumbMembers){ 2, { 0, 1 } }, PLUMB_MARK_BROKEN);
  plumb_network_graph_mark_like (map, broken, &(PlumbMembers){ 2, { 5, 9 } }, PLUMB_MARK_BROKEN);
  g_assert_cmpuint (count_marks (broken->edges, n_edges, PLUMB_MARK_BROKEN), ==, 1);
  g_assert_cmpuint (count_marks (broken->nodes, n_nodes, PLUMB_MARK_BROKEN), ==, 2);
}

static void
test_pins (void)
{
  g_autoptr (PlumbNetworkGraph) map = lay_out (6, 4, 1, FALSE);
  const char *diamond = map->keys[map->n_metrics_drawn];
  g_autoptr (PlumbNetworkPins) first = plumb_network_pins_add (NULL, "m0", 1, 1);
  g_autoptr (PlumbNetworkPins) second = plumb_network_pins_add (first, diamond, -50, -60);
  g_autoptr (PlumbNetworkPins) pins = plumb_network_pins_add (second, "m0", 5000, 0);
  g_autoptr (PlumbGraph) moved = plumb_network_places_apply_pins (map->places, pins);

  g_assert_cmpuint (pins->items->len, ==, 2);
  g_assert_cmpfloat_with_epsilon (plumb_graph_get_node (moved, map->n_metrics_drawn)->centre.y, -60,
                                  1e-9);
  g_assert_cmpfloat_with_epsilon (
      plumb_point_distance (plumb_graph_get_node (moved, map->node_of_metric[1])->centre,
                            (PlumbPoint){ 5000, 0 }),
      PLUMB_GRAPH_MEMBER_PITCH, 1e-6);
  g_assert_cmpfloat (plumb_graph_get_node (map->graph, map->node_of_metric[0])->centre.x, <, 4000);
  g_assert_cmpuint (plumb_graph_find_next_node (moved, map->n_metrics_drawn, (PlumbPoint){ 0, -1 }),
                    ==, PLUMB_GRAPH_NONE);
}

static PlumbNetworkGraph *
disable (PlumbNetworkGraph *map, guint invariant)
{
  g_autoptr (PlumbNetworkEdits) edits = plumb_network_edits_new (NULL);
  g_autoptr (PlumbNetwork) network = NULL;

  plumb_network_edits_disable (edits, map->network->table, map->network->invariants[invariant]);
  network = plumb_network_edits_apply (edits, map->network);
  return plumb_network_graph_new (&(PlumbNetworkRequest){ network, .earlier = map }, NULL, NULL);
}

static void
test_earlier_places (void)
{
  g_autoptr (PlumbNetworkGraph) map = lay_out (6, 4, 2, FALSE);
  g_autoptr (PlumbNetworkGraph) fewer = disable (map, map->network->n_pairwise);
  g_autoptr (PlumbNetworkGraph) more = plumb_network_graph_new (
      &(PlumbNetworkRequest){ map->network, .earlier = fewer }, NULL, NULL);

  g_assert_true (fewer->has_earlier_places);
  g_assert_false (more->has_earlier_places);
  g_assert_cmpuint (fewer->graph->nodes->len, ==, map->graph->nodes->len - 2);
  for (guint n = 0; n < fewer->n_metrics_drawn; n++)
    {
      const PlumbGraphNode *node = plumb_graph_get_node (fewer->graph, n);

      g_assert_cmpfloat (
          plumb_point_distance (
              node->centre,
              plumb_graph_get_node (map->graph, map->node_of_metric[node->item])->centre),
          ==, 0);
    }
  g_assert_cmpfloat (plumb_graph_get_group (fewer->graph, 0)->radius, ==,
                     plumb_graph_get_group (map->graph, 0)->radius);
}

static guint32
draw_pixel (PlumbGraph *graph, PlumbGraphMarks *marks, const PlumbTheme *theme, guint node)
{
  PlumbCamera camera = { 201, 201, plumb_graph_get_node (graph, node)->centre, 2 };
  g_autoptr (PlumbGraphPicture) picture = plumb_graph_picture_new (graph, marks, &camera);
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 201, 201);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  guint32 pixel;

  plumb_graph_picture_draw (picture, cr, theme);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_flush (surface);
  memcpy (&pixel,
          cairo_image_surface_get_data (surface) + 100 * cairo_image_surface_get_stride (surface)
              + 100 * sizeof pixel,
          sizeof pixel);
  return pixel & 0xffffff;
}

static void
test_drawing (void)
{
  g_autoptr (PlumbNetworkGraph) map = lay_out (6, 4, 1, FALSE);
  g_autoptr (PlumbGraphMarks) marks = plumb_graph_marks_new (map->graph);
  guint node = map->node_of_metric[1], far_node = map->node_of_metric[6];

  plumb_network_graph_mark_neighbours (map, marks, 1);
  for (guint look = 0; look < 4; look++)
    {
      const PlumbTheme *theme = plumb_theme_get (look % 2, look / 2);

      g_assert_cmphex (draw_pixel (map->graph, NULL, theme, far_node), ==,
                       theme->inks[plumb_graph_get_node (map->graph, far_node)->ink]);
      g_assert_cmphex (draw_pixel (map->graph, marks, theme, far_node), !=,
                       theme->inks[plumb_graph_get_node (map->graph, far_node)->ink]);
      g_assert_cmphex (draw_pixel (map->graph, marks, theme, node), ==,
                       theme->inks[plumb_graph_get_node (map->graph, node)->ink]);
    }
}

static guint
count_elements (const xmlNode *parent, const char *name)
{
  guint count = 0;

  for (const xmlNode *child = parent->children; child != NULL; child = child->next)
    count += g_str_equal (child->name, name);

  return count;
}

static void
test_formats (void)
{
  g_autoptr (PlumbNetwork) network = plumb_test_fleet (6, 2, 1);
  char *name = network->table->metrics[0].name;
  g_autofree char *dot = NULL;
  g_autofree char *graphml = NULL;
  xmlDoc *document;
  xmlChar *text;

  network->table->metrics[0].name = (char *) "a\"]; b <&amp;>\\N\n\001\357\277\276";
  dot = plumb_network_to_dot (network);
  graphml = plumb_network_to_graphml (network);
  network->table->metrics[0].name = name;

  g_assert_nonnull (
      strstr (dot, "  m0 [label=\"a\\\"]; b <&amp;amp;>\\\\N\\n\ufffd\ufffd\", subnet="));
  g_assert_nonnull (strstr (dot, "  m0 -> m1 [fitness=\"0.95\", coefficient=\"2\", lag=0];\n"));
  g_assert_nonnull (strstr (dot, "  o6 -> m12 [fitness=\"0.92\"];\n"));

  document = xmlReadMemory (graphml, strlen (graphml), NULL, NULL, XML_PARSE_NONET);
  g_assert_nonnull (document);
  g_assert_cmpuint (count_elements (xmlLastElementChild (xmlDocGetRootElement (document)), "node"),
                    ==, 14 + 1);
  g_assert_cmpuint (count_elements (xmlLastElementChild (xmlDocGetRootElement (document)), "edge"),
                    ==, 6 + 4);
  text = xmlNodeGetContent (xmlDocGetRootElement (document));
  g_assert_nonnull (strstr ((const char *) text, "a\"]; b <&amp;>\\N\n\ufffd\ufffd"));
  xmlFree (text);
  xmlFreeDoc (document);
}

static void
test_command (void)
{
  static const char *const outputs[][2] = { { "n.svg", "<svg" },
                                            { "n.PDF", "%PDF" },
                                            { "n.dot", "label=\"load\"" },
                                            { "n.graphml", ">load<" },
                                            { "n.txt", NULL } };
  g_autoptr (GString) rows = g_string_new ("load,work\n");
  g_autofree char *project = plumb_test_file ("n.plumb", NULL);
  g_autofree char *metrics = NULL;

  for (guint row = 0; row < 100; row++)
    g_string_append_printf (rows, "%u,%u\n", row * 37 % 23, row * 37 % 23 * 3);
  metrics = plumb_test_file ("n.csv", rows->str);
  plumb_test_run_free (plumb_test_cli ("learn", metrics, "-o", project, NULL));

  for (gsize i = 0; i < G_N_ELEMENTS (outputs); i++)
    {
      g_autofree char *path = plumb_test_file (outputs[i][0], NULL);
      g_autoptr (PlumbTestRun) run = plumb_test_cli ("network", project, "-o", path, NULL);
      g_autofree char *content = NULL;

      g_assert_cmpint (run->status, ==, outputs[i][1] != NULL ? 0 : 2);
      g_assert_true (g_file_get_contents (path, &content, NULL, NULL)
                         ? strstr (content, outputs[i][1]) != NULL
                         : outputs[i][1] == NULL);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/network-graph/short-names", test_short_names);
  g_test_add_func ("/network-graph/placement", test_placement);
  g_test_add_func ("/network-graph/large", test_large);
  g_test_add_func ("/network-graph/lone-pairs", test_lone_pairs);
  g_test_add_func ("/network-graph/one-group", test_one_group);
  g_test_add_func ("/network-graph/picking", test_picking);
  g_test_add_func ("/network-graph/marks", test_marks);
  g_test_add_func ("/network-graph/pins", test_pins);
  g_test_add_func ("/network-graph/earlier-places", test_earlier_places);
  g_test_add_func ("/network-graph/drawing", test_drawing);
  g_test_add_func ("/network-graph/formats", test_formats);
  g_test_add_func ("/network-graph/command", test_command);
  return g_test_run ();
}
