/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/agents/plumb-server.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "base/plumb-error.h"

/* The pattern is strict so that nats.c cannot read a different host from an address than the checks
 * here do. */
#define ADDRESS_PATTERN "^(nats|tls)://([A-Za-z0-9._-]+|\\[[0-9A-Fa-f:.]+\\])(:[0-9]{1,5})?\\z"

GQuark
plumb_server_error_quark (void)
{
  return g_quark_from_static_string ("plumb-server-error-quark");
}

void
plumb_server_clear (PlumbServer *self)
{
  g_free (self->address);
  g_free (self->user);
  g_free (self->password);
  g_free (self->credentials_file);
  g_free (self->ca_file);
  g_free (self->certificate_file);
  g_free (self->key_file);
  *self = (PlumbServer){ NULL };
}

static gboolean
is_loopback (const char *host)
{
  g_autoptr (GInetAddress) address = g_inet_address_new_from_string (host);

  return address != NULL ? g_inet_address_get_is_loopback (address)
                         : g_ascii_strcasecmp (host, "localhost") == 0;
}

/* No message repeats the address, which might hold a password. */
static const char *
find_fault (const PlumbServer *self)
{
  g_autofree char *host = NULL;

  if (strchr (self->address, '@') != NULL)
    return _ ("Give the user and the password apart from the address");
  if (!g_regex_match_simple (ADDRESS_PATTERN, self->address, 0, 0)
      || !g_uri_split_network (self->address, G_URI_FLAGS_NONE, NULL, &host, NULL, NULL))
    return _ ("A server’s address is tls://HOST:PORT or nats://HOST:PORT");
  if ((self->user == NULL) != (self->password == NULL))
    return _ ("A user and a password go together");
  if ((self->certificate_file == NULL) != (self->key_file == NULL))
    return _ ("A certificate and its key go together");
  if (self->ca_file != NULL && !g_str_has_prefix (self->address, "tls:"))
    return _ ("A certificate authority needs an address that starts with tls://");

  if (self->allows_insecure || is_loopback (host))
    return NULL;
  if (!g_str_has_prefix (self->address, "tls:"))
    return _ (
        "A server on another machine needs a tls:// address, unless you set “allow-insecure”");
  if (self->user == NULL && self->credentials_file == NULL && self->certificate_file == NULL)
    return _ ("A server on another machine needs credentials, unless you set “allow-insecure”");

  return NULL;
}

gboolean
plumb_server_check (const PlumbServer *self, GError **error)
{
  const char *fault = find_fault (self);

  if (fault != NULL)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, fault);

  return fault == NULL;
}

gboolean
plumb_name_check (const char *name, GError **error)
{
  gsize length = strspn (name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_");

  if (length > 0 && length <= PLUMB_NAME_MAX_LENGTH && name[length] == '\0')
    return TRUE;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               _ ("“%s” cannot be a name: use up to %d letters from A to Z, digits, “-” and “_”"),
               name, PLUMB_NAME_MAX_LENGTH);
  return FALSE;
}
