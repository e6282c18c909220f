/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/sites/plumb-site-link.h"

#include <glib/gi18n.h>

#include "jobs/agents/plumb-roster.h"

#define PAUSE_MSEC 1000

/* One connection. A worker has it to itself for a round, and may outlive the link. */
typedef struct
{
  PlumbSiteSource *source;
  PlumbServer server;
  PlumbExchange *exchange;
  PlumbRoster *roster;
} Session;

struct _PlumbSiteLink
{
  GObject parent_instance;

  PlumbProject *project; /* Not owned. */
  Session *session;
  GCancellable *cancellable;
  guint pause_source;
  PlumbSites *sites;
  GError *error;
};

G_DEFINE_FINAL_TYPE (PlumbSiteLink, plumb_site_link, G_TYPE_OBJECT)

static guint changed_signal;

static void start_round (gpointer data);

static void
clear_session (gpointer data)
{
  Session *session = data;

  plumb_site_source_unref (session->source);
  plumb_server_clear (&session->server);
  g_clear_pointer (&session->exchange, plumb_exchange_free);
  plumb_roster_free (session->roster);
}

static void
unref_session (gpointer session)
{
  g_atomic_rc_box_release_full (session, clear_session);
}

static void
fetch_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Session *session = data;
  GError *error = NULL;

  if (session->exchange == NULL)
    session->exchange = g_path_is_absolute (session->source->place)
                            ? plumb_folder_open (session->source->place)
                            : plumb_nats_models_open (&session->server, &error);

  if (session->exchange != NULL
      && plumb_roster_refresh (session->roster, session->exchange, &error))
    {
      g_task_return_pointer (task, plumb_roster_dup_sites (session->roster),
                             (GDestroyNotify) plumb_sites_unref);
      return;
    }

  g_clear_pointer (&session->exchange, plumb_exchange_free);
  g_task_return_error (task, error);
}

static void
stop (PlumbSiteLink *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->pause_source, g_source_remove);
  g_clear_pointer (&self->session, unref_session);
  g_clear_pointer (&self->sites, plumb_sites_unref);
}

static gboolean
has_same_source (PlumbSiteLink *self)
{
  const PlumbSiteSource *stored = plumb_project_get (self->project, &plumb_part_site_source);

  return stored != NULL && plumb_site_source_equal (stored, self->session->source);
}

static void
take_sites (PlumbSiteLink *self, PlumbSites *sites)
{
  g_autoptr (PlumbSites) old = g_steal_pointer (&self->sites);
  const PlumbSites *fed = plumb_project_get (self->project, &plumb_part_sites);

  if (!has_same_source (self))
    plumb_project_edit (self->project, _ ("Connect to Sites"), &plumb_part_site_source,
                        g_atomic_rc_box_acquire (self->session->source));

  self->sites = sites;
  if (fed == NULL || fed->global != sites->global)
    plumb_project_feed (self->project, &plumb_part_sites, plumb_sites_ref (sites));
}

/* The link cancels a round before it goes. */
static void
on_fetched (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PlumbSiteLink *self = user_data;
  PlumbSites *sites;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;

  g_clear_error (&self->error);
  sites = g_task_propagate_pointer (G_TASK (result), &self->error);
  if (sites != NULL)
    take_sites (self, sites);

  if (self->sites != NULL)
    self->pause_source = g_timeout_add_once (PAUSE_MSEC, start_round, self);
  else
    stop (self);

  g_signal_emit (self, changed_signal, 0);
}

static void
start_round (gpointer data)
{
  PlumbSiteLink *self = data;
  g_autoptr (GTask) task = g_task_new (NULL, self->cancellable, on_fetched, self);

  self->pause_source = 0;
  g_task_set_task_data (task, g_atomic_rc_box_acquire (self->session), unref_session);
  g_task_run_in_thread (task, fetch_in_thread);
}

static void
on_source_changed (PlumbSiteLink *self)
{
  if (self->sites != NULL && !has_same_source (self))
    plumb_site_link_disconnect (self);
}

static void
plumb_site_link_finalize (GObject *object)
{
  stop (PLUMB_SITE_LINK (object));
  g_clear_error (&PLUMB_SITE_LINK (object)->error);

  G_OBJECT_CLASS (plumb_site_link_parent_class)->finalize (object);
}

static void
plumb_site_link_class_init (PlumbSiteLinkClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plumb_site_link_finalize;

  changed_signal = g_signal_new ("changed", PLUMB_TYPE_SITE_LINK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
plumb_site_link_init (PlumbSiteLink *self)
{
}

PlumbSiteLink *
plumb_site_link_get (PlumbProject *project)
{
  PlumbSiteLink *self = g_object_get_data (G_OBJECT (project), "plumb-site-link");

  if (self == NULL)
    {
      self = g_object_new (PLUMB_TYPE_SITE_LINK, NULL);
      self->project = project;
      g_object_set_data_full (G_OBJECT (project), "plumb-site-link", self, g_object_unref);
      g_signal_connect_object (project, "changed::site-source", G_CALLBACK (on_source_changed),
                               self, G_CONNECT_SWAPPED);
    }

  return self;
}

void
plumb_site_link_connect (PlumbSiteLink *self,
                         PlumbSiteSource *source,
                         const char *password,
                         gboolean allows_insecure)
{
  g_return_if_fail (self->session == NULL);

  self->session = g_atomic_rc_box_new0 (Session);
  self->session->source = g_atomic_rc_box_acquire (source);
  self->session->roster = plumb_roster_new ();
  self->session->server = (PlumbServer){
    .address = g_strdup (source->place),
    .user = g_strdup (source->user),
    .password = g_strdup (password),
    .credentials_file = g_strdup (source->credentials_file),
    .ca_file = g_strdup (source->ca_file),
    .allows_insecure = allows_insecure,
  };

  g_clear_error (&self->error);
  self->cancellable = g_cancellable_new ();
  start_round (self);
  g_signal_emit (self, changed_signal, 0);
}

void
plumb_site_link_disconnect (PlumbSiteLink *self)
{
  stop (self);
  g_clear_error (&self->error);
  plumb_project_feed (self->project, &plumb_part_sites, NULL);
  g_signal_emit (self, changed_signal, 0);
}

gboolean
plumb_site_link_is_active (PlumbSiteLink *self)
{
  return self->session != NULL;
}

const PlumbSites *
plumb_site_link_get_sites (PlumbSiteLink *self)
{
  return self->sites;
}

const GError *
plumb_site_link_get_error (PlumbSiteLink *self)
{
  return self->error;
}
