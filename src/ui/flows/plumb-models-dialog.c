/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/flows/plumb-models-dialog.h"

#include <glib/gi18n.h>

#include "base/plumb-isolate.h"
#include "present/text/plumb-flow-words.h"
#include "project/flows/plumb-flow-parts.h"
#include "project/flows/plumb-imported-models.h"
#include "ui/shell/plumb-shell.h"
#include "ui/shell/plumb-toasts.h"

struct _PlumbModelsDialog
{
  AdwWindow parent_instance;

  PlumbProject *project;
  GPtrArray *rows;  /* In the order of the models. */
  guint n_removals; /* Those that can be undone from here. */

  AdwToastOverlay *toasts;
  GtkStack *stack;
  AdwPreferencesGroup *sites_group;
  AdwPreferencesGroup *stages_group;
};

G_DEFINE_FINAL_TYPE (PlumbModelsDialog, plumb_models_dialog, ADW_TYPE_WINDOW)

static const PlumbImportedModels *
get_models (PlumbModelsDialog *self)
{
  return plumb_project_get (self->project, &plumb_part_imported_models);
}

static void
undo (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbModelsDialog *self = PLUMB_MODELS_DIALOG (widget);

  if (self->n_removals == 0)
    return;

  self->n_removals--;
  plumb_project_undo (self->project);
}

static void
on_remove_clicked (PlumbModelsDialog *self, GtkWidget *button)
{
  guint index = 0;

  g_ptr_array_find (self->rows, gtk_widget_get_ancestor (button, ADW_TYPE_ACTION_ROW), &index);
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  plumb_project_edit (self->project, _ ("Remove Model"), &plumb_part_imported_models,
                      plumb_imported_models_remove (get_models (self), index));
  self->n_removals++;
  plumb_toasts_show (self->toasts, _ ("Model removed"), "models.undo");
}

/* Its jobs, and the names of its sites. */
static char *
describe (const PlumbModel *model)
{
  g_autofree char *jobs = plumb_flow_format_jobs (plumb_model_get_n_jobs (model));
  g_autoptr (GString) text = g_string_new (jobs);

  for (guint i = 0; i < model->sources->len; i++)
    if (plumb_model_get_source (model, i)->is_named)
      plumb_append_isolated (g_string_append (text, " · "), plumb_model_get_source (model, i)->id);

  return g_markup_escape_text (text->str, -1);
}

static GtkWidget *
make_row (PlumbModelsDialog *self, const PlumbImportedModel *item)
{
  g_autofree char *title = g_markup_escape_text (item->name, -1);
  g_autofree char *subtitle = describe (item->model);
  /* Translators: the name of a model's file. */
  g_autofree char *action = g_strdup_printf (_ ("Remove “%s”"), item->name);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                 "subtitle-lines", 2, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "valign", GTK_ALIGN_CENTER,
                    "has-frame", FALSE, "tooltip-text", _ ("Remove Model"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, action,
                                  -1);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_remove_clicked), self);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);

  return row;
}

static void
update (PlumbModelsDialog *self)
{
  const PlumbImportedModels *models = get_models (self);

  plumb_toasts_dismiss_undo (self->toasts);

  while (self->rows->len > 0)
    {
      GtkWidget *row = g_ptr_array_steal_index (self->rows, self->rows->len - 1);

      adw_preferences_group_remove (
          ADW_PREFERENCES_GROUP (gtk_widget_get_ancestor (row, ADW_TYPE_PREFERENCES_GROUP)), row);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->sites_group), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->stages_group), FALSE);

  for (guint i = 0; models != NULL && i < models->items->len; i++)
    {
      const PlumbImportedModel *item = &g_array_index (models->items, PlumbImportedModel, i);
      AdwPreferencesGroup *group =
          item->kind == PLUMB_MERGE_CONGRUENT ? self->sites_group : self->stages_group;

      g_ptr_array_add (self->rows, make_row (self, item));
      adw_preferences_group_add (group, self->rows->pdata[i]);
      gtk_widget_set_visible (GTK_WIDGET (group), TRUE);
    }

  gtk_stack_set_visible_child_name (self->stack, self->rows->len > 0 ? "models" : "empty");
}

static void
plumb_models_dialog_dispose (GObject *object)
{
  PlumbModelsDialog *self = PLUMB_MODELS_DIALOG (object);

  g_clear_object (&self->project);
  g_clear_pointer (&self->rows, g_ptr_array_unref);

  G_OBJECT_CLASS (plumb_models_dialog_parent_class)->dispose (object);
}

static void
plumb_models_dialog_class_init (PlumbModelsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_models_dialog_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/flows/plumb-models-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbModelsDialog, toasts);
  gtk_widget_class_bind_template_child (widget_class, PlumbModelsDialog, stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbModelsDialog, sites_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbModelsDialog, stages_group);

  gtk_widget_class_install_action (widget_class, "models.undo", NULL, undo);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "models.undo",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
plumb_models_dialog_init (PlumbModelsDialog *self)
{
  self->rows = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_models_dialog_present (GtkWidget *parent, PlumbProject *project)
{
  PlumbModelsDialog *self =
      g_object_new (PLUMB_TYPE_MODELS_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);

  self->project = g_object_ref (project);
  g_signal_connect_object (project, "changed::imported-models", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
  gtk_window_present (GTK_WINDOW (self));
}
