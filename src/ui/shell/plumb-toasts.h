/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* Shows the plain @text in place of the toast that @overlay has now, so that toasts never queue.
 * With an @undo_action, which may be NULL, the toast has an Undo button.
 *
 * Every toast must be added through this function, since it avoids a crash in libadwaita 1.2. */
void plumb_toasts_show (AdwToastOverlay *overlay, const char *text, const char *undo_action);

/* Dismisses the toast if it has an Undo button. Call it when that would undo something else. */
void plumb_toasts_dismiss_undo (AdwToastOverlay *overlay);
