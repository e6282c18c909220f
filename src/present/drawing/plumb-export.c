/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/drawing/plumb-export.h"

#include "base/plumb-error.h"
#include "io/plumb-output.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>
#include <png.h>

#define PNG_SCALE 2
#define MAX_PNG_SIDE_PIXELS 16384
#define MAX_PNG_PIXELS 48e6
#define MAX_PDF_SIDE_POINTS 14400
#define PNG_HEADER_BYTES 33
#define PDF_END_BYTES 48

const char *const plumb_image_format_names[] = { "svg", "png", "pdf", NULL };

static cairo_status_t
append (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);

  return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *
plumb_pdf_surface_new (GByteArray *bytes, double width_points, double height_points)
{
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream (append, bytes, width_points, height_points);

  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Plumbline");

  return surface;
}

static void
insert (GByteArray *bytes, guint offset, const char *data, guint length)
{
  const guint n_moved = bytes->len - offset;

  g_byte_array_set_size (bytes, bytes->len + length);
  memmove (bytes->data + offset + length, bytes->data + offset, n_moved);
  memcpy (bytes->data + offset, data, length);
}

/* The simplified interface of libpng writes no text, so this is a whole chunk, with its CRC. */
static void
sign_png (GByteArray *bytes)
{
  static const char chunk[] = "\0\0\0\x12tEXtSoftware\0Plumbline\xcb\xab\xcb\x4b";

  insert (bytes, PNG_HEADER_BYTES, chunk, sizeof chunk - 1);
}

static void
sign_svg (GByteArray *bytes)
{
  const guint8 *declaration_end = memchr (bytes->data, '\n', bytes->len);

  g_return_if_fail (declaration_end != NULL);

  insert (bytes, declaration_end + 1 - bytes->data, PLUMB_SVG_SIGNATURE,
          strlen (PLUMB_SVG_SIGNATURE));
}

/* Cairo 1.18 compresses the metadata, so the creator cannot be read without a PDF parser. A comment
 * before the last keyword can be, and moves none of the objects whose offsets the file lists. */
void
plumb_pdf_sign (GByteArray *bytes)
{
  static const char keyword[] = "startxref";
  const guint n_searched = MIN (bytes->len, PDF_END_BYTES);
  const guint8 *found =
      memmem (bytes->data + bytes->len - n_searched, n_searched, keyword, strlen (keyword));

  g_return_if_fail (found != NULL);

  insert (bytes, found - bytes->data, PLUMB_PDF_SIGNATURE, strlen (PLUMB_PDF_SIGNATURE));
}

static double
choose_scale (const PlumbDrawing *self, PlumbImageFormat format)
{
  double side = MAX (self->width, self->height);

  if (format == PLUMB_IMAGE_PNG)
    return fmin (fmin (PNG_SCALE, MAX_PNG_SIDE_PIXELS / side),
                 sqrt (MAX_PNG_PIXELS / (self->width * self->height)));

  return format == PLUMB_IMAGE_PDF ? fmin (1, MAX_PDF_SIDE_POINTS / side) : 1;
}

static cairo_surface_t *
create_surface (PlumbImageFormat format, double width, double height, GByteArray *bytes)
{
  if (format == PLUMB_IMAGE_SVG)
    return cairo_svg_surface_create_for_stream (append, bytes, width, height);
  if (format == PLUMB_IMAGE_PDF)
    return plumb_pdf_surface_new (bytes, width, height);

  return cairo_image_surface_create (CAIRO_FORMAT_ARGB32, ceil (width), ceil (height));
}

/* Cairo's own writer tries every filter on every row, which takes several times as long. */
static cairo_status_t
encode_png (cairo_surface_t *surface, GByteArray *bytes)
{
  png_image image = {
    .version = PNG_IMAGE_VERSION,
    .width = cairo_image_surface_get_width (surface),
    .height = cairo_image_surface_get_height (surface),
    .format = G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB,
    .flags = PNG_IMAGE_FLAG_FAST,
  };
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX (image);

  cairo_surface_flush (surface);
  g_byte_array_set_size (bytes, size);
  if (!png_image_write_to_memory (&image, bytes->data, &size, FALSE,
                                  cairo_image_surface_get_data (surface),
                                  cairo_image_surface_get_stride (surface), NULL))
    return CAIRO_STATUS_PNG_ERROR;

  g_byte_array_set_size (bytes, size);
  return CAIRO_STATUS_SUCCESS;
}

gboolean
plumb_image_format_from_path (const char *path, PlumbImageFormat *format, GError **error)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *name = g_filename_display_name (path);

  for (guint i = 0; dot != NULL && plumb_image_format_names[i] != NULL; i++)
    if (g_ascii_strcasecmp (dot + 1, plumb_image_format_names[i]) == 0)
      {
        *format = i;
        return TRUE;
      }

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               _ ("%s: the name of a picture must end in .svg, .png or .pdf"), name);
  return FALSE;
}

GBytes *
plumb_drawing_render (const PlumbDrawing *self, PlumbImageFormat format, GError **error)
{
  const PlumbTheme *theme = plumb_theme_get_print ();
  double scale = choose_scale (self, format);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autoptr (cairo_surface_t) surface =
      create_surface (format, self->width * scale, self->height * scale, bytes);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  cairo_status_t status;

  plumb_theme_use (theme, cr, PLUMB_INK_BACKGROUND, 1);
  cairo_paint (cr);
  cairo_scale (cr, scale, scale);
  self->draw (cr, self->width, self->height, theme, self->data);

  status = cairo_status (cr);
  if (status == CAIRO_STATUS_SUCCESS && format == PLUMB_IMAGE_PNG)
    status = encode_png (surface, bytes);

  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);

  if (status != CAIRO_STATUS_SUCCESS)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_FAILED, _ ("The picture could not be drawn: %s"),
                   cairo_status_to_string (status));
      return NULL;
    }

  if (format == PLUMB_IMAGE_PDF)
    plumb_pdf_sign (bytes);
  else if (format == PLUMB_IMAGE_PNG)
    sign_png (bytes);
  else
    sign_svg (bytes);

  return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
}

gboolean
plumb_drawing_export (const PlumbDrawing *self,
                      PlumbImageFormat format,
                      const char *path,
                      const PlumbMonitor *monitor,
                      GError **error)
{
  g_autoptr (GBytes) bytes = plumb_drawing_render (self, format, error);

  return bytes != NULL && plumb_monitor_check (monitor, error)
         && plumb_output_replace (path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                  error);
}
