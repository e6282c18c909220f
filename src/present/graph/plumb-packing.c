/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The spring layout decides what lies near what, but ignores sizes. These functions move its points
 * so that nothing overlaps. All take about O(n log n) time. */

#include "config.h"

#include "present/graph/plumb-packing.h"

#include <stdlib.h>

#define ASPECT 1.4
#define DENSITY 0.3 /* The share of the area that discs cover. */
#define CELL_POINTS 128.0
#define SEARCH_STEP_POINTS 10.0
#define CLOSE_STEPS 200

typedef struct
{
  guint index;
  double key;
} Ranked;

static int
compare_ranked (gconstpointer a, gconstpointer b)
{
  const Ranked *left = a, *right = b;

  if (left->key != right->key)
    return left->key < right->key ? -1 : 1;

  return left->index < right->index ? -1 : 1;
}

/* Centres the discs and turns their main axis level. */
static void
level (PlumbDisc *discs, guint n_discs)
{
  PlumbPoint mean = { 0, 0 };
  double xx_minus_yy = 0, xy = 0, angle;

  for (guint i = 0; i < n_discs; i++)
    mean = plumb_point_between (mean, discs[i].centre, 1.0 / (i + 1));
  for (guint i = 0; i < n_discs; i++)
    {
      double x = discs[i].centre.x - mean.x, y = discs[i].centre.y - mean.y;

      xx_minus_yy += x * x - y * y;
      xy += x * y;
    }

  angle = atan2 (2 * xy, xx_minus_yy) / 2;
  for (guint i = 0; i < n_discs; i++)
    {
      double x = discs[i].centre.x - mean.x, y = discs[i].centre.y - mean.y;

      discs[i].centre =
          (PlumbPoint){ x * cos (angle) + y * sin (angle), y * cos (angle) - x * sin (angle) };
    }
}

/* Gives each disc the distance from the middle at which the nearer ones reach the wanted density,
 * which opens a crowded core and draws in long arms. */
static void
spread_evenly (PlumbDisc *discs, guint n_discs)
{
  g_autofree Ranked *order = g_new (Ranked, n_discs);
  double area = 0;

  for (guint i = 0; i < n_discs; i++)
    order[i] = (Ranked){ i, hypot (discs[i].centre.x, discs[i].centre.y) };
  qsort (order, n_discs, sizeof *order, compare_ranked);

  for (guint i = 0; i < n_discs; i++)
    {
      PlumbDisc *disc = &discs[order[i].index];
      double own_area = disc->radius * disc->radius / DENSITY;
      double angle = atan2 (disc->centre.y, disc->centre.x);
      double distance = sqrt (area + own_area / 4);

      disc->centre = (PlumbPoint){ distance * cos (angle) * sqrt (ASPECT),
                                   distance * sin (angle) / sqrt (ASPECT) };
      area += own_area;
    }
}

/* A map from the cells of a grid to the discs that reach into them. Cells that share a key only
 * cost a few needless comparisons. */
static gpointer
get_cell_key (int column, int row)
{
  return GUINT_TO_POINTER ((guint) column * 40503U + (guint) row);
}

static int
get_cell (double position)
{
  return floor (position / CELL_POINTS);
}

static gboolean
collides (GHashTable *cells, const PlumbDisc *disc)
{
  PlumbBox box = plumb_box_around (disc->centre, 2 * disc->radius, 2 * disc->radius);

  for (int column = get_cell (box.left); column <= get_cell (box.right); column++)
    for (int row = get_cell (box.top); row <= get_cell (box.bottom); row++)
      {
        const GPtrArray *others = g_hash_table_lookup (cells, get_cell_key (column, row));

        for (guint i = 0; others != NULL && i < others->len; i++)
          {
            const PlumbDisc *other = others->pdata[i];

            if (plumb_point_distance (disc->centre, other->centre) < disc->radius + other->radius)
              return TRUE;
          }
      }

  return FALSE;
}

static void
settle (GHashTable *cells, PlumbDisc *disc, PlumbBox box)
{
  for (int column = get_cell (box.left); column <= get_cell (box.right); column++)
    for (int row = get_cell (box.top); row <= get_cell (box.bottom); row++)
      {
        GPtrArray *others = g_hash_table_lookup (cells, get_cell_key (column, row));

        if (others == NULL)
          {
            others = g_ptr_array_new ();
            g_hash_table_insert (cells, get_cell_key (column, row), others);
          }
        g_ptr_array_add (others, disc);
      }
}

/* How far from its ideal place a disc tries next. It starts with small strides, which then grow,
 * since in a crowd of thousands small ones would take quadratic time. */
static double
get_search_radius (guint step)
{
  return SEARCH_STEP_POINTS * pow (step, 0.7)
         * (step > CLOSE_STEPS ? pow (1.01, step - CLOSE_STEPS) : 1);
}

PlumbBox
plumb_pack_discs (PlumbDisc *discs, guint n_discs)
{
  g_autoptr (GHashTable) cells =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autofree Ranked *order = g_new (Ranked, n_discs);
  PlumbBox bounds = PLUMB_EMPTY_BOX;

  level (discs, n_discs);
  spread_evenly (discs, n_discs);

  for (guint i = 0; i < n_discs; i++)
    order[i] = (Ranked){ i, -discs[i].radius };
  qsort (order, n_discs, sizeof *order, compare_ranked);

  for (guint i = 0; i < n_discs; i++)
    {
      PlumbDisc *disc = &discs[order[i].index];
      PlumbPoint wish = disc->centre;
      PlumbBox box;

      for (guint step = 1; collides (cells, disc); step++)
        disc->centre =
            plumb_point_around (wish, get_search_radius (step), step * PLUMB_GOLDEN_ANGLE);

      box = plumb_box_around (disc->centre, 2 * disc->radius, 2 * disc->radius);
      settle (cells, disc, box);
      bounds = plumb_box_union (bounds, box);
    }

  return bounds;
}

double
plumb_pack_rings (PlumbPoint *points, guint n_points, double pitch)
{
  g_autofree Ranked *order = g_new (Ranked, n_points);
  PlumbPoint middle = points[0];
  guint ring = 0;
  double turn = 0;

  for (guint i = 0; i < n_points; i++)
    order[i] = (Ranked){ i, plumb_point_distance (points[i], middle) };
  qsort (order, n_points, sizeof *order, compare_ranked);

  points[0] = (PlumbPoint){ 0, 0 };
  for (guint first = 1; first < n_points; first += 6 * ring)
    {
      Ranked *members = order + first;
      guint n_members;

      ring++;
      n_members = MIN (6 * ring, n_points - first);
      for (guint i = 0; i < n_members; i++)
        members[i].key =
            atan2 (points[members[i].index].y - middle.y, points[members[i].index].x - middle.x);
      qsort (members, n_members, sizeof *members, compare_ranked);
      if (ring == 1)
        turn = members[0].key;

      for (guint i = 0; i < n_members; i++)
        points[members[i].index] = plumb_point_around (
            points[0], ring * pitch, members[0].key - turn + 2 * G_PI * i / n_members);
    }

  return ring * pitch;
}

/* Boxes fill rows from the left, the tallest first. Those lower than their row are stacked within
 * it. */
void
plumb_pack_boxes (const PlumbBox *boxes, guint n_boxes, PlumbPoint *offsets)
{
  g_autofree Ranked *order = g_new (Ranked, n_boxes);
  double area = 0, width = 0;
  PlumbBox row = { 0, 0, 0, 0 }; /* From the top left of the current stack to the row's end. */
  double y = 0;

  for (guint i = 0; i < n_boxes; i++)
    {
      area += (boxes[i].right - boxes[i].left) * (boxes[i].bottom - boxes[i].top);
      width = MAX (width, boxes[i].right - boxes[i].left);
      order[i] = (Ranked){ i, round (boxes[i].top - boxes[i].bottom) };
    }
  if (n_boxes > 0)
    qsort (order, n_boxes, sizeof *order, compare_ranked);
  width = MAX (width, sqrt (1.1 * area * ASPECT));

  for (guint rank = 0; rank < n_boxes; rank++)
    {
      guint i = order[rank].index;
      double box_width = boxes[i].right - boxes[i].left;
      double box_height = boxes[i].bottom - boxes[i].top;

      if (y + box_height > row.bottom)
        {
          row.left = row.right;
          y = row.top;
        }
      if (row.left > 0 && row.left + box_width > width)
        {
          row = (PlumbBox){ 0, row.bottom, 0, row.bottom };
          y = row.top;
        }

      offsets[i] = (PlumbPoint){ row.left - boxes[i].left, y - boxes[i].top };
      y += box_height;
      row.right = MAX (row.right, row.left + box_width);
      row.bottom = MAX (row.bottom, y);
    }
}
