/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-number.h"
#include "options/plumb-option-set.h"
#include "metrics/import/reading/plumb-import-option-types.h"

/* The positions in plumb_import_option_set. What is most often wrong about a file comes first. */
typedef enum
{
  PLUMB_IMPORT_OPTION_INCLUDE,
  PLUMB_IMPORT_OPTION_EXCLUDE,
  PLUMB_IMPORT_OPTION_UNIT,
  PLUMB_IMPORT_OPTION_ZONE,
  PLUMB_IMPORT_OPTION_DATE_ORDER,
  PLUMB_IMPORT_OPTION_EPOCH,
  PLUMB_IMPORT_OPTION_TIME_COLUMN,
  PLUMB_IMPORT_OPTION_LABELS,
  PLUMB_IMPORT_OPTION_REPEATS,
  PLUMB_IMPORT_OPTION_DECIMAL,
  PLUMB_IMPORT_OPTION_SEPARATOR,
  PLUMB_IMPORT_OPTION_ENCODING,
  PLUMB_N_IMPORT_OPTIONS,
} PlumbImportOption;

/* What becomes of a metric's different values at one time. */
typedef enum
{
  PLUMB_REPEATS_UNKNOWN, /* The last is kept where there are few; many are an error. */
  PLUMB_REPEATS_SPREAD,  /* They are spread evenly up to the next time. */
  PLUMB_REPEATS_MEAN,
  PLUMB_REPEATS_LAST,
} PlumbRepeats;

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

  GStrv included;       /* Patterns with * and ?; if there are any, a metric must match one. */
  GStrv excluded;       /* Patterns that no metric may match. */
  GHashTable *left_out; /* Exact names. */
  GHashTable *units;    /* Metric name to the unit that its values are in; empty for none. */

  gsize preview_bytes;  /* A wide table is read only about this far. */
  gboolean is_followed; /* The text is a file's header, and some of its later lines. */

  GArray *file_choices;
} PlumbImportOptions;

extern const PlumbOptionSet plumb_import_option_set;

static inline const PlumbOption *
plumb_import_option_get (PlumbImportOption index)
{
  return &plumb_import_option_set.options[index];
}

/* Whether @bits, which has one for each PlumbImportOption, has that of @option. */
static inline gboolean
plumb_import_option_is_among (const PlumbOption *option, guint bits)
{
  return (bits & 1U << (option - plumb_import_option_set.options)) != 0;
}

/* The first option that @error carries, if a dialog can ask for it. Both may be NULL. */
const PlumbOption *plumb_import_option_find_question (const GError *error);

/* A copy of @original to edit, or the defaults if it is NULL. */
PlumbImportOptions *plumb_import_options_new (const PlumbImportOptions *original);

/* The same, with the choices made for the file at @path. */
PlumbImportOptions *plumb_import_options_new_for_file (const PlumbImportOptions *original,
                                                       const char *path);
void plumb_import_options_free (PlumbImportOptions *self);

/* Sets an option for the file at @path or, if that is NULL, for all. A @value that is NULL, empty
 * or "auto" leaves it to be found out. */
gboolean plumb_import_options_set (PlumbImportOptions *self,
                                   const char *path,
                                   const PlumbOption *option,
                                   const char *value,
                                   GError **error);

gboolean plumb_import_options_wants (const PlumbImportOptions *self, const char *metric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbImportOptions, plumb_import_options_free)
