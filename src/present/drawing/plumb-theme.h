/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>
#include <glib.h>

#define PLUMB_N_SERIES_INKS 7

typedef struct
{
  double red, green, blue;
} PlumbColor;

/* A colour by its purpose, so that one drawing serves every theme. */
typedef enum
{
  PLUMB_INK_BACKGROUND,
  PLUMB_INK_SURFACE, /* Of a node, card or tooltip. */
  PLUMB_INK_GRIDLINE,
  PLUMB_INK_BORDER,
  PLUMB_INK_DIM_TEXT,
  PLUMB_INK_TEXT,
  PLUMB_INK_ACCENT,
  PLUMB_INK_GOOD,
  PLUMB_INK_WARNING,
  PLUMB_INK_DANGER,
  PLUMB_INK_SERIES, /* The first of the palette; see plumb_ink_for_series(). */
  PLUMB_N_INKS = PLUMB_INK_SERIES + PLUMB_N_SERIES_INKS,
} PlumbInk;

typedef struct
{
  gboolean is_dark;
  gboolean is_high_contrast;
  double line_width;
  guint32 inks[PLUMB_N_INKS]; /* 0xRRGGBB */
} PlumbTheme;

const PlumbTheme *plumb_theme_get (gboolean is_dark, gboolean is_high_contrast);
const PlumbTheme *plumb_theme_get_print (void);

PlumbColor plumb_theme_get_color (const PlumbTheme *self, PlumbInk ink);
void plumb_theme_use (const PlumbTheme *self, cairo_t *cr, PlumbInk ink, double opacity);

/* The palette can be told apart with any kind of colour vision. It repeats. */
static inline PlumbInk
plumb_ink_for_series (guint index)
{
  return PLUMB_INK_SERIES + index % PLUMB_N_SERIES_INKS;
}

void plumb_add_rounded_rectangle (cairo_t *cr, const cairo_rectangle_t *box, double radius);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)
