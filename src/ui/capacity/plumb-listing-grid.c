/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-listing-grid.h"

#include "ui/capacity/plumb-gauge-bar.h"

struct _PlumbListingGrid
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (PlumbListingGrid, plumb_listing_grid, ADW_TYPE_BIN)

#define MIN_CELL_CHARS 13
#define MAX_CELL_CHARS 30

static GtkWidget *
new_label (const char *const *classes)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));

  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "width-chars", MIN_CELL_CHARS, "max-width-chars",
                       MAX_CELL_CHARS, "attributes", attributes, "css-classes", classes, NULL);
}

/* A box of the text, the bar and the detail. */
static GtkWidget *
ensure_cell (GtkGrid *grid, guint row, guint column)
{
  GtkWidget *box = gtk_grid_get_child_at (grid, column, row);

  if (box != NULL)
    return box;

  box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 1,
                      "hexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (box), new_label ((const char *[]){ "numeric", NULL }));
  gtk_box_append (GTK_BOX (box), g_object_new (PLUMB_TYPE_GAUGE_BAR, NULL));
  gtk_box_append (GTK_BOX (box), new_label ((const char *[]){ "caption", "dim-label", NULL }));
  gtk_grid_attach (grid, box, column, row, 1, 1);

  return box;
}

static void
fill_cell (GtkWidget *box, const PlumbCell *cell, gboolean is_heading)
{
  GtkWidget *label = gtk_widget_get_first_child (box), *bar = gtk_widget_get_next_sibling (label);
  GtkWidget *detail = gtk_widget_get_last_child (box);

  gtk_label_set_label (GTK_LABEL (label), cell->text);
  plumb_widget_set_tone (label, cell->tone);
  if (is_heading || cell->tone != PLUMB_TONE_PLAIN)
    gtk_widget_add_css_class (label, "heading");
  else
    gtk_widget_remove_css_class (label, "heading");

  plumb_gauge_bar_set_gauge (PLUMB_GAUGE_BAR (bar), &cell->gauge);
  gtk_widget_set_visible (bar, cell->has_gauge);
  gtk_label_set_label (GTK_LABEL (detail), cell->detail != NULL ? cell->detail : "");
  gtk_widget_set_visible (detail, cell->detail != NULL);
}

static void
plumb_listing_grid_class_init (PlumbListingGridClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_css_name (widget_class, "listing");
}

static void
plumb_listing_grid_init (PlumbListingGrid *self)
{
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_GRID, "row-spacing", 9, "column-spacing", 20, NULL));
}

/* Cells are kept, since building and measuring them anew would not keep up with typing. */
void
plumb_listing_grid_set_listing (PlumbListingGrid *self, const PlumbListing *listing)
{
  GtkGrid *grid = GTK_GRID (adw_bin_get_child (ADW_BIN (self)));
  g_autoptr (GArray) cells = plumb_listing_dup_cells (listing);
  guint n_columns = listing->columns->len, n_rows = cells->len / n_columns;

  for (guint i = 0; i < cells->len; i++)
    fill_cell (ensure_cell (grid, i / n_columns, i % n_columns),
               &g_array_index (cells, PlumbCell, i),
               i < n_columns && plumb_listing_has_headings (listing));

  while (gtk_grid_get_child_at (grid, 0, n_rows) != NULL)
    gtk_grid_remove_row (grid, n_rows);
}
