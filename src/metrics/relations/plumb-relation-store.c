/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A relation is stored as a record in one block, and a record for each of its inputs in another,
 * as docs/project-file.md describes. Parsing hundreds of thousands of them as JSON would take
 * longer than learning them. A relation with further parts has a record in a third block, and is
 * followed by its earlier periods. */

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

typedef struct
{
  guint32 weekdays; /* 0 where there is no term. */
  guint32 start_seconds, length_seconds, unused;
  double offset;
} CalendarRecord;

typedef struct
{
  guint64 flags;
  double seconds, load, before, after;
  double pole, knee, knee_weight;
  CalendarRecord calendar[PLUMB_MAX_CALENDAR_TERMS];
} PartsRecord;

G_STATIC_ASSERT (sizeof (RelationRecord) == 32 && sizeof (TermRecord) == 16);
G_STATIC_ASSERT (sizeof (PartsRecord) == 256);

/* Added to the kind of a relation that has a PartsRecord. */
#define HAS_PARTS 0x100

#define MAX_PERIODS 64

enum
{
  HAS_EARLIER = 1 << 0,
  IS_GRADUAL = 1 << 1,
  IS_BRIEF = 1 << 2,
  IS_ADDED = 1 << 3,
};

/* What is left to read of each block. */
typedef struct
{
  const PlumbTable *table;
  const RelationRecord *records;
  const TermRecord *terms;
  const PartsRecord *parts;
  gsize n_records, n_terms, n_parts;
} Reader;

static gboolean
is_active (const PlumbTable *table, guint metric)
{
  return metric < table->n_metrics && table->metrics[metric].status == PLUMB_METRIC_ACTIVE;
}

static gboolean
read_parts (const PartsRecord *record, const PlumbTable *table, PlumbRelationParts *parts)
{
  parts->onset = (PlumbOnset){ record->seconds,
                               record->load,
                               record->before,
                               record->after,
                               !!(record->flags & IS_GRADUAL),
                               !!(record->flags & IS_BRIEF),
                               !!(record->flags & IS_ADDED) };
  parts->pole = record->pole;
  parts->knee = record->knee;
  parts->knee_weight = record->knee_weight;

  for (guint i = 0; i < PLUMB_MAX_CALENDAR_TERMS && record->calendar[i].weekdays != 0; i++)
    {
      const CalendarRecord *term = &record->calendar[i];

      if (term->weekdays > PLUMB_EVERY_DAY || term->start_seconds >= PLUMB_DAY_SECONDS
          || term->length_seconds > PLUMB_DAY_SECONDS || !isfinite (term->offset))
        return FALSE;

      parts->calendar_terms[parts->n_calendar_terms++] =
          (PlumbCalendarTerm){ term->weekdays, term->start_seconds, term->length_seconds,
                               term->offset };
    }
  if (parts->n_calendar_terms > 0)
    parts->zone = plumb_calendar_open_zone (table);

  return isfinite (record->seconds + record->pole + record->knee + record->knee_weight);
}

/* Only the last input of an overlay may be the response's own past. */
static gboolean
read_terms (Reader *reader, PlumbRelation *relation)
{
  for (guint i = 0; i < relation->n_inputs; i++, reader->n_terms--)
    {
      const TermRecord *term = reader->terms++;

      if (!is_active (reader->table, term->metric) || term->lag > PLUMB_MAX_LAG
          || !isfinite (term->weight)
          || (term->metric == relation->response
              && (term->lag == 0 || i == 0 || i + 1 < relation->n_inputs)))
        return FALSE;

      relation->inputs[i] = (PlumbTerm){ term->metric, term->lag, term->weight };
    }

  return TRUE;
}

static gboolean
have_same_inputs (const PlumbRelation *a, const PlumbRelation *b)
{
  gboolean are_same = a->response == b->response && a->n_inputs == b->n_inputs;

  for (guint i = 0; are_same && i < a->n_inputs; i++)
    are_same = a->inputs[i].metric == b->inputs[i].metric && a->inputs[i].lag == b->inputs[i].lag;

  return are_same;
}

/* NULL if the next relation makes no sense. */
static PlumbRelation *
read_relation (Reader *reader, guint n_later_periods)
{
  const RelationRecord *record = reader->records;
  g_autoptr (PlumbRelation) self = NULL;
  const PartsRecord *parts;
  guint kind;

  if (reader->n_records == 0 || n_later_periods == MAX_PERIODS)
    return NULL;

  reader->records++;
  reader->n_records--;
  kind = record->kind & ~HAS_PARTS;
  if (kind > PLUMB_RELATION_OVERLAY || !is_active (reader->table, record->response)
      || record->n_inputs < 1 || record->n_inputs > reader->n_terms
      || record->n_inputs > (kind == PLUMB_RELATION_PAIRWISE ? 1 : PLUMB_MAX_INPUTS + 1)
      || !isfinite (record->intercept + record->residual_deviation)
      || !(fabs (record->fitness) <= 1))
    return NULL;

  self = plumb_relation_allocate (kind, record->response, record->n_inputs);
  self->intercept = record->intercept;
  plumb_relation_set_quality (self, record->fitness, record->residual_deviation);
  if (!read_terms (reader, self))
    return NULL;
  if (record->kind == kind)
    return g_steal_pointer (&self);
  if (reader->n_parts == 0)
    return NULL;

  parts = reader->parts++;
  reader->n_parts--;
  if (!read_parts (parts, reader->table, plumb_relation_ensure_parts (self)))
    return NULL;
  if (!(parts->flags & HAS_EARLIER))
    return g_steal_pointer (&self);

  self->parts->earlier = read_relation (reader, n_later_periods + 1);

  return self->parts->earlier != NULL && have_same_inputs (self, self->parts->earlier)
             ? g_steal_pointer (&self)
             : NULL;
}

static void
write_parts (const PlumbRelationParts *parts, GArray *records)
{
  const PlumbOnset *onset = &parts->onset;
  PartsRecord record = {
    (parts->earlier != NULL ? HAS_EARLIER : 0) | (onset->is_gradual ? IS_GRADUAL : 0)
        | (onset->is_brief ? IS_BRIEF : 0) | (onset->is_added ? IS_ADDED : 0),
    onset->seconds,
    onset->load,
    onset->before,
    onset->after,
    parts->pole,
    parts->knee,
    parts->knee_weight,
  };

  for (guint i = 0; i < parts->n_calendar_terms; i++)
    {
      const PlumbCalendarTerm *term = &parts->calendar_terms[i];

      record.calendar[i] = (CalendarRecord){ term->weekdays, term->start_seconds,
                                             term->length_seconds, 0, term->offset };
    }

  g_array_append_val (records, record);
}

static GBytes *
take_bytes (GArray *array)
{
  const gsize size = (gsize) array->len * g_array_get_element_size (array);

  return g_bytes_new_take (g_array_free (array, FALSE), size);
}

PlumbStoredRelations
plumb_relations_store (const PlumbRelation *const *relations, guint n_relations)
{
  GArray *records = g_array_sized_new (FALSE, FALSE, sizeof (RelationRecord), n_relations);
  GArray *terms = g_array_sized_new (FALSE, FALSE, sizeof (TermRecord), n_relations);
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (PartsRecord));

  for (guint i = 0; i < n_relations; i++)
    for (const PlumbRelation *period = relations[i]; period != NULL;
         period = plumb_relation_get_earlier (period))
      {
        RelationRecord record = {
          period->response, period->kind | (period->parts != NULL ? HAS_PARTS : 0),
          period->n_inputs, period->intercept,
          period->fitness,  period->residual_deviation
        };

        g_array_append_val (records, record);
        for (const PlumbTerm *input = period->inputs; input < period->inputs + period->n_inputs;
             input++)
          g_array_append_vals (terms, &(TermRecord){ input->metric, input->lag, input->weight }, 1);
        if (period->parts != NULL)
          write_parts (period->parts, parts);
      }

  return (PlumbStoredRelations){ take_bytes (records), take_bytes (terms), take_bytes (parts) };
}

void
plumb_stored_relations_clear (PlumbStoredRelations *self)
{
  g_clear_pointer (&self->records, g_bytes_unref);
  g_clear_pointer (&self->terms, g_bytes_unref);
  g_clear_pointer (&self->parts, g_bytes_unref);
}

static gconstpointer
open_block (GBytes *block, gsize record_size, gsize *n_records, gboolean *is_whole)
{
  gsize size = 0;
  gconstpointer data = block != NULL ? g_bytes_get_data (block, &size) : NULL;

  *n_records = size / record_size;
  *is_whole &= size % record_size == 0;

  return data;
}

GPtrArray *
plumb_relations_load (const PlumbStoredRelations *stored, const PlumbTable *table)
{
  g_autoptr (GPtrArray) relations = plumb_relation_array_new ();
  Reader reader = { table };
  gboolean is_whole = TRUE;

  reader.records =
      open_block (stored->records, sizeof (RelationRecord), &reader.n_records, &is_whole);
  reader.terms = open_block (stored->terms, sizeof (TermRecord), &reader.n_terms, &is_whole);
  reader.parts = open_block (stored->parts, sizeof (PartsRecord), &reader.n_parts, &is_whole);

  while (is_whole && reader.n_records > 0)
    {
      PlumbRelation *relation = read_relation (&reader, 0);

      if (relation == NULL)
        return NULL;

      g_ptr_array_add (relations, relation);
    }

  return is_whole && reader.n_terms + reader.n_parts == 0 ? g_steal_pointer (&relations) : NULL;
}
