/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/changes/plumb-shift-page.h"

#include <glib/gi18n.h>

#include "base/plumb-isolate.h"
#include "io/plumb-format.h"
#include "metrics/relations/plumb-formula.h"
#include "present/chart/plumb-shift-charts.h"
#include "present/text/plumb-shift-words.h"
#include "project/notes/plumb-shift-names.h"
#include "ui/changes/plumb-shift-row.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/chart/plumb-chart-view.h"
#include "ui/widgets/plumb-fold-box.h"
#include "ui/widgets/plumb-widget-task.h"

struct _PlumbShiftPage
{
  AdwBin parent_instance;

  GtkLabel *after_label;
  GtkLabel *before_label;
  GtkLabel *caption_label;
  GtkLabel *explanation_label;
  GtkLabel *sentence_label;
  GtkWidget *back_button;
  PlumbChartView *scatter_view;
  PlumbChartView *time_view;

  GCancellable *drawing;
};

G_DEFINE_FINAL_TYPE (PlumbShiftPage, plumb_shift_page, ADW_TYPE_BIN)

typedef struct
{
  PlumbNetwork *network;
  const PlumbShift *shift;
  PlumbNotes *notes;
} Request;

static void
request_free (Request *self)
{
  plumb_network_unref (self->network);
  g_clear_pointer (&self->notes, plumb_notes_unref);
  g_free (self);
}

static gpointer
build_charts (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GPtrArray *charts = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_chart_unref);

  g_ptr_array_add (charts,
                   plumb_chart_new_for_shift (request->network, request->shift, request->notes));
  g_ptr_array_add (
      charts, plumb_chart_new_for_shift_scatter (request->network, request->shift, request->notes));

  return charts;
}

static void
show_charts (gpointer owner, gpointer result, gconstpointer data)
{
  PlumbShiftPage *self = owner;
  const Request *request = data;
  g_autoptr (GPtrArray) charts = result;
  const PlumbRange range = plumb_shift_find_surroundings (request->network, request->shift);

  plumb_chart_view_set_chart (self->time_view, charts->pdata[0]);
  plumb_chart_view_show_range (self->time_view, range.from, range.to);
  plumb_chart_view_set_chart (self->scatter_view, charts->pdata[1]);
  plumb_chart_view_show_range (self->scatter_view, NAN, NAN);
}

typedef struct
{
  const PlumbTable *table;
  const char *const *names;
} Names;

static void
append_name (GString *text, const char *metric, gconstpointer data)
{
  const Names *self = data;

  plumb_append_isolated (text, self->names[plumb_table_find (self->table, metric)]);
}

static void
show_formula (GtkLabel *label,
              const PlumbTable *table,
              const PlumbShift *shift,
              const char *const *names,
              double seconds)
{
  g_autoptr (PlumbRelation) period = plumb_relation_dup_period (shift->relation, seconds);
  g_autofree char *formula =
      plumb_relation_format (period, table, append_name, &(Names){ table, names });

  gtk_label_set_text (label, formula);
}

/* The name, the exact time, and who set it. */
static char *
write_caption (const PlumbTable *table, const PlumbShift *shift, const PlumbNotes *notes)
{
  const char *name = plumb_notes_get_shift_name (notes, table, shift->seconds);
  g_autofree char *time = table->has_clock ? plumb_format_time (shift->seconds)
                                           : plumb_shift_format_time (table, shift->seconds);
  g_autofree char *dating =
      g_strjoin (" · ", time, shift->is_added ? _ ("Set by you") : NULL, NULL);

  return name != NULL ? g_strjoin (" · ", name, dating, NULL) : g_steal_pointer (&dating);
}

static void
plumb_shift_page_dispose (GObject *object)
{
  plumb_widget_task_cancel (&PLUMB_SHIFT_PAGE (object)->drawing);

  G_OBJECT_CLASS (plumb_shift_page_parent_class)->dispose (object);
}

static void
plumb_shift_page_class_init (PlumbShiftPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_shift_page_dispose;

  g_type_ensure (PLUMB_TYPE_CHART_VIEW);
  g_type_ensure (PLUMB_TYPE_FOLD_BOX);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/changes/plumb-shift-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftPage, after_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftPage, back_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftPage, before_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftPage, caption_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftPage, explanation_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftPage, scatter_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftPage, sentence_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftPage, time_view);
}

static void
plumb_shift_page_init (PlumbShiftPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_shift_page_show (PlumbShiftPage *self,
                       PlumbNetwork *network,
                       const PlumbShift *shift,
                       PlumbNotes *notes,
                       const char *const *names)
{
  static const PlumbWidgetTask task = { build_charts, show_charts, (GDestroyNotify) request_free,
                                        (GDestroyNotify) g_ptr_array_unref };
  const PlumbTable *table = network->table;
  const Request request = { plumb_network_ref (network), shift, plumb_part_value_ref (notes) };
  g_autofree char *sentence = plumb_shift_describe (shift, table, names);
  g_autofree char *explanation = plumb_shift_explain (shift, network, names);
  g_autofree char *caption = write_caption (table, shift, notes);

  gtk_label_set_text (self->caption_label, caption);
  gtk_label_set_text (self->sentence_label, sentence);
  gtk_label_set_text (self->explanation_label, explanation);
  show_formula (self->before_label, table, shift, names, shift->seconds - table->step_seconds);
  show_formula (self->after_label, table, shift, names,
                shift->is_gradual
                    ? plumb_shift_find_surroundings (network, shift).to - table->step_seconds
                    : shift->seconds);
  plumb_widget_task_start (&task, g_memdup2 (&request, sizeof request), self, &self->drawing);
}

void
plumb_shift_page_set_folded (PlumbShiftPage *self, gboolean is_folded)
{
  gtk_widget_set_visible (self->back_button, is_folded);
}
