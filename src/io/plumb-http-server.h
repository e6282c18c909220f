/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_HTTP_MAX_TIMEOUT_SECONDS 3600

typedef enum
{
  PLUMB_HTTP_AUTH_NONE,
  PLUMB_HTTP_AUTH_BASIC,
  PLUMB_HTTP_AUTH_BEARER,
} PlumbHttpAuth;

/* How to reach a server, without the password or the token. Nothing here contacts it. */
typedef struct
{
  char *address; /* As plumb_http_parse_address() returns it. */
  PlumbHttpAuth auth;
  char *user;    /* For basic authentication. */
  char *tenant;  /* Sent as X-Scope-OrgID, or NULL. */
  char *ca_file; /* The authorities to trust instead of the system's, or NULL. */
  gboolean allow_unencrypted;
  double timeout_seconds;
} PlumbHttpServer;

/* Whether the description is complete and safe to use. An error carries the option to change. */
gboolean plumb_http_server_check (const PlumbHttpServer *self, GError **error);
gboolean plumb_http_check_tenant (const char *text, GError **error);

/* An address as typed or as copied from a browser, less the end of its path that the regular
 * expression @page matches. */
char *plumb_http_parse_address (const char *text, const char *page, GError **error);

gboolean plumb_http_address_is_loopback (const char *address);

/* Whether a secret sent to @address would cross the network in the clear. */
gboolean plumb_http_address_is_exposed (const char *address);
