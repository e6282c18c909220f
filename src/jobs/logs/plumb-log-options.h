/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "options/plumb-option-set.h"

/* What the user says about one log. All may be zero. */
typedef struct
{
  char *site;
  char *gateway; /* For a gatekeeper log, which does not name its own host. */
  char *zone;
  char *encoding;
  char *columns; /* The titles of an event table's case, activity and time, with commas. */
  GStrv patterns;
  PlumbDateOrder date_order;
  PlumbEpochUnit epoch_unit;
  gint64 written_seconds; /* When the log was last written, for dates without a year; 0 is now. */
} PlumbLogOptions;

extern const PlumbOptionSet plumb_log_option_set;

/* A NULL @source gives the defaults. */
void plumb_log_options_copy (PlumbLogOptions *self, const PlumbLogOptions *source);
void plumb_log_options_clear (PlumbLogOptions *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbLogOptions, plumb_log_options_clear)
