/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"

/* Walks JSON in place, for documents that are mostly samples: a json-glib tree of them takes
 * dozens of times the text's memory. Once the text is not what a call expects, every later call
 * yields an empty value, so read all and then check once. */
typedef struct _PlumbJsonCursor PlumbJsonCursor;

typedef enum
{
  PLUMB_JSON_END, /* Of the text, or after a failure. */
  PLUMB_JSON_OBJECT,
  PLUMB_JSON_ARRAY,
  PLUMB_JSON_STRING,
  PLUMB_JSON_NUMBER,
  PLUMB_JSON_WORD, /* True, false or null. */
} PlumbJsonType;

typedef struct
{
  const char *at;
  guint depth;
  gboolean needs_comma;
} PlumbJsonMark;

/* Whether @text starts as an object and names @key near its start. */
gboolean plumb_json_mentions (const char *text, gsize length, const char *key);

/* @text, which may hold several documents one after another, and @monitor must outlive the cursor.
 * Being cancelled is a failure like any other. */
PlumbJsonCursor *plumb_json_cursor_new (const char *text,
                                        gsize length,
                                        const PlumbMonitor *monitor);
void plumb_json_cursor_free (PlumbJsonCursor *self);

/* The type of the value that comes next. */
PlumbJsonType plumb_json_cursor_peek (PlumbJsonCursor *self);

/* After entering, step to each member or element and read or skip it, until there is no more.
 * A key is valid until the next one is read. */
void plumb_json_cursor_enter (PlumbJsonCursor *self, PlumbJsonType type);
const char *plumb_json_cursor_next_member (PlumbJsonCursor *self);
gboolean plumb_json_cursor_next_element (PlumbJsonCursor *self);

/* Enters the object that comes next and steps to the first member that has one of the
 * NULL-terminated @keys. Members come in any order, so this is for looking ahead. Go back to @mark
 * afterwards, whether or not there was such a member. */
gboolean plumb_json_cursor_seek (PlumbJsonCursor *self,
                                 const char *const *keys,
                                 PlumbJsonMark *mark);
void plumb_json_cursor_go_back (PlumbJsonCursor *self, const PlumbJsonMark *mark);

/* The text of the next object's member @key, without moving; NULL if there is none. */
char *plumb_json_cursor_look_up (PlumbJsonCursor *self, const char *key);

/* A string, or the spelling of a number or word. Valid until the next string is read. */
const char *plumb_json_cursor_read_string (PlumbJsonCursor *self);

/* A number, bare or in quotes. Null, NaN and the infinities are NaN. */
double plumb_json_cursor_read_number (PlumbJsonCursor *self);

void plumb_json_cursor_skip (PlumbJsonCursor *self);

/* Declares that what was just read is wrong. */
void plumb_json_cursor_fail (PlumbJsonCursor *self);

/* Whether the failure is that the text ends in the middle of a document. */
gboolean plumb_json_cursor_is_cut (const PlumbJsonCursor *self);

/* Fails, naming the line and column, if any call has. */
gboolean plumb_json_cursor_check (const PlumbJsonCursor *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbJsonCursor, plumb_json_cursor_free)
