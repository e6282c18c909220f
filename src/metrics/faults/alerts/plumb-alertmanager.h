/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/alerts/plumb-alert-options.h"
#include "metrics/faults/alerts/plumb-outbox.h"

/* A thread that sends an outbox to Alertmanager: when it is flushed, and again at each interval. */
typedef struct _PlumbAlertmanager PlumbAlertmanager;

/* Called in that thread when sending begins to fail or fails in a new way, and with NULL when it
 * works again. */
typedef void (*PlumbAlertmanagerFunc) (const GError *problem);

/* @outbox must outlast the result. @secret is the password or the token, if any. */
PlumbAlertmanager *plumb_alertmanager_start (const PlumbAlertOptions *options,
                                             const char *secret,
                                             PlumbOutbox *outbox,
                                             PlumbAlertmanagerFunc func,
                                             GError **error);

/* Closes the outbox, sends it a last time, and frees @self. */
void plumb_alertmanager_stop (PlumbAlertmanager *self);
