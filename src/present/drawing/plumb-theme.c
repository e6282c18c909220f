/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The series colours follow the hues of Okabe and Ito's Color Universal Design palette, darkened
 * or lightened until each has a contrast of 3:1 with its background, and each two stay apart under
 * the three kinds of colour blindness. */

#include "config.h"

#include "present/drawing/plumb-theme.h"

#define LIGHT_SERIES 0x1c71d8, 0xd55e00, 0x017e55, 0xb8558b, 0x7d4e00, 0x029dbb, 0x613583
#define DARK_SERIES 0x62a0ea, 0xffa348, 0x3ccea2, 0xd68cbb, 0xf0e442, 0x9adef7, 0x9c69b5

static const PlumbTheme light = {
  .line_width = 1.5,
  .inks = { 0xffffff, 0xf6f5f4, 0xebebeb, 0xb5b4b1, 0x66646b, 0x2e2e32, 0x1c71d8, 0x1b8553,
            0x9c6e03, 0xc01c28, LIGHT_SERIES },
};

static const PlumbTheme dark = {
  .is_dark = TRUE,
  .line_width = 1.5,
  .inks = { 0x1e1e1e, 0x3a3a3a, 0x454545, 0x77767b, 0xabaaa8, 0xf6f5f4, 0x78aeed, 0x8ff0a4,
            0xf8e45c, 0xff7b63, DARK_SERIES },
};

static const PlumbTheme light_high_contrast = {
  .is_high_contrast = TRUE,
  .line_width = 2,
  .inks = { 0xffffff, 0xf6f5f4, 0xbdbdbd, 0x3d3846, 0x241f31, 0x000000, 0x1a5fb4, 0x13603c,
            0x704f02, 0xa51d2d, LIGHT_SERIES },
};

static const PlumbTheme dark_high_contrast = {
  .is_dark = TRUE,
  .is_high_contrast = TRUE,
  .line_width = 2,
  .inks = { 0x1e1e1e, 0x353535, 0x5e5e5e, 0xdeddda, 0xf0f0f0, 0xffffff, 0x99c1f1, 0x8ff0a4,
            0xf9f06b, 0xff9c8a, DARK_SERIES },
};

static const PlumbTheme print = {
  .line_width = 1.25,
  .inks = { 0xffffff, 0xf6f5f4, 0xe2e2e2, 0x9a9996, 0x55535a, 0x000000, 0x1a5fb4, 0x1b8553,
            0x9c6e03, 0xc01c28, LIGHT_SERIES },
};

const PlumbTheme *
plumb_theme_get (gboolean is_dark, gboolean is_high_contrast)
{
  if (is_high_contrast)
    return is_dark ? &dark_high_contrast : &light_high_contrast;

  return is_dark ? &dark : &light;
}

const PlumbTheme *
plumb_theme_get_print (void)
{
  return &print;
}

PlumbColor
plumb_theme_get_color (const PlumbTheme *self, PlumbInk ink)
{
  guint32 rgb = self->inks[ink];

  return (PlumbColor){ (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0 };
}

void
plumb_theme_use (const PlumbTheme *self, cairo_t *cr, PlumbInk ink, double opacity)
{
  PlumbColor color = plumb_theme_get_color (self, ink);

  cairo_set_source_rgba (cr, color.red, color.green, color.blue, opacity);
}

void
plumb_add_rounded_rectangle (cairo_t *cr, const cairo_rectangle_t *box, double radius)
{
  double r = MIN (radius, MIN (box->width, box->height) / 2);
  double left = box->x + r, right = box->x + box->width - r;
  double top = box->y + r, bottom = box->y + box->height - r;

  cairo_new_sub_path (cr);
  cairo_arc (cr, right, top, r, -G_PI_2, 0);
  cairo_arc (cr, right, bottom, r, 0, G_PI_2);
  cairo_arc (cr, left, bottom, r, G_PI_2, G_PI);
  cairo_arc (cr, left, top, r, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}
