/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Alertmanager keeps alerts in memory only, and takes one for resolved when it is not repeated. So
 * every request holds all of them: https://prometheus.io/docs/alerting/latest/alerts_api/ */

#include "config.h"

#include "metrics/faults/alerts/plumb-alertmanager.h"

#include <glib/gi18n.h>

#include "io/plumb-http-client.h"

/* With the default interval, this is twice Alertmanager's default wait before it notifies. */
#define HELD_INTERVALS 2

#define STATUS_NOT_FOUND 404

struct _PlumbAlertmanager
{
  PlumbHttpClient *client;
  PlumbOutbox *outbox;
  double interval_seconds;
  PlumbAlertmanagerFunc func;
  GError *problem;
  GThread *thread;
};

static gboolean
post (PlumbAlertmanager *self, GError **error)
{
  g_autofree char *alerts = plumb_outbox_compose (self->outbox);
  g_auto (PlumbHttpReply) reply = { 0 };
  gboolean is_accepted = plumb_http_client_send (self->client, "/api/v2/alerts", "application/json",
                                                 alerts, &reply, NULL, error);

  if (reply.status != STATUS_NOT_FOUND
      && !(is_accepted && plumb_http_reply_starts_with (&reply, '<')))
    return is_accepted;

  g_clear_error (error);
  g_set_error (
      error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_REFUSED,
      _ ("This is not Alertmanager’s API (HTTP %u). The address may lack a path, or lead to a sign-in page"),
      reply.status);

  return FALSE;
}

/* An empty outbox is sent too, so that a wrong address shows before the first incident does. */
static void
deliver (PlumbAlertmanager *self)
{
  g_autoptr (GError) earlier = g_steal_pointer (&self->problem);

  if (post (self, &self->problem))
    plumb_outbox_confirm (self->outbox, HELD_INTERVALS * self->interval_seconds);

  if (self->problem != NULL ? !g_error_matches (earlier, self->problem->domain, self->problem->code)
                            : earlier != NULL)
    self->func (self->problem);
}

static gpointer
run (gpointer data)
{
  PlumbAlertmanager *self = data;

  do
    deliver (self);
  while (plumb_outbox_wait (self->outbox, self->interval_seconds));

  deliver (self);

  return NULL;
}

PlumbAlertmanager *
plumb_alertmanager_start (const PlumbAlertOptions *options,
                          const char *secret,
                          PlumbOutbox *outbox,
                          PlumbAlertmanagerFunc func,
                          GError **error)
{
  const PlumbHttpServer server = plumb_alert_options_get_server (options);
  PlumbHttpClient *client = plumb_http_client_new (&server, secret, error);
  PlumbAlertmanager *self;

  if (client == NULL)
    return NULL;

  self = g_new (PlumbAlertmanager, 1);
  *self = (PlumbAlertmanager){ client, outbox, options->interval_seconds, func };
  self->thread = g_thread_new ("alerts", run, self);

  return self;
}

void
plumb_alertmanager_stop (PlumbAlertmanager *self)
{
  plumb_outbox_close (self->outbox);
  g_thread_join (self->thread);
  plumb_http_client_free (self->client);
  g_clear_error (&self->problem);
  g_free (self);
}
