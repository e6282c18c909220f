/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-incident-output.h"

#include <glib/gi18n.h>

#include "cli/plumb-command.h"
#include "metrics/faults/incidents/plumb-suspect-groups.h"
#include "present/tables/plumb-metric-listings.h"
#include "present/text/plumb-incident-story.h"
#include "present/text/plumb-incident-words.h"

#define MAX_WRITTEN_BREAKS 200
#define MAX_PRINTED_GROUPS 5
#define MIN_GROUP_SHARE 0.3
#define MAX_PRINTED_MISSING 5

static void
write_members (const PlumbWatch *watch, guint check, const char *key, PlumbJsonWriter *json)
{
  const PlumbMembers members = plumb_watch_get_members (watch, check);

  plumb_json_begin_array (json, key);
  for (guint i = 0; i < members.len; i++)
    plumb_json_add_string (json, NULL, plumb_watch_get_metric (watch, members.metrics[i])->name);
  plumb_json_end_array (json);
}

static void
write_suspects (const PlumbIncidentOutput *self,
                const PlumbIncident *incident,
                PlumbJsonWriter *json)
{
  plumb_json_begin_array (json, "suspects");
  for (guint rank = 0; rank < MIN (incident->suspects->len, self->max_suspects); rank++)
    {
      const PlumbSuspect *suspect = plumb_incident_get_suspect (incident, rank);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "metric",
                             plumb_incident_get_suspect_name (incident, self->watch, rank));
      plumb_json_add_string (json, "service",
                             plumb_incident_get_suspect_service (incident, self->watch, rank));
      plumb_json_add_string (json, "replica",
                             plumb_incident_get_suspect_replica (incident, self->watch, rank));
      plumb_json_add_double (json, "score", suspect->score);
      plumb_json_add_string (json, "symptom", plumb_symptom_names[suspect->symptom]);
      plumb_json_add_string (json, "direction", suspect->is_high ? "high" : "low");
      plumb_json_add_int (json, "relations", suspect->n_relations);
      plumb_json_add_int (json, "broken_relations", suspect->n_broken);
      write_members (self->watch, suspect->check, "evidence", json);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

static void
write_groups (const PlumbIncidentOutput *self, const PlumbIncident *incident, PlumbJsonWriter *json)
{
  g_autoptr (GArray) groups = plumb_group_suspects (self->watch, incident, self->label);

  plumb_json_begin_array (json, "groups");
  for (guint i = 0; i < groups->len; i++)
    {
      const PlumbSuspectGroup *group = &g_array_index (groups, PlumbSuspectGroup, i);
      guint best = g_array_index (group->ranks, guint, 0);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "name", group->name);
      plumb_json_add_double (json, "score", plumb_incident_get_suspect (incident, best)->score);
      plumb_json_add_int (json, "suspects", group->ranks->len);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

static void
write_breaks (const PlumbWatch *watch, const PlumbIncident *incident, PlumbJsonWriter *json)
{
  guint n_written = 0;

  plumb_json_begin_array (json, "broken");
  for (guint i = 0; i < incident->breaks->len && n_written < MAX_WRITTEN_BREAKS; i++)
    {
      const PlumbBreak *item = &g_array_index (incident->breaks, PlumbBreak, i);
      const PlumbWatchedRelation *relation = plumb_watch_get_relation (watch, item->check);

      if (relation == NULL)
        continue;

      plumb_json_begin_object (json, NULL);
      write_members (watch, item->check, "members", json);
      plumb_json_add_boolean (json, "invariant", relation->is_invariant);
      plumb_json_add_double (json, "start", item->start_seconds);
      plumb_json_add_double (json, "end", item->end_seconds);
      plumb_json_end_object (json);
      n_written++;
    }
  plumb_json_end_array (json);
}

void
plumb_incident_output_write (const PlumbIncidentOutput *self,
                             const PlumbIncident *incident,
                             PlumbJsonWriter *json)
{
  const PlumbIncidentNote *note = plumb_incident_notes_find (self->notes, self->watch, incident);

  plumb_json_add_double (json, "start", incident->start_seconds);
  plumb_json_add_double (json, "end", incident->end_seconds);
  plumb_json_add_boolean (json, "open", incident->is_open);
  plumb_json_add_boolean (json, "settled", incident->is_settled);
  plumb_json_add_string (json, "severity", plumb_severity_names[incident->severity]);
  plumb_json_add_double (json, "peak_score", incident->peak_score);
  write_suspects (self, incident, json);
  write_groups (self, incident, json);
  write_breaks (self->watch, incident, json);

  if (note == NULL)
    return;

  plumb_json_begin_object (json, "note");
  plumb_json_add_string (json, "cause", note->cause);
  plumb_json_add_string (json, "remedy", note->remedy);
  plumb_json_add_double (json, "start", note->start_seconds);
  plumb_json_add_double (json, "similarity",
                         plumb_incident_note_measure_similarity (note, self->watch, incident));
  plumb_json_end_object (json);
}

static void
print_groups (const PlumbIncidentOutput *self, const PlumbIncident *incident)
{
  g_autoptr (GArray) groups = plumb_group_suspects (self->watch, incident, self->label);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < MIN (groups->len, MAX_PRINTED_GROUPS); i++)
    {
      const PlumbSuspectGroup *group = &g_array_index (groups, PlumbSuspectGroup, i);
      double best =
          plumb_incident_get_suspect (incident, g_array_index (group->ranks, guint, 0))->score;

      if (group->name != NULL
          && best >= MIN_GROUP_SHARE * plumb_incident_get_suspect (incident, 0)->score)
        g_string_append_printf (text, "%s%s (%u)", text->len > 0 ? ", " : "", group->name,
                                group->ranks->len);
    }

  if (text->len > 0)
    plumb_command_print (_ ("  Where: %s\n"), text->str);
}

static void
print_note (const PlumbIncidentOutput *self, const PlumbIncident *incident)
{
  const PlumbIncidentNote *note = plumb_incident_notes_find (self->notes, self->watch, incident);
  g_auto (GStrv) lines =
      note != NULL
          ? plumb_incident_note_tell (note, incident, self->watch->network->table->has_clock)
          : NULL;

  for (char **line = lines; line != NULL && *line != NULL; line++)
    plumb_command_print ("  %s\n", *line);
}

void
plumb_incident_output_print (const PlumbIncidentOutput *self, const PlumbIncident *incident)
{
  g_autoptr (PlumbListing) suspects = plumb_listing_of_suspects (incident, self->watch);

  print_groups (self, incident);
  print_note (self, incident);
  plumb_command_print_listing (plumb_listing_head (suspects, self->max_suspects));
}

void
plumb_coverage_write (const PlumbCoverage *coverage, PlumbJsonWriter *json)
{
  plumb_json_begin_object (json, "coverage");
  plumb_json_add_int (json, "metrics", coverage->n_metrics);
  plumb_json_add_int (json, "metrics_checked", coverage->n_metrics_checked);
  plumb_json_add_int (json, "relations", coverage->n_relations);
  plumb_json_add_int (json, "relations_checked", coverage->n_relations_checked);
  plumb_json_add_strings (json, "missing", (const char *const *) coverage->missing->pdata,
                          coverage->missing->len);
  plumb_json_add_strings (json, "new", (const char *const *) coverage->unknown->pdata,
                          coverage->unknown->len);
  plumb_json_end_object (json);
}

char *
plumb_coverage_to_text (const PlumbCoverage *coverage)
{
  g_autofree char *summary = plumb_coverage_describe (coverage);
  GString *text = g_string_new (summary);

  for (guint i = 0; i < MIN (coverage->missing->len, MAX_PRINTED_MISSING); i++)
    g_string_append_printf (text, _ ("\n  Missing: %s"),
                            (const char *) coverage->missing->pdata[i]);

  if (coverage->missing->len > MAX_PRINTED_MISSING)
    g_string_append (text, "\n  …");

  return g_string_free (text, FALSE);
}
