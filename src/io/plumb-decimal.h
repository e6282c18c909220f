/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The inner loop of reading a table: a plain decimal number, eight digits at a time. It is
 * hand-written because g_ascii_strtod() takes six times as long: 0.92 s against 0.16 s for a week
 * of 5,000 metrics, which is more than all the rest of learning from them.
 *
 * A whole number below 2^53 and a power of ten up to 10^22 are both exact as doubles, so that their
 * product or quotient is correctly rounded (Clinger, "How to read floating point numbers
 * accurately", 1990). Up to 19 digits, the same holds in extended precision, and rounding again to
 * a double can go wrong only from exactly halfway between two. Any other number is declined. */

#pragma once

#include <float.h>
#include <glib.h>
#include <math.h>
#include <string.h>

#define PLUMB_DECIMAL_MAX_DIGITS 19
#define PLUMB_DECIMAL_MAX_POWER 22

/* Pass this as the decimal mark to read only whole numbers. Being a digit, it is never found after
 * the digits. */
#define PLUMB_DECIMAL_NO_MARK '0'

#define PLUMB_EACH_BYTE(byte) (G_GUINT64_CONSTANT (0x0101010101010101) * (byte))

static const double plumb_powers_of_ten[PLUMB_DECIMAL_MAX_POWER + 1] = {
  1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
  1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

static inline guint64
plumb_load_word (const char *text)
{
  guint64 word;

  memcpy (&word, text, sizeof word);

  return GUINT64_FROM_LE (word);
}

/* Sets the top bit of each byte of @word that equals @byte. Bytes above the first match may be
 * marked wrongly, so use only the lowest bit. */
static inline guint64
plumb_word_match (guint64 word, char byte)
{
  word ^= PLUMB_EACH_BYTE ((guchar) byte);

  return (word - PLUMB_EACH_BYTE (1)) & ~word & PLUMB_EACH_BYTE (0x80);
}

/* The same for each byte above 9. */
static inline guint64
plumb_word_match_above_nine (guint64 word)
{
  return ((word + PLUMB_EACH_BYTE (0x80 - 10)) | word) & PLUMB_EACH_BYTE (0x80);
}

/* The number whose eight digits are the bytes of @word, lowest byte first. */
static inline guint32
plumb_word_to_number (guint64 word)
{
  word = (word * (1 + (10 << 8)) >> 8) & 0x00ff00ff00ff00ff;
  word = (word * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffff;

  return word * (1 + (10000ULL << 32)) >> 32;
}

/* The number in the last @length bytes of @word, if they are 1 to 8 and all digits but for one
 * @mark; else NaN. It has no branch and needs no table, so that loops over it are vectorised. */
G_ALWAYS_INLINE static inline double
plumb_word_to_decimal (guint64 word, guint64 length, char mark)
{
  const guint64 n_spare_bits = (64 - 8 * length) & 63;
  const guint64 cell = (word ^ PLUMB_EACH_BYTE ('0')) >> n_spare_bits << n_spare_bits;
  const guint64 others = plumb_word_match_above_nine (cell);
  const guint64 point = others >> 7, point_byte = (others - point) | others;
  const guint64 whole_part = point != 0 ? point - 1 : 0;
  const guint64 faults = (others & (others - 1))
                         | ((cell ^ PLUMB_EACH_BYTE ((guchar) (mark ^ '0'))) & point_byte)
                         | (length - 1) >> 3 | (length == 1 ? others : 0);
  const guint64 digits = (cell & whole_part) << 8 | (cell & ~(whole_part | point_byte));

  /* A 1 in the place of the mark is the power of ten to divide by. */
  const guint64 scale = point != 0 ? point : 1ULL << 56;
  const double value =
      (double) (gint32) plumb_word_to_number (digits) / (gint32) plumb_word_to_number (scale);

  return faults == 0 ? value : NAN;
}

/* The same for 1 to 8 characters at @text. Eight bytes must be readable. */
static inline gboolean
plumb_decimal_read_short (const char *text, guint length, char mark, double *value)
{
  *value = plumb_word_to_decimal (plumb_load_word (text) << (64 - 8 * length), length, mark);

  return !isnan (*value);
}

/* Appends the digits at @text to @number, which may wrap around, and returns their end. */
static inline const char *
plumb_decimal_scan_digits (const char *text, const char *limit, guint64 *number)
{
  static const guint32 scales[] = { 1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000 };

  for (; G_LIKELY (limit - text >= 8); text += 8)
    {
      guint64 word = plumb_load_word (text) ^ PLUMB_EACH_BYTE ('0');
      guint64 others = plumb_word_match_above_nine (word);
      guint n_digits = others != 0 ? __builtin_ctzll (others) / 8 : 8;

      /* In two steps, since a shift by 64 is undefined. */
      word = word << (32 - 4 * n_digits) << (32 - 4 * n_digits);
      *number = *number * scales[n_digits] + plumb_word_to_number (word);

      if (others != 0)
        return text + n_digits;
    }

  for (; text < limit && (guchar) (*text - '0') <= 9; text++)
    *number = *number * 10 + (*text - '0');

  return text;
}

static inline gboolean
plumb_decimal_scale_long (guint64 digits, int power, double *value)
{
#if LDBL_MANT_DIG == 64 || LDBL_MANT_DIG == 113
  long double scale = plumb_powers_of_ten[ABS (power)];
  long double exact = power < 0 ? digits / scale : digits * scale;
  double nearest = (double) exact;
  long double mirror = exact + (exact - nearest);

  *value = nearest;

  return exact == nearest || (double) mirror != mirror;
#else
  return FALSE;
#endif
}

/* Reads a number such as -12.5e3 at @text, looking no further than @limit, and returns its end.
 * NULL declines it. */
static inline __attribute__ ((always_inline)) const char *
plumb_decimal_scan (const char *text, const char *limit, char mark, double *value)
{
  gboolean is_negative = text < limit && *text == '-';
  const char *start = text + is_negative;
  guint64 digits = 0;
  const char *end = plumb_decimal_scan_digits (start, limit, &digits);
  gsize n_digits = end - start;
  int power = 0;
  double result;

  if (end < limit && *end == mark)
    {
      start = end + 1;
      end = plumb_decimal_scan_digits (start, limit, &digits);
      n_digits += end - start;
      power = (int) (start - end);
    }
  if (G_UNLIKELY (n_digits == 0 || n_digits > PLUMB_DECIMAL_MAX_DIGITS))
    return NULL;

  if (G_UNLIKELY (limit - end >= 2 && (*end | 0x20) == 'e'))
    {
      gboolean is_small = end[1] == '-';
      guint64 exponent = 0;

      start = end + 1 + (is_small || end[1] == '+');
      end = plumb_decimal_scan_digits (start, limit, &exponent);
      if (end == start || end - start > 3)
        return NULL;

      power += is_small ? -(int) exponent : (int) exponent;
      if (ABS (power) > PLUMB_DECIMAL_MAX_POWER)
        return NULL;
    }

  if (G_UNLIKELY (digits >> DBL_MANT_DIG != 0))
    {
      if (!plumb_decimal_scale_long (digits, power, &result))
        return NULL;
    }
  else if (power <= 0)
    result = (double) (gint64) digits / plumb_powers_of_ten[-power];
  else
    result = (double) (gint64) digits * plumb_powers_of_ten[power];

  *value = is_negative ? -result : result;

  return end;
}
