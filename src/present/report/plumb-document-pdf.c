/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Lays a document out on landscape A4 pages, which suits wide tables and a projector alike. */

#include "config.h"

#include "base/plumb-safe-text.h"
#include "present/report/plumb-document.h"

#include <cairo-pdf.h>
#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "present/drawing/plumb-export.h"
#include "present/drawing/plumb-text.h"
#include "present/report/plumb-gauge.h"
#include "present/report/plumb-listing-layout.h"

#define POINTS_PER_PIXEL 0.75
#define PAGE_WIDTH_PIXELS 1122.5
#define PAGE_HEIGHT_PIXELS 793.7
#define MARGIN_PIXELS 52
#define TOP_PIXELS 44
#define BOTTOM_PIXELS (PAGE_HEIGHT_PIXELS - 56)
#define WIDTH_PIXELS (PAGE_WIDTH_PIXELS - 2 * MARGIN_PIXELS)
#define CHART_WIDTH_PIXELS 560
#define CHART_HEIGHT_PIXELS 256
#define FACTS_LEFT_PIXELS (CHART_WIDTH_PIXELS + 28)
#define LEAD_PADDING_PIXELS 12
#define GAP_PIXELS 8
#define MIN_LISTING_START_PIXELS 130

typedef struct
{
  cairo_t *cr;
  const char *title;
  int number;
  double y;
} Page;

static const struct
{
  double size_pixels;
  gboolean is_bold;
  PlumbInk ink;
  double indent, before, after;
} looks[] = {
  [PLUMB_BLOCK_TITLE] = { 28, TRUE, PLUMB_INK_TEXT, 0, 0, 2 },
  [PLUMB_BLOCK_SUBTITLE] = { 13, FALSE, PLUMB_INK_DIM_TEXT, 0, 0, 14 },
  [PLUMB_BLOCK_LEAD] = { 15, FALSE, PLUMB_INK_TEXT, 18, LEAD_PADDING_PIXELS, LEAD_PADDING_PIXELS },
  [PLUMB_BLOCK_HEADING] = { 17, TRUE, PLUMB_INK_TEXT, 0, 20, 6 },
  [PLUMB_BLOCK_PARAGRAPH] = { 12, FALSE, PLUMB_INK_TEXT, 0, 2, 6 },
  [PLUMB_BLOCK_ITEM] = { 12, FALSE, PLUMB_INK_TEXT, 16, 0, 4 },
  [PLUMB_BLOCK_FIGURE] = { 13, TRUE, PLUMB_INK_TEXT, 0, GAP_PIXELS, 4 },
};

static const PlumbTextStyle caption_style = { 10, .max_width = WIDTH_PIXELS, .wraps = TRUE };

static void
use_ink (Page *page, PlumbInk ink, double opacity)
{
  plumb_theme_use (plumb_theme_get_print (), page->cr, ink, opacity);
}

static void
finish_page (Page *page)
{
  g_autofree char *number = g_strdup_printf (_ ("Page %d"), page->number++);
  double y = PAGE_HEIGHT_PIXELS - TOP_PIXELS;

  use_ink (page, PLUMB_INK_DIM_TEXT, 1);
  plumb_text_draw (page->cr, page->title, MARGIN_PIXELS, y,
                   &(PlumbTextStyle){ 10, .max_width = 0.8 * WIDTH_PIXELS });
  plumb_text_draw (page->cr, number, MARGIN_PIXELS + WIDTH_PIXELS, y,
                   &(PlumbTextStyle){ 10, .x_align = 1 });
  cairo_show_page (page->cr);
  page->y = TOP_PIXELS;
}

/* Returns whether it had to start a new page. */
static gboolean
make_room (Page *page, double height)
{
  if (page->y == TOP_PIXELS || page->y + height <= BOTTOM_PIXELS)
    return FALSE;

  finish_page (page);

  return TRUE;
}

static PlumbTextStyle
get_style (const PlumbBlock *block)
{
  return (PlumbTextStyle){ looks[block->kind].size_pixels, looks[block->kind].is_bold,
                           WIDTH_PIXELS - 2 * looks[block->kind].indent, TRUE };
}

static double
measure_text (const PlumbBlock *block)
{
  PlumbTextStyle style = get_style (block);

  return looks[block->kind].before + plumb_text_measure (block->text, &style).height
         + looks[block->kind].after;
}

static void
draw_lead_box (Page *page, const PlumbBlock *block)
{
  double height = measure_text (block);

  use_ink (page, plumb_ink_for_tone (block->tone), 0.07);
  cairo_rectangle (page->cr, MARGIN_PIXELS, page->y, WIDTH_PIXELS, height);
  cairo_fill (page->cr);
  use_ink (page, plumb_ink_for_tone (block->tone), 1);
  cairo_rectangle (page->cr, MARGIN_PIXELS, page->y, 4, height);
  cairo_fill (page->cr);
}

static void
draw_text (Page *page, const PlumbBlock *block)
{
  PlumbTextStyle style = get_style (block);

  if (block->kind == PLUMB_BLOCK_LEAD)
    draw_lead_box (page, block);
  if (page->y > TOP_PIXELS)
    page->y += looks[block->kind].before;

  use_ink (page, looks[block->kind].ink, 1);
  if (block->kind == PLUMB_BLOCK_ITEM)
    plumb_text_draw (page->cr, "•", MARGIN_PIXELS + 2, page->y, &style);
  page->y += plumb_text_draw (page->cr, block->text, MARGIN_PIXELS + looks[block->kind].indent,
                              page->y, &style)
                 .height
             + looks[block->kind].after;
}

/* Repeats the headings on each page. */
static void
draw_listing (Page *page, const PlumbListing *listing)
{
  g_autoptr (PlumbListingLayout) layout = plumb_listing_layout_new (listing, WIDTH_PIXELS, FALSE);

  for (guint line = 0; line < plumb_listing_layout_get_n_lines (layout); line++)
    {
      if (make_room (page, plumb_listing_layout_draw_line (layout, NULL, line, 0, 0)) && line > 0)
        page->y += plumb_listing_layout_draw_line (layout, page->cr, 0, MARGIN_PIXELS, page->y);
      page->y += plumb_listing_layout_draw_line (layout, page->cr, line, MARGIN_PIXELS, page->y);
    }
  page->y += GAP_PIXELS;
}

/* Returns the height of the facts beside their chart, and draws them unless @cr is NULL. */
static double
draw_facts (cairo_t *cr, const PlumbListing *listing, double y)
{
  g_autoptr (PlumbListingLayout) layout =
      listing != NULL ? plumb_listing_layout_new (listing, WIDTH_PIXELS - FACTS_LEFT_PIXELS, TRUE)
                      : NULL;
  double height = 0;

  for (guint line = 0; layout != NULL && line < plumb_listing_layout_get_n_lines (layout); line++)
    height += plumb_listing_layout_draw_line (layout, cr, line, MARGIN_PIXELS + FACTS_LEFT_PIXELS,
                                              y + height);

  return fmax (height, CHART_HEIGHT_PIXELS) + GAP_PIXELS / 2.0;
}

static void
draw_figure (Page *page, const PlumbBlock *block)
{
  draw_text (page, block);

  cairo_save (page->cr);
  cairo_translate (page->cr, MARGIN_PIXELS, page->y);
  plumb_chart_draw (page->cr, block->listing != NULL ? CHART_WIDTH_PIXELS : WIDTH_PIXELS,
                    CHART_HEIGHT_PIXELS, plumb_theme_get_print (), block->chart);
  cairo_restore (page->cr);
  page->y += draw_facts (page->cr, block->listing, page->y);

  use_ink (page, PLUMB_INK_DIM_TEXT, 1);
  page->y +=
      plumb_text_draw (page->cr, block->caption, MARGIN_PIXELS, page->y, &caption_style).height
      + GAP_PIXELS;
}

/* The height that must stay on one page with the start of the block at @index. */
static double
measure_start (const GArray *document, guint index)
{
  const PlumbBlock *block = &g_array_index (document, PlumbBlock, index);
  const PlumbBlock *next = index + 1 < document->len ? block + 1 : NULL;

  if (block->kind == PLUMB_BLOCK_LISTING)
    return MIN_LISTING_START_PIXELS;
  if (block->kind == PLUMB_BLOCK_FIGURE)
    return measure_text (block) + draw_facts (NULL, block->listing, 0)
           + plumb_text_measure (block->caption, &caption_style).height;
  if (next != NULL
      && (block->kind == PLUMB_BLOCK_HEADING || next->kind == PLUMB_BLOCK_LISTING
          || (block->kind == PLUMB_BLOCK_ITEM && next->kind == PLUMB_BLOCK_ITEM)))
    return measure_text (block) + measure_start (document, index + 1);

  return measure_text (block);
}

static void
draw_blocks (Page *page, const GArray *document, const PlumbMonitor *monitor)
{
  for (guint i = 0; i < document->len && !plumb_monitor_is_cancelled (monitor); i++)
    {
      const PlumbBlock *block = &g_array_index (document, PlumbBlock, i);

      make_room (page, measure_start (document, i));
      if (block->kind == PLUMB_BLOCK_HEADING)
        {
          g_autofree char *link = g_strdup_printf ("page=%d", page->number);
          g_autofree char *heading = plumb_safe_text_dup_name (block->text, -1);

          cairo_pdf_surface_add_outline (cairo_get_target (page->cr), CAIRO_PDF_OUTLINE_ROOT,
                                         heading, link, 0);
        }

      if (block->kind == PLUMB_BLOCK_LISTING)
        draw_listing (page, block->listing);
      else if (block->kind == PLUMB_BLOCK_FIGURE)
        draw_figure (page, block);
      else
        draw_text (page, block);
    }

  finish_page (page);
}

GBytes *
plumb_document_to_pdf (const GArray *document, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autoptr (cairo_surface_t) surface = plumb_pdf_surface_new (
      bytes, PAGE_WIDTH_PIXELS * POINTS_PER_PIXEL, PAGE_HEIGHT_PIXELS * POINTS_PER_PIXEL);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  g_autofree char *title =
      plumb_safe_text_dup_name (g_array_index (document, PlumbBlock, 0).text, -1);
  Page page = { cr, title, 1, TOP_PIXELS };
  cairo_status_t status;

  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, page.title);
  cairo_scale (cr, POINTS_PER_PIXEL, POINTS_PER_PIXEL);
  draw_blocks (&page, document, monitor);
  cairo_surface_finish (surface);
  if (!plumb_monitor_check (monitor, error))
    return NULL;

  status = cairo_status (cr) != CAIRO_STATUS_SUCCESS ? cairo_status (cr)
                                                     : cairo_surface_status (surface);
  if (status != CAIRO_STATUS_SUCCESS)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_FAILED, _ ("The PDF could not be drawn: %s"),
                   cairo_status_to_string (status));
      return NULL;
    }

  plumb_pdf_sign (bytes);

  return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
}
