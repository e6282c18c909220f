/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-period-bar.h"

#include "ui/metrics/plumb-metric-words.h"
#include "ui/shell/plumb-shell.h"

#include <glib/gi18n.h>
#include <math.h>

struct _PlumbPeriodBar
{
  PlumbView parent_instance;

  PlumbChartView *chart_view;
  PlumbPeriod period;

  GtkEditable *annotation_entry;
  GtkLabel *period_label;
  GtkPopover *annotation_popover;
  GtkWidget *period_box;
  GtkWidget *range_box;
};

G_DEFINE_FINAL_TYPE (PlumbPeriodBar, plumb_period_bar, PLUMB_TYPE_VIEW)

static gpointer
get_part (PlumbPeriodBar *self, const PlumbPart *part)
{
  return plumb_project_get (plumb_view_get_project (PLUMB_VIEW (self)), part);
}

static void
select_period (PlumbPeriodBar *self, double from_seconds, double to_seconds)
{
  plumb_selection_set_period (plumb_view_get_selection (PLUMB_VIEW (self)), from_seconds,
                              to_seconds);
}

static void
edit (PlumbPeriodBar *self, const char *label, const PlumbPart *part, gpointer value)
{
  plumb_project_edit (plumb_view_get_project (PLUMB_VIEW (self)), label, part, value);
  select_period (self, NAN, NAN);
}

static gboolean
overlaps (PlumbPeriod period, double from_seconds, double to_seconds)
{
  return from_seconds <= period.to_seconds && to_seconds >= period.from_seconds;
}

/* These two return the first cut or annotation that overlaps @period, or NULL. */
static const PlumbPeriod *
find_cut (const PlumbPrepareOptions *options, PlumbPeriod period)
{
  for (guint i = 0; options != NULL && i < options->cuts->len; i++)
    {
      const PlumbPeriod *cut = &g_array_index (options->cuts, PlumbPeriod, i);

      if (overlaps (period, cut->from_seconds, cut->to_seconds))
        return cut;
    }

  return NULL;
}

static const PlumbAnnotation *
find_annotation (const PlumbNotes *notes, PlumbPeriod period)
{
  for (guint i = 0; notes != NULL && i < notes->annotations->len; i++)
    {
      const PlumbAnnotation *annotation = &g_array_index (notes->annotations, PlumbAnnotation, i);

      if (overlaps (period, annotation->from_seconds, annotation->to_seconds))
        return annotation;
    }

  return NULL;
}

static void
update (PlumbPeriodBar *self)
{
  const PlumbPrepareOptions *options = get_part (self, &plumb_part_prepare_options);
  const PlumbTable *table = get_part (self, &plumb_part_table);
  gboolean has_period =
      plumb_selection_get_period (plumb_view_get_selection (PLUMB_VIEW (self)),
                                  &self->period.from_seconds, &self->period.to_seconds);
  gboolean has_range =
      options != NULL && (isfinite (options->from_seconds) || isfinite (options->to_seconds));

  plumb_chart_view_set_period (self->chart_view, self->period.from_seconds,
                               self->period.to_seconds);
  gtk_widget_set_visible (self->period_box, has_period);
  gtk_widget_set_visible (self->range_box, has_range && !has_period);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "period.put-back",
                                 find_cut (options, self->period) != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "period.remove-annotation",
                                 find_annotation (get_part (self, &plumb_part_notes), self->period)
                                     != NULL);

  if (has_period && table != NULL)
    {
      g_autofree char *text = plumb_format_period (table->has_clock, self->period.from_seconds,
                                                   self->period.to_seconds);

      gtk_label_set_text (self->period_label, text);
    }
}

static void
on_period_selected (PlumbPeriodBar *self, double from_seconds, double to_seconds)
{
  select_period (self, from_seconds, to_seconds);
}

/* A click on a marked period selects it. */
static void
on_chart_clicked (PlumbPeriodBar *self, double seconds)
{
  const PlumbPeriod *cut =
      find_cut (get_part (self, &plumb_part_prepare_options), (PlumbPeriod){ seconds, seconds });
  const PlumbAnnotation *annotation =
      find_annotation (get_part (self, &plumb_part_notes), (PlumbPeriod){ seconds, seconds });

  if (annotation != NULL)
    select_period (self, annotation->from_seconds, annotation->to_seconds);
  else if (cut != NULL)
    select_period (self, cut->from_seconds, cut->to_seconds);
  else
    select_period (self, NAN, NAN);
}

static void
set_training_range (PlumbPeriodBar *self, const char *label, PlumbPeriod range)
{
  PlumbPrepareOptions *options =
      plumb_prepare_options_new (get_part (self, &plumb_part_prepare_options));

  options->from_seconds = range.from_seconds;
  options->to_seconds = range.to_seconds;
  edit (self, label, &plumb_part_prepare_options, options);
}

static void
on_learn (GtkWidget *widget, const char *action, GVariant *parameter)
{
  set_training_range (PLUMB_PERIOD_BAR (widget), _ ("Learn Only From a Period"),
                      PLUMB_PERIOD_BAR (widget)->period);
}

static void
on_learn_all_clicked (PlumbPeriodBar *self)
{
  set_training_range (self, _ ("Learn From All Data"), (PlumbPeriod){ -INFINITY, INFINITY });
}

static void
on_leave_out (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbPeriodBar *self = PLUMB_PERIOD_BAR (widget);
  PlumbPrepareOptions *options =
      plumb_prepare_options_new (get_part (self, &plumb_part_prepare_options));

  g_array_append_val (options->cuts, self->period);
  edit (self, _ ("Leave Out a Period"), &plumb_part_prepare_options, options);
}

static void
on_put_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbPeriodBar *self = PLUMB_PERIOD_BAR (widget);
  PlumbPrepareOptions *options =
      plumb_prepare_options_new (get_part (self, &plumb_part_prepare_options));
  const PlumbPeriod *cut;

  while ((cut = find_cut (options, self->period)) != NULL)
    g_array_remove_index (options->cuts, cut - &g_array_index (options->cuts, PlumbPeriod, 0));
  edit (self, _ ("Put Back a Period"), &plumb_part_prepare_options, options);
}

static void
on_remove_annotation (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbPeriodBar *self = PLUMB_PERIOD_BAR (widget);
  PlumbNotes *notes = plumb_notes_new (get_part (self, &plumb_part_notes));
  const PlumbAnnotation *annotation;

  while ((annotation = find_annotation (notes, self->period)) != NULL)
    g_array_remove_index (notes->annotations,
                          annotation - &g_array_index (notes->annotations, PlumbAnnotation, 0));
  edit (self, _ ("Remove Annotation"), &plumb_part_notes, notes);
}

static void
on_annotate (PlumbPeriodBar *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->annotation_entry)));
  PlumbNotes *notes;

  if (*text == '\0')
    {
      gtk_widget_error_bell (GTK_WIDGET (self));
      return;
    }

  gtk_popover_popdown (self->annotation_popover);
  gtk_editable_set_text (self->annotation_entry, "");

  notes = plumb_notes_new (get_part (self, &plumb_part_notes));
  plumb_notes_annotate (notes, text, self->period.from_seconds, self->period.to_seconds);
  edit (self, _ ("Annotate"), &plumb_part_notes, notes);
}

static void
on_what_changed (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbPeriod period = PLUMB_PERIOD_BAR (widget)->period;

  gtk_widget_activate_action (widget, "win.what-changed", "(dd)", period.from_seconds,
                              period.to_seconds);
}

static void
on_zoom (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbPeriodBar *self = PLUMB_PERIOD_BAR (widget);

  plumb_chart_view_show_range (self->chart_view, self->period.from_seconds,
                               self->period.to_seconds);
}

static void
on_clear_clicked (PlumbPeriodBar *self)
{
  select_period (self, NAN, NAN);
}

static void
plumb_period_bar_class_init (PlumbPeriodBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_install_action (widget_class, "period.learn", NULL, on_learn);
  gtk_widget_class_install_action (widget_class, "period.leave-out", NULL, on_leave_out);
  gtk_widget_class_install_action (widget_class, "period.put-back", NULL, on_put_back);
  gtk_widget_class_install_action (widget_class, "period.remove-annotation", NULL,
                                   on_remove_annotation);
  gtk_widget_class_install_action (widget_class, "period.what-changed", NULL, on_what_changed);
  gtk_widget_class_install_action (widget_class, "period.zoom", NULL, on_zoom);

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/metrics/plumb-period-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbPeriodBar, annotation_entry);
  gtk_widget_class_bind_template_child (widget_class, PlumbPeriodBar, annotation_popover);
  gtk_widget_class_bind_template_child (widget_class, PlumbPeriodBar, period_box);
  gtk_widget_class_bind_template_child (widget_class, PlumbPeriodBar, period_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbPeriodBar, range_box);
  gtk_widget_class_bind_template_callback (widget_class, on_annotate);
  gtk_widget_class_bind_template_callback (widget_class, on_clear_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_learn_all_clicked);
}

static void
plumb_period_bar_init (PlumbPeriodBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

PlumbPeriodBar *
plumb_period_bar_new (PlumbView *parent, PlumbChartView *chart_view)
{
  PlumbSelection *selection = plumb_view_get_selection (parent);
  PlumbPeriodBar *self =
      g_object_new (PLUMB_TYPE_PERIOD_BAR, "project", plumb_view_get_project (parent), "selection",
                    selection, NULL);

  self->chart_view = chart_view;
  g_signal_connect_object (chart_view, "clicked", G_CALLBACK (on_chart_clicked), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (chart_view, "period-selected", G_CALLBACK (on_period_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "changed::period", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  plumb_view_watch (PLUMB_VIEW (self), &plumb_part_prepare_options, (PlumbViewFunc) update);
  plumb_view_watch (PLUMB_VIEW (self), &plumb_part_notes, (PlumbViewFunc) update);

  return self;
}
