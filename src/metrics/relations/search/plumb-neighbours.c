/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/search/plumb-neighbours.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/search/plumb-tile.h"

typedef struct
{
  const PlumbTable *table;
  const PlumbMonitor *monitor;
  const guint *active;
  guint n_active;
  guint n_neighbours;
  float min_correlation;
  PlumbNeighbour *neighbours;
  GMutex mutex;
  PlumbTile *tiles[PLUMB_MAX_THREADS];
} Search;

static PlumbTileSide
get_side (const Search *search, gsize index)
{
  return (PlumbTileSide){ search->active + index * PLUMB_TILE_SIDE,
                          MIN (PLUMB_TILE_SIDE, search->n_active - index * PLUMB_TILE_SIDE) };
}

/* Ties go to the lower index, so that the order of the offers does not matter. */
static inline gboolean
is_closer (const PlumbNeighbour *a, const PlumbNeighbour *b)
{
  return fabsf (a->correlation) > fabsf (b->correlation)
         || (fabsf (a->correlation) == fabsf (b->correlation) && a->correlation != 0
             && a->metric < b->metric);
}

static inline void
offer (const Search *search, guint metric, PlumbNeighbour candidate)
{
  PlumbNeighbour *list = search->neighbours + (gsize) metric * search->n_neighbours;

  for (guint place = search->n_neighbours; place > 0 && is_closer (&candidate, &list[place - 1]);
       place--)
    {
      if (place < search->n_neighbours)
        list[place] = list[place - 1];
      list[place - 1] = candidate;
    }
}

static inline float
get_weakest (const Search *search, guint metric)
{
  const PlumbNeighbour *last = &search->neighbours[(gsize) (metric + 1) * search->n_neighbours - 1];

  return MAX (fabsf (last->correlation), search->min_correlation);
}

/* Nearly all correlations are weaker than the worst neighbour that either of their metrics has. A
 * vectorised pass rules those out before any list is touched. */
PLUMB_VECTORISED static void
offer_tile (const Search *search,
            const PlumbTileSide *rows,
            const PlumbTileSide *columns,
            const float *correlations)
{
  float column_weakest[PLUMB_TILE_SIDE];
  guint8 passes[PLUMB_TILE_SIDE];

  for (gsize j = 0; j < columns->n_metrics; j++)
    column_weakest[j] = get_weakest (search, columns->metrics[j]);

  for (gsize i = 0; i < rows->n_metrics; i++)
    {
      const float *row = correlations + i * PLUMB_TILE_SIDE;
      const float row_weakest = get_weakest (search, rows->metrics[i]);
      const gsize n = columns->n_metrics;
      const guint8 *next = passes + (rows->metrics == columns->metrics ? i + 1 : 0);

#pragma omp simd
      for (gsize j = 0; j < n; j++)
        passes[j] = fabsf (row[j]) >= MIN (row_weakest, column_weakest[j]);

      for (; (next = memchr (next, TRUE, passes + n - next)) != NULL; next++)
        {
          const gsize j = next - passes;

          offer (search, rows->metrics[i], (PlumbNeighbour){ columns->metrics[j], row[j] });
          offer (search, columns->metrics[j], (PlumbNeighbour){ rows->metrics[i], row[j] });
          column_weakest[j] = get_weakest (search, columns->metrics[j]);
        }
    }
}

static void
search_strip (gsize strip, guint worker, gpointer user_data)
{
  Search *search = user_data;
  const PlumbTileSide rows = get_side (search, strip);

  if (search->tiles[worker] == NULL)
    search->tiles[worker] = plumb_tile_new (search->table, search->monitor);

  for (gsize other = strip;
       other * PLUMB_TILE_SIDE < search->n_active && !plumb_monitor_is_cancelled (search->monitor);
       other++)
    {
      const PlumbTileSide columns = get_side (search, other);
      const float *correlations = plumb_tile_correlate (search->tiles[worker], &rows, &columns);
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&search->mutex);

      offer_tile (search, &rows, &columns, correlations);
    }
}

PlumbNeighbour *
plumb_neighbours_find (const PlumbTable *table,
                       guint n_neighbours,
                       double min_correlation,
                       const PlumbMonitor *monitor,
                       GError **error)
{
  gsize n_places = (gsize) table->n_metrics * n_neighbours;
  g_autofree PlumbNeighbour *neighbours = g_new (PlumbNeighbour, n_places + 1);
  g_autofree guint *active = g_new (guint, table->n_metrics);
  Search search = { table, monitor, active, 0, n_neighbours, min_correlation, neighbours };
  gboolean finished;

  for (gsize i = 0; i < n_places; i++)
    neighbours[i] = (PlumbNeighbour){ PLUMB_NO_METRIC, 0 };
  for (guint i = 0; i < table->n_metrics; i++)
    if (table->metrics[i].status == PLUMB_METRIC_ACTIVE)
      active[search.n_active++] = i;

  g_mutex_init (&search.mutex);
  finished = plumb_parallel_for ((search.n_active + PLUMB_TILE_SIDE - 1) / PLUMB_TILE_SIDE,
                                 search_strip, &search, monitor, _ ("Correlating metrics"), error);
  g_mutex_clear (&search.mutex);
  for (guint worker = 0; worker < PLUMB_MAX_THREADS; worker++)
    g_clear_pointer (&search.tiles[worker], plumb_tile_free);

  return finished ? g_steal_pointer (&neighbours) : NULL;
}
