/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

typedef enum
{
  PLUMB_TONE_PLAIN,
  PLUMB_TONE_GOOD,
  PLUMB_TONE_WARNING,
  PLUMB_TONE_DANGER,
} PlumbTone;

/* A utilisation bar. All are shares of the capacity, and may exceed 1. */
typedef struct
{
  double expected; /* NaN for no bar. */
  double cautious;
  double target;
  PlumbTone tone;
} PlumbGauge;

typedef struct
{
  char *text;
  char *detail; /* A second, quieter line. May be NULL. */
  PlumbTone tone;
  gboolean has_gauge;
  PlumbGauge gauge;
} PlumbCell;

/* A table of plain text, for the terminal, a report or a dialog to lay out. Its first row holds
 * the headings, and its first column names. */
typedef struct
{
  guint n_columns;
  GArray *cells;   /* PlumbCell, row by row. */
  guint n_omitted; /* The rows for which there was no room. */
} PlumbListing;

PlumbListing *plumb_listing_new (guint n_columns);
void plumb_listing_free (PlumbListing *self);

/* Takes both strings. A NULL @text is empty. The result is valid until the next cell is added. */
PlumbCell *plumb_listing_take (PlumbListing *self, char *text, char *detail);
PlumbCell *plumb_listing_add (PlumbListing *self, const char *text);

/* In aligned columns, with the names last, where their length does no harm, and details on a second
 * line. */
char *plumb_listing_to_text (const PlumbListing *self);

static inline guint
plumb_listing_get_n_rows (const PlumbListing *self)
{
  return self->cells->len / self->n_columns;
}

static inline const PlumbCell *
plumb_listing_get (const PlumbListing *self, guint row, guint column)
{
  return &g_array_index (self->cells, PlumbCell, row * self->n_columns + column);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbListing, plumb_listing_free)
