/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The first position of the greatest of @n scores, none of which is NaN. */
guint plumb_argmax (const float *scores, guint n);
