/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/app/plumb-window-private.h"

#include "ui/app/plumb-settings.h"
#include "ui/shell/plumb-file-dialog.h"
#include "ui/shell/plumb-shell.h"

#include <glib/gi18n.h>

static void confirm_replace (PlumbWindow *self, gboolean closes);

/* Only for the project's own file can a conflict be offered to replace, since that is the file
 * which the dialog names. */
static void
finish_save (PlumbWindow *self, GAsyncResult *result, gboolean is_own_file)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *name = NULL;

  self->n_saves--;
  if (!plumb_project_save_finish (self->project, result, &error))
    {
      /* Of several saves that meet the same change, only the last one asks. */
      if (!is_own_file || !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
        plumb_shell_show_error (GTK_WIDGET (self), _ ("Could Not Save"), error);
      else if (self->n_saves == 0)
        confirm_replace (self, self->closes_after_saving);

      self->closes_after_saving = FALSE;
      return;
    }

  plumb_window_remember_file (self);
  name = plumb_window_dup_name (self);

  plumb_shell_toast (GTK_WIDGET (self), _ ("Saved “%s”"), name);

  if (self->closes_after_saving)
    {
      self->closes_after_saving = FALSE;
      gtk_window_close (GTK_WINDOW (self));
    }
}

static void
on_saved (GObject *project, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PlumbWindow) self = user_data;

  finish_save (self, result, TRUE);
}

static void
on_saved_as (GObject *project, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PlumbWindow) self = user_data;

  finish_save (self, result, FALSE);
}

/* @path is as for plumb_project_save_async(). */
static void
save_to (PlumbWindow *self, const char *path, gboolean closes)
{
  self->closes_after_saving |= closes;
  self->n_saves++;
  plumb_project_save_async (self->project, path, path == NULL ? on_saved : on_saved_as,
                            g_object_ref (self));
}

static void
on_path_chosen (GtkWidget *self, const char *const *paths, gpointer closes)
{
  save_to (PLUMB_WINDOW (self), paths[0], GPOINTER_TO_INT (closes));
}

static void
save_as (PlumbWindow *self, gboolean closes)
{
  g_autofree char *name = plumb_window_dup_name (self);
  g_autofree char *file_name = g_strconcat (name, ".plumb", NULL);

  plumb_file_dialog_save (GTK_WIDGET (self), _ ("Save Project"), file_name, on_path_chosen,
                          GINT_TO_POINTER (closes), NULL);
}

static void
on_conflict_response (AdwMessageDialog *dialog, const char *response, gpointer closes)
{
  PlumbWindow *self = PLUMB_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (dialog)));

  if (g_str_equal (response, "replace"))
    save_to (self, plumb_project_get_path (self->project), GPOINTER_TO_INT (closes));
  else if (g_str_equal (response, "save-as"))
    save_as (self, GPOINTER_TO_INT (closes));
}

static void
confirm_replace (PlumbWindow *self, gboolean closes)
{
  g_autofree char *name = plumb_window_dup_name (self);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), _ ("File Has Changed"), NULL));

  adw_message_dialog_format_body (
      dialog,
      _ ("Another program or person has changed “%s” since you opened it. "
         "If you replace it, their changes are lost."),
      name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "replace", _ ("_Replace"),
                                    "save-as", _ ("Save _As…"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "save-as");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect (dialog, "response", G_CALLBACK (on_conflict_response),
                    GINT_TO_POINTER (closes));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
save (PlumbWindow *self, gboolean closes)
{
  if (plumb_project_get_path (self->project) == NULL)
    save_as (self, closes);
  else
    save_to (self, NULL, closes);
}

static void
on_close_response (PlumbWindow *self, const char *response, GtkWindow *dialog)
{
  g_clear_weak_pointer (&self->close_dialog);

  if (g_str_equal (response, "save"))
    {
      save (self, TRUE);
    }
  else if (g_str_equal (response, "discard"))
    {
      /* The dialog outlives the window, and GTK 4.8 would leave it with a dangling parent
       * pointer. */
      gtk_window_set_transient_for (dialog, NULL);
      self->may_discard = TRUE;
      gtk_window_close (GTK_WINDOW (self));
    }
}

static void
on_save (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  save (self, FALSE);
}

static void
on_save_as (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  save_as (self, FALSE);
}

void
plumb_window_init_saving (PlumbWindow *self)
{
  static const GActionEntry actions[] = { { "save", on_save }, { "save-as", on_save_as } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}

void
plumb_window_confirm_close (PlumbWindow *self)
{
  g_autofree char *name = plumb_window_dup_name (self);
  AdwMessageDialog *dialog;

  if (self->close_dialog != NULL)
    return;

  dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), _ ("Save Changes?"), NULL));
  g_set_weak_pointer (&self->close_dialog, dialog);

  adw_message_dialog_format_body (
      dialog, _ ("“%s” has unsaved changes. If you discard them, they are lost for good."), name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "discard", _ ("_Discard"),
                                    "save", _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_close_response), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
plumb_window_remember_file (PlumbWindow *self)
{
  plumb_window_update_autosave (self);
  plumb_settings_add_recent (plumb_project_get_path (self->project));
}
