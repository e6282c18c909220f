/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Keeps the windows of @application alive when memory runs out, so that work can be saved. */
void plumb_low_memory_init (GtkApplication *application);
