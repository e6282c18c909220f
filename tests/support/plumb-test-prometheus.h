/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* A real server on the loopback interface, with a temporary folder. Neither outlasts it. */
typedef struct
{
  char *folder;
  GSubprocess *process;
  guint port;
  GSocket *reservation; /* Of the port, or NULL. */
} PlumbTestPrometheus;

/* Starts nothing yet, so that the server's files can be made first. */
PlumbTestPrometheus *plumb_test_prometheus_new (void);
void plumb_test_prometheus_free (PlumbTestPrometheus *self);

/* Both work in the folder. @command is split at spaces, and must succeed. */
void plumb_test_prometheus_write (PlumbTestPrometheus *self, const char *name, const char *content);
void plumb_test_prometheus_run (PlumbTestPrometheus *self, const char *command);

/* Each returns when the server answers with @samples, which are lines of OpenMetrics. */
void plumb_test_prometheus_start (PlumbTestPrometheus *self,
                                  const char *samples,
                                  const char *flags);
void plumb_test_prometheus_start_victoria (PlumbTestPrometheus *self, const char *samples);

/* Starts an Alertmanager that notifies the webhook at @receiver at once. After a stop it starts on
 * the same port again, having forgotten all. */
void plumb_test_prometheus_start_alertmanager (PlumbTestPrometheus *self, const char *receiver);
void plumb_test_prometheus_stop (PlumbTestPrometheus *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbTestPrometheus, plumb_test_prometheus_free)
