/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"

/* An element of XML, valid during the call that receives it. Names are without their prefixes. */
typedef struct _PlumbXmlElement PlumbXmlElement;

/* @end, which may be NULL, gets the text since the last tag. It stops the reading by failing. */
typedef struct
{
  void (*start) (const char *name, const PlumbXmlElement *element, gpointer user_data);
  gboolean (*end) (const char *name, const GString *text, gpointer user_data, GError **error);
} PlumbXmlHandler;

/* NULL if the element has none. The value is valid until the next is asked for. */
const char *plumb_xml_element_get (const PlumbXmlElement *self, const char *attribute);

/* Whether the zip archive @package holds a part at @path. */
gboolean plumb_xlsx_package_has_part (GBytes *package, const char *path);

/* Streams that part through @handler. */
gboolean plumb_xlsx_package_parse (GBytes *package,
                                   const char *path,
                                   const PlumbXmlHandler *handler,
                                   gpointer user_data,
                                   const PlumbMonitor *monitor,
                                   GError **error);
