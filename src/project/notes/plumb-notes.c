/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/notes/plumb-notes.h"

#include "base/plumb-isolate.h"
#include "metrics/relations/plumb-formula.h"

static void
clear_annotation (gpointer data)
{
  g_free (((PlumbAnnotation *) data)->text);
}

static void
clear_notes (gpointer data)
{
  PlumbNotes *self = data;

  g_array_unref (self->annotations);
  g_hash_table_unref (self->titles);
}

static void
save_notes (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  const PlumbNotes *self = value;
  g_autoptr (GList) metrics =
      g_list_sort (g_hash_table_get_keys (self->titles), (GCompareFunc) strcmp);

  plumb_json_begin_array (json, "annotations");
  for (guint i = 0; i < self->annotations->len; i++)
    {
      const PlumbAnnotation *annotation = &g_array_index (self->annotations, PlumbAnnotation, i);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "text", annotation->text);
      plumb_json_add_double (json, "from", annotation->from_seconds);
      plumb_json_add_double (json, "to", annotation->to_seconds);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "titles");
  for (const GList *link = metrics; link != NULL; link = link->next)
    {
      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "metric", link->data);
      plumb_json_add_string (json, "title", plumb_notes_get_title (self, link->data));
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

static gpointer
load_notes (JsonObject *object,
            const PlumbArchive *archive,
            const PlumbState *inputs,
            GError **error)
{
  g_autoptr (PlumbNotes) self = plumb_notes_new (NULL);
  GError *damage = NULL;
  JsonArray *annotations = plumb_json_get_array (object, "annotations", &damage);
  JsonArray *titles = plumb_json_get_array (object, "titles", &damage);

  for (guint i = 0; i < plumb_json_get_length (annotations); i++)
    {
      JsonObject *item = plumb_json_object_at (annotations, i, &damage);

      plumb_notes_annotate (self, plumb_json_get_string (item, "text", &damage),
                            plumb_json_get_double (item, "from", &damage),
                            plumb_json_get_double (item, "to", &damage));
    }

  for (guint i = 0; i < plumb_json_get_length (titles); i++)
    {
      JsonObject *item = plumb_json_object_at (titles, i, &damage);

      plumb_notes_set_title (self, plumb_json_get_string (item, "metric", &damage),
                             plumb_json_get_string (item, "title", &damage));
    }

  return plumb_json_check (damage, error) ? g_steal_pointer (&self) : NULL;
}

const PlumbPart plumb_part_notes = {
  .name = "notes",
  .unref = (GDestroyNotify) plumb_notes_unref,
  .save = save_notes,
  .load = load_notes,
};

PlumbNotes *
plumb_notes_new (const PlumbNotes *original)
{
  PlumbNotes *self = g_atomic_rc_box_new (PlumbNotes);
  GHashTableIter iter;
  gpointer metric, title;

  self->annotations = g_array_new (FALSE, FALSE, sizeof (PlumbAnnotation));
  g_array_set_clear_func (self->annotations, clear_annotation);
  self->titles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if (original == NULL)
    return self;

  for (guint i = 0; i < original->annotations->len; i++)
    {
      const PlumbAnnotation *annotation =
          &g_array_index (original->annotations, PlumbAnnotation, i);

      plumb_notes_annotate (self, annotation->text, annotation->from_seconds,
                            annotation->to_seconds);
    }

  g_hash_table_iter_init (&iter, original->titles);
  while (g_hash_table_iter_next (&iter, &metric, &title))
    plumb_notes_set_title (self, metric, title);

  return self;
}

void
plumb_notes_unref (PlumbNotes *self)
{
  g_atomic_rc_box_release_full (self, clear_notes);
}

void
plumb_notes_annotate (PlumbNotes *self, const char *text, double from_seconds, double to_seconds)
{
  PlumbAnnotation annotation = { g_strdup (text), from_seconds, to_seconds };

  g_array_append_val (self->annotations, annotation);
}

void
plumb_notes_set_title (PlumbNotes *self, const char *metric, const char *title)
{
  if (*title == '\0')
    g_hash_table_remove (self->titles, metric);
  else
    g_hash_table_insert (self->titles, g_strdup (metric), g_strdup (title));
}

const char *
plumb_notes_get_title (const PlumbNotes *self, const char *metric)
{
  return self != NULL ? g_hash_table_lookup (self->titles, metric) : NULL;
}

const char *
plumb_notes_get_name (const PlumbNotes *self, const char *metric)
{
  const char *title = plumb_notes_get_title (self, metric);

  return title != NULL ? title : metric;
}

static void
append_name (GString *text, const char *metric, gconstpointer self)
{
  plumb_append_isolated (text, plumb_notes_get_name (self, metric));
}

char *
plumb_notes_format_relation (const PlumbNotes *self,
                             const PlumbRelation *relation,
                             const PlumbTable *table)
{
  return plumb_relation_format (relation, table, append_name, self);
}
