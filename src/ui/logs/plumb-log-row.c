/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/logs/plumb-log-row.h"

#include <glib/gi18n.h>

#include "project/logs/plumb-log-parts.h"
#include "ui/logs/plumb-pattern-dialog.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbLogRow
{
  AdwExpanderRow parent_instance;

  PlumbProject *project;
  guint position;
  gboolean is_updating;

  GtkWidget *warning_icon;
  GtkEditable *site_row;
  GtkEditable *gateway_row;
  GtkEditable *zone_row;
  GtkEditable *columns_row;
  AdwComboRow *date_order_row;
  AdwActionRow *pattern_row;
  GtkWidget *unknown_row;
  GtkLabel *unknown_title;
  GtkTextBuffer *unknown_buffer;
};

G_DEFINE_FINAL_TYPE (PlumbLogRow, plumb_log_row, ADW_TYPE_EXPANDER_ROW)

static PlumbLogs *
copy_logs (PlumbLogRow *self)
{
  return plumb_logs_copy (plumb_project_get (self->project, &plumb_part_logs));
}

static char **
find_option (PlumbLogRow *self, GtkEditable *row, PlumbLogOptions *options)
{
  if (row == self->site_row)
    return &options->site;
  if (row == self->gateway_row)
    return &options->gateway;

  return row == self->zone_row ? &options->zone : &options->columns;
}

static void
on_text_applied (PlumbLogRow *self, GtkEditable *row)
{
  g_autoptr (PlumbLogs) logs = copy_logs (self);
  char **option = find_option (self, row, &plumb_logs_get (logs, self->position)->options);
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (row)));

  if (g_str_equal (text, *option != NULL ? *option : ""))
    return;

  g_free (*option);
  *option = *text != '\0' ? g_steal_pointer (&text) : NULL;
  plumb_project_edit (self->project, _ ("Change Log Settings"), &plumb_part_logs,
                      g_steal_pointer (&logs));
}

/* Leaving the row applies its text, just as Enter does. */
static void
on_focus_left (PlumbLogRow *self, GtkEventController *controller)
{
  if (!self->is_updating
      && self->position
             < plumb_logs_get_length (plumb_project_get (self->project, &plumb_part_logs)))
    on_text_applied (self, GTK_EDITABLE (gtk_event_controller_get_widget (controller)));
}

static void
on_date_order_chosen (PlumbLogRow *self)
{
  PlumbLogs *logs;

  if (self->is_updating)
    return;

  logs = copy_logs (self);
  plumb_logs_get (logs, self->position)->options.date_order =
      adw_combo_row_get_selected (self->date_order_row);
  plumb_project_edit (self->project, _ ("Change Log Settings"), &plumb_part_logs, logs);
}

static void
on_pattern_clicked (PlumbLogRow *self)
{
  GtkWindow *dialog = GTK_WINDOW (plumb_pattern_dialog_new (self->project, self->position));

  gtk_window_set_transient_for (dialog, GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))));
  gtk_window_present (dialog);
}

static void
on_remove_clicked (PlumbLogRow *self)
{
  g_autoptr (PlumbProject) project = g_object_ref (self->project);
  PlumbLogs *logs = copy_logs (self);

  /* This row is reused for the next log, which should not appear expanded. */
  adw_expander_row_set_expanded (ADW_EXPANDER_ROW (self), FALSE);
  g_array_remove_index (logs->logs, self->position);
  plumb_project_edit (project, _ ("Remove Log"), &plumb_part_logs, logs);
}

static void
show_unknown_lines (PlumbLogRow *self, const PlumbLogSummary *summary)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *title =
      g_strdup_printf (_ ("The First %u Unknown Lines"), summary->unknown_lines->len);

  for (guint i = 0; i < summary->unknown_lines->len; i++)
    {
      const PlumbUnknownLine *line = &g_array_index (summary->unknown_lines, PlumbUnknownLine, i);

      g_string_append_printf (text, "%s%5zu  %s", i > 0 ? "\n" : "", (gsize) line->number,
                              line->text);
    }

  gtk_text_buffer_set_text (self->unknown_buffer, text->str, -1);
  gtk_label_set_text (self->unknown_title, summary->n_unknown_lines > summary->unknown_lines->len
                                               ? title
                                               : _ ("Unknown Lines"));
}

static char *
describe (const PlumbLog *log, const PlumbLogSummary *summary)
{
  GString *text = g_string_new (log->options.site);

  g_string_append_printf (text, "%s%s · ", text->len > 0 ? " · " : "", summary->title);
  g_string_append_printf (text, ngettext ("%'zu line", "%'zu lines", summary->n_lines),
                          (gsize) summary->n_lines);
  if (summary->format != NULL && summary->n_unknown_lines > 0)
    g_string_append_printf (
        g_string_append (text, " · "),
        ngettext ("%'zu unknown line", "%'zu unknown lines", summary->n_unknown_lines),
        (gsize) summary->n_unknown_lines);

  return g_string_free (text, FALSE);
}

/* No summary means that reading failed. All options are then shown, since any might fix it. */
static void
show_summary (PlumbLogRow *self, const PlumbLog *log, const PlumbLogSummary *summary)
{
  const char *format = summary != NULL && summary->format != NULL ? summary->format : "";
  gboolean is_table = *format == '\0' || g_str_equal (format, "event-table");
  g_autofree char *text = summary != NULL ? describe (log, summary) : g_strdup ("");
  g_autofree char *subtitle = g_markup_escape_text (text, -1);

  adw_expander_row_set_subtitle (ADW_EXPANDER_ROW (self), subtitle);
  gtk_widget_set_visible (self->warning_icon, summary != NULL && summary->format == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->gateway_row), g_str_equal (format, "globus"));
  gtk_widget_set_visible (GTK_WIDGET (self->columns_row), is_table);
  gtk_widget_set_visible (GTK_WIDGET (self->date_order_row),
                          is_table || g_str_equal (format, "pattern"));
  gtk_widget_set_visible (self->unknown_row, summary != NULL && summary->n_unknown_lines > 0);

  if (summary != NULL)
    show_unknown_lines (self, summary);
  if (*format == '\0' && (summary != NULL || self->position == 0))
    adw_expander_row_set_expanded (ADW_EXPANDER_ROW (self), TRUE);
}

static void
show_text (GtkEditable *row, const char *text)
{
  if (!(gtk_widget_get_state_flags (GTK_WIDGET (row)) & GTK_STATE_FLAG_FOCUS_WITHIN))
    gtk_editable_set_text (row, text != NULL ? text : "");
}

void
plumb_log_row_update (PlumbLogRow *self)
{
  const PlumbLog *log =
      plumb_logs_get (plumb_project_get (self->project, &plumb_part_logs), self->position);
  const PlumbJobs *jobs = plumb_project_get (self->project, &plumb_part_jobs);
  PlumbPartStatus status = plumb_project_get_status (self->project, &plumb_part_jobs);
  const char *pattern = log->options.patterns != NULL ? log->options.patterns[0] : NULL;
  g_autofree char *title = g_markup_escape_text (log->name, -1);
  g_autofree char *subtitle = g_markup_escape_text (
      pattern != NULL ? pattern : _ ("Reads any log with regular expressions"), -1);

  self->is_updating = TRUE;
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self), title);
  adw_action_row_set_subtitle (self->pattern_row, subtitle);
  adw_combo_row_set_selected (self->date_order_row, log->options.date_order);
  show_text (self->site_row, log->options.site);
  show_text (self->gateway_row, log->options.gateway);
  show_text (self->zone_row, log->options.zone);
  show_text (self->columns_row, log->options.columns);

  if (status == PLUMB_PART_FAILED)
    show_summary (self, log, NULL);
  else if (status == PLUMB_PART_READY && jobs != NULL && self->position < jobs->summaries->len)
    show_summary (self, log, jobs->summaries->pdata[self->position]);
  self->is_updating = FALSE;
}

static void
plumb_log_row_dispose (GObject *object)
{
  PLUMB_LOG_ROW (object)->is_updating = TRUE;

  G_OBJECT_CLASS (plumb_log_row_parent_class)->dispose (object);
}

static void
plumb_log_row_finalize (GObject *object)
{
  g_clear_object (&PLUMB_LOG_ROW (object)->project);

  G_OBJECT_CLASS (plumb_log_row_parent_class)->finalize (object);
}

static void
plumb_log_row_class_init (PlumbLogRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_log_row_dispose;
  G_OBJECT_CLASS (klass)->finalize = plumb_log_row_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLUMB_RESOURCE_PATH "/ui/logs/plumb-log-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, warning_icon);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, site_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, gateway_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, zone_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, columns_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, date_order_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, pattern_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, unknown_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, unknown_title);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, unknown_buffer);
  gtk_widget_class_bind_template_callback (widget_class, on_date_order_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_pattern_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
}

static void
watch_text (PlumbLogRow *self, GtkEditable *row)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect_swapped (row, "entry-activated", G_CALLBACK (on_text_applied), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_left), self);
  gtk_widget_add_controller (GTK_WIDGET (row), focus);
}

static void
plumb_log_row_init (PlumbLogRow *self)
{
  self->is_updating = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  watch_text (self, self->site_row);
  watch_text (self, self->gateway_row);
  watch_text (self, self->zone_row);
  watch_text (self, self->columns_row);
}

PlumbLogRow *
plumb_log_row_new (PlumbProject *project, guint position)
{
  PlumbLogRow *self = g_object_new (PLUMB_TYPE_LOG_ROW, NULL);

  self->project = g_object_ref (project);
  self->position = position;
  return self;
}
