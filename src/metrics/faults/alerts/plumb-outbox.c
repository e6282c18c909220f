/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/alerts/plumb-outbox.h"

#include <math.h>

#include "io/plumb-format.h"

/* Beyond this many, the oldest that has ended is given up. It takes years of incidents. */
#define MAX_ENTRIES 10000

/* The end of the year 9999, the last that RFC 3339 can spell. */
#define MAX_SECONDS 253402300799.0

typedef enum
{
  STAGE_UNKNOWN,
  STAGE_FIRING,
  STAGE_RESOLVED,
} Stage;

typedef struct
{
  char *subject;
  guint rank;
  GStrv labels, annotations;
  double start_seconds, end_seconds; /* The end is NaN while it lasts. */
  Stage composed;                    /* What the request under way says of it. */
  gboolean is_heard;                 /* The server has accepted it as firing. */
  gint64 hold_until_usec;
} Entry;

struct _PlumbOutbox
{
  GMutex mutex;
  GCond woken;
  GPtrArray *entries; /* Entry, the oldest first. */
  gboolean has_changed, is_flushed, is_history, is_closed;
};

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  g_free (entry->subject);
  g_strfreev (entry->labels);
  g_strfreev (entry->annotations);
  g_free (entry);
}

static gboolean
has_ended (const Entry *entry)
{
  return !isnan (entry->end_seconds);
}

static gboolean
is_firing_about (const Entry *entry, const char *subject)
{
  return !has_ended (entry) && g_str_equal (entry->subject, subject);
}

/* To Alertmanager, an end in the future means that the alert still fires. */
static double
limit_to_present (double seconds)
{
  return fmax (fmin (seconds, (double) g_get_real_time () / G_USEC_PER_SEC), 1);
}

PlumbOutbox *
plumb_outbox_new (void)
{
  PlumbOutbox *self = g_new0 (PlumbOutbox, 1);

  g_mutex_init (&self->mutex);
  g_cond_init (&self->woken);
  self->entries = g_ptr_array_new_with_free_func (entry_free);

  return self;
}

void
plumb_outbox_free (PlumbOutbox *self)
{
  g_ptr_array_unref (self->entries);
  g_cond_clear (&self->woken);
  g_mutex_clear (&self->mutex);
  g_free (self);
}

static void
add_entry (PlumbOutbox *self, Entry entry)
{
  for (guint i = 0; i < self->entries->len && self->entries->len >= MAX_ENTRIES; i++)
    if (has_ended (self->entries->pdata[i]))
      g_ptr_array_remove_index (self->entries, i);

  g_ptr_array_add (self->entries, g_memdup2 (&entry, sizeof entry));
  self->has_changed = TRUE;
}

void
plumb_outbox_fire (PlumbOutbox *self, const PlumbAlert *alert)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  gboolean is_news = TRUE;

  for (guint i = 0; i < self->entries->len; i++)
    {
      Entry *entry = self->entries->pdata[i];

      if (!is_firing_about (entry, alert->subject))
        continue;

      is_news &= alert->rank > entry->rank;
      g_strfreev (entry->annotations);
      entry->annotations = g_strdupv ((GStrv) alert->annotations);
    }

  if (is_news)
    add_entry (self,
               (Entry){ g_strdup (alert->subject), alert->rank, g_strdupv ((GStrv) alert->labels),
                        g_strdupv ((GStrv) alert->annotations),
                        limit_to_present (alert->start_seconds), NAN });
}

void
plumb_outbox_resolve (PlumbOutbox *self, const char *subject, double end_seconds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  for (guint i = 0; i < self->entries->len; i++)
    {
      Entry *entry = self->entries->pdata[i];

      if (!is_firing_about (entry, subject))
        continue;

      entry->end_seconds = fmax (limit_to_present (end_seconds), entry->start_seconds);
      entry->is_heard |= self->is_history;
      self->has_changed = TRUE;
    }
}

GStrv
plumb_outbox_list_firing (PlumbOutbox *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autoptr (GStrvBuilder) subjects = g_strv_builder_new ();

  for (guint i = 0; i < self->entries->len; i++)
    if (!has_ended (self->entries->pdata[i]))
      g_strv_builder_add (subjects, ((const Entry *) self->entries->pdata[i])->subject);

  return g_strv_builder_end (subjects);
}

void
plumb_outbox_begin_history (PlumbOutbox *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->is_history = TRUE;
}

void
plumb_outbox_flush (PlumbOutbox *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->is_history = FALSE;
  self->is_flushed |= self->has_changed;
  self->has_changed = FALSE;
  if (self->is_flushed)
    g_cond_signal (&self->woken);
}

guint
plumb_outbox_count_undelivered (PlumbOutbox *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  guint count = 0;

  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = self->entries->pdata[i];

      count += !entry->is_heard || (has_ended (entry) && entry->hold_until_usec == 0);
    }

  return count;
}

void
plumb_outbox_save (PlumbOutbox *self, PlumbJsonWriter *json, const char *key)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  plumb_json_begin_array (json, key);
  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = self->entries->pdata[i];

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "subject", entry->subject);
      plumb_json_add_int (json, "rank", entry->rank);
      plumb_json_add_strings (json, "labels", (const char *const *) entry->labels,
                              g_strv_length (entry->labels));
      plumb_json_add_strings (json, "annotations", (const char *const *) entry->annotations,
                              g_strv_length (entry->annotations));
      plumb_json_add_double (json, "start", entry->start_seconds);
      plumb_json_add_double (json, "end", entry->end_seconds);
      plumb_json_add_boolean (json, "heard", entry->is_heard && entry->hold_until_usec == 0);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

static GStrv
load_pairs (JsonObject *object, const char *key, GError **error)
{
  GPtrArray *strings = g_ptr_array_new ();

  plumb_json_copy_strings (plumb_json_get_array (object, key, error), strings, error);
  plumb_json_expect (strings->len % 2 == 0, key, error);
  g_ptr_array_add (strings, NULL);

  return (GStrv) g_ptr_array_free (strings, FALSE);
}

gboolean
plumb_outbox_restore (PlumbOutbox *self, JsonArray *entries, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  GError *failure = NULL;

  for (guint i = 0; i < plumb_json_get_length (entries) && failure == NULL; i++)
    {
      JsonObject *object = plumb_json_object_at (entries, i, &failure);
      const Entry entry = {
        .subject = g_strdup (plumb_json_get_string (object, "subject", &failure)),
        .rank = plumb_json_get_int (object, "rank", 0, G_MAXUINT, &failure),
        .labels = load_pairs (object, "labels", &failure),
        .annotations = load_pairs (object, "annotations", &failure),
        .start_seconds = plumb_json_get_double (object, "start", &failure),
        .end_seconds = plumb_json_get_double (object, "end", &failure),
        .is_heard = plumb_json_get_boolean (object, "heard", &failure),
      };

      plumb_json_expect (entry.start_seconds > 0 && entry.start_seconds < MAX_SECONDS, "start",
                         &failure);
      plumb_json_expect (
          !has_ended (&entry)
              || (entry.end_seconds >= entry.start_seconds && entry.end_seconds < MAX_SECONDS),
          "end", &failure);
      add_entry (self, entry);
    }

  return plumb_json_check (failure, error);
}

gboolean
plumb_outbox_wait (PlumbOutbox *self, double seconds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  gint64 deadline_usec = g_get_monotonic_time () + (gint64) (seconds * G_USEC_PER_SEC);

  while (!self->is_flushed && !self->is_closed)
    if (!g_cond_wait_until (&self->woken, &self->mutex, deadline_usec))
      break;

  self->is_flushed = FALSE;

  return !self->is_closed;
}

void
plumb_outbox_close (PlumbOutbox *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->is_history = FALSE;
  self->is_closed = TRUE;
  g_cond_signal (&self->woken);
}

static void
write_pairs (PlumbJsonWriter *json, const char *key, GStrv pairs)
{
  plumb_json_begin_object (json, key);
  for (; *pairs != NULL; pairs += 2)
    plumb_json_add_string (json, pairs[0], pairs[1]);
  plumb_json_end_object (json);
}

static void
write_time (PlumbJsonWriter *json, const char *key, double seconds)
{
  g_autofree char *text = plumb_format_rfc3339 (seconds);

  plumb_json_add_string (json, key, text);
}

char *
plumb_outbox_compose (PlumbOutbox *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_array (json, NULL);
  for (guint i = 0; i < self->entries->len && !self->is_history; i++)
    {
      Entry *entry = self->entries->pdata[i];
      gboolean is_over =
          has_ended (entry) && entry->is_heard && g_get_monotonic_time () >= entry->hold_until_usec;

      entry->composed = is_over ? STAGE_RESOLVED : STAGE_FIRING;
      plumb_json_begin_object (json, NULL);
      write_pairs (json, "labels", entry->labels);
      write_pairs (json, "annotations", entry->annotations);
      write_time (json, "startsAt", entry->start_seconds);
      if (is_over)
        write_time (json, "endsAt", entry->end_seconds);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);

  return g_strdup (plumb_json_writer_get_text (json, NULL));
}

void
plumb_outbox_confirm (PlumbOutbox *self, double hold_seconds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  for (guint i = self->entries->len; i-- > 0;)
    {
      Entry *entry = self->entries->pdata[i];

      if (entry->composed == STAGE_RESOLVED)
        g_ptr_array_remove_index (self->entries, i);
      else if (entry->composed == STAGE_FIRING && !entry->is_heard)
        {
          entry->is_heard = TRUE;
          if (has_ended (entry))
            entry->hold_until_usec =
                g_get_monotonic_time () + (gint64) (hold_seconds * G_USEC_PER_SEC);
        }
    }
}
