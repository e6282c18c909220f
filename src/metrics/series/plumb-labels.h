/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Keys and values by turns, of a name such as family{key="value",other="a \" b"}. */
GStrv plumb_labels_split (const char *metric);

/* The value of @key, in either case, among such @labels, or NULL. */
const char *plumb_labels_find (const char *const *labels, const char *key);

/* Adds a label to @name, which is a family with or without labels. */
void plumb_labels_append (GString *name, const char *key, const char *value);

/* The host of an address such as "web1:9100". */
char *plumb_labels_drop_port (const char *address);

/* What comes before the labels in a name such as family{key="value"}. NULL if it has no labels. */
char *plumb_labels_get_family (const char *metric);

/* The metric's value of @label. If that is NULL, its host: a label such as "instance" or "pod",
 * less any port, or what comes before a slash or colon in a name without labels. NULL if it has
 * none. */
char *plumb_labels_get_group (const char *metric, const char *label);

/* Appends a copy of each of the metric's label names that @keys lacks. */
void plumb_labels_collect_keys (const char *metric, GPtrArray *keys);
