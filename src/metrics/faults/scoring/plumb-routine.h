/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The half hours of a fortnight. */
#define PLUMB_ROUTINE_SLOTS (14 * 48)

/* What recurs at each time of day, for each metric. */
typedef struct
{
  gsize n_metrics;
  float *usual;   /* The news that came at about this time, day after day or week after week. */
  float *current; /* The greatest news in this half hour, for the caller to raise. */

  /*< private >*/
  int slot;
  float *slots[PLUMB_ROUTINE_SLOTS]; /* NULL until that half hour has been seen. */
} PlumbRoutine;

void plumb_routine_init (PlumbRoutine *self, gsize n_metrics);
void plumb_routine_clear (PlumbRoutine *self);

/* @local_seconds are on the wall clock. */
void plumb_routine_advance (PlumbRoutine *self, double local_seconds);

#define PLUMB_ROUTINE_TYPE "(iayaay)"
GVariant *plumb_routine_save (const PlumbRoutine *self);
void plumb_routine_restore (PlumbRoutine *self, GVariant *saved);
