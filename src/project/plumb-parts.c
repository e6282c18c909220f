/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/capacity/plumb-capacity-parts.h"
#include "project/capacity/plumb-review-parts.h"
#include "project/cluster/plumb-cluster-parts.h"
#include "project/faults/plumb-fault-parts.h"
#include "project/flows/plumb-flow-parts.h"
#include "project/flows/plumb-flow-queries.h"
#include "project/logs/plumb-log-parts.h"
#include "project/metrics/plumb-period-edits-part.h"
#include "project/network/plumb-network-look.h"
#include "project/network/plumb-network-pins.h"
#include "project/notes/plumb-notes.h"
#include "project/plumb-metric-parts.h"
#include "project/prometheus/plumb-prometheus-part.h"
#include "project/sites/plumb-site-parts.h"

const PlumbPart *const plumb_parts[] = {
  &plumb_part_accepted,
  &plumb_part_backtest,
  &plumb_part_baseline_review,
  &plumb_part_causes,
  &plumb_part_job_times,
  &plumb_part_capacity_model,
  &plumb_part_capacity_planning,
  &plumb_part_capacity_setup,
  &plumb_part_checked_jobs,
  &plumb_part_checked_logs,
  &plumb_part_checked_samples,
  &plumb_part_chosen_symbol,
  &plumb_part_chosen_traces,
  &plumb_part_compared_model,
  &plumb_part_detection,
  &plumb_part_deviations,
  &plumb_part_flow_comparison,
  &plumb_part_flow_split,
  &plumb_part_frozen_plan,
  &plumb_part_global_model,
  &plumb_part_imported_models,
  &plumb_part_incident_notes,
  &plumb_part_job_replay,
  &plumb_part_jobs,
  &plumb_part_learn_options,
  &plumb_part_learnt_compared_model,
  &plumb_part_learnt_model,
  &plumb_part_learnt_network,
  &plumb_part_learnt_resubmitted_model,
  &plumb_part_ledger,
  &plumb_part_local_model,
  &plumb_part_logs,
  &plumb_part_merged_model,
  &plumb_part_model_edits,
  &plumb_part_model_options,
  &plumb_part_watch_options,
  &plumb_part_mutes,
  &plumb_part_network,
  &plumb_part_network_edits,
  &plumb_part_network_look,
  &plumb_part_network_pins,
  &plumb_part_notes,
  &plumb_part_own_site,
  &plumb_part_path_options,
  &plumb_part_period_edits,
  &plumb_part_plan_review,
  &plumb_part_prepare_options,
  &plumb_part_prometheus_check_query,
  &plumb_part_prometheus_query,
  &plumb_part_recipe,
  &plumb_part_resubmitted_model,
  &plumb_part_samples,
  &plumb_part_site_source,
  &plumb_part_sites,
  &plumb_part_suggestion,
  &plumb_part_table,
  &plumb_part_traces,
  &plumb_part_watch,
  NULL,
};
