/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/changes/plumb-shift-dialog.h"

#include <glib/gi18n.h>

#include "options/plumb-option-types.h"
#include "present/tables/plumb-metric-listings.h"
#include "project/metrics/plumb-period-edits-part.h"
#include "project/notes/plumb-shift-names.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-listing-view.h"
#include "ui/widgets/plumb-option-row.h"

struct _PlumbShiftDialog
{
  AdwMessageDialog parent_instance;

  GtkEditable *name_row;
  GtkEditable *search;
  GtkLabel *problem_label;
  GtkListBox *form;
  GtkWidget *metric_box;
  GtkWidget *time_row;
  PlumbListingView *metric_view;

  PlumbView *view;
  PlumbShiftEditedFunc on_edited;
  PlumbNetwork *network;
  const PlumbShift *shift; /* NULL for a new one. */
  guint metric;
};

G_DEFINE_FINAL_TYPE (PlumbShiftDialog, plumb_shift_dialog, ADW_TYPE_MESSAGE_DIALOG)

static const PlumbOption time_option = {
  PLUMB_OPTION ("time", time, PlumbShiftEdit, seconds),
  .open_value = NAN,
  .label = N_ ("Time"),
  .tooltip = N_ ("When the change took effect, such as 2026-03-14 12:00"),
};

/* It fails without an error while the form is incomplete. */
static gboolean
read_time (PlumbShiftDialog *self, double *seconds, GError **error)
{
  PlumbShiftEdit edit = { 0 };

  if (!plumb_option_row_read (self->time_row, &edit, error) || isnan (edit.seconds)
      || self->metric == PLUMB_NO_METRIC)
    return FALSE;

  *seconds = edit.seconds;

  return plumb_shift_check_time (self->network->table, self->metric, edit.seconds, error);
}

static void
check (gpointer dialog, GtkWidget *row)
{
  PlumbShiftDialog *self = dialog;
  g_autoptr (GError) error = NULL;
  double seconds;

  adw_message_dialog_set_response_enabled (dialog, "apply", read_time (self, &seconds, &error));
  gtk_label_set_text (self->problem_label, error != NULL ? error->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem_label), error != NULL);
}

static void
on_metric_chosen (PlumbShiftDialog *self, guint metric)
{
  self->metric = metric;
  check (self, NULL);
}

static void
on_search_changed (PlumbShiftDialog *self)
{
  plumb_listing_view_set_filter (self->metric_view, gtk_editable_get_text (self->search));
}

static void
put_shift (PlumbShiftDialog *self, const char *label, double seconds)
{
  PlumbProject *project = plumb_view_get_project (self->view);
  const char *metric = self->network->table->metrics[self->metric].name;
  PlumbPeriodEdits *edits =
      plumb_period_edits_new (plumb_project_get (project, &plumb_part_period_edits));

  if (self->shift != NULL)
    plumb_period_edits_dismiss (edits, self->network->table, self->shift);
  plumb_period_edits_set_shift (edits, metric, seconds, FALSE);
  plumb_project_edit (project, label, &plumb_part_period_edits, edits);
  self->on_edited (self->view, metric, seconds);
}

static void
plumb_shift_dialog_response (AdwMessageDialog *dialog, const char *response)
{
  PlumbShiftDialog *self = PLUMB_SHIFT_DIALOG (dialog);
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->name_row)));
  const char *label = self->shift != NULL ? _ ("Edit Change") : _ ("Add Change");
  PlumbProject *project;
  PlumbNotes *notes;
  gboolean has_moved;
  double seconds;

  if (!g_str_equal (response, "apply") || !read_time (self, &seconds, NULL))
    return;

  project = plumb_view_get_project (self->view);
  has_moved = self->shift == NULL || seconds != self->shift->seconds;
  notes = plumb_notes_new (plumb_project_get (project, &plumb_part_notes));
  if (has_moved && self->shift != NULL)
    plumb_notes_release_shift_name (notes, self->network, self->shift);
  if (*name != '\0' || !has_moved)
    plumb_notes_set_shift_name (notes, self->network->table, seconds, name);

  plumb_project_begin_edits (project);
  plumb_project_edit (project, label, &plumb_part_notes, notes);
  if (has_moved)
    put_shift (self, label, seconds);
  plumb_project_end_edits (project);
}

static void
plumb_shift_dialog_finalize (GObject *object)
{
  plumb_network_unref (PLUMB_SHIFT_DIALOG (object)->network);

  G_OBJECT_CLASS (plumb_shift_dialog_parent_class)->finalize (object);
}

static void
plumb_shift_dialog_class_init (PlumbShiftDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_shift_dialog_finalize;
  ADW_MESSAGE_DIALOG_CLASS (klass)->response = plumb_shift_dialog_response;

  g_type_ensure (PLUMB_TYPE_LISTING_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/changes/plumb-shift-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftDialog, form);
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftDialog, metric_box);
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftDialog, metric_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftDialog, name_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftDialog, problem_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbShiftDialog, search);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
}

static void
plumb_shift_dialog_init (PlumbShiftDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->time_row = plumb_option_row_new (&time_option);
  g_object_set (self->time_row, "activates-default", TRUE, NULL);
  gtk_list_box_append (self->form, self->time_row);
}

static PlumbShiftDialog *
create_dialog (PlumbView *view,
               PlumbNetwork *network,
               guint metric,
               double seconds,
               PlumbShiftEditedFunc on_edited)
{
  PlumbShiftDialog *self = g_object_new (PLUMB_TYPE_SHIFT_DIALOG, "transient-for",
                                         gtk_widget_get_root (GTK_WIDGET (view)), NULL);
  g_autofree char *time = plumb_option_format (&time_option, &(PlumbShiftEdit){ NULL, seconds });

  self->view = view;
  self->on_edited = on_edited;
  self->network = plumb_network_ref (network);
  self->metric = metric;
  plumb_option_row_show (self->time_row, isnan (seconds) ? NULL : time, network->table->has_clock);
  plumb_option_row_watch (self->time_row, check, self);
  check (self, NULL);

  return self;
}

void
plumb_shift_dialog_add (PlumbView *view, PlumbNetwork *network, PlumbShiftEditedFunc on_edited)
{
  PlumbSelection *selection = plumb_view_get_selection (view);
  PlumbTable *table = network->table;
  const char *name = plumb_selection_get_metric (selection);
  guint metric = name != NULL ? plumb_table_find (table, name) : PLUMB_NO_METRIC;
  g_autoptr (PlumbListing) all =
      plumb_listing_of_metrics (table, plumb_shell_get_notes (GTK_WIDGET (view)), NULL);
  g_autoptr (PlumbListing) active = NULL;
  GArray *rows = plumb_rows_new (0);
  double from_seconds, to_seconds;
  PlumbShiftDialog *self;

  for (guint i = 0; i < table->n_metrics; i++)
    if (table->metrics[i].status == PLUMB_METRIC_ACTIVE)
      g_array_append_val (rows, i);
  active = plumb_listing_select (all, rows);

  if (metric != PLUMB_NO_METRIC)
    metric = table->metrics[metric].twin;
  if (metric != PLUMB_NO_METRIC && table->metrics[metric].status != PLUMB_METRIC_ACTIVE)
    metric = PLUMB_NO_METRIC;

  plumb_selection_get_period (selection, &from_seconds, &to_seconds);
  self = create_dialog (view, network, metric, round (from_seconds), on_edited);
  plumb_listing_view_set_listing (self->metric_view, active);
  plumb_listing_view_select (self->metric_view, metric);
  gtk_window_present (GTK_WINDOW (self));
}

void
plumb_shift_dialog_edit (PlumbView *view,
                         PlumbNetwork *network,
                         const PlumbShift *shift,
                         PlumbShiftEditedFunc on_edited)
{
  const PlumbNotes *notes = plumb_shell_get_notes (GTK_WIDGET (view));
  const char *name = plumb_notes_get_shift_name (notes, network->table, shift->seconds);
  PlumbShiftDialog *self = create_dialog (view, network, shift->metric, shift->seconds, on_edited);

  self->shift = shift;
  g_object_set (self, "heading", _ ("Edit Change"), "body",
                plumb_notes_get_name (notes, network->table->metrics[shift->metric].name), NULL);
  gtk_widget_set_visible (self->metric_box, FALSE);
  gtk_editable_set_text (self->name_row, name != NULL ? name : "");
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->name_row));
}
