/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-http-server.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"

static gboolean
has_text (const char *text)
{
  return text != NULL && *text != '\0';
}

static gboolean
require (gboolean holds, const char *message, GError **error)
{
  if (!holds)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, message);

  return holds;
}

static gboolean
require_of (const char *key, gboolean holds, const char *message, GError **error)
{
  return require (holds, message, error) || plumb_error_add_option (error, key, NULL);
}

gboolean
plumb_http_server_check (const PlumbHttpServer *self, GError **error)
{
  return require_of ("address", self->address != NULL,
                     _ ("The server’s address is missing. It must be a URL that starts with "
                        "http:// or https://"),
                     error)
         && require_of ("user",
                        self->auth != PLUMB_HTTP_AUTH_BASIC
                            || (has_text (self->user) && strchr (self->user, ':') == NULL),
                        _ ("A password needs a user name, which cannot hold a colon"), error)
         && require_of ("allow-unencrypted",
                        self->auth == PLUMB_HTTP_AUTH_NONE || self->allow_unencrypted
                            || !plumb_http_address_is_exposed (self->address),
                        _ ("The password or token would cross the network unencrypted; use an "
                           "https address, or allow it"),
                        error);
}

gboolean
plumb_http_check_tenant (const char *text, GError **error)
{
  return require (g_regex_match_simple ("\\A[!-~]+\\z", text, 0, 0),
                  _ ("A tenant can hold only ASCII letters, digits and punctuation"), error);
}

/* No message repeats @text, which may hold a password. */
char *
plumb_http_parse_address (const char *text, const char *page, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  g_autoptr (GUri) uri = g_uri_parse (trimmed, G_URI_FLAGS_ENCODED, NULL);
  g_autoptr (GRegex) ending = g_regex_new (page, 0, 0, NULL);
  g_autofree char *host = NULL;
  g_autofree char *path = NULL;

  if (!require (uri != NULL && has_text (g_uri_get_host (uri))
                    && (g_str_equal (g_uri_get_scheme (uri), "http")
                        || g_str_equal (g_uri_get_scheme (uri), "https")),
                _ ("The server’s address must be a URL that starts with http:// or https://"),
                error)
      || !require (
          g_uri_get_userinfo (uri) == NULL,
          _ ("The address is saved and shown, so it cannot hold a user name or a password; "
             "give them separately"),
          error))
    return NULL;

  host = g_ascii_strdown (g_uri_get_host (uri), -1);
  path = g_regex_replace_literal (ending, g_uri_get_path (uri), -1, 0, "", 0, error);
  if (path == NULL)
    return NULL;

  return g_uri_join (G_URI_FLAGS_ENCODED, g_uri_get_scheme (uri), NULL, host, g_uri_get_port (uri),
                     path, NULL, NULL);
}

gboolean
plumb_http_address_is_loopback (const char *address)
{
  g_autofree char *host = NULL;
  g_autoptr (GInetAddress) number = NULL;

  if (!g_uri_split_network (address, G_URI_FLAGS_ENCODED, NULL, &host, NULL, NULL))
    return FALSE;

  number = g_inet_address_new_from_string (host);

  return number != NULL ? g_inet_address_get_is_loopback (number) : g_str_equal (host, "localhost");
}

gboolean
plumb_http_address_is_exposed (const char *address)
{
  return !g_str_has_prefix (address, "https:") && !plumb_http_address_is_loopback (address);
}
