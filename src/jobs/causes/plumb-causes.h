/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-paths.h"

/* The chance of naming any node when none is worse than the others. The same holds for the users,
 * and for the accounts, queues and gateways together. */
#define PLUMB_CAUSE_SIGNIFICANCE 0.01

/* A node, user, account, queue or gateway. The texts last as long as what holds it. */
typedef struct
{
  PlumbField field;
  const char *value;
  const char *site; /* Empty for users and accounts, and where the logs were given no site. */
} PlumbParty;

/* How some of a cause's starts failed. */
typedef struct
{
  const char *outcome;
  PlumbJobExit exit;
  const char *reason; /* May be empty. */
  guint32 count;
} PlumbFailureMode;

typedef struct
{
  PlumbParty party;
  GArray *twins; /* PlumbParty: those with nearly the same starts, which the logs cannot clear. */

  guint32 all_starts; /* Those that failed, succeeded, or outlived a typical failure. */
  guint32 all_failures;
  double other_rate; /* For a node, the share of failures on the other nodes of its site. */

  /* The rest leaves out what is laid to others: the starts on black holes and, for an account, a
   * queue or a gateway, those of the users that are causes. */
  guint32 starts;
  guint32 failures;
  double expected_rate; /* The share of failures among comparable starts elsewhere. */
  double p_value;       /* Corrected for the number of parties. */

  /* Of those failures. */
  guint32 n_users;
  guint32 n_nodes;
  double median_run_seconds; /* May be NaN. */
  GArray *modes;             /* PlumbFailureMode: the commonest few, in that order. */
} PlumbCause;

/* Immutable. */
typedef struct
{
  GArray *causes; /* PlumbCause, by failures beyond the expected. Nodes are black holes. */
  guint32 n_tested_nodes;
  guint32 n_starts;
  guint32 n_failures;
  GStringChunk *texts;
} PlumbCauses;

PlumbCauses *plumb_causes_find (const PlumbJobs *jobs,
                                const PlumbPathOptions *options,
                                const PlumbMonitor *monitor,
                                GError **error);
PlumbCauses *plumb_causes_ref (const PlumbCauses *self);
void plumb_causes_unref (PlumbCauses *self);

static inline const PlumbCause *
plumb_causes_get (const PlumbCauses *self, guint cause)
{
  return &g_array_index (self->causes, PlumbCause, cause);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbCauses, plumb_causes_unref)
