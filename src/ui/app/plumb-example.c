/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/app/plumb-example.h"

#include <glib/gi18n.h>

#include "metrics/import/plumb-import.h"
#include "project/capacity/plumb-capacity-parts.h"
#include "project/faults/plumb-fault-parts.h"
#include "project/plumb-metric-parts.h"
#include "ui/logs/plumb-log-actions.h"
#include "ui/shell/plumb-shell.h"

#define WORKLOAD "Requests"

static gboolean
read_samples (PlumbState *state,
              const PlumbPart *part,
              const char *name,
              const PlumbMonitor *monitor,
              GError **error)
{
  g_autofree char *path = g_strconcat (PLUMB_RESOURCE_PATH "/examples/", name, ".xz", NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, error);
  PlumbSamples *samples =
      bytes != NULL ? plumb_import_bytes (name, bytes, NULL, NULL, monitor, error) : NULL;

  plumb_state_take (state, part, samples);

  return samples != NULL;
}

PlumbState *
plumb_example_read (const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbState) state = plumb_state_new ();

  if (!read_samples (state, &plumb_part_samples, "shop-normal.csv", monitor, error)
      || !read_samples (state, &plumb_part_checked_samples, "shop-faults.csv", monitor, error))
    return NULL;

  plumb_state_take (state, &plumb_part_logs, plumb_logs_new_example ());

  return g_steal_pointer (&state);
}

static PlumbPlanning *
new_planning (void)
{
  const char *euro = g_intern_static_string ("€");
  const PlumbLimit limits[] = {
    { (char *) "Web CPU (cores)", 32, 0.85, 8, NULL, { 4200, FALSE, euro }, 28 },
    { (char *) "Web memory (GiB)", 64, 0.9, 16, NULL, { 180, FALSE, euro }, 14 },
    { (char *) "Database IOPS", 6000, 1, 1000, NULL, { 65, TRUE, euro }, 1 },
    { (char *) "Disk used (GiB)", 3072, 0.9, 1024, NULL, { 650, FALSE, euro }, 42 },
    { (char *) "Latency (ms)", 300, 1 },
  };
  PlumbPlanning *planning = plumb_planning_new (NULL);
  PlumbScenario *scenario = plumb_planning_get_current (planning);

  plumb_scenario_set_forecast (scenario, WORKLOAD,
                               &(PlumbForecast){ PLUMB_FORECAST_TREND, .peak = PLUMB_PEAK_MAX });
  plumb_scenario_set_commentary (
      scenario, _ ("This is an example. The shop, its metrics and its prices are generated."));
  for (gsize i = 0; i < G_N_ELEMENTS (limits); i++)
    plumb_planning_set_limit (planning, &limits[i]);

  return planning;
}

PlumbState *
plumb_example_read_plan (const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbState) state = plumb_state_new ();
  PlumbSetup *setup;

  if (!read_samples (state, &plumb_part_samples, "generated-shop-years.csv", monitor, error))
    return NULL;

  setup = plumb_setup_new (NULL);
  plumb_setup_add_workload (setup, WORKLOAD);
  plumb_state_take (state, &plumb_part_capacity_setup, setup);
  plumb_state_take (state, &plumb_part_capacity_planning, new_planning ());

  return g_steal_pointer (&state);
}
