/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-incident.h"

/* An incident while the tracker is still adding to it. */
typedef struct
{
  guint number;
  double start_seconds, end_seconds, opened_seconds, peak_score;
  guint n_broken, most_broken;
  gboolean is_out, is_announced;
  PlumbEvidence *evidence;
  GArray *breaks;
  GArray *suspects; /* NULL when the evidence has grown since they were ranked. */
} PlumbEpisode;

/* Takes over @evidence. */
PlumbEpisode *plumb_episode_new (PlumbEvidence *evidence,
                                 guint number,
                                 double start_seconds,
                                 double opened_seconds);
void plumb_episode_free (PlumbEpisode *self);

/* PlumbSuspect, owned by the episode. */
GArray *plumb_episode_get_suspects (PlumbEpisode *self);

/* Whether a member of @check is a suspect with at least @share of the first one's score. */
gboolean plumb_episode_suspects_a_member (PlumbEpisode *self,
                                          const PlumbWatch *watch,
                                          guint check,
                                          double share);

/* Takes over @suspects. */
PlumbIncident *plumb_episode_make_incident (const PlumbEpisode *self, GArray *suspects);
