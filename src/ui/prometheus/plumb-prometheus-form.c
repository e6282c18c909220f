/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/prometheus/plumb-prometheus-form.h"

#include <glib/gi18n.h>
#include <math.h>

#include "project/plumb-metric-parts.h"
#include "project/prometheus/plumb-prometheus-part.h"
#include "ui/shell/plumb-file-dialog.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-option-rows.h"

struct _PlumbPrometheusForm
{
  AdwBin parent_instance;

  PlumbOptionRows *rows;

  GtkWidget *purpose_group;
  AdwComboRow *purpose_row;
  GtkEditable *secret_row;
  GtkWidget *keyring_row;
  GtkSwitch *keyring_switch;
  GtkWidget *server_group;
  GtkWidget *totals_group;
  GtkWidget *range_group;
  GtkWidget *connection_row;
  GtkWidget *ca_button;
  GtkTextBuffer *expressions;
};

G_DEFINE_FINAL_TYPE (PlumbPrometheusForm, plumb_prometheus_form, ADW_TYPE_BIN)

static guint submit_signal;

static GtkWidget *
get_row (PlumbPrometheusForm *self, const char *key)
{
  return plumb_option_rows_get (self->rows, key);
}

static GStrv
get_expressions (PlumbPrometheusForm *self)
{
  g_autoptr (GStrvBuilder) expressions = g_strv_builder_new ();
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  g_object_get (self->expressions, "text", &text, NULL);
  lines = g_strsplit (text, "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    if (*g_strstrip (*line) != '\0')
      g_strv_builder_add (expressions, *line);

  return g_strv_builder_end (expressions);
}

static void
set_expressions (PlumbPrometheusForm *self, GStrv expressions)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (char **expression = expressions; expression != NULL && *expression != NULL; expression++)
    {
      g_autofree char *line = g_strdelimit (g_strdup (*expression), "\r\n", ' ');

      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", line);
    }

  gtk_text_buffer_set_text (self->expressions, text->str, -1);
}

static void
update_rows (PlumbPrometheusForm *self)
{
  g_autofree char *address = plumb_prometheus_parse_address (
      gtk_editable_get_text (GTK_EDITABLE (get_row (self, "address"))), NULL);
  g_autofree char *period = plumb_option_row_get_text (get_row (self, "last"));
  g_autofree char *totals = plumb_option_row_get_text (get_row (self, "totals"));
  PlumbHttpAuth auth = adw_combo_row_get_selected (ADW_COMBO_ROW (get_row (self, "auth")));
  gboolean has_secret = auth != PLUMB_HTTP_AUTH_NONE;
  gboolean has_period = adw_combo_row_get_selected (self->purpose_row) != PLUMB_PROMETHEUS_FOLLOW;
  gboolean has_times = has_period && period == NULL;

  gtk_widget_set_visible (get_row (self, "user"), auth == PLUMB_HTTP_AUTH_BASIC);
  gtk_widget_set_visible (GTK_WIDGET (self->secret_row), has_secret);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->secret_row),
                                 auth == PLUMB_HTTP_AUTH_BEARER ? _ ("Token") : _ ("Password"));
  gtk_widget_set_visible (self->keyring_row, has_secret);
  gtk_widget_set_visible (get_row (self, "allow-unencrypted"),
                          has_secret && address != NULL && plumb_http_address_is_exposed (address));
  gtk_widget_set_visible (get_row (self, "replica-labels"), g_strcmp0 (totals, "true") == 0);
  gtk_widget_set_visible (get_row (self, "last"), has_period);
  gtk_widget_set_visible (get_row (self, "from"), has_times);
  gtk_widget_set_visible (get_row (self, "to"), has_times);
}

/* Permission to send a secret in the clear holds for one address. */
static void
on_row_changed (PlumbPrometheusForm *self, GtkWidget *row)
{
  if (row == get_row (self, "address"))
    plumb_option_row_show (get_row (self, "allow-unencrypted"), "false", TRUE);

  update_rows (self);
}

static void
on_entry_activated (PlumbPrometheusForm *self)
{
  g_signal_emit (self, submit_signal, 0);
}

static void
on_ca_chosen (GtkWidget *widget, const char *const *paths, gpointer user_data)
{
  g_autofree char *path = g_filename_display_name (paths[0]);

  gtk_editable_set_text (GTK_EDITABLE (get_row (PLUMB_PROMETHEUS_FORM (widget), "ca-file")), path);
}

static void
on_choose_ca (PlumbPrometheusForm *self)
{
  plumb_file_dialog_open (GTK_WIDGET (self), _ ("Choose a Certificate Authority"),
                          PLUMB_CHOOSE_FILE, on_ca_chosen, NULL, NULL);
}

static void
plumb_prometheus_form_finalize (GObject *object)
{
  g_clear_object (&PLUMB_PROMETHEUS_FORM (object)->rows);

  G_OBJECT_CLASS (plumb_prometheus_form_parent_class)->finalize (object);
}

static void
plumb_prometheus_form_class_init (PlumbPrometheusFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_prometheus_form_finalize;

  submit_signal = g_signal_new ("submit", PLUMB_TYPE_PROMETHEUS_FORM, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/prometheus/plumb-prometheus-form.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, purpose_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, purpose_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, secret_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, keyring_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, keyring_switch);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, server_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, totals_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, range_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, connection_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, ca_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, expressions);
  gtk_widget_class_bind_template_callback (widget_class, update_rows);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_ca);
}

static void
plumb_prometheus_form_init (PlumbPrometheusForm *self)
{
  self->rows = plumb_option_rows_new (&plumb_prometheus_option_set);
  gtk_widget_init_template (GTK_WIDGET (self));

  plumb_option_rows_place (self->rows, "server", self->server_group);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self->server_group),
                             GTK_WIDGET (self->secret_row));
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self->server_group), self->keyring_row);
  plumb_option_rows_place (self->rows, "secret", self->server_group);
  plumb_option_rows_place (self->rows, "totals", self->totals_group);
  plumb_option_rows_place (self->rows, NULL, self->range_group);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self->range_group), self->connection_row);
  plumb_option_rows_place (self->rows, "connection", self->connection_row);

  adw_entry_row_set_input_purpose (ADW_ENTRY_ROW (get_row (self, "address")),
                                   GTK_INPUT_PURPOSE_URL);
  adw_entry_row_add_suffix (ADW_ENTRY_ROW (get_row (self, "ca-file")), self->ca_button);

  g_signal_connect_swapped (self->rows, "changed", G_CALLBACK (on_row_changed), self);
  for (GtkWidget *const *row = plumb_option_rows_get_all (self->rows); *row != NULL; row++)
    if (ADW_IS_ENTRY_ROW (*row))
      g_signal_connect_swapped (*row, "entry-activated", G_CALLBACK (on_entry_activated), self);
}

void
plumb_prometheus_form_fill (PlumbPrometheusForm *self,
                            PlumbProject *project,
                            PlumbPrometheusPurpose purpose)
{
  const PlumbPrometheusQuery *learnt = plumb_project_get (project, &plumb_part_prometheus_query);
  const PlumbPrometheusQuery *checked =
      plumb_project_get (project, &plumb_part_prometheus_check_query);
  g_autoptr (PlumbPrometheusQuery) query = plumb_prometheus_query_new (
      learnt == NULL || (checked != NULL && purpose != PLUMB_PROMETHEUS_LEARN) ? checked : learnt);
  gboolean can_check = plumb_project_get (project, &plumb_part_samples) != NULL;
  gboolean has_times = !isnan (query->from_seconds) || !isnan (query->to_seconds);

  gtk_widget_set_visible (self->purpose_group, can_check);
  adw_combo_row_set_selected (self->purpose_row, can_check ? purpose : PLUMB_PROMETHEUS_LEARN);

  if (isnan (query->from_seconds))
    query->from_seconds = query->to_seconds - query->last_seconds;

  plumb_option_rows_show (self->rows, query, TRUE);
  if (has_times)
    plumb_option_row_show (get_row (self, "last"), "", TRUE);
  set_expressions (self, query->expressions);

  update_rows (self);
  gtk_widget_grab_focus (get_row (self, "address"));
}

PlumbPrometheusJob *
plumb_prometheus_form_make_job (PlumbPrometheusForm *self, PlumbProject *project, GError **error)
{
  g_autoptr (PlumbPrometheusQuery) query = plumb_prometheus_query_new (NULL);
  const char *secret = gtk_editable_get_text (self->secret_row);
  PlumbPrometheusJob *job;

  g_strfreev (query->expressions);
  query->expressions = get_expressions (self);
  if (!plumb_option_rows_read (self->rows, query, error))
    return NULL;

  if (query->auth == PLUMB_HTTP_AUTH_NONE || *secret == '\0')
    secret = NULL;

  job = plumb_prometheus_job_new (project, adw_combo_row_get_selected (self->purpose_row), query,
                                  secret);
  job->stores_secret = gtk_switch_get_active (self->keyring_switch);

  return job;
}

void
plumb_prometheus_form_focus_secret (PlumbPrometheusForm *self)
{
  gboolean has_secret = gtk_widget_get_visible (GTK_WIDGET (self->secret_row));

  gtk_widget_grab_focus (has_secret ? GTK_WIDGET (self->secret_row) : get_row (self, "auth"));
}

/* The page scrolls to the focus, but only to a row that has unfolded and has its place. */
static gboolean
focus_when_unfolded (GtkWidget *row, GdkFrameClock *clock, gpointer revealer)
{
  if (!gtk_revealer_get_reveal_child (revealer) || !gtk_widget_get_mapped (row))
    return G_SOURCE_REMOVE;
  if (!gtk_revealer_get_child_revealed (revealer) || gtk_widget_get_height (row) == 0)
    return G_SOURCE_CONTINUE;

  gtk_widget_grab_focus (row);

  return G_SOURCE_REMOVE;
}

void
plumb_prometheus_form_point_at (PlumbPrometheusForm *self, const GError *error)
{
  GtkWidget *row = plumb_option_rows_point_at (self->rows, error);
  GtkWidget *revealer = row != NULL ? gtk_widget_get_ancestor (row, GTK_TYPE_REVEALER) : NULL;

  if (revealer != NULL)
    gtk_widget_add_tick_callback (row, focus_when_unfolded, revealer, NULL);
  else if (row != NULL)
    gtk_widget_grab_focus (row);
}
