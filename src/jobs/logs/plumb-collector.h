/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-jobs.h"

#define PLUMB_COLLECTOR_MAX_EVENTS 100000000

/* Gathers the events of any number of logs, in any order and a batch at a time, and joins them into
 * jobs whenever asked. */
typedef struct _PlumbCollector PlumbCollector;

PlumbCollector *plumb_collector_new (void);
void plumb_collector_free (PlumbCollector *self);

/* Says which log the next events come from. A job's events from one log keep their order, whatever
 * its clock did; what a second log repeats counts once, and what contradicts it is another job. */
void plumb_collector_set_source (PlumbCollector *self, guint16 source);
void plumb_collector_add (PlumbCollector *self, const PlumbEvent *event);

/* Adds the events of a whole file, as a source of its own. */
gboolean plumb_collector_read (PlumbCollector *self,
                               PlumbInput *input,
                               const PlumbLogOptions *options,
                               const PlumbMonitor *monitor,
                               GError **error);

guint32 plumb_collector_get_n_events (const PlumbCollector *self);

/* Forgets the jobs whose every event is before @time, and frees their memory. A job with no time
 * at all stays. */
void plumb_collector_drop_before (PlumbCollector *self, gint64 time);

/* The jobs so far. Fails when cancelled, or if there were too many events. */
PlumbJobs *plumb_collector_join (const PlumbCollector *self,
                                 const PlumbMonitor *monitor,
                                 GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbCollector, plumb_collector_free)
