/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model.h"

/* How much of one model another one accepts. */
typedef struct
{
  double share;  /* Of new jobs that behave as the first model's counts say. */
  GStrv example; /* A shortest path that only the first accepts, or NULL if there is none. */
} PlumbModelCoverage;

gboolean plumb_model_find_coverage (const PlumbModel *self,
                                    const PlumbModel *other,
                                    PlumbModelCoverage *coverage,
                                    GError **error);
void plumb_model_coverage_clear (PlumbModelCoverage *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbModelCoverage, plumb_model_coverage_clear)
