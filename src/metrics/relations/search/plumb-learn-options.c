/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/search/plumb-learn-options.h"

#include <glib/gi18n.h>

#include "metrics/relations/plumb-network.h"
#include "options/plumb-option-types.h"

const char *const plumb_method_names[] = { "auto", "mrlr", "lar", NULL };
const char *const plumb_keep_names[] = { "best", "all", NULL };

static const PlumbOption options[] = {
  {
      PLUMB_OPTION ("threshold", number, PlumbLearnOptions, threshold),
      .initial = "0.9",
      .min = 0.1,
      .max = 0.9999,
      .help = N_ ("The fitness that an invariant must exceed"),
      .label = N_ ("Least Fitness"),
      .subtitle = N_ ("In percent. Lower finds more invariants, and looser ones."),
      .is_percentage = TRUE,
  },
  {
      PLUMB_OPTION ("max-inputs", count, PlumbLearnOptions, max_inputs),
      .initial = "4",
      .min = 1,
      .max = PLUMB_MAX_INPUTS,
      .help = N_ ("The most inputs of an overlay"),
      .label = N_ ("Most Inputs"),
      .subtitle = N_ ("How many metrics may together predict another"),
  },
  {
      PLUMB_OPTION ("lag", count, PlumbLearnOptions, max_lag),
      .initial = "0",
      .max = PLUMB_MAX_LAG,
      .help = N_ ("The longest delay of an input, in rows"),
      .label = N_ ("Longest Delay"),
      .subtitle = N_ ("How many rows one metric may lag behind another"),
  },
  {
      PLUMB_OPTION ("method", choice, PlumbLearnOptions, method),
      .initial = "auto",
      .choices = plumb_method_names,
      .choice_labels = PLUMB_STRINGS (N_ ("Automatic"), N_ ("mRLR"), N_ ("LAR")),
      .help = N_ ("How overlays are searched for"),
      .label = N_ ("Method"),
      .subtitle = N_ ("Automatic verifies what it finds; the others run as published"),
      .section = "search",
  },
  {
      PLUMB_OPTION ("runs", count, PlumbLearnOptions, runs),
      .initial = "10",
      .min = 1,
      .max = 100,
      .help = N_ ("How often the search restarts for each metric"),
      .label = N_ ("Restarts"),
      .subtitle = N_ ("How often the search for a metric’s inputs starts afresh"),
      .section = "search",
  },
  {
      PLUMB_OPTION ("keep", choice, PlumbLearnOptions, keep),
      .initial = "best",
      .choices = plumb_keep_names,
      .choice_labels = PLUMB_STRINGS (N_ ("The Best"), N_ ("All")),
      .help = N_ ("Which overlays of each metric to keep"),
      .label = N_ ("Which to Keep"),
      .subtitle = N_ ("Of the invariants found for each metric"),
      .section = "search",
  },
  { NULL },
};

const PlumbOptionSet plumb_learn_option_set = { options, sizeof (PlumbLearnOptions) };

const PlumbLearnOptions *
plumb_learn_options_get_defaults (void)
{
  static PlumbLearnOptions defaults;
  static gsize is_ready;

  if (g_once_init_enter (&is_ready))
    {
      plumb_options_init (&plumb_learn_option_set, &defaults, NULL);
      g_once_init_leave (&is_ready, TRUE);
    }

  return &defaults;
}

PlumbLearnOptions *
plumb_learn_options_new (const PlumbLearnOptions *original)
{
  return plumb_options_new (&plumb_learn_option_set, original);
}

static void
clear_options (gpointer self)
{
  plumb_options_clear (&plumb_learn_option_set, self);
}

void
plumb_learn_options_unref (PlumbLearnOptions *self)
{
  g_atomic_rc_box_release_full (self, clear_options);
}
