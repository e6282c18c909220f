/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "io/plumb-file-tag.h"
#include "io/plumb-json-reader.h"
#include "io/plumb-json-writer.h"

/* The container of a project file: binary blocks, and a JSON manifest that refers to them. */
typedef struct _PlumbArchive PlumbArchive;
typedef struct _PlumbArchiveWriter PlumbArchiveWriter;

gboolean plumb_archive_has_signature (const char *path);

/* The manifest alone, without the time that reading and checking the blocks takes. NULL if @path
 * is no project that this release can read. */
JsonObject *plumb_archive_peek_manifest (const char *path);

PlumbArchive *plumb_archive_read (const char *path, const PlumbMonitor *monitor, GError **error);
void plumb_archive_free (PlumbArchive *self);

/* The manifest in the newest format, whichever the file has. */
JsonObject *plumb_archive_get_manifest (const PlumbArchive *self);

/* The block that the member @key refers to, aligned for any number and owned by the archive. Fails
 * like the getters of plumb-json-reader.h. */
GBytes *plumb_archive_get_block (const PlumbArchive *self,
                                 JsonObject *object,
                                 const char *key,
                                 GError **error);

/* @tag is as for plumb_output_open(). */
PlumbArchiveWriter *plumb_archive_writer_new (const char *path,
                                              PlumbFileTag *tag,
                                              const PlumbMonitor *monitor,
                                              GError **error);
void plumb_archive_writer_free (PlumbArchiveWriter *self);

/* Stores @block, once however often it is added, and refers to it from the member @key. A failure
 * is reported when the archive is committed. */
void plumb_archive_writer_add_block (PlumbArchiveWriter *self,
                                     PlumbJsonWriter *json,
                                     const char *key,
                                     GBytes *block);

/* The same for one block that is made of @pieces. */
void plumb_archive_writer_add_joined (PlumbArchiveWriter *self,
                                      PlumbJsonWriter *json,
                                      const char *key,
                                      GBytes *const *pieces,
                                      guint n_pieces);

/* Waits for the disk now, which leaves the commit little to wait for. */
void plumb_archive_writer_sync (PlumbArchiveWriter *self);

gboolean plumb_archive_writer_commit (PlumbArchiveWriter *self,
                                      const PlumbJsonWriter *manifest,
                                      GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbArchive, plumb_archive_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbArchiveWriter, plumb_archive_writer_free)
