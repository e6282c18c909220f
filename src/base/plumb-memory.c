/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-memory.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/plumb-allocator.h"

static gpointer
allocate (gsize n_elements, gsize element_size)
{
  gpointer memory;
  gsize size;

  if (!g_size_checked_mul (&size, n_elements, element_size) || size > G_MAXSSIZE)
    return NULL;
  if (size < PLUMB_HUGE_PAGE_BYTES / 2)
    return g_try_malloc (MAX (size, 1));

  size += -size % PLUMB_HUGE_PAGE_BYTES;
  memory = aligned_alloc (PLUMB_HUGE_PAGE_BYTES, size);
  if (memory != NULL)
    madvise (memory, size, MADV_HUGEPAGE);

  return memory;
}

gpointer
plumb_try_alloc_large (gsize n_elements, gsize element_size)
{
  gpointer memory;

  plumb_allocator_allow_failure (TRUE);
  memory = allocate (n_elements, element_size);
  plumb_allocator_allow_failure (FALSE);

  return memory;
}

gpointer
plumb_alloc_large (gsize n_elements, gsize element_size)
{
  gpointer memory = plumb_try_alloc_large (n_elements, element_size);

  return memory != NULL ? memory : g_malloc_n (n_elements, element_size);
}

/* The advice must cover the block's whole mapping, or realloc() could no longer move it. */
void
plumb_prefer_huge_pages (gpointer memory)
{
  gsize size = malloc_usable_size (memory);
  gsize offset = (guintptr) memory % (gsize) getpagesize ();

  if (size >= 2 * PLUMB_HUGE_PAGE_BYTES)
    madvise ((char *) memory - offset, size + offset, MADV_HUGEPAGE);
}
