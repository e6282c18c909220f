/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The indices of @keys from the lowest key to the highest. Equal ones keep their order. */
guint32 *plumb_radix_order (const gint64 *keys, guint32 n_keys);
