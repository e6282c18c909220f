/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model-learn.h"

/* The subset construction stops with PLUMB_ERROR_TOO_LARGE beyond this. */
#define PLUMB_MERGE_MAX_STATES 50000

typedef enum
{
  PLUMB_MERGE_CONGRUENT,     /* The models describe the same stages, for different jobs. */
  PLUMB_MERGE_COMPLEMENTARY, /* Each describes the stages after those of the one before it. */
} PlumbMergeKind;

extern const char *const plumb_merge_kind_names[];

/* A congruent merge takes the newest revision of each source once, and its result does not depend
 * on the order of @models. @options may be NULL. */
PlumbModel *plumb_model_merge (PlumbMergeKind kind,
                               const PlumbModel *const *models,
                               guint n_models,
                               const PlumbModelOptions *options,
                               const PlumbMonitor *monitor,
                               GError **error);

/* The model with all its jobs under one source of the given name, as a site publishes it. Where it
 * had several sources, their private parts are left out. */
PlumbModel *plumb_model_new_named (const PlumbModel *self, const PlumbSourceName *name);
