/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Streams untrusted XML through a handler. It refuses a document type, and so has no entities to
 * expand or fetch. */
typedef struct _PlumbXmlParser PlumbXmlParser;

/* An element of XML, valid during the call that receives it. Names are without their prefixes. */
typedef struct _PlumbXmlElement PlumbXmlElement;

/* @end, which may be NULL, gets the text since the last tag. It stops the reading by failing. */
typedef struct
{
  void (*start) (const char *name, const PlumbXmlElement *element, gpointer user_data);
  gboolean (*end) (const char *name, const GString *text, gpointer user_data, GError **error);
} PlumbXmlHandler;

/* With @is_decoded, the text is UTF-8 whatever it declares. */
PlumbXmlParser *plumb_xml_parser_new (const PlumbXmlHandler *handler,
                                      gpointer user_data,
                                      gboolean is_decoded);
void plumb_xml_parser_free (PlumbXmlParser *self);

/* Takes the next piece, of at most 1 GiB. What is not well formed is a G_MARKUP_ERROR. */
gboolean plumb_xml_parser_feed (PlumbXmlParser *self,
                                const char *text,
                                gsize length,
                                gboolean is_last,
                                GError **error);

/* NULL if the element has none. The value is valid until the next is asked for. */
const char *plumb_xml_element_get (const PlumbXmlElement *self, const char *attribute);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbXmlParser, plumb_xml_parser_free)
