/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Read one by one, each cell has to wait until the end of the one before is found. Here all the
 * separators are found first, and then the short numbers are converted side by side, in vectors. */

#include "config.h"

#include "io/plumb-decimal-run.h"

#include <math.h>

#include "base/plumb-parallel.h"
#include "io/plumb-decimal.h"

#define BLOCK_BYTES 64

/* No number is longer, so a text without separators is not searched to its end. */
#define MAX_CELL_BYTES 32

G_ALWAYS_INLINE static inline guint64
find_separators (const char *block, char separator)
{
  char flags[BLOCK_BYTES];
  guint64 bits = 0;

#pragma omp simd
  for (gsize i = 0; i < BLOCK_BYTES; i++)
    flags[i] = block[i] == separator;

    /* The product gathers the lowest bit of each byte in its highest byte. */
#pragma GCC unroll 8
  for (gsize i = 0; i < BLOCK_BYTES; i += 8)
    bits |= plumb_load_word (flags + i) * 0x0102040810204080 >> 56 << i;

  return bits;
}

/* Writes where the cells after the first start, and returns how many it has found. It writes eight
 * at a time, which spares a branch that could not be predicted. */
G_ALWAYS_INLINE static inline guint
find_starts (const char *text, gsize length, char separator, guint count, guint *starts)
{
  guint n_found = 0;

  for (gsize offset = 0; n_found < count && offset + BLOCK_BYTES <= length; offset += BLOCK_BYTES)
    {
      guint64 bits = find_separators (text + offset, separator);
      guint *next = starts + n_found;

      for (n_found += __builtin_popcountll (bits); next < starts + n_found; next += 8)
        {
#pragma GCC unroll 8
          for (guint i = 0; i < 8; i++)
            {
              next[i] = offset + 1 + __builtin_ctzll (bits | 1ULL << 63);
              bits &= bits - 1;
            }
        }
    }

  return MIN (n_found, count);
}

PLUMB_VECTORISED guint
plumb_decimal_read_run (const char **text,
                        const char *limit,
                        char separator,
                        char mark,
                        double *values,
                        guint count)
{
  const char *first = *text;
  guint starts[1 + PLUMB_DECIMAL_MAX_RUN + BLOCK_BYTES + 8];
  guint64 words[PLUMB_DECIMAL_MAX_RUN];
  int n_long = 0;
  gsize n;

  count = MIN (count, PLUMB_DECIMAL_MAX_RUN);
  starts[0] = 0;
  n = find_starts (first, MIN ((gsize) (limit - first), (gsize) count * MAX_CELL_BYTES), separator,
                   count, starts + 1);

  /* The analyser cannot follow a count of bits, and so takes the starts for unwritten. */
  for (gsize i = 0; i < n; i++)
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult) */
    words[i] = plumb_load_word (first + starts[i + 1] - 1 - 8);

#pragma omp simd reduction(+ : n_long)
  for (gsize i = 0; i < n; i++)
    {
      values[i] = plumb_word_to_decimal (words[i], starts[i + 1] - 1 - starts[i], mark);
      n_long += isnan (values[i]) != 0;
    }

  for (gsize i = 0; n_long > 0 && i < n; i++)
    {
      const char *start = first + starts[i], *end = first + starts[i + 1] - 1;

      if (isnan (values[i]) && start < end
          && plumb_decimal_scan (start, limit, mark, &values[i]) != end)
        n = i;
    }

  *text = first + starts[n];

  return n;
}
