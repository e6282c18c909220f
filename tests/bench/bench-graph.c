/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times the layout of a network, and then what the window's worker and main thread do with it:
 * drawing a picture and finding what the pointer is over. bench_features.py times the frames. */

#include "config.h"

#include "base/plumb-init.h"
#include "present/graph/plumb-graph-draw.h"
#include "present/graph/plumb-network-graph.h"
#include "support/plumb-test-fleet.h"

#define WIDTH 1000
#define HEIGHT 700
#define N_ROUNDS 10

static double
get_milliseconds_since (gint64 start)
{
  return (g_get_monotonic_time () - start) / 1000.0;
}

static void
time_zoom (PlumbGraph *graph, double magnification)
{
  g_autoptr (cairo_surface_t) surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  g_autoptr (PlumbGraphPicture) picture =
      plumb_graph_picture_new (graph, NULL, &(PlumbCamera){ WIDTH, HEIGHT });
  gint64 start = g_get_monotonic_time ();

  plumb_camera_frame (&picture->camera, graph, plumb_graph_get_bounds (graph));
  picture->camera.zoom *= magnification;
  for (guint round = 0; round < N_ROUNDS; round++)
    plumb_graph_picture_draw (picture, cr, plumb_theme_get (FALSE, FALSE));
  g_print ("  zoom %2.0f×: picture %6.1f ms", magnification,
           get_milliseconds_since (start) / N_ROUNDS);

  start = g_get_monotonic_time ();
  for (guint round = 0; round < N_ROUNDS; round++)
    plumb_camera_pick (&picture->camera, graph, (PlumbPoint){ 300 + 37 * round, 200 + 23 * round });
  g_print (", hit test %5.2f ms\n", get_milliseconds_since (start) / N_ROUNDS);
}

static void
time_network (guint n_subnets, guint subnet_size, guint n_overlays)
{
  g_autoptr (PlumbNetwork) network = plumb_test_fleet (n_subnets, subnet_size, n_overlays);
  gint64 start = g_get_monotonic_time ();
  g_autoptr (PlumbNetworkGraph) map =
      plumb_network_graph_new (&(PlumbNetworkRequest){ network }, NULL, NULL);

  g_print ("%u metrics in %u subnets, %u overlays: layout %.0f ms\n", map->n_metrics_drawn,
           n_subnets, n_overlays, get_milliseconds_since (start));
  for (guint magnification = 1; magnification <= 16; magnification *= 4)
    time_zoom (map->graph, magnification);
}

int
main (void)
{
  plumb_init ();

  time_network (40, 10, 100);
  time_network (400, 10, 1000);
  time_network (1, 10000, 0);
  time_network (6, 2, 10000);
  time_network (4000, 10, 10000);
  return 0;
}
