/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-reader.h"
#include "io/plumb-json-writer.h"
#include "metrics/prepare/plumb-recipe.h"

/* The members of a part that hold the grouping. The loaders fail like the getters of
 * plumb-json-reader.h. */

void plumb_service_rules_save (const GArray *rules, PlumbJsonWriter *json);
void plumb_service_rules_load (GArray *rules, JsonObject *object, GError **error);

void plumb_recipe_save_services (const PlumbRecipe *recipe, PlumbJsonWriter *json);
void plumb_recipe_load_services (PlumbRecipe *recipe, JsonObject *object, GError **error);
