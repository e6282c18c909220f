/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-traces.h"
#include "stats/plumb-block-test.h"

#define PLUMB_OUTSIDE_PERIOD G_MAXUINT8

/* One side of a comparison: the steps that some jobs took in a period. A job can have steps in two
 * periods, so neither favours the short jobs. */
typedef struct
{
  PlumbTraces *traces;
  double from, to; /* Unix seconds, up to but not including @to. NaN if the logs have no times. */
  gboolean is_whole_log; /* Jobs without times belong to it too. */
  double
      borders[PLUMB_N_TEST_BLOCKS - 1]; /* Between blocks in which as many jobs were last seen. */
} PlumbJobPeriod;

/* Infinite ends stand for those of the logs. */
void plumb_job_period_init (PlumbJobPeriod *self,
                            const PlumbTraces *traces,
                            double from,
                            double to);
void plumb_job_period_clear (PlumbJobPeriod *self);

/* Fills @blocks with a byte for each step of @job: its block, or PLUMB_OUTSIDE_PERIOD. Returns
 * whether any is within the period. */
gboolean plumb_job_period_place_steps (const PlumbJobPeriod *self, guint32 job, GByteArray *blocks);

/* A round time by which half of the jobs were last seen, or NaN. */
double plumb_traces_find_middle (const PlumbTraces *traces);
