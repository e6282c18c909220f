/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/demand/plumb-forecast.h"
#include "metrics/capacity/plan/plumb-event-edit.h"

#define PLUMB_DEFAULT_HORIZON_MONTHS 12
#define PLUMB_MAX_HORIZON_MONTHS 120
#define PLUMB_MAX_SCENARIOS 100

typedef struct
{
  double amount; /* 0 where none is known. */
  gboolean is_monthly;
  const char *currency; /* Interned. May be NULL. */
} PlumbPrice;

/* What there is of each resource that @pattern names. */
typedef struct
{
  char *pattern;
  double capacity;  /* A pool may have 0, for that of its replicas. */
  double target;    /* The share of the capacity that may be used, up to 1. */
  double unit_size; /* How much is bought at a time; 0 for any amount. */
  char *unit_name;  /* Such as “cores”. May be NULL. */
  PlumbPrice price; /* Of one unit or, without units, of another of this capacity. */
  double lead_days; /* From ordering to use. */
} PlumbLimit;

typedef struct
{
  char *name;
  GHashTable *forecasts; /* Metric name to PlumbForecast. */
  double scale;          /* Multiplies every forecast. */
  GArray *events;        /* PlumbEventEdit */
  double horizon_months;
  char *lost_pool; /* NULL, or the pool that has lost replicas. */
  guint n_lost;
  GHashTable *capacities; /* Resource name to the double that replaces its limit's capacity. */
  char *commentary;       /* The planner's own words for the report. May be NULL. */
} PlumbScenario;

/* The choices that change a plan without changing its fits. Immutable once handed on. */
typedef struct
{
  GPtrArray *scenarios; /* PlumbScenario; at least one. */
  guint current;
  GArray *limits; /* PlumbLimit. A name beats a pattern, and a later pattern an earlier one. */
} PlumbPlanning;

/* A copy of @original to edit or, if that is NULL, one scenario at today's peak and no limits. */
PlumbPlanning *plumb_planning_new (const PlumbPlanning *original);
PlumbPlanning *plumb_planning_ref (PlumbPlanning *self);
void plumb_planning_unref (PlumbPlanning *self);

/* Appends a copy of @original, which may be NULL, and makes it the current one. */
PlumbScenario *plumb_planning_add_scenario (PlumbPlanning *self,
                                            const char *name,
                                            const PlumbScenario *original);

/* Removing the last one leaves the default. */
void plumb_planning_remove_scenario (PlumbPlanning *self, guint index);
gboolean plumb_planning_find_scenario (const PlumbPlanning *self, const char *name, guint *index);

/* Copies @limit into the place of any with the same pattern, or else to the end. */
void plumb_planning_set_limit (PlumbPlanning *self, const PlumbLimit *limit);
const PlumbLimit *plumb_planning_find_limit (const PlumbPlanning *self, const char *pattern);
gboolean plumb_planning_remove_limit (PlumbPlanning *self, const char *pattern);

/* That of the prices, which have only one. NULL if they name none. */
const char *plumb_planning_get_currency (const PlumbPlanning *self);

/* Fails if @limit is priced in another currency than the limits that it would join. */
gboolean plumb_planning_check_currency (const PlumbPlanning *self,
                                        const PlumbLimit *limit,
                                        GError **error);

/* Drops the pool's limit, and its losses and capacities from every scenario. */
void plumb_planning_forget_pool (PlumbPlanning *self, const char *name);

static inline PlumbScenario *
plumb_planning_get_current (const PlumbPlanning *self)
{
  return self->scenarios->pdata[self->current];
}

const PlumbForecast *plumb_scenario_get_forecast (const PlumbScenario *self, const char *metric);
void plumb_scenario_set_forecast (PlumbScenario *self,
                                  const char *metric,
                                  const PlumbForecast *forecast);
void plumb_scenario_set_name (PlumbScenario *self, const char *name);

/* A capacity of 0 stands for that of the limit, which all scenarios share. */
double plumb_scenario_get_capacity (const PlumbScenario *self, const char *resource);
void plumb_scenario_set_capacity (PlumbScenario *self, const char *resource, double capacity);

/* The sorted names of the resources that have a capacity of their own. Free only the list. */
GList *plumb_scenario_list_capacities (const PlumbScenario *self);

void plumb_scenario_set_commentary (PlumbScenario *self, const char *text);

/* A NULL @pool means no loss. */
void plumb_scenario_set_loss (PlumbScenario *self, const char *pool, guint n_lost);

void plumb_limit_clear (PlumbLimit *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPlanning, plumb_planning_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbLimit, plumb_limit_clear)
