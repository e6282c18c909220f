/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times a frame of a panning chart of real against predicted, in software, at several lengths. */

#include "config.h"

#include "base/plumb-init.h"
#include "metrics/relations/plumb-relation-private.h"
#include "present/chart/plumb-invariant-chart.h"
#include "present/chart/plumb-plot.h"

#define WIDTH 1200
#define HEIGHT 600
#define N_FRAMES 30

static PlumbTable *
create_table (guint n_rows)
{
  PlumbTable *table = plumb_table_new (2, n_rows, 1.7e9, 60);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  double *load = g_new (double, n_rows), *use = g_new (double, n_rows);
  g_autoptr (GBytes) load_bytes = g_bytes_new_take (load, n_rows * sizeof (double));
  g_autoptr (GBytes) use_bytes = g_bytes_new_take (use, n_rows * sizeof (double));

  for (guint row = 0; row < n_rows; row++)
    {
      load[row] = 100 + 50 * sin (40.0 * row / n_rows) + 20 * g_rand_double (random);
      use[row] = load[row] + g_rand_double_range (random, -5, 5);
    }

  table->has_clock = TRUE;
  plumb_table_set_metric (table, 0, "use", "B/s", PLUMB_KIND_GAUGE, use_bytes);
  plumb_table_set_metric (table, 1, "load", NULL, PLUMB_KIND_GAUGE, load_bytes);
  plumb_table_finish (table);

  return table;
}

static void
time_chart (guint n_rows)
{
  g_autoptr (PlumbRelation) invariant = plumb_relation_new (
      &(PlumbRelationDraft){ .n_inputs = 1, .inputs = { { 1, 0, 1 } }, .residual_deviation = 3 });
  g_autoptr (PlumbTable) table = create_table (n_rows);
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (PlumbChart) chart = plumb_chart_new_for_invariant (table, invariant, NULL);
  double build_seconds = g_timer_elapsed (timer, NULL);
  PlumbRange extent = plumb_chart_get_extent (chart);
  double slack = (extent.to - extent.from) / 20;

  /* The first frame loads the fonts, and does not count. */
  for (guint frame = 0; frame <= N_FRAMES; frame++)
    {
      double shift = slack * frame / N_FRAMES;
      g_autoptr (cairo_surface_t) surface =
          cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
      g_autoptr (cairo_t) cr = cairo_create (surface);
      g_autoptr (PlumbPlot) plot = plumb_plot_new (
          chart, &(PlumbViewpoint){ { extent.from + shift, extent.to - slack + shift } }, WIDTH,
          HEIGHT);

      plumb_plot_draw (plot, cr, plumb_theme_get (FALSE, FALSE));
      if (frame == 0)
        g_timer_start (timer);
    }

  g_print ("%8u rows: built in %5.1f ms, %5.1f ms a frame\n", n_rows, 1e3 * build_seconds,
           1e3 * g_timer_elapsed (timer, NULL) / N_FRAMES);
}

int
main (void)
{
  static const guint lengths[] = { 300, 1000, 1400, 3000, 100000, 1000000 };

  plumb_init ();
  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    time_chart (lengths[i]);

  return 0;
}
