/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A broken script fails on whichever nodes are free, while its user's good jobs run at other times
 * and on other nodes. Comparing the two would blame the nodes.
 *
 * A spell is a user's failures in a row, with no start of that user succeeding between them. It
 * says nothing about nodes if it covers more working ones than chance explains. A node was working
 * if the next start of another user on it succeeded. A spell whose jobs ran side by side, as the
 * tasks of an array do, is one event on each node: a black hole takes one job after another. */

#include "config.h"

#include <math.h>

#include "base/plumb-appender.h"
#include "base/plumb-memory.h"
#include "jobs/causes/plumb-causes-private.h"
#include "stats/plumb-radix-order.h"

#define MIN_WORKING_NODES 3

/* Starts that are this close come from one pass of the scheduler. */
#define TOGETHER_USEC (30 * G_TIME_SPAN_SECOND)

typedef struct
{
  gint64 time;
  guint32 start;
  guint32 spell : 31; /* From 1, or 0 for a success. */
  guint32 repeats_node : 1;
} Moment;

typedef struct
{
  gint64 first_start;
  gint64 last_start;
  gint64 first_end;
  guint32 n_working_nodes;
  gboolean is_beside_success; /* The user's starts elsewhere then show that the script works. */
} Spell;

/* What is known of a user or a node, at one point of the way back through time. */
typedef struct
{
  gint64 success_time;
  guint32 spell;
  guint32 n_spells;
  guint32 n_successes;

  guint32 next_user;
  guint8 does_next_succeed;
  guint8 does_next_other_succeed; /* The next start that is not of that user. */
} Trail;

typedef struct
{
  const PlumbStarts *starts;
  Trail *trails;         /* By party. */
  GArray *spells;        /* Spell, after one that is not used. */
  PlumbInterner *visits; /* A spell, a node, and whether that was working. */
} Tracer;

static GArray *
order_starts (const PlumbStarts *starts)
{
  GArray *moments = g_array_sized_new (FALSE, FALSE, sizeof (Moment), starts->n_starts);
  g_autofree gint64 *times = plumb_alloc_large (starts->n_starts, sizeof (gint64));
  g_autofree guint32 *order = NULL;
  PlumbAppender new_moments = { moments };

  for (guint32 i = 0; i < starts->n_starts; i++)
    {
      const PlumbAttempt *attempt = plumb_starts_get_attempt (starts, i);

      times[i] =
          attempt->start_time != PLUMB_STEP_NO_TIME ? attempt->start_time : attempt->end_time;
    }

  order = plumb_radix_order (times, starts->n_starts);
  for (guint32 i = 0; i < starts->n_starts; i++)
    {
      Moment moment = { times[order[i]], order[i] };
      const PlumbStart *start = &starts->starts[moment.start];

      if (moment.time != PLUMB_STEP_NO_TIME && start->user != PLUMB_NO_PARTY
          && start->node != PLUMB_NO_PARTY)
        plumb_append (&new_moments, moment);
    }

  return moments;
}

static Spell *
get_spell (const Tracer *self, guint32 spell)
{
  return &g_array_index (self->spells, Spell, spell);
}

/* Returns whether the node was working after @start. */
static gboolean
step_back_on_node (Trail *node, const PlumbStart *start)
{
  if (node->next_user != start->user)
    node->does_next_other_succeed = node->does_next_succeed;
  node->next_user = start->user;
  node->does_next_succeed = !start->has_failed;

  return node->does_next_other_succeed;
}

static gboolean
is_new_visit (Tracer *self, guint32 spell, guint32 node, gboolean is_working)
{
  const guint32 visit[] = { spell, node, is_working };
  guint32 n_visits = plumb_interner_get_length (self->visits);

  return plumb_interner_add (self->visits, visit, sizeof visit) == n_visits;
}

static void
add_success (Tracer *self, Trail *user, gint64 time)
{
  if (user->spell != 0 && get_spell (self, user->spell)->first_start - time <= TOGETHER_USEC)
    get_spell (self, user->spell)->is_beside_success = TRUE;

  user->spell = 0;
  user->success_time = time;
  user->n_successes++;
}

static void
add_failure (Tracer *self, Trail *user, Moment *moment, gboolean is_working)
{
  Spell *spell;

  if (user->spell == 0)
    {
      Spell new = { .last_start = moment->time,
                    .first_end = G_MAXINT64,
                    .is_beside_success = user->n_successes > 0
                                         && user->success_time - moment->time <= TOGETHER_USEC };

      user->spell = self->spells->len;
      user->n_spells++;
      g_array_append_val (self->spells, new);
    }

  moment->spell = user->spell;
  moment->repeats_node =
      !is_new_visit (self, user->spell, self->starts->starts[moment->start].node, is_working);

  spell = get_spell (self, user->spell);
  spell->first_start = moment->time;
  spell->first_end =
      MIN (spell->first_end, plumb_starts_get_attempt (self->starts, moment->start)->end_time);
  spell->n_working_nodes += is_working && !moment->repeats_node;
}

/* One of the nodes may be a black hole that has since been mended. */
static gboolean
is_beyond_chance (const Spell *spell, const Trail *user)
{
  double usual_rate = fmin (1, user->n_spells / (user->n_successes + 1.0));

  return spell->n_working_nodes >= MIN_WORKING_NODES
         && pow (usual_rate, spell->n_working_nodes - 1) <= PLUMB_CAUSE_SIGNIFICANCE;
}

static gboolean
is_one_event (const Spell *spell)
{
  return !spell->is_beside_success && spell->last_start <= spell->first_end
         && spell->last_start - spell->first_start <= TOGETHER_USEC;
}

/* Whether the job's next start shows that it can run. */
static gboolean
succeeds_next (const PlumbStarts *starts, guint32 start)
{
  return start + 1 < starts->n_starts && !starts->starts[start + 1].has_failed
         && plumb_starts_get_attempt (starts, start + 1)->job
                == plumb_starts_get_attempt (starts, start)->job;
}

gboolean
plumb_mark_failure_spells (const PlumbStarts *starts, guint8 *is_marked)
{
  g_autoptr (GArray) moments = order_starts (starts);
  g_autoptr (GArray) spells = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Spell)), 1);
  g_autoptr (PlumbInterner) visits = plumb_interner_new ();
  g_autofree Trail *trails = g_new0 (Trail, starts->n_parties);
  Tracer tracer = { starts, trails, spells, visits };
  gboolean has_any = FALSE;

  for (guint i = moments->len; i-- > 0;)
    {
      Moment *moment = &g_array_index (moments, Moment, i);
      const PlumbStart *start = &starts->starts[moment->start];
      gboolean is_working = step_back_on_node (&trails[start->node], start);

      if (start->has_failed)
        add_failure (&tracer, &trails[start->user], moment, is_working);
      else
        add_success (&tracer, &trails[start->user], moment->time);
    }

  for (guint i = 0; i < moments->len; i++)
    {
      const Moment *moment = &g_array_index (moments, Moment, i);
      const Spell *spell = get_spell (&tracer, moment->spell);

      if (moment->spell != 0
          && (is_beyond_chance (spell, &trails[starts->starts[moment->start].user])
              || (moment->repeats_node && is_one_event (spell)
                  && !succeeds_next (starts, moment->start))))
        is_marked[moment->start] = has_any = TRUE;
    }

  return has_any;
}
