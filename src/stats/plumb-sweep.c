/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "stats/plumb-sweep.h"

#include <math.h>

/* A pivot that is a smaller share of the largest diagonal entry counts as zero. */
#define SINGULAR_SHARE 1e-11

static void
swap_rows (double *a, double *b, gsize length)
{
  for (gsize i = 0; i < length && a != b; i++)
    {
      double kept = a[i];

      a[i] = b[i];
      b[i] = kept;
    }
}

/* Without symmetry the diagonal may hold zeros, so each unknown is swept with the remaining
 * equation in which it weighs most. */
void
plumb_solve (double *equations, gsize n, double *solution)
{
  const gsize width = n + 1;
  double negligible = 0;

  for (gsize i = 0; i < n; i++)
    negligible = MAX (negligible, SINGULAR_SHARE * fabs (equations[i * width + i]));

  for (gsize unknown = 0; unknown < n; unknown++)
    {
      double *top = &equations[unknown * width], *best = top;

      for (gsize i = unknown + 1; i < n; i++)
        if (fabs (equations[i * width + unknown]) > fabs (best[unknown]))
          best = &equations[i * width];

      if (fabs (best[unknown]) > negligible)
        {
          swap_rows (top + unknown, best + unknown, width - unknown);
          plumb_sweep_columns (equations, n, width, unknown + 1, unknown);
        }
      else
        {
          for (gsize j = unknown; j < width; j++)
            top[j] = 0;
        }
    }

  for (gsize i = 0; i < n; i++)
    solution[i] = equations[i * width + n];
}
