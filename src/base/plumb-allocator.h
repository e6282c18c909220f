/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Runs in the thread whose allocation has failed, perhaps under any library's lock, so it must
 * neither allocate nor lock. Returns TRUE to try the allocation again, or FALSE to end the
 * program. */
typedef gboolean (*PlumbOutOfMemoryFunc) (void);

/* From the start, a program that runs out of memory says so and exits with status 2. This
 * translates the message, and extends that to the failures that GLib detects by itself. */
void plumb_allocator_init (void);

/* Gives @func a chance to prevent that. */
void plumb_allocator_set_handler (PlumbOutOfMemoryFunc func);

/* While this is on, the calling thread's allocations return NULL instead. */
void plumb_allocator_allow_failure (gboolean allows);
