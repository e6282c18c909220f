/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

#define PLUMB_MAX_INPUTS 8
#define PLUMB_MAX_LAG 16

typedef enum
{
  PLUMB_INVARIANT_PAIRWISE, /* Within a subnet. */
  PLUMB_INVARIANT_OVERLAY,  /* Between subnets. */
} PlumbInvariantKind;

typedef struct
{
  guint metric;
  guint lag; /* In rows before the response's. */
  double weight;
} PlumbTerm;

/* response = intercept + the sum of weight × input. Metrics are given by their index in a table. */
typedef struct
{
  PlumbInvariantKind kind;
  guint response;
  guint n_inputs;
  PlumbTerm inputs[PLUMB_MAX_INPUTS];
  double intercept;
  double fitness;            /* 1 − |residual| / |response − its mean|. */
  double residual_deviation; /* In the response's unit. */
} PlumbInvariant;

extern const char *const plumb_invariant_kind_names[];

/* Fills @predicted with a value for each row: NaN where an input has a gap. */
void plumb_invariant_predict (const PlumbInvariant *self,
                              const PlumbTable *table,
                              double *predicted);

/* Likewise, the response less that. */
void plumb_invariant_find_residuals (const PlumbInvariant *self,
                                     const PlumbTable *table,
                                     double *residuals);

/* Writes the distinct metrics, the response first, and returns how many there are. */
guint plumb_invariant_get_members (const PlumbInvariant *self, guint members[PLUMB_MAX_INPUTS + 1]);

/* Their names, in the same order. */
GStrv plumb_invariant_name_members (const PlumbInvariant *self, const PlumbTable *table);

/* The formula as plain text. */
char *plumb_invariant_to_string (const PlumbInvariant *self, const PlumbTable *table);

/* The same, with each name as @append_name writes it. */
typedef void (*PlumbNameFunc) (GString *text, const char *name, gconstpointer data);
char *plumb_invariant_format (const PlumbInvariant *self,
                              const PlumbTable *table,
                              PlumbNameFunc append_name,
                              gconstpointer data);

/* For hash tables of PlumbInvariant. One relation is one invariant, whichever member responds. */
guint plumb_invariant_hash_members (gconstpointer self);
gboolean plumb_invariant_equal_members (gconstpointer a, gconstpointer b);
