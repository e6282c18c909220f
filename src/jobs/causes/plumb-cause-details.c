/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/causes/plumb-causes-private.h"
#include "jobs/logs/plumb-seconds.h"

#define MAX_MODES 3

/* Twins have at least this share of the starts of each in common. */
#define TWIN_SHARE 0.9

/* What another party has in common with the one that is described. */
typedef struct
{
  guint32 starts;
  gboolean has_failure;
} Overlap;

typedef struct
{
  guint32 outcome;
  guint32 reason;
  PlumbJobExit exit;
} ModeKey;

typedef struct
{
  const PlumbStarts *starts;
  const guint8 *is_explained;
  Overlap *overlaps; /* By party, and empty between causes. */
} Describer;

static gboolean
is_own (const Describer *self, guint32 start)
{
  return self->is_explained == NULL || !self->is_explained[start];
}

static void
relate_to_others (const Describer *self, guint32 party, PlumbCause *cause)
{
  const PlumbStarts *starts = self->starts;
  Overlap *overlaps = self->overlaps;
  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32 length, n_members;
  const guint32 *own = plumb_lists_get (&starts->starts_of_party, party, &length);

  for (guint32 i = 0; i < length; i++)
    {
      const guint32 *members = plumb_lists_get (&starts->parties_of_start, own[i], &n_members);

      for (guint32 j = 0; j < n_members; j++)
        {
          if (overlaps[members[j]].starts++ == 0)
            g_array_append_val (others, members[j]);
          overlaps[members[j]].has_failure |=
              starts->starts[own[i]].has_failed && is_own (self, own[i]);
        }
    }

  for (guint i = 0; i < others->len; i++)
    {
      guint32 other = g_array_index (others, guint32, i), other_length;
      PlumbField field = starts->parties[other].field;

      plumb_lists_get (&starts->starts_of_party, other, &other_length);
      if (other != party && overlaps[other].starts >= TWIN_SHARE * MAX (length, other_length)
          && other_length < starts->n_starts)
        g_array_append_val (cause->twins, starts->parties[other]);
      cause->n_users += field == PLUMB_FIELD_USER && overlaps[other].has_failure;
      cause->n_nodes += field == PLUMB_FIELD_NODE && overlaps[other].has_failure;
      overlaps[other] = (Overlap){ 0 };
    }
}

static void
count_mode (const PlumbStarts *starts,
            const PlumbAttempt *attempt,
            PlumbInterner *seen,
            GArray *modes)
{
  ModeKey key = { attempt->outcome, attempt->reason, attempt->exit };
  guint32 index = plumb_interner_add (seen, &key, sizeof key);

  if (index == modes->len)
    {
      PlumbFailureMode mode = { plumb_jobs_get_value (starts->jobs, key.outcome), key.exit,
                                plumb_jobs_get_value (starts->jobs, key.reason) };

      g_array_append_val (modes, mode);
    }
  g_array_index (modes, PlumbFailureMode, index).count++;
}

static int
compare_modes (gconstpointer a, gconstpointer b)
{
  const PlumbFailureMode *left = a, *right = b;

  return (left->count < right->count) - (left->count > right->count);
}

static void
keep_commonest (GArray *modes, GStringChunk *texts)
{
  g_array_sort (modes, compare_modes);
  g_array_set_size (modes, MIN (modes->len, MAX_MODES));
  for (guint i = 0; i < modes->len; i++)
    {
      PlumbFailureMode *mode = &g_array_index (modes, PlumbFailureMode, i);

      mode->outcome = g_string_chunk_insert_const (texts, mode->outcome);
      mode->reason = g_string_chunk_insert_const (texts, mode->reason);
    }
}

static void
describe_failures (const Describer *self, guint32 party, PlumbCause *cause)
{
  const PlumbStarts *starts = self->starts;
  g_autoptr (PlumbInterner) seen = plumb_interner_new ();
  g_autoptr (GArray) run_seconds = g_array_new (FALSE, FALSE, sizeof (double));
  const guint32 *own = plumb_lists_get (&starts->starts_of_party, party, &cause->all_starts);

  for (guint32 i = 0; i < cause->all_starts; i++)
    {
      const PlumbAttempt *attempt = plumb_starts_get_attempt (starts, own[i]);
      gboolean has_failed = starts->starts[own[i]].has_failed;

      cause->all_failures += has_failed;
      cause->starts += is_own (self, own[i]);
      if (has_failed && is_own (self, own[i]))
        {
          cause->failures++;
          count_mode (starts, attempt, seen, cause->modes);
          plumb_seconds_add (run_seconds, attempt->start_time, attempt->end_time);
        }
    }

  keep_commonest (cause->modes, starts->texts);
  cause->median_run_seconds = plumb_seconds_get_median (run_seconds);
}

/* The starts on known nodes, by the value of their site. */
static PlumbStartTally *
tally_sites (const PlumbStarts *starts)
{
  PlumbStartTally *sites =
      g_new0 (PlumbStartTally, plumb_interner_get_length (starts->jobs->values));

  for (guint32 i = 0; i < starts->n_starts; i++)
    if (starts->starts[i].node != PLUMB_NO_PARTY)
      plumb_start_tally_add (&sites[plumb_starts_get_attempt (starts, i)->site],
                             &starts->starts[i]);

  return sites;
}

static double
get_other_rate (const PlumbStarts *starts,
                guint32 node,
                const PlumbStartTally *sites,
                const PlumbCause *cause)
{
  guint32 length;
  const guint32 *own = plumb_lists_get (&starts->starts_of_party, node, &length);
  PlumbStartTally site = sites[plumb_starts_get_attempt (starts, own[0])->site];

  return (double) (site.failures - cause->failures) / (site.starts - cause->starts);
}

void
plumb_describe_culprits (const PlumbStarts *starts,
                         const GArray *culprits,
                         const guint8 *is_explained,
                         GArray *causes)
{
  g_autofree Overlap *overlaps = g_new0 (Overlap, starts->n_parties);
  g_autofree PlumbStartTally *sites = culprits->len > 0 ? tally_sites (starts) : NULL;
  Describer describer = { starts, is_explained, overlaps };

  for (guint i = 0; i < culprits->len; i++)
    {
      const PlumbCulprit *culprit = &g_array_index (culprits, PlumbCulprit, i);
      PlumbCause cause = {
        .party = starts->parties[culprit->party],
        .twins = g_array_new (FALSE, FALSE, sizeof (PlumbParty)),
        .expected_rate = culprit->expected_rate,
        .p_value = culprit->p_value,
        .modes = g_array_new (FALSE, FALSE, sizeof (PlumbFailureMode)),
      };

      describe_failures (&describer, culprit->party, &cause);
      relate_to_others (&describer, culprit->party, &cause);
      if (cause.party.field == PLUMB_FIELD_NODE)
        cause.other_rate = get_other_rate (starts, culprit->party, sites, &cause);
      g_array_append_val (causes, cause);
    }
}
