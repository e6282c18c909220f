/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-reader.h"
#include "io/plumb-json-writer.h"
#include "jobs/logs/plumb-traces.h"

/* A source's whole traces as members of the open object: paths, counts and rough waiting times, but
 * no job ids and no dates. */
void plumb_private_part_write (const PlumbTraces *traces, PlumbJsonWriter *json);
PlumbTraces *plumb_private_part_read (JsonObject *object, guint64 n_earlier_jobs, GError **error);

/* The limit is on all the private parts of a model together. */
#define PLUMB_PRIVATE_MAX_JOBS 50000000
gboolean plumb_private_part_check_size (guint64 n_jobs, GError **error);
