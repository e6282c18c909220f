/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/services/plumb-derivation-private.h"

/* cpu_user+system, from cpu_user and cpu_system. A limit is on the two together, and their sum is
 * far less noisy, since the kernel splits it by sampling. */
void plumb_derive_cpu_times (PlumbDeriveSearch *search);

/* x_cores_in_use, from x_cores and the percentage of x's processors that is busy. Unlike the
 * percentage, it keeps its meaning when cores are added. */
void plumb_derive_cores (PlumbDeriveSearch *search);
