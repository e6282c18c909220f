/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A growing file as a feed. Each batch of new lines is imported behind the file's header, which is
 * whatever comes before the first line that yields a sample; so any format of lines can be
 * followed, with no knowledge of it here. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-follow.h"
#include "io/plumb-input.h"
#include "metrics/faults/following/plumb-feed.h"

#define POLL_SECONDS 0.25
#define MAX_HEADER_LINES 16

typedef struct
{
  char *name;
  char *uri; /* NULL for standard input. */
  PlumbFollow *follow;
  PlumbImportOptions *options;
  GByteArray *text; /* The header, and the lines that have not been imported. */
  gsize header_size;
  gboolean knows_header;
} FileFeed;

static void
file_feed_free (gpointer data)
{
  FileFeed *self = data;

  g_free (self->name);
  g_free (self->uri);
  g_clear_pointer (&self->follow, plumb_follow_free);
  plumb_import_options_free (self->options);
  g_byte_array_unref (self->text);
  g_free (self);
}

static PlumbSamples *
import_start (const FileFeed *self,
              gsize size,
              PlumbImportOptions **settled,
              const PlumbMonitor *monitor,
              GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (self->text->data, size);

  return plumb_import_bytes (self->name, bytes, self->options, settled, monitor, error);
}

static gboolean
start_has_samples (const FileFeed *self, gsize size)
{
  g_autoptr (PlumbSamples) samples = import_start (self, size, NULL, NULL, NULL);

  return samples != NULL;
}

static gsize
skip_line (const GByteArray *text, gsize offset)
{
  const guint8 *end = memchr (text->data + offset, '\n', text->len - offset);

  return end != NULL ? (gsize) (end + 1 - text->data) : text->len;
}

static void
find_header (FileFeed *self)
{
  self->header_size = 0;
  self->knows_header = TRUE;

  for (guint line = 0; line < MAX_HEADER_LINES; line++)
    {
      gsize end = skip_line (self->text, self->header_size);

      if (end == self->text->len || start_has_samples (self, end))
        break;

      self->header_size = end;
    }
}

/* After a rotation, some writers start with a header, perhaps another, and some just go on. */
static void
drop_outdated_header (FileFeed *self)
{
  if (start_has_samples (self, skip_line (self->text, self->header_size)))
    return;

  g_byte_array_remove_range (self->text, 0, self->header_size);
  self->header_size = 0;
  self->knows_header = FALSE;
}

static gboolean
may_be_only_header (const FileFeed *self)
{
  gsize end = 0;

  for (guint line = 0; line < MAX_HEADER_LINES; line++)
    end = skip_line (self->text, end);

  return !self->knows_header && end == self->text->len;
}

static PlumbSamples *
import_lines (FileFeed *self, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbImportOptions) settled = NULL;
  g_autoptr (GError) failure = NULL;
  PlumbSamples *samples = import_start (self, self->text->len, &settled, monitor, &failure);
  gboolean has_no_row =
      g_error_matches (failure, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE)
      || (g_error_matches (failure, PLUMB_ERROR, PLUMB_ERROR_INVALID) && may_be_only_header (self));

  if (samples != NULL && !self->knows_header)
    {
      plumb_import_options_free (self->options);
      self->options = g_steal_pointer (&settled);
      find_header (self);
    }

  if (self->knows_header || self->text->len > PLUMB_FOLLOW_MAX_LINE_BYTES)
    g_byte_array_set_size (self->text, self->header_size);

  if (failure != NULL && !has_no_row)
    g_propagate_error (error, g_steal_pointer (&failure));

  return samples;
}

static PlumbSamples *
read_file (gpointer data, const PlumbMonitor *monitor, GError **error)
{
  FileFeed *self = data;
  gboolean is_start;
  g_autoptr (GBytes) lines = plumb_follow_read (self->follow, &is_start, error);

  if (lines == NULL || g_bytes_get_size (lines) == 0)
    return NULL;

  if (is_start)
    g_byte_array_set_size (self->text, self->header_size);

  g_byte_array_append (self->text, g_bytes_get_data (lines, NULL), g_bytes_get_size (lines));
  if (is_start && self->knows_header)
    drop_outdated_header (self);

  return import_lines (self, monitor, error);
}

static void
save_place (gconstpointer data, PlumbJsonWriter *json)
{
  const FileFeed *self = data;
  const PlumbFollowPosition position = plumb_follow_get_position (self->follow);
  g_autofree char *header = NULL;

  if (self->uri == NULL || !self->knows_header)
    return;

  header = g_base64_encode (self->text->data, self->header_size);
  plumb_json_add_string (json, "uri", self->uri);
  plumb_json_add_int (json, "inode", (gint64) position.inode);
  plumb_json_add_int (json, "offset", (gint64) position.offset);
  plumb_json_add_int (json, "fingerprint", (gint64) position.fingerprint);
  plumb_json_add_int (json, "modified", position.time);
  plumb_json_add_string (json, "header", header);

  for (const PlumbOption *option = plumb_import_option_set.options; option->key != NULL; option++)
    if (option->is_per_file)
      {
        g_autofree char *text = plumb_option_format (option, self->options);

        plumb_json_add_string (json, option->key, text);
      }
}

/* A few new lines may not show the conventions that the start of the file did. */
static void
restore_conventions (FileFeed *self, JsonObject *place)
{
  for (const PlumbOption *option = plumb_import_option_set.options; option->key != NULL; option++)
    {
      const char *saved = plumb_json_get_optional_string (place, option->key, NULL);
      g_autofree char *given = plumb_option_format (option, self->options);

      if (given == NULL && saved != NULL)
        plumb_option_parse (option, self->options, saved, NULL, NULL);
    }
}

static gboolean
restore_place (FileFeed *self, JsonObject *place, PlumbFollowPosition *position)
{
  g_autoptr (GError) failure = NULL;
  const char *uri = plumb_json_get_string (place, "uri", &failure);
  const char *header = plumb_json_get_string (place, "header", &failure);
  g_autofree guchar *bytes = NULL;

  position->inode = plumb_json_get_int (place, "inode", G_MININT64, G_MAXINT64, &failure);
  position->offset = plumb_json_get_int (place, "offset", 0, G_MAXINT64, &failure);
  position->fingerprint =
      plumb_json_get_int (place, "fingerprint", G_MININT64, G_MAXINT64, &failure);
  position->time = plumb_json_get_int (place, "modified", 0, G_MAXINT64, NULL);
  if (failure != NULL || g_strcmp0 (uri, self->uri) != 0)
    return FALSE;

  bytes = g_base64_decode (header, &self->header_size);
  g_byte_array_append (self->text, bytes, self->header_size);
  self->knows_header = TRUE;
  restore_conventions (self, place);

  return TRUE;
}

PlumbFeed *
plumb_feed_resume_file (const char *path,
                        const PlumbImportOptions *options,
                        JsonObject *place,
                        GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  FileFeed *self = g_new0 (FileFeed, 1);
  PlumbFollowPosition position;
  PlumbFeed *feed;

  self->name = plumb_input_get_display_name (path);
  self->uri = g_str_equal (path, "-") ? NULL : g_filename_to_uri (absolute, NULL, NULL);
  self->options = plumb_import_options_new_for_file (options, path);
  self->options->is_followed = TRUE;
  self->text = g_byte_array_new ();
  self->follow = plumb_follow_new (
      path, place != NULL && restore_place (self, place, &position) ? &position : NULL, error);
  if (self->follow == NULL)
    {
      file_feed_free (self);
      return NULL;
    }

  feed = plumb_feed_new (self->name, POLL_SECONDS, read_file, self, file_feed_free);
  plumb_feed_set_place_func (feed, save_place);

  return feed;
}

PlumbFeed *
plumb_feed_new_for_file (const char *path, const PlumbImportOptions *options, GError **error)
{
  return plumb_feed_resume_file (path, options, NULL, error);
}
