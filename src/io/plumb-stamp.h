/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_DAYS_FROM_1899_TO_1970 25569
#define PLUMB_DAYS_FROM_1904_TO_1970 24107

typedef enum
{
  PLUMB_DATE_ORDER_UNKNOWN,
  PLUMB_DATE_ORDER_DMY,
  PLUMB_DATE_ORDER_MDY,
  PLUMB_DATE_ORDER_YMD, /* Matters only where the year has two digits. */
} PlumbDateOrder;

/* What a time that is a bare number counts. */
typedef enum
{
  PLUMB_EPOCH_UNKNOWN,
  PLUMB_EPOCH_SECONDS,
  PLUMB_EPOCH_MILLISECONDS,
  PLUMB_EPOCH_MICROSECONDS,
  PLUMB_EPOCH_NANOSECONDS,
  PLUMB_EPOCH_DAYS, /* Since 1899-12-30 on the local clock, as spreadsheets count. */
} PlumbEpochUnit;

/* A time taken apart, before the file's conventions are applied. */
typedef struct
{
  gboolean is_number; /* If so, only @number is set. */
  double number;

  int date[3];          /* In the order written, unless that is settled: then year, month, day. */
  guint orders;         /* A bit for each PlumbDateOrder that the spelling allows. */
  gboolean is_settled;  /* By a year of four digits in front, or by a month's name. */
  double clock_seconds; /* Since midnight. */
  gboolean has_clock;
  gboolean has_seconds;
  gboolean has_zone;
  int offset_seconds;
} PlumbStamp;

gboolean plumb_stamp_scan (PlumbStamp *self, const char *text, gssize length);

/* Unix seconds; where the stamp has no zone, as if it were UTC. FALSE if there is no such date. */
gboolean plumb_stamp_get_seconds (const PlumbStamp *self, PlumbDateOrder order, double *seconds);

/* The unit in which @number is a time between 1990 and 2100, if there is one. */
PlumbEpochUnit plumb_stamp_guess_epoch_unit (double number);

/* The offset of an abbreviation such as CEST. FALSE for one that is unknown or has several. */
gboolean plumb_stamp_find_zone (const char *name, gsize length, int *offset_seconds);
