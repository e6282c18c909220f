/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-relation-private.h"

#include <math.h>
#include <string.h>

/* The input that is @metric's present value, or NULL unless that is its only part in @self. */
static const PlumbTerm *
find_solvable_input (const PlumbRelation *self, guint metric)
{
  const PlumbRelationParts *parts = plumb_relation_get_parts (self);
  const PlumbTerm *found = NULL;

  if (metric == self->response || parts->pole != 0 || parts->knee_weight != 0)
    return NULL;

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
plumb_relation_allocate (PlumbRelationKind kind, guint response, guint n_inputs)
{
  PlumbRelation *self = g_malloc0 (sizeof *self + n_inputs * sizeof (PlumbTerm));

  g_atomic_ref_count_init (&self->ref_count);
  self->kind = kind;
  self->response = response;
  self->n_inputs = n_inputs;

  return self;
}

PlumbRelation *
plumb_relation_copy (const PlumbRelation *self)
{
  PlumbRelation *copy = plumb_relation_allocate (self->kind, self->response, self->n_inputs);

  copy->intercept = self->intercept;
  copy->fitness = self->fitness;
  copy->residual_deviation = self->residual_deviation;
  memcpy (copy->inputs, self->inputs, self->n_inputs * sizeof (PlumbTerm));
  if (self->parts == NULL)
    return copy;

  copy->parts = g_memdup2 (self->parts, sizeof *self->parts);
  if (self->parts->earlier != NULL)
    plumb_relation_ref (self->parts->earlier);
  if (self->parts->zone != NULL)
    g_time_zone_ref (self->parts->zone);

  return copy;
}

PlumbRelationParts *
plumb_relation_ensure_parts (PlumbRelation *self)
{
  if (self->parts == NULL)
    self->parts = g_new0 (PlumbRelationParts, 1);

  return self->parts;
}

const PlumbRelationParts *
plumb_relation_get_parts (const PlumbRelation *self)
{
  static const PlumbRelationParts none = { 0 };

  return self->parts != NULL ? self->parts : &none;
}

PlumbRelation *
plumb_relation_new (const PlumbRelationDraft *draft)
{
  PlumbRelation *self = plumb_relation_allocate (draft->kind, draft->response, draft->n_inputs);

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
  if (!g_atomic_ref_count_dec (&self->ref_count))
    return;

  if (self->parts != NULL)
    {
      g_clear_pointer (&self->parts->earlier, plumb_relation_unref);
      g_clear_pointer (&self->parts->zone, g_time_zone_unref);
      g_free (self->parts);
    }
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
  const double pole = plumb_relation_get_parts (self)->pole;
  double sensitivity = 0, memory = 0;

  for (guint i = 0; i < self->n_inputs; i++)
    if (self->inputs[i].metric == self->response)
      memory += self->inputs[i].weight;
    else if (self->inputs[i].metric == metric)
      sensitivity += self->inputs[i].weight / (i == 0 && pole != 0 ? pole : 1);

  /* A stock never comes to rest, so the rise of one row stands for it. */
  return memory < 1 ? sensitivity / (1 - memory) : sensitivity;
}

const PlumbRelation *
plumb_relation_get_earlier (const PlumbRelation *self)
{
  return plumb_relation_get_parts (self)->earlier;
}

double
plumb_relation_get_start (const PlumbRelation *self)
{
  return plumb_relation_get_earlier (self) != NULL ? self->parts->onset.seconds : -INFINITY;
}

PlumbRelation *
plumb_relation_dup_period (const PlumbRelation *self, double seconds)
{
  PlumbRelation *period;

  while (plumb_relation_get_earlier (self) != NULL && seconds < self->parts->onset.seconds)
    self = self->parts->earlier;

  period = plumb_relation_copy (self);
  if (period->parts != NULL)
    g_clear_pointer (&period->parts->earlier, plumb_relation_unref);

  return period;
}

/* Rearranges one period. NULL if that cannot be done. */
static PlumbRelation *
solve_period (const PlumbRelation *self, guint metric)
{
  const PlumbTerm *input = find_solvable_input (self, metric);
  PlumbRelation *solved;

  if (input == NULL)
    return NULL;

  solved = plumb_relation_copy (self);
  for (guint i = 0; i < self->n_inputs; i++)
    solved->inputs[i].weight /= -input->weight;
  for (guint i = 0; i < plumb_relation_get_parts (self)->n_calendar_terms; i++)
    solved->parts->calendar_terms[i].offset /= -input->weight;

  /* The former response comes first, so that a total is followed by what is taken from it. */
  solved->inputs[input - self->inputs] = solved->inputs[0];
  solved->inputs[0] = (PlumbTerm){ self->response, 0, 1 / input->weight };
  solved->response = metric;
  solved->intercept /= -input->weight;
  solved->residual_deviation /= fabs (input->weight);

  return solved;
}

/* Takes @earlier in place of the earlier periods that a fresh copy shares with its original. */
static PlumbRelation *
replace_earlier (PlumbRelation *copy, PlumbRelation *earlier)
{
  plumb_relation_unref (copy->parts->earlier);
  copy->parts->earlier = earlier;
  if (earlier == NULL)
    g_clear_pointer (&copy, plumb_relation_unref);

  return copy;
}

static PlumbRelation *
solve_periods (const PlumbRelation *self, guint metric)
{
  const PlumbRelation *earlier = plumb_relation_get_earlier (self);
  PlumbRelation *solved = solve_period (self, metric);

  return solved != NULL && earlier != NULL
             ? replace_earlier (solved, solve_periods (earlier, metric))
             : solved;
}

PlumbRelation *
plumb_relation_solve_for (const PlumbRelation *self, guint metric)
{
  PlumbRelation *solved = solve_periods (self, metric);

  return solved != NULL ? solved : plumb_relation_ref (self);
}

PlumbRelation *
plumb_relation_renumber (const PlumbRelation *self, const PlumbTable *from, const PlumbTable *to)
{
  const PlumbRelation *earlier = plumb_relation_get_earlier (self);
  g_autoptr (PlumbRelation) copy = plumb_relation_copy (self);

  for (guint i = 0; i < copy->n_inputs; i++)
    if (!renumber_metric (&copy->inputs[i].metric, from, to))
      return NULL;
  if (!renumber_metric (&copy->response, from, to))
    return NULL;

  if (earlier == NULL)
    return g_steal_pointer (&copy);

  return replace_earlier (g_steal_pointer (&copy), plumb_relation_renumber (earlier, from, to));
}
