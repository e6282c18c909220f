/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/plumb-history.h"
#include "project/plumb-project.h"

/* What the project knows of a part, beyond its settled value. */
typedef struct
{
  const PlumbPart *part;
  gpointer outdated_value; /* Shown until the new result is there. */
  GError *error;
  GCancellable *computation; /* A computation's result is used only if it is still this one. */
  gboolean required;
  gboolean needs_signal;
} PlumbSlot;

struct _PlumbProject
{
  GObject parent_instance;

  PlumbState *state;
  GPtrArray *slots;
  PlumbHistory *history;
  PlumbWorkers *workers;
  guint batch_depth; /* Computing and signals wait until a batch of changes is whole. */

  char *path;
  PlumbFileTag file_tag;
  guint64 saved_revision;
  guint64 n_feeds, saved_n_feeds;
  GQueue saves; /* GTask; the first one runs. */
};

void plumb_project_slot_free (PlumbSlot *slot);

/* Sets a part and outdates the results that depend on it. plumb_project_update() must follow. */
void plumb_project_put (PlumbProject *self, const PlumbPart *part, gpointer value);
void plumb_project_replace_state (PlumbProject *self, PlumbState *state);

/* Starts the computations that can start, and tells the views what has changed. */
void plumb_project_update (PlumbProject *self);
void plumb_project_notify_document (PlumbProject *self);
