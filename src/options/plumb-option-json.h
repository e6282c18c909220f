/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-reader.h"
#include "io/plumb-json-writer.h"
#include "options/plumb-option-set.h"

/* Adds a member for each option to the object that is being written. An open one is null. */
void plumb_options_save (const PlumbOptionSet *set, gconstpointer values, PlumbJsonWriter *json);

/* Reads @object into @values, which hold the defaults, and checks each. An option that is missing
 * keeps its default, so files from before it existed still open. A member that is neither an option
 * nor one of @other_keys, which may be NULL, fails with PLUMB_ERROR_NEWER_VERSION, because ignoring
 * it would lose it at the next save.
 *
 * The set's own check is left to the caller: a choice such as an empty range of time gives no
 * result, but must not keep a project from opening. */
gboolean plumb_options_load (const PlumbOptionSet *set,
                             gpointer values,
                             JsonObject *object,
                             const char *const *other_keys,
                             GError **error);
