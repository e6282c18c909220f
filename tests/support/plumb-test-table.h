/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

/* The same metrics over some of the rows, each judged anew. */
PlumbTable *plumb_test_table_slice (const PlumbTable *self, guint first_row, guint n_rows);
