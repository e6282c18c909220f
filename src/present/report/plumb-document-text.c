/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Writes a document as plain text, or as CommonMark with GitHub's tables. */

#include "config.h"

#include "base/plumb-safe-text.h"
#include "present/report/plumb-document.h"

#include <string.h>

#include "present/drawing/plumb-export.h"
#include "present/tables/plumb-listing-writers.h"

#define CHART_WIDTH_PIXELS 800
#define CHART_HEIGHT_PIXELS 240

static gboolean
goes_on_listing (const GArray *document, guint index)
{
  return index + 1 < document->len
         && g_array_index (document, PlumbBlock, index).kind == PLUMB_BLOCK_ITEM
         && g_array_index (document, PlumbBlock, index + 1).kind == PLUMB_BLOCK_ITEM;
}

char *
plumb_document_to_text (const GArray *document)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < document->len; i++)
    {
      const PlumbBlock *block = &g_array_index (document, PlumbBlock, i);
      g_autofree char *listing =
          block->kind == PLUMB_BLOCK_LISTING ? plumb_listing_to_text (block->listing) : NULL;

      if (listing != NULL)
        g_string_append (text, listing);
      else if (block->kind != PLUMB_BLOCK_FIGURE)
        g_string_append_printf (text, "%s%s\n", block->kind == PLUMB_BLOCK_ITEM ? "- " : "",
                                block->text);

      if (i + 1 < document->len && !goes_on_listing (document, i)
          && block->kind != PLUMB_BLOCK_TITLE && block->kind != PLUMB_BLOCK_HEADING
          && block->kind != PLUMB_BLOCK_FIGURE)
        g_string_append_c (text, '\n');
    }

  return g_string_free (text, FALSE);
}

/* An underscore within a word has no meaning, and is too common in names to escape. What would
 * begin a list has one only at the start. */
static gboolean
is_markup (const char *text, const char *c)
{
  if (*c == '_')
    return c == text || !g_ascii_isalnum (c[-1]) || !g_ascii_isalnum (c[1]);
  if (*c == '-' || *c == '+')
    return c == text;
  if (*c == '.' || *c == ')')
    return c == text + strspn (text, "0123456789") && c[1] == ' ';

  return strchr ("\\`*[]<>|#&~$", *c) != NULL;
}

/* Adds @text as one line between two pieces of markup. */
static void
add_escaped (GString *markdown, const char *before, const char *text, const char *after)
{
  g_autofree char *line = g_strstrip (plumb_safe_text_dup_name (text, -1));

  g_string_append (markdown, before);
  for (const char *c = line; *c != '\0'; c++)
    {
      if (is_markup (line, c))
        g_string_append_c (markdown, '\\');
      g_string_append_c (markdown, *c);
    }
  g_string_append (markdown, after);
}

static void
add_table (GString *markdown, const PlumbListing *listing)
{
  g_autoptr (GArray) cells = plumb_listing_dup_cells (listing);
  guint n_columns = listing->columns->len;

  for (guint i = 0; i < cells->len; i++)
    {
      const PlumbCell *cell = &g_array_index (cells, PlumbCell, i);

      add_escaped (markdown, "| ", cell->text, " ");
      if (cell->detail != NULL)
        add_escaped (markdown, "— ", cell->detail, " ");
      if ((i + 1) % n_columns == 0)
        g_string_append (markdown, "|\n");

      for (guint column = 0; i + 1 == n_columns && column < n_columns; column++)
        g_string_append (markdown, column + 1 < n_columns ? "|---" : "|---|\n");
    }
}

static gboolean
add_figure (GString *markdown,
            GString *images,
            const PlumbBlock *block,
            guint index,
            GError **error)
{
  const PlumbDrawing drawing = { CHART_WIDTH_PIXELS, CHART_HEIGHT_PIXELS, plumb_chart_draw,
                                 block->chart };
  g_autoptr (GBytes) png = plumb_drawing_render (&drawing, PLUMB_IMAGE_PNG, error);
  g_autofree char *encoded = NULL;

  if (png == NULL)
    return FALSE;

  encoded = g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png));
  g_string_append_printf (images, "[chart-%u]: data:image/png;base64,%s\n", index, encoded);
  add_escaped (markdown, "### ", block->text, "\n\n");
  add_escaped (markdown, "![", block->text, "]");
  g_string_append_printf (markdown, "[chart-%u]\n\n", index);
  add_escaped (markdown, "", block->caption, "\n");

  return TRUE;
}

GBytes *
plumb_document_to_markdown (const GArray *document, const PlumbMonitor *monitor, GError **error)
{
  static const char *const marks[] = {
    [PLUMB_BLOCK_TITLE] = "# ",    [PLUMB_BLOCK_SUBTITLE] = "",  [PLUMB_BLOCK_LEAD] = "> ",
    [PLUMB_BLOCK_HEADING] = "## ", [PLUMB_BLOCK_PARAGRAPH] = "", [PLUMB_BLOCK_ITEM] = "- ",
  };
  g_autoptr (GString) markdown = g_string_new (NULL);
  g_autoptr (GString) images = g_string_new (NULL);

  for (guint i = 0; i < document->len; i++)
    {
      const PlumbBlock *block = &g_array_index (document, PlumbBlock, i);

      if (block->kind == PLUMB_BLOCK_LISTING)
        add_table (markdown, block->listing);
      else if (block->kind != PLUMB_BLOCK_FIGURE)
        add_escaped (markdown, marks[block->kind], block->text, "\n");
      else if (!plumb_monitor_check (monitor, error)
               || !add_figure (markdown, images, block, i, error))
        return NULL;

      if (!goes_on_listing (document, i))
        g_string_append_c (markdown, '\n');
    }

  g_string_append (markdown, images->str);

  return g_string_free_to_bytes (g_steal_pointer (&markdown));
}
