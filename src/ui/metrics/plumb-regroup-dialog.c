/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-regroup-dialog.h"

#include <glib/gi18n.h>

#include "metrics/services/plumb-service-rules.h"
#include "project/plumb-metric-parts.h"
#include "ui/metrics/plumb-regroup-task.h"
#include "ui/shell/plumb-shell.h"

#define MAX_NAMES_SHOWN 3

struct _PlumbRegroupDialog
{
  AdwMessageDialog parent_instance;

  PlumbTable *table;

  GtkDropDown *chooser;
  GtkEditable *pattern_row;
  GtkEditable *service_row;
  GtkLabel *status_label;
};

G_DEFINE_FINAL_TYPE (PlumbRegroupDialog, plumb_regroup_dialog, ADW_TYPE_MESSAGE_DIALOG)

typedef struct
{
  guint count;
  GString *names; /* Of the first few. */
  guint n_moving; /* Those that are not in the chosen service already. */
  gboolean renames_totals;
} Matches;

static void
add_match (Matches *matches, const char *name, gboolean moves)
{
  if (matches->count <= MAX_NAMES_SHOWN)
    g_string_append_printf (matches->names, "%s%s", matches->count > 0 ? ", " : "",
                            matches->count < MAX_NAMES_SHOWN ? name : "…");
  matches->count++;
  matches->n_moving += moves;
}

/* A service that runs as one is its own replica here. */
static void
find_matches (Matches *matches, const PlumbTable *table, const char *text, const char *destination)
{
  g_autoptr (GPatternSpec) pattern = g_pattern_spec_new (text);

  for (guint i = 0; i < table->services->len; i++)
    {
      const PlumbService *service = plumb_table_get_service (table, i);
      const gboolean is_whole = g_pattern_spec_match_string (pattern, service->name);
      const gboolean moves = !g_str_equal (service->name, destination);

      if (is_whole && service->replicas->len == 0)
        add_match (matches, service->name, moves);
      for (guint j = 0; j < service->replicas->len; j++)
        if (is_whole || g_pattern_spec_match_string (pattern, service->replicas->pdata[j]))
          add_match (matches, service->replicas->pdata[j], moves);
      matches->renames_totals |= is_whole && moves && service->replicas->len > 0;
    }
}

static gboolean
has_service (const PlumbTable *table, const char *name)
{
  for (guint i = 0; i < table->services->len; i++)
    if (g_str_equal (plumb_table_get_service (table, i)->name, name))
      return TRUE;

  return FALSE;
}

static char *
dup_stripped_text (GtkEditable *row)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (row)));
}

static gboolean
is_renaming (PlumbRegroupDialog *self)
{
  return !gtk_widget_get_visible (GTK_WIDGET (self->pattern_row));
}

static void
describe_outcome (PlumbRegroupDialog *self,
                  GString *text,
                  const Matches *matches,
                  const char *service)
{
  if (*service == '\0' || matches->n_moving == 0)
    g_string_append (text, _ ("Type a new name, or choose a service to join."));
  else if (has_service (self->table, service))
    g_string_append_printf (text, _ ("This joins the service “%s”."), service);
  else
    g_string_append_printf (text, _ ("This becomes the service “%s”."), service);

  if (*service != '\0' && matches->renames_totals)
    g_string_append_printf (
        text, " %s",
        _ ("Totals are named after their service, so choose them again wherever they are workloads or have limits."));
}

static void
check (PlumbRegroupDialog *self)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (self);
  g_autofree char *pattern = dup_stripped_text (self->pattern_row);
  g_autofree char *service = dup_stripped_text (self->service_row);
  g_autoptr (GString) names = g_string_new (NULL), text = g_string_new (NULL);
  Matches matches = { .names = names };

  find_matches (&matches, self->table, pattern, service);
  if (matches.count == 0)
    g_string_append (text, _ ("No replica has such a name. Use * for any text, as in web*"));
  else if (!is_renaming (self))
    g_string_append_printf (
        text, ngettext ("Matches %'u replica: %s\n", "Matches %'u replicas: %s\n", matches.count),
        matches.count, names->str);
  if (matches.count > 0)
    describe_outcome (self, text, &matches, service);

  gtk_label_set_text (self->status_label, text->str);
  adw_message_dialog_set_response_enabled (dialog, "apply",
                                           *service != '\0' && matches.n_moving > 0);
  if (!is_renaming (self))
    adw_message_dialog_set_response_enabled (dialog, "alone", matches.count > 0);
}

/* The first choice is only the button's label. */
static void
on_service_chosen (PlumbRegroupDialog *self)
{
  guint position = gtk_drop_down_get_selected (self->chooser);

  if (position == 0 || position == GTK_INVALID_LIST_POSITION)
    return;

  gtk_editable_set_text (self->service_row,
                         plumb_table_get_service (self->table, position - 1)->name);
  gtk_drop_down_set_selected (self->chooser, 0);
}

static void
plumb_regroup_dialog_response (AdwMessageDialog *dialog, const char *response)
{
  PlumbRegroupDialog *self = PLUMB_REGROUP_DIALOG (dialog);
  g_autofree char *pattern = dup_stripped_text (self->pattern_row);
  g_autofree char *service = dup_stripped_text (self->service_row);

  if (!g_str_equal (response, "cancel"))
    plumb_regroup (GTK_WIDGET (self), pattern, g_str_equal (response, "apply") ? service : NULL);
}

static void
plumb_regroup_dialog_finalize (GObject *object)
{
  g_clear_pointer (&PLUMB_REGROUP_DIALOG (object)->table, plumb_table_unref);

  G_OBJECT_CLASS (plumb_regroup_dialog_parent_class)->finalize (object);
}

static void
plumb_regroup_dialog_class_init (PlumbRegroupDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_regroup_dialog_finalize;
  ADW_MESSAGE_DIALOG_CLASS (klass)->response = plumb_regroup_dialog_response;

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/metrics/plumb-regroup-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbRegroupDialog, chooser);
  gtk_widget_class_bind_template_child (widget_class, PlumbRegroupDialog, pattern_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbRegroupDialog, service_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbRegroupDialog, status_label);
  gtk_widget_class_bind_template_callback (widget_class, check);
  gtk_widget_class_bind_template_callback (widget_class, on_service_chosen);
}

static void
plumb_regroup_dialog_init (PlumbRegroupDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static PlumbRegroupDialog *
create (GtkWidget *parent, PlumbTable *table, const char *heading)
{
  PlumbRegroupDialog *self = g_object_new (PLUMB_TYPE_REGROUP_DIALOG, "transient-for",
                                           gtk_widget_get_root (parent), "heading", heading, NULL);
  g_autoptr (GtkStringList) names = gtk_string_list_new ((const char *[]){ _ ("Join…"), NULL });

  self->table = plumb_table_ref (table);
  for (guint i = 0; i < table->services->len; i++)
    gtk_string_list_append (names, plumb_table_get_service (table, i)->name);
  gtk_drop_down_set_model (self->chooser, G_LIST_MODEL (names));
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (self), "cancel", _ ("_Cancel"));

  return self;
}

static void
present (PlumbRegroupDialog *self, const char *pattern, const char *verb)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (self);

  adw_message_dialog_add_response (dialog, "apply", verb);
  adw_message_dialog_set_response_appearance (dialog, "apply", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "apply");
  gtk_editable_set_text (self->pattern_row, pattern);
  gtk_editable_set_text (self->service_row, is_renaming (self) ? pattern : "");

  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (is_renaming (self) ? self->service_row : self->pattern_row));
}

void
plumb_regroup_dialog_present_rename (GtkWidget *parent, PlumbTable *table, const char *service)
{
  PlumbRegroupDialog *self = create (parent, table, _ ("Rename or Merge Service"));

  adw_message_dialog_set_body (ADW_MESSAGE_DIALOG (self), service);
  gtk_widget_set_visible (GTK_WIDGET (self->pattern_row), FALSE);
  present (self, service, _ ("_Apply"));
}

void
plumb_regroup_dialog_present_move (GtkWidget *parent, PlumbTable *table, const char *pattern)
{
  PlumbRegroupDialog *self = create (parent, table, _ ("Move Replicas"));

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (self), "alone", _ ("_Stand Alone"));
  present (self, pattern, _ ("_Move"));
}

void
plumb_regroup (GtkWidget *widget, const char *pattern, const char *service)
{
  PlumbProject *project = plumb_shell_get_project (widget);
  g_autofree char *toast = service != NULL
                               ? g_strdup_printf (_ ("“%s” is now in “%s”"), pattern, service)
                               : g_strdup_printf (_ ("“%s” now stands alone"), pattern);
  PlumbPrepareOptions *options;

  if (project == NULL)
    return;

  options = plumb_regroup_task_copy_options (project);
  plumb_service_rules_add (options->service_rules, pattern, service);
  plumb_regroup_task_start (widget, options, _ ("Correct Grouping"), toast);
}
