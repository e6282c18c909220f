/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-log-reader.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "jobs/logs/readers/plumb-log-foreign.h"

#define HEAD_BYTES (256 << 10)
#define HEAD_LINES 500
#define BATCH_BYTES (1 << 20)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

static const PlumbLogFormat *const FORMATS[] = {
  &plumb_log_format_pbs,           &plumb_log_format_blah,
  &plumb_log_format_globus,        &plumb_log_format_jobcomp,
  &plumb_log_format_slurmctld,     &plumb_log_format_htcondor,
  &plumb_log_format_htcondor_json, &plumb_log_format_grid_engine,
  &plumb_log_format_sacct,         &plumb_log_format_sacct_incomplete,
  &plumb_log_format_sacct_json,    &plumb_log_format_xes,
  &plumb_log_format_swf,           &plumb_log_format_abbadingo,
  &plumb_log_format_pautomac,      &plumb_log_format_event_table,
};

static const PlumbLogFormat NO_FORMAT = { .title = N_ ("Unknown format") };

static PlumbSlice
get_head (PlumbSlice text)
{
  PlumbSlice rest;

  plumb_slice_skip (&text, BYTE_ORDER_MARK);
  rest = text;
  for (guint i = 0; i < HEAD_LINES && text.length - rest.length < HEAD_BYTES; i++)
    plumb_slice_cut_line (&rest);

  return plumb_slice_head (text, MIN (text.length - rest.length, PLUMB_LOG_MAX_LINE_BYTES));
}

static gboolean
skip_colour (PlumbSlice *text)
{
  PlumbSlice rest = *text;
  gint64 code;

  if (!plumb_slice_skip (&rest, "\033["))
    return FALSE;
  while (plumb_slice_scan (&rest, "#", &code) || plumb_slice_skip (&rest, ";"))
    continue;
  if (!plumb_slice_skip (&rest, "m"))
    return FALSE;

  *text = rest;
  return TRUE;
}

/* A log that was copied from a terminal or a web page has colours and spaces that don't break.
 * Returns the line without them, in @copy if there are any. */
static PlumbSlice
clean_line (PlumbSlice line, char **copy)
{
  gsize length = 0;

  if (plumb_slice_before (line, '\033').length == line.length
      && plumb_slice_before (line, *NO_BREAK_SPACE).length == line.length)
    return line;

  *copy = g_malloc (line.length);
  while (line.length > 0)
    if (plumb_slice_skip (&line, NO_BREAK_SPACE))
      (*copy)[length++] = ' ';
    else if (!skip_colour (&line))
      {
        (*copy)[length++] = line.data[0];
        plumb_slice_advance (&line, 1);
      }

  return (PlumbSlice){ *copy, length };
}

/* Leaves in @head the lines before the typical one. */
static const PlumbLogFormat *
find_by_typical_line (PlumbSlice *head)
{
  for (PlumbSlice rest = *head; rest.length > 0;)
    {
      gsize offset = head->length - rest.length;
      g_autofree char *copy = NULL;
      PlumbSlice line = clean_line (plumb_slice_cut_line (&rest), &copy);

      if (!plumb_slice_has_letter (line))
        continue;

      for (gsize i = 0; i < G_N_ELEMENTS (FORMATS); i++)
        if (FORMATS[i]->is_typical_line != NULL && FORMATS[i]->is_typical_line (line))
          {
            head->length = offset;
            return FORMATS[i];
          }
    }

  return NULL;
}

static gboolean
has_typical_line (PlumbSlice head)
{
  return find_by_typical_line (&head) != NULL;
}

static const PlumbLogFormat *
find_known_format (PlumbSlice head, const PlumbLogOptions *options)
{
  const PlumbLogFormat *format;

  if (options->columns != NULL && plumb_log_format_event_table.recognise (head, options))
    return &plumb_log_format_event_table;

  format = find_by_typical_line (&head);

  /* A header settles it, whatever the rows below look like. */
  for (gsize i = 0; i < G_N_ELEMENTS (FORMATS); i++)
    if (FORMATS[i]->recognise != NULL && FORMATS[i]->recognise (head, options))
      return FORMATS[i];

  return format;
}

static gboolean
mentions_slurmctld (PlumbSlice text)
{
  return plumb_slice_contains (text, " slurmctld[");
}

/* Every file of metrics is asked this. Trying the other formats too would take a third as long as
 * learning from a day of a wide table. */
static gboolean
may_be_from_scheduler (PlumbSlice text, const PlumbLogOptions *options)
{
  const PlumbSlice head = get_head (text);

  if (has_typical_line (head) || mentions_slurmctld (text))
    return TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (FORMATS); i++)
    if (FORMATS[i]->is_from_scheduler && FORMATS[i]->recognise != NULL
        && FORMATS[i]->recognise (head, options))
      return TRUE;

  return FALSE;
}

static const PlumbLogFormat *
choose_format (PlumbSlice text, const PlumbLogOptions *options)
{
  PlumbSlice head = get_head (text);
  const PlumbLogFormat *known = find_known_format (head, options);

  if (options->patterns != NULL && options->patterns[0] != NULL
      && (known == NULL || plumb_log_format_pattern.recognise (head, options)))
    return &plumb_log_format_pattern;
  if (known != NULL || (known = plumb_log_find_foreign_format (head)) != NULL)
    return known;
  if (plumb_log_format_plain.recognise (head, options))
    return &plumb_log_format_plain;

  /* In a system's log, other programs may have a lot to say first. */
  return mentions_slurmctld (text) ? &plumb_log_format_slurmctld : &NO_FORMAT;
}

PlumbLogReader *
plumb_log_reader_new (const char *name,
                      PlumbSlice beginning,
                      const PlumbLogOptions *options,
                      PlumbEventFunc func,
                      gpointer user_data,
                      const PlumbMonitor *monitor,
                      GError **error)
{
  g_autoptr (PlumbLogReader) self = g_new0 (PlumbLogReader, 1);

  self->format = choose_format (beginning, options);
  self->state = g_malloc0 (self->format->state_size);
  self->summary = plumb_log_summary_new (name, self->format->name, _ (self->format->title));
  self->summary->advice = self->format->advice != NULL ? _ (self->format->advice) : NULL;
  self->previous_seconds = NAN;
  self->func = func;
  self->user_data = user_data;
  self->monitor = monitor;

  plumb_log_options_copy (&self->options, options);
  if (options->written_seconds == 0)
    self->options.written_seconds = g_get_real_time () / G_USEC_PER_SEC;

  self->time_format.date_order = options->date_order;
  self->time_format.epoch_unit = options->epoch_unit;
  self->time_format.zone =
      plumb_time_zone_parse (options->zone != NULL ? options->zone : "local", error);

  plumb_slice_skip (&beginning, BYTE_ORDER_MARK);
  if (self->time_format.zone == NULL
      || (self->format->prepare != NULL && !self->format->prepare (self, beginning, error)))
    {
      g_prefix_error (error, "%s: ", name);
      return NULL;
    }

  return g_steal_pointer (&self);
}

void
plumb_log_reader_free (PlumbLogReader *self)
{
  if (self->format->clear != NULL)
    self->format->clear (self);

  g_free (self->state);
  g_clear_error (&self->error);
  plumb_log_options_clear (&self->options);
  g_clear_pointer (&self->time_format.zone, g_time_zone_unref);
  plumb_log_summary_unref (self->summary);
  g_free (self);
}

/* No scheduler starts a line with #, but a plain trace or a table's row may. */
static gboolean
is_comment (const PlumbLogReader *self, PlumbSlice line)
{
  return self->format->is_typical_line != NULL && plumb_slice_starts_with (line, "#");
}

static void
feed_line (PlumbLogReader *self, PlumbSlice line)
{
  g_autofree char *copy = NULL;

  if (self->format->is_typical_line != NULL && line.length <= PLUMB_LOG_MAX_LINE_BYTES)
    line = clean_line (line, &copy);

  /* A crash leaves zeros where the last lines were to be, and the next line follows them. */
  while (line.length > 0 && line.data[0] == '\0')
    plumb_slice_advance (&line, 1);

  if (plumb_slice_trim (line).length > 0 && !is_comment (self, line)
      && (line.length > PLUMB_LOG_MAX_LINE_BYTES || self->format->read_line == NULL
          || !self->format->read_line (self, line)))
    plumb_log_summary_add_unknown (self->summary, self->summary->n_lines, line);
}

static gboolean
goes_on (PlumbLogReader *self)
{
  return self->error == NULL && plumb_monitor_check (self->monitor, &self->error);
}

/* A whole document may be on one line. */
static void
feed_text (PlumbLogReader *self, PlumbSlice text)
{
  for (; text.length > 0 && goes_on (self); plumb_slice_advance (&text, BATCH_BYTES))
    self->format->read_text (self, plumb_slice_head (text, BATCH_BYTES));
}

gboolean
plumb_log_reader_feed (PlumbLogReader *self, PlumbSlice lines, GError **error)
{
  while (lines.length > 0 && goes_on (self))
    {
      PlumbSlice line = plumb_slice_cut_line (&lines);

      self->summary->n_lines++;
      plumb_slice_skip (&line, BYTE_ORDER_MARK);
      if (self->format->read_text != NULL)
        feed_text (self, (PlumbSlice){ line.data, (gsize) (lines.data - line.data) });
      else
        feed_line (self, line);
    }

  if (self->error != NULL)
    g_set_error (error, self->error->domain, self->error->code, _ ("%s, line %zu: %s"),
                 self->summary->name, (gsize) self->summary->n_lines, self->error->message);
  return self->error == NULL;
}

gboolean
plumb_log_reader_is_between_records (const PlumbLogReader *self)
{
  return !self->is_inside_record;
}

void
plumb_log_reader_finish (PlumbLogReader *self)
{
  if (self->format->finish != NULL)
    self->format->finish (self);
}

const PlumbLogSummary *
plumb_log_reader_get_summary (const PlumbLogReader *self)
{
  return self->summary;
}

static PlumbSlice
get_text (const PlumbInput *input)
{
  return (PlumbSlice){ g_bytes_get_data (input->bytes, NULL), g_bytes_get_size (input->bytes) };
}

static PlumbSlice
cut_batch (PlumbSlice *text)
{
  PlumbSlice whole = *text;

  plumb_slice_advance (text, BATCH_BYTES);
  plumb_slice_cut_line (text);
  return plumb_slice_head (whole, whole.length - text->length);
}

gboolean
plumb_log_decode (PlumbInput *input,
                  const PlumbLogOptions *options,
                  const PlumbMonitor *monitor,
                  GError **error)
{
  const PlumbSlice head = get_head (get_text (input));
  const PlumbLogFormat *format = has_typical_line (head) ? find_known_format (head, options) : NULL;

  /* A scheduler copies each user's bytes into its log as they are, so the log has no one encoding.
   * Converting it would refuse a whole log in UTF-8 over one name in Latin-1. */
  if (options->encoding == NULL && format != NULL && format->is_typical_line != NULL)
    return TRUE;

  return plumb_input_decode (input, options->encoding, monitor, error);
}

PlumbLogSummary *
plumb_log_read (PlumbInput *input,
                const PlumbLogOptions *options,
                PlumbEventFunc func,
                gpointer user_data,
                const gboolean *has_enough,
                const PlumbMonitor *monitor,
                GError **error)
{
  g_autoptr (PlumbLogReader) reader = NULL;
  PlumbSlice text;

  if (!plumb_log_decode (input, options, monitor, error))
    return NULL;

  text = get_text (input);
  reader = plumb_log_reader_new (input->name, text, options, func, user_data, monitor, error);
  if (reader == NULL)
    return NULL;

  for (PlumbSlice rest = text; rest.length > 0 && (has_enough == NULL || !*has_enough);)
    {
      double fraction = 1 - (double) rest.length / (double) text.length;
      PlumbSlice batch = cut_batch (&rest);

      if (!plumb_monitor_step (monitor, _ ("Reading logs"), fraction, error)
          || !plumb_log_reader_feed (reader, batch, error))
        return NULL;
      plumb_input_release (input, batch.data, batch.length);
    }

  if (reader->format->read_text != NULL && reader->is_inside_record
      && (has_enough == NULL || !*has_enough))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("%s: The file ends in the middle of its document"), input->name);
      return NULL;
    }

  plumb_log_reader_finish (reader);
  return plumb_log_summary_ref (reader->summary);
}

/* NULL unless the file is surely about jobs. */
static const PlumbLogFormat *
find_sure_format (const PlumbInput *input, gboolean wants_scheduler)
{
  static const PlumbLogOptions defaults;
  g_autoptr (GBytes) bytes =
      g_bytes_new_from_bytes (input->bytes, 0, MIN (get_text (input).length, HEAD_BYTES));
  g_autoptr (PlumbInput) start = plumb_input_new_for_bytes (input->name, bytes, NULL, NULL);
  const PlumbLogFormat *format;

  if (start == NULL || !plumb_log_decode (start, &defaults, NULL, NULL)
      || (wants_scheduler && !may_be_from_scheduler (get_text (start), &defaults)))
    return NULL;

  format = choose_format (get_text (start), &defaults);
  if (format->is_unmistakable != NULL && !format->is_unmistakable (get_head (get_text (start))))
    return NULL;

  return format != &NO_FORMAT ? format : NULL;
}

gboolean
plumb_log_is_recognised (const PlumbInput *input)
{
  return find_sure_format (input, FALSE) != NULL;
}

gboolean
plumb_log_is_from_scheduler (const PlumbInput *input)
{
  const PlumbLogFormat *format = find_sure_format (input, TRUE);

  return format != NULL && format->is_from_scheduler;
}
