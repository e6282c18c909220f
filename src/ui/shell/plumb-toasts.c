/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/shell/plumb-toasts.h"

#include <glib/gi18n.h>

#define CURRENT_TOAST_KEY "plumb-current-toast"

static AdwToast *
get_current (AdwToastOverlay *overlay)
{
  return g_object_get_data (G_OBJECT (overlay), CURRENT_TOAST_KEY);
}

static void
on_dismissed (AdwToastOverlay *overlay)
{
  g_object_set_data (G_OBJECT (overlay), CURRENT_TOAST_KEY, NULL);
}

static void
replace_current (AdwToastOverlay *overlay, AdwToast *toast)
{
  if (get_current (overlay) != NULL)
    adw_toast_dismiss (get_current (overlay));

  g_object_set_data (G_OBJECT (overlay), CURRENT_TOAST_KEY, toast);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (on_dismissed), overlay,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (overlay, toast);
}

/* Before 1.3, libadwaita uses freed memory if a toast finishes fading out before it has finished
 * sliding in (its commit 1674ebc9). Waiting before we dismiss a toast would not be enough: the user
 * and the timeout dismiss toasts too, and no animation advances while the window draws no frames.
 * So on those versions a toast must appear without sliding. */
static gboolean
is_sliding_unsafe (AdwToastOverlay *overlay)
{
  return adw_get_minor_version () < 3 && adw_get_enable_animations (GTK_WIDGET (overlay));
}

void
plumb_toasts_show (AdwToastOverlay *overlay, const char *text, const char *undo_action)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);
  AdwToast *toast = adw_toast_new (markup);

  if (undo_action != NULL)
    {
      adw_toast_set_button_label (toast, _ ("_Undo"));
      adw_toast_set_action_name (toast, undo_action);
    }

  if (is_sliding_unsafe (overlay))
    {
      GtkSettings *settings = gtk_widget_get_settings (GTK_WIDGET (overlay));

      g_object_set (settings, "gtk-enable-animations", FALSE, NULL);
      replace_current (overlay, toast);
      gtk_settings_reset_property (settings, "gtk-enable-animations");
    }
  else
    replace_current (overlay, toast);
}

void
plumb_toasts_dismiss_undo (AdwToastOverlay *overlay)
{
  AdwToast *toast = get_current (overlay);

  if (toast != NULL && adw_toast_get_action_name (toast) != NULL)
    adw_toast_dismiss (toast);
}
