/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-summary-dialog.h"

#include "ui/shell/plumb-shell.h"

#include <glib/gi18n.h>

#define MAX_SOURCES_LISTED 8

struct _PlumbSummaryDialog
{
  AdwWindow parent_instance;

  AdwPreferencesGroup *learning_group;
  AdwPreferencesGroup *preparing_group;
  AdwPreferencesGroup *reading_group;
};

G_DEFINE_FINAL_TYPE (PlumbSummaryDialog, plumb_summary_dialog, ADW_TYPE_WINDOW)

static AdwActionRow *
add_row (AdwPreferencesGroup *group, const char *icon, const char *text)
{
  AdwActionRow *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "icon-name", icon, NULL);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), text);
  adw_preferences_group_add (group, GTK_WIDGET (row));

  return row;
}

static void
add_count (PlumbSummaryDialog *self, const char *title, const char *explanation, guint count)
{
  AdwActionRow *row = add_row (self->learning_group, NULL, title);
  g_autofree char *digits = g_strdup_printf ("%'u", count);
  GtkWidget *label = gtk_label_new (digits);

  gtk_widget_add_css_class (label, "heading");
  adw_action_row_set_subtitle (row, explanation);
  adw_action_row_add_suffix (row, label);
}

static void
list_reading (PlumbSummaryDialog *self, const PlumbSamples *samples)
{
  guint n_listed = MIN (samples->sources->len, MAX_SOURCES_LISTED),
        n_more = samples->sources->len - n_listed;
  g_autofree char *more =
      g_strdup_printf (ngettext ("%u more source", "%u more sources", n_more), n_more);

  for (guint i = 0; i < n_listed; i++)
    add_row (self->reading_group, "x-office-spreadsheet-symbolic", samples->sources->pdata[i]);
  if (n_more > 0)
    add_row (self->reading_group, "view-more-horizontal-symbolic", more);
  for (guint i = 0; i < samples->notes->len; i++)
    add_row (self->reading_group, NULL, samples->notes->pdata[i]);
}

static void
list_preparing (PlumbSummaryDialog *self, const PlumbTable *table)
{
  g_auto (GStrv) sentences = plumb_prepare_summarise (table);

  for (guint i = 0; sentences[i] != NULL; i++)
    add_row (self->preparing_group, NULL, sentences[i]);
}

static void
list_learning (PlumbSummaryDialog *self, const PlumbNetwork *network)
{
  guint n_subnets = 0;

  while (n_subnets < network->n_subnets && network->subnets[n_subnets].n_members > 1)
    n_subnets++;

  add_count (self, _ ("Pairwise Invariants"), _ ("One metric predicts another"),
             network->n_pairwise);
  add_count (self, _ ("Subnets"), _ ("Groups of metrics that move together"), n_subnets);
  add_count (self, _ ("Overlay Invariants"), _ ("Several metrics together predict another"),
             network->n_invariants - network->n_pairwise);
  add_count (self, _ ("Largest Connected Part"), _ ("The most metrics that invariants join"),
             plumb_network_measure_largest_part (network));
}

static void
plumb_summary_dialog_class_init (PlumbSummaryDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/metrics/plumb-summary-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbSummaryDialog, learning_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbSummaryDialog, preparing_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbSummaryDialog, reading_group);
}

static void
plumb_summary_dialog_init (PlumbSummaryDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_summary_dialog_present (GtkWidget *parent,
                              const PlumbSamples *samples,
                              const PlumbMetricSet *metrics)
{
  PlumbSummaryDialog *self =
      g_object_new (PLUMB_TYPE_SUMMARY_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);

  list_reading (self, samples);
  list_preparing (self, metrics->table);
  if (metrics->network != NULL)
    list_learning (self, metrics->network);
  gtk_widget_set_visible (GTK_WIDGET (self->learning_group), metrics->network != NULL);

  gtk_window_present (GTK_WINDOW (self));
}
