/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/faults/plumb-broken-map.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/text/plumb-incident-words.h"
#include "ui/network/plumb-network-map.h"
#include "ui/shell/plumb-shell.h"

#define ROWS_A_PAGE 10

struct _PlumbBrokenMap
{
  AdwBin parent_instance;

  PlumbNetworkMap *map;
  GtkAdjustment *time;
  GtkLabel *time_label;

  PlumbIncidentDetails *details;
  GArray *shown; /* PlumbMembers */
};

G_DEFINE_FINAL_TYPE (PlumbBrokenMap, plumb_broken_map, ADW_TYPE_BIN)

static guint scrubbed_signal, check_selected_signal;

static gboolean
is_shown (PlumbBrokenMap *self, const GArray *broken)
{
  return self->shown != NULL && self->shown->len == broken->len
         && (broken->len == 0
             || memcmp (self->shown->data, broken->data, broken->len * sizeof (PlumbMembers)) == 0);
}

static void
on_time_changed (PlumbBrokenMap *self)
{
  double seconds = gtk_adjustment_get_value (self->time), reach;
  g_autofree char *moment = NULL, *text = NULL;
  g_autoptr (GArray) broken = NULL;

  if (self->details == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  reach = self->details->table->step_seconds / 2;
  broken = plumb_incident_list_broken (self->details->incident, self->details->watch,
                                       seconds - reach, seconds + reach);
  moment = plumb_describe_moment (seconds, self->details->table->has_clock);
  text = g_strdup_printf (ngettext ("%s: %u broken", "%s: %u broken", broken->len), moment,
                          broken->len);

  gtk_label_set_text (self->time_label, text);
  g_signal_emit (self, scrubbed_signal, 0, seconds);

  /* The map pans to the invariants that it is given, so giving it the same ones again would undo
   * the user's panning. */
  if (is_shown (self, broken))
    return;

  plumb_network_map_show_broken (self->map, broken);
  g_clear_pointer (&self->shown, g_array_unref);
  self->shown = g_steal_pointer (&broken);
}

static void
on_invariant_selected (PlumbBrokenMap *self, guint index)
{
  guint check = plumb_watch_find_invariant (self->details->watch, index);

  if (check != PLUMB_NO_CHECK)
    g_signal_emit (self, check_selected_signal, 0, check);
}

static void
on_export (GtkWidget *widget, const char *action, GVariant *extension)
{
  g_autofree char *name = g_strconcat ("network.", g_variant_get_string (extension, NULL), NULL);
  PlumbImageFormat format;

  if (plumb_image_format_from_path (name, &format, NULL))
    plumb_network_map_export (PLUMB_BROKEN_MAP (widget)->map, format);
}

/* The middle of the first relation's break, which shows the fault rather than its onset. */
static double
choose_moment (const PlumbIncidentDetails *details)
{
  const GArray *breaks = details->incident->breaks;

  for (guint i = 0; i < breaks->len; i++)
    {
      const PlumbBreak *item = &g_array_index (breaks, PlumbBreak, i);

      if (plumb_watch_get_relation (details->watch, item->check) != NULL)
        return (item->start_seconds + item->end_seconds) / 2;
    }

  return details->incident->start_seconds;
}

static void
plumb_broken_map_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (plumb_broken_map_parent_class)->map (widget);
  on_time_changed (PLUMB_BROKEN_MAP (widget));
}

static void
plumb_broken_map_unmap (GtkWidget *widget)
{
  g_signal_emit (widget, scrubbed_signal, 0, (double) NAN);
  GTK_WIDGET_CLASS (plumb_broken_map_parent_class)->unmap (widget);
}

static void
plumb_broken_map_finalize (GObject *object)
{
  PlumbBrokenMap *self = PLUMB_BROKEN_MAP (object);

  g_clear_pointer (&self->details, plumb_incident_details_unref);
  g_clear_pointer (&self->shown, g_array_unref);

  G_OBJECT_CLASS (plumb_broken_map_parent_class)->finalize (object);
}

static void
plumb_broken_map_class_init (PlumbBrokenMapClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_broken_map_finalize;
  widget_class->map = plumb_broken_map_map;
  widget_class->unmap = plumb_broken_map_unmap;

  scrubbed_signal = g_signal_new ("scrubbed", PLUMB_TYPE_BROKEN_MAP, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
  check_selected_signal = g_signal_new ("check-selected", PLUMB_TYPE_BROKEN_MAP, G_SIGNAL_RUN_LAST,
                                        0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

  gtk_widget_class_install_action (widget_class, "broken.export", "s", on_export);

  g_type_ensure (PLUMB_TYPE_NETWORK_MAP);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/faults/plumb-broken-map.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbBrokenMap, map);
  gtk_widget_class_bind_template_child (widget_class, PlumbBrokenMap, time);
  gtk_widget_class_bind_template_child (widget_class, PlumbBrokenMap, time_label);
  gtk_widget_class_bind_template_callback (widget_class, on_invariant_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_time_changed);
}

static void
plumb_broken_map_init (PlumbBrokenMap *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  plumb_network_map_set_whole (self->map, TRUE);
}

void
plumb_broken_map_set_details (PlumbBrokenMap *self, PlumbIncidentDetails *details)
{
  double step = details->table->step_seconds, seconds = gtk_adjustment_get_value (self->time);

  if (self->details == NULL || self->details->watch->network != details->watch->network)
    {
      g_clear_pointer (&self->shown, g_array_unref);
      plumb_network_map_set_network (self->map, details->watch->network);
    }

  if (!plumb_incident_details_replace (&self->details, details))
    seconds = choose_moment (details);

  gtk_adjustment_configure (self->time, seconds, details->incident->start_seconds - step,
                            details->incident->end_seconds + step, step, ROWS_A_PAGE * step, 0);
  on_time_changed (self);
}
