/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/plumb-project.h"

/* What is kept with the copy. */
typedef enum
{
  PLUMB_AUTOSAVE_NAME,     /* What the project is called. */
  PLUMB_AUTOSAVE_FILE,     /* Where it was last read or saved, */
  PLUMB_AUTOSAVE_FILE_TAG, /* and that file's entity tag at the time. */
  PLUMB_AUTOSAVE_N_NOTES
} PlumbAutosaveNote;

/* A private copy of one project's unsaved work, which outlasts a crash.
 *
 * Signal: failed (const char *cause), when the copy could not be written. */
#define PLUMB_TYPE_AUTOSAVE (plumb_autosave_get_type ())
G_DECLARE_FINAL_TYPE (PlumbAutosave, plumb_autosave, PLUMB, AUTOSAVE, GObject)

PlumbAutosave *plumb_autosave_new (void);

/* Takes over one copy that no running program holds; NULL if there is none. */
PlumbAutosave *plumb_autosave_claim_orphan (void);

/* Brings the copy up to date soon. */
void plumb_autosave_schedule (PlumbAutosave *self,
                              PlumbProject *project,
                              const char *const notes[PLUMB_AUTOSAVE_N_NOTES]);

/* Removes the copy, now that the work is saved or given up. */
void plumb_autosave_discard (PlumbAutosave *self);

/* Empty if it does not apply. */
const char *plumb_autosave_get_note (PlumbAutosave *self, PlumbAutosaveNote note);
const char *plumb_autosave_get_path (PlumbAutosave *self);
