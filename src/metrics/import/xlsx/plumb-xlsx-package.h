/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "io/plumb-xml-parser.h"

/* Whether the zip archive @package holds a part at @path. */
gboolean plumb_xlsx_package_has_part (GBytes *package, const char *path);

/* Streams that part through @handler. */
gboolean plumb_xlsx_package_parse (GBytes *package,
                                   const char *path,
                                   const PlumbXmlHandler *handler,
                                   gpointer user_data,
                                   const PlumbMonitor *monitor,
                                   GError **error);
