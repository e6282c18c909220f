/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-relation-private.h"

#include <math.h>
#include <string.h>

static PlumbRelationDraft
make_draft (const PlumbRelation *self)
{
  PlumbRelationDraft draft = { self->kind,
                               self->response,
                               self->n_inputs,
                               .intercept = self->intercept,
                               .fitness = self->fitness,
                               .residual_deviation = self->residual_deviation };

  memcpy (draft.inputs, self->inputs, self->n_inputs * sizeof (PlumbTerm));

  return draft;
}

/* The input that is @metric's present value, or NULL unless that is its only part in @self. */
static const PlumbTerm *
find_solvable_input (const PlumbRelation *self, guint metric)
{
  const PlumbTerm *found = NULL;

  for (guint i = 0; i < self->n_inputs; i++)
    if (self->inputs[i].metric == metric)
      {
        if (found != NULL || self->inputs[i].lag > 0 || self->inputs[i].weight == 0)
          return NULL;
        found = &self->inputs[i];
      }

  return found;
}

static gboolean
renumber_metric (guint *metric, const PlumbTable *from, const PlumbTable *to)
{
  *metric = plumb_table_find (to, from->metrics[*metric].name);

  return *metric != PLUMB_NO_METRIC;
}

PlumbRelation *
plumb_relation_new (const PlumbRelationDraft *draft)
{
  PlumbRelation *self = g_malloc (sizeof *self + draft->n_inputs * sizeof (PlumbTerm));

  g_atomic_ref_count_init (&self->ref_count);
  self->kind = draft->kind;
  self->response = draft->response;
  self->n_inputs = draft->n_inputs;
  self->intercept = draft->intercept;
  self->fitness = draft->fitness;
  self->residual_deviation = draft->residual_deviation;
  memcpy (self->inputs, draft->inputs, draft->n_inputs * sizeof (PlumbTerm));

  return self;
}

PlumbRelation *
plumb_relation_new_line (guint response, guint input, double intercept, double slope)
{
  return plumb_relation_new (&(PlumbRelationDraft){
      PLUMB_RELATION_PAIRWISE, response, 1, { { input, 0, slope } }, intercept, NAN, NAN });
}

void
plumb_relation_set_quality (PlumbRelation *self, double fitness, double residual_deviation)
{
  g_return_if_fail (g_atomic_ref_count_compare (&self->ref_count, 1));

  self->fitness = fitness;
  self->residual_deviation = residual_deviation;
}

PlumbRelation *
plumb_relation_ref (const PlumbRelation *self)
{
  PlumbRelation *shared = (PlumbRelation *) self;

  g_atomic_ref_count_inc (&shared->ref_count);

  return shared;
}

void
plumb_relation_unref (PlumbRelation *self)
{
  if (g_atomic_ref_count_dec (&self->ref_count))
    g_free (self);
}

GPtrArray *
plumb_relation_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_relation_unref);
}

PlumbRelationKind
plumb_relation_get_kind (const PlumbRelation *self)
{
  return self->kind;
}

const char *
plumb_relation_get_kind_name (const PlumbRelation *self)
{
  return self->kind == PLUMB_RELATION_PAIRWISE ? "pairwise" : "overlay";
}

guint
plumb_relation_get_response (const PlumbRelation *self)
{
  return self->response;
}

PlumbMembers
plumb_relation_get_members (const PlumbRelation *self)
{
  PlumbMembers members = { 1, { self->response } };

  for (guint i = 0; i < self->n_inputs; i++)
    plumb_members_add (&members, self->inputs[i].metric);

  return members;
}

GStrv
plumb_relation_name_members (const PlumbRelation *self, const PlumbTable *table)
{
  const PlumbMembers members = plumb_relation_get_members (self);

  return plumb_members_get_names (&members, table);
}

double
plumb_relation_get_fitness (const PlumbRelation *self)
{
  return self->fitness;
}

double
plumb_relation_get_residual_deviation (const PlumbRelation *self)
{
  return self->residual_deviation;
}

double
plumb_relation_get_sensitivity (const PlumbRelation *self, guint metric)
{
  double sensitivity = 0;

  for (guint i = 0; i < self->n_inputs; i++)
    if (self->inputs[i].metric == metric)
      sensitivity += self->inputs[i].weight;

  return sensitivity;
}

PlumbRelation *
plumb_relation_solve_for (const PlumbRelation *self, guint metric)
{
  const PlumbTerm *input = find_solvable_input (self, metric);
  PlumbRelationDraft solved;

  if (input == NULL)
    return plumb_relation_ref (self);

  solved = make_draft (self);
  for (guint i = 0; i < self->n_inputs; i++)
    solved.inputs[i].weight /= -input->weight;

  /* The former response comes first, so that a total is followed by what is taken from it. */
  solved.inputs[input - self->inputs] = solved.inputs[0];
  solved.inputs[0] = (PlumbTerm){ self->response, 0, 1 / input->weight };
  solved.response = metric;
  solved.intercept /= -input->weight;
  solved.residual_deviation /= fabs (input->weight);

  return plumb_relation_new (&solved);
}

PlumbRelation *
plumb_relation_renumber (const PlumbRelation *self, const PlumbTable *from, const PlumbTable *to)
{
  PlumbRelationDraft copy = make_draft (self);

  for (guint i = 0; i < copy.n_inputs; i++)
    if (!renumber_metric (&copy.inputs[i].metric, from, to))
      return NULL;

  return renumber_metric (&copy.response, from, to) ? plumb_relation_new (&copy) : NULL;
}
