/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>

#include "base/plumb-init.h"
#include "present/graph/plumb-layout.h"
#include "present/graph/plumb-packing.h"
#include "present/graph/plumb-springs.h"

#define PATIENCE_SECONDS 100

/* Takes the place of the helper for one test. */
typedef struct
{
  char *folder;
  char *program;
  char *pid_file;
  char *real_folder;
} StandIn;

static void
stand_in_set_up (StandIn *self, gconstpointer commands)
{
  g_autofree char *script = NULL;

  self->real_folder = g_strdup (g_getenv ("PLUMBLINE_HELPER_DIR"));
  self->folder = g_dir_make_tmp ("plumb-layout-XXXXXX", NULL);
  self->program = g_build_filename (self->folder, "plumbline-layout", NULL);
  self->pid_file = g_build_filename (self->folder, "pid", NULL);
  script =
      g_strdup_printf ("#!/bin/sh\necho $$ > '%s'\n%s\n", self->pid_file, (const char *) commands);
  g_assert_true (
      g_file_set_contents_full (self->program, script, -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL));
  g_setenv ("PLUMBLINE_HELPER_DIR", self->folder, TRUE);
}

/* Zero until it has started. */
static pid_t
stand_in_get_pid (const StandIn *self)
{
  g_autofree char *text = NULL;

  return g_file_get_contents (self->pid_file, &text, NULL, NULL) ? g_ascii_strtoll (text, NULL, 10)
                                                                 : 0;
}

static void
stand_in_tear_down (StandIn *self, gconstpointer commands)
{
  if (stand_in_get_pid (self) > 0)
    g_assert_true (kill (stand_in_get_pid (self), 0) == -1 && errno == ESRCH);

  g_setenv ("PLUMBLINE_HELPER_DIR", self->real_folder, TRUE);
  g_unlink (self->program);
  g_unlink (self->pid_file);
  g_rmdir (self->folder);
  g_free (self->folder);
  g_free (self->program);
  g_free (self->pid_file);
  g_free (self->real_folder);
}

/* A node that forks into two, which join again. */
static PlumbLayout *
make_diamond (void)
{
  PlumbLayout *layout = plumb_layout_new ();

  for (guint i = 0; i < 4; i++)
    plumb_layout_add_node (layout, 40 + 30 * i, 30);
  plumb_layout_add_edge (layout, 0, 1, 1);
  plumb_layout_add_edge (layout, 0, 2, 1);
  plumb_layout_add_edge (layout, 1, 3, 1);
  plumb_layout_add_edge (layout, 2, 3, 1);
  return layout;
}

static PlumbBox
get_box (const PlumbLayout *layout, guint index)
{
  const PlumbLayoutNode *node = plumb_layout_get_node (layout, index);

  return plumb_box_around (node->centre, node->width, node->height);
}

static void
assert_left_to_right (const PlumbLayout *layout)
{
  for (guint e = 0; e < layout->edges->len; e++)
    {
      const PlumbLayoutEdge *edge = &g_array_index (layout->edges, PlumbLayoutEdge, e);

      g_assert_cmpfloat (get_box (layout, edge->tail).right, <, get_box (layout, edge->head).left);
    }
  g_assert_false (plumb_box_overlaps (get_box (layout, 1), get_box (layout, 2)));
}

static void
test_layers (void)
{
  g_autoptr (PlumbLayout) layout = make_diamond ();
  g_autofree char *notice = NULL;

  g_assert_true (plumb_layout_arrange (layout, PATIENCE_SECONDS, NULL, &notice, NULL));
  g_assert_cmpstr (notice, ==, NULL);
  assert_left_to_right (layout);

  for (guint e = 0; e < layout->edges->len; e++)
    {
      const PlumbLayoutEdge *edge = &g_array_index (layout->edges, PlumbLayoutEdge, e);

      g_assert_true (plumb_box_contains (plumb_box_grow (get_box (layout, edge->tail), 2),
                                         g_array_index (edge->curve, PlumbPoint, 0)));
      g_assert_true (
          plumb_box_contains (plumb_box_grow (get_box (layout, edge->head), 2),
                              g_array_index (edge->curve, PlumbPoint, edge->curve->len - 1)));
    }
}

static GArray *
make_grid (guint n_rows, guint n_columns)
{
  GArray *springs = g_array_new (FALSE, FALSE, sizeof (PlumbSpring));

  for (guint n = 0; n < n_rows * n_columns; n++)
    {
      if (n % n_columns > 0)
        g_array_append_vals (springs, &(PlumbSpring){ n - 1, n }, 1);
      if (n >= n_columns)
        g_array_append_vals (springs, &(PlumbSpring){ n - n_columns, n }, 1);
    }

  return springs;
}

/* Nothing is folded, if the distances are those on paper but for one scale. */
static void
assert_is_flat (const PlumbPoint *points, guint n_rows, guint n_columns)
{
  guint n_points = n_rows * n_columns;
  double scale =
      plumb_point_distance (points[0], points[n_points - 1]) / hypot (n_rows - 1, n_columns - 1);

  for (guint a = 0; a < n_points; a += 3)
    for (guint b = 0; b < a; b += 5)
      {
        guint rows_apart = a / n_columns - b / n_columns;
        double wanted = hypot (rows_apart, (double) (a % n_columns) - b % n_columns);

        g_assert_cmpfloat_with_epsilon (plumb_point_distance (points[a], points[b]) / scale, wanted,
                                        1 + wanted / 4);
      }
}

static void
test_grids (void)
{
  static const guint shapes[][2] = { { 1, 1 },   { 1, 2 },   { 4, 6 },
                                     { 10, 12 }, { 1, 400 }, { 30, 50 } };

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      guint n_rows = shapes[i][0], n_columns = shapes[i][1], n_points = n_rows * n_columns;
      g_autoptr (GArray) springs = make_grid (n_rows, n_columns);
      g_autofree PlumbPoint *points = g_new (PlumbPoint, n_points);

      plumb_springs_place (points, n_points, springs, 0, NULL);
      assert_is_flat (points, n_rows, n_columns);
    }
}

static void
test_unjoined_point (void)
{
  g_autoptr (GArray) springs = make_grid (2, 2);
  PlumbPoint points[5];

  plumb_springs_place (points, G_N_ELEMENTS (points), springs, 0, NULL);
  for (guint n = 0; n < 4; n++)
    g_assert_cmpfloat (plumb_point_distance (points[n], points[4]), >, 1.5);
}

static void
assert_falls_back (double deadline_seconds, const char *expected)
{
  g_autoptr (PlumbLayout) layout = make_diamond ();
  g_autofree char *notice = NULL;

  g_assert_true (plumb_layout_arrange (layout, deadline_seconds, NULL, &notice, NULL));
  g_assert_true (g_str_has_prefix (notice, expected));
  assert_left_to_right (layout);
}

static void
test_deadline (StandIn *stand_in, gconstpointer commands)
{
  assert_falls_back (0.1, "Graphviz took too long");
}

static void
test_failure (StandIn *stand_in, gconstpointer commands)
{
  assert_falls_back (PATIENCE_SECONDS, "Graphviz failed");
  g_unlink (stand_in->program);
  assert_falls_back (PATIENCE_SECONDS, "Graphviz failed");
}

static void
test_nonsense (StandIn *stand_in, gconstpointer commands)
{
  assert_falls_back (PATIENCE_SECONDS, "Graphviz gave no usable answer");
}

static gpointer
arrange_until_cancelled (gpointer cancellable)
{
  g_autoptr (PlumbLayout) layout = make_diamond ();
  g_autoptr (GError) error = NULL;
  g_autofree char *notice = NULL;

  g_assert_false (
      plumb_layout_arrange (layout, 10 * PATIENCE_SECONDS, cancellable, &notice, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  return NULL;
}

static void
test_cancel (StandIn *stand_in, gconstpointer commands)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  GThread *worker = g_thread_new ("layout", arrange_until_cancelled, cancellable);

  while (stand_in_get_pid (stand_in) == 0)
    g_usleep (G_USEC_PER_SEC / 200);
  g_cancellable_cancel (cancellable);
  g_thread_join (worker);
}

static void
test_discs (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  PlumbDisc discs[300];
  PlumbBox bounds;
  double area = 0;

  /* Every third starts on the same spot. */
  for (gsize i = 0; i < G_N_ELEMENTS (discs); i++)
    {
      discs[i] = (PlumbDisc){ { i % 3 * g_rand_double (random), i % 3 * g_rand_double (random) },
                              i % 50 == 0 ? 400 : g_rand_double_range (random, 10, 60) };
      area += G_PI * discs[i].radius * discs[i].radius;
    }
  bounds = plumb_pack_discs (discs, G_N_ELEMENTS (discs));

  for (gsize i = 0; i < G_N_ELEMENTS (discs); i++)
    for (gsize j = 0; j < i; j++)
      g_assert_cmpfloat (plumb_point_distance (discs[i].centre, discs[j].centre), >=,
                         discs[i].radius + discs[j].radius);
  g_assert_cmpfloat ((bounds.right - bounds.left) * (bounds.bottom - bounds.top), <, 8 * area);
}

static void
test_rings (void)
{
  PlumbPoint points[40] = { { 0, 0 } };
  PlumbPoint pair[] = { { 3, 3 }, { 2, 5 } };

  plumb_pack_rings (pair, 2, 10);
  g_assert_true (pair[1].x == 10 && pair[1].y == 0);

  g_assert_cmpfloat (plumb_pack_rings (points, 1, 10), ==, 0);
  g_assert_cmpfloat (plumb_pack_rings (points, 7, 10), ==, 10);
  g_assert_cmpfloat (plumb_pack_rings (points, G_N_ELEMENTS (points), 10), ==, 40);
  for (gsize i = 0; i < G_N_ELEMENTS (points); i++)
    for (gsize j = 0; j < i; j++)
      g_assert_cmpfloat (plumb_point_distance (points[i], points[j]), >, 9.999);
}

static void
test_boxes (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  PlumbPoint offsets[100];
  PlumbBox boxes[100];

  for (gsize i = 0; i < G_N_ELEMENTS (boxes); i++)
    boxes[i] = plumb_box_around ((PlumbPoint){ i, 7 }, g_rand_double_range (random, 5, 300),
                                 g_rand_double_range (random, 5, 300));
  plumb_pack_boxes (boxes, G_N_ELEMENTS (boxes), offsets);

  for (gsize i = 0; i < G_N_ELEMENTS (boxes); i++)
    {
      boxes[i] = (PlumbBox){ boxes[i].left + offsets[i].x, boxes[i].top + offsets[i].y,
                             boxes[i].right + offsets[i].x, boxes[i].bottom + offsets[i].y };
      for (gsize j = 0; j < i; j++)
        g_assert_false (plumb_box_overlaps (plumb_box_grow (boxes[i], -0.01), boxes[j]));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/layout/layers", test_layers);
  g_test_add ("/layout/deadline", StandIn, "exec sleep 1000", stand_in_set_up, test_deadline,
              stand_in_tear_down);
  g_test_add ("/layout/cancel", StandIn, "exec sleep 1000", stand_in_set_up, test_cancel,
              stand_in_tear_down);
  g_test_add ("/layout/failure", StandIn, "exit 1", stand_in_set_up, test_failure,
              stand_in_tear_down);
  g_test_add ("/layout/nonsense", StandIn, "echo nonsense", stand_in_set_up, test_nonsense,
              stand_in_tear_down);
  g_test_add_func ("/springs/grids", test_grids);
  g_test_add_func ("/springs/unjoined-point", test_unjoined_point);
  g_test_add_func ("/packing/discs", test_discs);
  g_test_add_func ("/packing/rings", test_rings);
  g_test_add_func ("/packing/boxes", test_boxes);
  return g_test_run ();
}
