/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Servers and proxies quote what they were sent. These put "…" in the place of each of the
 * NULL-terminated @secrets, also where it is escaped as in a URL, JSON or PromQL, and return
 * whether there was one. @secrets may be NULL. */
gboolean plumb_secrets_hide (const char *const *secrets, GString *text);

/* The same, but a secret that could be an ordinary word or number is hidden only where it stands
 * alone: the password "node" leaves "node_load1" as it is. */
gboolean plumb_secrets_hide_in_name (const char *const *secrets, GString *name);

/* @text is replaced. */
void plumb_secrets_hide_in_place (const char *const *secrets, char **text);
