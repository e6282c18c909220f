/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model.h"

/* The time that belongs to a step. */
typedef enum
{
  PLUMB_STAY_NONE,
  PLUMB_STAY_WAIT,  /* A queue's: from the submission to the first start. */
  PLUMB_STAY_RUN,   /* A node's or its group's: from a start to the end of that run. */
  PLUMB_STAY_DELAY, /* An activity's or an outcome's: from the step before to this one. */
  PLUMB_N_STAY_KINDS,
} PlumbStayKind;

PlumbStayKind plumb_stay_kind_of_field (PlumbField field);

/* For each symbol of @traces, the field that its spelling names. */
PlumbField *plumb_traces_dup_spelt_fields (const PlumbTraces *traces);

/* Finds the two steps between which the stay of @step lies. FALSE if @trace does not have both. */
gboolean plumb_trace_find_stay (const PlumbTrace *trace,
                                const PlumbField *fields,
                                guint32 step,
                                guint32 *from,
                                guint32 *to);

/* The stays of a model's jobs, edge by edge. Immutable. */
typedef struct _PlumbStays PlumbStays;

PlumbStays *plumb_stays_new (const PlumbModel *model);
PlumbStays *plumb_stays_ref (const PlumbStays *self);
void plumb_stays_unref (PlumbStays *self);

const PlumbModel *plumb_stays_get_model (const PlumbStays *self);
PlumbStayKind plumb_stays_get_kind (const PlumbStays *self, guint32 edge);

/* Whether the jobs in @state wait or run. PLUMB_STAY_NONE if that depends on their way into it. */
PlumbStayKind plumb_stays_get_state_kind (const PlumbStays *self, guint32 state);

/* Whether medians come from the jobs themselves, and not from buckets of times. */
gboolean plumb_stays_are_exact (const PlumbStays *self);

/* The median in seconds over @edges, which have one field. Negative if it is unknown. */
double plumb_stays_get_median (const PlumbStays *self, const guint32 *edges, guint n_edges);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbStays, plumb_stays_unref)
