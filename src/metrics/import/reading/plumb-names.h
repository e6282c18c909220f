/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A set of metric names in which no two are the same. */
typedef struct _PlumbNames PlumbNames;

PlumbNames *plumb_names_new (void);
void plumb_names_free (PlumbNames *self);

/* Takes @name and returns it or, if it has been claimed before, "name (2)", "name (3)" and so on.
 * The result is the caller's, and must outlive the set. */
char *plumb_names_claim (PlumbNames *self, char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbNames, plumb_names_free)
