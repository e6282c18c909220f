/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-excerpt.h"

PlumbTable *
plumb_table_new_excerpt (const PlumbTable *table,
                         const guint *metrics,
                         guint n_metrics,
                         gsize first,
                         gsize end)
{
  PlumbTable *self = plumb_table_new_like (table, n_metrics, first, end - first);

  for (guint i = 0; i < n_metrics; i++)
    {
      const PlumbMetric *metric = &table->metrics[metrics[i]];
      g_autoptr (GBytes) values =
          g_bytes_new (&metric->values[first], self->n_rows * sizeof (double));

      plumb_table_set_metric (self, i, metric->name, metric->unit, metric->kind, values);
    }
  plumb_table_index (self);

  return self;
}
