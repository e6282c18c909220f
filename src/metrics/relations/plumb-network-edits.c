/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-network-edits.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "metrics/relations/plumb-relation-fit.h"
#include "metrics/relations/plumb-relation-private.h"

/* A duplicate stands for its twin. */
static guint
find_active (const PlumbTable *table, const char *name)
{
  guint metric = plumb_table_find (table, name);

  if (metric == PLUMB_NO_METRIC
      || table->metrics[table->metrics[metric].twin].status != PLUMB_METRIC_ACTIVE)
    return PLUMB_NO_METRIC;

  return table->metrics[metric].twin;
}

static gboolean
find_members (const PlumbTable *table,
              const char *const *names,
              PlumbMembers *members,
              GError **error)
{
  guint n_names = g_strv_length ((GStrv) names);

  if (n_names < 2 || n_names > PLUMB_MAX_INPUTS + 1)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("An invariant has from 2 to %d members"), PLUMB_MAX_INPUTS + 1);
      return FALSE;
    }

  members->len = 0;
  for (guint i = 0; i < n_names; i++)
    {
      guint metric = find_active (table, names[i]);

      if (metric == PLUMB_NO_METRIC)
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("“%s” is not a metric that varies"), names[i]);
          return FALSE;
        }
      plumb_members_add (members, metric);
    }

  return TRUE;
}

static void
remove_from_list (GPtrArray *list, const PlumbTable *table, const PlumbRelation *invariant)
{
  const PlumbMembers members = plumb_relation_get_members (invariant);
  PlumbMembers listed;

  for (guint i = list->len; i-- > 0;)
    if (find_members (table, list->pdata[i], &listed, NULL)
        && plumb_members_equal (&listed, &members))
      g_ptr_array_remove_index (list, i);
}

/* The set of PlumbMembers that @list names. */
static GHashTable *
index_members (const GPtrArray *list, const PlumbTable *table)
{
  GHashTable *set = g_hash_table_new_full (plumb_members_hash, plumb_members_equal, g_free, NULL);
  PlumbMembers members;

  for (guint i = 0; i < list->len; i++)
    if (find_members (table, list->pdata[i], &members, NULL))
      g_hash_table_add (set, g_memdup2 (&members, sizeof members));

  return set;
}

static gboolean
is_listed (GHashTable *set, const PlumbRelation *relation)
{
  const PlumbMembers members = plumb_relation_get_members (relation);

  return g_hash_table_contains (set, &members);
}

static gboolean *
choose_representatives (const PlumbNetworkEdits *self, const PlumbNetwork *learnt)
{
  gboolean *is_representative = g_new0 (gboolean, learnt->table->n_metrics);
  g_autofree guint *chosen = g_new (guint, learnt->n_subnets);

  for (guint i = 0; i < learnt->n_subnets; i++)
    chosen[i] = learnt->subnets[i].representative;

  for (guint i = 0; i < self->representatives->len; i++)
    {
      guint metric = find_active (learnt->table, self->representatives->pdata[i]);

      if (metric != PLUMB_NO_METRIC)
        chosen[plumb_network_get_subnet (learnt, metric) - learnt->subnets] = metric;
    }

  for (guint i = 0; i < learnt->n_subnets; i++)
    is_representative[chosen[i]] = TRUE;

  return is_representative;
}

static void
clear_edits (PlumbNetworkEdits *self)
{
  g_ptr_array_unref (self->disabled);
  g_ptr_array_unref (self->added);
  g_ptr_array_unref (self->representatives);
}

PlumbNetworkEdits *
plumb_network_edits_new (const PlumbNetworkEdits *original)
{
  PlumbNetworkEdits *self = g_atomic_rc_box_new (PlumbNetworkEdits);

  self->disabled = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  self->added = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  self->representatives = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; original != NULL && i < original->disabled->len; i++)
    g_ptr_array_add (self->disabled, g_strdupv (original->disabled->pdata[i]));
  for (guint i = 0; original != NULL && i < original->added->len; i++)
    g_ptr_array_add (self->added, g_strdupv (original->added->pdata[i]));
  for (guint i = 0; original != NULL && i < original->representatives->len; i++)
    g_ptr_array_add (self->representatives, g_strdup (original->representatives->pdata[i]));

  return self;
}

void
plumb_network_edits_unref (PlumbNetworkEdits *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_edits);
}

void
plumb_network_edits_disable (PlumbNetworkEdits *self,
                             const PlumbTable *table,
                             const PlumbRelation *invariant)
{
  g_ptr_array_add (self->disabled, plumb_relation_name_members (invariant, table));
}

void
plumb_network_edits_add (PlumbNetworkEdits *self,
                         const PlumbTable *table,
                         const PlumbRelation *invariant)
{
  remove_from_list (self->disabled, table, invariant);
  remove_from_list (self->added, table, invariant);
  g_ptr_array_add (self->added, plumb_relation_name_members (invariant, table));
}

void
plumb_network_edits_choose_representative (PlumbNetworkEdits *self, const char *name)
{
  guint index;

  if (g_ptr_array_find_with_equal_func (self->representatives, name, g_str_equal, &index))
    g_ptr_array_remove_index (self->representatives, index);
  g_ptr_array_add (self->representatives, g_strdup (name));
}

PlumbRelation *
plumb_relation_fit_names (const PlumbTable *table, const char *const *names, GError **error)
{
  PlumbMembers members;
  PlumbRelationDraft draft;

  if (!find_members (table, names, &members, error))
    return NULL;

  draft = (PlumbRelationDraft){ members.len == 2 ? PLUMB_RELATION_PAIRWISE : PLUMB_RELATION_OVERLAY,
                                members.metrics[0], members.len - 1 };
  for (guint i = 0; i < draft.n_inputs; i++)
    draft.inputs[i].metric = members.metrics[i + 1];

  if (members.len == g_strv_length ((GStrv) names) && plumb_relation_draft_fit (table, &draft))
    return plumb_relation_new (&draft);

  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                       _ ("These metrics cannot be fitted: one of them repeats the others, "
                          "or they have too few rows in common"));

  return NULL;
}

PlumbNetwork *
plumb_network_edits_apply (const PlumbNetworkEdits *self, const PlumbNetwork *learnt)
{
  PlumbTable *table = learnt->table;
  g_autoptr (GHashTable) disabled = index_members (self->disabled, table);
  g_autoptr (GHashTable) added = index_members (self->added, table);
  g_autoptr (GPtrArray) invariants = plumb_relation_array_new ();
  g_autofree guint *degrees = g_memdup2 (learnt->degrees, table->n_metrics * sizeof (guint));
  g_autofree gboolean *is_representative = choose_representatives (self, learnt);
  PlumbNetwork *edited;

  for (guint i = 0; i < learnt->n_invariants; i++)
    {
      const PlumbRelation *invariant = learnt->invariants[i];

      if (!is_listed (disabled, invariant) && !is_listed (added, invariant))
        {
          g_ptr_array_add (invariants, plumb_relation_ref (invariant));
        }
      else if (invariant->kind == PLUMB_RELATION_PAIRWISE)
        {
          degrees[invariant->response]--;
          degrees[invariant->inputs[0].metric]--;
        }
    }

  for (guint i = 0; i < self->added->len; i++)
    {
      g_autoptr (PlumbRelation) fitted =
          plumb_relation_fit_names (table, self->added->pdata[i], NULL);

      if (fitted != NULL && !is_listed (disabled, fitted))
        g_ptr_array_add (invariants, g_steal_pointer (&fitted));
    }

  edited = plumb_network_new (table, invariants, degrees, is_representative);
  plumb_network_set_shifts (edited, learnt->weaker, learnt->shift_edits);

  return edited;
}
