/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/incidents/plumb-suspect-groups.h"

#include "metrics/series/plumb-labels.h"

static void
clear_group (gpointer data)
{
  PlumbSuspectGroup *group = data;

  g_free (group->name);
  g_array_unref (group->ranks);
}

GArray *
plumb_group_suspects (const PlumbWatch *watch, const PlumbIncident *incident, const char *label)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (PlumbSuspectGroup));

  g_array_set_clear_func (groups, clear_group);

  for (guint rank = 0; rank < MIN (incident->suspects->len, PLUMB_MAX_SUSPECTS); rank++)
    {
      const char *service =
          label == NULL ? plumb_incident_get_suspect_service (incident, watch, rank) : NULL;
      g_autofree char *name =
          service != NULL ? g_strdup (service)
                          : plumb_labels_get_group (
                              plumb_incident_get_suspect_name (incident, watch, rank), label);
      guint i = 0;

      while (i < groups->len
             && g_strcmp0 (g_array_index (groups, PlumbSuspectGroup, i).name, name) != 0)
        i++;

      if (i == groups->len)
        {
          PlumbSuspectGroup group = { g_strdup (name), g_array_new (FALSE, FALSE, sizeof (guint)) };

          g_array_append_val (groups, group);
        }

      g_array_append_val (g_array_index (groups, PlumbSuspectGroup, i).ranks, rank);
    }

  return groups;
}

GStrv
plumb_list_suspect_labels (const PlumbWatch *watch, const PlumbIncident *incident)
{
  GPtrArray *keys = g_ptr_array_new ();

  for (guint rank = 0; rank < MIN (incident->suspects->len, PLUMB_MAX_SUSPECTS); rank++)
    plumb_labels_collect_keys (plumb_incident_get_suspect_name (incident, watch, rank), keys);

  g_ptr_array_add (keys, NULL);

  return (GStrv) g_ptr_array_free (keys, FALSE);
}
