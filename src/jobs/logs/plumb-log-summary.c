/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-log-summary.h"

#define SHOWN_LINE_BYTES 300

static void
clear_unknown_line (gpointer data)
{
  g_free (((PlumbUnknownLine *) data)->text);
}

static void
clear_summary (gpointer data)
{
  PlumbLogSummary *self = data;

  g_free (self->name);
  g_array_unref (self->unknown_lines);
}

PlumbLogSummary *
plumb_log_summary_new (const char *name, const char *format, const char *title)
{
  PlumbLogSummary *self = g_atomic_rc_box_new0 (PlumbLogSummary);

  self->name = g_strdup (name);
  self->format = format;
  self->title = title;
  self->unknown_lines = g_array_new (FALSE, FALSE, sizeof (PlumbUnknownLine));
  g_array_set_clear_func (self->unknown_lines, clear_unknown_line);
  return self;
}

PlumbLogSummary *
plumb_log_summary_ref (const PlumbLogSummary *self)
{
  return g_atomic_rc_box_acquire ((PlumbLogSummary *) self);
}

void
plumb_log_summary_unref (PlumbLogSummary *self)
{
  g_atomic_rc_box_release_full (self, clear_summary);
}

void
plumb_log_summary_add_unknown (PlumbLogSummary *self, guint64 number, PlumbSlice line)
{
  if (self->n_unknown_lines++ < PLUMB_LOG_MAX_SHOWN_LINES)
    {
      PlumbUnknownLine unknown = { number,
                                   plumb_slice_dup (plumb_slice_head (line, SHOWN_LINE_BYTES)) };

      g_array_append_val (self->unknown_lines, unknown);
    }
}
