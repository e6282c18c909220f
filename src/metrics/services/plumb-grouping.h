/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"
#include "metrics/services/plumb-assignment.h"

/* Where one series belongs. */
typedef struct
{
  guint service;       /* Or PLUMB_NO_SERVICE. */
  const char *replica; /* NULL unless its service has replicas, and it is of one. */
  char *total;         /* If so, the name of its total. */
} PlumbPlace;

/* The services that some samples show. */
typedef struct
{
  GArray *services;            /* PlumbService, by name. */
  GPtrArray *live_count_names; /* For each service; NULL for one without replicas. */
  GArray *places;              /* PlumbPlace, for each series. */
} PlumbGrouping;

/* @rules and @known are as for plumb_assignments_new(). A known service keeps its character,
 * however little of it these samples show. */
PlumbGrouping *plumb_grouping_new (const PlumbSamples *samples,
                                   const GArray *rules,
                                   GHashTable *known);
void plumb_grouping_free (PlumbGrouping *self);

/* Adds a PlumbKnownService to @known for each service. */
void plumb_grouping_remember (const PlumbGrouping *self, GHashTable *known);

static inline const PlumbPlace *
plumb_grouping_get_place (const PlumbGrouping *self, guint series)
{
  return &g_array_index (self->places, PlumbPlace, series);
}

static inline gboolean
plumb_grouping_is_passing (const PlumbGrouping *self, guint series)
{
  const PlumbPlace *place = plumb_grouping_get_place (self, series);

  return place->replica != NULL
         && g_array_index (self->services, PlumbService, place->service).has_turnover;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbGrouping, plumb_grouping_free)
