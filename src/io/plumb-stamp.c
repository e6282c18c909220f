/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Takes a time apart into numbers, words, a clock and an offset, in whatever order they come. GLib
 * parses only ISO 8601, and strptime() has to be told the spelling, which exports do not state. */

#include "config.h"

#include "io/plumb-stamp.h"

#include "io/plumb-decimal.h"
#include "io/plumb-number.h"

#define MAX_STAMP_BYTES 96
#define FIRST_EPOCH_SECONDS 631152000.0
#define LAST_EPOCH_SECONDS 4102444800.0
#define CENTURY_PIVOT 69
#define JULIAN_DAY_OF_1970 719163

typedef struct
{
  const char *at;
  const char *end;
  PlumbStamp *stamp;
  int numbers[3];
  gsize widths[3];
  guint n_numbers;
  char joint; /* What follows the first number. */
  int month;  /* If it is named. */
  char half;  /* 'a' or 'p' on a clock of twelve hours. */
  gboolean has_offset;
} Scanner;

static const char *const month_names[] = {
  "january", "february", "march",     "april",   "may",      "june",
  "july",    "august",   "september", "october", "november", "december",
};

static const char *const day_names[] = {
  "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
};

static const struct
{
  const char *name;
  int minutes;
} zones[] = {
  { "Z", 0 },      { "UTC", 0 },    { "GMT", 0 },    { "UT", 0 },      { "WET", 0 },
  { "WEST", 60 },  { "BST", 60 },   { "CET", 60 },   { "CEST", 120 },  { "MEZ", 60 },
  { "MESZ", 120 }, { "EET", 120 },  { "EEST", 180 }, { "MSK", 180 },   { "SAST", 120 },
  { "EST", -300 }, { "EDT", -240 }, { "CDT", -300 }, { "MST", -420 },  { "MDT", -360 },
  { "PST", -480 }, { "PDT", -420 }, { "HST", -600 }, { "AKST", -540 }, { "AKDT", -480 },
  { "JST", 540 },  { "KST", 540 },  { "HKT", 480 },  { "SGT", 480 },   { "AWST", 480 },
  { "AEST", 600 }, { "AEDT", 660 }, { "ACST", 570 }, { "ACDT", 630 },  { "NZST", 720 },
  { "NZDT", 780 },
};

static inline gboolean
is_digit (const Scanner *self, gsize ahead)
{
  return (gsize) (self->end - self->at) > ahead && (guchar) (self->at[ahead] - '0') <= 9;
}

/* Steps over @sign if a digit follows it. */
static inline gboolean
take_sign (Scanner *self, char sign)
{
  gboolean is_there = is_digit (self, 1) && *self->at == sign;

  self->at += is_there;
  return is_there;
}

static inline gsize
take_number (Scanner *self, guint64 *number)
{
  const char *start = self->at;

  for (*number = 0; is_digit (self, 0); self->at++)
    *number = 10 * *number + (*self->at - '0');

  return self->at - start;
}

static gboolean
set_clock (Scanner *self, guint64 hour, guint64 minute, guint64 second)
{
  guint64 fraction = 0;
  gsize width = 0;

  if (self->stamp->has_seconds && (take_sign (self, '.') || take_sign (self, ',')))
    width = take_number (self, &fraction);
  if (self->stamp->has_clock || width > 18 || minute > 59 || second > 60 || hour > 24
      || (hour == 24 && minute + second > 0))
    return FALSE;

  self->stamp->has_clock = TRUE;
  self->stamp->clock_seconds =
      (double) (3600 * hour + 60 * minute + second) + fraction / plumb_powers_of_ten[width];

  return TRUE;
}

static gboolean
take_clock (Scanner *self, guint64 hour, char joint)
{
  guint64 minute, second = 0;

  if (take_number (self, &minute) > 2)
    return FALSE;

  self->stamp->has_seconds = take_sign (self, joint);
  if (self->stamp->has_seconds && take_number (self, &second) > 2)
    return FALSE;

  return set_clock (self, hour, minute, second);
}

/* HHMM or HHMMSS. */
static gboolean
set_compact_clock (Scanner *self, guint64 number, gsize width)
{
  self->stamp->has_seconds = width == 6;
  number *= width == 4 ? 100 : 1;

  return set_clock (self, number / 10000, number / 100 % 100, number % 100);
}

/* YYYYMMDD, YYYYMMDDHHMM or YYYYMMDDHHMMSS. */
static gboolean
set_compact_date (Scanner *self, guint64 number, gsize width)
{
  guint64 scale = (guint64) plumb_powers_of_ten[width - 8];
  int date = (int) (number / scale);

  self->numbers[0] = date / 10000;
  self->numbers[1] = date / 100 % 100;
  self->numbers[2] = date % 100;
  self->widths[0] = 4;
  self->n_numbers = 3;

  return self->numbers[0] >= 1990 && self->numbers[0] <= 2100
         && (width == 8 || set_compact_clock (self, number % scale, width - 8));
}

static gboolean
has_date (const Scanner *self)
{
  return self->n_numbers + (self->month != 0) == 3;
}

static gboolean
take_digits (Scanner *self)
{
  guint64 number;
  gsize width = take_number (self, &number);

  if (width <= 2 && take_sign (self, ':'))
    return take_clock (self, number, ':');
  if (has_date (self) && width <= 2 && take_sign (self, '.'))
    return take_clock (self, number, '.');
  if (has_date (self))
    return (width == 4 || width == 6) && set_compact_clock (self, number, width);
  if (self->n_numbers == 0 && self->month == 0 && (width == 8 || width == 12 || width == 14))
    return set_compact_date (self, number, width);

  if (self->n_numbers == 0 && self->at < self->end)
    self->joint = *self->at;
  self->numbers[self->n_numbers] = (int) (number % 10000);
  self->widths[self->n_numbers++] = width;

  return width <= 2 || width == 4;
}

static gboolean
take_offset (Scanner *self, int sign)
{
  guint64 hours, minutes = 0;
  gsize width = take_number (self, &hours);

  if (width == 4)
    {
      minutes = hours % 100;
      hours /= 100;
    }
  else if (width > 2 || (take_sign (self, ':') && take_number (self, &minutes) != 2))
    return FALSE;

  self->has_offset = self->stamp->has_zone = TRUE;
  self->stamp->offset_seconds = sign * (int) (3600 * hours + 60 * minutes);

  return hours <= 14 && minutes <= 59;
}

/* The position, counted from 1, of the name that @word is or abbreviates; 0 if there is none. */
static int
find_name (const char *const *names, gsize n_names, const char *word, gsize length)
{
  for (gsize i = 0; length >= 3 && i < n_names; i++)
    if (g_ascii_strncasecmp (word, names[i], length) == 0)
      return (int) i + 1;

  return 0;
}

static gboolean
is_word (const char *word, gsize length, const char *other)
{
  return strlen (other) == length && g_ascii_strncasecmp (word, other, length) == 0;
}

static gboolean
take_word (Scanner *self)
{
  const char *word = self->at;
  gsize length;
  int month, offset;

  while (self->at < self->end && g_ascii_isalpha (*self->at))
    self->at++;
  length = self->at - word;

  if (length == 1 && (*word | 0x20) == 't')
    return TRUE;

  if (self->stamp->has_clock && plumb_stamp_find_zone (word, length, &offset))
    {
      self->stamp->has_zone = TRUE;
      if (!self->has_offset)
        self->stamp->offset_seconds = offset;
    }
  else if (is_word (word, length, "am") || is_word (word, length, "pm")
           || (length == 1 && self->end - word >= 3
               && (is_word (word, 3, "a.m") || is_word (word, 3, "p.m"))))
    {
      self->half = g_ascii_tolower (*word);
      self->at += length == 1 ? 2 : 0;
    }
  else if ((month = find_name (month_names, G_N_ELEMENTS (month_names), word, length)) != 0)
    {
      if (self->month != 0 || has_date (self))
        return FALSE;
      self->month = month;
    }
  else
    return find_name (day_names, G_N_ELEMENTS (day_names), word, length) != 0
           || is_word (word, length, "at") || is_word (word, length, "st")
           || is_word (word, length, "nd") || is_word (word, length, "rd")
           || is_word (word, length, "th")
           /* CST or IST stands for several zones, so the user's choice of zone applies. */
           || (self->stamp->has_clock && length >= 3 && length <= 5 && word[length - 1] == 'T');

  return TRUE;
}

static gboolean
take_token (Scanner *self)
{
  static const char *const joints[] = { "\u00a0", "\u202f", "年", "月", "日" };
  gboolean may_be_offset = self->stamp->has_clock && !self->has_offset;
  char c = *self->at;

  if (is_digit (self, 0))
    return take_digits (self);
  if (g_ascii_isalpha (c))
    return take_word (self);

  /* In "10:00 14-03-2026", the dashes belong to the date and do not start an offset. */
  if (may_be_offset
      && (take_sign (self, '+')
          || ((has_date (self) || self->at[-1] == ' ') && take_sign (self, '-'))))
    return take_offset (self, c == '+' ? 1 : -1);

  /* A zone's name after its offset adds nothing. */
  if ((c == '(' || c == '[') && self->stamp->has_zone)
    {
      self->at = self->end;
      return TRUE;
    }

  if (c == '-' || c == ' ' || c == '/' || c == '.' || c == ',' || c == '_' || c == '@'
      || (c == ':' && has_date (self)))
    {
      self->at++;
      return TRUE;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (joints); i++)
    if ((gsize) (self->end - self->at) >= strlen (joints[i])
        && memcmp (self->at, joints[i], strlen (joints[i])) == 0)
      {
        self->at += strlen (joints[i]);
        return TRUE;
      }

  return FALSE;
}

static gboolean
finish (const Scanner *self)
{
  PlumbStamp *stamp = self->stamp;
  gboolean starts_with_year = self->widths[0] == 4;

  if (!has_date (self) || (self->half != 0 && stamp->clock_seconds >= 13 * 3600))
    return FALSE;

  if (self->half != 0 && stamp->clock_seconds >= 12 * 3600)
    stamp->clock_seconds -= 12 * 3600;
  if (self->half == 'p')
    stamp->clock_seconds += 12 * 3600;

  memcpy (stamp->date, self->numbers, sizeof stamp->date);
  stamp->is_settled = starts_with_year || self->month != 0;
  if (self->month != 0)
    {
      stamp->date[0] = self->numbers[starts_with_year ? 0 : 1];
      stamp->date[1] = self->month;
      stamp->date[2] = self->numbers[starts_with_year ? 1 : 0];
    }

  /* Nobody puts the month first between dots, and a short year comes first only between dashes. */
  stamp->orders = 1 << PLUMB_DATE_ORDER_DMY;
  if (self->joint != '.')
    stamp->orders |= 1 << PLUMB_DATE_ORDER_MDY;
  if (self->joint == '-' && self->widths[2] == 2)
    stamp->orders |= 1 << PLUMB_DATE_ORDER_YMD;

  /* A version number such as 1.2.3 is no date. */
  return stamp->is_settled || self->widths[2] >= 2;
}

static gboolean
scan_date (PlumbStamp *self, const char *text, const char *end)
{
  Scanner scanner = { text, end, self };

  *self = (PlumbStamp){ 0 };
  while (scanner.at < end)
    if (!take_token (&scanner))
      return FALSE;

  return finish (&scanner);
}

/* Thousands may be grouped too: a spreadsheet formats a time like any other number. */
static gboolean
scan_number (const char *text, const char *end, double *number)
{
  if (plumb_decimal_scan (text, end, '.', number) == end
      || plumb_decimal_scan (text, end, ',', number) == end)
    return TRUE;

  if (!g_ascii_isdigit (end[-1]) || memchr (text, ':', end - text) != NULL)
    return FALSE;

  return plumb_number_parse (text, end - text, PLUMB_DECIMAL_POINT, number, NULL)
             == PLUMB_CELL_NUMBER
         || plumb_number_parse (text, end - text, PLUMB_DECIMAL_COMMA, number, NULL)
                == PLUMB_CELL_NUMBER;
}

gboolean
plumb_stamp_scan (PlumbStamp *self, const char *text, gssize length)
{
  const char *end = text + (length < 0 ? strlen (text) : (gsize) length);
  double number;

  if (end == text || end - text > MAX_STAMP_BYTES)
    return FALSE;

  if (end - text > 4 && text[4] == '-')
    return scan_date (self, text, end);

  if (!scan_number (text, end, &number))
    return scan_date (self, text, end);

  if (plumb_stamp_guess_epoch_unit (number) != PLUMB_EPOCH_UNKNOWN || !scan_date (self, text, end))
    *self = (PlumbStamp){ .is_number = TRUE, .number = number };

  return TRUE;
}

gboolean
plumb_stamp_get_seconds (const PlumbStamp *self, PlumbDateOrder order, double *seconds)
{
  gboolean is_ymd = self->is_settled || order == PLUMB_DATE_ORDER_YMD;
  int year = self->date[is_ymd ? 0 : 2];
  int month = self->date[!is_ymd && order == PLUMB_DATE_ORDER_MDY ? 0 : 1];
  int day = self->date[is_ymd ? 2 : order == PLUMB_DATE_ORDER_MDY ? 1 : 0];
  GDate date;
  gint64 days;

  if (year < 100)
    year += year < CENTURY_PIVOT ? 2000 : 1900;

  if (year < 1900 || day > 31 || !g_date_valid_dmy (day, month, year))
    return FALSE;

  g_date_clear (&date, 1);
  g_date_set_dmy (&date, day, month, year);
  days = (gint64) g_date_get_julian (&date) - JULIAN_DAY_OF_1970;
  *seconds = (double) (86400 * days - self->offset_seconds) + self->clock_seconds;

  return TRUE;
}

PlumbEpochUnit
plumb_stamp_guess_epoch_unit (double number)
{
  double seconds = (number - PLUMB_DAYS_FROM_1899_TO_1970) * 86400;

  if (seconds >= FIRST_EPOCH_SECONDS && seconds < LAST_EPOCH_SECONDS)
    return PLUMB_EPOCH_DAYS;

  for (int unit = PLUMB_EPOCH_SECONDS; unit <= PLUMB_EPOCH_NANOSECONDS; unit++)
    {
      double scale = plumb_powers_of_ten[3 * (unit - PLUMB_EPOCH_SECONDS)];

      if (number >= FIRST_EPOCH_SECONDS * scale && number < LAST_EPOCH_SECONDS * scale)
        return unit;
    }

  return PLUMB_EPOCH_UNKNOWN;
}

gboolean
plumb_stamp_find_zone (const char *name, gsize length, int *offset_seconds)
{
  for (gsize i = 0; i < G_N_ELEMENTS (zones); i++)
    if ((*name & ~0x20) == *zones[i].name && is_word (name, length, zones[i].name))
      {
        *offset_seconds = 60 * zones[i].minutes;
        return TRUE;
      }

  return FALSE;
}
