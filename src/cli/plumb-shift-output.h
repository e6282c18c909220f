/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-writer.h"
#include "metrics/relations/plumb-network.h"
#include "project/notes/plumb-notes.h"

/* @notes has the names of metrics and shifts, and may be NULL. */

/* Prints a numbered paragraph for each shift. */
void plumb_shifts_print (const PlumbNetwork *network, const PlumbNotes *notes);

/* Prints a line for each PlumbShift that an incident left behind. */
void plumb_settled_shifts_print (const GArray *shifts,
                                 const PlumbTable *table,
                                 const PlumbNotes *notes);

/* Adds the member "shifts": those of @network, and then any that @settled holds. */
void plumb_shifts_write (const PlumbNetwork *network,
                         const GArray *settled,
                         const PlumbNotes *notes,
                         PlumbJsonWriter *json);
