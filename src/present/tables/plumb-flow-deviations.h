/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model-check.h"

/* The checked jobs that leave a model at one state in one way. */
typedef struct
{
  guint32 state;
  const char *symbol; /* NULL for jobs that end there, too early. Owned by the check. */
  guint32 n_jobs;
} PlumbDeviation;

/* The PlumbDeviations of @check, the commonest first. */
GArray *plumb_deviations_find (const PlumbCheck *check);

/* The numbers of its jobs among the checked traces, as guint32. */
GArray *plumb_deviation_find_jobs (const PlumbDeviation *self, const PlumbCheck *check);

/* What happened, such as "Queue long" or "Ends early". */
char *plumb_deviation_describe (const PlumbDeviation *self);
