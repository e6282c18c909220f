/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <dlfcn.h>
#include <gsl/gsl_blas.h>
#include <string.h>

#include "base/plumb-appender.h"
#include "base/plumb-init.h"
#include "base/plumb-parallel.h"

static void
test_gsl_runs_on_openblas (void)
{
  double numbers[] = { 3, 4 };
  gsl_vector_view vector = gsl_vector_view_array (numbers, 2);
  Dl_info library;

  g_assert_cmpfloat (gsl_blas_dnrm2 (&vector.vector), ==, 5);
  g_assert_true (dladdr (dlsym (RTLD_DEFAULT, "cblas_dsyrk"), &library));
  g_assert_nonnull (strstr (library.dli_fname, "libopenblas"));
}

static void
count_visit (gsize item, guint worker, gpointer visits)
{
  g_assert_cmpuint (worker, <, plumb_parallel_get_n_threads ());
  ((guint *) visits)[item]++;
}

static void
test_parallel_visits_each_item_once (void)
{
  guint visits[1000] = { 0 };

  plumb_parallel_set_n_threads (4);
  g_assert_true (plumb_parallel_for (G_N_ELEMENTS (visits), count_visit, visits, NULL, NULL, NULL));

  for (gsize i = 0; i < G_N_ELEMENTS (visits); i++)
    g_assert_cmpuint (visits[i], ==, 1);
}

/* It is long enough for huge pages. */
static void
test_appender_shares_its_array (void)
{
  g_autoptr (GArray) array = g_array_new (FALSE, FALSE, sizeof (guint64));
  PlumbAppender appender = { array };

  for (guint64 i = 0; i < 1000000; i++)
    if (i / 100 % 7 == 0)
      g_array_append_val (array, i);
    else
      plumb_append (&appender, i);
  plumb_appender_shorten (&appender, 900000);
  plumb_appender_shorten (&appender, 950000);

  g_assert_cmpuint (array->len, ==, 900000);
  for (guint i = 0; i < array->len; i++)
    g_assert_cmpuint (g_array_index (array, guint64, i), ==, i);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/runtime/appender-shares-its-array", test_appender_shares_its_array);
  g_test_add_func ("/runtime/gsl-runs-on-openblas", test_gsl_runs_on_openblas);
  g_test_add_func ("/runtime/parallel-visits-each-item-once", test_parallel_visits_each_item_once);

  return g_test_run ();
}
