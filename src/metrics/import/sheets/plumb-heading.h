/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* What a column's heading says of its cells. */
typedef enum
{
  PLUMB_HEADING_OTHER,
  PLUMB_HEADING_TIME,
  PLUMB_HEADING_GROUP, /* The first part of a metric's name: a measurement. */
  PLUMB_HEADING_NAME,  /* A metric's name. */
  PLUMB_HEADING_LABEL, /* A host, a device or some id. */
  PLUMB_HEADING_INDEX, /* The number of a device, or else a metric of the same name. */
  PLUMB_HEADING_UNIT,
  PLUMB_HEADING_VALUE,
  PLUMB_HEADING_MARK,  /* Where it holds numbers, they say which rows are anomalies. */
  PLUMB_HEADING_TOTAL, /* In a row's first cell: it sums up the others. */
} PlumbHeading;

/* Letter case, punctuation and anything in brackets make no difference. */
PlumbHeading plumb_heading_classify (const char *heading);

/* Whether it mentions a time or date at all, as "start_time" does. */
gboolean plumb_heading_mentions_time (const char *heading);

/* The time zone that it names, as "Time (CET)" and "timestamp_utc" do, or NULL. */
char *plumb_heading_find_zone (const char *heading);
