/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-samples.h"
#include "metrics/services/plumb-identity.h"

/* A service as it was when it was learnt. */
typedef struct
{
  gboolean has_turnover;
  gboolean is_replaceable;
  guint name_length; /* Of a replica; 0 if it ran as one. */
} PlumbKnownService;

/* A series, and the service that its name puts it in. */
typedef struct
{
  PlumbIdentity identity;
  char *service;                      /* NULL if the name says nothing. */
  gboolean is_ruled;                  /* The user has put it there. */
  double first_seconds, last_seconds; /* Of its values. Infinite, and in reverse, without any. */
} PlumbAssignment;

/* A PlumbAssignment for each series. @rules holds PlumbServiceRule. @known leads from names to
 * PlumbKnownService, and may be NULL. */
GArray *plumb_assignments_new (const PlumbSamples *samples, const GArray *rules, GHashTable *known);
