/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

typedef enum
{
  PLUMB_KIND_UNKNOWN, /* To be judged by name and shape. */
  PLUMB_KIND_GAUGE,
  PLUMB_KIND_COUNTER,
} PlumbKind;

/* One metric as its source gave it. */
typedef struct
{
  char *name;     /* Unique among the samples, and the metric's stable id. */
  char *unit;     /* NULL where the source names none. */
  PlumbKind kind; /* What the source says. */
  GBytes *times;  /* Doubles: Unix seconds, strictly rising. Series may share one. */
  GBytes *values; /* Doubles, one for each time: finite, or NaN for a gap. */
} PlumbSeries;

/* Raw metrics, as readers produce and projects store them. Immutable once handed on. */
typedef struct
{
  GArray *series;     /* PlumbSeries */
  GPtrArray *sources; /* The names of the files or servers read. */
  GPtrArray *notes;   /* Sentences that tell the user what reading assumed or left out. */
  gboolean has_clock; /* Without one, the times are row numbers. */

  /* The identifier of the time zone that the system keeps its hours in, or NULL for UTC. It is an
   * interned string. */
  const char *zone;

  /* The key of an option that a note says may be wrong, or NULL. It is static, and not stored. */
  const char *doubted_option;
} PlumbSamples;

extern const char *const plumb_kind_names[];

PlumbSamples *plumb_samples_new (gboolean has_clock);
PlumbSamples *plumb_samples_ref (PlumbSamples *self);
void plumb_samples_unref (PlumbSamples *self);

/* Copies the strings and takes new references to the arrays. */
void plumb_samples_add (PlumbSamples *self,
                        const char *name,
                        const char *unit,
                        PlumbKind kind,
                        GBytes *times,
                        GBytes *values);
void plumb_samples_add_note (PlumbSamples *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Finds the first sample that is no gap, and the one after the last. FALSE if all are gaps. */
gboolean plumb_series_find_lifetime (const PlumbSeries *self, gsize *first, gsize *end);

static inline const PlumbSeries *
plumb_samples_get (const PlumbSamples *self, guint index)
{
  return &g_array_index (self->series, PlumbSeries, index);
}

static inline gsize
plumb_series_get_length (const PlumbSeries *self)
{
  return g_bytes_get_size (self->times) / sizeof (double);
}

static inline const double *
plumb_series_get_times (const PlumbSeries *self)
{
  return g_bytes_get_data (self->times, NULL);
}

static inline const double *
plumb_series_get_values (const PlumbSeries *self)
{
  return g_bytes_get_data (self->values, NULL);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbSamples, plumb_samples_unref)
