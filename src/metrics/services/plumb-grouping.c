/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Decides which of the names that series were assigned are services, and which of those have
 * replicas. Labels are believed. A plain name may only look as if it began with a service, so it
 * needs a witness: the same metric under another beginning. Takes O(series) time. */

#include "config.h"

#include "metrics/services/plumb-grouping.h"

#include <math.h>
#include <string.h>

#include "metrics/services/plumb-succession.h"

typedef struct
{
  const char *name;
  GArray *members;   /* The indices of its series. */
  gboolean is_ruled; /* The user has put one of them there. */
} Candidate;

typedef struct
{
  PlumbGrouping *grouping;
  const GArray *assignments;
  GHashTable *known;
  GHashTable *owners; /* From the rest of a plain name to its service, or to NULL for several. */
} Builder;

static void
free_candidate (Candidate *self)
{
  g_array_unref (self->members);
  g_free (self);
}

static void
clear_place (PlumbPlace *self)
{
  g_free (self->total);
}

static const PlumbAssignment *
get_member (const Builder *builder, const Candidate *candidate, guint position)
{
  return &g_array_index (builder->assignments, PlumbAssignment,
                         g_array_index (candidate->members, guint, position));
}

static PlumbPlace *
get_place (const Builder *builder, const Candidate *candidate, guint position)
{
  return &g_array_index (builder->grouping->places, PlumbPlace,
                         g_array_index (candidate->members, guint, position));
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(const Candidate *const *) a)->name, (*(const Candidate *const *) b)->name);
}

static GPtrArray *
gather_candidates (const Builder *builder)
{
  GPtrArray *candidates = g_ptr_array_new_with_free_func ((GDestroyNotify) free_candidate);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < builder->assignments->len; i++)
    {
      const PlumbAssignment *member = &g_array_index (builder->assignments, PlumbAssignment, i);
      Candidate *candidate;
      gpointer owner;

      if (member->service == NULL)
        continue;

      candidate = g_hash_table_lookup (by_name, member->service);
      if (candidate == NULL)
        {
          candidate = g_new (Candidate, 1);
          *candidate = (Candidate){ member->service, g_array_new (FALSE, FALSE, sizeof (guint)) };
          g_hash_table_insert (by_name, member->service, candidate);
          g_ptr_array_add (candidates, candidate);
        }
      g_array_append_val (candidate->members, i);
      candidate->is_ruled |= member->is_ruled;

      if (member->identity.form != PLUMB_NAME_FORM_PREFIX)
        continue;
      if (!g_hash_table_lookup_extended (builder->owners, member->identity.after, NULL, &owner))
        owner = candidate;
      g_hash_table_insert (builder->owners, member->identity.after,
                           owner == candidate ? owner : NULL);
    }
  g_ptr_array_sort (candidates, compare_candidates);

  return candidates;
}

/* "web/cpu" beside "web1/cpu" and "web2/cpu" is more likely their total than a third replica. */
static gboolean
is_of_replica (const Candidate *candidate, const PlumbAssignment *member)
{
  return member->identity.replica != NULL
         && (member->identity.form == PLUMB_NAME_FORM_LABELS || candidate->is_ruled
             || !g_str_equal (member->identity.replica, member->service));
}

/* Names the totals, and returns whether two replicas add to one. Sets @needs_addresses if their
 * names do not tell them apart. */
static gboolean
name_totals (const Builder *builder, const Candidate *candidate, gboolean *needs_addresses)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean is_shared = FALSE;

  for (guint i = 0; i < candidate->members->len; i++)
    {
      const PlumbIdentity *identity = &get_member (builder, candidate, i)->identity, *first;
      PlumbPlace *place = get_place (builder, candidate, i);

      if (!is_of_replica (candidate, get_member (builder, candidate, i)))
        continue;

      place->total = plumb_identity_name_total (identity, candidate->name);
      first = g_hash_table_lookup (firsts, place->total);
      if (first == NULL)
        g_hash_table_insert (firsts, place->total, (gpointer) identity);
      else if (!g_str_equal (first->replica, identity->replica))
        is_shared = TRUE;
      else if (g_strcmp0 (first->address, identity->address) != 0)
        is_shared = *needs_addresses = TRUE;
    }

  return is_shared;
}

static gboolean
is_believed (const Builder *builder, const Candidate *candidate)
{
  for (guint i = 0; i < candidate->members->len; i++)
    {
      const PlumbAssignment *member = get_member (builder, candidate, i);

      if (member->is_ruled || member->identity.form == PLUMB_NAME_FORM_LABELS
          || (member->identity.form == PLUMB_NAME_FORM_PREFIX && candidate->members->len > 1
              && g_hash_table_lookup (builder->owners, member->identity.after) == NULL))
        return TRUE;
    }

  return FALSE;
}

static gboolean
is_replaceable (const Builder *builder, const Candidate *candidate, gboolean is_shared)
{
  for (guint i = 0; i < candidate->members->len; i++)
    {
      const PlumbIdentity *identity = &get_member (builder, candidate, i)->identity;

      if (identity->is_generated && identity->replica != NULL
          && (is_shared || identity->form == PLUMB_NAME_FORM_LABELS))
        return TRUE;
    }

  return FALSE;
}

/* Returns a PlumbTenure for each replica. */
static GArray *
list_replicas (const Builder *builder,
               const Candidate *candidate,
               gboolean by_address,
               GPtrArray *names)
{
  GArray *tenures = g_array_new (FALSE, FALSE, sizeof (PlumbTenure));
  g_autoptr (GHashTable) positions = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < candidate->members->len; i++)
    {
      const PlumbAssignment *member = get_member (builder, candidate, i);
      char *name = by_address && member->identity.address != NULL ? member->identity.address
                                                                  : member->identity.replica;
      gpointer position;
      PlumbTenure *tenure;

      if (!is_of_replica (candidate, member))
        continue;

      if (!g_hash_table_lookup_extended (positions, name, NULL, &position))
        {
          position = GUINT_TO_POINTER (names->len);
          g_hash_table_insert (positions, name, position);
          g_ptr_array_add (names, g_strdup (name));
          g_array_append_vals (tenures, &(PlumbTenure){ NULL, 0, INFINITY, -INFINITY }, 1);
        }

      tenure = &g_array_index (tenures, PlumbTenure, GPOINTER_TO_UINT (position));
      tenure->first_seconds = fmin (tenure->first_seconds, member->first_seconds);
      tenure->last_seconds = fmax (tenure->last_seconds, member->last_seconds);
      get_place (builder, candidate, i)->replica = names->pdata[GPOINTER_TO_UINT (position)];
    }

  return tenures;
}

/* A service of one goes by its full name, if a stem was all that shortened it. */
static const char *
name_single (const Builder *builder, const Candidate *candidate)
{
  const char *replica = get_member (builder, candidate, 0)->identity.replica;

  for (guint i = 0; i < candidate->members->len; i++)
    {
      const PlumbAssignment *member = get_member (builder, candidate, i);

      if (member->is_ruled || member->identity.is_declared || *member->identity.scope != '\0'
          || g_strcmp0 (member->identity.replica, replica) != 0)
        return candidate->name;
    }

  return replica;
}

static const PlumbKnownService *
find_known_replicas (const Builder *builder, const char *name)
{
  const PlumbKnownService *known =
      builder->known != NULL ? g_hash_table_lookup (builder->known, name) : NULL;

  return known != NULL && known->name_length > 0 ? known : NULL;
}

static void
add_service (const Builder *builder, const Candidate *candidate)
{
  const PlumbKnownService *known = find_known_replicas (builder, candidate->name);
  gboolean by_address = FALSE, is_shared = name_totals (builder, candidate, &by_address);
  PlumbService service = { .live_count = PLUMB_NO_METRIC };
  gboolean has_replicas;

  service.is_replaceable =
      known != NULL ? known->is_replaceable : is_replaceable (builder, candidate, is_shared);
  has_replicas = known != NULL || is_shared || service.is_replaceable;
  for (guint i = 0; !has_replicas && i < candidate->members->len; i++)
    g_clear_pointer (&get_place (builder, candidate, i)->total, g_free);
  if (!has_replicas && !is_believed (builder, candidate))
    return;

  service.name = g_strdup (has_replicas ? candidate->name : name_single (builder, candidate));
  service.replicas = g_ptr_array_new_with_free_func (g_free);
  if (has_replicas)
    {
      g_autoptr (GArray) tenures = list_replicas (builder, candidate, by_address, service.replicas);

      service.has_turnover =
          known != NULL ? known->has_turnover : plumb_succession_has_turnover (tenures);
    }

  for (guint i = 0; i < candidate->members->len; i++)
    get_place (builder, candidate, i)->service = builder->grouping->services->len;
  g_array_append_val (builder->grouping->services, service);
  g_ptr_array_add (builder->grouping->live_count_names,
                   has_replicas ? plumb_identity_name_live_count (
                       &get_member (builder, candidate, 0)->identity, service.name)
                                : NULL);
}

PlumbGrouping *
plumb_grouping_new (const PlumbSamples *samples, const GArray *rules, GHashTable *known)
{
  PlumbGrouping *self = g_new0 (PlumbGrouping, 1);
  g_autoptr (GArray) assignments = plumb_assignments_new (samples, rules, known);
  g_autoptr (GHashTable) owners = g_hash_table_new (g_str_hash, g_str_equal);
  const Builder builder = { self, assignments, known, owners };
  g_autoptr (GPtrArray) candidates = gather_candidates (&builder);

  self->services = plumb_services_new ();
  self->live_count_names = g_ptr_array_new_with_free_func (g_free);
  self->places = g_array_sized_new (FALSE, FALSE, sizeof (PlumbPlace), assignments->len);
  g_array_set_clear_func (self->places, (GDestroyNotify) clear_place);
  for (guint i = 0; i < assignments->len; i++)
    g_array_append_vals (self->places, &(PlumbPlace){ PLUMB_NO_SERVICE }, 1);

  for (guint i = 0; i < candidates->len; i++)
    add_service (&builder, candidates->pdata[i]);

  return self;
}

void
plumb_grouping_free (PlumbGrouping *self)
{
  g_array_unref (self->services);
  g_ptr_array_unref (self->live_count_names);
  g_array_unref (self->places);
  g_free (self);
}

void
plumb_grouping_remember (const PlumbGrouping *self, GHashTable *known)
{
  for (guint i = 0; i < self->services->len; i++)
    {
      const PlumbService *service = &g_array_index (self->services, PlumbService, i);
      PlumbKnownService memory = { service->has_turnover, service->is_replaceable };

      if (service->replicas->len > 0)
        memory.name_length = strlen (service->replicas->pdata[service->replicas->len - 1]);
      g_hash_table_insert (known, g_strdup (service->name), g_memdup2 (&memory, sizeof memory));
    }
}
