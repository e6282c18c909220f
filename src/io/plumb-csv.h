/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* One field, unquoted and without the blanks around it. */
typedef struct
{
  const char *text; /* Ends in a NUL. */
  gsize length;
} PlumbCsvField;

/* A record, valid until the next is read. */
typedef struct
{
  const PlumbCsvField *fields;
  guint n_fields;
  gsize line;   /* Where it starts, counted from 1. */
  gsize offset; /* The same in bytes, from 0. */
} PlumbCsvRecord;

/* Reads separated values from UTF-8 text with any kind of line end. It passes over a "sep=" line
 * and records whose fields are all empty. */
typedef struct _PlumbCsvReader PlumbCsvReader;

/* A comma, semicolon, tab or bar; a space for columns that are only set apart by blanks. */
char plumb_csv_detect_separator (const char *text, gsize length);

/* @text must outlive the reader. A @separator of 0 is detected. */
PlumbCsvReader *plumb_csv_reader_new (const char *text, gsize length, char separator);
void plumb_csv_reader_free (PlumbCsvReader *self);
char plumb_csv_reader_get_separator (const PlumbCsvReader *self);

/* NULL at the end, and also, with @error set, where a quote is never closed or a line is too
 * long. */
const PlumbCsvRecord *plumb_csv_reader_next (PlumbCsvReader *self, GError **error);

/* Goes on from the start of a line, which is @offset bytes into the text and has the number @line.
 */
void plumb_csv_reader_seek (PlumbCsvReader *self, gsize offset, gsize line);

/* Where the next record is looked for. */
void plumb_csv_reader_tell (const PlumbCsvReader *self, gsize *offset, gsize *line);

/* A record's field; an empty one past its end. */
static inline const PlumbCsvField *
plumb_csv_record_get (const PlumbCsvRecord *self, guint index)
{
  static const PlumbCsvField empty = { "", 0 };

  return index < self->n_fields ? &self->fields[index] : &empty;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbCsvReader, plumb_csv_reader_free)
