/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/agents/plumb-sites.h"

#define STALE_INTERVALS 3

void
plumb_site_clear (PlumbSite *self)
{
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->model, plumb_model_unref);
  g_clear_pointer (&self->problem, g_free);
}

PlumbSites *
plumb_sites_new (void)
{
  PlumbSites *self = g_atomic_rc_box_new0 (PlumbSites);

  self->sites = g_array_new (FALSE, FALSE, sizeof (PlumbSite));
  g_array_set_clear_func (self->sites, (GDestroyNotify) plumb_site_clear);
  return self;
}

PlumbSites *
plumb_sites_ref (const PlumbSites *self)
{
  return g_atomic_rc_box_acquire ((PlumbSites *) self);
}

static void
clear_sites (gpointer data)
{
  PlumbSites *self = data;

  g_array_unref (self->sites);
  g_free (self->problem);
  g_clear_pointer (&self->global, plumb_model_unref);
}

void
plumb_sites_unref (PlumbSites *self)
{
  g_atomic_rc_box_release_full (self, clear_sites);
}

const PlumbSite *
plumb_sites_find (const PlumbSites *self, const char *name)
{
  for (guint i = 0; i < self->sites->len; i++)
    if (g_strcmp0 (g_array_index (self->sites, PlumbSite, i).name, name) == 0)
      return &g_array_index (self->sites, PlumbSite, i);

  return NULL;
}

gboolean
plumb_is_stale (gint64 time, double interval_seconds)
{
  return (double) (g_get_real_time () - time) > STALE_INTERVALS * interval_seconds * G_USEC_PER_SEC;
}
