/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

/* The rows from a metric's first value to its last. All are 0 if it has no values. */
typedef struct
{
  guint first;
  guint end;     /* The row after the last value. */
  guint resumed; /* The row after the last gap that outlasted the grace, or else the first. */
  guint longest_gap_rows;
} PlumbLifetime;

/* The grace: for how many rows a metric may be silent merely because scrapes were missed. */
guint plumb_lifetime_get_grace_rows (const PlumbTable *table);

PlumbLifetime plumb_lifetime_measure (const PlumbTable *table, guint metric);

/* Whether @metric fell silent so long before the end of the data that it is not expected back. */
gboolean plumb_lifetime_has_ended (const PlumbTable *table, guint metric);
