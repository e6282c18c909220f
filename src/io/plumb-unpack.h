/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"

/* What @packed_bytes may unpack to: @max_bytes, or less if that would be an absurd ratio. */
gsize plumb_unpack_get_limit (gsize packed_bytes, gsize max_bytes);

/* The content of a compressed file, or of the only file in a zip or tar archive. Anything else,
 * such as a workbook, comes back as it is. */
GBytes *plumb_unpack (GBytes *bytes, gsize max_bytes, const PlumbMonitor *monitor, GError **error);
