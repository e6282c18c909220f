/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Turns the symmetric n × n @matrix, which must be finite, into its unit eigenvectors, a row each,
 * by falling eigenvalue. */
void plumb_diagonalise (double *matrix, gsize n, double *eigenvalues);
