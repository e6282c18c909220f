/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/faults/plumb-finding-row.h"

#include "present/text/plumb-incident-words.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-name-label.h"

struct _PlumbFindingRow
{
  GtkListBoxRow parent_instance;

  GtkLabel *number_label;
  PlumbNameLabel *name_label;
  GtkLabel *replica_label;
  GtkLabel *subtitle_label;
  GtkWidget *severity_icon;
  GtkWidget *note_icon;
  GtkLevelBar *level_bar;

  char *full_name;
};

G_DEFINE_FINAL_TYPE (PlumbFindingRow, plumb_finding_row, GTK_TYPE_LIST_BOX_ROW)

/* Setting a tooltip's text asks the X server where the pointer is, which for all the rows of a list
 * takes over 20 ms. */
static gboolean
plumb_finding_row_query_tooltip (GtkWidget *widget,
                                 int x,
                                 int y,
                                 gboolean is_by_keyboard,
                                 GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, PLUMB_FINDING_ROW (widget)->full_name);

  return PLUMB_FINDING_ROW (widget)->full_name != NULL;
}

static void
plumb_finding_row_finalize (GObject *object)
{
  g_free (PLUMB_FINDING_ROW (object)->full_name);

  G_OBJECT_CLASS (plumb_finding_row_parent_class)->finalize (object);
}

static void
plumb_finding_row_class_init (PlumbFindingRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_finding_row_finalize;
  widget_class->query_tooltip = plumb_finding_row_query_tooltip;

  g_type_ensure (PLUMB_TYPE_NAME_LABEL);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/faults/plumb-finding-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbFindingRow, level_bar);
  gtk_widget_class_bind_template_child (widget_class, PlumbFindingRow, note_icon);
  gtk_widget_class_bind_template_child (widget_class, PlumbFindingRow, replica_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbFindingRow, severity_icon);
  gtk_widget_class_bind_template_child (widget_class, PlumbFindingRow, subtitle_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbFindingRow, name_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbFindingRow, number_label);
}

static void
plumb_finding_row_init (PlumbFindingRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

PlumbFindingRow *
plumb_finding_row_obtain (GtkListBox *list, guint index)
{
  if (gtk_list_box_get_row_at_index (list, index) == NULL)
    gtk_list_box_append (list, g_object_new (PLUMB_TYPE_FINDING_ROW, NULL));

  return PLUMB_FINDING_ROW (gtk_list_box_get_row_at_index (list, index));
}

void
plumb_finding_row_remove_from (GtkListBox *list, guint index)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, index)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

/* A new row has no place until the next frame. */
static gboolean
scroll_to_row (GtkWidget *row, GdkFrameClock *clock, gpointer user_data)
{
  GtkWidget *list = gtk_widget_get_parent (row);
  graphene_rect_t bounds;

  if (gtk_widget_get_height (row) == 0)
    return gtk_widget_get_mapped (row);

  if (gtk_widget_compute_bounds (row, list, &bounds))
    gtk_adjustment_clamp_page (gtk_list_box_get_adjustment (GTK_LIST_BOX (list)),
                               bounds.origin.y - bounds.size.height / 2,
                               bounds.origin.y + bounds.size.height * 1.5);
  return G_SOURCE_REMOVE;
}

void
plumb_finding_row_select (GtkListBox *list, GtkListBoxRow *row)
{
  if (row != NULL && !gtk_list_box_row_is_selected (row))
    gtk_widget_add_tick_callback (GTK_WIDGET (row), scroll_to_row, NULL, NULL);

  gtk_list_box_select_row (list, row);
}

void
plumb_finding_row_set_finding (PlumbFindingRow *self,
                               guint number,
                               PlumbRowNames *names,
                               const PlumbSuspect *suspect,
                               const char *full_name,
                               const char *subtitle)
{
  g_autofree char *prefix = number > 0 ? g_strdup_printf ("%u. ", number) : g_strdup ("");
  g_autofree char *title = g_strconcat (prefix, names->short_names[suspect->metric], NULL);
  g_autofree char *description = g_strjoin ("\n", subtitle, full_name, NULL);

  gtk_label_set_text (self->number_label, prefix);
  gtk_widget_set_visible (GTK_WIDGET (self->number_label), number > 0);
  plumb_name_label_set_metric (self->name_label, names, suspect->metric);
  gtk_label_set_text (self->replica_label, suspect->replica != NULL ? suspect->replica : "");
  gtk_widget_set_visible (GTK_WIDGET (self->replica_label), suspect->replica != NULL);
  gtk_label_set_text (self->subtitle_label, subtitle);
  g_free (self->full_name);
  self->full_name = g_strdup (full_name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
}

void
plumb_finding_row_set_level (PlumbFindingRow *self, double level)
{
  gtk_level_bar_set_value (self->level_bar, level);
  gtk_widget_set_visible (GTK_WIDGET (self->level_bar), TRUE);
}

void
plumb_finding_row_set_has_note (PlumbFindingRow *self, gboolean has_note)
{
  gtk_widget_set_visible (self->note_icon, has_note);
}

void
plumb_finding_row_set_severity (PlumbFindingRow *self, PlumbSeverity severity)
{
  static const char *const icons[] = { "dialog-information-symbolic", "dialog-warning-symbolic",
                                       "dialog-error-symbolic" };
  static const char *const classes[] = { "dim-label", "warning", "error" };
  const char *word = plumb_severity_get_word (severity);

  g_object_set (self->severity_icon, "icon-name", icons[severity], "tooltip-text", word,
                "css-classes", (const char *[]){ classes[severity], NULL }, "visible", TRUE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->severity_icon),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, word, -1);
}
