/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/text/plumb-abridger.h"
#include "project/notes/plumb-notes.h"

/* The two lines of a name in a list or a graph. */
typedef enum
{
  PLUMB_NAME_MEASURE, /* What is measured, or the user's title. */
  PLUMB_NAME_OWNER,   /* Whom it is of. Empty if the first line says all. */
  PLUMB_N_NAME_PARTS,
} PlumbNamePart;

/* The names of a table's metrics, for places with little room. Immutable. */
typedef struct
{
  GStrv short_names; /* On one line, as plumb_name_metrics() gives them. */

  /*< private >*/
  const char **parts[PLUMB_N_NAME_PARTS];
  PlumbAbridger *abridgers[PLUMB_N_NAME_PARTS];
} PlumbRowNames;

/* The arguments are those of plumb_name_metrics(). */
PlumbRowNames *plumb_row_names_new (const PlumbTable *table,
                                    guint n_measured,
                                    const PlumbNotes *notes);

/* Every name in full, on one line. That is far quicker to make. */
PlumbRowNames *plumb_row_names_new_whole (const PlumbTable *table, const PlumbNotes *notes);

PlumbRowNames *plumb_row_names_ref (PlumbRowNames *self);
void plumb_row_names_unref (PlumbRowNames *self);

const char *plumb_row_names_get (const PlumbRowNames *self, guint metric, PlumbNamePart part);

/* The same, less the words that it can do without if it does not fit. Titles stay whole. */
char *plumb_row_names_fit (const PlumbRowNames *self,
                           guint metric,
                           PlumbNamePart part,
                           PlumbFitsFunc fits,
                           gpointer data);
char *plumb_row_names_fit_chars (const PlumbRowNames *self,
                                 guint metric,
                                 PlumbNamePart part,
                                 guint max_chars);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbRowNames, plumb_row_names_unref)
