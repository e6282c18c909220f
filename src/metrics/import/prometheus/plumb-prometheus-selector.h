/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Whether @expression only selects series, as "up" and "{job="node"}" do. */
gboolean plumb_prometheus_is_selector (const char *expression);

/* @text as a string of PromQL. */
char *plumb_prometheus_quote (const char *text);

/* A selector for those series of @selector that also meet @matchers, such as le="". */
char *plumb_prometheus_selector_narrow (const char *selector, const char *matchers);

/* What @selector asks for, as keys and values by turns. The metric's name has the key "__name__",
 * and a value that is ruled out starts with "!". */
GStrv plumb_prometheus_selector_get_matchers (const char *selector);
