/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/prepare/plumb-prepare.h"

/* The series called @name, which must be there. */
const PlumbSeries *plumb_test_series_find (const PlumbSamples *samples, const char *name);

/* Asserts that a series is @expected, written as in "2026-03-14T12:00:00Z=5 +60=3 +60=nan": each
 * later time is given in seconds since the one before. */
void plumb_test_assert_series (const PlumbSamples *samples, const char *name, const char *expected);

void plumb_test_assert_note (const PlumbSamples *samples, const char *part);

/* Asserts that @error is set and that its message holds @part. */
void plumb_test_assert_message (const GError *error, const char *part);

/* Imports @text as a file called export.txt, whose times are in @zone unless that is NULL. */
PlumbSamples *plumb_test_import (const char *text, const char *zone);
void plumb_test_assert_import_fails (const char *text, gssize length, const char *cause);

/* The table of a few @series, each written as in "requests = 1 2 nan 4" with a value a minute. One
 * with "+=" is a counter, and the values are its rates. @edits may be NULL. */
PlumbTable *plumb_test_prepare (const char *const *series, const PlumbMetricEdits *edits);

/* Asserts that the metric called @name has the @expected values, which are written likewise. */
void plumb_test_assert_metric (const PlumbTable *table, const char *name, const char *expected);
