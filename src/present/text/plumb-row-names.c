/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-row-names.h"

#include "present/text/plumb-short-names.h"

#include <string.h>

/* What precedes the slash in “web/requests”, or NULL. A slash beside a single letter, as in “I/O”
 * and “kB/s read”, or after a phrase, as in “Disk Reads/sec”, belongs to what is measured. */
static char *
dup_path_owner (const char *name)
{
  const char *slash = name + strcspn (name, "/ ");

  if (*slash != '/' || slash - name < 2 || strcspn (slash + 1, " _)]") < 2)
    return NULL;

  return g_strndup (name, slash - name);
}

/* Only an owner of several metrics counts as one, which keeps “requests/sec” in one piece. */
static GHashTable *
find_path_owners (const char *const *names, guint n_names)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTable *owners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < n_names; i++)
    {
      char *owner = dup_path_owner (names[i]);

      if (owner != NULL)
        g_hash_table_add (g_hash_table_contains (seen, owner) ? owners : seen, owner);
    }

  return owners;
}

static void
set_parts (PlumbRowNames *self, guint metric, const char *measure, const char *owner)
{
  self->parts[PLUMB_NAME_MEASURE][metric] =
      plumb_abridger_add (self->abridgers[PLUMB_NAME_MEASURE], measure);
  self->parts[PLUMB_NAME_OWNER][metric] =
      plumb_abridger_add (self->abridgers[PLUMB_NAME_OWNER], owner);
}

static void
split (PlumbRowNames *self, guint metric, GHashTable *path_owners)
{
  const char *name = self->short_names[metric];
  const char *labels = strstr (name, PLUMB_SHORT_NAME_SEPARATOR);
  g_autofree char *start = labels != NULL ? g_strndup (name, labels - name) : dup_path_owner (name);

  if (labels != NULL)
    set_parts (self, metric, start, labels + strlen (PLUMB_SHORT_NAME_SEPARATOR));
  else if (start != NULL && g_hash_table_contains (path_owners, start))
    set_parts (self, metric, name + strlen (start) + 1, start);
  else
    set_parts (self, metric, name, "");
}

static PlumbRowNames *
new_without_parts (GStrv short_names, guint n_metrics)
{
  PlumbRowNames *self = g_atomic_rc_box_new (PlumbRowNames);

  self->short_names = short_names;
  for (guint part = 0; part < PLUMB_N_NAME_PARTS; part++)
    {
      self->parts[part] = g_new0 (const char *, n_metrics);
      self->abridgers[part] = plumb_abridger_new ();
    }

  return self;
}

PlumbRowNames *
plumb_row_names_new_whole (const PlumbTable *table, const PlumbNotes *notes)
{
  GStrv names = g_new0 (char *, table->n_metrics + 1);

  for (guint m = 0; m < table->n_metrics; m++)
    names[m] = g_strdup (plumb_notes_get_name (notes, table->metrics[m].name));

  return new_without_parts (names, table->n_metrics);
}

PlumbRowNames *
plumb_row_names_new (const PlumbTable *table, guint n_measured, const PlumbNotes *notes)
{
  PlumbRowNames *self =
      new_without_parts (plumb_name_metrics (table, n_measured, notes), table->n_metrics);
  g_autoptr (GHashTable) path_owners = NULL;

  path_owners = find_path_owners ((const char *const *) self->short_names, table->n_metrics);
  for (guint m = 0; m < table->n_metrics; m++)
    if (m < n_measured && plumb_notes_get_title (notes, table->metrics[m].name) == NULL)
      split (self, m, path_owners);

  return self;
}

PlumbRowNames *
plumb_row_names_ref (PlumbRowNames *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  PlumbRowNames *self = data;

  g_strfreev (self->short_names);
  for (guint part = 0; part < PLUMB_N_NAME_PARTS; part++)
    {
      g_free (self->parts[part]);
      plumb_abridger_free (self->abridgers[part]);
    }
}

void
plumb_row_names_unref (PlumbRowNames *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* A name that the user chose has no parts. */
const char *
plumb_row_names_get (const PlumbRowNames *self, guint metric, PlumbNamePart part)
{
  if (self->parts[part][metric] != NULL)
    return self->parts[part][metric];

  return part == PLUMB_NAME_MEASURE ? self->short_names[metric] : "";
}

char *
plumb_row_names_fit (const PlumbRowNames *self,
                     guint metric,
                     PlumbNamePart part,
                     PlumbFitsFunc fits,
                     gpointer data)
{
  return plumb_abridger_fit (self->abridgers[part], plumb_row_names_get (self, metric, part), fits,
                             data);
}

char *
plumb_row_names_fit_chars (const PlumbRowNames *self,
                           guint metric,
                           PlumbNamePart part,
                           guint max_chars)
{
  return plumb_row_names_fit (self, metric, part, plumb_fits_chars, GUINT_TO_POINTER (max_chars));
}
