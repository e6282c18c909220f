/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/faults/plumb-baseline-edits.h"
#include "project/notes/plumb-notes.h"

typedef enum
{
  PLUMB_ENTRY_RANGE,
  PLUMB_ENTRY_CUT,
  PLUMB_ENTRY_ACCEPTED,
  PLUMB_ENTRY_MUTE,
  PLUMB_ENTRY_RETIRED,
} PlumbEntryKind;

/* One thing that the user has changed about what is normal. */
typedef struct
{
  PlumbEntryKind kind;
  const char *title;
  char *detail;
  PlumbPeriod period; /* For the first three kinds. An open end is infinite. */
  GStrv metrics;      /* For a mute. */
} PlumbBaselineEntry;

extern const char *const plumb_entry_kind_names[];

/* PlumbBaselineEntry. All the invariants that are switched off make one entry. The details
 * call metrics as @notes does, which may be NULL. */
GArray *plumb_baseline_list_entries (const PlumbState *state, const PlumbNotes *notes);

/* The new value of *@part that takes @entry back. */
gpointer plumb_baseline_entry_revoke (const PlumbBaselineEntry *self,
                                      const PlumbState *state,
                                      const PlumbPart **part);
