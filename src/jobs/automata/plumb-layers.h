/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-nfa.h"

/* One source of one model. */
typedef struct
{
  const PlumbModel *model;
  guint source;
} PlumbPickedSource;

/* Makes a layer of each pick. @symbols is sorted, and holds those of all the models. */
PlumbNfa *plumb_layers_side_by_side (const PlumbPickedSource *picks,
                                     guint n_picks,
                                     const GPtrArray *symbols);

/* The same, but where a path ends with a symbol that starts paths of @later, it goes on with those.
 */
PlumbNfa *plumb_layers_stitched (const PlumbPickedSource *picks,
                                 guint n_picks,
                                 const PlumbModel *later,
                                 const GPtrArray *symbols,
                                 GError **error);

/* Records in @stitched the ends of @earlier and the starts of @later that have no partner. */
void plumb_layers_add_open_ends (PlumbModel *stitched,
                                 const PlumbModel *earlier,
                                 const PlumbModel *later);
