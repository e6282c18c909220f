/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Proposes what each subnet is a cost of, from a sample of changes.
 *
 * When a relation shifts, the data does not say which side changed. So the subnets are ranked, and
 * each is explained by higher ones only. Those that are named like a load come first. Then come
 * those whose levels agree with most others, since a metric that shifted agrees with few. A sum of
 * several inputs is its own evidence of direction, and needs no rank.
 *
 * Subnets are compared within groups of neighbouring columns, and with the largest ones, which
 * keeps the time at O(subnets). */

#include "config.h"

#include "metrics/relations/search/plumb-partners.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#include "base/plumb-parallel.h"
#include "base/plumb-partition.h"
#include "metrics/relations/search/plumb-changes-sample.h"
#include "metrics/relations/search/plumb-input-choice.h"
#include "metrics/services/plumb-role.h"
#include "stats/plumb-vector.h"

#define N PLUMB_N_SAMPLED_CHANGES
#define GROUP_SUBNETS 1024
#define STRIP_SUBNETS 64

/* A sum holds though one of its parts shifts. Only among few subnets is it worth the time to look
 * for that between those that overlays join. */
#define FEW_SUBNETS 256

#define N_HUBS 128
#define MIN_CORRELATION 0.45f
#define MIN_WINDOWS 30
#define CLOSE_ERROR 0.1

/* Another metric must correlate this much better than a load to be taken for one. */
#define LOAD_BONUS 1.3

typedef struct
{
  guint metric; /* The representative, and later the member whose name says most. */
  guint size;
  guint component;
  guint standing; /* Of that member's role: 0 for a load. */
  guint role_rank;
  gboolean is_symptom; /* That member shows latency or errors. */
  gboolean is_count;   /* It counts a service's replicas. */
  double agreement;
  double liveliness; /* A shift adds to a metric's deviation, but not to its changes. */

  guint n_neighbours;
  guint neighbours[PLUMB_MAX_CHOICES];
  float closeness[PLUMB_MAX_CHOICES];
  PlumbPartners proposal;
} Subnet;

typedef struct
{
  PlumbChangesSample sample;
  GArray *subnets;
  guint *subnet_of_metric;
  float *changes; /* N for each subnet. */
  guint hubs[N_HUBS], n_hubs;
  float hub_changes[N_HUBS * N];
  guint max_inputs;
  GMutex mutex;
} Search;

static Subnet *
get_subnet (const Search *search, gsize index)
{
  return &g_array_index (search->subnets, Subnet, index);
}

static void
list_subnets (Search *search, const GPtrArray *invariants, const gboolean *is_representative)
{
  const guint n_metrics = search->sample.table->n_metrics;
  g_autofree guint *paired = plumb_partition_new (n_metrics);
  g_autofree guint *joined = plumb_partition_new (n_metrics);

  for (guint i = 0; i < invariants->len; i++)
    {
      const PlumbMembers members = plumb_relation_get_members (invariants->pdata[i]);

      for (guint j = 1; j < members.len; j++)
        plumb_partition_join (joined, members.metrics[0], members.metrics[j]);
      if (plumb_relation_get_kind (invariants->pdata[i]) == PLUMB_RELATION_PAIRWISE)
        plumb_partition_join (paired, members.metrics[0], members.metrics[1]);
    }

  for (guint metric = 0; metric < n_metrics; metric++)
    search->subnet_of_metric[metric] = G_MAXUINT;
  for (guint metric = 0; metric < n_metrics; metric++)
    if (is_representative[metric])
      {
        Subnet subnet = { metric, 0, plumb_partition_find (joined, metric), G_MAXUINT };

        search->subnet_of_metric[plumb_partition_find (paired, metric)] = search->subnets->len;
        g_array_append_val (search->subnets, subnet);
      }

  for (guint metric = 0; metric < n_metrics; metric++)
    {
      guint index = search->subnet_of_metric[plumb_partition_find (paired, metric)];

      search->subnet_of_metric[metric] = index;
      if (index != G_MAXUINT)
        get_subnet (search, index)->size++;
    }
}

static void
take_changes (gsize index, guint worker, gpointer user_data)
{
  Search *search = user_data;
  Subnet *subnet = get_subnet (search, index);
  double changes[N];

  subnet->liveliness = plumb_changes_sample_take (&search->sample, subnet->metric, changes);
  for (gsize i = 0; i < N; i++)
    search->changes[index * N + i] = changes[i];
}

/* Ties go to the lower index, so that the order of the offers does not matter. */
static void
offer (Subnet *self, guint other, float closeness)
{
  guint place = 0;

  for (guint i = 0; i < self->n_neighbours; i++)
    if (self->neighbours[i] == other)
      return;

  while (place < self->n_neighbours
         && (self->closeness[place] > closeness
             || (self->closeness[place] == closeness && self->neighbours[place] < other)))
    place++;
  if (place == PLUMB_MAX_CHOICES)
    return;

  self->n_neighbours = MIN (self->n_neighbours + 1, PLUMB_MAX_CHOICES);
  for (guint i = self->n_neighbours - 1; i > place; i--)
    {
      self->neighbours[i] = self->neighbours[i - 1];
      self->closeness[i] = self->closeness[i - 1];
    }
  self->neighbours[place] = other;
  self->closeness[place] = closeness;
}

static void
compare (Search *search, gsize a, gsize b, float correlation)
{
  if (fabsf (correlation) < MIN_CORRELATION
      || (search->subnets->len > FEW_SUBNETS
          && get_subnet (search, a)->component == get_subnet (search, b)->component))
    return;

  g_mutex_lock (&search->mutex);
  offer (get_subnet (search, a), b, fabsf (correlation));
  offer (get_subnet (search, b), a, fabsf (correlation));
  g_mutex_unlock (&search->mutex);
}

static void
correlate (const float *changes, gsize n, const float *others, gsize n_others, float *correlations)
{
  cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasTrans, n, n_others, N, 1, changes, N, others, N, 0,
               correlations, GROUP_SUBNETS);
}

static void
find_neighbours (gsize strip, guint worker, gpointer user_data)
{
  Search *search = user_data;
  const gsize first = strip * STRIP_SUBNETS, n = MIN (STRIP_SUBNETS, search->subnets->len - first);
  const gsize group = first - first % GROUP_SUBNETS;
  const float *changes = &search->changes[first * N];
  g_autofree float *correlations = g_new (float, n *GROUP_SUBNETS);

  correlate (changes, n, &search->changes[group * N], first + n - group, correlations);
  for (gsize i = 0; i < n; i++)
    for (gsize other = group; other < first + i; other++)
      compare (search, first + i, other, correlations[i * GROUP_SUBNETS + other - group]);

  correlate (changes, n, search->hub_changes, search->n_hubs, correlations);
  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < search->n_hubs; j++)
      if (search->hubs[j] / GROUP_SUBNETS != first / GROUP_SUBNETS)
        compare (search, first + i, search->hubs[j], correlations[i * GROUP_SUBNETS + j]);
}

static int
compare_sizes (gconstpointer a, gconstpointer b, gpointer search)
{
  return (int) get_subnet (search, *(const guint *) b)->size
         - (int) get_subnet (search, *(const guint *) a)->size;
}

static void
choose_hubs (Search *search)
{
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < search->subnets->len; i++)
    if (get_subnet (search, i)->size > 1)
      g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_sizes, search);

  for (; search->n_hubs < MIN (order->len, N_HUBS); search->n_hubs++)
    {
      const gsize hub = g_array_index (order, guint, search->n_hubs);

      search->hubs[search->n_hubs] = hub;
      memcpy (&search->hub_changes[(gsize) search->n_hubs * N], &search->changes[hub * N],
              N * sizeof (float));
    }
}

/* A subnet speaks through a load if it has one, and else through a resource. */
static void
choose_spokesmen (Search *search)
{
  const PlumbTable *table = search->sample.table;

  for (guint metric = 0; metric < table->n_metrics; metric++)
    {
      const guint index = search->subnet_of_metric[metric];
      Subnet *subnet = index != G_MAXUINT ? get_subnet (search, index) : NULL;
      PlumbMetricRole role;
      guint rank, standing;

      if (subnet == NULL || subnet->n_neighbours == 0)
        continue;

      role = plumb_metric_role_judge (table, metric, &rank);
      if (metric == subnet->metric)
        {
          subnet->is_symptom = plumb_metric_role_is_symptom (role);
          subnet->is_count = table->metrics[metric].origin == PLUMB_ORIGIN_LIVE_COUNT;
        }
      if (role != PLUMB_METRIC_ROLE_LOAD && !plumb_metric_role_is_resource (role))
        continue;

      standing = 2 * role + (table->metrics[metric].replica != NULL);
      if (standing < subnet->standing || (standing == subnet->standing && rank < subnet->role_rank))
        {
          subnet->metric = metric;
          subnet->standing = standing;
          subnet->role_rank = rank;
          subnet->is_symptom = FALSE;
          subnet->is_count = table->metrics[metric].origin == PLUMB_ORIGIN_LIVE_COUNT;
        }
    }
}

static void
measure_agreement (gsize index, guint worker, gpointer user_data)
{
  const Search *search = user_data;
  Subnet *subnet = get_subnet (search, index);

  for (guint i = 0; i < subnet->n_neighbours; i++)
    {
      const Subnet *other = get_subnet (search, subnet->neighbours[i]);

      subnet->agreement +=
          other->size
          * plumb_changes_sample_compare_levels (&search->sample, subnet->metric, other->metric);
    }

  /* Two metrics that only have each other tie, whatever the rounding. */
  subnet->agreement = round (1e6 * (subnet->agreement + subnet->size));
}

static gboolean
is_load (const Subnet *self)
{
  return self->standing / 2 == PLUMB_METRIC_ROLE_LOAD;
}

/* A latency shifts with the resource behind it, and an autoscaler's replicas with their CPU. As an
 * input, either would hide that shift. */
static gboolean
may_explain (const Subnet *input, const Subnet *response)
{
  if (input->is_count && response->standing / 2 == PLUMB_METRIC_ROLE_CPU)
    return FALSE;

  return is_load (response) ? is_load (input) : response->is_symptom || !input->is_symptom;
}

static gboolean
outranks (const Subnet *a, const Subnet *b)
{
  if ((is_load (a) || is_load (b)) && a->standing != b->standing)
    return a->standing < b->standing;
  if (is_load (a) && a->role_rank != b->role_rank)
    return a->role_rank < b->role_rank;
  if (a->agreement != b->agreement)
    return a->agreement > b->agreement;

  return a->liveliness != b->liveliness ? a->liveliness > b->liveliness : a < b;
}

static int
compare_ranks (gconstpointer a, gconstpointer b, gpointer search)
{
  return outranks (get_subnet (search, *(const guint *) a), get_subnet (search, *(const guint *) b))
             ? -1
             : 1;
}

/* Among many subnets, nearly each has others that merely share its daily cycle. A loose relation is
 * then fitted only if it is with a load. */
static gboolean
is_promising (const Search *search, const Subnet *input, double error)
{
  return search->subnets->len <= FEW_SUBNETS || is_load (input) || error < CLOSE_ERROR;
}

static void
propose (gsize index, guint worker, gpointer user_data)
{
  Search *search = user_data;
  Subnet *subnet = get_subnet (search, index);
  PlumbInputChoice choice = { &search->changes[index * N], .max_inputs = search->max_inputs };
  guint order[PLUMB_MAX_CHOICES], chosen[PLUMB_MAX_INPUTS], n_chosen;
  PlumbPartners *proposal = &subnet->proposal;
  PlumbClosestInput closest;

  for (guint i = 0; i < subnet->n_neighbours; i++)
    if (may_explain (get_subnet (search, subnet->neighbours[i]), subnet))
      order[choice.n_candidates++] = subnet->neighbours[i];
  if (choice.n_candidates == 0)
    return;

  g_qsort_with_data (order, (int) choice.n_candidates, sizeof *order, compare_ranks, search);
  for (guint i = 0; i < choice.n_candidates; i++)
    {
      choice.candidates[i] = &search->changes[(gsize) order[i] * N];
      choice.n_higher += outranks (get_subnet (search, order[i]), subnet);
    }

  n_chosen = plumb_input_choice_make (&choice, chosen, &closest);
  if (!is_promising (search, get_subnet (search, order[n_chosen > 0 ? chosen[0] : 0]),
                     closest.sum_error))
    return;

  plumb_members_add (&proposal->members, subnet->metric);
  for (guint i = 0; i < n_chosen; i++)
    plumb_members_add (&proposal->members, get_subnet (search, order[chosen[i]])->metric);
  proposal->closest =
      choice.n_higher > 0 ? get_subnet (search, order[closest.index])->metric : PLUMB_NO_METRIC;
  proposal->is_close = closest.error < CLOSE_ERROR;
}

static GArray *
list_proposals (const Search *search)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (plumb_members_hash, plumb_members_equal);
  GArray *proposals = g_array_new (FALSE, FALSE, sizeof (PlumbPartners));

  for (guint i = 0; i < search->subnets->len; i++)
    {
      PlumbPartners *proposal = &get_subnet (search, i)->proposal;

      if (proposal->members.len > 0 && g_hash_table_add (seen, &proposal->members))
        g_array_append_vals (proposals, proposal, 1);
    }

  return proposals;
}

static gboolean
run (Search *search, const PlumbMonitor *monitor, GError **error)
{
  const guint n = search->subnets->len;

  if (!plumb_parallel_for (n, take_changes, search, monitor, NULL, error))
    return FALSE;

  choose_hubs (search);
  if (!plumb_parallel_for ((n + STRIP_SUBNETS - 1) / STRIP_SUBNETS, find_neighbours, search,
                           monitor, NULL, error))
    return FALSE;

  choose_spokesmen (search);

  return plumb_parallel_for (n, measure_agreement, search, monitor, NULL, error)
         && plumb_parallel_for (n, propose, search, monitor, NULL, error);
}

GArray *
plumb_partners_propose (const PlumbTable *table,
                        const GPtrArray *invariants,
                        const gboolean *is_representative,
                        guint max_inputs,
                        const PlumbMonitor *monitor,
                        GError **error)
{
  const PlumbMonitor silent = plumb_monitor_silence (monitor);
  g_autoptr (GArray) subnets = g_array_new (FALSE, FALSE, sizeof (Subnet));
  g_autofree guint *subnet_of_metric = g_new (guint, table->n_metrics);
  g_autofree float *changes = NULL;
  Search search = { .subnets = subnets,
                    .subnet_of_metric = subnet_of_metric,
                    .max_inputs = max_inputs };
  gboolean is_done;

  if (table->n_rows < MIN_WINDOWS * table->window_rows)
    return list_proposals (&search);

  plumb_changes_sample_init (&search.sample, table);
  list_subnets (&search, invariants, is_representative);
  search.changes = changes = g_new (float, (gsize) subnets->len *N);

  g_mutex_init (&search.mutex);
  is_done = run (&search, &silent, error);
  g_mutex_clear (&search.mutex);

  return is_done ? list_proposals (&search) : NULL;
}

guint
plumb_partners_choose_load (const PlumbTable *table, guint metric)
{
  double own[N], others[N], most = 0;
  guint best = PLUMB_NO_METRIC;
  PlumbChangesSample sample;

  plumb_changes_sample_init (&sample, table);
  plumb_changes_sample_take (&sample, metric, own);
  for (guint other = 0; other < table->n_metrics; other++)
    {
      double closeness;

      if (table->metrics[other].status != PLUMB_METRIC_ACTIVE || other == metric
          || plumb_table_derives_from (table, other, metric))
        continue;

      plumb_changes_sample_take (&sample, other, others);
      closeness = fabs (plumb_dot (own, others, N));
      if (LOAD_BONUS * closeness > most
          && plumb_metric_role_judge (table, other, NULL) == PLUMB_METRIC_ROLE_LOAD)
        closeness *= LOAD_BONUS;
      best = closeness > most ? other : best;
      most = fmax (most, closeness);
    }

  return best;
}
