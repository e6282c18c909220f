/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/causes/plumb-causes.h"

/* What users read about a cause of failures. */

/* "Node cn41", or "Node cn41 at north". */
char *plumb_party_describe (const PlumbParty *self);

/* "Same jobs: Account physics", "Without the jobs of the other causes", or NULL. */
char *plumb_cause_relate_to_others (const PlumbCause *self);

/* Whose failures its expected rate is taken from, as in "4% on other nodes". */
const char *plumb_cause_name_peers (const PlumbCause *self);

/* Such as "312 × Exit code 127", for the modes from @first on, and at most @max_count. */
char *plumb_cause_describe_modes (const PlumbCause *self, guint first, guint max_count);

/* "Drain the node", and where the failures were: "12 users · run time 3 s". */
const char *plumb_cause_get_advice (const PlumbCause *self);
char *plumb_cause_describe_spread (const PlumbCause *self);

/* "98%". It is not rounded to all or nothing. */
char *plumb_format_failure_rate (double rate);
