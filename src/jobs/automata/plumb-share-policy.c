/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/automata/plumb-share-policy.h"

#include <glib/gi18n.h>

#include "jobs/logs/plumb-path-options.h"
#include "options/plumb-option-types.h"

static const PlumbOption options[] = {
  {
      PLUMB_OPTION ("fields", fields, PlumbSharePolicy, fields),
      .open_value = PLUMB_FIELDS_SHAREABLE,
      .help = N_ (
          "What may be shared; by default organisation, gateway, queue, node-group and outcome"),
  },
  {
      PLUMB_OPTION ("min-jobs", count, PlumbSharePolicy, min_jobs),
      .initial = G_STRINGIFY (PLUMB_SHARE_MIN_JOBS),
      .min = 1,
      .max = G_MAXINT,
      .help = N_ ("Withhold paths of fewer jobs than this"),
  },
  {
      PLUMB_OPTION ("public-fields", fields, PlumbSharePolicy, public_fields),
      .help =
          N_ ("Share all names in these fields, even if they may stand for one person or machine"),
  },
  { NULL },
};

const PlumbOptionSet plumb_share_option_set = { options, sizeof (PlumbSharePolicy) };
