/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-plan-events.h"

/* Reads what planners type about events and scale, the same in the window and on the command line.
 * On failure, nothing is changed. */

/* “+30%”, “30% bigger”, “-10%”, “1.3x” or “1.3”. An empty @text is 1. */
gboolean plumb_scale_parse (const char *text, double *scale, GError **error);

/* A day in any form that has one reading, such as 2030-11-29. */
gboolean plumb_date_parse (const char *text, PlumbDate *date, GError **error);

/* Text for entries, which the functions above read back. */
char *plumb_scale_format (double scale);
char *plumb_date_format (PlumbDate date);

/* Puts @edit in place of the scenario's at @index, or adds it if that is negative. Fails if the
 * event would be over, or its name is taken. */
gboolean plumb_scenario_set_event (PlumbScenario *scenario,
                                   const PlumbCapacityModel *model,
                                   int index,
                                   const PlumbEventEdit *edit,
                                   GError **error);

/* Changes the event called @name, or else confirms the one found on the given date under that name,
 * or else adds one. @text has, between commas, any of: a date, a length such as “3d”, a size
 * such as “+30%”, and the words “yearly”, “once”, “off” and “on”. */
gboolean plumb_scenario_parse_event (PlumbScenario *scenario,
                                     const PlumbCapacityModel *model,
                                     const char *name,
                                     const char *text,
                                     GError **error);
