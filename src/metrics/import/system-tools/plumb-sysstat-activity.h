/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-series-builder.h"
#include "metrics/import/system-tools/plumb-tool-lines.h"

/* The rows under one kind of header of sar or "sadf -d". Both name a metric alike:
 * host/CPU/all/%user where a column tells instances apart, and host/memory/kbcached where none
 * does. */
typedef struct _PlumbSysstatActivity PlumbSysstatActivity;

/* The columns are the fields of @header from @first on. */
PlumbSysstatActivity *plumb_sysstat_activity_new (const PlumbToolLines *header,
                                                  guint first,
                                                  GError **error);
void plumb_sysstat_activity_free (PlumbSysstatActivity *self);

gboolean plumb_sysstat_activity_read_row (PlumbSysstatActivity *self,
                                          const PlumbToolLines *row,
                                          guint first,
                                          const char *host,
                                          double seconds,
                                          PlumbSeriesBuilder *builder,
                                          GError **error);

/* Fails for a value that was rounded for people. Its k means 1024, and has nothing to do with the k
 * in the column's name. */
gboolean plumb_sysstat_check_unrounded (const PlumbToolLines *row,
                                        guint first,
                                        const GArray *series,
                                        GError **error);
