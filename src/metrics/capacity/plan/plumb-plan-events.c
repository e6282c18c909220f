/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Joins the workloads' surges into events, and applies the planner's edits to them.
 *
 * An edit names a found event by its time of year, so it outlasts newer data. Once the event has
 * happened, the history shows how large it really was, and that replaces the planner's size. */

#include "config.h"

#include "metrics/capacity/plan/plumb-plan-events.h"

#include <math.h>

#define SAME_SURGE_DAYS 3
#define SAME_TIME_OF_YEAR_DAYS 8

static PlumbPlanEvent *
add_event (GArray *events, PlumbEventStatus status, PlumbEventEdit next, double factor)
{
  PlumbPlanEvent event = { status, -1, next };

  for (guint i = 0; i < PLUMB_MAX_WORKLOADS; i++)
    event.factors[i] = factor;
  g_array_append_val (events, event);

  return &g_array_index (events, PlumbPlanEvent, events->len - 1);
}

static void
add_surge (GArray *events, const PlumbSurge *surge, guint position)
{
  const PlumbPlanEvent *same = plumb_plan_events_find (events, surge->next_date, SAME_SURGE_DAYS);
  PlumbPlanEvent *event =
      same != NULL
          ? &g_array_index (events, PlumbPlanEvent, same - (const PlumbPlanEvent *) events->data)
          : add_event (events, PLUMB_EVENT_SEEN_ONCE,
                       (PlumbEventEdit){ .size = 1, .is_yearly = TRUE }, 1);

  event->factors[position] = fmax (event->factors[position], surge->factor);
  if (surge->is_yearly)
    event->status = PLUMB_EVENT_YEARLY;

  /* The workload in which it stands out most shows its days best. */
  if (surge->factor > event->next.found_factor)
    {
      event->next.date = event->next.found_date = surge->next_date;
      event->next.n_days = MIN (surge->n_days, PLUMB_MAX_EVENT_DAYS);
      event->next.found_factor = surge->factor;
      event->keeps_weekday = surge->keeps_weekday;
    }
}

/* The nearest unedited event at about the time of year of @date, or NULL. */
static PlumbPlanEvent *
find_by_time_of_year (GArray *events, PlumbDate date)
{
  PlumbPlanEvent *nearest = NULL;
  double least = SAME_TIME_OF_YEAR_DAYS;

  for (guint i = 0; i < events->len; i++)
    {
      PlumbPlanEvent *event = &g_array_index (events, PlumbPlanEvent, i);
      double distance = fabs (remainder (event->next.date - date, PLUMB_DAYS_PER_YEAR));

      if (event->edit_index < 0 && distance < least)
        {
          nearest = event;
          least = distance;
        }
    }

  return nearest;
}

static void
apply_edit (GArray *events, const GArray *edits, guint index, PlumbDate today)
{
  const PlumbEventEdit *edit = &g_array_index (edits, PlumbEventEdit, index);
  gboolean is_past = edit->date + (int) edit->n_days <= today;
  PlumbDate sought = is_past ? edit->date : edit->found_date;
  PlumbPlanEvent *event = sought != 0 ? find_by_time_of_year (events, sought) : NULL;

  if (event == NULL && is_past && (!edit->is_yearly || edit->is_dismissed))
    return;

  if (event == NULL)
    {
      event = add_event (events, PLUMB_EVENT_ADDED, *edit, fmax (edit->found_factor, 1));
      event->keeps_weekday = edit->found_date != 0;
      for (guint years = 1; event->next.date + (int) edit->n_days <= today; years++)
        event->next.date = plumb_date_add_years (edit->date, years, event->keeps_weekday);
    }
  else if (!is_past)
    {
      event->next.date = edit->date;
      event->next.n_days = edit->n_days;
      event->next.size = edit->size;
      event->next.is_yearly = edit->is_yearly;
    }

  /* What the planner said would happen once explains its surge, and is not expected again. */
  event->next.is_dismissed = edit->is_dismissed || (is_past && !edit->is_yearly);
  event->next.name = edit->name;
  event->edit_index = (int) index;
  event->status = event->next.is_dismissed      ? PLUMB_EVENT_DISMISSED
                  : event->next.found_date != 0 ? PLUMB_EVENT_CONFIRMED
                                                : PLUMB_EVENT_ADDED;
}

static int
compare_dates (gconstpointer a, gconstpointer b)
{
  return ((const PlumbPlanEvent *) a)->next.date - ((const PlumbPlanEvent *) b)->next.date;
}

GArray *
plumb_plan_events_new (const PlumbCapacityModel *model, const PlumbScenario *scenario)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (PlumbPlanEvent));

  if (!model->table->has_clock)
    return events;

  for (guint position = 0; position < model->n_workloads; position++)
    for (guint i = 0; i < model->workloads[position].trend.n_surges; i++)
      add_surge (events, &model->workloads[position].trend.surges[i], position);

  for (guint i = 0; i < scenario->events->len; i++)
    apply_edit (events, scenario->events, i,
                plumb_date_from_time (plumb_capacity_model_get_now (model)));
  g_array_sort (events, compare_dates);

  return events;
}

const PlumbPlanEvent *
plumb_plan_events_find (const GArray *events, PlumbDate date, int slack_days)
{
  const PlumbPlanEvent *nearest = NULL;

  for (guint i = 0; i < events->len; i++)
    {
      const PlumbPlanEvent *event = &g_array_index (events, PlumbPlanEvent, i);

      if (date >= event->next.date - slack_days
          && date < event->next.date + (int) event->next.n_days + slack_days
          && (nearest == NULL || ABS (event->next.date - date) < ABS (nearest->next.date - date)))
        nearest = event;
    }

  return nearest;
}
