/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/plumb-commands.h"
#include "cli/plumb-fault-arguments.h"
#include "cli/plumb-incident-output.h"
#include "metrics/faults/alerts/plumb-alertmanager.h"
#include "metrics/faults/plumb-detect-options.h"

/* The functions of plumb-alertmanager.h. They are handed in, because only plumbline-cli-extras
 * links the network's libraries. */
struct _PlumbAlertSender
{
  PlumbAlertmanager *(*start) (const PlumbAlertOptions *options,
                               const char *secret,
                               PlumbOutbox *outbox,
                               PlumbAlertmanagerFunc func,
                               GError **error);
  void (*stop) (PlumbAlertmanager *self);
};

typedef struct
{
  const PlumbFaultArguments *input; /* With one file, and with its watch settled. */
  const PlumbDetectOptions *options;
  const PlumbIncidentOutput *output;
  const PlumbAlertOptions *alert_options;
  const PlumbAlertSender *sender; /* NULL to send no alerts. */
} PlumbFollowRequest;

/* Prints a line of JSON for each event, until the input ends or the process is told to stop. */
PlumbExit plumb_detect_follow (const PlumbFollowRequest *request, GError **error);
