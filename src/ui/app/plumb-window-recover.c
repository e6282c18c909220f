/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/app/plumb-window-private.h"

#include "project/plumb-state-file.h"
#include "ui/app/plumb-settings.h"
#include "ui/shell/plumb-shell.h"

#include <glib/gi18n.h>

#define ORPHAN_KEY "plumb-orphan"

static void
on_autosave_failed (PlumbWindow *self, const char *cause)
{
  g_signal_handlers_disconnect_by_func (self->autosave, on_autosave_failed, self);
  plumb_shell_toast (GTK_WIDGET (self), _ ("Unsaved work cannot be kept safe from a crash: %s"),
                     cause);
}

static void
use_autosave (PlumbWindow *self, PlumbAutosave *autosave)
{
  g_set_object (&self->autosave, autosave);
  g_signal_connect_object (autosave, "failed", G_CALLBACK (on_autosave_failed), self,
                           G_CONNECT_SWAPPED);
}

void
plumb_window_update_autosave (PlumbWindow *self)
{
  g_autofree char *name = plumb_window_dup_name (self);
  const char *notes[] = {
    [PLUMB_AUTOSAVE_NAME] = name,
    [PLUMB_AUTOSAVE_FILE] = plumb_project_get_path (self->project),
    [PLUMB_AUTOSAVE_FILE_TAG] = plumb_project_get_file_tag (self->project)->text,
  };

  if (plumb_window_has_unsaved_work (self)
      && g_settings_get_boolean (plumb_settings_get (), "autosave"))
    plumb_autosave_schedule (self->autosave, self->project, notes);
  else
    plumb_autosave_discard (self->autosave);
}

static char *
dup_orphan_name (PlumbAutosave *orphan)
{
  const char *name = plumb_autosave_get_note (orphan, PLUMB_AUTOSAVE_NAME);

  return g_utf8_make_valid (name[0] != '\0' ? name : _ ("New Project"), -1);
}

static gpointer
read_orphan (gpointer orphan, const PlumbMonitor *monitor, GError **error)
{
  return plumb_state_load (plumb_autosave_get_path (orphan), monitor, error);
}

static void
on_orphan_read (GObject *project, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PlumbWindow) self = user_data;
  g_autoptr (PlumbAutosave) orphan = g_object_steal_data (G_OBJECT (self), ORPHAN_KEY);
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbState) state = plumb_project_run_finish (self->project, result, &error);
  g_autofree char *name = dup_orphan_name (orphan);
  const char *file = plumb_autosave_get_note (orphan, PLUMB_AUTOSAVE_FILE);

  if (state == NULL)
    {
      plumb_shell_show_error (GTK_WIDGET (self), _ ("Could Not Recover the Project"), error);
      return;
    }

  if (file[0] != '\0')
    {
      PlumbFileTag tag;

      g_strlcpy (tag.text, plumb_autosave_get_note (orphan, PLUMB_AUTOSAVE_FILE_TAG),
                 sizeof tag.text);
      plumb_project_set_file (self->project, file, &tag);
    }
  plumb_window_fill (self, name, state);

  /* The copy stays until the user has saved or discarded what it held. */
  plumb_autosave_discard (self->autosave);
  use_autosave (self, orphan);
  plumb_window_offer_recovery (self);
}

static void
on_recovery_response (PlumbWindow *self, const char *response, GObject *dialog)
{
  g_autoptr (PlumbAutosave) orphan = g_object_steal_data (dialog, ORPHAN_KEY);

  if (g_str_equal (response, "recover"))
    {
      self = plumb_window_get_empty (self);
      g_object_set_data_full (G_OBJECT (self), ORPHAN_KEY, g_object_ref (orphan), g_object_unref);
      plumb_project_run_async (self->project, read_orphan, orphan, NULL,
                               (GDestroyNotify) plumb_state_free, on_orphan_read,
                               g_object_ref (self));
    }
  else if (g_str_equal (response, "delete"))
    {
      plumb_autosave_discard (orphan);
      plumb_window_offer_recovery (self);
    }
}

void
plumb_window_init_recovery (PlumbWindow *self)
{
  g_autoptr (PlumbAutosave) autosave = plumb_autosave_new ();

  use_autosave (self, autosave);
  g_signal_connect_object (plumb_settings_get (), "changed::autosave",
                           G_CALLBACK (plumb_window_update_autosave), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->project, "notify::modified",
                            G_CALLBACK (plumb_window_update_autosave), self);
  g_signal_connect_swapped (self->project, "notify::undo-label",
                            G_CALLBACK (plumb_window_update_autosave), self);

  for (guint i = 0; plumb_parts[i] != NULL; i++)
    if (plumb_parts[i]->compute == NULL)
      {
        g_autofree char *signal = g_strconcat ("changed::", plumb_parts[i]->name, NULL);

        g_signal_connect_swapped (self->project, signal, G_CALLBACK (plumb_window_update_autosave),
                                  self);
      }
}

void
plumb_window_offer_recovery (PlumbWindow *self)
{
  PlumbAutosave *orphan = plumb_autosave_claim_orphan ();
  g_autofree char *name = NULL;
  AdwMessageDialog *dialog;

  if (orphan == NULL)
    return;

  name = dup_orphan_name (orphan);

  dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (self), _ ("Recover Unsaved Work?"), NULL));
  g_object_set_data_full (G_OBJECT (dialog), ORPHAN_KEY, orphan, g_object_unref);
  adw_message_dialog_format_body (
      dialog, _ ("Plumbline ended before “%s” was saved, but kept a copy."), name);
  adw_message_dialog_add_responses (dialog, "later", _ ("_Later"), "delete", _ ("_Delete"),
                                    "recover", _ ("_Recover"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "delete", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "recover", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "recover");
  adw_message_dialog_set_close_response (dialog, "later");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_recovery_response), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}
