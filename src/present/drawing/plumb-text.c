/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/drawing/plumb-text.h"

#include <math.h>

#include "base/plumb-safe-text.h"

#define FONT_FAMILIES "Adwaita Sans,Cantarell,sans-serif"

static PangoContext *
get_context (void)
{
  static GPrivate key = G_PRIVATE_INIT (g_object_unref);
  PangoContext *context = g_private_get (&key);

  if (context == NULL)
    {
      cairo_font_options_t *options = cairo_font_options_create ();

      cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
      cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
      cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);

      context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
      pango_cairo_context_set_font_options (context, options);
      pango_context_set_round_glyph_positions (context, FALSE);
      cairo_font_options_destroy (options);
      g_private_set (&key, context);
    }

  return context;
}

static PlumbSize
get_size (PangoLayout *layout)
{
  int width, height;

  pango_layout_get_size (layout, &width, &height);

  return (PlumbSize){ pango_units_to_double (width), pango_units_to_double (height) };
}

static PangoLayout *
create_layout (const char *text, const PlumbTextStyle *style)
{
  PangoLayout *layout = pango_layout_new (get_context ());
  PangoFontDescription *font = pango_font_description_new ();
  double size = style->size_pixels > 0 ? style->size_pixels : PLUMB_TEXT_SIZE_PIXELS;
  g_autofree char *safe = plumb_safe_text_dup (text, -1);

  pango_font_description_set_family_static (font, FONT_FAMILIES);
  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_font_description_set_weight (font,
                                     style->is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);

  /* Right-to-left text would otherwise move to the far end of the width allowed. */
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_single_paragraph_mode (layout, !style->wraps);
  pango_layout_set_text (layout, safe, -1);

  if (style->max_width != 0)
    {
      pango_layout_set_width (layout, pango_units_from_double (MAX (style->max_width, 1)));
      if (style->wraps)
        pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
      else
        pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
    }

  return layout;
}

PlumbSize
plumb_text_measure (const char *text, const PlumbTextStyle *style)
{
  g_autoptr (PangoLayout) layout = create_layout (text, style);

  return get_size (layout);
}

PlumbSize
plumb_text_draw (cairo_t *cr, const char *text, double x, double y, const PlumbTextStyle *style)
{
  g_autoptr (PangoLayout) layout = create_layout (text, style);
  PlumbSize size = get_size (layout);

  cairo_move_to (cr, x - style->x_align * size.width, y - style->y_align * size.height);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);

  return size;
}
