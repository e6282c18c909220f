/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/causes/plumb-causes.h"

/* A start on more nodes than this counts for none of them. */
#define PLUMB_MAX_BLAMED_NODES 128

#define PLUMB_NO_PARTY G_MAXUINT32

/* Numbers, in lists that lie end to end. */
typedef struct
{
  guint32 *offsets; /* One more than there are lists. */
  guint32 *items;
} PlumbLists;

typedef struct
{
  guint32 attempt;
  guint32 node; /* A party, or PLUMB_NO_PARTY, as is the user. The first node of several. */
  guint32 user;
  guint8 has_failed;
  guint8 size_class; /* The number of bits in its number of nodes. */
} PlumbStart;

typedef struct
{
  guint32 starts;
  guint32 failures;
} PlumbStartTally;

static inline void
plumb_start_tally_add (PlumbStartTally *self, const PlumbStart *start)
{
  self->starts++;
  self->failures += start->has_failed;
}

/* The starts that failed, succeeded or outlived a failure, and the parties that had a part in each.
 */
typedef struct
{
  const PlumbJobs *jobs;
  PlumbStart *starts;
  guint32 n_starts;
  PlumbParty *parties;
  guint32 n_parties;
  PlumbLists parties_of_start;
  PlumbLists starts_of_party;
  GStringChunk *texts; /* Those of the parties. */
} PlumbStarts;

/* Fails only when cancelled. Clear it either way. @selected is by job, and @texts is borrowed. */
gboolean plumb_starts_init (PlumbStarts *self,
                            const PlumbJobs *jobs,
                            const guint8 *selected,
                            GStringChunk *texts,
                            const PlumbMonitor *monitor,
                            GError **error);
void plumb_starts_clear (PlumbStarts *self);

static inline const PlumbAttempt *
plumb_starts_get_attempt (const PlumbStarts *self, guint32 start)
{
  return plumb_jobs_get_attempt (self->jobs, self->starts[start].attempt);
}

static inline const guint32 *
plumb_lists_get (const PlumbLists *self, guint32 list, guint32 *length)
{
  *length = self->offsets[list + 1] - self->offsets[list];
  return self->items + self->offsets[list];
}

/* Which starts are comparable. Each fine stratum lies within one coarse one. */
typedef struct
{
  guint32 *fine;   /* By start. */
  GArray *parents; /* guint32: the coarse stratum of each fine one. */
  guint32 n_coarse;
} PlumbStrata;

/* Which parties are tested against which starts. */
typedef struct
{
  const PlumbStarts *starts;
  const PlumbStrata *strata;
  PlumbFields fields;
  const guint8 *is_eligible; /* By party. NULL for all of the fields. */
  const guint8 *is_left_out; /* By start. */
  const PlumbMonitor *monitor;
} PlumbPeerTest;

typedef struct
{
  guint32 party;
  double p_value;
  double expected_rate;
} PlumbCulprit;

/* The parties that fail more than their peers, as PlumbCulprit. It stops short when cancelled. */
GArray *plumb_peer_test_run (const PlumbPeerTest *self);

/* Marks, by start, the failures in a row that say nothing about nodes. Returns whether there are
 * any. */
gboolean plumb_mark_failure_spells (const PlumbStarts *starts, guint8 *is_marked);

/* Appends a PlumbCause for each of the @culprits. @is_explained is by start, and may be NULL. */
void plumb_describe_culprits (const PlumbStarts *starts,
                              const GArray *culprits,
                              const guint8 *is_explained,
                              GArray *causes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbStarts, plumb_starts_clear)
