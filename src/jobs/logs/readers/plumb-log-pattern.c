/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Any log, through the user's regular expressions. The first that matches a line makes it a step:
 * the group "job" names the job, "time" the time, and every other named group is a field. */

#include "config.h"

#include <glib/gi18n.h>
#include <time.h>

#include "base/plumb-error.h"
#include "io/plumb-time-survey.h"
#include "jobs/logs/readers/plumb-log-values.h"

/* PCRE2 counts steps anew at each place where it tries a pattern. With the search made part of the
 * pattern, the limit holds for the whole line. */
#define BOUNDED_PATTERN "(*LIMIT_MATCH=1000000)(?s:.*?)(?:%s\\E)"
#define MAX_MATCHED_BYTES 8192

/* A pattern can also be slow on every line without reaching that limit on any. */
#define FREE_CPU_SECONDS 2.0
#define CPU_SECONDS_PER_LINE 200e-6
#define LINES_PER_TIMING 16

#define SURVEYED_BYTES (32 << 20)

typedef struct
{
  GRegex *regex;
  GStrv names; /* Of the groups, from left to right. */
} Pattern;

typedef struct
{
  GArray *patterns;
  GString *others;
  guint64 n_lines;
  double cpu_seconds;
} State;

typedef struct
{
  PlumbEvent event;
  PlumbSlice time;
} Match;

static gboolean
is_job_group (const char *name)
{
  return g_str_equal (name, "job") || g_str_equal (name, "case");
}

/* GRegex does not list the names, but can tell which of the candidates are real. */
static GStrv
find_group_names (const GRegex *regex)
{
  g_autoptr (GRegex) opening = g_regex_new ("\\(\\?P?[<'](\\w+)[>']", 0, 0, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (GMatchInfo) info = NULL;

  for (g_regex_match (opening, g_regex_get_pattern (regex), 0, &info); g_match_info_matches (info);
       g_match_info_next (info, NULL))
    {
      g_autofree char *name = g_match_info_fetch (info, 1);

      if (g_regex_get_string_number (regex, name) > 0 && g_hash_table_add (seen, g_strdup (name)))
        g_strv_builder_add (names, name);
    }

  return g_strv_builder_end (names);
}

static void
clear_pattern (gpointer data)
{
  Pattern *self = data;

  g_clear_pointer (&self->regex, g_regex_unref);
  g_strfreev (self->names);
}

static gboolean
compile_pattern (Pattern *self, const char *text, GError **error)
{
  g_autoptr (GRegex) as_written = g_regex_new (text, 0, 0, error);
  g_autofree char *bounded = g_strdup_printf (BOUNDED_PATTERN, text);
  gboolean has_job = FALSE, has_field = FALSE;

  if (as_written == NULL)
    return FALSE;

  self->names = find_group_names (as_written);
  for (char **name = self->names; *name != NULL; name++)
    {
      has_job |= is_job_group (*name);
      has_field |= !is_job_group (*name) && !g_str_equal (*name, "time");
    }

  if (!has_job || !has_field)
    {
      g_set_error_literal (
          error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
          !has_job ? _ ("The pattern needs a group for the job’s id, such as (?<job>\\d+)")
                   : _ ("The pattern needs a group for the step, such as (?<activity>\\w+)"));
      return FALSE;
    }

  self->regex = g_regex_new (bounded, G_REGEX_ANCHORED | G_REGEX_OPTIMIZE, 0, error);
  return self->regex != NULL;
}

static gboolean
compile (State *state, const PlumbLogOptions *options, GError **error)
{
  state->others = g_string_new (NULL);
  state->patterns = g_array_new (FALSE, TRUE, sizeof (Pattern));
  g_array_set_clear_func (state->patterns, clear_pattern);
  g_array_set_size (state->patterns, g_strv_length (options->patterns));

  for (guint i = 0; i < state->patterns->len; i++)
    if (!compile_pattern (&g_array_index (state->patterns, Pattern, i), options->patterns[i],
                          error))
      return FALSE;

  return TRUE;
}

static void
clear_state (State *state)
{
  g_clear_pointer (&state->patterns, g_array_unref);
  if (state->others != NULL)
    g_string_free (state->others, TRUE);
}

static void
take_groups (State *state, const Pattern *pattern, const GMatchInfo *info, Match *match)
{
  *match = (Match){ .event.kind = PLUMB_EVENT_STEP };
  g_string_truncate (state->others, 0);

  for (char **name = pattern->names; *name != NULL; name++)
    {
      PlumbSlice value;
      PlumbField field;
      int start, end;

      if (!g_match_info_fetch_named_pos (info, *name, &start, &end) || start < 0 || end <= start)
        continue;

      value = (PlumbSlice){ g_match_info_get_string (info) + start, (gsize) (end - start) };
      if (is_job_group (*name))
        match->event.job = value;
      else if (g_str_equal (*name, "time"))
        match->time = plumb_slice_trim (value);
      else if (plumb_field_from_name (*name, &field) && field != PLUMB_FIELD_OTHER)
        match->event.values[field] = value;
      else
        g_string_append_printf (state->others, "%s:%.*s\n", *name, end - start, value.data);
    }

  match->event.values[PLUMB_FIELD_OTHER] = (PlumbSlice){ state->others->str, state->others->len };
}

static double
get_cpu_seconds (void)
{
  struct timespec now = { 0 };

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec + 1e-9 * (double) now.tv_nsec;
}

/* @line is valid UTF-8, and holds the slices of @match. */
static gboolean
match_line (State *state, const char *line, Match *match, GError **error)
{
  gboolean is_timed = state->n_lines++ % LINES_PER_TIMING == 0;
  double start_seconds = is_timed ? get_cpu_seconds () : 0;
  g_autoptr (GError) cause = NULL;
  gboolean found = FALSE;

  for (guint i = 0; i < state->patterns->len && !found && cause == NULL; i++)
    {
      const Pattern *pattern = &g_array_index (state->patterns, Pattern, i);
      g_autoptr (GMatchInfo) info = NULL;

      found = g_regex_match_full (pattern->regex, line, -1, 0, 0, &info, &cause);
      if (found)
        take_groups (state, pattern, info, match);
    }

  if (is_timed)
    state->cpu_seconds += LINES_PER_TIMING * (get_cpu_seconds () - start_seconds);

  if (cause != NULL
      || state->cpu_seconds > FREE_CPU_SECONDS + CPU_SECONDS_PER_LINE * (double) state->n_lines)
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                           _ ("The pattern takes too long. Avoid a repeat inside a repeat, such as "
                              "(\\w+)*, and write \\S+ for .* where you can"));
      return FALSE;
    }

  return found && match->event.job.length > 0;
}

static char *
dup_matched_part (PlumbSlice line)
{
  return plumb_slice_dup (plumb_slice_head (line, MAX_MATCHED_BYTES));
}

/* A faulty pattern takes the log too, so that the user hears of the fault. */
static gboolean
recognise (PlumbSlice head, const PlumbLogOptions *options)
{
  g_autoptr (GError) error = NULL;
  State state = { 0 };
  gboolean found = !compile (&state, options, NULL);

  while (!found && head.length > 0)
    {
      g_autofree char *line = dup_matched_part (plumb_slice_cut_line (&head));
      Match match;

      found = match_line (&state, line, &match, &error) || error != NULL;
    }

  clear_state (&state);
  return found;
}

/* The survey ends at the first time that is unambiguous. A slow pattern is reported later, by the
 * reading itself. */
static gboolean
prepare (PlumbLogReader *reader, PlumbSlice beginning, GError **error)
{
  g_autoptr (PlumbTimeSurvey) survey = plumb_time_survey_new ();
  g_autoptr (GError) too_slow = NULL;
  gboolean is_plain = FALSE;

  if (!compile (reader->state, &reader->options, error))
    return FALSE;

  beginning = plumb_slice_head (beginning, SURVEYED_BYTES);
  while (beginning.length > 0 && too_slow == NULL && !is_plain)
    {
      g_autofree char *line = dup_matched_part (plumb_slice_cut_line (&beginning));
      gint64 n[3];
      Match match;

      if (!plumb_monitor_check (reader->monitor, error))
        return FALSE;
      if (!match_line (reader->state, line, &match, &too_slow))
        continue;

      if (match.time.length > 0)
        plumb_time_survey_add (survey, match.time.data, (gssize) match.time.length);
      is_plain = (plumb_slice_scan (&match.time, "#-#-#", n) && n[0] > 1900)
                 || (match.time.length > 0 && g_ascii_isalpha (match.time.data[0]));
    }

  return plumb_time_survey_decide (survey, PLUMB_DATE_ORDER_UNKNOWN, &reader->time_format, error);
}

static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  g_autofree char *text = dup_matched_part (line);
  Match match;

  if (!match_line (reader->state, text, &match, &reader->error))
    return FALSE;

  match.event.time = plumb_log_reader_parse_time (reader, match.time);
  plumb_log_reader_emit (reader, &match.event);
  return TRUE;
}

static void
clear (PlumbLogReader *reader)
{
  clear_state (reader->state);
}

const PlumbLogFormat plumb_log_format_pattern = {
  .name = "pattern",
  .title = N_ ("Read with patterns"),
  .state_size = sizeof (State),
  .recognise = recognise,
  .prepare = prepare,
  .read_line = read_line,
  .clear = clear,
};
