/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Blames each kind of party given the others, in this order:
 *
 * 1. A node is compared with the same users' starts on the other nodes.
 * 2. An account, queue or gateway, here called a group, is compared with the other starts on the
 *    same nodes. Its failures must be spread over several users.
 * 3. A user is compared with the others on the same nodes, and in the same failing group if any.
 * 4. The groups are tested again without the users that were named.
 *
 * The starts on black holes take no part after the first step. */

#include "config.h"

#include "base/plumb-memory.h"
#include "jobs/causes/plumb-causes-private.h"

#define GROUP_FIELDS                                                                               \
  (PLUMB_FIELD_BIT (PLUMB_FIELD_ACCOUNT) | PLUMB_FIELD_BIT (PLUMB_FIELD_QUEUE)                     \
   | PLUMB_FIELD_BIT (PLUMB_FIELD_GATEWAY))

/* Two users of one group may well have a broken script each. On one node, that is far-fetched. */
#define MIN_USERS_OF_GROUP 3
#define MIN_USERS_OF_NODE 2

#define TEXT_BLOCK_BYTES 4096

typedef struct
{
  const PlumbStarts *starts;
  const PlumbMonitor *monitor;
  guint8 *is_on_black_hole; /* By start. */
} Inquiry;

/* Starts are in one coarse stratum if the first part is the same, and in one fine if both are. */
typedef struct
{
  guint32 coarse[3];
  guint32 fine[3];
} StratumKey;

/* @groups has, for each start, one more than its failing group or zero. It may be NULL. */
typedef StratumKey (*KeyFunc) (const PlumbStarts *starts, guint32 start, const guint32 *groups);

static StratumKey
key_by_user (const PlumbStarts *starts, guint32 start, const guint32 *groups)
{
  const PlumbAttempt *attempt = plumb_starts_get_attempt (starts, start);

  return (StratumKey){ { attempt->site, attempt->user, starts->starts[start].size_class },
                       { attempt->account, attempt->queue, attempt->gateway } };
}

static StratumKey
key_by_site (const PlumbStarts *starts, guint32 start, const guint32 *groups)
{
  return (StratumKey){ { plumb_starts_get_attempt (starts, start)->site,
                         starts->starts[start].size_class } };
}

/* Starts on unknown nodes stay apart: they are mostly requeues at the beginning of a log. */
static StratumKey
key_by_node (const PlumbStarts *starts, guint32 start, const guint32 *groups)
{
  guint32 node = starts->starts[start].node;

  return (StratumKey){ { plumb_starts_get_attempt (starts, start)->site,
                         groups != NULL ? groups[start] : 0, node == PLUMB_NO_PARTY },
                       { node } };
}

static void
strata_init (PlumbStrata *self, const PlumbStarts *starts, KeyFunc get_key, const guint32 *groups)
{
  g_autoptr (PlumbInterner) fine = plumb_interner_new ();
  g_autoptr (PlumbInterner) coarse = plumb_interner_new ();
  StratumKey previous = { 0 };

  *self = (PlumbStrata){ plumb_alloc_large (starts->n_starts, sizeof (guint32)),
                         g_array_new (FALSE, FALSE, sizeof (guint32)) };
  for (guint32 start = 0; start < starts->n_starts; start++)
    {
      StratumKey key = get_key (starts, start, groups);

      self->fine[start] = start > 0 && memcmp (&key, &previous, sizeof key) == 0
                              ? self->fine[start - 1]
                              : plumb_interner_add (fine, &key, sizeof key);
      previous = key;
      if (self->fine[start] == self->parents->len)
        g_array_append_vals (
            self->parents, &(guint32){ plumb_interner_add (coarse, key.coarse, sizeof key.coarse) },
            1);
    }
  self->n_coarse = plumb_interner_get_length (coarse);
}

static void
strata_clear (PlumbStrata *self)
{
  g_free (self->fine);
  g_array_unref (self->parents);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbStrata, strata_clear)

static const guint32 *
get_starts_of_culprit (const PlumbStarts *starts,
                       const GArray *culprits,
                       guint index,
                       guint32 *length)
{
  return plumb_lists_get (&starts->starts_of_party,
                          g_array_index (culprits, PlumbCulprit, index).party, length);
}

static void
mark_starts (const PlumbStarts *starts, const GArray *culprits, guint8 *is_marked)
{
  for (guint i = 0; i < culprits->len; i++)
    {
      guint32 length;
      const guint32 *own = get_starts_of_culprit (starts, culprits, i, &length);

      for (guint32 j = 0; j < length; j++)
        is_marked[own[j]] = TRUE;
    }
}

/* Whether at least @min_users fail at half the party's rate or more. Where the logs name no
 * users, there are none to blame instead. @tallies is by party, and is left empty again. */
static gboolean
is_widespread (const PlumbStarts *starts, guint32 party, guint min_users, PlumbStartTally *tallies)
{
  guint32 length, failures = 0, n_anonymous = 0, n_users = 0;
  const guint32 *own = plumb_lists_get (&starts->starts_of_party, party, &length);

  for (guint32 i = 0; i < length; i++)
    {
      const PlumbStart *start = &starts->starts[own[i]];

      failures += start->has_failed;
      if (start->user == PLUMB_NO_PARTY)
        n_anonymous += start->has_failed;
      else
        plumb_start_tally_add (&tallies[start->user], start);
    }

  for (guint32 i = 0; i < length; i++)
    if (starts->starts[own[i]].user != PLUMB_NO_PARTY)
      {
        PlumbStartTally *user = &tallies[starts->starts[own[i]].user];

        n_users +=
            user->failures > 0 && 2.0 * user->failures * length >= (double) failures * user->starts;
        *user = (PlumbStartTally){ 0 };
      }

  return n_users >= min_users || n_anonymous > failures / 2;
}

/* For each party, whether it is a node most of whose starts are of users who ran nowhere else. */
static guint8 *
find_sole_nodes (const PlumbStarts *starts)
{
  g_autofree guint32 *first_nodes = g_new0 (guint32, starts->n_parties); /* One more. */
  g_autofree guint8 *roams = g_new0 (guint8, starts->n_parties);
  g_autofree guint32 *n_confined = g_new0 (guint32, starts->n_parties);
  guint8 *is_sole = g_new0 (guint8, starts->n_parties);

  for (guint pass = 0; pass < 2; pass++)
    for (guint32 i = 0; i < starts->n_starts; i++)
      {
        const PlumbStart *start = &starts->starts[i];

        if (start->user == PLUMB_NO_PARTY || start->node == PLUMB_NO_PARTY)
          continue;
        if (first_nodes[start->user] == 0)
          first_nodes[start->user] = start->node + 1;
        roams[start->user] |= first_nodes[start->user] != start->node + 1 || start->size_class > 1;
        n_confined[start->node] += pass == 1 && !roams[start->user];
      }

  for (guint32 party = 0; party < starts->n_parties; party++)
    {
      guint32 length;

      plumb_lists_get (&starts->starts_of_party, party, &length);
      is_sole[party] = n_confined[party] > length / 2;
    }

  return is_sole;
}

/* Narrows @is_eligible to the parties whose failures are widespread. Returns whether any is left.
 */
static gboolean
keep_widespread (const PlumbStarts *starts, guint min_users, guint8 *is_eligible)
{
  g_autofree PlumbStartTally *tallies = g_new0 (PlumbStartTally, starts->n_parties);
  gboolean has_any = FALSE;

  for (guint32 party = 0; party < starts->n_parties; party++)
    {
      is_eligible[party] = is_eligible[party] && is_widespread (starts, party, min_users, tallies);
      has_any |= is_eligible[party];
    }

  return has_any;
}

/* A black hole can eat every job of its users, which leaves only the site to compare it with. */
static void
add_sole_black_holes (const Inquiry *self, GArray *culprits)
{
  g_autofree guint8 *is_eligible = find_sole_nodes (self->starts);
  g_autoptr (GArray) more = NULL;
  PlumbStrata strata;

  if (!keep_widespread (self->starts, MIN_USERS_OF_NODE, is_eligible))
    return;

  strata_init (&strata, self->starts, key_by_site, NULL);
  more = plumb_peer_test_run (&(PlumbPeerTest){ self->starts, &strata,
                                                PLUMB_FIELD_BIT (PLUMB_FIELD_NODE), is_eligible,
                                                self->is_on_black_hole, self->monitor });
  strata_clear (&strata);
  mark_starts (self->starts, more, self->is_on_black_hole);
  g_array_append_vals (culprits, more->data, more->len);
}

static GArray *
blame_nodes (const Inquiry *self)
{
  g_autofree guint8 *is_left_out = g_new0 (guint8, self->starts->n_starts);
  g_auto (PlumbStrata) strata = { 0 };
  PlumbPeerTest test = { self->starts, &strata,     PLUMB_FIELD_BIT (PLUMB_FIELD_NODE),
                         NULL,         is_left_out, self->monitor };
  GArray *culprits;

  strata_init (&strata, self->starts, key_by_user, NULL);
  culprits = plumb_peer_test_run (&test);
  if (culprits->len > 0 && plumb_mark_failure_spells (self->starts, is_left_out))
    {
      g_array_unref (culprits);
      culprits = plumb_peer_test_run (&test);
    }

  mark_starts (self->starts, culprits, self->is_on_black_hole);
  add_sole_black_holes (self, culprits);
  return culprits;
}

static GArray *
blame_users (const Inquiry *self, const PlumbStrata *by_node, const GArray *groups)
{
  PlumbPeerTest test = {
    self->starts,           by_node,      PLUMB_FIELD_BIT (PLUMB_FIELD_USER), NULL,
    self->is_on_black_hole, self->monitor
  };
  g_autofree guint32 *group_of_start = NULL;
  PlumbStrata by_group;
  GArray *culprits;

  if (groups->len == 0)
    return plumb_peer_test_run (&test);

  group_of_start = g_new0 (guint32, self->starts->n_starts);
  for (guint i = groups->len; i-- > 0;)
    {
      guint32 length;
      const guint32 *own = get_starts_of_culprit (self->starts, groups, i, &length);

      for (guint32 j = 0; j < length; j++)
        group_of_start[own[j]] = i + 1;
    }

  strata_init (&by_group, self->starts, key_by_node, group_of_start);
  test.strata = &by_group;
  culprits = plumb_peer_test_run (&test);
  strata_clear (&by_group);
  return culprits;
}

static gboolean
has_same_parties (const GArray *culprits, const GArray *others)
{
  for (guint i = 0; i < MIN (culprits->len, others->len); i++)
    if (g_array_index (culprits, PlumbCulprit, i).party
        != g_array_index (others, PlumbCulprit, i).party)
      return FALSE;

  return culprits->len == others->len;
}

static void
blame_users_and_groups (const Inquiry *self, GArray *causes)
{
  const PlumbStarts *starts = self->starts;
  g_autofree guint8 *is_eligible = g_new (guint8, starts->n_parties);
  g_autofree guint8 *is_left_out = g_memdup2 (self->is_on_black_hole, starts->n_starts);
  g_auto (PlumbStrata) by_node = { 0 };
  PlumbPeerTest group_test = { starts,      &by_node,    GROUP_FIELDS,
                               is_eligible, is_left_out, self->monitor };
  g_autoptr (GArray) groups = NULL;
  g_autoptr (GArray) users = NULL;

  for (guint32 party = 0; party < starts->n_parties; party++)
    is_eligible[party] = (GROUP_FIELDS & PLUMB_FIELD_BIT (starts->parties[party].field)) != 0;
  keep_widespread (starts, MIN_USERS_OF_GROUP, is_eligible);

  strata_init (&by_node, starts, key_by_node, NULL);
  groups = plumb_peer_test_run (&group_test);
  users = blame_users (self, &by_node, groups);

  /* A group that its worst users explain must no longer cover for its other users. */
  if (users->len > 0)
    {
      g_autoptr (GArray) first_groups = g_steal_pointer (&groups);

      mark_starts (starts, users, is_left_out);
      groups = plumb_peer_test_run (&group_test);
      if (!has_same_parties (groups, first_groups))
        {
          g_array_unref (users);
          users = blame_users (self, &by_node, groups);
        }
    }

  plumb_describe_culprits (starts, users, self->is_on_black_hole, causes);
  plumb_describe_culprits (starts, groups, is_left_out, causes);
}

/* The only node of a site has none to be compared with. */
static guint32
count_tested_nodes (const PlumbStarts *starts)
{
  g_autoptr (GHashTable) sites = g_hash_table_new (NULL, NULL); /* From its name to a count. */
  guint32 count = 0;

  for (guint32 i = 0; i < starts->n_parties; i++)
    if (starts->parties[i].field == PLUMB_FIELD_NODE)
      {
        gpointer site = (gpointer) starts->parties[i].site;
        guint n_nodes = GPOINTER_TO_UINT (g_hash_table_lookup (sites, site)) + 1;

        g_hash_table_insert (sites, site, GUINT_TO_POINTER (n_nodes));
        count += n_nodes == 2 ? 2 : n_nodes > 2;
      }

  return count;
}

static int
compare_causes (gconstpointer a, gconstpointer b)
{
  const PlumbCause *left = a, *right = b;
  double left_excess = left->failures - left->expected_rate * left->starts;
  double right_excess = right->failures - right->expected_rate * right->starts;

  if (left_excess != right_excess)
    return left_excess > right_excess ? -1 : 1;
  return strcmp (left->party.value, right->party.value);
}

static void
clear_cause (gpointer data)
{
  PlumbCause *self = data;

  g_array_unref (self->twins);
  g_array_unref (self->modes);
}

static void
add_causes (PlumbCauses *self, const PlumbStarts *starts, const PlumbMonitor *monitor)
{
  g_autofree guint8 *is_on_black_hole = g_new0 (guint8, starts->n_starts);
  Inquiry inquiry = { starts, monitor, is_on_black_hole };
  g_autoptr (GArray) nodes = blame_nodes (&inquiry);

  plumb_describe_culprits (starts, nodes, NULL, self->causes);
  if (!plumb_monitor_is_cancelled (monitor))
    blame_users_and_groups (&inquiry, self->causes);
  g_array_sort (self->causes, compare_causes);
}

PlumbCauses *
plumb_causes_find (const PlumbJobs *jobs,
                   const PlumbPathOptions *options,
                   const PlumbMonitor *monitor,
                   GError **error)
{
  g_autofree guint8 *selected = plumb_jobs_select (jobs, options, error);
  g_autoptr (PlumbCauses) self = g_atomic_rc_box_new0 (PlumbCauses);
  g_auto (PlumbStarts) starts = { 0 };

  self->causes = g_array_new (FALSE, FALSE, sizeof (PlumbCause));
  self->texts = g_string_chunk_new (TEXT_BLOCK_BYTES);
  g_array_set_clear_func (self->causes, clear_cause);
  if (selected == NULL || !plumb_starts_init (&starts, jobs, selected, self->texts, monitor, error))
    return NULL;

  self->n_tested_nodes = count_tested_nodes (&starts);
  self->n_starts = starts.n_starts;
  for (guint32 i = 0; i < starts.n_starts; i++)
    self->n_failures += starts.starts[i].has_failed;
  if (self->n_failures > 0)
    add_causes (self, &starts, monitor);

  return plumb_monitor_check (monitor, error) ? g_steal_pointer (&self) : NULL;
}

PlumbCauses *
plumb_causes_ref (const PlumbCauses *self)
{
  return g_atomic_rc_box_acquire ((PlumbCauses *) self);
}

static void
clear_causes (gpointer data)
{
  PlumbCauses *self = data;

  g_array_unref (self->causes);
  g_string_chunk_free (self->texts);
}

void
plumb_causes_unref (PlumbCauses *self)
{
  g_atomic_rc_box_release_full (self, clear_causes);
}
