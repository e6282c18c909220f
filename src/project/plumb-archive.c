/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The layout, with all numbers little-endian:
 *
 *   signature (12 bytes), format version (4)
 *   blocks, each padded to a multiple of 8 bytes
 *   manifest (JSON)
 *   offset of the manifest (8), XXH3-64 of everything before it (8)
 */

#include "config.h"

#include "project/plumb-archive.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "base/plumb-error.h"
#include "base/plumb-memory.h"
#include "io/plumb-output.h"
#include "project/plumb-migrations.h"

/* Blocks hold numbers as the machine does. */
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

#define SIGNATURE "\x89Plumbline\r\n"
#define BLOCK_ALIGNMENT_BYTES 8
#define READ_BYTES (16 << 20)
#define BUFFER_BYTES (256 << 10)
#define MAX_MANIFEST_BYTES (512 << 20)

typedef struct
{
  char signature[sizeof SIGNATURE - 1];
  guint32 version;
} Header;

typedef struct
{
  guint64 manifest_offset;
  guint64 checksum;
} Trailer;

struct _PlumbArchive
{
  GBytes *content;
  gsize manifest_offset;
  JsonObject *manifest;
  GHashTable *block_at_offset;
};

struct _PlumbArchiveWriter
{
  PlumbOutput *output;
  const PlumbMonitor *monitor;
  XXH3_state_t *checksum;
  GByteArray *buffer;
  gsize size;
  GHashTable *offset_of_block;
  GError *error;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FILE, fclose)

static gboolean
read_header (FILE *file, guint *format, GError **error)
{
  const guint newest = plumb_migrations_get_format (plumb_migrations);
  Header header = { 0 };

  if (file == NULL || (fread (&header, sizeof header, 1, file) != 1 && ferror (file)))
    return plumb_error_set_errno (error);

  if (memcmp (header.signature, SIGNATURE, sizeof header.signature) != 0 || header.version == 0)
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("Not a Plumbline project"));
      return FALSE;
    }

  if (header.version > newest)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_NEWER_VERSION,
                   _ ("The project has format %u, and needs a newer Plumbline; "
                      "this one reads up to format %u"),
                   header.version, newest);
      return FALSE;
    }

  *format = header.version;

  return TRUE;
}

/* Looking into a pipe would take its first bytes away. */
static FILE *
open_if_regular (const char *path)
{
  return g_file_test (path, G_FILE_TEST_IS_REGULAR) ? fopen (path, "rbe") : NULL;
}

gboolean
plumb_archive_has_signature (const char *path)
{
  g_autoptr (FILE) file = open_if_regular (path);
  g_autoptr (GError) error = NULL;
  guint format;

  return read_header (file, &format, &error)
         || g_error_matches (error, PLUMB_ERROR, PLUMB_ERROR_NEWER_VERSION);
}

/* The file is not mapped: someone overwriting it in place would change an open project. */
static GBytes *
read_content (FILE *file, const PlumbMonitor *monitor, GError **error)
{
  g_autofree char *content = NULL;
  off_t size = fseeko (file, 0, SEEK_END) == 0 ? ftello (file) : -1;
  gsize length = 0;

  if (size < 0)
    {
      plumb_error_set_errno (error);
      return NULL;
    }

  rewind (file);
  content = plumb_try_alloc_large (size, 1);
  if (content == NULL)
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                           _ ("There is not enough memory for the project"));
      return NULL;
    }

  while (length < (gsize) size && !feof (file))
    {
      if (!plumb_monitor_step (monitor, _ ("Opening"), (double) length / size, error))
        return NULL;

      length += fread (content + length, 1, MIN (size - length, READ_BYTES), file);
      if (ferror (file))
        {
          plumb_error_set_errno (error);
          return NULL;
        }
    }

  return g_bytes_new_take (g_steal_pointer (&content), length);
}

static gboolean
find_manifest (const char *content, gsize size, gsize *offset, gsize *length)
{
  Trailer trailer;

  if (size < sizeof (Header) + sizeof trailer)
    return FALSE;

  memcpy (&trailer, content + size - sizeof trailer, sizeof trailer);
  *offset = trailer.manifest_offset;
  *length = size - sizeof trailer - *offset;

  return *offset <= size - sizeof trailer
         && trailer.checksum == XXH3_64bits (content, size - sizeof trailer.checksum);
}

static gboolean
check_manifest_length (gsize length, GError **error)
{
  if (length > MAX_MANIFEST_BYTES)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                 _ ("The project’s names, choices and results take more than the limit of %d MiB"),
                 MAX_MANIFEST_BYTES >> 20);

  return length <= MAX_MANIFEST_BYTES;
}

static JsonObject *
parse_manifest (const char *text, gsize length, guint format, GError **error)
{
  JsonObject *manifest = plumb_json_parse (text, length, error);

  if (manifest != NULL)
    plumb_migrations_apply (plumb_migrations, format, manifest);

  return manifest;
}

JsonObject *
plumb_archive_peek_manifest (const char *path)
{
  g_autoptr (FILE) file = open_if_regular (path);
  g_autofree char *text = NULL;
  guint format = 0;
  Trailer trailer;
  guint64 length;

  if (!read_header (file, &format, NULL) || fseeko (file, -(off_t) sizeof trailer, SEEK_END) != 0
      || fread (&trailer, sizeof trailer, 1, file) != 1)
    return NULL;

  length = ftello (file) - sizeof trailer - trailer.manifest_offset;
  if (length > MAX_MANIFEST_BYTES || fseeko (file, (off_t) trailer.manifest_offset, SEEK_SET) != 0)
    return NULL;

  text = g_malloc (length + 1);

  return fread (text, length, 1, file) == 1 ? parse_manifest (text, length, format, NULL) : NULL;
}

PlumbArchive *
plumb_archive_read (const char *path, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbArchive) self = g_new0 (PlumbArchive, 1);
  g_autoptr (FILE) file = fopen (path, "rbe");
  const char *content;
  gsize size, manifest_length;
  guint format = 0;

  if (read_header (file, &format, error))
    self->content = read_content (file, monitor, error);
  if (self->content == NULL)
    return NULL;

  content = g_bytes_get_data (self->content, &size);
  self->block_at_offset = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_bytes_unref);

  if (!find_manifest (content, size, &self->manifest_offset, &manifest_length))
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                           _ ("The project is damaged or cut short"));
      return NULL;
    }

  if (check_manifest_length (manifest_length, error))
    self->manifest =
        parse_manifest (content + self->manifest_offset, manifest_length, format, error);

  return self->manifest != NULL ? g_steal_pointer (&self) : NULL;
}

void
plumb_archive_free (PlumbArchive *self)
{
  g_clear_pointer (&self->block_at_offset, g_hash_table_unref);
  g_clear_pointer (&self->manifest, json_object_unref);
  g_clear_pointer (&self->content, g_bytes_unref);
  g_free (self);
}

JsonObject *
plumb_archive_get_manifest (const PlumbArchive *self)
{
  return self->manifest;
}

GBytes *
plumb_archive_get_block (const PlumbArchive *self,
                         JsonObject *object,
                         const char *key,
                         GError **error)
{
  JsonArray *place = plumb_json_get_array (object, key, error);
  gsize offset = plumb_json_int_at (place, 0, 0, self->manifest_offset, error);
  gsize size = plumb_json_int_at (place, 1, 0, self->manifest_offset - offset, error);
  GBytes *block;

  /* An empty block has the offset of the one after it, so all empty ones are filed under 0. */
  if (size == 0)
    offset = 0;

  block = g_hash_table_lookup (self->block_at_offset, GSIZE_TO_POINTER (offset));
  if (offset % BLOCK_ALIGNMENT_BYTES != 0 || (block != NULL && g_bytes_get_size (block) != size)
      || (offset == 0 && size > 0))
    {
      if (error != NULL && *error == NULL)
        g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("“%s” refers to no block"), key);
      offset = size = 0;
      block = g_hash_table_lookup (self->block_at_offset, NULL);
    }

  if (block == NULL)
    {
      block = g_bytes_new_from_bytes (self->content, offset, size);
      g_hash_table_insert (self->block_at_offset, GSIZE_TO_POINTER (offset), block);
    }

  return block;
}

static void
write_through (PlumbArchiveWriter *self, const guint8 *data, gsize size)
{
  for (gsize done = 0; done < size && self->error == NULL; done += BUFFER_BYTES)
    {
      gsize piece = MIN (size - done, BUFFER_BYTES);

      XXH3_64bits_update (self->checksum, data + done, piece);
      if (plumb_monitor_step (self->monitor, _ ("Saving"), 0, &self->error))
        plumb_output_write (self->output, data + done, piece, &self->error);
    }
}

static void
flush (PlumbArchiveWriter *self)
{
  write_through (self, self->buffer->data, self->buffer->len);
  g_byte_array_set_size (self->buffer, 0);
}

static void
append (PlumbArchiveWriter *self, gconstpointer data, gsize size)
{
  if (self->buffer->len + size > BUFFER_BYTES)
    flush (self);

  if (size > BUFFER_BYTES)
    write_through (self, data, size);
  else if (size > 0)
    g_byte_array_append (self->buffer, data, size);

  self->size += size;
}

PlumbArchiveWriter *
plumb_archive_writer_new (const char *path,
                          PlumbFileTag *tag,
                          const PlumbMonitor *monitor,
                          GError **error)
{
  const Header header = { SIGNATURE, plumb_migrations_get_format (plumb_migrations) };
  PlumbOutput *output = plumb_output_open (path, tag, error);
  PlumbArchiveWriter *self;

  if (output == NULL)
    return NULL;

  self = g_new0 (PlumbArchiveWriter, 1);
  self->output = output;
  self->monitor = monitor;
  self->checksum = XXH3_createState ();
  self->buffer = g_byte_array_sized_new (BUFFER_BYTES);
  self->offset_of_block = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) g_bytes_unref, NULL);

  XXH3_64bits_reset (self->checksum);
  append (self, &header, sizeof header);

  return self;
}

void
plumb_archive_writer_free (PlumbArchiveWriter *self)
{
  g_clear_error (&self->error);
  g_hash_table_unref (self->offset_of_block);
  g_byte_array_unref (self->buffer);
  XXH3_freeState (self->checksum);
  plumb_output_free (self->output);
  g_free (self);
}

static void
refer_to_block (PlumbJsonWriter *json, const char *key, gsize offset, gsize size)
{
  plumb_json_begin_array (json, key);
  plumb_json_add_int (json, NULL, offset);
  plumb_json_add_int (json, NULL, size);
  plumb_json_end_array (json);
}

void
plumb_archive_writer_add_joined (PlumbArchiveWriter *self,
                                 PlumbJsonWriter *json,
                                 const char *key,
                                 GBytes *const *pieces,
                                 guint n_pieces)
{
  static const char padding[BLOCK_ALIGNMENT_BYTES] = { 0 };
  const gsize offset = self->size;

  for (guint i = 0; i < n_pieces; i++)
    append (self, g_bytes_get_data (pieces[i], NULL), g_bytes_get_size (pieces[i]));

  refer_to_block (json, key, offset, self->size - offset);
  append (self, padding, -self->size % BLOCK_ALIGNMENT_BYTES);
}

void
plumb_archive_writer_add_block (PlumbArchiveWriter *self,
                                PlumbJsonWriter *json,
                                const char *key,
                                GBytes *block)
{
  gsize offset = GPOINTER_TO_SIZE (g_hash_table_lookup (self->offset_of_block, block));

  if (offset != 0)
    {
      refer_to_block (json, key, offset, g_bytes_get_size (block));
      return;
    }

  g_hash_table_insert (self->offset_of_block, g_bytes_ref (block), GSIZE_TO_POINTER (self->size));
  plumb_archive_writer_add_joined (self, json, key, &block, 1);
}

void
plumb_archive_writer_sync (PlumbArchiveWriter *self)
{
  if (self->error == NULL)
    plumb_output_sync (self->output, &self->error);
}

gboolean
plumb_archive_writer_commit (PlumbArchiveWriter *self,
                             const PlumbJsonWriter *manifest,
                             GError **error)
{
  Trailer trailer = { .manifest_offset = self->size };
  gsize length;
  const char *text = plumb_json_writer_get_text (manifest, &length);

  if (!check_manifest_length (length, error))
    return FALSE;

  append (self, text, length);
  append (self, &trailer.manifest_offset, sizeof trailer.manifest_offset);
  flush (self);

  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return FALSE;
    }

  trailer.checksum = XXH3_64bits_digest (self->checksum);

  return plumb_output_write (self->output, &trailer.checksum, sizeof trailer.checksum, error)
         && plumb_output_commit (self->output, error);
}
