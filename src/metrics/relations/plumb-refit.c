/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-refit.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "metrics/relations/plumb-network-edits.h"
#include "metrics/relations/plumb-relation-fit.h"

PlumbRelation *
plumb_relation_refit (const PlumbRelation *self,
                      const PlumbTable *table,
                      double from_seconds,
                      double to_seconds,
                      GError **error)
{
  g_auto (GStrv) names = plumb_relation_name_members (self, table);
  const guint n_names = g_strv_length (names);
  g_autoptr (PlumbTable) part = plumb_table_new (n_names, table->n_rows, 0, 1);
  g_autoptr (PlumbRelation) fitted = NULL;

  for (guint i = 0; i < n_names; i++)
    {
      const double *all = table->metrics[plumb_table_find (table, names[i])].values;
      double *values = g_new (double, table->n_rows);
      g_autoptr (GBytes) bytes = g_bytes_new_take (values, table->n_rows * sizeof *values);

      for (guint row = 0; row < table->n_rows; row++)
        {
          double seconds = plumb_table_get_time (table, row);

          values[row] = seconds >= from_seconds && seconds <= to_seconds ? all[row] : NAN;
        }
      plumb_table_set_metric (part, i, names[i], NULL, PLUMB_KIND_GAUGE, bytes);
    }
  plumb_table_finish (part);
  fitted = plumb_relation_fit_names (part, (const char *const *) names, error);

  return fitted != NULL ? plumb_relation_renumber (fitted, part, table) : NULL;
}

PlumbNetwork *
plumb_network_apply_shift_edits (const PlumbNetwork *self, GArray *edits)
{
  g_autoptr (PlumbNetworkEdits) none = plumb_network_edits_new (NULL);
  PlumbNetwork *edited = plumb_network_edits_apply (none, self);

  plumb_network_set_shifts (edited, self->weaker, edits);

  return edited;
}
