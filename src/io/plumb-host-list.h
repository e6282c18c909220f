/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_HOST_LIST_MAX_HOSTS 200000

typedef void (*PlumbHostFunc) (const char *host, gpointer user_data);

/* Calls @func for each host of a list such as "login,cn[01-04,09]", up to the most that a list may
 * have. Brackets that hold no numbers are part of a name. */
void plumb_host_list_foreach (const char *list, PlumbHostFunc func, gpointer user_data);
