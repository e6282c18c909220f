/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-appender.h"
#include "base/plumb-memory.h"
#include "io/plumb-host-list.h"
#include "jobs/causes/plumb-causes-private.h"
#include "jobs/logs/plumb-seconds.h"

/* What a value stood for when it was last met, which saves hashing its text again. */
typedef struct
{
  guint32 site;
  guint32 party_plus_one;
} Memo;

typedef struct
{
  PlumbStarts *result;
  PlumbInterner *names; /* The field and the site's value as guint32, then the text. */
  GString *key;
  GArray *parties;
  GArray *members; /* guint32: the parties of one start after another. */
  PlumbAppender new_members;
  Memo *memos[PLUMB_N_FIELDS];

  /* The start whose list of nodes is being read. */
  guint32 site;
  guint first_member;
} Builder;

static guint32
find_party (Builder *self, PlumbField field, guint32 site, const char *text)
{
  const guint32 head[] = { field, site };
  guint32 party;

  g_string_append_len (g_string_truncate (self->key, 0), (const char *) head, sizeof head);
  g_string_append (self->key, text);
  party = plumb_interner_add (self->names, self->key->str, self->key->len);

  if (party == self->parties->len)
    {
      GStringChunk *texts = self->result->texts;
      PlumbParty new = { field, g_string_chunk_insert (texts, text),
                         g_string_chunk_insert_const (
                             texts, plumb_jobs_get_value (self->result->jobs, site)) };

      g_array_append_val (self->parties, new);
    }

  return party;
}

static guint32
add_member (Builder *self, PlumbField field, guint32 site, guint32 value)
{
  const PlumbJobs *jobs = self->result->jobs;
  guint32 party;
  Memo *memo;

  if (value == 0)
    return PLUMB_NO_PARTY;

  if (self->memos[field] == NULL)
    self->memos[field] = g_new0 (Memo, plumb_interner_get_length (jobs->values));
  memo = &self->memos[field][value];
  if (memo->party_plus_one == 0 || memo->site != site)
    *memo = (Memo){ site, find_party (self, field, site, plumb_jobs_get_value (jobs, value)) + 1 };

  party = memo->party_plus_one - 1;
  plumb_append (&self->new_members, party);
  return party;
}

static void
add_host (const char *host, gpointer user_data)
{
  Builder *self = user_data;
  guint32 node;

  if (self->members->len - self->first_member > PLUMB_MAX_BLAMED_NODES)
    return;

  node = find_party (self, PLUMB_FIELD_NODE, self->site, host);
  for (guint i = self->first_member; i < self->members->len; i++)
    if (g_array_index (self->members, guint32, i) == node)
      return;
  plumb_append (&self->new_members, node);
}

static void
add_nodes (Builder *self, const PlumbAttempt *attempt, PlumbStart *start)
{
  guint first = self->first_member = self->members->len;

  self->site = attempt->site;
  if (attempt->node_list == 0)
    add_member (self, PLUMB_FIELD_NODE, attempt->site, attempt->node);
  else if (attempt->resources.nodes <= PLUMB_MAX_BLAMED_NODES)
    plumb_host_list_foreach (plumb_jobs_get_value (self->result->jobs, attempt->node_list),
                             add_host, self);
  if (self->members->len - first > PLUMB_MAX_BLAMED_NODES)
    g_array_set_size (self->members, first);

  start->node = PLUMB_NO_PARTY;
  start->size_class = 0;
  if (self->members->len > first)
    {
      start->node = g_array_index (self->members, guint32, first);
      start->size_class = g_bit_storage (self->members->len - first);
    }
}

static void
add_start (Builder *self, guint32 index)
{
  PlumbStarts *result = self->result;
  const PlumbAttempt *attempt = plumb_jobs_get_attempt (result->jobs, index);
  PlumbStart *start = &result->starts[result->n_starts++];

  start->attempt = index;
  start->has_failed = attempt->ending == PLUMB_ENDING_FAILED;
  add_nodes (self, attempt, start);
  start->user = add_member (self, PLUMB_FIELD_USER, 0, attempt->user);
  add_member (self, PLUMB_FIELD_ACCOUNT, 0, attempt->account);
  add_member (self, PLUMB_FIELD_QUEUE, attempt->site, attempt->queue);
  add_member (self, PLUMB_FIELD_GATEWAY, attempt->site, attempt->gateway);
  result->parties_of_start.offsets[result->n_starts] = self->members->len;
}

/* For the value of each user, the median seconds for which the failed starts ran, or zero. */
static double *
measure_failures (const PlumbJobs *jobs, const guint8 *selected)
{
  g_autoptr (GHashTable) users =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  double *medians = g_new0 (double, plumb_interner_get_length (jobs->values));
  gpointer user, seconds;
  GHashTableIter iter;

  for (guint32 i = 0; i < jobs->attempts->len; i++)
    {
      const PlumbAttempt *attempt = plumb_jobs_get_attempt (jobs, i);

      if (attempt->ending != PLUMB_ENDING_FAILED || !selected[attempt->job])
        continue;

      user = GUINT_TO_POINTER (attempt->user);
      if ((seconds = g_hash_table_lookup (users, user)) == NULL)
        g_hash_table_insert (users, user, seconds = g_array_new (FALSE, FALSE, sizeof (double)));
      plumb_seconds_add (seconds, attempt->start_time, attempt->end_time);
    }

  g_hash_table_iter_init (&iter, users);
  while (g_hash_table_iter_next (&iter, &user, &seconds))
    medians[GPOINTER_TO_UINT (user)] = fmax (0, plumb_seconds_get_median (seconds));

  return medians;
}

/* A start that still runs, or was stopped, has not failed. That says something once it has outlived
 * its user's typical failure. Often it is all that shows that other nodes do run those jobs. */
static gboolean
is_evidence (const PlumbJobs *jobs, const PlumbAttempt *attempt, const double *failure_seconds)
{
  gint64 end_time = attempt->ending == PLUMB_ENDING_NONE ? jobs->last_time : attempt->end_time;

  if (attempt->ending == PLUMB_ENDING_OK || attempt->ending == PLUMB_ENDING_FAILED)
    return attempt->has_started;

  return attempt->ending != PLUMB_ENDING_UNTOLD && attempt->start_time != PLUMB_STEP_NO_TIME
         && end_time > attempt->start_time
         && (double) (end_time - attempt->start_time)
                > failure_seconds[attempt->user] * G_USEC_PER_SEC;
}

/* A counting sort. */
static void
list_starts_of_parties (PlumbStarts *self)
{
  const PlumbLists *forward = &self->parties_of_start;
  guint32 n_members = forward->offsets[self->n_starts];
  guint32 *offsets = g_new0 (guint32, self->n_parties + 2);
  guint32 *items = plumb_alloc_large (n_members, sizeof (guint32));

  for (guint32 i = 0; i < n_members; i++)
    offsets[forward->items[i] + 2]++;
  for (guint32 party = 0; party < self->n_parties; party++)
    offsets[party + 2] += offsets[party + 1];
  for (guint32 start = 0; start < self->n_starts; start++)
    for (guint32 i = forward->offsets[start]; i < forward->offsets[start + 1]; i++)
      items[offsets[forward->items[i] + 1]++] = start;

  self->starts_of_party = (PlumbLists){ offsets, items };
}

gboolean
plumb_starts_init (PlumbStarts *self,
                   const PlumbJobs *jobs,
                   const guint8 *selected,
                   GStringChunk *texts,
                   const PlumbMonitor *monitor,
                   GError **error)
{
  g_autoptr (PlumbInterner) names = plumb_interner_new ();
  g_autoptr (GString) key = g_string_new (NULL);
  g_autofree double *failure_seconds = measure_failures (jobs, selected);
  Builder builder = { self, names, key, g_array_new (FALSE, FALSE, sizeof (PlumbParty)),
                      g_array_new (FALSE, FALSE, sizeof (guint32)) };

  builder.new_members.array = builder.members;
  *self = (PlumbStarts){ jobs, plumb_alloc_large (jobs->attempts->len, sizeof (PlumbStart)),
                         .texts = texts,
                         .parties_of_start.offsets = g_new0 (guint32, jobs->attempts->len + 1) };

  for (guint32 i = 0; i < jobs->attempts->len && !plumb_monitor_poll (monitor, i); i++)
    {
      const PlumbAttempt *attempt = plumb_jobs_get_attempt (jobs, i);

      if (selected[attempt->job] && is_evidence (jobs, attempt, failure_seconds))
        add_start (&builder, i);
    }

  for (PlumbField field = 0; field < PLUMB_N_FIELDS; field++)
    g_free (builder.memos[field]);
  self->n_parties = builder.parties->len;
  self->parties = (PlumbParty *) g_array_free (builder.parties, FALSE);
  self->parties_of_start.items = (guint32 *) g_array_free (builder.members, FALSE);
  list_starts_of_parties (self);

  return plumb_monitor_check (monitor, error);
}

void
plumb_starts_clear (PlumbStarts *self)
{
  g_free (self->starts);
  g_free (self->parties);
  g_free (self->parties_of_start.offsets);
  g_free (self->parties_of_start.items);
  g_free (self->starts_of_party.offsets);
  g_free (self->starts_of_party.items);
}
