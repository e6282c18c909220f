/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/shell/plumb-view.h"

typedef struct
{
  PlumbView *view;
  const PlumbPart *part;
  PlumbViewFunc update;
  gboolean is_due;
} Watch;

typedef struct
{
  PlumbProject *project;
  PlumbSelection *selection;
  GPtrArray *watches;
} PlumbViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (PlumbView, plumb_view, ADW_TYPE_BIN)

enum
{
  PROP_PROJECT = 1,
  PROP_SELECTION,
};

/* One call of a function catches up with all the parts that it watches. */
static void
on_part_changed (Watch *watch)
{
  PlumbViewPrivate *priv = plumb_view_get_instance_private (watch->view);

  watch->is_due = !gtk_widget_get_mapped (GTK_WIDGET (watch->view));
  if (watch->is_due)
    return;

  for (guint i = 0; i < priv->watches->len; i++)
    if (((Watch *) priv->watches->pdata[i])->update == watch->update)
      ((Watch *) priv->watches->pdata[i])->is_due = FALSE;
  watch->update (watch->view);
}

static void
free_watch (gpointer data)
{
  Watch *watch = data;

  g_signal_handlers_disconnect_by_data (plumb_view_get_project (watch->view), watch);
  g_free (watch);
}

static void
plumb_view_map (GtkWidget *widget)
{
  PlumbViewPrivate *priv = plumb_view_get_instance_private (PLUMB_VIEW (widget));

  for (guint i = 0; i < priv->watches->len; i++)
    plumb_project_require (priv->project, ((Watch *) priv->watches->pdata[i])->part);

  GTK_WIDGET_CLASS (plumb_view_parent_class)->map (widget);

  for (guint i = 0; i < priv->watches->len; i++)
    {
      Watch *watch = priv->watches->pdata[i];

      if (watch->is_due)
        on_part_changed (watch);
    }
}

static void
plumb_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  PlumbViewPrivate *priv = plumb_view_get_instance_private (PLUMB_VIEW (object));

  if (id == PROP_PROJECT)
    g_value_set_object (value, priv->project);
  else
    g_value_set_object (value, priv->selection);
}

static void
plumb_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  PlumbViewPrivate *priv = plumb_view_get_instance_private (PLUMB_VIEW (object));

  if (id == PROP_PROJECT)
    priv->project = g_value_dup_object (value);
  else
    priv->selection = g_value_dup_object (value);
}

static void
plumb_view_dispose (GObject *object)
{
  PlumbViewPrivate *priv = plumb_view_get_instance_private (PLUMB_VIEW (object));

  g_ptr_array_set_size (priv->watches, 0);

  G_OBJECT_CLASS (plumb_view_parent_class)->dispose (object);
}

static void
plumb_view_finalize (GObject *object)
{
  PlumbViewPrivate *priv = plumb_view_get_instance_private (PLUMB_VIEW (object));

  g_ptr_array_unref (priv->watches);
  g_clear_object (&priv->project);
  g_clear_object (&priv->selection);

  G_OBJECT_CLASS (plumb_view_parent_class)->finalize (object);
}

static void
plumb_view_class_init (PlumbViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS;

  object_class->get_property = plumb_view_get_property;
  object_class->set_property = plumb_view_set_property;
  object_class->dispose = plumb_view_dispose;
  object_class->finalize = plumb_view_finalize;
  GTK_WIDGET_CLASS (klass)->map = plumb_view_map;

  g_object_class_install_property (
      object_class, PROP_PROJECT,
      g_param_spec_object ("project", NULL, NULL, PLUMB_TYPE_PROJECT, flags));
  g_object_class_install_property (
      object_class, PROP_SELECTION,
      g_param_spec_object ("selection", NULL, NULL, PLUMB_TYPE_SELECTION, flags));
}

static void
plumb_view_init (PlumbView *self)
{
  PlumbViewPrivate *priv = plumb_view_get_instance_private (self);

  priv->watches = g_ptr_array_new_with_free_func (free_watch);
}

PlumbProject *
plumb_view_get_project (PlumbView *self)
{
  PlumbViewPrivate *priv = plumb_view_get_instance_private (self);

  return priv->project;
}

PlumbSelection *
plumb_view_get_selection (PlumbView *self)
{
  PlumbViewPrivate *priv = plumb_view_get_instance_private (self);

  return priv->selection;
}

void
plumb_view_watch (PlumbView *self, const PlumbPart *part, PlumbViewFunc update)
{
  PlumbViewPrivate *priv = plumb_view_get_instance_private (self);
  g_autofree char *signal = g_strconcat ("changed::", part->name, NULL);
  Watch *watch = g_new (Watch, 1);

  *watch = (Watch){ self, part, update, .is_due = TRUE };
  g_ptr_array_add (priv->watches, watch);
  g_signal_connect_swapped (priv->project, signal, G_CALLBACK (on_part_changed), watch);
}

void
plumb_view_find (PlumbView *self)
{
  if (PLUMB_VIEW_GET_CLASS (self)->find != NULL)
    PLUMB_VIEW_GET_CLASS (self)->find (self);
}
