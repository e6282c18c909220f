/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"

/* A network made without learning. Each subnet is a star of @subnet_size metrics, and each overlay
 * invariant explains a metric of its own by three subnets. One more metric has no invariant. */
PlumbNetwork *plumb_test_fleet (guint n_subnets, guint subnet_size, guint n_overlays);
