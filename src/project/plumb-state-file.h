/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/plumb-state.h"

PlumbState *plumb_state_load (const char *path, const PlumbMonitor *monitor, GError **error);

/* Stores every part that has a value and can be stored, replacing @path atomically. */
gboolean plumb_state_save (const PlumbState *self,
                           const char *path,
                           const PlumbMonitor *monitor,
                           GError **error);

/* The same for whoever saves what they have loaded. @tag is as for plumb_output_open(). */
gboolean plumb_state_save_version (const PlumbState *self,
                                   const char *path,
                                   PlumbFileTag *tag,
                                   const PlumbMonitor *monitor,
                                   GError **error);

/* The same, but settles @part on the way: the disk stores the rest meanwhile. */
gboolean plumb_state_settle_and_save (PlumbState *self,
                                      const PlumbPart *part,
                                      const char *path,
                                      PlumbFileTag *tag,
                                      const PlumbMonitor *monitor,
                                      GError **error);

/* What people call the project at @path. */
char *plumb_state_file_get_name (const char *path);
