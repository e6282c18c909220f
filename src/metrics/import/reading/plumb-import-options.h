/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-number.h"
#include "io/plumb-time.h"

/* What a user can settle about reading. Each is a command-line option and a row in the dialog. */
typedef enum
{
  PLUMB_CHOICE_NONE,
  PLUMB_CHOICE_ENCODING,
  PLUMB_CHOICE_SEPARATOR,
  PLUMB_CHOICE_DECIMAL,
  PLUMB_CHOICE_ZONE,
  PLUMB_CHOICE_DATE_ORDER,
  PLUMB_CHOICE_EPOCH,
  PLUMB_CHOICE_TIME_COLUMN,
  PLUMB_CHOICE_LABELS,
  PLUMB_CHOICE_REPEATS,
  PLUMB_N_CHOICES,
} PlumbChoice;

/* What becomes of a metric's different values at one time. */
typedef enum
{
  PLUMB_REPEATS_UNKNOWN, /* The last is kept where there are few; many are an error. */
  PLUMB_REPEATS_SPREAD,  /* They are spread evenly up to the next time. */
  PLUMB_REPEATS_MEAN,
  PLUMB_REPEATS_LAST,
} PlumbRepeats;

/* As the time column or the labels: the table has none. */
#define PLUMB_NO_COLUMN "none"

/* A member that is zero or NULL is found out from the file. */
typedef struct
{
  char *encoding;
  char separator;
  PlumbDecimalMark decimal_mark;
  PlumbTimeFormat time; /* Its zone is owned here. */
  char *time_column;
  GStrv labels; /* The columns that tell a long table's series apart; empty for a wide table. */
  PlumbRepeats repeats;

  GPtrArray *included;  /* Patterns with * and ?; if there are any, a metric must match one. */
  GPtrArray *excluded;  /* Patterns that no metric may match. */
  GHashTable *left_out; /* Exact names. */
  GHashTable *units;    /* Metric name to the unit that its values are in; empty for none. */

  gsize preview_bytes; /* A wide table is read only about this far. */

  GArray *file_choices;
} PlumbImportOptions;

extern const char *const plumb_choice_names[];
extern const char *const plumb_separator_names[];
extern const char *const plumb_repeats_names[];

/* A copy of @original to edit, or the defaults if it is NULL. */
PlumbImportOptions *plumb_import_options_new (const PlumbImportOptions *original);

/* The same, with the choices made for the file at @path. */
PlumbImportOptions *plumb_import_options_new_for_file (const PlumbImportOptions *original,
                                                       const char *path);
void plumb_import_options_free (PlumbImportOptions *self);

/* Takes @value as the command line spells it, for the file at @path or, if that is NULL, for all.
 */
gboolean plumb_import_options_set (PlumbImportOptions *self,
                                   const char *path,
                                   PlumbChoice choice,
                                   const char *value,
                                   GError **error);

/* A choice as the command line spells it; NULL where it is open. */
char *plumb_import_options_get (const PlumbImportOptions *self, PlumbChoice choice);

gboolean plumb_import_options_wants (const PlumbImportOptions *self, const char *metric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbImportOptions, plumb_import_options_free)
