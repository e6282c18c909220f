/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-time.h"

/* Decides a file's day and month order and its epoch unit once, from all of its times. */
typedef struct _PlumbTimeSurvey PlumbTimeSurvey;

PlumbTimeSurvey *plumb_time_survey_new (void);
void plumb_time_survey_free (PlumbTimeSurvey *self);

/* Whether the text is a time in some reading. Add times in the file's order. @length may be -1. */
gboolean plumb_time_survey_add (PlumbTimeSurvey *self, const char *text, gssize length);

/* Fills in what @format leaves unknown. Where several orders fit it takes @convention, and if that
 * is unknown too, fails with PLUMB_ERROR_AMBIGUOUS and the option "date-order". */
gboolean plumb_time_survey_decide (const PlumbTimeSurvey *self,
                                   PlumbDateOrder convention,
                                   PlumbTimeFormat *format,
                                   GError **error);

/* Whether some time names no zone, so that the format's is assumed. */
gboolean plumb_time_survey_needs_zone (const PlumbTimeSurvey *self);

/* Whether some time has a date and names its offset from UTC. */
gboolean plumb_time_survey_names_offsets (const PlumbTimeSurvey *self);

/* A zone whose clocks show the offsets that the times name, or else the last of those. NULL if they
 * name none but UTC. */
GTimeZone *plumb_time_survey_guess_zone (const PlumbTimeSurvey *self);

/* Whether some date, such as 03/04/2026, depends on the order. */
gboolean plumb_time_survey_needs_order (const PlumbTimeSurvey *self);

/* Whether every time has hours and minutes, but no seconds. */
gboolean plumb_time_survey_lacks_seconds (const PlumbTimeSurvey *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbTimeSurvey, plumb_time_survey_free)
