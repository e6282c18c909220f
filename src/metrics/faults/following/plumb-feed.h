/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-reader.h"
#include "io/plumb-json-writer.h"
#include "metrics/import/plumb-import.h"

/* A source of samples that keep coming. For one thread at a time. */
typedef struct _PlumbFeed PlumbFeed;

/* Returns the samples that are new, or NULL without an error if there are none. It fails with
 * G_IO_ERROR_CLOSED once no more can come; after any other error it may be asked again. */
typedef PlumbSamples *(*PlumbFeedFunc) (gpointer data, const PlumbMonitor *monitor, GError **error);

/* Messages call the feed @name. It is worth asking every @interval_seconds. */
PlumbFeed *plumb_feed_new (const char *name,
                           double interval_seconds,
                           PlumbFeedFunc read,
                           gpointer data,
                           GDestroyNotify free_data);

/* Follows a file of lines from its start, or standard input for "-". @options may be NULL. */
PlumbFeed *plumb_feed_new_for_file (const char *path,
                                    const PlumbImportOptions *options,
                                    GError **error);

/* The same from the @place that plumb_feed_save_place() wrote, unless that is of another file. */
PlumbFeed *plumb_feed_resume_file (const char *path,
                                   const PlumbImportOptions *options,
                                   JsonObject *place,
                                   GError **error);

/* Adds members that say how far it has been read, if it can be read on from there. */
typedef void (*PlumbFeedPlaceFunc) (gconstpointer data, PlumbJsonWriter *json);
void plumb_feed_set_place_func (PlumbFeed *self, PlumbFeedPlaceFunc func);
void plumb_feed_save_place (const PlumbFeed *self, PlumbJsonWriter *json);

PlumbFeed *plumb_feed_ref (PlumbFeed *self);
void plumb_feed_unref (PlumbFeed *self);

const char *plumb_feed_get_name (const PlumbFeed *self);
double plumb_feed_get_interval (const PlumbFeed *self);

PlumbSamples *plumb_feed_read (PlumbFeed *self, const PlumbMonitor *monitor, GError **error);

/* For a writer that pauses for longer than its samples' spacing suggests. Zero is the default. */
void plumb_feed_set_patience (PlumbFeed *self, double seconds);

/* Whether nothing has come for longer than the patience, which by default is much longer than
 * samples @step_seconds apart would take. */
gboolean plumb_feed_is_stalled (const PlumbFeed *self, double step_seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbFeed, plumb_feed_unref)
