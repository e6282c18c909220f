/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "options/plumb-option-set.h"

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

extern const PlumbOptionSet plumb_learn_option_set;
extern const char *const plumb_method_names[];
extern const char *const plumb_keep_names[];

const PlumbLearnOptions *plumb_learn_options_get_defaults (void);

/* A copy of @original to edit, or the defaults if it is NULL. */
PlumbLearnOptions *plumb_learn_options_new (const PlumbLearnOptions *original);
void plumb_learn_options_unref (PlumbLearnOptions *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbLearnOptions, plumb_learn_options_unref)
