/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-init.h"
#include "present/chart/plumb-plot.h"
#include "present/drawing/plumb-export.h"

#define WIDTH 600
#define HEIGHT 300

/* 2024-03-30 00:00 UTC, the day before Berlin's clocks went forward. */
#define MARCH_30_SECONDS 1711756800.0

static void
assert_labels (const PlumbTicks *ticks, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < ticks->length; i++)
    {
      g_string_append_printf (text, "%s%s", i > 0 ? "|" : "", ticks->ticks[i].label);
      if (ticks->ticks[i].context[0] != '\0')
        g_string_append_printf (text, " (%s)", ticks->ticks[i].context);
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_number_ticks (void)
{
  static const struct
  {
    PlumbRange range;
    const char *unit;
    const char *labels;
  } cases[] = {
    { { 0, 100 }, "%", "0%|50%|100%" },
    { { -0.25, 0.25 }, NULL, "−0.2|0|0.2" },
    { { 900, 4100 }, "/s", "1k/s|2k/s|3k/s|4k/s" },
    { { 0, 3 << 20 }, "B", "0 B|1 MiB|2 MiB|3 MiB" },
    { { 0.001, 0.0031 }, "s", "1 ms|2 ms|3 ms" },
    { { 0, 3 }, "requests", "0|1|2|3" },
    { { 1e-12, 3.1e-12 }, NULL, "1e-12|2e-12|3e-12" },
    { { 1e15, 1e15 + 4 },
      NULL,
      "1000000000000000|1000000000000001|1000000000000002|1000000000000003|1000000000000004" },
    { { 5, 5 }, NULL, "" },
  };
  PlumbTicks ticks;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      plumb_ticks_choose_numbers (&ticks, cases[i].range, cases[i].unit, 4);
      assert_labels (&ticks, cases[i].labels);
    }
}

static void
test_time_ticks (void)
{
  static const struct
  {
    const char *zone;
    PlumbRange hours;
    const char *labels;
  } cases[] = {
    { "UTC", { 0, 0.6 / 3600 }, "00:00:00.0 (30 Mar 2024 UTC)|00:00:00.2|00:00:00.4" },
    { "UTC", { 22.5, 25.5 }, "23:00 (30 Mar 2024 UTC)|00:00 (31 Mar 2024 UTC)|01:00" },
    { "+05:30", { 0, 3 }, "06:00 (30 Mar 2024 +05:30)|07:00|08:00" },
    { "CET-1CEST,M3.5.0,M10.5.0/3",
      { 23.5, 26.5 },
      "01:00 (31 Mar 2024 CET)|03:00 (31 Mar 2024 CEST)|04:00" },
    { "CET-1CEST,M3.5.0,M10.5.0/3", { -2, 47 }, "30 Mar (2024)|31 Mar|1 Apr" },
    { "UTC", { 0, 24 * 20 }, "1 Apr (2024)|8 Apr|15 Apr" },
    { "UTC", { 0, 24 * 340 }, "Apr (2024)|Jul|Oct|Jan (2025)" },
    { "UTC", { 0, 24 * 365 * 16 }, "2025|2030|2035|2040" },
  };
  PlumbTicks ticks;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GTimeZone) zone = g_time_zone_new_identifier (cases[i].zone);
      PlumbRange range = { MARCH_30_SECONDS + 3600 * cases[i].hours.from,
                           MARCH_30_SECONDS + 3600 * cases[i].hours.to - 0.01 };

      plumb_ticks_choose_times (&ticks, range, zone, 4);
      assert_labels (&ticks, cases[i].labels);
    }
}

static void
test_extremes_match_a_scan (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (PlumbCurve) curve = NULL;
  double values[500];

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    values[i] = i / 100 == 2 || g_rand_double (random) < 0.1 ? NAN : g_rand_double (random);
  curve = plumb_curve_new (&(PlumbPositions){ G_N_ELEMENTS (values), NULL, 0, 1 }, values);

  for (guint first = 0; first < G_N_ELEMENTS (values); first += 7)
    {
      PlumbRange expected = PLUMB_EMPTY_RANGE;

      for (guint end = first + 1; end <= G_N_ELEMENTS (values); end++)
        {
          expected = (PlumbRange){ fmin (expected.from, values[end - 1]),
                                   fmax (expected.to, values[end - 1]) };
          g_assert_cmpfloat (plumb_curve_get_extremes (curve, first, end).from, ==, expected.from);
          g_assert_cmpfloat (plumb_curve_get_extremes (curve, first, end).to, ==, expected.to);
        }
    }
}

static PlumbChart *
create_chart (const double *values, gsize length, PlumbStroke stroke)
{
  PlumbChart *chart = plumb_chart_new (PLUMB_AXIS_NUMBER, NULL);

  plumb_panel_add_line (plumb_chart_add_panel (chart, NULL, "B", 1), "<b>a & b</b>",
                        PLUMB_INK_DANGER, stroke, &(PlumbPositions){ length, NULL, 0, 1 }, values);

  return chart;
}

static gboolean
is_red_near (cairo_surface_t *surface, const PlumbPlot *plot, double x, double y)
{
  int row = (int) plumb_plot_panel_y_to_pixel (&plot->panels[0], y),
      column = (int) plumb_plot_x_to_pixel (plot, x);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (surface) + row * WIDTH;

  for (int i = column - 1; i <= column + 1; i++)
    if ((pixels[i] >> 16 & 0xff) > (pixels[i] & 0xff) + 60)
      return TRUE;

  return FALSE;
}

/* The same at a length that is drawn point by point, and one that is drawn by columns. */
static void
test_spikes_and_gaps_show (void)
{
  for (gsize length = 200; length <= 200000; length *= 1000)
    {
      g_autofree double *values = g_new (double, length);
      g_autoptr (cairo_surface_t) surface =
          cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
      g_autoptr (cairo_t) cr = cairo_create (surface);
      g_autoptr (PlumbChart) chart = NULL;
      g_autoptr (PlumbPlot) plot = NULL;

      for (gsize i = 0; i < length; i++)
        values[i] = i == length / 4 ? 9 : i > length / 2 && i < length * 0.7 ? NAN : 1;
      chart = create_chart (values, length, PLUMB_STROKE_SOLID);
      plot = plumb_plot_new (chart, &(PlumbViewpoint){ plumb_chart_get_extent (chart) }, WIDTH,
                             HEIGHT);
      plumb_plot_draw (plot, cr, plumb_theme_get_print ());
      cairo_surface_flush (surface);

      g_assert_true (is_red_near (surface, plot, 0.25 * length, 8.5));
      g_assert_false (is_red_near (surface, plot, 0.4 * length, 8.5));
      g_assert_true (is_red_near (surface, plot, 0.4 * length, 1));
      g_assert_false (is_red_near (surface, plot, 0.6 * length, 1));
    }
}

static void
test_axis_follows_the_view (void)
{
  g_autoptr (PlumbChart) chart =
      create_chart ((double[]){ 2048, NAN, 1, 2, 3, 4 }, 6, PLUMB_STROKE_SOLID);
  g_autoptr (PlumbPlot) plot = plumb_plot_new (chart, &(PlumbViewpoint){ { 3, 5 } }, WIDTH, HEIGHT);
  g_autofree char *first = plumb_plot_describe (plot, 0.2);
  g_autofree char *gap = plumb_plot_describe (plot, 1.2);

  g_assert_cmpfloat (plot->panels[0].range.to, <, 5);
  g_assert_cmpstr (first, ==, "0\n<b>a & b</b>: 2 KiB");
  g_assert_cmpstr (gap, ==, "1\n<b>a & b</b>: —");
}

static void
test_odd_values_export (void)
{
  static const char *const signatures[] = { "<?xml", "\x89PNG", "%PDF" };
  const double cases[][3] = { { NAN, NAN, NAN },
                              { 0, 0, 0 },
                              { INFINITY, 1, -INFINITY },
                              { -1e308, 0, 1e308 },
                              { 1e15, 1e15 + 0.125, 1e15 },
                              { 5e-324, 0, 0 } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (gsize length = 0; length <= 3; length++)
      {
        g_autoptr (PlumbChart) chart = create_chart (cases[i], length, (i + length) % 3);
        g_autoptr (GError) error = NULL;
        PlumbImageFormat format = i % 3;
        g_autoptr (GBytes) bytes = plumb_drawing_render (
            &(PlumbDrawing){ 5 + 60 * length, 5 + 40 * length, plumb_chart_draw, chart }, format,
            &error);

        g_assert_no_error (error);
        g_assert_cmpmem (g_bytes_get_data (bytes, NULL), strlen (signatures[format]),
                         signatures[format], strlen (signatures[format]));
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/chart/number-ticks", test_number_ticks);
  g_test_add_func ("/chart/time-ticks", test_time_ticks);
  g_test_add_func ("/chart/extremes-match-a-scan", test_extremes_match_a_scan);
  g_test_add_func ("/chart/spikes-and-gaps-show", test_spikes_and_gaps_show);
  g_test_add_func ("/chart/axis-follows-the-view", test_axis_follows_the_view);
  g_test_add_func ("/chart/odd-values-export", test_odd_values_export);

  return g_test_run ();
}
