/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-number.h"

#include <glib/gi18n.h>
#include <langinfo.h>
#include <math.h>

#include "base/plumb-error.h"
#include "io/plumb-decimal.h"
#include "io/plumb-unit.h"

#define MAX_CELL_BYTES 400
#define MAX_EXPONENT 9999
#define MINUS_SIGN "−"

/* In a file with both marks, the rarer one is taken for damage up to this share. */
#define MAX_STRAY_SHARE 0.05

typedef struct
{
  const char *at;
  const char *end;
} Span;

/* digits × 10^power */
typedef struct
{
  char digits[MAX_CELL_BYTES + 16];
  gsize n_digits;
  int power;
} Decimal;

const char *const plumb_decimal_mark_names[] = { "auto", "point", "comma", NULL };

static const char *const blanks[] = { "\t", "\u00a0", "\u202f", "\u2009" };

static const char *const missing_words[] = {
  "null",      "nan",
  "-nan",      "+nan",
  "inf",       "+inf",
  "-inf",      "infinity",
  "-infinity", "+infinity",
  "n/a",       "na",
  "n.a.",      "undefined",
  "none",      "nil",
  "no data",   "missing",
  "-",         "--",
  "—",         "–",
  "?",         "\\n",
  "<na>",      "∞",
  "-∞",        "#n/a",
  "#div/0!",   "#num!",
  "#value!",   "#ref!",
  "#null!",    "#name?",
  "#nv",       "(null)",
  "[n/a]",     "[not supported]",
};

static inline gboolean
take_start (Span *span, const char *word)
{
  gsize length;

  if (span->at == span->end || *span->at != *word)
    return FALSE;

  length = strlen (word);
  if ((gsize) (span->end - span->at) < length || memcmp (span->at, word, length) != 0)
    return FALSE;

  span->at += length;
  return TRUE;
}

static inline gboolean
take_end (Span *span, const char *word)
{
  gsize length = strlen (word);

  if ((gsize) (span->end - span->at) < length || memcmp (span->end - length, word, length) != 0)
    return FALSE;

  span->end -= length;
  return TRUE;
}

static gboolean
take_blank (Span *span)
{
  if (span->at == span->end || g_ascii_isgraph (*span->at))
    return FALSE;
  if (take_start (span, " "))
    return TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (blanks); i++)
    if (take_start (span, blanks[i]))
      return TRUE;

  return FALSE;
}

static Span
trim (const char *text, gssize length)
{
  Span span = { text, text + (length < 0 ? strlen (text) : (gsize) length) };

  while (take_blank (&span))
    ;
  while (take_end (&span, " ") || take_end (&span, "\t") || take_end (&span, "\u00a0"))
    ;

  return span;
}

static gboolean
is_missing (Span span)
{
  gsize length = span.end - span.at;

  for (gsize i = 0; length > 0 && i < G_N_ELEMENTS (missing_words); i++)
    if ((*span.at | 0x20) == (*missing_words[i] | 0x20) && strlen (missing_words[i]) == length
        && g_ascii_strncasecmp (span.at, missing_words[i], length) == 0)
      return TRUE;

  return length == 0;
}

static gsize
take_digits (Span *span, Decimal *decimal)
{
  gsize before = decimal->n_digits;

  while (span->at < span->end && g_ascii_isdigit (*span->at))
    decimal->digits[decimal->n_digits++] = *span->at++;

  return decimal->n_digits - before;
}

/* Groups have three digits; in India, all but the last have two. */
static gboolean
take_whole_part (Span *span, char mark, Decimal *decimal)
{
  gsize n_digits = take_digits (span, decimal);
  gboolean may_group = n_digits >= 1 && n_digits <= 3 && decimal->digits[0] != '0';
  gboolean is_grouped = FALSE;

  while (may_group)
    {
      Span rest = *span;

      if (!(take_start (&rest, mark == '.' ? "," : ".") || take_blank (&rest)
            || take_start (&rest, "'") || take_start (&rest, "’"))
          || rest.at == rest.end || !g_ascii_isdigit (*rest.at))
        break;

      n_digits = take_digits (&rest, decimal);
      if (n_digits != 3 && (n_digits != 2 || *span->at != ','))
        return FALSE;

      is_grouped = TRUE;
      *span = rest;
    }

  return !is_grouped || n_digits == 3;
}

static void
take_exponent (Span *span, Decimal *decimal)
{
  Span rest = *span;
  gboolean is_negative;
  int exponent = 0;

  if (!take_start (&rest, "e") && !take_start (&rest, "E"))
    return;

  is_negative = take_start (&rest, "-") || take_start (&rest, MINUS_SIGN);
  if (!is_negative)
    take_start (&rest, "+");

  for (; rest.at < rest.end && g_ascii_isdigit (*rest.at); span->at = ++rest.at)
    exponent = MIN (10 * exponent + (*rest.at - '0'), MAX_EXPONENT);

  decimal->power += is_negative ? -exponent : exponent;
}

static double
evaluate (Decimal *decimal)
{
  guint64 whole = 0;

  if (decimal->n_digits > DBL_DIG || ABS (decimal->power) > PLUMB_DECIMAL_MAX_POWER)
    {
      g_snprintf (decimal->digits + decimal->n_digits, 16, "e%d", decimal->power);
      return g_ascii_strtod (decimal->digits, NULL);
    }

  for (gsize i = 0; i < decimal->n_digits; i++)
    whole = 10 * whole + (decimal->digits[i] - '0');

  return decimal->power < 0 ? whole / plumb_powers_of_ten[-decimal->power]
                            : whole * plumb_powers_of_ten[decimal->power];
}

/* Accountants write (5) or 5- for -5. */
static gboolean
take_sign (Span *span)
{
  Span inside = *span;

  if (take_start (&inside, "(") && take_end (&inside, ")"))
    {
      *span = inside;
      return TRUE;
    }

  return !take_start (span, "+")
         && (take_start (span, "-") || take_start (span, MINUS_SIGN) || take_end (span, "-"));
}

static gboolean
parse_span (Span span, char mark, double *value, const char **base)
{
  PlumbUnit unit = { NULL, 1 };
  gboolean is_negative = take_sign (&span);
  Decimal decimal;

  decimal.n_digits = 0;
  decimal.power = 0;
  if (span.end - span.at > MAX_CELL_BYTES || !take_whole_part (&span, mark, &decimal))
    return FALSE;

  if (span.at < span.end && *span.at == mark)
    {
      span.at++;
      decimal.power = -(int) take_digits (&span, &decimal);
    }
  if (decimal.n_digits == 0)
    return FALSE;

  take_exponent (&span, &decimal);
  take_blank (&span);
  if (span.at < span.end && !plumb_unit_parse (span.at, span.end - span.at, &unit))
    return FALSE;

  decimal.power += unit.power;
  *value = (is_negative ? -unit.factor : unit.factor) * evaluate (&decimal);
  if (base != NULL)
    *base = unit.base;

  return TRUE;
}

PlumbCellKind
plumb_number_parse (const char *text,
                    gssize length,
                    PlumbDecimalMark mark,
                    double *value,
                    const char **unit)
{
  Span span = trim (text, length);
  char sign = mark == PLUMB_DECIMAL_COMMA ? ',' : '.';
  gboolean is_number;

  if (unit != NULL)
    *unit = NULL;
  if (span.at < span.end && g_ascii_isdigit (span.end[-1])
      && plumb_decimal_scan (span.at, span.end, sign, value) == span.end)
    return PLUMB_CELL_NUMBER;

  is_number = parse_span (span, sign, value, unit);
  if (is_number && isfinite (*value))
    return PLUMB_CELL_NUMBER;

  *value = NAN;

  return is_number || is_missing (span) ? PLUMB_CELL_MISSING : PLUMB_CELL_TEXT;
}

gboolean
plumb_number_parse_typed (const char *text, double *value, const char **unit, GError **error)
{
  gboolean has_comma = *nl_langinfo (RADIXCHAR) == ',';
  PlumbDecimalMark usual = has_comma ? PLUMB_DECIMAL_COMMA : PLUMB_DECIMAL_POINT;
  PlumbDecimalMark other = has_comma ? PLUMB_DECIMAL_POINT : PLUMB_DECIMAL_COMMA;

  if (plumb_number_parse (text, -1, usual, value, unit) == PLUMB_CELL_NUMBER
      || plumb_number_parse (text, -1, other, value, unit) == PLUMB_CELL_NUMBER)
    return TRUE;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               _ ("“%s” is not a number such as 250, 12k or 4 GiB"), text);
  return FALSE;
}

void
plumb_number_survey_add (PlumbNumberSurvey *self, const char *text, gssize length)
{
  Span span = trim (text, length);
  gsize size = span.end - span.at;
  double with_point, with_comma;
  gboolean fits_point, fits_comma;

  if (memchr (span.at, '.', size) == NULL && memchr (span.at, ',', size) == NULL)
    return;

  fits_point = parse_span (span, '.', &with_point, NULL);
  fits_comma = parse_span (span, ',', &with_comma, NULL);
  self->n_point += fits_point && !fits_comma;
  self->n_comma += fits_comma && !fits_point;

  if (fits_point && fits_comma && *self->doubtful == '\0' && size < sizeof self->doubtful)
    memcpy (self->doubtful, span.at, size);
}

gboolean
plumb_number_survey_decide (const PlumbNumberSurvey *self,
                            PlumbDecimalMark convention,
                            PlumbDecimalMark *mark,
                            GError **error)
{
  gsize n_common = MAX (self->n_point, self->n_comma);
  gsize n_rare = MIN (self->n_point, self->n_comma);

  if (*mark != PLUMB_DECIMAL_UNKNOWN || (n_common == 0 && *self->doubtful == '\0'))
    return TRUE;

  if (n_rare > MAX_STRAY_SHARE * n_common)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_AMBIGUOUS,
                         _ ("Some numbers have a decimal point and some a comma"));
  else if (n_common > 0)
    *mark = self->n_point > self->n_comma ? PLUMB_DECIMAL_POINT : PLUMB_DECIMAL_COMMA;
  else if (convention != PLUMB_DECIMAL_UNKNOWN)
    *mark = convention;
  else
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_AMBIGUOUS,
                 _ ("“%s” may have decimals or thousands"), self->doubtful);

  return *mark != PLUMB_DECIMAL_UNKNOWN || plumb_error_add_option (error, "decimal", NULL);
}
