/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model.h"
#include "jobs/logs/plumb-paths.h"

/* The paths of @jobs as the model spells them: with its fields and open node groups, unless
 * @options names fields. Otherwise every job would leave a model that was learnt from others. */
PlumbTraces *plumb_model_make_traces (const PlumbModel *self,
                                      const PlumbJobs *jobs,
                                      const PlumbPathOptions *options,
                                      const PlumbMonitor *monitor,
                                      GError **error);
