/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/agents/plumb-manager.h"

#include <glib/gstdio.h>

#include "io/plumb-output.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-merge.h"

/* After learning it rests this many times as long, to leave the processor to others. */
#define REST_FACTOR 3

struct _PlumbManager
{
  const PlumbSiteConfig *config;
  PlumbSquad *squad;
  PlumbSquadModels models;
  gint64 rest_until;
  gboolean is_current; /* False while events cannot be read: the site then stops publishing. */

  GBytes *posting;
  gint64 revision;
  gint64 publish_time; /* When the posting is next due to be published. */
  PlumbRoster *roster;

  PlumbSites *sites;
  gboolean is_local_saved;
  gboolean is_global_saved;
  char *saved_status;
};

PlumbManager *
plumb_manager_new (const PlumbSiteConfig *config)
{
  PlumbManager *self = g_new0 (PlumbManager, 1);

  self->config = config;
  self->squad = plumb_squad_new (config);
  self->roster = plumb_roster_new ();
  self->sites = plumb_sites_new ();
  self->is_local_saved = self->is_global_saved = TRUE;
  return self;
}

void
plumb_manager_free (PlumbManager *self)
{
  plumb_squad_free (self->squad);
  plumb_squad_models_clear (&self->models);
  g_clear_pointer (&self->posting, g_bytes_unref);
  plumb_roster_free (self->roster);
  plumb_sites_unref (self->sites);
  g_free (self->saved_status);
  g_free (self);
}

static PlumbModel *
with_revision (const PlumbManager *self, const PlumbModel *model, gint64 revision)
{
  return model != NULL
             ? plumb_model_new_named (model, &(PlumbSourceName){ self->config->name, revision })
             : NULL;
}

static GBytes *
make_posting (const PlumbManager *self)
{
  g_autoptr (PlumbModel) model = with_revision (self, self->models.shareable, self->revision);

  return plumb_posting_write (model, self->config->interval_seconds);
}

/* The revision rises only when the shareable model changes. Otherwise it would reveal that withheld
 * jobs had run. */
static void
update_posting (PlumbManager *self)
{
  g_autoptr (GBytes) unrevised = make_posting (self);

  if (self->posting != NULL && g_bytes_equal (unrevised, self->posting))
    return;

  self->revision = MAX (self->revision + 1, g_get_real_time () / G_USEC_PER_SEC);
  g_clear_pointer (&self->posting, g_bytes_unref);
  self->posting = make_posting (self);
  self->publish_time = 0;
}

static gboolean
learn (PlumbManager *self, GError **error)
{
  g_auto (PlumbSquadModels) models = { 0 };
  gint64 start = g_get_monotonic_time ();

  if (!plumb_squad_has_news (self->squad) || start < self->rest_until)
    return TRUE;
  if (!plumb_squad_learn (self->squad, &models, error))
    return FALSE;

  plumb_squad_models_clear (&self->models);
  self->models = (PlumbSquadModels){ models.n_jobs, g_steal_pointer (&models.local),
                                     g_steal_pointer (&models.shareable) };
  self->is_local_saved = self->is_global_saved = FALSE;
  self->rest_until = start + (1 + REST_FACTOR) * (g_get_monotonic_time () - start);
  update_posting (self);
  return TRUE;
}

gboolean
plumb_manager_learn (PlumbManager *self, PlumbEventStream *stream, GError **error)
{
  self->is_current = plumb_squad_receive (self->squad, stream, error) && learn (self, error);
  if (self->is_current)
    plumb_roster_set_own (self->roster, self->config->name, self->posting);
  else
    {
      plumb_squad_free (self->squad);
      self->squad = plumb_squad_new (self->config);
    }

  return self->is_current;
}

const PlumbSquadModels *
plumb_manager_get_models (const PlumbManager *self)
{
  return &self->models;
}

GBytes *
plumb_manager_get_posting (const PlumbManager *self)
{
  return self->posting;
}

gboolean
plumb_manager_exchange (PlumbManager *self, PlumbExchange *exchange, GError **error)
{
  gint64 now = g_get_monotonic_time ();
  gboolean is_due = self->is_current && now >= self->publish_time;

  /* After any failure the server may have lost the posting, so it is published again at once. */
  if (!plumb_roster_refresh (self->roster, exchange, error)
      || (is_due && !exchange->publish (exchange, self->config->name, self->posting, error)))
    {
      self->publish_time = 0;
      return FALSE;
    }

  if (is_due)
    self->publish_time = now + (gint64) (self->config->interval_seconds * G_USEC_PER_SEC);
  return TRUE;
}

static gboolean
save_model (const PlumbManager *self, const char *name, const PlumbModel *model, GError **error)
{
  g_autofree char *path = g_build_filename (self->config->state_folder, name, NULL);

  if (model != NULL)
    return plumb_model_save (model, path, NULL, error);

  g_unlink (path);
  return TRUE;
}

static void
write_site (const PlumbSite *site, PlumbJsonWriter *json)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "site", site->name);
  plumb_json_add_double (json, "jobs",
                         site->model != NULL ? plumb_model_get_n_jobs (site->model) : 0);
  plumb_json_add_int (json, "time", site->time / G_USEC_PER_SEC);
  plumb_json_add_boolean (json, "stale", plumb_is_stale (site->time, site->interval_seconds));
  plumb_json_add_boolean (json, "left_out", site->problem != NULL);
  plumb_json_end_object (json);
}

static gboolean
save_status (PlumbManager *self, GError **error)
{
  g_autofree char *path = g_build_filename (self->config->state_folder, "status.json", NULL);
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();
  const char *text;
  gsize length;

  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "site", self->config->name);
  plumb_json_add_int (json, "jobs", self->models.n_jobs);
  plumb_squad_write_status (self->squad, json);
  plumb_json_begin_array (json, "sites");
  for (guint i = 0; i < self->sites->sites->len; i++)
    write_site (&g_array_index (self->sites->sites, PlumbSite, i), json);
  plumb_json_end_array (json);
  plumb_json_end_object (json);

  text = plumb_json_writer_get_text (json, &length);
  if (g_strcmp0 (text, self->saved_status) != 0
      && !plumb_output_replace (path, text, length, error))
    return FALSE;

  g_free (self->saved_status);
  self->saved_status = g_strdup (text);
  return TRUE;
}

gboolean
plumb_manager_save (PlumbManager *self, GError **error)
{
  g_autoptr (PlumbSites) old = self->sites;

  self->sites = plumb_roster_dup_sites (self->roster);
  self->is_global_saved &= self->sites->global == old->global;

  /* If this fails, so does the writing, which names the cause. */
  g_mkdir_with_parents (self->config->state_folder, 0700);

  if (!self->is_local_saved)
    {
      g_autoptr (PlumbModel) local = with_revision (self, self->models.local, self->revision);

      self->is_local_saved = save_model (self, "local.json", local, error);
    }
  if (self->is_local_saved && !self->is_global_saved)
    self->is_global_saved = save_model (self, "global.json", self->sites->global, error);

  return self->is_local_saved && self->is_global_saved && save_status (self, error);
}

const PlumbSites *
plumb_manager_get_sites (const PlumbManager *self)
{
  return self->sites;
}
