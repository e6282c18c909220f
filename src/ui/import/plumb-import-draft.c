/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/import/plumb-import-draft.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/import/plumb-import.h"
#include "project/metrics/plumb-update.h"
#include "project/plumb-metric-parts.h"
#include "ui/shell/plumb-shell.h"

#define PREVIEW_BYTES (128 << 20)

typedef struct
{
  GStrv paths;
  PlumbSamples *base;
  PlumbImportOptions *options;
  PlumbPrepareOptions *prepare_options;
} Request;

PlumbImportDraft *
plumb_import_draft_new (GtkWidget *parent, PlumbProject *project, const char *const *paths)
{
  PlumbImportDraft *self = g_new0 (PlumbImportDraft, 1);

  self->parent = g_object_ref (parent);
  self->project = g_object_ref (project);
  self->paths = g_strdupv ((GStrv) paths);
  self->options = plumb_import_options_new (NULL);
  self->prepare_options =
      plumb_prepare_options_new (plumb_project_get (project, &plumb_part_prepare_options));

  return self;
}

void
plumb_import_draft_free (PlumbImportDraft *self)
{
  g_object_unref (self->parent);
  g_object_unref (self->project);
  g_strfreev (self->paths);
  plumb_import_options_free (self->options);
  plumb_prepare_options_unref (self->prepare_options);
  g_clear_pointer (&self->base, plumb_samples_unref);
  g_free (self);
}

gpointer
plumb_import_draft_request (PlumbImportDraft *self, gboolean is_final)
{
  Request *request = g_new0 (Request, 1);

  request->paths = g_strdupv (self->paths);
  request->options = plumb_import_options_new (self->options);
  if (self->take != NULL)
    return request;

  g_clear_pointer (&self->base, plumb_samples_unref);
  self->base = plumb_part_value_ref (plumb_project_get (self->project, &plumb_part_samples));
  request->base = self->replaces ? NULL : plumb_part_value_ref (self->base);
  request->prepare_options = plumb_prepare_options_new (self->prepare_options);

  if (!is_final)
    {
      request->options->preview_bytes = PREVIEW_BYTES;
      g_hash_table_remove_all (request->options->left_out);
    }

  return request;
}

gpointer
plumb_import_request_run (gpointer request, const PlumbMonitor *monitor, GError **error)
{
  const Request *self = request;

  return plumb_import_preview_new ((const char *const *) self->paths, self->base, self->options,
                                   self->prepare_options, monitor, error);
}

void
plumb_import_request_free (gpointer request)
{
  Request *self = request;

  g_strfreev (self->paths);
  g_clear_pointer (&self->base, plumb_samples_unref);
  plumb_import_options_free (self->options);
  g_clear_pointer (&self->prepare_options, plumb_prepare_options_unref);
  g_free (self);
}

gboolean
plumb_import_draft_is_current (const PlumbImportDraft *self)
{
  return self->take != NULL || self->base == plumb_project_get (self->project, &plumb_part_samples);
}

gboolean
plumb_import_draft_has_metric (const PlumbImportDraft *self, const char *name)
{
  return !g_hash_table_contains (self->options->left_out, name);
}

void
plumb_import_draft_set_has_metric (PlumbImportDraft *self, const char *name, gboolean has_metric)
{
  if (has_metric)
    g_hash_table_remove (self->options->left_out, name);
  else
    g_hash_table_add (self->options->left_out, g_strdup (name));
}

PlumbKind
plumb_import_draft_get_kind (const PlumbImportDraft *self, const PlumbMetric *metric)
{
  PlumbKind kind =
      GPOINTER_TO_INT (g_hash_table_lookup (self->prepare_options->kinds, metric->name));

  return kind != PLUMB_KIND_UNKNOWN ? kind : metric->kind;
}

void
plumb_import_draft_commit (PlumbImportDraft *self, const PlumbImportPreview *preview)
{
  PlumbSamples *samples = plumb_import_amend (preview->samples, self->options);
  guint n_metrics = samples->series->len;
  PlumbPrepareOptions *options;

  if (self->take != NULL)
    {
      self->take (self->parent, samples);
      return;
    }

  /* Periods chosen for the old metrics may lie outside the new ones. */
  if (self->replaces)
    {
      self->prepare_options->from_seconds = -INFINITY;
      self->prepare_options->to_seconds = INFINITY;
      g_array_set_size (self->prepare_options->cuts, 0);
    }

  options =
      plumb_update_options (self->prepare_options, self->replaces ? NULL : self->base, samples);
  plumb_project_begin_edits (self->project);
  plumb_project_edit (self->project, _ ("Import Metrics"), &plumb_part_samples, samples);
  plumb_project_edit (self->project, _ ("Import Metrics"), &plumb_part_prepare_options, options);
  plumb_project_end_edits (self->project);

  if (self->base != NULL && !self->replaces)
    plumb_shell_toast_edit (
        self->parent,
        ngettext ("The project now has %u metric", "The project now has %u metrics", n_metrics),
        n_metrics);
  else
    plumb_shell_toast_edit (
        self->parent, ngettext ("Imported %u metric", "Imported %u metrics", n_metrics), n_metrics);
}
