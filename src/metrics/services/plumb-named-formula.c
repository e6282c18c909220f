/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/services/plumb-named-formula.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "metrics/series/plumb-kind.h"

static gboolean
refuse_name (const char *name, GError **error)
{
  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("There is a metric called “%s” already"),
               name);
  return FALSE;
}

PlumbEvaluation *
plumb_named_formula_evaluate (const PlumbNamedFormula *self,
                              const PlumbTable *table,
                              guint n_metrics,
                              const PlumbMonitor *monitor,
                              GError **error)
{
  PlumbEvaluation *result = plumb_evaluation_new (self->formula, table, n_metrics, monitor, error);

  if (result != NULL && result->unit == NULL)
    result->unit = plumb_kind_get_unit (&(PlumbSeries){ .name = self->name }, PLUMB_KIND_GAUGE);

  return result;
}

gboolean
plumb_named_formula_append (const PlumbNamedFormula *self,
                            PlumbTable *table,
                            const PlumbMonitor *monitor,
                            GError **error)
{
  g_autoptr (PlumbEvaluation) result =
      plumb_named_formula_evaluate (self, table, table->n_metrics, monitor, NULL);
  g_autoptr (GBytes) nothing = g_bytes_new (NULL, 0);
  PlumbComputedMetric metric = {
    .name = self->name,
    .kind = PLUMB_KIND_GAUGE,
    .origin = PLUMB_ORIGIN_FORMULA,
    .definition = self->formula,
    .values = nothing,
  };

  if (result != NULL)
    {
      metric.unit = result->unit;
      metric.sources = (const guint *) result->sources->data;
      metric.n_sources = result->sources->len;
      metric.values = result->values;
    }
  plumb_table_append (table, &metric);

  return plumb_monitor_check (monitor, error);
}

gboolean
plumb_named_formula_check (const PlumbNamedFormula *self, const PlumbTable *table, GError **error)
{
  guint index = plumb_table_find (table, self->name);
  g_autoptr (PlumbEvaluation) result = NULL;

  if (table->metrics[index].origin != PLUMB_ORIGIN_FORMULA)
    return refuse_name (self->name, error);
  if (table->metrics[index].n_sources > 0)
    return TRUE;

  /* Only for the error, which was not kept. */
  result = plumb_evaluation_new (self->formula, table, index, NULL, error);
  g_prefix_error (error, _ ("The formula of “%s”: "), self->name);

  return result != NULL;
}

gboolean
plumb_formula_check_unused (const PlumbTable *table, guint metric, GError **error)
{
  for (guint later = metric + 1; later < table->n_metrics; later++)
    if (plumb_table_derives_from (table, later, metric))
      {
        g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                     _ ("The formula of “%s” uses “%s”, so change that first"),
                     table->metrics[later].name, table->metrics[metric].name);
        return FALSE;
      }

  return TRUE;
}

gboolean
plumb_formula_check_name (const PlumbTable *table, guint metric, const char *name, GError **error)
{
  guint holder = plumb_table_find (table, name);

  if (holder == PLUMB_NO_METRIC)
    return plumb_formula_check_unused (table, metric, error);

  return holder == metric || refuse_name (name, error);
}
