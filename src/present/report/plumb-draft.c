/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/report/plumb-draft.h"

#include <glib/gi18n.h>

void
plumb_draft_add_block (PlumbDraft *draft, PlumbBlock block)
{
  g_array_append_val (draft->blocks, block);
}

void
plumb_draft_add_text (PlumbDraft *draft, PlumbBlockKind kind, const char *text)
{
  plumb_draft_add_block (draft, (PlumbBlock){ kind, g_strdup (text) });
}

void
plumb_draft_add_listing (PlumbDraft *draft, PlumbListing *listing, guint max_rows)
{
  plumb_draft_add_block (draft, (PlumbBlock){ PLUMB_BLOCK_LISTING,
                                              .listing = plumb_listing_head (listing, max_rows) });
  if (listing->rows->len > max_rows)
    plumb_draft_add_text (draft, PLUMB_BLOCK_PARAGRAPH,
                          _ ("The table stops here. The CSV and JSON exports list every metric."));
  plumb_listing_unref (listing);
}
