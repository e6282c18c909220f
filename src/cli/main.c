/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/plumb-commands.h"

static const PlumbCommand commands[] = {
  { "learn", N_ ("FILE… -o PROJECT.plumb"), N_ ("Learn from metrics files or a scheduler’s log"),
    plumb_command_learn },
  { "update", N_ ("PROJECT FILE…"), N_ ("Add newer metrics to a project, and keep its edits"),
    plumb_command_update },
  { "table", N_ ("FILE…"), N_ ("Print the metrics as learning sees them"), plumb_command_table },
  { "show", N_ ("PROJECT"), N_ ("List a project’s invariants"), plumb_command_show },
  { "services", N_ ("PROJECT"), N_ ("List services and their replicas, or regroup them"),
    plumb_command_services },
  { "formulas", N_ ("PROJECT"), N_ ("List or change the formulas and the signs turned round"),
    plumb_command_formulas },
  { "shifts", N_ ("PROJECT"), N_ ("List or correct the lasting changes, such as a release’s cost"),
    plumb_command_shifts },
  { "refit", N_ ("PROJECT --metric NAME"), N_ ("Fit a relation to a chosen period"),
    plumb_command_refit },
  { "plan", N_ ("PROJECT"), N_ ("Estimate what a workload forecast needs"), plumb_command_plan },
  { "demand", N_ ("PROJECT"), N_ ("List the workloads’ forecasts, events and backtests"),
    plumb_command_demand },
  { "scenario", N_ ("PROJECT"), N_ ("List, save or remove a project’s capacity scenarios"),
    plumb_command_scenario },
  { "backtest", N_ ("PROJECT"), N_ ("Predict the busy rows from the quiet ones"),
    plumb_command_backtest },
  { "report", N_ ("PROJECT -o FILE"), N_ ("Write a capacity plan as PDF or HTML"), NULL },
  { "freeze", N_ ("PROJECT"), N_ ("Keep a plan as it is, to compare it with newer data"),
    plumb_command_freeze },
  { "review", N_ ("PROJECT"), N_ ("Hold the frozen plan’s forecast against what came"),
    plumb_command_review },
  { "detect", N_ ("PROJECT [FILE…]"), N_ ("Find faults in new metrics, or in the project’s own"),
    plumb_command_detect },
  { "changes", N_ ("PROJECT [FILE…]"), N_ ("Rank the metrics by how they changed in a period"),
    plumb_command_changes },
  { "incident", N_ ("PROJECT [FILE…]"), N_ ("Write up an incident as text, Markdown, HTML or PDF"),
    NULL },
  { "timeline", N_ ("PROJECT [FILE…] -o FILE"),
    N_ ("Draw the fault score or an incident’s evidence as SVG, PNG or PDF"), NULL },
  { "validate", N_ ("PROJECT FILE…"),
    N_ ("Retire the invariants that fail on further healthy data"), plumb_command_validate },
  { "baseline", N_ ("PROJECT [FILE…]"),
    N_ ("Change what counts as normal, mute, or note an incident"), plumb_command_baseline },
  { "chart", N_ ("PROJECT -o FILE"), N_ ("Draw a metric against its prediction as SVG, PNG or PDF"),
    NULL },
  { "network", N_ ("PROJECT -o FILE"),
    N_ ("Draw or export the network as SVG, PNG, PDF, DOT or GraphML"), NULL },
  { "fetch", N_ ("URL -o FILE"), N_ ("Fetch metrics from Prometheus"), NULL },
  { "dfa learn", N_ ("FILE… -o MODEL.json"), N_ ("Learn a model of the paths that jobs take"),
    plumb_command_dfa_learn },
  { "dfa merge", N_ ("MODEL.json… -o MODEL.json"), N_ ("Merge models"), plumb_command_dfa_merge },
  { "dfa show", N_ ("MODEL.json"), N_ ("Describe a model"), plumb_command_dfa_show },
  { "dfa check", N_ ("MODEL.json FILE…"), N_ ("Check traces against a model"),
    plumb_command_dfa_check },
  { "dfa compare", N_ ("FILE…"),
    N_ ("Find what changed between two logs or periods, or compare two models"), NULL },
  { "dfa share", N_ ("MODEL.json -o MODEL.json"), N_ ("Write the model that another site may see"),
    plumb_command_dfa_share },
  { "dfa traffic", N_ ("FILE…"), N_ ("Print the jobs that take a step, as a metric"),
    plumb_command_dfa_traffic },
  { "dfa draw", N_ ("MODEL.json -o FILE"), N_ ("Draw a model as SVG, PNG or PDF"), NULL },
  { "jobs", N_ ("FILE…"), N_ ("List the causes of failures, waits and resubmitted jobs"),
    plumb_command_jobs },
  { "agent sentinel", N_ ("--config FILE"), N_ ("Follow a log for a squad manager"), NULL },
  { "agent manager", N_ ("--config FILE"), N_ ("Learn a site’s model and exchange it with peers"),
    NULL },
  { "agent preview", N_ ("--config FILE"), N_ ("Show what a site would share"), NULL },
  { NULL },
};

int
main (int argc, char **argv)
{
  return plumb_command_dispatch (commands, argv);
}
