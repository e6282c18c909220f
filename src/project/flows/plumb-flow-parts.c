/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/flows/plumb-flow-parts.h"

#include <glib/gi18n.h>
#include <math.h>

#include "jobs/automata/plumb-model-paths.h"
#include "project/flows/plumb-imported-models.h"
#include "project/logs/plumb-log-parts.h"
#include "project/sites/plumb-site-parts.h"
#include "options/plumb-option-json.h"

#define INPUTS(...) ((const PlumbPart *const[]){ __VA_ARGS__, NULL })

static void
save_options (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  plumb_options_save (&plumb_model_option_set, value, json);
}

static gpointer
load_options (JsonObject *object,
              const PlumbArchive *archive,
              const PlumbState *inputs,
              GError **error)
{
  PlumbModelOptions options;

  plumb_options_init (&plumb_model_option_set, &options, NULL);

  return plumb_options_load (&plumb_model_option_set, &options, object, NULL, error)
             ? plumb_options_new (&plumb_model_option_set, &options)
             : NULL;
}

static void
save_imported (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  plumb_imported_models_write (value, json);
}

static gpointer
load_imported (JsonObject *object,
               const PlumbArchive *archive,
               const PlumbState *inputs,
               GError **error)
{
  return plumb_imported_models_read (object, error);
}

static void
save_edits (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  plumb_model_edits_write (value, json);
}

static gpointer
load_edits (JsonObject *object,
            const PlumbArchive *archive,
            const PlumbState *inputs,
            GError **error)
{
  return plumb_model_edits_read (object, error);
}

/* The time is the revision, so that the project's own logs replace an older export of them. */
static PlumbModel *
learn (const PlumbState *inputs,
       const PlumbTraces *traces,
       const PlumbMonitor *monitor,
       GError **error)
{
  PlumbSourceName name = { NULL, g_get_real_time () / G_USEC_PER_SEC };

  return plumb_model_learn (traces, plumb_state_get (inputs, &plumb_part_model_options), &name,
                            monitor, error);
}

static gpointer
compute_learnt (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbTraces *traces = plumb_state_get (inputs, &plumb_part_traces);

  return traces != NULL ? learn (inputs, traces, monitor, error) : NULL;
}

static gpointer
compute_learnt_resubmitted (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbTraces *traces = plumb_state_get (inputs, &plumb_part_traces);
  g_autoptr (GArray) jobs = traces != NULL ? plumb_traces_find_resubmitted (traces) : NULL;
  g_autoptr (PlumbTraces) resubmitted = NULL;

  if (jobs == NULL || jobs->len == 0)
    return NULL;

  resubmitted = plumb_traces_select (traces, PLUMB_FIELDS_ALL, jobs, monitor, error);
  return resubmitted != NULL ? learn (inputs, resubmitted, monitor, error) : NULL;
}

static const PlumbModel *
get_own_site_model (const PlumbState *inputs)
{
  return plumb_sites_get_own_model (plumb_state_get (inputs, &plumb_part_sites),
                                    plumb_state_get (inputs, &plumb_part_own_site));
}

/* The user's own site takes the place of the project's logs, which hold the same jobs. */
static gpointer
compute_merged (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbImportedModels *imported = plumb_state_get (inputs, &plumb_part_imported_models);
  const PlumbSites *sites = plumb_state_get (inputs, &plumb_part_sites);
  const PlumbModel *own = get_own_site_model (inputs) == NULL
                              ? plumb_state_get (inputs, &plumb_part_learnt_model)
                              : NULL;
  g_autoptr (PlumbImportedModels) with_sites = NULL;

  if (sites != NULL && sites->global != NULL)
    with_sites = plumb_imported_models_add (imported, "", PLUMB_MERGE_CONGRUENT, sites->global);
  if (with_sites != NULL)
    imported = with_sites;
  if (imported == NULL || imported->items->len == 0)
    return NULL;

  return plumb_imported_models_merge (
      imported, own, plumb_state_get (inputs, &plumb_part_model_options), monitor, error);
}

static PlumbModel *
apply_edits (const PlumbState *inputs,
             const PlumbModel *model,
             const PlumbMonitor *monitor,
             GError **error)
{
  return model != NULL ? plumb_model_edits_apply (plumb_state_get (inputs, &plumb_part_model_edits),
                                                  model, monitor, error)
                       : NULL;
}

static gpointer
compute_local (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbModel *live = get_own_site_model (inputs);

  return apply_edits (inputs,
                      live != NULL ? live : plumb_state_get (inputs, &plumb_part_learnt_model),
                      monitor, error);
}

static gpointer
compute_resubmitted (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  return apply_edits (inputs, plumb_state_get (inputs, &plumb_part_learnt_resubmitted_model),
                      monitor, error);
}

static gpointer
compute_global (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  return apply_edits (inputs, plumb_state_get (inputs, &plumb_part_merged_model), monitor, error);
}

static gpointer
compute_checked_jobs (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbLogs *logs = plumb_state_get (inputs, &plumb_part_checked_logs);

  return plumb_logs_get_length (logs) > 0 ? plumb_logs_read_jobs (logs, monitor, error) : NULL;
}

static gpointer
compute_deviations (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbJobs *jobs = plumb_state_get (inputs, &plumb_part_checked_jobs);
  const PlumbModel *model = plumb_state_get (inputs, &plumb_part_local_model);
  g_autoptr (PlumbPathOptions) options =
      plumb_path_options_copy (plumb_state_get (inputs, &plumb_part_path_options));
  g_autoptr (PlumbTraces) traces = NULL;

  if (model == NULL)
    model = plumb_state_get (inputs, &plumb_part_global_model);
  if (model == NULL || jobs == NULL)
    return NULL;

  /* The time range of the model's own logs would hide new jobs. */
  options->from_seconds = -INFINITY;
  options->to_seconds = INFINITY;

  traces = plumb_model_make_traces (model, jobs, options, monitor, error);
  return traces != NULL ? plumb_model_check (model, traces, monitor, error) : NULL;
}

const PlumbPart plumb_part_model_options = {
  .name = "model-options",
  .unref = g_atomic_rc_box_release,
  .save = save_options,
  .load = load_options,
};

const PlumbPart plumb_part_imported_models = {
  .name = "imported-models",
  .unref = (GDestroyNotify) plumb_imported_models_unref,
  .save = save_imported,
  .load = load_imported,
};

const PlumbPart plumb_part_model_edits = {
  .name = "model-edits",
  .unref = (GDestroyNotify) plumb_model_edits_unref,
  .save = save_edits,
  .load = load_edits,
};

const PlumbPart plumb_part_checked_logs = {
  .name = "checked-logs",
  .unref = (GDestroyNotify) plumb_logs_unref,
  .save = plumb_logs_part_save,
  .load = plumb_logs_part_load,
};

const PlumbPart plumb_part_learnt_model = {
  .name = "learnt-model",
  .unref = (GDestroyNotify) plumb_model_unref,
  .inputs = INPUTS (&plumb_part_traces, &plumb_part_model_options),
  .compute = compute_learnt,
};

const PlumbPart plumb_part_learnt_resubmitted_model = {
  .name = "learnt-resubmitted-model",
  .unref = (GDestroyNotify) plumb_model_unref,
  .inputs = INPUTS (&plumb_part_traces, &plumb_part_model_options),
  .compute = compute_learnt_resubmitted,
};

const PlumbPart plumb_part_merged_model = {
  .name = "merged-model",
  .unref = (GDestroyNotify) plumb_model_unref,
  .inputs = INPUTS (&plumb_part_learnt_model,
                    &plumb_part_imported_models,
                    &plumb_part_model_options,
                    &plumb_part_sites,
                    &plumb_part_own_site),
  .compute = compute_merged,
};

const PlumbPart plumb_part_local_model = {
  .name = "local-model",
  .unref = (GDestroyNotify) plumb_model_unref,
  .inputs = INPUTS (&plumb_part_learnt_model,
                    &plumb_part_model_edits,
                    &plumb_part_sites,
                    &plumb_part_own_site),
  .compute = compute_local,
};

const PlumbPart plumb_part_resubmitted_model = {
  .name = "resubmitted-model",
  .unref = (GDestroyNotify) plumb_model_unref,
  .inputs = INPUTS (&plumb_part_learnt_resubmitted_model, &plumb_part_model_edits),
  .compute = compute_resubmitted,
};

const PlumbPart plumb_part_global_model = {
  .name = "global-model",
  .unref = (GDestroyNotify) plumb_model_unref,
  .inputs = INPUTS (&plumb_part_merged_model, &plumb_part_model_edits),
  .compute = compute_global,
};

const PlumbPart plumb_part_checked_jobs = {
  .name = "checked-jobs",
  .unref = (GDestroyNotify) plumb_jobs_unref,
  .inputs = INPUTS (&plumb_part_checked_logs),
  .compute = compute_checked_jobs,
};

const PlumbPart plumb_part_deviations = {
  .name = "deviations",
  .unref = (GDestroyNotify) plumb_check_unref,
  .inputs = INPUTS (&plumb_part_checked_jobs,
                    &plumb_part_path_options,
                    &plumb_part_local_model,
                    &plumb_part_global_model),
  .compute = compute_deviations,
};

void
plumb_flows_set_options (PlumbProject *project, const PlumbModelOptions *options)
{
  plumb_project_edit (project, _ ("Change How Flows Are Learnt"), &plumb_part_model_options,
                      plumb_options_new (&plumb_model_option_set, options));
}
