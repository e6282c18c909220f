/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/logs/plumb-pattern-dialog.h"

#include <glib/gi18n.h>

#include "io/plumb-format.h"
#include "jobs/logs/plumb-pattern-preview.h"
#include "project/logs/plumb-log-parts.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-widget-task.h"

#define SHOWN_LINE_CHARACTERS 400

struct _PlumbPatternDialog
{
  AdwWindow parent_instance;

  PlumbProject *project;
  PlumbLogs *logs; /* As they were when the dialog opened. */
  guint position;
  char *sample;
  GCancellable *previewing;

  AdwWindowTitle *window_title;
  GtkWidget *apply_button;
  GtkWidget *pattern_view;
  GtkTextBuffer *pattern_buffer;
  GtkLabel *status_label;
  GtkTextBuffer *preview_buffer;
};

typedef struct
{
  PlumbLogs *logs;
  guint position;
  char *sample; /* NULL until the log has been opened. */
} Request;

typedef struct
{
  char *sample;
  GArray *lines;
  GError *error;
} Preview;

G_DEFINE_FINAL_TYPE (PlumbPatternDialog, plumb_pattern_dialog, ADW_TYPE_WINDOW)

static void
set_patterns (PlumbPatternDialog *self, PlumbLog *log)
{
  g_autoptr (GStrvBuilder) patterns = g_strv_builder_new ();
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  g_object_get (self->pattern_buffer, "text", &text, NULL);
  lines = g_strsplit_set (text, "\r\n", -1);
  for (char **line = lines; *line != NULL; line++)
    if (**line != '\0')
      g_strv_builder_add (patterns, *line);

  g_strfreev (log->options.patterns);
  log->options.patterns = g_strv_builder_end (patterns);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  plumb_logs_unref (request->logs);
  g_free (request->sample);
  g_free (request);
}

static void
free_preview (gpointer data)
{
  Preview *preview = data;

  g_free (preview->sample);
  g_clear_pointer (&preview->lines, g_array_unref);
  g_clear_error (&preview->error);
  g_free (preview);
}

static gpointer
make_preview (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  const PlumbLog *log = plumb_logs_get (request->logs, request->position);
  PlumbMonitor monitor = { cancellable };
  Preview *preview = g_new0 (Preview, 1);
  g_autoptr (PlumbInput) input =
      request->sample == NULL ? plumb_log_open (log, &monitor, &preview->error) : NULL;

  preview->sample = input != NULL ? plumb_pattern_preview_get_sample (input, &log->options,
                                                                      &monitor, &preview->error)
                                  : g_strdup (request->sample);
  if (preview->sample != NULL)
    preview->lines = plumb_pattern_preview (log->name, preview->sample, &log->options, &monitor,
                                            &preview->error);

  return preview;
}

static void
append (PlumbPatternDialog *self, const char *tag, const char *text)
{
  GtkTextIter end;

  gtk_text_buffer_get_end_iter (self->preview_buffer, &end);
  gtk_text_buffer_insert_with_tags_by_name (self->preview_buffer, &end, text, -1, tag, NULL);
}

static void
show_line (PlumbPatternDialog *self, const PlumbPreviewLine *line)
{
  g_autofree char *text =
      g_utf8_substring (line->text, 0, MIN (g_utf8_strlen (line->text, -1), SHOWN_LINE_CHARACTERS));
  g_autofree char *time = NULL;
  g_autofree char *found = NULL;

  append (self, "line", text);
  append (self, "line", "\n");
  if (line->job == NULL)
    return;

  time = line->time != PLUMB_STEP_NO_TIME ? plumb_format_time ((double) line->time / G_USEC_PER_SEC)
                                          : g_strdup (_ ("no time"));
  /* Translators: the id, the time and the steps that a pattern found in a line of a log. */
  found = g_strdup_printf (_ ("↳ job %s  ·  %s  ·  %s\n"), line->job, time, line->steps);
  append (self, "match", found);
}

static void
show_preview (PlumbPatternDialog *self, const Preview *preview)
{
  guint n_lines = preview->lines != NULL ? preview->lines->len : 0, n_matches = 0;
  g_autofree char *status = NULL;

  gtk_text_buffer_set_text (self->preview_buffer, "", 0);
  for (guint i = 0; i < n_lines; i++)
    {
      show_line (self, &g_array_index (preview->lines, PlumbPreviewLine, i));
      n_matches += g_array_index (preview->lines, PlumbPreviewLine, i).job != NULL;
    }

  if (preview->error != NULL)
    status = g_strdup (preview->error->message);
  else if (gtk_text_buffer_get_char_count (self->pattern_buffer) == 0)
    status = g_strdup (_ ("The log begins with these lines"));
  else
    status = g_strdup_printf (
        ngettext ("%u of the first %u lines matches", "%u of the first %u lines match", n_matches),
        n_matches, n_lines);

  gtk_label_set_text (self->status_label, status);
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->status_label),
      (const char *[]){ preview->error != NULL ? "error" : "heading", NULL });
  gtk_widget_set_sensitive (self->apply_button, preview->error == NULL);
}

static void
finish_preview (gpointer owner, gpointer result, gconstpointer request)
{
  PlumbPatternDialog *self = owner;
  Preview *preview = result;

  if (self->sample == NULL)
    self->sample = g_steal_pointer (&preview->sample);
  show_preview (self, preview);
  free_preview (preview);
}

static void
start_preview (PlumbPatternDialog *self)
{
  static const PlumbWidgetTask task = { make_preview, finish_preview, free_request, free_preview };
  Request *request = g_new (Request, 1);

  *request = (Request){ plumb_logs_copy (self->logs), self->position, g_strdup (self->sample) };
  set_patterns (self, plumb_logs_get (request->logs, self->position));
  gtk_widget_set_sensitive (self->apply_button, FALSE);
  plumb_widget_task_start (&task, request, self, &self->previewing);
}

static gboolean
have_same_patterns (const PlumbLog *log, const PlumbLog *other)
{
  return log->options.patterns != NULL && log->options.patterns[0] != NULL
         && other->options.patterns != NULL
         && g_strv_equal ((const char *const *) log->options.patterns,
                          (const char *const *) other->options.patterns);
}

static gboolean
is_unknown (PlumbProject *project, guint position)
{
  const PlumbJobs *jobs = plumb_project_get (project, &plumb_part_jobs);

  return plumb_project_get_status (project, &plumb_part_jobs) == PLUMB_PART_READY && jobs != NULL
         && position < jobs->summaries->len
         && ((const PlumbLogSummary *) jobs->summaries->pdata[position])->format == NULL;
}

/* A log is often split over many files. So the patterns also go to the logs that had the same
 * patterns and, if this log's format was unknown, to the other unknown ones. */
static void
on_apply_clicked (PlumbPatternDialog *self)
{
  PlumbLogs *logs = plumb_logs_copy (plumb_project_get (self->project, &plumb_part_logs));
  const PlumbLog *edited = plumb_logs_get (self->logs, self->position);

  for (guint i = 0; i < plumb_logs_get_length (logs); i++)
    {
      PlumbLog *log = plumb_logs_get (logs, i);

      if (log->packed == edited->packed || have_same_patterns (edited, log)
          || (is_unknown (self->project, i) && is_unknown (self->project, self->position)))
        set_patterns (self, log);
    }

  plumb_project_edit (self->project, _ ("Change Patterns"), &plumb_part_logs, logs);
  gtk_window_close (GTK_WINDOW (self));
}

static void
plumb_pattern_dialog_dispose (GObject *object)
{
  plumb_widget_task_cancel (&PLUMB_PATTERN_DIALOG (object)->previewing);

  G_OBJECT_CLASS (plumb_pattern_dialog_parent_class)->dispose (object);
}

static void
plumb_pattern_dialog_finalize (GObject *object)
{
  PlumbPatternDialog *self = PLUMB_PATTERN_DIALOG (object);

  g_clear_object (&self->project);
  g_clear_pointer (&self->logs, plumb_logs_unref);
  g_free (self->sample);

  G_OBJECT_CLASS (plumb_pattern_dialog_parent_class)->finalize (object);
}

static void
plumb_pattern_dialog_class_init (PlumbPatternDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_pattern_dialog_finalize;
  G_OBJECT_CLASS (klass)->dispose = plumb_pattern_dialog_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/logs/plumb-pattern-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbPatternDialog, window_title);
  gtk_widget_class_bind_template_child (widget_class, PlumbPatternDialog, apply_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbPatternDialog, pattern_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbPatternDialog, pattern_buffer);
  gtk_widget_class_bind_template_child (widget_class, PlumbPatternDialog, status_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbPatternDialog, preview_buffer);
  gtk_widget_class_bind_template_callback (widget_class, on_apply_clicked);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
plumb_pattern_dialog_init (PlumbPatternDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_text_buffer_create_tag (self->preview_buffer, "line", "family", "monospace", "scale", 0.9,
                              "pixels-above-lines", 6, NULL);
  gtk_text_buffer_create_tag (self->preview_buffer, "match", "weight", PANGO_WEIGHT_BOLD, "scale",
                              0.9, "indent", 12, "pixels-above-lines", 2, NULL);
}

PlumbPatternDialog *
plumb_pattern_dialog_new (PlumbProject *project, guint log)
{
  PlumbPatternDialog *self = g_object_new (PLUMB_TYPE_PATTERN_DIALOG, NULL);
  g_autofree char *text = NULL;
  const PlumbLog *edited;

  self->project = g_object_ref (project);
  self->logs = plumb_logs_ref (plumb_project_get (project, &plumb_part_logs));
  self->position = log;

  edited = plumb_logs_get (self->logs, log);
  text = edited->options.patterns != NULL ? g_strjoinv ("\n", edited->options.patterns)
                                          : g_strdup ("");
  adw_window_title_set_subtitle (self->window_title, edited->name);
  gtk_text_buffer_set_text (self->pattern_buffer, text, -1);
  g_signal_connect_object (self->pattern_buffer, "changed", G_CALLBACK (start_preview), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_grab_focus (self->pattern_view);
  start_preview (self);
  return self;
}
