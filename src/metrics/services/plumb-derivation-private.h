/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

typedef struct _PlumbDerivation PlumbDerivation;

/* One row's value, from the values that the sources have in that row. */
typedef double (*PlumbDeriveFunc) (const PlumbDerivation *self, const double *inputs);

/* A derived metric that is yet to be computed. It owns all that it points to. */
struct _PlumbDerivation
{
  PlumbDeriveFunc compute;
  char *name;
  char *unit;
  PlumbKind kind;
  char *definition; /* It names no replica, so a replica's is the same as that of its total. */
  GArray *sources;  /* Of guint. */

  guint n_errors; /* For a share: how many of the sources, from the first on, count errors. */
  double rank;    /* For a percentile: the share of the observations that lie below it. */
  GArray *bounds; /* For a percentile: the upper bound of each source, as a double. */

  guint first_row;
  GBytes *values;
};

/* A search of the metrics from @first up to @end for what can be derived from them. */
typedef struct
{
  PlumbTable *table;
  guint first, end;
  GArray *found; /* PlumbDerivation */
} PlumbDeriveSearch;

/* Adds a gauge without sources, and takes @name. The result is valid until the next is added. */
PlumbDerivation *plumb_derive_search_add (PlumbDeriveSearch *self,
                                          PlumbDeriveFunc compute,
                                          char *name,
                                          const char *unit,
                                          const char *definition);

/* The metric called @name, if it is of the same kind, service and replica as @metric. */
guint plumb_derive_search_find_partner (const PlumbDeriveSearch *self,
                                        guint metric,
                                        const char *name);

void plumb_derivation_add_source (PlumbDerivation *self, guint metric);

/* Sets the first row and the values, over the rows that the sources span. */
void plumb_derivation_compute (PlumbDerivation *self, const PlumbTable *table);
void plumb_derivation_clear (PlumbDerivation *self);

/* Where @ending begins in @name, if the part before the labels ends in it. Otherwise NULL. */
const char *plumb_name_find_ending (const char *name, const char *ending);

/* @name with @text in place of the @length bytes at @place, which points into it. */
char *plumb_name_splice (const char *name, const char *place, gsize length, const char *text);

char *plumb_name_drop_label (const char *name, const char *key);

/* @name with only the labels that @model has too, whatever their values. */
char *plumb_name_keep_labels_of (const char *name, const char *model);
