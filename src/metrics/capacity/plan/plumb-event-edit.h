/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/demand/plumb-days.h"

#define PLUMB_MAX_EVENT_EDITS 50
#define PLUMB_MAX_EVENT_DAYS 180

/* The most by which an event, or a scenario as a whole, multiplies the load. */
#define PLUMB_MAX_SCALE 1000

/* What the planner says of an event, such as a sale: of one that the history shows, or a new one.
 * It holds for all workloads of a scenario. */
typedef struct
{
  char *name;
  PlumbDate date;
  guint n_days;
  double size; /* A multiple of the load that there would be otherwise, or was found to be. */
  gboolean is_yearly;
  gboolean is_dismissed;

  /* When the history said that it would come, and how high. Both are 0 for a new one. */
  PlumbDate found_date;
  double found_factor;
} PlumbEventEdit;

void plumb_event_edit_clear (PlumbEventEdit *self);

/* An array of PlumbEventEdit with copies of those in @original, which may be NULL. */
GArray *plumb_event_edits_new (const GArray *original);

/* Puts a copy of @edit in place of the one at @index, or appends it if @index is negative. */
void plumb_event_edits_set (GArray *edits, int index, const PlumbEventEdit *edit);

/* The index of the edit called @name, or -1. */
int plumb_event_edits_find (const GArray *edits, const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbEventEdit, plumb_event_edit_clear)
