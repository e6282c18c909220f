/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-page-header.h"

#include <glib/gi18n.h>

#include "present/text/plumb-outline-lookup.h"
#include "present/text/plumb-service-words.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbPageHeader
{
  GtkBox parent_instance;

  GtkBox *trail;
  GtkLabel *detail_label;
  GtkLabel *facts_label;
  GtkLabel *heading_label;
};

G_DEFINE_FINAL_TYPE (PlumbPageHeader, plumb_page_header, GTK_TYPE_BOX)

static void
add_step (GtkBox *box, const char *separator, const char *text, const char *tooltip, guint node)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", text, "has-frame", FALSE,
                                    "tooltip-text", tooltip, NULL);

  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))),
                           PANGO_ELLIPSIZE_MIDDLE);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", node);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "metrics.show-node");

  if (gtk_widget_get_first_child (GTK_WIDGET (box)) != NULL)
    gtk_box_append (box, gtk_label_new (separator));
  gtk_box_append (box, button);
}

static void
plumb_page_header_class_init (PlumbPageHeaderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/metrics/plumb-page-header.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbPageHeader, detail_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbPageHeader, facts_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbPageHeader, heading_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbPageHeader, trail);
}

static void
plumb_page_header_init (PlumbPageHeader *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_page_header_set_place (PlumbPageHeader *self, const PlumbOutline *outline, guint index)
{
  GtkBox *box = self->trail;
  const PlumbOutlineNode *node = plumb_outline_get (outline, index);
  const guint service = plumb_outline_find_around (outline, node->parent, PLUMB_OUTLINE_SERVICE);
  const guint replica = plumb_outline_find_around (outline, node->parent, PLUMB_OUTLINE_REPLICA);
  const guint total = plumb_outline_is_fold (outline, index)
                          ? PLUMB_NO_METRIC
                          : outline->table->metrics[node->metric].total;

  /* A box does not measure itself again for children that it gets while it is hidden. */
  gtk_widget_set_visible (GTK_WIDGET (box), TRUE);
  while (gtk_widget_get_first_child (GTK_WIDGET (box)) != NULL)
    gtk_box_remove (box, gtk_widget_get_first_child (GTK_WIDGET (box)));

  if (service != PLUMB_NO_NODE && node->service != PLUMB_NO_SERVICE)
    add_step (box, NULL, plumb_word_node_title (outline, service), _ ("Show the Service"), service);
  if (replica != PLUMB_NO_NODE)
    add_step (box, "›", node->replica, _ ("Show the Replica"), replica);
  if (total != PLUMB_NO_METRIC)
    add_step (box, "·", _ ("Service Total"), _ ("Show This Metric for the Whole Service"),
              outline->node_of_metric[total]);

  gtk_widget_set_visible (GTK_WIDGET (box), gtk_widget_get_first_child (GTK_WIDGET (box)) != NULL);
}

void
plumb_page_header_set_text (PlumbPageHeader *self,
                            const char *heading,
                            const char *detail,
                            const char *facts)
{
  gtk_label_set_text (self->heading_label, heading);
  gtk_label_set_text (self->detail_label, detail);
  gtk_label_set_text (self->facts_label, facts);
  gtk_widget_set_visible (GTK_WIDGET (self->detail_label), *detail != '\0');
}
