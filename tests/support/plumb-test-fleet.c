/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/plumb-test-fleet.h"

#include "support/plumb-test-system.h"

PlumbNetwork *
plumb_test_fleet (guint n_subnets, guint subnet_size, guint n_overlays)
{
  g_autoptr (PlumbTestSystem) system = plumb_test_system_new (1, 16);
  g_autoptr (GPtrArray) invariants = plumb_relation_array_new ();
  g_autoptr (PlumbTable) table = NULL;
  guint n_grouped = n_subnets * subnet_size;

  for (guint m = 0; m < n_grouped + n_overlays; m++)
    {
      PlumbRelationDraft invariant = {
        PLUMB_RELATION_PAIRWISE, m, 1, { { m - m % subnet_size, 0, 2 } }, .fitness = 0.95
      };
      guint subnet = g_rand_int_range (system->rand, 0, n_subnets);

      plumb_test_system_add_wander (system, 10, 0);
      if (m >= n_grouped)
        for (invariant = (PlumbRelationDraft){ PLUMB_RELATION_OVERLAY, m, .fitness = 0.92 };
             invariant.n_inputs < 3; invariant.n_inputs++)
          {
            invariant.inputs[invariant.n_inputs] = (PlumbTerm){ subnet * subnet_size, 0, 1.5 };
            subnet = (subnet + g_rand_int_range (system->rand, 1, n_subnets / 2)) % n_subnets;
          }
      if (invariant.inputs[0].metric != m)
        g_ptr_array_add (invariants, plumb_relation_new (&invariant));
    }

  plumb_test_system_add_wander (system, 10, 0);
  table = plumb_test_system_to_table (system);
  return plumb_network_new (table, invariants, NULL, NULL);
}
