/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-dates-dialog.h"

#include <glib/gi18n.h>

#include "io/plumb-format.h"
#include "metrics/capacity/plan/plumb-plan-parse.h"
#include "present/text/plumb-plan-words.h"
#include "ui/capacity/plumb-gauge-bar.h"
#include "ui/shell/plumb-file-dialog.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-widget-task.h"

struct _PlumbDatesDialog
{
  AdwMessageDialog parent_instance;

  PlumbPlanner *planner;
  PlumbTable *table;
  const PlumbMetric *metric;
  GArray *dates; /* NULL while the text is not a valid table. */
  GCancellable *reading;

  GtkTextBuffer *buffer;
  GtkLabel *status_label;
  GtkWidget *text_view;
};

G_DEFINE_FINAL_TYPE (PlumbDatesDialog, plumb_dates_dialog, ADW_TYPE_MESSAGE_DIALOG)

static const PlumbForecast *
get_forecast (PlumbDatesDialog *self)
{
  return plumb_scenario_get_forecast (
      plumb_planning_get_current (plumb_planner_get_planning (self->planner)), self->metric->name);
}

static void
show_status (PlumbDatesDialog *self, const char *text, PlumbTone tone)
{
  gtk_label_set_text (self->status_label, text);
  plumb_widget_set_tone (GTK_WIDGET (self->status_label), tone);
}

static void
check (PlumbDatesDialog *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL, *status = NULL, *last = NULL;

  g_object_get (self->buffer, "text", &text, NULL);
  g_clear_pointer (&self->dates, g_array_unref);
  self->dates = plumb_forecast_parse_dates (self->metric, text, &error);
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "apply", self->dates != NULL);

  if (self->dates == NULL)
    {
      show_status (self, *text != '\0' ? error->message : _ ("For example: 2030-12-31  1.5k"),
                   *text != '\0' ? PLUMB_TONE_DANGER : PLUMB_TONE_PLAIN);
      return;
    }

  last =
      plumb_word_day (g_array_index (self->dates, PlumbDatedValue, self->dates->len - 1).seconds);
  status = g_strdup_printf (ngettext ("%u date, up to %s", "%u dates, up to %s", self->dates->len),
                            self->dates->len, last);
  show_status (self, status, PLUMB_TONE_PLAIN);
}

static void
show_dates (PlumbDatesDialog *self, const GArray *dates)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; dates != NULL && i < dates->len; i++)
    {
      const PlumbDatedValue *point = &g_array_index (dates, PlumbDatedValue, i);
      g_autofree char *time = plumb_format_clock (point->seconds);
      g_autofree char *value = plumb_format_for_entry (point->value, NULL);

      g_string_append_printf (text, "%s\t%s\n", time, value);
    }

  g_string_replace (text, " 00:00:00", "", 0);
  gtk_text_buffer_set_text (self->buffer, text->str, -1);
}

typedef struct
{
  PlumbTable *table;
  const PlumbMetric *metric;
  char *path;
} Request;

/* Exactly one of the fields is set. */
typedef struct
{
  GArray *dates;
  GError *error;
} Reading;

static void
free_request (Request *request)
{
  plumb_table_unref (request->table);
  g_free (request->path);
  g_free (request);
}

static void
free_reading (Reading *reading)
{
  g_clear_pointer (&reading->dates, g_array_unref);
  g_clear_error (&reading->error);
  g_free (reading);
}

static gpointer
read_file (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  Reading *reading = g_new0 (Reading, 1);

  reading->dates = plumb_forecast_read_dates (request->metric, request->path, &reading->error);

  return reading;
}

static void
show_reading (gpointer self, gpointer result, gconstpointer request)
{
  Reading *reading = result;

  if (reading->dates != NULL)
    show_dates (self, reading->dates);
  else
    show_status (self, reading->error->message, PLUMB_TONE_DANGER);
  free_reading (reading);
}

static void
on_path_chosen (GtkWidget *widget, const char *const *paths, gpointer user_data)
{
  static const PlumbWidgetTask task = { read_file, show_reading, (GDestroyNotify) free_request,
                                        (GDestroyNotify) free_reading };
  PlumbDatesDialog *self = PLUMB_DATES_DIALOG (widget);
  Request *request = g_new (Request, 1);

  *request = (Request){ plumb_table_ref (self->table), self->metric, g_strdup (paths[0]) };
  plumb_widget_task_start (&task, request, self, &self->reading);
}

static void
on_read_clicked (PlumbDatesDialog *self)
{
  plumb_file_dialog_open (GTK_WIDGET (self), _ ("Read Forecast"), PLUMB_CHOOSE_FILE, on_path_chosen,
                          NULL, NULL);
}

static void
plumb_dates_dialog_response (AdwMessageDialog *dialog, const char *response)
{
  PlumbDatesDialog *self = PLUMB_DATES_DIALOG (dialog);
  PlumbForecast forecast = { PLUMB_FORECAST_TABLE, 0, get_forecast (self)->peak, self->dates };
  PlumbPlanning *planning;

  if (!g_str_equal (response, "apply") || self->dates == NULL)
    return;

  planning = plumb_planning_new (plumb_planner_get_planning (self->planner));
  plumb_scenario_set_forecast (plumb_planning_get_current (planning), self->metric->name,
                               &forecast);
  plumb_planner_edit (self->planner, _ ("Change Forecast"), NULL, planning);
}

static void
plumb_dates_dialog_dispose (GObject *object)
{
  plumb_widget_task_cancel (&PLUMB_DATES_DIALOG (object)->reading);

  G_OBJECT_CLASS (plumb_dates_dialog_parent_class)->dispose (object);
}

static void
plumb_dates_dialog_finalize (GObject *object)
{
  PlumbDatesDialog *self = PLUMB_DATES_DIALOG (object);

  g_clear_object (&self->planner);
  g_clear_pointer (&self->table, plumb_table_unref);
  g_clear_pointer (&self->dates, g_array_unref);

  G_OBJECT_CLASS (plumb_dates_dialog_parent_class)->finalize (object);
}

static void
plumb_dates_dialog_class_init (PlumbDatesDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_dates_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = plumb_dates_dialog_finalize;
  ADW_MESSAGE_DIALOG_CLASS (klass)->response = plumb_dates_dialog_response;

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-dates-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbDatesDialog, buffer);
  gtk_widget_class_bind_template_child (widget_class, PlumbDatesDialog, status_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbDatesDialog, text_view);
  gtk_widget_class_bind_template_callback (widget_class, check);
  gtk_widget_class_bind_template_callback (widget_class, on_read_clicked);
}

static void
plumb_dates_dialog_init (PlumbDatesDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_dates_dialog_present (GtkWidget *parent, PlumbPlanner *planner, const char *metric)
{
  PlumbDatesDialog *self =
      g_object_new (PLUMB_TYPE_DATES_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);

  self->planner = g_object_ref (planner);
  self->table = plumb_table_ref (plumb_planner_get_table (planner));
  self->metric = &self->table->metrics[plumb_table_find (self->table, metric)];
  show_dates (self, get_forecast (self)->dates);
  check (self);

  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (self->text_view);
}
