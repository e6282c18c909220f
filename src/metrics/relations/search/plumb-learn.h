/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/relations/plumb-network.h"

#define PLUMB_MIN_THRESHOLD 0.1
#define PLUMB_MAX_THRESHOLD 0.9999
#define PLUMB_MAX_RUNS 100

/* Fewer cannot be divided into blocks to validate on. */
#define PLUMB_MIN_ROWS 10

typedef enum
{
  PLUMB_METHOD_AUTO,
  PLUMB_METHOD_MRLR,
  PLUMB_METHOD_LAR,
} PlumbMethod;

typedef enum
{
  PLUMB_KEEP_BEST,
  PLUMB_KEEP_ALL,
} PlumbKeep;

typedef struct
{
  double threshold; /* The fitness that an invariant must exceed: the paper's ξ. */
  guint max_inputs; /* u */
  guint runs;       /* m */
  guint max_lag;    /* d, in rows */
  PlumbKeep keep;
  PlumbMethod method;
} PlumbLearnOptions;

extern const PlumbLearnOptions plumb_learn_defaults;
extern const char *const plumb_method_names[];
extern const char *const plumb_keep_names[];

/* A copy of @original, or the defaults if it is NULL, for g_atomic_rc_box_release(). */
PlumbLearnOptions *plumb_learn_options_new (const PlumbLearnOptions *original);

/* Says which option is out of range, if one is. */
gboolean plumb_learn_options_check (const PlumbLearnOptions *self, GError **error);

/* Finds the pairwise and overlay invariants among the active metrics of @table. */
PlumbNetwork *plumb_learn (PlumbTable *table,
                           const PlumbLearnOptions *options,
                           const PlumbMonitor *monitor,
                           GError **error);
