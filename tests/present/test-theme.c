/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-init.h"
#include "present/drawing/plumb-theme.h"

#define N_THEMES 5
#define MIN_LAB_DISTANCE 15

typedef double Matrix[3][3];

typedef struct
{
  double at[3];
} Vector;

/* Full colour vision, then protanopia, deuteranopia and tritanopia as Machado, Oliveira and
 * Fernandes (2009) model them on linear sRGB. */
static const Matrix visions[] = {
  { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
  { { 0.152, 1.053, -0.205 }, { 0.115, 0.786, 0.099 }, { -0.004, -0.048, 1.052 } },
  { { 0.367, 0.861, -0.228 }, { 0.280, 0.673, 0.047 }, { -0.012, 0.043, 0.969 } },
  { { 1.256, -0.077, -0.179 }, { -0.078, 0.931, 0.148 }, { 0.005, 0.691, 0.304 } },
};

/* To CIE XYZ, as shares of white. */
static const Matrix to_xyz = { { 0.4339, 0.3762, 0.1899 },
                               { 0.2126, 0.7152, 0.0722 },
                               { 0.0177, 0.1095, 0.8728 } };

static const PlumbTheme *
get_theme (guint index)
{
  return index < 4 ? plumb_theme_get (index / 2, index % 2) : plumb_theme_get_print ();
}

static Vector
transform (const Matrix matrix, Vector vector)
{
  Vector result;

  for (guint i = 0; i < 3; i++)
    result.at[i] = CLAMP (matrix[i][0] * vector.at[0] + matrix[i][1] * vector.at[1]
                              + matrix[i][2] * vector.at[2],
                          0, 1);

  return result;
}

static Vector
get_xyz (const PlumbTheme *theme, PlumbInk ink, guint vision)
{
  PlumbColor color = plumb_theme_get_color (theme, ink);
  Vector rgb = { { color.red, color.green, color.blue } };

  for (guint i = 0; i < 3; i++)
    rgb.at[i] = pow ((rgb.at[i] + 0.055) / 1.055, 2.4);

  return transform (to_xyz, transform (visions[vision], rgb));
}

/* The distance in CIELAB, for colours that are not nearly black. */
static double
measure_difference (Vector a, Vector b)
{
  double x = cbrt (a.at[0]) - cbrt (b.at[0]);
  double y = cbrt (a.at[1]) - cbrt (b.at[1]);
  double z = cbrt (a.at[2]) - cbrt (b.at[2]);

  return hypot (116 * y, hypot (500 * (x - y), 200 * (y - z)));
}

/* WCAG 2 asks for 4.5:1 for text and 3:1 for graphics. */
static void
test_inks_stand_out (void)
{
  for (guint i = 0; i < N_THEMES; i++)
    for (PlumbInk ink = PLUMB_INK_DIM_TEXT; ink < PLUMB_N_INKS; ink++)
      {
        double ratio = (get_xyz (get_theme (i), ink, 0).at[1] + 0.05)
                       / (get_xyz (get_theme (i), PLUMB_INK_BACKGROUND, 0).at[1] + 0.05);

        g_assert_cmpfloat (fmax (ratio, 1 / ratio), >=, ink < PLUMB_INK_SERIES ? 4.5 : 3);
      }
}

static void
test_series_differ (void)
{
  for (guint i = 0; i < N_THEMES; i++)
    for (guint vision = 0; vision < G_N_ELEMENTS (visions); vision++)
      for (PlumbInk a = PLUMB_INK_SERIES; a < PLUMB_N_INKS; a++)
        for (PlumbInk b = PLUMB_INK_SERIES; b < a; b++)
          g_assert_cmpfloat (measure_difference (get_xyz (get_theme (i), a, vision),
                                                 get_xyz (get_theme (i), b, vision)),
                             >, MIN_LAB_DISTANCE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/theme/inks-stand-out", test_inks_stand_out);
  g_test_add_func ("/theme/series-differ", test_series_differ);
  return g_test_run ();
}
