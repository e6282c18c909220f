/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* How much larger than usual the desktop wants text: 1 unless Large Text is on. */
double plumb_get_text_scale (GtkWidget *widget);
