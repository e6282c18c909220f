/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/services/plumb-derivation-private.h"

/* x_mean, from x_sum and x_count. */
void plumb_derive_means (PlumbDeriveSearch *search);

/* x_p50, x_p95 and x_p99, from x_bucket{le="…"}. Unless kept, those become ingredients. */
void plumb_derive_percentiles (PlumbDeriveSearch *search, gboolean keeps_buckets);
