/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/plumb-state.h"
#include "project/plumb-workers.h"

typedef enum
{
  PLUMB_PART_READY,   /* Up to date, though perhaps empty. */
  PLUMB_PART_PENDING, /* Being computed, or waiting for that. */
  PLUMB_PART_FAILED,  /* It or one of its inputs failed, or was cancelled. */
} PlumbPartStatus;

/* The open document, for use from the main thread only.
 *
 * Signal:     changed::PART-NAME, when a part's value or status has changed.
 * Properties: path, modified, undo-label and redo-label (NULL when there is no such step),
 *             busy, activity (a phrase) and progress (0 to 1). */
#define PLUMB_TYPE_PROJECT (plumb_project_get_type ())
G_DECLARE_FINAL_TYPE (PlumbProject, plumb_project, PLUMB, PROJECT, GObject)

PlumbProject *plumb_project_new (void);

/* The latest value, owned by the project: for a pending result, the previous one. */
gpointer plumb_project_get (PlumbProject *self, const PlumbPart *part);
PlumbPartStatus plumb_project_get_status (PlumbProject *self, const PlumbPart *part);
const GError *plumb_project_get_error (PlumbProject *self, const PlumbPart *part);

/* The choices and the results that are up to date, for work in another thread. */
PlumbState *plumb_project_copy_state (PlumbProject *self);

/* Keeps a result up to date from now on. Views ask when they are first shown. */
void plumb_project_require (PlumbProject *self, const PlumbPart *part);

/* Cancel stops all computing and the tasks that run. Results stay failed until an input changes or
 * they are retried. */
void plumb_project_cancel (PlumbProject *self);
void plumb_project_retry (PlumbProject *self);

/* Each takes over the reference to @value. An edit is one undo step, named @label. A run of typed
 * edits to the same @field of a part makes one step. Fed data, as from a followed file, makes none.
 */
void plumb_project_edit (PlumbProject *self,
                         const char *label,
                         const PlumbPart *part,
                         gpointer value);
void plumb_project_edit_typed (PlumbProject *self,
                               const char *label,
                               const char *field,
                               const PlumbPart *part,
                               gpointer value);
void plumb_project_feed (PlumbProject *self, const PlumbPart *part, gpointer value);

/* Edits between these two make a single undo step, named by the first. */
void plumb_project_begin_edits (PlumbProject *self);
void plumb_project_end_edits (PlumbProject *self);

void plumb_project_undo (PlumbProject *self);
void plumb_project_redo (PlumbProject *self);
const char *plumb_project_get_undo_label (PlumbProject *self);
const char *plumb_project_get_redo_label (PlumbProject *self);

/* Runs other long work, such as an import or an export, in a thread and under the project's
 * progress and Cancel. @func returns a result for @free_result, or NULL with an error. */
void plumb_project_run_async (PlumbProject *self,
                              PlumbWorkFunc func,
                              gpointer data,
                              GDestroyNotify free_data,
                              GDestroyNotify free_result,
                              GAsyncReadyCallback callback,
                              gpointer user_data);
gpointer plumb_project_run_finish (PlumbProject *self, GAsyncResult *result, GError **error);

/* Loading replaces the whole content, and clears the undo history. */
void plumb_project_load_async (PlumbProject *self,
                               const char *path,
                               GAsyncReadyCallback callback,
                               gpointer user_data);
gboolean plumb_project_load_finish (PlumbProject *self, GAsyncResult *result, GError **error);

/* A @path is replaced whatever it holds. NULL stands for the project's own file, which is left
 * alone, with G_IO_ERROR_WRONG_ETAG, if another program has changed it. */
void plumb_project_save_async (PlumbProject *self,
                               const char *path,
                               GAsyncReadyCallback callback,
                               gpointer user_data);
gboolean plumb_project_save_finish (PlumbProject *self, GAsyncResult *result, GError **error);

/* The project's own file, and the version of it that the content derives from. Loading and saving
 * set both. */
void plumb_project_set_file (PlumbProject *self, const char *path, const PlumbFileTag *tag);
const PlumbFileTag *plumb_project_get_file_tag (PlumbProject *self);
const char *plumb_project_get_path (PlumbProject *self);
gboolean plumb_project_is_modified (PlumbProject *self);
gboolean plumb_project_is_busy (PlumbProject *self);
