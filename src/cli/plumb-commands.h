/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/plumb-command.h"

typedef struct _PlumbAlertSender PlumbAlertSender;

/* Each is a PlumbCommandFunc, defined in the file named after it. */
PlumbExit plumb_command_learn (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_update (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_table (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_services (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_formulas (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_show (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_shifts (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_refit (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_plan (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_scenario (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_backtest (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_freeze (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_review (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_report (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_demand (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_detect (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_changes (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_timeline (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_validate (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_baseline (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_chart (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_network (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_fetch (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_dfa_learn (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_dfa_merge (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_dfa_show (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_dfa_check (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_dfa_compare (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_dfa_share (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_dfa_traffic (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_dfa_draw (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_incident (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_jobs (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_agent_sentinel (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_agent_manager (GOptionContext *context, GStrv *arguments, GError **error);
PlumbExit plumb_command_agent_preview (GOptionContext *context, GStrv *arguments, GError **error);

/* "detect", able to send alerts unless @sender is NULL. */
PlumbExit plumb_command_detect_with (const PlumbAlertSender *sender,
                                     GOptionContext *context,
                                     GStrv *arguments,
                                     GError **error);
