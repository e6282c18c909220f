/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/report/plumb-document.h"

static void
clear_block (PlumbBlock *block)
{
  g_free (block->text);
  g_free (block->caption);
  g_clear_pointer (&block->listing, plumb_listing_unref);
  g_clear_pointer (&block->chart, plumb_chart_unref);
}

GArray *
plumb_document_new (void)
{
  GArray *document = g_array_new (FALSE, FALSE, sizeof (PlumbBlock));

  g_array_set_clear_func (document, (GDestroyNotify) clear_block);

  return document;
}
