/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The global model of Mulder, Jacobs and van Someren, section 2.3. The paper merges each model that
 * arrives into the global one. Here that is rebuilt from each site's latest, so it depends on the
 * postings alone and not on their order, and no job counts twice.
 *
 * Models that are each within the limits can still be too much together. They are then taken from
 * the smallest up, by halves, and each one that makes the merge fail is left out. */

#include "config.h"

#include "jobs/agents/plumb-roster.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "jobs/agents/plumb-site-config.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-merge.h"

#define INTERVAL_KEY "interval_seconds"
#define MAX_INTERVAL_SECONDS 86400

typedef struct
{
  PlumbSite site;
  GBytes *posting;
  guint64 version; /* The version of the posting that was last read. */
  guint64 listed_version;
  gint64 listed_time;
  gboolean is_listed;
  gboolean is_own;
  gboolean is_left_out;
} Entry;

struct _PlumbRoster
{
  GTree *entries; /* By name. */
  PlumbModel *global;
  gboolean is_changed;
  guint n_ignored;
};

GBytes *
plumb_posting_write (const PlumbModel *model, double interval_seconds)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();
  const char *text;
  gsize length;

  plumb_json_begin_object (json, NULL);
  if (model != NULL)
    plumb_model_write (model, json);
  plumb_json_add_double (json, INTERVAL_KEY, interval_seconds);
  plumb_json_end_object (json);

  text = plumb_json_writer_get_text (json, &length);
  return g_bytes_new (text, length);
}

/* The model is named after the place that it came from, whatever it claims. */
static void
read_posting (PlumbSite *site, GBytes *posting, GError **error)
{
  const PlumbModelLimits *limits = &plumb_model_limits_received;
  g_autoptr (JsonObject) object = NULL;
  g_autoptr (PlumbModel) model = NULL;
  double seconds;

  if (!plumb_model_limits_check_size (limits, g_bytes_get_size (posting), error))
    return;

  object = plumb_json_parse (g_bytes_get_data (posting, NULL), g_bytes_get_size (posting), error);
  if (object == NULL)
    return;

  seconds = plumb_json_get_double (object, INTERVAL_KEY, NULL);
  if (seconds >= 1)
    site->interval_seconds = MIN (seconds, MAX_INTERVAL_SECONDS);
  if (seconds >= 1 && !json_object_has_member (object, "format"))
    return;

  model = plumb_model_read (object, limits, error);
  if (model != NULL)
    site->model = plumb_model_new_named (
        model, &(PlumbSourceName){ site->name, plumb_model_get_source (model, 0)->revision });
}

/* @posting is NULL if it could not be had, for the reason in @failure. */
static void
set_posting (PlumbRoster *self, Entry *entry, GBytes *posting, const GError *failure)
{
  g_autoptr (GError) fault = NULL;

  if (posting != NULL && entry->posting != NULL && g_bytes_equal (posting, entry->posting))
    return;

  self->is_changed = TRUE;
  g_clear_pointer (&entry->posting, g_bytes_unref);
  g_clear_pointer (&entry->site.model, plumb_model_unref);
  g_clear_pointer (&entry->site.problem, g_free);
  if (posting != NULL)
    {
      entry->posting = g_bytes_ref (posting);
      read_posting (&entry->site, posting, &fault);
      failure = fault;
    }

  if (failure != NULL)
    entry->site.problem =
        g_utf8_make_valid (failure->message, MIN (strlen (failure->message), 300));
}

static Entry *
ensure_entry (PlumbRoster *self, const char *name)
{
  Entry *entry = g_tree_lookup (self->entries, name);

  if (entry == NULL)
    {
      entry = g_new0 (Entry, 1);
      entry->site = (PlumbSite){ g_strdup (name), 0, PLUMB_SITE_DEFAULT_INTERVAL_SECONDS };
      g_tree_insert (self->entries, entry->site.name, entry);
    }

  return entry;
}

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  plumb_site_clear (&entry->site);
  g_clear_pointer (&entry->posting, g_bytes_unref);
  g_free (entry);
}

static GPtrArray *
list_entries (const PlumbRoster *self)
{
  GPtrArray *entries = g_ptr_array_new ();

  for (GTreeNode *node = g_tree_node_first (self->entries); node != NULL;
       node = g_tree_node_next (node))
    g_ptr_array_add (entries, g_tree_node_value (node));

  return entries;
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer unused)
{
  return strcmp (a, b);
}

PlumbRoster *
plumb_roster_new (void)
{
  PlumbRoster *self = g_new0 (PlumbRoster, 1);

  self->entries = g_tree_new_full (compare_names, NULL, NULL, free_entry);
  return self;
}

void
plumb_roster_free (PlumbRoster *self)
{
  g_tree_unref (self->entries);
  g_clear_pointer (&self->global, plumb_model_unref);
  g_free (self);
}

void
plumb_roster_set_own (PlumbRoster *self, const char *site, GBytes *posting)
{
  Entry *entry = ensure_entry (self, site);

  entry->is_own = TRUE;
  entry->site.time = g_get_real_time ();
  set_posting (self, entry, posting, NULL);
}

static void
on_listed (const char *site, guint64 version, gint64 time, gpointer user_data)
{
  PlumbRoster *self = user_data;
  Entry *entry = g_tree_lookup (self->entries, site);

  if (entry == NULL && !plumb_name_check (site, NULL))
    return;
  if (entry == NULL && g_tree_nnodes (self->entries) >= PLUMB_ROSTER_MAX_SITES)
    {
      self->n_ignored++;
      return;
    }

  entry = ensure_entry (self, site);
  entry->is_listed = TRUE;
  entry->listed_version = version;
  entry->listed_time = time;
}

static gboolean
fetch (PlumbRoster *self, Entry *entry, PlumbExchange *exchange, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) posting = exchange->read (exchange, entry->site.name, &failure);

  if (posting == NULL && failure->domain != PLUMB_ERROR)
    return plumb_json_check (g_steal_pointer (&failure), error);

  /* A clock that runs ahead must not keep a silent site fresh. */
  entry->site.time = CLAMP (entry->listed_time, 0, g_get_real_time ());
  entry->version = entry->listed_version;
  set_posting (self, entry, posting, failure);
  return TRUE;
}

gboolean
plumb_roster_refresh (PlumbRoster *self, PlumbExchange *exchange, GError **error)
{
  g_autoptr (GPtrArray) entries = NULL;
  gboolean is_sound = TRUE;

  self->n_ignored = 0;
  if (!exchange->list (exchange, on_listed, self, error))
    return FALSE;

  entries = list_entries (self);
  for (guint i = 0; i < entries->len; i++)
    {
      Entry *entry = entries->pdata[i];

      if (!entry->is_own && !entry->is_listed)
        {
          self->is_changed = TRUE;
          g_tree_remove (self->entries, entry->site.name);
          continue;
        }

      entry->is_listed = FALSE;
      if (is_sound && !entry->is_own && entry->version != entry->listed_version)
        is_sound = fetch (self, entry, exchange, error);
    }

  return is_sound;
}

/* Adds to @models, and to the global model, as many of @entries as it can. */
static void
merge_entries (PlumbRoster *self, GPtrArray *models, Entry **entries, guint n_entries)
{
  guint n_before = models->len;
  PlumbModel *merged;

  for (guint i = 0; i < n_entries; i++)
    g_ptr_array_add (models, entries[i]->site.model);

  merged = plumb_model_merge (PLUMB_MERGE_CONGRUENT, (const PlumbModel *const *) models->pdata,
                              models->len, NULL, NULL, NULL);
  if (merged != NULL)
    {
      g_clear_pointer (&self->global, plumb_model_unref);
      self->global = merged;
      return;
    }

  g_ptr_array_set_size (models, (int) n_before);
  if (n_entries == 1)
    {
      entries[0]->is_left_out = TRUE;
      return;
    }

  merge_entries (self, models, entries, n_entries / 2);
  merge_entries (self, models, entries + n_entries / 2, n_entries - n_entries / 2);
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  return (int) (*(Entry *const *) a)->site.model->dfa->n_edges
         - (int) (*(Entry *const *) b)->site.model->dfa->n_edges;
}

static void
merge (PlumbRoster *self, const GPtrArray *entries)
{
  g_autoptr (GPtrArray) candidates = g_ptr_array_new ();
  g_autoptr (GPtrArray) models = g_ptr_array_new ();

  for (guint i = 0; i < entries->len; i++)
    {
      Entry *entry = entries->pdata[i];

      entry->is_left_out = FALSE;
      if (entry->site.model != NULL)
        g_ptr_array_add (candidates, entry);
    }

  g_clear_pointer (&self->global, plumb_model_unref);
  g_ptr_array_sort (candidates, compare_sizes);
  if (candidates->len > 0)
    merge_entries (self, models, (Entry **) candidates->pdata, candidates->len);
  self->is_changed = FALSE;
}

PlumbSites *
plumb_roster_dup_sites (PlumbRoster *self)
{
  g_autoptr (GPtrArray) entries = list_entries (self);
  PlumbSites *sites = plumb_sites_new ();

  if (self->is_changed)
    merge (self, entries);

  if (self->n_ignored > 0)
    sites->problem = g_strdup_printf (
        ngettext ("%u site is left out, since at most %d can take part",
                  "%u sites are left out, since at most %d can take part", self->n_ignored),
        self->n_ignored, PLUMB_ROSTER_MAX_SITES);
  sites->global = self->global != NULL ? plumb_model_ref (self->global) : NULL;
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = entries->pdata[i];
      PlumbSite site = entry->site;

      site.name = g_strdup (site.name);
      site.model = site.model != NULL && !entry->is_left_out ? plumb_model_ref (site.model) : NULL;
      site.problem =
          g_strdup (entry->is_left_out ? _ ("With its model, the global one would be too large")
                                       : site.problem);
      g_array_append_val (sites->sites, site);
    }

  return sites;
}
