/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/cluster/plumb-ledger.h"
#include "metrics/prepare/plumb-prepare-options.h"

/* When a log shows all of a cluster's jobs. */
typedef struct
{
  GArray *periods;     /* PlumbPeriod, in order. Empty if the log has too few times. */
  double stay_seconds; /* Nearly all work is done within this time of its submission. */
  gboolean is_open;    /* Jobs still run at the end, so their lengths are unknown. */
  gboolean is_short;   /* Jobs outlast the log, so some are missing even within the periods. */
} PlumbLogCover;

void plumb_log_cover_init (PlumbLogCover *self, const PlumbLedger *ledger);
void plumb_log_cover_clear (PlumbLogCover *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbLogCover, plumb_log_cover_clear)
