/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-network.h"

#include <math.h>

#include "base/plumb-partition.h"
#include "metrics/relations/plumb-relation-private.h"

#define NO_SUBNET G_MAXUINT
#define FITNESS_GRAIN 1e-6

/* What invariants are sorted by, gathered so that comparing them reads no relation. */
typedef struct
{
  double rounded_fitness;
  guint n_inputs;
  guint index;
} Rank;

static int
compare_subnets (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return (int) ((const PlumbSubnet *) b)->n_members - (int) ((const PlumbSubnet *) a)->n_members;
}

/* Fittest first. Exact laws differ in fitness by rounding alone, and then the one with fewer inputs
 * comes first. */
static int
compare_ranks (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Rank *first = a, *second = b;
  double lead = first->rounded_fitness - second->rounded_fitness;

  return lead != 0 ? (lead < 0) - (lead > 0) : (int) first->n_inputs - (int) second->n_inputs;
}

static Rank *
rank_invariants (const PlumbNetwork *self)
{
  Rank *ranks = g_new (Rank, self->n_invariants);

  for (guint i = 0; i < self->n_invariants; i++)
    ranks[i] = (Rank){ round (self->invariants[i]->fitness / FITNESS_GRAIN),
                       self->invariants[i]->n_inputs, i };
  g_qsort_with_data (ranks, self->n_invariants, sizeof *ranks, compare_ranks, NULL);

  return ranks;
}

static void
share_invariants (PlumbNetwork *self, const GPtrArray *invariants)
{
  self->invariants = g_new (const PlumbRelation *, invariants->len);
  self->n_invariants = 0;

  for (PlumbRelationKind kind = PLUMB_RELATION_PAIRWISE; kind <= PLUMB_RELATION_OVERLAY; kind++)
    {
      self->n_pairwise = self->n_invariants;
      for (guint i = 0; i < invariants->len; i++)
        if (plumb_relation_get_kind (invariants->pdata[i]) == kind)
          self->invariants[self->n_invariants++] = plumb_relation_ref (invariants->pdata[i]);
    }
}

/* The sets of metrics that the first @n_invariants connect. */
static guint *
connect_metrics (const PlumbNetwork *self, guint n_invariants)
{
  guint *parents = plumb_partition_new (self->table->n_metrics);

  for (guint i = 0; i < n_invariants; i++)
    {
      const PlumbMembers members = plumb_relation_get_members (self->invariants[i]);

      for (guint j = 1; j < members.len; j++)
        plumb_partition_join (parents, members.metrics[0], members.metrics[j]);
    }

  return parents;
}

static void
index_invariants (PlumbNetwork *self)
{
  guint n_metrics = self->table->n_metrics;
  g_autofree Rank *ranks = rank_invariants (self);
  g_autofree guint *filled = g_new0 (guint, n_metrics);

  self->first_incidence = g_new0 (guint, n_metrics + 1);
  for (guint i = 0; i < self->n_invariants; i++)
    {
      const PlumbMembers members = plumb_relation_get_members (self->invariants[i]);

      for (guint j = 0; j < members.len; j++)
        self->first_incidence[members.metrics[j] + 1]++;
    }
  for (guint metric = 0; metric < n_metrics; metric++)
    self->first_incidence[metric + 1] += self->first_incidence[metric];

  self->incidences = g_new (guint, self->first_incidence[n_metrics] + 1);
  for (guint i = 0; i < self->n_invariants; i++)
    {
      const PlumbMembers members = plumb_relation_get_members (self->invariants[ranks[i].index]);

      for (guint j = 0; j < members.len; j++)
        {
          guint metric = members.metrics[j];

          self->incidences[self->first_incidence[metric] + filled[metric]++] = ranks[i].index;
        }
    }
}

static void
gather_subnets (PlumbNetwork *self)
{
  const PlumbTable *table = self->table;
  g_autofree guint *parents = connect_metrics (self, self->n_pairwise);
  g_autofree guint *sizes = g_new0 (guint, table->n_metrics);
  g_autofree guint *next_member = g_new0 (guint, table->n_metrics);
  guint n_placed = 0;

  for (guint metric = 0; metric < table->n_metrics; metric++)
    sizes[plumb_partition_find (parents, metric)] +=
        table->metrics[metric].status == PLUMB_METRIC_ACTIVE;

  self->members = g_new (guint, table->n_metrics);
  self->subnets = g_new (PlumbSubnet, table->n_metrics);
  for (guint root = 0; root < table->n_metrics; root++)
    if (sizes[root] > 0)
      {
        self->subnets[self->n_subnets++] =
            (PlumbSubnet){ PLUMB_NO_METRIC, sizes[root], self->members + n_placed };
        next_member[root] = n_placed;
        n_placed += sizes[root];
      }

  for (guint metric = 0; metric < table->n_metrics; metric++)
    if (table->metrics[metric].status == PLUMB_METRIC_ACTIVE)
      self->members[next_member[plumb_partition_find (parents, metric)]++] = metric;

  g_qsort_with_data (self->subnets, self->n_subnets, sizeof *self->subnets, compare_subnets, NULL);
}

static void
describe_subnets (PlumbNetwork *self, const guint *degrees, const gboolean *is_representative)
{
  guint n_metrics = self->table->n_metrics;
  g_autofree double *strengths = g_new0 (double, n_metrics);

  self->degrees = g_new0 (guint, n_metrics);
  for (guint i = 0; i < self->n_pairwise; i++)
    {
      const PlumbRelation *pair = self->invariants[i];

      strengths[pair->response] += pair->fitness;
      strengths[pair->inputs[0].metric] += pair->fitness;
      self->degrees[pair->response]++;
      self->degrees[pair->inputs[0].metric]++;
    }

  self->subnet_of_metric = g_new (guint, n_metrics);
  for (guint metric = 0; metric < n_metrics; metric++)
    {
      self->subnet_of_metric[metric] = NO_SUBNET;
      if (degrees != NULL && self->degrees[metric] > 0)
        self->degrees[metric] = MAX (self->degrees[metric], degrees[metric]);
      if (is_representative != NULL && is_representative[metric])
        strengths[metric] = G_MAXDOUBLE;
    }

  for (guint i = 0; i < self->n_subnets; i++)
    {
      PlumbSubnet *subnet = &self->subnets[i];

      subnet->representative = subnet->members[0];
      for (guint j = 0; j < subnet->n_members; j++)
        {
          guint metric = subnet->members[j];

          self->subnet_of_metric[metric] = i;
          subnet->n_pairs += self->degrees[metric];
          if (strengths[metric] > strengths[subnet->representative])
            subnet->representative = metric;
        }
      subnet->n_pairs /= 2;
    }
}

static void
find_cohorts (PlumbNetwork *self)
{
  const PlumbTable *table = self->table;
  g_autofree guint *parents = plumb_partition_new (table->n_metrics);

  for (guint i = 0; i < self->n_pairwise; i++)
    if (plumb_relation_get_earlier (self->invariants[i]) == NULL)
      plumb_partition_join (parents, self->invariants[i]->response,
                            self->invariants[i]->inputs[0].metric);

  self->cohort_of_metric = g_new (guint, table->n_metrics);
  for (guint metric = 0; metric < table->n_metrics; metric++)
    self->cohort_of_metric[metric] = plumb_partition_find (parents, table->metrics[metric].twin);
}

static int
compare_shifts (gconstpointer a, gconstpointer b)
{
  const PlumbShift *first = a, *second = b;

  return (first->seconds > second->seconds) - (first->seconds < second->seconds);
}

static void
clear_network (PlumbNetwork *self)
{
  for (guint i = 0; i < self->n_invariants; i++)
    plumb_relation_unref ((PlumbRelation *) self->invariants[i]);

  plumb_table_unref (self->table);
  g_ptr_array_unref (self->weaker);
  g_array_unref (self->shift_edits);
  g_free (self->shifts);
  g_free (self->cohort_of_metric);
  g_free (self->invariants);
  g_free (self->subnets);
  g_free (self->degrees);
  g_free (self->subnet_of_metric);
  g_free (self->members);
  g_free (self->first_incidence);
  g_free (self->incidences);
}

PlumbNetwork *
plumb_network_new (PlumbTable *table,
                   const GPtrArray *invariants,
                   const guint *degrees,
                   const gboolean *is_representative)
{
  PlumbNetwork *self = g_atomic_rc_box_new0 (PlumbNetwork);

  self->table = plumb_table_ref (table);
  share_invariants (self, invariants);
  index_invariants (self);
  gather_subnets (self);
  describe_subnets (self, degrees, is_representative);
  find_cohorts (self);
  plumb_network_set_shifts (self, NULL, NULL);

  return self;
}

void
plumb_network_set_shifts (PlumbNetwork *self, GPtrArray *weaker, GArray *shift_edits)
{
  g_autoptr (GArray) shifts = g_array_new (FALSE, FALSE, sizeof (PlumbShift));

  g_clear_pointer (&self->weaker, g_ptr_array_unref);
  g_clear_pointer (&self->shift_edits, g_array_unref);
  self->weaker = weaker != NULL ? g_ptr_array_ref (weaker) : plumb_relation_array_new ();
  self->shift_edits = shift_edits != NULL ? g_array_ref (shift_edits) : plumb_shift_edits_new ();

  for (guint i = 0; i < self->n_invariants; i++)
    plumb_relation_list_shifts (self->invariants[i], shifts);
  for (guint i = 0; i < self->weaker->len; i++)
    plumb_relation_list_shifts (self->weaker->pdata[i], shifts);
  plumb_shifts_drop_echoes (shifts, self->table);
  g_array_sort (shifts, compare_shifts);

  g_free (self->shifts);
  self->n_shifts = shifts->len;
  self->shifts = g_array_steal (shifts, NULL);
}

PlumbNetwork *
plumb_network_ref (PlumbNetwork *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_network_unref (PlumbNetwork *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_network);
}

const PlumbSubnet *
plumb_network_get_subnet (const PlumbNetwork *self, guint metric)
{
  guint subnet;

  g_return_val_if_fail (metric < self->table->n_metrics, NULL);

  subnet = self->subnet_of_metric[self->table->metrics[metric].twin];

  return subnet != NO_SUBNET ? &self->subnets[subnet] : NULL;
}

const guint *
plumb_network_get_invariants_of (const PlumbNetwork *self, guint metric, guint *n_invariants)
{
  *n_invariants = self->first_incidence[metric + 1] - self->first_incidence[metric];

  return self->incidences + self->first_incidence[metric];
}

guint
plumb_network_find_invariant (const PlumbNetwork *self, const PlumbMembers *members)
{
  guint n_candidates;
  const guint *candidates =
      plumb_network_get_invariants_of (self, members->metrics[0], &n_candidates);

  for (guint i = 0; i < n_candidates; i++)
    {
      const PlumbMembers others = plumb_relation_get_members (self->invariants[candidates[i]]);

      if (plumb_members_equal (members, &others))
        return candidates[i];
    }

  return PLUMB_NO_INVARIANT;
}

gboolean
plumb_network_shift_together (const PlumbNetwork *self, guint metric, guint other)
{
  return self->cohort_of_metric[metric] == self->cohort_of_metric[other];
}

GArray *
plumb_network_list_shift_edits (const PlumbNetwork *self, const PlumbTable *table, guint metric)
{
  const guint n_own = self->table->n_metrics;
  GArray *edits = g_array_new (FALSE, FALSE, sizeof (PlumbShiftEdit));

  for (guint i = 0; i < self->shift_edits->len; i++)
    {
      const PlumbShiftEdit *edit = &g_array_index (self->shift_edits, PlumbShiftEdit, i);
      const guint named = plumb_table_find (table, edit->metric);

      if (named != PLUMB_NO_METRIC
          && (named == metric || plumb_table_derives_from (table, metric, named)
              || (!edit->is_refit && MAX (metric, named) < n_own
                  && plumb_network_shift_together (self, metric, named))))
        g_array_append_vals (edits, edit, 1);
    }

  return edits;
}

guint
plumb_network_measure_largest_part (const PlumbNetwork *self)
{
  const PlumbTable *table = self->table;
  g_autofree guint *parents = connect_metrics (self, self->n_invariants);
  g_autofree guint *sizes = g_new0 (guint, table->n_metrics);
  guint largest = 0;

  for (guint metric = 0; metric < table->n_metrics; metric++)
    if (table->metrics[metric].status == PLUMB_METRIC_ACTIVE)
      {
        guint size = ++sizes[plumb_partition_find (parents, metric)];

        largest = MAX (largest, size);
      }

  return largest;
}
