/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-regroup-task.h"

#include <glib/gi18n.h>

#include "project/metrics/plumb-regrouping.h"
#include "ui/shell/plumb-shell.h"

/* On the project: the latest task, which supersedes any earlier one. */
#define LATEST_KEY "plumb-regroup-task"

typedef struct
{
  GtkWidget *window;
  PlumbState *start;
  PlumbPrepareOptions *options;
  char *label, *toast;
} Task;

static void
task_free (Task *self)
{
  g_object_unref (self->window);
  plumb_state_free (self->start);
  plumb_prepare_options_unref (self->options);
  g_free (self->label);
  g_free (self->toast);
  g_free (self);
}

static gpointer
regroup (gpointer data, const PlumbMonitor *monitor, GError **error)
{
  const Task *self = data;
  g_autoptr (PlumbState) state = plumb_state_copy (self->start);

  return plumb_state_regroup (state, plumb_part_value_ref (self->options), monitor, error)
             ? g_steal_pointer (&state)
             : NULL;
}

static gboolean
is_outdated (const Task *self, PlumbProject *project)
{
  for (const PlumbPart *const *part = plumb_regrouped_parts; *part != NULL; part++)
    if (plumb_project_get (project, *part) != plumb_state_get (self->start, *part))
      return TRUE;

  return FALSE;
}

static void
commit (const Task *self, PlumbProject *project, const PlumbState *state)
{
  plumb_project_begin_edits (project);
  for (const PlumbPart *const *part = plumb_regrouped_parts; *part != NULL; part++)
    if (plumb_state_get (state, *part) != plumb_state_get (self->start, *part))
      plumb_project_edit (project, self->label, *part,
                          plumb_part_value_ref (plumb_state_get (state, *part)));
  plumb_project_end_edits (project);

  if (self->toast != NULL)
    plumb_shell_toast_edit (self->window, "%s", self->toast);
}

/* The project's present options, with the rules of @task, which may be NULL. */
static PlumbPrepareOptions *
copy_options (PlumbProject *project, const Task *task)
{
  PlumbPrepareOptions *options =
      plumb_prepare_options_new (plumb_project_get (project, &plumb_part_prepare_options));

  if (task != NULL)
    {
      g_array_unref (options->service_rules);
      options->service_rules = plumb_service_rules_new (task->options->service_rules);
    }

  return options;
}

static void
on_regrouped (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PlumbProject *project = PLUMB_PROJECT (source);
  const Task *self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbState) state = plumb_project_run_finish (project, result, &error);

  if (g_object_get_data (source, LATEST_KEY) != self)
    return;

  g_object_set_data (source, LATEST_KEY, NULL);
  if (plumb_shell_get_project (self->window) != project)
    return;

  if (state == NULL)
    plumb_shell_show_error (self->window, _ ("Could Not Correct the Grouping"), error);
  else if (is_outdated (self, project))
    plumb_regroup_task_start (self->window, copy_options (project, self), self->label, self->toast);
  else
    commit (self, project, state);
}

PlumbPrepareOptions *
plumb_regroup_task_copy_options (PlumbProject *project)
{
  return copy_options (project, g_object_get_data (G_OBJECT (project), LATEST_KEY));
}

void
plumb_regroup_task_start (GtkWidget *widget,
                          PlumbPrepareOptions *options,
                          const char *label,
                          const char *toast)
{
  PlumbProject *project = plumb_shell_get_project (widget);
  Task *self;

  if (project == NULL)
    {
      plumb_prepare_options_unref (options);
      return;
    }

  self = g_new (Task, 1);
  *self = (Task){ g_object_ref (GTK_WIDGET (plumb_shell_find (widget))),
                  plumb_project_copy_state (project), options, g_strdup (label), g_strdup (toast) };
  g_object_set_data (G_OBJECT (project), LATEST_KEY, self);
  plumb_project_run_async (project, regroup, self, (GDestroyNotify) task_free,
                           (GDestroyNotify) plumb_state_free, on_regrouped, self);
}
