/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/prometheus/plumb-prometheus-actions.h"

#include <glib/gi18n.h>

#include "metrics/import/prometheus/plumb-prometheus-client.h"
#include "project/prometheus/plumb-prometheus-part.h"
#include "ui/prometheus/plumb-prometheus-dialog.h"
#include "ui/prometheus/plumb-prometheus-outcome.h"
#include "ui/shell/plumb-shell.h"

/* A project that only checks against Prometheus refreshes what it checks. */
static PlumbPrometheusJob *
new_refresh (PlumbProject *project)
{
  const PlumbPrometheusQuery *query = plumb_project_get (project, &plumb_part_prometheus_query);

  if (query != NULL)
    return plumb_prometheus_job_new (project, PLUMB_PROMETHEUS_LEARN, query, NULL);

  return plumb_prometheus_job_new (project, PLUMB_PROMETHEUS_CHECK,
                                   plumb_project_get (project, &plumb_part_prometheus_check_query),
                                   NULL);
}

static gpointer
run_refresh (gpointer job, const PlumbMonitor *monitor, GError **error)
{
  return plumb_prometheus_job_run (job, monitor, error) ? plumb_prometheus_job_ref (job) : NULL;
}

static void
on_refreshed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) window = user_data;
  g_autoptr (GError) error = NULL;
  PlumbProject *project = PLUMB_PROJECT (source);
  g_autoptr (PlumbPrometheusJob) job = plumb_project_run_finish (project, result, &error);

  if (plumb_shell_get_project (window) == NULL)
    return;

  if (job != NULL)
    plumb_prometheus_outcome_show (window, job);
  else if (g_error_matches (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_DENIED))
    plumb_prometheus_dialog_present (
        window,
        plumb_project_get (project, &plumb_part_prometheus_query) != NULL ? PLUMB_PROMETHEUS_LEARN
                                                                          : PLUMB_PROMETHEUS_CHECK,
        error);
  else
    plumb_shell_show_error (window, _ ("Could Not Refresh"), error);
}

static void
on_refresh (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  PlumbProject *project = plumb_shell_get_project (window);

  plumb_project_run_async (
      project, run_refresh, new_refresh (project), (GDestroyNotify) plumb_prometheus_job_unref,
      (GDestroyNotify) plumb_prometheus_job_unref, on_refreshed, g_object_ref (window));
}

static void
on_fetch (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  plumb_prometheus_dialog_present (window, PLUMB_PROMETHEUS_LEARN, NULL);
}

static void
on_follow (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  plumb_prometheus_dialog_present (window, PLUMB_PROMETHEUS_FOLLOW, NULL);
}

static void
update_refresh (PlumbProject *project, GSimpleAction *refresh)
{
  g_simple_action_set_enabled (
      refresh, plumb_project_get (project, &plumb_part_prometheus_query) != NULL
                   || plumb_project_get (project, &plumb_part_prometheus_check_query) != NULL);
}

void
plumb_prometheus_actions_install (GtkApplicationWindow *window, PlumbProject *project)
{
  static const GActionEntry entries[] = {
    { "prometheus-fetch", on_fetch },
    { "prometheus-follow", on_follow },
    { "prometheus-refresh", on_refresh },
  };
  GAction *refresh;

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  refresh = g_action_map_lookup_action (G_ACTION_MAP (window), "prometheus-refresh");
  g_signal_connect_object (project, "changed::prometheus-query", G_CALLBACK (update_refresh),
                           refresh, 0);
  g_signal_connect_object (project, "changed::prometheus-check-query", G_CALLBACK (update_refresh),
                           refresh, 0);
  update_refresh (project, G_SIMPLE_ACTION (refresh));
}
