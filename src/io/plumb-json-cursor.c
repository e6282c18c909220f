/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This parser is hand-written because the same cursor over YAJL 2.1 was measurably slower: "learn"
 * on 100 MB of Prometheus answers took 52% longer, on fetched samples 24%, on sadf 10% and on
 * CloudWatch 7%. YAJL cannot go back, so looking ahead had to keep its tokens, which took 36% more
 * memory on CloudWatch. It also refuses a whole file for one bare NaN, which Python writes. */

#include "config.h"

#include "io/plumb-json-cursor.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-json-reader.h"
#include "io/plumb-number.h"

#define HEAD_BYTES 4096
#define STEP_BYTES (1 << 20)

struct _PlumbJsonCursor
{
  const char *start, *at, *end;
  const char *failure;
  const PlumbMonitor *monitor;
  const char *reported; /* How far the monitor has been told of. */
  guint depth;
  gboolean needs_comma;
  GString *key;
  GString *string;
};

/* The next character that is not a blank; a NUL at the end. */
static inline char
look (PlumbJsonCursor *self)
{
  while (self->at < self->end && g_ascii_isspace (*self->at))
    self->at++;

  return self->at < self->end ? *self->at : '\0';
}

static inline gboolean
expect (PlumbJsonCursor *self, char character)
{
  if (look (self) != character)
    {
      plumb_json_cursor_fail (self);
      return FALSE;
    }

  self->at++;

  return TRUE;
}

static void
report (PlumbJsonCursor *self)
{
  self->reported = self->at;
  if (!plumb_monitor_step (self->monitor, _ ("Reading"),
                           (double) (self->at - self->start) / (double) (self->end - self->start),
                           NULL))
    plumb_json_cursor_fail (self);
}

static inline gboolean
step (PlumbJsonCursor *self, char closer)
{
  if (G_UNLIKELY (self->at - self->reported > STEP_BYTES))
    report (self);
  if (look (self) == closer)
    {
      self->at++;
      self->depth--;
      self->needs_comma = TRUE;
      return FALSE;
    }

  return self->needs_comma ? expect (self, ',') : self->failure == NULL;
}

/* Passes a string, and returns where the text between its quotes starts. */
static const char *
pass_string (PlumbJsonCursor *self, gsize *length)
{
  const char *first;

  *length = 0;
  if (!expect (self, '"'))
    return "";

  first = self->at;
  while (self->at < self->end && *self->at != '"')
    self->at += *self->at == '\\' && self->at + 1 < self->end ? 2 : 1;

  if (expect (self, '"'))
    *length = self->at - 1 - first;
  self->needs_comma = TRUE;

  return first;
}

static const char *
pass_bare_value (PlumbJsonCursor *self, gsize *length)
{
  const char *first = self->at;

  while (
      self->at < self->end
      && (g_ascii_isalnum (*self->at) || *self->at == '.' || *self->at == '-' || *self->at == '+'))
    self->at++;

  *length = self->at - first;
  self->needs_comma = TRUE;
  if (*length == 0 || self->at == self->end)
    plumb_json_cursor_fail (self);

  return first;
}

static inline const char *
pass_scalar (PlumbJsonCursor *self, gsize *length)
{
  return look (self) == '"' ? pass_string (self, length) : pass_bare_value (self, length);
}

static const char *
read_string_into (PlumbJsonCursor *self, GString *buffer)
{
  gsize length;
  const char *text = pass_scalar (self, &length);

  g_string_append_len (g_string_truncate (buffer, 0), text, length);
  if (memchr (text, '\\', length) != NULL)
    {
      g_autofree char *quoted = g_strconcat ("\"", buffer->str, "\"", NULL);
      g_autoptr (JsonNode) node = json_from_string (quoted, NULL);

      if (node != NULL)
        g_string_assign (buffer, json_node_get_string (node));
      else
        plumb_json_cursor_fail (self);
    }

  if (!g_utf8_validate_len (buffer->str, buffer->len, NULL))
    {
      plumb_json_cursor_fail (self);
      g_string_truncate (buffer, 0);
    }

  return buffer->str;
}

gboolean
plumb_json_mentions (const char *text, gsize length, const char *key)
{
  PlumbJsonCursor cursor = { .at = text, .end = text + length };
  g_autofree char *quoted = g_strconcat ("\"", key, "\"", NULL);

  return look (&cursor) == '{'
         && memmem (text, MIN (length, HEAD_BYTES), quoted, strlen (quoted)) != NULL;
}

PlumbJsonCursor *
plumb_json_cursor_new (const char *text, gsize length, const PlumbMonitor *monitor)
{
  PlumbJsonCursor *self = g_new0 (PlumbJsonCursor, 1);

  self->monitor = monitor;
  self->start = self->at = self->reported = text != NULL ? text : "";
  self->end = self->start + length;
  self->key = g_string_new (NULL);
  self->string = g_string_new (NULL);

  return self;
}

void
plumb_json_cursor_free (PlumbJsonCursor *self)
{
  g_string_free (self->key, TRUE);
  g_string_free (self->string, TRUE);
  g_free (self);
}

PlumbJsonType
plumb_json_cursor_peek (PlumbJsonCursor *self)
{
  switch (look (self))
    {
    case '{':
      return PLUMB_JSON_OBJECT;
    case '[':
      return PLUMB_JSON_ARRAY;
    case '"':
      return PLUMB_JSON_STRING;
    case 't':
    case 'f':
    case 'n':
      return PLUMB_JSON_WORD;
    default:
      return self->at < self->end ? PLUMB_JSON_NUMBER : PLUMB_JSON_END;
    }
}

void
plumb_json_cursor_enter (PlumbJsonCursor *self, PlumbJsonType type)
{
  if (expect (self, type == PLUMB_JSON_OBJECT ? '{' : '[') && ++self->depth > PLUMB_JSON_MAX_DEPTH)
    plumb_json_cursor_fail (self);

  self->needs_comma = FALSE;
}

const char *
plumb_json_cursor_next_member (PlumbJsonCursor *self)
{
  if (!step (self, '}'))
    return NULL;

  read_string_into (self, self->key);

  return expect (self, ':') ? self->key->str : NULL;
}

gboolean
plumb_json_cursor_next_element (PlumbJsonCursor *self)
{
  return step (self, ']');
}

gboolean
plumb_json_cursor_seek (PlumbJsonCursor *self, const char *const *keys, PlumbJsonMark *mark)
{
  const char *key;

  *mark = (PlumbJsonMark){ self->at, self->depth, self->needs_comma };
  plumb_json_cursor_enter (self, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (self)) != NULL && !g_strv_contains (keys, key))
    plumb_json_cursor_skip (self);

  return key != NULL;
}

void
plumb_json_cursor_go_back (PlumbJsonCursor *self, const PlumbJsonMark *mark)
{
  if (self->failure != NULL)
    return;

  self->at = mark->at;
  self->depth = mark->depth;
  self->needs_comma = mark->needs_comma;
}

char *
plumb_json_cursor_look_up (PlumbJsonCursor *self, const char *key)
{
  const char *keys[] = { key, NULL };
  PlumbJsonMark mark;
  char *text = NULL;

  if (plumb_json_cursor_seek (self, keys, &mark)
      && plumb_json_cursor_peek (self) != PLUMB_JSON_WORD)
    text = g_strdup (plumb_json_cursor_read_string (self));
  plumb_json_cursor_go_back (self, &mark);

  return text;
}

const char *
plumb_json_cursor_read_string (PlumbJsonCursor *self)
{
  return read_string_into (self, self->string);
}

double
plumb_json_cursor_read_number (PlumbJsonCursor *self)
{
  gsize length;
  const char *text = pass_scalar (self, &length);
  const char *unit = NULL;
  double value;

  if (plumb_number_parse (text, length, PLUMB_DECIMAL_POINT, &value, &unit) == PLUMB_CELL_TEXT
      || unit != NULL)
    plumb_json_cursor_fail (self);

  return self->failure == NULL ? value : NAN;
}

/* The limit on depth bounds the recursion. */
void
plumb_json_cursor_skip (PlumbJsonCursor *self) /* NOLINT(misc-no-recursion) */
{
  PlumbJsonType type = plumb_json_cursor_peek (self);
  gsize length;

  if (type == PLUMB_JSON_OBJECT || type == PLUMB_JSON_ARRAY)
    {
      plumb_json_cursor_enter (self, type);
      while (type == PLUMB_JSON_OBJECT ? plumb_json_cursor_next_member (self) != NULL
                                       : plumb_json_cursor_next_element (self))
        plumb_json_cursor_skip (self);
    }
  else
    pass_scalar (self, &length);
}

void
plumb_json_cursor_fail (PlumbJsonCursor *self)
{
  if (self->failure == NULL)
    self->failure = self->at;

  self->at = self->end;
}

gboolean
plumb_json_cursor_is_cut (const PlumbJsonCursor *self)
{
  return self->failure == self->end && self->depth > 0;
}

gboolean
plumb_json_cursor_check (const PlumbJsonCursor *self, GError **error)
{
  const char *line_start = self->start;
  guint line = 1;

  if (!plumb_monitor_check (self->monitor, error))
    return FALSE;
  if (self->failure == NULL)
    return TRUE;

  for (const char *c = self->start; c < self->failure; c++)
    if (*c == '\n')
      {
        line++;
        line_start = c + 1;
      }

  g_set_error (
      error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
      plumb_json_cursor_is_cut (self) ? _ ("Line %u, column %u: the JSON is cut off")
      : self->depth > PLUMB_JSON_MAX_DEPTH
          ? _ ("Line %u, column %u: the JSON is nested more than 64 levels deep")
          : _ ("Line %u, column %u: the JSON is damaged, or is not what this format holds"),
      line, (guint) (self->failure - line_start) + 1);

  return FALSE;
}
