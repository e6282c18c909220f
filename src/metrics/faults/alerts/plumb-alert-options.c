/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/alerts/plumb-alert-options.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "options/plumb-option-types.h"

/* The endpoints that end an address copied from a script. */
#define PAGE_AT_END "(?:/api/v[12](?:/.*)?)?/*$"

/* By default, Alertmanager takes an alert for resolved after five minutes without news. */
#define MAX_INTERVAL_SECONDS 180

static gboolean
check_label (const char *text, GError **error)
{
  if (g_regex_match_simple ("\\A(?!__|incident=)[A-Za-z_][A-Za-z0-9_]*=", text, 0, 0))
    return TRUE;

  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("Give NAME=VALUE, with a name of ASCII letters, digits and underscores "
                          "other than “incident”"));

  return FALSE;
}

static const PlumbOption options[] = {
  {
      PLUMB_OPTION ("alertmanager", address, PlumbAlertOptions, server.address),
      .address_page = PAGE_AT_END,
      .help = N_ ("When following, send alerts to this Alertmanager"),
  },
  {
      PLUMB_OPTION ("alert-label", texts, PlumbAlertOptions, labels),
      .check_text = check_label,
      .help = N_ ("Add this label to each alert; may be repeated"),
      .placeholder = N_ ("NAME=VALUE"),
  },
  {
      PLUMB_OPTION ("alert-interval", duration, PlumbAlertOptions, interval_seconds),
      .initial = "30s",
      .min = 0.1,
      .max = MAX_INTERVAL_SECONDS,
      .help = N_ ("How often to repeat the alerts that are open"),
  },
  {
      PLUMB_OPTION ("user", text, PlumbAlertOptions, server.user),
      .help =
          N_ ("Sign in with a password from --password-file or $PLUMBLINE_ALERTMANAGER_PASSWORD"),
      .placeholder = N_ ("NAME"),
  },
  {
      PLUMB_OPTION ("password-file", path, PlumbAlertOptions, password_file),
      .help = N_ ("A file whose first line is the password"),
  },
  {
      PLUMB_OPTION ("bearer", flag, PlumbAlertOptions, uses_token),
      .help = N_ ("Sign in with a token from $PLUMBLINE_ALERTMANAGER_TOKEN"),
  },
  {
      PLUMB_OPTION ("token-file", path, PlumbAlertOptions, token_file),
      .help = N_ ("Sign in with the token on a file’s first line"),
  },
  {
      PLUMB_OPTION ("allow-unencrypted", flag, PlumbAlertOptions, server.allow_unencrypted),
      .help = N_ ("Send the password or token over plain HTTP"),
  },
  {
      PLUMB_OPTION ("ca-file", path, PlumbAlertOptions, server.ca_file),
      .help = N_ ("Trust the certificate authorities in this PEM file"),
  },
  {
      PLUMB_OPTION ("tenant", text, PlumbAlertOptions, server.tenant),
      .check_text = plumb_http_check_tenant,
      .help = N_ ("Send this as X-Scope-OrgID"),
      .placeholder = N_ ("ID"),
  },
  {
      PLUMB_OPTION ("timeout", duration, PlumbAlertOptions, server.timeout_seconds),
      .initial = "10s",
      .min = 0.001,
      .max = MAX_INTERVAL_SECONDS,
      .help = N_ ("How long to wait for each answer"),
  },
  { NULL },
};

static gboolean
wants_password (const PlumbAlertOptions *self)
{
  return self->server.user != NULL || self->password_file != NULL;
}

static gboolean
wants_token (const PlumbAlertOptions *self)
{
  return self->uses_token || self->token_file != NULL;
}

static gboolean
check_options (gconstpointer values, GError **error)
{
  const PlumbAlertOptions *self = values;
  const PlumbHttpServer server = plumb_alert_options_get_server (self);

  if (wants_password (self) && wants_token (self))
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                           _ ("Give a password or a token, not both"));
      return FALSE;
    }

  if (server.address != NULL)
    return plumb_http_server_check (&server, error);

  if (server.auth == PLUMB_HTTP_AUTH_NONE && (self->labels == NULL || self->labels[0] == NULL))
    return TRUE;

  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("Alerts have no default address"));

  return plumb_error_add_option (error, "alertmanager", NULL);
}

const PlumbOptionSet plumb_alert_option_set = { options, sizeof (PlumbAlertOptions),
                                                check_options };

PlumbHttpServer
plumb_alert_options_get_server (const PlumbAlertOptions *self)
{
  PlumbHttpServer server = self->server;

  if (wants_password (self))
    server.auth = PLUMB_HTTP_AUTH_BASIC;
  else if (wants_token (self))
    server.auth = PLUMB_HTTP_AUTH_BEARER;

  return server;
}

void
plumb_alert_options_clear (PlumbAlertOptions *self)
{
  plumb_options_clear (&plumb_alert_option_set, self);
}
