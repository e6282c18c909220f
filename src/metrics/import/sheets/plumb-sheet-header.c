/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds a table's header among the titles, comments and units above its rows, and names the
 * columns.
 *
 * A header may have several levels, as a spreadsheet's merged cells and pandas give it. A row above
 * the headings is a level if the names need it, or if the header is laid out as pandas does: the
 * levels' own names, or nothing, in the corner, and the name of the index in a row of its own. */

#include "config.h"

#include "base/plumb-safe-text.h"
#include "io/plumb-stamp.h"
#include "io/plumb-unit.h"
#include "metrics/import/reading/plumb-names.h"
#include "metrics/import/sheets/plumb-heading.h"
#include "metrics/import/sheets/plumb-sheet-record-private.h"

#define MAX_LEVELS 8

typedef struct
{
  const PlumbRecord *top, *bottom; /* The levels. NULL if there is no header. */
  const PlumbRecord *units;
  const PlumbRecord *index; /* It names the leading columns, and no others. */
  guint n_corner_columns;   /* In which the levels hold no headings. */
} Header;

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
is_annotation (const PlumbRecord *record)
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
has_repeated_cell (const PlumbRecord *record)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < record->extent; i++)
    if (record->cells[i][0] != '\0' && !g_hash_table_add (seen, (gpointer) record->cells[i]))
      return TRUE;

  return FALSE;
}

/* The last record before @end that is wide enough to be a header, and a comment only if no other
 * is. */
static const PlumbRecord *
find_header (const PlumbRecord *records, const PlumbRecord *end, guint width)
{
  const PlumbRecord *comment = NULL;

  for (const PlumbRecord *record = end; record-- > records;)
    if (2 * record->n_filled >= width
        && (record->n_filled > 1 || width == 1 || record->extent == width))
      {
        if (!plumb_record_is_comment (record))
          return record;
        if (comment == NULL && record->extent == width)
          comment = record;
      }

  return comment;
}

/* When pandas has read a header of several levels, it writes its own names for the empty cells. */
static const char *
get_heading (const PlumbRecord *level, guint column)
{
  const char *cell = plumb_record_get_cell (level, column);

  return g_str_has_prefix (cell, "Unnamed: ") && strstr (cell, "_level_") != NULL ? "" : cell;
}

/* The names of the first @n_columns. A cell of an upper level stands for the empty ones to its
 * right, as a merged cell does, until a level above it starts another group. */
static GStrv
join_levels (const Header *header, guint n_columns, GStrv headings)
{
  const guint n_levels = header->bottom != NULL ? header->bottom - header->top + 1 : 0;
  const char *groups[MAX_LEVELS] = { NULL };
  GStrv names = g_new0 (char *, n_columns + 1);
  g_autoptr (GString) name = g_string_new (NULL);

  for (guint i = 0; i < n_columns; i++)
    {
      const char *heading = plumb_record_get_cell (header->index, i);
      const gboolean has_bottom = *get_heading (header->bottom, i) != '\0';
      gboolean starts_group = FALSE;

      g_string_assign (name, heading);
      for (guint level = 0; level < n_levels && i >= header->n_corner_columns; level++)
        {
          const char *cell = get_heading (header->top + level, i);

          if (i == 0 && plumb_record_is_comment (header->top + level))
            cell += strspn (cell, "# ");
          starts_group |= *cell != '\0';
          if (starts_group || !has_bottom)
            groups[level] = *cell != '\0' ? cell : NULL;
          if (*cell != '\0')
            heading = cell;
          if (groups[level] != NULL)
            g_string_append_printf (name, "%s%s", name->len > 0 ? "/" : "", groups[level]);
        }

      names[i] = plumb_safe_text_dup_name (name->str, (gssize) name->len);
      if (headings != NULL)
        headings[i] = g_strdup (heading);
    }

  return names;
}

static gboolean
has_repeated_name (const Header *header)
{
  g_auto (GStrv) names = NULL;

  if (header->top == header->bottom)
    return has_repeated_cell (header->bottom);

  names = join_levels (header, header->bottom->extent, NULL);

  return has_repeated_cell (
      &(PlumbRecord){ (const char **) names, .extent = header->bottom->extent });
}

static gboolean
heads_a_time (const PlumbRecord *record)
{
  for (guint i = 0; i < MIN (record->extent, PLUMB_JUDGED_COLUMNS); i++)
    if (plumb_heading_classify (record->cells[i]) == PLUMB_HEADING_TIME)
      return TRUE;

  return FALSE;
}

static gboolean
may_be_level (const PlumbRecord *record, const PlumbRecord *bottom)
{
  return record->extent > 1 && record->extent <= bottom->n_cells
         && !plumb_record_is_comment (record);
}

static gboolean
is_index_row (const PlumbRecord *records, const PlumbRecord *record, guint width)
{
  guint n_level_names = 0;

  if (record - records < 2 || record->n_filled != record->extent || record->extent >= width
      || record[-1].extent < width || plumb_record_is_comment (record)
      || plumb_record_has_data (record) || heads_a_time (record - 1)
      || !may_be_level (record - 2, record - 1))
    return FALSE;

  for (guint i = 0; i < record->extent; i++)
    n_level_names += *plumb_record_get_cell (record - 1, i) != '\0';

  return n_level_names <= 1
         && (record[-2].extent == record[-1].extent || has_repeated_cell (record - 1));
}

/* Whether the record above the header's top is one more of its levels. */
static gboolean
has_level_above (const Header *header)
{
  const PlumbRecord *above = header->top - 1;
  const gboolean is_corner_empty = *get_heading (header->top, 0) == '\0';

  if (header->bottom - above >= MAX_LEVELS || !may_be_level (above, header->bottom))
    return FALSE;
  if (header->index != NULL)
    return *plumb_record_get_cell (above, header->index->extent) != '\0';
  if (has_repeated_name (header))
    return TRUE;
  if (plumb_record_has_data (above))
    return FALSE;
  if (is_corner_empty && *above->cells[0] != '\0')
    return TRUE;

  return above->extent == header->bottom->extent && !heads_a_time (header->top)
         && (is_corner_empty || has_repeated_cell (above));
}

/* Units under headings that repeat are what tells those apart, as "min" and "count" do. */
static gboolean
has_units (const PlumbRecord *records, const PlumbRecord *header)
{
  return header > records && header[-1].extent >= header->extent
         && !plumb_record_has_data (header - 1) && !plumb_record_is_comment (header - 1)
         && is_annotation (header)
         && (!has_repeated_cell (header - 1) || heads_a_time (header - 1)
             || (header - 1 > records && is_annotation (header - 1)));
}

/* Whether the first column holds times or row numbers, which pandas writes under the levels' names.
 */
static gboolean
starts_with_index (const PlumbRecord *row, const PlumbRecord *end)
{
  PlumbStamp stamp;

  if (row + 1 < end && g_str_equal (row->cells[0], "0") && g_str_equal (row[1].cells[0], "1"))
    return TRUE;

  return plumb_stamp_scan (&stamp, row->cells[0], -1)
         && (!stamp.is_number || plumb_stamp_guess_epoch_unit (stamp.number) == PLUMB_EPOCH_SECONDS
             || plumb_stamp_guess_epoch_unit (stamp.number) == PLUMB_EPOCH_MILLISECONDS);
}

static Header
find_levels (const PlumbRecord *records,
             const PlumbRecord *first_row,
             const PlumbRecord *end,
             guint width)
{
  Header header = { 0 };

  if (first_row > records && is_index_row (records, first_row - 1, width))
    {
      header.index = first_row - 1;
      header.n_corner_columns = header.index->extent;
    }

  header.bottom = find_header (records, header.index != NULL ? header.index : first_row, width);
  if (header.bottom == NULL)
    return (Header){ 0 };

  while (header.index == NULL && has_units (records, header.bottom))
    header.units = header.bottom--;

  header.top = header.bottom;
  while (header.top > records && has_level_above (&header))
    header.top--;

  if (header.index == NULL && header.top < header.bottom && *header.top->cells[0] != '\0'
      && *get_heading (header.bottom, 0) != '\0'
      && !plumb_heading_mentions_time (header.bottom->cells[0]) && !heads_a_time (header.bottom)
      && starts_with_index (first_row, end))
    header.n_corner_columns = 1;

  return header;
}

/* nvidia-smi heads cells such as "512 MiB" with "[MiB]", which is wrong once they are in bytes. */
static void
drop_applied_unit (char *name, const char *cell)
{
  const char *blank = strrchr (cell, ' ');
  char *bracket = strrchr (name, '[');
  PlumbUnit unit;

  if (blank != NULL && bracket != NULL && bracket > name
      && g_str_has_prefix (bracket + 1, blank + 1) && g_str_equal (bracket + strlen (blank), "]")
      && plumb_unit_parse (blank + 1, strlen (blank + 1), &unit)
      && (unit.factor != 1 || unit.power != 0))
    {
      *bracket = '\0';
      g_strchomp (name);
    }
}

void
plumb_sheet_read_header (PlumbSheet *self,
                         const PlumbRecord *records,
                         guint first_row,
                         guint n_records,
                         guint width)
{
  const Header header = find_levels (records, records + first_row, records + n_records, width);
  g_autoptr (PlumbNames) names = plumb_names_new ();

  self->has_header = header.bottom != NULL;
  self->n_columns =
      self->has_header ? CLAMP (width, header.bottom->extent, header.bottom->n_cells) : width;
  self->headings = g_new0 (char *, self->n_columns + 1);
  self->names = join_levels (&header, self->n_columns, self->headings);
  self->units = header.units != NULL ? g_new0 (char *, self->n_columns + 1) : NULL;

  for (guint i = 0; i < self->n_columns; i++)
    {
      if (*self->headings[i] == '\0')
        {
          g_free (self->names[i]);
          self->names[i] = g_strdup_printf ("column%u", i + 1);
        }

      drop_applied_unit (self->names[i], plumb_record_get_cell (records + first_row, i));
      self->names[i] = plumb_names_claim (names, self->names[i]);
      if (header.units != NULL)
        self->units[i] = strip_brackets (plumb_record_get_cell (header.units, i));
    }
}
