/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

typedef enum
{
  PLUMB_SYMPTOM_RELATION, /* It no longer agrees with other metrics. */
  PLUMB_SYMPTOM_LEVEL,    /* It left its usual level. */
  PLUMB_SYMPTOM_JUMP,     /* It drifts, but not this fast. */
  PLUMB_SYMPTOM_CONSTANT, /* It had never moved. */
  PLUMB_SYMPTOM_VANISHED,
  PLUMB_SYMPTOM_SIBLINGS, /* It is unlike the other replicas. */
} PlumbSymptom;

typedef struct
{
  guint metric;
  double score;
  PlumbSymptom symptom;
  gboolean is_high; /* Whether it is above what was expected. */
  guint check;      /* The one that speaks against it most. */
  guint n_relations, n_broken;

  /* For a replica that parted from its siblings, @metric is their total, since the baseline may
   * never have seen the replica. These name its series and itself. Otherwise they are NULL. */
  char *series;
  char *replica;
} PlumbSuspect;

typedef enum
{
  PLUMB_SEVERITY_NOTICE,   /* Metrics moved, but broke no invariant and harmed no user. */
  PLUMB_SEVERITY_WARNING,  /* An invariant broke, a replica strayed, or a series vanished. */
  PLUMB_SEVERITY_CRITICAL, /* Latency or errors are among what moved most. */
} PlumbSeverity;

extern const char *const plumb_symptom_names[];
extern const char *const plumb_severity_names[];

/* An empty array of PlumbSuspect, which owns their names. */
GArray *plumb_suspects_new (void);
