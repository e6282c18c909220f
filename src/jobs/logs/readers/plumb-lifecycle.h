/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-slice.h"

/* Process mining logs one activity as several events, each with a transition of its lifecycle, such
 * as "start" and "complete". In a path, the activity is one step. */

/* Ordered by how well an event stands for its activity. */
typedef enum
{
  PLUMB_LIFECYCLE_CUSTOM, /* Not of the standard, and so part of the step's name. */
  PLUMB_LIFECYCLE_ABORT,  /* The same, as the activity did not complete. */
  PLUMB_LIFECYCLE_NONE,
  PLUMB_LIFECYCLE_PASSING, /* Such as being scheduled or suspended. */
  PLUMB_LIFECYCLE_START,
  PLUMB_LIFECYCLE_COMPLETE,
} PlumbLifecycle;

PlumbLifecycle plumb_lifecycle_parse (PlumbSlice transition);

/* The step that an event makes, which may live in @buffer. It is empty for an event that makes
 * none, since the log has better ones: @best is the greatest lifecycle there. */
PlumbSlice plumb_lifecycle_get_step (PlumbSlice activity,
                                     PlumbSlice transition,
                                     PlumbLifecycle best,
                                     GString *buffer);
