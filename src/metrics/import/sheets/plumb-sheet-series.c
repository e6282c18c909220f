/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Turns parsed cells into series, and tells the user of each column and cell that is left out. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/import/sheets/plumb-heading.h"
#include "metrics/import/sheets/plumb-sheet-private.h"

#define MAX_LISTED 5

/* More than can be kept, since some may be empty or unwanted. */
#define MAX_LABELLED_SERIES (4 * PLUMB_MAX_METRICS)

/* Columns that are left out or changed for the same reason, and the first few names. */
typedef struct
{
  guint count;
  GString *names;
} List;

typedef struct
{
  List wordy, empty, mixed, marks;
  gsize n_text_cells;
  gsize text_row;
  guint text_column;
} Losses;

static void
add_to_list (List *list, const char *name)
{
  if (list->names == NULL)
    list->names = g_string_new (NULL);

  if (list->count < MAX_LISTED)
    g_string_append_printf (list->names, "%s“%s”", list->count > 0 ? ", " : "", name);
  else if (list->count == MAX_LISTED)
    g_string_append (list->names, ", …");
  list->count++;
}

static void
clear_losses (Losses *losses)
{
  List *lists[] = { &losses->wordy, &losses->empty, &losses->mixed, &losses->marks };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    if (lists[i]->names != NULL)
      g_string_free (lists[i]->names, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Losses, clear_losses)

static gboolean
has_scaled_unit (const PlumbCells *cells)
{
  for (guint mark = PLUMB_MARK_PLAIN + 1; cells->units[mark] != NULL; mark++)
    if (!g_str_equal (cells->units[mark], "%"))
      return TRUE;

  return FALSE;
}

static void
report (const PlumbSheet *self, const Losses *losses)
{
  PlumbSamples *samples = self->reading->samples;

  if (losses->wordy.count > 0)
    plumb_samples_add_note (samples,
                            ngettext ("%u column holds text, and is left out: %s.",
                                      "%u columns hold text, and are left out: %s.",
                                      losses->wordy.count),
                            losses->wordy.count, losses->wordy.names->str);
  if (losses->empty.count > 0)
    plumb_samples_add_note (samples,
                            ngettext ("%u column is empty, and is left out: %s.",
                                      "%u columns are empty, and are left out: %s.",
                                      losses->empty.count),
                            losses->empty.count, losses->empty.names->str);
  if (losses->mixed.count > 0)
    plumb_samples_add_note (
        samples,
        ngettext ("%u metric mixes units of different kinds, and is left out: %s.",
                  "%u metrics mix units of different kinds, and are left out: %s.",
                  losses->mixed.count),
        losses->mixed.count, losses->mixed.names->str);
  if (losses->marks.count > 0)
    plumb_samples_add_note (samples, _ ("Marks of anomalies are no metric, and are left out: %s."),
                            losses->marks.names->str);
  if (has_scaled_unit (self->cells))
    plumb_samples_add_note (samples,
                            _ ("Values written with a unit are often rounded to three digits. "
                               "An unformatted export shows relations more exactly."));
  if (losses->n_text_cells > 0)
    plumb_samples_add_note (
        samples,
        ngettext ("%zu cell is not a number, and counts as a gap (“%s”, line %zu).",
                  "%zu cells are not numbers, and count as gaps (such as “%s”, line %zu).",
                  losses->n_text_cells),
        losses->n_text_cells, self->names[losses->text_column], self->body_line + losses->text_row);
}

/* The mark of a series whose cells so far had @mark: PLUMB_MARK_TEXT once their units disagree. */
static guint8
combine_marks (guint8 mark, guint8 next)
{
  if (next == PLUMB_MARK_PLAIN || next == PLUMB_MARK_TEXT)
    return mark;

  return mark == PLUMB_MARK_PLAIN || mark == next ? next : PLUMB_MARK_TEXT;
}

static gboolean
marks_anomalies (const PlumbSheet *self, guint slot)
{
  const double *values = plumb_cells_get_values (self->cells, slot);

  for (gsize row = 0; row < self->cells->n_rows; row++)
    if (!isnan (self->cells->times[row]) && islessgreater (values[row], 0) && values[row] != 1)
      return FALSE;

  return TRUE;
}

/* Whether a column is mainly numbers. @mark gets its unit. */
static gboolean
judge_slot (const PlumbSheet *self, guint slot, Losses *losses, guint8 *mark)
{
  const PlumbCells *cells = self->cells;
  const double *values = plumb_cells_get_values (cells, slot);
  guint column = cells->columns[slot];
  PlumbHeading heading = plumb_heading_classify (self->headings[column]);
  gsize n_numbers = 0, n_texts = 0, text_row = 0;

  *mark = PLUMB_MARK_PLAIN;
  for (gsize row = 0; row < cells->n_rows && (cells->is_marked[slot] || n_numbers == 0); row++)
    if (!isnan (cells->times[row]))
      {
        guint8 own =
            cells->is_marked[slot] ? cells->marks[row * cells->n_slots + slot] : PLUMB_MARK_PLAIN;

        n_numbers += !isnan (values[row]);
        if (own == PLUMB_MARK_TEXT && n_texts++ == 0)
          text_row = row;
        *mark = combine_marks (*mark, own);
      }

  if (n_texts > n_numbers && heading != PLUMB_HEADING_VALUE)
    n_numbers = 0;

  if (n_numbers == 0 && n_texts > 0)
    add_to_list (&losses->wordy, self->names[column]);
  else if (n_numbers == 0 && *self->headings[column] != '\0')
    add_to_list (&losses->empty, self->names[column]);
  else if (n_numbers > 0 && cells->n_slots > 1 && heading == PLUMB_HEADING_MARK
           && marks_anomalies (self, slot))
    {
      add_to_list (&losses->marks, self->names[column]);
      return FALSE;
    }
  else if (n_texts > 0)
    {
      losses->n_text_cells += n_texts;
      losses->text_row = text_row;
      losses->text_column = column;
    }

  return n_numbers > 0 && column != self->count_column;
}

static const char *
get_unit (const PlumbSheet *self, guint column, guint8 mark)
{
  const char *written = self->units != NULL ? self->units[column] : "";

  if (mark != PLUMB_MARK_PLAIN)
    return self->cells->units[mark];

  return written[strspn (written, "-=:_")] != '\0' ? written : NULL;
}

static void
gather_slot (gsize slot, guint worker, gpointer user_data)
{
  const PlumbSheet *self = user_data;
  double *values = plumb_cells_get_values (self->cells, slot);
  g_autofree double *copy = g_memdup2 (values, self->cells->n_rows * sizeof (double));

  plumb_timeline_gather (self->timeline, self->reading->options->repeats, copy, values);
}

static gboolean
settle_repeats (PlumbSheet *self, GError **error)
{
  PlumbImportOptions *options = self->reading->options;
  const char *metric = NULL;
  gsize most = 0;
  double example = NAN;

  for (guint slot = 0; self->timeline->starts != NULL && slot < self->cells->n_slots; slot++)
    {
      double time = NAN;
      gsize n_conflicts = plumb_timeline_count_conflicts (
          self->timeline, plumb_cells_get_values (self->cells, slot), &time);

      if (!plumb_monitor_check (self->reading->monitor, error))
        return FALSE;
      if (n_conflicts > most)
        {
          most = n_conflicts;
          example = time;
          metric = self->names[self->cells->columns[slot]];
        }
    }

  /* A spreadsheet drops the seconds of the times that it saves. */
  if (options->repeats == PLUMB_REPEATS_UNKNOWN && self->lacks_seconds
      && self->timeline->was_monotonic && 4 * most >= self->timeline->n_rows
      && self->timeline->n_times > 1 && self->timeline->times[1] - self->timeline->times[0] == 60)
    options->repeats = PLUMB_REPEATS_SPREAD;

  if (!plumb_timeline_settle (self->timeline, self->reading, metric, most, example, error))
    return FALSE;

  plumb_timeline_add_note (self->reading, most);

  return (self->timeline->rows == NULL && self->timeline->starts == NULL)
         || plumb_parallel_for (self->cells->n_slots, gather_slot, self, self->reading->monitor,
                                _ ("Sorting"), error);
}

gboolean
plumb_sheet_add_wide (PlumbSheet *self, GError **error)
{
  const PlumbCells *cells = self->cells;
  g_autofree guint8 *marks = g_new (guint8, cells->n_slots + 1);
  g_autoptr (GBytes) times = NULL;
  g_auto (Losses) losses = { 0 };
  gsize size;

  for (guint i = 0; i < self->labels->len; i++)
    add_to_list (&losses.wordy, self->names[plumb_sheet_get_label (self, i)]);

  for (guint slot = 0; slot < cells->n_slots; slot++)
    if (!plumb_monitor_check (self->reading->monitor, error))
      return FALSE;
    else if (!judge_slot (self, slot, &losses, &marks[slot]))
      marks[slot] = PLUMB_MARK_TEXT;
    else if (marks[slot] == PLUMB_MARK_TEXT)
      add_to_list (&losses.mixed, self->names[cells->columns[slot]]);

  if (!settle_repeats (self, error))
    return FALSE;

  size = self->timeline->n_times * sizeof (double);
  times = g_bytes_new_take (g_steal_pointer (&self->timeline->times), size);
  for (guint slot = 0; slot < cells->n_slots; slot++)
    if (marks[slot] != PLUMB_MARK_TEXT)
      {
        guint column = cells->columns[slot];
        g_autoptr (GBytes) values =
            g_bytes_new_from_bytes (cells->storage, slot * cells->n_rows * sizeof (double), size);

        plumb_samples_add (self->reading->samples, self->names[column],
                           get_unit (self, column, marks[slot]), PLUMB_KIND_UNKNOWN, times, values);
      }

  report (self, &losses);

  return TRUE;
}

static const char *
get_label_value (const PlumbSheet *self, const char *const *tuple, guint label)
{
  const char *const *defaults = self->dialect->defaults;
  guint column = plumb_sheet_get_label (self, label);

  return *tuple[label] == '\0' && defaults != NULL && column < g_strv_length ((GStrv) defaults)
             ? defaults[column]
             : tuple[label];
}

static void
append_name_part (GString *name, const char *part)
{
  if (name->len > 0 && *part != '\0')
    g_string_append_c (name, '_');
  g_string_append (name, part);
}

/* In Prometheus's manner: measurement_field{label="value"}. @kinds has each label's heading, and
 * PLUMB_HEADING_OTHER for one that is not chosen. */
static char *
name_series (const PlumbSheet *self,
             const char *const *tuple,
             const PlumbHeading *kinds,
             guint column)
{
  static const PlumbHeading order[] = { PLUMB_HEADING_GROUP, PLUMB_HEADING_NAME };
  GString *name = g_string_new (NULL);
  char joint = '{';

  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    for (guint j = 0; j < self->labels->len; j++)
      if (kinds[j] == order[i])
        append_name_part (name, get_label_value (self, tuple, j));

  if (name->len == 0 || plumb_heading_classify (self->headings[column]) != PLUMB_HEADING_VALUE)
    append_name_part (name, self->names[column]);

  for (guint j = 0; j < self->labels->len; j++)
    if (kinds[j] == PLUMB_HEADING_LABEL && *get_label_value (self, tuple, j) != '\0')
      {
        g_string_append_printf (name, "%c%s=\"%s\"", joint,
                                self->names[plumb_sheet_get_label (self, j)],
                                get_label_value (self, tuple, j));
        joint = ',';
      }

  if (joint == ',')
    g_string_append_c (name, '}');

  return g_string_free (name, FALSE);
}

/* Where a column gives the unit, the series' is that of its tuple. */
static const char *
find_unit_label (const PlumbSheet *self, const char *const *tuple, const PlumbHeading *kinds)
{
  for (guint j = 0; j < self->labels->len; j++)
    if (kinds[j] == PLUMB_HEADING_UNIT && *tuple[j] != '\0')
      return tuple[j];

  return NULL;
}

/* Values in MB and in GB must not run together, so a further unit gets a series of its own. */
static guint
declare_long (PlumbSeriesBuilder *builder, const char *name, const char *unit)
{
  guint series = plumb_series_builder_declare (builder, name, unit, PLUMB_KIND_UNKNOWN);
  const char *first_unit = plumb_series_builder_get_unit (builder, series);
  g_autofree char *longer = NULL;

  if (unit == NULL || first_unit == NULL || g_str_equal (unit, first_unit))
    return series;

  longer = g_strdup_printf ("%s (%s)", name, unit);

  return plumb_series_builder_declare (builder, longer, unit, PLUMB_KIND_UNKNOWN);
}

static gboolean
add_long_slot (const PlumbSheet *self,
               guint slot,
               const PlumbHeading *kinds,
               PlumbSeriesBuilder *builder,
               Losses *losses,
               GError **error)
{
  const PlumbMonitor *monitor = self->reading->monitor;
  const PlumbCells *cells = self->cells;
  const double *values = plumb_cells_get_values (cells, slot);
  guint column = cells->columns[slot], n_tuples = cells->tuples->len;
  g_autofree guint8 *marks = g_malloc0 (n_tuples);
  g_autofree guint *series = g_new0 (guint, n_tuples);

  for (gsize row = 0; cells->is_marked[slot] && row < cells->n_rows; row++)
    if (!isnan (cells->times[row]))
      {
        guint8 *mark = &marks[cells->keys != NULL ? cells->keys[row] : 0];

        *mark = combine_marks (*mark, cells->marks[row * cells->n_slots + slot]);
      }

  for (guint i = 0; i < n_tuples && !plumb_monitor_poll (monitor, i); i++)
    {
      const char *const *tuple = cells->tuples->pdata[i];
      g_autofree char *name = name_series (self, tuple, kinds, column);
      const char *unit = marks[i] != PLUMB_MARK_TEXT ? get_unit (self, column, marks[i]) : NULL;

      if (marks[i] == PLUMB_MARK_TEXT)
        add_to_list (&losses->mixed, name);
      series[i] =
          declare_long (builder, name, unit != NULL ? unit : find_unit_label (self, tuple, kinds));
    }

  for (gsize row = 0; row < cells->n_rows && !plumb_monitor_poll (monitor, row); row++)
    {
      guint32 key = cells->keys != NULL ? cells->keys[row] : 0;

      if (marks[key] != PLUMB_MARK_TEXT)
        plumb_series_builder_add (builder, series[key], cells->times[row], values[row]);
    }

  return plumb_monitor_check (monitor, error);
}

/* Beside a device's index or address, a name is that of its model, and not of a metric. */
static gboolean
names_a_device (const PlumbSheet *self)
{
  static const char *const identifiers[] = { "index", "uuid", "pci.bus_id", NULL };

  for (guint i = 0; i < self->labels->len; i++)
    if (g_strv_contains (identifiers, self->headings[plumb_sheet_get_label (self, i)]))
      return plumb_sheet_find_column (self, "value") == PLUMB_SHEET_NONE;

  return FALSE;
}

static PlumbHeading *
classify_labels (const PlumbSheet *self, const gboolean *is_chosen)
{
  PlumbHeading *kinds = g_new (PlumbHeading, self->labels->len + 1);
  g_auto (Losses) losses = { 0 };

  for (guint i = 0; i < self->labels->len; i++)
    {
      guint column = plumb_sheet_get_label (self, i);

      kinds[i] = plumb_heading_classify (self->headings[column]);
      if (!is_chosen[i])
        {
          kinds[i] = PLUMB_HEADING_OTHER;
          add_to_list (&losses.wordy, self->names[column]);
        }
      else if (kinds[i] != PLUMB_HEADING_GROUP
               && (kinds[i] != PLUMB_HEADING_NAME || names_a_device (self))
               && kinds[i] != PLUMB_HEADING_UNIT)
        kinds[i] = PLUMB_HEADING_LABEL;
    }

  if (losses.wordy.count > 0)
    plumb_samples_add_note (self->reading->samples,
                            _ ("Series are not told apart by what only describes a row: %s."),
                            losses.wordy.names->str);

  return kinds;
}

gboolean
plumb_sheet_add_long (PlumbSheet *self, const gboolean *is_chosen, GError **error)
{
  g_autoptr (PlumbSeriesBuilder) own =
      self->dialect->builder == NULL ? plumb_series_builder_new () : NULL;
  g_autofree PlumbHeading *kinds = classify_labels (self, is_chosen);
  g_auto (Losses) losses = { 0 };
  guint8 mark;

  if ((gsize) self->cells->tuples->len * self->cells->n_slots > MAX_LABELLED_SERIES)
    return plumb_reading_ask (
        self->reading, PLUMB_IMPORT_OPTION_LABELS, error,
        _ ("The labels make more than %u million series; choose fewer labels"),
        MAX_LABELLED_SERIES / 1000000);

  for (guint slot = 0; slot < self->cells->n_slots; slot++)
    if (judge_slot (self, slot, &losses, &mark)
        && !add_long_slot (self, slot, kinds, own != NULL ? own : self->dialect->builder, &losses,
                           error))
      return FALSE;

  report (self, &losses);

  return own == NULL || plumb_series_builder_finish (own, self->reading, error);
}
