/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/changes/plumb-shift-row.h"

#include "present/text/plumb-shift-words.h"
#include "project/notes/plumb-shift-names.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbShiftRow
{
  GtkBox parent_instance;

  GtkLabel *name_label;
  GtkLabel *sentence_label;
  GtkLabel *size_label;
};

G_DEFINE_FINAL_TYPE (PlumbShiftRow, plumb_shift_row, GTK_TYPE_BOX)

static void
plumb_shift_row_class_init (PlumbShiftRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/changes/plumb-shift-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftRow, name_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftRow, sentence_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftRow, size_label);
}

static void
plumb_shift_row_init (PlumbShiftRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_shift_row_show (PlumbShiftRow *self,
                      const PlumbTable *table,
                      const PlumbShift *shift,
                      const PlumbNotes *notes,
                      const char *const *names)
{
  const char *name = plumb_notes_get_shift_name (notes, table, shift->seconds);
  g_autofree char *sentence = plumb_shift_describe (shift, table, names);
  g_autofree char *size = plumb_shift_format_size (shift, table);

  gtk_label_set_text (self->sentence_label, sentence);
  gtk_label_set_text (self->name_label, name != NULL ? name : "");
  gtk_widget_set_visible (GTK_WIDGET (self->name_label), name != NULL);
  gtk_label_set_text (self->size_label, size);
  gtk_widget_set_css_classes (GTK_WIDGET (self->size_label),
                              (const char *[]){ "shift-size", "numeric",
                                                shift->after > shift->before ? "risen" : "fallen",
                                                NULL });
}
