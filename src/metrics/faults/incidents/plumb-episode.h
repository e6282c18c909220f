/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-diagnosis.h"
#include "metrics/faults/incidents/plumb-incident.h"

/* The check that speaks most against an incident's first suspect. While it is off, the incident
 * lasts. Plain memory. */
typedef struct
{
  guint check, metric;
  float before; /* Its deviation before the onset. */
  float size;   /* Its news at the onset. */

  /* Sums over the rows in which it was off: */
  double count, values, changes, loads;
} PlumbLead;

/* Plain memory. */
typedef struct
{
  guint number;
  double start_seconds, end_seconds, opened_seconds;
  guint n_rows, n_quiet_rows, n_rows_without_news;
  gboolean lacks_data;
  double peak_excess;
  PlumbLead lead;
} PlumbCourse;

/* An incident while the tracker still follows it. It gathers evidence for as long as there is news,
 * and then only watches whether what broke has mended. */
typedef struct
{
  PlumbCourse course;
  PlumbEvidence *evidence; /* NULL once it has been weighed for good. */
  PlumbDiagnosis diagnosis;
  GArray *breaks;  /* PlumbBreak */
  GArray *befores; /* float: for each break, its check's deviation before the onset. */
} PlumbEpisode;

/* Begins at the scorer's latest row, which is dated @start_seconds for what it has waited. @before
 * is as for plumb_evidence_new(). */
PlumbEpisode *plumb_episode_new (const PlumbScorer *scorer,
                                 const float *before,
                                 double start_seconds);
void plumb_episode_free (PlumbEpisode *self);

/* Takes the scorer's next row. */
void plumb_episode_step (PlumbEpisode *self, const PlumbScorer *scorer);

/* Takes @later, which has just begun, for more of the same fault. */
void plumb_episode_absorb (PlumbEpisode *self, const PlumbEpisode *later);

/* Whether @metric is one of the likeliest suspects. */
gboolean plumb_episode_is_about (const PlumbEpisode *self, guint metric);

/* As it stands, with up to @max_suspects. */
PlumbIncident *plumb_episode_make_incident (PlumbEpisode *self, guint max_suspects);

#define PLUMB_EPISODE_TYPE "(aym" PLUMB_EVIDENCE_TYPE "(uda(ayayay))ayay)"
GVariant *plumb_episode_save (const PlumbEpisode *self);
PlumbEpisode *plumb_episode_restore (const PlumbWatch *watch, GVariant *saved);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbEpisode, plumb_episode_free)
