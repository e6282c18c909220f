/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/prometheus/plumb-prometheus-job.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/import/plumb-join.h"
#include "metrics/import/prometheus/plumb-prometheus-keyring.h"
#include "project/faults/plumb-fault-parts.h"
#include "project/faults/plumb-following.h"
#include "project/metrics/plumb-update.h"
#include "project/prometheus/plumb-prometheus-part.h"

#define SECRETS_KEY "plumb-prometheus-secrets"

static void
clear_job (PlumbPrometheusJob *self)
{
  plumb_prometheus_query_unref (self->query);
  g_free (self->secret);
  g_clear_pointer (&self->feed, plumb_prometheus_feed_free);
  g_clear_pointer (&self->fetched, plumb_samples_unref);
  g_clear_pointer (&self->from_files, plumb_samples_unref);
  g_clear_pointer (&self->joined, plumb_samples_unref);
  g_clear_error (&self->keyring_error);
}

/* Secrets are kept in memory while the project is open, and never saved with it. */
static GHashTable *
get_secrets (PlumbProject *project)
{
  if (g_object_get_data (G_OBJECT (project), SECRETS_KEY) == NULL)
    g_object_set_data_full (G_OBJECT (project), SECRETS_KEY,
                            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                            (GDestroyNotify) g_hash_table_unref);

  return g_object_get_data (G_OBJECT (project), SECRETS_KEY);
}

static char *
get_account (const PlumbPrometheusQuery *query)
{
  return g_strjoin (" ", query->address, plumb_prometheus_auth_names[query->auth], query->user,
                    NULL);
}

/* Metrics that came only from the last query give way to the new ones. Files are kept. */
static PlumbSamples *
find_samples_to_keep (PlumbProject *project)
{
  PlumbSamples *samples = plumb_project_get (project, &plumb_part_samples);
  const PlumbPrometheusQuery *last = plumb_project_get (project, &plumb_part_prometheus_query);

  if (samples == NULL
      || (last != NULL && samples->sources->len == 1
          && g_str_equal (g_ptr_array_index (samples->sources, 0), last->address)))
    return NULL;

  return plumb_samples_ref (samples);
}

static PlumbSamples *
join (PlumbSamples *old, PlumbSamples *fetched, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  g_ptr_array_add (parts, fetched);

  return plumb_join (old, parts, monitor, error);
}

static PlumbSamples *
read_news (gpointer data, const PlumbMonitor *monitor, GError **error)
{
  PlumbPrometheusJob *self = data;
  g_autoptr (PlumbSamples) samples = self->joined != NULL
                                         ? g_steal_pointer (&self->joined)
                                         : plumb_prometheus_feed_read (self->feed, monitor, error);

  return samples != NULL && samples->series->len > 0 ? g_steal_pointer (&samples) : NULL;
}

static void
start_following (PlumbPrometheusJob *self, PlumbProject *project)
{
  g_autoptr (PlumbFeed) feed =
      plumb_feed_new (self->query->address, PLUMB_PROMETHEUS_DEFAULT_INTERVAL_SECONDS, read_news,
                      plumb_prometheus_job_ref (self), (GDestroyNotify) plumb_prometheus_job_unref);

  plumb_following_start (plumb_following_get (project), feed);
}

PlumbPrometheusJob *
plumb_prometheus_job_new (PlumbProject *project,
                          PlumbPrometheusPurpose purpose,
                          const PlumbPrometheusQuery *query,
                          const char *secret)
{
  PlumbPrometheusJob *self = g_atomic_rc_box_new0 (PlumbPrometheusJob);
  g_autofree char *account = get_account (query);

  self->purpose = purpose;
  self->query = plumb_prometheus_query_new (query);
  self->secret =
      g_strdup (secret != NULL ? secret : g_hash_table_lookup (get_secrets (project), account));

  if (purpose == PLUMB_PROMETHEUS_LEARN)
    self->from_files = find_samples_to_keep (project);
  else if (purpose == PLUMB_PROMETHEUS_FOLLOW)
    {
      self->query->from_seconds = self->query->to_seconds = NAN;
      self->query->last_seconds = PLUMB_PROMETHEUS_FOLLOW_LAST_SECONDS;
    }

  return self;
}

PlumbPrometheusJob *
plumb_prometheus_job_ref (PlumbPrometheusJob *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_prometheus_job_unref (PlumbPrometheusJob *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_job);
}

gboolean
plumb_prometheus_job_run (PlumbPrometheusJob *self, const PlumbMonitor *monitor, GError **error)
{
  GCancellable *cancellable = monitor != NULL ? monitor->cancellable : NULL;
  double delay_seconds =
      self->purpose == PLUMB_PROMETHEUS_FOLLOW ? PLUMB_PROMETHEUS_DEFAULT_DELAY_SECONDS : 0;

  if (self->secret == NULL && self->query->auth != PLUMB_HTTP_AUTH_NONE)
    self->secret = plumb_prometheus_keyring_look_up (self->query, cancellable);

  self->feed = plumb_prometheus_feed_new (self->query, self->secret, delay_seconds, error);
  if (self->feed == NULL
      || (self->fetched = plumb_prometheus_feed_read (self->feed, monitor, error)) == NULL)
    return FALSE;

  if (self->stores_secret && self->secret != NULL)
    plumb_prometheus_keyring_store (self->query, self->secret, cancellable, &self->keyring_error);

  self->joined = self->from_files != NULL ? join (self->from_files, self->fetched, monitor, error)
                                          : plumb_samples_ref (self->fetched);

  return self->joined != NULL;
}

void
plumb_prometheus_job_apply (PlumbPrometheusJob *self, PlumbProject *project)
{
  gboolean is_learning = self->purpose == PLUMB_PROMETHEUS_LEARN;
  const char *label = self->purpose == PLUMB_PROMETHEUS_FOLLOW ? _ ("Follow Prometheus")
                                                               : _ ("Fetch from Prometheus");

  if (self->secret != NULL)
    g_hash_table_insert (get_secrets (project), get_account (self->query), g_strdup (self->secret));

  plumb_project_begin_edits (project);
  plumb_project_edit (project, label,
                      is_learning ? &plumb_part_prometheus_query
                                  : &plumb_part_prometheus_check_query,
                      plumb_prometheus_query_ref (self->query));
  if (is_learning && plumb_project_get (project, &plumb_part_prepare_options) != NULL)
    plumb_project_edit (
        project, label, &plumb_part_prepare_options,
        plumb_update_options (plumb_project_get (project, &plumb_part_prepare_options),
                              plumb_project_get (project, &plumb_part_samples), self->joined));
  if (self->purpose == PLUMB_PROMETHEUS_FOLLOW)
    start_following (self, project);
  else
    plumb_project_edit (project, label,
                        is_learning ? &plumb_part_samples : &plumb_part_checked_samples,
                        plumb_samples_ref (self->joined));
  plumb_project_end_edits (project);
}
