/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* What the names of a service's replicas have in common: "web" of "web3.example.org", and "api" of
 * "api-7c9d6b5f44-xk2qp". NULL for a name that has no such part, as an IP address has none.
 *
 * Sets @is_generated if the rest was made up by a scheduler, which will replace it one day. */
char *plumb_stem_find (const char *replica, gboolean *is_generated);

/* Whether a name with this stem is that of a part of a machine or of a statistic, as "eth0" and
 * "load15" are. */
gboolean plumb_stem_names_a_part (const char *stem);
