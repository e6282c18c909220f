/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/services/plumb-derivation-private.h"

/* x_error_percent, from the series of x_total that differ only in their HTTP status. */
void plumb_derive_shares_by_status (PlumbDeriveSearch *search);

/* x_errors_percent, from x_errors_total and the requests that are named like it. */
void plumb_derive_shares_by_name (PlumbDeriveSearch *search);
