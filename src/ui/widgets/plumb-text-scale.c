/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-text-scale.h"

#define USUAL_XFT_DPI (96.0 * 1024)
#define LARGE_TEXT_SCALE 1.15

double
plumb_get_text_scale (GtkWidget *widget)
{
  int dpi;

  g_object_get (gtk_widget_get_settings (widget), "gtk-xft-dpi", &dpi, NULL);
  return dpi >= LARGE_TEXT_SCALE * USUAL_XFT_DPI ? dpi / USUAL_XFT_DPI : 1;
}
