/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-symbol.h"
#include "options/plumb-option-set.h"

#define PLUMB_SHARE_MIN_JOBS 5

/* What may leave a site. */
typedef struct
{
  PlumbFields fields;
  guint min_jobs;            /* Paths that fewer jobs took are withheld. */
  PlumbFields public_fields; /* The site vouches for all of their names. */
} PlumbSharePolicy;

#define PLUMB_SHARE_POLICY_DEFAULT                                                                 \
  {                                                                                                \
    PLUMB_FIELDS_SHAREABLE, PLUMB_SHARE_MIN_JOBS                                                   \
  }

extern const PlumbOptionSet plumb_share_option_set;
