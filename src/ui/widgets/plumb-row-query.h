/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* Each function is given the source's data and a row's number, on any thread. */
typedef struct
{
  const char *title; /* Marked for translation. */
  char *(*dup_text) (gconstpointer data, guint row);
  char *(*dup_detail) (gconstpointer data, guint row); /* A second line. May be NULL. */

  /* A column with a number is narrow, set to the right and sorted by it. */
  double (*get_number) (gconstpointer data, guint row);

  int width_chars; /* Zero to share the room that is left. */
} PlumbColumn;

/* How to read rows from an immutable g_atomic_rc_box. */
typedef struct
{
  const PlumbColumn *columns; /* They end with an empty one. */
  GDestroyNotify unref;

  /* The rows, which are guint, in full and under a header. If NULL, the columns are written, with
   * their exact numbers. */
  char *(*dup_csv) (gconstpointer data, const GArray *rows);
} PlumbRowSource;

/* Which rows a table shows, and in what order. A copy can go to a worker. */
typedef struct
{
  const PlumbRowSource *source;
  gpointer data;
  GArray *rows;                /* guint. Never changed. */
  GStrv words;                 /* From plumb_search_words_new(). */
  const PlumbColumn *order_by; /* NULL keeps the order of @rows. */
  gboolean is_descending;
} PlumbRowQuery;

PlumbRowQuery *plumb_row_query_copy (const PlumbRowQuery *self);
void plumb_row_query_free (PlumbRowQuery *self);

/* The rows whose texts hold all the words, sorted. Once cancelled, it returns only some. */
GArray *plumb_row_query_run (const PlumbRowQuery *self, GCancellable *cancellable);

char *plumb_row_query_dup_csv (const PlumbRowQuery *self, const GArray *rows);
