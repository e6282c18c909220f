/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The group goes by the name alone, so it is the same in every log and at every site: "c3015" is in
 * "c30*", "cpn-f13-03-01" in "cpn-f13-*", and "10.0.9.1" in "10.0.9.*". */
char *plumb_node_get_group (const char *node);
