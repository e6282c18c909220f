/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-xml-parser.h"

#include <glib/gi18n.h>
#include <libxml/parser.h>
#include <string.h>

#include "base/plumb-error.h"

/* Twice what a spreadsheet's cell holds, at four bytes a character. */
#define MAX_TEXT_BYTES (256 << 10)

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

struct _PlumbXmlParser
{
  xmlParserCtxt *parser;
  const PlumbXmlHandler *handler;
  gpointer user_data;
  GString *text;
  GString *value;
  GError *error;
};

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
  PlumbXmlParser *self = data;
  PlumbXmlElement element = { (const Attribute *) attributes, n_attributes, self->value };

  g_string_truncate (self->text, 0);
  self->handler->start ((const char *) name, &element, self->user_data);
}

static void
on_end (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  PlumbXmlParser *self = data;

  if (self->handler->end != NULL && self->error == NULL
      && !self->handler->end ((const char *) name, self->text, self->user_data, &self->error))
    xmlStopParser (self->parser);
}

static void
on_text (void *data, const xmlChar *text, int length)
{
  PlumbXmlParser *self = data;

  g_string_append_len (self->text, (const char *) text, length);
  if (self->text->len > MAX_TEXT_BYTES && self->error == NULL)
    {
      g_set_error (&self->error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                   _ ("A cell holds more than %u KiB of text"), MAX_TEXT_BYTES >> 10);
      xmlStopParser (self->parser);
    }
}

static void
on_document_type (void *data, const xmlChar *name, const xmlChar *id, const xmlChar *system_id)
{
  xmlStopParser (((PlumbXmlParser *) data)->parser);
}

PlumbXmlParser *
plumb_xml_parser_new (const PlumbXmlHandler *handler, gpointer user_data, gboolean is_decoded)
{
  xmlSAXHandler sax = {
    .initialized = XML_SAX2_MAGIC,
    .startElementNs = on_start,
    .endElementNs = on_end,
    .characters = on_text,
    .internalSubset = on_document_type,
  };
  PlumbXmlParser *self = g_new (PlumbXmlParser, 1);

  *self = (PlumbXmlParser){ NULL, handler, user_data, g_string_new (NULL), g_string_new (NULL) };
  xmlInitParser ();
  self->parser = xmlCreatePushParserCtxt (&sax, self, NULL, 0, NULL);

  /* Only the five predefined entities exist, and NOENT has them replaced in attributes too. */
  xmlCtxtUseOptions (self->parser, XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_NOERROR
                                       | XML_PARSE_NOWARNING
                                       | (is_decoded ? XML_PARSE_IGNORE_ENC : 0));
  return self;
}

void
plumb_xml_parser_free (PlumbXmlParser *self)
{
  xmlFreeParserCtxt (self->parser);
  g_string_free (self->text, TRUE);
  g_string_free (self->value, TRUE);
  g_clear_error (&self->error);
  g_free (self);
}

gboolean
plumb_xml_parser_feed (PlumbXmlParser *self,
                       const char *text,
                       gsize length,
                       gboolean is_last,
                       GError **error)
{
  g_return_val_if_fail (length <= 1 << 30, FALSE);

  if (xmlParseChunk (self->parser, text, (int) length, is_last) != 0 && self->error == NULL)
    g_set_error_literal (&self->error, G_MARKUP_ERROR, G_MARKUP_ERROR_PARSE,
                         _ ("The XML is damaged, or has a document type"));
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));

  return self->error == NULL;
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
