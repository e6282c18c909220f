/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/xlsx/plumb-xlsx-package.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>
#include <libxml/parser.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-input.h"
#include "io/plumb-unpack.h"

/* Twice what a spreadsheet's cell holds, at four bytes a character. */
#define MAX_TEXT_BYTES (256 << 10)

typedef struct archive ZipReader;
typedef xmlParserCtxt XmlParser;

/* How libxml2 lays out each attribute. */
typedef struct
{
  const char *name, *prefix, *uri, *value, *value_end;
} Attribute;

struct _PlumbXmlElement
{
  const Attribute *attributes;
  int n_attributes;
  GString *value;
};

typedef struct
{
  XmlParser *parser;
  const PlumbXmlHandler *handler;
  gpointer user_data;
  GString *text;
  GString *value;
  gsize max_bytes;
  GError *error;
} Parse;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZipReader, archive_read_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (XmlParser, xmlFreeParserCtxt)

static ZipReader *
open_part (GBytes *package, const char *path, gint64 *size)
{
  g_autoptr (ZipReader) zip = archive_read_new ();
  struct archive_entry *entry;

  archive_read_support_format_zip_seekable (zip);
  if (archive_read_open_memory (zip, g_bytes_get_data (package, NULL), g_bytes_get_size (package))
      != ARCHIVE_OK)
    return NULL;

  while (archive_read_next_header (zip, &entry) >= ARCHIVE_WARN)
    if (archive_entry_pathname (entry) != NULL
        && g_ascii_strcasecmp (archive_entry_pathname (entry), path) == 0)
      {
        *size = archive_entry_size (entry);
        return g_steal_pointer (&zip);
      }

  return NULL;
}

static void
on_start (void *data,
          const xmlChar *name,
          const xmlChar *prefix,
          const xmlChar *uri,
          int n_namespaces,
          const xmlChar **namespaces,
          int n_attributes,
          int n_defaulted,
          const xmlChar **attributes)
{
  Parse *parse = data;
  PlumbXmlElement element = { (const Attribute *) attributes, n_attributes, parse->value };

  g_string_truncate (parse->text, 0);
  parse->handler->start ((const char *) name, &element, parse->user_data);
}

static void
on_end (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  Parse *parse = data;

  if (parse->handler->end != NULL && parse->error == NULL
      && !parse->handler->end ((const char *) name, parse->text, parse->user_data, &parse->error))
    xmlStopParser (parse->parser);
}

static void
on_text (void *data, const xmlChar *text, int length)
{
  Parse *parse = data;

  g_string_append_len (parse->text, (const char *) text, length);
  if (parse->text->len > MAX_TEXT_BYTES && parse->error == NULL)
    {
      g_set_error (&parse->error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                   _ ("A cell holds more than %u KiB of text"), MAX_TEXT_BYTES >> 10);
      xmlStopParser (parse->parser);
    }
}

/* A workbook has no document type, and without one there are no entities to expand or fetch. */
static void
on_document_type (void *data, const xmlChar *name, const xmlChar *id, const xmlChar *system_id)
{
  xmlStopParser (((Parse *) data)->parser);
}

static gboolean
fail_as_damaged (const char *path, GError **error)
{
  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               _ ("The workbook is damaged: its part “%s” cannot be read"), path);

  return FALSE;
}

static gboolean
pump (Parse *parse,
      ZipReader *zip,
      const char *path,
      gint64 size,
      const PlumbMonitor *monitor,
      GError **error)
{
  for (int status = ARCHIVE_OK; status != ARCHIVE_EOF;)
    {
      const void *block = NULL;
      size_t length = 0;
      la_int64_t offset = 0;

      status = archive_read_data_block (zip, &block, &length, &offset);
      if ((guint64) MAX (size, offset) > parse->max_bytes)
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                       _ ("The workbook’s part “%s” unpacks to more than %u MiB"), path,
                       (guint) (parse->max_bytes >> 20));
          return FALSE;
        }

      if (status < ARCHIVE_OK
          || xmlParseChunk (parse->parser, block, (int) length, status == ARCHIVE_EOF) != 0
          || parse->error != NULL)
        {
          if (parse->error == NULL)
            return fail_as_damaged (path, error);

          g_propagate_error (error, parse->error);
          return FALSE;
        }

      if (!plumb_monitor_step (monitor, _ ("Reading the workbook"),
                               (double) offset / (double) MAX (size, offset + 1), error))
        return FALSE;
    }

  return TRUE;
}

const char *
plumb_xml_element_get (const PlumbXmlElement *self, const char *attribute)
{
  for (int i = 0; i < self->n_attributes; i++)
    {
      const Attribute *each = &self->attributes[i];

      if (strcmp (each->name, attribute) == 0)
        {
          g_string_truncate (self->value, 0);
          g_string_append_len (self->value, each->value, each->value_end - each->value);
          return self->value->str;
        }
    }

  return NULL;
}

gboolean
plumb_xlsx_package_has_part (GBytes *package, const char *path)
{
  gint64 size;
  g_autoptr (ZipReader) zip = open_part (package, path, &size);

  return zip != NULL;
}

gboolean
plumb_xlsx_package_parse (GBytes *package,
                          const char *path,
                          const PlumbXmlHandler *handler,
                          gpointer user_data,
                          const PlumbMonitor *monitor,
                          GError **error)
{
  xmlSAXHandler sax = {
    .initialized = XML_SAX2_MAGIC,
    .startElementNs = on_start,
    .endElementNs = on_end,
    .characters = on_text,
    .internalSubset = on_document_type,
  };
  gint64 size = 0;
  g_autoptr (ZipReader) zip = open_part (package, path, &size);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  g_autoptr (XmlParser) parser = NULL;
  Parse parse = {
    NULL,      handler,
    user_data, text,
    value,     plumb_unpack_get_limit (g_bytes_get_size (package), PLUMB_INPUT_MAX_UNPACKED_BYTES)
  };

  if (zip == NULL)
    return fail_as_damaged (path, error);

  xmlInitParser ();
  parse.parser = parser = xmlCreatePushParserCtxt (&sax, &parse, NULL, 0, NULL);
  xmlCtxtUseOptions (parser,
                     XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);

  return pump (&parse, zip, path, size, monitor, error);
}
