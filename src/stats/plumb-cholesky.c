/* SPDX-License-Identifier: GPL-3.0-or-later */

/* GSL's headers for linear algebra cannot be included together with those of OpenBLAS. */

#include "config.h"

#include "stats/plumb-cholesky.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_linalg.h>

void
plumb_factorise (double *matrix, gsize n)
{
  gsl_matrix_view view = gsl_matrix_view_array (matrix, n, n);
  const int status = gsl_linalg_cholesky_decomp1 (&view.matrix);

  if (status != GSL_SUCCESS)
    g_error ("Cannot factorise a matrix: %s", gsl_strerror (status));
}
