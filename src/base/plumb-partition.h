/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Disjoint sets over 0 to n − 1, as an array of parents. A set's root is its smallest member. */
static inline guint *
plumb_partition_new (guint n)
{
  guint *parents = g_new (guint, n);

  for (guint i = 0; i < n; i++)
    parents[i] = i;

  return parents;
}

static inline guint
plumb_partition_find (guint *parents, guint member)
{
  while (parents[member] != member)
    member = parents[member] = parents[parents[member]];

  return member;
}

/* Whether the two were in different sets. */
static inline gboolean
plumb_partition_join (guint *parents, guint a, guint b)
{
  a = plumb_partition_find (parents, a);
  b = plumb_partition_find (parents, b);
  parents[MAX (a, b)] = MIN (a, b);

  return a != b;
}
