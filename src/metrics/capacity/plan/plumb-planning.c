/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-planning.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"

static void
free_forecast (PlumbForecast *forecast)
{
  plumb_forecast_clear (forecast);
  g_free (forecast);
}

static void
free_scenario (PlumbScenario *scenario)
{
  g_free (scenario->name);
  g_free (scenario->lost_pool);
  g_free (scenario->commentary);
  g_hash_table_unref (scenario->forecasts);
  g_hash_table_unref (scenario->capacities);
  g_array_unref (scenario->events);
  g_free (scenario);
}

static void
clear_planning (PlumbPlanning *self)
{
  g_ptr_array_unref (self->scenarios);
  g_array_unref (self->limits);
}

static void
ensure_scenario (PlumbPlanning *self)
{
  if (self->scenarios->len == 0)
    plumb_planning_add_scenario (self, C_ ("scenario name", "Forecast"), NULL);
}

static PlumbLimit
copy_limit (const PlumbLimit *limit)
{
  PlumbLimit copy = *limit;

  copy.pattern = g_strdup (limit->pattern);
  copy.unit_name = g_strdup (limit->unit_name);

  return copy;
}

static void
append_limit (PlumbPlanning *self, PlumbLimit limit)
{
  g_array_append_val (self->limits, limit);
}

PlumbPlanning *
plumb_planning_new (const PlumbPlanning *original)
{
  PlumbPlanning *self = g_atomic_rc_box_new0 (PlumbPlanning);

  self->scenarios = g_ptr_array_new_with_free_func ((GDestroyNotify) free_scenario);
  self->limits = g_array_new (FALSE, FALSE, sizeof (PlumbLimit));
  g_array_set_clear_func (self->limits, (GDestroyNotify) plumb_limit_clear);

  if (original != NULL)
    {
      for (guint i = 0; i < original->scenarios->len; i++)
        {
          const PlumbScenario *scenario = original->scenarios->pdata[i];

          plumb_planning_add_scenario (self, scenario->name, scenario);
        }
      for (guint i = 0; i < original->limits->len; i++)
        append_limit (self, copy_limit (&g_array_index (original->limits, PlumbLimit, i)));
      self->current = original->current;
    }
  ensure_scenario (self);

  return self;
}

PlumbPlanning *
plumb_planning_ref (PlumbPlanning *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_planning_unref (PlumbPlanning *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_planning);
}

PlumbScenario *
plumb_planning_add_scenario (PlumbPlanning *self, const char *name, const PlumbScenario *original)
{
  PlumbScenario *scenario = g_new0 (PlumbScenario, 1);

  scenario->name = g_strdup (name);
  scenario->forecasts =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) free_forecast);
  scenario->capacities = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  scenario->scale = 1;
  scenario->events = plumb_event_edits_new (original != NULL ? original->events : NULL);
  scenario->horizon_months = PLUMB_DEFAULT_HORIZON_MONTHS;

  if (original != NULL)
    {
      GHashTableIter iter;
      gpointer metric, forecast, capacity;

      g_hash_table_iter_init (&iter, original->forecasts);
      while (g_hash_table_iter_next (&iter, &metric, &forecast))
        plumb_scenario_set_forecast (scenario, metric, forecast);
      g_hash_table_iter_init (&iter, original->capacities);
      while (g_hash_table_iter_next (&iter, &metric, &capacity))
        plumb_scenario_set_capacity (scenario, metric, *(const double *) capacity);
      plumb_scenario_set_commentary (scenario, original->commentary);
      scenario->scale = original->scale;
      scenario->horizon_months = original->horizon_months;
      plumb_scenario_set_loss (scenario, original->lost_pool, original->n_lost);
    }

  self->current = self->scenarios->len;
  g_ptr_array_add (self->scenarios, scenario);

  return scenario;
}

void
plumb_planning_remove_scenario (PlumbPlanning *self, guint index)
{
  g_return_if_fail (index < self->scenarios->len);

  g_ptr_array_remove_index (self->scenarios, index);
  if (self->current >= index && self->current > 0)
    self->current--;
  ensure_scenario (self);
}

gboolean
plumb_planning_find_scenario (const PlumbPlanning *self, const char *name, guint *index)
{
  for (guint i = 0; i < self->scenarios->len; i++)
    if (g_str_equal (((const PlumbScenario *) self->scenarios->pdata[i])->name, name))
      {
        *index = i;
        return TRUE;
      }

  return FALSE;
}

void
plumb_planning_set_limit (PlumbPlanning *self, const PlumbLimit *limit)
{
  PlumbLimit *existing = (PlumbLimit *) plumb_planning_find_limit (self, limit->pattern);
  const PlumbLimit copy = copy_limit (limit);

  if (existing == NULL)
    {
      append_limit (self, copy);
      return;
    }

  plumb_limit_clear (existing);
  *existing = copy;
}

const PlumbLimit *
plumb_planning_find_limit (const PlumbPlanning *self, const char *pattern)
{
  for (guint i = 0; i < self->limits->len; i++)
    if (g_str_equal (g_array_index (self->limits, PlumbLimit, i).pattern, pattern))
      return &g_array_index (self->limits, PlumbLimit, i);

  return NULL;
}

gboolean
plumb_planning_remove_limit (PlumbPlanning *self, const char *pattern)
{
  const PlumbLimit *limit = plumb_planning_find_limit (self, pattern);

  if (limit != NULL)
    g_array_remove_index (self->limits, limit - &g_array_index (self->limits, PlumbLimit, 0));

  return limit != NULL;
}

static const char *
find_currency (const PlumbPlanning *self, const char *ignored_pattern)
{
  for (guint i = 0; i < self->limits->len; i++)
    {
      const PlumbLimit *limit = &g_array_index (self->limits, PlumbLimit, i);

      if (limit->price.currency != NULL && g_strcmp0 (limit->pattern, ignored_pattern) != 0)
        return limit->price.currency;
    }

  return NULL;
}

const char *
plumb_planning_get_currency (const PlumbPlanning *self)
{
  return find_currency (self, NULL);
}

gboolean
plumb_planning_check_currency (const PlumbPlanning *self, const PlumbLimit *limit, GError **error)
{
  const char *others = find_currency (self, limit->pattern);

  if (others == NULL || limit->price.currency == NULL || others == limit->price.currency)
    return TRUE;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               _ ("The other prices are in “%s”, and cannot be added to one in “%s”"), others,
               limit->price.currency);
  return FALSE;
}

void
plumb_planning_forget_pool (PlumbPlanning *self, const char *name)
{
  plumb_planning_remove_limit (self, name);
  for (guint i = 0; i < self->scenarios->len; i++)
    {
      PlumbScenario *scenario = self->scenarios->pdata[i];

      plumb_scenario_set_capacity (scenario, name, 0);
      if (g_strcmp0 (scenario->lost_pool, name) == 0)
        plumb_scenario_set_loss (scenario, NULL, 0);
    }
}

const PlumbForecast *
plumb_scenario_get_forecast (const PlumbScenario *self, const char *metric)
{
  const PlumbForecast *forecast = g_hash_table_lookup (self->forecasts, metric);

  return forecast != NULL ? forecast : &plumb_forecast_default;
}

void
plumb_scenario_set_forecast (PlumbScenario *self, const char *metric, const PlumbForecast *forecast)
{
  PlumbForecast *copy = g_new (PlumbForecast, 1);

  *copy = plumb_forecast_copy (forecast);
  g_hash_table_replace (self->forecasts, g_strdup (metric), copy);
}

void
plumb_scenario_set_name (PlumbScenario *self, const char *name)
{
  g_autofree char *previous = self->name;

  self->name = g_strdup (name);
}

double
plumb_scenario_get_capacity (const PlumbScenario *self, const char *resource)
{
  const double *capacity = g_hash_table_lookup (self->capacities, resource);

  return capacity != NULL ? *capacity : 0;
}

void
plumb_scenario_set_capacity (PlumbScenario *self, const char *resource, double capacity)
{
  if (capacity > 0)
    g_hash_table_replace (self->capacities, g_strdup (resource),
                          g_memdup2 (&capacity, sizeof capacity));
  else
    g_hash_table_remove (self->capacities, resource);
}

GList *
plumb_scenario_list_capacities (const PlumbScenario *self)
{
  return g_list_sort (g_hash_table_get_keys (self->capacities), (GCompareFunc) g_strcmp0);
}

void
plumb_scenario_set_commentary (PlumbScenario *self, const char *text)
{
  g_autofree char *previous = self->commentary;

  self->commentary = text != NULL && *text != '\0' ? g_strdup (text) : NULL;
}

void
plumb_scenario_set_loss (PlumbScenario *self, const char *pool, guint n_lost)
{
  g_autofree char *previous = self->lost_pool;

  self->lost_pool = g_strdup (pool);
  self->n_lost = pool != NULL ? n_lost : 0;
}

void
plumb_limit_clear (PlumbLimit *self)
{
  g_clear_pointer (&self->pattern, g_free);
  g_clear_pointer (&self->unit_name, g_free);
}
