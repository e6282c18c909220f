/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The rate of each covariance kernel as a share of OpenBLAS's own on large square matrices. A
 * kernel is credited only with the multiplications that its answer needs, and charged for all the
 * rest: standardising, gathering and mirroring. One thread, by its CPU time, the best of a few
 * runs. */

#include "config.h"

#include <cblas.h>
#include <math.h>
#include <time.h>

#include "base/plumb-init.h"
#include "base/plumb-parallel.h"
#include "base/plumb-partition.h"
#include "metrics/relations/search/plumb-correlations.h"
#include "metrics/relations/search/plumb-sketch.h"
#include "support/plumb-test-system.h"

#define N_METRICS 22528 /* About as many as 50,000 metrics have representatives. */
#define N_HELD_METRICS 4096
#define N_ROWS 1440
#define SQUARE_SIDE 2048
#define ROWS_AT_ONCE 96
#define N_RUNS 5

typedef struct
{
  PlumbTable *table;
  guint *metrics;
  PlumbSketch *sketch;
  PlumbCorrelations *unheld;
  PlumbTile *tile;
  float *squares, *results;
} Bench;

/* Returns the number of floating-point operations that the answer needs. */
typedef double (*Kernel) (const Bench *bench);

static double
multiply_squares (const Bench *bench)
{
  const gsize n = SQUARE_SIDE;

  cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasTrans, n, n, n, 1, bench->squares, n,
               bench->squares, n, 0, bench->results, n);

  return 2.0 * n * n * n;
}

static double
compare_sketches (const Bench *bench)
{
  const PlumbTileSide rows = { bench->metrics, PLUMB_TILE_SIDE };
  g_autofree PlumbSketchSide *sides = g_new (PlumbSketchSide, 2);

  plumb_sketch_gather (bench->sketch, &rows, &sides[0]);
  for (guint first = 0; first < N_METRICS; first += PLUMB_TILE_SIDE)
    {
      plumb_sketch_gather (bench->sketch,
                           &(PlumbTileSide){ bench->metrics + first, PLUMB_TILE_SIDE }, &sides[1]);
      plumb_sketch_compare (bench->sketch, &sides[0], &sides[1], bench->results);
    }

  return 2.0 * PLUMB_TILE_SIDE * N_METRICS * plumb_sketch_get_n_segments (bench->sketch);
}

static double
correlate_tiles (const Bench *bench)
{
  const PlumbTileSide rows = { bench->metrics, PLUMB_TILE_SIDE };

  for (guint first = 0; first < N_METRICS; first += PLUMB_TILE_SIDE)
    plumb_tile_correlate (bench->tile, &rows,
                          &(PlumbTileSide){ bench->metrics + first, PLUMB_TILE_SIDE });

  return 2.0 * PLUMB_TILE_SIDE * N_METRICS * N_ROWS;
}

static double
fill_matrix (const Bench *bench)
{
  g_autoptr (PlumbCorrelations) held = plumb_correlations_new (
      bench->table, bench->metrics, N_HELD_METRICS, 0, N_ROWS, PLUMB_MAX_HELD_COLUMNS, NULL, NULL);

  return (double) N_HELD_METRICS * N_HELD_METRICS * held->n_rows;
}

static double
compute_rows (const Bench *bench)
{
  plumb_correlations_get_rows (bench->unheld, 0, ROWS_AT_ONCE, bench->results);

  return 2.0 * ROWS_AT_ONCE * N_METRICS * bench->unheld->n_rows;
}

static double
measure_rate (const Bench *bench, Kernel kernel)
{
  double best = 0;

  for (guint run = 0; run < N_RUNS; run++)
    {
      const clock_t start = clock ();
      const double n_operations = kernel (bench);

      best = fmax (best, n_operations * CLOCKS_PER_SEC / (clock () - start));
    }

  return best;
}

static PlumbTable *
make_table (void)
{
  g_autoptr (PlumbTestSystem) system = plumb_test_system_new (1, N_ROWS);

  for (guint i = 0; i < N_METRICS; i++)
    plumb_test_system_add_wander (system, 10, 0.5);

  return plumb_test_system_to_table (system);
}

int
main (void)
{
  static const struct
  {
    const char *name;
    Kernel kernel;
  } kernels[] = {
    { "Pairs, by their sketches", compare_sketches },
    { "Pairs, by their rows", correlate_tiles },
    { "Overlays, the whole matrix", fill_matrix },
    { "Overlays, rows on demand", compute_rows },
  };
  g_autoptr (PlumbTable) table = make_table ();
  g_autofree guint *metrics = plumb_partition_new (N_METRICS);
  g_autofree float *squares = g_new (float, (gsize) SQUARE_SIDE *SQUARE_SIDE);
  g_autofree float *results = g_new (float, (gsize) SQUARE_SIDE *SQUARE_SIDE);
  g_autoptr (PlumbSketch) sketch = NULL;
  g_autoptr (PlumbCorrelations) unheld = NULL;
  Bench bench = { table, metrics, .squares = squares, .results = results };
  double peak;

  plumb_init ();
  plumb_parallel_set_n_threads (1);
  for (guint i = 0; i < SQUARE_SIDE * SQUARE_SIDE; i++)
    squares[i] = i % 7;

  bench.sketch = sketch = plumb_sketch_new (table, metrics, N_METRICS, 0.01, NULL, NULL);
  bench.unheld = unheld =
      plumb_correlations_new (table, metrics, N_METRICS, 0, N_ROWS, 0, NULL, NULL);
  bench.tile = plumb_tile_new (table, NULL);

  peak = measure_rate (&bench, multiply_squares);
  g_print ("%-28s %5.0f GFLOP/s on its %s kernels\n", "OpenBLAS's sgemm", peak / 1e9,
           openblas_get_corename ());

  for (gsize i = 0; i < G_N_ELEMENTS (kernels); i++)
    {
      double rate = measure_rate (&bench, kernels[i].kernel);

      g_print ("%-28s %5.0f GFLOP/s %3.0f%%\n", kernels[i].name, rate / 1e9, 100 * rate / peak);
    }

  plumb_tile_free (bench.tile);

  return 0;
}
