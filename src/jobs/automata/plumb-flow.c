/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Expected visits in an absorbing Markov chain. Each sweep passes on what has arrived at each node,
 * so a chain without cycles takes few sweeps, and one with cycles converges geometrically. */

#include "config.h"

#include "jobs/automata/plumb-flow.h"

#define NEGLIGIBLE_SHARE 1e-13

double *
plumb_flow_solve (guint32 n_nodes,
                  const GArray *links,
                  gsize max_steps,
                  const PlumbMonitor *monitor)
{
  g_autofree double *arrived = g_new0 (double, n_nodes);
  double *visits = g_new0 (double, n_nodes);
  double moved = arrived[0] = 1;

  for (gsize n_steps = 0;
       moved > NEGLIGIBLE_SHARE && n_steps <= max_steps && !plumb_monitor_is_cancelled (monitor);
       n_steps += links->len + n_nodes)
    {
      guint next = 0;

      moved = 0;
      for (guint32 node = 0; node < n_nodes; node++)
        {
          double share = arrived[node];

          arrived[node] = 0;
          visits[node] += share;
          moved += share;
          for (; next < links->len && g_array_index (links, PlumbEdge, next).from == node; next++)
            arrived[g_array_index (links, PlumbEdge, next).to] +=
                share * g_array_index (links, PlumbEdge, next).count;
        }
    }

  return visits;
}
