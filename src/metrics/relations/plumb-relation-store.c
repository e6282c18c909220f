/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A relation is stored as a record in one block, and a record for each of its inputs in another,
 * as docs/project-file.md describes. Parsing hundreds of thousands of them as JSON would take
 * longer than learning them. */

#include "config.h"

#include "metrics/relations/plumb-relation-store.h"

#include <math.h>

#include "metrics/relations/plumb-relation-private.h"

typedef struct
{
  guint32 response;
  guint16 kind;
  guint16 n_inputs;
  double intercept;
  double fitness;
  double residual_deviation;
} RelationRecord;

typedef struct
{
  guint32 metric;
  guint32 lag;
  double weight;
} TermRecord;

G_STATIC_ASSERT (sizeof (RelationRecord) == 32 && sizeof (TermRecord) == 16);

static gboolean
is_active (const PlumbTable *table, guint metric)
{
  return metric < table->n_metrics && table->metrics[metric].status == PLUMB_METRIC_ACTIVE;
}

/* Reads a relation whose inputs are the first of @n_terms. NULL if it makes no sense. */
static PlumbRelation *
read_relation (const RelationRecord *record,
               const TermRecord *terms,
               gsize n_terms,
               const PlumbTable *table)
{
  guint max_inputs = record->kind == PLUMB_RELATION_PAIRWISE ? 1 : PLUMB_MAX_INPUTS;
  PlumbRelationDraft draft = { record->kind,
                               record->response,
                               record->n_inputs,
                               .intercept = record->intercept,
                               .fitness = record->fitness,
                               .residual_deviation = record->residual_deviation };

  if (record->kind > PLUMB_RELATION_OVERLAY || !is_active (table, record->response)
      || record->n_inputs < 1 || record->n_inputs > MIN (max_inputs, n_terms)
      || !isfinite (record->intercept + record->residual_deviation)
      || !(fabs (record->fitness) <= 1))
    return NULL;

  for (guint i = 0; i < record->n_inputs; i++)
    {
      if (!is_active (table, terms[i].metric) || terms[i].metric == record->response
          || terms[i].lag > PLUMB_MAX_LAG || !isfinite (terms[i].weight))
        return NULL;

      draft.inputs[i] = (PlumbTerm){ terms[i].metric, terms[i].lag, terms[i].weight };
    }

  return plumb_relation_new (&draft);
}

void
plumb_relations_store (const PlumbRelation *const *relations,
                       guint n_relations,
                       GBytes **records,
                       GBytes **terms)
{
  RelationRecord *relation_records = g_new (RelationRecord, n_relations);
  TermRecord *term_records;
  gsize n_terms = 0, next_term = 0;

  for (guint i = 0; i < n_relations; i++)
    n_terms += relations[i]->n_inputs;
  term_records = g_new (TermRecord, n_terms);

  for (guint i = 0; i < n_relations; i++)
    {
      const PlumbRelation *relation = relations[i];

      relation_records[i] =
          (RelationRecord){ relation->response,  relation->kind,    relation->n_inputs,
                            relation->intercept, relation->fitness, relation->residual_deviation };
      for (guint j = 0; j < relation->n_inputs; j++)
        {
          const PlumbTerm *input = &relation->inputs[j];

          term_records[next_term++] = (TermRecord){ input->metric, input->lag, input->weight };
        }
    }

  *records = g_bytes_new_take (relation_records, n_relations * sizeof *relation_records);
  *terms = g_bytes_new_take (term_records, n_terms * sizeof *term_records);
}

GPtrArray *
plumb_relations_load (GBytes *records, GBytes *terms, const PlumbTable *table)
{
  gsize records_size, terms_size;
  const RelationRecord *relation_records = g_bytes_get_data (records, &records_size);
  const TermRecord *next_term = g_bytes_get_data (terms, &terms_size);
  g_autoptr (GPtrArray) relations = plumb_relation_array_new ();
  gsize n_terms_left = terms_size / sizeof *next_term;

  if (records_size % sizeof *relation_records != 0 || terms_size % sizeof *next_term != 0)
    return NULL;

  for (gsize i = 0; i < records_size / sizeof *relation_records; i++)
    {
      PlumbRelation *relation =
          read_relation (&relation_records[i], next_term, n_terms_left, table);

      if (relation == NULL)
        return NULL;

      g_ptr_array_add (relations, relation);
      next_term += relation->n_inputs;
      n_terms_left -= relation->n_inputs;
    }

  return n_terms_left == 0 ? g_steal_pointer (&relations) : NULL;
}
