/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

/* A table of some @metrics alone, in the rows from @first to before @end. */
PlumbTable *plumb_table_new_excerpt (const PlumbTable *table,
                                     const guint *metrics,
                                     guint n_metrics,
                                     gsize first,
                                     gsize end);
