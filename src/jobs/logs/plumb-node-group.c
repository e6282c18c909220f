/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-node-group.h"

#include <string.h>

#define DIGITS_WITHIN_GROUP 2

char *
plumb_node_get_group (const char *node)
{
  gsize length = strcspn (node, ".");
  const char *second_dash = NULL;
  gsize n_digits = 0;

  if (g_hostname_is_ip_address (node))
    {
      length = (gsize) (strrchr (node, strchr (node, '.') != NULL ? '.' : ':') - node) + 1;
      return g_strdup_printf ("%.*s*", (int) length, node);
    }

  if (strcspn (node, "-_") < length)
    second_dash = strpbrk (node + strcspn (node, "-_") + 1, "-_.");
  if (second_dash != NULL && *second_dash != '.')
    return g_strdup_printf ("%.*s*", (int) (second_dash - node) + 1, node);

  while (n_digits < MIN (length, DIGITS_WITHIN_GROUP)
         && g_ascii_isdigit (node[length - n_digits - 1]))
    n_digits++;

  return g_strdup_printf ("%.*s%s", (int) (length - n_digits), node, n_digits > 0 ? "*" : "");
}
