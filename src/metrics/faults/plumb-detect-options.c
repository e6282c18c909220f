/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/plumb-detect-options.h"

#include <glib/gi18n.h>

#include "options/plumb-option-types.h"

static const PlumbOption options[] = {
  {
      PLUMB_OPTION ("stall-after", count, PlumbDetectOptions, stall_seconds),
      .max = G_MAXINT,
      .help = N_ ("When following, report a stall after this long without samples"),
      .placeholder = N_ ("SECONDS"),
  },
  {
      PLUMB_OPTION ("state", path, PlumbDetectOptions, state_path),
      .help = N_ ("When following, keep the place and what was learnt in this file"),
  },
  {
      PLUMB_OPTION ("top", count, PlumbDetectOptions, n_suspects),
      .max = G_MAXINT,
      .help = N_ ("List this many suspects for each incident"),
  },
  {
      PLUMB_OPTION ("group-by", text, PlumbDetectOptions, group_label),
      .help = N_ ("Group the suspects by this label instead of the service"),
      .placeholder = N_ ("LABEL"),
  },
  { NULL },
};

const PlumbOptionSet plumb_detect_option_set = { options, sizeof (PlumbDetectOptions) };

void
plumb_detect_options_clear (PlumbDetectOptions *self)
{
  plumb_options_clear (&plumb_detect_option_set, self);
}
