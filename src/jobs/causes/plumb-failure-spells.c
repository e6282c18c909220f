/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A user who submits a broken script fails on whichever nodes are free, over and over, and his good
 * jobs run at other times and on other nodes. Comparing him with himself would blame the nodes.
 *
 * A spell is a user's failures in a row, with no start of his succeeding between them. It is his
 * doing if it covers more working nodes than chance explains. A node was working if the next start
 * of another user on it succeeded. */

#include "config.h"

#include <math.h>

#include "jobs/causes/plumb-causes-private.h"

#define MIN_WORKING_NODES 3

typedef struct
{
  gint64 time;
  guint32 start;
  guint32 spell; /* From 1, or 0 for a success. */
} Moment;

/* What is known of a user or a node, at one point of the way back through time. */
typedef struct
{
  guint32 spell;
  guint32 n_spells;
  guint32 n_successes;

  guint32 next_user;
  guint8 does_next_succeed;
  guint8 does_next_other_succeed; /* The next start that is not of that user. */
} Trail;

static int
compare_moments (gconstpointer a, gconstpointer b)
{
  const Moment *left = a, *right = b;

  return (left->time > right->time) - (left->time < right->time);
}

static GArray *
order_starts (const PlumbStarts *starts)
{
  GArray *moments = g_array_sized_new (FALSE, FALSE, sizeof (Moment), starts->n_starts);

  for (guint32 i = 0; i < starts->n_starts; i++)
    {
      const PlumbAttempt *attempt = plumb_starts_get_attempt (starts, i);
      Moment moment = { attempt->start_time != PLUMB_STEP_NO_TIME ? attempt->start_time
                                                                  : attempt->end_time,
                        i };

      if (starts->starts[i].user != PLUMB_NO_PARTY && starts->starts[i].node != PLUMB_NO_PARTY)
        g_array_append_val (moments, moment);
    }

  g_array_sort (moments, compare_moments);
  return moments;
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

/* Numbers the spells, and counts the working nodes of each. */
static void
trace_spells (const PlumbStarts *starts, GArray *moments, Trail *trails, guint32 *n_working_nodes)
{
  g_autoptr (PlumbInterner) visits = plumb_interner_new ();
  guint32 n_spells = 0;

  for (guint i = moments->len; i-- > 0;)
    {
      Moment *moment = &g_array_index (moments, Moment, i);
      const PlumbStart *start = &starts->starts[moment->start];
      gboolean is_working = step_back_on_node (&trails[start->node], start);
      Trail *user = &trails[start->user];

      if (!start->has_failed)
        {
          user->spell = 0;
          user->n_successes++;
          continue;
        }

      if (user->spell == 0)
        {
          user->spell = ++n_spells;
          user->n_spells++;
        }
      moment->spell = user->spell;

      if (is_working)
        {
          const guint32 visit[] = { moment->spell, start->node };
          guint32 n_visits = plumb_interner_get_length (visits);

          n_working_nodes[moment->spell] +=
              plumb_interner_add (visits, visit, sizeof visit) == n_visits;
        }
    }
}

/* One of the nodes may be a black hole that has since been mended. */
static gboolean
is_beyond_chance (guint32 n_working_nodes, const Trail *user)
{
  double usual_rate = fmin (1, user->n_spells / (user->n_successes + 1.0));

  return n_working_nodes >= MIN_WORKING_NODES
         && pow (usual_rate, n_working_nodes - 1) <= PLUMB_CAUSE_SIGNIFICANCE;
}

gboolean
plumb_mark_failure_spells (const PlumbStarts *starts, guint8 *is_marked)
{
  g_autoptr (GArray) moments = order_starts (starts);
  g_autofree Trail *trails = g_new0 (Trail, starts->n_parties);
  g_autofree guint32 *n_working_nodes = g_new0 (guint32, moments->len + 1);
  gboolean has_any = FALSE;

  trace_spells (starts, moments, trails, n_working_nodes);
  for (guint i = 0; i < moments->len; i++)
    {
      const Moment *moment = &g_array_index (moments, Moment, i);

      if (moment->spell != 0
          && is_beyond_chance (n_working_nodes[moment->spell],
                               &trails[starts->starts[moment->start].user]))
        is_marked[moment->start] = has_any = TRUE;
    }

  return has_any;
}
