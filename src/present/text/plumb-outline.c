/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-outline.h"

#include <string.h>

#include "metrics/services/plumb-census.h"
#include "metrics/services/plumb-lifetime.h"

/* A service with no more metrics than this lists them all. */
#define MAX_UNFOLDED 10

#define LEADING_PER_ROLE 3
#define LEADING_PER_RESOURCE 2

typedef struct
{
  const PlumbMetric *facts;
  guint metric;
  PlumbMetricRole role;
  guint rank;
} Item;

/* A service as a whole, or one of its replicas. */
typedef struct
{
  const char *replica;
  GArray *items;
  GPtrArray *replicas; /* Owner. NULL for a replica. */
  guint first_row, end_row;
  gboolean is_alive;
} Owner;

static Owner *
owner_new (const char *replica)
{
  Owner self = { replica, g_array_new (FALSE, FALSE, sizeof (Item)), .first_row = G_MAXUINT };

  return g_memdup2 (&self, sizeof self);
}

static void
owner_free (Owner *self)
{
  g_array_unref (self->items);
  g_clear_pointer (&self->replicas, g_ptr_array_unref);
  g_free (self);
}

static gboolean
is_set_aside (const Item *item)
{
  return item->facts->status == PLUMB_METRIC_SPARSE
         || item->facts->status == PLUMB_METRIC_INGREDIENT
         || item->facts->status == PLUMB_METRIC_CONSTANT || !(item->facts->max > item->facts->min);
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Within a family, such as requests by type, the largest part comes first. */
static int
compare_items (gconstpointer first, gconstpointer second)
{
  const Item *a = first, *b = second;
  int order = is_set_aside (a) - is_set_aside (b);

  if (order == 0)
    order = COMPARE (a->role, b->role);
  if (order == 0)
    order = COMPARE (a->rank, b->rank);
  if (order == 0 && strncmp (a->facts->name, b->facts->name, strcspn (a->facts->name, "{") + 1) == 0
      && a->role != PLUMB_METRIC_ROLE_OTHER && !is_set_aside (a))
    order = COMPARE (b->facts->mean, a->facts->mean);

  return order != 0 ? order : strverscmp (a->facts->name, b->facts->name);
}

static int
compare_replicas (gconstpointer first, gconstpointer second)
{
  const Owner *a = *(Owner *const *) first, *b = *(Owner *const *) second;
  int order = b->is_alive - a->is_alive;

  if (order == 0 && !a->is_alive)
    order = COMPARE (b->end_row, a->end_row);

  return order != 0 ? order : strverscmp (a->replica, b->replica);
}

static Owner *
find_replica (Owner *service, GHashTable *replicas, const char *name)
{
  Owner *replica = g_hash_table_lookup (replicas, name);

  if (replica == NULL)
    {
      replica = owner_new (name);
      g_hash_table_insert (replicas, (gpointer) name, replica);
      g_ptr_array_add (service->replicas, replica);
    }

  return replica;
}

static void
extend_life (Owner *replica, const PlumbTable *table, guint metric)
{
  PlumbLifetime life = plumb_lifetime_measure (table, metric);

  if (life.end == 0)
    return;

  replica->first_row = MIN (replica->first_row, life.first);
  replica->end_row = MAX (replica->end_row, life.end);
  replica->is_alive |= life.end + plumb_lifetime_get_grace_rows (table) >= table->n_rows;
}

/* Pools go by the census, so it has the last word on the replicas that it knows. */
static void
apply_census (GHashTable *replicas, const PlumbTable *table, guint live_count)
{
  g_autoptr (PlumbCensus) census = NULL;

  if (live_count == PLUMB_NO_METRIC || table->metrics[live_count].origin != PLUMB_ORIGIN_LIVE_COUNT)
    return;

  /* The live ones come first, and one live series is enough for a replica. */
  census = plumb_census_new_for_total (table, live_count);
  for (guint i = census->replicas->len; i-- > 0;)
    {
      Owner *replica = g_hash_table_lookup (
          replicas, table->metrics[plumb_census_get (census, i)->metric].replica);

      replica->is_alive = i < census->n_alive;
    }
}

/* Returns an Owner for each service, and a last one for the metrics of none. */
static GPtrArray *
sort_by_owner (const PlumbTable *table)
{
  GPtrArray *services = g_ptr_array_new_with_free_func ((GDestroyNotify) owner_free);
  g_autoptr (GHashTable) replicas = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i <= table->services->len; i++)
    {
      Owner *service = owner_new (NULL);

      service->replicas = g_ptr_array_new_with_free_func ((GDestroyNotify) owner_free);
      g_ptr_array_add (services, service);
    }

  for (guint metric = 0; metric < table->n_metrics; metric++)
    {
      Item item = { &table->metrics[metric], metric };
      Owner *owner = services->pdata[MIN (item.facts->service, table->services->len)];

      item.role = plumb_metric_role_judge (table, metric, &item.rank);
      if (item.facts->replica != NULL)
        {
          owner = find_replica (owner, replicas, item.facts->replica);
          extend_life (owner, table, metric);
        }
      g_array_append_val (owner->items, item);
    }

  for (guint i = 0; i < table->services->len; i++)
    apply_census (replicas, table, plumb_table_get_service (table, i)->live_count);

  return services;
}

static PlumbOutlineNode *
get_node (PlumbOutline *self, guint node)
{
  return &g_array_index (self->nodes, PlumbOutlineNode, node);
}

/* The node belongs to the service and the replica of its @parent. */
static guint
add_node (PlumbOutline *self, PlumbOutlineKind kind, guint parent)
{
  const guint index = self->nodes->len;
  PlumbOutlineNode node = { kind,
                            parent,
                            index + 1,
                            PLUMB_NO_SERVICE,
                            .metric = PLUMB_NO_METRIC,
                            .role = PLUMB_METRIC_ROLE_OTHER };

  if (parent != PLUMB_NO_NODE)
    {
      node.service = get_node (self, parent)->service;
      node.replica = get_node (self, parent)->replica;
    }
  g_array_append_val (self->nodes, node);

  for (; parent != PLUMB_NO_NODE; parent = get_node (self, parent)->parent)
    get_node (self, parent)->end = index + 1;

  return index;
}

/* The first metric in a service or a replica stands for it. */
static void
set_metric (PlumbOutline *self, guint index, const Item *item)
{
  self->node_of_metric[item->metric] = index;
  for (; index != PLUMB_NO_NODE; index = get_node (self, index)->parent)
    {
      PlumbOutlineNode *node = get_node (self, index);

      if (node->n_metrics++ == 0 && node->kind != PLUMB_OUTLINE_MORE
          && node->kind != PLUMB_OUTLINE_REPLICAS)
        {
          node->metric = item->metric;
          node->role = item->role;
        }
    }
}

static void
add_metrics (PlumbOutline *self, guint parent, const GArray *items)
{
  for (guint i = 0; i < items->len; i++)
    set_metric (self, add_node (self, PLUMB_OUTLINE_METRIC, parent),
                &g_array_index (items, Item, i));
}

static gboolean
can_lead (const Item *item, guint n_of_its_role)
{
  if (is_set_aside (item))
    return FALSE;
  if (item->role == PLUMB_METRIC_ROLE_OTHER)
    return item->facts->origin == PLUMB_ORIGIN_FORMULA
           || item->facts->origin == PLUMB_ORIGIN_LIVE_COUNT;

  return n_of_its_role
         < (plumb_metric_role_is_resource (item->role) ? LEADING_PER_RESOURCE : LEADING_PER_ROLE);
}

static void
add_own_metrics (PlumbOutline *self, guint service, const GArray *items)
{
  g_autoptr (GArray) leading = g_array_new (FALSE, FALSE, sizeof (Item));
  g_autoptr (GArray) rest = g_array_new (FALSE, FALSE, sizeof (Item));
  guint n_by_role[PLUMB_METRIC_ROLE_OTHER + 1] = { 0 };

  for (guint i = 0; i < items->len; i++)
    {
      const Item *item = &g_array_index (items, Item, i);

      g_array_append_vals (can_lead (item, n_by_role[item->role]++) ? leading : rest, item, 1);
    }

  if (items->len <= MAX_UNFOLDED || leading->len == 0 || rest->len < 2
      || get_node (self, service)->service == PLUMB_NO_SERVICE)
    add_metrics (self, service, items);
  else
    {
      add_metrics (self, service, leading);
      add_metrics (self, add_node (self, PLUMB_OUTLINE_MORE, service), rest);
    }
}

static void
add_replica (PlumbOutline *self, guint parent, const Owner *replica)
{
  const guint index = add_node (self, PLUMB_OUTLINE_REPLICA, parent);

  get_node (self, index)->replica = replica->replica;
  get_node (self, index)->first_row = MIN (replica->first_row, replica->end_row);
  get_node (self, index)->end_row = replica->end_row;
  for (guint node = index; node != PLUMB_NO_NODE; node = get_node (self, node)->parent)
    {
      get_node (self, node)->n_replicas++;
      get_node (self, node)->n_alive += replica->is_alive;
    }

  g_array_sort (replica->items, compare_items);
  if (replica->items->len == 1)
    set_metric (self, index, &g_array_index (replica->items, Item, 0));
  else
    add_metrics (self, index, replica->items);
}

static void
add_service (PlumbOutline *self, guint service, const Owner *owner)
{
  const guint index = add_node (self, PLUMB_OUTLINE_SERVICE, PLUMB_NO_NODE);
  guint fold;

  get_node (self, index)->service = service;
  g_array_sort (owner->items, compare_items);
  add_own_metrics (self, index, owner->items);
  if (owner->replicas->len == 0)
    return;

  fold = add_node (self, PLUMB_OUTLINE_REPLICAS, index);
  get_node (self, fold)->metric = plumb_table_get_service (self->table, service)->live_count;
  g_ptr_array_sort (owner->replicas, compare_replicas);
  for (guint i = 0; i < owner->replicas->len; i++)
    add_replica (self, fold, owner->replicas->pdata[i]);
}

static void
add_services (PlumbOutline *self)
{
  g_autoptr (GPtrArray) owners = sort_by_owner (self->table);

  for (guint i = 0; i < owners->len; i++)
    {
      const Owner *owner = owners->pdata[i];

      if (owner->items->len + owner->replicas->len > 0)
        add_service (self, i < self->table->services->len ? i : PLUMB_NO_SERVICE, owner);
    }
}

PlumbOutline *
plumb_outline_new (PlumbTable *table)
{
  PlumbOutline *self = g_atomic_rc_box_new (PlumbOutline);

  *self = (PlumbOutline){
    plumb_table_ref (table),
    plumb_row_names_new (table, table->n_metrics, NULL),
    g_array_sized_new (FALSE, FALSE, sizeof (PlumbOutlineNode), table->n_metrics),
    g_new (guint, table->n_metrics),
  };

  if (table->services->len > 0)
    add_services (self);
  else
    for (guint metric = 0; metric < table->n_metrics; metric++)
      set_metric (self, add_node (self, PLUMB_OUTLINE_METRIC, PLUMB_NO_NODE),
                  &(Item){ .metric = metric, .role = PLUMB_METRIC_ROLE_OTHER });

  return self;
}

PlumbOutline *
plumb_outline_ref (PlumbOutline *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_outline (PlumbOutline *self)
{
  plumb_table_unref (self->table);
  plumb_row_names_unref (self->names);
  g_array_unref (self->nodes);
  g_free (self->node_of_metric);
}

void
plumb_outline_unref (PlumbOutline *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_outline);
}
