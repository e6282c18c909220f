/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds where a table's rows begin, below any titles, comments and headings.
 *
 * The later of the first records show what each column holds: numbers, times or text. The rows
 * begin where records start to look like that. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "io/plumb-csv.h"
#include "io/plumb-stamp.h"
#include "metrics/import/sheets/plumb-sheet-record-private.h"

#define MAX_RECORDS 200
#define MAX_RECORD_BYTES (32 << 10)
#define LONG_RECORD_BYTES 512
#define MIN_LONG_RECORDS 5

static PlumbShape
get_shape (const PlumbCsvField *field)
{
  gssize length = (gssize) field->length;
  PlumbStamp stamp;
  double value;

  switch (plumb_number_parse (field->text, length, PLUMB_DECIMAL_POINT, &value, NULL))
    {
    case PLUMB_CELL_NUMBER:
      return PLUMB_SHAPE_NUMBER;
    case PLUMB_CELL_MISSING:
      return PLUMB_SHAPE_EMPTY;
    default:
      if (plumb_number_parse (field->text, length, PLUMB_DECIMAL_COMMA, &value, NULL)
          == PLUMB_CELL_NUMBER)
        return PLUMB_SHAPE_NUMBER;
      return plumb_stamp_scan (&stamp, field->text, length) ? PLUMB_SHAPE_TIME : PLUMB_SHAPE_TEXT;
    }
}

/* The pointers, and then the text that they point to. */
static const char **
pack_cells (const PlumbCsvRecord *source)
{
  const char *start = source->fields[0].text;
  const PlumbCsvField *last = &source->fields[source->n_fields - 1];
  gsize size = last->text + last->length + 1 - start;
  const char **cells = g_malloc (source->n_fields * sizeof (char *) + size);
  const char *text = memcpy (cells + source->n_fields, start, size);

  for (guint i = 0; i < source->n_fields; i++)
    cells[i] = text + (source->fields[i].text - start);

  return cells;
}

static void
clear_record (PlumbRecord *record)
{
  g_free (record->cells);
}

/* An unclosed quote just ends these first records. The scan reports it later. */
static GArray *
read_records (const PlumbSheet *self, GError **error)
{
  g_autoptr (PlumbCsvReader) reader =
      plumb_csv_reader_new (self->text, self->length, self->separator);
  g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (PlumbRecord));
  g_autoptr (GError) cause = NULL;
  const PlumbCsvRecord *source;
  gsize offset = 0, line;
  guint n_long = 0;

  g_array_set_clear_func (records, (GDestroyNotify) clear_record);
  while (records->len < MAX_RECORDS && (offset < MAX_RECORD_BYTES || n_long < MIN_LONG_RECORDS)
         && !plumb_monitor_is_cancelled (self->reading->monitor)
         && (source = plumb_csv_reader_next (reader, &cause)) != NULL)
    {
      PlumbRecord record = { pack_cells (source), source->n_fields, .line = source->line,
                             .offset = source->offset };

      for (guint i = 0; i < source->n_fields; i++)
        if (source->fields[i].length > 0)
          {
            record.n_filled++;
            record.extent = i + 1;
            if (i < PLUMB_JUDGED_COLUMNS)
              record.shapes[i] = get_shape (&source->fields[i]);
          }

      g_array_append_val (records, record);
      plumb_csv_reader_tell (reader, &offset, &line);
      n_long += offset - record.offset > LONG_RECORD_BYTES;
    }

  if (g_error_matches (cause, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }

  return plumb_monitor_check (self->reading->monitor, error) ? g_steal_pointer (&records) : NULL;
}

/* Each column's commonest shape in the widest records that hold data. Later records weigh more, so
 * that a title's number does not outvote a row's. */
static void
find_usual_shapes (const PlumbRecord *records, guint n_records, PlumbShape *usual)
{
  gsize votes[PLUMB_JUDGED_COLUMNS][PLUMB_N_SHAPES] = { 0 };

  for (guint i = 0; i < n_records; i++)
    for (guint j = 0; j < PLUMB_JUDGED_COLUMNS && plumb_record_has_data (&records[i]); j++)
      votes[j][records[i].shapes[j]] += (gsize) records[i].n_filled * (n_records + i);

  for (guint j = 0; j < PLUMB_JUDGED_COLUMNS; j++)
    {
      votes[j][PLUMB_SHAPE_EMPTY] = 0;
      usual[j] = PLUMB_SHAPE_EMPTY;
      for (PlumbShape shape = PLUMB_SHAPE_NUMBER; shape < PLUMB_N_SHAPES; shape++)
        if (votes[j][shape] > votes[j][usual[j]])
          usual[j] = shape;
    }
}

static gboolean
is_row (const PlumbRecord *record, const PlumbShape *usual)
{
  guint n_agreeing = 0, n_others = 0;
  gboolean has_time = FALSE, wants_time = FALSE;

  if (plumb_record_is_comment (record)
      || (usual[0] == PLUMB_SHAPE_NUMBER && record->shapes[0] == PLUMB_SHAPE_TEXT))
    return FALSE;

  for (guint j = 0; j < PLUMB_JUDGED_COLUMNS; j++)
    if (usual[j] == PLUMB_SHAPE_NUMBER || usual[j] == PLUMB_SHAPE_TIME)
      {
        wants_time |= usual[j] == PLUMB_SHAPE_TIME;
        has_time |= usual[j] == PLUMB_SHAPE_TIME && record->shapes[j] == PLUMB_SHAPE_TIME;
        n_agreeing += record->shapes[j] == usual[j];
        n_others += record->shapes[j] != usual[j] && record->shapes[j] != PLUMB_SHAPE_EMPTY;
      }

  return wants_time ? has_time : n_agreeing > n_others;
}

/* Headings such as "50%" pass for numbers, but a row does not start with words in their place. */
static gboolean
starts_with_headings (const PlumbRecord *record, const PlumbShape *usual)
{
  guint n_words = 0;

  for (guint j = 0; j < PLUMB_JUDGED_COLUMNS && n_words < 2; j++)
    if (usual[j] == PLUMB_SHAPE_NUMBER || usual[j] == PLUMB_SHAPE_TIME)
      {
        if (record->shapes[j] != PLUMB_SHAPE_TEXT)
          return FALSE;
        n_words++;
      }

  return n_words == 2;
}

/* pandas numbers the columns that have no names, from 0. */
static gboolean
is_numbering (const PlumbRecord *record)
{
  guint first = record->cells[0][0] == '\0';

  for (guint i = first; i < record->n_cells; i++)
    if (!g_ascii_isdigit (record->cells[i][0])
        || !g_ascii_string_to_unsigned (record->cells[i], 10, i - first, i - first, NULL, NULL))
      return FALSE;

  return record->n_cells > 2;
}

/* Whether all cells after the first are rising counts from 1970, as above a table on its side. */
static gboolean
has_times_across (const PlumbRecord *record)
{
  double previous = 0;

  for (guint i = 1; i < record->extent; i++)
    {
      PlumbStamp stamp;
      PlumbEpochUnit unit;

      if (!plumb_stamp_scan (&stamp, record->cells[i], -1) || !(stamp.number > previous))
        return FALSE;

      unit = plumb_stamp_guess_epoch_unit (stamp.number);
      if (unit == PLUMB_EPOCH_UNKNOWN || unit == PLUMB_EPOCH_DAYS)
        return FALSE;
      previous = stamp.number;
    }

  return record->extent > 3 && record->shapes[0] != PLUMB_SHAPE_NUMBER
         && record->shapes[0] != PLUMB_SHAPE_TIME;
}

/* A title may pass for a row, but then a fuller line of headings follows it. */
static guint
find_first_row (const PlumbRecord *records, guint n_records)
{
  PlumbShape usual[PLUMB_JUDGED_COLUMNS];
  guint first = n_records, most_filled = 0;

  find_usual_shapes (records, n_records, usual);
  for (guint i = n_records > 1 && (is_numbering (records) || starts_with_headings (records, usual));
       i < n_records; i++)
    {
      if (is_row (&records[i], usual))
        first = MIN (first, i);
      else if (first < i && first + 8 > i && records[i].n_filled > most_filled
               && !plumb_record_has_data (&records[i]) && !plumb_record_is_comment (&records[i])
               && i + 1 < n_records)
        first = n_records;

      most_filled = MAX (most_filled, records[i].n_filled);
    }

  return first
         + (first == 0 && n_records > 1 && has_times_across (records)
            && !has_times_across (records + 1));
}

static gboolean
fail_without_rows (guint n_records, GError **error)
{
  if (n_records <= 1)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                         _ ("It has no rows of numbers"));
  else if (n_records < MAX_RECORDS)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                         _ ("This is not a table of metrics: it has no rows of numbers"));
  else
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                 _ ("This is not a table of metrics: its first %u lines have no row of numbers"),
                 n_records);

  return FALSE;
}

gboolean
plumb_sheet_find_head (PlumbSheet *self, GError **error)
{
  g_autoptr (GArray) array = read_records (self, error);
  const PlumbRecord *records;
  guint first, width = 0, n_cells = 0;

  if (array == NULL)
    return FALSE;

  records = (const PlumbRecord *) (gpointer) array->data;
  first = find_first_row (records, array->len);
  if (first == array->len)
    return fail_without_rows (array->len, error);

  for (guint i = first; i < array->len; i++)
    if (plumb_record_has_data (&records[i]))
      {
        width = MAX (width, records[i].extent);
        n_cells = MAX (n_cells, records[i].n_cells);
      }

  plumb_sheet_read_header (self, records, first, array->len,
                           first > 0 ? width : MAX (width, n_cells));
  self->body_offset = records[first].offset;
  self->body_line = records[first].line + self->dialect->lines_before;
  self->first_rows = g_ptr_array_new_with_free_func (g_free);

  for (guint i = first; i < array->len; i++)
    if (plumb_record_has_data (&records[i]))
      {
        const char **row = g_new (const char *, self->n_columns);

        for (guint j = 0; j < self->n_columns; j++)
          row[j] = plumb_record_get_cell (&records[i], j);
        g_ptr_array_add (self->first_rows, row);
      }

  self->records = g_steal_pointer (&array);

  return TRUE;
}
