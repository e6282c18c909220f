/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The first row of @block, when @n_rows are cut into @n_blocks consecutive blocks whose lengths
 * differ by at most one. For @block = @n_blocks, it is @n_rows. */
static inline gsize
plumb_block_start (guint block, guint n_blocks, gsize n_rows)
{
  return (guint64) block * n_rows / n_blocks;
}
