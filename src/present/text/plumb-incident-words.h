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
