/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-jobs.h"

/* The shareable fields whose values a site or its users have chosen, unlike an outcome. */
#define PLUMB_FIELDS_NAMED (PLUMB_FIELDS_SHAREABLE & ~PLUMB_FIELD_BIT (PLUMB_FIELD_OUTCOME))

/* An empty set of symbols, which owns its strings. */
GHashTable *plumb_public_names_new (void);

/* Adds the symbols of PLUMB_FIELDS_NAMED that @jobs show to stand for neither one person nor one
 * machine. Every other symbol of those fields is private. */
void plumb_public_names_add (GHashTable *self, const PlumbJobs *jobs);

/* The @traces with "FIELD:(withheld)" in the place of each symbol of @fields that is not in
 * @self, which may be NULL. */
PlumbTraces *plumb_public_names_apply (GHashTable *self,
                                       const PlumbTraces *traces,
                                       PlumbFields fields,
                                       const PlumbMonitor *monitor,
                                       GError **error);

/* The fields in which the NULL-terminated @symbols have withheld names. */
PlumbFields plumb_symbols_get_withheld_fields (const char *const *symbols);
