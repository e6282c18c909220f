/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"
#include "project/notes/plumb-notes.h"

/* A shift's name is the annotation that begins at about its time. So one name, such as a release's,
 * serves all the metrics that shifted then, and stays if newer data moves their date a little. */

/* NULL if there is none. @notes may be NULL. */
const char *plumb_notes_get_shift_name (const PlumbNotes *notes,
                                        const PlumbTable *table,
                                        double seconds);

/* An empty @name takes it away. */
void plumb_notes_set_shift_name (PlumbNotes *notes,
                                 const PlumbTable *table,
                                 double seconds,
                                 const char *name);

/* For one of @network's shifts that is moved or dismissed: takes its name away, unless another
 * shift has it too. */
void plumb_notes_release_shift_name (PlumbNotes *notes,
                                     const PlumbNetwork *network,
                                     const PlumbShift *shift);
