/* SPDX-License-Identifier: GPL-3.0-or-later */

/* There is one way to recover: whatever failed is freed, and made anew in the next round. */

#include "config.h"

#include "jobs/agents/plumb-agent.h"

#include <glib/gi18n.h>

#include "jobs/agents/plumb-sentinel.h"

#define ROUNDS_PER_INTERVAL 12
#define MAX_PAUSE_SECONDS 5

typedef struct
{
  const PlumbLogConfig *log;
  PlumbSentinel *sentinel;
  char *last_error;
} FollowedLog;

/* Each last error is the one that was reported for that part, or NULL while it
 * works, so that a lasting failure is reported once. */
struct _PlumbAgent
{
  const PlumbSiteConfig *config;
  PlumbStreamUse use;
  PlumbNoteFunc note;
  gboolean tries_again;

  PlumbEventStream *stream;
  char *stream_last_error;
  FollowedLog *followed;
  guint n_followed;

  PlumbManager *manager;
  PlumbExchange *exchange;
  char *exchange_last_error;
  char *saving_last_error;
  GHashTable *site_notes; /* The last note about each site, by its name. The empty name holds the
                             note about all sites. */
};

PlumbAgent *
plumb_agent_new (const PlumbSiteConfig *config, PlumbStreamUse use, PlumbNoteFunc note)
{
  PlumbAgent *self = g_new (PlumbAgent, 1);

  *self = (PlumbAgent){ config, use, note };
  self->n_followed =
      use == PLUMB_STREAM_SEND || config->event_server.address == NULL ? config->logs->len : 0;
  self->followed = g_new0 (FollowedLog, self->n_followed);
  for (guint i = 0; i < self->n_followed; i++)
    self->followed[i].log = &g_array_index (config->logs, PlumbLogConfig, i);

  self->manager = use != PLUMB_STREAM_SEND ? plumb_manager_new (config) : NULL;
  self->site_notes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

static void
close_stream (PlumbAgent *self)
{
  for (guint i = 0; i < self->n_followed; i++)
    g_clear_pointer (&self->followed[i].sentinel, plumb_sentinel_free);
  g_clear_pointer (&self->stream, plumb_event_stream_free);
}

void
plumb_agent_free (PlumbAgent *self)
{
  close_stream (self);
  for (guint i = 0; i < self->n_followed; i++)
    g_free (self->followed[i].last_error);
  g_free (self->followed);
  g_clear_pointer (&self->manager, plumb_manager_free);
  g_clear_pointer (&self->exchange, plumb_exchange_free);
  g_hash_table_unref (self->site_notes);
  g_free (self->stream_last_error);
  g_free (self->exchange_last_error);
  g_free (self->saving_last_error);
  g_free (self);
}

/* Takes @failure, which is NULL after a success. Returns whether the agent goes on. */
static gboolean
report (const PlumbAgent *self, char **last_error, GError *failure, GError **error)
{
  g_autofree char *old = g_steal_pointer (last_error);
  g_autofree char *note = NULL;

  if (failure != NULL
      && (!self->tries_again
          || g_error_matches (failure, PLUMB_SERVER_ERROR, PLUMB_SERVER_ERROR_REFUSED)))
    return plumb_json_check (failure, error);

  if (failure != NULL)
    *last_error = g_strdup (failure->message);
  g_clear_error (&failure);

  if (*last_error != NULL && g_strcmp0 (old, *last_error) != 0)
    note = g_strdup_printf (_ ("Will keep trying: %s"), *last_error);
  else if (*last_error == NULL && old != NULL)
    note = g_strdup_printf (_ ("Working again after: %s"), old);

  if (note != NULL)
    self->note (note);
  return TRUE;
}

static void
open_stream (PlumbAgent *self, GError **error)
{
  const PlumbSiteConfig *config = self->config;
  g_autofree char *folder = g_build_filename (config->state_folder, "events", NULL);

  self->stream = config->event_server.address != NULL
                     ? plumb_nats_events_open (&config->event_server, config->name,
                                               config->window_seconds, self->use, error)
                     : plumb_journal_open (folder, config->window_seconds, self->use, error);
}

static void
step_sentinel (PlumbAgent *self, FollowedLog *followed, gboolean *has_more, GError **error)
{
  g_autofree char *remark = NULL;
  gboolean has_more_lines = FALSE;

  if (followed->sentinel == NULL)
    followed->sentinel =
        plumb_sentinel_new (followed->log, self->config->interval_seconds, self->stream, error);
  if (followed->sentinel == NULL
      || !plumb_sentinel_step (followed->sentinel, &has_more_lines, error))
    {
      g_clear_pointer (&followed->sentinel, plumb_sentinel_free);
      return;
    }

  *has_more |= has_more_lines;
  remark = has_more_lines ? NULL : plumb_sentinel_take_remark (followed->sentinel);
  if (remark != NULL)
    self->note (remark);
}

/* A log that fails does not hold up the others. */
static gboolean
send_events (PlumbAgent *self, gboolean *has_more, GError **stream_failure, GError **error)
{
  for (guint i = 0; i < self->n_followed && *stream_failure == NULL; i++)
    {
      GError *failure = NULL;

      step_sentinel (self, &self->followed[i], has_more, &failure);
      if (failure != NULL && failure->domain == PLUMB_SERVER_ERROR)
        *stream_failure = failure;
      else if (!report (self, &self->followed[i].last_error, failure, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
pass_events (PlumbAgent *self, gint64 deadline, gboolean *has_more, GError **error)
{
  GError *failure = NULL;

  if (self->stream == NULL)
    open_stream (self, &failure);
  if (!send_events (self, has_more, &failure, error))
    return FALSE;

  /* A backlog is sent before learning, but only until the deadline: with a log that is never idle,
   * the site would otherwise never publish. */
  *has_more &=
      failure == NULL
      && (self->manager == NULL || !self->tries_again || g_get_monotonic_time () < deadline);
  if (failure == NULL && self->manager != NULL && !*has_more)
    plumb_manager_learn (self->manager, self->stream, &failure);
  if (failure != NULL)
    close_stream (self);

  return report (self, &self->stream_last_error, failure, error);
}

static gboolean
exchange_models (PlumbAgent *self, GError **error)
{
  const PlumbSiteConfig *config = self->config;
  GError *failure = NULL;

  if (self->exchange == NULL && config->model_folder != NULL)
    self->exchange = plumb_folder_open (config->model_folder);
  else if (self->exchange == NULL && config->model_server.address != NULL)
    self->exchange = plumb_nats_models_open (&config->model_server, &failure);

  if (self->exchange != NULL && !plumb_manager_exchange (self->manager, self->exchange, &failure))
    g_clear_pointer (&self->exchange, plumb_exchange_free);

  return report (self, &self->exchange_last_error, failure, error);
}

static char *
describe_site (const PlumbSite *site)
{
  if (site->problem != NULL)
    return g_strdup_printf (_ ("%s is left out: %s"), site->name, site->problem);
  if (plumb_is_stale (site->time, site->interval_seconds))
    return g_strdup_printf (_ ("%s is stale"), site->name);

  return g_strdup_printf (site->model != NULL ? _ ("%s takes part") : _ ("%s has nothing to share"),
                          site->name);
}

/* Takes @note. */
static void
note_once (PlumbAgent *self, const char *site, char *note)
{
  if (note != NULL && g_strcmp0 (note, g_hash_table_lookup (self->site_notes, site)) != 0)
    self->note (note);
  g_hash_table_insert (self->site_notes, g_strdup (site), note);
}

static gboolean
save_models (PlumbAgent *self, GError **error)
{
  GError *failure = NULL;
  const PlumbSites *sites;

  plumb_manager_save (self->manager, &failure);
  sites = plumb_manager_get_sites (self->manager);
  for (guint i = 0; i < sites->sites->len; i++)
    {
      const PlumbSite *site = &g_array_index (sites->sites, PlumbSite, i);

      note_once (self, site->name, describe_site (site));
    }
  note_once (self, "", g_strdup (sites->problem));

  return report (self, &self->saving_last_error, failure, error);
}

gboolean
plumb_agent_catch_up (PlumbAgent *self, GError **error)
{
  gint64 deadline =
      g_get_monotonic_time () + (gint64) (self->config->interval_seconds * G_USEC_PER_SEC);

  for (gboolean has_more = TRUE; has_more;)
    {
      has_more = FALSE;
      if (!pass_events (self, deadline, &has_more, error))
        return FALSE;
    }

  return self->use != PLUMB_STREAM_MANAGE
         || (exchange_models (self, error) && save_models (self, error));
}

void
plumb_agent_run (PlumbAgent *self, GError **error)
{
  double pause_seconds =
      MIN (self->config->interval_seconds / ROUNDS_PER_INTERVAL, MAX_PAUSE_SECONDS);

  self->tries_again = TRUE;
  while (plumb_agent_catch_up (self, error))
    g_usleep ((gulong) (pause_seconds * G_USEC_PER_SEC));
}

const PlumbManager *
plumb_agent_get_manager (const PlumbAgent *self)
{
  return self->manager;
}
