/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-incident-story.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-format.h"
#include "metrics/services/plumb-siblings.h"
#include "present/text/plumb-incident-words.h"
#include "present/text/plumb-plan-words.h"

#define MAX_TOLD_SUSPECTS 6

/* A suspect with less of the first one's score is mostly the sound partner in a broken relation. */
#define MIN_TOLD_SHARE 0.3

typedef struct
{
  double seconds;
  char *text;
} Moment;

/* Takes @text. */
static void
add_moment (GArray *moments, double seconds, char *text)
{
  g_array_append_vals (moments, &(Moment){ seconds, text }, 1);
}

static int
compare_moments (gconstpointer a, gconstpointer b)
{
  double first = ((const Moment *) a)->seconds, second = ((const Moment *) b)->seconds;

  return (first > second) - (first < second);
}

static void
add_onsets (GArray *moments,
            const PlumbWatch *watch,
            const PlumbIncident *incident,
            const PlumbNotes *notes)
{
  for (guint rank = 0; rank < MIN (incident->suspects->len, MAX_TOLD_SUSPECTS); rank++)
    {
      const char *name =
          plumb_notes_get_name (notes, plumb_incident_get_suspect_name (incident, watch, rank));
      double first = INFINITY;

      for (guint i = 0; i < incident->breaks->len; i++)
        if (g_array_index (incident->breaks, PlumbBreak, i).check
            == plumb_incident_get_suspect (incident, rank)->check)
          first = fmin (first, g_array_index (incident->breaks, PlumbBreak, i).start_seconds);

      if (isfinite (first)
          && plumb_incident_get_suspect (incident, rank)->score
                 >= MIN_TOLD_SHARE * plumb_incident_get_suspect (incident, 0)->score)
        add_moment (moments, first,
                    g_strdup_printf (_ ("%s no longer does what is expected"), name));
    }
}

static void
add_others (GArray *moments, const PlumbDetection *detection, const PlumbIncident *incident)
{
  for (guint i = 0; i < detection->incidents->len; i++)
    {
      const PlumbIncident *other = detection->incidents->pdata[i];

      if (other->number != incident->number && other->start_seconds <= incident->end_seconds
          && incident->start_seconds <= other->end_seconds)
        add_moment (
            moments, other->start_seconds,
            g_strdup_printf (_ ("Incident %u begins, and overlaps this one"), other->number));
    }
}

static const char *
describe_ending (const PlumbIncident *incident)
{
  if (incident->is_open)
    return _ ("The data ends, with the incident still open");

  return incident->is_settled ? _ ("The change settles, and is listed as a shift")
                              : _ ("The incident ends");
}

GStrv
plumb_incident_tell (const PlumbDetection *detection,
                     const PlumbIncident *incident,
                     const PlumbNotes *notes)
{
  g_autoptr (GArray) moments = g_array_new (FALSE, FALSE, sizeof (Moment));
  gboolean has_clock = detection->table->has_clock, was_found = incident->number > 0;
  GStrv lines;

  add_moment (moments, incident->start_seconds,
              g_strdup (was_found ? _ ("The incident begins") : _ ("The period begins")));
  add_onsets (moments, detection->watch, incident, notes);
  add_others (moments, detection, incident);
  if (was_found && incident->opened_seconds <= incident->end_seconds)
    add_moment (moments, incident->opened_seconds,
                g_strdup (_ ("It has lasted long enough to be told from noise")));
  add_moment (moments, incident->end_seconds,
              g_strdup (was_found ? describe_ending (incident) : _ ("The period ends")));
  g_array_sort (moments, compare_moments);

  lines = g_new0 (char *, moments->len + 1);
  for (guint i = 0; i < moments->len; i++)
    {
      g_autofree char *time =
          plumb_describe_moment (g_array_index (moments, Moment, i).seconds, has_clock);
      g_autofree char *text = g_array_index (moments, Moment, i).text;

      lines[i] = g_strjoin (" — ", time, text, NULL);
    }

  return lines;
}

GStrv
plumb_incident_note_tell (const PlumbIncidentNote *note,
                          const PlumbIncident *incident,
                          gboolean has_clock)
{
  g_autofree char *time = plumb_describe_moment (note->start_seconds, has_clock);
  GPtrArray *lines = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  if (!plumb_incident_note_is_about (note, incident))
    g_ptr_array_add (lines, g_strdup_printf (_ ("Like the incident of %s"), time));
  if (*note->cause != '\0')
    g_ptr_array_add (lines, g_strdup_printf (_ ("Cause: %s"), note->cause));
  if (*note->remedy != '\0')
    g_ptr_array_add (lines, g_strdup_printf (_ ("Remedy: %s"), note->remedy));

  return (GStrv) g_ptr_array_free (lines, FALSE);
}

typedef struct
{
  double real, expected, count;
} Sums;

static void
add_rows (Sums *sums,
          const PlumbTable *table,
          const PlumbIncident *incident,
          const PlumbSpan *real,
          const PlumbSpan *expected)
{
  for (guint row = real->first_row; row < real->first_row + real->n_rows; row++)
    {
      double time = plumb_table_get_time (table, row);

      if (time < incident->start_seconds || time > incident->end_seconds
          || isnan (plumb_span_get (real, row) + plumb_span_get (expected, row)))
        continue;

      sums->real += plumb_span_get (real, row);
      sums->expected += plumb_span_get (expected, row);
      sums->count++;
    }
}

static Sums
compare_with_siblings (const PlumbTable *table, const PlumbIncident *incident, guint metric)
{
  g_autoptr (GArray) siblings = plumb_siblings_list (table, metric);
  Sums sums = { 0 };

  for (guint i = 0; i < siblings->len; i++)
    if (g_array_index (siblings, guint, i) != metric)
      add_rows (&sums, table, incident, &table->metrics[metric].span,
                &table->metrics[g_array_index (siblings, guint, i)].span);

  return sums;
}

static Sums
compare_with_check (const PlumbDetection *detection,
                    const PlumbIncident *incident,
                    guint metric,
                    guint check,
                    const PlumbMonitor *monitor)
{
  const PlumbTable *table = detection->table;
  g_autofree double *expected = g_new (double, table->n_rows);
  g_autofree double *lows = g_new (double, table->n_rows);
  g_autofree double *highs = g_new (double, table->n_rows);
  Sums sums = { 0 };

  if (plumb_trace_check (detection->watch, table, check, expected, lows, highs, monitor))
    add_rows (&sums, table, incident, &table->metrics[metric].span,
              &(PlumbSpan){ 0, table->n_rows, expected });

  return sums;
}

/* The metric that a relation predicts need not be the suspect, which may be one of its inputs. */
char *
plumb_suspect_explain (const PlumbDetection *detection,
                       const PlumbIncident *incident,
                       guint rank,
                       const PlumbNotes *notes,
                       const PlumbMonitor *monitor)
{
  const PlumbWatch *watch = detection->watch;
  const PlumbSuspect *suspect = plumb_incident_get_suspect (incident, rank);
  const PlumbWatchedRelation *relation = plumb_watch_get_relation (watch, suspect->check);
  const char *name =
      suspect->series != NULL
          ? suspect->series
          : plumb_watch_get_metric (watch, watch->checks[suspect->check].metric)->name;
  guint metric = plumb_table_find (detection->table, name);
  g_autofree char *finding = plumb_suspect_describe (suspect);
  g_autofree char *real = NULL, *expected = NULL, *formula = NULL;
  GString *text = g_string_append_c (g_string_new (finding), '.');
  Sums sums;

  if (metric == PLUMB_NO_METRIC || suspect->symptom == PLUMB_SYMPTOM_VANISHED)
    return g_string_free (text, FALSE);

  sums = suspect->series != NULL
             ? compare_with_siblings (detection->table, incident, metric)
             : compare_with_check (detection, incident, metric, suspect->check, monitor);
  real = plumb_word_value (detection->table, metric, sums.real / sums.count);
  expected = plumb_word_value (detection->table, metric, sums.expected / sums.count);
  if (sums.count > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            suspect->series != NULL
                                ? _ ("Meanwhile %s averaged %s, and its siblings %s.")
                                : _ ("Meanwhile %s averaged %s, where %s was expected."),
                            plumb_notes_get_name (notes, name), real, expected);

  if (relation != NULL)
    {
      formula = plumb_notes_format_relation (notes, relation->formula, watch->network->table);
      g_string_append_printf (g_string_append_c (text, '\n'), _ ("The relation: %s"), formula);
    }

  return g_string_free (text, FALSE);
}
