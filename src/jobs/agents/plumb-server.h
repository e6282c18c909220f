/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_NAME_MAX_LENGTH 64

#define PLUMB_SERVER_ERROR (plumb_server_error_quark ())

typedef enum
{
  PLUMB_SERVER_ERROR_FAILED,  /* Trying again may help. */
  PLUMB_SERVER_ERROR_REFUSED, /* Trying again is no use. */
} PlumbServerError;

GQuark plumb_server_error_quark (void);

/* How to reach a NATS server. Only the address is required. */
typedef struct
{
  char *address; /* nats://HOST[:PORT] or tls://HOST[:PORT] */
  char *user;
  char *password;
  char *credentials_file; /* A NATS user's JWT and seed. */
  char *ca_file;
  char *certificate_file;
  char *key_file;
  gboolean allows_insecure; /* Waives TLS and credentials off loopback. */
} PlumbServer;

void plumb_server_clear (PlumbServer *self);

/* Refuses an address that is malformed or holds a secret, and one on another machine without TLS
 * and credentials. It contacts nobody and looks up no name. */
gboolean plumb_server_check (const PlumbServer *self, GError **error);

/* Whether a site or a log may be called @name, which becomes part of subjects and file names. */
gboolean plumb_name_check (const char *name, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbServer, plumb_server_clear)
