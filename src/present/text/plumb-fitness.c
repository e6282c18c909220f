/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-fitness.h"

#include <math.h>

#include "io/plumb-format.h"

char *
plumb_format_fitness (double fitness)
{
  double tenths = floor (1000 * fitness + 1e-3);

  if (!isfinite (fitness))
    return plumb_format_value (fitness, NULL);

  return g_strdup_printf ("%.*f%%", tenths < 1000, tenths / 10);
}
