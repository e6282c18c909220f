/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/sites/plumb-site-parts.h"

#include <glib/gi18n.h>

#include "options/plumb-option-json.h"
#include "options/plumb-option-types.h"

static const PlumbOption source_options[] = {
  { PLUMB_OPTION ("place", path, PlumbSiteSource, place) },
  { PLUMB_OPTION ("user", text, PlumbSiteSource, user) },
  { PLUMB_OPTION ("ca-file", path, PlumbSiteSource, ca_file) },
  { PLUMB_OPTION ("credentials-file", path, PlumbSiteSource, credentials_file) },
  { NULL },
};

static gboolean
check_source (gconstpointer values, GError **error)
{
  return plumb_json_expect (((const PlumbSiteSource *) values)->place != NULL, "place", error);
}

const PlumbOptionSet plumb_site_source_set = { source_options, sizeof (PlumbSiteSource),
                                               check_source };

static char *
dup_unless_empty (const char *text)
{
  return text != NULL && *text != '\0' ? g_strdup (text) : NULL;
}

PlumbSiteSource *
plumb_site_source_new (const char *place,
                       const char *user,
                       const char *ca_file,
                       const char *credentials_file)
{
  PlumbSiteSource source = { g_strdup (place), dup_unless_empty (user), dup_unless_empty (ca_file),
                             dup_unless_empty (credentials_file) };

  return g_atomic_rc_box_dup (sizeof source, &source);
}

static void
clear_source (gpointer data)
{
  plumb_options_clear (&plumb_site_source_set, data);
}

void
plumb_site_source_unref (PlumbSiteSource *self)
{
  g_atomic_rc_box_release_full (self, clear_source);
}

gboolean
plumb_site_source_equal (const PlumbSiteSource *self, const PlumbSiteSource *other)
{
  return plumb_options_equal (&plumb_site_source_set, self, other);
}

static void
save_source (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  plumb_options_save (&plumb_site_source_set, value, json);
}

static gpointer
load_source (JsonObject *object,
             const PlumbArchive *archive,
             const PlumbState *inputs,
             GError **error)
{
  g_autoptr (PlumbSiteSource) source = plumb_options_new (&plumb_site_source_set, NULL);

  return plumb_options_load (&plumb_site_source_set, source, object, NULL, error)
                 && plumb_options_check (&plumb_site_source_set, source, error)
             ? g_steal_pointer (&source)
             : NULL;
}

static gpointer
box_name (const char *name)
{
  return name != NULL ? (gpointer) g_atomic_rc_box_dup (strlen (name) + 1, name) : NULL;
}

static void
save_own_site (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  plumb_json_add_string (json, "name", value);
}

static gpointer
load_own_site (JsonObject *object,
               const PlumbArchive *archive,
               const PlumbState *inputs,
               GError **error)
{
  GError *failure = NULL;
  const char *name = plumb_json_get_string (object, "name", &failure);

  return plumb_json_check (failure, error) ? box_name (name) : NULL;
}

const PlumbPart plumb_part_site_source = {
  .name = "site-source",
  .unref = (GDestroyNotify) plumb_site_source_unref,
  .save = save_source,
  .load = load_source,
};

const PlumbPart plumb_part_own_site = {
  .name = "own-site",
  .unref = g_atomic_rc_box_release,
  .save = save_own_site,
  .load = load_own_site,
};

const PlumbPart plumb_part_sites = {
  .name = "sites",
  .unref = (GDestroyNotify) plumb_sites_unref,
};

void
plumb_sites_set_own (PlumbProject *project, const char *name)
{
  if (g_strcmp0 (name, plumb_project_get (project, &plumb_part_own_site)) != 0)
    plumb_project_edit (project, _ ("Choose Own Site"), &plumb_part_own_site, box_name (name));
}

PlumbModel *
plumb_sites_get_own_model (const PlumbSites *sites, const char *own_site)
{
  const PlumbSite *site = sites != NULL ? plumb_sites_find (sites, own_site) : NULL;

  return site != NULL ? site->model : NULL;
}
