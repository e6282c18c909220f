/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-incident-alerts.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/text/plumb-incident-words.h"

#define INCIDENT_NAME "PlumblineIncident"
#define STALL_NAME "PlumblineStalled"
#define COVERAGE_NAME "PlumblineMostlyUnchecked"

#define MAX_DESCRIBED_SUSPECTS 5

/* @pairs has names and values by turns. A name that is there already keeps its value. */
static void
add_pair (GPtrArray *pairs, const char *name, const char *value)
{
  for (guint i = 0; i < pairs->len; i += 2)
    if (g_str_equal (pairs->pdata[i], name))
      return;

  if (value == NULL)
    return;

  g_ptr_array_add (pairs, g_strdup (name));
  g_ptr_array_add (pairs, g_utf8_make_valid (value, -1));
}

static GPtrArray *
new_pairs (void)
{
  return g_ptr_array_new_null_terminated (1, g_free, TRUE);
}

/* The user's labels come first, and so override ours. */
static GPtrArray *
new_labels (const PlumbIncidentAlerts *self, const char *alert_name, PlumbSeverity severity)
{
  GPtrArray *labels = new_pairs ();

  for (const char *const *label = self->labels; label != NULL && *label != NULL; label++)
    {
      g_auto (GStrv) parts = g_strsplit (*label, "=", 2);

      add_pair (labels, parts[0], parts[1]);
    }

  add_pair (labels, "alertname", alert_name);
  add_pair (labels, "project", self->project_name);
  add_pair (labels, "severity", plumb_severity_names[severity]);

  return labels;
}

static char *
describe_suspects (const PlumbIncident *incident, const PlumbWatch *watch)
{
  GString *text = g_string_new (NULL);

  for (guint rank = 0; rank < MIN (incident->suspects->len, MAX_DESCRIBED_SUSPECTS); rank++)
    {
      g_autofree char *symptom =
          plumb_suspect_describe (plumb_incident_get_suspect (incident, rank));

      g_string_append_printf (text, "%s%s: %s", rank > 0 ? "\n" : "",
                              plumb_incident_get_suspect_name (incident, watch, rank), symptom);
    }

  return g_string_free (text, FALSE);
}

static GPtrArray *
annotate (const PlumbIncidentOutput *output, const PlumbIncident *incident)
{
  const PlumbIncidentNote *note =
      plumb_incident_notes_find (output->notes, output->watch, incident);
  const char *name = plumb_incident_get_suspect_name (incident, output->watch, 0);
  g_autofree char *summary = g_strdup_printf (_ ("Incident %u: %s"), incident->number, name);
  g_autofree char *description = describe_suspects (incident, output->watch);
  GPtrArray *annotations = new_pairs ();

  add_pair (annotations, "summary", summary);
  add_pair (annotations, "description", description);
  add_pair (annotations, "suspect", name);
  add_pair (annotations, "replica",
            plumb_incident_get_suspect_replica (incident, output->watch, 0));
  add_pair (annotations, "cause", note != NULL ? note->cause : NULL);
  add_pair (annotations, "remedy", note != NULL ? note->remedy : NULL);

  return annotations;
}

/* Numbers start again when what was learnt is lost, so the number alone could be an earlier one's.
 */
static char *
name_subject (const PlumbIncident *incident)
{
  return g_strdup_printf (INCIDENT_NAME " %u %.0f", incident->number, incident->opened_seconds);
}

static void
fire (const PlumbIncidentAlerts *self, const PlumbIncident *incident)
{
  const PlumbWatch *watch = self->output->watch;
  gboolean has_clock = watch->network->table->has_clock;
  g_autofree char *subject = name_subject (incident);
  g_autofree char *number = g_strdup_printf ("%u", incident->number);
  g_autoptr (GPtrArray) labels = new_labels (self, INCIDENT_NAME, incident->severity);
  g_autoptr (GPtrArray) annotations = annotate (self->output, incident);

  add_pair (labels, "incident", number);
  add_pair (labels, "service", plumb_incident_get_suspect_service (incident, watch, 0));
  plumb_outbox_fire (self->outbox, &(PlumbAlert){ subject, incident->severity,
                                                  (const char *const *) labels->pdata,
                                                  (const char *const *) annotations->pdata,
                                                  has_clock ? incident->start_seconds : NAN });
}

void
plumb_incident_alerts_report (const PlumbIncidentAlerts *self, const PlumbIncident *incident)
{
  gboolean has_clock = self->output->watch->network->table->has_clock;
  g_autofree char *subject = name_subject (incident);

  fire (self, incident);
  if (!incident->is_open)
    plumb_outbox_resolve (self->outbox, subject, has_clock ? incident->end_seconds : NAN);
}

void
plumb_incident_alerts_set_open (const PlumbIncidentAlerts *self, const GPtrArray *incidents)
{
  g_autoptr (GPtrArray) subjects = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) firing = plumb_outbox_list_firing (self->outbox);

  for (guint i = 0; i < incidents->len; i++)
    {
      g_ptr_array_add (subjects, name_subject (incidents->pdata[i]));
      fire (self, incidents->pdata[i]);
    }

  for (char **subject = firing; *subject != NULL; subject++)
    if (g_str_has_prefix (*subject, INCIDENT_NAME)
        && !g_ptr_array_find_with_equal_func (subjects, *subject, g_str_equal, NULL))
      plumb_outbox_resolve (self->outbox, *subject, NAN);
}

static void
set_blindness (const PlumbIncidentAlerts *self,
               const char *name,
               gboolean is_blind,
               const char *summary)
{
  g_autoptr (GPtrArray) labels = new_labels (self, name, PLUMB_SEVERITY_WARNING);

  if (is_blind)
    plumb_outbox_fire (self->outbox,
                       &(PlumbAlert){ name, 0, (const char *const *) labels->pdata,
                                      (const char *[]){ "summary", summary, NULL }, NAN });
  else
    plumb_outbox_resolve (self->outbox, name, NAN);
}

void
plumb_incident_alerts_set_stalled (const PlumbIncidentAlerts *self,
                                   const char *source,
                                   gboolean is_stalled)
{
  g_autofree char *summary = g_strdup_printf ("%s: %s", source, _ ("No new samples are arriving"));

  set_blindness (self, STALL_NAME, is_stalled, summary);
}

void
plumb_incident_alerts_set_coverage (const PlumbIncidentAlerts *self, const PlumbCoverage *coverage)
{
  g_autofree char *summary = plumb_coverage_describe (coverage);

  set_blindness (self, COVERAGE_NAME, plumb_coverage_is_poor (coverage), summary);
}
