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

/* What people see of one value. It owns its strings, which are plain text. */
typedef struct
{
  char *text;
  char *detail; /* A second, quieter line. May be NULL. */
  PlumbTone tone;
  gboolean has_gauge;
  PlumbGauge gauge;
  char *full_text; /* For tooltips and screen readers, if the lines leave words out. May be NULL. */
} PlumbCell;

/* Numbers and times are sorted and exported by their exact value, and text as it is shown. */
typedef enum
{
  PLUMB_COLUMN_TEXT,
  PLUMB_COLUMN_NUMBER, /* Aligned to the right, and not searched. */
  PLUMB_COLUMN_TIME,   /* In Unix seconds. */
} PlumbColumnType;

typedef struct
{
  guint id;            /* Tells the source which column is meant. */
  const char *heading; /* Translated. NULL if people do not see the column. */
  const char *key;     /* Its name in CSV. NULL if it is not exported. */
  PlumbColumnType type;
  int width_chars;      /* The room to set aside for it. Zero leaves that to the content. */
  gboolean has_details; /* Whether a column view keeps a second line in each row. */
  int least_chars;      /* The room that it keeps where a column view is narrow. May be zero. */
} PlumbColumn;

/* Computes cells from a listing's data, on any thread. A row is a number that means something in
 * that data, such as the index of a metric. It stays the same when the rows are sorted. */
typedef struct
{
  PlumbCell (*get_cell) (gconstpointer data, guint row, guint id); /* A NULL text is empty. */

  /* Only asked for columns of numbers or times. NaN is an unknown value. */
  double (*get_number) (gconstpointer data, guint row, guint id);

  GDestroyNotify free_data; /* May be NULL. */
} PlumbListingSource;

/* Rows and columns for people: the model behind text, CSV, reports and column views. It stores no
 * cells, so a row costs four bytes until it is shown. Immutable. */
typedef struct _PlumbListing PlumbListing;

struct _PlumbListing
{
  GArray *columns;     /* PlumbColumn: those with a heading. The first one names the row. */
  GArray *csv_columns; /* PlumbColumn: those with a key. */
  GArray *rows;        /* guint, in the order in which they are listed. */
  guint n_omitted;     /* How many rows plumb_listing_head() has cut off. */

  /*< private >*/
  const PlumbListingSource *source;
  gpointer data;
  PlumbListing *owner; /* The listing that frees the data, if that is another one. */
};

/* The rows 0 to @n_rows - 1. */
GArray *plumb_rows_new (guint n_rows);
void plumb_rows_add (GArray *rows, guint row);

/* Takes over @data and @rows. It copies @columns, but not their strings. */
PlumbListing *plumb_listing_new (const PlumbListingSource *source,
                                 gpointer data,
                                 const PlumbColumn *columns,
                                 guint n_columns,
                                 GArray *rows);
PlumbListing *plumb_listing_ref (const PlumbListing *self);
void plumb_listing_unref (PlumbListing *self);

/* A listing of the same data with other @rows, which it takes over. */
PlumbListing *plumb_listing_select (const PlumbListing *self, GArray *rows);

/* A listing of at most the first @max_rows rows. */
PlumbListing *plumb_listing_head (const PlumbListing *self, guint max_rows);

/* Whether one was selected from the other, or both from a third, so that a row means the same. */
gboolean plumb_listing_shares_data (const PlumbListing *self, const PlumbListing *other);

/* A listing whose headings are empty is shown without a row for them. */
gboolean plumb_listing_has_headings (const PlumbListing *self);

/* The cell's text is never NULL. Free it with plumb_cell_clear(). */
PlumbCell plumb_listing_get_cell (const PlumbListing *self, guint row, const PlumbColumn *column);
double plumb_listing_get_number (const PlumbListing *self, guint row, const PlumbColumn *column);

/* Every PlumbCell that people see, line by line, starting with the headings if there are any. This
 * is for layouts that must measure all cells before they place the first. */
GArray *plumb_listing_dup_cells (const PlumbListing *self);

void plumb_cell_clear (PlumbCell *self);

static inline guint
plumb_listing_get_row (const PlumbListing *self, guint position)
{
  return g_array_index (self->rows, guint, position);
}

static inline const PlumbColumn *
plumb_listing_get_column (const PlumbListing *self, guint index)
{
  return &g_array_index (self->columns, PlumbColumn, index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbCell, plumb_cell_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbListing, plumb_listing_unref)
