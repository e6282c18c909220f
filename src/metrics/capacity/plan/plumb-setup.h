/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Replicas whose metrics are summed, and planned as one resource. */
typedef struct
{
  char *name;
  char *pattern;
} PlumbReplicaPool;

/* The choices that fits depend on. Immutable once handed on. */
typedef struct
{
  GPtrArray *workloads; /* Metric names. */
  GArray *pools;        /* PlumbReplicaPool */
} PlumbSetup;

/* A copy of @original to edit, or an empty setup if it is NULL. */
PlumbSetup *plumb_setup_new (const PlumbSetup *original);
void plumb_setup_unref (PlumbSetup *self);

gboolean plumb_setup_has_workload (const PlumbSetup *self, const char *metric);
void plumb_setup_add_workload (PlumbSetup *self, const char *metric);
gboolean plumb_setup_remove_workload (PlumbSetup *self, const char *metric);

/* Replaces any pool of the same name. */
void plumb_setup_set_pool (PlumbSetup *self, const char *name, const char *pattern);
const PlumbReplicaPool *plumb_setup_find_pool (const PlumbSetup *self, const char *name);

/* Also as a workload. */
gboolean plumb_setup_remove_pool (PlumbSetup *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbSetup, plumb_setup_unref)
