/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "present/drawing/plumb-theme.h"

typedef enum
{
  PLUMB_IMAGE_SVG,
  PLUMB_IMAGE_PNG,
  PLUMB_IMAGE_PDF,
} PlumbImageFormat;

/* Draws into the rectangle from the origin to @width and @height, over the theme's background. */
typedef void (*PlumbDrawFunc) (cairo_t *cr,
                               double width,
                               double height,
                               const PlumbTheme *theme,
                               gconstpointer data);

typedef struct
{
  double width, height;
  PlumbDrawFunc draw;
  gconstpointer data;
} PlumbDrawing;

/* Also their file extensions. */
extern const char *const plumb_image_format_names[];

gboolean plumb_image_format_from_path (const char *path, PlumbImageFormat *format, GError **error);

/* A PDF surface that appends to @bytes. */
cairo_surface_t *plumb_pdf_surface_new (GByteArray *bytes,
                                        double width_points,
                                        double height_points);

/* These mark a picture as Plumbline's, so that a later export may replace it unasked. */
#define PLUMB_SVG_SIGNATURE "<!-- Written by Plumbline -->\n"
#define PLUMB_PDF_SIGNATURE "% Written by Plumbline\n"
void plumb_pdf_sign (GByteArray *bytes);

/* Both use the print theme. A PNG has two pixels to the unit, or fewer if it would be huge. */
GBytes *plumb_drawing_render (const PlumbDrawing *self, PlumbImageFormat format, GError **error);
gboolean plumb_drawing_export (const PlumbDrawing *self,
                               PlumbImageFormat format,
                               const char *path,
                               const PlumbMonitor *monitor,
                               GError **error);
