/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* The commands that draw or use the network. They are a program of their own, which plumbline-cli
 * starts, so that the other commands do not wait for their libraries to load. */
#include <glib/gi18n.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-detect-follow.h"

static PlumbExit
detect_and_alert (GOptionContext *context, GStrv *arguments, GError **error)
{
  static const PlumbAlertSender sender = { plumb_alertmanager_start, plumb_alertmanager_stop };

  return plumb_command_detect_with (&sender, context, arguments, error);
}

static const PlumbCommand commands[] = {
  { "detect", N_ ("PROJECT [FILE…]"), N_ ("Find faults in new metrics, or in the project’s own"),
    detect_and_alert },
  { "report", N_ ("PROJECT -o FILE"), N_ ("Write a capacity plan as PDF or HTML"),
    plumb_command_report },
  { "incident", N_ ("PROJECT [FILE…]"), N_ ("Write up an incident as text, Markdown, HTML or PDF"),
    plumb_command_incident },
  { "timeline", N_ ("PROJECT [FILE…] -o FILE"),
    N_ ("Draw the fault score or an incident’s evidence as SVG, PNG or PDF"),
    plumb_command_timeline },
  { "chart", N_ ("PROJECT -o FILE"), N_ ("Draw a metric against its prediction as SVG, PNG or PDF"),
    plumb_command_chart },
  { "network", N_ ("PROJECT -o FILE"),
    N_ ("Draw or export the network as SVG, PNG, PDF, DOT or GraphML"), plumb_command_network },
  { "fetch", N_ ("URL -o FILE"), N_ ("Fetch metrics from Prometheus"), plumb_command_fetch },
  { "dfa compare", N_ ("FILE…"),
    N_ ("Find what changed between two logs or periods, or compare two models"),
    plumb_command_dfa_compare },
  { "dfa draw", N_ ("MODEL.json -o FILE"), N_ ("Draw a model as SVG, PNG or PDF"),
    plumb_command_dfa_draw },
  { "agent sentinel", N_ ("--config FILE"), N_ ("Follow a log for a squad manager"),
    plumb_command_agent_sentinel },
  { "agent manager", N_ ("--config FILE"), N_ ("Learn a site’s model and exchange it with peers"),
    plumb_command_agent_manager },
  { "agent preview", N_ ("--config FILE"), N_ ("Show what a site would share"),
    plumb_command_agent_preview },
  { NULL },
};

int
main (int argc, char **argv)
{
  return plumb_command_dispatch (commands, argv);
}
