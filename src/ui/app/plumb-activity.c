/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/app/plumb-activity.h"

#include "ui/shell/plumb-shell.h"

#define DELAY_MILLISECONDS 400

struct _PlumbActivity
{
  AdwBin parent_instance;

  PlumbProject *project;
  guint delay_source;

  GtkLabel *label;
  GtkProgressBar *progress_bar;
};

G_DEFINE_FINAL_TYPE (PlumbActivity, plumb_activity, ADW_TYPE_BIN)

static void
on_delay_over (gpointer data)
{
  PlumbActivity *self = data;

  self->delay_source = 0;
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

static void
on_busy_changed (PlumbActivity *self)
{
  if (!plumb_project_is_busy (self->project))
    {
      g_clear_handle_id (&self->delay_source, g_source_remove);
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
    }
  else if (self->delay_source == 0)
    {
      self->delay_source = g_timeout_add_once (DELAY_MILLISECONDS, on_delay_over, self);
    }
}

static void
plumb_activity_dispose (GObject *object)
{
  PlumbActivity *self = PLUMB_ACTIVITY (object);

  g_clear_handle_id (&self->delay_source, g_source_remove);
  g_clear_object (&self->project);

  G_OBJECT_CLASS (plumb_activity_parent_class)->dispose (object);
}

static void
plumb_activity_class_init (PlumbActivityClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_activity_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLUMB_RESOURCE_PATH "/ui/app/plumb-activity.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbActivity, label);
  gtk_widget_class_bind_template_child (widget_class, PlumbActivity, progress_bar);
}

static void
plumb_activity_init (PlumbActivity *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_activity_set_project (PlumbActivity *self, PlumbProject *project)
{
  g_return_if_fail (self->project == NULL);

  self->project = g_object_ref (project);
  g_object_bind_property (project, "activity", self->label, "label", G_BINDING_DEFAULT);
  g_object_bind_property (project, "progress", self->progress_bar, "fraction", G_BINDING_DEFAULT);
  g_signal_connect_object (project, "notify::busy", G_CALLBACK (on_busy_changed), self,
                           G_CONNECT_SWAPPED);
}
