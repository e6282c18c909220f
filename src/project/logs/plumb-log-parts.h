/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/causes/plumb-causes.h"
#include "jobs/causes/plumb-job-times.h"
#include "project/logs/plumb-logs.h"
#include "project/plumb-part.h"

/* The way from logs to traces. Options that are NULL stand for the defaults. */
extern const PlumbPart plumb_part_logs;         /* PlumbLogs */
extern const PlumbPart plumb_part_path_options; /* PlumbPathOptions */
extern const PlumbPart plumb_part_jobs;         /* PlumbJobs, computed */
extern const PlumbPart plumb_part_traces;       /* PlumbTraces, computed */
extern const PlumbPart plumb_part_causes;       /* PlumbCauses, computed */
extern const PlumbPart plumb_part_job_times;    /* PlumbJobTimes, computed */

/* For any part whose value is a PlumbLogs. */
void plumb_logs_part_save (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive);
gpointer plumb_logs_part_load (JsonObject *object,
                               const PlumbArchive *archive,
                               const PlumbState *inputs,
                               GError **error);
