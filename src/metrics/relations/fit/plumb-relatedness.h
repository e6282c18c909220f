/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-basis.h"

/* Whether the changes of @values follow those of @fitted, which was fitted to them on @basis. Both
 * have a value for each of the basis's rows; @values may have gaps. @scratch has room for five
 * times as many. @doubt is set to the share by which the changes contradict the fitted slope. */
gboolean plumb_test_relatedness (const PlumbBasis *basis,
                                 const double *values,
                                 const double *fitted,
                                 double *scratch,
                                 double *doubt);
