/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/automata/plumb-model-options.h"

#include <glib/gi18n.h>

#include "options/plumb-option-types.h"

static const PlumbOption options[] = {
  {
      PLUMB_OPTION ("score", choice, PlumbModelOptions, score),
      .initial = "frequency",
      .choices = plumb_model_score_names,
      .help = N_ ("How to measure description length"),
  },
  {
      PLUMB_OPTION ("all-pairs", flag, PlumbModelOptions, all_pairs),
      .help = N_ ("Score every pair of states at each step, which is much slower"),
  },
  { NULL },
};

const PlumbOptionSet plumb_model_option_set = { options, sizeof (PlumbModelOptions) };
