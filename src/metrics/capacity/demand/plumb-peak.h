/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* What counts as the peak of a stretch of rows. */
typedef enum
{
  PLUMB_PEAK_P95,
  PLUMB_PEAK_P99,
  PLUMB_PEAK_MAX,
  PLUMB_N_PEAKS,
} PlumbPeak;

extern const char *const plumb_peak_names[];

/* The share of the rows that do not exceed each kind of peak. */
extern const double plumb_peak_shares[PLUMB_N_PEAKS];

/* Reorders @values. The peaks are NaN if all are gaps. */
void plumb_peaks_measure (double *values, gsize n_rows, double peaks[PLUMB_N_PEAKS]);
