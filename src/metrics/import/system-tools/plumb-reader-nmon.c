/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Recordings of nmon. A line "TAG,title,columns…" heads a section, "TAG,T0001,values…" belongs to a
 * snapshot, and "ZZZZ,T0001,time,date" dates it. Users sort these files, so a first pass finds the
 * dates and headers. Files that were put end to end number their snapshots anew in each run. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "metrics/import/reading/plumb-series-builder.h"
#include "metrics/import/system-tools/plumb-tool-lines.h"
#include "metrics/import/system-tools/plumb-tool-readers.h"

#define BANNER                                                                                     \
  "^[\" ]*AAA[\" ]*([,;\t|])[\" ]*(?:progname|host|command|version|build|AIX|OS|date|interval)\\b"
#define NOT_APPLICABLE (-1.0)

enum
{
  FIELD_TAG,
  FIELD_SNAPSHOT,
  FIELD_FIRST_VALUE,
};

typedef struct
{
  char *host;
  GHashTable *time_by_snapshot;      /* To its text. */
  GHashTable *header_by_tag;         /* To a GStrv of columns. */
  GHashTable *series_by_tag;         /* To an array of guint, by column. */
  gpointer last_snapshot, last_time; /* The entry that was last looked up. */
} Run;

typedef struct
{
  PlumbSeriesBuilder *builder;
  PlumbTimeSurvey *survey;
  GPtrArray *runs;
  guint n_runs_begun;
  gboolean has_sections;

  const char *time_text;
  double seconds;

  gboolean has_processes;
  PlumbOccurrences misfits;
} Parser;

static void
free_run (Run *run)
{
  g_free (run->host);
  g_hash_table_unref (run->time_by_snapshot);
  g_hash_table_unref (run->header_by_tag);
  g_hash_table_unref (run->series_by_tag);
  g_free (run);
}

static gboolean
has_snapshot (const PlumbToolLines *line)
{
  const PlumbCsvField *code = plumb_csv_record_get (&line->record, FIELD_SNAPSHOT);
  gsize length = 1;

  while (length < code->length && g_ascii_isdigit (code->text[length]))
    length++;

  return code->text[0] == 'T' && length > 1 && length == code->length;
}

static gboolean
is_section (const char *tag)
{
  static const char *const others[] = { "AAA", "ZZZZ", "TOP", "UARG", "ERROR", "SUMMARY" };

  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    if (*tag == *others[i] && g_str_equal (tag, others[i]))
      return FALSE;

  return strncmp (tag, "BBB", 3) != 0;
}

static Run *
find_run (Parser *parser, const PlumbToolLines *line)
{
  if (parser->n_runs_begun == 0
      || (parser->has_sections && plumb_tool_lines_has (line, FIELD_TAG, "AAA")
          && plumb_tool_lines_has (line, 1, "progname")))
    {
      parser->n_runs_begun++;
      parser->has_sections = FALSE;
    }

  if (parser->n_runs_begun > parser->runs->len)
    {
      Run *run = g_new0 (Run, 1);

      run->time_by_snapshot = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
      run->header_by_tag =
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_strfreev);
      run->series_by_tag =
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
      g_ptr_array_add (parser->runs, run);
    }

  if (!parser->has_sections)
    parser->has_sections =
        !has_snapshot (line) && is_section (plumb_tool_lines_get (line, FIELD_TAG));

  return g_ptr_array_index (parser->runs, parser->n_runs_begun - 1);
}

static void
set_header (Run *run, const PlumbToolLines *line)
{
  const char *tag = plumb_tool_lines_get (line, FIELD_TAG);
  g_autoptr (GStrvBuilder) columns = g_strv_builder_new ();

  /* Some versions double the commas in NETPACKET's header, and not in its rows. */
  for (guint i = FIELD_FIRST_VALUE; i < line->record.n_fields; i++)
    if (line->fields[i].length > 0)
      g_strv_builder_add (columns, plumb_tool_lines_get (line, i));

  g_hash_table_insert (run->header_by_tag, g_strdup (tag), g_strv_builder_end (columns));
  g_hash_table_remove (run->series_by_tag, tag);
}

static gboolean
survey_time (Parser *parser, Run *run, const PlumbToolLines *line, GError **error)
{
  const char *snapshot = plumb_tool_lines_get (line, FIELD_SNAPSHOT);
  const char *earlier = g_hash_table_lookup (run->time_by_snapshot, snapshot);
  g_autofree char *time =
      g_strconcat (plumb_tool_lines_get (line, 3), " ", plumb_tool_lines_get (line, 2), NULL);

  /* In an unsorted file no values follow it, and in a sorted one its year may be cut short. */
  if (line->is_unfinished && strlen (time) < strlen ("14-MAR-2026 12:00:00"))
    return TRUE;

  if (!plumb_time_survey_add (parser->survey, time, -1)
      || (earlier != NULL && !g_str_equal (earlier, time)))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   earlier != NULL ? _ ("Snapshot %s has a second time, “%s”")
                                   : _ ("The time of snapshot %s, “%s”, cannot be read"),
                   snapshot, time);
      return FALSE;
    }

  g_hash_table_insert (run->time_by_snapshot, g_strdup (snapshot), g_steal_pointer (&time));

  return TRUE;
}

/* A row starts as "DISKREAD,T0001," does. */
static gboolean
may_be_other_than_row (const char *line, gsize length)
{
  const char *end = line + length;
  const char *tag_end = line, *code_end;

  while (tag_end < end && (g_ascii_isalnum (*tag_end) || *tag_end == '_'))
    tag_end++;

  if (end - tag_end < 4 || *line == 'Z' || tag_end[1] != 'T' || !g_ascii_isdigit (tag_end[2]))
    return TRUE;

  code_end = tag_end + 2;
  while (code_end < end && g_ascii_isdigit (*code_end))
    code_end++;

  return code_end == end || *code_end != *tag_end;
}

static gboolean
survey_line (const PlumbToolLines *line, gpointer user_data, GError **error)
{
  Parser *parser = user_data;
  Run *run = find_run (parser, line);
  const char *tag = plumb_tool_lines_get (line, FIELD_TAG);

  if (has_snapshot (line))
    return !g_str_equal (tag, "ZZZZ") || survey_time (parser, run, line, error);

  if (g_str_equal (tag, "AAA") && plumb_tool_lines_has (line, 1, "host") && run->host == NULL)
    run->host = g_strdup (plumb_tool_lines_get (line, 2));
  else if (is_section (tag) && !g_hash_table_contains (run->header_by_tag, tag))
    set_header (run, line);

  parser->has_processes |= g_str_equal (tag, "TOP");

  return TRUE;
}

static GArray *
declare_section (Parser *parser, const Run *run, const char *tag, GStrv columns)
{
  GArray *series = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GHashTable) count_by_column = g_hash_table_new (g_str_hash, g_str_equal);

  /* Disks that do not fit on one line go on in DISKREAD1, DISKREAD2 and so on. */
  int tag_length = (int) strcspn (tag, g_str_has_prefix (tag, "DISK") ? "0123456789" : "");
  gboolean has_shares = g_str_has_prefix (tag, "DISKBUSY") || g_str_has_prefix (tag, "JFS");

  for (char **column = columns; *column != NULL; column++)
    {
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (count_by_column, *column)) + 1;
      g_autoptr (GString) name = g_string_new (run->host != NULL ? run->host : "nmon");
      guint number;

      g_hash_table_insert (count_by_column, *column, GUINT_TO_POINTER (count));
      g_string_append_printf (name, "/%.*s/%s", tag_length, tag, *column);
      if (count > 1)
        g_string_append_printf (name, " #%u", count);

      number = plumb_series_builder_declare (
          parser->builder, name->str, has_shares || strchr (*column, '%') != NULL ? "%" : NULL,
          PLUMB_KIND_GAUGE);
      g_array_append_val (series, number);
    }

  return series;
}

static const GArray *
get_section (Parser *parser, Run *run, const char *tag)
{
  GArray *series = g_hash_table_lookup (run->series_by_tag, tag);
  GStrv columns = series == NULL ? g_hash_table_lookup (run->header_by_tag, tag) : NULL;

  if (columns != NULL)
    {
      series = declare_section (parser, run, tag, columns);
      g_hash_table_insert (run->series_by_tag, g_strdup (tag), series);
    }

  return series;
}

/* Unless the file is sorted, many rows in turn have one snapshot. */
static const char *
find_time (Run *run, const char *snapshot)
{
  if (g_strcmp0 (snapshot, run->last_snapshot) != 0
      && !g_hash_table_lookup_extended (run->time_by_snapshot, snapshot, &run->last_snapshot,
                                        &run->last_time))
    return NULL;

  return run->last_time;
}

static gboolean
read_row (Parser *parser, Run *run, const PlumbToolLines *line, GError **error)
{
  const char *tag = plumb_tool_lines_get (line, FIELD_TAG);
  const char *time = find_time (run, plumb_tool_lines_get (line, FIELD_SNAPSHOT));
  const GArray *series = get_section (parser, run, tag);
  gboolean has_text = FALSE;

  /* When a disk or an interface comes or goes, the values shift under an unchanged header. */
  if (time == NULL || series == NULL || line->record.n_fields > FIELD_FIRST_VALUE + series->len
      || line->n_written < FIELD_FIRST_VALUE + series->len
      || (line->record.n_fields < FIELD_FIRST_VALUE + series->len && g_str_has_prefix (tag, "NET")))
    {
      plumb_occurrences_add (&parser->misfits, line->record.line);
      return TRUE;
    }

  if (time != parser->time_text
      && !plumb_tool_lines_read_time (line, &line->reading->options->time, time, &parser->seconds,
                                      error))
    return FALSE;

  parser->time_text = time;
  for (guint i = 0; i < series->len; i++)
    {
      double *value = &line->values[FIELD_FIRST_VALUE + i];

      if (G_LIKELY (*value >= 0))
        continue;

      has_text |= plumb_tool_lines_parse (line, FIELD_FIRST_VALUE + i) == PLUMB_CELL_TEXT;
      if (*value == NOT_APPLICABLE || (signbit (*value) && *value == 0 && g_str_equal (tag, "MEM")))
        *value = NAN;
    }

  plumb_series_builder_add_row (parser->builder, (const guint *) (gconstpointer) series->data,
                                series->len, parser->seconds, line->values + FIELD_FIRST_VALUE);
  if (has_text)
    plumb_occurrences_add (&parser->misfits, line->record.line);

  return TRUE;
}

static gboolean
read_line (const PlumbToolLines *line, gpointer user_data, GError **error)
{
  Parser *parser = user_data;
  Run *run = find_run (parser, line);

  if (!is_section (plumb_tool_lines_get (line, FIELD_TAG)))
    return TRUE;
  if (has_snapshot (line))
    return read_row (parser, run, line, error);

  set_header (run, line);

  return TRUE;
}

static gboolean
recognise (const char *text, gsize length)
{
  return plumb_tool_text_matches (text, length, BANNER);
}

static gboolean
read_nmon (PlumbReading *reading, GError **error)
{
  char separator = plumb_tool_text_find_separator (reading->text, reading->length, BANNER);
  g_autoptr (PlumbSeriesBuilder) builder = plumb_series_builder_new ();
  g_autoptr (PlumbTimeSurvey) survey = plumb_time_survey_new ();
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) free_run);
  Parser parser = { builder, survey, runs, .seconds = NAN };

  if ((separator != ',' && !plumb_tool_lines_decide_numbers (reading, separator, error))
      || !plumb_tool_lines_survey (reading, separator, may_be_other_than_row, survey_line, &parser,
                                   error)
      || !plumb_reading_decide_times (reading, survey, PLUMB_DATE_ORDER_UNKNOWN, error))
    return FALSE;

  parser.n_runs_begun = 0;
  if (!plumb_tool_lines_for_each (reading, separator, read_line, &parser, error))
    return FALSE;

  if (parser.has_processes)
    plumb_samples_add_note (reading->samples,
                            _ ("The lines of single processes (TOP) were left out."));
  if (parser.misfits.count > 0)
    plumb_samples_add_note (
        reading->samples,
        ngettext ("Values that lack a time or do not fit their header were left out of "
                  "%zu line (line %zu).",
                  "Values that lack a time or do not fit their header were left out of "
                  "%zu lines, from line %zu on.",
                  parser.misfits.count),
        parser.misfits.count, parser.misfits.first_line);

  return plumb_series_builder_finish (builder, reading, error);
}

const PlumbReader plumb_reader_nmon = { N_ ("nmon"), FALSE, recognise, read_nmon };
