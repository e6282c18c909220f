/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/plumb-test-table.h"

PlumbTable *
plumb_test_table_slice (const PlumbTable *self, guint first_row, guint n_rows)
{
  PlumbTable *slice;

  g_return_val_if_fail (first_row <= self->n_rows && n_rows <= self->n_rows - first_row, NULL);

  slice = plumb_table_new (self->n_metrics, n_rows, plumb_table_get_time (self, first_row),
                           self->step_seconds);
  slice->has_clock = self->has_clock;
  slice->window_rows = self->window_rows;

  for (guint i = 0; i < self->n_metrics; i++)
    {
      const PlumbMetric *metric = &self->metrics[i];
      g_autoptr (GBytes) values = g_bytes_new_from_bytes (
          metric->storage, first_row * sizeof (double), n_rows * sizeof (double));

      plumb_table_set_metric (slice, i, metric->name, metric->unit, metric->kind, values);
    }
  plumb_table_finish (slice);

  return slice;
}
