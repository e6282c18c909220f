/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/tables/plumb-listing.h"

#include <adwaita.h>

/* A utilisation bar. It is decoration: a label beside it must say the same. */
#define PLUMB_TYPE_GAUGE_BAR (plumb_gauge_bar_get_type ())
G_DECLARE_FINAL_TYPE (PlumbGaugeBar, plumb_gauge_bar, PLUMB, GAUGE_BAR, GtkWidget)

void plumb_gauge_bar_set_gauge (PlumbGaugeBar *self, const PlumbGauge *gauge);

/* Colours the text of @widget. */
void plumb_widget_set_tone (GtkWidget *widget, PlumbTone tone);
