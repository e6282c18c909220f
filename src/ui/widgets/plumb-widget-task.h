/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* Work that a widget hands to a thread, and of which only the latest result matters: a layout, a
 * chart, a search. Unlike the project's work, it shows no progress. */
typedef struct
{
  /* Runs in the thread. Returns NULL only when cancelled. */
  gpointer (*work) (gconstpointer request, GCancellable *cancellable);

  /* Runs in the main thread, and takes over @result. */
  void (*finish) (gpointer owner, gpointer result, gconstpointer request);

  GDestroyNotify free_request;
  GDestroyNotify free_result;
} PlumbWidgetTask;

/* Takes over @request. @running is a field of @owner that is NULL except while a task is under
 * way; one that still is gets cancelled. @owner must cancel the task before it goes. */
void plumb_widget_task_start (const PlumbWidgetTask *self,
                              gpointer request,
                              gpointer owner,
                              GCancellable **running);
void plumb_widget_task_cancel (GCancellable **running);
