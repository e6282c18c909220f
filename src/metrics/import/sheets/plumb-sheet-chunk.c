/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Parses rows into columns.
 *
 * A worker parses a few rows into a tile that stays in its cache, and then copies the tile across.
 * A plain number is parsed where it lies, without looking for the cell's end first; any other cell
 * takes the general path. Of a quoted cell, only the extent is found here: libcsv unquotes the
 * labels later, once each. */

#include "config.h"

#include "metrics/import/sheets/plumb-sheet-chunk.h"

#include <math.h>

#include "io/plumb-decimal-run.h"
#include "io/plumb-decimal.h"

#define TILE_ROWS 16

/* After this many plain numbers, as many more are expected, and read in one run. */
#define MIN_RUN 16

typedef struct
{
  const char *text;
  gsize length;
} Span;

/* One worker's place in a chunk. */
typedef struct
{
  const PlumbScan *scan;
  PlumbChunk *chunk;
  const char *at;
  char separator;
  char mark; /* The decimal mark for the fast path; none while it is undecided. */
  gsize row;
  gsize n_breaks; /* Line breaks inside the row's quoted cells. */
  gboolean is_unclosed;
  Span time, clock;
  Span last_time;
  GString *key;
} Cursor;

static inline gboolean
is_line_end (char c)
{
  return c == '\n' || c == '\r';
}

/* A carriage return ends a line unless a line feed does. */
PLUMB_VECTORISED static gsize
count_breaks (const char *text, gsize length)
{
  gsize n_breaks = length > 0 && is_line_end (text[length - 1]);

  for (gsize start = 0; start + 1 < length; start += 192)
    {
      const char *block = text + start;
      gsize size = MIN (192, length - 1 - start);
      guint8 count = 0;

#pragma omp simd reduction(+ : count)
      for (gsize i = 0; i < size; i++)
        count += (block[i] == '\n') | ((block[i] == '\r') & (block[i + 1] != '\n'));

      n_breaks += count;
    }

  return n_breaks;
}

static const char *
skip_blanks (const char *at, const char *end, char separator)
{
  while (at < end && (*at == ' ' || (*at == '\t' && separator != '\t')))
    at++;

  return at;
}

static inline const char *
find_cell_end (const char *at, const char *end, char separator)
{
  for (; end - at >= 8; at += 8)
    {
      guint64 word = plumb_load_word (at);
      guint64 ends = plumb_word_match (word, separator) | plumb_word_match (word, '\n')
                     | plumb_word_match (word, '\r');

      if (ends != 0)
        return at + __builtin_ctzll (ends) / 8;
    }

  while (at < end && *at != separator && !is_line_end (*at))
    at++;

  return at;
}

/* As in libcsv, a quote closes the cell only if the cell ends after it. Returns that quote. */
static const char *
find_closing_quote (Cursor *self, const char *at)
{
  const char *end = self->chunk->end;
  const char *start = at;

  for (; (at = memchr (at, '"', end - at)) != NULL; at++)
    {
      const char *next =
          self->separator == ' ' ? at + 1 : skip_blanks (at + 1, end, self->separator);

      if (next == end || *next == self->separator || is_line_end (*next))
        break;
      at += at[1] == '"';
    }

  if (at != NULL
      && (memchr (start, '\n', at - start) != NULL || memchr (start, '\r', at - start) != NULL))
    self->n_breaks += count_breaks (start, at - start);

  return at;
}

/* Moves to the end of the cell. @raw, unlike the result, keeps its quotes. */
static inline Span
take_cell (Cursor *self, Span *raw)
{
  const char *end = self->chunk->end;
  const char *start = skip_blanks (self->at, end, self->separator);
  const char *stop;

  raw->text = start;
  if (start < end && *start == '"')
    {
      stop = find_closing_quote (self, ++start);
      self->is_unclosed = stop == NULL;
      stop = stop != NULL ? stop : end;
      self->at = find_cell_end (stop, end, self->separator);
      start = skip_blanks (start, stop, 0);
    }
  else
    self->at = stop = find_cell_end (start, end, self->separator);

  raw->length = self->at - raw->text;
  while (stop > start && (stop[-1] == ' ' || stop[-1] == '\t'))
    stop--;

  return (Span){ start, stop - start };
}

static guint8
intern_unit (PlumbCells *cells, const char *unit)
{
  for (guint mark = PLUMB_MARK_PLAIN + 1; mark < PLUMB_MARK_TEXT; mark++)
    {
      const char *known = g_atomic_pointer_get (&cells->units[mark]);

      if (known == NULL)
        g_atomic_pointer_compare_and_exchange (&cells->units[mark], NULL, unit);
      if (known == unit || g_str_equal (g_atomic_pointer_get (&cells->units[mark]), unit))
        return mark;
    }

  g_return_val_if_reached (PLUMB_MARK_PLAIN);
}

static double
take_value (Cursor *self, guint slot)
{
  PlumbCells *cells = self->scan->cells;
  PlumbNumberSurvey *survey = &self->chunk->survey;
  Span raw, cell = take_cell (self, &raw);
  const char *unit;
  double value;
  PlumbCellKind kind =
      plumb_number_parse (cell.text, (gssize) cell.length, self->scan->mark, &value, &unit);

  if (self->mark == PLUMB_DECIMAL_NO_MARK && kind != PLUMB_CELL_MISSING)
    {
      plumb_number_survey_add (survey, cell.text, (gssize) cell.length);
      if (survey->n_point > 0 && survey->n_comma == 0)
        self->mark = '.';
    }

  if (kind == PLUMB_CELL_TEXT || unit != NULL)
    {
      cells->marks[self->row * cells->n_slots + slot] =
          kind == PLUMB_CELL_TEXT ? PLUMB_MARK_TEXT : intern_unit (cells, unit);
      if (!g_atomic_int_get (&cells->is_marked[slot]))
        g_atomic_int_set (&cells->is_marked[slot], TRUE);
    }

  return value;
}

/* Goes on from cell @i in runs, but leaves the last of @count cells. Returns where it has got. */
static inline guint
take_runs (const char **at,
           const char *end,
           char separator,
           char mark,
           double *values,
           guint i,
           guint count)
{
  for (guint n_read = MIN_RUN; n_read >= MIN_RUN && i >= MIN_RUN && count - i > MIN_RUN;
       i += n_read)
    n_read = plumb_decimal_read_run (at, end, separator, mark, &values[i], MIN (i, count - i - 1));

  return i;
}

/* Parses up to @count cells that are plain numbers, each with its separator or up to the line's
 * end. Returns how many. */
static inline __attribute__ ((always_inline)) guint
take_plain_values (Cursor *self, double *values, guint count, gboolean is_quoted, gboolean *goes_on)
{
  const char *at = self->at, *end = self->chunk->end;
  const char separator = self->separator;
  const char mark = is_quoted || self->mark != separator ? self->mark : PLUMB_DECIMAL_NO_MARK;
  guint i = 0;

  for (; i < count; i++)
    {
      const char *stop;

      if (!is_quoted && separator != ' ')
        i = take_runs (&at, end, separator, mark, values, i, count);

      /* Here the next cell's start does not wait for this one's digits, so that several cells are
       * in the processor at once. */
      if (!is_quoted && G_LIKELY (end - at > 9))
        {
          guint64 ends = plumb_word_match (plumb_load_word (at + 1), separator);
          guint length = __builtin_ctzll (ends | 1ULL << 63) / 8 + 1;

          if (G_LIKELY (ends != 0 && plumb_decimal_read_short (at, length, mark, &values[i])))
            {
              at += length + 1;
              continue;
            }
        }

      if (is_quoted && (at == end || *at != '"'))
        break;

      stop = plumb_decimal_scan (at + is_quoted, end, mark, &values[i]);
      if (G_UNLIKELY (stop == NULL || end - stop <= is_quoted || (is_quoted && *stop != '"')))
        break;

      stop += is_quoted;
      if (G_UNLIKELY (*stop != separator))
        {
          *goes_on = !is_line_end (*stop);
          self->at = *goes_on ? at : stop;
          return i + !*goes_on;
        }

      at = stop + 1;
    }

  self->at = at;

  return i;
}

static void
take_other (Cursor *self, PlumbColumnRole role)
{
  Span raw, cell = take_cell (self, &raw);

  if (role == PLUMB_COLUMN_TIME)
    self->time = cell;
  else if (role == PLUMB_COLUMN_CLOCK)
    self->clock = cell;
  else if (role == PLUMB_COLUMN_LABEL)
    {
      g_string_append_len (self->key, raw.text, (gssize) raw.length);
      g_string_append_c (self->key, '\0');
    }
}

/* Steps over a separator, if the row goes on. */
static gboolean
take_separator (Cursor *self)
{
  if (self->separator == ' ')
    self->at = skip_blanks (self->at, self->chunk->end, ' ');
  if (self->at == self->chunk->end || is_line_end (*self->at))
    return FALSE;

  self->at += self->separator != ' ';
  return TRUE;
}

/* Reads a row's cells, up to its line end. Returns how many it has, not counting empty extra ones.
 */
static guint
take_cells (Cursor *self, double *values)
{
  const PlumbSheet *sheet = self->scan->sheet;
  guint column = 0, slot = 0;
  gboolean goes_on = TRUE;

  while (goes_on && column < sheet->n_columns)
    {
      guint run = self->scan->runs[column];
      guint n_taken = self->at < self->chunk->end && *self->at == '"'
                          ? take_plain_values (self, values + slot, run, TRUE, &goes_on)
                          : take_plain_values (self, values + slot, run, FALSE, &goes_on);

      column += n_taken;
      slot += n_taken;
      if (!goes_on || (n_taken > 0 && n_taken == run))
        continue;

      if (run > 0)
        {
          values[slot] = take_value (self, slot);
          slot++;
        }
      else
        take_other (self, sheet->roles[column]);

      column++;
      goes_on = take_separator (self);
    }

  for (; slot < self->scan->cells->n_slots; slot++)
    values[slot] = NAN;
  for (Span raw; goes_on; goes_on = take_separator (self))
    column += take_cell (self, &raw).length > 0;

  return column;
}

static gboolean
read_time (Cursor *self)
{
  const PlumbSheet *sheet = self->scan->sheet;
  PlumbCells *cells = self->scan->cells;
  g_autofree char *joined = NULL;
  Span time = self->time;
  gboolean is_wall;

  if (sheet->clock_column != PLUMB_SHEET_NONE)
    {
      joined = plumb_sheet_join_time (sheet, time.text, time.length, self->clock.text,
                                      self->clock.length);
      time = (Span){ joined, strlen (joined) };
    }
  else if (time.length > 0 && time.length == self->last_time.length
           && memcmp (time.text, self->last_time.text, time.length) == 0)
    {
      cells->times[self->row] = cells->times[self->row - 1];
      cells->is_wall[self->row] = cells->is_wall[self->row - 1];
      return TRUE;
    }

  if (!plumb_time_parse_wall (&sheet->reading->options->time, time.text, (gssize) time.length,
                              &cells->times[self->row], &is_wall))
    return FALSE;

  cells->is_wall[self->row] = is_wall;
  return TRUE;
}

static gboolean
is_blank (const char *at, const char *end, char separator)
{
  while (at < end && (*at == separator || *at == ' ' || *at == '\t' || *at == '"'))
    at++;

  return at == end;
}

static void
add_defective_row (Cursor *self, PlumbRowDefect defect, const char *start)
{
  const PlumbSheet *sheet = self->scan->sheet;
  PlumbDefectiveRow odd = { defect, self->at == self->chunk->end, self->row, start - sheet->text };

  g_array_append_val (self->chunk->defective_rows, odd);
}

/* Without a clock, a row that starts with text may be a total or another header. */
static gboolean
has_time (Cursor *self)
{
  const PlumbSheet *sheet = self->scan->sheet;
  PlumbCells *cells = self->scan->cells;

  if (sheet->time_column != PLUMB_SHEET_NONE)
    return read_time (self);

  cells->times[self->row] = 0;

  return sheet->roles[0] != PLUMB_COLUMN_VALUE
         || cells->marks[self->row * cells->n_slots] != PLUMB_MARK_TEXT;
}

static void
take_row (Cursor *self, double *values)
{
  const PlumbSheet *sheet = self->scan->sheet;
  PlumbCells *cells = self->scan->cells;
  const char *start = self->at;
  gboolean is_kept = FALSE;
  guint n_cells;

  self->time = self->clock = (Span){ "", 0 };
  self->key->len = 0;
  n_cells = take_cells (self, values);

  if (self->is_unclosed)
    add_defective_row (self, PLUMB_DEFECT_QUOTE, start);
  else if (!is_blank (start, self->at, self->separator))
    {
      is_kept = has_time (self);
      if (!is_kept)
        add_defective_row (self, PLUMB_DEFECT_TIME, start);
      else if (n_cells != sheet->n_columns)
        add_defective_row (
            self, n_cells > sheet->n_columns ? PLUMB_DEFECT_LONG : PLUMB_DEFECT_SHORT, start);
    }

  self->last_time = is_kept && self->n_breaks == 0 ? self->time : (Span){ 0 };
  if (!is_kept)
    cells->times[self->row] = NAN;
  else if (cells->keys != NULL)
    cells->keys[self->row] = plumb_interner_add (self->chunk->keys, self->key->str, self->key->len);

  self->at += self->chunk->end - self->at > 1 && self->at[0] == '\r' && self->at[1] == '\n';
  self->at += self->at < self->chunk->end;
}

static void
copy_tile (PlumbCells *cells, const double *tile, gsize stride, gsize first_row, gsize n_rows)
{
  for (guint slot = 0; slot < cells->n_slots; slot++)
    {
      double *values = plumb_cells_get_values (cells, slot) + first_row;

      __builtin_prefetch (values + 8 * cells->n_rows, 1);
      __builtin_prefetch (values + 8 * cells->n_rows + 8, 1);
      for (gsize i = 0; i < n_rows; i++)
        values[i] = tile[i * stride + slot];
    }
}

void
plumb_chunk_parse (gsize index, guint worker, gpointer user_data)
{
  static const char marks[] = { PLUMB_DECIMAL_NO_MARK, '.', ',' };
  PlumbScan *scan = user_data;
  const PlumbSheet *sheet = scan->sheet;
  PlumbChunk *chunk = &g_array_index (scan->chunks, PlumbChunk, index);
  gsize stride = scan->cells->n_slots | 8, end_row = chunk->first_row + chunk->n_rows;
  g_autoptr (GString) key = g_string_new (NULL);

  Cursor cursor = {
    scan, chunk, chunk->start, sheet->separator, marks[scan->mark], chunk->first_row, .key = key
  };

  if (scan->tiles[worker] == NULL)
    scan->tiles[worker] = g_new0 (double, TILE_ROWS *stride);

  while (cursor.row < end_row && !plumb_monitor_is_cancelled (sheet->reading->monitor))
    {
      gsize first_row = cursor.row, n_rows = MIN (TILE_ROWS, end_row - first_row);

      for (gsize i = 0; i < n_rows; i++, cursor.row++)
        if (cursor.n_breaks > 0 || cursor.is_unclosed)
          {
            cursor.n_breaks -= cursor.n_breaks > 0;
            scan->cells->times[cursor.row] = NAN;
          }
        else
          take_row (&cursor, scan->tiles[worker] + i * stride);

      copy_tile (scan->cells, scan->tiles[worker], stride, first_row, n_rows);
    }

  chunk->is_overrun = cursor.is_unclosed && index + 1 < scan->chunks->len;
  plumb_sheet_release (sheet, chunk->start - sheet->text, chunk->end - sheet->text);
}

void
plumb_chunk_count (gsize index, guint worker, gpointer user_data)
{
  PlumbScan *scan = user_data;
  const PlumbSheet *sheet = scan->sheet;
  PlumbChunk *chunk = &g_array_index (scan->chunks, PlumbChunk, index);

  chunk->n_rows =
      count_breaks (chunk->start, chunk->end - chunk->start) + !is_line_end (chunk->end[-1]);
  plumb_sheet_release (sheet, chunk->start - sheet->text, chunk->end - sheet->text);
}
