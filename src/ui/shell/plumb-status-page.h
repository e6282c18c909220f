/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* AdwStatusPage takes its description for markup. This takes plain text. */
void plumb_status_page_set_text (AdwStatusPage *page, const char *description);

/* Also sets the title, and the page's @button, which is hidden if @action is NULL. */
void plumb_status_page_fill (AdwStatusPage *page,
                             const char *title,
                             const char *description,
                             GtkButton *button,
                             const char *button_label,
                             const char *action);
