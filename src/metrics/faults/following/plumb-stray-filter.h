/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <math.h>

#include "metrics/faults/incidents/plumb-strays.h"

/* Keeps stray times out of a stream, where everything older than the newest row is ignored. Rows
 * after a jump in time are held until it shows whether the stream goes on from them. */
typedef struct
{
  double newest_seconds; /* Of the rows let through. */

  /* The ends of the latest jump that was believed. The stream may yet return to between them. */
  double jump_from_seconds, jump_to_seconds;

  PlumbSamples *held; /* May be NULL. */
  guint n_held_batches;
} PlumbStrayFilter;

#define PLUMB_STRAY_FILTER_INIT ((PlumbStrayFilter){ -INFINITY, -INFINITY, -INFINITY })

/* What became of a batch. */
typedef struct
{
  PlumbSamples *samples; /* Those to check now, or NULL. */
  PlumbStretch strays;   /* The rows that were set aside. */
  gboolean goes_back;    /* The samples replace those that a wrong clock had put after them. */
} PlumbFiltered;

PlumbFiltered plumb_stray_filter_pass (PlumbStrayFilter *self,
                                       const PlumbSamples *batch,
                                       double step_seconds);

/* Decides on the rows that are still held when the stream ends. */
PlumbFiltered plumb_stray_filter_finish (PlumbStrayFilter *self, double step_seconds);
void plumb_stray_filter_clear (PlumbStrayFilter *self);
