/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_HUGE_PAGE_BYTES ((gsize) 2 << 20)

/* Like g_malloc_n(), and freed with g_free(), for an array of which all will be used. It asks for
 * huge pages, since touching small ones for the first time can cost more than the work on them. */
gpointer plumb_alloc_large (gsize n_elements, gsize element_size);

/* The same, but NULL if there is not enough memory. g_try_malloc() does not return then; see
 * plumb-allocator.h. */
gpointer plumb_try_alloc_large (gsize n_elements, gsize element_size);

/* Asks for huge pages for what is still untouched of @memory, if it is large. It must come from
 * g_malloc() or the like, and may still be reallocated. */
void plumb_prefer_huge_pages (gpointer memory);
