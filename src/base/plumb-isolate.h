/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Appends @name to a line that people read, such as a formula. If it holds right-to-left text, it
 * is set between invisible marks, so that it does not reorder the numbers and names around it. */
void plumb_append_isolated (GString *line, const char *name);
