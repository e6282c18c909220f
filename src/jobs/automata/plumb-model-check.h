/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "jobs/automata/plumb-model.h"

typedef enum
{
  PLUMB_VERDICT_ACCEPTED,
  PLUMB_VERDICT_REORDERED, /* Refused, but a learnt trace had each symbol as often. */
  PLUMB_VERDICT_ANOMALOUS,
  PLUMB_N_TRACE_VERDICTS,
} PlumbTraceVerdict;

extern const char *const plumb_trace_verdict_names[];

typedef struct
{
  PlumbTraceVerdict verdict;

  /* The trace was in @state after @n_steps steps. Unless it is accepted, the model has no edge for
   * its next symbol there or, if it has no more symbols, lets no job end there. */
  guint32 state;
  guint32 n_steps;
} PlumbFinding;

/* How a set of traces fares in a model. Immutable. */
typedef struct
{
  PlumbModel *model;
  PlumbTraces *traces;
  PlumbFinding *findings; /* One for each distinct trace. */
  guint32 n_jobs[PLUMB_N_TRACE_VERDICTS];
} PlumbCheck;

/* A trace whose tail is cut may end in any state, and plumb-walks.h says what may be missing. */
PlumbCheck *plumb_model_check (const PlumbModel *self,
                               const PlumbTraces *traces,
                               const PlumbMonitor *monitor,
                               GError **error);
PlumbCheck *plumb_check_ref (const PlumbCheck *self);
void plumb_check_unref (PlumbCheck *self);

/* The symbol with which a distinct trace leaves the model, or NULL if it only ends too early. */
const char *plumb_check_get_leaving_symbol (const PlumbCheck *self, guint32 trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbCheck, plumb_check_unref)
