/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-reader.h"
#include "io/plumb-json-writer.h"
#include "metrics/services/plumb-metric-edits.h"

/* Adds the members "formulas" and "negated". */
void plumb_metric_edits_save (const PlumbMetricEdits *self, PlumbJsonWriter *json);

/* Adds those of @object to @self. It fails as the getters of plumb-json-reader.h do. */
void plumb_metric_edits_load (PlumbMetricEdits *self, JsonObject *object, GError **error);
