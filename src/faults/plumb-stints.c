/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "faults/plumb-stints.h"

typedef struct
{
  gsize n_items, n_stints;
  PlumbParallelFunc func;
  gpointer user_data;
} Loop;

static void
do_stint (gsize stint, guint worker, gpointer user_data)
{
  const Loop *loop = user_data;
  const gsize end = (stint + 1) * loop->n_items / loop->n_stints;

  for (gsize item = stint * loop->n_items / loop->n_stints; item < end; item++)
    loop->func (item, worker, loop->user_data);
}

void
plumb_parallel_for_in_stints (gsize n_items, PlumbParallelFunc func, gpointer user_data)
{
  Loop loop = { n_items, MIN (n_items, plumb_parallel_get_n_threads ()), func, user_data };

  if (n_items == 1)
    func (0, 0, user_data);
  else
    plumb_parallel_for (loop.n_stints, do_stint, &loop, NULL, NULL, NULL);
}
