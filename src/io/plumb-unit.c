/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-unit.h"

#include <string.h>

#define KIBI 1024.0
#define MEMO_BITS 6

typedef struct
{
  const char *spelling;
  PlumbUnit unit;
} Entry;

/* A spelling of up to seven bytes, followed by its length. */
typedef struct
{
  guint64 key;
  PlumbUnit unit;
} Memo;

/* Units that take a prefix. */
static const Entry scalable[] = {
  { "B", { "B", 1 } },        { "B/s", { "B/s", 1 } },     { "b/s", { "b/s", 1 } },
  { "b", { "b", 1 } },        { "Bps", { "B/s", 1 } },     { "bps", { "b/s", 1 } },
  { "bit", { "b", 1 } },      { "bits", { "b", 1 } },      { "bit/s", { "b/s", 1 } },
  { "bits/s", { "b/s", 1 } }, { "bytes", { "B", 1 } },     { "Bytes", { "B", 1 } },
  { "B/sec", { "B/s", 1 } },  { "bytes/s", { "B/s", 1 } }, { "p/s", { "p/s", 1 } },
  { "pps", { "p/s", 1 } },    { "Hz", { "Hz", 1 } },       { "W", { "W", 1 } },
  { "Wh", { "Wh", 1 } },      { "J", { "J", 1 } },         { "V", { "V", 1 } },
  { "A", { "A", 1 } },
};

static const Entry prefixes[] = {
  { "Ki", { NULL, KIBI } },
  { "Mi", { NULL, KIBI *KIBI } },
  { "Gi", { NULL, KIBI *KIBI *KIBI } },
  { "Ti", { NULL, KIBI *KIBI *KIBI *KIBI } },
  { "Pi", { NULL, KIBI *KIBI *KIBI *KIBI *KIBI } },
  { "k", { NULL, 1, 3 } },
  { "K", { NULL, 1, 3 } },
  { "M", { NULL, 1, 6 } },
  { "G", { NULL, 1, 9 } },
  { "T", { NULL, 1, 12 } },
  { "P", { NULL, 1, 15 } },
  { "m", { NULL, 1, -3 } },
  { "µ", { NULL, 1, -6 } },
};

/* What stands alone after a number, or before a counted thing: "1.2K req/s". */
static const Entry multiples[] = {
  { "Mil", { NULL, 1, 6 } }, { "Bil", { NULL, 1, 9 } }, { "Tri", { NULL, 1, 12 } },
  { "K", { NULL, 1, 3 } },   { "k", { NULL, 1, 3 } },   { "M", { NULL, 1, 6 } },
  { "G", { NULL, 1, 9 } },   { "T", { NULL, 1, 12 } },
};

static const Entry fixed[] = {
  { "%", { "%", 1 } },           { "ms", { "s", 1, -3 } },
  { "s", { "s", 1 } },           { "µs", { "s", 1, -6 } },
  { "μs", { "s", 1, -6 } },      { "us", { "s", 1, -6 } },
  { "ns", { "s", 1, -9 } },      { "sec", { "s", 1 } },
  { "seconds", { "s", 1 } },     { "min", { "s", 60 } },
  { "mins", { "s", 60 } },       { "minutes", { "s", 60 } },
  { "h", { "s", 3600 } },        { "hour", { "s", 3600 } },
  { "hours", { "s", 3600 } },    { "d", { "s", 86400 } },
  { "day", { "s", 86400 } },     { "days", { "s", 86400 } },
  { "week", { "s", 604800 } },   { "weeks", { "s", 604800 } },
  { "year", { "s", 31556900 } }, { "years", { "s", 31556900 } },
  { "°C", { "°C", 1 } },         { "°F", { "°F", 1 } },
};

static const char *const counted[] = {
  "req/s", "ops/s", "io/s", "rd/s", "wr/s", "c/s", "msg/s", "evt/s", "rows/s",  "rec/s", "/s",
  "rps",   "qps",   "ops",  "iops", "IOPS", "rpm", "req/m", "ops/m", "req/min", "cores", "users",
};

static gboolean
is_spelt (const char *text, gsize length, const char *spelling)
{
  return *text == *spelling && strlen (spelling) == length && memcmp (text, spelling, length) == 0;
}

static const PlumbUnit *
find (const Entry *entries, gsize n_entries, const char *text, gsize length)
{
  for (gsize i = 0; i < n_entries; i++)
    if (is_spelt (text, length, entries[i].spelling))
      return &entries[i].unit;

  return NULL;
}

/* The length of @entry's spelling if the text starts with it, else 0. */
static gsize
match_start (const Entry *entry, const char *text, gsize length)
{
  gsize n = *text == *entry->spelling ? strlen (entry->spelling) : 0;

  return n <= length && memcmp (text, entry->spelling, n) == 0 ? n : 0;
}

static const char *
find_counted (const char *text, gsize length)
{
  for (gsize i = 0; i < G_N_ELEMENTS (counted); i++)
    if (is_spelt (text, length, counted[i]))
      return counted[i];

  return NULL;
}

static gboolean
parse_prefixed (const char *text, gsize length, PlumbUnit *unit)
{
  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    {
      gsize n = match_start (&prefixes[i], text, length);
      const PlumbUnit *base;

      if (n == 0)
        continue;

      *unit = prefixes[i].unit;
      if (n == length)
        return unit->power >= 0;

      base = find (scalable, G_N_ELEMENTS (scalable), text + n, length - n);
      if (base != NULL)
        {
          unit->base = base->base;

          /* "mb" is a careless megabyte far more often than a thousandth of a bit. */
          return unit->power >= 0 || g_ascii_tolower (*base->base) != 'b' || base->base[1] == '/';
        }
    }

  return FALSE;
}

static gboolean
parse_multiple (const char *text, gsize length, PlumbUnit *unit)
{
  for (gsize i = 0; i < G_N_ELEMENTS (multiples); i++)
    {
      gsize n = match_start (&multiples[i], text, length);

      if (n == 0)
        continue;

      *unit = multiples[i].unit;
      n += n < length && text[n] == ' ';
      if (n == length || (unit->base = find_counted (text + n, length - n)) != NULL)
        return TRUE;
    }

  return FALSE;
}

static gboolean
look_up (const char *text, gsize length, PlumbUnit *unit)
{
  const PlumbUnit *known;

  if ((known = find (fixed, G_N_ELEMENTS (fixed), text, length)) != NULL
      || (known = find (scalable, G_N_ELEMENTS (scalable), text, length)) != NULL)
    {
      *unit = *known;
      return TRUE;
    }

  if (parse_prefixed (text, length, unit) || parse_multiple (text, length, unit))
    return TRUE;

  *unit = (PlumbUnit){ find_counted (text, length), 1 };

  return unit->base != NULL;
}

/* A file has the same few units in millions of cells, so each thread remembers recent answers. */
gboolean
plumb_unit_parse (const char *text, gsize length, PlumbUnit *unit)
{
  static _Thread_local Memo memos[1 << MEMO_BITS];
  guint64 key = 0;
  Memo *memo;

  if (length == 0 || length >= sizeof key)
    return length > 0 && look_up (text, length, unit);

  for (gsize i = 0; i < length; i++)
    key = (key | (guchar) text[i]) << 8;
  key |= length;

  memo = &memos[key * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> (64 - MEMO_BITS)];
  if (memo->key == key)
    *unit = memo->unit;
  else if (look_up (text, length, unit))
    *memo = (Memo){ key, *unit };

  return memo->key == key;
}

gboolean
plumb_unit_parse_multiple (const char *text, PlumbUnit *unit)
{
  static const char *const bases[] = { "B", "B/s", "b", "b/s", "s", NULL };

  return plumb_unit_parse (text, strlen (text), unit) && unit->base != NULL
         && (unit->factor != 1 || unit->power != 0) && g_strv_contains (bases, unit->base);
}
