/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "present/chart/plumb-chart.h"
#include "present/tables/plumb-listing.h"

typedef enum
{
  PLUMB_BLOCK_TITLE,
  PLUMB_BLOCK_SUBTITLE,
  PLUMB_BLOCK_LEAD, /* The answer, set apart. */
  PLUMB_BLOCK_HEADING,
  PLUMB_BLOCK_PARAGRAPH,
  PLUMB_BLOCK_ITEM, /* Of a list. */
  PLUMB_BLOCK_LISTING,
  PLUMB_BLOCK_FIGURE, /* A title, a chart with any listing of facts beside it, and a caption. */
} PlumbBlockKind;

/* All text is plain. What a kind does not use is NULL. */
typedef struct
{
  PlumbBlockKind kind;
  char *text;
  PlumbTone tone;
  PlumbListing *listing;
  PlumbChart *chart;
  char *caption;
} PlumbBlock;

/* A document is a GArray of PlumbBlock, which owns their members and starts with its title. */
GArray *plumb_document_new (void);

GBytes *plumb_document_to_html (const GArray *document,
                                const PlumbMonitor *monitor,
                                GError **error);
GBytes *plumb_document_to_pdf (const GArray *document, const PlumbMonitor *monitor, GError **error);

/* Charts are embedded at the end, so that the text stays easy to edit. */
GBytes *plumb_document_to_markdown (const GArray *document,
                                    const PlumbMonitor *monitor,
                                    GError **error);

/* Without the figures. */
char *plumb_document_to_text (const GArray *document);
