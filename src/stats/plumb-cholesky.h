/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Turns the lower triangle of the n × n @matrix, which must be positive definite, into its Cholesky
 * factor. The upper triangle is not read. */
void plumb_factorise (double *matrix, gsize n);
