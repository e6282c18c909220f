/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/readers/plumb-log-format.h"

/* One event of an HTCondor job, whether its log is text or JSON. */
typedef struct
{
  gint64 code;
  gint64 cluster;
  gint64 process;
  gint64 time;

  PlumbSlice address; /* Of the submit or execute host, as "<IP:PORT?NAME=VALUE&…>". */
  PlumbSlice slot;    /* As "slot1@HOST". */
  PlumbSlice notes;
  PlumbSlice reason;
  gint64 reason_code;
  gint64 parallel_node;
  PlumbResources resources;

  const char *outcome; /* NULL unless the job's process has ended. */
  PlumbJobExit exit;
  gboolean is_requeued;
} PlumbCondorEvent;

void plumb_condor_event_emit (const PlumbCondorEvent *self, PlumbLogReader *reader);
