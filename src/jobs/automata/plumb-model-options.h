/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-code-length.h"
#include "options/plumb-option-set.h"

/* All zeros are the defaults. */
typedef struct
{
  PlumbModelScore score;
  gboolean all_pairs; /* Scores every blue state at each step, not only the most frequent. */
} PlumbModelOptions;

extern const PlumbOptionSet plumb_model_option_set;
