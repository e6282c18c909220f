/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/import/plumb-import-metric-row.h"

#include <glib/gi18n.h>

#include "io/plumb-format.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-name-label.h"

struct _PlumbImportMetricRow
{
  GtkBox parent_instance;

  GtkCheckButton *check;
  PlumbNameLabel *name;
  GtkLabel *detail;
  GtkEntry *unit;
  GtkCheckButton *counter;

  PlumbImportDraft *draft; /* NULL while the row is being filled in, or shows nothing. */
  const char *metric;
};

G_DEFINE_FINAL_TYPE (PlumbImportMetricRow, plumb_import_metric_row, GTK_TYPE_BOX)

static guint changed_signal;

static char *
describe (const PlumbTable *table, const PlumbMetric *metric)
{
  g_autofree char *min = plumb_format_value (metric->min, metric->unit);
  g_autofree char *max = plumb_format_value (metric->max, metric->unit);

  switch (metric->status)
    {
    case PLUMB_METRIC_CONSTANT:
      return g_strdup_printf (_ ("Always %s"), min);
    case PLUMB_METRIC_DUPLICATE:
      return g_strdup_printf (_ ("The same as %s"), table->metrics[metric->twin].name);
    case PLUMB_METRIC_SPARSE:
      return g_strdup (_ ("Too few values to learn from"));
    default:
      /* Translators: the least and the greatest value of a metric. */
      return g_strdup_printf (_ ("%s to %s"), min, max);
    }
}

static void
on_check_toggled (PlumbImportMetricRow *self)
{
  if (self->draft == NULL)
    return;

  plumb_import_draft_set_has_metric (self->draft, self->metric,
                                     gtk_check_button_get_active (self->check));
  g_signal_emit (self, changed_signal, 0);
}

static void
on_counter_toggled (PlumbImportMetricRow *self)
{
  PlumbKind kind =
      gtk_check_button_get_active (self->counter) ? PLUMB_KIND_COUNTER : PLUMB_KIND_GAUGE;

  if (self->draft == NULL)
    return;

  g_hash_table_insert (self->draft->prepare_options->kinds, g_strdup (self->metric),
                       GINT_TO_POINTER (kind));
  gtk_label_set_text (self->detail, kind == PLUMB_KIND_COUNTER
                                        ? _ ("Its rate per second will be used")
                                        : _ ("Its values will be used as they are"));
  g_signal_emit (self, changed_signal, 0);
}

static void
on_unit_changed (PlumbImportMetricRow *self)
{
  if (self->draft != NULL)
    g_hash_table_insert (self->draft->options->units, g_strdup (self->metric),
                         g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->unit)))));
}

static void
set_accessible_label (gpointer widget, char *label)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  g_free (label);
}

static void
plumb_import_metric_row_class_init (PlumbImportMetricRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (PLUMB_TYPE_NAME_LABEL);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/import/plumb-import-metric-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbImportMetricRow, check);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportMetricRow, name);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportMetricRow, detail);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportMetricRow, unit);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportMetricRow, counter);
  gtk_widget_class_bind_template_callback (widget_class, on_check_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_counter_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_unit_changed);
}

static void
plumb_import_metric_row_init (PlumbImportMetricRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_import_metric_row_bind (PlumbImportMetricRow *self,
                              PlumbImportDraft *draft,
                              const PlumbImportPreview *preview,
                              guint index,
                              PlumbRowNames *names)
{
  g_autofree char *detail = NULL;
  const PlumbMetric *metric;
  const char *name, *unit;

  self->draft = NULL;
  if (draft == NULL)
    return;

  metric = &preview->table->metrics[index];
  name = self->metric = metric->name;
  detail = describe (preview->table, metric);
  unit = g_hash_table_lookup (draft->options->units, name);
  if (unit == NULL)
    unit = plumb_samples_get (preview->samples, index)->unit;

  if (names != NULL)
    plumb_name_label_set_metric (self->name, names, index);
  else
    plumb_name_label_set_text (self->name, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->name), name);
  gtk_label_set_text (self->detail, detail);
  gtk_editable_set_text (GTK_EDITABLE (self->unit), unit != NULL ? unit : "");
  gtk_check_button_set_active (self->check, plumb_import_draft_has_metric (draft, name));
  gtk_check_button_set_active (self->counter,
                               plumb_import_draft_get_kind (draft, metric) == PLUMB_KIND_COUNTER);

  set_accessible_label (self->check, g_strdup_printf (_ ("Import %s"), name));
  set_accessible_label (self->unit, g_strdup_printf (_ ("Unit of %s"), name));
  set_accessible_label (self->counter, g_strdup_printf (_ ("%s is a counter"), name));

  self->draft = draft;
}
