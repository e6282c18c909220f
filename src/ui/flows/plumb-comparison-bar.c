/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/flows/plumb-comparison-bar.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-format.h"
#include "io/plumb-time.h"
#include "project/flows/plumb-flow-parts.h"
#include "project/flows/plumb-flow-queries.h"
#include "project/logs/plumb-log-parts.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-fold-box.h"

#define SLIDER_STEPS 100

struct _PlumbComparisonBar
{
  AdwBin parent_instance;

  GtkWidget *time_box;
  GtkEditable *entry;
  GtkLabel *zone;
  GtkRange *slider;
  GtkLabel *other_logs;

  double split_seconds;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (PlumbComparisonBar, plumb_comparison_bar, ADW_TYPE_BIN)

static void
show_time (PlumbComparisonBar *self, double seconds)
{
  g_autofree char *clock = plumb_format_clock (seconds);
  g_autofree char *with_zone = plumb_format_time (seconds);

  gtk_editable_set_text (self->entry, clock);
  gtk_widget_remove_css_class (GTK_WIDGET (self->entry), "error");
  gtk_label_set_text (self->zone, g_strchug (with_zone + strlen (clock)));

  self->is_updating = TRUE;
  gtk_range_set_value (self->slider, seconds);
  self->is_updating = FALSE;
}

static void
choose (PlumbComparisonBar *self, double seconds)
{
  self->split_seconds = seconds;
  if (!isnan (seconds))
    show_time (self, seconds);
  g_signal_emit_by_name (self, "split-changed");
}

/* An empty entry stands for the middle. */
static void
on_entry_activated (PlumbComparisonBar *self)
{
  const char *text = gtk_editable_get_text (self->entry);
  double seconds = NAN;

  if (*text == '\0'
      || plumb_time_parse (&(PlumbTimeFormat){ .epoch_unit = PLUMB_EPOCH_SECONDS }, text, -1,
                           &seconds))
    choose (self, seconds);
  else
    gtk_widget_add_css_class (GTK_WIDGET (self->entry), "error");
}

static void
on_slider_moved (PlumbComparisonBar *self)
{
  double step = gtk_adjustment_get_step_increment (gtk_range_get_adjustment (self->slider));

  if (!self->is_updating)
    choose (self, round (gtk_range_get_value (self->slider) / step) * step);
}

static void
plumb_comparison_bar_class_init (PlumbComparisonBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_signal_new ("split-changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);

  g_type_ensure (PLUMB_TYPE_FOLD_BOX);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/flows/plumb-comparison-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbComparisonBar, time_box);
  gtk_widget_class_bind_template_child (widget_class, PlumbComparisonBar, entry);
  gtk_widget_class_bind_template_child (widget_class, PlumbComparisonBar, zone);
  gtk_widget_class_bind_template_child (widget_class, PlumbComparisonBar, slider);
  gtk_widget_class_bind_template_child (widget_class, PlumbComparisonBar, other_logs);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_slider_moved);
}

static void
plumb_comparison_bar_init (PlumbComparisonBar *self)
{
  self->split_seconds = NAN;
  gtk_widget_init_template (GTK_WIDGET (self));
}

double
plumb_comparison_bar_get_split (PlumbComparisonBar *self)
{
  return self->split_seconds;
}

static void
show_span (PlumbComparisonBar *self, double from, double to)
{
  static const double round_seconds[] = { 1, 60, 600, 3600, 86400 };
  double step = round_seconds[0];

  for (gsize i = 1; i < G_N_ELEMENTS (round_seconds); i++)
    step = round_seconds[i] <= (to - from) / SLIDER_STEPS ? round_seconds[i] : step;

  self->is_updating = TRUE;
  gtk_range_set_range (self->slider, from + step, fmax (to - step, from + 2 * step));
  gtk_range_set_increments (self->slider, step, fmax (step, (to - from) / 10));
  self->is_updating = FALSE;
}

void
plumb_comparison_bar_update (PlumbComparisonBar *self, PlumbProject *project)
{
  const PlumbFlowComparison *comparison = plumb_project_get (project, &plumb_part_flow_comparison);
  const PlumbJobs *others = plumb_project_get (project, &plumb_part_checked_jobs);
  const PlumbJobs *jobs = plumb_project_get (project, &plumb_part_jobs);
  gboolean has_times = jobs != NULL && jobs->first_time != PLUMB_STEP_NO_TIME;
  g_autofree char *text = NULL;

  if (others != NULL && others->summaries->len == 1)
    text = g_strdup_printf (_ ("Compared with “%s”"),
                            ((const PlumbLogSummary *) others->summaries->pdata[0])->name);
  else if (others != NULL)
    text = g_strdup_printf (ngettext ("Compared with %u other log", "Compared with %u other logs",
                                      others->summaries->len),
                            others->summaries->len);

  gtk_label_set_text (self->other_logs, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (self->other_logs), others != NULL);
  gtk_widget_set_visible (self->time_box, others == NULL);
  gtk_widget_set_sensitive (self->time_box, has_times);
  if (!has_times || others != NULL)
    return;

  show_span (self, (double) jobs->first_time / G_USEC_PER_SEC,
             (double) jobs->last_time / G_USEC_PER_SEC);
  if (isnan (self->split_seconds) && comparison != NULL
      && !comparison->periods[PLUMB_SIDE_AFTER].is_whole_log)
    show_time (self, comparison->periods[PLUMB_SIDE_AFTER].from);
}
