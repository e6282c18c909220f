/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-incident.h"

/* For people. Without a clock, times are row numbers. */
char *plumb_describe_moment (double seconds, gboolean has_clock);
char *plumb_describe_period (double from_seconds, double to_seconds, gboolean has_clock);

/* When it began, and how long it lasted or that it still does. */
char *plumb_incident_describe_time (const PlumbIncident *self, const PlumbTable *table);

/* What is wrong with a suspect, as a phrase without its name. */
char *plumb_suspect_describe (const PlumbSuspect *self);

/* "Incident 3", or what stands for it if the user chose the period. */
char *plumb_incident_dup_title (const PlumbIncident *self);

/* The severity, then the time. A period that the user chose has only the time. */
char *plumb_incident_summarise (const PlumbIncident *self, const PlumbTable *table);
const char *plumb_severity_get_word (PlumbSeverity severity);
