/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/metrics/plumb-metric-edits-json.h"

void
plumb_metric_edits_save (const PlumbMetricEdits *self, PlumbJsonWriter *json)
{
  plumb_json_begin_array (json, "formulas");
  for (guint i = 0; i < self->formulas->len; i++)
    {
      const PlumbNamedFormula *formula = &g_array_index (self->formulas, PlumbNamedFormula, i);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "name", formula->name);
      plumb_json_add_string (json, "formula", formula->formula);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "negated");
  for (guint i = 0; i < self->negated->len; i++)
    plumb_json_add_string (json, NULL, self->negated->pdata[i]);
  plumb_json_end_array (json);
}

static JsonArray *
get_optional_array (JsonObject *object, const char *key, GError **error)
{
  return json_object_has_member (object, key) ? plumb_json_get_array (object, key, error) : NULL;
}

void
plumb_metric_edits_load (PlumbMetricEdits *self, JsonObject *object, GError **error)
{
  JsonArray *formulas = get_optional_array (object, "formulas", error);

  for (guint i = 0; i < plumb_json_get_length (formulas); i++)
    {
      JsonObject *formula = plumb_json_object_at (formulas, i, error);
      const char *name = plumb_json_get_string (formula, "name", error);

      plumb_metric_edits_set_formula (self, NULL, name,
                                      plumb_json_get_string (formula, "formula", error));
    }

  plumb_json_copy_strings (get_optional_array (object, "negated", error), self->negated, error);
}
