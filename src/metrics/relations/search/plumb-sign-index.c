/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The share of coordinates in which two vectors have the same sign tells their angle (Charikar,
 * STOC 2002). A query's 63 largest coordinates tell about as much as 256 of any size, so only those
 * vote.
 *
 * The signs are stored a coordinate at a time, for 512 vectors in a block, and the votes are
 * counted by a tree of full adders that works on all of them at once. A query is thus O(vectors),
 * but takes less than one instruction for each. Hashing into buckets would not be faster below
 * several million vectors, since a match may be 60° away. */

#include "config.h"

#include "metrics/relations/search/plumb-sign-index.h"

#include <glib/gi18n.h>
#include <gsl/gsl_cdf.h>
#include <stdlib.h>
#include <string.h>

#include "base/plumb-parallel.h"

#define BLOCK_WORDS 8
#define BLOCK_VECTORS (64 * BLOCK_WORDS)

/* The query's 32 highest coordinates come first, and then its 31 lowest. */
#define N_VOTES 63
#define N_HIGH_VOTES 32

/* A margin is how far a count of votes lies from a tie, from 0 to 31. */
#define MARGIN_BITS 5
#define N_MARGINS (1 << MARGIN_BITS)

#define MAX_HITS (4 * PLUMB_N_MATCHES)
#define N_BINS 128

typedef guint64 Bits __attribute__ ((vector_size (8 * BLOCK_WORDS)));

struct _PlumbSignIndex
{
  const float *vectors; /* Only while it is built. */
  guint n_vectors, n_dimensions, n_blocks;
  guint first_margin; /* Chance alone gives enough matches with this one. */
  Bits *signs;        /* By block, and then by coordinate. */
};

typedef struct
{
  guint offsets[N_VOTES]; /* Of the voting coordinates in a block, in bytes. */
  guint min_margin;
  guint n_hits;
  guint hits[MAX_HITS];
  guint8 margins[MAX_HITS];
} Query;

PLUMB_VECTORISED static void
fill_block (gsize block, guint worker, gpointer user_data)
{
  const PlumbSignIndex *self = user_data;
  const gsize n = self->n_dimensions, first = block * BLOCK_VECTORS;
  g_autofree guint64 *words = g_new (guint64, n);

  for (gsize word = 0; word < BLOCK_WORDS; word++)
    {
      memset (words, 0, n * sizeof *words);
      for (gsize bit = 0; bit < 64 && first + 64 * word + bit < self->n_vectors; bit++)
        {
          const float *vector = self->vectors + (first + 64 * word + bit) * n;

#pragma omp simd
          for (gsize i = 0; i < n; i++)
            words[i] |= (guint64) (vector[i] > 0) << bit;
        }

      for (gsize i = 0; i < n; i++)
        self->signs[block * n + i][word] = words[i];
    }
}

PlumbSignIndex *
plumb_sign_index_new (const float *vectors,
                      guint n_vectors,
                      guint n_dimensions,
                      const PlumbMonitor *monitor,
                      GError **error)
{
  g_autoptr (PlumbSignIndex) self = g_new (PlumbSignIndex, 1);

  *self = (PlumbSignIndex){ vectors, n_vectors, n_dimensions,
                            (n_vectors + BLOCK_VECTORS - 1) / BLOCK_VECTORS };
  self->signs =
      g_aligned_alloc ((gsize) self->n_blocks * n_dimensions, sizeof (Bits), sizeof (Bits));

  while (2 * n_vectors * gsl_cdf_binomial_Q (N_HIGH_VOTES + self->first_margin, 0.5, N_VOTES)
         > PLUMB_N_MATCHES)
    self->first_margin++;

  return plumb_parallel_for (self->n_blocks, fill_block, self, monitor, _ ("Indexing metrics"),
                             error)
             ? g_steal_pointer (&self)
             : NULL;
}

void
plumb_sign_index_free (PlumbSignIndex *self)
{
  g_aligned_free (self->signs);
  g_free (self);
}

/* Sorts the coordinates roughly, by counting, and takes those at both ends. */
static void
choose_voters (const float *vector, guint n, Query *query)
{
  g_autofree guint8 *bins = g_new (guint8, n);
  guint starts[N_BINS + 1] = { 0 };
  float largest = G_MINFLOAT, scale;

#pragma omp simd reduction(max : largest)
  for (gsize i = 0; i < n; i++)
    largest = MAX (ABS (vector[i]), largest);
  scale = 1 / largest;

#pragma omp simd
  for (gsize i = 0; i < n; i++)
    bins[i] = (int) ((1 - vector[i] * scale) * (0.5f * N_BINS - 1));

  for (guint i = 0; i < n; i++)
    starts[bins[i] + 1]++;
  for (guint bin = 0; bin < N_BINS; bin++)
    starts[bin + 1] += starts[bin];

  for (guint i = 0; i < n; i++)
    {
      const guint rank = starts[bins[i]]++;

      if (rank < N_HIGH_VOTES)
        query->offsets[rank] = i * sizeof (Bits);
      else if (n - rank <= N_VOTES - N_HIGH_VOTES)
        query->offsets[N_VOTES - (n - rank)] = i * sizeof (Bits);
    }
}

/* Keeps the @n_kept hits with the greatest margins; of equal ones, the earliest. */
static void
drop_weak_hits (Query *query, guint n_kept)
{
  guint counts[N_MARGINS] = { 0 }, least = N_MARGINS - 1, n_least = n_kept, n_hits = 0;

  if (query->n_hits <= n_kept)
    return;

  for (guint i = 0; i < query->n_hits; i++)
    counts[query->margins[i]]++;
  while (counts[least] < n_least)
    n_least -= counts[least--];

  for (guint i = 0; i < query->n_hits; i++)
    {
      const guint margin = query->margins[i];
      const gboolean is_tie = (margin == least) & (n_least > 0);

      query->hits[n_hits] = query->hits[i];
      query->margins[n_hits] = margin;
      n_hits += (margin > least) | is_tie;
      n_least -= is_tie;
    }

  query->n_hits = n_hits;
  query->min_margin = least + 1;
}

/* Each count_N() writes the binary digits of the sum of N votes, from vote @first on. */

G_ALWAYS_INLINE static inline void
count_1 (const char *block, const Query *query, guint first, Bits *sum)
{
  const Bits *signs = (const Bits *) (block + query->offsets[first]);

  sum[0] = first < N_HIGH_VOTES ? *signs : ~*signs;
}

/* Adds @other and the carry in the place above the @n_digits of @sum. */
G_ALWAYS_INLINE static inline void
add_digits (Bits *sum, const Bits *other, guint n_digits)
{
#pragma GCC unroll 8
  for (guint i = 0; i < n_digits; i++)
    {
      const Bits a = sum[i], b = other[i], carry = sum[n_digits];

      sum[i] = a ^ b ^ carry;
      sum[n_digits] = ((a ^ b) & (carry ^ a)) ^ a;
    }
}

#define DEFINE_COUNT(n, half, n_digits)                                                            \
  G_ALWAYS_INLINE static inline void count_##n (const char *block, const Query *query,             \
                                                guint first, Bits *sum)                            \
  {                                                                                                \
    Bits other[n_digits];                                                                          \
                                                                                                   \
    count_##half (block, query, first, sum);                                                       \
    count_##half (block, query, first + (half), other);                                            \
    count_1 (block, query, first + 2 * (half), &sum[n_digits]);                                    \
    add_digits (sum, other, n_digits);                                                             \
  }

DEFINE_COUNT (3, 1, 1)
DEFINE_COUNT (7, 3, 2)
DEFINE_COUNT (15, 7, 3)
DEFINE_COUNT (31, 15, 4)
DEFINE_COUNT (63, 31, 5)

static inline void
add_hit (Query *query, guint vector, const Bits *margins)
{
  const guint word = vector / 64 % BLOCK_WORDS, bit = vector % 64;
  guint margin = 0;

  for (guint i = 0; i < MARGIN_BITS; i++)
    margin |= (margins[i][word] >> bit & 1) << i;

  query->hits[query->n_hits] = vector;
  query->margins[query->n_hits++] = margin;
  if (query->n_hits == MAX_HITS)
    drop_weak_hits (query, PLUMB_N_MATCHES);
}

PLUMB_VECTORISED static void
scan_block (const PlumbSignIndex *self, gsize block, Query *queries, guint n_queries)
{
  const char *signs = (const char *) (self->signs + block * self->n_dimensions);

  for (Query *query = queries; query < queries + n_queries; query++)
    {
      Bits sum[MARGIN_BITS + 1], margins[MARGIN_BITS], reaches = ~(Bits){ 0 };
      guint busy_words = 0;

      if (query->min_margin == N_MARGINS)
        continue;

      count_63 (signs, query, 0, sum);

#pragma GCC unroll 8
      for (guint i = 0; i < MARGIN_BITS; i++)
        {
          const guint64 is_spare = (guint64) (query->min_margin >> i & 1) - 1;

          margins[i] = ~(sum[i] ^ sum[MARGIN_BITS]);
          reaches = (margins[i] & reaches) | (is_spare & (margins[i] | reaches));
        }

#pragma omp simd reduction(| : busy_words)
      for (guint word = 0; word < BLOCK_WORDS; word++)
        busy_words |= (guint) (reaches[word] != 0) << word;

      for (; busy_words != 0; busy_words &= busy_words - 1)
        {
          const guint word = __builtin_ctz (busy_words);

          for (guint64 bits = reaches[word]; bits != 0; bits &= bits - 1)
            {
              const gsize vector = block * BLOCK_VECTORS + 64 * word + __builtin_ctzll (bits);

              if (vector < self->n_vectors)
                add_hit (query, vector, margins);
            }
        }
    }
}

void
plumb_sign_index_match (const PlumbSignIndex *self,
                        const float *const *queries,
                        guint n_queries,
                        PlumbMatches *matches)
{
  g_autofree Query *running = g_new (Query, n_queries);

  for (guint i = 0; i < n_queries; i++)
    {
      choose_voters (queries[i], self->n_dimensions, &running[i]);
      running[i].min_margin = self->first_margin;
      running[i].n_hits = 0;
    }

  for (guint block = 0; block < self->n_blocks; block++)
    scan_block (self, block, running, n_queries);

  for (guint i = 0; i < n_queries; i++)
    {
      drop_weak_hits (&running[i], PLUMB_N_MATCHES);
      matches[i].len = running[i].n_hits;
      memcpy (matches[i].vectors, running[i].hits, running[i].n_hits * sizeof (guint));
    }
}
