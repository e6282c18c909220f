/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

typedef enum
{
  PLUMB_OPEN_APART,   /* In a new window, unless this one is empty. */
  PLUMB_OPEN_INTO,    /* Data joins this window's project. */
  PLUMB_OPEN_AT_ONCE, /* Like APART, but without reviewing the import. */
} PlumbOpenMode;

/* Shows one project. Views and dialogs know it only as a PlumbShell. */
#define PLUMB_TYPE_WINDOW (plumb_window_get_type ())
G_DECLARE_FINAL_TYPE (PlumbWindow, plumb_window, PLUMB, WINDOW, AdwApplicationWindow)

PlumbWindow *plumb_window_new (GtkApplication *application);

void plumb_window_show_view (PlumbWindow *self, const char *name);

/* @files is a list of GFile, of any kinds. */
void plumb_window_open_files (PlumbWindow *self, GListModel *files, PlumbOpenMode mode);

/* Asks what to do with the work that a crash left unsaved, if there is any. */
void plumb_window_offer_recovery (PlumbWindow *self);
