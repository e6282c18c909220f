/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/plumb-import-preview.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/import/plumb-join.h"
#include "metrics/import/plumb-read-file.h"

static void
clear_preview (PlumbImportPreview *self)
{
  g_ptr_array_unref (self->readings);
  g_clear_error (&self->error);
  g_clear_pointer (&self->samples, plumb_samples_unref);
  g_clear_pointer (&self->recipe, plumb_recipe_unref);
  g_clear_pointer (&self->table, plumb_table_unref);
}

static void
read_file (PlumbImportPreview *self,
           const char *path,
           const PlumbImportOptions *options,
           gboolean is_alone,
           const PlumbMonitor *monitor)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbInput) input = plumb_input_open (path, monitor, &error);
  PlumbReading *reading = plumb_reading_new (options, path);

  /* How files join depends on all of their times. */
  if (!is_alone)
    reading->options->preview_bytes = 0;

  if ((input == NULL || !plumb_reading_run (reading, input, monitor, &error))
      && self->error == NULL)
    {
      self->error = g_steal_pointer (&error);
      self->failed_file = (int) self->readings->len;
    }

  self->is_truncated |= reading->is_truncated;
  g_ptr_array_add (self->readings, reading);
}

PlumbImportPreview *
plumb_import_preview_new (const char *const *paths,
                          const PlumbSamples *base,
                          const PlumbImportOptions *options,
                          const PlumbPrepareOptions *prepare_options,
                          const PlumbMonitor *monitor,
                          GError **error)
{
  g_autoptr (PlumbImportPreview) self = g_atomic_rc_box_new0 (PlumbImportPreview);
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  self->readings = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_reading_free);
  self->failed_file = -1;

  for (guint i = 0; paths[i] != NULL && !plumb_monitor_is_cancelled (monitor); i++)
    {
      read_file (self, paths[i], options, base == NULL && paths[1] == NULL, monitor);
      g_ptr_array_add (parts, ((PlumbReading *) self->readings->pdata[i])->samples);
    }

  if (self->error == NULL && !plumb_monitor_is_cancelled (monitor))
    self->samples = plumb_join (base, parts, monitor, &self->error);
  if (self->samples != NULL && prepare_options != NULL)
    self->recipe = plumb_recipe_choose (self->samples, prepare_options, monitor, &self->error);
  if (self->recipe != NULL)
    self->table =
        plumb_prepare (self->samples, self->recipe, -INFINITY, INFINITY, monitor, &self->error);

  return plumb_monitor_step (monitor, _ ("Reading"), 1, error) ? g_steal_pointer (&self) : NULL;
}

void
plumb_import_preview_unref (PlumbImportPreview *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_preview);
}
