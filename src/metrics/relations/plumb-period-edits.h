/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"

/* An invariant that is fitted to one period alone. */
typedef struct
{
  GStrv members; /* The response first. */
  double from_seconds;
  double to_seconds;
} PlumbRefit;

/* The user's word on the periods of relations: where they shift, and which rows they are fitted to.
 * It names metrics and times, so it outlasts learning again. Edit a copy, then leave it be. */
typedef struct
{
  GArray *shifts; /* PlumbShiftEdit */
  GArray *refits; /* PlumbRefit */
} PlumbPeriodEdits;

/* A copy of @original, or no edits if it is NULL. */
PlumbPeriodEdits *plumb_period_edits_new (const PlumbPeriodEdits *original);
void plumb_period_edits_unref (PlumbPeriodEdits *self);

/* Replaces what was said about that metric at that time. */
void plumb_period_edits_set_shift (PlumbPeriodEdits *self,
                                   const char *metric,
                                   double seconds,
                                   gboolean is_dismissed);

/* @shift refers to @table. One that the user added is just taken away again. */
void plumb_period_edits_dismiss (PlumbPeriodEdits *self,
                                 const PlumbTable *table,
                                 const PlumbShift *shift);

/* The refit of the invariant that has just these @members, in any order. @self may be NULL. */
const PlumbRefit *plumb_period_edits_find_refit (const PlumbPeriodEdits *self,
                                                 const char *const *members);

/* A period that is open at both ends takes the refit back. */
void plumb_period_edits_set_refit (PlumbPeriodEdits *self,
                                   const char *const *members,
                                   double from_seconds,
                                   double to_seconds);

/* An edit whose metrics or rows are gone is kept, but has no effect. */
PlumbNetwork *plumb_period_edits_apply (const PlumbPeriodEdits *self, PlumbNetwork *network);

/* The index of the invariant whose members have these names, or PLUMB_NO_INVARIANT. A single name
 * stands for that metric's fittest invariant. */
guint plumb_network_find_named (const PlumbNetwork *network, const char *const *names);

/* Whether a shift can be put at that time, and else why not. */
gboolean plumb_shift_check_time (const PlumbTable *table,
                                 guint metric,
                                 double seconds,
                                 GError **error);

/* The shift that an @edit has led to in @network. There is none if its metric follows no other. */
const PlumbShift *plumb_shift_find_added (const PlumbNetwork *network,
                                          const PlumbShiftEdit *edit,
                                          GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPeriodEdits, plumb_period_edits_unref)
