/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* Work on up to so many metrics fits into a frame or two. Done at once, it never shows a
 * provisional state. */
#define PLUMB_FEW_METRICS 512

/* Describes work that a widget runs in a thread, and of which only the latest result matters: a
 * layout, a chart, a search. Unlike the project's work, it shows no progress. */
typedef struct
{
  /* Runs in the thread. Returns NULL only when cancelled. */
  gpointer (*work) (gconstpointer request, GCancellable *cancellable);

  /* Runs in the main thread, and takes over @result. */
  void (*finish) (gpointer owner, gpointer result, gconstpointer request);

  GDestroyNotify free_request;
  GDestroyNotify free_result;
} PlumbWidgetTask;

/* Runs the task, and takes over @request. @running points to a field of @owner, which holds a
 * cancellable while the task runs and is NULL otherwise. An earlier task that still runs there is
 * cancelled. @owner must call plumb_widget_task_cancel() before it is destroyed. */
void plumb_widget_task_start (const PlumbWidgetTask *self,
                              gpointer request,
                              gpointer owner,
                              GCancellable **running);
void plumb_widget_task_cancel (GCancellable **running);

/* Frees @data, unless it is NULL, in a thread: the names of 50,000 metrics take 20 ms. That waits
 * until the main loop is idle, so that the widgets' own references go first. */
void plumb_widget_task_discard (gpointer data, GDestroyNotify free_data);
