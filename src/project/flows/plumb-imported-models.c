/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/flows/plumb-imported-models.h"

static void
clear_item (gpointer data)
{
  PlumbImportedModel *item = data;

  g_free (item->name);
  plumb_model_unref (item->model);
}

static void
clear_models (gpointer data)
{
  PlumbImportedModels *self = data;

  g_array_unref (self->items);
}

void
plumb_imported_models_unref (PlumbImportedModels *self)
{
  g_atomic_rc_box_release_full (self, clear_models);
}

static const PlumbImportedModel *
get_item (const PlumbImportedModels *self, guint index)
{
  return &g_array_index (self->items, PlumbImportedModel, index);
}

static void
insert (PlumbImportedModels *self,
        guint index,
        const char *name,
        PlumbMergeKind kind,
        const PlumbModel *model)
{
  PlumbImportedModel item = { g_strdup (name), kind, plumb_model_ref (model) };

  g_array_insert_val (self->items, index, item);
}

static PlumbImportedModels *
copy_models (const PlumbImportedModels *self)
{
  PlumbImportedModels *copy = g_atomic_rc_box_new (PlumbImportedModels);

  copy->items = g_array_new (FALSE, FALSE, sizeof (PlumbImportedModel));
  g_array_set_clear_func (copy->items, clear_item);
  for (guint i = 0; self != NULL && i < self->items->len; i++)
    insert (copy, i, get_item (self, i)->name, get_item (self, i)->kind, get_item (self, i)->model);

  return copy;
}

/* Whether @model has the sources of @other, and none in an older revision. */
static gboolean
supersedes (const PlumbModel *model, const PlumbModel *other)
{
  if (model->sources->len != other->sources->len)
    return FALSE;

  for (guint i = 0; i < model->sources->len; i++)
    {
      const PlumbSource *source = plumb_model_get_source (model, i);
      const PlumbSource *twin = plumb_model_get_source (other, i);

      if (!g_str_equal (source->id, twin->id) || source->revision < twin->revision)
        return FALSE;
    }

  return TRUE;
}

PlumbImportedModels *
plumb_imported_models_add (const PlumbImportedModels *self,
                           const char *name,
                           PlumbMergeKind kind,
                           const PlumbModel *model)
{
  g_autoptr (PlumbImportedModels) copy = copy_models (self);
  guint index;

  for (index = 0; index < copy->items->len; index++)
    {
      /* A site's gateway and its batch system may go by one name. */
      if (get_item (copy, index)->kind != kind && plumb_model_get_source (model, 0)->is_named)
        continue;
      if (supersedes (model, get_item (copy, index)->model))
        {
          g_array_remove_index (copy->items, index);
          break;
        }
      if (supersedes (get_item (copy, index)->model, model))
        return NULL;
    }

  insert (copy, index, name, kind, model);
  return g_steal_pointer (&copy);
}

PlumbImportedModels *
plumb_imported_models_remove (const PlumbImportedModels *self, guint index)
{
  g_autoptr (PlumbImportedModels) copy = copy_models (self);

  g_array_remove_index (copy->items, index);
  return copy->items->len > 0 ? g_steal_pointer (&copy) : NULL;
}

/* The models of one kind, after @first unless that is NULL. NULL without an error for none. */
static PlumbModel *
merge_kind (const PlumbImportedModels *self,
            PlumbMergeKind kind,
            const PlumbModel *first,
            const PlumbModelOptions *options,
            const PlumbMonitor *monitor,
            GError **error)
{
  g_autofree const PlumbModel **models = g_new (const PlumbModel *, self->items->len + 1);
  guint n_models = 0;

  if (first != NULL)
    models[n_models++] = first;
  for (guint i = 0; i < self->items->len; i++)
    if (get_item (self, i)->kind == kind)
      models[n_models++] = get_item (self, i)->model;

  if (n_models < 2)
    return n_models == 1 ? plumb_model_ref (models[0]) : NULL;

  return plumb_model_merge (kind, models, n_models, options, monitor, error);
}

PlumbModel *
plumb_imported_models_merge (const PlumbImportedModels *self,
                             const PlumbModel *own,
                             const PlumbModelOptions *options,
                             const PlumbMonitor *monitor,
                             GError **error)
{
  /* Without a model of its own, the project's paths are those of the congruent ones. */
  PlumbMergeKind first_kind = own != NULL ? PLUMB_MERGE_COMPLEMENTARY : PLUMB_MERGE_CONGRUENT;
  PlumbMergeKind second_kind = own != NULL ? PLUMB_MERGE_CONGRUENT : PLUMB_MERGE_COMPLEMENTARY;
  GError *failure = NULL;
  g_autoptr (PlumbModel) first = merge_kind (self, first_kind, own, options, monitor, &failure);

  return plumb_json_check (failure, error)
             ? merge_kind (self, second_kind, first, options, monitor, error)
             : NULL;
}

void
plumb_imported_models_write (const PlumbImportedModels *self, PlumbJsonWriter *json)
{
  plumb_json_begin_array (json, "models");
  for (guint i = 0; i < self->items->len; i++)
    {
      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "name", get_item (self, i)->name);
      plumb_json_add_string (json, "kind", plumb_merge_kind_names[get_item (self, i)->kind]);
      plumb_json_begin_object (json, "model");
      plumb_model_write (get_item (self, i)->model, json);
      plumb_json_end_object (json);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

PlumbImportedModels *
plumb_imported_models_read (JsonObject *object, GError **error)
{
  g_autoptr (PlumbImportedModels) self = copy_models (NULL);
  GError *failure = NULL;
  JsonArray *items = plumb_json_get_array (object, "models", &failure);

  for (guint i = 0; i < plumb_json_get_length (items) && failure == NULL; i++)
    {
      JsonObject *item = plumb_json_object_at (items, i, &failure);
      const char *name = plumb_json_get_string (item, "name", &failure);
      PlumbMergeKind kind = plumb_json_get_choice (item, "kind", plumb_merge_kind_names, &failure);
      JsonObject *content = plumb_json_get_object (item, "model", &failure);
      g_autoptr (PlumbModel) model =
          failure == NULL ? plumb_model_read (content, &plumb_model_limits_file, &failure) : NULL;

      if (model != NULL)
        insert (self, i, name, kind, model);
    }

  return plumb_json_check (failure, error) ? g_steal_pointer (&self) : NULL;
}
