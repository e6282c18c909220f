/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Writes a self-contained page: charts are embedded images, and scripts are forbidden. */

#include "config.h"

#include "present/report/plumb-document.h"

#include <glib/gi18n.h>

#include "present/drawing/plumb-export.h"
#include "present/report/plumb-gauge.h"

#define CHART_WIDTH_PIXELS 620
#define WIDE_CHART_WIDTH_PIXELS 1080
#define CHART_HEIGHT_PIXELS 280

static const char *const tone_classes[] = { "plain", "good", "warning", "danger" };

static const char style[] =
    "body{font:15px/1.45 Cantarell,system-ui,sans-serif;color:var(--text);background:#fff;"
    "max-width:72em;margin:3em auto;padding:0 1.5em;overflow-wrap:break-word}"
    "h1{font-size:2.1em;margin:0}h2{font-size:1.3em;margin:2em 0 .5em}h3{font-size:1.05em;margin:0}"
    "small,.subtitle,th,figcaption{color:var(--dim)}.subtitle{margin:.2em 0 1.5em}"
    ".lead{font-size:1.15em;padding:.9em 1.1em;border-left:4px solid var(--tone);"
    "background:#f6f6f7}"
    ".listing{overflow-x:auto}table{border-collapse:collapse;width:100%;font-size:.92em;"
    "font-variant-numeric:tabular-nums}"
    "th,td{text-align:left;vertical-align:top;padding:.45em 1em .45em 0;"
    "border-bottom:1px solid var(--grid)}"
    "td:first-child{overflow-wrap:anywhere;min-width:9em}small{display:block}"
    ".listing td+td{white-space:nowrap}.listing td:last-child{white-space:normal}"
    "b{color:var(--tone)}"
    ".gauge{position:relative;height:10px;min-width:7em;margin:.25em 0}"
    ".gauge i{position:absolute;left:0;top:2px;height:6px;border-radius:3px;background:var(--tone)}"
    ".gauge .capacity{background:var(--text);opacity:.12}.gauge .cautious{opacity:.3}"
    ".gauge .target{top:0;height:10px;width:2px;margin-left:-1px;border-radius:0;"
    "background:var(--text)}"
    "figure{display:flex;flex-wrap:wrap;gap:.6em 2em;margin:1.5em 0 2.5em;break-inside:avoid;"
    "align-items:flex-start}"
    "figure h3,figcaption{width:100%;overflow-wrap:anywhere}"
    "figcaption{font-size:.88em;white-space:pre-line}"
    "figure img{flex:3 1 30em;min-width:0;max-width:100%}figure table{flex:2 1 22em;width:auto}"
    "figure td{padding-block:.25em}figure small{display:inline;margin-left:.6em}"
    "ul{margin:.3em 0}@media print{body{margin:0;print-color-adjust:exact}tr{break-inside:avoid}}";

static void add_markup (GString *html, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Escapes the arguments. */
static void
add_markup (GString *html, const char *format, ...)
{
  g_autofree char *markup = NULL;
  va_list arguments;

  va_start (arguments, format);
  markup = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);
  g_string_append (html, markup);
}

static void
add_head (GString *html, const char *title)
{
  const guint32 *inks = plumb_theme_get_print ()->inks;

  add_markup (html,
              "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\"/>\n"
              "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
              "<meta http-equiv=\"Content-Security-Policy\" "
              "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\"/>\n"
              "<title>%s</title>\n<style>",
              C_ ("language code of this translation", "en"), title);

  g_string_append_printf (html, ":root{--text:#%06x;--dim:#%06x;--grid:#%06x}",
                          inks[PLUMB_INK_TEXT], inks[PLUMB_INK_DIM_TEXT], inks[PLUMB_INK_GRIDLINE]);
  for (PlumbTone tone = 0; tone < G_N_ELEMENTS (tone_classes); tone++)
    g_string_append_printf (html, ".%s{--tone:#%06x}", tone_classes[tone],
                            inks[plumb_ink_for_tone (tone)]);
  g_string_append_printf (html, "%s</style>\n</head>\n<body>\n", style);
}

/* Widths are whole percentages, since a locale's decimal comma would break the CSS. */
static void
add_gauge (GString *html, const PlumbGauge *gauge)
{
  PlumbGaugeMarks marks = plumb_gauge_get_marks (gauge);

  g_string_append_printf (html,
                          "<div class=\"gauge\"><i class=\"capacity\" style=\"width:%.0f%%\"></i>"
                          "<i class=\"cautious\" style=\"width:%.0f%%\"></i>"
                          "<i style=\"width:%.0f%%\"></i>"
                          "<i class=\"target\" style=\"left:%.0f%%\"></i></div>",
                          100 * marks.capacity, 100 * marks.cautious, 100 * marks.expected,
                          100 * marks.target);
}

static void
add_cell (GString *html, const PlumbCell *cell)
{
  if (cell->tone == PLUMB_TONE_PLAIN)
    add_markup (html, "<td>%s", cell->text);
  else
    add_markup (html, "<td class=\"%s\"><b>%s</b>", tone_classes[cell->tone], cell->text);

  if (cell->has_gauge)
    add_gauge (html, &cell->gauge);
  if (cell->detail != NULL)
    add_markup (html, "<small>%s</small>", cell->detail);
  g_string_append (html, "</td>");
}

static void
add_listing (GString *html, const PlumbListing *listing)
{
  g_autoptr (GArray) cells = plumb_listing_dup_cells (listing);
  guint n_columns = listing->columns->len;

  g_string_append (html, "<table>\n");
  for (guint first = 0; first < cells->len; first += n_columns)
    {
      const PlumbCell *line = &g_array_index (cells, PlumbCell, first);

      g_string_append (html, "<tr>");
      for (guint column = 0; column < n_columns; column++)
        if (first == 0 && plumb_listing_has_headings (listing))
          add_markup (html, "<th scope=\"col\">%s</th>", line[column].text);
        else
          add_cell (html, &line[column]);
      g_string_append (html, "</tr>\n");
    }
  g_string_append (html, "</table>\n");
}

static gboolean
add_figure (GString *html, const PlumbBlock *block, GError **error)
{
  PlumbDrawing drawing = { block->listing != NULL ? CHART_WIDTH_PIXELS : WIDE_CHART_WIDTH_PIXELS,
                           CHART_HEIGHT_PIXELS, plumb_chart_draw, block->chart };
  g_autoptr (GBytes) svg = plumb_drawing_render (&drawing, PLUMB_IMAGE_SVG, error);
  g_autofree char *encoded = NULL;

  if (svg == NULL)
    return FALSE;

  encoded = g_base64_encode (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg));
  add_markup (html,
              "<figure>\n<h3>%s</h3>\n<img alt=\"%s\" src=\"data:image/svg+xml;base64,%s\"/>\n",
              block->text, block->text, encoded);
  if (block->listing != NULL)
    add_listing (html, block->listing);
  add_markup (html, "<figcaption>%s</figcaption>\n</figure>\n", block->caption);

  return TRUE;
}

static gboolean
add_block (GString *html, const PlumbBlock *block, GError **error)
{
  switch (block->kind)
    {
    case PLUMB_BLOCK_TITLE:
      add_markup (html, "<h1>%s</h1>\n", block->text);
      break;

    case PLUMB_BLOCK_SUBTITLE:
      add_markup (html, "<p class=\"subtitle\">%s</p>\n", block->text);
      break;

    case PLUMB_BLOCK_LEAD:
      add_markup (html, "<p class=\"lead %s\">%s</p>\n", tone_classes[block->tone], block->text);
      break;

    case PLUMB_BLOCK_HEADING:
      add_markup (html, "<h2>%s</h2>\n", block->text);
      break;

    case PLUMB_BLOCK_PARAGRAPH:
      add_markup (html, "<p>%s</p>\n", block->text);
      break;

    case PLUMB_BLOCK_ITEM:
      add_markup (html, "<ul><li>%s</li></ul>\n", block->text);
      break;

    case PLUMB_BLOCK_LISTING:
      g_string_append (html, "<div class=\"listing\">");
      add_listing (html, block->listing);
      g_string_append (html, "</div>\n");
      break;

    case PLUMB_BLOCK_FIGURE:
      return add_figure (html, block, error);
    }

  return TRUE;
}

GBytes *
plumb_document_to_html (const GArray *document, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (GString) html = g_string_new (NULL);

  add_head (html, g_array_index (document, PlumbBlock, 0).text);
  for (guint i = 0; i < document->len; i++)
    if (!plumb_monitor_check (monitor, error)
        || !add_block (html, &g_array_index (document, PlumbBlock, i), error))
      return NULL;

  g_string_replace (html, "</ul>\n<ul>", "\n", 0);
  g_string_append (html, "</body>\n</html>\n");

  return g_string_free_to_bytes (g_steal_pointer (&html));
}
