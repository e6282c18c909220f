/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A black hole is a node whose starts end in a failure or a requeue significantly more often than
 * those of the other nodes at its site.
 *
 * Each node gets Fisher's exact test, one-sided, and the values are corrected by the method of
 * S. Holm, "A simple sequentially rejective multiple test procedure", Scand. J. Statist. 6 (1979).
 * A start that is still running, or that its user cancelled, says nothing about the node. A site
 * with one node has nothing to compare. The time is linear in the steps, plus a sort of the nodes.
 */

#include "config.h"

#include "jobs/logs/plumb-black-holes.h"

#include <float.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

typedef struct
{
  guint32 site;
  guint32 node; /* Zero for the site as a whole. */
} Place;

typedef struct
{
  guint32 starts;
  guint32 failures;
} Tally;

typedef struct
{
  const PlumbJobs *jobs;
  PlumbInterner *places;
  GArray *tallies; /* By place. */
  guint8 *roles;   /* By value, plus one. */
} Counter;

static Tally *
get_tally (Counter *self, Place place)
{
  guint32 index = plumb_interner_add (self->places, &place, sizeof place);

  if (index == self->tallies->len)
    g_array_set_size (self->tallies, index + 1);
  return &g_array_index (self->tallies, Tally, index);
}

static PlumbRole
get_role (Counter *self, guint32 value)
{
  if (self->roles[value] == 0)
    self->roles[value] = plumb_symbol_get_role (plumb_jobs_get_value (self->jobs, value)) + 1;
  return self->roles[value] - 1;
}

static void
count_start (Counter *self, Place place, gboolean has_failed)
{
  Tally *tally = get_tally (self, place);

  tally->starts++;
  tally->failures += has_failed;
}

static void
count_job (Counter *self, const PlumbJob *job)
{
  Place place = { job->site, 0 };

  for (guint32 i = 0; i < job->n_steps; i++)
    {
      PlumbStep step = plumb_jobs_get_step (self->jobs, job, i);
      PlumbRole role = PLUMB_ROLE_STEP;

      if (step.field == PLUMB_FIELD_SITE)
        place = (Place){ step.value, 0 };
      else if (step.field == PLUMB_FIELD_NODE)
        place.node = step.value;
      else if (step.field == PLUMB_FIELD_OUTCOME || step.field == PLUMB_FIELD_ACTIVITY)
        role = get_role (self, step.value);

      if (role == PLUMB_ROLE_STEP || place.node == 0)
        continue;

      if (role != PLUMB_ROLE_CANCELLATION)
        {
          count_start (self, place, role != PLUMB_ROLE_SUCCESS);
          count_start (self, (Place){ place.site, 0 }, role != PLUMB_ROLE_SUCCESS);
        }
      place.node = 0;
    }
}

/* The logarithm of the hypergeometric tail, summed from its largest term. */
static double
test_node (Tally node, Tally site)
{
  guint32 successes = site.starts - site.failures;
  double term = 1, sum = 1;

  if ((double) node.failures * site.starts <= (double) site.failures * node.starts)
    return 0;

  for (guint32 k = node.failures; k < MIN (node.starts, site.failures) && term > DBL_EPSILON * sum;
       k++)
    {
      term *= (double) (site.failures - k) * (node.starts - k)
              / ((k + 1.0) * (successes - (node.starts - k) + 1.0));
      sum += term;
    }

  return gsl_sf_lnchoose (site.failures, node.failures)
         + gsl_sf_lnchoose (successes, node.starts - node.failures)
         - gsl_sf_lnchoose (site.starts, node.starts) + log (sum);
}

static int
compare_nodes (gconstpointer a, gconstpointer b)
{
  const PlumbBlackHole *left = a, *right = b;

  if (left->log_p != right->log_p)
    return left->log_p < right->log_p ? -1 : 1;
  return strcmp (left->node, right->node);
}

static void
clear_node (gpointer data)
{
  PlumbBlackHole *self = data;

  g_free (self->node);
  g_free (self->site);
}

static void
test_nodes (Counter *self, GArray *nodes)
{
  for (guint32 i = 0; i < self->tallies->len; i++)
    {
      Place place = *(const Place *) plumb_interner_get (self->places, i);
      Tally node = g_array_index (self->tallies, Tally, i);
      Tally site = *get_tally (self, (Place){ place.site, 0 });
      PlumbBlackHole tested = { .starts = node.starts, .failures = node.failures };

      if (node.starts == site.starts)
        continue;

      tested.node = g_strdup (plumb_jobs_get_value (self->jobs, place.node));
      tested.site = g_strdup (plumb_jobs_get_value (self->jobs, place.site));
      tested.site_rate = (double) (site.failures - node.failures) / (site.starts - node.starts);
      tested.log_p = test_node (node, site);
      g_array_append_val (nodes, tested);
    }
}

static void
keep_significant (GArray *nodes)
{
  double p_value = 0;

  g_array_sort (nodes, compare_nodes);
  for (guint i = 0; i < nodes->len; i++)
    {
      PlumbBlackHole *node = &g_array_index (nodes, PlumbBlackHole, i);

      node->p_value = p_value = fmax (p_value, (nodes->len - i) * exp (node->log_p));
      if (p_value > PLUMB_BLACK_HOLE_SIGNIFICANCE)
        g_array_set_size (nodes, i);
    }
}

PlumbBlackHoles *
plumb_black_holes_find (const PlumbJobs *jobs,
                        const PlumbPathOptions *options,
                        const PlumbMonitor *monitor,
                        GError **error)
{
  g_autofree guint8 *selected = plumb_jobs_select (jobs, options, error);
  g_autofree guint8 *roles = g_new0 (guint8, plumb_interner_get_length (jobs->values));
  g_autoptr (PlumbInterner) places = plumb_interner_new ();
  g_autoptr (GArray) tallies = g_array_new (FALSE, TRUE, sizeof (Tally));
  Counter counter = { jobs, places, tallies, roles };
  PlumbBlackHoles *self;

  if (selected == NULL)
    return NULL;

  for (guint32 i = 0; (jobs->fields & PLUMB_FIELD_BIT (PLUMB_FIELD_NODE)) && i < jobs->jobs->len;
       i++)
    if (!plumb_monitor_check (monitor, error))
      return NULL;
    else if (selected[i])
      count_job (&counter, plumb_jobs_get (jobs, i));

  self = g_atomic_rc_box_new (PlumbBlackHoles);
  self->nodes = g_array_new (FALSE, FALSE, sizeof (PlumbBlackHole));
  g_array_set_clear_func (self->nodes, clear_node);
  test_nodes (&counter, self->nodes);
  self->n_tested_nodes = self->nodes->len;
  keep_significant (self->nodes);
  return self;
}

static void
clear_black_holes (gpointer data)
{
  g_array_unref (((PlumbBlackHoles *) data)->nodes);
}

void
plumb_black_holes_unref (PlumbBlackHoles *self)
{
  g_atomic_rc_box_release_full (self, clear_black_holes);
}
