/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-output-arguments.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "metrics/series/plumb-samples-json.h"
#include "present/drawing/plumb-export.h"

#define HEAD_BYTES 1024
#define PDF_TAIL_BYTES 128

/* How the files that Plumbline exports begin. The patterns are narrow on purpose: a drawing or a
 * document from another program is someone's work, and cannot be made again by a command. */
static const char *const export_patterns[] = {
  /* An editor may keep a picture's signature, but writes what follows it in its own way. */
  ("<\\?xml [^>]*>\n" PLUMB_SVG_SIGNATURE
   "<svg xmlns=\"[^\"]*\" xmlns:xlink=\"[^\"]*\" width=\"[^>]*>\n<(defs|g|rect)\\b"),
  "\\x89PNG.{33}tEXtSoftware.Plumbline.{8}sRGB.{9}IDAT",

  /* Reports. */
  "<!DOCTYPE html>\n.*content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\"",
  "metric,unit,value,low,high,cautious,observed_peak,",
  "\\{\"scenario\":.*,\"horizon\":",

  /* Networks. */
  "digraph invariants \\{\n",
  "<\\?xml [^>]*>\n<graphml [^>]*>\n.*<key id=\"subnet\" for=\"node\"",
};

static gboolean
is_export (const char *head, gsize length)
{
  for (gsize i = 0; i < G_N_ELEMENTS (export_patterns); i++)
    {
      g_autoptr (GRegex) regex = g_regex_new (
          export_patterns[i], G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL);

      if (g_regex_match_full (regex, head, (gssize) length, 0, 0, NULL, NULL))
        return TRUE;
    }

  return FALSE;
}

/* A PDF's signature is just before its last keyword. */
static gboolean
is_own_pdf (GFileInputStream *stream)
{
  g_autoptr (GRegex) regex = g_regex_new (PLUMB_PDF_SIGNATURE "startxref", G_REGEX_RAW, 0, NULL);
  g_autofree char *tail = g_malloc (PDF_TAIL_BYTES);
  GSeekable *seekable = G_SEEKABLE (stream);
  gsize length;

  return g_seekable_seek (seekable, 0, G_SEEK_END, NULL, NULL)
         && g_seekable_seek (seekable, MAX (g_seekable_tell (seekable) - PDF_TAIL_BYTES, 0),
                             G_SEEK_SET, NULL, NULL)
         && g_input_stream_read_all (G_INPUT_STREAM (stream), tail, PDF_TAIL_BYTES, &length, NULL,
                                     NULL)
         && g_regex_match_full (regex, tail, (gssize) length, 0, 0, NULL, NULL);
}

/* An empty file counts too, such as mktemp makes. */
static gboolean
is_earlier_output (const char *path, PlumbOutputKind kind)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = NULL;
  char head[HEAD_BYTES];
  gsize length;

  if (kind == PLUMB_OUTPUT_DOCUMENT || !g_file_test (path, G_FILE_TEST_IS_REGULAR)
      || (stream = g_file_read (file, NULL, NULL)) == NULL
      || !g_input_stream_read_all (G_INPUT_STREAM (stream), head, sizeof head, &length, NULL, NULL))
    return FALSE;

  if (length == 0)
    return TRUE;
  if (kind != PLUMB_OUTPUT_EXPORT)
    return plumb_samples_json_has_signature (head, length);

  return g_strstr_len (head, (gssize) length, "%PDF-") == head ? is_own_pdf (stream)
                                                               : is_export (head, length);
}

static gboolean
is_same_file (const GStatBuf *a, const GStatBuf *b)
{
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static gboolean
is_input (const GStatBuf *output, const char *const *inputs)
{
  GStatBuf input;

  for (; *inputs != NULL; inputs++)
    if (g_stat (*inputs, &input) == 0 && is_same_file (&input, output))
      return TRUE;

  return fstat (STDIN_FILENO, &input) == 0 && is_same_file (&input, output);
}

void
plumb_output_arguments_add (PlumbOutputArguments *self,
                            GOptionContext *context,
                            const char *description,
                            const char *placeholder)
{
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->path, description, placeholder },
    { "force", 0, 0, G_OPTION_ARG_NONE, &self->force, N_ ("Replace any file of that name") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

void
plumb_output_arguments_clear (PlumbOutputArguments *self)
{
  g_clear_pointer (&self->path, g_free);
}

gboolean
plumb_output_arguments_check (PlumbOutputArguments *self,
                              PlumbOutputKind kind,
                              const char *const *inputs,
                              GError **error)
{
  g_autofree char *name = NULL;
  GStatBuf status;

  if (self->path == NULL)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("Name the file to write with -o"));
      return FALSE;
    }

  name = g_filename_display_name (self->path);
  self->tag = plumb_file_tag_of_path (self->path);
  if (g_stat (self->path, &status) != 0)
    return TRUE;

  if (is_input (&status, inputs))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                   _ ("“%s” is an input, and is never replaced"), name);
      return FALSE;
    }

  if (self->force || is_earlier_output (self->path, kind))
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
               kind == PLUMB_OUTPUT_EXPORT
                   ? _ ("“%s” is not an earlier report or picture; use --force to replace it")
                   : _ ("“%s” exists; use --force to replace it"),
               name);

  return FALSE;
}
