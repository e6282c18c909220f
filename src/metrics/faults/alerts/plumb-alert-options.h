/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-http-server.h"
#include "options/plumb-option-set.h"

/* Where alerts go. There is no default address. */
typedef struct
{
  PlumbHttpServer server;
  gboolean uses_token;
  char *password_file;
  char *token_file;
  GStrv labels; /* Each is NAME=VALUE. */
  double interval_seconds;
} PlumbAlertOptions;

extern const PlumbOptionSet plumb_alert_option_set;

/* The server, with the way of signing in that the options imply. It points into them. */
PlumbHttpServer plumb_alert_options_get_server (const PlumbAlertOptions *self);
void plumb_alert_options_clear (PlumbAlertOptions *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbAlertOptions, plumb_alert_options_clear)
