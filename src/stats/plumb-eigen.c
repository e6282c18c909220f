/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "stats/plumb-eigen.h"

#include <gsl/gsl_eigen.h>
#include <gsl/gsl_errno.h>

void
plumb_diagonalise (double *matrix, gsize n, double *eigenvalues)
{
  g_autofree double *space = g_new (double, n *n);
  gsl_matrix_view view = gsl_matrix_view_array (matrix, n, n);
  gsl_matrix_view vectors = gsl_matrix_view_array (space, n, n);
  gsl_vector_view values = gsl_vector_view_array (eigenvalues, n);
  gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc (n);
  int status = workspace != NULL
                   ? gsl_eigen_symmv (&view.matrix, &values.vector, &vectors.matrix, workspace)
                   : GSL_ENOMEM;

  if (status == GSL_SUCCESS)
    status = gsl_eigen_symmv_sort (&values.vector, &vectors.matrix, GSL_EIGEN_SORT_VAL_DESC);
  if (status == GSL_SUCCESS)
    status = gsl_matrix_transpose_memcpy (&view.matrix, &vectors.matrix);

  /* No data can cause this: GSL refuses only sizes that do not match. */
  if (status != GSL_SUCCESS)
    g_error ("Cannot find eigenvectors: %s", gsl_strerror (status));

  gsl_eigen_symmv_free (workspace);
}
