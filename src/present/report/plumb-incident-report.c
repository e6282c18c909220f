/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/report/plumb-incident-report.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/plumb-output.h"
#include "metrics/faults/incidents/plumb-suspect-groups.h"
#include "options/plumb-option.h"
#include "present/chart/plumb-fault-charts.h"
#include "present/report/plumb-document.h"
#include "present/text/plumb-incident-story.h"
#include "present/text/plumb-incident-words.h"

#define MAX_LISTED_SUSPECTS 12
#define MAX_CHARTED_SUSPECTS 3

typedef enum
{
  COLUMN_SERVICE,
  COLUMN_METRIC,
  COLUMN_SCORE,
  COLUMN_FINDING,
} Column;

const char *const plumb_incident_format_names[] = { "md", "html", "pdf", NULL };

/* Takes @text. */
static void
add_text (GArray *document, PlumbBlockKind kind, char *text)
{
  g_array_append_vals (document, &(PlumbBlock){ kind, text }, 1);
}

/* Takes @chart and @caption. */
static void
add_figure (GArray *document, const char *title, PlumbChart *chart, char *caption)
{
  plumb_chart_set_heading (chart, NULL);
  g_array_append_vals (
      document,
      &(PlumbBlock){ PLUMB_BLOCK_FIGURE, g_strdup (title), .chart = chart, .caption = caption }, 1);
}

static const char *
name_suspect (const PlumbIncidentReport *self, guint rank)
{
  return plumb_notes_get_name (
      self->notes, plumb_incident_get_suspect_name (self->incident, self->detection->watch, rank));
}

static void
add_opening (const PlumbIncidentReport *self, GArray *document)
{
  static const PlumbTone tones[] = { PLUMB_TONE_PLAIN, PLUMB_TONE_WARNING, PLUMB_TONE_DANGER };
  const PlumbIncident *incident = self->incident;
  const char *service = plumb_incident_get_suspect_service (incident, self->detection->watch, 0);
  g_autofree char *summary = plumb_incident_summarise (incident, self->detection->table);
  g_autofree char *finding = plumb_suspect_describe (plumb_incident_get_suspect (incident, 0));
  const PlumbBlock lead = {
    PLUMB_BLOCK_LEAD,
    /* Translators: a service, one of its metrics, and what is wrong with that. */
    service != NULL
        ? g_strdup_printf (_ ("The first suspect is %s, with %s. %s."), service,
                           name_suspect (self, 0), finding)
        : g_strdup_printf (_ ("The first suspect is %s. %s."), name_suspect (self, 0), finding),
    tones[incident->severity],
  };

  /* A write-up is passed on, and its readers have no use for the author's folders. */
  g_autofree char *source = g_path_get_basename (self->detection->source);

  add_text (document, PLUMB_BLOCK_TITLE, plumb_incident_dup_title (incident));
  add_text (document, PLUMB_BLOCK_SUBTITLE, g_strjoin (" · ", summary, source, NULL));
  g_array_append_val (document, lead);
}

/* Takes @lines. */
static void
add_lines (GArray *document, PlumbBlockKind kind, GStrv lines)
{
  for (char **line = lines; *line != NULL; line++)
    add_text (document, kind, *line);

  g_free (lines);
}

static void
add_note (const PlumbIncidentReport *self, GArray *document)
{
  const PlumbIncidentNote *note =
      plumb_incident_notes_find (self->remedies, self->detection->watch, self->incident);

  if (note == NULL)
    return;

  add_text (document, PLUMB_BLOCK_HEADING, g_strdup (_ ("Incident Note")));
  add_lines (document, PLUMB_BLOCK_PARAGRAPH,
             plumb_incident_note_tell (note, self->incident, self->detection->table->has_clock));
}

static void
add_score (const PlumbIncidentReport *self, GArray *document)
{
  PlumbChart *chart = plumb_chart_new_for_detection (self->detection);

  plumb_chart_set_focus (chart,
                         plumb_incident_get_surroundings (self->incident, self->detection->table));
  add_figure (document, _ ("Score"), chart,
              g_strdup (_ ("How unusual each row is. The incidents are shaded and numbered.")));
}

static double
get_score (gconstpointer data, guint rank, guint id)
{
  return plumb_incident_get_suspect (((const PlumbIncidentReport *) data)->incident, rank)->score;
}

static PlumbCell
get_cell (gconstpointer data, guint rank, guint id)
{
  const PlumbIncidentReport *self = data;

  switch ((Column) id)
    {
    case COLUMN_SERVICE:
      return (PlumbCell){ g_strdup (
          plumb_incident_get_suspect_service (self->incident, self->detection->watch, rank)) };
    case COLUMN_METRIC:
      return (PlumbCell){ g_strdup (name_suspect (self, rank)) };
    case COLUMN_SCORE:
      return (PlumbCell){ g_strdup_printf ("%.1f", get_score (self, rank, id)) };
    case COLUMN_FINDING:
      return (
          PlumbCell){ plumb_suspect_describe (plumb_incident_get_suspect (self->incident, rank)) };
    }

  g_return_val_if_reached ((PlumbCell){ NULL });
}

/* The likeliest suspects, with those of one service together. */
static void
add_suspects (const PlumbIncidentReport *self, GArray *document)
{
  static const PlumbListingSource source = { get_cell, get_score };
  const PlumbColumn columns[] = {
    { COLUMN_METRIC, _ ("Metric") },
    { COLUMN_SERVICE, _ ("Service") },
    { COLUMN_SCORE, _ ("Score"), NULL, PLUMB_COLUMN_NUMBER },
    { COLUMN_FINDING, _ ("Finding") },
  };
  g_autoptr (GArray) groups = plumb_group_suspects (self->detection->watch, self->incident, NULL);
  GArray *rows = plumb_rows_new (0);
  PlumbBlock block = { PLUMB_BLOCK_LISTING };

  for (guint i = 0; i < groups->len; i++)
    {
      const GArray *ranks = g_array_index (groups, PlumbSuspectGroup, i).ranks;

      for (guint j = 0; j < ranks->len && g_array_index (ranks, guint, j) < MAX_LISTED_SUSPECTS;
           j++)
        plumb_rows_add (rows, g_array_index (ranks, guint, j));
    }

  block.listing =
      plumb_listing_new (&source, (gpointer) self, columns, G_N_ELEMENTS (columns), rows);
  add_text (document, PLUMB_BLOCK_HEADING, g_strdup (_ ("Suspects")));
  g_array_append_val (document, block);
  add_text (document, PLUMB_BLOCK_PARAGRAPH,
            g_strdup (_ ("A suspect is a lead to check, since metrics cannot prove a cause.")));
}

static gboolean
add_evidence (const PlumbIncidentReport *self, GArray *document, const PlumbMonitor *monitor)
{
  add_text (document, PLUMB_BLOCK_HEADING, g_strdup (_ ("Evidence")));

  for (guint rank = 0; rank < MIN (self->incident->suspects->len, MAX_CHARTED_SUSPECTS); rank++)
    {
      PlumbChart *chart =
          plumb_chart_new_for_suspect (self->detection, self->incident, rank, self->notes, monitor);

      if (chart == NULL)
        return FALSE;

      add_figure (
          document, name_suspect (self, rank), chart,
          plumb_suspect_explain (self->detection, self->incident, rank, self->notes, monitor));
    }

  return TRUE;
}

static GArray *
compose (const PlumbIncidentReport *self, gboolean has_charts, const PlumbMonitor *monitor)
{
  g_autoptr (GArray) document = plumb_document_new ();

  add_opening (self, document);
  add_note (self, document);
  add_text (document, PLUMB_BLOCK_HEADING, g_strdup (_ ("Timeline")));
  add_lines (document, PLUMB_BLOCK_ITEM,
             plumb_incident_tell (self->detection, self->incident, self->notes));
  if (has_charts)
    add_score (self, document);

  add_suspects (self, document);
  if (has_charts && !add_evidence (self, document, monitor))
    return NULL;

  add_text (document, PLUMB_BLOCK_PARAGRAPH, plumb_coverage_describe (self->detection->coverage));

  return g_steal_pointer (&document);
}

gboolean
plumb_incident_format_from_path (const char *path, PlumbIncidentFormat *format)
{
  const char *dot = strrchr (path, '.');
  guint index;

  if (dot == NULL || !plumb_option_find_choice (plumb_incident_format_names, dot + 1, &index, NULL))
    return FALSE;

  *format = index;

  return TRUE;
}

gboolean
plumb_incident_report_write (const PlumbIncidentReport *self,
                             PlumbIncidentFormat format,
                             const char *path,
                             const PlumbMonitor *monitor,
                             GError **error)
{
  static GBytes *(*const writers[]) (const GArray *, const PlumbMonitor *, GError **) = {
    plumb_document_to_markdown,
    plumb_document_to_html,
    plumb_document_to_pdf,
  };
  g_autoptr (GArray) document = compose (self, TRUE, monitor);
  g_autoptr (GBytes) bytes =
      plumb_monitor_check (monitor, error) ? writers[format](document, monitor, error) : NULL;

  return bytes != NULL
         && plumb_output_replace (path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                  error);
}

char *
plumb_incident_report_to_text (const PlumbIncidentReport *self)
{
  g_autoptr (GArray) document = compose (self, FALSE, NULL);

  return plumb_document_to_text (document);
}
