/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-dfa.h"

typedef enum
{
  PLUMB_MODEL_SCORE_FREQUENCY, /* Codes the jobs by each state's outgoing counts. */
  PLUMB_MODEL_SCORE_PAPER,     /* Codes the distinct paths as a choice among all accepted ones. */
} PlumbModelScore;

extern const char *const plumb_model_score_names[];

/* What the paper's score needs to know of a sample. */
typedef struct
{
  double lg_sentences; /* log2 of the number of distinct sentences, or NaN if that is unknown. */
  guint32 max_length;
} PlumbSampleSize;

/* All lengths are in bits. */
double plumb_code_model (guint32 n_states, guint32 n_symbols, guint32 n_edges);

/* Both parts together. NaN where the paper's score cannot count the sentences. */
double plumb_code_length (const PlumbDfa *dfa,
                          guint32 n_symbols,
                          PlumbModelScore score,
                          PlumbSampleSize sample);

/* A state that was left @total times in @n_choices ways costs the first of these, less the second
 * for the count of each way. */
double plumb_code_state_term (double total, guint32 n_choices);
double plumb_code_choice_term (double count);

/* log2 of N choose S, from log2 N and log2 S. Zero where S is not below N. */
double plumb_code_subset (double lg_all, double lg_chosen);
