/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/app/plumb-window-private.h"

#include "project/plumb-metric-parts.h"
#include "ui/app/plumb-activity.h"
#include "ui/app/plumb-help.h"
#include "ui/app/plumb-settings.h"
#include "ui/app/plumb-welcome-page.h"
#include "ui/capacity/plumb-capacity-view.h"
#include "ui/changes/plumb-changes-view.h"
#include "ui/faults/plumb-faults-view.h"
#include "ui/flows/plumb-flows-view.h"
#include "ui/metrics/plumb-learning-dialog.h"
#include "ui/metrics/plumb-metrics-view.h"
#include "ui/network/plumb-network-view.h"
#include "ui/prometheus/plumb-prometheus-actions.h"
#include "ui/shell/plumb-shell.h"
#include "ui/shell/plumb-toasts.h"
#include "ui/sites/plumb-sites-window.h"
#include "ui/widgets/plumb-fold-box.h"

#include <glib/gi18n.h>

#include "ui/formulas/plumb-formula-actions.h"

static void plumb_window_shell_init (PlumbShellInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PlumbWindow,
                               plumb_window,
                               ADW_TYPE_APPLICATION_WINDOW,
                               G_IMPLEMENT_INTERFACE (PLUMB_TYPE_SHELL, plumb_window_shell_init))

static const struct
{
  GType (*get_type) (void);
  const char *name;
  const char *title;
  const char *icon;
} views[] = {
  { plumb_metrics_view_get_type, "metrics", N_ ("Metrics"), "plumb-metrics-symbolic" },
  { plumb_network_view_get_type, "network", N_ ("Network"), "plumb-network-symbolic" },
  { plumb_capacity_view_get_type, "capacity", N_ ("Capacity"), "plumb-capacity-symbolic" },
  { plumb_faults_view_get_type, "faults", N_ ("Faults"), "plumb-faults-symbolic" },
  { plumb_flows_view_get_type, "flows", N_ ("Job Flows"), "plumb-flows-symbolic" },
  { plumb_changes_view_get_type, "changes", N_ ("Changes"), "plumb-changes-symbolic" },
};

static void
enable_action (PlumbWindow *self, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), is_enabled);
}

static void
update_history (PlumbWindow *self)
{
  const char *undo = plumb_project_get_undo_label (self->project);
  const char *redo = plumb_project_get_redo_label (self->project);
  g_autofree char *undo_tip =
      undo != NULL ? g_strdup_printf (_ ("Undo “%s”"), undo) : g_strdup (_ ("Undo"));
  g_autofree char *redo_tip =
      redo != NULL ? g_strdup_printf (_ ("Redo “%s”"), redo) : g_strdup (_ ("Redo"));

  enable_action (self, "undo", undo != NULL);
  enable_action (self, "redo", redo != NULL);
  gtk_widget_set_tooltip_text (self->undo_button, undo_tip);
  gtk_widget_set_tooltip_text (self->redo_button, redo_tip);
  plumb_toasts_dismiss_undo (self->toast_overlay);
}

/* A widget hidden in this way keeps its space. Otherwise showing it could make the header too
 * narrow for the view switcher, which would hide it again. */
static void
show_in_place (GtkWidget *widget, gboolean is_shown)
{
  if (gtk_widget_get_child_visible (widget) == is_shown)
    return;

  gtk_widget_set_child_visible (widget, is_shown);
  gtk_widget_queue_resize (gtk_widget_get_parent (widget));
}

static void
update_header (PlumbWindow *self)
{
  gboolean has_content = !plumb_window_is_empty (self);
  gboolean is_narrow = adw_view_switcher_title_get_title_visible (self->switcher);
  gboolean is_modified = plumb_window_has_unsaved_work (self);
  g_autofree char *name = plumb_window_dup_name (self);

  gtk_stack_set_visible_child_name (self->pages, has_content ? "views" : "welcome");
  adw_view_switcher_title_set_view_switcher_enabled (self->switcher, has_content);
  adw_view_switcher_bar_set_reveal (self->switcher_bar, has_content && is_narrow);

  gtk_window_set_title (GTK_WINDOW (self), has_content ? name : _ ("Plumbline"));
  adw_view_switcher_title_set_title (self->switcher, gtk_window_get_title (GTK_WINDOW (self)));
  adw_view_switcher_title_set_subtitle (self->switcher, is_modified ? _ ("Unsaved Changes") : "");
  gtk_label_set_text (self->name_label, name);
  gtk_widget_set_tooltip_text (self->document_box, name);
  gtk_widget_set_visible (self->document_box, has_content);

  show_in_place (self->document_box, !is_narrow);
  show_in_place (self->modified_mark, is_modified);

  gtk_widget_set_visible (self->history_box,
                          has_content || plumb_project_get_redo_label (self->project) != NULL);

  enable_action (self, "learning", plumb_project_get (self->project, &plumb_part_samples) != NULL);
  enable_action (self, "save", has_content);
  enable_action (self, "save-as", has_content);
}

static void
on_layout_done (gpointer data)
{
  PlumbWindow *self = data;

  self->header_source = 0;
  update_header (self);
}

/* The view switcher collapses during layout, when it is too late to reveal the bottom bar, so that
 * is done in an idle. */
static void
on_switcher_squeezed (PlumbWindow *self)
{
  if (self->header_source == 0)
    self->header_source = g_idle_add_once (on_layout_done, self);
}

static void
on_undo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_project_undo (PLUMB_WINDOW (self)->project);
}

static void
on_redo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_project_redo (PLUMB_WINDOW (self)->project);
}

static void
on_cancel (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_project_cancel (PLUMB_WINDOW (self)->project);
}

static void
on_retry (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_project_retry (PLUMB_WINDOW (self)->project);
}

static void
on_view (GSimpleAction *action, GVariant *name, gpointer self)
{
  plumb_window_show_view (self, g_variant_get_string (name, NULL));
}

static void
on_find (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_view_find (PLUMB_VIEW (adw_view_stack_get_visible_child (PLUMB_WINDOW (self)->views)));
}

static void
on_learning (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_learning_dialog_present (self, PLUMB_WINDOW (self)->project);
}

static void
on_sites (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_sites_present (self, PLUMB_WINDOW (self)->project);
}

static void
on_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_help_show_shortcuts (self);
}

static void
on_help (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  PlumbWindow *self = user_data;

  plumb_help_show (GTK_WINDOW (self), plumb_window_is_empty (self)
                                          ? "index"
                                          : adw_view_stack_get_visible_child_name (self->views));
}

static const GActionEntry actions[] = {
  { "cancel", on_cancel },     { "help", on_help },   { "show-help-overlay", on_shortcuts },
  { "learning", on_learning }, { "find", on_find },   { "redo", on_redo },
  { "retry", on_retry },       { "sites", on_sites }, { "undo", on_undo },
  { "view", on_view, "s" },
};

/* A running task may keep a dialog alive after its parent has gone, and GTK 4.8 would leave it with
 * a dangling parent pointer. */
static void
close_dialogs (GtkWindow *parent)
{
  g_autolist (GtkWindow) windows = gtk_window_list_toplevels ();

  for (const GList *link = windows; link != NULL; link = link->next)
    g_object_ref (link->data);

  for (const GList *link = windows; link != NULL; link = link->next)
    if (gtk_window_get_transient_for (link->data) == parent)
      {
        close_dialogs (link->data);
        gtk_window_set_transient_for (link->data, NULL);
        gtk_window_close (link->data);
      }
}

static PlumbProject *
get_project (PlumbShell *shell)
{
  return PLUMB_WINDOW (shell)->project;
}

static void
show_view (PlumbShell *shell, const char *name)
{
  plumb_window_show_view (PLUMB_WINDOW (shell), name);
}

static void
show_metric (PlumbShell *shell, const char *name)
{
  plumb_selection_set_metric (PLUMB_WINDOW (shell)->selection, name);
  show_view (shell, "metrics");
}

static void
show_toast (PlumbShell *shell, const char *text, gboolean can_undo)
{
  plumb_toasts_show (PLUMB_WINDOW (shell)->toast_overlay, text, can_undo ? "win.undo" : NULL);
}

static PlumbShell *
open_apart (PlumbShell *shell, const char *name, const PlumbState *state)
{
  PlumbWindow *other = plumb_window_get_empty (PLUMB_WINDOW (shell));

  plumb_window_fill (other, name, state);

  return PLUMB_SHELL (other);
}

static void
plumb_window_shell_init (PlumbShellInterface *iface)
{
  iface->get_project = get_project;
  iface->show_view = show_view;
  iface->show_metric = show_metric;
  iface->show_toast = show_toast;
  iface->open_apart = open_apart;
}

static gboolean
plumb_window_close_request (GtkWindow *window)
{
  PlumbWindow *self = PLUMB_WINDOW (window);
  int width, height;

  if (self->n_saves > 0)
    {
      self->closes_after_saving = TRUE;
      return GDK_EVENT_STOP;
    }

  if (plumb_window_has_unsaved_work (self) && !self->may_discard)
    {
      plumb_window_confirm_close (self);
      return GDK_EVENT_STOP;
    }

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (plumb_settings_get (), "window-size", "(ii)", width, height);
  g_settings_set_boolean (plumb_settings_get (), "window-maximized",
                          gtk_window_is_maximized (window));

  g_signal_handlers_disconnect_by_data (self->project, self);
  plumb_project_cancel (self->project);
  plumb_autosave_discard (self->autosave);
  close_dialogs (window);

  return GTK_WINDOW_CLASS (plumb_window_parent_class)->close_request (window);
}

static void
plumb_window_dispose (GObject *object)
{
  PlumbWindow *self = PLUMB_WINDOW (object);

  g_clear_weak_pointer (&self->close_dialog);
  g_signal_handlers_disconnect_by_data (self->project, self);

  G_OBJECT_CLASS (plumb_window_parent_class)->dispose (object);

  /* This comes last, since disposing of the view switcher may queue the idle again. */
  g_clear_handle_id (&self->header_source, g_source_remove);
}

static void
plumb_window_finalize (GObject *object)
{
  PlumbWindow *self = PLUMB_WINDOW (object);

  g_object_unref (self->project);
  g_object_unref (self->selection);
  g_object_unref (self->autosave);
  g_free (self->draft_name);

  G_OBJECT_CLASS (plumb_window_parent_class)->finalize (object);
}

static void
plumb_window_class_init (PlumbWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = plumb_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = plumb_window_close_request;

  /* These are key bindings and not application shortcuts, so that Ctrl+Z in a text field still
   * undoes typing. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "win.redo", NULL);

  g_type_ensure (PLUMB_TYPE_ACTIVITY);
  g_type_ensure (PLUMB_TYPE_FOLD_BOX);
  g_type_ensure (PLUMB_TYPE_WELCOME_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLUMB_RESOURCE_PATH "/ui/app/plumb-window.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbWindow, activity);
  gtk_widget_class_bind_template_child (widget_class, PlumbWindow, document_box);
  gtk_widget_class_bind_template_child (widget_class, PlumbWindow, history_box);
  gtk_widget_class_bind_template_child (widget_class, PlumbWindow, modified_mark);
  gtk_widget_class_bind_template_child (widget_class, PlumbWindow, name_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, PlumbWindow, redo_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, PlumbWindow, switcher_bar);
  gtk_widget_class_bind_template_child (widget_class, PlumbWindow, toast_overlay);
  gtk_widget_class_bind_template_child (widget_class, PlumbWindow, undo_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbWindow, views);
}

static void
plumb_window_init (PlumbWindow *self)
{
  self->project = plumb_project_new ();
  self->selection = plumb_selection_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  plumb_window_init_opening (self);
  plumb_window_init_saving (self);
  plumb_window_init_recovery (self);
  plumb_prometheus_actions_install (GTK_APPLICATION_WINDOW (self), self->project);
  plumb_formula_actions_install (GTK_APPLICATION_WINDOW (self), self->project);
  plumb_activity_set_project (PLUMB_ACTIVITY (self->activity), self->project);

  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    adw_view_stack_add_titled_with_icon (self->views,
                                         g_object_new (views[i].get_type (), "project",
                                                       self->project, "selection", self->selection,
                                                       NULL),
                                         views[i].name, _ (views[i].title), views[i].icon);

  g_object_connect (self->project, "swapped-signal::changed", update_header, self,
                    "swapped-signal::notify::path", update_header, self,
                    "swapped-signal::notify::modified", update_header, self,
                    "swapped-signal::notify::undo-label", update_header, self,
                    "swapped-signal::notify::redo-label", update_header, self,
                    "swapped-signal::notify::undo-label", update_history, self,
                    "swapped-signal::notify::redo-label", update_history, self, NULL);
  g_signal_connect_object (self->switcher, "notify::title-visible",
                           G_CALLBACK (on_switcher_squeezed), self, G_CONNECT_SWAPPED);
  update_header (self);
  update_history (self);
}

PlumbWindow *
plumb_window_new (GtkApplication *application)
{
  int width, height;

  g_settings_get (plumb_settings_get (), "window-size", "(ii)", &width, &height);

  return g_object_new (PLUMB_TYPE_WINDOW, "application", application, "default-width", width,
                       "default-height", height, "maximized",
                       g_settings_get_boolean (plumb_settings_get (), "window-maximized"), NULL);
}

void
plumb_window_show_view (PlumbWindow *self, const char *name)
{
  adw_view_stack_set_visible_child_name (self->views, name);
}

gboolean
plumb_window_is_empty (PlumbWindow *self)
{
  for (guint i = 0; plumb_parts[i] != NULL; i++)
    if (plumb_parts[i]->compute == NULL
        && plumb_project_get (self->project, plumb_parts[i]) != NULL)
      return FALSE;

  return TRUE;
}

gboolean
plumb_window_has_unsaved_work (PlumbWindow *self)
{
  if (self->holds_example && plumb_project_get_path (self->project) == NULL
      && plumb_project_get_undo_label (self->project) == NULL)
    return FALSE;

  return plumb_project_is_modified (self->project) && !plumb_window_is_empty (self);
}

char *
plumb_window_dup_name (PlumbWindow *self)
{
  const char *path = plumb_project_get_path (self->project);
  char *name;

  if (path == NULL)
    return g_strdup (self->draft_name != NULL ? self->draft_name : _ ("New Project"));

  name = g_filename_display_basename (path);
  if (g_str_has_suffix (name, ".plumb"))
    *strrchr (name, '.') = '\0';

  return name;
}

void
plumb_window_suggest_name (PlumbWindow *self, const char *name)
{
  if (!plumb_window_is_empty (self))
    return;

  g_free (self->draft_name);
  self->draft_name = g_strdup (name);
}
