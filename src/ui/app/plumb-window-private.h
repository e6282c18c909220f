/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/app/plumb-autosave.h"
#include "ui/app/plumb-window.h"
#include "ui/shell/plumb-selection.h"

struct _PlumbWindow
{
  AdwApplicationWindow parent_instance;

  PlumbProject *project;
  PlumbSelection *selection;

  /* What the project is called until it is saved; NULL for no name. */
  char *draft_name;
  gboolean holds_example;
  gboolean may_discard;

  PlumbAutosave *autosave;
  guint n_saves; /* Saves that are still running. */
  gboolean closes_after_saving;

  guint header_source;
  AdwMessageDialog *close_dialog;

  AdwViewSwitcherTitle *switcher;
  AdwViewSwitcherBar *switcher_bar;
  AdwToastOverlay *toast_overlay;
  AdwViewStack *views;
  GtkStack *pages;
  GtkWidget *activity;
  GtkWidget *document_box;
  GtkWidget *history_box;
  GtkWidget *modified_mark;
  GtkWidget *redo_button;
  GtkWidget *undo_button;
  GtkLabel *name_label;
};

gboolean plumb_window_is_empty (PlumbWindow *self);
gboolean plumb_window_has_unsaved_work (PlumbWindow *self);
char *plumb_window_dup_name (PlumbWindow *self);
void plumb_window_suggest_name (PlumbWindow *self, const char *name);

/* plumb-window-open.c */
void plumb_window_init_opening (PlumbWindow *self);

/* Returns this window if it is empty and is not loading anything, and otherwise a new one. */
PlumbWindow *plumb_window_get_empty (PlumbWindow *self);

/* Gives an empty window the data and choices of @state, with no undo step. */
void plumb_window_fill (PlumbWindow *self, const char *name, const PlumbState *state);

/* plumb-window-recover.c */
void plumb_window_init_recovery (PlumbWindow *self);
void plumb_window_update_autosave (PlumbWindow *self);

/* plumb-window-save.c */
void plumb_window_remember_file (PlumbWindow *self);
void plumb_window_init_saving (PlumbWindow *self);
void plumb_window_confirm_close (PlumbWindow *self);
