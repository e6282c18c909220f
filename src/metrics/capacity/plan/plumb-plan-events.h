/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-capacity-model.h"
#include "metrics/capacity/plan/plumb-planning.h"

/* A coming event: the surges that the workloads had in common, what the planner says, or both. */
typedef struct
{
  PlumbEventStatus status;
  int edit_index; /* Among the scenario's, or -1 if the planner has said nothing. */

  /* Its next occurrence, and so what a new edit starts from. The name is borrowed, or NULL. */
  PlumbEventEdit next;

  gboolean keeps_weekday;
  double factors[PLUMB_MAX_WORKLOADS]; /* As found in each workload, before its size. */
} PlumbPlanEvent;

/* The PlumbPlanEvent of @scenario by date, also the dismissed ones. None without a clock. */
GArray *plumb_plan_events_new (const PlumbCapacityModel *model, const PlumbScenario *scenario);

/* The event whose next occurrence begins nearest to @date, if it lies within @slack_days of it. */
const PlumbPlanEvent *plumb_plan_events_find (const GArray *events, PlumbDate date, int slack_days);

/* When @self begins, @years after its next occurrence. */
static inline PlumbDate
plumb_plan_event_get_date (const PlumbPlanEvent *self, guint years)
{
  return plumb_date_add_years (self->next.date, years, self->keeps_weekday);
}

/* The load of the workload at @position during the event, as a multiple of a usual busy day's. */
static inline double
plumb_plan_event_get_factor (const PlumbPlanEvent *self, guint position)
{
  return self->factors[position] * self->next.size;
}
