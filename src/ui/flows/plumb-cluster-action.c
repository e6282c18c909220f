/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/flows/plumb-cluster-action.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "project/capacity/plumb-capacity-parts.h"
#include "project/cluster/plumb-cluster-import.h"
#include "project/cluster/plumb-cluster-parts.h"
#include "project/cluster/plumb-job-ledger.h"
#include "project/logs/plumb-log-parts.h"
#include "project/metrics/plumb-update.h"
#include "project/plumb-metric-parts.h"
#include "ui/shell/plumb-shell.h"

typedef struct
{
  PlumbImported imported;
  PlumbSamples *base; /* What the metrics were added to, or NULL. */
  gboolean is_apart;  /* They do not go with the project's other metrics. */
} Outcome;

static void
outcome_free (Outcome *self)
{
  plumb_imported_clear (&self->imported);
  g_clear_pointer (&self->base, plumb_samples_unref);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Outcome, outcome_free)

static gpointer
measure (gpointer state, const PlumbMonitor *monitor, GError **error)
{
  const PlumbImported base = { plumb_state_get (state, &plumb_part_samples),
                               plumb_state_get (state, &plumb_part_ledger) };
  const char *zone_name =
      plumb_logs_get (plumb_state_get (state, &plumb_part_logs), 0)->options.zone;
  g_autoptr (GTimeZone) zone = zone_name != NULL ? plumb_time_zone_parse (zone_name, NULL) : NULL;
  g_autoptr (Outcome) outcome = g_new0 (Outcome, 1);
  const PlumbJobs *jobs = plumb_state_get (state, &plumb_part_jobs);
  g_autoptr (GError) failure = NULL;

  if (plumb_cluster_import_jobs (&outcome->imported, &base, jobs, zone, monitor, &failure))
    {
      outcome->base = plumb_part_value_ref (base.samples);
      return g_steal_pointer (&outcome);
    }

  if (base.samples == NULL || !g_error_matches (failure, PLUMB_ERROR, PLUMB_ERROR_INVALID))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }

  plumb_imported_clear (&outcome->imported);
  outcome->is_apart = TRUE;

  return plumb_cluster_import_jobs (&outcome->imported, &(PlumbImported){ 0 }, jobs, zone, monitor,
                                    error)
             ? g_steal_pointer (&outcome)
             : NULL;
}

static gboolean
has_series (const PlumbSamples *samples, const char *name)
{
  for (guint i = 0; i < samples->series->len; i++)
    if (g_str_equal (plumb_samples_get (samples, i)->name, name))
      return TRUE;

  return FALSE;
}

static void
apply (GtkWidget *parent, PlumbProject *project, Outcome *outcome)
{
  const char *label = _ ("Plan the Cluster’s Capacity");
  const char *submitted = plumb_cluster_metric_names[PLUMB_CLUSTER_SUBMITTED];
  PlumbSamples *samples = g_steal_pointer (&outcome->imported.samples);
  PlumbSetup *setup = plumb_setup_new (plumb_project_get (project, &plumb_part_capacity_setup));
  PlumbPrepareOptions *options = plumb_update_options (
      plumb_project_get (project, &plumb_part_prepare_options), outcome->base, samples);
  const guint n_metrics = samples->series->len;

  if (has_series (samples, submitted))
    plumb_setup_add_workload (setup, submitted);

  plumb_project_begin_edits (project);
  plumb_project_edit (project, label, &plumb_part_samples, samples);
  plumb_project_edit (project, label, &plumb_part_ledger,
                      g_steal_pointer (&outcome->imported.ledger));
  plumb_project_edit (project, label, &plumb_part_prepare_options, options);
  plumb_project_edit (project, label, &plumb_part_capacity_setup, setup);
  plumb_project_end_edits (project);

  plumb_shell_show_view (parent, "capacity");
  if (outcome->is_apart)
    plumb_shell_toast (
        parent, _ ("The other metrics are of another time, so the cluster has its own project"));
  else
    plumb_shell_toast_edit (
        parent,
        ngettext ("The project now has %u metric", "The project now has %u metrics", n_metrics),
        n_metrics);
}

static void
apply_apart (GtkWidget *parent, PlumbProject *project, Outcome *outcome)
{
  g_autoptr (PlumbState) state = plumb_state_new ();
  GtkWidget *window;

  plumb_state_take (state, &plumb_part_logs,
                    plumb_part_value_ref (plumb_project_get (project, &plumb_part_logs)));
  window = plumb_shell_open_apart (parent, _ ("Cluster"), state);
  if (window != NULL)
    apply (window, plumb_shell_get_project (window), outcome);
}

static void
on_measured (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PlumbProject *project = PLUMB_PROJECT (source);
  g_autoptr (GtkWidget) parent = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (Outcome) outcome = plumb_project_run_finish (project, result, &error);

  if (outcome == NULL)
    plumb_shell_show_error (parent, _ ("Could Not Add the Cluster’s Metrics"), error);
  else if (outcome->is_apart)
    apply_apart (parent, project, outcome);
  else if (outcome->base == plumb_project_get (project, &plumb_part_samples))
    apply (parent, project, outcome);
  else if (plumb_cluster_action_is_possible (project))
    plumb_cluster_action_run (parent, project);
}

gboolean
plumb_cluster_action_is_possible (PlumbProject *project)
{
  const PlumbJobs *jobs = plumb_project_get (project, &plumb_part_jobs);

  return plumb_project_get_status (project, &plumb_part_jobs) == PLUMB_PART_READY && jobs != NULL
         && plumb_jobs_have_starts (jobs);
}

void
plumb_cluster_action_run (GtkWidget *parent, PlumbProject *project)
{
  plumb_project_run_async (project, measure, plumb_project_copy_state (project),
                           (GDestroyNotify) plumb_state_free, (GDestroyNotify) outcome_free,
                           on_measured, g_object_ref (parent));
}
