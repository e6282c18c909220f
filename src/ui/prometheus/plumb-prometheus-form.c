/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/prometheus/plumb-prometheus-form.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-format.h"
#include "project/plumb-metric-parts.h"
#include "project/prometheus/plumb-prometheus-part.h"
#include "ui/prometheus/plumb-duration-row.h"
#include "ui/shell/plumb-file-dialog.h"
#include "ui/shell/plumb-shell.h"

#define HOUR_SECONDS 3600.0
#define DAY_SECONDS 86400.0
#define BETWEEN_TIMES (-1.0)

struct _PlumbPrometheusForm
{
  AdwBin parent_instance;

  GtkWidget *purpose_group;
  AdwComboRow *purpose_row;
  GtkEditable *address_row;
  AdwComboRow *auth_row;
  GtkEditable *user_row;
  GtkEditable *secret_row;
  GtkWidget *keyring_row;
  GtkSwitch *keyring_switch;
  GtkWidget *unencrypted_row;
  GtkSwitch *unencrypted_switch;
  GtkTextBuffer *expressions;
  AdwComboRow *period_row;
  GtkEditable *from_row;
  GtkEditable *to_row;
  AdwComboRow *step_row;
  GtkEditable *ca_row;
  GtkEditable *tenant_row;
  AdwComboRow *timeout_row;
};

G_DEFINE_FINAL_TYPE (PlumbPrometheusForm, plumb_prometheus_form, ADW_TYPE_BIN)

static guint submit_signal;

static const PlumbDurationChoice periods[] = {
  { HOUR_SECONDS, N_ ("Last Hour") },        { 6 * HOUR_SECONDS, N_ ("Last 6 Hours") },
  { DAY_SECONDS, N_ ("Last 24 Hours") },     { 7 * DAY_SECONDS, N_ ("Last 7 Days") },
  { 14 * DAY_SECONDS, N_ ("Last 14 Days") }, { BETWEEN_TIMES, N_ ("Between Two Times") },
};
static const PlumbDurationChoice steps[] = {
  { 0, N_ ("Every Scrape") }, { 15 }, { 60 }, { 300 }, { 900 }, { HOUR_SECONDS }
};
static const PlumbDurationChoice timeouts[] = { { 30 },
                                                { PLUMB_PROMETHEUS_DEFAULT_TIMEOUT_SECONDS },
                                                { 600 } };

/* NULL for a row that is empty. */
static char *
get_text (GtkEditable *row)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (row)));

  return *text != '\0' ? g_steal_pointer (&text) : NULL;
}

static void
set_text (GtkEditable *row, const char *text)
{
  gtk_editable_set_text (row, text != NULL ? text : "");
}

static void
set_time (GtkEditable *row, double seconds)
{
  g_autofree char *text = isnan (seconds) ? NULL : plumb_format_time (seconds);

  set_text (row, text);
}

static gboolean
get_time (GtkEditable *row, double *seconds, GError **error)
{
  g_autofree char *text = get_text (row);

  return text == NULL || plumb_prometheus_parse_time (text, seconds, error);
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
  g_autofree char *address =
      plumb_prometheus_parse_address (gtk_editable_get_text (self->address_row), NULL);
  PlumbPrometheusAuth auth = adw_combo_row_get_selected (self->auth_row);
  gboolean has_secret = auth != PLUMB_PROMETHEUS_AUTH_NONE;
  gboolean has_period = adw_combo_row_get_selected (self->purpose_row) != PLUMB_PROMETHEUS_FOLLOW;
  gboolean has_times =
      has_period && plumb_duration_row_get_seconds (self->period_row) == BETWEEN_TIMES;

  gtk_widget_set_visible (GTK_WIDGET (self->user_row), auth == PLUMB_PROMETHEUS_AUTH_BASIC);
  gtk_widget_set_visible (GTK_WIDGET (self->secret_row), has_secret);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->secret_row),
                                 auth == PLUMB_PROMETHEUS_AUTH_BEARER ? _ ("Token")
                                                                      : _ ("Password"));
  gtk_widget_set_visible (self->keyring_row, has_secret);
  gtk_widget_set_visible (self->unencrypted_row,
                          has_secret && address != NULL
                              && plumb_prometheus_address_is_exposed (address));
  gtk_widget_set_visible (GTK_WIDGET (self->period_row), has_period);
  gtk_widget_set_visible (GTK_WIDGET (self->from_row), has_times);
  gtk_widget_set_visible (GTK_WIDGET (self->to_row), has_times);
}

/* Permission to send a secret unencrypted was given for one address only. */
static void
on_address_changed (PlumbPrometheusForm *self)
{
  gtk_switch_set_active (self->unencrypted_switch, FALSE);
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

  set_text (PLUMB_PROMETHEUS_FORM (widget)->ca_row, path);
}

static void
on_choose_ca (PlumbPrometheusForm *self)
{
  plumb_file_dialog_open (GTK_WIDGET (self), _ ("Choose a Certificate Authority"),
                          PLUMB_CHOOSE_FILE, on_ca_chosen, NULL, NULL);
}

static void
plumb_prometheus_form_class_init (PlumbPrometheusFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  submit_signal = g_signal_new ("submit", PLUMB_TYPE_PROMETHEUS_FORM, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/prometheus/plumb-prometheus-form.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, purpose_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, purpose_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, address_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, auth_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, user_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, secret_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, keyring_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, keyring_switch);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, unencrypted_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, unencrypted_switch);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, expressions);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, period_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, from_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, to_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, step_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, ca_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, tenant_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusForm, timeout_row);
  gtk_widget_class_bind_template_callback (widget_class, update_rows);
  gtk_widget_class_bind_template_callback (widget_class, on_address_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_ca);
}

static void
plumb_prometheus_form_init (PlumbPrometheusForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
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

  set_text (self->address_row, query->address);
  adw_combo_row_set_selected (self->auth_row, query->auth);
  set_text (self->user_row, query->user);
  gtk_switch_set_active (self->unencrypted_switch, query->allow_unencrypted);
  set_expressions (self, query->expressions);

  plumb_duration_row_fill (self->period_row, periods, G_N_ELEMENTS (periods),
                           has_times ? BETWEEN_TIMES : query->last_seconds);
  set_time (self->from_row, isnan (query->from_seconds) ? query->to_seconds - query->last_seconds
                                                        : query->from_seconds);
  set_time (self->to_row, query->to_seconds);
  plumb_duration_row_fill (self->step_row, steps, G_N_ELEMENTS (steps), query->step_seconds);

  set_text (self->ca_row, query->ca_file);
  set_text (self->tenant_row, query->tenant);
  plumb_duration_row_fill (self->timeout_row, timeouts, G_N_ELEMENTS (timeouts),
                           query->timeout_seconds);

  update_rows (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->address_row));
}

PlumbPrometheusJob *
plumb_prometheus_form_make_job (PlumbPrometheusForm *self, PlumbProject *project, GError **error)
{
  g_autoptr (PlumbPrometheusQuery) query = plumb_prometheus_query_new (NULL);
  const char *secret = gtk_editable_get_text (self->secret_row);
  double period_seconds = plumb_duration_row_get_seconds (self->period_row);
  PlumbPrometheusJob *job;

  query->auth = adw_combo_row_get_selected (self->auth_row);
  query->user = query->auth == PLUMB_PROMETHEUS_AUTH_BASIC ? get_text (self->user_row) : NULL;
  query->tenant = get_text (self->tenant_row);
  query->ca_file = get_text (self->ca_row);
  query->allow_unencrypted = gtk_switch_get_active (self->unencrypted_switch);
  query->timeout_seconds = (guint) plumb_duration_row_get_seconds (self->timeout_row);
  query->expressions = get_expressions (self);
  query->step_seconds = plumb_duration_row_get_seconds (self->step_row);
  if (period_seconds != BETWEEN_TIMES)
    query->last_seconds = period_seconds;

  query->address =
      plumb_prometheus_parse_address (gtk_editable_get_text (self->address_row), error);
  if (query->address == NULL
      || (gtk_widget_get_visible (GTK_WIDGET (self->from_row))
          && (!get_time (self->from_row, &query->from_seconds, error)
              || !get_time (self->to_row, &query->to_seconds, error)))
      || !plumb_prometheus_query_check (query, error))
    return NULL;

  if (query->auth == PLUMB_PROMETHEUS_AUTH_NONE || *secret == '\0')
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

  gtk_widget_grab_focus (has_secret ? GTK_WIDGET (self->secret_row) : GTK_WIDGET (self->auth_row));
}
