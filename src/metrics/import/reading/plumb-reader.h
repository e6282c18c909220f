/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "io/plumb-input.h"
#include "io/plumb-time-survey.h"
#include "metrics/import/reading/plumb-import-options.h"
#include "metrics/series/plumb-samples.h"

#define PLUMB_MAX_METRICS 1000000

/* One file being read, and afterwards what was understood of it. */
typedef struct
{
  const PlumbInput *input; /* Only while it is read, as are the next three. */
  const char *text;        /* No NUL ends it. */
  gsize length;
  const PlumbMonitor *monitor;

  PlumbImportOptions *options; /* The user's, and then also what the file has settled. */
  PlumbSamples *samples;       /* For series and notes. It has a clock unless the reader says no. */

  const char *format;          /* Translated. */
  char *encoding;              /* NULL for a binary format. */
  GStrv columns;               /* A table's headings. */
  guint relevant;              /* A bit for each PlumbImportOption that bears on this file. */
  const PlumbOption *question; /* After a failure, what to ask the user for, or NULL. */
  GTimeZone *named_zone;       /* What the file says of its times that name none, or NULL. */
  gboolean is_transposed;
  gboolean has_split_pairs;
  gboolean is_truncated; /* By the options' preview_bytes. */
} PlumbReading;

/* One format. Neither its errors nor its notes name the file: the caller adds that. The caller also
 * drops the metrics that the options do not want, makes names unique and refuses an empty result.
 */
typedef struct
{
  const char *name;   /* Marked for translation. */
  gboolean is_binary; /* It is asked before the others, and sees the bytes undecoded. */
  gboolean (*recognise) (const char *text, gsize length);
  gboolean (*read) (PlumbReading *reading, GError **error);
  gboolean
      needs_whole_file; /* A sample spans many lines, so a few of them would give a wrong one. */
} PlumbReader;

/* How often something odd was met, for one note about all of it. */
typedef struct
{
  gsize count;
  gsize first_line;
} PlumbOccurrences;

static inline void
plumb_occurrences_add (PlumbOccurrences *self, gsize line)
{
  if (self->count++ == 0)
    self->first_line = line;
}

/* @options may be NULL. */
PlumbReading *plumb_reading_new (const PlumbImportOptions *options, const char *path);
void plumb_reading_free (PlumbReading *self);

/* Fails with PLUMB_ERROR_AMBIGUOUS, which carries the option @question. */
gboolean plumb_reading_ask (PlumbReading *self,
                            PlumbImportOption question,
                            GError **error,
                            const char *format,
                            ...) G_GNUC_PRINTF (4, 5);

/* Settles options->time from a survey of the file's times, with the notes and questions that go
 * with that. @convention is the format's own order, if it has one. */
gboolean plumb_reading_decide_times (PlumbReading *self,
                                     const PlumbTimeSurvey *survey,
                                     PlumbDateOrder convention,
                                     GError **error);

/* The same for options->decimal_mark. */
gboolean plumb_reading_decide_numbers (PlumbReading *self,
                                       const PlumbNumberSurvey *survey,
                                       PlumbDecimalMark convention,
                                       GError **error);

/* Records @zone as the one that the system keeps its hours in. */
void plumb_reading_keep_zone (PlumbReading *self, GTimeZone *zone);

/* Says that the file's times are in the zone @name, if that is one; it may be NULL. An abbreviation
 * stands for a place in all seasons, since sadf and most people write CET in summer too. It yields
 * to the user's zone if that has the same offset for part of the year. */
void plumb_reading_name_zone (PlumbReading *self, const char *name);

/* The zone for times that name none: the file's, the user's choice, or this computer's. Asking
 * tells the user which it is. plumb_reading_decide_times() asks where it has to. */
GTimeZone *plumb_reading_assume_zone (PlumbReading *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbReading, plumb_reading_free)
