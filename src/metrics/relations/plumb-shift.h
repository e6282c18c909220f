/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-relation.h"

/* A lasting change in how a metric follows its load. */
typedef struct
{
  double seconds; /* The time of the first row after the change. */
  guint metric;   /* Whose cost or level changed. */
  guint input;    /* The load that it is a cost of: the relation's leading input.
                     One that an incident left behind may have PLUMB_NO_METRIC, and has no relation. */
  double factor;  /* after / before. NaN unless both are above zero. */

  /* The metric's values at a usual value of the input. */
  double load, before, after;

  gboolean is_gradual; /* A drift that began about then, and no step. */
  gboolean is_brief;   /* So little data follows that it may yet pass. */
  gboolean is_added;   /* By the user. */

  /* Borrowed. plumb_relation_dup_period() gives it as it was before and after. */
  const PlumbRelation *relation;
} PlumbShift;

/* The user's word on a shift. To move one is to dismiss it and add another. */
typedef struct
{
  char *metric;
  double seconds;
  gboolean is_dismissed; /* No shift is found near that time. Otherwise there is one just then. */
  gboolean is_refit;     /* It stands for the start of a period to which a relation was fitted. */
} PlumbShiftEdit;

/* Appends the PlumbShift of @self to @shifts, the earliest first. The steps by which a fit follows
 * one drift are one shift. */
void plumb_relation_list_shifts (const PlumbRelation *self, GArray *shifts);

/* Drops the shifts that only repeat another of @shifts: those of the time that all requests took,
 * when their mean latency or a resource of their service shifted at about the same time, and those
 * of a number of replicas, when such a resource did. */
void plumb_shifts_drop_echoes (GArray *shifts, const PlumbTable *table);

/* An empty array of PlumbShiftEdit, which frees their strings. */
GArray *plumb_shift_edits_new (void);
