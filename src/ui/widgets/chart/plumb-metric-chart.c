/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/chart/plumb-metric-chart.h"

#include "present/chart/plumb-invariant-chart.h"
#include "present/chart/plumb-shift-charts.h"
#include "present/chart/plumb-sibling-chart.h"
#include "project/plumb-metric-parts.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/chart/plumb-chart-view-private.h"
#include "ui/widgets/plumb-widget-task.h"

typedef struct
{
  PlumbTable *table;
  guint metric;
  PlumbRelation *invariant; /* NULL for the metric alone, or among the siblings. */
  GArray *siblings;
  GStrv labels;
  PlumbNotes *notes;
  PlumbPrepareOptions *options;
  PlumbNetwork *network; /* May be NULL, or of an older table. */
} Request;

static void
request_free (Request *self)
{
  plumb_table_unref (self->table);
  g_clear_pointer (&self->invariant, plumb_relation_unref);
  g_clear_pointer (&self->siblings, g_array_unref);
  g_strfreev (self->labels);
  g_clear_pointer (&self->notes, plumb_notes_unref);
  g_clear_pointer (&self->options, plumb_prepare_options_unref);
  g_clear_pointer (&self->network, plumb_network_unref);
  g_free (self);
}

static gpointer
build (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  PlumbChart *chart;

  if (g_cancellable_is_cancelled (cancellable))
    return NULL;

  if (request->invariant != NULL)
    chart = plumb_chart_new_for_invariant (request->table, request->invariant, request->notes);
  else if (request->siblings != NULL)
    chart = plumb_chart_new_for_siblings (request->table, request->metric, request->siblings,
                                          (const char *const *) request->labels, request->notes);
  else
    chart = plumb_chart_new_for_metric (request->table, request->metric, request->notes);

  if (request->network != NULL && request->network->table == request->table)
    plumb_chart_mark_shifts (chart, request->network, request->metric);
  plumb_chart_mark_choices (chart, request->notes, request->options);
  return chart;
}

static void
on_built (gpointer view, gpointer chart, gconstpointer request)
{
  plumb_chart_view_set_chart (view, chart);
  plumb_chart_unref (chart);
}

/* Takes over what @request holds, and adds the user's choices. */
static void
start (PlumbChartView *self, Request request)
{
  static const PlumbWidgetTask task = { build, on_built, (GDestroyNotify) request_free,
                                        (GDestroyNotify) plumb_chart_unref };
  PlumbProject *project = plumb_shell_get_project (GTK_WIDGET (self));

  if (project != NULL)
    {
      request.network = plumb_part_value_ref (plumb_project_get (project, &plumb_part_network));
      request.notes = plumb_part_value_ref (plumb_project_get (project, &plumb_part_notes));
      request.options =
          plumb_part_value_ref (plumb_project_get (project, &plumb_part_prepare_options));
    }

  plumb_widget_task_start (&task, g_memdup2 (&request, sizeof request), self, &self->building);
}

void
plumb_chart_view_show_metric (PlumbChartView *self,
                              PlumbTable *table,
                              guint metric,
                              const PlumbRelation *invariant)
{
  start (self, (Request){ plumb_table_ref (table), metric,
                          invariant != NULL ? plumb_relation_ref (invariant) : NULL });
}

void
plumb_chart_view_show_siblings (PlumbChartView *self,
                                PlumbTable *table,
                                guint subject,
                                GArray *metrics,
                                GStrv labels)
{
  start (self, (Request){ plumb_table_ref (table), subject, .siblings = g_array_ref (metrics),
                          .labels = labels });
}
