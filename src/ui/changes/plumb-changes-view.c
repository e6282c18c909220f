/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/changes/plumb-changes-view.h"

#include <glib/gi18n.h>

#include "present/text/plumb-search-words.h"
#include "project/metrics/plumb-period-edits-part.h"
#include "project/notes/plumb-shift-names.h"
#include "project/plumb-metric-parts.h"
#include "ui/changes/plumb-period-edit-list.h"
#include "ui/changes/plumb-refit-dialog.h"
#include "ui/changes/plumb-shift-dialog.h"
#include "ui/changes/plumb-shift-page.h"
#include "ui/changes/plumb-shift-row.h"
#include "ui/shell/plumb-shell.h"
#include "ui/shell/plumb-status-page.h"
#include "ui/widgets/plumb-naming.h"
#include "ui/widgets/plumb-row-list.h"

struct _PlumbChangesView
{
  PlumbView parent_instance;

  AdwLeaflet *leaflet;
  AdwStatusPage *status_page;
  GtkButton *status_button;
  GtkEditable *search;
  GtkLabel *heading_label;
  GtkListBox *edit_list;
  GtkListView *list_view;
  GtkMenuButton *edits_button;
  GtkStack *stack;
  GtkWidget *toolbar;
  PlumbShiftPage *page;

  PlumbNetwork *network;
  PlumbNotes *notes;
  PlumbNaming naming;
  GPtrArray *names; /* For each metric, borrowed from the two above. */
  PlumbRowList *rows;

  /* The shift that the user chose, in terms that outlast learning. Its metric may be NULL. */
  PlumbShiftEdit chosen;
  gboolean awaits_chosen; /* It has just been edited, and must turn up in the next network. */
};

G_DEFINE_FINAL_TYPE (PlumbChangesView, plumb_changes_view, PLUMB_TYPE_VIEW)

static gpointer
get_part (PlumbChangesView *self, const PlumbPart *part)
{
  return plumb_project_get (plumb_view_get_project (PLUMB_VIEW (self)), part);
}

static const PlumbShift *
get_selected (PlumbChangesView *self)
{
  guint row = plumb_row_list_get_selected (self->rows);

  return self->network != NULL && row != PLUMB_NO_ROW ? &self->network->shifts[row] : NULL;
}

static void
choose (PlumbChangesView *self, const char *metric, double seconds)
{
  g_free (self->chosen.metric);
  self->chosen = (PlumbShiftEdit){ g_strdup (metric), seconds };
}

/* Among @rows, the chosen metric's shift that is nearest to the chosen time, or else the first. */
static guint
find_chosen (PlumbChangesView *self, const GArray *rows)
{
  guint found = rows->len > 0 ? g_array_index (rows, guint, 0) : PLUMB_NO_ROW;
  double distance = INFINITY;

  for (guint i = 0; self->network != NULL && i < rows->len; i++)
    {
      const PlumbShift *shift = &self->network->shifts[g_array_index (rows, guint, i)];

      if (g_strcmp0 (self->network->table->metrics[shift->metric].name, self->chosen.metric) == 0
          && fabs (shift->seconds - self->chosen.seconds) < distance)
        {
          distance = fabs (shift->seconds - self->chosen.seconds);
          found = g_array_index (rows, guint, i);
        }
    }

  return found;
}

static void
show_selected (PlumbChangesView *self)
{
  gtk_widget_set_sensitive (GTK_WIDGET (self->page), get_selected (self) != NULL);
  if (get_selected (self) != NULL)
    plumb_shift_page_show (self->page, self->network, get_selected (self), self->notes,
                           (const char *const *) self->names->pdata);
}

static guint
count_shifts (PlumbChangesView *self)
{
  return self->network != NULL && self->naming.names != NULL ? self->network->n_shifts : 0;
}

static void
list_shifts (PlumbChangesView *self)
{
  g_auto (GStrv) words = plumb_search_words_new (gtk_editable_get_text (self->search));
  g_autoptr (GArray) latest_first = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = count_shifts (self); i-- > 0;)
    {
      const PlumbTable *table = self->network->table;
      const PlumbShift *shift = &self->network->shifts[i];
      g_autofree char *text = g_strjoin (" ", table->metrics[shift->metric].name,
                                         self->names->pdata[shift->metric], NULL);

      if (plumb_search_words_match (
              words, text, plumb_notes_get_shift_name (self->notes, table, shift->seconds)))
        g_array_append_val (latest_first, i);
    }

  plumb_row_list_set_rows (self->rows, latest_first);
  plumb_row_list_select (self->rows, find_chosen (self, latest_first));
  show_selected (self);
}

static void
show_status (PlumbChangesView *self,
             const char *title,
             const char *description,
             const char *button_label,
             const char *action)
{
  plumb_status_page_fill (self->status_page, title, description, self->status_button, button_label,
                          action);
  gtk_stack_set_visible_child_name (self->stack, "status");
}

static void
explain_absence (PlumbChangesView *self)
{
  const GError *error =
      plumb_project_get_error (plumb_view_get_project (PLUMB_VIEW (self)), &plumb_part_network);

  if (get_part (self, &plumb_part_samples) == NULL)
    show_status (self, _ ("No Metrics"),
                 _ ("Add some weeks of metrics to see what releases and upgrades have changed."),
                 _ ("_Add Files…"), "win.add-files");
  else if (error != NULL)
    show_status (self, _ ("Nothing Was Learnt"), error->message, _ ("_Learn Again"), "win.retry");
  else if (self->naming.names == NULL)
    show_status (self, _ ("Looking for Changes…"), "", NULL, NULL);
  else
    show_status (self, _ ("No Lasting Changes"),
                 _ ("When a release makes requests dearer, or an upgrade makes them cheaper, it is "
                    "listed here with its date and size. More load alone is no change."),
                 NULL, NULL);
}

static void
show_shifts (gpointer owner)
{
  PlumbChangesView *self = owner;
  const guint n_shifts = count_shifts (self);
  g_autofree char *heading =
      g_strdup_printf (ngettext ("%u Change", "%u Changes", n_shifts), n_shifts);

  g_ptr_array_set_size (self->names, 0);
  for (guint i = 0; n_shifts > 0 && i < self->network->table->n_metrics; i++)
    {
      const char *title =
          plumb_notes_get_title (self->notes, self->network->table->metrics[i].name);

      g_ptr_array_add (self->names,
                       title != NULL ? (char *) title : self->naming.names->short_names[i]);
    }

  list_shifts (self);
  gtk_label_set_text (self->heading_label, n_shifts > 0 ? heading : "");
  if (n_shifts > 0)
    gtk_stack_set_visible_child_name (self->stack, "shifts");
  else
    explain_absence (self);
}

static void
check_edit (PlumbChangesView *self)
{
  g_autoptr (GError) error = NULL;

  self->awaits_chosen = FALSE;
  if (plumb_shift_find_added (self->network, &self->chosen, &error) == NULL)
    plumb_shell_toast_edit (GTK_WIDGET (self), "%s", error->message);
}

static void
update (PlumbView *view)
{
  PlumbChangesView *self = PLUMB_CHANGES_VIEW (view);
  PlumbProject *project = plumb_view_get_project (view);
  PlumbPartStatus status = plumb_project_get_status (project, &plumb_part_network);
  g_autoptr (PlumbNetwork) old_network = self->network;
  g_autoptr (PlumbNotes) old_notes = self->notes;
  PlumbTable *table;

  self->network = status == PLUMB_PART_FAILED
                      ? NULL
                      : plumb_part_value_ref (get_part (self, &plumb_part_network));
  self->notes = plumb_part_value_ref (get_part (self, &plumb_part_notes));
  table = self->network != NULL ? self->network->table : NULL;

  gtk_widget_set_visible (self->toolbar, table != NULL);
  gtk_menu_button_popdown (self->edits_button);
  gtk_widget_set_visible (GTK_WIDGET (self->edits_button),
                          plumb_period_edit_list_fill (self->edit_list, project, table) > 0);

  if (table != (old_network != NULL ? old_network->table : NULL))
    plumb_naming_start (&self->naming, table, show_shifts, self);
  if (self->network == NULL || self->network != old_network || self->notes != old_notes)
    show_shifts (self);
  if (self->awaits_chosen && table != NULL && status == PLUMB_PART_READY)
    check_edit (self);
}

static void
on_setup_row (PlumbChangesView *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (PLUMB_TYPE_SHIFT_ROW, NULL));
}

static void
fill_row (gpointer data, GtkWidget *widget, guint row)
{
  PlumbChangesView *self = data;

  plumb_shift_row_show (PLUMB_SHIFT_ROW (widget), self->network->table, &self->network->shifts[row],
                        self->notes, (const char *const *) self->names->pdata);
}

static void
on_row_chosen (PlumbChangesView *self, guint row)
{
  const PlumbShift *shift = &self->network->shifts[row];

  choose (self, self->network->table->metrics[shift->metric].name, shift->seconds);
  show_selected (self);
}

static void
on_row_activated (PlumbChangesView *self, guint position)
{
  guint row = plumb_row_list_get_row (self->rows, position);

  plumb_row_list_select (self->rows, row);
  on_row_chosen (self, row);
  adw_leaflet_set_visible_child (self->leaflet, GTK_WIDGET (self->page));
}

static void
on_folded_changed (PlumbChangesView *self)
{
  gboolean is_folded = adw_leaflet_get_folded (self->leaflet);

  gtk_list_view_set_single_click_activate (self->list_view, is_folded);
  plumb_shift_page_set_folded (self->page, is_folded);
}

static void
on_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  adw_leaflet_navigate (PLUMB_CHANGES_VIEW (widget)->leaflet, ADW_NAVIGATION_DIRECTION_BACK);
}

static void
on_edited (PlumbView *view, const char *metric, double seconds)
{
  PlumbChangesView *self = PLUMB_CHANGES_VIEW (view);

  choose (self, metric, seconds);
  self->awaits_chosen = TRUE;
  gtk_editable_set_text (self->search, "");
  plumb_shell_show_view (GTK_WIDGET (self), "changes");
}

static void
on_edit (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbChangesView *self = PLUMB_CHANGES_VIEW (widget);

  if (get_selected (self) != NULL)
    plumb_shift_dialog_edit (PLUMB_VIEW (self), self->network, get_selected (self), on_edited);
}

static void
on_dismiss (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbChangesView *self = PLUMB_CHANGES_VIEW (widget);
  PlumbProject *project = plumb_view_get_project (PLUMB_VIEW (self));
  const PlumbShift *shift = get_selected (self);
  PlumbPeriodEdits *edits;
  PlumbNotes *notes;

  if (shift == NULL)
    return;

  edits = plumb_period_edits_new (get_part (self, &plumb_part_period_edits));
  notes = plumb_notes_new (self->notes);
  plumb_period_edits_dismiss (edits, self->network->table, shift);
  plumb_notes_release_shift_name (notes, self->network, shift);

  plumb_project_begin_edits (project);
  plumb_project_edit (project, _ ("Dismiss Change"), &plumb_part_period_edits, edits);
  plumb_project_edit (project, _ ("Dismiss Change"), &plumb_part_notes, notes);
  plumb_project_end_edits (project);
  plumb_shell_toast_edit (widget, _ ("Change dismissed"));
  on_back (widget, NULL, NULL);
}

static void
on_show_metric (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbChangesView *self = PLUMB_CHANGES_VIEW (widget);

  if (get_selected (self) != NULL)
    plumb_shell_show_metric (widget,
                             self->network->table->metrics[get_selected (self)->metric].name);
}

static void
on_add (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  PlumbNetwork *network = get_part (view, &plumb_part_network);

  if (network != NULL)
    plumb_shift_dialog_add (view, network, on_edited);
}

/* Where no invariant is selected, the selected metric's chart shows its fittest. */
static void
on_refit (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  PlumbSelection *selection = plumb_view_get_selection (view);
  PlumbNetwork *network = get_part (view, &plumb_part_network);
  const char *metric = plumb_selection_get_metric (selection);
  guint index = PLUMB_NO_INVARIANT;

  if (network != NULL)
    index = plumb_selection_find_invariant (selection, network);
  if (network != NULL && index == PLUMB_NO_INVARIANT && metric != NULL)
    index = plumb_network_find_named (network, (const char *[]){ metric, NULL });

  if (index != PLUMB_NO_INVARIANT)
    plumb_refit_dialog_present (view, network, network->invariants[index]);
  else
    plumb_shell_toast (view, _ ("Select a metric that is in an invariant"));
}

static void
plumb_changes_view_find (PlumbView *view)
{
  on_back (GTK_WIDGET (view), NULL, NULL);
  gtk_widget_grab_focus (GTK_WIDGET (PLUMB_CHANGES_VIEW (view)->search));
}

static void
plumb_changes_view_root (GtkWidget *widget)
{
  static const GActionEntry actions[] = { { "add-shift", on_add }, { "refit", on_refit } };

  GTK_WIDGET_CLASS (plumb_changes_view_parent_class)->root (widget);

  g_action_map_add_action_entries (G_ACTION_MAP (gtk_widget_get_root (widget)), actions,
                                   G_N_ELEMENTS (actions), widget);
}

static void
plumb_changes_view_constructed (GObject *object)
{
  G_OBJECT_CLASS (plumb_changes_view_parent_class)->constructed (object);

  plumb_view_watch (PLUMB_VIEW (object), &plumb_part_network, update);
  plumb_view_watch (PLUMB_VIEW (object), &plumb_part_notes, update);
}

static void
plumb_changes_view_dispose (GObject *object)
{
  PlumbChangesView *self = PLUMB_CHANGES_VIEW (object);

  plumb_row_list_set_rows (self->rows, NULL);
  plumb_naming_clear (&self->naming);

  G_OBJECT_CLASS (plumb_changes_view_parent_class)->dispose (object);
}

static void
plumb_changes_view_finalize (GObject *object)
{
  PlumbChangesView *self = PLUMB_CHANGES_VIEW (object);

  g_clear_pointer (&self->network, plumb_network_unref);
  g_clear_pointer (&self->notes, plumb_notes_unref);
  g_ptr_array_unref (self->names);
  g_object_unref (self->rows);
  g_free (self->chosen.metric);

  G_OBJECT_CLASS (plumb_changes_view_parent_class)->finalize (object);
}

static void
plumb_changes_view_class_init (PlumbChangesViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = plumb_changes_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = plumb_changes_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = plumb_changes_view_finalize;
  PLUMB_VIEW_CLASS (klass)->find = plumb_changes_view_find;
  widget_class->root = plumb_changes_view_root;

  gtk_widget_class_install_action (widget_class, "changes.back", NULL, on_back);
  gtk_widget_class_install_action (widget_class, "changes.dismiss", NULL, on_dismiss);
  gtk_widget_class_install_action (widget_class, "changes.edit", NULL, on_edit);
  gtk_widget_class_install_action (widget_class, "changes.show-metric", NULL, on_show_metric);
  plumb_period_edit_list_install (widget_class);

  g_type_ensure (PLUMB_TYPE_SHIFT_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/changes/plumb-changes-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbChangesView, edit_list);
  gtk_widget_class_bind_template_child (widget_class, PlumbChangesView, edits_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbChangesView, heading_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbChangesView, leaflet);
  gtk_widget_class_bind_template_child (widget_class, PlumbChangesView, list_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbChangesView, page);
  gtk_widget_class_bind_template_child (widget_class, PlumbChangesView, search);
  gtk_widget_class_bind_template_child (widget_class, PlumbChangesView, stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbChangesView, status_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbChangesView, status_page);
  gtk_widget_class_bind_template_child (widget_class, PlumbChangesView, toolbar);
  gtk_widget_class_bind_template_callback (widget_class, list_shifts);
  gtk_widget_class_bind_template_callback (widget_class, on_folded_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
plumb_changes_view_init (PlumbChangesView *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  self->names = g_ptr_array_new ();
  self->rows = g_object_new (PLUMB_TYPE_ROW_LIST, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));

  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup_row), self);
  g_signal_connect_swapped (self->rows, "row-chosen", G_CALLBACK (on_row_chosen), self);
  plumb_row_list_connect (self->rows, factory, fill_row, self);
  gtk_list_view_set_factory (self->list_view, factory);
  gtk_list_view_set_model (self->list_view, GTK_SELECTION_MODEL (self->rows));
}
