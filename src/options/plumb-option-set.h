/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "options/plumb-option.h"

/* The options whose values are the members of one struct. The struct may have other members too,
 * which are its owner's to copy and to free. */
typedef struct
{
  const PlumbOption *options; /* They end with one that has no key. */
  gsize size;                 /* Of the struct. */

  /* The rules that involve several options, or NULL. An error carries the option to change. */
  gboolean (*check) (gconstpointer values, GError **error);
} PlumbOptionSet;

/* NULL if there is no such option. */
const PlumbOption *plumb_option_set_find (const PlumbOptionSet *self, const char *key);

/* Fills in the struct at @values with a copy of @original, or with the defaults if that is NULL. */
void plumb_options_init (const PlumbOptionSet *set, gpointer values, gconstpointer original);
void plumb_options_clear (const PlumbOptionSet *set, gpointer values);

/* The same in a new reference-counted box, which must be cleared when it is released. */
gpointer plumb_options_new (const PlumbOptionSet *set, gconstpointer original);

gboolean plumb_options_equal (const PlumbOptionSet *set, gconstpointer a, gconstpointer b);

/* Whether each value is allowed, and they fit together. */
gboolean plumb_options_check (const PlumbOptionSet *set, gconstpointer values, GError **error);

/* For a set's own check: refuses a range of time that ends before it starts, and blames "to". */
gboolean plumb_options_check_range (double from, double to, GError **error);
