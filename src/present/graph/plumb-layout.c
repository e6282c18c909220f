/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-layout.h"

#include <glib/gi18n.h>

#include "present/graph/plumb-layout-process.h"
#include "present/graph/plumb-layout-protocol.h"

#define COLUMN_GAP_POINTS 70.0
#define ROW_GAP_POINTS 10.0

static void
clear_edge (gpointer edge)
{
  g_array_unref (((PlumbLayoutEdge *) edge)->curve);
}

PlumbLayout *
plumb_layout_new (void)
{
  PlumbLayout *self = g_new (PlumbLayout, 1);

  self->nodes = g_array_new (FALSE, FALSE, sizeof (PlumbLayoutNode));
  self->edges = g_array_new (FALSE, FALSE, sizeof (PlumbLayoutEdge));
  g_array_set_clear_func (self->edges, clear_edge);
  return self;
}

void
plumb_layout_free (PlumbLayout *self)
{
  g_array_unref (self->nodes);
  g_array_unref (self->edges);
  g_free (self);
}

guint
plumb_layout_add_node (PlumbLayout *self, double width, double height)
{
  PlumbLayoutNode node = { width, height };

  g_array_append_val (self->nodes, node);
  return self->nodes->len - 1;
}

void
plumb_layout_add_edge (PlumbLayout *self, guint tail, guint head, guint weight)
{
  PlumbLayoutEdge edge = { tail, head, weight };

  g_return_if_fail (tail < self->nodes->len && head < self->nodes->len);

  edge.curve = g_array_new (FALSE, FALSE, sizeof (PlumbPoint));
  g_array_append_val (self->edges, edge);
}

static GVariant *
make_request (const PlumbLayout *self)
{
  GVariantBuilder sizes = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(dd)"));
  GVariantBuilder links = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(uuu)"));

  for (guint n = 0; n < self->nodes->len; n++)
    g_variant_builder_add (&sizes, "(dd)", plumb_layout_get_node (self, n)->width,
                           plumb_layout_get_node (self, n)->height);
  for (guint e = 0; e < self->edges->len; e++)
    {
      const PlumbLayoutEdge *edge = &g_array_index (self->edges, PlumbLayoutEdge, e);

      g_variant_builder_add (&links, "(uuu)", edge->tail, edge->head, edge->weight);
    }

  return g_variant_ref_sink (g_variant_new (PLUMB_LAYOUT_REQUEST_TYPE, &sizes, &links));
}

/* NULL unless all are finite. */
static const PlumbPoint *
get_points (GVariant *array, gsize *n_points)
{
  const PlumbPoint *points = g_variant_get_fixed_array (array, n_points, sizeof (PlumbPoint));

  for (gsize i = 0; i < *n_points; i++)
    if (!isfinite (points[i].x) || !isfinite (points[i].y))
      return NULL;

  return points;
}

static gboolean
take_result (PlumbLayout *self, GVariant *reply)
{
  g_autoptr (GVariant) centres = NULL;
  g_autoptr (GVariant) curves = NULL;
  const PlumbPoint *points;
  gsize n_points;

  g_variant_get (reply, "(@a(dd)@aa(dd))", &centres, &curves);
  points = get_points (centres, &n_points);
  if (points == NULL || n_points != self->nodes->len
      || g_variant_n_children (curves) != self->edges->len)
    return self->nodes->len == 0;

  for (guint n = 0; n < self->nodes->len; n++)
    plumb_layout_get_node (self, n)->centre = points[n];

  for (guint e = 0; e < self->edges->len; e++)
    {
      g_autoptr (GVariant) curve = g_variant_get_child_value (curves, e);

      points = get_points (curve, &n_points);
      if (points != NULL && n_points > 1 && n_points % 3 == 1)
        g_array_append_vals (g_array_index (self->edges, PlumbLayoutEdge, e).curve, points,
                             n_points);
    }

  return TRUE;
}

/* A node's column follows that of the first earlier node that leads to it. */
static void
place_in_columns (PlumbLayout *self)
{
  guint n_nodes = self->nodes->len;
  g_autofree guint *parents = g_new (guint, n_nodes);
  g_autofree guint *columns = g_new (guint, n_nodes);
  g_autofree double *heights = g_new0 (double, n_nodes);
  double pitch = 0;

  for (guint n = 0; n < n_nodes; n++)
    {
      parents[n] = n;
      pitch = MAX (pitch, plumb_layout_get_node (self, n)->width + COLUMN_GAP_POINTS);
    }
  for (guint e = 0; e < self->edges->len; e++)
    {
      const PlumbLayoutEdge *edge = &g_array_index (self->edges, PlumbLayoutEdge, e);

      parents[edge->head] = MIN (parents[edge->head], edge->tail);
    }

  for (guint n = 0; n < n_nodes; n++)
    {
      PlumbLayoutNode *node = plumb_layout_get_node (self, n);

      columns[n] = parents[n] < n ? columns[parents[n]] + 1 : 0;
      node->centre = (PlumbPoint){ columns[n] * pitch, heights[columns[n]] + node->height / 2 };
      heights[columns[n]] += node->height + ROW_GAP_POINTS;
    }
  for (guint n = 0; n < n_nodes; n++)
    plumb_layout_get_node (self, n)->centre.y -= heights[columns[n]] / 2;
}

static char *
explain (const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    return g_strdup (_ ("Graphviz took too long, so the layout is a plain one"));
  if (error == NULL)
    return g_strdup (_ ("Graphviz gave no usable answer, so the layout is a plain one"));

  return g_strdup_printf (_ ("Graphviz failed, so the layout is a plain one: %s"), error->message);
}

gboolean
plumb_layout_arrange (PlumbLayout *self,
                      double deadline_seconds,
                      GCancellable *cancellable,
                      char **notice,
                      GError **error)
{
  g_autoptr (GVariant) request = make_request (self);
  g_autoptr (GError) failure = NULL;
  g_autoptr (GVariant) reply =
      plumb_layout_process_run (request, deadline_seconds, cancellable, &failure);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  if (reply == NULL || !take_result (self, reply))
    {
      place_in_columns (self);
      if (*notice == NULL)
        *notice = explain (failure);
    }

  return TRUE;
}
