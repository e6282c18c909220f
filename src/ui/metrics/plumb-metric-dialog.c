/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-metric-dialog.h"

#include "ui/metrics/plumb-metric-set.h"
#include "ui/shell/plumb-shell.h"

#include <glib/gi18n.h>

struct _PlumbMetricDialog
{
  AdwMessageDialog parent_instance;

  PlumbProject *project;
  char *metric;

  AdwComboRow *kind_row; /* Its choices are in the order of PlumbKind. */
  GtkEditable *title_row;
  GtkEditable *unit_row;
};

G_DEFINE_FINAL_TYPE (PlumbMetricDialog, plumb_metric_dialog, ADW_TYPE_MESSAGE_DIALOG)

static const char *
get_title (PlumbMetricDialog *self)
{
  const char *title =
      plumb_notes_get_title (plumb_project_get (self->project, &plumb_part_notes), self->metric);

  return title != NULL ? title : "";
}

static const char *
get_unit (PlumbMetricDialog *self)
{
  const PlumbSamples *samples = plumb_project_get (self->project, &plumb_part_samples);

  for (guint i = 0; samples != NULL && i < samples->series->len; i++)
    if (g_str_equal (plumb_samples_get (samples, i)->name, self->metric)
        && plumb_samples_get (samples, i)->unit != NULL)
      return plumb_samples_get (samples, i)->unit;

  return "";
}

static PlumbKind
get_kind (PlumbMetricDialog *self)
{
  const PlumbPrepareOptions *options =
      plumb_project_get (self->project, &plumb_part_prepare_options);

  return options != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (options->kinds, self->metric))
                         : PLUMB_KIND_UNKNOWN;
}

static void
set_title (PlumbMetricDialog *self, const char *title)
{
  PlumbNotes *notes = plumb_notes_new (plumb_project_get (self->project, &plumb_part_notes));

  plumb_notes_set_title (notes, self->metric, title);
  plumb_project_edit (self->project, _ ("Edit Metric"), &plumb_part_notes, notes);
}

/* The copy shares the values, so it costs little. */
static void
set_unit (PlumbMetricDialog *self, const char *unit)
{
  const PlumbSamples *old = plumb_project_get (self->project, &plumb_part_samples);
  PlumbSamples *samples = plumb_samples_new (old->has_clock);

  samples->zone = old->zone;
  g_ptr_array_extend (samples->sources, old->sources, (GCopyFunc) (GCallback) g_strdup, NULL);
  g_ptr_array_extend (samples->notes, old->notes, (GCopyFunc) (GCallback) g_strdup, NULL);
  for (guint i = 0; i < old->series->len; i++)
    {
      const PlumbSeries *series = plumb_samples_get (old, i);

      plumb_samples_add (samples, series->name,
                         g_str_equal (series->name, self->metric) ? unit : series->unit,
                         series->kind, series->times, series->values);
    }

  plumb_project_edit (self->project, _ ("Edit Metric"), &plumb_part_samples, samples);
}

static void
set_kind (PlumbMetricDialog *self, PlumbKind kind)
{
  PlumbPrepareOptions *options =
      plumb_prepare_options_new (plumb_project_get (self->project, &plumb_part_prepare_options));

  if (kind == PLUMB_KIND_UNKNOWN)
    g_hash_table_remove (options->kinds, self->metric);
  else
    g_hash_table_insert (options->kinds, g_strdup (self->metric), GUINT_TO_POINTER (kind));

  plumb_project_edit (self->project, _ ("Edit Metric"), &plumb_part_prepare_options, options);
}

static void
plumb_metric_dialog_response (AdwMessageDialog *dialog, const char *response)
{
  PlumbMetricDialog *self = PLUMB_METRIC_DIALOG (dialog);
  g_autofree char *title = NULL, *unit = NULL;

  if (!g_str_equal (response, "apply"))
    return;

  title = g_strstrip (g_strdup (gtk_editable_get_text (self->title_row)));
  unit = g_strstrip (g_strdup (gtk_editable_get_text (self->unit_row)));

  plumb_project_begin_edits (self->project);
  if (!g_str_equal (title, get_title (self)))
    set_title (self, title);
  if (!g_str_equal (unit, get_unit (self)))
    set_unit (self, *unit != '\0' ? unit : NULL);
  if (adw_combo_row_get_selected (self->kind_row) != get_kind (self))
    set_kind (self, adw_combo_row_get_selected (self->kind_row));
  plumb_project_end_edits (self->project);
}

static void
plumb_metric_dialog_finalize (GObject *object)
{
  PlumbMetricDialog *self = PLUMB_METRIC_DIALOG (object);

  g_clear_object (&self->project);
  g_free (self->metric);

  G_OBJECT_CLASS (plumb_metric_dialog_parent_class)->finalize (object);
}

static void
plumb_metric_dialog_class_init (PlumbMetricDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_metric_dialog_finalize;
  ADW_MESSAGE_DIALOG_CLASS (klass)->response = plumb_metric_dialog_response;

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/metrics/plumb-metric-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricDialog, kind_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricDialog, title_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricDialog, unit_row);
}

static void
plumb_metric_dialog_init (PlumbMetricDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_metric_dialog_present (GtkWidget *parent,
                             PlumbProject *project,
                             const PlumbMetric *metric,
                             const char *caption)
{
  PlumbMetricDialog *self =
      g_object_new (PLUMB_TYPE_METRIC_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);

  self->project = g_object_ref (project);
  self->metric = g_strdup (metric->name);

  adw_message_dialog_set_body (ADW_MESSAGE_DIALOG (self), caption);
  gtk_editable_set_text (self->title_row, get_title (self));
  gtk_editable_set_text (self->unit_row, get_unit (self));
  adw_combo_row_set_selected (self->kind_row, get_kind (self));

  /* A computed metric takes these from its sources. */
  gtk_widget_set_visible (GTK_WIDGET (self->unit_row), metric->origin == PLUMB_ORIGIN_MEASURED);
  gtk_widget_set_visible (GTK_WIDGET (self->kind_row), metric->origin == PLUMB_ORIGIN_MEASURED);
  gtk_window_present (GTK_WINDOW (self));
}
