/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

/* Turns the manifest of one format into that of the next, in place. The manifest comes from a
 * file, so any member may be missing or of the wrong type. A step leaves such members alone, and
 * the part's loader then reports them. */
typedef void (*PlumbMigration) (JsonObject *manifest);

/* The steps of the project file in order, NULL-terminated. The first one starts from format 1. */
extern const PlumbMigration plumb_migrations[];

/* The format that @steps end with. */
guint plumb_migrations_get_format (const PlumbMigration *steps);

/* Takes @manifest from @format, which is at least 1, to the format that @steps end with. */
void plumb_migrations_apply (const PlumbMigration *steps, guint format, JsonObject *manifest);
