/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/logs/plumb-log-row.h"

#include <glib/gi18n.h>

#include "project/logs/plumb-log-parts.h"
#include "ui/logs/plumb-pattern-dialog.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-option-rows.h"

struct _PlumbLogRow
{
  AdwExpanderRow parent_instance;

  PlumbProject *project;
  guint position;
  gboolean is_updating;

  GtkWidget *warning_icon;
  GtkWidget *advice_row;
  GtkLabel *advice_label;
  PlumbOptionRows *rows;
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

static void
apply_row (PlumbLogRow *self, GtkWidget *row)
{
  g_autoptr (PlumbLogs) logs = copy_logs (self);
  PlumbLogOptions *options = &plumb_logs_get (logs, self->position)->options;
  g_auto (PlumbLogOptions) old = { NULL };

  plumb_log_options_copy (&old, options);
  if (plumb_option_row_read (row, options, NULL)
      && !plumb_options_equal (&plumb_log_option_set, options, &old))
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
    apply_row (self, gtk_event_controller_get_widget (controller));
}

static void
on_row_changed (PlumbLogRow *self, GtkWidget *row)
{
  if (!self->is_updating && !ADW_IS_ENTRY_ROW (row))
    apply_row (self, row);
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
  const char *advice = summary != NULL ? summary->advice : NULL;
  g_autofree char *refusal =
      advice != NULL ? g_strdup_printf (_ ("This format is not read. %s"), advice) : g_strdup ("");
  gboolean is_table = (*format == '\0' && advice == NULL) || g_str_equal (format, "event-table");
  g_autofree char *text = summary != NULL ? describe (log, summary) : g_strdup ("");
  g_autofree char *subtitle = g_markup_escape_text (text, -1);

  adw_expander_row_set_subtitle (ADW_EXPANDER_ROW (self), subtitle);
  gtk_widget_set_visible (self->warning_icon, summary != NULL && summary->format == NULL);
  gtk_label_set_text (self->advice_label, refusal);
  gtk_widget_set_visible (self->advice_row, advice != NULL);
  gtk_widget_set_visible (plumb_option_rows_get (self->rows, "gateway"),
                          g_str_equal (format, "globus"));
  gtk_widget_set_visible (plumb_option_rows_get (self->rows, "encoding"),
                          log->options.encoding != NULL);
  gtk_widget_set_visible (plumb_option_rows_get (self->rows, "columns"), is_table);
  gtk_widget_set_visible (plumb_option_rows_get (self->rows, "date-order"),
                          is_table || g_str_equal (format, "pattern")
                              || log->options.date_order != PLUMB_DATE_ORDER_UNKNOWN);
  gtk_widget_set_visible (self->unknown_row, summary != NULL && summary->n_unknown_lines > 0);

  if (summary != NULL)
    show_unknown_lines (self, summary);
  if (*format == '\0' && (summary != NULL || self->position == 0))
    adw_expander_row_set_expanded (ADW_EXPANDER_ROW (self), TRUE);
}

/* An entry that is being typed in keeps its text. */
static void
show_options (PlumbLogRow *self, const PlumbLogOptions *options)
{
  for (GtkWidget *const *row = plumb_option_rows_get_all (self->rows); *row != NULL; row++)
    {
      g_autofree char *value = plumb_option_format (plumb_option_row_get_option (*row), options);

      if (!ADW_IS_ENTRY_ROW (*row)
          || !(gtk_widget_get_state_flags (*row) & GTK_STATE_FLAG_FOCUS_WITHIN))
        plumb_option_row_show (*row, value, TRUE);
    }
}

/* All logs are read together, and the error starts with the name of the one that failed. */
static void
show_advice (PlumbLogRow *self, const PlumbLog *log)
{
  const GError *error = plumb_project_get_error (self->project, &plumb_part_jobs);
  gboolean is_own = error != NULL && g_str_has_prefix (error->message, log->name);

  plumb_option_rows_point_at (self->rows, is_own ? error : NULL);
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
  show_options (self, &log->options);

  if (status == PLUMB_PART_FAILED)
    show_summary (self, log, NULL);
  else if (status == PLUMB_PART_READY && jobs != NULL && self->position < jobs->summaries->len)
    show_summary (self, log, jobs->summaries->pdata[self->position]);
  show_advice (self, log);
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
  g_clear_object (&PLUMB_LOG_ROW (object)->rows);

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
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, advice_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, advice_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, pattern_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, unknown_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, unknown_title);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogRow, unknown_buffer);
  gtk_widget_class_bind_template_callback (widget_class, on_pattern_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
}

static void
watch_text (PlumbLogRow *self, GtkWidget *row)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect_swapped (row, "entry-activated", G_CALLBACK (apply_row), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_left), self);
  gtk_widget_add_controller (row, focus);
}

static void
plumb_log_row_init (PlumbLogRow *self)
{
  self->is_updating = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = plumb_option_rows_new (&plumb_log_option_set);
  plumb_option_rows_place (self->rows, NULL, GTK_WIDGET (self));
  adw_expander_row_add_row (ADW_EXPANDER_ROW (self), self->unknown_row);
  gtk_widget_set_visible (plumb_option_rows_get (self->rows, "encoding"), FALSE);

  g_signal_connect_swapped (self->rows, "changed", G_CALLBACK (on_row_changed), self);
  for (GtkWidget *const *row = plumb_option_rows_get_all (self->rows); *row != NULL; row++)
    if (ADW_IS_ENTRY_ROW (*row))
      watch_text (self, *row);
}

PlumbLogRow *
plumb_log_row_new (PlumbProject *project, guint position)
{
  PlumbLogRow *self = g_object_new (PLUMB_TYPE_LOG_ROW, NULL);

  self->project = g_object_ref (project);
  self->position = position;
  return self;
}
