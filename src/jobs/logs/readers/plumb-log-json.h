/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-slice.h"

/* Streams JSON documents, one after another, as the paths and texts of their values. A path has the
 * keys from the top with slashes between them, as in "time/start"; arrays add nothing to it. */
typedef struct _PlumbLogJson PlumbLogJson;

typedef struct
{
  /* A string, or the spelling of a number, true or false. */
  void (*value) (PlumbSlice path, PlumbSlice text, gpointer user_data);
  void (*object_end) (PlumbSlice path, gpointer user_data);
} PlumbLogJsonHandler;

PlumbLogJson *plumb_log_json_new (const PlumbLogJsonHandler *handler, gpointer user_data);
void plumb_log_json_free (PlumbLogJson *self);

/* Takes the next piece. After a fault, or too deep a nesting, it starts afresh. */
gboolean plumb_log_json_feed (PlumbLogJson *self, PlumbSlice text);

gboolean plumb_log_json_is_inside_object (const PlumbLogJson *self);
