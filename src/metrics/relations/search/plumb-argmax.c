/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/search/plumb-argmax.h"

#include <math.h>

#include "base/plumb-parallel.h"

/* Finding the maximum and then its position takes two loops, but the compiler can vectorise
 * both. */
PLUMB_VECTORISED guint
plumb_argmax (const float *scores, guint n)
{
  float greatest = -INFINITY;
  int position = n - 1;

#pragma omp simd reduction(max : greatest)
  for (int i = 0; i < (int) n; i++)
    greatest = scores[i] > greatest ? scores[i] : greatest;

#pragma omp simd reduction(min : position)
  for (int i = 0; i < (int) n; i++)
    {
      int candidate = scores[i] == greatest ? i : G_MAXINT;

      position = candidate < position ? candidate : position;
    }

  return position;
}
