/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/scoring/plumb-watch-options.h"

#include <glib/gi18n.h>

#include "options/plumb-option-types.h"

static const PlumbOption options[] = {
  {
      PLUMB_OPTION ("false-incidents", number, PlumbWatchOptions, false_incidents),
      .initial = "5",
      .min = 0.1,
      .max = 100,
      .help = N_ ("Accept about this many false incidents a month; more finds smaller faults"),
      .label = N_ ("False Incidents a Month"),
      .subtitle = N_ ("The more you accept, the smaller the faults that are found"),
  },
  { NULL },
};

const PlumbOptionSet plumb_watch_option_set = { options, sizeof (PlumbWatchOptions) };

PlumbWatchOptions *
plumb_watch_options_new (const PlumbWatchOptions *original)
{
  return plumb_options_new (&plumb_watch_option_set, original);
}

void
plumb_watch_options_unref (PlumbWatchOptions *self)
{
  g_atomic_rc_box_release (self);
}
