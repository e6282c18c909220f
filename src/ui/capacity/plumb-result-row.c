/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-result-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/tables/plumb-plan-cells.h"
#include "present/text/plumb-plan-words.h"
#include "ui/capacity/plumb-gauge-bar.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-accessibility.h"
#include "ui/widgets/plumb-name-label.h"

struct _PlumbResultRow
{
  GtkBox parent_instance;

  PlumbGaugeBar *bar;
  GtkWidget *limit_box;
  PlumbNameLabel *name_label;
  GtkLabel *note_label;
  GtkLabel *range_label;
  GtkLabel *value_label;
  GtkLabel *verdict_label;
};

G_DEFINE_FINAL_TYPE (PlumbResultRow, plumb_result_row, GTK_TYPE_BOX)

static void add_note (GString *notes, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
add_note (GString *notes, const char *format, ...)
{
  va_list arguments;

  if (notes->len > 0)
    g_string_append (notes, " · ");
  va_start (arguments, format);
  g_string_append_vprintf (notes, format, arguments);
  va_end (arguments);
}

static void
show_resource (PlumbResultRow *self,
               const PlumbPlan *plan,
               const PlumbResource *resource,
               GString *notes)
{
  PlumbGauge gauge = plumb_resource_get_gauge (resource);
  g_autofree char *use = plumb_word_use (resource);
  g_autofree char *run_out = plumb_word_run_out (plan, resource);

  plumb_gauge_bar_set_gauge (self->bar, &gauge);
  gtk_label_set_label (self->verdict_label, use);
  plumb_widget_set_tone (GTK_WIDGET (self->verdict_label), gauge.tone);

  if (run_out != NULL)
    add_note (notes, "%s", run_out);
}

static void
plumb_result_row_class_init (PlumbResultRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (PLUMB_TYPE_GAUGE_BAR);
  g_type_ensure (PLUMB_TYPE_NAME_LABEL);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-result-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbResultRow, bar);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultRow, limit_box);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultRow, name_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultRow, note_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultRow, range_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultRow, value_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultRow, verdict_label);
}

static void
plumb_result_row_init (PlumbResultRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_result_row_show (PlumbResultRow *self, PlumbPlanner *planner, guint metric)
{
  const PlumbPlan *plan = plumb_planner_get_plan (planner);
  const PlumbTable *table = plan->model->table;
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);
  PlumbEstimate need = resource != NULL ? resource->need : plan->estimates[metric];
  gboolean lacks_need = resource != NULL && isnan (need.value);
  g_autofree char *value = plumb_word_value (table, metric, need.value);
  g_autofree char *range = plumb_word_range (table, metric, need.low, need.high);
  g_autofree char *peak = plumb_word_value (table, metric, plan->model->fits[metric].peak);
  g_autofree char *error = plumb_word_backtest_error (plumb_planner_get_backtest (planner), metric);
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autofree char *description = NULL;

  plumb_name_label_set_metric (self->name_label, plumb_planner_get_row_names (planner), metric);
  /* Setting a tooltip makes a round trip to the display server, so it is set only when it
   * changes. */
  if (g_strcmp0 (gtk_widget_get_tooltip_text (GTK_WIDGET (self)), table->metrics[metric].name) != 0)
    gtk_widget_set_tooltip_text (GTK_WIDGET (self), table->metrics[metric].name);
  /* Without a need there is no bar, and the verdict takes the number's place. */
  gtk_label_set_label (self->value_label,
                       lacks_need ? plumb_word_verdict (resource->verdict) : value);
  plumb_widget_set_tone (GTK_WIDGET (self->value_label),
                         lacks_need ? plumb_resource_get_gauge (resource).tone : PLUMB_TONE_PLAIN);
  gtk_label_set_label (self->range_label, isnan (need.value)     ? plumb_word_reason (need.outcome)
                                          : need.low < need.high ? range
                                                                 : "");

  gtk_widget_set_visible (self->limit_box, resource != NULL && !lacks_need);
  if (resource != NULL)
    show_resource (self, plan, resource, notes);

  add_note (notes, _ ("Peak %s"), peak);
  if (error != NULL)
    add_note (notes, _ ("Backtest %s"), error);
  gtk_label_set_label (self->note_label, notes->str);
  description =
      g_strjoin ("\n", gtk_label_get_label (self->value_label), table->metrics[metric].name, NULL);
  plumb_accessibility_name_row (GTK_WIDGET (self), plumb_planner_get_names (planner)[metric],
                                description);
}
