/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "options/plumb-option-set.h"

typedef struct
{
  double false_incidents; /* About how many to accept in a month. */
} PlumbWatchOptions;

extern const PlumbOptionSet plumb_watch_option_set;

/* A copy of @original to edit, or the defaults if it is NULL. */
PlumbWatchOptions *plumb_watch_options_new (const PlumbWatchOptions *original);
void plumb_watch_options_unref (PlumbWatchOptions *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbWatchOptions, plumb_watch_options_unref)
