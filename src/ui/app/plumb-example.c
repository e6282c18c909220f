/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/app/plumb-example.h"

#include "metrics/import/plumb-import.h"
#include "project/faults/plumb-fault-parts.h"
#include "project/plumb-metric-parts.h"
#include "ui/logs/plumb-log-actions.h"
#include "ui/shell/plumb-shell.h"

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
