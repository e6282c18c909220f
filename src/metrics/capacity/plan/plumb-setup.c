/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-setup.h"

static void
clear_pool (PlumbReplicaPool *pool)
{
  g_free (pool->name);
  g_free (pool->pattern);
}

static void
clear_setup (PlumbSetup *self)
{
  g_ptr_array_unref (self->workloads);
  g_array_unref (self->pools);
}

PlumbSetup *
plumb_setup_new (const PlumbSetup *original)
{
  PlumbSetup *self = g_atomic_rc_box_new0 (PlumbSetup);

  self->workloads = g_ptr_array_new_with_free_func (g_free);
  self->pools = g_array_new (FALSE, FALSE, sizeof (PlumbReplicaPool));
  g_array_set_clear_func (self->pools, (GDestroyNotify) clear_pool);
  if (original == NULL)
    return self;

  for (guint i = 0; i < original->workloads->len; i++)
    plumb_setup_add_workload (self, original->workloads->pdata[i]);
  for (guint i = 0; i < original->pools->len; i++)
    {
      const PlumbReplicaPool *pool = &g_array_index (original->pools, PlumbReplicaPool, i);

      plumb_setup_set_pool (self, pool->name, pool->pattern);
    }

  return self;
}

void
plumb_setup_unref (PlumbSetup *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_setup);
}

gboolean
plumb_setup_has_workload (const PlumbSetup *self, const char *metric)
{
  return g_ptr_array_find_with_equal_func (self->workloads, metric, g_str_equal, NULL);
}

void
plumb_setup_add_workload (PlumbSetup *self, const char *metric)
{
  if (!plumb_setup_has_workload (self, metric))
    g_ptr_array_add (self->workloads, g_strdup (metric));
}

gboolean
plumb_setup_remove_workload (PlumbSetup *self, const char *metric)
{
  guint index;

  if (!g_ptr_array_find_with_equal_func (self->workloads, metric, g_str_equal, &index))
    return FALSE;

  g_ptr_array_remove_index (self->workloads, index);

  return TRUE;
}

static gboolean
drop_pool (PlumbSetup *self, const char *name)
{
  const PlumbReplicaPool *pool = plumb_setup_find_pool (self, name);

  if (pool != NULL)
    g_array_remove_index (self->pools, pool - &g_array_index (self->pools, PlumbReplicaPool, 0));

  return pool != NULL;
}

void
plumb_setup_set_pool (PlumbSetup *self, const char *name, const char *pattern)
{
  PlumbReplicaPool pool = { g_strdup (name), g_strdup (pattern) };

  drop_pool (self, pool.name);
  g_array_append_val (self->pools, pool);
}

const PlumbReplicaPool *
plumb_setup_find_pool (const PlumbSetup *self, const char *name)
{
  for (guint i = 0; i < self->pools->len; i++)
    if (g_str_equal (g_array_index (self->pools, PlumbReplicaPool, i).name, name))
      return &g_array_index (self->pools, PlumbReplicaPool, i);

  return NULL;
}

gboolean
plumb_setup_remove_pool (PlumbSetup *self, const char *name)
{
  plumb_setup_remove_workload (self, name);

  return drop_pool (self, name);
}
