/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-relation.h"
#include "project/plumb-part.h"

typedef struct
{
  char *text;
  double from_seconds;
  double to_seconds;
} PlumbAnnotation;

/* What the user has written about the metrics. No result depends on it. */
typedef struct
{
  GArray *annotations; /* PlumbAnnotation */
  GHashTable *titles;  /* From a metric's name to what the user calls it. */
} PlumbNotes;

extern const PlumbPart plumb_part_notes; /* PlumbNotes */

/* A copy of @original to edit, or empty notes if it is NULL. */
PlumbNotes *plumb_notes_new (const PlumbNotes *original);
void plumb_notes_unref (PlumbNotes *self);

void plumb_notes_annotate (PlumbNotes *self,
                           const char *text,
                           double from_seconds,
                           double to_seconds);

/* An empty @title takes the user's away. */
void plumb_notes_set_title (PlumbNotes *self, const char *metric, const char *title);

/* NULL where the user gave none. @self may be NULL. */
const char *plumb_notes_get_title (const PlumbNotes *self, const char *metric);

/* What people read for @metric: its title, or else its name. @self may be NULL. */
const char *plumb_notes_get_name (const PlumbNotes *self, const char *metric);

/* The formula for people to read, in those names. @self may be NULL. */
char *plumb_notes_format_relation (const PlumbNotes *self,
                                   const PlumbRelation *relation,
                                   const PlumbTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbNotes, plumb_notes_unref)
