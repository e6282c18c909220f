/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/sites/plumb-site-row.h"

#include <glib/gi18n.h>

#include "io/plumb-format.h"
#include "present/text/plumb-flow-words.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbSiteRow
{
  AdwActionRow parent_instance;

  GtkWidget *status;
  GtkImage *icon;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE (PlumbSiteRow, plumb_site_row, ADW_TYPE_ACTION_ROW)

static void
set_status (PlumbSiteRow *self, const char *label, const char *icon, const char *style)
{
  gtk_label_set_text (self->label, label);
  gtk_image_set_from_icon_name (self->icon, icon);
  gtk_widget_set_css_classes (self->status, (const char *[]){ style, NULL });
}

static char *
describe_model (const PlumbSite *site)
{
  if (site->problem != NULL)
    return g_strdup (site->problem);

  return site->model != NULL ? plumb_flow_format_jobs (plumb_model_get_n_jobs (site->model))
                             : g_strdup (_ ("Nothing to share yet"));
}

static void
plumb_site_row_class_init (PlumbSiteRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLUMB_RESOURCE_PATH "/ui/sites/plumb-site-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbSiteRow, status);
  gtk_widget_class_bind_template_child (widget_class, PlumbSiteRow, icon);
  gtk_widget_class_bind_template_child (widget_class, PlumbSiteRow, label);
}

static void
plumb_site_row_init (PlumbSiteRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_site_row_set_site (PlumbSiteRow *self, const PlumbSite *site)
{
  gint64 age_seconds = MAX ((g_get_real_time () - site->time) / G_USEC_PER_SEC, 1);
  g_autofree char *age = plumb_format_duration ((double) age_seconds);
  g_autofree char *model = describe_model (site);
  /* Translators: as in "120 jobs · heard 5 s ago". */
  g_autofree char *subtitle = g_markup_printf_escaped (_ ("%s · heard %s ago"), model, age);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self), site->name);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self), subtitle);

  if (site->problem != NULL)
    set_status (self, _ ("Left Out"), "dialog-error-symbolic", "error");
  else if (plumb_is_stale (site->time, site->interval_seconds))
    set_status (self, _ ("Stale"), "dialog-warning-symbolic", "warning");
  else
    set_status (self, _ ("Live"), "object-select-symbolic", "success");
}
