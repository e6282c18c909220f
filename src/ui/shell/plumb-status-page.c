/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/shell/plumb-status-page.h"

void
plumb_status_page_set_text (AdwStatusPage *page, const char *description)
{
  g_autofree char *markup = g_markup_escape_text (description, -1);

  adw_status_page_set_description (page, markup);
}

void
plumb_status_page_fill (AdwStatusPage *page,
                        const char *title,
                        const char *description,
                        GtkButton *button,
                        const char *button_label,
                        const char *action)
{
  adw_status_page_set_title (page, title);
  plumb_status_page_set_text (page, description);
  gtk_button_set_label (button, action != NULL ? button_label : "");
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_widget_set_visible (GTK_WIDGET (button), action != NULL);
}
