/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-parallel-static.h"

typedef struct
{
  gsize n_items, n_shares;
  PlumbParallelFunc func;
  gpointer user_data;
} Loop;

static void
do_share (gsize share, guint worker, gpointer user_data)
{
  const Loop *loop = user_data;
  const gsize end = (share + 1) * loop->n_items / loop->n_shares;

  for (gsize item = share * loop->n_items / loop->n_shares; item < end; item++)
    loop->func (item, worker, loop->user_data);
}

void
plumb_parallel_for_static (gsize n_items, PlumbParallelFunc func, gpointer user_data)
{
  Loop loop = { n_items, MIN (n_items, plumb_parallel_get_n_threads ()), func, user_data };

  if (n_items == 1)
    func (0, 0, user_data);
  else
    plumb_parallel_for (loop.n_shares, do_share, &loop, NULL, NULL, NULL);
}
