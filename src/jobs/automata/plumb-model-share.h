/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model-learn.h"
#include "jobs/automata/plumb-share-policy.h"

/* Learns the model that other sites may see. It has no private part, and tells nothing of other
 * fields, of withheld jobs, or of names that are not among the @public_names, which may be NULL.
 * Where @policy is NULL, the default holds. */
PlumbModel *plumb_model_learn_shareable (const PlumbTraces *traces,
                                         GHashTable *public_names,
                                         const PlumbSharePolicy *policy,
                                         const PlumbModelOptions *options,
                                         const PlumbSourceName *name,
                                         const PlumbMonitor *monitor,
                                         GError **error);

/* The same from the private part of each source. Sources that are shareable already are passed on.
 */
PlumbModel *plumb_model_share (const PlumbModel *self,
                               const PlumbSharePolicy *policy,
                               const PlumbMonitor *monitor,
                               GError **error);

/* A line for people on the fields in which @self has withheld names, or NULL if it has none. */
char *plumb_model_describe_withheld_names (const PlumbModel *self);
