/* SPDX-License-Identifier: GPL-3.0-or-later */

/* plumbline-layout runs Graphviz, which cannot be interrupted, is not thread-safe and may call
 * exit(), in a process of its own. */

#include "config.h"

#include <glib.h>
#include <gvc.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "present/graph/plumb-layout-protocol.h"

#define INCH_POINTS 72.0

/* Graphviz 2 takes its strings as char *, though it does not change them. */
static void
set (gpointer object, const char *name, const char *value)
{
  agsafeset (object, (char *) name, (char *) value, (char *) "");
}

static void
set_number (gpointer object, const char *name, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  set (object, name, g_ascii_dtostr (text, sizeof text, value));
}

static GPtrArray *
add_nodes (Agraph_t *graph, GVariant *sizes)
{
  GPtrArray *nodes = g_ptr_array_new ();

  for (gsize i = 0; i < g_variant_n_children (sizes); i++)
    {
      g_autofree char *name = g_strdup_printf ("n%zu", i);
      Agnode_t *node = agnode (graph, name, TRUE);
      double width, height;

      g_variant_get_child (sizes, i, "(dd)", &width, &height);
      set (node, "label", "");
      set (node, "shape", "box");
      set (node, "fixedsize", "true");
      set_number (node, "width", width / INCH_POINTS);
      set_number (node, "height", height / INCH_POINTS);
      g_ptr_array_add (nodes, node);
    }

  return nodes;
}

static GPtrArray *
add_edges (Agraph_t *graph, const GPtrArray *nodes, GVariant *links)
{
  GPtrArray *edges = g_ptr_array_new ();

  for (gsize i = 0; i < g_variant_n_children (links); i++)
    {
      guint32 tail, head, weight;
      Agedge_t *edge;

      g_variant_get_child (links, i, "(uuu)", &tail, &head, &weight);
      if (tail >= nodes->len || head >= nodes->len)
        exit (EXIT_FAILURE);

      edge = agedge (graph, nodes->pdata[tail], nodes->pdata[head], NULL, TRUE);
      set_number (edge, "weight", weight);
      set (edge, "dir", "none");
      g_ptr_array_add (edges, edge);
    }

  return edges;
}

static GVariant *
get_centres (const GPtrArray *nodes)
{
  GVariantBuilder centres = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(dd)"));

  for (guint i = 0; i < nodes->len; i++)
    {
      const Agnode_t *node = nodes->pdata[i];

      g_variant_builder_add (&centres, "(dd)", ND_coord (node).x, -ND_coord (node).y);
    }

  return g_variant_builder_end (&centres);
}

static GVariant *
get_curves (const GPtrArray *edges)
{
  GVariantBuilder curves = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa(dd)"));

  for (guint i = 0; i < edges->len; i++)
    {
      const Agedge_t *edge = edges->pdata[i];
      const splines *route = ED_spl (edge);
      gsize n_points = route != NULL && route->size > 0 ? route->list[0].size : 0;

      g_variant_builder_open (&curves, G_VARIANT_TYPE ("a(dd)"));
      for (gsize p = 0; p < n_points; p++)
        g_variant_builder_add (&curves, "(dd)", route->list[0].list[p].x,
                               -route->list[0].list[p].y);
      g_variant_builder_close (&curves);
    }

  return g_variant_builder_end (&curves);
}

static GVariant *
lay_out (GVC_t *context, GVariant *request)
{
  Agraph_t *graph = agopen ((char *) "g", Agdirected, NULL);
  g_autoptr (GVariant) sizes = g_variant_get_child_value (request, 0);
  g_autoptr (GVariant) links = g_variant_get_child_value (request, 1);
  g_autoptr (GPtrArray) nodes = add_nodes (graph, sizes);
  g_autoptr (GPtrArray) edges = add_edges (graph, nodes, links);

  set (graph, "rankdir", "LR");
  set (graph, "nodesep", "0.16");
  set (graph, "ranksep", "0.2");
  if (gvLayout (context, graph, "dot") != 0)
    exit (EXIT_FAILURE);

  return g_variant_new ("(@a(dd)@aa(dd))", get_centres (nodes), get_curves (edges));
}

int
main (void)
{
  GMappedFile *input = g_mapped_file_new_from_fd (STDIN_FILENO, FALSE, NULL);
  GVariant *request, *reply;
  gsize written;

  prctl (PR_SET_PDEATHSIG, SIGKILL);
  if (input == NULL)
    _exit (EXIT_FAILURE);

  request = g_variant_new_from_bytes (G_VARIANT_TYPE (PLUMB_LAYOUT_REQUEST_TYPE),
                                      g_mapped_file_get_bytes (input), FALSE);
  reply = lay_out (gvContext (), request);
  written = fwrite (g_variant_get_data (reply), 1, g_variant_get_size (reply), stdout);

  /* Graphviz cannot give all its memory back, so none is. */
  _exit (written == g_variant_get_size (reply) && fflush (stdout) == 0 ? EXIT_SUCCESS
                                                                       : EXIT_FAILURE);
}
