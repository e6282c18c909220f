/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-file-tag.h"
#include "io/plumb-json-reader.h"
#include "io/plumb-json-writer.h"
#include "jobs/automata/plumb-model.h"

#define PLUMB_MODEL_FORMAT "plumbline-model"

/* Version 2 added the jobs that are cut off. A model that has none is written as version 1. */
#define PLUMB_MODEL_VERSION 2

typedef struct
{
  gsize max_bytes;
  guint32 max_states;
  guint32 max_edges;
  guint32 max_sources;
  gboolean only_shareable;
} PlumbModelLimits;

/* For a file that the user names, and for a model that another site sends. */
extern const PlumbModelLimits plumb_model_limits_file;
extern const PlumbModelLimits plumb_model_limits_received;

gboolean plumb_model_limits_check_size (const PlumbModelLimits *self, gsize size, GError **error);

/* Writes the members of a model into the open object, with any private part. For another site,
 * write what plumb_model_share() returns. */
void plumb_model_write (const PlumbModel *self, PlumbJsonWriter *json);
void plumb_model_write_open_ends (const PlumbModel *self, PlumbJsonWriter *json);
GBytes *plumb_model_to_bytes (const PlumbModel *self);

/* Refuses a model that would be too large to load again. @tag is as for plumb_output_open(). */
gboolean plumb_model_save (const PlumbModel *self,
                           const char *path,
                           PlumbFileTag *tag,
                           GError **error);

/* Whether @path is a regular file that begins as a model does. */
gboolean plumb_model_file_recognise (const char *path);

/* None of these trusts its input. */
PlumbModel *plumb_model_read (JsonObject *object, const PlumbModelLimits *limits, GError **error);
PlumbModel *plumb_model_from_bytes (GBytes *bytes, const PlumbModelLimits *limits, GError **error);
PlumbModel *plumb_model_load (const char *path, GError **error);
