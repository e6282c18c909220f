/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model-check.h"
#include "jobs/automata/plumb-model-edits.h"
#include "jobs/automata/plumb-model-merge.h"
#include "project/plumb-project.h"

/* The user's choices and data. */
extern const PlumbPart plumb_part_model_options;   /* PlumbModelOptions */
extern const PlumbPart plumb_part_imported_models; /* PlumbImportedModels */
extern const PlumbPart plumb_part_model_edits;     /* PlumbModelEdits, for all three overviews. */

/* Computed, and each a PlumbModel: from the project's logs, from their resubmitted jobs, and the
 * first with the imported models. */
extern const PlumbPart plumb_part_learnt_model;
extern const PlumbPart plumb_part_learnt_resubmitted_model;
extern const PlumbPart plumb_part_merged_model;

/* The overviews, each a PlumbModel with the edits applied: all traffic of the project's logs, the
 * resubmitted jobs (NULL if there are none), and across sites (NULL without imported models or
 * connected sites). While connected, the first is the model of the user's own site, if they chose
 * one. */
extern const PlumbPart plumb_part_local_model;
extern const PlumbPart plumb_part_resubmitted_model;
extern const PlumbPart plumb_part_global_model;

/* Logs to check, of the same type as plumb_part_logs, and their PlumbCheck against the local model
 * or, in a project without logs, the global one. */
extern const PlumbPart plumb_part_checked_logs;
extern const PlumbPart plumb_part_checked_jobs; /* PlumbJobs, on the way. */
extern const PlumbPart plumb_part_deviations;

/* Makes an undoable change to how models are learnt. */
void plumb_flows_set_options (PlumbProject *project, const PlumbModelOptions *options);
