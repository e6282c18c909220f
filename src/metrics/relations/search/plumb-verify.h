/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/relations/plumb-relation-fit.h"

typedef enum
{
  PLUMB_TEST_CROSS_VALIDATION,
  PLUMB_TEST_PAPER, /* Fitted on the first 80% of the rows; must hold on those and on all. */
} PlumbTest;

/* Decides whether a proposed relation is an invariant. Immutable, and shared between threads. */
typedef struct
{
  const PlumbTable *table;
  double max_residual_share; /* Of the response's variance: (1 − threshold)². */
  guint n_candidates;
  double *detrended_shares; /* The share of each metric's variance that is no linear trend. */
} PlumbVerifier;

PlumbVerifier *plumb_verifier_new (const PlumbTable *table,
                                   double threshold,
                                   const PlumbMonitor *monitor,
                                   GError **error);
void plumb_verifier_free (PlumbVerifier *self);

/* How much an input must lower ln(RSS), to be more than the luckiest of all the candidates. */
double plumb_verifier_get_needed_gain (const PlumbVerifier *self, double n_independent_rows);

/* A relation must leave less than this share of the variance of @response. */
double plumb_verifier_get_max_share (const PlumbVerifier *self, guint response);

/* To be more than chance, a pair that has @n_rows in common must also leave less than this. */
double plumb_verifier_get_chance_limit (const PlumbVerifier *self, double n_rows);

/* Whether one member of a relation is computed from another. That a total is the sum of its
 * replicas needs no learning. */
gboolean plumb_verifier_knows_by_definition (const PlumbVerifier *self,
                                             guint response,
                                             const PlumbTerm *inputs,
                                             guint n_inputs);

/* Fits a pair and says whether it holds. The larger metric responds, whichever is named first. */
gboolean plumb_verify_pair (const PlumbVerifier *self,
                            guint a,
                            guint b,
                            PlumbRelationDraft *relation);

/* The same for @relation, whose members are given. It loses the inputs that do not earn their
 * place. */
gboolean plumb_verify_overlay (const PlumbVerifier *self,
                               PlumbTest test,
                               PlumbRelationDraft *relation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbVerifier, plumb_verifier_free)
