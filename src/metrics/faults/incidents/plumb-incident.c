/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/incidents/plumb-incident.h"

static void
clear_incident (PlumbIncident *self)
{
  g_array_unref (self->suspects);
  g_array_unref (self->breaks);
}

PlumbIncident *
plumb_incident_new (GArray *suspects, GArray *breaks)
{
  PlumbIncident *self = g_atomic_rc_box_new0 (PlumbIncident);

  self->suspects = suspects;
  self->breaks = breaks;

  return self;
}

PlumbIncident *
plumb_incident_ref (PlumbIncident *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_incident_unref (PlumbIncident *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_incident);
}

GArray *
plumb_incident_list_broken (const PlumbIncident *self,
                            const PlumbWatch *watch,
                            double from_seconds,
                            double to_seconds)
{
  GArray *broken = g_array_new (FALSE, FALSE, sizeof (PlumbMembers));

  for (guint i = 0; i < self->breaks->len; i++)
    {
      const PlumbBreak *item = &g_array_index (self->breaks, PlumbBreak, i);
      const PlumbWatchedRelation *relation = plumb_watch_get_relation (watch, item->check);

      if (relation != NULL && item->start_seconds <= to_seconds
          && item->end_seconds >= from_seconds)
        {
          const PlumbMembers members = plumb_relation_get_members (relation->formula);

          g_array_append_val (broken, members);
        }
    }

  return broken;
}

const char *
plumb_incident_get_suspect_service (const PlumbIncident *self, const PlumbWatch *watch, guint rank)
{
  guint metric = plumb_incident_get_suspect (self, rank)->metric;
  guint service = plumb_watch_get_metric (watch, metric)->service;

  return service != PLUMB_NO_SERVICE
             ? plumb_table_get_service (watch->network->table, service)->name
             : NULL;
}

const char *
plumb_incident_get_suspect_replica (const PlumbIncident *self, const PlumbWatch *watch, guint rank)
{
  const PlumbSuspect *suspect = plumb_incident_get_suspect (self, rank);

  return suspect->replica != NULL ? suspect->replica
                                  : plumb_watch_get_metric (watch, suspect->metric)->replica;
}
