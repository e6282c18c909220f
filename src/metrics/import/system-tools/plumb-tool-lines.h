/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <math.h>

#include "io/plumb-csv.h"
#include "io/plumb-decimal.h"
#include "metrics/import/reading/plumb-series-builder.h"

/* Splits a system tool's output into lines and fields. Unlike a table's, its records never span
 * lines: these tools copy free text, with stray quotes, between their samples. */
typedef struct
{
  PlumbReading *reading;

  /* The current line. Empty fields at its end are not counted, but are in @n_written. */
  PlumbCsvRecord record;
  guint n_written;
  gboolean is_unfinished; /* No line end follows, so the tool may still have been writing. */

  double *values; /* By written field: its number if that has been read already, else NaN. */

  PlumbOccurrences *texts; /* The words that stood in place of numbers. */

  char separator;
  gboolean (*is_wanted) (const char *line, gsize length);
  const char *at;
  char *copy; /* A word past its end is readable. */
  char *joined;
  PlumbCsvField *fields;
  gsize capacity;
} PlumbToolLines;

/* What a line does to the reading; it fails with an error that does not name the line. */
typedef gboolean (*PlumbToolLineFunc) (const PlumbToolLines *line,
                                       gpointer user_data,
                                       GError **error);

/* Whether a line near the start of @text matches the regular expression, in any letter case. */
gboolean plumb_tool_text_matches (const char *text, gsize length, const char *pattern);

/* The character that the pattern's first group matches there, or 0. */
char plumb_tool_text_find_separator (const char *text, gsize length, const char *pattern);

/* Calls @func for each line that is not empty, until it returns FALSE, with or without an error.
 * A @separator of a space is any run of blanks. */
gboolean plumb_tool_lines_for_each (PlumbReading *reading,
                                    char separator,
                                    PlumbToolLineFunc func,
                                    gpointer user_data,
                                    GError **error);

/* The same for a first pass, which spares itself splitting the lines that @is_wanted turns down. */
gboolean plumb_tool_lines_survey (PlumbReading *reading,
                                  char separator,
                                  gboolean (*is_wanted) (const char *line, gsize length),
                                  PlumbToolLineFunc func,
                                  gpointer user_data,
                                  GError **error);

/* Settles the decimal mark, which follows the locale that the tool ran in. */
gboolean plumb_tool_lines_decide_numbers (PlumbReading *reading, char separator, GError **error);

static inline const char *
plumb_tool_lines_get (const PlumbToolLines *self, guint index)
{
  return plumb_csv_record_get (&self->record, index)->text;
}

static inline gboolean
plumb_tool_lines_has (const PlumbToolLines *self, guint index, const char *text)
{
  const PlumbCsvField *field = plumb_csv_record_get (&self->record, index);

  return field->length == strlen (text) && g_ascii_strcasecmp (field->text, text) == 0;
}

/* Fields @first up to but not including @end, with a space between each two. The text is valid
 * until the next is joined. */
const char *plumb_tool_lines_join (const PlumbToolLines *self, guint first, guint end);

static inline char
plumb_tool_lines_get_mark (const PlumbToolLines *self)
{
  return self->reading->options->decimal_mark == PLUMB_DECIMAL_COMMA ? ',' : '.';
}

/* Reads a field, which must have been written, into the line's values. */
static inline PlumbCellKind
plumb_tool_lines_parse (const PlumbToolLines *self, guint index)
{
  const PlumbCsvField *field = &self->fields[index];
  double *value = &self->values[index];

  /* The scanner is quickest when it may look past the field, and the field's NUL stops it. */
  if (G_LIKELY (!isnan (*value))
      || plumb_decimal_scan (field->text, field->text + field->length + sizeof (guint64),
                             plumb_tool_lines_get_mark (self), value)
             == field->text + field->length)
    return PLUMB_CELL_NUMBER;

  return plumb_number_parse (field->text, field->length, self->reading->options->decimal_mark,
                             value, NULL);
}

/* Adds the fields from @first on to @series, an array of the builder's numbers. Words are gaps. */
gboolean plumb_tool_lines_add_row (const PlumbToolLines *self,
                                   guint first,
                                   const GArray *series,
                                   double seconds,
                                   PlumbSeriesBuilder *builder,
                                   GError **error);

/* Reads a time in the reading's format; see plumb_time_parse(). */
gboolean plumb_tool_lines_read_time (const PlumbToolLines *self,
                                     const PlumbTimeFormat *format,
                                     const char *text,
                                     double *seconds,
                                     GError **error);

/* For a line that cannot be read: an error, unless it is unfinished, which gets a note. */
gboolean plumb_tool_lines_reject (const PlumbToolLines *self, GError **error);

/* The zone of a file that gives it as the abbreviation @name: the user's choice, else the named one
 * if the name has one meaning, else this computer's. The caller gets a reference. */
GTimeZone *plumb_tool_choose_zone (PlumbReading *reading, const char *name);
