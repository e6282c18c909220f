/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-incident-words.h"

#include <glib/gi18n.h>

#include "io/plumb-format.h"

char *
plumb_describe_moment (double seconds, gboolean has_clock)
{
  return has_clock ? plumb_format_time (seconds) : g_strdup_printf (_ ("Row %.0f"), seconds);
}

static char *
describe_length (double seconds, gboolean has_clock)
{
  gulong n_rows = seconds;

  return has_clock ? plumb_format_duration (seconds)
                   : g_strdup_printf (ngettext ("%lu row", "%lu rows", n_rows), n_rows);
}

char *
plumb_describe_period (double from_seconds, double to_seconds, gboolean has_clock)
{
  g_autofree char *start = plumb_describe_moment (from_seconds, has_clock);
  g_autofree char *length = describe_length (to_seconds - from_seconds, has_clock);

  /* Translators: a time and a duration. */
  return g_strdup_printf (_ ("%s, for %s"), start, length);
}

char *
plumb_incident_describe_time (const PlumbIncident *self, const PlumbTable *table)
{
  g_autofree char *start = NULL;

  if (!self->is_open)
    return plumb_describe_period (self->start_seconds, self->end_seconds + table->step_seconds,
                                  table->has_clock);

  start = plumb_describe_moment (self->start_seconds, table->has_clock);

  return g_strdup_printf (_ ("%s, still open"), start);
}

char *
plumb_suspect_describe (const PlumbSuspect *self)
{
  switch (self->symptom)
    {
    case PLUMB_SYMPTOM_RELATION:
      if (self->n_broken == 0)
        return g_strdup (self->is_high ? _ ("A little above what related metrics predict")
                                       : _ ("A little below what related metrics predict"));

      return g_strdup_printf (
          self->is_high ? ngettext ("Too high: %u of %u relation broke",
                                    "Too high: %u of %u relations broke", self->n_relations)
                        : ngettext ("Too low: %u of %u relation broke",
                                    "Too low: %u of %u relations broke", self->n_relations),
          self->n_broken, self->n_relations);
    case PLUMB_SYMPTOM_LEVEL:
      return g_strdup (self->is_high ? _ ("Above its usual level") : _ ("Below its usual level"));
    case PLUMB_SYMPTOM_JUMP:
      return g_strdup (self->is_high ? _ ("Rose unusually fast") : _ ("Fell unusually fast"));
    case PLUMB_SYMPTOM_CONSTANT:
      return g_strdup (self->is_high ? _ ("Was constant, and rose") : _ ("Was constant, and fell"));
    case PLUMB_SYMPTOM_SIBLINGS:
      return g_strdup (self->is_high ? _ ("Above the other replicas")
                                     : _ ("Below the other replicas"));
    case PLUMB_SYMPTOM_VANISHED:
      return g_strdup (_ ("Stopped reporting"));
    }

  g_return_val_if_reached (NULL);
}

char *
plumb_incident_dup_title (const PlumbIncident *self)
{
  if (self->number > 0)
    return g_strdup_printf (_ ("Incident %u"), self->number);

  return g_strdup (self->breaks->len > 0 ? _ ("What Changed Here") : _ ("Nothing Broke Here"));
}

const char *
plumb_severity_get_word (PlumbSeverity severity)
{
  static const char *const words[] = { NC_ ("severity", "Notice"), NC_ ("severity", "Warning"),
                                       NC_ ("severity", "Critical") };

  return g_dpgettext2 (NULL, "severity", words[severity]);
}

char *
plumb_incident_summarise (const PlumbIncident *self, const PlumbTable *table)
{
  g_autofree char *time = plumb_incident_describe_time (self, table);

  return self->number > 0 ? g_strjoin (" · ", plumb_severity_get_word (self->severity), time, NULL)
                          : g_steal_pointer (&time);
}
