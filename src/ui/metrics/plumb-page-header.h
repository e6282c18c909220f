/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/text/plumb-outline.h"

#include <gtk/gtk.h>

/* The top of a page of the Metrics view: the way back to the list, the buttons that lead to the
 * service, the replica and the total, and three lines of text. Children added in a template follow.
 */
#define PLUMB_TYPE_PAGE_HEADER (plumb_page_header_get_type ())
G_DECLARE_FINAL_TYPE (PlumbPageHeader, plumb_page_header, PLUMB, PAGE_HEADER, GtkBox)

void plumb_page_header_set_place (PlumbPageHeader *self, const PlumbOutline *outline, guint index);

/* @detail may be empty. */
void plumb_page_header_set_text (PlumbPageHeader *self,
                                 const char *heading,
                                 const char *detail,
                                 const char *facts);
