/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/chart/plumb-formula-view.h"

#include "io/plumb-format.h"
#include "metrics/relations/plumb-formula.h"
#include "present/text/plumb-fitness.h"
#include "ui/shell/plumb-shell.h"

#include <glib/gi18n.h>
#include <math.h>

struct _PlumbFormulaView
{
  AdwBin parent_instance;

  char *text;

  GtkGrid *grid;
};

G_DEFINE_FINAL_TYPE (PlumbFormulaView, plumb_formula_view, ADW_TYPE_BIN)

/* The button shows the metric's title; its tooltip has the name. */
static void
on_name_clicked (PlumbFormulaView *self, GtkButton *button)
{
  g_autofree char *name = g_strdup (gtk_widget_get_tooltip_text (GTK_WIDGET (button)));

  g_signal_emit_by_name (self, "metric-activated", name);
}

static void
on_copy_clicked (PlumbFormulaView *self)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), self->text);
  plumb_shell_toast (GTK_WIDGET (self), _ ("Copied the formula"));
}

static void
add_label (PlumbFormulaView *self, const char *text, int column, int row, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 1.0, NULL);

  gtk_widget_add_css_class (label, style);
  gtk_grid_attach (self->grid, label, column, row, 1, 1);
}

/* It takes up the rest of the row. */
static void
add_note (PlumbFormulaView *self, const char *text, int column, int row)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);

  gtk_widget_add_css_class (label, "dim-label");
  gtk_grid_attach (self->grid, label, column, row, 5 - column, 1);
}

static void
add_number (PlumbFormulaView *self, double value, int row)
{
  g_autofree char *digits =
      g_strdup_printf ("%s%.4g", row == 0 && value < 0 ? "−" : "", fabs (value));

  add_label (self, row == 0 ? "=" : value < 0 ? "−" : "+", 0, row, "dim-label");
  add_label (self, digits, 1, row, "numeric");
}

static void
add_input (PlumbFormulaView *self, const PlumbTable *table, const PlumbFormulaTerm *term, int row)
{
  const char *name = table->metrics[term->metric].name;
  const char *title = plumb_notes_get_name (plumb_shell_get_notes (GTK_WIDGET (self)), name);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, "halign",
                                    GTK_ALIGN_START, "tooltip-text", name, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  -1);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_name_clicked), self);

  add_label (self, term->kind == PLUMB_FORMULA_QUEUE ? "/ (1 −" : "×", 2, row, "dim-label");
  gtk_grid_attach (self->grid, button, 3, row, 1, 1);

  if (term->kind != PLUMB_FORMULA_INPUT)
    {
      /* Translators: follows a metric in a formula, of which only the part above this counts. */
      g_autofree char *point = g_strdup_printf (
          term->kind == PLUMB_FORMULA_QUEUE ? "/ %.4g)" : _ ("above %.4g"), term->point);

      add_note (self, point, 4, row);
    }
  else if (term->lag > 0)
    {
      g_autofree char *duration = plumb_format_duration (term->lag * table->step_seconds);
      /* Translators: a duration, as in “30 s earlier”. */
      g_autofree char *lag =
          table->has_clock
              ? g_strdup_printf (_ ("%s earlier"), duration)
              : g_strdup_printf (ngettext ("%u row earlier", "%u rows earlier", term->lag),
                                 term->lag);

      add_note (self, lag, 4, row);
    }
}

static void
plumb_formula_view_finalize (GObject *object)
{
  g_free (PLUMB_FORMULA_VIEW (object)->text);

  G_OBJECT_CLASS (plumb_formula_view_parent_class)->finalize (object);
}

static void
plumb_formula_view_class_init (PlumbFormulaViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_formula_view_finalize;

  g_signal_new ("metric-activated", PLUMB_TYPE_FORMULA_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_set_css_name (widget_class, "formula");
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/widgets/chart/plumb-formula-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbFormulaView, grid);
  gtk_widget_class_bind_template_callback (widget_class, on_copy_clicked);
}

static void
plumb_formula_view_init (PlumbFormulaView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_formula_view_set_invariant (PlumbFormulaView *self,
                                  const PlumbTable *table,
                                  const PlumbRelation *invariant)
{
  const PlumbFormula formula = plumb_relation_get_formula (invariant, table);
  g_autofree char *start = plumb_relation_format_start (invariant, table);
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->grid))) != NULL)
    gtk_grid_remove (self->grid, child);

  for (guint i = 0; i < formula.n_terms; i++)
    {
      add_number (self, formula.terms[i].coefficient, (int) i);
      if (formula.terms[i].metric != PLUMB_NO_METRIC)
        add_input (self, table, &formula.terms[i], (int) i);
      if (formula.terms[i].kind == PLUMB_FORMULA_CALENDAR)
        {
          g_autofree char *times = plumb_calendar_term_to_string (formula.terms[i].times);

          add_note (self, times, 2, (int) i);
        }
    }
  if (start != NULL)
    add_note (self, start, 1, (int) formula.n_terms);

  g_free (self->text);
  self->text =
      plumb_notes_format_relation (plumb_shell_get_notes (GTK_WIDGET (self)), invariant, table);
}

char *
plumb_describe_invariant (const PlumbRelation *invariant)
{
  g_autofree char *fitness = plumb_format_fitness (plumb_relation_get_fitness (invariant));

  return plumb_relation_get_kind (invariant) == PLUMB_RELATION_OVERLAY
             ? g_strdup_printf (_ ("Overlay invariant, fitness %s"), fitness)
             : g_strdup_printf (_ ("Pairwise invariant, fitness %s"), fitness);
}
