/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-pattern-preview.h"

#define MAX_LINE_BYTES 8192

static void
clear_line (gpointer data)
{
  PlumbPreviewLine *self = data;

  g_free (self->text);
  g_free (self->job);
  g_free (self->steps);
}

char *
plumb_pattern_preview_get_sample (PlumbInput *input,
                                  const PlumbLogOptions *options,
                                  const PlumbMonitor *monitor,
                                  GError **error)
{
  GString *sample;
  PlumbSlice text;

  if (!plumb_log_decode (input, options, monitor, error))
    return NULL;

  sample = g_string_new (NULL);
  text = (PlumbSlice){ g_bytes_get_data (input->bytes, NULL), g_bytes_get_size (input->bytes) };
  for (guint n_lines = 0; n_lines < PLUMB_PATTERN_PREVIEW_LINES && text.length > 0;)
    {
      PlumbSlice line = plumb_slice_cut_line (&text);
      g_autofree char *valid = NULL;

      if (plumb_slice_trim (line).length == 0)
        continue;

      valid = plumb_slice_dup (plumb_slice_head (line, MAX_LINE_BYTES));
      g_string_append_printf (sample, "%s\n", valid);
      n_lines++;
    }

  return g_string_free (sample, FALSE);
}

static void
describe_event (const PlumbEvent *event, gpointer user_data)
{
  GArray *lines = user_data;
  PlumbPreviewLine *line = &g_array_index (lines, PlumbPreviewLine, lines->len - 1);
  GString *steps = g_string_new (NULL);

  for (PlumbField field = 0; field < PLUMB_N_FIELDS; field++)
    {
      g_autofree char *value = plumb_slice_dup (plumb_slice_trim (event->values[field]));

      if (*value != '\0' && field == PLUMB_FIELD_OTHER)
        g_string_append_printf (steps, "%s  ", g_strdelimit (value, "\n", ' '));
      else if (*value != '\0')
        g_string_append_printf (steps, "%s:%s  ", plumb_field_get_name (field), value);
    }

  line->job = plumb_slice_dup (event->job);
  line->steps = g_strchomp (g_string_free (steps, FALSE));
  line->time = event->time;
}

GArray *
plumb_pattern_preview (const char *name,
                       const char *sample,
                       const PlumbLogOptions *options,
                       const PlumbMonitor *monitor,
                       GError **error)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (PlumbPreviewLine));
  g_autoptr (PlumbLogReader) reader = NULL;
  PlumbLogOptions without_site = *options;

  without_site.site = NULL;
  g_array_set_clear_func (lines, clear_line);
  if (options->patterns != NULL && options->patterns[0] != NULL)
    reader = plumb_log_reader_new (name, plumb_slice_of (sample), &without_site, describe_event,
                                   lines, monitor, error);

  /* Another reader takes a log that it knows, where no pattern matches. */
  if (reader != NULL && g_strcmp0 (plumb_log_reader_get_summary (reader)->format, "pattern") != 0)
    g_clear_pointer (&reader, plumb_log_reader_free);

  for (PlumbSlice rest = plumb_slice_of (sample); rest.length > 0;)
    {
      PlumbSlice text = plumb_slice_cut_line (&rest);
      PlumbPreviewLine line = { plumb_slice_dup (text), .time = PLUMB_STEP_NO_TIME };

      g_array_append_val (lines, line);
      if (reader != NULL && !plumb_log_reader_feed (reader, text, error))
        g_clear_pointer (&reader, plumb_log_reader_free);
    }

  return lines;
}
