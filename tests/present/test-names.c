/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Names that look like markup, quotes, formulas or several lines, or run from right to left. */

#include "config.h"

#include <libxml/parser.h>
#include <pango/pangocairo.h>

#include "base/plumb-init.h"
#include "present/chart/plumb-invariant-chart.h"
#include "present/graph/plumb-graph-draw.h"
#include "present/graph/plumb-network-formats.h"
#include "present/graph/plumb-network-graph.h"
#include "present/tables/plumb-listing-writers.h"
#include "present/tables/plumb-metric-listings.h"
#include "support/plumb-test-cli.h"

#define N_ROWS 20
#define HEBREW "שרת"
#define ARABIC "طلبات"

/* Each pair is an invariant. */
static const char *const names[] = {
  "<b>a</b> &amp; b", "\"q\" 'r' \\N \\", "=SUM(A1)+x", "first\nsecond", HEBREW, ARABIC
};

static PlumbNetwork *
make_network (void)
{
  g_autoptr (PlumbTable) table = plumb_table_new (G_N_ELEMENTS (names), N_ROWS, 0, 1);
  g_autoptr (GPtrArray) invariants = plumb_relation_array_new ();

  for (guint m = 0; m < G_N_ELEMENTS (names); m++)
    {
      double values[N_ROWS];
      g_autoptr (GBytes) bytes = NULL;

      for (guint row = 0; row < N_ROWS; row++)
        values[row] = row * (m + 1.0);
      bytes = g_bytes_new (values, sizeof values);
      plumb_table_set_metric (table, m, names[m], NULL, PLUMB_KIND_GAUGE, bytes);
      if (m % 2 == 0)
        {
          PlumbRelation *line = plumb_relation_new_line (m, m + 1, 0, 3);

          plumb_relation_set_quality (line, 1, 0);
          g_ptr_array_add (invariants, line);
        }
    }
  plumb_table_finish (table);

  return plumb_network_new (table, invariants, NULL, NULL);
}

static char *
run (const char *const *command)
{
  char *output = NULL;
  int status;

  g_assert_true (g_spawn_sync (NULL, (GStrv) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               &output, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return output;
}

static char *
read_xml (const char *xml)
{
  xmlDoc *document = xmlReadMemory (xml, strlen (xml), NULL, NULL, XML_PARSE_NONET);
  xmlChar *content;
  char *text;

  g_assert_nonnull (document);
  content = xmlNodeGetContent (xmlDocGetRootElement (document));
  text = g_strdup ((const char *) content);
  xmlFree (content);
  xmlFreeDoc (document);
  return text;
}

/* SVG and PNG hold the same glyphs as the PDF, but only as shapes. */
static char *
read_drawing (const PlumbDrawing *drawing)
{
  g_autofree char *path = plumb_test_file ("names.pdf", NULL);
  g_autoptr (GBytes) svg = plumb_drawing_render (drawing, PLUMB_IMAGE_SVG, NULL);
  g_autofree char *xml = g_strndup (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg));

  g_free (read_xml (xml));
  g_assert_true (plumb_drawing_export (drawing, PLUMB_IMAGE_PDF, path, NULL, NULL));
  return run ((const char *[]){ "pdftotext", path, "-", NULL });
}

static void
assert_holds_names (const char *text, guint first, guint end)
{
  for (guint m = first; m < end; m++)
    {
      g_auto (GStrv) lines = g_strsplit (names[m], "\n", -1);

      for (guint i = 0; lines[i] != NULL; i++)
        if (strstr (text, lines[i]) == NULL)
          g_error ("“%s” is not in: %s", lines[i], text);
    }
}

/* Whether the right-to-left names can be read back depends on the fonts at hand. */
static void
test_pictures (void)
{
  g_autoptr (PlumbNetwork) network = make_network ();
  g_autoptr (PlumbNetworkGraph) map =
      plumb_network_graph_new (&(PlumbNetworkRequest){ network }, NULL, NULL);
  g_autoptr (PlumbGraphPicture) picture = plumb_graph_picture_new (map->graph, NULL, NULL);
  PlumbDrawing drawing = plumb_graph_picture_get_drawing (picture);
  g_autofree char *labels = read_drawing (&drawing);

  assert_holds_names (labels, 0, 4);
  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (PlumbChart) chart =
          plumb_chart_new_for_invariant (network->table, network->invariants[i], NULL);
      g_autofree char *heading =
          read_drawing (&(PlumbDrawing){ 800, 400, plumb_chart_draw, chart });

      assert_holds_names (heading, 2 * i, 2 * i + 2);
    }
}

static void
test_text_formats (void)
{
  g_autoptr (PlumbNetwork) network = make_network ();
  g_autoptr (PlumbRowNames) row_names =
      plumb_row_names_new (network->table, network->table->n_metrics, NULL);
  g_autoptr (PlumbListing) listing = plumb_listing_of_invariants (network, row_names);
  g_autofree char *graphml = plumb_network_to_graphml (network);
  g_autofree char *graphml_text = read_xml (graphml);
  g_autofree char *dot = plumb_network_to_dot (network);
  g_autofree char *dot_path = plumb_test_file ("names.dot", dot);
  g_autofree char *svg = run ((const char *[]){ "dot", "-q", "-Tsvg", dot_path, NULL });
  g_autofree char *svg_text = read_xml (svg);
  g_autofree char *csv = plumb_listing_to_csv (listing);

  assert_holds_names (graphml_text, 0, G_N_ELEMENTS (names));
  assert_holds_names (svg_text, 0, G_N_ELEMENTS (names));
  g_assert_cmpstr (
      csv, ==,
      "kind,response,formula,fitness\n"
      "pairwise,\"<b>a</b> &amp; b\",\"<b>a</b> &amp; b = 3 × \"\"q\"\" 'r' \\N \\\",1\n"
      "pairwise,'=SUM(A1)+x,\"'=SUM(A1)+x = 3 × first\nsecond\",1\n"
      "pairwise," HEBREW "," HEBREW " = 3 × " ARABIC ",1\n");
}

static void
test_formula_keeps_its_order (void)
{
  static const char *const parts[] = { HEBREW, "=", "3", "×", ARABIC };
  g_autoptr (PlumbNetwork) network = make_network ();
  g_autofree char *formula =
      plumb_notes_format_relation (NULL, network->invariants[2], network->table);
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoLayout) layout = pango_layout_new (context);
  int previous = -1;

  g_object_unref (context);
  pango_layout_set_text (layout, formula, -1);
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      PangoRectangle place;

      pango_layout_index_to_pos (layout, strstr (formula, parts[i]) - formula, &place);
      g_assert_cmpint (place.x, >, previous);
      previous = place.x;
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/names/pictures", test_pictures);
  g_test_add_func ("/names/text-formats", test_text_formats);
  g_test_add_func ("/names/formula-keeps-its-order", test_formula_keeps_its_order);
  return g_test_run ();
}
