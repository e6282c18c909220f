/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/graph/plumb-graph-frames.h"

#include "ui/shell/plumb-shell.h"

typedef struct
{
  PlumbGraphPicture *picture;
  const PlumbTheme *theme;
  int scale;
  GdkTexture *texture;
} Frame;

struct _PlumbGraphFrames
{
  GObject parent_instance;

  GtkWidget *widget; /* Weak. */
  Frame *latest;
  gboolean is_drawing;
};

G_DEFINE_FINAL_TYPE (PlumbGraphFrames, plumb_graph_frames, G_TYPE_OBJECT)

static void
frame_free (Frame *self)
{
  plumb_graph_picture_free (self->picture);
  g_clear_object (&self->texture);
  g_free (self);
}

static gboolean
frame_shows (const Frame *self,
             const PlumbGraphPicture *picture,
             const PlumbTheme *theme,
             int scale)
{
  const PlumbCamera *a = &self->picture->camera, *b = &picture->camera;

  return self->theme == theme && self->scale == scale && self->picture->graph == picture->graph
         && self->picture->marks == picture->marks
         && plumb_hit_equal (self->picture->hover, picture->hover) && a->width == b->width
         && a->height == b->height && a->zoom == b->zoom && a->text_scale == b->text_scale
         && a->focus.x == b->focus.x && a->focus.y == b->focus.y
         && a->collapses_groups == b->collapses_groups;
}

static void
draw_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Frame *frame = data;
  int width = frame->picture->camera.width * frame->scale;
  int height = frame->picture->camera.height * frame->scale;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  gsize stride = cairo_image_surface_get_stride (surface);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (GBytes) pixels = NULL;

  cairo_scale (cr, frame->scale, frame->scale);
  plumb_theme_use (frame->theme, cr, PLUMB_INK_BACKGROUND, 1);
  cairo_paint (cr);
  plumb_graph_picture_draw (frame->picture, cr, frame->theme);
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  pixels = g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * height,
                                       (GDestroyNotify) cairo_surface_destroy, surface);
  if (cairo_surface_status (surface) == CAIRO_STATUS_SUCCESS)
    frame->texture = gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, stride);
  g_task_return_pointer (task, frame, (GDestroyNotify) frame_free);
}

static void
on_drawn (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PlumbGraphFrames *self = PLUMB_GRAPH_FRAMES (source);

  g_clear_pointer (&self->latest, frame_free);
  self->latest = g_task_propagate_pointer (G_TASK (result), NULL);
  self->is_drawing = FALSE;
  if (self->widget != NULL)
    gtk_widget_queue_draw (self->widget);
}

static void
start_drawing (PlumbGraphFrames *self,
               const PlumbGraphPicture *picture,
               const PlumbTheme *theme,
               int scale)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_drawn, NULL);
  Frame *frame = g_new (Frame, 1);

  *frame = (Frame){ plumb_graph_picture_new (picture->graph, picture->marks, &picture->camera),
                    theme, scale };
  frame->picture->hover = picture->hover;
  self->is_drawing = TRUE;
  g_task_set_task_data (task, frame, NULL);
  g_task_run_in_thread (task, draw_in_thread);
}

static void
append_latest (PlumbGraphFrames *self, GtkSnapshot *snapshot, const PlumbGraphPicture *picture)
{
  const PlumbCamera *then = &self->latest->picture->camera;
  const PlumbCamera *now = self->latest->picture->graph == picture->graph ? &picture->camera : then;
  PlumbPoint corner =
      plumb_camera_project (now, plumb_camera_unproject (then, (PlumbPoint){ 0, 0 }));
  double growth = now->zoom / then->zoom;

  /* At a whole-pixel offset, panning copies the texture without resampling it. */
  gtk_snapshot_append_texture (snapshot, self->latest->texture,
                               &GRAPHENE_RECT_INIT (round (corner.x), round (corner.y),
                                                    then->width * growth, then->height * growth));
}

static void
plumb_graph_frames_finalize (GObject *object)
{
  PlumbGraphFrames *self = PLUMB_GRAPH_FRAMES (object);

  g_clear_weak_pointer (&self->widget);
  g_clear_pointer (&self->latest, frame_free);

  G_OBJECT_CLASS (plumb_graph_frames_parent_class)->finalize (object);
}

static void
plumb_graph_frames_class_init (PlumbGraphFramesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plumb_graph_frames_finalize;
}

static void
plumb_graph_frames_init (PlumbGraphFrames *self)
{
}

PlumbGraphFrames *
plumb_graph_frames_new (GtkWidget *widget)
{
  PlumbGraphFrames *self = g_object_new (PLUMB_TYPE_GRAPH_FRAMES, NULL);

  g_set_weak_pointer (&self->widget, widget);
  return self;
}

void
plumb_graph_frames_snapshot (PlumbGraphFrames *self,
                             GtkSnapshot *snapshot,
                             const PlumbGraphPicture *picture)
{
  const PlumbTheme *theme = plumb_shell_get_theme ();
  int scale = gtk_widget_get_scale_factor (self->widget);

  if (!self->is_drawing
      && (self->latest == NULL || !frame_shows (self->latest, picture, theme, scale)))
    start_drawing (self, picture, theme, scale);
  if (self->latest != NULL && self->latest->texture != NULL)
    append_latest (self, snapshot, picture);
}
