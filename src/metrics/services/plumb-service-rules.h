/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The user's correction of the grouping. */
typedef struct
{
  char *pattern; /* Of the name of a replica, or of its service, with * and ?. */
  char *service; /* NULL for each to stand alone. */
} PlumbServiceRule;

/* An array of PlumbServiceRule: a copy of @original, which may be NULL. */
GArray *plumb_service_rules_new (const GArray *original);

/* Puts the rule last, where it overrules the others. */
void plumb_service_rules_add (GArray *self, const char *pattern, const char *service);

/* Returns whether there was a rule with this pattern. */
gboolean plumb_service_rules_remove (GArray *self, const char *pattern);

/* Applies the rules in their order, each to the name that those before have left. Returns the last
 * that applied, or NULL. @replica and @address are as in PlumbIdentity, and may be NULL. */
const PlumbServiceRule *plumb_service_rules_apply (const GArray *self,
                                                   const char *service,
                                                   const char *replica,
                                                   const char *address);
