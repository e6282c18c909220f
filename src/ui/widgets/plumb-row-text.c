/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-row-text.h"

#include "base/plumb-isolate.h"
#include "ui/shell/plumb-shell.h"

#define DIM_OPACITY 0.65F

static void
set_text (PangoLayout *layout, const char *text)
{
  g_autoptr (GString) line = g_string_new (NULL);

  plumb_append_isolated (line, text);
  pango_layout_set_text (layout, line->str, -1);
}

static gboolean
fits_layout (const char *text, gpointer layout)
{
  set_text (layout, text);

  return !pango_layout_is_ellipsized (layout);
}

PangoLayout *
plumb_row_text_new (GtkWidget *widget, const char *text, double scale, int width)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (widget, NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  set_text (layout, text);
  pango_attr_list_insert (attributes, pango_attr_scale_new (scale));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_width (layout, MAX (width, 1) * PANGO_SCALE);

  return layout;
}

PangoLayout *
plumb_row_text_new_for_name (GtkWidget *widget,
                             const PlumbRowNames *names,
                             guint metric,
                             PlumbNamePart part,
                             int width)
{
  PangoLayout *layout =
      plumb_row_text_new (widget, plumb_row_names_get (names, metric, part),
                          part == PLUMB_NAME_OWNER ? PANGO_SCALE_SMALL : 1, width);

  if (pango_layout_is_ellipsized (layout))
    {
      g_autofree char *text = plumb_row_names_fit (names, metric, part, fits_layout, layout);

      set_text (layout, text);
    }

  return layout;
}

void
plumb_row_text_draw (GtkWidget *widget,
                     GtkSnapshot *snapshot,
                     PangoLayout *layout,
                     int x,
                     int y,
                     gboolean is_dim)
{
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  if (is_dim && !plumb_shell_get_theme ()->is_high_contrast)
    color.alpha *= DIM_OPACITY;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x, y));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}
