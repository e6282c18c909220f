/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <sys/stat.h>

#include "base/plumb-monitor.h"

/* A private copy of the regular file @fd, as it was when fstat() gave @status. The file must not be
 * empty. Whatever is appended meanwhile is left out. If the file is cut short or rewritten while it
 * is copied, these fail; what happens to it afterwards does not matter. */
GBytes *plumb_snapshot_in_memory (int fd,
                                  const struct stat *status,
                                  const PlumbMonitor *monitor,
                                  GError **error);

/* This copy is a nameless temporary file, mapped, so that it need not fit in memory. */
GBytes *plumb_snapshot_on_disk (int fd,
                                const struct stat *status,
                                const PlumbMonitor *monitor,
                                GError **error);

/* Lets a part of a copy on disk leave memory; it stays readable. Any other memory would be erased.
 */
void plumb_snapshot_release (const char *start, gsize size);
