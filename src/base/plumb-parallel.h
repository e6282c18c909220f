/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"

#define PLUMB_MAX_THREADS 256

/* Compiles a function once for each vector width; the loader picks the widest that runs.
 * ThreadSanitizer is not ready yet when the loader makes that choice. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define PLUMB_VECTORISED                                                                           \
  __attribute__ ((target_clones ("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define PLUMB_VECTORISED
#endif

/* @worker is below plumb_parallel_get_n_threads(), and selects scratch space. */
typedef void (*PlumbParallelFunc) (gsize item, guint worker, gpointer user_data);

/* Zero means every core. To be called before any work starts. */
void plumb_parallel_set_n_threads (guint n_threads);
guint plumb_parallel_get_n_threads (void);

/* Calls @func for each item, handing them out in rising order. Results stay independent of the
 * number of threads as long as the division into items does. Fails only when cancelled. */
gboolean plumb_parallel_for (gsize n_items,
                             PlumbParallelFunc func,
                             gpointer user_data,
                             const PlumbMonitor *monitor,
                             const char *stage,
                             GError **error);
