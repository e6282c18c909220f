/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "jobs/automata/plumb-model.h"
#include "jobs/automata/plumb-model-options.h"

/* Whose jobs they are. All zeros give a source that is known by its content. */
typedef struct
{
  const char *name; /* For the jobs whose logs were given no site. */
  gint64 revision;
} PlumbSourceName;

/* Learns from the examples, whole or cut off. Each site becomes a source, which keeps its traces as
 * its private part. @options and @name may be NULL. */
PlumbModel *plumb_model_learn (const PlumbTraces *traces,
                               const PlumbModelOptions *options,
                               const PlumbSourceName *name,
                               const PlumbMonitor *monitor,
                               GError **error);
