/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/services/plumb-metric-edits.h"
#include "metrics/services/plumb-service-rules.h"
#include "options/plumb-option-set.h"

typedef struct
{
  double from_seconds;
  double to_seconds;
} PlumbPeriod;

/* What the user has settled about preparing; the rest is chosen from the data. */
typedef struct
{
  double step_seconds;   /* 0 to choose. */
  double window_seconds; /* 0 to choose. */
  double from_seconds;   /* The range to learn from; infinite for no bound. */
  double to_seconds;
  GHashTable *kinds; /* Metric name to PlumbKind, where the user overrules. */
  GArray *cuts;      /* PlumbPeriod: outages and the like, whose rows are not learnt from. */
  PlumbMetricEdits *edits;
  GArray *service_rules; /* PlumbServiceRule */
} PlumbPrepareOptions;

/* It leaves out the kinds, the cuts and the rules, which are lists of edits. */
extern const PlumbOptionSet plumb_prepare_option_set;

/* A copy of @original to edit, or the defaults if it is NULL. */
PlumbPrepareOptions *plumb_prepare_options_new (const PlumbPrepareOptions *original);
void plumb_prepare_options_unref (PlumbPrepareOptions *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPrepareOptions, plumb_prepare_options_unref)
