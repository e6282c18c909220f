/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds tasks that recur daily or weekly, such as backups.
 *
 * An offset for every hour of the week would take up the daily cycle of the load, and leave the fit
 * little to go by. So only those slots of the week count in which nearly every row is far from the
 * line that most rows agree with, and not just because that line should have been a curve. Only the
 * last weeks are searched, as schedules change. Takes O(rows + slots) time. */

#include "config.h"

#include "metrics/relations/fit/plumb-recurrence.h"

#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/fit/plumb-stretch.h"
#include "stats/plumb-quantile.h"

#define RECENT_WEEKS 8
#define MIN_WEEKS 3
#define MIN_SLOT_SECONDS 300
#define MAX_DAY_SLOTS (PLUMB_DAY_SECONDS / MIN_SLOT_SECONDS)
#define FAR_DEVIATIONS 3.0
#define MIN_OCCURRENCES 3
#define MIN_TASK_ROWS 5
#define MIN_FAR_SHARE 0.7
#define MIN_UNBENT_SHARE (1 / 3.0)
#define MIN_REPETITION 0.2
#define PEAK_QUANTILE 0.95

/* A task may start or end this much off its time, also because its clock is not the data's. */
#define SLACK_SECONDS 3600

typedef struct
{
  guint n_rows;
  guint n_far[2]; /* Above the line, and below it. */
} Slot;

typedef struct
{
  guint n_day_slots;
  gboolean has_weeks;
  double rows_per_slot;
  Slot slots[7][MAX_DAY_SLOTS];
} Week;

static guint
find_recent (const PlumbFitRows *rows)
{
  return plumb_basis_find_row (rows->basis,
                               rows->basis->rows[rows->basis->n_rows - 1] + 0.5
                                   - RECENT_WEEKS * PLUMB_WEEK_SECONDS / rows->table->step_seconds);
}

/* Most metrics have no task, which their errors a day or a week apart show at little cost. A small
 * task makes a few large errors repeat. A large one bends the fit, and makes all of them repeat. */
PLUMB_VECTORISED static gboolean
might_recur (const PlumbFitRows *rows, guint first, double lag_seconds)
{
  const gsize lag = round (lag_seconds / rows->table->step_seconds), n = rows->basis->n_rows;
  const double bound = pow (FAR_DEVIATIONS * rows->sigma, 2), *errors = rows->errors;
  double n_far = 0, products = 0, squares = 0;

  /* Rows that the basis lacks put the others out of step. */
  if (rows->basis->rows[n - 1] - rows->basis->rows[first] != n - 1 - first)
    return TRUE;

#pragma omp simd reduction(+ : n_far, products, squares)
  for (gsize i = first + lag; i < n; i++)
    {
      double product = errors[i] * errors[i - lag];

      n_far += product > bound ? 1 : 0;
      products += isnan (product) ? 0 : product;
      squares += isnan (product) ? 0 : errors[i] * errors[i];
    }

  return n_far >= MIN_OCCURRENCES - 1 || products > MIN_REPETITION * squares;
}

static void
count_far_rows (Week *week, const PlumbFitRows *rows, guint first)
{
  const guint n_rows = rows->basis->n_rows;
  g_autofree PlumbStretch *recent =
      plumb_stretch_new (rows, first, n_rows, (n_rows - first) / 20 + 1);
  const double usual = fabs ((recent->low + recent->high) / 2 - rows->zero);

  for (guint i = first; i < n_rows; i++)
    {
      const guint place =
          (guint64) rows->basis->week_seconds[i] * week->n_day_slots / PLUMB_DAY_SECONDS;
      Slot *slot = &week->slots[place / week->n_day_slots][place % week->n_day_slots];
      double expected = plumb_resistant_line_evaluate (&recent->line, rows->fitted[i]);
      double error = rows->values[i] - expected, size = fabs (expected - rows->zero);
      double bound = FAR_DEVIATIONS * recent->line.deviation * (size > usual ? size / usual : 1);

      /* A bend can take up a task in the quiet hours, but no curve rises above the usual there. */
      slot->n_rows += !isnan (error);
      if (fabs (error) > MAX (bound, PLUMB_MIN_CHANGE_SHARE * MAX (size, usual))
          && (rows->errors[i] / error > MIN_UNBENT_SHARE || (size < usual && fabs (error) > usual)))
        slot->n_far[error < 0]++;
    }
}

static gboolean
is_far (const Week *week, guint n_far, guint n_rows)
{
  return n_far > (MIN_OCCURRENCES - 1) * week->rows_per_slot && n_far >= MIN_FAR_SHARE * n_rows;
}

/* The days on which a task runs in a slot of the day. */
static guint
find_weekdays (const Week *week, guint day_slot, guint side)
{
  guint weekdays = 0, n_far = 0, n_rows = 0;
  gboolean has_free_day = FALSE;

  for (guint day = 0; day < 7; day++)
    {
      const Slot *slot = &week->slots[day][day_slot];

      weekdays |= is_far (week, slot->n_far[side], slot->n_rows) << day;
      has_free_day |= slot->n_rows > 0 && slot->n_far[side] == 0;
      n_far += slot->n_far[side];
      n_rows += slot->n_rows;
    }

  if (week->has_weeks && has_free_day)
    return weekdays;

  return is_far (week, n_far, n_rows) ? PLUMB_EVERY_DAY : week->has_weeks ? weekdays : 0;
}

static guint
get_slot_start (const Week *week, guint day_slot)
{
  return (day_slot * PLUMB_DAY_SECONDS + week->n_day_slots - 1) / week->n_day_slots;
}

static guint
get_next_days (guint weekdays)
{
  return (weekdays << 1 | weekdays >> 6) & PLUMB_EVERY_DAY;
}

/* Neighbouring slots with the same days are one task, also across midnight. */
static void
list_terms (const Week *week, guint side, GArray *terms)
{
  const guint first_term = terms->len;
  PlumbCalendarTerm *first, *last;

  for (guint slot = 0, previous = 0; slot < week->n_day_slots; slot++)
    {
      guint weekdays = find_weekdays (week, slot, side), start = get_slot_start (week, slot);

      if (weekdays != 0 && weekdays != previous)
        g_array_append_vals (terms, &(PlumbCalendarTerm){ weekdays, start }, 1);
      if (weekdays != 0)
        g_array_index (terms, PlumbCalendarTerm, terms->len - 1).length_seconds +=
            get_slot_start (week, slot + 1) - start;
      previous = weekdays;
    }

  if (terms->len < first_term + 2)
    return;

  first = &g_array_index (terms, PlumbCalendarTerm, first_term);
  last = &g_array_index (terms, PlumbCalendarTerm, terms->len - 1);
  if (first->start_seconds == 0 && last->start_seconds + last->length_seconds == PLUMB_DAY_SECONDS
      && first->weekdays == get_next_days (last->weekdays))
    {
      last->length_seconds += first->length_seconds;
      g_array_remove_index (terms, first_term);
    }
}

static double
count_rows (const PlumbCalendarTerm *term, const PlumbFitRows *rows, guint first)
{
  return (double) __builtin_popcount (term->weekdays) * term->length_seconds / PLUMB_WEEK_SECONDS
         * (rows->basis->n_rows - first);
}

void
plumb_recurrences_find (PlumbRecurrences *self, const PlumbFitRows *rows)
{
  const double step = rows->table->step_seconds;
  g_autoptr (GArray) terms = NULL;
  g_autofree Week *week = NULL;
  guint first;

  self->len = 0;
  if (rows->basis->week_seconds == NULL)
    return;

  first = find_recent (rows);
  if (!might_recur (rows, first, PLUMB_DAY_SECONDS)
      && !might_recur (rows, first, PLUMB_WEEK_SECONDS))
    return;

  week = g_new0 (Week, 1);
  week->n_day_slots = PLUMB_DAY_SECONDS / fmax (step, MIN_SLOT_SECONDS);
  week->rows_per_slot = ceil (PLUMB_DAY_SECONDS / step / week->n_day_slots - 1e-9);
  week->has_weeks = (rows->basis->n_rows - first) * step >= MIN_WEEKS * PLUMB_WEEK_SECONDS;
  count_far_rows (week, rows, first);

  terms = g_array_new (FALSE, FALSE, sizeof (PlumbCalendarTerm));
  list_terms (week, 0, terms);
  list_terms (week, 1, terms);

  /* Among thousands of slots, a few rows agree by chance. */
  for (guint i = terms->len; i-- > 0;)
    if (count_rows (&g_array_index (terms, PlumbCalendarTerm, i), rows, first) < MIN_TASK_ROWS)
      g_array_remove_index (terms, i);

  /* What comes more often than this meets the peak too, and is rightly taken for spikes. */
  for (guint i = 0; i < terms->len && terms->len <= PLUMB_MAX_CALENDAR_TERMS; i++)
    self->tasks[self->len++] = (PlumbRecurrence){ g_array_index (terms, PlumbCalendarTerm, i) };
}

void
plumb_recurrences_hide (const PlumbRecurrences *self, const PlumbFitRows *rows)
{
  for (guint task = 0; task < self->len; task++)
    for (guint i = 0; i < rows->basis->n_rows; i++)
      if (plumb_calendar_term_covers (&self->tasks[task].term, rows->basis->week_seconds[i], 0))
        rows->values[i] = NAN;
}

static void
measure_task (PlumbRecurrence *self,
              const PlumbFitRows *rows,
              const double *values,
              double idle,
              double peak_load)
{
  const guint n_rows = rows->basis->n_rows, first = find_recent (rows);
  double *offsets = rows->spare, *loads = offsets + n_rows;
  guint n = 0;

  for (guint i = 0; i < n_rows; i++)
    {
      gboolean is_inside =
          plumb_calendar_term_covers (&self->term, rows->basis->week_seconds[i], 0);
      gboolean is_stray =
          !is_inside && isnan (rows->kept[i]) && rows->errors[i] > 0
          && plumb_calendar_term_covers (&self->term, rows->basis->week_seconds[i], SLACK_SECONDS);

      if (is_stray || (is_inside && i >= first))
        self->peak = fmax (self->peak, values[i] - rows->fitted[i]);
      if (is_stray)
        rows->errors[i] = 0;
      if (is_inside && i >= first)
        {
          offsets[n] = values[i] - rows->fitted[i];
          loads[n++] = fabs (rows->fitted[i] - idle);
        }
    }

  self->term.offset = plumb_quantile_in_place (offsets, n, 0.5);
  self->load_share = fmin (plumb_quantile_in_place (loads, n, PEAK_QUANTILE) / peak_load, 1);
}

void
plumb_recurrences_measure (PlumbRecurrences *self,
                           const PlumbFitRows *rows,
                           const double *values,
                           double idle)
{
  const guint first = find_recent (rows), n = rows->basis->n_rows - first;
  double peak_load;

  for (guint i = 0; i < n; i++)
    rows->spare[i] = fabs (rows->fitted[first + i] - idle);
  peak_load = plumb_quantile_in_place (rows->spare, n, PEAK_QUANTILE);

  for (guint task = 0; task < self->len; task++)
    measure_task (&self->tasks[task], rows, values, idle, peak_load);
}
