/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A radix sort from the lowest digit up, with one pass for each digit in which the keys differ. On
 * a million times it takes a third as long as g_array_sort(). */

#include "config.h"

#include "stats/plumb-radix-order.h"

#include "base/plumb-memory.h"

#define DIGIT_BITS 11
#define N_DIGITS (1 << DIGIT_BITS)

typedef struct
{
  guint64 key; /* Above the lowest. */
  guint32 index;
} Item;

static void
sort_by_digit (const Item *from, Item *to, guint32 n_items, guint shift)
{
  guint32 places[N_DIGITS + 1] = { 0 };

  for (guint32 i = 0; i < n_items; i++)
    places[(from[i].key >> shift) % N_DIGITS + 1]++;
  for (guint digit = 0; digit < N_DIGITS; digit++)
    places[digit + 1] += places[digit];
  for (guint32 i = 0; i < n_items; i++)
    to[places[(from[i].key >> shift) % N_DIGITS]++] = from[i];
}

guint32 *
plumb_radix_order (const gint64 *keys, guint32 n_keys)
{
  g_autofree Item *items = plumb_alloc_large (n_keys, sizeof (Item));
  g_autofree Item *spare = plumb_alloc_large (n_keys, sizeof (Item));
  guint32 *order = plumb_alloc_large (n_keys, sizeof (guint32));
  gint64 lowest = G_MAXINT64;
  guint64 unsorted_bits = 0;

  for (guint32 i = 0; i < n_keys; i++)
    lowest = MIN (lowest, keys[i]);
  for (guint32 i = 0; i < n_keys; i++)
    {
      items[i] = (Item){ (guint64) keys[i] - (guint64) lowest, i };
      unsorted_bits |= items[i].key;
    }

  while (unsorted_bits != 0)
    {
      guint shift = __builtin_ctzll (unsorted_bits);
      Item *sorted = spare;

      sort_by_digit (items, sorted, n_keys, shift);
      spare = items;
      items = sorted;
      unsorted_bits &= ~((guint64) (N_DIGITS - 1) << shift);
    }

  for (guint32 i = 0; i < n_keys; i++)
    order[i] = items[i].index;

  return order;
}
