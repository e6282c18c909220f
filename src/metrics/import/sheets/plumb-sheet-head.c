/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds where a table's rows begin, and its header among the titles, comments and units above.
 *
 * The later of the first records show what each column holds: numbers, times or text. The rows
 * begin where records start to look like that. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "io/plumb-csv.h"
#include "io/plumb-stamp.h"
#include "io/plumb-unit.h"
#include "metrics/import/reading/plumb-names.h"
#include "metrics/import/sheets/plumb-sheet-private.h"

#define MAX_RECORDS 200
#define MAX_RECORD_BYTES (32 << 10)
#define LONG_RECORD_BYTES 512
#define MIN_LONG_RECORDS 5
#define JUDGED_COLUMNS 32

typedef enum
{
  SHAPE_EMPTY,
  SHAPE_NUMBER,
  SHAPE_TIME,
  SHAPE_TEXT,
  N_SHAPES,
} Shape;

typedef struct
{
  const char **cells; /* In one allocation. */
  guint n_cells;
  guint n_filled;
  guint extent; /* Up to the last that is filled. */
  gsize line, offset;
  Shape shapes[JUDGED_COLUMNS];
} Record;

static Shape
get_shape (const PlumbCsvField *field)
{
  gssize length = (gssize) field->length;
  PlumbStamp stamp;
  double value;

  switch (plumb_number_parse (field->text, length, PLUMB_DECIMAL_POINT, &value, NULL))
    {
    case PLUMB_CELL_NUMBER:
      return SHAPE_NUMBER;
    case PLUMB_CELL_MISSING:
      return SHAPE_EMPTY;
    default:
      if (plumb_number_parse (field->text, length, PLUMB_DECIMAL_COMMA, &value, NULL)
          == PLUMB_CELL_NUMBER)
        return SHAPE_NUMBER;
      return plumb_stamp_scan (&stamp, field->text, length) ? SHAPE_TIME : SHAPE_TEXT;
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
clear_record (Record *record)
{
  g_free (record->cells);
}

/* An unclosed quote just ends these first records. The scan reports it later. */
static GArray *
read_records (const PlumbSheet *self, GError **error)
{
  g_autoptr (PlumbCsvReader) reader =
      plumb_csv_reader_new (self->text, self->length, self->separator);
  g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (Record));
  g_autoptr (GError) cause = NULL;
  const PlumbCsvRecord *source;
  gsize offset = 0, line;
  guint n_long = 0;

  g_array_set_clear_func (records, (GDestroyNotify) clear_record);
  while (records->len < MAX_RECORDS && (offset < MAX_RECORD_BYTES || n_long < MIN_LONG_RECORDS)
         && !plumb_monitor_is_cancelled (self->reading->monitor)
         && (source = plumb_csv_reader_next (reader, &cause)) != NULL)
    {
      Record record = { pack_cells (source), source->n_fields, .line = source->line,
                        .offset = source->offset };

      for (guint i = 0; i < source->n_fields; i++)
        if (source->fields[i].length > 0)
          {
            record.n_filled++;
            record.extent = i + 1;
            if (i < JUDGED_COLUMNS)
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

static gboolean
is_comment (const Record *record)
{
  return record->cells[0][0] == '#' && record->shapes[0] == SHAPE_TEXT;
}

static gboolean
has_data (const Record *record)
{
  for (guint i = 0; i < JUDGED_COLUMNS; i++)
    if (record->shapes[i] == SHAPE_NUMBER || record->shapes[i] == SHAPE_TIME)
      return !is_comment (record);

  return FALSE;
}

/* Each column's commonest shape in the widest records that hold data. Later records weigh more, so
 * that a title's number does not outvote a row's. */
static void
find_usual_shapes (const Record *records, guint n_records, Shape *usual)
{
  gsize votes[JUDGED_COLUMNS][N_SHAPES] = { 0 };

  for (guint i = 0; i < n_records; i++)
    for (guint j = 0; j < JUDGED_COLUMNS && has_data (&records[i]); j++)
      votes[j][records[i].shapes[j]] += (gsize) records[i].n_filled * (n_records + i);

  for (guint j = 0; j < JUDGED_COLUMNS; j++)
    {
      votes[j][SHAPE_EMPTY] = 0;
      usual[j] = SHAPE_EMPTY;
      for (Shape shape = SHAPE_NUMBER; shape < N_SHAPES; shape++)
        if (votes[j][shape] > votes[j][usual[j]])
          usual[j] = shape;
    }
}

static gboolean
is_row (const Record *record, const Shape *usual)
{
  guint n_agreeing = 0, n_others = 0;
  gboolean has_time = FALSE, wants_time = FALSE;

  if (is_comment (record) || (usual[0] == SHAPE_NUMBER && record->shapes[0] == SHAPE_TEXT))
    return FALSE;

  for (guint j = 0; j < JUDGED_COLUMNS; j++)
    if (usual[j] == SHAPE_NUMBER || usual[j] == SHAPE_TIME)
      {
        wants_time |= usual[j] == SHAPE_TIME;
        has_time |= usual[j] == SHAPE_TIME && record->shapes[j] == SHAPE_TIME;
        n_agreeing += record->shapes[j] == usual[j];
        n_others += record->shapes[j] != usual[j] && record->shapes[j] != SHAPE_EMPTY;
      }

  return wants_time ? has_time : n_agreeing > n_others;
}

/* pandas numbers the columns that have no names, from 0. */
static gboolean
is_numbering (const Record *record)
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
has_times_across (const Record *record)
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

  return record->extent > 3 && record->shapes[0] != SHAPE_NUMBER && record->shapes[0] != SHAPE_TIME;
}

/* A title may pass for a row, but then a fuller line of headings follows it. */
static guint
find_first_row (const Record *records, guint n_records)
{
  Shape usual[JUDGED_COLUMNS];
  guint first = n_records, most_filled = 0;

  find_usual_shapes (records, n_records, usual);
  for (guint i = n_records > 1 && is_numbering (records); i < n_records; i++)
    {
      if (is_row (&records[i], usual))
        first = MIN (first, i);
      else if (first < i && first + 8 > i && records[i].n_filled > most_filled
               && !has_data (&records[i]) && !is_comment (&records[i]) && i + 1 < n_records)
        first = n_records;

      most_filled = MAX (most_filled, records[i].n_filled);
    }

  return first
         + (first == 0 && n_records > 1 && has_times_across (records)
            && !has_times_across (records + 1));
}

static char *
strip_brackets (const char *text)
{
  gsize length = strlen (text);

  return length >= 2 && strchr ("([", *text) != NULL && strchr (")]", text[length - 1]) != NULL
             ? g_strndup (text + 1, length - 2)
             : g_strdup (text);
}

/* Units, or the rule under a header. */
static gboolean
is_annotation (const Record *record)
{
  guint n_units = 0;

  for (guint i = 0; i < record->n_cells; i++)
    {
      g_autofree char *text = strip_brackets (record->cells[i]);
      gsize length = strlen (text);
      PlumbUnit unit;

      n_units += length > 0
                 && (length < strlen (record->cells[i]) || strspn (text, "-=:_") == length
                     || plumb_unit_parse (text, length, &unit) || g_str_equal (text, "count")
                     || g_str_equal (text, "percent") || g_str_equal (text, "UTC"));
    }

  return 2 * n_units >= record->n_filled;
}

static gboolean
has_repeated_cell (const Record *record)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < record->extent; i++)
    if (record->cells[i][0] != '\0' && !g_hash_table_add (seen, (gpointer) record->cells[i]))
      return TRUE;

  return FALSE;
}

static const char *
get_cell (const Record *record, guint column)
{
  return record != NULL && column < record->n_cells ? record->cells[column] : "";
}

/* A cell of @upper stands for the empty ones to its right, as a merged cell does. */
static void
name_columns (PlumbSheet *self, const Record *upper, const Record *header, const Record *units)
{
  g_autoptr (PlumbNames) names = plumb_names_new ();
  const char *group = "";

  self->headings = g_new0 (char *, self->n_columns + 1);
  self->names = g_new0 (char *, self->n_columns + 1);
  self->units = units != NULL ? g_new0 (char *, self->n_columns + 1) : NULL;

  for (guint i = 0; i < self->n_columns; i++)
    {
      const char *heading = get_cell (header, i);
      char *name;

      if (i == 0 && header != NULL && is_comment (header))
        heading += strspn (heading, "# ");
      if (*get_cell (upper, i) != '\0')
        group = get_cell (upper, i);

      self->headings[i] = g_strdup (*heading != '\0' ? heading : get_cell (upper, i));
      if (*self->headings[i] == '\0')
        name = g_strdup_printf ("column%u", i + 1);
      else if (*group != '\0' && *heading != '\0')
        name = g_strconcat (group, "/", heading, NULL);
      else
        name = g_strdup (self->headings[i]);

      self->names[i] = plumb_names_claim (names, g_strdelimit (name, "\r\n\t", ' '));
      if (units != NULL)
        self->units[i] = strip_brackets (get_cell (units, i));
    }
}

/* The last record before @end that is wide enough to be a header, and a comment only if no other
 * is. */
static const Record *
find_header (const Record *records, const Record *end, guint width)
{
  const Record *comment = NULL;

  for (const Record *record = end; record-- > records;)
    if (2 * record->n_filled >= width
        && (record->n_filled > 1 || width == 1 || record->extent == width))
      {
        if (!is_comment (record))
          return record;
        if (comment == NULL && record->extent == width)
          comment = record;
      }

  return comment;
}

static void
read_header (PlumbSheet *self, const Record *records, const Record *first_row, guint width)
{
  const Record *header = find_header (records, first_row, width);
  const Record *upper = NULL, *units = NULL;

  while (header != NULL && header > records && header[-1].extent >= header->extent
         && !has_data (header - 1) && !is_comment (header - 1) && is_annotation (header))
    units = header--;

  if (header != NULL && header > records && header[-1].extent <= header->n_cells
      && header[-1].extent > 1 && !is_comment (header - 1)
      && (has_repeated_cell (header)
          || (*header->cells[0] == '\0' && *header[-1].cells[0] != '\0' && !has_data (header - 1))))
    upper = header - 1;

  self->has_header = header != NULL;
  self->n_columns = header != NULL ? CLAMP (width, header->extent, header->n_cells) : width;
  name_columns (self, upper, header, units);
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
  const Record *records;
  guint first, width = 0, n_cells = 0;

  if (array == NULL)
    return FALSE;

  records = (const Record *) (gpointer) array->data;
  first = find_first_row (records, array->len);
  if (first == array->len)
    return fail_without_rows (array->len, error);

  for (guint i = first; i < array->len; i++)
    if (has_data (&records[i]))
      {
        width = MAX (width, records[i].extent);
        n_cells = MAX (n_cells, records[i].n_cells);
      }

  read_header (self, records, &records[first], first > 0 ? width : MAX (width, n_cells));
  self->body_offset = records[first].offset;
  self->body_line = records[first].line + self->dialect->lines_before;
  self->first_rows = g_ptr_array_new_with_free_func (g_free);

  for (guint i = first; i < array->len; i++)
    if (has_data (&records[i]))
      {
        const char **row = g_new (const char *, self->n_columns);

        for (guint j = 0; j < self->n_columns; j++)
          row[j] = get_cell (&records[i], j);
        g_ptr_array_add (self->first_rows, row);
      }

  self->records = g_steal_pointer (&array);

  return TRUE;
}
