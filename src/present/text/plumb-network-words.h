/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-service-links.h"

/* @owner is as plumb_table_get_owner() gives it. */
const char *plumb_name_owner (const PlumbTable *table, guint owner);

/* The owner of that @name, which may be NULL, or else PLUMB_NO_SERVICE. */
guint plumb_find_owner (const PlumbTable *table, const char *name);

/* Such as "3 replicas · 12 invariants". */
char *plumb_describe_owner (const PlumbServiceLinks *links, guint owner);

/* Such as "app and redis". */
char *plumb_name_link (const PlumbServiceLinks *links, guint link);

/* A line that says how much shows a link. */
char *plumb_describe_link (const PlumbServiceLinks *links, guint link);

/* Says why little can be seen, if the load hardly varied. Otherwise NULL. @restates is from
 * plumb_network_find_restatements(). */
char *plumb_explain_few_invariants (const PlumbNetwork *network, const gboolean *restates);
