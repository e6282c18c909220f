/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/faults/plumb-evidence-view.h"

#include <glib/gi18n.h>

#include "base/plumb-isolate.h"
#include "present/chart/plumb-fault-charts.h"
#include "present/text/plumb-fitness.h"
#include "project/faults/plumb-fault-parts.h"
#include "ui/faults/plumb-mute-dialog.h"
#include "ui/shell/plumb-selection.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/chart/plumb-chart-view.h"
#include "ui/widgets/plumb-widget-task.h"

/* Stands for a check, in the place of the chart of a replica among its siblings. */
#define AMONG_SIBLINGS (PLUMB_NO_CHECK - 1)

struct _PlumbEvidenceView
{
  AdwBin parent_instance;

  GtkDropDown *chooser;
  GtkStringList *titles;
  GtkLabel *caption_label;
  PlumbChartView *chart_view;

  PlumbIncidentDetails *details;
  guint metric;
  char *name; /* Of the metric, or of a replica that the baseline knows only through that total. */
  GArray *checks; /* One for each title; NULL while there is no metric. */
  GCancellable *building;
  gboolean needs_zoom;
};

typedef struct
{
  PlumbIncidentDetails *details;
  guint check;
  guint replica; /* In the detection's table. */
} Request;

G_DEFINE_FINAL_TYPE (PlumbEvidenceView, plumb_evidence_view, ADW_TYPE_BIN)

static guint
get_chosen_check (PlumbEvidenceView *self)
{
  guint index = gtk_drop_down_get_selected (self->chooser);

  return self->checks != NULL && index < self->checks->len
             ? g_array_index (self->checks, guint, index)
             : PLUMB_NO_CHECK;
}

static char *
describe_others (PlumbEvidenceView *self, guint check)
{
  const PlumbMembers members = plumb_watch_get_members (self->details->watch, check);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < members.len; i++)
    if (members.metrics[i] != self->metric)
      plumb_append_isolated (g_string_append (text, text->len > 0 ? ", " : ""),
                             self->details->names->short_names[members.metrics[i]]);

  return g_string_free (text, FALSE);
}

static char *
make_title (PlumbEvidenceView *self, guint check)
{
  g_autofree char *others = describe_others (self, check);

  switch (self->details->watch->checks[check].kind)
    {
    case PLUMB_CHECK_LEVEL:
      return g_strdup (isinf (self->details->watch->checks[check].wander)
                           ? _ ("Against its recent level")
                           : _ ("Against its usual level"));
    case PLUMB_CHECK_SIBLINGS:
      return g_strdup (_ ("Against the other replicas"));
    case PLUMB_CHECK_PRESENCE:
      return g_strdup (_ ("Its values, and where they are missing"));
    case PLUMB_CHECK_RELATION:
      return g_strdup_printf (self->details->is_broken[check] ? _ ("Broke with %s")
                                                              : _ ("Within tolerance with %s"),
                              others);
    }

  g_return_val_if_reached (NULL);
}

static void
show_caption (PlumbEvidenceView *self, guint check)
{
  const PlumbWatch *watch = self->details->watch;
  const PlumbWatchedRelation *relation = plumb_watch_get_relation (watch, check);
  const char *name = self->details->names->short_names[watch->checks[check].metric];
  g_autofree char *caption = NULL, *formula = NULL;

  if (relation != NULL)
    {
      g_autofree char *fitness =
          plumb_format_fitness (plumb_relation_get_fitness (relation->formula));

      formula = plumb_notes_format_relation (self->details->notes, relation->formula,
                                             watch->network->table);
      caption =
          g_strdup_printf (relation->is_invariant ? _ ("%s, from an invariant of fitness %s")
                                                  : _ ("%s, from a weaker relation of fitness %s"),
                           name, fitness);
    }

  gtk_label_set_text (self->caption_label, caption != NULL ? caption : name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->caption_label), formula);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "evidence.mute-relation", relation != NULL);
}

static void
show_replica_caption (PlumbEvidenceView *self)
{
  const char *name = plumb_notes_get_name (self->details->notes, self->name);

  gtk_label_set_text (self->caption_label, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->caption_label), name);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "evidence.mute-relation", FALSE);
}

static void
request_free (gpointer data)
{
  plumb_incident_details_unref (((Request *) data)->details);
  g_free (data);
}

static gpointer
build_chart (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  const PlumbIncidentDetails *details = request->details;

  if (request->check == AMONG_SIBLINGS)
    return plumb_chart_new_for_replica (details->table, request->replica, details->incident,
                                        details->notes);

  return plumb_chart_new_for_check (details->watch, details->table, request->check,
                                    details->incident, details->notes,
                                    &(PlumbMonitor){ cancellable });
}

static void
show_chart (gpointer owner, gpointer result, gconstpointer request)
{
  PlumbEvidenceView *self = owner;
  g_autoptr (PlumbChart) chart = result;
  const PlumbIncident *incident = self->details->incident;
  const PlumbRange range = plumb_incident_get_surroundings (incident, self->details->table);

  plumb_chart_view_set_chart (self->chart_view, chart);
  if (self->needs_zoom)
    plumb_chart_view_show_range (self->chart_view, range.from, range.to);

  self->needs_zoom = incident->is_open;
}

static void
on_chosen (PlumbEvidenceView *self)
{
  static const PlumbWidgetTask task = { build_chart, show_chart, request_free,
                                        (GDestroyNotify) plumb_chart_unref };
  Request request = { self->details, get_chosen_check (self) };

  plumb_widget_task_cancel (&self->building);
  if (request.check == PLUMB_NO_CHECK)
    return;

  /* A followed replica may have left the rows that are kept. */
  request.replica = plumb_table_find (self->details->table, self->name);
  if (request.check == AMONG_SIBLINGS && request.replica == PLUMB_NO_METRIC)
    return;

  if (request.check == AMONG_SIBLINGS)
    show_replica_caption (self);
  else
    show_caption (self, request.check);

  plumb_incident_details_ref (request.details);
  plumb_widget_task_start (&task, g_memdup2 (&request, sizeof request), self, &self->building);
}

static void
on_setup_item (PlumbEvidenceView *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_END, "max-width-chars", 60, NULL));
}

static void
on_bind_item (PlumbEvidenceView *self, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static void
mute (GtkWidget *widget, const char *label, const char *const *names)
{
  PlumbProject *project = plumb_shell_get_project (widget);

  plumb_project_edit (
      project, label, &plumb_part_mutes,
      plumb_mutes_change (plumb_project_get (project, &plumb_part_mutes), names, TRUE));
}

static void
on_metric_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbEvidenceView *self = PLUMB_EVIDENCE_VIEW (widget);
  g_autofree char *name = NULL;

  if (self->checks == NULL)
    return;

  name = g_strdup (self->name);
  if (g_str_equal (action, "evidence.show-metric"))
    plumb_shell_show_metric (widget,
                             plumb_watch_get_metric (self->details->watch, self->metric)->name);
  else if (g_str_equal (action, "evidence.mute-similar"))
    plumb_mute_dialog_present (widget, name);
  else
    {
      mute (widget, _ ("Mute Metric"), (const char *[]){ name, NULL });
      plumb_shell_toast_edit (widget, _ ("Metric muted"));
    }
}

static void
on_mute_relation (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbEvidenceView *self = PLUMB_EVIDENCE_VIEW (widget);
  const PlumbWatch *watch = self->details->watch;
  const PlumbWatchedRelation *relation = plumb_watch_get_relation (watch, get_chosen_check (self));
  g_auto (GStrv) members = plumb_relation_name_members (relation->formula, watch->network->table);

  mute (widget, _ ("Mute Relation"), (const char *const *) members);
  plumb_shell_toast_edit (widget, _ ("Relation muted"));
}

static void
clear_checks (PlumbEvidenceView *self)
{
  plumb_widget_task_cancel (&self->building);
  g_clear_pointer (&self->checks, g_array_unref);
  gtk_string_list_splice (self->titles, 0, g_list_model_get_n_items (G_LIST_MODEL (self->titles)),
                          NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "evidence.mute-relation", FALSE);
}

static void
plumb_evidence_view_dispose (GObject *object)
{
  PlumbEvidenceView *self = PLUMB_EVIDENCE_VIEW (object);

  plumb_widget_task_cancel (&self->building);
  g_clear_pointer (&self->checks, g_array_unref);
  g_clear_pointer (&self->details, plumb_incident_details_unref);
  g_clear_pointer (&self->name, g_free);

  G_OBJECT_CLASS (plumb_evidence_view_parent_class)->dispose (object);
}

static void
plumb_evidence_view_class_init (PlumbEvidenceViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_evidence_view_dispose;
  gtk_widget_class_install_action (widget_class, "evidence.show-metric", NULL, on_metric_action);
  gtk_widget_class_install_action (widget_class, "evidence.mute-metric", NULL, on_metric_action);
  gtk_widget_class_install_action (widget_class, "evidence.mute-similar", NULL, on_metric_action);
  gtk_widget_class_install_action (widget_class, "evidence.mute-relation", NULL, on_mute_relation);

  g_type_ensure (PLUMB_TYPE_CHART_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/faults/plumb-evidence-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbEvidenceView, caption_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbEvidenceView, chart_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbEvidenceView, chooser);
  gtk_widget_class_bind_template_child (widget_class, PlumbEvidenceView, titles);
  gtk_widget_class_bind_template_callback (widget_class, on_bind_item);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_setup_item);
}

static void
plumb_evidence_view_init (PlumbEvidenceView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_evidence_view_set_details (PlumbEvidenceView *self, PlumbIncidentDetails *details)
{
  if (plumb_incident_details_replace (&self->details, details))
    {
      on_chosen (self);
      return;
    }

  self->needs_zoom = TRUE;
  clear_checks (self);
  plumb_chart_view_set_chart (self->chart_view, NULL);
}

/* Takes @checks. */
static void
offer (PlumbEvidenceView *self, guint metric, const char *name, GArray *checks)
{
  clear_checks (self);
  self->metric = metric;
  g_free (self->name);
  self->name = g_strdup (name);

  for (guint i = 0; i < checks->len; i++)
    {
      guint check = g_array_index (checks, guint, i);

      gtk_string_list_take (self->titles, check == AMONG_SIBLINGS
                                              ? g_strdup (_ ("Among its siblings"))
                                              : make_title (self, check));
    }

  self->checks = checks;
  on_chosen (self);
}

void
plumb_evidence_view_show_check (PlumbEvidenceView *self, guint check)
{
  guint metric = self->details->watch->checks[check].metric;

  offer (self, metric, plumb_watch_get_metric (self->details->watch, metric)->name,
         plumb_incident_details_list_checks (self->details, metric, check));
}

void
plumb_evidence_view_show_suspect (PlumbEvidenceView *self, guint rank)
{
  const PlumbIncidentDetails *details = self->details;
  const PlumbSuspect *suspect = plumb_incident_get_suspect (details->incident, rank);
  gboolean has_siblings =
      plumb_suspect_find_replica (details->detection, details->incident, rank) != PLUMB_NO_METRIC;
  const guint among_siblings = AMONG_SIBLINGS;
  GArray *checks = plumb_incident_details_list_checks (details, suspect->metric, suspect->check);

  /* What made it a suspect comes first. */
  if (has_siblings && suspect->series != NULL)
    g_array_index (checks, guint, 0) = AMONG_SIBLINGS;
  else if (has_siblings)
    g_array_insert_val (checks, 1, among_siblings);

  offer (self, suspect->metric,
         plumb_incident_get_suspect_name (details->incident, details->watch, rank), checks);
}
