/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-log-reader.h"

#define PLUMB_PATTERN_PREVIEW_LINES 200

typedef struct
{
  char *text;
  char *job;   /* NULL for a line that gives no event, as are the others. */
  char *steps; /* Its symbols, with blanks between them. */
  gint64 time;
} PlumbPreviewLine;

/* The first lines of @input, as text. */
char *plumb_pattern_preview_get_sample (PlumbInput *input,
                                        const PlumbLogOptions *options,
                                        const PlumbMonitor *monitor,
                                        GError **error);

/* What the patterns of @options make of each line of @sample: an array of PlumbPreviewLine. The
 * lines are all there even if @error is set, so that the user can see what to match. */
GArray *plumb_pattern_preview (const char *name,
                               const char *sample,
                               const PlumbLogOptions *options,
                               const PlumbMonitor *monitor,
                               GError **error);
