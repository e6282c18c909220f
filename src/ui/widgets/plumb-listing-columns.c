/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-listing-columns.h"

#include "ui/widgets/plumb-accessibility.h"

#define MIN_WIDTH_CHARS 8
#define COLUMN_KEY "plumb-column"
#define TOOLTIP_KEY "plumb-tooltip"

typedef struct
{
  PlumbListing *const *listing;
  guint index;
} Column;

static const PlumbColumn *
get_definition (const Column *self)
{
  return plumb_listing_get_column (*self->listing, self->index);
}

static GtkWidget *
make_label (const PlumbColumn *column, const char *style)
{
  gboolean is_number = column->type == PLUMB_COLUMN_NUMBER;
  int least_chars = MAX (column->least_chars, MIN_WIDTH_CHARS);
  GtkWidget *label = g_object_new (
      GTK_TYPE_LABEL, "xalign", is_number ? 1.0 : 0.0, "single-line-mode", TRUE, "ellipsize",
      is_number ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_MIDDLE, "width-chars",
      column->width_chars > 0 || column->least_chars > 0 ? least_chars : -1, "max-width-chars",
      is_number ? -1 : MAX (column->width_chars, least_chars), NULL);

  gtk_widget_add_css_class (label, style);
  return label;
}

static gboolean
on_cell_tooltip (GtkWidget *cell, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, g_object_get_data (G_OBJECT (cell), TOOLTIP_KEY));

  return TRUE;
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, const Column *self)
{
  GtkWidget *cell = make_label (get_definition (self), "numeric");

  if (get_definition (self)->has_details)
    {
      GtkWidget *label = cell, *detail = make_label (get_definition (self), "detail");

      gtk_label_set_single_line_mode (GTK_LABEL (detail), FALSE);
      cell = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
      gtk_box_append (GTK_BOX (cell), label);
      gtk_box_append (GTK_BOX (cell), detail);
      gtk_widget_set_has_tooltip (cell, TRUE);
      g_signal_connect (cell, "query-tooltip", G_CALLBACK (on_cell_tooltip), NULL);
    }

  gtk_list_item_set_child (item, cell);
}

/* Screen readers speak the row, not its cells. */
static void
name_row (const PlumbListing *listing, GtkWidget *widget, guint row, const char *description)
{
  g_autoptr (GString) name = g_string_new (NULL);

  for (guint i = 0; i < listing->columns->len; i++)
    {
      const PlumbColumn *column = plumb_listing_get_column (listing, i);
      g_auto (PlumbCell) cell = plumb_listing_get_cell (listing, row, column);

      g_string_append_printf (name, "%s%s: %s", i > 0 ? "; " : "", column->heading, cell.text);
      if (cell.detail != NULL && *cell.detail != '\0')
        g_string_append_printf (name, " %s", cell.detail);
    }

  plumb_accessibility_name_row (gtk_widget_get_parent (widget), g_strdelimit (name->str, "\n", ' '),
                                description);
}

static void
fill_cell (gpointer data, GtkWidget *widget, guint row)
{
  const Column *self = data;
  g_auto (PlumbCell) cell = plumb_listing_get_cell (*self->listing, row, get_definition (self));

  if (self->index == 0)
    name_row (*self->listing, widget, row, cell.full_text);

  if (get_definition (self)->has_details)
    {
      g_object_set_data_full (G_OBJECT (widget), TOOLTIP_KEY,
                              cell.full_text != NULL
                                  ? g_strdup (cell.full_text)
                                  : g_strjoin ("\n", cell.text, cell.detail, NULL),
                              g_free);
      gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (widget)), cell.detail);
      widget = gtk_widget_get_first_child (widget);
    }
  gtk_label_set_text (GTK_LABEL (widget), cell.text);
}

/* GTK 4.8 does not say which column is sorted by, but the view's sorter asks that column first. So
 * a column's sorter compares nothing, and only leaves its mark on the object that it is given. */
static int
mark_column (gconstpointer first, gconstpointer second, gpointer column)
{
  g_object_set_data ((GObject *) first, COLUMN_KEY, column);

  return GTK_ORDERING_SMALLER;
}

/* Numbers are set at the far side of their column, so their title goes there too. */
static void
flip_last_title (GtkColumnView *view)
{
  GtkWidget *header = gtk_widget_get_first_child (GTK_WIDGET (view));

  gtk_widget_set_direction (
      gtk_widget_get_first_child (gtk_widget_get_last_child (header)),
      gtk_widget_get_direction (header) == GTK_TEXT_DIR_RTL ? GTK_TEXT_DIR_LTR : GTK_TEXT_DIR_RTL);
}

static gboolean
expands (const PlumbColumn *column)
{
  return column->type != PLUMB_COLUMN_NUMBER && column->width_chars == 0;
}

/* Takes @self. */
static void
add_column (Column *self, GtkColumnView *view, PlumbRowList *list)
{
  const PlumbColumn *definition = get_definition (self);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (mark_column, self, NULL);
  g_autoptr (GtkColumnViewColumn) column = NULL;

  g_object_set_data_full (G_OBJECT (factory), COLUMN_KEY, self, g_free);
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), self);
  plumb_row_list_connect (list, factory, fill_cell, self);

  column = gtk_column_view_column_new (definition->heading, factory);
  gtk_column_view_column_set_expand (column, expands (definition));
  gtk_column_view_column_set_sorter (column, GTK_SORTER (sorter));
  gtk_column_view_append_column (view, column);
  if (definition->type == PLUMB_COLUMN_NUMBER)
    flip_last_title (view);
}

void
plumb_listing_columns_add (GtkColumnView *view, PlumbRowList *list, PlumbListing *const *listing)
{
  g_autoptr (GtkColumnViewColumn) filler =
      g_object_new (GTK_TYPE_COLUMN_VIEW_COLUMN, "title", "", "expand", TRUE, NULL);
  gboolean fills_width = FALSE;

  for (guint i = 0; i < (*listing)->columns->len; i++)
    {
      add_column (g_memdup2 (&(Column){ listing, i }, sizeof (Column)), view, list);
      fills_width |= expands (plumb_listing_get_column (*listing, i));
    }

  if (!fills_width)
    gtk_column_view_append_column (view, filler);
}

guint
plumb_listing_columns_get_order (GtkColumnView *view, gboolean *is_descending)
{
  g_autoptr (GObject) first = g_object_new (G_TYPE_OBJECT, NULL);
  g_autoptr (GObject) second = g_object_new (G_TYPE_OBJECT, NULL);
  const Column *column;

  *is_descending =
      gtk_sorter_compare (gtk_column_view_get_sorter (view), first, second) == GTK_ORDERING_LARGER;
  column = g_object_get_data (first, COLUMN_KEY);

  return column != NULL ? column->index : PLUMB_NO_COLUMN;
}
