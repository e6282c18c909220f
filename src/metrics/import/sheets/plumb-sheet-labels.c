/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Decides which columns of text tell series apart.
 *
 * A host or a metric's name does. A status, a remark or a request's id only describes its row, and
 * splitting by it would tear a series to pieces. Where a heading does not say which it is, the
 * times do: rows of different series crowd together, while those of one series keep their distance.
 */

#include "config.h"

#include <math.h>

#include "base/plumb-interner.h"
#include "metrics/import/sheets/plumb-heading.h"
#include "metrics/import/sheets/plumb-sheet-private.h"

#define MIN_ROWS_PER_SERIES 5
#define MIN_IDS 9

/* If more than this share of rows come too soon after another, the rows hold several series. */
#define MAX_CROWDED_SHARE 0.1

typedef struct
{
  double first_seconds, last_seconds, previous_seconds;
  gsize n_rows;
  guint32 previous_key;
} Group;

guint32 *
plumb_sheet_group_tuples (const PlumbSheet *self,
                          const gboolean *is_chosen,
                          void (*append) (GString *key, const char *label),
                          guint *n_groups)
{
  const GPtrArray *tuples = self->cells->tuples;
  g_autoptr (PlumbInterner) keys = plumb_interner_new ();
  g_autoptr (GString) key = g_string_new (NULL);
  guint32 *groups = g_new0 (guint32, tuples->len);

  for (guint i = 0; i < tuples->len && !plumb_monitor_poll (self->reading->monitor, i); i++)
    {
      GStrv tuple = tuples->pdata[i];

      g_string_truncate (key, 0);
      for (guint j = 0; j < self->labels->len; j++)
        {
          if (is_chosen[j] && append != NULL)
            append (key, tuple[j]);
          else if (is_chosen[j])
            g_string_append (key, tuple[j]);
          g_string_append_c (key, '\n');
        }
      groups[i] = plumb_interner_add (keys, key->str, key->len);
    }

  *n_groups = MAX (plumb_interner_get_length (keys), 1);

  return groups;
}

static guint
count_groups (const PlumbSheet *self, const gboolean *is_chosen)
{
  guint n_groups;

  g_free (plumb_sheet_group_tuples (self, is_chosen, NULL, &n_groups));

  return n_groups;
}

/* Whether the chosen labels leave series in which rows of different tuples crowd together. */
static gboolean
is_crowded (const PlumbSheet *self, const gboolean *is_chosen)
{
  const PlumbCells *cells = self->cells;
  const PlumbMonitor *monitor = self->reading->monitor;
  guint n_groups;
  g_autofree guint32 *numbers = plumb_sheet_group_tuples (self, is_chosen, NULL, &n_groups);
  g_autofree Group *groups = g_new0 (Group, n_groups);
  g_autofree gsize *n_crowded = g_new0 (gsize, n_groups);

  for (gsize place = 0; place < self->timeline->n_rows && !plumb_monitor_poll (monitor, place);
       place++)
    {
      gsize row = plumb_timeline_get_row (self->timeline, place);
      Group *group = &groups[numbers[cells->keys[row]]];

      if (group->n_rows++ == 0)
        *group = (Group){ cells->times[row], .previous_seconds = -INFINITY, .n_rows = 1 };
      group->last_seconds = cells->times[row];
    }

  for (gsize place = 0; place < self->timeline->n_rows && !plumb_monitor_poll (monitor, place);
       place++)
    {
      gsize row = plumb_timeline_get_row (self->timeline, place);
      guint32 number = numbers[cells->keys[row]];
      Group *group = &groups[number];
      double mean_step = (group->last_seconds - group->first_seconds) / group->n_rows;

      if (cells->keys[row] != group->previous_key
          && cells->times[row] - group->previous_seconds <= 0.75 * mean_step
          && ++n_crowded[number] > MAX_CROWDED_SHARE * group->n_rows)
        return TRUE;

      group->previous_seconds = cells->times[row];
      group->previous_key = cells->keys[row];
    }

  return FALSE;
}

static PlumbHeading
get_heading (const PlumbSheet *self, guint label)
{
  PlumbHeading heading =
      plumb_heading_classify (self->headings[plumb_sheet_get_label (self, label)]);

  return heading == PLUMB_HEADING_INDEX ? PLUMB_HEADING_OTHER : heading;
}

static gboolean
is_naming (PlumbHeading heading)
{
  return heading == PLUMB_HEADING_NAME || heading == PLUMB_HEADING_GROUP;
}

/* Whether nearly every time has a value of its own in this label. */
static gboolean
is_id (const PlumbSheet *self, guint label)
{
  g_autofree gboolean *only = g_new0 (gboolean, self->labels->len);
  PlumbHeading heading = get_heading (self, label);
  gsize n_values, min_rows = heading == PLUMB_HEADING_LABEL ? 2 : MIN_ROWS_PER_SERIES;

  only[label] = TRUE;
  n_values = count_groups (self, only);

  return !is_naming (heading) && n_values >= MIN_IDS && n_values * min_rows > self->timeline->n_rows
         && n_values <= 2 * self->timeline->n_times;
}

static void
drop_descriptions (const PlumbSheet *self, gboolean *is_chosen)
{
  guint n_groups = count_groups (self, is_chosen);

  for (guint i = self->labels->len; i-- > 0;)
    {
      guint n_without;

      if (!is_chosen[i] || get_heading (self, i) != PLUMB_HEADING_OTHER)
        continue;

      is_chosen[i] = FALSE;
      n_without = count_groups (self, is_chosen);
      if (n_without == n_groups || is_crowded (self, is_chosen))
        is_chosen[i] = TRUE;
      else
        n_groups = n_without;
    }
}

static gboolean
has_value_column (const PlumbSheet *self)
{
  for (guint slot = 0; slot < self->cells->n_slots; slot++)
    if (plumb_heading_classify (self->headings[self->cells->columns[slot]]) == PLUMB_HEADING_VALUE)
      return TRUE;

  return FALSE;
}

static gboolean
is_long (const PlumbSheet *self, const gboolean *is_chosen)
{
  g_autofree gboolean *is_known = g_new0 (gboolean, self->labels->len);
  g_autofree gboolean *none = g_new0 (gboolean, self->labels->len);
  guint n_known;

  for (guint i = 0; i < self->labels->len; i++)
    {
      if (is_naming (get_heading (self, i)) && has_value_column (self))
        return TRUE;

      is_known[i] = is_chosen[i] && get_heading (self, i) != PLUMB_HEADING_OTHER;
    }

  n_known = count_groups (self, is_known);

  return (n_known > 1 && (gsize) n_known * MIN_ROWS_PER_SERIES <= self->timeline->n_rows
          && !self->has_numeric_label)
         || (count_groups (self, is_chosen) > 1 && is_crowded (self, none));
}

gboolean *
plumb_sheet_choose_labels (const PlumbSheet *self)
{
  g_autofree gboolean *is_chosen = g_new (gboolean, self->labels->len + 1);
  gboolean is_given =
      self->reading->options->labels != NULL || self->time_column == PLUMB_SHEET_NONE;

  if (self->labels->len == 0)
    return self->dialect->builder != NULL ? g_steal_pointer (&is_chosen) : NULL;

  for (guint i = 0; i < self->labels->len; i++)
    is_chosen[i] = is_given || !is_id (self, i);

  if (!is_given && self->dialect->builder == NULL)
    {
      if (!is_long (self, is_chosen))
        return NULL;

      drop_descriptions (self, is_chosen);
    }

  return g_steal_pointer (&is_chosen);
}
