/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Replicas that are known to belong together, or a single one. */
typedef struct
{
  char *name;        /* Of their service. */
  guint name_length; /* Of a replica. */
  double first_seconds, last_seconds;
} PlumbTenure;

/* Renames the tenures that take over from each other to what their names begin with. @tenures holds
 * pointers; the two times are those of the whole data. */
void plumb_succession_join (const GPtrArray *tenures, double first_seconds, double last_seconds);

/* Whether some of these PlumbTenure have departed, and most did not last as long as the whole. */
gboolean plumb_succession_has_turnover (const GArray *tenures);

/* Cuts the last word off a service's name. Returns FALSE if it has only one. */
gboolean plumb_succession_shorten (char *name);
