/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* If @path is a project, tells the user which of their work in it is lost by learning it anew. */
void plumb_note_dropped_parts (const char *path);
